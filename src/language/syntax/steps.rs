//! The keys of effects. Their comments are the reference, and the descriptions in the schemas.

use serde_json::Value as Json;

use super::declare::{forms, tables, whole_tables};
use super::parts::{Choosable, ScopeKeys};
use super::table::{self, Form, KeyTable};
use super::values::*;
use super::{Declared, Key, Keyed, List, Syntax, TitledSlot};
use crate::Result;
use crate::ruleset::Node;

pub(crate) type StepList = Key<List<StepKeys>>;

whole_tables!(EffectKeys, StepKeys);

tables! {
    /// A moment, and what then happens.
    pub struct EffectKeys {
        /// Its title; by default that of its card, or made from its id.
        name: Key<OwnText> = "name" "Title",
        /// The moment at which it happens.
        when: Key<MomentName> = "when" "When",
        /// In place of `when` and `steps`: the action that it forbids. Its `if` is then about the action's target.
        forbid: Key<ActionName> = "forbid" "Forbid",
        /// The conditions that must all hold.
        conditions: Key<List<ConditionKeys>> = "if" "Only if",
        /// What happens, in order.
        steps: StepList = "steps" "Step",
        /// Words of your own for it. `{steps.1.gain}` or a setting's key in braces stands for that number.
        text: Key<OwnText> = "text" "In my own words",
    }

    pub struct StepKeys {
        /// What later steps call the things that it chose, drew, made or rolled, and what saves and scenarios call the choice.
        id: Key<StepId> = "id" "Call it",
        form: Form<DeedKeys> = "" "Step",
        /// Who does it, if not the effect's player. Several do it in turn, but `choose` at once and in secret.
        by: Key<PlayersName> = "by" "Who does it",
    }

    /// Where things go.
    pub struct DestinationKeys {
        /// A pile, a grid, the id of a chosen cell, zone or card, or "home" for the pile that a thing starts in.
        to: Key<PlaceName> = "to" "To where",
        /// Whose pile or grid that is; by default, the player's who does the step.
        owner: Key<PlayersName> = "owner" "To whom",
        /// Which way up a card goes into a cell. By default face up, unless it comes from another cell.
        face: Key<WayUp> = "face" "Which way up",
    }
}

forms! {
    /// What a step does.
    pub enum DeedKeys {
        Choose(ChooseKeys) = "choose",
        Put(PutKeys) = "put",
        Move(MoveKeys) = "move",
        Swap(SwapKeys) = "swap",
        Remove(RemoveKeys) = "remove",
        Draw(DrawKeys) = "draw",
        Create(CreateKeys) = "create",
        Reveal(RevealKeys) = "reveal",
        Hide(HideKeys) = "hide",
        Shuffle(ShuffleKeys) = "shuffle",
        Roll(RollKeys) = "roll",
        Gain(GainKeys) = "gain",
        Pay(PayKeys) = "pay",
        Set(SetCounterKeys) = "set",
        Score(ScoreKeys) = "score",
        If(IfKeys) = "if",
        May(MayKeys) = "may",
        Either(EitherKeys) = "either",
        Do(DoKeys) = "do",
        ForEach(ForEachKeys) = "for_each",
        Repeat(RepeatKeys) = "repeat",
        AnotherTurn(AnotherTurnKeys) = "another_turn",
        Go(GoKeys) = "go",
        End(EndKeys) = "end",
        Call(CallKeys) = "call",
    }
}

