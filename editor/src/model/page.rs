//! Changing the rules on the page that shows them. Each edit is written, and plays, at once.

use std::sync::Arc;

use tilewright::builder::{Menu, MenuChoice, RulesPage};
use tilewright::edit::Edit;
use tilewright::{Problem, Result};

use super::session::Services;
use super::{Session, Tab};

/// Something done on the page of rules.
#[derive(Debug)]
pub enum PageCommand {
    /// Takes a choice of one of its menus, or says why what was typed there is none.
    Choose(Result<MenuChoice>),
    /// Takes out the step of this menu.
    Remove(Box<Menu>),
    /// Puts the step of the first menu before that of the second.
    Move(Box<[Menu; 2]>),
    /// Makes any other edit.
    Edit(Edit),
}

impl Session {
    pub(super) fn edit_page(
        &mut self,
        command: PageCommand,
        services: &mut Services,
    ) -> Result<()> {
        let (rules, edits) = match command {
            PageCommand::Choose(choice) => {
                choice.and_then(|it| Ok((it.rules().clone(), it.edits()?)))?
            }
            PageCommand::Remove(step) => (step.rules().clone(), step.removal()?),
            PageCommand::Move(steps) => {
                (steps[0].rules().clone(), steps[0].move_before(&steps[1])?)
            }
            PageCommand::Edit(edit) => (self.game.ruleset().clone(), vec![edit]),
        };
        // An edit writes a whole list of steps, so one from an older page would undo what came since.
        if !Arc::ptr_eq(&rules, self.game.ruleset()) {
            return Err(Problem::new("the rules have only just changed").with_help("try it again"));
        }
        services.message = None;
        if edits.is_empty() { Ok(()) } else { self.keep_edits(&edits, services) }
    }

    /// Words the rules afresh if they are on show.
    pub(super) fn read_page(&mut self) {
        self.page = (self.tab == Tab::Rules).then(|| RulesPage::new(self.game.engine()));
    }
}
