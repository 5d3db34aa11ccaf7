//! Makes the table for an object, with its methods and the fields that never change.

use mlua::{Function, Lua, RegistryKey, Table};
use serde_json::Value as Json;

use super::class::ObjectClass;
use crate::ruleset::Facing;
use crate::ruleset::{FieldType, Ruleset, reserved};
use crate::script::json::to_lua;
use crate::script::vm::Handle;
use crate::state::{KindId, Layout, Object, Seat, State};
use crate::{Problem, Result};

/// Finds or makes the table of another object.
type Tables<'a> = &'a dyn Fn(Object) -> mlua::Result<Table>;

pub(in crate::script) struct TableBuilder {
    /// For each class, a table to copy.
    templates: Vec<Table>,
    copy: Function,
    variables: Function,
    /// The table of each kind: its id, name and fields.
    kinds: Vec<RegistryKey>,
}

impl TableBuilder {
    /// Also gives the rules their `kinds` and `settings`.
    pub fn new(lua: &Lua, ruleset: &Ruleset, host: &Table) -> Result<Self> {
        check_names(ruleset)?;
        let (strict, globals): (Function, Table) = (host.get("strict")?, host.get("globals")?);
        let mut kinds: Vec<Table> = Vec::new();
        for (id, kind) in &ruleset.kinds {
            let table = lua.create_table_from([("kind", id.as_str()), ("name", &kind.name)])?;
            for (key, field) in &ruleset.fields {
                let value = kind.fields.get(key).cloned().unwrap_or_else(|| absent(field.kind));
                table.raw_set(key.as_str(), to_lua(lua, &value)?)?;
            }
            kinds.push(table);
        }
        let by_id = lua.create_table()?;
        for ((id, kind), fields) in ruleset.kinds.iter().zip(&kinds) {
            let id_of = |index| ruleset.kinds.get_index(index).map(|(id, _)| id.as_str());
            let shown = kind.footprint.iter().flat_map(|it| &it.kinds).map(|&it| id_of(it));
            let table = lua.create_table_from([("counts_as", id_of(kind.piece.counts_as))])?;
            table.raw_set("covers", to_lua(lua, &shown.collect())?)?;
            fields.for_each(|key: mlua::Value, value: mlua::Value| table.raw_set(key, value))?;
            by_id.raw_set(id.as_str(), strict.call::<Table>((table, "field"))?)?;
        }
        globals.raw_set("kinds", strict.call::<Table>((by_id, "card, tile or piece"))?)?;

        let new_group = || strict.call::<Table>((lua.create_table()?, "setting"));
        let settings = new_group()?;
        let mut groups = vec![settings.clone()];
        for setting in ruleset.settings().filter(|setting| setting.declared) {
            let (mut group, mut path) = (settings.clone(), setting.key.as_str());
            while let Some((name, rest)) = path.split_once('.') {
                let inner = group.raw_get::<Option<Table>>(name)?.map_or_else(new_group, Ok)?;
                group.raw_set(name, &inner)?;
                groups.push(inner.clone());
                (group, path) = (inner, rest);
            }
            group.raw_set(path, to_lua(lua, &setting.value)?)?;
        }
        groups.iter().for_each(|group| group.set_readonly(true));
        globals.raw_set("settings", settings)?;
        Ok(Self {
            templates: templates(lua, ruleset, &host.get("templates")?)?,
            copy: host.get("copy")?,
            variables: host.get("variables")?,
            kinds: kinds
                .iter()
                .map(|kind| lua.create_registry_value(kind))
                .collect::<mlua::Result<_>>()?,
        })
    }

    /// The table of the fields that every item of a kind has.
    pub fn kind(&self, kind: KindId) -> Handle {
        Handle::of(&self.kinds[usize::from(kind)])
    }

    /// A table with the methods of an object's class.
    pub fn blank(&self, state: &State, object: Object) -> mlua::Result<Table> {
        self.copy.call(&self.templates[ObjectClass::of(state, object) as usize])
    }

