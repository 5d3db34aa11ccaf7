//! Effects with their names looked up, as `script` runs them.
//!
//! The steps of all effects are laid out as one list of [`Instruction`]s, with jumps in place of
//! nesting. An effect that waits is then no more than a position in that list and a few values,
//! so a game stays cheap to copy in the middle of one.

use std::ops::Range;

use super::pattern::{MemorySlot, Part, Selection, Whose};
use super::syntax::{
    CourseKeys, DroppedFrom, EffectKeys, Finished, HowSoon, Reordering, Several, WayUp,
};
use crate::Location;

/// An index into [`Effects::code`].
pub(crate) type Address = usize;

/// The card that carries the effect, or else the thing that its moment is about.
pub(crate) const IT: MemorySlot = 0;
/// The target of the action that its moment is about.
pub(crate) const TARGET: MemorySlot = 1;
/// The player for whom it happens.
pub(crate) const ITS_PLAYER: MemorySlot = 2;
/// What steps call those three.
pub(crate) const GIVEN_NAMES: [&str; 3] = ["it", "target", "its player"];

/// All the effects of a ruleset.
#[derive(Clone, Debug, Default)]
pub(crate) struct Effects {
    /// Those of components, then the game's own as they are written, and last the parts of its course.
    pub all: Vec<Effect>,
    pub code: Vec<Instruction>,
    pub questions: Vec<Question>,
    pub course: Course,
}

/// What a game's set-up, rounds, turn and ending have besides their steps.
#[derive(Clone, Debug, Default)]
pub(crate) struct Course {
    /// None until the ruleset is read.
    pub keys: Option<CourseKeys>,
    pub round_ends: Option<(Part, HowSoon)>,
    pub game_ends: Option<(Part, HowSoon)>,
    pub ties: Vec<Part>,
    /// The indices of the patterns that are scored after each round.
    pub round_rules: Vec<usize>,
}

/// A list of steps in a game's course.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CoursePart {
    Setup,
    RoundStart,
    Turn,
    RoundEnd,
    Ending,
}

/// The name of the phase that plays the steps of `[turn]`.
pub(crate) const TURN: &str = "turn";

impl Effects {
    /// Whether nothing needs to know when a turn or a round ends.
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
            && self.course.round_ends.is_none()
            && self.course.round_rules.is_empty()
    }

    /// All but the parts of the course.
    pub fn written(&self) -> &[Effect] {
        &self.all[..self.all.partition_point(|it| !matches!(it.moment, Moment::Course(_)))]
    }

    /// The index of a part of the course, if the game has it.
    pub fn of_course(&self, part: CoursePart) -> Option<usize> {
        let first = self.written().len();
        self.all[first..]
            .iter()
            .position(|it| it.moment == Moment::Course(part))
            .map(|it| first + it)
    }

    /// The questions that the phases of steps ask, and not those of effects.
    pub fn choices(&self) -> impl Iterator<Item = &Question> {
        self.questions
            .iter()
            .filter(|it| self.all[self.code[it.asked_at].effect].moment.phase().is_some())
    }

    /// Whether any step does something of a sort.
    pub fn has_deed(&self, is_it: impl Fn(&Deed) -> bool) -> bool {
        self.code.iter().any(|it| matches!(&it.command, Control::Do(deed, _) if is_it(deed)))
    }
}

impl Moment {
    /// The phase whose steps an effect is, if any.
    pub fn phase(&self) -> Option<&str> {
        match self {
            Self::Course(CoursePart::Turn) => Some(TURN),
            Self::Replaces(phase) => Some(phase),
            _ => None,
        }
    }

