//! Pieces that have faces.

use serde_json::Value as Json;

use super::{ItemId, Journal, State, Value};
use crate::{Problem, Result};

impl State {
    /// What a die shows. It starts with its last face up.
    pub(crate) fn face(&self, die: ItemId) -> Option<&Json> {
        self.kind(die).piece.faces.iter().rev().nth(self.item(die).way.into())
    }

    pub(crate) fn roll_die(&mut self, die: ItemId, journal: Option<&mut Journal>) -> Result<()> {
        let faces = self.faces(die)?.len();
        self.item_mut(die).way = (faces - self.roll(faces, journal)?) as u8;
        Ok(())
    }

    pub(crate) fn turn_die(&mut self, die: ItemId, face: &Value) -> Result<()> {
        let way = self.faces(die)?.iter().rev().position(|it| Value::from_json(Some(it)) == *face);
        self.item_mut(die).way =
            way.ok_or_else(|| Problem::new("this die has no such face"))? as u8;
        Ok(())
    }

    fn faces(&self, die: ItemId) -> Result<&[Json]> {
        let faces = Some(&self.kind(die).piece.faces[..]).filter(|faces| !faces.is_empty());
        faces.ok_or_else(|| Problem::new("this is not a die").with_help("give the piece faces = 6"))
    }
}
