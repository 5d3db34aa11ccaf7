use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;
use tilewright::Result;
use tilewright::edit::{Catalogue, DeckTotals, EditTarget};
use tilewright::files::data_folder;
use tilewright::ruleset::Recipe;
use tilewright::scaffold;
use tilewright::sheet::{
    Column, Import, ImportOptions, MissingRows, OnlineSheet, Role, Spreadsheet, TabReport,
};

use crate::cli::options::{ChangeArgs, RulesArgs};
use crate::cli::output::counted;
use crate::cli::output::{Output, warn};
use crate::cli::usage_error;

#[derive(Debug, Args)]
pub struct ExportArgs {
    #[command(flatten)]
    rules: RulesArgs,
    /// The .csv or .xlsx file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl ExportArgs {
    pub fn run(self, output: Output) -> Result<()> {
        let ending = self.out.extension().unwrap_or_default().to_ascii_lowercase();
        if ending != "csv" && ending != "xlsx" {
            usage_error("--out must name a .csv or .xlsx file");
        }
        let rows = tilewright::sheet::export(&*self.rules.load()?, &self.out)?;
        let file = self.out.display().to_string();
        output.result(&json!({ "file": file, "components": rows }), || {
            format!("Wrote {} to {file}.", counted(rows, "component"))
        });
        Ok(())
    }
}

/// What is read of a spreadsheet. The game remembers it for the next import.
#[derive(Debug, Args)]
#[group(id = "reading")]
pub struct ReadingArgs {
    /// Read this tab of the spreadsheet, and no other that is not named
    #[arg(long = "tab", value_name = "NAME")]
    tabs: Vec<String>,
    /// The row that has the headings, or 0 if there are none
    #[arg(long, value_name = "N")]
    heading_row: Option<usize>,
    /// Say what a column holds: a key, new:number, new:text, new:switch or ignore
    #[arg(long = "column", value_name = "HEADING=ROLE", value_parser = role)]
    roles: Vec<(String, Role)>,
}

impl ReadingArgs {
    fn options(self) -> ImportOptions {
        ImportOptions {
            tabs: Some(self.tabs).filter(|tabs| !tabs.is_empty()),
            heading_rows: self.heading_row.map(|row| (String::new(), row)).into_iter().collect(),
            roles: self.roles.into_iter().collect(),
            ..ImportOptions::default()
        }
    }
}

/// A file as it is, or the copy of a Google Sheet once it has been downloaded.
fn local(sheet: &Path) -> Result<PathBuf> {
    match sheet.to_str().filter(|text| OnlineSheet::is_address(text)) {
        Some(address) => OnlineSheet::new(address, &data_folder()?)?.download().map(Path::to_owned),
        None => Ok(sheet.to_owned()),
    }
}

#[derive(Debug, Args)]
pub struct ImportArgs {
    #[command(flatten)]
    rules: RulesArgs,
    /// The .csv, .xlsx or .ods file to read, or the address of a Google Sheet
    file: PathBuf,
    /// Show the changes, but write nothing
    #[arg(long)]
    dry_run: bool,
    /// Write the changes to this mod, and leave the ruleset as it is
    #[arg(long, value_name = "MOD")]
    into: Option<String>,
    /// Remove the components that have no row
    #[arg(long)]
    remove_missing: bool,
    #[command(flatten)]
    reading: ReadingArgs,
    /// Make fields of the unknown columns, in a file that has an id column too
    #[arg(long)]
    new_fields: bool,
    /// Have the editor and hosted tables import this file again whenever it is saved
    #[arg(long)]
    link: bool,
    /// Stop that
    #[arg(long, conflicts_with = "link")]
    unlink: bool,
}

/// Runs `new --from-sheet`.
pub fn new_from_sheet(
    file: &Path,
    folder: &Path,
    reading: ReadingArgs,
    output: Output,
) -> Result<()> {
    let options = ImportOptions { link: Some(true), ..reading.options() };
    let import = scaffold::new_from_sheet(&local(file)?, folder, &options)?;
    let plan = import.plan.clone()?;
    import.warnings().iter().for_each(warn);
    let totals = DeckTotals::of(Catalogue::new(plan.ruleset(), 1).components());
    let folder = folder.display().to_string();
    let data = json!({
        "folder": folder,
        "kinds": totals.kinds,
        "copies": totals.copies,
        "piles": totals.piles,
        "tabs": import.tabs,
        "columns": import.columns,
        "skipped": import.skipped(),
    });
    output.result(&data, || {
        let piles: Vec<_> =
            totals.piles.iter().map(|(id, count)| format!("{count} in {id}")).collect();
        format!(
            "{}Wrote {folder}, with {} of {}: {}.\nPrint it, or open it in the editor and deal. \
             The table then follows the sheet whenever you save it.",
            describe(&import),
            counted(totals.copies, "card"),
            counted(totals.kinds, "kind"),
            piles.join(", "),
        )
    });
    Ok(())
}

