//! Starts games, and plays the actions of people.

use std::borrow::Cow;

use super::{HostedTable, PageId, RequestResult, TableSeat};
use crate::game::Game;
use crate::host::secret::random;
use crate::host::store::LastGame;
use crate::host::wire::{GuestId, Message, RoomStage};
use crate::state::Action;
use crate::view::{Preview, ScoreSheet};
use crate::{Problem, Result};

impl HostedTable {
    pub(super) fn start(&mut self, guest: GuestId, is_host: bool) -> RequestResult {
        match self.stage() {
            RoomStage::Playing => Err("The game has started already.".into()),
            RoomStage::Paused if !is_host && self.live.kept_actions() > 0 => {
                self.propose_playing_on(guest)
            }
            RoomStage::Paused => {
                self.play_on();
                Ok(())
            }
            RoomStage::Lobby | RoomStage::Over => self.deal(is_host),
        }
    }

    /// Somebody who is away is left out, unless a bot stands in for them.
    fn deal(&mut self, is_host: bool) -> RequestResult {
        let absent = |seat: &TableSeat| {
            seat.guest.filter(|&it| seat.bot.is_none() && !self.is_connected(it))
        };
        let away = Vec::from_iter(self.seats.iter().filter_map(absent));
        away.iter().filter(|_| !is_host).try_for_each(|&guest| self.check_long_gone(guest))?;
        let left_out = away.iter().map(|&guest| format!(" {} is away.", self.name_of(guest)));
        let left_out = String::from_iter(left_out);
        let present = self.seats.iter().filter(|seat| !seat.is_free() && absent(seat).is_none());
        let players = Vec::from_iter(present.map(TableSeat::player));
        let ruleset = self.live.next_ruleset().clone();
        let too_few = |problem: Problem| format!("{}.{left_out}", problem.message());
        ruleset.check_players(players.len()).map_err(too_few)?;

        let seed =
            self.keys.seeds.map_or_else(|| random().map(u64::from_le_bytes), |it| Ok(it.next));
        let dealt = seed.and_then(|seed| Game::new(ruleset, players, seed)).and_then(|mut game| {
            self.keys.notes.iter().for_each(|note| game.insert_note(note.clone()));
            self.end_game().and_then(|()| self.live.start(game))
        });
        dealt.map_err(|problem| self.fault(problem))?;
        self.seats.retain(|seat| seat.guest.is_none_or(|guest| !away.contains(&guest)));
        away.into_iter().for_each(|guest| self.forget_if_gone(guest));
        self.clear_empty_seats();
        self.keys.notes.clear();
        self.keys.games += 1;
        self.keys.seeds.iter_mut().for_each(|seeds| seeds.next = seeds.next.wrapping_add(1));
        self.announce(format!("The game has started.{left_out}"));
        Ok(())
    }

    /// Sets any game aside, and remembers where, for notes that come late.
    fn end_game(&mut self) -> Result<()> {
        if self.game().is_some() {
            self.live.take_set_aside();
            self.live.end()?;
            let path = self.live.take_set_aside();
            let file = path.and_then(|path| Some(path.file_name()?.to_str()?.to_owned()));
            self.keys.last_game = file.map(|file| LastGame { number: self.keys.games, file });
            (self.proposal, self.play_problem) = (None, None);
        }
        Ok(())
    }

    pub(super) fn play_on(&mut self) {
        self.play_problem = None;
        self.live.unpause();
        self.announce("The game goes on from here.");
    }

    pub(super) fn back_to_lobby(&mut self, is_host: bool) -> RequestResult {
        match self.stage() {
            RoomStage::Lobby => return Err("This is the lobby.".into()),
            RoomStage::Playing | RoomStage::Paused if !is_host => {
                return Err("Only the host can end a game early.".into());
            }
            _ => self.end_game().map_err(|problem| self.fault(problem))?,
        }
        self.seats_changed();
        self.announce("Back to the lobby.");
        // Rules that did not fit the game, such as those for more players, may do now.
        if self.live.broken().is_some() {
            let reloaded = self.live.reload();
            self.tell_of(reloaded);
        }
        Ok(())
    }

    pub(super) fn act(&mut self, guest: GuestId, version: u64, offer: usize) -> RequestResult {
        let (game, action) = self.offered(guest, version, offer)?;
        let seat = game.state().seat_to_act().unwrap_or_default();
        self.live
            .give_floor(seat)
            .and_then(|_| self.live.play(&action))
            .map_err(|problem| self.fault(problem))?;
        self.tell_of_ending();
        Ok(())
    }

    /// A preview that comes too late, or that fails, is not worth a complaint.
    pub(super) fn preview(
        &mut self,
        page: PageId,
        guest: GuestId,
        version: u64,
        offer: usize,
    ) -> RequestResult {
        let offered = self.offered(guest, version, offer).ok();
        if let Some(preview) = offered.and_then(|(game, action)| Preview::new(&game, &action).ok())
        {
            self.reply(page, &Message::Preview { version, offer, preview: &preview });
        }
        Ok(())
    }

    pub(super) fn offered(
        &self,
        guest: GuestId,
        version: u64,
        offer: usize,
    ) -> RequestResult<(Cow<'_, Game>, Action)> {
        let game = self.game().ok_or("The game has not started.")?;
        let seat = self.seat_of(guest).ok_or("You are watching, so you cannot act.")?;
        let game = game.for_chooser(seat).map_or(Cow::Borrowed(game), Cow::Owned);
        let refusal = match game.state().seat_to_act() {
            _ if self.live.is_paused() => "The game is paused.",
            None => "The game is over.",
            Some(other) if other != seat => "It is not your turn.",
            _ if version != self.decision.number => "The table has changed since you chose that.",
            _ => match game.offered_actions().unwrap_or_default().into_iter().nth(offer) {
                Some(action) => return Ok((game, action)),
                None => "That action is not legal now.",
            },
        };
        Err(refusal.into())
    }

    /// Says so if the last action has ended the game, or is the last that bots will play.
    pub(super) fn tell_of_ending(&mut self) {
        let game = &*self.live;
        if let Some(seat) = game.state().seat_to_act() {
            if game.position() >= game.ruleset().max_actions() && self.seats[seat].bot.is_some() {
                self.announce("The bots have given up, because this game does not seem to end.");
            }
        } else if let Ok(sheet) = ScoreSheet::new(game, None) {
            let winners = Vec::from_iter(sheet.winners.iter().map(|&seat| &*self.seats[seat].name));
            self.announce(match winners[..] {
                [] => "The game is over, and nobody has won.".to_owned(),
                [winner] => format!("The game is over: {winner} has won."),
                _ => format!("The game is over: {} share the win.", winners.join(" and ")),
            });
        }
    }

    /// Stops play at a rule that failed, until the rules change or somebody tries again.
    pub(super) fn pause_for(&mut self, problem: Problem) {
        let excuse = self.fault(problem.clone());
        if !self.live.is_paused() {
            self.announce(excuse);
        }
        self.live.pause_for(problem);
    }

    /// Tells the designer what went wrong, and gives the words for everybody else.
    pub(super) fn fault(&mut self, problem: Problem) -> String {
        self.report(problem);
        "Something failed here, and the designer has been told what. The game is as it was.".into()
    }
}
