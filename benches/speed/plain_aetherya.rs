//! Base Aetherya in plain Rust, written from the rules and sharing nothing with the runtime.
//!
//! The benchmark measures the scripted game against it, and the tests use it as a second opinion.

use Kind::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Human,
    Elf,
    Dwarf,
    Goblin,
    Plain,
    Swamp,
    Mountain,
    Forest,
    Portal,
    Dragon,
}

const KINDS: [Kind; 10] =
    [Human, Elf, Dwarf, Goblin, Plain, Swamp, Mountain, Forest, Portal, Dragon];
const TRIBES: [Kind; 4] = [Human, Elf, Dwarf, Goblin];
const CENTRE: [usize; 4] = [5, 6, 9, 10];

/// Two kinds, and how many neighbours of the other one of them needs.
type Condition = (Kind, Kind, usize);

/// Each legend's id and value, and the kinds of which one needs so many neighbours of the other.
pub const LEGENDS: [(&str, i64, Option<Condition>); 15] = [
    ("human-elf", 2, Some((Human, Elf, 1))),
    ("human-dwarf", 2, Some((Human, Dwarf, 1))),
    ("two-humans", 2, Some((Human, Human, 1))),
    ("two-elves", 2, Some((Elf, Elf, 1))),
    ("two-dwarves", 2, Some((Dwarf, Dwarf, 1))),
    ("two-goblins", 2, Some((Goblin, Goblin, 1))),
    ("goblin-human-clash", 3, Some((Goblin, Human, 2))),
    ("goblin-elf-clash", 3, Some((Goblin, Elf, 2))),
    ("goblin-dwarf-clash", 3, Some((Goblin, Dwarf, 2))),
    ("elf-dwarf-clash", 3, Some((Elf, Dwarf, 2))),
    ("three-plains", 4, Some((Plain, Plain, 2))),
    ("three-swamps", 4, Some((Swamp, Swamp, 2))),
    ("three-mountains", 4, Some((Mountain, Mountain, 2))),
    ("three-forests", 4, Some((Forest, Forest, 2))),
    ("four-tribes", 4, None),
];

/// Decides each draw, as an index into what is left.
pub trait Chance {
    fn card(&mut self, deck: &[Kind]) -> usize;
    fn legend(&mut self, deck: &[usize]) -> usize;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Arrange(usize),
    DrawFromDeck,
    DrawFromDiscard,
    Replace(usize),
    Discard,
    Reveal(usize),
    Take(usize),
}

#[derive(Clone, Default)]
struct Kingdom {
    cards: [Option<Kind>; 16],
    face_up: [bool; 16],
    legends: Vec<usize>,
}

pub struct Game<C> {
    chance: C,
    kingdoms: Vec<Kingdom>,
    deck: Vec<Kind>,
    discard: Vec<Kind>,
    hand: Vec<Kind>,
    legend_deck: Vec<usize>,
    offer: Vec<usize>,
    pub seat: usize,
    /// Empty once the game is over.
    pub moves: Vec<Move>,
}

impl<C: Chance> Game<C> {
    pub fn new(players: usize, chance: C) -> Self {
        let mut game = Self {
            chance,
            kingdoms: vec![Kingdom::default(); players],
            deck: KINDS.repeat(2 * players),
            discard: Vec::new(),
            hand: Vec::new(),
            legend_deck: (0..LEGENDS.len()).collect(),
            offer: Vec::new(),
            seat: 0,
            moves: Vec::new(),
        };
        game.refill_offer();
        game.begin_arranging();
        game
    }

    pub fn play(&mut self, chosen: Move) {
        self.moves.clear();
        let kingdom = &mut self.kingdoms[self.seat];
        match chosen {
            Move::Arrange(cell) => {
                (kingdom.cards[cell], kingdom.face_up[cell]) = (self.hand.pop(), true);
                let free = CENTRE.into_iter().filter(|&cell| kingdom.cards[cell].is_none());
                self.moves.extend(free.map(Move::Arrange));
                if self.hand.is_empty() {
                    self.finish_arranging();
                }
            }
            Move::DrawFromDeck => {
                let card = self.draw();
                self.moves.push(Move::Discard);
                self.offer_replacements(Some(card));
            }
            Move::DrawFromDiscard => {
                let card = self.discard.pop();
                self.offer_replacements(card);
            }
            Move::Replace(cell) => {
                self.discard.extend(std::mem::replace(&mut kingdom.cards[cell], self.hand.pop()));
                self.turn_up(cell);
            }
            Move::Discard => {
                self.discard.append(&mut self.hand);
                self.moves.extend((0..16).filter(|&cell| !kingdom.face_up[cell]).map(Move::Reveal));
            }
            Move::Reveal(cell) => self.turn_up(cell),
            Move::Take(legend) => {
                kingdom.legends.push(legend);
                self.offer.retain(|&other| other != legend);
                self.refill_offer();
                self.next_turn();
            }
        }
    }

    /// The points of a seat: humans, elves, dwarves, goblins, dragons, legends, conflicts.
    pub fn score(&self, seat: usize) -> [i64; 7] {
        self.kingdoms[seat].score()
    }

