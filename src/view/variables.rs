//! Shows variables: as counters on the table, and as tags on the things that have them.

use super::blocks::ShownVariable;
use super::scene::Sprite;
use super::sprites::Sprites;
use crate::art::{CardArt, Colour, Face, Icon, Picture, Shape, Tag};
use crate::ruleset::Bearer;
use crate::state::{Object, Value};

impl Sprites<'_> {
    /// What a counter holds, unless that is another player's secret.
    pub fn shown_value(
        &self,
        ShownVariable { variable, owner, .. }: ShownVariable,
    ) -> Option<&Value> {
        let state = self.state;
        let is_hidden =
            state.ruleset().variables[variable].is_secret && owner.map(usize::from) != self.viewer;
        (!is_hidden)
            .then(|| &state.variables[variable * state.players() + usize::from(owner.unwrap_or(0))])
    }

    pub fn counter(&self, &counter: &ShownVariable) -> Sprite {
        let (rule, rect) = (&self.state.ruleset().variables[counter.variable], counter.rect);
        let words = self.shown_value(counter).map_or("?".to_owned(), |value| self.words(value));
        let (icon, name) = match rule.shown.clone().unwrap_or_default() {
            Icon::None => (Icon::Text(words.clone()), String::new()),
            // The number is what must be read across the table.
            Icon::Text(icon) => (Icon::Text(words.clone()), icon),
            icon => (icon, words.clone()),
        };
        let (image, lines, badges, value) = Default::default();
        let (colour, shape) = (Colour::PAPER, Shape::Square);
        let mut sprite = self.sprite(None, rect, shape);
        sprite.show(
            Face::Card(CardArt { name, icon, colour, image, lines, badges, value, shape }).into(),
        );
        sprite.name = format!("{}: {words}", rule.name);
        sprite.about.extend(Some(rule.about.clone()).filter(|about| !about.is_empty()));
        sprite
    }

    /// Adds the variables that a card, cell or zone shows, unless they are nil, false or 0.
    pub fn tag(&self, sprite: &mut Sprite, thing: Object) {
        let bearer = match thing {
            Object::Cell(..) => Bearer::Cells,
            Object::Zone(..) => Bearer::Zones,
            _ => Bearer::Cards,
        };
        let mut tags = Vec::new();
        for (index, rule) in self.state.ruleset().variables.values().enumerate() {
            let Some(icon) = rule.shown.as_ref().filter(|_| rule.on == Some(bearer)) else {
                continue;
            };
            let value = self.state.value_on(thing, index);
            if value.amount() != 0.0 {
                let is_plain = value == Value::Switch(true) && *icon != Icon::None;
                let text = if is_plain { String::new() } else { self.words(&value) };
                sprite.about.push(
                    format!("{}: {}. {}", rule.name, self.words(&value), rule.about)
                        .trim_end()
                        .to_owned(),
                );
                tags.push(Tag { icon: icon.clone(), text });
            }
        }
        if !tags.is_empty() {
            let picture =
                sprite.picture.take().unwrap_or_else(|| Picture::from(Face::Icon(Icon::None)));
            sprite.show(picture.tagged(tags));
        }
    }

    fn words(&self, value: &Value) -> String {
        match value {
            Value::Switch(on) => if *on { "yes" } else { "no" }.to_owned(),
            _ => Some(self.state.describe(value, self.viewer))
                .filter(|it| !it.is_empty())
                .unwrap_or("–".into()),
        }
    }
}
