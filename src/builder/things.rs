//! The menus of which things count, and where they are looked for.

use serde_json::{Value as Json, json};

use super::keys;
use super::sentence::{MenuChoice, Writer};
use crate::art::{Face, Icon, Picture};
use crate::ruleset::Ruleset;
use crate::ruleset::pattern::{Noun, Probe};

/// Something of the game's that a pattern can name.
pub(super) struct Thing {
    pub id: String,
    noun: Noun,
    picture: Option<Picture>,
}

impl Thing {
    /// The game's own things, likeliest first, then the words for whole sorts of thing.
    pub fn all(ruleset: &Ruleset) -> Vec<Self> {
        let (probe, landscape) = (Probe::new(ruleset), &ruleset.landscape);
        let has_board = !landscape.terrains.is_empty();
        // A card with a condition is a goal, and a tile is told by what is on it.
        let kinds = (ruleset.kinds.iter().zip(&ruleset.patterns.conditions))
            .filter(|((_, kind), condition)| condition.is_none() && kind.tile.is_none())
            .map(|((id, kind), _)| (&**id, Some(kind.sides.front.clone())));
        let marks = landscape.marks.iter();
        let marks = marks.map(|(id, it)| (&**id, Some(Face::Icon(it.icon.clone()).into())));
        let named = ruleset.patterns.sets.keys().chain(landscape.terrains.keys()).map(|id| &**id);
        let sorts = if has_board { &["tiles", "zones"][..] } else { &["cards", "empty cells"] };
        let plain = named.chain(sorts.iter().copied()).map(|id| (id, None));
        let thing = |(id, picture): (&str, _)| {
            Some(Self { noun: probe.things(&id.into()).ok()?.noun, id: id.to_owned(), picture })
        };
        marks.chain(kinds).chain(plain).filter_map(thing).collect()
    }
}

/// An icon for a card, made of those of the first things that its condition names.
pub(super) fn icon(ruleset: &Ruleset, condition: &Json) -> String {
    let icon = |id: &str| {
        let of_kind = ruleset.kinds.get(id).and_then(|kind| match &*kind.face {
            Face::Card(card) => Some(&card.icon),
            _ => None,
        });
        match ruleset.landscape.marks.get(id).map(|mark| &mark.icon).or(of_kind) {
            Some(Icon::Text(text)) => Some(text.clone()),
            _ => None,
        }
    };
    let text = condition.to_string();
    let icons: String = text.split(['"', ' ']).filter_map(icon).take(2).collect();
    if icons.is_empty() { "🏅".to_owned() } else { icons }
}

impl Writer<'_> {
    /// The id of the game's first thing, or of a later one.
    pub fn some_thing(&self, index: usize) -> Json {
        self.things.get(index).or(self.things.first()).map_or("cards", |it| &it.id).into()
    }

    /// The word for all the cards, or all the tiles.
    pub fn anything(&self) -> Json {
        json!(if self.ruleset.landscape.terrains.is_empty() { "cards" } else { "tiles" })
    }

    /// A choice for each thing.
    pub fn each_thing(&self, many: bool, change: impl Fn(&mut Json, Json)) -> Vec<MenuChoice> {
        let choice = |Thing { id, noun, picture }: &Thing| MenuChoice {
            picture: picture.clone(),
            ..self.choice(if many { &noun.many } else { &noun.one }, |it| change(it, json!(id)))
        };
        self.things.iter().map(choice).collect()
    }

    /// A menu for each thing of a list. The first also has the choices `before`.
    pub fn things(&mut self, name: &str, at: &str, many: bool, mut before: Vec<MenuChoice>) {
        let items = Some(self.items(at)).filter(|it| !it.is_empty()).unwrap_or(vec![at.to_owned()]);
        for (index, item) in items.iter().enumerate() {
            let now = Some(self.get(item).clone()).filter(|it| !it.is_null());
            let now = now.unwrap_or_else(|| self.anything());
            let noun = self.probe.things(&now).map_or(Noun::new("card", None), |it| it.noun);
            let mut choices = std::mem::take(&mut before);
            let listed = self.each_thing(many, |keys, id| keys::put(keys, item, id));
            let is_it = self.things.iter().map(|thing| thing.noun == noun);
            choices.extend(
                listed.into_iter().zip(is_it).map(|(it, is_chosen)| MenuChoice { is_chosen, ..it }),
            );
            if items.len() > 1 {
                choices.push(self.setting("leave it out", item, Json::Null));
            }
            let unused =
                self.things.iter().find(|it| items.iter().all(|at| *self.get(at) != it.id));
            if let Some(other) = unused.filter(|_| now != self.anything()) {
                choices.push(
                    self.choice("this or another…", |it| keys::push(it, at, json!(other.id))),
                );
            }
            if index > 0 {
                self.text("or");
            }
            self.menu(name, if many { &noun.many } else { &noun.one }, choices);
        }
    }

    /// The menu of where the part at a pointer looks.
    pub fn scope(&mut self, at: &str, has_match: bool) {
        let scopes = if has_match { self.surroundings() } else { self.places() };
        let choice = |(label, scope): (String, Json)| {
            self.choice(&label, |keys| {
                keys::clear(keys, at, &["in", "whose", "among", "reach"]);
                keys::merge(keys, at, scope);
            })
        };
        let part = self.probe.number(self.get(at)).ok();
        let scope = part.as_ref().and_then(|part| Some(&part.selection()?.scope));
        let other = scope.map_or("elsewhere".to_owned(), |it| self.words(has_match).place(it));
        let choices: Vec<_> = scopes.into_iter().map(choice).collect();
        if choices.len() > 1 {
            self.menu("Where", &other, choices);
        }
    }

    fn surroundings(&self) -> Vec<(String, Json)> {
        let mut words = match self.ruleset.landscape.terrains.is_empty() {
            true => vec!["touching", "around", "row", "column", "diagonals"],
            false => vec!["bordering", "joined", "touching", "around"],
        };
        if self.ruleset.tree.get("link").is_some() {
            words.insert(0, "neighbours");
        }
        let scopes = words.into_iter().map(|word| json!({ "among": word }));
        let own = ("in it".to_owned(), json!({}));
        std::iter::once(own).chain(scopes.filter_map(|it| self.labelled(it, true))).collect()
    }

    fn places(&self) -> Vec<(String, Json)> {
        let (places, home) = (&self.ruleset.places, self.ruleset.patterns.home);
        let Some((id, usual)) = home.and_then(|home| places.get_index(home)) else { return vec![] };
        let own = self.labelled(json!({ "in": id }), false).map(|(label, _)| (label, json!({})));
        let others = places.iter().filter(|(other, place)| *other != id && place.per_player);
        let others = others.map(|(id, _)| json!({ "in": id }));
        let whose = if usual.per_player { &["next", "others"][..] } else { &["mine", "others"] };
        let others = whose.iter().map(|whose| json!({ "whose": whose })).chain(others);
        own.into_iter().chain(others.filter_map(|it| self.labelled(it, false))).collect()
    }

    fn labelled(&self, scope: Json, has_match: bool) -> Option<(String, Json)> {
        let mut count = json!({ "count": "cards" });
        keys::merge(&mut count, "", scope.clone());
        let part = self.probe.number(&count).ok()?;
        Some((self.words(has_match).place(&part.selection()?.scope), scope))
    }
}
