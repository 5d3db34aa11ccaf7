//! Opens a table: an empty one, or the one that was kept on disk.

use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;
use std::sync::{Arc, mpsc};

use super::{HostedTable, TableEvent, TableSeat};
use crate::game::{Game, Player, Save, SaveFile};
use crate::host::Options;
use crate::host::secret::Secret;
use crate::host::store::{KeptSeat, Keys, Seeds, Store};
use crate::host::wire::{FaceShelf, Faces};
use crate::live::LiveGame;
use crate::ruleset::{Recipe, Ruleset};
use crate::{Problem, Result};

/// What the outside needs to know of an open table.
pub struct Entrance {
    pub code: Secret,
    pub host_key: Secret,
    pub save_path: PathBuf,
    pub recipe: Recipe,
    /// What the designer should know about the game that was taken up.
    pub remarks: Vec<String>,
}

impl HostedTable {
    pub fn open(
        options: &Options,
        port: u16,
        events: mpsc::Sender<TableEvent>,
        shelf: FaceShelf,
    ) -> Result<(Self, Entrance)> {
        let store = Store::of(options, port)?;
        let mut file = SaveFile::claim(&store.save_path)?;
        let is_port_by_chance = options.save_path.is_none() && options.address.port() == 0;
        let is_new_table = options.fresh || options.game.is_some() || is_port_by_chance;
        let wake = move || _ = events.send(TableEvent::Live);
        let cannot_resume = |problem: Problem| {
            let help = problem.help().unwrap_or("a fresh table (--fresh) sets it aside").to_owned();
            let path = store.save_path.display();
            problem.during(format_args!("cannot resume {path}")).with_help(help)
        };
        let kept = if is_new_table { None } else { file.read().map_err(cannot_resume)? };
        let mut remarks = Vec::new();
        let (mut live, recipe) = match (&options.game, kept) {
            (Some(save), _) => {
                let live = LiveGame::resume(save, &options.recipe, None, wake)?;
                check_game(&live, options)?;
                (live, options.recipe.clone())
            }
            (None, Some(save)) => {
                let recipe = with_kept_choices(&options.recipe, &save, &mut remarks);
                let live = LiveGame::resume(&save, &recipe, Some(&mut file), wake);
                let live = live.map_err(cannot_resume)?;
                check_game(&live, options).map_err(cannot_resume)?;
                (live, recipe)
            }
            (None, None) => {
                let live = LiveGame::unstarted(Ruleset::load(&options.recipe)?, wake)?;
                (live, options.recipe.clone())
            }
        };
        let keys = if is_new_table {
            file.clear()?;
            // Notes from the old table's lobby are in no save yet.
            let old = store.read_keys().ok().flatten();
            Keys::new(old.map(|keys| keys.notes).unwrap_or_default())?
        } else {
            store.read_keys()?.map_or_else(|| Keys::new(Vec::new()), Ok)?
        };
        remarks.extend(keys.notes.iter().map(|note| {
            format!("A note from {} waits for the next game: {}", note.author, note.text)
        }));

        // Watching starts first, so that no change is missed while the rules load.
        live.watch(Vec::new());
        live.skip_lone_passes();
        live.keep_results();
        let before = live.set_recipe(recipe);
        if live.stopped().is_none() {
            live.unpause();
        }
        live.autosave_to(file);
        live.keep_versions_in(options.versions.clone());
        live.set_pace(Some(options.bot_pause));
        let mut table = Self::new(live, store, keys, options, shelf)?;
        let before = before.ok().flatten();
        remarks.extend(
            before.as_deref().and_then(|it| table.announce_change(" since the game was saved", it)),
        );
        remarks.extend(table.live.next_ruleset().warnings().iter().map(Problem::summary));
        table.tell_of_stop(before.as_deref());
        table.live.write_save()?;
        table.write_keys()?;
        let entrance = Entrance {
            code: table.keys.code.clone(),
            host_key: table.keys.host_key.clone(),
            save_path: table.store.save_path.clone(),
            recipe: table.live.recipe().clone(),
            remarks,
        };
        Ok((table, entrance))
    }

