//! Editing, painting, spreadsheets, printing and sharing.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

#[path = "../support/mod.rs"]
mod support;

mod bad_input;
mod cards;
mod edits;
mod foreign_sheets;
mod google_sheets;
mod making;
mod painter;
mod pictures;
mod printing;
mod sharing;
mod sheet_cells;
mod sheet_rows;
mod sheets;
mod trials;
mod versions;
mod words;

use support::Desk;
use tilewright::art::Picture;
use tilewright::edit::{Catalogue, Component};
use tilewright::ruleset::{Recipe, Ruleset, Source};

/// Writes a game called `g` that ends at once, with this TOML below its heading.
fn write_game(desk: &Desk, toml: &str) {
    desk.write("g/ruleset.toml", format!("id = 'g'\nname = 'G'\nplayers = [1, 1]\n{toml}"));
    desk.write("g/rules.lua", "function rules.setup(game) game:finish() end");
}

fn component(desk: &Desk, id: &str) -> Component {
    let ruleset = Ruleset::load(&Recipe::new(Source::at(&desk.path("g")))).unwrap();
    Catalogue::new(&ruleset, 1).get(id).unwrap_or_else(|| panic!("there is no {id}")).clone()
}

/// The strongest channels at a point, given as shares of the width and height: "r", "gb", ….
fn colour_at(picture: &Picture, [x, y]: [f32; 2]) -> String {
    let pixels = picture.pixels(200).unwrap();
    let at = (y * pixels.height as f32) as usize * 200 + (x * 200.0) as usize;
    "rgb"
        .chars()
        .zip(&pixels.rgba[4 * at..])
        .filter(|(_, level)| **level > 150)
        .map(|it| it.0)
        .collect()
}

/// A line of text on a picture, in the picture's units.
#[derive(Debug)]
struct Written {
    words: String,
    colour: String,
    /// Where its first letters start, on the baseline.
    at: [f32; 2],
    size: f32,
}

/// Every line of a picture that has letters, in the order of drawing.
fn written(picture: &Picture) -> Vec<Written> {
    let line = |markup: &str| {
        let (words, rest) = markup.split_once("\" fill=\"").filter(|it| !it.0.is_empty())?;
        let (at, scale) = rest.split_once("<g transform=\"translate(")?.1.split_once(")scale(")?;
        let (x, y) = at.split_once(' ')?;
        let size = 1000.0 * scale.split_once(')')?.0.parse::<f32>().ok()?;
        let at = [x.parse().ok()?, y.parse().ok()?];
        Some(Written { words: words.to_owned(), colour: rest[..7].to_owned(), at, size })
    };
    picture.svg().split("aria-label=\"").skip(1).filter_map(line).collect()
}

fn line_of(picture: &Picture, words: &str) -> Written {
    let found = written(picture).into_iter().find(|line| line.words.contains(words));
    found.unwrap_or_else(|| panic!("no line has {words:?}: {:?}", written(picture)))
}

/// The lines of `after` that stand where the two texts differ.
fn changed_lines<'a>(before: &str, after: &'a str) -> Vec<&'a str> {
    let [old, new]: [Vec<&str>; 2] = [before.lines().collect(), after.lines().collect()];
    let head = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let tails = old[head..].iter().rev().zip(new[head..].iter().rev());
    let tail = tails.take_while(|(a, b)| a == b).count();
    after.lines().take(new.len() - tail).skip(head).collect()
}
