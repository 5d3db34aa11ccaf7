use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::history::Update;
use super::save::{UPDATES_BEGIN, UPDATES_END};
use super::{Game, Note, Save};
use crate::files::{self, Lock};
use crate::{Problem, Result, limits};

/// The file in which a game is kept, and the sole right to write it.
///
/// It never loses a game. One that has moves or notes which the next does not have is first set
/// aside under a numbered name, and a finished one keeps the rules that it was played with.
#[derive(Debug)]
pub struct SaveFile {
    path: PathBuf,
    /// None for a device or a pipe.
    lock: Option<Lock>,
    /// What this has written or read, unless the file is another's.
    contents: Option<SaveContents>,
    set_aside: Option<PathBuf>,
}

#[derive(Debug)]
struct SaveContents {
    save: Save,
    is_finished: bool,
    /// Whether the file ends with a list to which updates can be added.
    takes_updates: bool,
    /// Shows whether another program has changed the file.
    stamp: Option<Stamp>,
    /// Whether the next write may drop actions, because they were taken back.
    may_shorten: bool,
}

/// A file's length, and when it was last written.
type Stamp = (u64, SystemTime);

impl SaveFile {
    /// Takes the right to write a file, which need not exist, unless somebody else has it.
    pub fn claim(path: &Path) -> Result<Self> {
        let lock = Lock::take(path)?;
        let path = lock.as_ref().map_or(path, Lock::target).to_owned();
        Ok(Self { path, lock, contents: None, set_aside: None })
    }

    /// Where it is, with links followed.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The save that the file holds, if there is a file.
    pub fn read(&self) -> Result<Option<Save>> {
        self.has_file().then(|| Save::read(&self.path)).transpose()
    }

    /// Opens what [`Self::read`] gave, under its own rules, as the game to be carried on here.
    pub fn resume(&mut self, save: Save) -> Result<Game> {
        let game = Game::open(&save)?;
        self.remember(save, game.ends(), false);
        Ok(game)
    }

    /// Writes a game once, and gives the new place of any other that had to be set aside.
    pub fn write_once(mut self, game: &Game) -> Result<Option<PathBuf>> {
        self.replace(game.save(), false, false)?;
        Ok(self.set_aside)
    }

    /// Adds a note to the game that the file holds, at its last move at the latest, and gives it.
    pub(crate) fn add_note(mut self, note: Note, most_notes: usize) -> Result<Note> {
        let mut save = Save::read(&self.path)?;
        let note = Note { action: note.action.min(save.actions()), ..note };
        if save.notes.len() >= most_notes {
            return Err(Problem::new(format!("it is at the limit of {most_notes} notes")));
        } else if !save.notes.contains(&note) {
            save.notes.push(note.clone());
            self.replace(save, false, false)?;
        }
        Ok(note)
    }

    /// Where a game has been set aside since this was last asked.
    pub(crate) fn take_set_aside(&mut self) -> Option<PathBuf> {
        self.set_aside.take()
    }

    /// Brings the file up to date. A move adds one line to it.
    pub(crate) fn write(&mut self, game: &Game) -> Result<()> {
        let stamp = self.stamp();
        let Some(contents) = &mut self.contents else {
            return self.replace(game.save(), game.ends(), !game.ends());
        };
        let (old, is_untouched) = (&contents.save, contents.stamp == stamp);
        if contents.is_finished {
            let new = game.save();
            if new.continues(old) && new.actions() == old.actions() {
                if is_untouched && new.notes == old.notes {
                    return Ok(());
                }
                let save = Save { notes: new.notes, ..old.clone() };
                return self.replace(save, true, false);
            }
        }
        // A rule that is being tried may end the game early. The save only counts as finished, and
        // stops following the rules, when a move has ended it.
        let finishes = game.ends() && game.length() > old.actions();
        let update = game.update_since(old).filter(|_| is_untouched && !contents.is_finished);
        match update.filter(|it| contents.may_shorten || !it.drops_actions_of(old)) {
            Some(update) if update.is_empty() => Ok(()),
            Some(update) if contents.takes_updates && !finishes => self.append(update),
            _ => self.replace(game.save(), finishes, !finishes),
        }
    }

    /// Lets the next write drop actions without keeping a copy, unless they finished the game.
    pub(crate) fn allow_shortening(&mut self) {
        self.contents.iter_mut().for_each(|contents| contents.may_shorten = true);
    }

    /// Folds the updates into the rest of the file, so that it is easy to read.
    pub(crate) fn fold_updates(&mut self) {
        if let Some(contents) = self.contents.as_ref().filter(|it| it.takes_updates) {
            // If this fails, the file is still whole.
            self.replace(contents.save.clone(), contents.is_finished, false).ok();
        }
    }

