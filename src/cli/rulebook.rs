use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use serde_json::json;
use tilewright::rulebook::Rulebook as Book;
use tilewright::{Problem, Result, files};

use super::options::RulesArgs;
use super::output::{Output, warn};
use super::studio::PaperName;
use super::usage_error;

#[derive(Debug, Args)]
pub struct RulebookArgs {
    #[command(flatten)]
    rules: RulesArgs,
    /// The .html or .pdf file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The size of a PDF's paper
    #[arg(long, default_value = "a4", ignore_case = true)]
    paper: PaperName,
}

impl RulebookArgs {
    pub fn run(self, output: Output) -> Result<ExitCode> {
        let ending = self.out.extension().unwrap_or_default().to_ascii_lowercase();
        if ending != "html" && ending != "pdf" {
            usage_error("--out must name an .html or .pdf file");
        }
        let ruleset = self.rules.load()?;
        let book = Book::new(&ruleset);
        book.warnings().iter().filter(|it| !ruleset.warnings().contains(it)).for_each(warn);
        let bytes =
            if ending == "pdf" { book.pdf(self.paper.into())?.bytes } else { book.html().into() };
        files::write(&self.out, bytes)?;
        let file = self.out.display().to_string();
        let warnings = Vec::from_iter(book.warnings().iter().map(Problem::summary));
        output.result(&json!({ "file": file, "warnings": warnings }), || format!("Wrote {file}."));
        Ok(ExitCode::SUCCESS)
    }
}
