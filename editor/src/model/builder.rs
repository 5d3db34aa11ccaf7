//! Building a scoring rule or an effect from menus. Until it is kept, only a copy of the game is under it.

use std::sync::Arc;

use tilewright::Result;
use tilewright::bots::Bot;
use tilewright::builder::{
    DraftKind, MenuChoice, RuleDraft, RuleTemplate, SentenceLine, TemplateSource,
};
use tilewright::edit::Edit;
use tilewright::game::{Game, Player};
use tilewright::state::Action;

use super::session::Services;
use super::{Session, Tab};

/// Something done in the rule builder.
#[derive(Debug)]
pub enum BuilderCommand {
    /// Shows the gallery of scoring rules to start from.
    Open,
    /// Shows the gallery of effects: for the component with this id, or else for the game.
    OpenEffects(Option<String>),
    /// Starts from the effect with this index, of the component with this id.
    OpenEffect(String, usize),
    /// Has the lowest total win, or else the highest.
    LowestWins(bool),
    /// Starts from one of its entries.
    Start(RuleTemplate),
    /// Changes a part of the rule, or says why what was typed for it is no choice.
    Choose(Result<MenuChoice>),
    /// Gives the rule a title.
    Rename(String),
    /// Shows the rule on a new game that bots have played, or else on the game in progress. For an
    /// effect, it finds another moment at which that happens.
    Sample(bool),
    /// Shows the game in which an effect is being tried after so many actions.
    GoTo(usize),
    /// Writes the rule.
    Keep,
    /// Takes the rule that it started from out of the game.
    Remove,
    /// Leaves everything as it was.
    Close,
}

pub(crate) enum Builder {
    Gallery(TemplateGallery),
    Preview(Box<DraftPreview>),
}

/// What a draft can start from.
pub(crate) struct TemplateGallery {
    pub topic: GalleryTopic,
    pub starts: Vec<RuleTemplate>,
}

#[derive(Clone)]
pub(crate) enum GalleryTopic {
    Scoring,
    /// The effects of the component with this id, or else of the game.
    Effects(Option<String>),
}

impl TemplateGallery {
    fn new(game: &Game, topic: GalleryTopic) -> Self {
        let starts = match &topic {
            GalleryTopic::Scoring => RuleTemplate::all(game.engine()),
            GalleryTopic::Effects(carrier) => {
                RuleTemplate::effects(game.engine(), carrier.as_deref())
            }
        };
        Self { topic, starts }
    }
}

/// A draft, and a game under it.
pub(crate) struct DraftPreview {
    pub draft: RuleDraft,
    pub sentence: Vec<SentenceLine>,
    pub game: Game,
    /// The game that bots have played under the rules without the draft, if that is on show.
    pub sample: Option<Game>,
    /// For an effect: how the search for a moment at which it happens went.
    pub search: Option<MomentSearch>,
}

