//! All that the editor knows and does, with no drawing in it.
//!
//! [`Editor`] holds the state and applies each [`Command`]. It may use the runtime, and not `ui`.

mod builder;
mod code;
mod command;
mod compared_rules;
mod desktop;
mod editor;
mod file_task;
mod history;
mod home;
mod hosting;
mod importing;
mod lab;
mod level;
mod library;
mod lobby;
mod mailbox;
mod opening;
mod play;
mod preferences;
mod printing;
mod report;
mod rules;
mod session;
mod stroke;
mod studio;
mod tunnel;
mod undo;
mod variants;
mod view;
mod workbench;

pub use builder::BuilderCommand;
pub(crate) use builder::{Builder, DraftPreview};
pub use code::Code;
pub(crate) use code::{OpenFile, Pages};
pub use command::{Command, Finished, PlayCommand, RulesCommand, Seating, Tab};
pub use compared_rules::ComparedRules;
pub use editor::{Editor, Notice, Screen};
pub use file_task::{Dialog, FileTask};
pub(crate) use history::VersionList;
pub use history::Versioning;
pub(crate) use home::{GameEntry, Recent};
pub use home::{Home, Shelf};
pub use hosting::{HostStart, Hosting};
pub(crate) use hosting::{Hosted, addresses};
pub(crate) use importing::PendingImport;
pub use lab::Lab;
pub(crate) use lab::{Experiments, LabRun};
pub(crate) use level::Level;
pub use library::Library;
pub use lobby::Lobby;
pub use opening::ResumeRules;
pub(crate) use opening::Resuming;
pub use preferences::Preferences;
pub use printing::{Printing, Product};
pub use report::ChangeReport;
pub use session::Session;
pub(crate) use session::value_words;
pub use stroke::Stroke;
pub use studio::Studio;
pub(crate) use view::SeatView;
pub(crate) use workbench::Workbench;

/// The name that [`FileTask`] was released under.
pub type Errand = FileTask;
