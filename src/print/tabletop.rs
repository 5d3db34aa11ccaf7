//! A game for Tabletop Simulator: sheets of faces, tokens, and the saved object that uses them.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::{Map, Value as Json, json};
use sha2::{Digest, Sha256};

use super::{Copies, Deck, PageSetup, cannot_draw};
use crate::art::{self, Build, Canvas, Colour, Face, Picture, Shape};
use crate::geometry::Tiling;
use crate::{Result, files};

const MOST_COLUMNS: usize = 10;
const MOST_ROWS: usize = 7;
const POKER_MM: f32 = 88.9;
const CARD_PIXELS: f32 = 400.0;
/// Every graphics card takes a texture of this side.
const MOST_PIXELS: f32 = 4096.0;

/// One custom deck for Tabletop Simulator, and the numbers that its import dialogue asks for.
#[derive(Clone, Debug, Serialize)]
pub struct ImageSheet {
    /// A name for its files: the pile's id, a number, and a code that changes with the pictures.
    pub name: String,
    /// The cards in a row.
    pub columns: usize,
    /// The cards in a column.
    pub rows: usize,
    /// The number of cards. The last place holds the back, which is shown for a hidden card.
    pub cards: usize,
    /// Whether its back is a sheet too, with a back for each card.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unique_backs: bool,
}

impl Deck {
    /// Writes images and a saved object into a folder, and gives the sheets and that object's file.
    ///
    /// The object finds the images there, or else in the folder at a web `address`.
    pub fn write_tabletop(
        &self,
        folder: &Path,
        setup: &PageSetup,
        address: Option<&str>,
    ) -> Result<(Vec<ImageSheet>, PathBuf)> {
        setup.check()?;
        let whole = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
        let local = format!("file:///{}", whole.display().to_string().trim_start_matches('/'));
        let address = address.unwrap_or(&local).trim_end_matches('/');
        let mut export = TabletopExport { folder, address, setup, sheets: Vec::new() };
        let token_side = self.token_side();
        let groups = self.grouped(|Copies { component, hidden, .. }| {
            let front = &component.picture;
            let is_token = token_side.is_some() && matches!(front.build(), Some(Build::Cells(_)));
            let form = (hidden.clone(), setup.size_of(front), outline(front));
            (component.pile.clone(), Some(form).filter(|_| !is_token))
        })?;
        let mut objects = Vec::new();
        for (index, ((_, form), copies)) in groups.iter().enumerate() {
            objects.push(match token_side.filter(|_| form.is_none()) {
                Some(side) => export.bag(copies, side, index)?,
                None => export.deck(copies, index)?,
            });
        }
        let object = json!({ "SaveName": literal(&self.title), "ObjectStates": objects });
        let file =
            folder.join(format!("{}.json", self.id.replace(|c: char| !c.is_alphanumeric(), "-")));
        files::write(&file, format!("{object:#}\n"))?;
        Ok((export.sheets, file))
    }

    /// The longest side of any card that covers several cells, if those must be tokens. They can be
    /// cards only if all are the same rectangle, as dominoes are.
    fn token_side(&self) -> Option<f32> {
        let shapes = self.stacks.iter().filter_map(|it| match it.component.picture.build() {
            Some(Build::Cells(art)) => Some((it.component.picture.size(), art)),
            _ => None,
        });
        let (first, _) = shapes.clone().next()?;
        let are_cards = shapes.clone().all(|(size @ [width, height], art)| {
            let is_full = (width * height / 1e4).round() as usize == art.cells.len();
            size == first && art.tiling == Tiling::Squares && is_full
        });
        shapes.flat_map(|(size, _)| size).reduce(f32::max).filter(|_| !are_cards)
    }
}

struct TabletopExport<'a> {
    folder: &'a Path,
    address: &'a str,
    setup: &'a PageSetup,
    sheets: Vec<ImageSheet>,
}

