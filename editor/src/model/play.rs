//! Playing, and moving through the game's history.

use std::time::Duration;

use tilewright::Result;
use tilewright::state::Action;

use super::home::vacant;
use super::session::Services;
use super::{Level, Play, Session};

impl Session {
    pub(super) fn play(&mut self, command: Play, services: &mut Services) -> Result<()> {
        match command {
            Play::Act(action) if self.is_for_a_person() => {
                services.message = None;
                return self.act(&action, services);
            }
            Play::Act(_) => {}
            Play::Seat(..) | Play::Note(_) if self.is_played_online() => {
                services.say("This game is being played online, so do that in the browser.");
            }
            Play::GoTo(position) => return self.go_to(Some(position), services),
            Play::GoOn => {
                self.going_on = true;
                return self.changed(services);
            }
            Play::Hint => {
                if let Some(bot) = Level::Normal.bot().filter(|_| self.is_for_a_person()) {
                    self.question = Some(services.thinker.ask(bot, &self.game, Duration::ZERO));
                }
            }
            Play::Seat(seat, player) => {
                if let Some(seated) = self.game.players_mut().get_mut(seat) {
                    *seated = player;
                }
                return self.changed(services);
            }
            Play::Note(text) => {
                let author = self.view.viewer.map(|seat| self.game.players()[seat].name.clone());
                self.game.add_note(author.unwrap_or_else(|| "Designer".to_owned()), text);
                return self.autosave(services);
            }
            Play::Inspect(code) => {
                let answer = self.game.engine().inspect(self.game.state(), &code);
                self.console.push((code, answer));
            }
            Play::Reshape(aspect) => {
                self.aspect = aspect;
                self.redraw();
            }
        }
        Ok(())
    }

    /// Takes a bot's answer as its move or as a hint, unless the game has moved on since.
    pub(super) fn answered(
        &mut self,
        question: u64,
        answer: Result<Action>,
        services: &mut Services,
    ) -> Result<()> {
        if self.question.take_if(|asked| *asked == question).is_none() {
            return Ok(());
        }
        match answer {
            Ok(action) if self.is_for_a_person() => self.hint = Some(action),
            Ok(action) => return self.act(&action, services),
            Err(problem) => self.fault = Some(problem),
        }
        Ok(())
    }

    fn act(&mut self, action: &Action, services: &mut Services) -> Result<()> {
        let longer = self.has_later_actions().then(|| self.game.clone());
        if let Err(problem) = self.game.play(action) {
            self.fault = Some(problem);
            return Ok(());
        }
        if let Some(mut longer) = longer.filter(|_| !self.has_later_actions()) {
            let (path, shown) = (
                vacant(&services.home.recent(), longer.ruleset().id(), ".json"),
                longer.position(),
            );
            longer.go_to(usize::MAX);
            if let Err(problem) = longer.save().write(&path) {
                longer.go_to(shown);
                self.game = longer;
                return Err(problem.with_help("playing on would lose the later actions"));
            }
            services.say("The game as it went before is kept among the recent games.");
        }
        self.going_on = self.has_later_actions();
        self.report = None;
        self.changed(services)
    }

    pub(super) fn go_to(&mut self, position: Option<usize>, services: &mut Services) -> Result<()> {
        let Some(position) = position else { return Ok(()) };
        self.game.go_to(position);
        (self.going_on, self.report) = (false, None);
        self.changed(services)
    }

    pub(crate) fn is_for_a_person(&self) -> bool {
        let is_person = |seat: usize| self.game.players()[seat].bot.is_none();
        !self.is_played_online() && self.game.state().seat_to_act().is_some_and(is_person)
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

    /// Whether a person acted at this point. Among bots alone, every point will do.
    fn is_resting_point(&self, position: usize) -> bool {
        let players = self.game.players();
        let actor = self.view.story.get(position + 1).and_then(|next| next.seat);
        actor.is_none_or(|seat| players[seat].bot.is_none())
            || players.iter().all(|player| player.bot.is_some())
    }
}
