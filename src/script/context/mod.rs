//! A game as the rules work on it: calling them, playing turns and awarding points.

mod asking;
mod awards;
mod stored;
mod together;
mod turns;

use std::cell::{Cell, OnceCell, RefCell};
use std::sync::Arc;

use mlua::RegistryKey;
use rustc_hash::FxHashMap;

pub(super) use self::turns::{Listing, Verdict};
use super::effects::Trigger;
use super::fault;
use super::mirror::Mirror;
use super::program::{Program, Rule};
use super::vm::{Datum, Handle, Stack, StackSlot, Vm};
use crate::ruleset::Ruleset;
use crate::state::{At, Item, ItemId, Journal, Layout, Object, Seat, Seats, Stage, State, Value};
use crate::{Problem, Result, limits};

/// What rules and the functions that they call work on.
pub(super) struct Context {
    // Declared before `vm`, so that their references are dropped while it is still open.
    pub mirror: Mirror,
    pub program: OnceCell<Program>,
    pub vm: Vm,
    pub layout: Arc<Layout>,
    /// The state that the engine has put in for the present call.
    pub state: RefCell<State>,
    /// What every game starts from.
    pub unplayed: State,
    pub journal: RefCell<Option<Journal>>,
    pub mode: Cell<Mode>,
    /// Where in the list of interruptions those that the present rule asks for go.
    pub interruption_slot: Cell<usize>,
    /// The last error that a native function raised, in full. Lua carries only its message.
    pub raised: RefCell<Option<Problem>>,
    /// The ids that rules have used, by [`IdList::key`], each with its position.
    pub names: RefCell<FxHashMap<usize, usize>>,
    /// What the last action moved.
    pub moves: RefCell<Vec<Move>>,
    /// The awards, moves, rolls and announcements of the present action, or count of the scores.
    pub events: Cell<usize>,
    /// Whether `pairs` has put things in the order of their ids, which follows their kinds.
    pub sorted_by_id: Cell<bool>,
    /// Whether the points for the end of the game are being worked out.
    pub is_scoring: Cell<bool>,
    pub secret_use: Cell<SecretUse>,
    /// The player whose action or step is being played.
    pub actor: Cell<Seat>,
    /// The effects that the rule or step in hand has set off.
    pub triggered: RefCell<Vec<Trigger>>,
}

/// What Lua has done with secret variables.
#[derive(Clone, Copy, Default)]
pub(crate) struct SecretUse {
    /// The seats whose variables it has read or written.
    pub owners: Seats,
    pub has_written: bool,
}

/// A list of ids.
#[derive(Clone, Copy, Debug)]
pub(super) enum IdList {
    Kinds,
    Phases,
    Categories,
    Marks,
    Regions,
    Terrains,
    Variables,
}

/// An item's change of place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub item: ItemId,
    pub from: At,
    pub to: At,
}

/// What a rule may do to the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mode {
    Look,
    Score,
    Change,
    /// As `Change`, and it may play actions too.
    Arrange,
}

