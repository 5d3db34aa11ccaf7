//! A draft as it stands in a file.

use std::fmt;
use std::sync::Arc;

use serde_json::{Map, Value as Json, json};

use super::{DraftZone, TileDraft};
use crate::edit::plan::style;
use crate::geometry::Side;
use crate::ruleset::schema::ZoneKeys;
use crate::ruleset::{Port, Ruleset};
use crate::{Problem, Result};

impl TileDraft {
    /// The zones of one of the ruleset's tiles.
    pub fn of_tile(ruleset: Arc<Ruleset>, id: &str) -> Result<Self> {
        let tiles = || ruleset.kinds.iter().filter(|(_, kind)| kind.tile.is_some());
        let unknown = || Problem::unknown("tile", id, tiles().map(|(id, _)| id));
        let (_, kind) = tiles().find(|(known, _)| *known == id).ok_or_else(unknown)?;
        let keys: Vec<ZoneKeys> = kind.node.near("zones").decode()?;
        let joined = |from: usize| {
            let name = keys[from].joins.as_ref()?;
            let is_named = |zone: &ZoneKeys| zone.name.as_ref().unwrap_or(&zone.terrain) == name;
            (0..keys.len()).find(|&other| other != from && is_named(&keys[other]))
        };
        let zones = kind.tile.iter().flat_map(|tile| &tile.zones).zip(&keys).enumerate();
        let zones = zones.map(|(index, (zone, keys))| DraftZone {
            terrain: keys.terrain.clone(),
            ports: zone.ports,
            joins: joined(index),
            marks: keys.marks.clone(),
            name: keys.name.clone(),
            tiling: ruleset.landscape.tiling,
        });
        Ok(Self { zones: zones.collect(), ruleset })
    }

    /// The value of the key `zones`, for an [`Edit`](crate::edit::Edit).
    pub fn value(&self) -> Json {
        let zone = |(index, zone): (usize, &DraftZone)| {
            let name = Some(self.name(index)).filter(|name| *name != zone.terrain);
            let keys = [
                ("terrain", Some(json!(zone.terrain))),
                ("ports", (zone.ports != 0).then(|| port_names(zone).into())),
                ("name", name.map(Json::from)),
                ("joins", zone.joins.map(|other| self.name(other).into())),
                ("marks", (!zone.marks.is_empty()).then(|| json!(zone.marks))),
            ];
            let given = keys.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?)));
            given.collect::<Map<_, _>>()
        };
        self.zones.iter().enumerate().map(zone).collect()
    }

    /// The same, as the lines of TOML that an edit would write.
    pub fn toml(&self) -> String {
        format!("zones = {}\n", style::block(&self.value()))
    }

    /// What `joins` calls a zone. It is numbered only if it must be told from another.
    fn name(&self, index: usize) -> String {
        let plain = |zone: &DraftZone| zone.name.clone().unwrap_or_else(|| zone.terrain.clone());
        let name = plain(&self.zones[index]);
        let is_taken = |name: &str| self.zones.iter().filter(|zone| plain(zone) == name).count();
        if is_taken(&name) == 1 || self.zones.iter().all(|zone| zone.joins != Some(index)) {
            return name;
        }
        let twins = self.zones[..index].iter().filter(|zone| plain(zone) == name).count();
        let numbered = (1..).map(|number| format!("{name}-{number}"));
        numbered.filter(|name| is_taken(name) == 0).nth(twins).unwrap_or_default()
    }
}

impl fmt::Display for DraftZone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.ports {
            0 => write!(f, "the {} inside", self.terrain),
            _ => write!(f, "the {} at {}", self.terrain, port_names(self)),
        }
    }
}

/// Ports as files write them, with a letter alone for a whole side.
fn port_names(&DraftZone { ports, tiling, .. }: &DraftZone) -> String {
    let names = |(index, side): (usize, &Side)| {
        let owned = Port::on_side(tiling, index).filter(|port| ports >> port.index() & 1 == 1);
        let is_whole = Port::bits_of_side(tiling, index) & !ports == 0;
        if is_whole {
            vec![side.letters.to_owned()]
        } else {
            owned.map(|it| it.to_string()).collect()
        }
    };
    tiling.sides().iter().enumerate().flat_map(names).collect::<Vec<_>>().join(" ")
}