pub(crate) struct MomentSearch {
    seed: u64,
    /// Whether the effect had a result, if it happened at all; or why the game could not go on.
    pub found: Result<Option<bool>>,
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
            (BuilderCommand::Open, _) => self.open_gallery(GalleryTopic::Scoring, services)?,
            (BuilderCommand::OpenEffects(carrier), _) => {
                self.open_gallery(GalleryTopic::Effects(carrier), services)?;
            }
            (BuilderCommand::OpenEffect(id, index), _) => {
                self.turn_to(Tab::Table, services)?;
                let starts = RuleTemplate::effects(self.game.engine(), Some(&id));
                if let Some(start) =
                    starts.iter().filter(|it| it.origin == TemplateSource::Game).nth(index)
                {
                    self.try_out(start.draft(self.game.ruleset().clone())?, None)?;
                }
            }
            (BuilderCommand::LowestWins(is_so), _) => {
                let (key, value) =
                    (Some("winner".to_owned()), if is_so { "lowest" } else { "highest" });
                self.keep_edits(
                    &[Edit::Declare { entry: Vec::new(), key, value: value.into() }],
                    services,
                )?;
                services.say(format!("The {value} total now wins."));
            }
            (BuilderCommand::Sample(_), Some((draft, _))) if draft.kind() == DraftKind::Effect => {
                self.demonstrate(draft, self.search_seed() + 1)?;
            }
            (BuilderCommand::GoTo(position), _) => {
                if let Some(Builder::Preview(trial)) = &mut self.builder {
                    trial.game.go_to(position);
                }
            }
            (BuilderCommand::Start(start), _) => {
                let draft = start.draft(self.game.ruleset().clone())?;
                // In the first round there is hardly anything on the table for a rule to find.
                let is_bare = self.game.state().turn() <= self.game.players().len()
                    && draft.kind() != DraftKind::Effect;
                let sample = is_bare.then(|| self.sample_game(1)).and_then(Result::ok);
                self.try_out(draft, sample)?;
            }
            (BuilderCommand::Choose(choice), Some((draft, sample))) => {
                self.try_out(draft.with(&choice?)?, sample)?;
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

    fn open_gallery(&mut self, topic: GalleryTopic, services: &mut Services) -> Result<()> {
        self.turn_to(Tab::Table, services)?;
        (self.builder, self.report) =
            (Some(Builder::Gallery(TemplateGallery::new(&self.game, topic))), None);
        Ok(())
    }

    /// Shows a moment at which an effect happens. The designer plays every seat from there.
    fn demonstrate(&mut self, draft: RuleDraft, seed: u64) -> Result<()> {
        let players = Vec::from_iter(
            (1..=self.game.players().len()).map(|it| Player::person(format!("Sample {it}"))),
        );
        // An effect that breaks the game stays a draft, as the next choice may mend it.
        let (game, found) = match draft.demonstration(&players, seed) {
            Ok(Some(it)) => (it.game, Ok(Some(it.has_result))),
            Ok(None) => (Game::new(draft.rules().clone(), players, seed)?, Ok(None)),
            Err(problem) => (Game::new(draft.base().clone(), players, seed)?, Err(problem)),
        };
        let search = Some(MomentSearch { seed, found });
        let trial = DraftPreview { sentence: draft.sentence(), draft, game, sample: None, search };
        (self.builder, self.report) = (Some(Builder::Preview(Box::new(trial))), None);
        Ok(())
    }

    fn search_seed(&self) -> u64 {
        self.trial().and_then(|trial| trial.search.as_ref()).map_or(1, |search| search.seed)
    }

    /// Whether the table shows a game in which an effect is being tried.
    pub(crate) fn is_demonstrating(&self) -> bool {
        self.trial().is_some_and(|trial| trial.draft.kind() == DraftKind::Effect)
    }

    pub(super) fn act_in_demonstration(&mut self, action: &Action) -> Result<()> {
        if let Some(Builder::Preview(trial)) = &mut self.builder {
            trial.game.play(action)?;
        }
        self.redraw();
        Ok(())
    }

    /// Scores the table under a draft, and starts the lab on it.
    fn try_out(&mut self, draft: RuleDraft, sample: Option<Game>) -> Result<()> {
        if draft.kind() == DraftKind::Effect {
            return self.demonstrate(draft, self.search_seed());
        }
        let before = sample.as_ref().unwrap_or(&self.game);
        let game = before.reload(draft.shown().clone())?;
        let cause = if draft.kind() == DraftKind::Card {
            "If all who meet it had it"
        } else {
            "With this rule"
        };
        self.report = self.report_on(before, &game, cause.to_owned(), None);
        if self.trial().is_none_or(|old| !Arc::ptr_eq(old.draft.rules(), draft.rules())) {
            self.experiments
                .note_change(draft.base().clone(), &before.reload(draft.rules().clone())?);
        }
        let trial = DraftPreview { sentence: draft.sentence(), draft, game, sample, search: None };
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
                if trial.draft.kind() != DraftKind::Effect
                    && trial.sample.is_none()
                    && trial.game.position() != self.game.position() =>
            {
                let draft = trial.draft.clone();
                self.try_out(draft, None)
            }
            Some(Builder::Gallery(gallery)) => {
                *gallery = TemplateGallery::new(&self.game, gallery.topic.clone());
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn sample_game(&self, seed: u64) -> Result<Game> {
        /// Enough to fill any table that people would play on, and few enough not to wait for.
        const MOST_ACTIONS: usize = 1_000;
        if self.game.state().has_no_rules() {
            return Ok(Game::clone(&self.game));
        }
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
