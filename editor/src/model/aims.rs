//! The form for the bounds that the designer wants the lab's figures to keep.

use serde_json::Value as Json;
use tilewright::edit::Edit;
use tilewright::lab::{AimField, FigureUnit};
use tilewright::{Problem, Result};

use super::Session;
use super::session::Services;

const BOUNDS: [&str; 2] = ["at_least", "at_most"];

/// Something done in that form. A figure is known by its key.
#[derive(Debug)]
pub enum AimCommand {
    /// Opens or closes the form.
    Show(bool),
    /// Gives a figure a row, with no bounds yet.
    Add(String),
    /// Sets the lowest and the highest value that are wanted. With neither, the aim goes.
    Set(String, [Option<f64>; 2]),
}

pub(crate) struct AimForm {
    pub is_shown: bool,
    /// Every figure, with its aim if it has one.
    pub fields: Result<Vec<AimField>>,
    /// The figure that has a row, but no aim yet.
    pub added: Option<String>,
}

impl Default for AimForm {
    fn default() -> Self {
        Self { is_shown: false, fields: Ok(Vec::new()), added: None }
    }
}

impl Session {
    pub(super) fn read_aims(&mut self) {
        let plan = self.experiments.plan(self.game.players().len());
        self.experiments.aims.fields = AimField::all(self.game.ruleset(), &plan);
    }

    pub(super) fn edit_aims(&mut self, command: AimCommand, services: &mut Services) -> Result<()> {
        let form = &mut self.experiments.aims;
        match command {
            AimCommand::Show(is_shown) => form.is_shown = is_shown,
            AimCommand::Add(key) => form.added = Some(key),
            AimCommand::Set(key, bounds) => {
                let field = form.fields.iter().flatten().find(|it| it.key == key);
                let edits = field.map_or(Ok(Vec::new()), |field| edits(field, bounds))?;
                (form.added, services.message) = (None, None);
                if !edits.is_empty() {
                    self.keep_edits(&edits, services)?;
                }
            }
        }
        Ok(())
    }
}

fn edits(field: &AimField, bounds: [Option<f64>; 2]) -> Result<Vec<Edit>> {
    let is_share = field.unit == FigureUnit::Share;
    let declare = |key, value| Edit::Declare { entry: field.entry.clone(), key, value };
    let written = |bound: f64| match is_share {
        true => Json::from(format!("{}%", (bound * 1e8).round() / 1e6)),
        false if bound.fract() == 0.0 => Json::from(bound as i64),
        false => Json::from(bound),
    };
    match bounds {
        _ if bounds == field.bounds => Ok(Vec::new()),
        [None, None] => Ok(vec![declare(None, Json::Null)]),
        [Some(least), Some(most)] if least > most => {
            Err(Problem::new("“at least” is above “at most”")
                .with_help("change the other one first"))
        }
        _ if is_share && bounds.iter().flatten().any(|it| !(0.0..=1.0).contains(it)) => {
            Err(Problem::new("this figure is a share").with_help("type from 0 to 100"))
        }
        _ => {
            Ok(Vec::from_iter((0..2).filter(|&end| bounds[end] != field.bounds[end]).map(|end| {
                declare(Some(BOUNDS[end].to_owned()), bounds[end].map_or(Json::Null, written))
            })))
        }
    }
}
