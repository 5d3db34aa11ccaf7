//! Opening whatever was typed, chosen or dropped on the window.

use std::path::{Path, PathBuf};

use tilewright::game::{Save, SaveFile};
use tilewright::live::LiveGame;
use tilewright::ruleset::{Recipe, Ruleset, Source};
use tilewright::studio::{self, PACK_ENDING};
use tilewright::{Problem, Result};

use super::{Editor, Errand, Message, Screen};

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
        let is_autosave =
            path.parent().map(Source::at) == Some(Source::at(&self.services.home.recent()));
        // If a window has this autosave open, the game goes on in a new one.
        let mut file = is_autosave.then(|| SaveFile::claim(path).ok()).flatten();
        let save = Save::read(path)?;
        let source = self.services.home.locate(save.recipe().ruleset.clone());
        let recipe = save.recipe().clone().with_ruleset(source);
        let mut game = LiveGame::resume(&save, &recipe, file.as_mut(), self.services.waker())?;
        let notice = match game.set_recipe(recipe) {
            Ok(_) => "Resumed under the rules as they are today.",
            Err(_) => "Resumed under the copy of the rules in the save.",
        };
        file.into_iter().for_each(|file| game.keep_in(file));
        self.show_session(game)?;
        if let Screen::Table(session) = &mut self.screen {
            session.file = (!is_autosave).then(|| PathBuf::from(path));
        }
        self.services.message.get_or_insert(Message::Notice(notice.to_owned()));
        Ok(())
    }
}
