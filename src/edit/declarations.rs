//! All that the TOML declares besides components, as entries with forms.

use serde_json::{Map, Value as Json, json};

use super::{Catalogue, Edit, FormField, Input};
use crate::limits;
use crate::ruleset::{Bounds, Domain, Node, Ruleset, title};

/// What a form calls a family that is a number of piles.
const COUNTED: &str = "counted";

/// A sort of thing that a ruleset declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DeclarationKind {
    /// The game itself: its name, and how many play.
    Game,
    /// Decks, hands and rows.
    Piles,
    /// Rectangles of cells.
    Grids,
    /// The rows of the score sheet.
    Categories,
    /// Coins, lives and the like.
    Counters,
    /// The designer's own keys for components.
    Fields,
    /// What the zones of tiles are made of.
    Terrains,
    /// The symbols in zones.
    Marks,
    /// The ways in which zones connect.
    Regions,
    /// The values that can be tuned.
    Settings,
}

/// One pile, grid, setting or the like, with the form that edits it.
#[derive(Clone, Debug)]
pub struct Declaration {
    /// The keys that lead to it, such as `piles` and `deck`; none for the game itself.
    pub entry: Vec<String>,
    /// Its title.
    pub name: String,
    /// The rows of its form. A key such as `size.0` is an item of a pair.
    pub fields: Vec<FormField>,
    values: Map<String, Json>,
}

impl DeclarationKind {
    /// The sorts that mean something in these rules.
    pub fn all(ruleset: &Ruleset) -> Vec<Self> {
        let mut all = vec![
            Self::Game,
            Self::Piles,
            Self::Grids,
            Self::Counters,
            Self::Categories,
            Self::Fields,
        ];
        if ruleset.places.values().any(|place| place.is_board())
            || !ruleset.landscape.terrains.is_empty()
        {
            all.extend([Self::Terrains, Self::Marks, Self::Regions]);
        }
        all.push(Self::Settings);
        all
    }

    /// Its title, and the word for one of them.
    pub fn words(self) -> [&'static str; 2] {
        match self {
            Self::Game => ["Game", "game"],
            Self::Piles => ["Piles", "pile"],
            Self::Grids => ["Grids", "grid"],
            Self::Categories => ["Score sheet", "row"],
            Self::Counters => ["Counters", "counter"],
            Self::Fields => ["Fields", "field"],
            Self::Terrains => ["Terrains", "terrain"],
            Self::Marks => ["Marks", "mark"],
            Self::Regions => ["Regions", "region"],
            Self::Settings => ["Settings", "setting"],
        }
    }

    fn section(self) -> String {
        match self {
            Self::Categories => "categories".into(),
            Self::Counters => "variables".into(),
            _ => self.words()[0].to_lowercase(),
        }
    }

    /// Those that the rules have, in order.
    pub fn declarations(self, ruleset: &Ruleset) -> Vec<Declaration> {
        let section = self.section();
        let entry =
            |id: &str| Vec::from_iter(format!("{section}.{id}").split('.').map(str::to_owned));
        let entries: Vec<(Vec<_>, _)> = match self {
            Self::Game => vec![(Vec::new(), ruleset.name().to_owned())],
            Self::Settings => (ruleset.settings().filter(|setting| setting.declared))
                .map(|setting| (entry(&setting.key), setting.name.clone()))
                .collect(),
            // Any other variable is the business of the Lua.
            Self::Counters => (ruleset.tree.section(&section))
                .filter(|(_, it)| it.get("default").is_some_and(|it| it.to_json().is_number()))
                .map(|(id, it)| (entry(id), it.title(id)))
                .collect(),
            _ => ruleset.tree.section(&section).map(|(id, it)| (entry(id), it.title(id))).collect(),
        };
        let declaration = |(entry, name): (Vec<String>, String)| {
            let node = entry.iter().fold(&ruleset.tree, |node, key| node.near(key));
            let fields = self.fields(ruleset, &entry, node);
            let is_in_form =
                |key: &String| fields.iter().any(|it| it.key.split('.').next() == Some(key));
            let values = node.entries().filter(|(key, _)| is_in_form(key));
            let values = values.map(|(key, node)| (key.clone(), node.to_json())).collect();
            Declaration { entry, name, fields, values }
        };
        entries.into_iter().map(declaration).collect()
    }

