//! The chat and its commands. The page's buttons send these same commands.

use super::{HostedTable, ONLY_THE_HOST, PageId, RequestResult};
use crate::Problem;
use crate::host::limits;
use crate::host::wire::{ChatLine, GuestId, LineKind, Message};

const COMMANDS: [&str; 14] = [
    "join", "leave", "start", "name", "note", "help", "lobby", "bot", "remove", "reload", "undo",
    "yes", "no", "hands",
];

const HELP: &str = "\
/join takes a seat; /join NAME also names you, or asks for your seat from another device.
/leave gives up your seat.
/start begins a game, or carries on a paused one.
/name NAME changes your name.
/note TEXT leaves the designer a note on this move.
/undo takes back your last move, or asks the others if it has shown anything.
/yes and /no answer such a question.
/bot has a bot play for somebody who is away, until they are back.
/lobby goes back to the lobby after a game.";

const HOST_HELP: &str = "
/bot also adds a bot in the lobby; /bot KIND chooses which.
/remove NAME removes a guest or a bot.
/hands lets every player move things by hand, or stops that.
/reload reads the files of the rules again.
As the host, you can use /lobby at any time.";

impl HostedTable {
    pub(super) fn hear(&mut self, page: PageId, guest: GuestId, text: &str) -> RequestResult {
        let is_note = text.trim_start().to_lowercase().starts_with("/note ");
        let text = tidy(text, "A message", if is_note { usize::MAX } else { limits::TEXT })?;
        let Some(command) = text.strip_prefix('/') else {
            self.post(ChatLine { kind: LineKind::Chat, author: Some(self.name_of(guest)), text });
            return Ok(());
        };
        let (word, rest) = command.split_once(' ').unwrap_or((command, ""));
        let is_host = self.pages.get(&page).is_some_and(|page| page.is_host);
        let is_player = self.seat_of(guest).is_some();
        match word.to_lowercase().as_str() {
            "remove" | "reload" | "hands" if !is_host => Err(ONLY_THE_HOST.into()),
            "bot" if !(is_host || is_player && rest.is_empty() && self.game().is_some()) => {
                Err(ONLY_THE_HOST.into())
            }
            "start" | "lobby" if !is_host && !is_player => {
                Err("Type /join to take a seat first.".into())
            }
            "join" => self.join(page, guest, rest, is_host),
            "undo" => self.undo(guest),
            answer @ ("yes" | "no") if self.claim.is_some() => {
                self.vote_on_claim(guest, is_host, answer == "yes")
            }
            "yes" => self.vote(guest, true),
            "no" => self.vote(guest, false),
            "leave" => self.leave(guest),
            "start" => self.start(guest, is_host),
            "lobby" => self.back_to_lobby(is_host),
            "name" => self.rename(guest, rest),
            "note" => self.note(page, guest, rest, None),
            "bot" => self.add_bot(rest, is_host),
            "remove" => self.remove(guest, rest),
            "reload" => self.reload_on_request(page),
            "hands" => {
                self.switch_hands();
                Ok(())
            }
            "help" => {
                self.whisper(page, [HELP, if is_host { HOST_HELP } else { "" }].concat());
                Ok(())
            }
            _ => {
                let known = COMMANDS.map(|command| format!("/{command}"));
                Err(Problem::unknown("command", &format!("/{word}"), known).summary())
            }
        }
    }

    pub(super) fn announce(&mut self, text: impl Into<String>) {
        self.post(ChatLine { kind: LineKind::Event, author: None, text: text.into() });
    }

    pub(super) fn post(&mut self, line: ChatLine) {
        for page in self.pages.values_mut() {
            page.outbox.send(&Message::Line(&line));
        }
        if self.chat.len() == limits::CHAT_HISTORY {
            self.chat.pop_front();
        }
        self.chat.push_back(line);
    }

    pub(super) fn whisper(&mut self, page: PageId, text: String) {
        self.reply(page, &Message::Line(&ChatLine { kind: LineKind::Private, author: None, text }));
    }

    /// A problem can name a hidden card or a folder of the designer's, so guests never get one.
    pub(super) fn tell_hosts(&mut self, problem: &Problem) {
        let line = ChatLine { kind: LineKind::Private, author: None, text: problem.summary() };
        for page in self.pages.values_mut().filter(|page| page.is_host) {
            page.outbox.send(&Message::Line(&line));
        }
    }
}

/// A guest's words on one line, without the characters that could disguise what stands beside them.
pub(super) fn tidy(text: &str, what: &str, most: usize) -> RequestResult<String> {
    let is_gap = |c: char| {
        c.is_whitespace()
            || c.is_control()
            || matches!(c, '\u{200b}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let text = Vec::from_iter(text.split(is_gap).filter(|word| !word.is_empty())).join(" ");
    match text.chars().count() {
        0 => Err(format!("{what} cannot be empty.")),
        length if length > most => Err(format!("{what} can have at most {most} characters.")),
        _ => Ok(text),
    }
}