tables! {
    pub struct ChooseKeys {
        /// Waits for the choice of one such thing, of another "player", or of a "number".
        things: Key<Choosable> = "choose" "What",
        scope: ScopeKeys,
        /// The earlier choices that cannot be made again.
        other_than: Key<List<StepName>> = "other_than" "Other than",
        /// For a number: the highest. The lowest is 0.
        up_to: Key<NumberKeys> = "up_to" "Up to",
    }

    pub struct PutKeys {
        /// Waits for the choice of a free place for something that an earlier step remembers, and puts it there face up.
        thing: Key<StepName> = "put" "What",
        /// A grid or board.
        to: Key<PlaceName> = "to" "To where",
    }

    pub struct MoveKeys {
        /// Moves all such things.
        things: Key<ThingsKeys> = "move" "What",
        scope: ScopeKeys,
        destination: DestinationKeys,
    }

    pub struct SwapKeys {
        /// Has two things that earlier steps remember change places.
        first: Key<StepName> = "swap" "What",
        /// The second.
        second: Key<StepName> = "with" "With what",
    }

    pub struct RemoveKeys {
        /// Takes all such cards, pieces or marks out of the game.
        things: Key<ThingsKeys> = "remove" "What",
        scope: ScopeKeys,
    }

    pub struct DrawKeys {
        /// Draws this many from the top of a pile, or as many as it has.
        number: Key<NumberKeys> = "draw" "How many",
        /// The pile.
        from: Key<PlaceName> = "from" "From where",
        /// Whose pile that is; by default, the player's who does the step.
        whose: Key<PlayersName> = "whose" "From whom",
        destination: DestinationKeys,
    }

    pub struct CreateKeys {
        /// Brings a new card, tile or piece of this kind into the game.
        kind: Key<KindName> = "create" "What",
        destination: DestinationKeys,
    }

    pub struct RevealKeys {
        /// Turns all such things face up.
        things: Key<ThingsKeys> = "reveal" "What",
        scope: ScopeKeys,
        /// The players who look at them, such as "me". They then stay face down.
        to: Key<PlayersName> = "to" "Only to",
    }

    pub struct HideKeys {
        /// Turns all such things face down.
        things: Key<ThingsKeys> = "hide" "What",
        scope: ScopeKeys,
    }

    pub struct ShuffleKeys {
        /// Shuffles this face-down pile.
        pile: Key<PlaceName> = "shuffle" "Which pile",
    }

    pub struct RollKeys {
        /// Rolls all such dice, or for "number" a die that is not on the table. Its id then stands for the result.
        dice: Key<Choosable> = "roll" "What",
        scope: ScopeKeys,
        /// For a number: the sides of the die; 6 by default.
        sides: Key<NumberKeys> = "sides" "Sides",
    }

    /// The counter that a step changes.
    pub struct CounterKeys {
        /// The variable.
        of: Key<VariableName> = "of" "Of what",
        /// For a variable that is on things: the step that remembers them; "it" by default.
        on: Key<StepName> = "on" "On what",
    }

    pub struct GainKeys {
        /// Adds this to a variable. Less than 0 takes away, but not below 0.
        number: Key<NumberKeys> = "gain" "How many",
        counter: CounterKeys,
    }

    pub struct PayKeys {
        /// Takes this from a variable, as the cost of the steps after it in its list. A player who has too little skips them all.
        number: Key<NumberKeys> = "pay" "How many",
        counter: CounterKeys,
        /// The player who gets it.
        to: Key<PlayersName> = "to" "To whom",
    }

    pub struct SetCounterKeys {
        /// Gives a variable this value.
        number: Key<NumberKeys> = "set" "How many",
        counter: CounterKeys,
    }

    pub struct ScoreKeys {
        /// Awards this many points now.
        points: Key<NumberKeys> = "score" "Points",
        /// Their row of the score sheet. By default the effect has a row of its own.
        category: Key<CategoryName> = "category" "Row of the score sheet",
    }

    pub struct IfKeys {
        /// The conditions that must all hold.
        conditions: Key<List<ConditionKeys>> = "if" "If",
        /// The steps for when they do.
        then: StepList = "then" "Step",
        /// The steps for when they do not.
        otherwise: StepList = "otherwise" "Otherwise",
    }

    pub struct MayKeys {
        /// Steps that the player can decline, with `pass`.
        steps: StepList = "may" "Step",
        /// What saves and scenarios call declining, in place of `pass`.
        decline: Key<StepId> = "decline" "Call declining",
        /// The steps for a player who declines, or cannot do them.
        otherwise: StepList = "otherwise" "Otherwise",
    }

    pub struct EitherKeys {
        /// Steps of which the player chooses one.
        options: StepList = "either" "Or",
    }

    pub struct DoKeys {
        /// Several steps as one, for `either` or `by`.
        steps: StepList = "do" "Step",
    }

    pub struct ForEachKeys {
        /// Does steps for each such thing, for which this step's id stands in them.
        things: Key<ThingsKeys> = "for_each" "What",
        scope: ScopeKeys,
        /// The steps.
        steps: StepList = "steps" "Step",
    }

    pub struct RepeatKeys {
        /// Does steps this many times.
        number: Key<NumberKeys> = "repeat" "How often",
        /// The steps.
        steps: StepList = "steps" "Step",
    }

    pub struct AnotherTurnKeys {
        /// Gives the player this many more turns, when their turn next ends.
        number: Key<NumberKeys> = "another_turn" "How many",
    }

    pub struct GoKeys {
        /// Goes on with this phase, once the effect is over.
        phase: Key<PhaseName> = "go" "Which phase",
        /// Whether that begins the next player's turn.
        next_turn: Key<bool> = "next_turn" "In the next player's turn",
    }

    pub struct EndKeys {
        /// Ends the game "at once", "after this turn", "after this round" or "after one more turn each".
        how_soon: Key<HowSoon> = "end" "How soon",
        /// Who wins; by default, the scores decide.
        winner: Key<PlayersName> = "winner" "Who wins",
        /// What is done as it ends.
        steps: StepList = "steps" "As it ends",
    }

    pub struct CallKeys {
        /// Calls this Lua rule with the game, the player and the card.
        rule: Key<RuleName> = "call" "Lua rule",
        /// The step whose answer it gets in place of the card.
        with: Key<StepName> = "with" "With what",
    }
}

impl StepKeys {
    pub fn deed(&self) -> Option<&DeedKeys> {
        self.form.0.get()
    }

    /// The key that says what it does, such as "draw".
    pub fn first_key(&self) -> Option<String> {
        self.deed()?.write().as_object()?.keys().next().cloned()
    }

    /// The lists of steps directly inside it.
    pub fn inner(&self) -> Vec<&StepList> {
        match self.deed() {
            Some(DeedKeys::If(it)) => vec![&it.then, &it.otherwise],
            Some(DeedKeys::May(it)) => vec![&it.steps, &it.otherwise],
            Some(DeedKeys::Either(it)) => vec![&it.options],
            Some(DeedKeys::Do(it)) => vec![&it.steps],
            Some(DeedKeys::ForEach(it)) => vec![&it.steps],
            Some(DeedKeys::Repeat(it)) => vec![&it.steps],
            Some(DeedKeys::End(it)) => vec![&it.steps],
            _ => Vec::new(),
        }
    }
}

impl StepList {
    /// Its steps and all those inside them, as they are written.
    pub fn all(&self) -> Vec<&StepKeys> {
        let with_inner = |step| {
            let inner = StepKeys::inner(step).into_iter().flat_map(Self::all);
            std::iter::once(step).chain(inner)
        };
        self.values().flat_map(with_inner).collect()
    }
}
