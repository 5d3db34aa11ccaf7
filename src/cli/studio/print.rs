use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, ValueEnum};
use serde_json::{Map, Value as Json, json};
use tilewright::game::Save;
use tilewright::ruleset::Ruleset;
use tilewright::studio::{Deck, PageSetup, Paper};
use tilewright::{Result, files};

use super::counted;
use crate::cli::options::{Changes, Rules};
use crate::cli::output::Output;
use crate::cli::usage_error;

#[derive(Debug, Args)]
pub struct Print {
    #[command(flatten)]
    rules: Rules,
    /// A .pdf to print, a .png that shows everything once, or a folder with --tabletop
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Print enough for this many players [default: the most]
    #[arg(long)]
    players: Option<usize>,
    /// Print only what differs from another ruleset, or from the rules in a save
    #[arg(long, value_name = "RULESET_OR_SAVE")]
    since: Option<String>,
    /// The size of the paper
    #[arg(long, default_value = "a4", ignore_case = true)]
    paper: PaperName,
    /// The shorter side of a card [default: the setting print.card_width, or 63]
    #[arg(long, value_name = "MM")]
    card_width: Option<f32>,
    /// The side of a tile [default: the setting print.tile_width, or 45]
    #[arg(long, value_name = "MM")]
    tile_width: Option<f32>,
    /// Run each picture on this far past the cut
    #[arg(long, value_name = "MM", default_value_t = 0.0)]
    bleed: f32,
    /// Follow each page with its backs, for duplex printing on the long edge
    #[arg(long)]
    backs: bool,
    /// Write the image sheets that Tabletop Simulator imports
    #[arg(long, conflicts_with_all = ["paper", "card_width", "tile_width", "bleed", "backs"])]
    tabletop: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum PaperName {
    A4,
    Letter,
}

impl Print {
    pub fn run(self, output: Output) -> Result<()> {
        let ending = self.out.extension().unwrap_or_default().to_ascii_lowercase();
        if self.tabletop == (ending == "pdf" || ending == "png") {
            usage_error("--out must name a .pdf or .png file, or a folder with --tabletop");
        }
        let ruleset = self.rules.load()?;
        let mut deck = Deck::new(&ruleset, self.players.unwrap_or(*ruleset.players().end()))?;
        if let Some(since) = &self.since {
            deck = deck.changed_since(&*earlier(since)?);
        }
        let counts: Map<_, _> = deck.counts().map(|(id, n)| (id.to_owned(), n.into())).collect();
        let copies: usize = deck.counts().map(|(_, copies)| copies).sum();
        let file = self.out.display().to_string();
        let mut data = json!({ "file": file, "copies": copies, "counts": counts });
        let message = if copies == 0 && self.since.is_some() {
            data["file"] = Json::Null;
            "Nothing has changed, so no file was written.".to_owned()
        } else if self.tabletop {
            self.write_sheets(&deck, &mut data)?
        } else if ending == "png" {
            files::write(&self.out, deck.contact_sheet()?)?;
            format!("Wrote {file}.")
        } else {
            let pdf = deck.pdf(&self.setup(&ruleset))?;
            files::write(&self.out, pdf.bytes)?;
            data["pages"] = pdf.pages.into();
            format!("Wrote {file}: {copies} to cut out, on {}.", counted(pdf.pages, "page"))
        };
        output.result(&data, || message);
        Ok(())
    }

    fn setup(&self, ruleset: &Ruleset) -> PageSetup {
        let mut setup = PageSetup::of(ruleset);
        setup.paper = match self.paper {
            PaperName::A4 => Paper::A4,
            PaperName::Letter => Paper::Letter,
        };
        setup.card_width = self.card_width.unwrap_or(setup.card_width);
        setup.tile_width = self.tile_width.unwrap_or(setup.tile_width);
        (setup.bleed, setup.backs) = (self.bleed, self.backs);
        setup
    }

    fn write_sheets(&self, deck: &Deck, data: &mut Json) -> Result<String> {
        let sheets = deck.image_sheets()?;
        let mut lines = Vec::new();
        for sheet in &sheets {
            let faces = self.out.join(format!("{}.png", sheet.name));
            files::write(&faces, &sheet.faces)?;
            files::write(&self.out.join(format!("{}-back.png", sheet.name)), &sheet.back)?;
            let (file, width, height) = (faces.display(), sheet.columns, sheet.rows);
            lines.push(format!("{file}: width {width}, height {height}, number {}", sheet.cards));
        }
        data["sheets"] = json!(sheets);
        Ok(lines.join("\n"))
    }
}

/// The rules in a save, or a ruleset as it stands, with no variants.
fn earlier(name: &str) -> Result<Arc<Ruleset>> {
    let changes = Changes { variants: Vec::new(), settings: Vec::new() };
    match (Rules { ruleset: name.to_owned(), changes }).recipe() {
        Ok(recipe) => Ruleset::load(&recipe),
        Err(_) if Path::new(name).is_file() => Save::read(Path::new(name))?.ruleset(),
        Err(problem) => Err(problem),
    }
}
