//! The words for what a part looks at.

use super::noun::joined;
use super::{Noun, Words, figure, listed};
use crate::ruleset::pattern::{
    Among, Axis, Each, Filter, Likeness, Look, Only, Part, Scope, Selection, Size, Source, Turning,
    Whose,
};

impl Words<'_> {
    /// What a part counts, if it is a plain count.
    pub(super) fn counted(self, part: &Part) -> Option<Noun> {
        match &part.source {
            _ if !part.steps.is_empty() => None,
            Source::Count(selection) => Some(self.selected(selection)),
            Source::Different(selection) => Some(self.qualified(different(selection), selection)),
            Source::Each(each) if each.only.is_none() && each.otherwise.is_none() => {
                (each.points.constant() == Some(1.0)).then(|| self.matched(each))
            }
            Source::Named(index) => self.counted(&self.patterns().named[*index].part),
            _ => None,
        }
    }

    /// What a part counts, with no word of where or which: short enough for a sum.
    pub fn briefly_counted(self, source: &Source) -> Option<Noun> {
        match source {
            Source::Count(selection) => Some(selection.filter.noun.clone()),
            Source::Different(selection) => Some(different(selection)),
            Source::Each(each)
                if each.points.constant() == Some(1.0) && each.otherwise.is_none() =>
            {
                Some(self.head(each))
            }
            _ => None,
        }
    }

    pub(super) fn selected(self, selection: &Selection) -> Noun {
        self.qualified(selection.filter.noun.clone(), selection)
    }

    fn qualified(self, noun: Noun, selection: &Selection) -> Noun {
        let test = selection.test.as_ref().map(|test| self.of_match().clause(test));
        noun.followed_by(&self.place(&selection.scope)).followed_by(&test.unwrap_or_default())
    }

    /// "in your hand", "next to it"; nothing where it goes without saying.
    pub fn place(self, scope: &Scope) -> String {
        let home = self.patterns().home.filter(|_| !self.has_match && scope.whose.is_some());
        let place = scope.place.or(home).and_then(|place| self.ruleset.places.get_index(place));
        let owner = scope.whose.map_or("", |whose| match whose {
            Whose::Mine => "of yours",
            Whose::Others => "of other players",
            Whose::Next => "of the next player",
            Whose::Previous => "of the previous player",
            Whose::Everyone => "",
        });
        let Some((_, place)) = place else { return joined(owner, &around(scope)) };
        let name = Noun::new(&place.name, None).one;
        match scope.whose.filter(|_| place.per_player) {
            None if !place.per_player && place.pile().is_none() => {
                joined(owner, &format!("on the {name}"))
            }
            None if !place.per_player => joined(owner, &format!("in the {name}")),
            None | Some(Whose::Mine) => format!("in your {name}"),
            Some(Whose::Others) => format!("in each other player's {name}"),
            Some(Whose::Next) => format!("in the next player's {name}"),
            Some(Whose::Previous) => format!("in the previous player's {name}"),
            Some(Whose::Everyone) => format!("in any player's {name}"),
        }
    }

    /// "each row with an owl", "the largest group of owls".
    pub(super) fn each_match(self, each: &Each) -> String {
        let noun = self.matched(each).one;
        let text = match each.only {
            None => format!("each {noun}"),
            Some(Only::Largest) if matches!(each.look, Look::Line(_)) => {
                format!("the longest {noun}")
            }
            Some(Only::Largest) => format!("the largest {noun}"),
            Some(Only::Smallest) => format!("the smallest {noun}"),
            Some(Only::Best) => format!("the best {noun}"),
            Some(Only::Worst) => format!("the worst {noun}"),
        };
        let limit = each.limit.as_ref().map(|limit| format!("{} at most", self.quantity(limit)));
        let apart = (!each.overlap).then(|| "no two sharing a card".to_owned());
        match Vec::from_iter(limit.into_iter().chain(apart)) {
            notes if notes.is_empty() => text,
            notes => format!("{text} ({})", notes.join(", ")),
        }
    }

    fn matched(self, each: &Each) -> Noun {
        self.qualified(self.head(each).followed_by(&contents(each)), &each.selection)
    }

    /// What a match is called: "row", "group", "owl".
    pub fn head(self, each: &Each) -> Noun {
        match &each.look {
            Look::One => each.selection.filter.noun.clone(),
            Look::Region { noun, .. } => noun.clone(),
            Look::Whole(axes) => Noun::any_of(&axes.iter().map(axis).collect::<Vec<_>>()),
            Look::Pair { .. } => Noun::new("pair", None),
            Look::Line(_) => Noun::new("line", None),
            Look::Shape { cells, .. } if is_straight(cells) => Noun::new("straight line", None),
            Look::Shape { .. } => Noun::new("shape", None),
            Look::Group { .. } => Noun::new("group", None),
            Look::Set => Noun::new("set", None),
        }
    }
}

