//! Compiles how far a condition is from being met.

use super::compile::{Compiler, Sort, folded, number};
use super::looks::is_counted;
use super::{Focus, Number, cells};
use crate::language::pattern::{Each, Likeness, Look, Operation, Part, Quantity, shortfall};
use crate::scoring::lacking::is_plain_search;

impl Compiler<'_> {
    pub fn lacking(&self, part: &Part, sort: Sort) -> Option<Number> {
        let all = |parts: &[Part]| -> Option<Vec<_>> {
            parts.iter().map(|part| self.lacking(part, sort)).collect()
        };
        match (&part.source, &part.operations[..]) {
            (source, [earlier @ .., range @ Operation::Between(..)]) => {
                let (value, ends) =
                    (self.stepped(source, earlier, sort)?, self.operands(range, sort)?);
                number(move |view, focus| {
                    let ends = ends.each_ref().map(|end| end.as_ref().map(|it| it(view, focus)));
                    shortfall(value(view, focus), ends)
                })
            }
            (Quantity::Both(parts), []) => folded(all(parts)?, 0.0, |a, b| a + b),
            (Quantity::Either(parts), []) => folded(all(parts)?, f64::INFINITY, f64::min),
            (Quantity::Each(each), []) if is_plain_search(each) => self.nearest_miss(each, sort),
            _ => None,
        }
    }

    fn nearest_miss(&self, each: &Each, sort: Sort) -> Option<Number> {
        let (picker, fewest) = (self.picker(&each.selection, sort)?, each.size.fewest as f64);
        match (&each.look, &each.selection.test) {
            (Look::One, Some(test)) => {
                let unmet = self.repeated(each, || self.lacking(test, Sort::Cell))?;
                number(move |view, focus| {
                    let misses =
                        cells(picker.pick(view, focus)).map(|it| unmet(view, view.focus(it)));
                    misses
                        .reduce(f64::min)
                        .unwrap_or_else(|| fewest + unmet(view, Focus::default()))
                })
            }
            (Look::Set, None) if each.likeness == Likeness::Different && is_counted(each) => {
                number(move |view, focus| {
                    let scope = picker.scope(view, focus);
                    let is_there = |&&class: &&_| view.by_class[usize::from(class)] & scope != 0;
                    fewest - picker.kinds.classes(focus.card).iter().filter(is_there).count() as f64
                })
            }
            _ => None,
        }
    }
}
