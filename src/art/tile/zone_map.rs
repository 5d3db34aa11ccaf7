//! A tile's zones, made consistent whatever the designer typed.

use kurbo::Point;

use super::geometry::{PORTS, Rim, centroid, middle};
use super::{TileLook, ZoneArt};

/// More zones than this could not be told apart, and would only cost time.
const MAX_ZONES: usize = 24;

/// Who owns each port, and what is joined to what.
pub struct ZoneMap<'a> {
    pub zones: &'a [ZoneArt],
    pub rim: Rim,
    /// The first zone that claims each port.
    owners: [Option<usize>; PORTS],
    /// For each zone, the lowest zone of its system: the waters that flow into each other.
    systems: Vec<usize>,
}

impl<'a> ZoneMap<'a> {
    pub fn new(zones: &'a [ZoneArt], rim: Rim) -> Self {
        let zones = &zones[..zones.len().min(MAX_ZONES)];
        let owners =
            std::array::from_fn(|port| zones.iter().position(|zone| zone.ports >> port & 1 == 1));
        let mut plan = Self { zones, rim, owners, systems: Vec::new() };
        let mut systems: Vec<usize> = plan.all().collect();
        for zone in plan.all().filter(|&zone| plan.is_water(zone)) {
            for other in plan.joined(zone).filter(|&other| plan.is_water(other)) {
                let (a, b) = (systems[zone], systems[other]);
                for system in systems.iter_mut().filter(|system| **system == a.max(b)) {
                    *system = a.min(b);
                }
            }
        }
        plan.systems = systems;
        plan
    }

    /// The indices of the zones.
    pub fn all(&self) -> std::ops::Range<usize> {
        0..self.zones.len()
    }

    pub fn look(&self, zone: usize) -> TileLook {
        self.zones[zone].look
    }

    pub fn with_look(&self, look: TileLook) -> impl Iterator<Item = usize> {
        self.all().filter(move |&zone| self.look(zone) == look)
    }

    pub fn is_water(&self, zone: usize) -> bool {
        matches!(self.look(zone), TileLook::Stream | TileLook::Pool)
    }

    /// The owner of a port. The count goes on round the tile.
    pub fn owner(&self, port: usize) -> Option<usize> {
        self.owners[port % PORTS]
    }

    pub fn port_look(&self, port: usize) -> Option<TileLook> {
        self.owner(port).map(|zone| self.look(zone))
    }

    pub fn ports(&self, zone: usize) -> impl Iterator<Item = usize> {
        (0..PORTS).filter(move |&port| self.owner(port) == Some(zone))
    }

    /// The positions at which a stream crosses the rim. Two ports of a hexagon's side make one.
    pub fn mouths(&self, zone: usize) -> Vec<f64> {
        let is_whole = |port: usize| !self.rim.is_square() && self.owner(port ^ 1) == Some(zone);
        let mouth = |port: usize| if is_whole(port) { (port | 1) as f64 } else { middle(port) };
        let mut mouths = Vec::from_iter(self.ports(zone).map(mouth));
        mouths.dedup();
        mouths
    }

    pub fn has_ports(&self, zone: usize) -> bool {
        self.owners.contains(&Some(zone))
    }

    /// The zone's unbroken stretches of rim, each as its first port and the one after its last.
    /// A zone that owns the whole rim has none, since nothing breaks it.
    pub fn runs(&self, zone: usize) -> impl Iterator<Item = (usize, usize)> {
        let foreign = move |port: usize| self.owner(port) != Some(zone);
        self.ports(zone).filter(move |&port| foreign(port + PORTS - 1)).filter_map(move |first| {
            Some((first, (first..first + PORTS).find(|&port| foreign(port))?))
        })
    }

    /// The middle of the ports of some zones.
    pub fn middle_of(&self, zones: impl IntoIterator<Item = usize>) -> Point {
        centroid(
            zones
                .into_iter()
                .flat_map(|zone| self.ports(zone))
                .map(|port| self.rim.at(middle(port))),
        )
    }

    /// The zones that this one runs into, or that run into it.
    pub fn joined(&self, zone: usize) -> impl Iterator<Item = usize> {
        let runs_into = |from: usize, to: usize| self.zones[from].joins.contains(&to);
        self.all().filter(move |&other| {
            other != zone && (runs_into(zone, other) || runs_into(other, zone))
        })
    }

    /// The name that a zone shares with the waters joined to it.
    pub fn system(&self, zone: usize) -> usize {
        self.systems[zone]
    }

    /// The zones of the same system, this one included.
    pub fn system_zones(&self, zone: usize) -> impl Iterator<Item = usize> {
        self.all().filter(move |&other| self.system(other) == self.system(zone))
    }

    /// A number that varies from tile to tile. It ignores colours and marks, so that a designer
    /// who edits those does not see the land shift.
    pub fn seed(&self) -> u64 {
        self.zones
            .iter()
            .fold(0, |seed: u64, zone| seed.wrapping_mul(4099).wrapping_add(zone.ports.into()))
    }
}