    fn new(
        live: LiveGame,
        store: Store,
        mut keys: Keys,
        options: &Options,
        shelf: FaceShelf,
    ) -> Result<Self> {
        let kept_seats = std::mem::take(&mut keys.seats);
        // The same command goes on through the same series of deals.
        keys.seeds = options.seed.map(|first| {
            let is_dealt = live.started().is_some_and(|game| game.seed() == first);
            let series = keys.seeds.filter(|seeds| seeds.first == first);
            series.unwrap_or(Seeds { first, next: first.wrapping_add(is_dealt.into()) })
        });
        let mut table = Self {
            told_broken: live.broken().cloned(),
            live,
            decision: Default::default(),
            proposal: None,
            claim: None,
            bot_pause: options.bot_pause,
            patience: options.patience,
            allows_hands: false,
            received_notes: VecDeque::new(),
            other_notes: Vec::new(),
            seats: Vec::new(),
            guests: BTreeMap::new(),
            guests_seen: 0,
            removed: VecDeque::new(),
            pages: BTreeMap::new(),
            chat: VecDeque::new(),
            faces: Faces::new(shelf)?,
            store,
            keys,
            are_keys_saved: false,
            play_problem: None,
            disk_problem: None,
        };
        table.restore_seats(kept_seats)?;
        table.follow_decision();
        Ok(table)
    }

    /// A game that is going on says who plays, and the keys say who may sit there.
    ///
    /// Between games the keys say both, since a finished game's save keeps the names that it had.
    fn restore_seats(&mut self, mut kept: Vec<KeptSeat>) -> Result<()> {
        let players = self.game().map_or(&[][..], Game::players);
        if !self.is_between_games() || kept.len() < players.len() {
            let mut keys = kept.into_iter();
            let seats = players.iter().map(|Player { name, bot }| {
                let seat =
                    keys.next().unwrap_or(KeptSeat { is_offered: true, ..KeptSeat::default() });
                let is_for_a_person = seat.is_for_a_person || bot.is_none();
                KeptSeat { name: name.clone(), bot: bot.clone(), is_for_a_person, ..seat }
            });
            kept = seats.collect();
        }
        for KeptSeat { name, token, bot, is_for_a_person, is_offered } in kept {
            let guest = token.map(|token| self.enrol(token, Some(name.clone())));
            let seat = TableSeat::new(name, guest, bot.map(|bot| bot.parse()).transpose()?);
            let is_for_a_person = is_for_a_person || seat.is_for_a_person;
            self.seats.push(TableSeat { is_for_a_person, is_offered, ..seat });
        }
        if self.live.started().is_none() {
            self.clear_empty_seats();
        }
        Ok(())
    }
}

/// A game keeps the variants and settings that it was played with, under any that are asked for now.
fn with_kept_choices(asked: &Recipe, save: &Save, remarks: &mut Vec<String>) -> Recipe {
    let mut recipe = save.recipe().clone().with_ruleset(asked.ruleset.clone());
    // One that is asked for stands in for its namesake, which may have moved.
    let mut kept = Vec::new();
    for variant in &mut recipe.variants {
        match asked.variants.iter().find(|it| it.file_name() == variant.file_name()) {
            Some(namesake) => variant.clone_from(namesake),
            None => kept.push(format!("the variant {}", variant.file_name())),
        }
    }
    let new = Vec::from_iter(asked.variants.iter().filter(|it| !recipe.variants.contains(it)));
    recipe.variants.extend(new.into_iter().cloned());
    let settings = recipe.settings.iter().filter(|(key, _)| !asked.settings.contains_key(*key));
    kept.extend(settings.map(|(key, value)| format!("{key} = {value}")));
    recipe.settings.extend(asked.settings.clone());
    if !kept.is_empty() {
        remarks.push(format!("The table keeps what its game began with: {}.", kept.join(", ")));
    }
    recipe
}

/// Refuses a save of another game, and one of another copy that is here only by sharing its port.
fn check_game(saved: &Game, options: &Options) -> Result<()> {
    let (played, asked) = (saved.ruleset(), &options.recipe.ruleset);
    let today = Ruleset::load(&Recipe::new(asked.clone())).ok();
    let source = &played.recipe().ruleset;
    // The game in the same folder may only have been given a new id.
    let is_renamed = |today: &Arc<Ruleset>| {
        let allows_it = || saved.reload(today.clone()).is_ok_and(|game| game.stopped().is_none());
        source == asked && (today.name() == played.name() || allows_it())
    };
    if let Some(other) = today.filter(|today| today.id() != played.id() && !is_renamed(today)) {
        let message = format!("it is a game of {}, not of {}", played.name(), other.name());
        return Err(Problem::new(message)
            .with_help("keep this table in another file, or add --fresh to set that game aside"));
    }
    let is_by_chance = options.save_path.is_none() && options.game.is_none();
    let is_still_there = source.path().is_none_or(|folder| folder.exists());
    if is_by_chance && source != asked && is_still_there {
        return Err(Problem::new(format!("it is a game of {source}, not of {asked}"))
            .with_help("choose another --port, or add --fresh to set that game aside"));
    }
    Ok(())
}
