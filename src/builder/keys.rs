//! The typed keys of what is being built, and the way to each of them.

use serde_json::{Map, Value as Json};

use crate::Result;
use crate::language::menus::KeyInput;
use crate::language::resolve::Resolver;
use crate::language::syntax::{
    COURSE_SECTIONS, ConditionKeys, CourseKeys, EffectKeys, Key, KeyId, List, NumberKeys, RuleKeys,
    Slot, Syntax, TitledSlot,
};
use crate::language::words::{Phrase, Words};
use crate::ruleset::Ruleset;

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a draft has only one")]
pub(super) enum DraftKeys {
    Rule(Key<RuleKeys>),
    /// A card with a condition.
    Goal {
        /// The card's keys that no menu changes.
        card: Map<String, Json>,
        /// Its fields that are numbers.
        numbers: Vec<(String, Key<NumberKeys>)>,
        when: Key<List<ConditionKeys>>,
    },
    Effect {
        /// The id of the component that carries it.
        carrier: Option<String>,
        keys: Key<EffectKeys>,
    },
    /// One section of the course. The others have no value.
    Course {
        section: &'static str,
        keys: CourseKeys,
    },
}

impl DraftKeys {
    pub fn rule(ruleset: &Ruleset, keys: &Json) -> Result<Self> {
        Key::read(&ruleset.tree.with_json(keys)).map(Self::Rule)
    }

    pub fn goal(ruleset: &Ruleset, keys: &Json) -> Result<Self> {
        let mut card = keys.as_object().cloned().unwrap_or_default();
        let when = Key::read(&ruleset.tree.with_json(&card.shift_remove("when").into()))?;
        let mut numbers = Vec::new();
        card.retain(|key, value| {
            let number = value.as_f64().filter(|_| ruleset.fields.contains_key(key));
            numbers.extend(number.map(|it| (key.clone(), NumberKeys::Plain(it).into())));
            number.is_none()
        });
        Ok(Self::Goal { card, numbers, when })
    }

    pub fn effect(ruleset: &Ruleset, carrier: Option<&str>, keys: &Json) -> Result<Self> {
        let keys = Key::read(&ruleset.tree.with_json(keys))?;
        Ok(Self::Effect { carrier: carrier.map(str::to_owned), keys })
    }

    pub fn course(ruleset: &Ruleset, section: &'static str, keys: &Json) -> Result<Self> {
        let mut own = keys.as_object().cloned().unwrap_or_default();
        // How soon something ends goes with the condition on which it does.
        if !own.contains_key("until") && !own.contains_key("when") {
            own.shift_remove("then");
        }
        let whole = Json::from_iter([(section, own)]);
        Ok(Self::Course { section, keys: CourseKeys::read(&ruleset.tree.with_json(&whole))? })
    }

    pub fn write(&self) -> Json {
        match self {
            Self::Course { section, keys } => keys.write()[section].take(),
            Self::Rule(keys) => keys.write(),
            Self::Effect { keys, .. } => keys.write(),
            Self::Goal { card, numbers, when } => {
                let numbers = numbers.iter().map(|(id, number)| (id.clone(), number.write()));
                card.clone()
                    .into_iter()
                    .chain(numbers)
                    .chain([("when".to_owned(), when.write())])
                    .collect()
            }
        }
    }

    /// The same sort of thing with other keys.
    pub fn reread(&self, ruleset: &Ruleset, keys: &Json) -> Result<Self> {
        match self {
            Self::Rule(_) => Self::rule(ruleset, keys),
            Self::Goal { .. } => Self::goal(ruleset, keys),
            Self::Course { section, .. } => Self::course(ruleset, section, keys),
            Self::Effect { carrier, .. } => Self::effect(ruleset, carrier.as_deref(), keys),
        }
    }

