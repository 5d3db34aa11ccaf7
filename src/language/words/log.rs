//! What the log says as an effect runs. Each `{}` stands for a player, a thing or a number.

pub(crate) const HAPPENS: &str = "{}, for {}: {}";
pub(crate) const MOVED: &str = "{} moved {} to {}.";
pub(crate) const MOVED_FROM: &str = "{} moved {} from {} to {}.";
pub(crate) const DREW: &str = "{} drew {} from {}.";
pub(crate) const SWAPPED: &str = "{} swapped {} and {}.";
pub(crate) const REMOVED: &str = "{} took {} out of the game.";
pub(crate) const TURNED_UP: &str = "{} turned up {}.";
pub(crate) const TURNED_DOWN: &str = "{} turned {} face down.";
pub(crate) const LOOKED: &str = "{} looked at {}.";
pub(crate) const SHUFFLED: &str = "{} shuffled {}.";
pub(crate) const ROLLED: &str = "{} rolled {}.";
pub(crate) const GAINED: &str = "{} gained {}.";
pub(crate) const LOST: &str = "{} lost {}.";
pub(crate) const PAID: &str = "{} paid {}.";
pub(crate) const CANNOT_PAY: &str = "{} could not pay {}.";
pub(crate) const ANOTHER_TURN: &str = "{} has another turn.";
pub(crate) const ENDS_SOON: &str = "The game will end {}.";
pub(crate) const ROUND_ENDS_SOON: &str =
    "The round will end after each other player has had one more turn.";
pub(crate) const ROUND_BEGINS: &str = "Round {} begins.";
pub(crate) const REMADE: &str = "The cards of {} were shuffled into {}.";
pub(crate) const PASSED_ON: &str = "Everybody passed their {} on.";
pub(crate) const DROPPED_OUT: &str = "{} is out of {}.";
pub(crate) const ORDER: &str = "{} now goes first.";

/// Those that tell what the table shows anyway, and so are no news.
pub(crate) const ROUTINE: [&str; 9] =
    [MOVED, MOVED_FROM, DREW, TURNED_UP, SHUFFLED, GAINED, PAID, REMADE, PASSED_ON];
