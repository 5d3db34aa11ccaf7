//! The rulebook on paper, alone or after the cards.

use super::pdf::{Pdf, document, finish};
use super::{Deck, Paper};
use crate::Result;
use crate::rulebook::Rulebook;

impl Rulebook {
    /// The rules as a PDF.
    pub fn pdf(&self, paper: Paper) -> Result<Pdf> {
        finish(document(self.title()), 0, &self.pages(paper.size(), false), paper.size(), "")
    }
}

impl Deck {
    /// Has its [PDF](Self::pdf) end with the rules, a player aid and a score pad.
    #[must_use]
    pub fn with_rulebook(self, rulebook: Rulebook) -> Self {
        Self { rulebook: Some(rulebook), ..self }
    }

    /// Has its PDF list these changes to the rules, under a title, after the cards.
    #[must_use]
    pub fn with_changes(self, title: String, changes: Vec<String>) -> Self {
        Self { changes: Some((title, changes)), ..self }
    }

    /// Has each sheet of its PDF say which rules it is from.
    #[must_use]
    pub fn stamped(self, stamp: String) -> Self {
        Self { stamp, ..self }
    }

    pub(super) fn booklet(&self, paper: [f32; 2]) -> Vec<String> {
        let lists =
            self.changes.iter().flat_map(|(title, all)| Rulebook::list_pages(title, all, paper));
        let book = self.rulebook.iter().flat_map(|book| {
            book.pages(paper, true).into_iter().chain([book.score_pad(paper, self.players)])
        });
        lists.chain(book).collect()
    }
}
