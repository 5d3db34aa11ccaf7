//! Adds a card for each number of a run.

use serde_json::{Map, json};

use super::{Edit, Section};
use crate::art::Colour;
use crate::ruleset::{Facing, Ruleset};
use crate::words::{figure, first_free, slug};
use crate::{Problem, Result, limits};

/// The field that holds each card's number.
const FIELD: &str = "value";
/// The colours that the cards go through, from the lowest to the highest.
const COLOURS: [[u8; 3]; 4] = [[134, 184, 232], [150, 212, 140], [244, 220, 112], [236, 128, 112]];

/// Cards that differ only in their number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CardRun {
    /// What comes before the number in their names, such as a suit. It may be empty.
    pub name: String,
    /// The first number and the last.
    pub numbers: [i32; 2],
    /// The copies of each.
    pub copies: u32,
}

impl CardRun {
    /// The id of the pile that new cards start in: the first that is face down, or else any.
    pub fn pile(ruleset: &Ruleset) -> Option<&str> {
        let piles = ruleset.places.iter().filter_map(|(id, it)| Some((id, it.pile()?.face)));
        piles.min_by_key(|it| it.1 != Facing::Down).map(|it| it.0.as_str())
    }

    /// The edits that add them to that pile, with their numbers in the field `value`.
    pub fn edits(&self, ruleset: &Ruleset) -> Result<Vec<Edit>> {
        let [first, last] = self.numbers.map(i64::from);
        let (low, high) = (first.min(last), first.max(last));
        if high - low >= limits::CARD_RUN {
            let limit = limits::CARD_RUN;
            return Err(Problem::new(format!("this run is over the limit of {limit} numbers")));
        }
        let pile = Self::pile(ruleset);
        let field = (!ruleset.fields.contains_key(FIELD)).then(|| Edit::Declare {
            entry: vec!["fields".to_owned(), FIELD.to_owned()],
            key: None,
            value: json!({ "type": "number", "about": "Its number." }),
        });
        let card = |number: i64| {
            let sign = if number < 0 { "minus-" } else { "" };
            let stem = format!("{}-{sign}{}", slug(&self.name, "number"), number.abs());
            let digits = figure(number as f64);
            let colour = colour((number - low) as f32 / (high - low).max(1) as f32);
            let mut values = Map::from_iter([
                ("name".to_owned(), format!("{} {digits}", self.name).trim().into()),
                ("icon".to_owned(), digits.into()),
                ("colour".to_owned(), colour.to_string().into()),
                (FIELD.to_owned(), number.into()),
            ]);
            values.extend(pile.into_iter().flat_map(|pile| {
                [("pile".to_owned(), json!(pile)), ("count".to_owned(), self.copies.into())]
            }));
            let id = first_free(&stem, |id| ruleset.kinds.contains_key(id));
            Edit::Add { section: Section::Cards, id, values }
        };
        Ok(field.into_iter().chain((low..=high).map(card)).collect())
    }
}

/// The colour at a share of the way from the lowest to the highest.
fn colour(share: f32) -> Colour {
    let along = share * (COLOURS.len() - 1) as f32;
    let index = (along as usize).min(COLOURS.len() - 2);
    Colour([0, 1, 2].map(|channel| {
        let [from, to] = [index, index + 1].map(|it| f32::from(COLOURS[it][channel]));
        (from + (to - from) * (along - index as f32)) as u8
    }))
}
