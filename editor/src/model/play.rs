//! Playing, and moving through the game's history.

use tilewright::Result;
use tilewright::state::Action;

use super::session::Services;
use super::{PlayCommand, PlayerLevel, Session};

impl Session {
    pub(super) fn play(&mut self, command: PlayCommand, services: &mut Services) -> Result<()> {
        match command {
            PlayCommand::Act(action) if self.is_demonstrating() => {
                return self.act_in_demonstration(&action);
            }
            PlayCommand::Act(action) if self.is_for_a_person() => {
                services.message = None;
                return self.act(&action, services);
            }
            PlayCommand::MoveByHand(words) if self.may_move_by_hand() => {
                services.message = None;
                return self.move_by_hand(&words, services);
            }
            PlayCommand::Act(_) | PlayCommand::MoveByHand(_) => {}
            PlayCommand::ByHand(is_on) => {
                self.look.is_by_hand = is_on;
                self.redraw();
            }
            PlayCommand::OrderHand(order) => {
                self.look.hand_orders.insert(self.view.viewer, order);
                self.redraw();
            }
            PlayCommand::Seat(..) | PlayCommand::Note(_) if self.is_played_online() => {
                services.say("This game is being played online, so do that in the browser.");
            }
            PlayCommand::GoTo(position) => return self.go_to(Some(position), services),
            PlayCommand::GoOn => {
                self.game.unpause();
                return self.changed(services);
            }
            PlayCommand::Hint => {
                if let Some(bot) = PlayerLevel::Normal
                    .bot()
                    .filter(|_| self.is_for_a_person() && self.builder.is_none())
                {
                    self.game.ask_for_hint(bot);
                }
            }
            PlayCommand::Seat(seat, player) => {
                let mut players = self.game.players().to_vec();
                if let Some(seated) = players.get_mut(seat) {
                    *seated = player;
                }
                self.game.set_players(players);
                return self.changed(services);
            }
            PlayCommand::Note(text) => {
                let author = self.view.viewer.map(|seat| self.game.players()[seat].name.clone());
                self.game.add_note(author.unwrap_or_else(|| "Designer".to_owned()), text);
                return self.begin_autosave(services);
            }
            PlayCommand::Inspect(code) => {
                let answer = self.game.engine().inspect(self.game.state(), &code);
                self.console.push((code, answer));
            }
            PlayCommand::Reshape(aspect) => {
                self.look.aspect = aspect;
                self.redraw();
            }
        }
        Ok(())
    }

    fn act(&mut self, action: &Action, services: &mut Services) -> Result<()> {
        if self.game.has_later_actions() {
            self.begin_autosave(services)?;
        }
        match self.game.play(action) {
            Ok(()) => return self.played(services),
            Err(problem) => self.game.pause_for(problem),
        }
        Ok(())
    }

    pub(crate) fn may_move_by_hand(&self) -> bool {
        !self.is_played_online() && self.builder.is_none() && !self.game.state().is_over()
    }

    /// While bots have the turn at a shared screen, the move is the first person's.
    fn move_by_hand(&mut self, words: &str, services: &mut Services) -> Result<()> {
        let person = self.game.players().iter().position(|player| player.bot.is_none());
        let seat = self.view.viewer.or(person).unwrap_or_default();
        if self.game.has_later_actions() {
            self.begin_autosave(services)?;
        }
        self.game.play(&Action::by_hand(seat, words))?;
        self.played(services)
    }

    pub(super) fn played(&mut self, services: &mut Services) -> Result<()> {
        if self.game.take_set_aside().is_some() {
            services.say("The game as it went before is kept among the recent games.");
        }
        self.report = None;
        self.changed(services)
    }

    pub(super) fn go_to(&mut self, position: Option<usize>, services: &mut Services) -> Result<()> {
        let Some(position) = position else { return Ok(()) };
        self.game.go_to(position);
        self.report = None;
        self.changed(services)
    }

    pub(crate) fn is_for_a_person(&self) -> bool {
        let is_person = |seat: usize| self.game.players()[seat].bot.is_none();
        let is_ours =
            !self.is_played_online() && self.game.state().seat_to_act().is_some_and(is_person);
        is_ours || self.is_demonstrating()
    }

    /// Where undo leads, if anywhere.
    pub(super) fn undo_target(&self) -> Option<usize> {
        (0..self.game.position()).rfind(|&position| self.is_resting_point(position))
    }

    /// Where redo leads, if anywhere.
    pub(super) fn redo_target(&self) -> Option<usize> {
        let end = self.game.length();
        (self.game.position() + 1..=end).find(|&at| at == end || self.is_resting_point(at))
    }

    /// Whether a person chose at this point, so that undo stops there. If only bots play, it stops
    /// anywhere.
    fn is_resting_point(&self, position: usize) -> bool {
        let players = self.game.players();
        let actor = self.game.actor(position + 1);
        actor.is_none_or(|seat| {
            players[seat].bot.is_none() && !self.game.was_lone_pass(position + 1)
        }) || players.iter().all(|player| player.bot.is_some())
    }
}
