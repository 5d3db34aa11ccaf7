//! Piles that come as a family, remake themselves from another, or keep their cards in order.

use indexmap::IndexMap;
use serde_json::Value as Json;

use super::places::{PlaceForm, PlaceRule};
use super::schema::{Amount, Facing, Family, PileKeys, RulesetKeys};
use super::settings::Settings;
use super::{Kind, Node, Ruleset, index_of, title};
use crate::{Problem, Result, limits};

/// One pile of a family.
pub(super) struct Member {
    /// What follows the family's id in its own.
    pub suffix: String,
    /// Its title, unless that is the family's with the suffix.
    pub name: Option<String>,
    pub fewest_players: usize,
}

/// `room` is how many more piles the ruleset's families may have.
pub(super) fn members(
    id: &str,
    family: &Family,
    keys: &RulesetKeys,
    node: &Node,
    settings: &Settings,
    room: usize,
) -> Result<Vec<Member>> {
    let node = node.near("family");
    let members = match family {
        Family::OfKinds(_) => {
            let all = keys.cards.iter().chain(&keys.tiles).chain(&keys.pieces);
            let own = all.filter(|(_, kind)| kind.pile.as_deref() == Some(id));
            Vec::from_iter(own.map(|(id, kind)| Member {
                suffix: id.clone(),
                name: Some(format!("{} pile", kind.name.clone().unwrap_or_else(|| title(id)))),
                fewest_players: 0,
            }))
        }
        Family::Counted { count, count_per_player } => {
            let read =
                |it: &Option<Amount>| it.as_ref().map_or(Ok(0), |it| settings.amount(it, node));
            let (fixed, each) = (read(count)? as usize, read(count_per_player)? as usize);
            let most = fixed + each * keys.players[1];
            Vec::from_iter((1..=most.min(room + 1)).map(|number| Member {
                suffix: number.to_string(),
                name: None,
                fewest_players: number.saturating_sub(fixed).div_ceil(each.max(1)),
            }))
        }
    };
    match members.len() {
        0 => Err(node.problem("this family has no piles")),
        piles if piles > room => Err(node
            .problem(format!("the families are over the limit of {} piles", limits::FAMILY_PILES))),
        _ => Ok(members),
    }
}

/// Reads the keys of piles that name other piles or fields.
pub(super) fn link(
    places: &mut IndexMap<String, PlaceRule>,
    kinds: &IndexMap<String, Kind>,
    keys: &RulesetKeys,
    settings: &Settings,
) -> Result<()> {
    for index in 0..places.len() {
        let (id, place) = (&places.keys()[index], &places[index]);
        let Some(own) =
            place.pile().and_then(|it| keys.piles.get(it.family.as_ref().unwrap_or(id)))
        else {
            continue;
        };
        let linked = (source(index, own, places, settings)?, ranks(own, &place.node, kinds, keys)?);
        if let PlaceForm::Pile(pile) = &mut places[index].form {
            (pile.remade_from, pile.ranks) = linked;
        }
    }
    Ok(())
}

fn source(
    index: usize,
    keys: &PileKeys,
    places: &IndexMap<String, PlaceRule>,
    settings: &Settings,
) -> Result<Option<(usize, usize)>> {
    let node = &places[index].node;
    let leaving =
        keys.leaving.as_ref().map(|it| settings.amount(it, node.near("leaving"))).transpose()?;
    let Some(id) = &keys.remade_from else {
        let useless = || node.near("leaving").problem("this goes with remade_from = \"…\"");
        return leaving.map_or(Ok(None), |_| Err(useless()));
    };
    match index_of(places, "pile", id, node.near("remade_from"))? {
        source if source != index && places[source].pile().is_some() => {
            Ok(Some((source, leaving.unwrap_or(0) as usize)))
        }
        _ => Err(node.near("remade_from").problem("this should be another pile")),
    }
}

fn ranks(
    keys: &PileKeys,
    node: &Node,
    kinds: &IndexMap<String, Kind>,
    all: &RulesetKeys,
) -> Result<Vec<usize>> {
    let (Some(field), node) = (&keys.sorted_by, node.near("sorted_by")) else {
        return Ok(Vec::new());
    };
    if keys.face != Facing::Up {
        let problem = node.problem("only a face-up pile can be sorted");
        return Err(
            problem.with_help("the order of hidden cards would tell the others what they are")
        );
    } else if field != "kind" && !all.fields.contains_key(field) {
        return Err(Problem::unknown("field", field, all.fields.keys()).at(node.location()));
    }
    let key = |kind: usize| {
        let value = kinds[kind].fields.get(field);
        (value.and_then(Json::as_f64).unwrap_or(0.0), value.and_then(Json::as_str))
    };
    let mut order = Vec::from_iter(0..kinds.len());
    order.sort_by(|&a, &b| key(a).0.total_cmp(&key(b).0).then(key(a).1.cmp(&key(b).1)));
    let mut ranks = vec![0; kinds.len()];
    order.into_iter().enumerate().for_each(|(rank, kind)| ranks[kind] = rank);
    Ok(ranks)
}

impl Ruleset {
    /// The indices of the piles of the family with this id.
    pub(crate) fn family<'a>(&'a self, id: &'a str) -> impl Iterator<Item = usize> + 'a {
        let is_member = move |place: &PlaceRule| {
            place.pile().is_some_and(|it| it.family.as_deref() == Some(id))
        };
        self.places.values().enumerate().filter(move |it| is_member(it.1)).map(|it| it.0)
    }

    /// Whether a thing that is moved to this name goes to the pile that it starts in.
    pub(crate) fn is_home(&self, id: &str) -> bool {
        let is_of_kinds = |pile| self.kinds.values().any(|kind| kind.home == Some(pile));
        id == "home" && !self.places.contains_key(id) || self.family(id).any(is_of_kinds)
    }
}