    /// Empties the file's place. What was there is set aside, if it has any moves or notes.
    pub fn clear(&mut self) -> Result<()> {
        self.fold_updates();
        if self.has_file() && Save::read(&self.path).is_ok_and(|save| save.is_blank()) {
            fs::remove_file(&self.path).map_err(|error| self.cannot_write(&error))?;
        } else if self.has_file() {
            self.set_aside = Some(set_aside(&self.path)?);
        }
        self.contents = None;
        Ok(())
    }

    fn replace(&mut self, save: Save, is_finished: bool, takes_updates: bool) -> Result<()> {
        let takes_updates = takes_updates && self.lock.is_some();
        let mut text = save.to_json()?;
        if takes_updates {
            text.truncate(text.len() - "\n}".len());
            text.extend([UPDATES_BEGIN, UPDATES_END]);
        } else {
            text.push('\n');
        }
        let (must_keep, mut moved) = (self.would_lose_a_game(&save), None);
        let written = files::write_with(&self.path, |mut draft| {
            draft.write_all(text.as_bytes()).map_err(|error| self.cannot_write(&error))?;
            // Only now, so that a full disk leaves the old game where it was.
            moved = must_keep.then(|| set_aside(&self.path)).transpose()?;
            Ok(())
        });
        self.set_aside = moved.or(self.set_aside.take());
        written.map(|()| self.remember(save, is_finished, takes_updates))
    }

    fn would_lose_a_game(&self, new: &Save) -> bool {
        if !self.has_file() {
            return false;
        }
        match self.contents.as_ref().filter(|contents| contents.stamp == self.stamp()) {
            Some(SaveContents { save, is_finished: true, .. }) => !new.is_same_game_as(save),
            Some(SaveContents { may_shorten: true, .. }) => false,
            Some(SaveContents { save, .. }) => !new.continues(save),
            None => !Save::read(&self.path).is_ok_and(|old| {
                let is_unfinished = || Game::open(&old).is_ok_and(|game| !game.ends());
                old.is_blank()
                    || new.is_same_game_as(&old)
                    || new.continues(&old) && is_unfinished()
            }),
        }
    }

    fn append(&mut self, update: Update) -> Result<()> {
        let Some(mut contents) = self.contents.take() else { return Ok(()) };
        let length = contents.stamp.map_or(0, |(length, _)| length);
        let appended = append_line(&self.path, length, &update);
        if appended.is_ok() {
            contents.save.apply(update);
            contents.may_shorten = false;
        }
        contents.stamp = self.stamp();
        // The next write is a whole one if the file's end is in doubt, or it has grown too long.
        contents.takes_updates =
            appended.is_ok() && length < limits::SAVE_BYTES - limits::FILE_BYTES;
        self.contents = Some(contents);
        appended.map_err(|error| self.cannot_write(&error))
    }

    fn remember(&mut self, save: Save, is_finished: bool, takes_updates: bool) {
        let stamp = self.stamp();
        self.contents =
            Some(SaveContents { save, is_finished, takes_updates, stamp, may_shorten: false });
    }

    fn has_file(&self) -> bool {
        self.stamp().is_some_and(|(length, _)| length > 0)
    }

    fn stamp(&self) -> Option<Stamp> {
        let metadata = fs::metadata(&self.path).ok().filter(|it| it.is_file())?;
        Some((metadata.len(), metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH)))
    }

    fn cannot_write(&self, error: &io::Error) -> Problem {
        Problem::new(format!("cannot write {}: {error}", self.path.display()))
    }
}

impl Save {
    fn is_blank(&self) -> bool {
        self.actions() == 0 && self.notes.is_empty()
    }

    /// Whether it has every move and note of `earlier`.
    fn continues(&self, earlier: &Self) -> bool {
        self.seed == earlier.seed
            && self.log.continues(&earlier.log)
            && self.notes.starts_with(&earlier.notes)
    }

    /// Whether it differs from `earlier` by no more than new notes.
    fn is_same_game_as(&self, earlier: &Self) -> bool {
        self.continues(earlier)
            && (&self.log, &self.players) == (&earlier.log, &earlier.players)
            && self.rules.is_same_as(&earlier.rules)
    }
}

/// Writes an update over the end of the list, and the end after it, so that the file stays JSON.
fn append_line(path: &Path, length: u64, update: &Update) -> io::Result<()> {
    let line = format!("{},\n{UPDATES_END}", serde_json::to_string(update)?);
    let mut file = File::options().write(true).open(path)?;
    file.seek(SeekFrom::Start(length.saturating_sub(UPDATES_END.len() as u64)))?;
    file.write_all(line.as_bytes())?;
    files::flush(&file)
}

/// Moves a file to the first free name of `game.1.json`, `game.2.json` and so on.
fn set_aside(path: &Path) -> Result<PathBuf> {
    let ending = path.extension().unwrap_or("json".as_ref()).display();
    let mut names = (1..u32::MAX).map(|number| path.with_extension(format!("{number}.{ending}")));
    let free = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
    files::rename(path, &free)
        .map_err(|error| Problem::new(format!("cannot set {} aside: {error}", path.display())))?;
    Ok(free)
}
