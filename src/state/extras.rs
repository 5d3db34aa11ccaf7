//! What is attached to the things on the table: those that stand on them, and their variables.

use std::sync::Arc;

use super::{At, ItemId, Object, PlaceId, State, Value};
use crate::ruleset::Facing;
use crate::{Problem, Result, limits};

/// Most games have none of these, so states share them until one changes.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Extras {
    /// Each cell's items but the top one, from the bottom up.
    pub covered: Vec<(PlaceId, u16, ItemId)>,
    /// The items that stand on other items, in the order in which they came.
    pub riders: Vec<ItemId>,
    /// The variables that have been set on cards, cells and zones, sorted.
    values: Vec<((Object, usize), Value)>,
}

impl Extras {
    pub(super) fn rename(&mut self, rename: impl Fn(&mut ItemId) + Copy) {
        self.covered.iter_mut().map(|it| &mut it.2).chain(&mut self.riders).for_each(rename);
        for ((bearer, _), value) in &mut self.values {
            bearer.item_mut().into_iter().for_each(rename);
            value.visit_items(&mut |item| rename(item));
        }
        self.values.sort_by_key(|(key, _)| *key);
    }

    pub(super) fn values(&self) -> impl Iterator<Item = &Value> {
        self.values.iter().map(|(_, value)| value)
    }
}

impl State {
    pub(super) fn extras_mut(&mut self) -> &mut Extras {
        Arc::make_mut(&mut self.extras)
    }

    /// A variable of a card, cell or zone.
    pub(crate) fn value_on(&self, bearer: Object, variable: usize) -> Value {
        let values = &self.extras.values;
        if let Ok(index) = values.binary_search_by_key(&(bearer, variable), |(key, _)| *key) {
            return values[index].1.clone();
        }
        let sort = match bearer {
            Object::Cell(grid, cell) => self.layout.rule(grid).grid().and_then(|it| it.sort(cell)),
            _ => None,
        };
        let own = sort.and_then(|sort| sort.variables.iter().find(|it| it.0 == variable));
        Value::from_json(
            own.map(|it| &it.1).or(self.ruleset().variables[variable].default.as_ref()),
        )
    }

    pub(crate) fn set_value_on(
        &mut self,
        bearer: Object,
        variable: usize,
        value: Value,
    ) -> Result<()> {
        bearer.item().into_iter().try_for_each(|item| self.check_on_table(item))?;
        let values = &mut self.extras_mut().values;
        match values.binary_search_by_key(&(bearer, variable), |(key, _)| *key) {
            Ok(index) => values[index].1 = value,
            Err(index) => values.insert(index, ((bearer, variable), value)),
        }
        Ok(())
    }

    /// What stands directly on an item.
    pub(crate) fn riders(&self, item: ItemId) -> impl Iterator<Item = ItemId> {
        self.extras.riders.iter().copied().filter(move |&it| self.item(it).at == At::On(item))
    }

    /// An item, then what it stands on, and so on down.
    pub(crate) fn bearers(&self, item: ItemId) -> impl Iterator<Item = ItemId> {
        std::iter::successors(Some(item), |&item| match self.item(item).at {
            At::On(below) => Some(below),
            _ => None,
        })
    }

    /// How many things stand on an item, or on those that do.
    pub(crate) fn load(&self, item: ItemId) -> usize {
        self.extras
            .riders
            .iter()
            .filter(|&&it| self.bearers(it).skip(1).any(|it| it == item))
            .count()
    }

    /// How many things its stack has, up to and with itself.
    pub(crate) fn level(&self, item: ItemId) -> usize {
        let lowest = self.bearers(item).last().unwrap_or(item);
        let below = match self.item(lowest).at {
            At::Cell(grid, cell) => {
                self.stack_at(grid, cell).take_while(|&it| it != lowest).count()
            }
            _ => 0,
        };
        below + self.bearers(item).count()
    }

    pub(super) fn check_bearer(&self, item: ItemId, bearer: ItemId) -> Result<()> {
        self.check_on_table(bearer)?;
        if self.bearers(bearer).any(|below| below == item) {
            return Err(Problem::new("nothing can stand on itself, or on what stands on it"));
        } else if self.bearers(bearer).count() + self.load(item) >= limits::STACK {
            let limit = limits::STACK;
            return Err(Problem::new(format!(
                "this is over the limit of {limit} things in a stack"
            )));
        }
        Ok(())
    }

    /// Anything attached to a card in a hand or a deck would tell which card it is.
    fn check_on_table(&self, item: ItemId) -> Result<()> {
        match self.item(item).at {
            At::Pile(pile) if self.facing(pile) == Some(Facing::Up) => Ok(()),
            At::Pile(_) | At::Waiting(_) | At::Removed => Err(Problem::new(
                "only a thing that is on the table can carry things and variables",
            )
            .with_help("move it to a grid, a board or a face-up pile first")),
            _ => Ok(()),
        }
    }

    /// For an item that leaves the table: its variables start afresh, and its riders go home.
    #[inline]
    pub(super) fn shed(&mut self, item: ItemId) {
        if self.extras.values.iter().any(|((bearer, _), _)| bearer.item() == Some(item)) {
            self.extras_mut().values.retain(|((bearer, _), _)| bearer.item() != Some(item));
        }
        if !self.extras.riders.is_empty() {
            for rider in Vec::from_iter(self.riders(item)) {
                self.shed(rider);
                self.send_home(rider);
            }
        }
    }
}
