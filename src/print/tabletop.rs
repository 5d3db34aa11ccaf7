//! A deck for Tabletop Simulator: sheets of faces, and the saved object that uses them.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::{Map, Value as Json, json};

use super::{Copies, Deck, cannot_draw};
use crate::art::{self, Canvas, Colour, Face, Picture, Shape};
use crate::{Result, files};

const MOST_COLUMNS: usize = 10;
const MOST_ROWS: usize = 7;
const CARD_PIXELS: f32 = 400.0;
/// Every graphics card takes a texture of this side.
const MOST_PIXELS: f32 = 4096.0;

/// One custom deck for Tabletop Simulator, and the numbers that its import dialogue asks for.
#[derive(Clone, Debug, Serialize)]
pub struct ImageSheet {
    /// A name for its files: the pile's id and a number.
    pub name: String,
    /// The cards in a row.
    pub columns: usize,
    /// The cards in a column.
    pub rows: usize,
    /// The number of cards. The last place holds the back, which is shown for a hidden card.
    pub cards: usize,
    /// The faces, as a PNG file.
    #[serde(skip)]
    pub faces: Vec<u8>,
    /// The back, as a PNG file.
    #[serde(skip)]
    pub back: Vec<u8>,
    /// Whether `back` is a sheet like `faces`, with a back for each card.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unique_backs: bool,
}

/// The cards of one sheet.
struct SheetLayout<'a> {
    name: String,
    cards: Vec<&'a Copies>,
    columns: usize,
    rows: usize,
}

impl SheetLayout<'_> {
    fn has_unique_backs(&self) -> bool {
        self.cards.iter().any(|card| card.component.back != self.cards[0].component.back)
    }

    fn draw(self) -> Result<ImageSheet> {
        let Self { columns, rows, ref cards, .. } = self;
        let first = &cards[0].component;
        let size = first.picture.size();
        let scale = (CARD_PIXELS / size[0]).min(MOST_PIXELS / (size[1] * rows as f32) * 0.999);
        let [width, height] = size.map(|side| (side * scale).round());
        let draw = |[columns, rows]: [usize; 2],
                    pictures: &mut dyn Iterator<Item = (usize, &Picture)>| {
            let mut canvas = Canvas::for_pixels(width * columns as f32, height * rows as f32, 1.0);
            for (at, picture) in pictures {
                let area =
                    [(at % columns) as f32 * width, (at / columns) as f32 * height, width, height];
                canvas.rect(area, 0.0, picture.edge_colour().or(Some(Colour::WHITE)), None);
                canvas.face(picture.uncut(), area);
            }
            art::png(&canvas.finish(), 1.0).map_err(cannot_draw)
        };
        let fronts = cards.iter().map(|stack| &stack.component.picture).enumerate();
        let faces =
            draw([columns, rows], &mut fronts.chain([(columns * rows - 1, &cards[0].hidden)]))?;
        let (unique_backs, mut backs) =
            (self.has_unique_backs(), cards.iter().map(|it| &it.component.back).enumerate());
        let back = if unique_backs {
            draw([columns, rows], &mut backs)?
        } else {
            draw([1, 1], &mut backs.take(1))?
        };
        Ok(ImageSheet {
            name: self.name.clone(),
            columns,
            rows,
            cards: cards.len(),
            faces,
            back,
            unique_backs,
        })
    }

    fn custom_deck(&self, address: &str) -> Json {
        let outline = match &**self.cards[0].component.picture.face() {
            Face::Card(card) if card.shape == Shape::Round => 4,
            Face::Card(_) => 0,
            _ => 1,
        };
        json!({
            "FaceURL": format!("{address}{}.png", self.name),
            "BackURL": format!("{address}{}-back.png", self.name),
            "NumWidth": self.columns,
            "NumHeight": self.rows,
            "BackIsHidden": !self.has_unique_backs(),
            "UniqueBack": self.has_unique_backs(),
            "Type": outline,
        })
    }
}

impl Deck {
    /// Sheets of at most 10 × 7 cards, each of one pile and one shape.
    pub fn image_sheets(&self) -> Result<Vec<ImageSheet>> {
        self.plans()?.into_iter().flatten().map(SheetLayout::draw).collect()
    }

