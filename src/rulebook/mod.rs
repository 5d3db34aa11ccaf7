//! The rules as players read them: each layer's Markdown, with today's values and cards put in.
//!
//! A [`Rulebook`] is a flat list of blocks, which the editor draws and `html` and `pages` set.
//! It holds no markup, link or address, so a stranger's Markdown can run and load nothing.
//! This folder may use `art` and `ruleset`.
//!
//! ```
//! use tilewright::rulebook::Rulebook;
//! use tilewright::ruleset::{Recipe, Ruleset, bundled_names};
//!
//! let ruleset = Ruleset::load(&Recipe::find(&bundled_names()[0])?)?;
//! assert!(Rulebook::new(&ruleset).html().contains(ruleset.name()));
//! # Ok::<(), tilewright::Problem>(())
//! ```

mod block;
mod changes;
mod compose;
mod course;
mod html;
mod lua_changes;
mod markdown;
mod pages;
mod places;
mod quotes;
mod score_pad;

pub use block::{Block, BlockBody, Illustration, Run, Text};
pub use changes::changes;
pub use compose::{COURSE_HEADINGS, Rulebook};