fn different(selection: &Selection) -> Noun {
    let noun =
        selection.by.as_ref().map_or(selection.filter.noun.clone(), |by| Noun::new(&by.name, None));
    Noun { one: format!("different {}", noun.one), many: format!("different {}", noun.many) }
}

fn axis(axis: &Axis) -> Noun {
    Noun::of_plural(match axis {
        Axis::Rows => "rows",
        Axis::Columns => "columns",
        Axis::Diagonals => "diagonals",
    })
}

fn around(scope: &Scope) -> String {
    if scope.among == [Among::Row, Among::Column] {
        return "elsewhere in its row or column".to_owned();
    }
    let words = |among: &Among| match among {
        Among::Itself => "in it".to_owned(),
        Among::Touching => "touching it".to_owned(),
        Among::Neighbours => "next to it".to_owned(),
        Among::Around if scope.reach == 1 => "around it".to_owned(),
        Among::Around => format!("within {} steps of it", scope.reach),
        Among::Row => "elsewhere in its row".to_owned(),
        Among::Column => "elsewhere in its column".to_owned(),
        Among::Diagonals => "elsewhere on its diagonals".to_owned(),
        Among::Joined => "in what it runs into".to_owned(),
        Among::Bordering => "bordering it".to_owned(),
    };
    listed(scope.among.iter().map(words).collect(), "or")
}

/// What a match is made of: "of 3 owls", "of one of each bird".
fn contents(each: &Each) -> String {
    let (filter, by) = (&each.selection.filter, each.selection.by.as_ref());
    let quality = by.map_or("kind", |by| &by.name);
    let alike = match each.likeness {
        Likeness::Same if filter.classes().count() == 1 => String::new(),
        Likeness::Same => format!("of one {quality}"),
        Likeness::Different => format!("that differ in {quality}"),
        Likeness::Mixed => String::new(),
    };
    let sized = |usual: usize| match each.size {
        Size { fewest, most } if fewest == most => filter.noun.counted(fewest as f64),
        Size { fewest, most: usize::MAX } if fewest == usual => filter.noun.many.clone(),
        Size { fewest, most } => {
            format!("{} to {}", figure(fewest as f64), filter.noun.counted(most as f64))
        }
    };
    let text = match &each.look {
        Look::One | Look::Whole(_) | Look::Region { .. } => return String::new(),
        Look::Pair { with, linked } => {
            let (near, verb) =
                if *linked { ("neighbouring", "next to") } else { ("touching", "touching") };
            match (with == filter, with.classes().next()) {
                (true, _) => format!("of {near} {}", filter.noun.many),
                (false, Some(_)) => {
                    format!("of {} {verb} {}", filter.noun.indefinite(), with.noun.indefinite())
                }
                (false, None) => format!("of {near} {}", with.noun.many),
            }
        }
        Look::Line(axes) => {
            let along = Noun::any_of(&axes.iter().map(axis).collect::<Vec<_>>()).indefinite();
            return format!("of {} in {along}", joined(&sized(2), &alike));
        }
        Look::Shape { cells, turning } => shape(cells, *turning),
        Look::Group { linked: true } => format!("of {} (links count)", sized(1)),
        Look::Set
            if by.is_none()
                && each.likeness == Likeness::Different
                && each.size.fewest == filter.classes().count() =>
        {
            return format!("of one of each {}", filter.noun.one);
        }
        Look::Group { .. } | Look::Set => format!("of {}", sized(1)),
    };
    joined(&text, &alike)
}

fn is_straight(cells: &[([i32; 2], Filter)]) -> bool {
    (0..).zip(cells).all(|(x, (at, _))| *at == [x, 0])
}

fn shape(cells: &[([i32; 2], Filter)], turning: Turning) -> String {
    let way = match turning {
        Turning::Fixed => "exactly as written",
        _ if is_straight(cells) => "",
        Turning::Turned => "turned any way",
        Turning::Mirrored => "turned or mirrored",
    };
    let text = if is_straight(cells) {
        format!("of {}", listed(cells.iter().map(|(_, it)| it.noun.indefinite()).collect(), "and"))
    } else {
        let row = |row: &[([i32; 2], Filter)]| {
            let name =
                |x| row.iter().find(|(at, _)| at[0] == x).map_or("·", |(_, it)| &it.noun.one);
            (0..=row[row.len() - 1].0[0]).map(name).collect::<Vec<_>>().join(" ")
        };
        let rows = cells.chunk_by(|(a, _), (b, _)| a[1] == b[1]).map(row);
        format!("“{}”", rows.collect::<Vec<_>>().join(" / "))
    };
    joined(&text, way)
}
