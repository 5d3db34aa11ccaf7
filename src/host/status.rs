use crate::Problem;
use crate::game::Note;

/// How things stand at a hosted table.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Status {
    /// Everybody who is connected or has a seat, in the order in which they came.
    pub attendees: Vec<Attendee>,
    /// How many actions are on the table, or none in the lobby.
    pub actions: Option<usize>,
    /// The notes that guests have left in this game.
    pub notes: Vec<Note>,
    /// Those left in the lobby, or on a game that was over by then. They are saved with the last
    /// game, or else with the next.
    pub other_notes: Vec<Note>,
    /// What last went wrong with the rules or the save, until it is put right.
    pub problem: Option<Problem>,
}

/// A person at a hosted table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attendee {
    /// What they call themselves.
    pub name: String,
    /// Their seat, or none if they watch.
    pub seat: Option<usize>,
    /// Whether they have the page open.
    pub is_connected: bool,
}