/// Reads `--column`.
fn role(text: &str) -> Result<(String, Role), &'static str> {
    let (heading, role) = text.rsplit_once('=').ok_or("write it like Qty=count")?;
    Ok((heading.trim().to_owned(), role.trim().to_owned().into()))
}

/// Which tabs and rows of headings were taken, and what became of the columns.
fn describe(import: &Import) -> String {
    let line = |tab: &TabReport| match tab.heading_row {
        Some(0) | None => format!("Read \"{}\", which has no headings.\n", tab.name),
        Some(row) => format!("Read \"{}\", with its headings in row {row}.\n", tab.name),
    };
    let tabs: String = import.tabs.iter().filter(|tab| tab.is_taken()).map(line).collect();
    tabs + &describe_columns(&import.columns)
}

/// A line for each column that does not simply hold the key of its heading, if any was guessed.
fn describe_columns(columns: &[Column]) -> String {
    let describe = |Column { heading, role, key, .. }: &Column| match (role, key) {
        (Role::Key(key), _) if key.eq_ignore_ascii_case(heading) => None,
        (Role::Key(key), _) => Some(format!("Column \"{heading}\" is {key}.\n")),
        (_, Some(key)) => Some(format!("Column \"{heading}\" is the field {key} ({role}).\n")),
        (_, None) if heading.starts_with('#') => None,
        (_, None) => Some(format!("Column \"{heading}\" is ignored.\n")),
    };
    let is_guessed = |column: &Column| column.key.is_some() && describe(column).is_some();
    if columns.iter().any(is_guessed) {
        columns.iter().filter_map(describe).collect()
    } else {
        String::new()
    }
}

impl ImportArgs {
    pub fn run(self, output: Output) -> Result<()> {
        let recipe = self.rules.recipe()?;
        let into = ChangeArgs { variants: self.into.into_iter().collect(), settings: Vec::new() };
        let mut mods = into.applied_to(Recipe::new(recipe.ruleset.clone()))?.variants;
        let target = mods.pop().map_or(EditTarget::Ruleset, EditTarget::Mod);
        let options = ImportOptions {
            missing: if self.remove_missing { MissingRows::Remove } else { MissingRows::Keep },
            new_fields: self.new_fields,
            link: (self.link || self.unlink).then_some(self.link),
            ..self.reading.options()
        };
        let sheet = Spreadsheet::read(&local(&self.file)?)?;
        let mut layers = recipe.clone();
        if let EditTarget::Mod(source) = &target {
            layers.variants.push(source.clone());
        }
        let _turn = layers.take_turn()?;
        let import = sheet.import(&recipe, &target, &options)?;
        let plan = import.plan.clone()?;
        import.warnings().iter().for_each(warn);
        if !self.dry_run {
            plan.write()?;
        }
        let files: Vec<_> = plan.files().map(|file| file.display().to_string()).collect();
        let data = json!({
            "changes": plan.differences(),
            "files": files,
            "applied": !self.dry_run,
            "tabs": import.tabs,
            "columns": import.columns,
            "skipped": import.skipped(),
            "new_piles": import.new_piles,
            "linked": import.is_linked,
        });
        output.result(&data, || {
            let changes = plan.differences().iter().map(|it| format!("{it}\n"));
            let piles = (import.new_piles.iter())
                .map(|id| format!("The pile {id} is new: no rule draws from it yet.\n"));
            let changes: String =
                [describe(&import)].into_iter().chain(changes).chain(piles).collect();
            match (files.is_empty(), self.dry_run) {
                (true, _) => format!("{}Nothing differs.", describe(&import)),
                (_, true) => format!("{changes}This would change {}.", files.join(", ")),
                (_, false) => format!("{changes}Changed {}.", files.join(", ")),
            }
        });
        Ok(())
    }
}
