use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering};

/// Tells cheaply that a state's items are where they were when it was last looked at.
///
/// Any change resets it to unknown. It is no part of the game, so all revisions are equal.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Revision(Option<(u64, u64)>);

impl Revision {
    /// Gives it a number that no other arrangement of items has, unless it has one already.
    pub fn settle(&mut self) -> Self {
        static THREADS: AtomicU64 = AtomicU64::new(0);
        thread_local! {
            // Counted by thread, because one shared counter would make the cores wait for each other.
            static LAST: Cell<(u64, u64)> = Cell::new((THREADS.fetch_add(1, Ordering::Relaxed), 0));
        }
        self.0.get_or_insert_with(|| {
            LAST.with(|last| {
                last.update(|(thread, count)| (thread, count + 1));
                last.get()
            })
        });
        *self
    }

    pub fn is(self, other: Self) -> bool {
        self.0.is_some() && self.0 == other.0
    }
}

impl PartialEq for Revision {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
