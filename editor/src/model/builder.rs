//! Building a scoring rule from menus. Until it is kept, only a copy of the game is under it.

use std::sync::Arc;

use tilewright::Result;
use tilewright::bots::Bot;
use tilewright::builder::{MenuChoice, RuleDraft, RuleTemplate, SentenceLine};
use tilewright::edit::Edit;
use tilewright::game::{Game, Player};

use super::session::Services;
use super::{Session, Tab};

/// Something done in the rule builder.
#[derive(Debug)]
pub enum BuilderCommand {
    /// Shows the gallery of rules to start from.
    Open,
    /// Starts from one of its entries.
    Start(RuleTemplate),
    /// Changes a part of the rule.
    Choose(MenuChoice),
    /// Gives the rule a title.
    Rename(String),
    /// Shows the rule on a new game that bots have played, or else on the game in progress.
    Sample(bool),
    /// Writes the rule.
    Keep,
    /// Takes the rule that it started from out of the game.
    Remove,
    /// Leaves everything as it was.
    Close,
}

pub(crate) enum Builder {
    Gallery(Vec<RuleTemplate>),
    Preview(Box<DraftPreview>),
}

/// A draft, and a game under it.
pub(crate) struct DraftPreview {
    pub draft: RuleDraft,
    pub sentence: Vec<SentenceLine>,
    pub game: Game,
    /// The game that bots have played under the rules without the draft, if that is on show.
    pub sample: Option<Game>,
}

impl Session {
    pub(crate) fn trial(&self) -> Option<&DraftPreview> {
        match &self.builder {
            Some(Builder::Preview(trial)) => Some(trial),
            _ => None,
        }
    }

    pub(super) fn build(&mut self, command: BuilderCommand, services: &mut Services) -> Result<()> {
        let now = self.trial().map(|trial| (trial.draft.clone(), trial.sample.clone()));
        services.message = None;
        match (command, now) {
            (BuilderCommand::Open, _) => {
                self.turn_to(Tab::Table, services)?;
                let gallery = Builder::Gallery(RuleTemplate::all(self.game.ruleset()));
                (self.builder, self.report) = (Some(gallery), None);
            }
            (BuilderCommand::Start(start), _) => {
                // In the first round there is hardly anything on the table for a rule to find.
                let is_bare = self.game.state().turn() <= self.game.players().len();
                let sample = is_bare.then(|| self.sample_game(1)).and_then(Result::ok);
                self.try_out(start.draft(self.game.ruleset().clone())?, sample)?;
            }
            (BuilderCommand::Choose(choice), Some((draft, sample))) => {
                self.try_out(draft.with(&choice)?, sample)?;
            }
            (BuilderCommand::Rename(name), Some((draft, sample))) => {
                self.try_out(draft.renamed(&name)?, sample)?;
            }
            (BuilderCommand::Sample(is_wanted), Some((draft, sample))) => {
                let seed = sample.map_or(1, |sample| sample.seed() + 1);
                self.try_out(draft, is_wanted.then(|| self.sample_game(seed)).transpose()?)?;
            }
            (BuilderCommand::Keep, Some((draft, _))) => {
                return self.write_rule(
                    &draft.edits(),
                    &format!("Kept “{}”", draft.name()),
                    services,
                );
            }
            (BuilderCommand::Remove, Some((draft, _))) => {
                let edits = Vec::from_iter(draft.removal());
                return self.write_rule(&edits, &format!("Took out “{}”", draft.name()), services);
            }
            (BuilderCommand::Close, _) => (self.builder, self.report) = (None, None),
            (_, None) => {}
        }
        self.changed(services)
    }

    /// Scores the table under a draft, and starts the lab on it.
    fn try_out(&mut self, draft: RuleDraft, sample: Option<Game>) -> Result<()> {
        let before = sample.as_ref().unwrap_or(&self.game);
        let game = before.reload(draft.shown().clone())?;
        let cause = if draft.is_card() { "If all who meet it had it" } else { "With this rule" };
        self.report = self.report_on(before, &game, cause.to_owned(), None);
        if self.trial().is_none_or(|old| !Arc::ptr_eq(old.draft.rules(), draft.rules())) {
            self.experiments
                .note_change(draft.base().clone(), &before.reload(draft.rules().clone())?);
        }
        let trial = DraftPreview { sentence: draft.sentence(), draft, game, sample };
        self.builder = Some(Builder::Preview(Box::new(trial)));
        Ok(())
    }

    /// Keeps the builder up with the game and its rules. A draft that no longer fits them stays as it was.
    pub(super) fn follow_with_builder(&mut self) -> Result<()> {
        let ruleset = self.game.ruleset().clone();
        match &mut self.builder {
            Some(Builder::Preview(trial)) if !Arc::ptr_eq(trial.draft.base(), &ruleset) => {
                let sample = trial.sample.as_ref().and_then(|it| it.reload(ruleset.clone()).ok());
                let draft = trial.draft.over(ruleset)?;
                self.try_out(draft, sample)
            }
            Some(Builder::Preview(trial))
                if trial.sample.is_none() && trial.game.position() != self.game.position() =>
            {
                let draft = trial.draft.clone();
                self.try_out(draft, None)
            }
            Some(Builder::Gallery(starts)) => {
                *starts = RuleTemplate::all(&ruleset);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn sample_game(&self, seed: u64) -> Result<Game> {
        /// Enough to fill any table that people would play on, and few enough not to wait for.
        const MOST_ACTIONS: usize = 1_000;
        let seats = 1..=self.game.players().len();
        let players = seats.map(|seat| Player::bot(format!("Sample {seat}"), Bot::Random));
        let mut game = Game::new(self.game.ruleset().clone(), players.collect(), seed)?;
        while game.position() < MOST_ACTIONS && !game.state().is_over() {
            game.play(&Bot::Random.choose(game.engine(), game.state(), seed)?)?;
        }
        Ok(game)
    }

    fn write_rule(&mut self, edits: &[Edit], done: &str, services: &mut Services) -> Result<()> {
        // The draft is put away first, so that the report compares the rules without it.
        let builder = self.builder.take();
        self.keep_edits(edits, services).inspect_err(|_| self.builder = builder)?;
        self.report.iter_mut().for_each(|report| report.cause = done.to_owned());
        services.say(format!("{done}, which Undo takes back."));
        self.changed(services)
    }
}
