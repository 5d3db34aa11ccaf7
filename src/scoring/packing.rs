//! The best choice among candidates that compete for the same cards.
//!
//! It goes through the cards in order, and for each way in which later cards can be taken already,
//! keeps only the best choice so far. That is exact, and its work grows with the width of the table
//! and not with its area.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::Result;

/// Indices into a stock, sorted, with one repeated for each copy that is taken.
pub(super) type Uses = SmallVec<[u32; 12]>;

/// Trying one choice takes about as long as looking at this many cards.
const COST: usize = 12;

/// One candidate: what it takes, and what it is worth.
pub(super) struct Bundle {
    pub uses: Uses,
    pub gain: f64,
}

/// A choice among the candidates so far.
#[derive(Clone, Copy, Default)]
struct Packing {
    gain: f64,
    count: usize,
    /// One more than the index of its last candidate's entry in the trail.
    last: usize,
}

/// The indices of the best candidates that the stock is enough for, and `most` of them at most.
///
/// If none is worth anything, they are penalties, and as many are taken as can be. `spend` is told
/// of the work, and can stop it.
pub(super) fn best_packing(
    bundles: &[Bundle],
    stock: &[usize],
    most: usize,
    spend: impl Fn(usize) -> Result<()>,
) -> Result<Vec<usize>> {
    let is_penalty = bundles.iter().all(|bundle| bundle.gain <= 0.0);
    let rank = |it: &Packing| {
        if is_penalty { (it.count as f64, it.gain) } else { (it.gain, it.count as f64) }
    };
    let is_limited = most < stock.iter().sum();
    let mut best = IndexMap::<(Uses, usize), Packing, FxBuildHasher>::default();
    let keep = |best: &mut IndexMap<_, Packing, _>, taken: Uses, packing: Packing| {
        let old =
            best.entry((taken, if is_limited { packing.count } else { 0 })).or_insert(packing);
        if rank(&packing) > rank(old) {
            *old = packing;
        }
        old.last == packing.last
    };
    keep(&mut best, Uses::new(), Packing::default());

    let (order, mut trail) = (in_order(bundles, stock.len()), Vec::new());
    let mut needed_until = vec![0; stock.len()];
    for (position, &index) in order.iter().enumerate() {
        bundles[index].uses.iter().for_each(|&used| needed_until[used as usize] = position);
    }
    for (position, &index) in order.iter().enumerate() {
        let Bundle { uses, gain } = &bundles[index];
        // A packing that this candidate makes is visited too, as it may fit again.
        let mut queue =
            Vec::from_iter(best.iter().map(|((taken, _), packing)| (taken.clone(), *packing)));
        spend(COST * queue.len())?;
        while let Some((mut taken, packing)) = queue.pop() {
            let copies = |of: &Uses, used: &u32| of.iter().filter(|it| *it == used).count();
            if packing.count < most
                && uses
                    .iter()
                    .all(|it| copies(&taken, it) + copies(uses, it) <= stock[*it as usize])
            {
                taken.extend_from_slice(uses);
                taken.sort_unstable();
                let more = Packing {
                    gain: packing.gain + gain,
                    count: packing.count + 1,
                    last: trail.len() + 1,
                };
                if keep(&mut best, taken.clone(), more) {
                    spend(COST)?;
                    trail.push((index, packing.last));
                    queue.push((taken, more));
                }
            }
        }
        if uses.iter().any(|&used| needed_until[used as usize] == position) {
            for ((mut taken, _), packing) in std::mem::take(&mut best) {
                taken.retain(|used| needed_until[*used as usize] > position);
                keep(&mut best, taken, packing);
            }
        }
    }
    let winner = best.into_values().reduce(|a, b| if rank(&b) > rank(&a) { b } else { a });
    let entry = |last: usize| trail.get(last.checked_sub(1)?);
    let chosen = std::iter::successors(winner.and_then(|it| entry(it.last)), |it| entry(it.1));
    let mut chosen = Vec::from_iter(chosen.map(|it| it.0));
    chosen.sort_unstable();
    Ok(chosen)
}

/// The candidates by their first card, with those that have nothing to do with each other kept apart.
fn in_order(bundles: &[Bundle], stock: usize) -> Vec<usize> {
    let mut parent = Vec::from_iter(0..stock);
    let root = |parent: &mut [usize], mut at: usize| {
        while parent[at] != at {
            parent[at] = parent[parent[at]];
            at = parent[at];
        }
        at
    };
    for pair in bundles.iter().flat_map(|bundle| bundle.uses.windows(2)) {
        let [a, b] = [pair[0], pair[1]].map(|it| root(&mut parent, it as usize));
        parent[a.max(b)] = a.min(b);
    }
    let mut order = Vec::from_iter(0..bundles.len());
    let first = |index: usize| bundles[index].uses.first().map_or(0, |&it| it as usize);
    order.sort_by_cached_key(|&index| (root(&mut parent, first(index)), first(index)));
    order
}
