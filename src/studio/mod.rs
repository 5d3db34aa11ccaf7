//! A designer's work on components: listing, editing, painting, spreadsheets, print and sharing.
//!
//! The files stay the only truth. Every change is first a [`Plan`], made from the files as they
//! are on disk and proved by loading the result; then it is written, by a [`History`] if it may be undone.
//! This folder may use `files`, `art`, `ruleset` and `rulebook`.
//!
//! ```no_run
//! use tilewright::ruleset::Recipe;
//! use tilewright::studio::{Edit, History, Plan, Target};
//!
//! let edit = Edit::Set { id: "knight".into(), key: "count".into(), value: 4.into() };
//! let mut history = History::default();
//! history.apply(Plan::new(&Recipe::find("my-game")?, &Target::Ruleset, &[edit])?)?;
//! history.undo()?;
//! # Ok::<(), tilewright::Problem>(())
//! ```

mod builder;
mod catalogue;
mod declarations;
mod draft;
mod edit;
mod form;
mod pack;
mod print;
mod rule_file;
mod sheet;

pub use builder::{
    Menu, MenuChoice, RuleDraft, RuleTemplate, SentenceLine, SentencePart, TemplateSource,
};
pub use catalogue::{Catalogue, Component, Section, Totals};
pub use declarations::{Declaration, DeclarationKind};
pub use draft::{DraftZone, Palette, TileDraft};
pub use edit::{Difference, Edit, History, Plan, Target};
pub use form::{Field, Input};
pub use pack::{PACK_ENDING, open_pack, pack, unpack};
#[cfg(feature = "print")]
pub use print::Pdf;
pub use print::{Deck, ImageSheet, Page, PageSetup, Paper};
pub use rule_file::{RuleFile, Saved};
pub use sheet::{
    Column, Import, ImportOptions, Link, MissingRows, Role, SHEET_ENDINGS, Spreadsheet, export,
    import,
};