    /// A designer's places and fields are set last, so that they win over members of their names.
    pub fn fill(
        &self,
        lua: &Lua,
        state: &State,
        object: Object,
        table: &Table,
        tables: Tables<'_>,
    ) -> mlua::Result<()> {
        let (layout, ruleset) = (&state.layout, state.ruleset());
        let list = |objects: &mut dyn Iterator<Item = Object>| {
            let list =
                lua.create_sequence_from(objects.map(tables).collect::<mlua::Result<Vec<_>>>()?)?;
            list.set_readonly(true);
            Ok::<_, mlua::Error>(list)
        };
        match object {
            Object::Game => {
                table.raw_set(
                    "players",
                    list(&mut (0..layout.players as Seat).map(Object::Player))?,
                )?;
                let categories = ruleset.categories().iter().map(|category| category.id.as_str());
                table.raw_set("categories", to_lua(lua, &categories.collect())?)?;
                let decks = layout.place_ids().filter(|&place| {
                    let is_down =
                        layout.rule(place).pile().is_some_and(|it| it.face == Facing::Down);
                    is_down && layout.owner(place).is_none()
                });
                table.raw_set("decks", list(&mut decks.map(Object::Place))?)?;
                self.add_belongings(layout, None, table, tables)
            }
            Object::Player(seat) => {
                table.raw_set("number", seat + 1)?;
                table.raw_set("team", ruleset.team(seat.into()).unwrap_or(seat.into()) + 1)?;
                table.raw_set(
                    "next",
                    tables(Object::Player((seat + 1) % layout.players as Seat))?,
                )?;
                self.add_belongings(layout, Some(seat), table, tables)
            }
            Object::Place(place) => {
                table.raw_set("id", layout.place_id(place))?;
                let Some(grid) = layout.rule(place).grid() else { return Ok(()) };
                table.raw_set("columns", grid.columns)?;
                table.raw_set("rows", grid.rows)?;
                let mut cells = grid.cell_ids().map(|cell| Object::Cell(place, cell));
                table.raw_set("cells", list(&mut cells)?)
            }
            Object::Cell(grid, cell) => {
                let [x, y] = layout.cell_position(grid, cell);
                let absent = layout.rule(grid).grid().map_or(0, |it| {
                    it.cells[..cell.into()].iter().filter(|it| it.is_none()).count() as u16
                });
                [("x", x), ("y", y), ("index", cell + 1 - absent)]
                    .into_iter()
                    .try_for_each(|(k, v)| table.raw_set(k, v))?;
                table.raw_set("grid", tables(Object::Place(grid))?)
            }
            // All that an item shows can change, as a sampled game may give it another kind.
            Object::Item(_) => Ok(()),
            Object::Zone(tile, _) => table.raw_set("tile", tables(Object::Item(tile))?),
            Object::Region(region) => {
                let rule = ruleset.landscape.regions.get_index(usize::from(region.rule));
                table.raw_set("kind", rule.map(|(id, _)| id.as_str()))
            }
            Object::Placement(at) => {
                let round = layout.tiling(at.place).turns();
                table.raw_set("place", tables(Object::Place(at.place))?)?;
                table.raw_set("flipped", at.turns >= round)?;
                let fields = [("x", at.x), ("y", at.y), ("rotation", (at.turns % round).into())];
                fields.into_iter().try_for_each(|(key, value)| table.raw_set(key, value))
            }
        }
    }

    /// The variables and places of the game, or of one player.
    fn add_belongings(
        &self,
        layout: &Layout,
        owner: Option<Seat>,
        table: &Table,
        tables: Tables<'_>,
    ) -> mlua::Result<()> {
        table.raw_set("vars", self.variables.call::<Table>(table)?)?;
        let mut places = layout.place_ids().filter(|&place| layout.owner(place) == owner);
        places.try_for_each(|place| {
            table.raw_set(layout.place_id(place), tables(Object::Place(place))?)
        })
    }
}

/// Compiled code finds a method at once only if no other key has its slot, so these leave room.
fn templates(lua: &Lua, ruleset: &Ruleset, by_name: &Table) -> mlua::Result<Vec<Table>> {
    let roomy = |class: ObjectClass| {
        let slots = match class {
            ObjectClass::Game
            | ObjectClass::Player
            | ObjectClass::Pile
            | ObjectClass::Grid
            | ObjectClass::Board => 256,
            ObjectClass::Card => (32 + ruleset.fields.len()).max(64),
            ObjectClass::Zone | ObjectClass::Region => 32,
            ObjectClass::Cell | ObjectClass::Placement => 0,
        };
        let (table, methods) =
            (lua.create_table_with_capacity(0, slots)?, by_name.raw_get::<Table>(class.name())?);
        methods.for_each(|key: mlua::Value, method: mlua::Value| table.raw_set(key, method))?;
        table.set_metatable(methods.metatable()).map(|()| table)
    };
    ObjectClass::ALL.into_iter().map(roomy).collect()
}

/// The value of a field that a component leaves out.
fn absent(field: FieldType) -> Json {
    match field {
        FieldType::Number => 0.into(),
        FieldType::Kinds | FieldType::Points => Json::Array(Vec::new()),
        FieldType::Switch | FieldType::Text | FieldType::Category | FieldType::Kind => false.into(),
    }
}

/// Places and fields become members of Lua objects, so they must not hide those of format 1.
fn check_names(ruleset: &Ruleset) -> Result<()> {
    let places = ruleset.places.iter().map(|(id, place)| match place.per_player {
        true => (id, "player", &reserved::PLAYER_MEMBERS[..], &place.node),
        false => (id, "game", &reserved::GAME_MEMBERS[..], &place.node),
    });
    let fields = ruleset.tree.section("fields");
    let fields = fields.map(|(id, node)| (id, "card", &reserved::CARD_MEMBERS[..], node));
    match places.chain(fields).find(|(id, _, members, _)| members.contains(&id.as_str())) {
        Some((id, owner, _, node)) => {
            let problem = Problem::new(format!("in Lua, {owner}.{id} has a meaning already"));
            Err(problem.with_help("choose another id").at(node.key_location()))
        }
        None => Ok(()),
    }
}
