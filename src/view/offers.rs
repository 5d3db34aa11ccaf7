//! Attaches what the viewer may do to a scene.

use super::drags::DragFinder;
use super::names::{said, with_names};
use super::sprites::Sprites;
use super::{Choices, Laying, Offer, Scene, Spot};
use crate::Result;
use crate::game::{Game, LogSight};
use crate::script::Engine;
use crate::state::{Action, At, Knowledge, Object, Sealed, State, Value};

/// The most actions that are tried, for one scene, to see which end the game.
const MOST_TRIED: usize = 1_000;
/// How far into the rest of the turn that looks.
const DEEPEST: usize = 4;
/// A move ends the game only if it does so under this many guesses at what is hidden.
const GUESSES: u64 = 4;

impl Scene {
    pub(super) fn mark_sealed_choice(&mut self, sprites: &Sprites<'_>) {
        for (_, choice) in &sprites.state.flow.sealed {
            // What the viewer knows of the game holds no choice but their own.
            if let Sealed::Made(action) = choice
                && let Some(target) = action.target.object()
                && let [Spot::Table { sprite }] = sprites.find(target)[..]
            {
                self.table.sprites[sprite].is_carried = true;
                self.table.sprites[sprite].about.push("You have chosen this.".to_owned());
            }
        }
    }

    pub(super) fn offer_actions(
        &mut self,
        game: &Game,
        knowledge: &Knowledge,
        sprites: &Sprites<'_>,
    ) -> Result<()> {
        let (state, engine, viewer) = (sprites.state, game.engine(), sprites.viewer);
        let guess = knowledge.variation(0);
        // A rule may fail on a stand-in, such as a secret variable that has no default.
        let briefing = engine.briefing(state).or_else(|_| engine.briefing(&guess))?;
        let spot_of = |target: &Value| sprites.find(target.object()?).first().copied();
        let sight = LogSight { before: state, after: state, viewer, carried: None };
        // Where all choose at once, what comes of a choice is not the chooser's to know.
        let mut trial =
            EndProbe { engine, left: if state.flow.is_together { 0 } else { MOST_TRIED } };
        let mut drags = DragFinder::new(engine, sprites, &guess);
        self.prompt = with_names(game, &briefing.prompt);
        for action in game.offered_actions()? {
            let carried = briefing.carried.iter().find(|(rule, _)| *rule == action.rule);
            let picture = carried.map(|&(_, item)| sprites.upright(item));
            let laying = match (action.target.object(), carried, &picture) {
                (Some(Object::Placement(at)), Some(&(_, item)), Some(picture)) => {
                    let rect = sprites.lying(item, at).unwrap_or_else(|| sprites.cell_of_board(at));
                    Some(Laying { way: at.turns, picture: picture.turned(at.turns), rect })
                }
                _ => None,
            };
            let held = carried.and_then(|&(_, item)| spot_of(&Value::Object(Object::Item(item))));
            if let Some(Spot::Table { sprite }) = held {
                self.table.sprites[sprite].is_carried = true;
            }
            let label = engine.action_label(&action).to_owned();
            let (drag, is_stuck) = drags.find(&action, carried.map(|it| it.1));
            self.offers.push(Offer {
                drag,
                caution: is_stuck.then(|| "There is no room for this.".to_owned()),
                title: match action.target {
                    Value::Nil | Value::Object(Object::Placement(_)) => label.clone(),
                    _ => format!("{label}: {}", said(game, &sight.target(&action))),
                },
                label,
                target: target_words(game, state, &action.target),
                spot: spot_of(&action.target),
                carries: picture.as_ref().map(|it| it.face().clone()),
                picture,
                laying,
                ends_game: trial.ends_game(&guess, &action, DEEPEST)
                    && (0..GUESSES)
                        .all(|it| trial.ends_game(&knowledge.sample(it), &action, DEEPEST)),
                action,
            });
        }
        self.choices = Choices::new(&self.offers);
        self.warning = match self.offers.iter().filter(|offer| offer.ends_game).count() {
            0 => self.warning.as_deref(),
            all if all == self.offers.len() => Some("🏁 This turn ends the game."),
            _ => Some("A move that is marked 🏁 ends the game."),
        }
        .map(str::to_owned);
        for (target, reason) in briefing.forbidden {
            let spot = spot_of(&target)
                .filter(|&spot| self.offers.iter().all(|offer| offer.spot != Some(spot)));
            if let Some(Spot::Table { sprite }) = spot {
                self.table.sprites[sprite].refusal = Some(with_names(game, &reason));
            }
        }
        Ok(())
    }
}

/// Words that tell a target from the others, for those who cannot point at it.
fn target_words(game: &Game, state: &State, target: &Value) -> String {
    let viewer = state.seat_to_act();
    let words = state.describe(target, viewer);
    match target.object() {
        Some(Object::Player(seat)) => game.players()[usize::from(seat)].name.clone(),
        Some(Object::Item(item)) if !state.knows(viewer, item) => match state.item(item).at {
            At::Cell(grid, cell) => {
                let cell = state.describe(&Value::Object(Object::Cell(grid, cell)), viewer);
                format!("{words} at {cell}")
            }
            At::Pile(place) => {
                let below = state.contents(place).take_while(|&other| other != item).count();
                format!("{words}, number {} in {}", below + 1, state.layout.rule(place).name)
            }
            _ => words,
        },
        Some(_) => words,
        None => with_names(game, &words),
    }
}

struct EndProbe<'a> {
    engine: &'a Engine,
    left: usize,
}

impl EndProbe<'_> {
    /// Whether the game is over in this turn, however its player goes on after an action.
    fn ends_game(&mut self, before: &State, action: &Action, depth: usize) -> bool {
        if self.left == 0 || depth == 0 {
            return false;
        }
        self.left -= 1;
        let mut state = before.clone();
        if self.engine.apply(&mut state, action).is_err() {
            // A rule that fails may be slow about it.
            self.left = 0;
            return false;
        }
        let goes_on = (state.seat_to_act(), state.turn()) == (before.seat_to_act(), before.turn());
        let mut next = state.legal_actions().iter();
        state.is_over() || goes_on && next.all(|action| self.ends_game(&state, action, depth - 1))
    }
}