impl TabletopExport<'_> {
    /// Writes an image, and gives its address.
    fn write(&self, name: &str, png: &[u8]) -> Result<String> {
        files::write(&self.folder.join(format!("{name}.png")), png)?;
        Ok(format!("{}/{name}.png", self.address))
    }

    fn deck(&mut self, copies: &[&Copies], index: usize) -> Result<Json> {
        let transform = transform(index, self.setup.size_of(&copies[0].component.picture)[1]);
        let (mut cards, mut custom) = (Vec::new(), Map::new());
        for some in copies.chunks(MOST_COLUMNS * MOST_ROWS - 1) {
            let (sheet, number) = (self.sheet(some)?, self.sheets.len());
            cards.extend(some.iter().zip(100 * number..).map(|(stack, id)| {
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
        Ok(match &cards[..] {
            [card] => card.clone(),
            _ => json!({
                "Name": "Deck",
                "Nickname": literal(&copies[0].pile_name),
                "Transform": transform,
                "DeckIDs": cards.iter().map(|card| &card["CardID"]).collect::<Vec<_>>(),
                "CustomDeck": custom,
                "ContainedObjects": cards,
            }),
        })
    }

    /// Writes the faces and the backs of cards of one size, and gives their custom deck.
    fn sheet(&mut self, cards: &[&Copies]) -> Result<Json> {
        let rows = (cards.len() + 1).div_ceil(MOST_COLUMNS).max(2);
        let (columns, first) = ((cards.len() + 1).div_ceil(rows).max(2), &cards[0].component);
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
        let unique_backs = cards.iter().any(|card| card.component.back != first.back);
        let mut backs = cards.iter().map(|it| &it.component.back).enumerate();
        let back = match unique_backs {
            true => draw([columns, rows], &mut backs)?,
            false => draw([1, 1], &mut backs.take(1))?,
        };
        let (pile, number) = (first.pile.as_deref().unwrap_or("other"), self.sheets.len() + 1);
        let name = format!("{pile}-{number}-{}", code(&[&faces, &back]));
        let custom = json!({
            "FaceURL": self.write(&name, &faces)?,
            "BackURL": self.write(&format!("{name}-back"), &back)?,
            "NumWidth": columns,
            "NumHeight": rows,
            "BackIsHidden": !unique_backs,
            "UniqueBack": unique_backs,
            "Type": outline(&first.picture),
        });
        self.sheets.push(ImageSheet { name, columns, rows, cards: cards.len(), unique_backs });
        Ok(custom)
    }

    /// Tokens are cut out along the clear part of their image, and sized by the whole of it. So each
    /// lies in a square of the same `side`, which gives all their cells one size.
    fn bag(&self, copies: &[&Copies], side: f32, index: usize) -> Result<Json> {
        const RANDOM_ORDER: u8 = 2;
        let scale = (1024.0 / side).min(2.0);
        let mut tokens = Vec::new();
        for alike in copies.chunk_by(|a, b| a.component.id == b.component.id) {
            let component = &alike[0].component;
            let ([width, height], whole) = (component.picture.size(), side + 8.0);
            let mut canvas = Canvas::for_pixels(whole, whole, scale);
            let area = [(whole - width) / 2.0, (whole - height) / 2.0, width, height];
            canvas.face(&component.picture, area);
            let png = art::png(&canvas.finish(), scale).map_err(cannot_draw)?;
            let millimetres = self.setup.size_of(&component.picture)[1] * whole / height;
            let token = json!({
                "Name": "Custom_Token",
                "Nickname": literal(&component.name),
                "Description": literal(&component.about.join("\n")),
                "Transform": face_up(transform(index, millimetres)),
                "CustomImage": {
                    "ImageURL": self.write(&format!("{}-{}", component.id, code(&[&png])), &png)?,
                    "CustomToken": { "Thickness": 0.1, "MergeDistancePixels": 5, "Stackable": false },
                },
            });
            tokens.extend(std::iter::repeat_n(token, alike.len()));
        }
        Ok(json!({
            "Name": "Bag",
            "Nickname": literal(&copies[0].pile_name),
            "Transform": face_up(transform(index, POKER_MM)),
            "Bag": { "Order": RANDOM_ORDER },
            "ContainedObjects": tokens,
        }))
    }
}

/// The program keeps an image for ever under its address, so a changed one needs another name.
fn code(files: &[&[u8]]) -> String {
    let hash = files.iter().fold(Sha256::new(), Sha256::chain_update).finalize();
    hash[..4].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The number that the program has for the outline of a card.
fn outline(front: &Picture) -> u8 {
    const ROUNDED: u8 = 0;
    const RECTANGLE: u8 = 1;
    const HEXAGON: u8 = 3;
    const CIRCLE: u8 = 4;
    match (&**front.face(), front.build()) {
        (_, Some(Build::Hexagon)) => HEXAGON,
        (Face::Card(card), None) if card.shape == Shape::Round => CIRCLE,
        (Face::Card(_), None) => ROUNDED,
        _ => RECTANGLE,
    }
}

/// Decks lie face down in rows. At scale 1, a card is as long as a poker card.
fn transform(index: usize, millimetres: f32) -> Json {
    const STEP: usize = 5;
    const IN_ROW: usize = 6;
    let scale = (f64::from(millimetres / POKER_MM) * 1000.0).round() / 1000.0;
    json!({
        "posX": index % IN_ROW * STEP, "posY": 1, "posZ": index / IN_ROW * STEP,
        "rotX": 0, "rotY": 180, "rotZ": 180,
        "scaleX": scale, "scaleY": 1, "scaleZ": scale,
    })
}

fn face_up(mut transform: Json) -> Json {
    transform["rotZ"] = 0.into();
    transform
}

/// Keeps `[b]` and its like from being taken for markup.
fn literal(text: &str) -> String {
    text.replace('[', "[\u{200b}")
}
