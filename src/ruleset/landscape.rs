//! What tiles are made of: terrains, marks, zones, and the ways in which zones connect.

use indexmap::IndexMap;

use super::appearance::{Images, colour};
use super::node::Node;
use super::port::Port;
use super::schema::{RulesetKeys, ZoneKeys};
use super::{index_of, title};
use crate::art::{Colour, Icon, TileLook, ZoneArt};
use crate::geometry::Tiling;
use crate::{Problem, Result, limits};

/// A set of terrains, one bit each.
pub(crate) type Terrains = u32;

#[derive(Debug)]
pub(crate) struct Landscape {
    pub tiling: Tiling,
    pub terrains: IndexMap<String, Terrain>,
    pub marks: IndexMap<String, Mark>,
    pub regions: IndexMap<String, RegionRule>,
}

#[derive(Debug)]
pub(crate) struct Terrain {
    pub colour: Colour,
    pub look: TileLook,
    /// What it may touch across an edge, itself included.
    pub meets: Terrains,
}

#[derive(Debug)]
pub(crate) struct Mark {
    pub name: String,
    pub plural: Option<String>,
    pub about: String,
    pub icon: Icon,
    /// Where it belongs; with none, anywhere.
    pub terrains: Terrains,
}

/// One way of connecting zones into regions.
#[derive(Debug)]
pub(crate) struct RegionRule {
    pub name: String,
    terrains: Terrains,
}

/// The zones of a kind of tile, unturned.
#[derive(Debug)]
pub(crate) struct Tile {
    pub zones: Vec<Zone>,
    pub tiling: Tiling,
    zone_of_port: [u8; Port::COUNT],
    /// For each number of turns, the terrain at each port.
    pub edges: [[Terrains; Port::COUNT]; 6],
}

#[derive(Debug)]
pub(crate) struct Zone {
    pub terrain: usize,
    /// A bit for each port.
    pub ports: u16,
    /// The zones of the same tile that it runs into, or that run into it.
    pub joined: Vec<u8>,
    /// Each mark's index and number.
    pub marks: Vec<(usize, u32)>,
}

impl RegionRule {
    pub fn includes(&self, zone: &Zone) -> bool {
        self.terrains >> zone.terrain & 1 == 1
    }
}

impl Tile {
    /// The zone that owns a port of the tile as it lies.
    #[inline]
    pub fn zone_at(&self, port: Port, turns: u8) -> u8 {
        self.zone_of_port[port.unturned(turns).index()]
    }
}

impl Landscape {
    pub(super) fn read(keys: &RulesetKeys, tree: &Node, images: &mut Images<'_>) -> Result<Self> {
        let set_of = |ids: &[String], node: &Node| {
            let bits = ids.iter().map(|id| index_of(&keys.terrains, "terrain", id, node));
            bits.into_iter().try_fold(0, |set: Terrains, bit| Ok::<_, Problem>(set | 1 << bit?))
        };
        let mut terrains = IndexMap::new();
        for (index, (id, terrain)) in keys.terrains.iter().enumerate() {
            let node = tree.near("terrains").near(id);
            let admirers = keys.terrains.values().enumerate().filter(|(_, t)| t.meets.contains(id));
            let own = set_of(&terrain.meets, node.near("meets"))? | 1 << index;
            let meets = admirers.fold(own, |set, (other, _)| set | 1 << other);
            let (colour, look) = (colour(&terrain.colour, node)?, terrain.look.into());
            terrains.insert(id.clone(), Terrain { colour, look, meets });
        }
        let mut marks = IndexMap::new();
        for (id, mark) in &keys.marks {
            let name = mark.name.clone().unwrap_or_else(|| title(id));
            let icon = images.icon(tree.near("marks").near(id))?;
            let terrains = set_of(&mark.terrains, tree.near("marks").near(id).near("terrains"))?;
            let (plural, about) = (mark.plural.clone(), mark.about.clone());
            marks.insert(id.clone(), Mark { name, plural, about, icon, terrains });
        }
        let mut regions = IndexMap::new();
        for (id, region) in &keys.regions {
            let name = region.name.clone().unwrap_or_else(|| title(id));
            let terrains =
                set_of(&region.terrains, tree.near("regions").near(id).near("terrains"))?;
            regions.insert(id.clone(), RegionRule { name, terrains });
        }
        Ok(Self { tiling: keys.tiling(), terrains, marks, regions })
    }