    /// The edit that adds a plain one with this name. There is none for the game itself.
    pub fn addition(self, ruleset: &Ruleset, name: &str) -> Option<Edit> {
        let section = self.section();
        let is_taken = |id: &str| ruleset.tree.section(&section).any(|(known, _)| known == id);
        let id = Catalogue::id_from(name, is_taken);
        let terrain = ruleset.landscape.terrains.keys().next();
        let value = match self {
            Self::Game => return None,
            Self::Piles => json!({ "name": name }),
            Self::Categories => json!({ "name": name, "icon": "⭐" }),
            Self::Grids => json!({ "name": name, "size": [3, 3] }),
            Self::Counters => {
                json!({ "name": name, "icon": "🪙", "per_player": true, "default": 0 })
            }
            Self::Fields => {
                json!({ "type": "number", "about": name, "show": format!("{name}: {{}}") })
            }
            Self::Terrains => json!({ "colour": "#b9a577" }),
            Self::Marks => json!({ "name": name, "icon": "⭐" }),
            Self::Regions => json!({ "name": name, "terrains": Vec::from_iter(terrain) }),
            Self::Settings => json!({ "name": name, "default": 1, "range": [0, 10], "about": "" }),
        };
        Some(Edit::Declare { entry: vec![section, id], key: None, value })
    }

