use std::cmp::Reverse;
use std::time::Duration;

use super::Engine;
use crate::Location;
use crate::script::vm::sampled;

/// The time that one function of the rules took.
#[derive(Clone, Debug)]
pub struct FunctionTime {
    /// Its name, if it has one.
    pub name: Option<String>,
    /// Where it begins.
    pub location: Location,
    /// In its own lines, with what they ask of the runtime.
    pub own: Duration,
    /// The same, with the other functions that it calls.
    pub total: Duration,
}

impl Engine {
    /// Does `work`, and gives the functions that it spent time in, the costliest first.
    pub(crate) fn profiling<R>(&self, work: impl FnOnce() -> R) -> (R, Vec<FunctionTime>) {
        let (result, mut samples) = sampled(work);
        samples.sort_by_key(|sample| Reverse(sample.own));
        let functions = samples.into_iter().filter_map(|sample| {
            let location =
                self.ruleset().scripts.get(sample.site.script)?.file.line(sample.site.first_line);
            Some(FunctionTime {
                name: sample.site.function,
                location,
                own: sample.own,
                total: sample.total,
            })
        });
        (result, functions.collect())
    }
}
