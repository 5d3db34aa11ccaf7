use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;
use tilewright::pack::{PACK_ENDING, pack, pack_rules};
use tilewright::ruleset::{Recipe, Source};
use tilewright::sheet::Link;
use tilewright::{Problem, Result, files};

use crate::cli::options::{ChangeArgs, find_rules, load};
use crate::cli::output::Output;
use crate::cli::output::counted;
use crate::cli::usage_error;

#[derive(Debug, Args)]
pub struct Pack {
    /// A ruleset or a version of one, or a mod's folder or file
    #[arg(value_name = "RULESET_OR_MOD")]
    source: String,
    #[command(flatten)]
    changes: ChangeArgs,
    /// The .tilewright file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Pack {
    pub fn run(self, output: Output) -> Result<()> {
        if self.out.extension().is_none_or(|ending| !ending.eq_ignore_ascii_case(PACK_ENDING)) {
            usage_error(format!("--out must name a .{PACK_ENDING} file"));
        }
        let names = match (find_rules(&self.source), self.as_mod()) {
            (Ok(game), _) => pack_rules(&*load(&self.changes.applied_to(game)?)?, &self.out)?,
            (_, Some(_))
                if !self.changes.variants.is_empty() || !self.changes.settings.is_empty() =>
            {
                usage_error("--variant and --set are for packing a game, and this is a mod")
            }
            (_, Some(source)) => {
                // Its sheet can be imported only over its game, which is not known here.
                let alone = Recipe::new(source.clone());
                if let Some(link) = Link::all(&alone).iter().find(|link| link.is_stale()) {
                    let message =
                        format!("{} has changes that the mod lacks", link.file().display());
                    let help =
                        format!("bring them in with: tilewright check GAME --variant {source}");
                    return Err(Problem::new(message).with_help(help));
                }
                pack(&source, &self.out)?
            }
            (Err(problem), None) => return Err(problem),
        };
        let file = self.out.display().to_string();
        output.result(&json!({ "file": file, "files": names }), || {
            format!("{}\nPacked {} into {file}.", names.join("\n"), counted(names.len(), "file"))
        });
        Ok(())
    }

    fn as_mod(&self) -> Option<Source> {
        let path = Path::new(&self.source);
        let folder = if path.ends_with("variant.toml") { &path.with_file_name(".") } else { path };
        (folder.is_file() || folder.join("variant.toml").is_file()).then(|| Source::at(folder))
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
