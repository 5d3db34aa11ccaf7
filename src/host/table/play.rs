//! Starts games, and plays the actions of people and bots.

use super::{Answer, PageId, Seat, Table};
use crate::bots::Bot;
use crate::game::Game;
use crate::host::secret::random;
use crate::host::thinker::Question;
use crate::host::wire::{GuestId, Message, Stage};
use crate::state::Action;
use crate::view::{Preview, ScoreSheet};
use crate::{Problem, Result};

impl Table {
    pub(super) fn start(&mut self) -> Answer {
        match self.stage() {
            Stage::Playing => Err("The game has started already.".into()),
            Stage::Paused => self.play_on(),
            Stage::Lobby | Stage::Over => self.deal(),
        }
    }

    fn deal(&mut self) -> Answer {
        let players =
            Vec::from_iter(self.seats.iter().filter(|seat| !seat.is_empty()).map(Seat::player));
        self.ruleset
            .check_players(players.len())
            .map_err(|problem| format!("{}.", problem.message()))?;
        let seed = self.next_seed.map_or_else(|| random().map(u64::from_le_bytes), Ok);
        let game = seed.and_then(|seed| Game::new(self.ruleset.clone(), players, seed));
        let game = game.map_err(|problem| self.fault(problem))?;
        self.set_game_aside().map_err(|problem| self.fault(problem))?;
        self.clear_empty_seats();
        self.next_seed = self.next_seed.map(|seed| seed.wrapping_add(1));
        self.game = Some(game);
        self.game_changed();
        self.announce("The game has started.");
        Ok(())
    }

    fn play_on(&mut self) -> Answer {
        if self.game.as_ref().is_some_and(|game| game.kept_actions() > 0) {
            self.set_game_aside().map_err(|problem| self.fault(problem))?;
        }
        (self.is_paused, self.play_problem) = (false, None);
        self.game_changed();
        self.announce("The game goes on from here.");
        Ok(())
    }

    pub(super) fn back_to_lobby(&mut self, is_host: bool) -> Answer {
        match self.stage() {
            Stage::Lobby => return Err("This is the lobby.".into()),
            Stage::Playing | Stage::Paused if !is_host => {
                return Err("Only the host can end a game early.".into());
            }
            _ => self.set_game_aside().map_err(|problem| self.fault(problem))?,
        }
        (self.game, self.is_paused) = (None, false);
        self.seats_changed();
        self.announce("Back to the lobby.");
        Ok(())
    }

    pub(super) fn act(&mut self, guest: GuestId, version: u64, offer: usize) -> Answer {
        let action = self.offered(guest, version, offer)?.1.clone();
        self.play(&action).map_err(|problem| self.fault(problem))
    }

    /// A preview that comes too late, or that fails, is not worth a complaint.
    pub(super) fn preview(
        &mut self,
        page: PageId,
        guest: GuestId,
        version: u64,
        offer: usize,
    ) -> Answer {
        let offered = self.offered(guest, version, offer).ok();
        if let Some(preview) = offered.and_then(|(game, action)| Preview::new(game, action).ok()) {
            self.reply(page, &Message::Preview { version, offer, preview: &preview });
        }
        Ok(())
    }

    fn offered(&self, guest: GuestId, version: u64, offer: usize) -> Answer<(&Game, &Action)> {
        let game = self.game.as_ref().ok_or("The game has not started.")?;
        let seat = self.seat_of(guest).ok_or("You are watching, so you cannot act.")?;
        let refusal = match game.state().seat_to_act() {
            _ if self.is_paused => "The game is paused.",
            None => "The game is over.",
            Some(other) if other != seat => "It is not your turn.",
            _ if version != self.version => "The table has changed since you chose that.",
            _ => match game.state().legal_actions().get(offer) {
                Some(action) => return Ok((game, action)),
                None => "That action is not legal now.",
            },
        };
        Err(refusal.into())
    }

    pub(super) fn ask_bot(&mut self) {
        let is_due = !self.is_paused && self.asked != Some(self.version);
        let Some(game) = self.game.as_ref().filter(|_| is_due) else { return };
        self.asked = Some(self.version);
        if let Ok(Some(bot)) = Bot::to_act(game) {
            let (state, seed) = (game.state().clone(), game.seed());
            self.thinker.send(Question { version: self.version, bot, state, seed }).ok();
        } else if game.state().seat_to_act().is_some_and(|seat| self.seats[seat].bot.is_some()) {
            self.announce("The bots have given up, because this game does not seem to end.");
        }
    }

    pub(super) fn play_for_bot(&mut self, version: u64, choice: Result<Action>) {
        let is_wanted = version == self.version && self.stage() == Stage::Playing;
        if is_wanted && let Err(problem) = choice.and_then(|action| self.play(&action)) {
            self.pause_for(problem);
        }
    }

    fn play(&mut self, action: &Action) -> Result<()> {
        let Some(game) = &mut self.game else { return Ok(()) };
        game.play(action)?;
        let sheet = game.state().is_over().then(|| ScoreSheet::new(game, None));
        self.game_changed();
        if let Some(Ok(sheet)) = sheet {
            let winners = Vec::from_iter(sheet.winners.iter().map(|&seat| &*self.seats[seat].name));
            self.announce(match winners[..] {
                [] => "The game is over, and nobody has won.".to_owned(),
                [winner] => format!("The game is over: {winner} has won."),
                _ => format!("The game is over: {} share the win.", winners.join(" and ")),
            });
        }
        Ok(())
    }

    /// Stops play at a rule that failed, until the rules change or somebody tries again.
    pub(super) fn pause_for(&mut self, problem: Problem) {
        let excuse = self.fault(problem);
        if !std::mem::replace(&mut self.is_paused, true) {
            self.announce(excuse);
        }
    }

    /// Tells the designer what went wrong, and gives the words for everybody else.
    fn fault(&mut self, problem: Problem) -> String {
        self.report(problem);
        "Something failed here, and the designer has been told what. The game is as it was.".into()
    }
}