    fn fields(self, ruleset: &Ruleset, entry: &[String], node: &Node) -> Vec<FormField> {
        let row =
            |key: &str, label: &str, about: &str, input| FormField::new(key, label, about, input);
        let choice = |key, label, about, named: &[(&str, &str)]| {
            let ids = named.iter().map(|(id, _)| (*id).to_owned()).collect();
            let names = named.iter().map(|&(id, name)| (id.to_owned(), name.to_owned())).collect();
            FormField { names, ..row(key, label, about, Input::Choice(ids)) }
        };
        let number = |low, high, whole| Input::Number(Some(Bounds { low, high, whole }));
        let terrains = || Input::Choices(ruleset.landscape.terrains.keys().cloned().collect());
        let amount = |key, label, about| {
            FormField { key: str::to_owned(key), ..FormField::built_in(ruleset, "count") }
                .worded(label, about)
        };
        let like_a_card =
            |key, label, about| FormField::built_in(ruleset, key).worded(label, about);
        let name = row("name", "Name", "Its title.", Input::Text);
        let icon = row("icon", "Icon", "Its symbol.", Input::Icon);
        let about = row("about", "About", "A sentence for the players.", Input::Text);
        let each = row("per_player", "One each", "Whether each player has one.", Input::Switch);
        let shape = like_a_card("shape", "Shape", "The outline of its empty places.");
        let range = [("range.0", "Lowest"), ("range.1", "Highest")]
            .map(|(key, label)| row(key, label, "The end of its slider.", Input::Number(None)));
        match self {
            Self::Game => {
                let players = || number(1.0, limits::PLAYERS as f64, true);
                let [fewest, most] =
                    [("players.0", "Fewest players"), ("players.1", "Most players")]
                        .map(|(key, label)| row(key, label, "How many can play.", players()));
                let teams =
                    amount("teams", "Teams", "With 0 each plays alone, and with 1 all together.");
                let totals = [("highest", "The highest total"), ("lowest", "The lowest total")];
                let winner = choice("winner", "Winner", "Which total wins.", &totals);
                vec![name, about, icon, fewest, most, teams, winner]
            }
            Self::Piles => {
                let faces =
                    [("up", "Everybody"), ("down", "Nobody: shuffled"), ("owner", "Its player")];
                let styles = [
                    ("stack", "A stack"),
                    ("row", "A row"),
                    ("tally", "A count"),
                    ("hidden", "Nothing"),
                ];
                let others = Vec::from_iter(
                    (ruleset.tree.section("piles").filter(|(id, _)| entry.get(1) != Some(id)))
                        .map(|(id, it)| (id.clone(), it.title(id))),
                );
                let orders = ruleset.fields.keys().map(String::as_str).chain(["kind"]);
                let orders = Vec::from_iter(orders.map(|id| (id.to_owned(), title(id))));
                let [others, orders] = [&others, &orders]
                    .map(|all| Vec::from_iter(all.iter().map(|(id, name)| (&**id, &**name))));
                let families = [("kinds", "One for each kind"), (COUNTED, "A number of piles")];
                let about = "The pile that is shuffled into it when it runs out.";
                let mut rules = vec![choice("remade_from", "Remade from", about, &others)];
                rules.extend(node.get("remade_from").map(|_| {
                    amount("leaving", "Leaving", "The cards that then stay on that pile.")
                }));
                rules.extend([
                    choice("sorted_by", "Sorted by", "The order of a face-up pile.", &orders),
                    choice("family", "Split into", "Makes it several piles.", &families),
                ]);
                if node.get("family").is_some_and(|it| it.table().is_some()) {
                    rules.extend([
                        amount("family.count", "Piles", "How many there are."),
                        amount("family.count_per_player", "For each player", "How many more."),
                    ]);
                }
                let mut rows = vec![
                    name,
                    each,
                    choice("face", "Seen by", "Who sees the cards that are put here.", &faces),
                    choice("show", "Drawn as", "How it lies on the table.", &styles),
                    amount("slots", "Room for", "The cards that fit in a row before they overlap."),
                    row(
                        "scale",
                        "Scale",
                        "How large its cards are drawn.",
                        number(0.2, 3.0, false),
                    ),
                    shape,
                    like_a_card("size", "Card size", "The size of the cards that start here."),
                    like_a_card("layout", "Card layout", "Where their title, picture and text go."),
                    row("colour", "Back colour", "The colour of their backs.", Input::Colour),
                    icon.worded("Back icon", "The symbol on their backs."),
                    row("back", "Back image", "A picture that fills their backs.", Input::Image),
                ];
                rows.splice(3..3, rules);
                rows
            }
            Self::Grids => {
                let about = "Whether cells that share only a corner are neighbours too.";
                let diagonals = row("diagonals", "Corners touch", about, Input::Switch);
                let size = [("size.0", "Columns", "Its width."), ("size.1", "Rows", "Its height.")];
                let most = [
                    ("extent.0", "Most columns", "How wide it may grow."),
                    ("extent.1", "Most rows", "How high it may grow."),
                ];
                let sides = [("size", size), ("extent", most)]
                    .into_iter()
                    .filter(|it| node.get(it.0).is_some());
                let size =
                    sides.flat_map(|it| it.1).map(|(key, label, about)| amount(key, label, about));
                let tilings = [("squares", "Squares"), ("hexagons", "Hexagons")];
                let tracks = [("winding", "To and fro"), ("loop", "Round the edge")];
                let more = [
                    choice("tiling", "Cells", "The shape of its cells.", &tilings),
                    amount("stack", "Things in a cell", "The most that one cell holds."),
                    choice("track", "Track", "Numbers its cells along a path.", &tracks),
                ];
                [name, each].into_iter().chain(size).chain(more).chain([diagonals, shape]).collect()
            }
            Self::Counters => {
                vec![
                    name,
                    icon,
                    each,
                    row("default", "Starts at", "Its first value.", Input::Number(None)),
                ]
            }
            Self::Categories => vec![name, icon, about],
            Self::Fields => {
                let types = [
                    ("number", "A number"),
                    ("switch", "Yes or no"),
                    ("text", "A text"),
                    ("kind", "A card"),
                    ("kinds", "Several cards"),
                    ("points", "Points for cards"),
                    ("category", "A row of the score sheet"),
                ];
                let is_number = node
                    .get("type")
                    .is_some_and(|it| it.to_json() == "number" || it.to_json() == "points");
                let rows = [
                    choice("type", "Holds", "What each card can have under it.", &types),
                    about,
                    row(
                        "show",
                        "Line on cards",
                        "Its words on a card, with {} for the value.",
                        Input::Text,
                    ),
                    row(
                        "corner",
                        "In the corner",
                        "Whether its value stands in a disc.",
                        Input::Switch,
                    ),
                    row("badge", "Badge", "A symbol on the cards that have it.", Input::Icon),
                ];
                let about = "How its number is written, as in a spreadsheet: 0%, +0;-0 or 000.";
                let of_numbers =
                    range.into_iter().chain([row("format", "Format", about, Input::Text)]);
                rows.into_iter().chain(of_numbers.filter(|_| is_number)).collect()
            }
            Self::Terrains => {
                let looks = [
                    ("ground", "Open ground"),
                    ("woods", "A raised patch"),
                    ("stream", "A winding line"),
                    ("pool", "A pool"),
                ];
                vec![
                    row("colour", "Colour", "Its colour.", Input::Colour),
                    choice("look", "Drawn as", "How it looks on a tile.", &looks),
                    row(
                        "meets",
                        "May touch",
                        "Other terrains that match it across an edge.",
                        terrains(),
                    ),
                ]
            }
            Self::Marks => vec![
                name,
                like_a_card(
                    "plural",
                    "Several",
                    "What several are called, if that is not regular.",
                ),
                icon,
                about,
                row(
                    "terrains",
                    "Only on",
                    "The terrains on which it belongs; any, if none.",
                    terrains(),
                ),
            ],
            Self::Regions => {
                let times = [("end", "At the end"), ("completed", "When it is completed")];
                vec![
                    name,
                    row("terrains", "Made of", "The terrains that connect into one.", terrains()),
                    choice("scored", "Scored", "When its rules give their points.", &times),
                ]
            }
            Self::Settings => {
                let setting = ruleset.setting(&entry[1..].join("."));
                let (value, has_range) = match setting.map(|setting| &setting.domain) {
                    Some(Domain::Switch) => (Some(Input::Switch), false),
                    Some(Domain::Choice(choices)) => (Some(Input::Choice(choices.clone())), false),
                    Some(Domain::Number(bounds)) => (Some(Input::Number(Some(*bounds))), true),
                    _ => (None, true),
                };
                let value = value.map(|input| row("default", "Value", "Its usual value.", input));
                let range = range.into_iter().filter(|_| has_range);
                [name, about].into_iter().chain(value).chain(range).collect()
            }
        }
    }
}