    /// Reads the list of zones at `list`, and checks that each port has exactly one.
    pub(super) fn read_tile(&self, keys: &[ZoneKeys], list: &Node) -> Result<Tile> {
        if keys.len() > limits::ZONES_IN_TILE {
            return Err(
                list.problem(format!("this is over the limit of {} zones", limits::ZONES_IN_TILE))
            );
        }
        let mut zones: Vec<Zone> = Vec::new();
        for (zone, node) in keys.iter().zip(list.items()) {
            let taken = zones.iter().fold(0, |ports, zone| ports | zone.ports);
            zones.push(self.read_zone(zone, node, taken)?);
        }
        for (index, (zone, node)) in keys.iter().zip(list.items()).enumerate() {
            if let Some(name) = &zone.joins {
                let other = joined_zone(keys, index, name)
                    .map_err(|p| p.at(node.near("joins").location()))?;
                for (from, to) in [(index, other as u8), (other, index as u8)] {
                    if !zones[from].joined.contains(&to) {
                        zones[from].joined.push(to);
                    }
                }
            }
        }
        let owner = |port: Port| zones.iter().position(|zone| zone.ports >> port.index() & 1 == 1);
        let missing: Vec<_> =
            Port::all(self.tiling).filter(|&p| owner(p).is_none()).map(|p| p.to_string()).collect();
        if !missing.is_empty() {
            return Err(Problem::new(format!("no zone of this tile has {}", missing.join(" ")))
                .with_help(
                    "each of the twelve ports belongs to one zone: add them to a zone's ports",
                )
                .at(list.key_location()));
        }
        let mut tile = Tile {
            zones: Vec::new(),
            tiling: self.tiling,
            zone_of_port: [0; _],
            edges: [[0; _]; _],
        };
        for port in Port::all(self.tiling) {
            let zone = owner(port).unwrap_or_default();
            tile.zone_of_port[port.index()] = zone as u8;
            for turns in 0..self.tiling.turns() {
                tile.edges[usize::from(turns)][port.turned(turns).index()] =
                    1 << zones[zone].terrain;
            }
        }
        Ok(Tile { zones, ..tile })
    }

    fn read_zone(&self, keys: &ZoneKeys, node: &Node, taken: u16) -> Result<Zone> {
        let mut ports = 0;
        for name in keys.ports.split([' ', ',']).filter(|name| !name.is_empty()) {
            let wrong = || {
                (node.near("ports").problem(format!("there is no port \"{name}\""))).with_help(
                    match self.tiling {
                        Tiling::Squares => {
                            "ports are N1 N2 N3 E1 … W3, clockwise; N alone is the whole side"
                        }
                        Tiling::Hexagons => "the sides of a hexagon are NE E SE SW W NW",
                    },
                )
            };
            for port in Port::parse(self.tiling, name).ok_or_else(wrong)? {
                if (taken | ports) >> port.index() & 1 == 1 {
                    let problem =
                        node.near("ports").problem(format!("port {port} is claimed twice"));
                    return Err(problem.with_help("each port belongs to one zone"));
                }
                ports |= 1 << port.index();
            }
        }
        let mut marks = Vec::new();
        for (id, &count) in &keys.marks {
            let at = node.near("marks").near(id);
            if count > limits::MARKS_IN_ZONE {
                return Err(
                    at.problem(format!("this is over the limit of {}", limits::MARKS_IN_ZONE))
                );
            }
            let unknown = || Problem::unknown("mark", id, self.marks.keys()).at(at.key_location());
            marks.push((self.marks.get_index_of(id).ok_or_else(unknown)?, count));
        }
        let terrain = index_of(&self.terrains, "terrain", &keys.terrain, node.near("terrain"))?;
        Ok(Zone { terrain, ports, joined: Vec::new(), marks })
    }

    /// A line for each sort of mark on a tile.
    pub(super) fn explain_marks(&self, tile: &Tile) -> impl Iterator<Item = String> {
        let is_on_tile =
            |index| tile.zones.iter().flat_map(|zone| &zone.marks).any(|&(mark, _)| mark == index);
        let marks = self.marks.values().enumerate().filter(move |&(index, _)| is_on_tile(index));
        marks.map(|(_, mark)| format!("{}. {}", mark.name, mark.about).trim_end().to_owned())
    }

    pub fn zone_art(&self, zone: &Zone) -> ZoneArt {
        let Terrain { colour, look, .. } = self.terrains[zone.terrain];
        ZoneArt {
            look,
            colour,
            ports: zone.ports,
            joins: zone.joined.iter().map(|&other| usize::from(other)).collect(),
            marks: zone.marks.iter().map(|&(mark, n)| (self.marks[mark].icon.clone(), n)).collect(),
        }
    }
}

/// The one zone, other than `from`, that has this name.
fn joined_zone(zones: &[ZoneKeys], from: usize, name: &str) -> Result<usize> {
    let names = zones.iter().map(|zone| zone.name.as_ref().unwrap_or(&zone.terrain));
    let others = names.enumerate().filter(|&(index, _)| index != from);
    let mut found = others.clone().filter(|(_, other)| *other == name);
    match (found.next(), found.next()) {
        (Some((index, _)), None) => Ok(index),
        (None, _) => Err(Problem::unknown("zone", name, others.map(|(_, name)| name))),
        _ => Err(Problem::new(format!("this tile has several zones called \"{name}\""))
            .with_help("give each its own name, such as name = \"west\"")),
    }
}