    /// Whether its steps are the game's ordinary course, which the log need not announce.
    pub fn is_routine(&self) -> bool {
        matches!(self, Self::Course(_) | Self::Replaces(_))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Effect {
    /// That of its entry in `effects`, or of its card.
    pub id: String,
    pub name: String,
    /// The kind that carries it.
    pub carrier: Option<usize>,
    pub moment: Moment,
    pub test: Option<Part>,
    pub start: Address,
    /// Its last instruction.
    pub stop: Address,
    /// For one that is an action: how it is offered.
    pub opening: Option<Answer>,
    /// How many values it remembers.
    pub memory: usize,
    /// What it does, in words.
    pub text: String,
    /// The same on one line, for the log.
    pub line: String,
    pub location: Option<Location>,
    pub keys: EffectKeys,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Moment {
    Of(Happening),
    /// A region of this way of connecting is completed; or of any, if none is named.
    Completed(Option<u8>),
    Before(NamedAction),
    After(NamedAction),
    /// It is one more action of this phase.
    During(String),
    /// It happens where Lua would call this rule.
    InsteadOf(String),
    /// It is played in place of this phase.
    Replaces(String),
    Course(CoursePart),
    Forbids(NamedAction),
    /// Only Lua starts it.
    Called,
}

/// A moment that needs no name of the game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Happening {
    Drawn,
    Played,
    Placed,
    Revealed,
    Discarded,
    GameStarts,
    RoundStarts,
    TurnStarts,
    TurnEnds,
    RoundEnds,
}

impl Happening {
    pub const WORDS: [(&str, Self); 10] = [
        ("placed", Self::Placed),
        ("drawn", Self::Drawn),
        ("played", Self::Played),
        ("revealed", Self::Revealed),
        ("discarded", Self::Discarded),
        ("turn starts", Self::TurnStarts),
        ("turn ends", Self::TurnEnds),
        ("round starts", Self::RoundStarts),
        ("round ends", Self::RoundEnds),
        ("game starts", Self::GameStarts),
    ];
}

/// An action of any phase, and perhaps only with one target.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NamedAction {
    pub name: String,
    /// The target's name in the log, in which a player's own place has no number.
    pub target: Option<String>,
}

impl NamedAction {
    pub fn new(text: &str) -> Self {
        let (name, target) = text.split_once(' ').map_or((text, None), |(a, b)| (a, Some(b)));
        Self { name: name.to_owned(), target: target.map(|it| it.trim().to_owned()) }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Instruction {
    pub effect: usize,
    /// Where the player who does it is remembered.
    pub actor: MemorySlot,
    pub command: Control,
    pub location: Option<Location>,
}

/// What an instruction does to the course of its effect.
#[derive(Clone, Debug)]
pub(crate) enum Control {
    /// Changes the table, and remembers what it drew, made or rolled.
    Do(Deed, Option<MemorySlot>),
    /// Waits for the answer to the question with this index. With nothing to choose, it goes on.
    Ask(usize),
    /// Goes to the address if the player has too little.
    Pay(Cost, Option<Whose>, Address),
    Jump(Address),
    JumpUnless(Part, Address),
    /// Remembers a list, for `Next` to go through.
    List(Pick, MemorySlot),
    /// Takes the next of a list, and forgets what the last pass of the loop remembered.
    Next {
        list: MemorySlot,
        item: MemorySlot,
        forget: Range<MemorySlot>,
        done: Address,
    },
    /// Forgets what the last pass of a loop remembered.
    Forget(Range<MemorySlot>),
    /// Remembers the player's own answer to a choice that several made at once.
    OwnAnswer {
        all: MemorySlot,
        own: MemorySlot,
    },
    /// Has the instructions after it run as the game ends, and itself goes to the address.
    EndLater(HowSoon, Address),
    Stop,
}

#[derive(Clone, Debug)]
pub(crate) enum Deed {
    Move(Pick, Destination),
    /// Puts the carried thing on the target that was chosen.
    Put {
        thing: Pick,
        target: MemorySlot,
        replaced: Option<Destination>,
        face: WayUp,
    },
    Find {
        pick: Pick,
        highest: Option<Part>,
        ties: Several,
    },
    Swap(MemorySlot, MemorySlot),
    Remove(Pick),
    Draw {
        number: Part,
        from: Destination,
        to: Destination,
    },
    Fill {
        places: Vec<Destination>,
        from: Destination,
        up_to: Option<Part>,
    },
    /// Everybody's pile of this rule goes to another player.
    Pass(Option<usize>, Whose),
    Gather,
    Create(Option<usize>, Destination),
    /// Creates one like each that is remembered.
    Copy(MemorySlot, Destination),
    Reveal(Pick, Option<Whose>),
    Hide(Pick),
    Shuffle(Destination),
    RollDice(Pick),
    RollNumber(Part),
    Gain(Cost),
    Set(Cost),
    Score(Part, Option<usize>),
    /// Awards the patterns with these indices.
    Award(Vec<usize>),
    AwardCompleted,
    AnotherTurn(Part),
    Next(Whose),
    Reorder(Reordering, Part),
    DropOut(DroppedFrom),
    CutShort(Finished),
    Go {
        phase: String,
        next_turn: bool,
    },
    Finish(Option<Whose>),
    Call(String, MemorySlot),
}

/// An amount of a variable.
#[derive(Clone, Debug)]
pub(crate) struct Cost {
    pub amount: Part,
    /// None if a mod has removed it.
    pub variable: Option<usize>,
    /// The things that have it, if it is a variable on things.
    pub on: MemorySlot,
}

/// The things that a step is about.
#[derive(Clone, Debug)]
pub(crate) enum Pick {
    Things {
        selection: Box<Selection>,
        other_than: Vec<MemorySlot>,
    },
    Remembered(MemorySlot),
    /// In turn, starting with the player who does the step.
    Players(Whose),
    /// The whole numbers from the first to the second.
    Numbers(i64, Box<Part>),
    /// Those players for whom a condition holds.
    PlayersWho(Whose, Box<Part>),
    /// The free places in a grid or on a board for what the answer carries.
    Placements(Destination),
}

#[derive(Clone, Debug)]
pub(crate) struct Destination {
    pub site: Site,
    pub owner: Whose,
    pub face: Option<WayUp>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Site {
    /// A declared place, unless a mod has removed it.
    Place(Option<usize>),
    Remembered(MemorySlot),
    /// The pile that each thing starts in.
    Home,
}

/// A choice that an effect waits for.
#[derive(Clone, Debug)]
pub(crate) struct Question {
    pub id: String,
    pub prompt: String,
    /// The instruction that asks it.
    pub asked_at: Address,
    /// The players who answer at once, if not just the one who does the step.
    pub at_once: Option<Whose>,
    pub answers: Vec<Answer>,
    /// Whether the last answer is to pass, which is offered only beside another.
    pub can_pass: bool,
    /// Whether a lone answer is taken without asking.
    pub is_automatic: bool,
}

/// One action with which a question is answered.
#[derive(Clone, Debug)]
pub(crate) struct Answer {
    /// Its name in saves and scenarios.
    pub name: String,
    pub label: String,
    /// The template of its line in the log.
    pub told: String,
    /// Its targets, and where the one that is taken is remembered.
    pub pick: Option<(Pick, MemorySlot)>,
    /// The things of which it puts one on its target. With none, it is not offered.
    pub carries: Option<Pick>,
    /// What the player must be able to pay for it to be offered.
    pub costs: Vec<Cost>,
    /// What must hold for that.
    pub test: Option<Part>,
    /// The pile that must have a card to draw for that.
    pub draws_from: Option<Destination>,
    pub then: Address,
}
