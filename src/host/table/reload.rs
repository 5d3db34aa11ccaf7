//! Tells the table of changed rules.

use super::{HostedTable, PageId, RequestResult};
use crate::game::Game;
use crate::host::wire::{ChatLine, LineKind};
use crate::rulebook::changes;
use crate::view::{LogLine, changed_moves, changed_scores};
use crate::{Problem, Result};

impl HostedTable {
    pub(super) fn reload_on_request(&mut self, page: PageId) -> RequestResult {
        let reloaded = self.live.reload();
        match &reloaded {
            Ok(Some(_)) => {}
            Ok(None) => self.whisper(page, "The files hold the rules that are in play.".to_owned()),
            Err(_) => self.told_broken = None,
        }
        self.tell_of(reloaded);
        Ok(())
    }

    /// Guests hear nothing of rules that do not work.
    pub(super) fn tell_of(&mut self, reloaded: Result<Option<Box<Game>>>) {
        let problem = reloaded.as_ref().err().cloned().or_else(|| self.live.failed_download());
        if let Some(new) = problem.as_ref().filter(|_| problem != self.told_broken) {
            self.tell_hosts(new);
        }
        self.told_broken = problem;
        if let Ok(Some(before)) = reloaded {
            self.play_problem = None;
            self.announce_change("", &before);
            self.tell_of_stop(Some(&before));
        }
    }

    /// Tells everybody what has changed, and gives those words. An edited comment is no news.
    pub(super) fn announce_change(&mut self, since: &str, before: &Game) -> Option<String> {
        let mut lines = changes(before.ruleset(), self.live.next_ruleset());
        let outline = |game: &Game| (game.position(), game.standings().ok());
        let has_effect = !self.is_between_games() && outline(before) != outline(&self.live);
        if lines.is_empty() && !has_effect {
            self.tell_hosts(&Problem::new("The files have changed, and the game plays the same."));
            return None;
        }
        let when = if self.live.holds_result() { ", for the next game" } else { "" };
        lines.insert(0, format!("The rules have changed{since}{when}."));
        if self.live.holds_result() {
            lines.extend(self.scores_under_next_rules());
        } else if let Some(game) = self.live.started() {
            lines.extend(changed_scores(before, game));
            lines.extend(changed_moves(before, game, None));
            if game.position() > before.position() {
                lines.push(format!("The game is back at move {}.", game.position()));
            }
        }
        let text = lines.join("\n");
        self.post(ChatLine { kind: LineKind::Rules, author: None, text: text.clone() });
        Some(text)
    }

    /// There are none unless those rules would have allowed the whole of the finished game.
    fn scores_under_next_rules(&self) -> Vec<String> {
        let again = Game::reload(&self.live, self.live.next_ruleset().clone());
        let Some(again) = again.ok().filter(Game::ends) else { return Vec::new() };
        let heading = "This game's result stands. Had it been played under them:".to_owned();
        [vec![heading], changed_scores(&self.live, &again)].concat()
    }

    /// Playing on would drop the actions behind a stop, so nobody does until that is asked for.
    pub(super) fn tell_of_stop(&mut self, before: Option<&Game>) {
        let Some(stop) = self.live.started().and_then(Game::stopped).cloned() else { return };
        let waiting = match self.live.kept_actions() {
            1 => "1 move is taken back until the rules allow it".to_owned(),
            count => format!("{count} moves are taken back until the rules allow them"),
        };
        // One action is sometimes told in the line of the next.
        let line = |action| LogLine::new(before?, action, None);
        let told = line(stop.action).or_else(|| line(stop.action + 1));
        let words = told.map(|line| format!(" ({})", line.text)).unwrap_or_default();
        self.announce(format!(
            "These rules do not allow move {}{words}, so the game is paused before it, and \
             {waiting}. Wait for the designer. To play on from here instead, the host or every \
             player must agree: type /start.",
            stop.action
        ));
        self.report(stop.reason.during(format_args!("move {}", stop.action)));
    }

    pub(super) fn report(&mut self, problem: Problem) {
        if self.play_problem.as_ref() != Some(&problem) {
            self.tell_hosts(&problem);
            self.play_problem = Some(problem);
        }
    }
}
