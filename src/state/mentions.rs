//! What a sentence of the log calls things and places: "a Knight", "3 cards", "the deck".

use super::{ItemId, PlaceId, State, Word};
use crate::art::Face;
use crate::language::pattern::Noun;
use crate::ruleset::PileRole;
use crate::words::{count, listed};

/// More sorts of thing than this are counted, and not named.
const MOST_NAMED: usize = 3;

impl State {
    /// "a Knight", "a tile", or the title of a card that has no copies.
    pub(crate) fn mention(&self, item: ItemId, is_known: bool) -> String {
        let kind = self.kind(item);
        let has_title = kind.name.starts_with(char::is_alphabetic);
        match &*kind.face {
            _ if !is_known => "a hidden card".to_owned(),
            _ if kind.is_anonymous_tile() => "a tile".to_owned(),
            _ if !has_title => kind.name.clone(),
            Face::Piece(_) => Noun::of_kind(kind).indefinite(),
            _ if kind.home.is_some() && kind.copies(self.players()) == 1 => {
                format!("“{}”", kind.name)
            }
            _ => {
                let article = Noun::new(&kind.name.to_lowercase(), None).indefinite();
                format!("{} {}", article.split(' ').next().unwrap_or_default(), kind.name)
            }
        }
    }

    /// "a Knight and 2 pages", or "5 cards". Sorted, since the order of a hand is its holder's secret.
    pub(crate) fn mention_all(&self, items: &[ItemId], viewer: Option<usize>) -> Word {
        let are_known = items.iter().all(|&item| self.knows(viewer, item));
        let mut named = Vec::from_iter(items.iter().map(|&it| (self.mention(it, are_known), it)));
        named.sort();
        let names = named.chunk_by(|a, b| a.0 == b.0).flat_map(|alike| {
            let kind = self.kind(alike[0].1);
            let has_plural =
                kind.name.starts_with(char::is_alphabetic) && !kind.is_anonymous_tile();
            match alike.len() {
                copies @ 2.. if has_plural => vec![Noun::of_kind(kind).counted(copies as f64)],
                copies => vec![alike[0].0.clone(); copies],
            }
        });
        let names = Vec::from_iter(names);
        if names.len() > MOST_NAMED || items.len() > 1 && !are_known {
            let are_pieces = are_known && items.iter().all(|&it| self.is_piece(it));
            return Word::Name(count(items.len(), if are_pieces { "piece" } else { "card" }));
        }
        Word::Name(listed(names, "and"))
    }

    /// "the deck", or somebody's "hand".
    pub(crate) fn mention_place(&self, place: PlaceId) -> Word {
        let rule = self.layout.rule(place);
        let name = Noun::new(&rule.name, None).one;
        let name = match rule.pile() {
            _ if name.is_empty() => "supply".to_owned(),
            Some(pile) if pile.role == PileRole::Discard && name == "discard" => name + " pile",
            Some(_) if ["held", "drawn", "played", "unused", "set aside"].contains(&&*name) => {
                name + " pile"
            }
            // A title such as "In play" is no noun.
            _ if name == "in hand" => "hand".to_owned(),
            _ if name.starts_with("in ") => format!("cards {name}"),
            _ => name,
        };
        match self.layout.owner(place) {
            Some(seat) => Word::Owned(seat, name),
            None => Word::Name(format!("the {}", name.trim_start_matches("the "))),
        }
    }
}
