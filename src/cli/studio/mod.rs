//! The commands that take components out of a ruleset and bring them back.

mod pack;
mod print;
pub(super) mod sheet;

use std::process::ExitCode;

use clap::Subcommand;
use tilewright::Result;

use super::output::Output;
pub(super) use print::PaperName;

#[derive(Debug, Subcommand)]
pub enum ComponentCommand {
    /// Write print-and-play sheets, images for a print shop, or a deck for Tabletop Simulator
    Print(print::Print),
    /// Write the cards, tiles and pieces to a .csv or .xlsx file
    Export(sheet::ExportArgs),
    /// Change the cards, tiles and pieces to match a .csv, .xlsx or .ods file
    Import(sheet::ImportArgs),
    /// Put a ruleset or a mod into one file, to share it
    Pack(pack::Pack),
    /// Make an editable folder from a pack
    Unpack(pack::Unpack),
}

impl ComponentCommand {
    pub fn run(self, output: Output) -> Result<ExitCode> {
        match self {
            Self::Print(command) => command.run(output),
            Self::Export(command) => command.run(output),
            Self::Import(command) => command.run(output),
            Self::Pack(command) => command.run(output),
            Self::Unpack(command) => command.run(output),
        }
        .map(|()| ExitCode::SUCCESS)
    }
}