    /// The keys as they would be read from a file, if they have no mistake.
    pub fn checked(&self, ruleset: &Ruleset) -> Result<Self> {
        let (keys, mut resolver) = (self.reread(ruleset, &self.write())?, Resolver::new(ruleset));
        match (&keys, self) {
            (Self::Rule(rule), _) => {
                rule.get().into_iter().try_for_each(|it| resolver.check_rule(it))?;
            }
            (Self::Goal { when, numbers, .. }, Self::Goal { numbers: before, .. }) => {
                resolver.all_of(when)?;
                if numbers.len() != before.len() {
                    return Err(crate::Problem::new("a card's field is a plain number"));
                }
            }
            (Self::Course { keys, .. }, _) => resolver.read_course(keys.clone())?,
            _ => keys
                .as_effect(ruleset)
                .into_iter()
                .try_for_each(|(carrier, it)| resolver.check_effect(carrier, it))?,
        }
        Ok(keys)
    }

    /// Its keys and the index of its carrier, if it is an effect.
    pub fn as_effect(&self, ruleset: &Ruleset) -> Option<(Option<usize>, &EffectKeys)> {
        let Self::Effect { carrier, keys } = self else { return None };
        Some((carrier.as_ref().and_then(|id| ruleset.kinds.get_index_of(id)), keys.get()?))
    }

    pub fn phrase<'a>(&'a self, ruleset: &Ruleset, words: Words<'a>) -> Phrase {
        match self {
            Self::Rule(keys) => keys.get().map(|it| words.rule(it)).into(),
            Self::Goal { when, .. } => words.card(when),
            Self::Course { section, keys } => words.section(keys, section),
            Self::Effect { .. } => {
                self.as_effect(ruleset).map(|(carrier, it)| words.effect(carrier, it)).into()
            }
        }
    }

    pub fn slots(&mut self) -> Vec<TitledSlot<'_>> {
        match self {
            Self::Rule(keys) => vec![("The rule", keys)],
            Self::Effect { keys, .. } => vec![("The effect", keys)],
            Self::Course { section, keys } => {
                let all = keys.slots().into_iter().zip(COURSE_SECTIONS);
                all.filter(|it| it.1 == *section).map(|it| it.0).collect()
            }
            Self::Goal { numbers, when, .. } => {
                let numbers = numbers.iter_mut().map(|(_, number)| ("Printed number", number as _));
                numbers.chain([("Condition", when as _)]).collect()
            }
        }
    }

    /// The key that is reached by taking, at each level, the slot with that index.
    pub fn at(&mut self, path: &[usize]) -> Option<&mut dyn Slot> {
        let (first, rest) = path.split_first()?;
        let root = self.slots().into_iter().nth(*first)?.1;
        rest.iter().try_fold(root, |slot, &index| Some(slot.inside().into_iter().nth(index)?.1))
    }

    /// Gives each key an id, and lists them by that. The first entry stands for no key.
    pub fn outline(&mut self) -> Vec<KeyEntry> {
        let mut all = vec![KeyEntry::default()];
        add_entries(self.slots(), 0, &mut all);
        all
    }
}

/// One key of a draft, or one item of a list.
#[derive(Clone, Debug, Default)]
pub(super) struct KeyEntry {
    pub title: &'static str,
    pub path: Vec<usize>,
    pub is_item: bool,
    pub value: Json,
    pub input: Option<KeyInput>,
    pub children: Vec<KeyId>,
}

impl KeyEntry {
    pub fn is_step(&self) -> bool {
        self.is_item && self.input == Some(KeyInput::Step) && !self.value.is_null()
    }
}

fn add_entries(slots: Vec<TitledSlot<'_>>, parent: KeyId, all: &mut Vec<KeyEntry>) {
    for (index, (title, slot)) in slots.into_iter().enumerate() {
        let (id, is_item) = (all.len(), title.is_empty());
        *slot.id() = id;
        all[parent].children.push(id);
        all.push(KeyEntry {
            title: if is_item { all[parent].title } else { title },
            path: [&all[parent].path[..], &[index]].concat(),
            is_item,
            value: slot.written(),
            input: Some(slot.input()),
            children: Vec::new(),
        });
        add_entries(slot.inside(), id, all);
    }
}
