//! Opens a table from what was kept on disk, and keeps it there.

use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;
use std::sync::{Arc, mpsc};

use super::reload::{try_out, watch};
use super::{Event, Seat, Table};
use crate::game::{Game, Save};
use crate::host::secret::Secret;
use crate::host::store::{KeptSeat, Keys, Store};
use crate::host::wire::{Faces, Gallery};
use crate::host::{Options, thinker};
use crate::ruleset::Ruleset;
use crate::{Problem, Result};

/// What the outside needs to know of an open table.
pub struct Entrance {
    pub code: Secret,
    pub host_key: Secret,
    pub save_path: PathBuf,
}

impl Table {
    pub fn open(
        options: Options,
        port: u16,
        events: mpsc::Sender<Event>,
        gallery: Gallery,
    ) -> Result<Self> {
        // Watching starts first, so that no change is missed while the rules load.
        let watcher = watch(&options.recipe, &events)?;
        let ruleset = Ruleset::load(&options.recipe)?;
        try_out(&ruleset)?;
        let store = match &options.save_path {
            Some(path) => Store { save_path: path.clone() },
            None => Store::usual(ruleset.id(), port)?,
        };
        let (game, mut keys) = recover(&options, &store, &ruleset)?;
        let kept_seats = std::mem::take(&mut keys.seats);
        let mut table = Self {
            thinker: thinker::start(options.bot_pause, events.clone())?,
            recipe: options.recipe,
            ruleset,
            game,
            version: 0,
            is_paused: false,
            next_seed: options.seed,
            seats: Vec::new(),
            guests: BTreeMap::new(),
            guests_seen: 0,
            removed: VecDeque::new(),
            pages: BTreeMap::new(),
            chat: VecDeque::new(),
            faces: Faces::new(gallery)?,
            store,
            keys,
            is_game_saved: options.game.is_none(),
            are_seats_saved: false,
            load_problem: None,
            play_problem: None,
            disk_problem: None,
            events,
            watcher,
            asked: None,
        };
        table.restore_seats(kept_seats)?;
        table.pause_if_stopped();
        table.write()?;
        table.ask_bot();
        Ok(table)
    }

    pub fn entrance(&self) -> Entrance {
        let Keys { code, host_key, .. } = &self.keys;
        let save_path = self.store.save_path.clone();
        Entrance { code: code.clone(), host_key: host_key.clone(), save_path }
    }

    /// A game says who plays, and the keys say who may sit there. In the lobby they say both.
    fn restore_seats(&mut self, mut kept: Vec<KeptSeat>) -> Result<()> {
        if let Some(game) = &self.game {
            let mut tokens = kept.into_iter().map(|seat| seat.token);
            let seats = game.players().iter().map(|player| KeptSeat {
                name: player.name.clone(),
                token: tokens.next().flatten(),
                bot: player.bot.clone(),
            });
            kept = seats.collect();
        }
        for KeptSeat { name, token, bot } in kept {
            let guest = token.map(|token| self.enrol(token, Some(name.clone())));
            self.seats.push(Seat { name, guest, bot: bot.map(|bot| bot.parse()).transpose()? });
        }
        if self.game.is_none() {
            self.clear_empty_seats();
        }
        Ok(())
    }

    /// Writes what has changed. If that fails, play goes on and the next event tries again.
    pub(super) fn keep(&mut self) {
        let problem = self.write().err();
        if let Some(new) = problem.as_ref().filter(|_| self.disk_problem.is_none()) {
            self.tell_hosts(new);
        }
        self.disk_problem = problem;
    }

    fn write(&mut self) -> Result<()> {
        if let Some(game) = self.game.as_ref().filter(|_| !self.is_game_saved) {
            game.save().write(&self.store.save_path)?;
        }
        self.is_game_saved = true;
        if !self.are_seats_saved {
            let kept = self.seats.iter().map(|seat| KeptSeat {
                name: seat.name.clone(),
                token: seat.guest.and_then(|id| Some(self.guests.get(&id)?.token.clone())),
                bot: seat.bot.map(|bot| bot.to_string()),
            });
            self.keys.seats = kept.collect();
            self.store.write_keys(&self.keys)?;
        }
        self.are_seats_saved = true;
        Ok(())
    }

    /// Keeps the game as it is now under a name of its own, before it is replaced or cut short.
    pub(super) fn set_game_aside(&mut self) -> Result<()> {
        self.write()?;
        self.store.set_aside()?;
        self.is_game_saved = false;
        Ok(())
    }
}

/// The game to carry on, if there is one, and the keys to its table.
fn recover(
    options: &Options,
    store: &Store,
    ruleset: &Arc<Ruleset>,
) -> Result<(Option<Game>, Keys)> {
    let is_port_by_chance = options.save_path.is_none() && options.address.port() == 0;
    if options.fresh || options.game.is_some() || is_port_by_chance {
        let game = options.game.as_ref().map(|save| carry_on(save, ruleset)).transpose()?;
        store.set_aside()?;
        return Ok((game, Keys::new()?));
    }
    let game = store.read_save()?.map(|save| carry_on(&save, ruleset)).transpose();
    let game = game.map_err(|problem| {
        let help = problem.help().unwrap_or("a fresh table (--fresh) sets it aside").to_owned();
        problem.during(format_args!("cannot resume {}", store.save_path.display())).with_help(help)
    })?;
    Ok((game, store.read_keys()?.map_or_else(Keys::new, Ok)?))
}

fn carry_on(save: &Save, ruleset: &Arc<Ruleset>) -> Result<Game> {
    if let Some(other) = save.ruleset().ok().filter(|played| played.id() != ruleset.id()) {
        let message = format!("it is a game of {}, not of {}", other.name(), ruleset.name());
        return Err(Problem::new(message).with_help("keep this table in another file"));
    }
    let game = Game::open_under(save, ruleset.clone())?;
    match game.stopped() {
        Some(stop) if stop.is_fault => Err(stop.reason.clone()),
        _ => Ok(game),
    }
}
