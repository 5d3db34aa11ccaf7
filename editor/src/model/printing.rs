//! Writing the cards and tiles for a real or a virtual table.

use std::path::{Path, PathBuf};

use tilewright::ruleset::Ruleset;
use tilewright::studio::{Deck, PageSetup};
use tilewright::{Result, files};

use super::session::Services;
use super::{Finished, Session};

/// What is to be printed, and how.
#[derive(Clone, Debug, PartialEq)]
pub struct Printing {
    pub(crate) product: Product,
    pub(crate) setup: PageSetup,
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
        Self { product: Product::Pdf, setup: PageSetup::of(ruleset) }
    }

    /// Writes the files, and says what to do with them.
    fn write(&self, deck: &Deck, path: &Path) -> Result<String> {
        let shown = path.display();
        Ok(match self.product {
            Product::Pdf => {
                files::write(path, deck.pdf(&self.setup)?.bytes)?;
                format!("Wrote {shown}. Print it at 100%.")
            }
            Product::Images => {
                deck.write_images(path, &self.setup, Deck::USUAL_DPI)?;
                format!("Wrote an image of each card and tile to {shown}.")
            }
            Product::Tabletop => {
                let object = deck.write_tabletop(path, None)?.1;
                format!(
                    "Copy {} into Tabletop Simulator's folder Saves/Saved Objects.",
                    object.display()
                )
            }
        })
    }
}

impl Session {
    /// Drawing every page takes a moment, so it is done on another thread.
    pub(super) fn print(
        &self,
        printing: Printing,
        path: PathBuf,
        services: &mut Services,
    ) -> Result<()> {
        let (ruleset, mailbox) = (self.game.ruleset().clone(), services.mailbox.clone());
        let deck = Deck::new(&ruleset, *ruleset.players().end())?;
        std::thread::spawn(move || {
            let warnings = printing.setup.warnings(&ruleset);
            let warnings: String =
                warnings.iter().take(3).map(|it| format!("\n⚠ {}", it.message())).collect();
            mailbox.post(Finished::Writing(printing.write(&deck, &path).map(|it| it + &warnings)));
        });
        services.say("Drawing the pages…");
        Ok(())
    }
}
