//! The rulebook on paper, alone or after the cards.

use super::pdf::{Pdf, document, finish};
use super::{Deck, Paper};
use crate::Result;
use crate::rulebook::Rulebook;

impl Rulebook {
    /// The rules as a PDF.
    pub fn pdf(&self, paper: Paper) -> Result<Pdf> {
        finish(document(self.title()), 0, &self.pages(paper.size(), false), paper.size())
    }
}

impl Deck {
    /// Has its [PDF](Self::pdf) end with the rules, a player aid and a score pad.
    #[must_use]
    pub fn with_rulebook(self, rulebook: Rulebook) -> Self {
        Self { rulebook: Some(rulebook), ..self }
    }

    pub(super) fn booklet(&self, paper: [f32; 2]) -> Vec<String> {
        let Some(book) = &self.rulebook else { return Vec::new() };
        book.pages(paper, true).into_iter().chain([book.score_pad(paper, self.players)]).collect()
    }
}
