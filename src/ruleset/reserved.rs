//! The names that format 1 reserves. These lists never change.
//!
//! A designer may use any other name, and theirs wins over a member or key that the runtime gains.

/// No shared pile or grid may have one of these ids.
pub(crate) const GAME_MEMBERS: [&str; 17] = [
    "players",
    "categories",
    "vars",
    "player",
    "turn",
    "over",
    "go",
    "next_turn",
    "interrupt",
    "finish",
    "award",
    "points",
    "announce",
    "create",
    "gather",
    "roll",
    "play",
];

/// No pile or grid of a player may have one of these ids.
pub(crate) const PLAYER_MEMBERS: [&str; 3] = ["number", "next", "vars"];

/// No field may have one of these ids.
pub(crate) const CARD_MEMBERS: [&str; 19] = [
    "kind",
    "name",
    "face_up",
    "zones",
    "owner",
    "place",
    "cell",
    "zone",
    "neighbours",
    "move",
    "remove",
    "hide",
    "reveal",
    "x",
    "y",
    "rotation",
    "zone_at",
    "complete_regions",
    "regions",
];

/// Nor one of these, which cards, tiles or pieces have in the TOML.
pub(crate) const COMPONENT_KEYS: [&str; 12] = [
    "name",
    "about",
    "pile",
    "count",
    "count_per_player",
    "icon",
    "image",
    "colour",
    "text",
    "shape",
    "figure",
    "zones",
];

/// The rules that the runtime calls. Every other entry of `rules` is the designer's, so a new hook
/// must be a key of a phase or an action, or of a new global table.
pub(crate) const HOOKS: [&str; 10] = [
    "setup",
    "score",
    "tiebreak",
    "estimate",
    "status",
    "describe_region",
    "position_shape",
    "position_players",
    "read_position",
    "facts",
];

/// The globals that are compiled into scripts as constants. Any other is looked up as a rule runs,
/// and so gives way to a designer's own.
pub(crate) const CONSTANT_GLOBALS: [&str; 8] =
    ["ipairs", "kinds", "math", "phases", "rules", "settings", "string", "table"];
