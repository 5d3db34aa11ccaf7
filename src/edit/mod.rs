//! Changes to a game's files: its components and declarations, listed as forms and edited in place.
//!
//! The files stay the only truth. Every change is first a [`EditPlan`], made from the files as they
//! are on disk and proved by loading the result; then it is written.

mod card_run;
pub(crate) mod catalogue;
mod declarations;
mod enforced;
mod form;
pub(crate) mod plan;
pub(crate) mod rule_file;
mod tile_draft;

pub use card_run::CardRun;
pub use catalogue::{Catalogue, Component, DeckTotals, Section};
pub use declarations::{Declaration, DeclarationKind};
pub use form::{FormField, Input};
pub use plan::{Edit, EditPlan, EditTarget, PlannedChange, try_rules};
pub use rule_file::{RuleFile, Saved};
pub use tile_draft::{DraftZone, Palette, TileDraft};
