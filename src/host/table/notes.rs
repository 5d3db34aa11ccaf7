//! Playtesters' notes. Each goes to the game and the move that it was written at, however late it comes.

use super::chat::tidy;
use super::{HostedTable, PageId, RequestResult};
use crate::game::{Note, SaveFile};
use crate::host::limits;
use crate::host::wire::{GuestId, Message, NoteMoment};

impl HostedTable {
    /// Takes a note that a page sends until it hears that it has arrived.
    pub(super) fn receive_note(
        &mut self,
        page: PageId,
        guest: GuestId,
        id: u64,
        text: &str,
        moment: NoteMoment,
    ) -> RequestResult {
        let is_new = !self.received_notes.contains(&id);
        let answer = if is_new { self.note(page, guest, text, Some(moment)) } else { Ok(()) };
        if is_new && answer.is_ok() {
            self.received_notes.push_front(id);
            self.received_notes.truncate(limits::NOTES);
        }
        self.reply(page, &Message::Noted { id, is_kept: answer.is_ok() });
        answer
    }

    /// A note may speak of its writer's hand, so the other guests are not shown it.
    pub(super) fn note(
        &mut self,
        page: PageId,
        guest: GuestId,
        text: &str,
        moment: Option<NoteMoment>,
    ) -> RequestResult {
        let (author, text) = (self.name_of(guest), tidy(text, "A note", limits::NOTE)?);
        let NoteMoment { game, action } =
            moment.unwrap_or(NoteMoment { game: self.keys.games, action: None });
        let mut note = Note::new(action.unwrap_or(usize::MAX), author, text.clone());
        let place = if game == self.keys.games && self.game().is_some() {
            note.action = action.unwrap_or(self.live.position()).min(self.live.length());
            let place = format!("at move {}", note.action);
            self.add_to_this_game(note).map(|()| place)?
        } else if self.add_to_last_game(game, &note) {
            "on the last game".to_owned()
        } else if self.game().is_some() {
            let text = format!("(From before this game) {text}");
            self.add_to_this_game(Note::new(0, note.author, text))?;
            "before the first move".to_owned()
        } else {
            self.keep_for_next_game(Note { action: 0, ..note })?;
            "before the game".to_owned()
        };
        self.whisper(page, format!("Noted for the designer {place}: {text}"));
        Ok(())
    }

    fn add_to_this_game(&mut self, note: Note) -> RequestResult {
        has_room(self.live.notes())?;
        // A table that has been restarted does not know which notes it has had.
        if !self.live.notes().contains(&note) {
            self.live.insert_note(note);
        }
        Ok(())
    }

    /// Says whether that is the game with this number, and its save has taken the note.
    fn add_to_last_game(&mut self, number: u64, note: &Note) -> bool {
        let last = self.keys.last_game.as_ref().filter(|last| last.number == number);
        let Some((last, beside)) = last.zip(self.live.save_path()) else { return false };
        let file = SaveFile::claim(&beside.with_file_name(&last.file));
        let added = file.and_then(|file| file.add_note(note.clone(), limits::NOTES)).ok();
        added.map(|note| self.other_notes.push(note)).is_some()
    }

    fn keep_for_next_game(&mut self, note: Note) -> RequestResult {
        has_room(&self.keys.notes)?;
        self.other_notes.push(note.clone());
        self.keys.notes.push(note);
        self.are_keys_saved = false;
        Ok(())
    }
}

fn has_room(notes: &[Note]) -> RequestResult {
    if notes.len() >= limits::NOTES {
        return Err(format!("This game is at the limit of {} notes.", limits::NOTES));
    }
    Ok(())
}
