use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, ValueEnum};
use serde_json::{Map, Value as Json, json};
use tilewright::art::CardSize;
use tilewright::edit::Catalogue;
use tilewright::game::Save;
use tilewright::print::{Backs, Deck, PageSetup, Paper};
use tilewright::rulebook::Rulebook;
use tilewright::ruleset::Ruleset;
use tilewright::versions::Versions;
use tilewright::{Problem, Result, files};

use crate::cli::options::{ChangeArgs, RulesArgs};
use crate::cli::output::counted;
use crate::cli::output::{Output, warn};
use crate::cli::usage_error;

#[derive(Debug, Args)]
pub struct Print {
    #[command(flatten)]
    rules: RulesArgs,
    /// A .pdf to print, a .png that shows everything once, or a folder with --images or --tabletop
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Print enough for this many players [default: the most]
    #[arg(long)]
    players: Option<usize>,
    /// Print only what differs from another ruleset, or from the rules in a save
    #[arg(long, value_name = "RULESET_OR_SAVE")]
    since: Option<String>,
    /// Print only this card, tile, board or pile; can be repeated
    #[arg(long, value_name = "ID")]
    only: Vec<String>,
    /// The size of the paper
    #[arg(long, default_value = "a4", ignore_case = true)]
    paper: PaperName,
    /// The size of every card: poker, bridge, tarot, mini, square, or millimetres like 63.5x88.9
    #[arg(long, value_name = "SIZE", conflicts_with = "card_width")]
    card_size: Option<CardSize>,
    /// The shorter side of a card that has no size [default: the setting print.card_width, or 63]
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
    /// Move the pages of backs right and down, for a printer whose two sides do not meet
    #[arg(long, value_name = "X,Y", requires = "backs", allow_hyphen_values = true, value_parser = offset, conflicts_with_all = ["fold", "images"])]
    back_offset: Option<[f32; 2]>,
    /// Put the backs on the same page as the fronts, to be folded behind them
    #[arg(long, conflicts_with_all = ["images", "tabletop"])]
    fold: bool,
    /// Draw dark lines on white, with pale pictures
    #[arg(long, conflicts_with = "tabletop")]
    low_ink: bool,
    /// Add the rulebook, a player aid and a score pad to the PDF
    #[arg(long)]
    rulebook: bool,
    /// Write one image for each card and tile, as print shops ask
    #[arg(long, conflicts_with = "paper")]
    images: bool,
    /// The dots to the inch of those images [default: 300]
    #[arg(long, requires = "images")]
    dpi: Option<u32>,
    /// Write an object that Tabletop Simulator loads, and its sheets of images
    #[arg(long, conflicts_with_all = ["paper", "card_size", "card_width", "tile_width", "bleed", "backs", "images"])]
    tabletop: bool,
    /// The web address of the folder where you will put those sheets, for playing online
    #[arg(long, value_name = "URL", requires = "tabletop")]
    url: Option<String>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum PaperName {
    A4,
    Letter,
    A3,
    Legal,
}

impl From<PaperName> for Paper {
    fn from(name: PaperName) -> Self {
        match name {
            PaperName::A4 => Self::A4,
            PaperName::Letter => Self::Letter,
            PaperName::A3 => Self::A3,
            PaperName::Legal => Self::Legal,
        }
    }
}

impl Print {
    pub fn run(self, output: Output) -> Result<()> {
        let ending = self.out.extension().unwrap_or_default().to_ascii_lowercase();
        if (self.tabletop || self.images) == (ending == "pdf" || ending == "png") {
            usage_error(
                "--out must name a .pdf or .png file, or a folder with --images or --tabletop",
            );
        }
        for (is_given, flag) in [(self.rulebook, "--rulebook"), (self.fold, "--fold")] {
            if is_given && ending != "pdf" {
                usage_error(format!("{flag} needs --out to name a .pdf file"));
            }
        }
        let ruleset = self.rules.load()?;
        let mut deck = Deck::new(&ruleset, self.players.unwrap_or(*ruleset.players().end()))?
            .only(&self.only)?;
        if let Ok(data) = files::data_folder() {
            let mut stamp = Versions::of(&ruleset.recipe().ruleset, &data).stamp(&ruleset);
            // A version that is printed lies in a folder of its own, which has no history.
            if let Some((_, version)) = self
                .rules
                .ruleset
                .rsplit_once('@')
                .filter(|_| !Path::new(&self.rules.ruleset).exists())
            {
                stamp = format!("{version}, {stamp}");
            }
            deck = deck.stamped(stamp);
        }
        if let Some(since) = &self.since {
            deck = deck.changed_since(&*earlier(since)?);
        }
        if self.low_ink {
            deck = deck.saving_ink();
        }
        let counts: Map<_, _> = deck.counts().map(|(id, n)| (id.to_owned(), n.into())).collect();
        let copies: usize = deck.counts().map(|(_, copies)| copies).sum();
        let file = self.out.display().to_string();
        let mut warnings = self.warnings(&ruleset);
        if self.rulebook {
            let book = Rulebook::new(&ruleset);
            warnings.extend_from_slice(book.warnings());
            deck = deck.with_rulebook(book);
        }
        warnings.iter().for_each(warn);
        let warnings: Vec<_> = warnings.iter().map(Problem::summary).collect();
        let mut data =
            json!({ "file": file, "copies": copies, "counts": counts, "warnings": warnings });
        let message = if copies == 0 && self.since.is_some() {
            data["file"] = Json::Null;
            "Nothing has changed, so no file was written.".to_owned()
        } else if self.tabletop {
            self.write_sheets(&deck, &ruleset, &mut data)?
        } else if self.images {
            self.write_images(&deck, &ruleset, &mut data)?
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
        setup.paper = self.paper.into();
        setup.card_width = self.card_width.unwrap_or(setup.card_width);
        setup.tile_width = self.tile_width.unwrap_or(setup.tile_width);
        (setup.card_size, setup.bleed) = (self.card_size, self.bleed);
        setup.back_offset = self.back_offset.unwrap_or_default();
        setup.backs = match (self.fold, self.backs) {
            (true, _) => Backs::Folded,
            (_, true) => Backs::Duplex,
            _ => Backs::None,
        };
        setup
    }

    fn warnings(&self, ruleset: &Ruleset) -> Vec<Problem> {
        let mut warnings = self.setup(ruleset).warnings(ruleset);
        let catalogue = Catalogue::new(ruleset, *ruleset.players().end());
        if self.card_width.is_some()
            && catalogue.components().iter().any(|it| it.picture.card_size().is_some())
        {
            let problem = Problem::new("--card-width does not change the cards that have a size");
            warnings.push(problem.with_help("use --card-size"));
        }
        warnings
    }

    fn write_images(&self, deck: &Deck, ruleset: &Ruleset, data: &mut Json) -> Result<String> {
        let names = deck.write_images(
            &self.out,
            &self.setup(ruleset),
            self.dpi.unwrap_or(Deck::USUAL_DPI),
        )?;
        data["images"] = json!(names);
        Ok(format!("Wrote {} to {}.", counted(names.len(), "image"), self.out.display()))
    }

    fn write_sheets(&self, deck: &Deck, ruleset: &Ruleset, data: &mut Json) -> Result<String> {
        let (sheets, object) =
            deck.write_tabletop(&self.out, &self.setup(ruleset), self.url.as_deref())?;
        let mut lines = Vec::new();
        for sheet in &sheets {
            let faces = self.out.join(format!("{}.png", sheet.name));
            let (file, width, height) = (faces.display(), sheet.columns, sheet.rows);
            lines.push(format!("{file}: width {width}, height {height}, number {}", sheet.cards));
        }
        let object = object.display().to_string();
        lines.push(format!("Copy {object} into Tabletop Simulator's folder Saves/Saved Objects."));
        (data["sheets"], data["object"]) = (json!(sheets), object.into());
        Ok(lines.join("\n"))
    }
}

fn offset(text: &str) -> Result<[f32; 2], &'static str> {
    let length = |part: &str| part.trim().trim_end_matches("mm").parse().ok();
    let both = text.split_once(',').and_then(|(x, y)| Some([length(x)?, length(y)?]));
    both.ok_or("write the millimetres to the right and down, such as 1.5,-0.5")
}

/// The rules in a save, or a ruleset as it stands, with no variants.
fn earlier(name: &str) -> Result<Arc<Ruleset>> {
    let changes = ChangeArgs { variants: Vec::new(), settings: Vec::new() };
    match (RulesArgs { ruleset: name.to_owned(), changes }).recipe() {
        Ok(recipe) => Ruleset::load(&recipe),
        Err(_) if Path::new(name).is_file() => Save::read(Path::new(name))?.ruleset(),
        Err(problem) => Err(problem),
    }
}
