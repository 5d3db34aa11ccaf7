//! Opening whatever was typed, chosen or dropped on the window.

use std::path::{Path, PathBuf};

use tilewright::game::{Game, Save, SaveFile};
use tilewright::live::LiveGame;
use tilewright::pack::PACK_ENDING;
use tilewright::ruleset::{Recipe, Ruleset, Source};
use tilewright::versions::{Version, Versions};
use tilewright::view::ScoreSheet;
use tilewright::{Problem, Result, rulebook};

use super::{Editor, FileTask, Notice, Screen, Session};

/// The rules that a save opens under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResumeRules {
    /// The copy that it holds.
    ItsOwnRules,
    /// The files as they are now.
    TodaysRules,
}

/// A save whose rules have changed since, until the designer has chosen.
pub(crate) struct Resuming {
    path: PathBuf,
    pub changes: Vec<String>,
    /// Each player's name, with their total then and now.
    pub totals: Vec<(String, [i64; 2])>,
    /// How many of its actions today's rules do not reach.
    pub waiting: usize,
}

impl Editor {
    pub(super) fn open(&mut self, path: &Path) -> Result<()> {
        let ending = path.extension().filter(|_| !path.is_dir());
        let ending = ending.map(|ending| ending.to_string_lossy().to_lowercase());
        let fits =
            |task: &FileTask| ending.as_deref().is_some_and(|it| task.endings().contains(&it));
        if let Some(task) =
            [FileTask::Import, FileTask::Image("image".into())].into_iter().find(fits)
        {
            return self.run(task, path.into());
        }
        let folder = Path::new(".").join(path.parent().unwrap_or(path));
        match ending.as_deref() {
            Some(PACK_ENDING) => {
                self.open(&tilewright::pack::open_pack(path, self.services.home.data())?)
            }
            Some("toml" | "lua") if folder.join("ruleset.toml").is_file() => {
                self.choose(Source::at(&folder))
            }
            Some("lua") => self.add_mod(&folder),
            Some("toml") => self.add_mod(path),
            None if path.join("variant.toml").is_file() => self.add_mod(path),
            None if !path.is_file() => self.choose(Source::find(&path.to_string_lossy())?),
            _ => self.resume(path),
        }
    }

    fn add_mod(&mut self, path: &Path) -> Result<()> {
        let find = |ruleset: &Ruleset| {
            let recipe = Recipe::new(ruleset.recipe().ruleset.clone());
            recipe.with_variant(&path.to_string_lossy()).map(|recipe| recipe.variants[0].clone())
        };
        match &mut self.screen {
            Screen::Start(_) => {
                Err(Problem::new(format!("{} is not a whole game", path.display()))
                    .with_help("if it is a mod, choose its game first and then open it"))
            }
            Screen::Lobby(lobby) => lobby.switch(&find(&lobby.ruleset)?, true),
            Screen::Table(session) => {
                session.switch(&find(session.game.ruleset())?, true, &mut self.services)
            }
        }?;
        self.dialog = None;
        Ok(())
    }

    /// Opens a save, or first asks under which rules if today's are others.
    fn resume(&mut self, path: &Path) -> Result<()> {
        let save = Save::read(path)?;
        let both = save.ruleset().ok().zip(Ruleset::load(&self.todays_recipe(&save)).ok());
        let changed = both.map(|(then, now)| (rulebook::changes(&then, &now), then, now));
        let games =
            changed.filter(|(changes, ..)| !changes.is_empty()).and_then(|(changes, then, now)| {
                Some((
                    changes,
                    Game::open_under(&save, then).ok()?,
                    Game::open_under(&save, now).ok()?,
                ))
            });
        let Some((changes, then, now)) = games else {
            return self.open_save(path, ResumeRules::TodaysRules);
        };
        let sheets = ScoreSheet::new(&then, None).ok().zip(ScoreSheet::new(&now, None).ok());
        let totals = sheets.iter().flat_map(|(then, now)| {
            let players = save.players().iter().enumerate();
            players.map(|(seat, it)| (it.name.clone(), [then.total(seat), now.total(seat)]))
        });
        let (path, totals, waiting) = (path.to_owned(), totals.collect(), now.kept_actions());
        (self.resuming, self.dialog) = (Some(Resuming { path, changes, totals, waiting }), None);
        Ok(())
    }

    pub(super) fn resume_under(&mut self, under: Option<ResumeRules>) -> Result<()> {
        let chosen = self.resuming.take().zip(under);
        chosen.map_or(Ok(()), |(resuming, under)| self.open_save(&resuming.path, under))
    }

    fn todays_recipe(&self, save: &Save) -> Recipe {
        let (home, played) = (&self.services.home, save.recipe());
        let version = Versions::of(&played.ruleset, home.data()).laid_out();
        let recipe = version.as_ref().map_or(played, Version::recipe);
        recipe.clone().with_ruleset(home.locate(recipe.ruleset.clone()))
    }

    /// If today's files do not work, the copy that the save holds is used.
    fn open_save(&mut self, path: &Path, under: ResumeRules) -> Result<()> {
        let is_autosave =
            path.parent().map(Source::at) == Some(Source::at(&self.services.home.recent()));
        // If a window has this autosave open, the game goes on in a new one.
        let mut file = is_autosave.then(|| SaveFile::claim(path).ok()).flatten();
        let save = Save::read(path)?;
        let recipe = self.todays_recipe(&save);
        let mut game = LiveGame::resume(&save, &recipe, file.as_mut(), self.services.waker())?;
        let is_today = under == ResumeRules::TodaysRules && game.set_recipe(recipe).is_ok();
        file.into_iter().for_each(|file| game.autosave_to(file));
        let mut session = Session::new(game, &self.services)?;
        session.file = (!is_autosave).then(|| PathBuf::from(path));
        session.rules_of_save = (!is_today).then(|| session.game().ruleset().clone());
        self.show_session(session)?;
        let notice = match is_today {
            true => "Resumed under the rules as they are today.",
            false => {
                "Resumed under the copy of the rules in the save. Reload, or any edit, brings today's."
            }
        };
        self.services.message.get_or_insert(Notice::Notice(notice.to_owned()));
        Ok(())
    }
}