    fn draw(&mut self) -> Kind {
        self.deck.swap_remove(self.chance.card(&self.deck))
    }

    fn refill_offer(&mut self) {
        while self.offer.len() < 8 && !self.legend_deck.is_empty() {
            self.offer.push(self.legend_deck.swap_remove(self.chance.legend(&self.legend_deck)));
        }
    }

    fn begin_arranging(&mut self) {
        while self.hand.len() < 4 {
            let card = self.draw();
            if self.hand.contains(&card) { &mut self.deck } else { &mut self.hand }.push(card);
        }
        self.moves.extend(CENTRE.map(Move::Arrange));
    }

    fn finish_arranging(&mut self) {
        if self.seat + 1 < self.kingdoms.len() {
            self.seat += 1;
            return self.begin_arranging();
        }
        for seat in 0..self.kingdoms.len() {
            for cell in (0..16).filter(|cell| !CENTRE.contains(cell)) {
                self.kingdoms[seat].cards[cell] = Some(self.draw());
            }
        }
        let first_discard = self.draw();
        self.discard.push(first_discard);
        self.next_turn();
    }

    fn offer_replacements(&mut self, card: Option<Kind>) {
        self.hand.extend(card);
        let kingdom = &self.kingdoms[self.seat];
        let can_go = |old: Option<Kind>| old != card && !matches!(old, Some(Portal | Dragon));
        self.moves.extend((0..16).filter(|&cell| can_go(kingdom.shown(cell))).map(Move::Replace));
    }

    fn turn_up(&mut self, cell: usize) {
        let kingdom = &mut self.kingdoms[self.seat];
        kingdom.face_up[cell] = true;
        if kingdom.face_up == [true; 16] {
            return self.kingdoms.iter_mut().for_each(|kingdom| kingdom.face_up = [true; 16]);
        }
        let met = self.offer.iter().copied().filter(|&legend| kingdom.meets(legend));
        self.moves.extend(met.map(Move::Take));
        if self.moves.is_empty() {
            self.next_turn();
        }
    }

    fn next_turn(&mut self) {
        self.seat = (self.seat + 1) % self.kingdoms.len();
        if self.deck.is_empty() {
            self.deck.extend(self.discard.drain(..self.discard.len() - 1));
        }
        self.moves.extend([Move::DrawFromDeck, Move::DrawFromDiscard]);
    }
}

impl Kingdom {
    fn shown(&self, cell: usize) -> Option<Kind> {
        self.cards[cell].filter(|_| self.face_up[cell])
    }

    fn cells_of(&self, kind: Kind) -> impl Iterator<Item = usize> {
        (0..16).filter(move |&cell| self.shown(cell) == Some(kind))
    }

    /// A bit for each neighbouring cell.
    fn neighbours(&self, cell: usize) -> u16 {
        let around = |set: u16| set << 4 | set >> 4 | (set & 0x7777) << 1 | (set & 0xeeee) >> 1;
        let mut reached = around(1 << cell);
        if self.shown(cell) != Some(Goblin) {
            let portals = self.cells_of(Portal).fold(0, |set, cell| set | 1 << cell);
            while around(reached & portals) & !reached != 0 {
                reached |= around(reached & portals);
            }
        }
        reached & !(1 << cell)
    }

    fn count_beside(&self, cell: usize, kind: Kind) -> usize {
        let neighbours = self.neighbours(cell);
        self.cells_of(kind).filter(|other| neighbours >> other & 1 == 1).count()
    }

    fn meets(&self, legend: usize) -> bool {
        let has = |a, b, needs| self.cells_of(a).any(|cell| self.count_beside(cell, b) >= needs);
        match LEGENDS[legend].2 {
            Some((a, b, needs)) => has(a, b, needs) || (a != b && has(b, a, needs)),
            None => TRIBES.iter().all(|&tribe| self.cells_of(tribe).next().is_some()),
        }
    }

    fn score(&self) -> [i64; 7] {
        let pairs =
            |a, b| self.cells_of(a).map(|cell| self.count_beside(cell, b) as i64).sum::<i64>();
        let dragons = self.cells_of(Dragon).count() as i64;
        let is_tamed =
            |&cell: &usize| TRIBES[..3].iter().any(|&tribe| self.count_beside(cell, tribe) >= 2);
        let tamed = self.cells_of(Dragon).filter(is_tamed).count().min(3) as i64;
        [
            2 * pairs(Human, Plain) + pairs(Human, Mountain) + pairs(Human, Forest)
                - pairs(Human, Swamp),
            2 * pairs(Elf, Forest) - pairs(Elf, Swamp),
            2 * pairs(Dwarf, Mountain),
            3 * pairs(Goblin, Swamp),
            (2 * tamed - dragons) * [0, 3, 5, 6][dragons.min(3) as usize],
            self.legends.iter().map(|&legend| LEGENDS[legend].1).sum(),
            -2 * (pairs(Human, Goblin)
                + pairs(Elf, Goblin)
                + pairs(Dwarf, Goblin)
                + pairs(Elf, Dwarf)),
        ]
    }
}
