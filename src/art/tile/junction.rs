//! Where woods must reach out so that separate grounds look separate.
//!
//! Zones that own ports cut the tile like chords of a circle. The gaps between the chords are
//! junctions, each ringed by the zones that face it. Two grounds on one ring would flow together,
//! so the largest woods of the ring grows until it meets what else lies between them.

use super::TileLook;
use super::geometry::PORTS;
use super::zone_map::ZoneMap;

/// Something that a woods must touch.
#[derive(Clone, Copy)]
pub enum JunctionReach {
    /// The point of the rim just before this port, where two grounds meet.
    Rim(usize),
    /// The water that enters by this port.
    Water(usize),
}

/// Everything that the woods `zone` must touch.
pub fn reaches(plan: &ZoneMap, zone: usize) -> Vec<JunctionReach> {
    let is_ground = |port: &usize| plan.port_look(*port) == Some(TileLook::Ground);
    let mut reaches = Vec::new();
    for mut ring in rings(plan) {
        let owners = ring.iter().filter_map(|&port| plan.owner(port));
        let woods = owners.filter(|&owner| plan.look(owner) == TileLook::Woods);
        let divider = woods.max_by_key(|&owner| plan.ports(owner).count());
        if divider != Some(zone) || ring.iter().filter(|port| is_ground(port)).count() < 2 {
            continue;
        }
        // With a ground last, the ring splits into stretches that each lead up to a ground.
        let first_ground = ring.iter().position(is_ground).unwrap_or(0);
        ring.rotate_left(first_ground + 1);
        for stretch in ring.split_inclusive(is_ground) {
            if let &[ground] = stretch {
                reaches.push(JunctionReach::Rim(ground));
            } else if stretch.iter().all(|&port| plan.owner(port) != Some(zone)) {
                let is_water =
                    |port: &&usize| plan.owner(**port).is_some_and(|owner| plan.is_water(owner));
                reaches
                    .extend(stretch.iter().find(is_water).map(|&port| JunctionReach::Water(port)));
            }
        }
    }
    reaches
}

/// The ring of each junction, as the first port of each zone or system on it, clockwise.
fn rings(plan: &ZoneMap) -> Vec<Vec<usize>> {
    let body = |port: usize| plan.owner(port).map(|zone| plan.system(zone));
    let mut seen = [false; PORTS];
    let mut rings = Vec::new();
    for start in 0..PORTS {
        let mut port = start;
        let mut ring = Vec::new();
        while !std::mem::replace(&mut seen[port], true) {
            ring.push(port);
            // Follow this body's inner border to the far end, and step to the next port.
            let last = (port + 1..port + PORTS).rfind(|&other| body(other) == body(port));
            port = (last.unwrap_or(port) + 1) % PORTS;
        }
        rings.push(ring);
    }
    rings
}
