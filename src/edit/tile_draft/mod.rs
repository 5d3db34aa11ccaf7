//! A tile that is being painted: what each click does, with no window and no file.

mod regroup;
mod written;

use std::sync::Arc;

use indexmap::IndexMap;

use super::catalogue::id_at;
use crate::art::{Colour, Face, Icon, Picture, TileArt, TileLook};
use crate::geometry::Tiling;
use crate::ruleset::{Port, Ruleset, Zone};
use crate::{Problem, Result, limits};

const ALL_PORTS: u16 = (1 << Port::COUNT) - 1;

/// What a ruleset's tiles can be painted with.
#[derive(Clone, Debug)]
pub struct Palette {
    /// Each terrain's look and colour, by its id.
    pub terrains: IndexMap<String, (TileLook, Colour)>,
    /// Each mark's title and icon, by its id.
    pub marks: IndexMap<String, (String, Icon)>,
}

impl Palette {
    /// The terrains and marks that a ruleset declares.
    pub fn of(ruleset: &Ruleset) -> Self {
        let (terrains, marks) = (ruleset.landscape.terrains.iter(), ruleset.landscape.marks.iter());
        Self {
            terrains: terrains.map(|(id, it)| (id.clone(), (it.look, it.colour))).collect(),
            marks: marks.map(|(id, it)| (id.clone(), (it.name.clone(), it.icon.clone()))).collect(),
        }
    }
}

/// One zone of a draft.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DraftZone {
    /// Its terrain's id.
    pub terrain: String,
    /// Its ports, clockwise: bit 0 is N1 and bit 11 is W3.
    pub ports: u16,
    /// The index of the zone that it runs into.
    pub joins: Option<usize>,
    /// How many of each mark it carries.
    pub marks: IndexMap<String, u32>,
    name: Option<String>,
    tiling: Tiling,
}

/// A tile that is being painted. Every port always has a zone; clone it to undo.
///
/// Zones are numbered as in [`Self::zones`] and [`Self::art`], and any change may renumber them.
/// Sides count as their [`Tiling`] lists them, and ports likewise, from 0. A number that is out of range
/// changes nothing.
#[derive(Clone, Debug)]
pub struct TileDraft {
    ruleset: Arc<Ruleset>,
    zones: Vec<DraftZone>,
}

impl TileDraft {
    /// A tile of nothing but the ruleset's first ground.
    pub fn new(ruleset: Arc<Ruleset>) -> Result<Self> {
        let mut draft = Self { ruleset, zones: Vec::new() };
        let terrain = draft.ground().ok_or_else(|| {
            Problem::new("these rules have no terrain to paint with")
                .with_help("declare one under [terrains]")
        })?;
        draft.zones.push(DraftZone { terrain, ports: ALL_PORTS, ..draft.blank() });
        Ok(draft)
    }

    /// Whether it is a square or a hexagon.
    pub fn tiling(&self) -> Tiling {
        self.ruleset.landscape.tiling
    }

    fn blank(&self) -> DraftZone {
        DraftZone { tiling: self.tiling(), ..DraftZone::default() }
    }

    /// Its zones.
    pub fn zones(&self) -> &[DraftZone] {
        &self.zones
    }

    /// Paints a side. On a square, a stream takes only the middle port, with ground on either hand.
    ///
    /// The side joins a neighbour of the same terrain, a stream finds a pool or another stream,
    /// and the ground is parted or joined to suit.
    pub fn set_side(&mut self, side: usize, terrain: &str) -> Result<()> {
        self.check_terrain(terrain)?;
        if side >= self.tiling().sides().len() {
            return Ok(());
        }
        let whole = Port::bits_of_side(self.tiling(), side);
        let middle = whole & whole << 1 & whole >> 1;
        match self.ground().filter(|_| self.look(terrain) == TileLook::Stream && middle != 0) {
            Some(ground) => {
                let grounds =
                    self.zones.iter().filter(|it| self.look(&it.terrain) == TileLook::Ground);
                let banks = grounds.fold(whole & !middle, |ports, zone| ports & !zone.ports);
                self.paint(banks, &ground);
                self.paint(middle, terrain);
            }
            None => self.paint(whole, terrain),
        }
        self.regroup();
        Ok(())
    }

    /// Paints one port.
    pub fn set_port(&mut self, port: usize, terrain: &str) -> Result<()> {
        self.check_terrain(terrain)?;
        if port < Port::COUNT {
            self.paint(1 << port, terrain);
            self.regroup();
        }
        Ok(())
    }

    /// Makes one zone of two of the same terrain. Of two terrains, one runs into the other.
    pub fn join(&mut self, first: usize, second: usize) {
        let Some((a, b)) = self.zones.get(first).zip(self.zones.get(second)) else { return };
        let look = self.look(&a.terrain);
        if first == second {
            return;
        } else if a.terrain == b.terrain {
            self.absorb(first, second);
        } else if look == TileLook::Pool {
            self.zones[second].joins = Some(first);
        } else {
            self.zones[first].joins = Some(second);
        }
        if look == TileLook::Ground { self.sort() } else { self.regroup() }
    }

    /// Parts a zone from the one that it runs into, or else into a zone for each stretch or side.
    pub fn split(&mut self, zone: usize) {
        let Some(chosen) = self.zones.get_mut(zone) else { return };
        if chosen.joins.take().is_none() {
            self.divide(zone);
        }
        if self.look(&self.zones[zone].terrain) == TileLook::Ground {
            self.sort();
        } else {
            self.regroup();
        }
    }

