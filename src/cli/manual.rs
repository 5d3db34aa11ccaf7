//! `tilewright manual`

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use serde_json::json;
use tilewright::{Result, files};

use super::output::Output;

#[derive(Debug, Args)]
pub struct Manual {
    /// The .html file to write
    #[arg(long, value_name = "FILE", default_value = "tilewright-manual.html")]
    out: PathBuf,
}

impl Manual {
    pub fn run(self, output: Output) -> Result<ExitCode> {
        files::write(&self.out, tilewright::manual::manual())?;
        let file = self.out.display().to_string();
        output.result(&json!({ "file": file }), || format!("Wrote {file}: open it in a browser."));
        Ok(ExitCode::SUCCESS)
    }
}
