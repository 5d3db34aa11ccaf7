//! Opening whatever was typed, chosen or dropped on the window.

use std::path::{Path, PathBuf};

use tilewright::game::{Game, Save};
use tilewright::ruleset::{Recipe, Ruleset, Source};
use tilewright::studio::{self, PACK_ENDING};
use tilewright::{Problem, Result};

use super::{Editor, Errand, Screen, Session};

impl Editor {
    pub(super) fn open(&mut self, path: &Path) -> Result<()> {
        let ending = path.extension().filter(|_| !path.is_dir());
        let ending = ending.map(|ending| ending.to_string_lossy().to_lowercase());
        let fits =
            |errand: &Errand| ending.as_deref().is_some_and(|it| errand.endings().contains(&it));
        if let Some(errand) = [Errand::Import, Errand::Image("image".into())].into_iter().find(fits)
        {
            return self.run(errand, path.into());
        }
        let folder = Path::new(".").join(path.parent().unwrap_or(path));
        match ending.as_deref() {
            Some(PACK_ENDING) => self.open(&studio::open_pack(path, self.services.home.data())?),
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

    /// Opens a save under today's files if they work, or else under the copy that it holds.
    fn resume(&mut self, path: &Path) -> Result<()> {
        let (save, home) = (Save::read(path)?, &self.services.home);
        let recipe = save.recipe().clone().with_ruleset(home.locate(save.recipe().ruleset.clone()));
        let today = Ruleset::load(&recipe).and_then(|ruleset| {
            let game = Game::open_under(&save, ruleset)?;
            match game.stopped().filter(|stop| stop.is_fault) {
                Some(stop) => Err(stop.reason.clone()),
                None => Session::new(game, &self.services),
            }
        });
        let (mut session, notice) = match today {
            Ok(session) => (session, "Resumed under the rules as they are today."),
            Err(problem) => {
                let mut session = Session::new(Game::open(&save)?, &self.services)?;
                session.broken = Some(problem);
                (session, "Resumed under the copy of the rules in the save.")
            }
        };
        let is_autosave = path.parent().map(Source::at) == Some(Source::at(&home.recent()));
        *if is_autosave { &mut session.autosave } else { &mut session.file } =
            Some(PathBuf::from(path));
        self.show_session(session)?;
        self.services.say(notice);
        Ok(())
    }
}
