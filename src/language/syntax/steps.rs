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

/// What `award` can name in place of a scoring rule.
pub(crate) const ALL_RULES: &str = "all rules";
pub(crate) const COMPLETED_REGIONS: &str = "completed regions";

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
        /// What later steps call the things that it chose, found, drew, made or rolled, what saves and scenarios call the choice, and what mods call the step.
        id: Key<StepId> = "id" "Call it",
        form: Form<DeedKeys> = "" "Step",
        /// Who does it, if not the effect's player. Several do it in turn, but `choose` at once and in secret.
        by: Key<PlayersName> = "by" "Who does it",
        /// Words of your own for it, in the rules and in its prompt. A setting's key in braces stands for that number.
        text: Key<OwnText> = "text" "In my own words",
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
        Find(FindKeys) = "find",
        Put(PutKeys) = "put",
        Move(MoveKeys) = "move",
        Swap(SwapKeys) = "swap",
        Remove(RemoveKeys) = "remove",
        Draw(DrawKeys) = "draw",
        Fill(FillKeys) = "fill",
        Pass(PassKeys) = "pass",
        Gather(GatherKeys) = "gather",
        Create(CreateKeys) = "create",
        Reveal(RevealKeys) = "reveal",
        Hide(HideKeys) = "hide",
        Shuffle(ShuffleKeys) = "shuffle",
        Roll(RollKeys) = "roll",
        Gain(GainKeys) = "gain",
        Pay(PayKeys) = "pay",
        Set(SetCounterKeys) = "set",
        Score(ScoreKeys) = "score",
        Award(AwardKeys) = "award",
        If(IfKeys) = "if",
        May(MayKeys) = "may",
        Either(EitherKeys) = "either",
        Do(DoKeys) = "do",
        ForEach(ForEachKeys) = "for_each",
        Repeat(RepeatKeys) = "repeat",
        While(WhileKeys) = "while",
        AnotherTurn(AnotherTurnKeys) = "another_turn",
        Next(NextKeys) = "next",
        Order(OrderKeys) = "order",
        DropOut(DropOutKeys) = "drop_out",
        Finish(FinishKeys) = "finish",
        Go(GoKeys) = "go",
        End(EndKeys) = "end",
        Call(CallKeys) = "call",
        Note(NoteKeys) = "note",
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
        /// True if the player is not asked when there is only one to choose.
        automatic: Key<bool> = "automatic" "Skip it if there is only one",
        /// The steps for when there is nothing to choose.
        otherwise: StepList = "otherwise" "If that cannot be done",
    }

    pub struct FindKeys {
        /// Remembers such things, or for "player" such players, and asks nobody.
        things: Key<Choosable> = "find" "What",
        scope: ScopeKeys,
        /// Only those for which this number is highest.
        highest: Key<NumberKeys> = "highest" "With the highest",
        /// Only those for which it is lowest.
        lowest: Key<NumberKeys> = "lowest" "With the lowest",
        /// Of several, "all" (the default), the "first" or "none".
        ties: Key<Several> = "ties" "If there are several",
    }

    pub struct PutKeys {
        /// Waits for the choice of a place for something that an earlier step remembers, and puts it there.
        thing: Key<ThingsKeys> = "put" "What",
        /// A pile, from which the topmost such thing is taken.
        from: Key<PlaceName> = "from" "From where",
        /// A grid or board, any of whose free places will do.
        to: Key<PlaceName> = "to" "To where",
        /// In place of `to`: the cells, zones, cards or pieces that it can go on.
        on: Key<ThingsKeys> = "on" "On what",
        scope: ScopeKeys,
        /// The pile to which the card that was there goes.
        replaced: Key<PlaceName> = "replaced" "What was there goes to",
        /// Which way up it goes into a cell; face up by default.
        face: Key<WayUp> = "face" "Which way up",
        /// The steps for when it has no place.
        otherwise: StepList = "otherwise" "If that cannot be done",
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

    pub struct FillKeys {
        /// Draws into each empty cell of this grid, or into this pile or each of this family. An empty board gets its first tile.
        place: Key<PlaceName> = "fill" "What",
        /// The pile to draw from.
        from: Key<PlaceName> = "from" "From where",
        /// How many it should then hold. A pile needs this.
        up_to: Key<NumberKeys> = "up_to" "Up to",
        /// Which way up a card goes into a cell; face up by default.
        face: Key<WayUp> = "face" "Which way up",
    }

    pub struct PassKeys {
        /// Has every player hand on all that is in this pile of theirs, at the same time.
        pile: Key<PlaceName> = "pass" "Which pile",
        /// "next" (the default) or "previous".
        to: Key<PlayersName> = "to" "To whom",
    }

    pub struct GatherKeys {
        /// With "everything": clears the table, puts each thing back in the pile that it started in, and shuffles.
        what: Key<Everything> = "gather" "What",
    }

    pub struct CreateKeys {
        /// Brings a new card, tile or piece into the game: of this kind, or like one that a step remembers.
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

    pub struct AwardKeys {
        /// Awards now what this scoring rule gives, which needs `when = "called"`, or with "all rules" what each such rule gives. With "completed regions", it scores those, and its id stands for them.
        rule: Key<ScoringName> = "award" "What",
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
        /// True if they are offered again and again, until the player declines.
        again: Key<bool> = "again" "As often as one likes",
        /// What saves and scenarios call declining, in place of `pass`.
        decline: Key<StepId> = "decline" "Call declining",
        /// The steps for a player who declines, or cannot do them.
        otherwise: StepList = "otherwise" "Otherwise",
    }

    pub struct EitherKeys {
        /// Steps of which the player chooses one. One with an `if` is offered only while that holds.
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

    pub struct WhileKeys {
        /// Does steps for as long as these conditions all hold.
        conditions: Key<List<ConditionKeys>> = "while" "As long as",
        /// The steps.
        steps: StepList = "steps" "Step",
    }

    pub struct NextKeys {
        /// Gives this player the next turn. Between rounds, they start the next one.
        player: Key<PlayersName> = "next" "Who",
    }

    pub struct OrderKeys {
        /// Changes the order of play: "rotated", "reversed", "drawn", "highest first" or "lowest first".
        how: Key<Reordering> = "order" "How",
        /// For the last two: each player's number. Equals keep their order.
        of: Key<NumberKeys> = "of" "By what",
    }

    pub struct DropOutKeys {
        /// The player has no more turns in this "round", or in the "game", which they then cannot win.
        of: Key<DroppedFrom> = "drop_out" "Of what",
    }

    pub struct FinishKeys {
        /// Skips the rest of the "turn", or of the "round".
        what: Key<Finished> = "finish" "What",
    }

    pub struct NoteKeys {
        /// Words for the rulebook, which do nothing.
        words: Key<OwnText> = "note" "Words",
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
            Some(DeedKeys::While(it)) => vec![&it.steps],
            Some(DeedKeys::End(it)) => vec![&it.steps],
            Some(DeedKeys::Choose(it)) => vec![&it.otherwise],
            Some(DeedKeys::Put(it)) => vec![&it.otherwise],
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
