use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;
use tilewright::Result;
use tilewright::edit::{Catalogue, DeckTotals, EditTarget};
use tilewright::ruleset::Recipe;
use tilewright::scaffold;
use tilewright::sheet::{Column, ImportOptions, MissingRows, Role, Spreadsheet};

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

#[derive(Debug, Args)]
pub struct ImportArgs {
    #[command(flatten)]
    rules: RulesArgs,
    /// The .csv, .xlsx or .ods file to read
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
    /// Say what a column holds: a key, new:number, new:text, new:switch or ignore
    #[arg(long = "column", value_name = "HEADING=ROLE", value_parser = role)]
    roles: Vec<(String, Role)>,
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
    roles: Vec<(String, Role)>,
    output: Output,
) -> Result<()> {
    let mut options = ImportOptions::default();
    options.roles.extend(roles);
    options.link = Some(true);
    let import = scaffold::new_from_sheet(file, folder, &options)?;
    let plan = import.plan?;
    plan.warnings().iter().for_each(warn);
    let totals = DeckTotals::of(Catalogue::new(plan.ruleset(), 1).components());
    let folder = folder.display().to_string();
    let data = json!({
        "folder": folder,
        "kinds": totals.kinds,
        "copies": totals.copies,
        "piles": totals.piles,
        "columns": import.columns,
    });
    output.result(&data, || {
        let piles: Vec<_> =
            totals.piles.iter().map(|(id, count)| format!("{count} in {id}")).collect();
        format!(
            "{}Wrote {folder}, with {} of {}: {}.\nPrint it, or open it in the editor and deal. \
             The table then follows the sheet whenever you save it.",
            describe_columns(&import.columns),
            counted(totals.copies, "card"),
            counted(totals.kinds, "kind"),
            piles.join(", "),
        )
    });
    Ok(())
}

/// Reads `--column`.
pub fn role(text: &str) -> Result<(String, Role), &'static str> {
    let (heading, role) = text.rsplit_once('=').ok_or("write it like Qty=count")?;
    Ok((heading.trim().to_owned(), role.trim().to_owned().into()))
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
        let mut options = ImportOptions::default();
        options.missing = if self.remove_missing { MissingRows::Remove } else { MissingRows::Keep };
        (options.roles, options.new_fields) = (self.roles.into_iter().collect(), self.new_fields);
        options.link = (self.link || self.unlink).then_some(self.link);
        let import = Spreadsheet::read(&self.file)?.import(&recipe, &target, &options)?;
        let plan = import.plan?;
        plan.warnings().iter().for_each(warn);
        if !self.dry_run {
            plan.write()?;
        }
        let files: Vec<_> = plan.files().map(|file| file.display().to_string()).collect();
        let data = json!({
            "changes": plan.differences(),
            "files": files,
            "applied": !self.dry_run,
            "columns": import.columns,
            "new_piles": import.new_piles,
            "linked": import.is_linked,
        });
        output.result(&data, || {
            let changes = plan.differences().iter().map(|it| format!("{it}\n"));
            let piles = (import.new_piles.iter())
                .map(|id| format!("The pile {id} is new: no rule draws from it yet.\n"));
            let changes: String =
                changes.chain([describe_columns(&import.columns)]).chain(piles).collect();
            match (files.is_empty(), self.dry_run) {
                (true, _) => "Nothing differs.".to_owned(),
                (_, true) => format!("{changes}This would change {}.", files.join(", ")),
                (_, false) => format!("{changes}Changed {}.", files.join(", ")),
            }
        });
        Ok(())
    }
}