    /// Writes the sheets and a saved object into a folder, and gives the sheets and that file.
    ///
    /// The object finds the sheets there, or else in the folder at a web `address`.
    pub fn write_tabletop(
        &self,
        folder: &Path,
        address: Option<&str>,
    ) -> Result<(Vec<ImageSheet>, PathBuf)> {
        let sheets = self.image_sheets()?;
        for ImageSheet { name, faces, back, .. } in &sheets {
            files::write(&folder.join(format!("{name}.png")), faces)?;
            files::write(&folder.join(format!("{name}-back.png")), back)?;
        }
        let whole = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
        let local = format!("file:///{}", whole.display().to_string().trim_start_matches('/'));
        let object =
            self.tabletop_object(&format!("{}/", address.unwrap_or(&local).trim_end_matches('/')))?;
        let file =
            folder.join(format!("{}.json", self.id.replace(|c: char| !c.is_alphanumeric(), "-")));
        files::write(&file, format!("{object:#}\n"))?;
        Ok((sheets, file))
    }

    /// A saved object with a deck for each pile. It finds each of the [sheets](Self::image_sheets)
    /// at `address` followed by `NAME.png`, and its back at `NAME-back.png`.
    fn tabletop_object(&self, address: &str) -> Result<Json> {
        let (mut objects, mut sheets) = (Vec::new(), 1_usize..);
        for (index, plans) in self.plans()?.iter().enumerate() {
            let first = plans[0].cards[0];
            let transform = transform(index, &first.component.picture);
            let (mut cards, mut custom) = (Vec::new(), Map::new());
            for (plan, number) in plans.iter().zip(&mut sheets) {
                let sheet = plan.custom_deck(address);
                cards.extend(plan.cards.iter().zip(100 * number..).map(|(stack, id)| {
                    json!({
                        "Name": "Card",
                        "Nickname": literal(&stack.component.name),
                        "Description": literal(&stack.component.about.join("\n")),
                        "Transform": transform,
                        "Hands": true,
                        "CardID": id,
                        "CustomDeck": { number.to_string(): sheet },
                    })
                }));
                custom.insert(number.to_string(), sheet);
            }
            // A deck of one card does not load.
            objects.push(match &cards[..] {
                [card] => card.clone(),
                _ => json!({
                    "Name": "Deck",
                    "Nickname": literal(&first.pile_name),
                    "Transform": transform,
                    "DeckIDs": cards.iter().map(|card| &card["CardID"]).collect::<Vec<_>>(),
                    "CustomDeck": custom,
                    "ContainedObjects": cards,
                }),
            });
        }
        Ok(json!({ "SaveName": literal(&self.title), "ObjectStates": objects }))
    }

    /// The sheets of each deck.
    fn plans(&self) -> Result<Vec<Vec<SheetLayout<'_>>>> {
        let mut number = 0;
        let decks = self.grouped(|it| (it.component.pile.clone(), it.hidden.clone()))?;
        let sheets = |((pile, _), copies): ((Option<String>, _), Vec<_>)| {
            let plan = |cards: &[_]| {
                number += 1;
                let name = format!("{}-{number}", pile.as_deref().unwrap_or("other"));
                let rows = (cards.len() + 1).div_ceil(MOST_COLUMNS).max(2);
                SheetLayout {
                    name,
                    cards: cards.to_vec(),
                    columns: (cards.len() + 1).div_ceil(rows).max(2),
                    rows,
                }
            };
            copies.chunks(MOST_COLUMNS * MOST_ROWS - 1).map(plan).collect()
        };
        Ok(decks.into_iter().map(sheets).collect())
    }
}

/// Decks lie face down in rows. At scale 1, a card is as long as a poker card.
fn transform(index: usize, picture: &Picture) -> Json {
    const POKER_MM: f64 = 88.9;
    const STEP: usize = 5;
    const IN_ROW: usize = 6;
    let height = picture.card_size().map(|size| f64::from(size.millimetres()[1]));
    let scale = height.map_or(1.0, |height| (height / POKER_MM * 1000.0).round() / 1000.0);
    json!({
        "posX": index % IN_ROW * STEP, "posY": 1, "posZ": index / IN_ROW * STEP,
        "rotX": 0, "rotY": 180, "rotZ": 180,
        "scaleX": scale, "scaleY": 1, "scaleZ": scale,
    })
}

/// Keeps `[b]` and its like from being taken for markup.
fn literal(text: &str) -> String {
    text.replace('[', "[\u{200b}")
}
