//! Random patterns on random tables, against symmetry and against a search that tries everything.

use proptest::prelude::*;
use proptest::sample::select;

use crate::orchard::{rule, table, totals};
use crate::support::damage::seeded;

const WIDTH: usize = 4;

#[derive(Clone, Debug)]
struct Pattern {
    each: &'static str,
    /// The letters of the cards that take part.
    of: &'static str,
    /// Whether a match must hold an apple.
    needs_apple: bool,
    /// "", "limit", "overlap", "both" or "largest".
    choice: &'static str,
}

impl Pattern {
    fn keys(&self) -> String {
        let of = if self.of == "ac" { "['apple', 'cherry']" } else { "'cards'" };
        let look = match self.each {
            "row" | "column" => String::new(),
            "set" => format!("; of = {of}; in = 'basket'; size = 2; kinds = 'mixed'"),
            _ => format!("; of = {of}"),
        };
        let test = if self.needs_apple { "; where = { count = 'apple' }" } else { "" };
        let choice = match self.choice {
            "limit" => "; limit = 2",
            "overlap" => "; overlap = false",
            "both" => "; limit = 2; overlap = false",
            "largest" => "; only = 'largest'",
            _ => "",
        };
        let points = "[1, { count = 'apple', table = [0, 1, 5] }]";
        format!("each = '{}'{look}{test}{choice}; points = {points}", self.each)
    }

    fn score(&self, plot: &[char], basket: &[char]) -> i64 {
        let (engine, state) = {
            let seat = format!("{}|{}", String::from_iter(plot), String::from_iter(basket));
            table(&rule(&self.keys()), "", &[&seat]).unwrap_or_else(|it| panic!("{it}"))
        };
        totals(&engine, &state)[0]
    }

    /// Whether some cells are a match, by the manual's definition of each sort.
    fn is_match(&self, cards: &[char], cells: &[usize]) -> bool {
        let fits = |cell: usize| self.of.contains(cards[cell]);
        let touch = |a: usize, b: usize| {
            (a / WIDTH).abs_diff(b / WIDTH) + (a % WIDTH).abs_diff(b % WIDTH) == 1
        };
        let outside = || (0..cards.len()).filter(|it| !cells.contains(it));
        let is_joined = || {
            let grow = |reached: Vec<usize>, _| {
                let is_near = |it: &usize| reached.iter().any(|at| at == it || touch(*at, *it));
                cells.iter().copied().filter(is_near).collect()
            };
            cells.iter().fold(vec![cells[0]], grow).len() == cells.len()
        };
        let in_row = |it: usize| it / WIDTH == cells[0] / WIDTH;
        let in_column = |it: usize| it % WIDTH == cells[0] % WIDTH;
        let is_whole = |joins: &dyn Fn(usize) -> bool| {
            let adds = |it: usize| fits(it) && joins(it) && cells.iter().any(|&at| touch(at, it));
            cells.iter().all(|&it| fits(it) && joins(it)) && is_joined() && !outside().any(adds)
        };
        match self.each {
            "row" => cells.iter().all(|&it| in_row(it)) && !outside().any(in_row),
            "column" => cells.iter().all(|&it| in_column(it)) && !outside().any(in_column),
            "pair" => cells.len() == 2 && cells.iter().all(|&it| fits(it)) && is_joined(),
            "set" => cells.len() == 2 && cells.iter().all(|&it| fits(it)),
            "line" => cells.len() > 1 && (is_whole(&in_row) || is_whole(&in_column)),
            _ => is_whole(&|it| cards[it] == cards[cells[0]]),
        }
    }

    fn brute_force(&self, cards: &[char]) -> i64 {
        let mut matches = Vec::new();
        for mask in 1..1_u32 << cards.len() {
            let cells = Vec::from_iter((0..cards.len()).filter(|it| mask >> it & 1 == 1));
            let apples = cells.iter().filter(|&&it| cards[it] == 'a').count();
            if self.is_match(cards, &cells) && (apples > 0 || !self.needs_apple) {
                matches.push((mask, 1 + [0, 1, 5][apples.min(2)]));
            }
        }
        let are_apart = self.each == "set" || matches!(self.choice, "overlap" | "both");
        match self.choice {
            "largest" => {
                matches.iter().map(|it| (it.0.count_ones(), it.1)).max().map_or(0, |it| it.1)
            }
            "" if !are_apart => matches.iter().map(|it| it.1).sum(),
            "limit" | "both" => best(&matches, 0, 2, are_apart),
            _ => best(&matches, 0, usize::MAX, true),
        }
    }
}

fn best(matches: &[(u32, i64)], used: u32, room: usize, are_apart: bool) -> i64 {
    let Some((&(mask, points), rest)) = matches.split_first().filter(|_| room > 0) else {
        return 0;
    };
    let is_free = !are_apart || mask & used == 0;
    let with = is_free.then(|| points + best(rest, used | mask, room - 1, are_apart));
    with.unwrap_or(0).max(best(rest, used, room, are_apart))
}

fn patterns() -> impl Strategy<Value = Pattern> {
    let each = select(&["row", "column", "pair", "set", "line", "group"][..]);
    let choice = select(&["", "limit", "overlap", "both", "largest"][..]);
    (each, select(&["ac", "aclb"][..]), any::<bool>(), choice)
        .prop_map(|(each, of, needs_apple, choice)| Pattern { each, of, needs_apple, choice })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_score_is_the_best_of_all_choices_however_the_cards_lie(
        pattern in patterns(),
        plot in prop::collection::vec(select(&['a', 'a', 'c', 'c', 'l', 'b', '.'][..]), 12),
        basket in prop::collection::vec(select(&['a', 'c', 'l'][..]), 0..8),
    ) {
        let score = pattern.score(&plot, &basket);
        let cards = if pattern.each == "set" { &basket } else { &plot };
        prop_assert_eq!(score, pattern.brute_force(cards), "{}", pattern.keys());
        let mirrored = Vec::from_iter(plot.chunks(WIDTH).flat_map(|row| row.iter().rev().copied()));
        let mut sorted = basket.clone();
        sorted.sort_unstable();
        prop_assert_eq!(score, pattern.score(&mirrored, &sorted), "{}", pattern.keys());
    }
}
