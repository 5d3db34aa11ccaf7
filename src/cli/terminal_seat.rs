//! Lets a person play in the terminal. The dialogue is on standard error, so `--json` stays clean.

use std::ops::ControlFlow;

use tilewright::Result;
use tilewright::art::Face;
use tilewright::game::Game;
use tilewright::live::LiveGame;
use tilewright::rulebook::changes;
use tilewright::view::{LogLine, Preview, Rect, Scene, SceneArea, Sprite};

use super::output::{note, warn};

#[derive(Default)]
pub struct TerminalSeat {
    /// How many actions have been told.
    told: usize,
}

impl TerminalSeat {
    /// Shows the table and plays what the person types. It breaks if they stop.
    pub fn take_turn(&mut self, game: &mut LiveGame, seat: usize) -> Result<ControlFlow<()>> {
        self.tell(game, seat);
        let scene = Scene::shared(game, Some(seat), 1.0)?;
        note(table_in_words(&scene));
        note(format!("\n{}: {}", scene.seats[seat].name, scene.prompt));
        for (offer, number) in scene.offers.iter().zip(1..) {
            let badge = Preview::new(game, &offer.action)?.badge;
            let worth = if badge.is_empty() { badge } else { format!(" ({badge})") };
            let colon = if offer.target.is_empty() { "" } else { ": " };
            let end = if offer.ends_game { ", which ends the game" } else { "" };
            note(format!("{number:>4}  {}{colon}{}{worth}{end}", offer.label, offer.target));
        }
        loop {
            let last = scene.offers.len();
            note(format!("Type a number from 1 to {last}, \"undo\", \"reload\" or \"quit\"."));
            let Some(Ok(line)) = std::io::stdin().lines().next() else {
                return Ok(ControlFlow::Break(()));
            };
            let chosen = line
                .trim()
                .parse::<usize>()
                .ok()
                .and_then(|number| scene.offers.get(number.checked_sub(1)?));
            match (chosen, line.trim()) {
                (Some(offer), _) => game.play(&offer.action)?,
                (_, "u" | "undo") => undo_own_action(game, seat),
                (_, "r" | "reload") => {
                    let reloaded = game.reload();
                    tell_of_reload(game, reloaded);
                }
                (_, "q" | "quit") => return Ok(ControlFlow::Break(())),
                _ => continue,
            }
            return Ok(ControlFlow::Continue(()));
        }
    }

    fn tell(&mut self, game: &Game, seat: usize) {
        let untold = self.told..=game.position();
        for line in untold.filter_map(|action| LogLine::new(game, action, Some(seat))) {
            line.seat.iter().for_each(|_| note(&line.text));
            line.results.iter().for_each(note);
        }
        self.told = game.position() + 1;
    }
}

pub fn tell_of_reload(game: &Game, reloaded: Result<Option<Box<Game>>>) {
    match (reloaded, game.stopped()) {
        (Err(problem), _) => warn(&problem),
        (Ok(_), Some(stop)) => note(format!(
            "These rules do not allow move {}: {}\nThe game goes on from before it.",
            stop.action,
            stop.reason.summary()
        )),
        (Ok(Some(before)), None) => {
            note("The rules have changed, and the game goes on under them.");
            changes(before.ruleset(), game.ruleset()).iter().for_each(note);
        }
        (Ok(None), None) => {}
    }
}

fn undo_own_action(game: &mut LiveGame, seat: usize) {
    let kept = game.last_action_of(seat).map_or(0, |action| action - 1);
    if game.has_shown_anything_since(kept) {
        note(
            "Something hidden has been shown since, and the save will say so. \
             If everybody agrees to go back all the same, type \"yes\".",
        );
        let answer = std::io::stdin().lines().next().and_then(std::result::Result::ok);
        if !answer.is_some_and(|it| matches!(it.trim().to_lowercase().as_str(), "y" | "yes")) {
            return;
        }
    }
    game.take_back_to(kept);
}

fn table_in_words(scene: &Scene) -> String {
    let table = &scene.table;
    let mut lines = vec![String::new()];
    lines.extend(scene.board.iter().flat_map(board_lines));
    let is_shared = |sprite: &&Sprite| !table.panels.iter().any(|panel| holds(panel.rect, sprite));
    lines.extend(rows(table.sprites.iter().filter(is_shared)));
    for (seat, view) in scene.seats.iter().enumerate() {
        let tally = view.tally.iter().map(|(name, _, count)| format!(", {name} ×{count}"));
        let notes: String =
            tally.chain(view.status.iter().map(|status| format!(", {status}"))).collect();
        lines.push(format!("\n{}: {} points{notes}", view.name, scene.sheet.total(seat)));
        let panel = table.panels.iter().find(|panel| panel.seat == seat);
        lines.extend(rows(
            table
                .sprites
                .iter()
                .filter(|sprite| panel.is_some_and(|panel| holds(panel.rect, sprite))),
        ));
    }
    lines.join("\n")
}

fn holds(rect: Rect, sprite: &Sprite) -> bool {
    let [x, y] = sprite.rect.centre();
    (rect.x..rect.x + rect.width).contains(&x) && (rect.y..rect.y + rect.height).contains(&y)
}

/// Sprites that stand side by side share a line.
fn rows<'a>(sprites: impl Iterator<Item = &'a Sprite>) -> Vec<String> {
    let sprites: Vec<_> = sprites.collect();
    let cell = |sprite: &&Sprite| {
        let count = sprite.count.map(|count| format!(" ×{count}")).unwrap_or_default();
        format!("{:<12}", format!("[{}{count}]", sprite.name))
    };
    let rows = sprites.chunk_by(|a, b| (a.rect.y - b.rect.y).abs() < b.rect.height / 2.0);
    rows.map(|row| format!("  {}", row.iter().map(cell).collect::<Vec<_>>().join(" ").trim_end()))
        .collect()
}

/// The last few tiles, by their squares. A terminal cannot show the landscape itself.
fn board_lines(board: &SceneArea) -> Vec<String> {
    const SHOWN: usize = 5;
    let tiles =
        board.sprites.iter().filter(|sprite| matches!(sprite.face.as_deref(), Some(Face::Tile(_))));
    // Only on one board of squares does a tile's place in the scene give its column and row.
    let is_lone = board.panels.is_empty() && board.captions.is_empty();
    let line = |Sprite { name, rect, .. }: &Sprite| match is_lone && rect.width == rect.height {
        true => format!("  {name} at ({}, {})", rect.x / rect.width, rect.y / rect.height),
        false => format!("  {name}"),
    };
    let recent = tiles.rev().take(SHOWN).map(line);
    std::iter::once("Last tiles laid (`render` draws the save):".to_owned()).chain(recent).collect()
}
