//! The balance lab: has bots play many games, and says what those show.
//!
//! A [`Study`] follows a [`Plan`]: `play` turns each [`Deal`] into a record, `count` adds the
//! records up in whole numbers, so that their order cannot matter, and `report` turns the sums into
//! estimates, sentences and charts. A [`Job`] runs a study in the background, and a [`Cache`]
//! keeps its games for the next. [`Sweep`], [`Tuning`] and [`Advice`] run many.
//!
//! It may use `ruleset`, `state`, `script`, `game`, `bots` and `versions`.
//!
//! # Example
//!
//! ```
//! use tilewright::bots::Bot;
//! use tilewright::lab::{Plan, Progress, Study};
//! use tilewright::ruleset::{Recipe, Ruleset, bundled_names};
//!
//! let rules = Ruleset::load(&Recipe::find(&bundled_names()[0])?)?;
//! let study = Study::simulate(rules.clone(), Plan::new(vec![Bot::Random; 2], 20))?;
//! let findings = study.run(&Progress::default())?;
//! println!("{}", findings.summary().join(" "));
//!
//! let longest = findings.report().notable["longest"].play(rules)?;
//! assert!(longest.length() > 0);
//! # Ok::<(), tilewright::Problem>(())
//! ```

mod advice;
mod aims;
mod axis;
mod cache;
mod count;
mod job;
mod merge;
mod plan;
mod play;
mod profile;
mod report;
mod rows;
mod study;
mod sweep;
mod tune;

pub use advice::{Advice, AdviceFinding, FaultKind};
pub use aims::{AimCheck, AimField};
pub use axis::SweepAxis;
pub use cache::Cache;
pub use count::{Bar, Estimate, Spread};
pub use job::{Job, Progress, Task};
pub use merge::merge;
pub use plan::{Deal, Plan, Shard};
pub use profile::RuleTimes;
pub use report::{
    BotCheck, Comparison, FailedGame, Figure, FigureChange, FigureUnit, Findings, GameQuality,
    OrderStanding, PlayedRules, Report, ReportTable, Skill, Standing, Strategies, Strategy,
    Strength, Trend, Usage, WinRateCost,
};
pub use study::Study;
pub use sweep::{Sweep, SweepPoint, SweepSuggestion};
pub use tune::{Aim, Tuning};
