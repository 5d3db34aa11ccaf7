use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use tilewright::game::{Game, Player};
use tilewright::ruleset::{Recipe, Ruleset, Source, Variant};
use tilewright::script::Engine;
use tilewright::{Result, live};

use super::{PlayerLevel, variants};

const NAMES: [&str; 8] = ["You", "Birch", "Cedar", "Dahlia", "Elder", "Fern", "Gorse", "Hazel"];

/// The choices before a game: seats, variants and seed.
pub struct Lobby {
    pub(crate) ruleset: Arc<Ruleset>,
    pub(crate) available: Vec<Variant>,
    pub(crate) players: Vec<Player>,
    pub(crate) seed: u64,
    /// Whether the game has rules for bots to play by.
    pub(crate) takes_bots: bool,
}

impl Lobby {
    pub(super) fn new(ruleset: Arc<Ruleset>, players: Vec<Player>) -> Self {
        let available = Variant::available(&ruleset.recipe().ruleset);
        // Short enough to note down and type again.
        let seed = RandomState::new().hash_one(()) % 100_000;
        let mut lobby = Self { ruleset, available, players, seed, takes_bots: true };
        lobby.set_count(lobby.players.len().max(2));
        lobby
    }

    pub(super) fn set_count(&mut self, count: usize) {
        let allowed = self.ruleset.players();
        let count = count.clamp(*allowed.start(), *allowed.end());
        self.players.truncate(count);
        for (seat, name) in NAMES.iter().enumerate().take(count).skip(self.players.len()) {
            self.players
                .push(if seat == 0 { PlayerLevel::Person } else { PlayerLevel::Normal }.seat(name));
        }
        self.takes_bots =
            !Engine::new(self.ruleset.clone(), count).is_ok_and(|it| it.has_no_rules());
        self.players.iter_mut().filter(|_| !self.takes_bots).for_each(|player| player.bot = None);
    }

    pub(super) fn switch(&mut self, source: &Source, on: bool) -> Result<()> {
        self.load(&variants::switched(self.ruleset.recipe(), &self.available, source, on))?;
        self.set_count(self.players.len());
        Ok(())
    }

    /// Sets the game up under the files as they are now or, if they have been broken, as they were.
    pub(super) fn start(&mut self) -> Result<Game> {
        let (recipe, earlier) = (self.ruleset.recipe().clone(), self.ruleset.clone());
        // So that its new cards are dealt too. A wrong row is shown at the table.
        live::follow_sheets(&recipe).ok();
        self.load(&recipe).and_then(|()| self.deal()).or_else(|problem| {
            self.ruleset = earlier;
            self.deal().map_err(|_| problem)
        })
    }

    fn deal(&self) -> Result<Game> {
        let mut players = self.players.clone();
        for (seat, player) in players.iter_mut().enumerate() {
            if player.name.trim().is_empty() {
                player.name = format!("Player {}", seat + 1);
            }
        }
        Game::new(self.ruleset.clone(), players, self.seed)
    }

    fn load(&mut self, recipe: &Recipe) -> Result<()> {
        self.ruleset = variants::load_keeping_trials(recipe, &self.ruleset, Ruleset::load)?;
        Ok(())
    }
}
