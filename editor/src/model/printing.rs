//! Writing the cards and tiles for a real or a virtual table.

use std::path::{Path, PathBuf};

use tilewright::print::{Deck, PageSetup};
use tilewright::rulebook::{self, Rulebook};
use tilewright::ruleset::Ruleset;
use tilewright::{Result, files};

use super::session::Services;
use super::{Finished, Session};

/// What is to be printed, and how.
#[derive(Clone, Debug, PartialEq)]
pub struct Printing {
    pub(crate) product: Product,
    pub(crate) setup: PageSetup,
    pub(crate) players: usize,
    /// The number of a version, if only what has changed since is wanted.
    pub(crate) since: Option<u32>,
    /// The ids of the piles, cards, tiles and boards to print, or none for all.
    pub(crate) only: Vec<String>,
    pub(crate) saves_ink: bool,
    /// Whether the rulebook, a player aid and a score pad follow the cards.
    pub(crate) with_rules: bool,
}

/// What printing makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Product {
    /// Sheets to cut out.
    Pdf,
    /// A folder with an image for each card and tile.
    Images,
    /// A folder with an object for Tabletop Simulator.
    Tabletop,
}

impl Printing {
    /// Sheets of everything, in the ruleset's own sizes.
    pub fn of(ruleset: &Ruleset) -> Self {
        let (setup, players) = (PageSetup::of(ruleset), *ruleset.players().end());
        Self {
            product: Product::Pdf,
            setup,
            players,
            since: None,
            only: Vec::new(),
            saves_ink: false,
            with_rules: false,
        }
    }

    /// Writes the files, and says what to do with them.
    fn write(&self, deck: &Deck, path: &Path) -> Result<String> {
        let shown = path.display();
        Ok(match self.product {
            Product::Pdf => {
                let pdf = deck.pdf(&self.setup)?;
                files::write(path, pdf.bytes)?;
                let pages = tilewright::words::count(pdf.pages, "page");
                format!("Wrote {shown}, with {pages}. Print it at 100%.")
            }
            Product::Images => {
                deck.write_images(path, &self.setup, Deck::USUAL_DPI)?;
                format!("Wrote an image of each card and tile to {shown}.")
            }
            Product::Tabletop => {
                let object = deck.write_tabletop(path, &self.setup, None)?.1;
                format!(
                    "Copy {} into Tabletop Simulator's folder Saves/Saved Objects.",
                    object.display()
                )
            }
        })
    }
}

impl Session {
    /// All that is to be printed.
    pub(crate) fn deck(&self, printing: &Printing) -> Result<Deck> {
        let (ruleset, history) = (self.game.ruleset(), &self.history);
        let mut deck = Deck::new(ruleset, printing.players)?.only(&printing.only)?;
        deck = deck.stamped(history.stamp.clone());
        if let Some(version) = history.versions.iter().find(|it| Some(it.number) == printing.since)
        {
            let earlier = history.ruleset(version.number)?;
            let title = format!("What has changed since {}", version.title());
            deck = deck
                .changed_since(&earlier)
                .with_changes(title, rulebook::changes(&earlier, ruleset));
        }
        if printing.saves_ink && printing.product != Product::Tabletop {
            deck = deck.saving_ink();
        }
        Ok(if printing.with_rules { deck.with_rulebook(Rulebook::new(ruleset)) } else { deck })
    }

    /// Drawing every page takes a moment, so it is done on another thread.
    pub(super) fn print(
        &self,
        printing: Printing,
        path: PathBuf,
        services: &mut Services,
    ) -> Result<()> {
        let ruleset = self.game.ruleset().clone();
        let deck = self.deck(&printing)?;
        services.mailbox.post_result_of(move || {
            let warnings = printing.setup.warnings(&ruleset);
            let warnings: String =
                warnings.iter().take(3).map(|it| format!("\n⚠ {}", it.message())).collect();
            Finished::Writing(printing.write(&deck, &path).map(|it| it + &warnings))
        })?;
        services.say("Drawing the pages…");
        Ok(())
    }
}
