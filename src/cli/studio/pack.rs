use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;
use tilewright::pack::PACK_ENDING;
use tilewright::ruleset::Source;
use tilewright::{Result, files};

use crate::cli::output::Output;
use crate::cli::output::counted;
use crate::cli::usage_error;

#[derive(Debug, Args)]
pub struct Pack {
    /// A ruleset, or a mod's folder or file
    #[arg(value_name = "RULESET_OR_MOD")]
    source: String,
    /// The .tilewright file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Pack {
    pub fn run(self, output: Output) -> Result<()> {
        if self.out.extension().is_none_or(|ending| !ending.eq_ignore_ascii_case(PACK_ENDING)) {
            usage_error(format!("--out must name a .{PACK_ENDING} file"));
        }
        let names = tilewright::pack::pack(&self.find()?, &self.out)?;
        let file = self.out.display().to_string();
        output.result(&json!({ "file": file, "files": names }), || {
            format!("{}\nPacked {} into {file}.", names.join("\n"), counted(names.len(), "file"))
        });
        Ok(())
    }

    fn find(&self) -> Result<Source> {
        let path = Path::new(&self.source);
        let folder = if path.ends_with("variant.toml") { &path.with_file_name(".") } else { path };
        Source::find(&self.source).or_else(|problem| {
            let is_mod = folder.is_file() || folder.join("variant.toml").is_file();
            if is_mod { Ok(Source::at(folder)) } else { Err(problem) }
        })
    }
}

#[derive(Debug, Args)]
pub struct Unpack {
    /// A .tilewright file
    file: PathBuf,
    /// A new or empty folder [default: one in your data folder]
    folder: Option<PathBuf>,
}

impl Unpack {
    pub fn run(self, output: Output) -> Result<()> {
        let source = match &self.folder {
            Some(folder) => tilewright::pack::unpack(&self.file, folder)?,
            None => Source::at(&tilewright::pack::open_pack(&self.file, &files::data_folder()?)?),
        };
        let folder = source.to_string();
        output.result(&json!({ "folder": folder }), || format!("Unpacked into {folder}."));
        Ok(())
    }
}