    /// Adds a zone with no ports, into which every loose stream then runs.
    pub fn add_pool(&mut self, terrain: &str) -> Result<()> {
        self.check_terrain(terrain)?;
        let pool = self.zones.len();
        self.zones.push(DraftZone { terrain: terrain.to_owned(), ..self.blank() });
        for stream in self.loose_streams() {
            self.zones[stream].joins = Some(pool);
            self.divide(stream);
        }
        self.regroup();
        Ok(())
    }

    /// Removes a zone that has no ports. The streams that ran into it meet instead.
    pub fn remove_pool(&mut self, pool: usize) {
        if self.zones.get(pool).is_none_or(|zone| zone.ports != 0) {
            return;
        }
        let feeders = |zones: &[DraftZone]| -> Vec<usize> {
            (0..zones.len()).filter(|&zone| zones[zone].joins == Some(pool)).collect()
        };
        let mut gone = vec![pool];
        if let [first, ref others @ ..] = feeders(&self.zones)[..] {
            for &other in others {
                if self.zones[other].terrain == self.zones[first].terrain {
                    self.pour(other, first);
                    gone.push(other);
                }
            }
        }
        self.keep((0..self.zones.len()).filter(|zone| !gone.contains(zone)).collect());
        self.regroup();
    }

    /// Puts one more of a mark into a zone.
    pub fn add_mark(&mut self, zone: usize, mark: &str) -> Result<()> {
        let (known, terrains) = (&self.ruleset.landscape.marks, &self.ruleset.landscape.terrains);
        let rule = known.get(mark).ok_or_else(|| Problem::unknown("mark", mark, known.keys()))?;
        let homes =
            terrains.keys().enumerate().filter(|(index, _)| rule.terrains >> index & 1 == 1);
        let homes = Vec::from_iter(homes.map(|(_, id)| id.as_str()));
        if let Some(zone) = self.zones.get_mut(zone) {
            if !homes.is_empty() && !homes.contains(&zone.terrain.as_str()) {
                return Err(Problem::new(format!(
                    "{} means nothing on {}",
                    rule.name, zone.terrain
                ))
                .with_help(format!(
                    "put it on {}, or change where it belongs under Marks",
                    homes.join(" or ")
                )));
            }
            let count = zone.marks.entry(mark.to_owned()).or_default();
            *count = (*count + 1).min(limits::MARKS_IN_ZONE);
        }
        Ok(())
    }

    /// Takes one of a mark out of a zone.
    pub fn remove_mark(&mut self, zone: usize, mark: &str) {
        if let Some(DraftZone { marks, .. }) = self.zones.get_mut(zone) {
            marks.entry(mark.to_owned()).and_modify(|count| *count = count.saturating_sub(1));
            marks.retain(|_, count| *count > 0);
        }
    }

    /// Its picture, square or hexagonal.
    pub fn picture(&self) -> Picture {
        Picture::from(Face::Tile(self.art())).cut_for(self.tiling())
    }

    /// Its zones, to be drawn. On a square, [`TileArt::shape`] says which lies under a click.
    pub fn art(&self) -> TileArt {
        let landscape = &self.ruleset.landscape;
        let art = |(index, zone): (usize, &DraftZone)| {
            let marks = zone.marks.iter();
            landscape.zone_art(&Zone {
                terrain: landscape.terrains.get_index_of(&zone.terrain).unwrap_or_default(),
                ports: zone.ports,
                joined: self.joined(index).map(|other| other as u8).collect(),
                marks: marks
                    .filter_map(|(id, &n)| Some((landscape.marks.get_index_of(id)?, n)))
                    .collect(),
            })
        };
        TileArt { zones: self.zones.iter().enumerate().map(art).collect(), image: None, turns: 0 }
    }

    /// Says what is wrong with it: too many zones, or two that would have to cross.
    pub fn check(&self) -> Result<()> {
        if self.zones.len() > limits::ZONES_IN_TILE {
            let limit = limits::ZONES_IN_TILE;
            return Err(Problem::new(format!("this is over the limit of {limit} zones"))
                .with_help("join some, or remove a pool"));
        }
        let mut pairs = self.zones.iter().flat_map(|a| self.zones.iter().map(move |b| (a, b)));
        match pairs.find(|(a, b)| a.ports != b.ports && regroup::crosses(a.ports, b.ports)) {
            Some((a, b)) => Err(Problem::new(format!("{a} and {b} would have to cross"))
                .with_help("split one of them")),
            None => Ok(()),
        }
    }

    fn check_terrain(&self, id: &str) -> Result<()> {
        let known = &self.ruleset.landscape.terrains;
        known.get(id).map(drop).ok_or_else(|| Problem::unknown("terrain", id, known.keys()))
    }

    fn look(&self, terrain: &str) -> TileLook {
        self.ruleset
            .landscape
            .terrains
            .get(terrain)
            .map_or(TileLook::Ground, |terrain| terrain.look)
    }

    /// The first terrain that looks like ground, or else the first of all.
    fn ground(&self) -> Option<String> {
        let terrains = &self.ruleset.landscape.terrains;
        let index = terrains.values().position(|terrain| terrain.look == TileLook::Ground);
        (!terrains.is_empty()).then(|| id_at(terrains, index.unwrap_or(0)))
    }
}