impl Declaration {
    /// The value of one of its fields; null if the TOML gives none.
    pub fn value(&self, key: &str) -> Json {
        let value = match pair(key) {
            Some((key, index)) => self.values.get(key).and_then(|pair| pair.get(index)),
            None if key == "family" && self.values.get(key).is_some_and(Json::is_object) => {
                return COUNTED.into();
            }
            None => match key.split_once('.') {
                Some((key, inner)) => self.values.get(key).and_then(|table| table.get(inner)),
                None => self.values.get(key),
            },
        };
        let usual = match key {
            "name" => self.name.clone().into(),
            "face" => "up".into(),
            "winner" => "highest".into(),
            "show" if self.entry.first().is_some_and(|it| it == "piles") => "stack".into(),
            "slots" => 4.into(),
            "scale" | "stack" => 1.into(),
            "tiling" => "squares".into(),
            "look" => "ground".into(),
            "scored" => "end".into(),
            _ => Json::Null,
        };
        value.cloned().unwrap_or(usual)
    }

    /// The edit that gives one of its fields a value, or with null takes it away.
    pub fn edit(&self, key: &str, value: Json) -> Edit {
        let is_setting = self.entry.first().is_some_and(|section| section == "settings");
        let (key, value) = match pair(key) {
            Some((key, index)) => {
                let mut items = [0, 1].map(|at| self.value(&format!("{key}.{at}")));
                // A range that takes fractions says so by how it is written.
                let is_fraction = items[index].is_f64();
                items[index] = if is_fraction { value.as_f64().into() } else { value };
                let number = |at: usize| items[at].as_f64().unwrap_or(0.0);
                let usual = [json!(number(1).min(0.0) as i64), json!(number(0).max(10.0) as i64)];
                let items = items.into_iter().zip(usual);
                (
                    key,
                    items.map(|(item, usual)| if item.is_null() { usual } else { item }).collect(),
                )
            }
            None if key == "family" && value == COUNTED => (key, json!({ "count": 2 })),
            None if let Some((key, inner)) = key.split_once('.') => {
                let mut table =
                    self.values.get(key).and_then(Json::as_object).cloned().unwrap_or_default();
                table.insert(inner.to_owned(), if value.is_null() { 0.into() } else { value });
                (key, table.into())
            }
            None if !is_setting && value.is_null() && key == "default" => (key, 0.into()),
            None if is_setting && value.is_null() && key == "default" => (key, false.into()),
            None if is_setting && value.is_null() && key == "about" => (key, "".into()),
            None => (key, value),
        };
        Edit::Declare { entry: self.entry.clone(), key: Some(key.to_owned()), value }
    }

    /// The edit that takes it out, unless it is the game itself.
    pub fn removal(&self) -> Option<Edit> {
        let edit = Edit::Declare { entry: self.entry.clone(), key: None, value: Json::Null };
        (!self.entry.is_empty()).then_some(edit)
    }
}

/// The key of a pair, and the index of the item that `key` names.
fn pair(key: &str) -> Option<(&str, usize)> {
    let (key, index) = key.split_once('.')?;
    Some((key, index.parse().ok().filter(|&index| index < 2)?))
}