/// Something to pass to a rule after `game`.
#[derive(Clone, Copy)]
pub(super) enum Argument<'a> {
    Object(Object),
    Value(&'a Value),
    List(&'a [Object]),
    Stored(&'a RegistryKey),
}

impl IdList {
    /// One number for an id of this list, as the last three bits of a text's address are free.
    pub fn key(self, text: StackSlot<'_>) -> usize {
        text.address() | self as usize
    }

    /// What one of its entries is called, and their ids.
    pub fn ids(self, context: &Context) -> Result<(&'static str, Vec<&String>)> {
        let (ruleset, landscape) = (context.ruleset(), &context.ruleset().landscape);
        Ok(match self {
            Self::Kinds => ("card, tile or piece", ruleset.kinds.keys().collect()),
            Self::Phases => {
                ("phase", context.program()?.own_phases().iter().map(|it| &it.name).collect())
            }
            Self::Categories => {
                ("category", ruleset.categories().iter().map(|it| &it.id).collect())
            }
            Self::Marks => ("mark", landscape.marks.keys().collect()),
            Self::Regions => ("region", landscape.regions.keys().collect()),
            Self::Terrains => ("terrain", landscape.terrains.keys().collect()),
            Self::Variables => ("variable", ruleset.variables.keys().collect()),
        })
    }
}

impl Context {
    pub fn ruleset(&self) -> &Ruleset {
        &self.layout.ruleset
    }

    pub fn program(&self) -> Result<&Program> {
        self.program.get().ok_or_else(|| Problem::new("there is no game yet while the rules load"))
    }

    /// Calls a rule, and has `read` make something of what it returns.
    pub fn run<R>(
        &self,
        rule: &Rule,
        mode: Mode,
        arguments: &[Argument<'_>],
        read: impl FnOnce(StackSlot<'_>) -> Result<R>,
    ) -> Result<R> {
        let outer_mode = self.mode.replace(mode);
        let is_nested = self.mirror.enter(&self.vm, &self.state);
        let push = |stack: &Stack<'_>| {
            for argument in arguments {
                match *argument {
                    Argument::Object(object) => self.push_object(stack, object),
                    Argument::Value(value) => self.push(stack, value),
                    Argument::List(objects) => {
                        let (state, objects) = (self.state.borrow(), objects.iter());
                        stack
                            .push_list(objects.map(|&it| self.mirror.handle(&self.vm, &state, it)));
                    }
                    Argument::Stored(key) => stack.push(Datum::Stored(Handle::of(key))),
                }
            }
        };
        let outcome = self.vm.call(&rule.function, push, read);
        self.mirror.leave(is_nested);
        self.mode.set(outer_mode);
        let remembered =
            self.program.get().map_or(Ok(()), |program| program.captures.check(&self.vm));
        let result = outcome.unwrap_or_else(|failure| {
            Err(fault::explain(self.ruleset(), self.raised.take(), failure))
        });
        let result = result.and_then(|result| remembered.map(|()| result));
        result.map_err(|problem| problem.at(rule.location.clone()))
    }

    pub fn push(&self, stack: &Stack<'_>, value: &Value) {
        match value {
            Value::Nil => stack.push(Datum::Nil),
            Value::Switch(on) => stack.push(Datum::Switch(*on)),
            Value::Number(number) => stack.push(Datum::Number(number.get())),
            Value::Text(text) => stack.push(Datum::Text(text)),
            Value::Object(object) => self.push_object(stack, *object),
            // Making a table fails only if the computer is out of memory; the rule then meets a nil.
            Value::Table(_) => {
                match self.to_lua(value).and_then(|it| self.vm.lua.create_registry_value(it)) {
                    Ok(key) => stack.push(Datum::Stored(Handle::of(&key))),
                    Err(_) => stack.push(Datum::Nil),
                }
            }
        }
    }

    #[inline]
    pub fn push_object(&self, stack: &Stack<'_>, object: Object) {
        stack.push(Datum::Stored(self.mirror.handle(&self.vm, &self.state.borrow(), object)));
    }

    /// Reads something that can be stored in the state: anything but a plain table or function.
    pub fn read(&self, slot: StackSlot<'_>) -> Result<Value> {
        if let Some(object) = self.mirror.object(slot) {
            Ok(Value::Object(object))
        } else if slot.is_nil() {
            Ok(Value::Nil)
        } else if let Some(on) = slot.switch() {
            Ok(Value::Switch(on))
        } else if let Some(number) = slot.number() {
            Value::number(number)
                .ok_or_else(|| Problem::new("this is not a number: was it divided by 0?"))
        } else if let Some(text) = slot.text() {
            Ok(Value::Text(fault::shortened(text).into()))
        } else {
            Err(Problem::new(format!("{} cannot be used here", slot.sort()))
                .with_help("give a number, text, true or false, or something on the table"))
        }
    }

    /// Changes the table in any way.
    pub fn rearrange<R>(&self, work: impl FnOnce(&mut State) -> Result<R>) -> Result<R> {
        let result = work(&mut self.state.borrow_mut());
        self.mirror.sync(&self.vm, &self.state.borrow());
        result
    }

    /// Changes one item, and notes it as part of the last move.
    pub fn touch(&self, item: ItemId, work: impl FnOnce(&mut State) -> Result<()>) -> Result<()> {
        let before = *self.state.borrow().item(item);
        // Otherwise more may change than the item and the two places that it moves between.
        let is_alone = !matches!(before.at, At::Board(_))
            && !self.layout.has_footprints
            && self.state.borrow().extras.riders.is_empty();
        work(&mut self.state.borrow_mut())?;
        self.mirror.sync_item(&self.vm, &self.state.borrow(), item, before.at);
        if !is_alone {
            self.mirror.sync(&self.vm, &self.state.borrow());
        }
        self.note_change(item, before)
    }

    /// Notes what has become of an item, for the log and for its effects.
    #[inline]
    pub fn note_change(&self, item: ItemId, before: Item) -> Result<()> {
        let to = self.state.borrow().item(item).at;
        if to != before.at && self.moves.borrow().len() < limits::EVENTS {
            self.moves.borrow_mut().push(Move { item, from: before.at, to });
        }
        self.notice(item, before);
        self.record(|journal| journal.touched.push(item))
    }

    /// Counts an event, and writes it to the journal if one is being kept.
    #[inline]
    pub fn record(&self, write: impl FnOnce(&mut Journal)) -> Result<()> {
        if self.events.replace(self.events.get() + 1) >= limits::EVENTS {
            return Err(too_many_events());
        }
        if let Some(journal) = self.journal.borrow_mut().as_mut() {
            write(journal);
        }
        Ok(())
    }
}

#[cold]
fn too_many_events() -> Problem {
    Problem::new(format!(
        "this is over the limit of {} awards, moves, rolls and announcements in one action",
        limits::EVENTS
    ))
    .with_help("look for a loop that goes on for too long, or add points up and award them once")
}

/// The arguments with which every rule of a phase begins.
pub(super) fn actors(stage: Stage) -> [Argument<'static>; 2] {
    [Argument::Object(Object::Game), Argument::Object(Object::Player(stage.seat))]
}
