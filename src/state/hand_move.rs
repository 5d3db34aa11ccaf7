//! Reads the words of a move by hand, such as `player#1: move deck to hand#2`.

use super::handles::{Handled, seat_named};
use super::{Action, Object, PlaceId, Seat, State, Value};
use crate::ruleset::{Bearer, Facing};
use crate::{Problem, Result, limits};

/// Something that a person does to the table, whatever the rules say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum HandMove {
    Move {
        thing: Handled,
        to: Object,
        is_face_down: bool,
    },
    TurnOver(Handled),
    TurnRound(Handled),
    Look(Handled),
    /// One die, or with a pile all the dice in it.
    Roll(Handled),
    /// To each player's own place of the rule with this index.
    Deal {
        count: usize,
        from: PlaceId,
        to: usize,
    },
    Shuffle(PlaceId),
    /// All of a pile but its top `kept` cards.
    ShuffleInto {
        from: PlaceId,
        kept: usize,
        deck: PlaceId,
    },
    Gather,
    /// The bearer is the game, a player or a card. A switch goes on or off with the sign.
    Count {
        variable: usize,
        bearer: Object,
        by: i64,
    },
    Score {
        seat: Seat,
        points: i64,
    },
    GiveTurn(Seat),
    End,
}

impl Action {
    /// What the log and scenarios call every move by hand.
    pub(crate) const BY_HAND: &str = "by hand";
    const NO_RULE: u16 = u16::MAX;

    /// A move that a seat makes outside the rules, in the words that the manual lists.
    ///
    /// It can be played at any time until the game is over.
    pub fn by_hand(seat: usize, words: &str) -> Self {
        Self::from_hand_words(&format!("player#{}: {words}", seat + 1))
    }

    pub(crate) fn from_hand_words(words: &str) -> Self {
        Self { rule: Self::NO_RULE, target: Value::Text(words.into()) }
    }

    /// Whether it is a [move by hand](Self::by_hand).
    pub fn is_by_hand(&self) -> bool {
        self.rule == Self::NO_RULE
    }

    pub(crate) fn is_a_look(&self) -> bool {
        self.hand_words().is_some_and(|(_, words)| words.starts_with("look at "))
    }

    /// Who plays it, if it comes next in this game.
    pub(crate) fn actor(&self, state: &State) -> Option<usize> {
        match self.hand_words() {
            Some((player, _)) => seat_named(player).map(usize::from),
            None => state.seat_to_act(),
        }
    }

    fn hand_words(&self) -> Option<(&str, &str)> {
        match &self.target {
            Value::Text(text) if self.is_by_hand() => text.split_once(": "),
            _ => None,
        }
    }
}

impl HandMove {
    /// Who makes it, and what it is.
    pub fn read(state: &State, action: &Action) -> Result<(Seat, Self)> {
        let unknown = || {
            Problem::new("this is no move that can be made by hand")
                .with_help("write, for example, player#1: move deck to hand#2")
        };
        let words = action.hand_words().filter(|(_, words)| words.len() <= limits::TEXT_BYTES);
        let (player, words) = words.ok_or_else(unknown)?;
        let seat = state.find_seat(player)?;
        let thing = |name| state.find_handled(seat, name);
        let hand_move = match Vec::from_iter(words.split(' '))[..] {
            ["move", name, "to", to, ref rest @ ..] if matches!(rest, [] | ["face", "down"]) => {
                let (thing, to) = (thing(name)?, state.find_destination(to)?);
                Self::Move { thing, to, is_face_down: !rest.is_empty() }
            }
            ["turn", name, "over"] => Self::TurnOver(thing(name)?),
            ["turn", name, "round"] => Self::TurnRound(thing(name)?),
            ["look", "at", name] => Self::Look(thing(name)?),
            ["roll", name] => Self::Roll(thing(name)?),
            ["deal", count, "from", from, "to", to] => {
                let to = state.layout.rule_index(state.find_place(&format!("{to}#1"))?);
                let count = number(count, 1, limits::DEAL)? as usize;
                Self::Deal { count, from: pile(state, from)?, to }
            }
            ["shuffle", name] => Self::Shuffle(deck(state, name)?),
            ["shuffle", from, "into", name, ref rest @ ..]
                if matches!(rest, [] | ["but", "the", "top"]) =>
            {
                let kept = usize::from(!rest.is_empty());
                Self::ShuffleInto { from: pile(state, from)?, kept, deck: deck(state, name)? }
            }
            ["gather"] => Self::Gather,
            ["add", by, "to", id, ref rest @ ..] => {
                let bearer = match rest {
                    [] => Object::Game,
                    ["of", player] => Object::Player(state.find_seat(player)?),
                    ["on", name] if let Handled::Item(item) = thing(name)? => Object::Item(item),
                    _ => return Err(unknown()),
                };
                let by = number(by, -limits::POINTS, limits::POINTS)?;
                Self::Count { variable: counter(state, seat, id, bearer)?, bearer, by }
            }
            ["score", points, "for", player] => Self::Score {
                seat: state.find_seat(player)?,
                points: number(points, -limits::POINTS, limits::POINTS)?,
            },
            ["give", "the", "turn", "to", player] => Self::GiveTurn(state.find_seat(player)?),
            ["end", "the", "game"] => Self::End,
            _ => return Err(unknown()),
        };
        Ok((seat, hand_move))
    }
}

fn number(text: &str, least: i64, most: i64) -> Result<i64> {
    let number = text.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| Problem::new(format!("this needs a whole number from {least} to {most}")))
}

fn pile(state: &State, key: &str) -> Result<PlaceId> {
    let place = Some(state.find_place(key)?).filter(|&place| state.pile(place).is_some());
    place.ok_or_else(|| Problem::new(format!("\"{key}\" is not a pile")))
}

fn deck(state: &State, key: &str) -> Result<PlaceId> {
    let deck = Some(pile(state, key)?).filter(|&it| state.facing(it) == Some(Facing::Down));
    deck.ok_or_else(|| Problem::new("only a face-down pile can be shuffled"))
}

/// The index of a variable that the table shows on this bearer, and that `seat` sees.
fn counter(state: &State, seat: Seat, id: &str, bearer: Object) -> Result<usize> {
    let found = state.ruleset().variables.get_full(id).filter(|(_, _, rule)| {
        rule.shown.is_some()
            && match bearer {
                Object::Player(owner) => rule.per_player && (owner == seat || !rule.is_secret),
                Object::Item(_) => rule.on == Some(Bearer::Cards),
                _ => !rule.per_player && rule.on.is_none(),
            }
    });
    found.map(|it| it.0).ok_or_else(|| Problem::new(format!("there is no counter \"{id}\" there")))
}
