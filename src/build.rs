//! Lists the manual's chapters, in the order of the README's table of contents.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=README.md");
    // A release build embeds the rulesets, and cannot see by itself that a file was added.
    if env::var("PROFILE")? == "release" {
        println!("cargo::rerun-if-changed=rulesets");
    }

    let readme = fs::read_to_string("README.md")?;
    let (_, contents) = readme.split_once("## Manual").ok_or("README.md lists no manual")?;
    let names = contents.split("](docs/").skip(1).filter_map(|link| link.split_once(".md"));
    let list = String::from_iter(names.map(|(name, _)| format!("{name:?} ")));
    fs::write(Path::new(&env::var("OUT_DIR")?).join("chapters.rs"), format!("chapters![{list}]"))?;
    Ok(())
}
