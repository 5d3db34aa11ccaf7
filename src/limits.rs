//! The bounds on what a ruleset, mod or save may ask for. `docs/limits.md` lists them for people.

use std::time::Duration;

pub const FILE_BYTES: u64 = 8 << 20;
/// A photo that is over the limit for a file is scaled down as it is read.
pub const PHOTO_BYTES: u64 = 64 << 20;
/// Room for a ruleset and ten mods, each at its limit.
pub const SAVE_BYTES: u64 = 512 << 20;
/// A pack, or a workbook once it is unpacked.
pub const PACK_BYTES: u64 = 64 << 20;
pub const RULESET_BYTES: usize = 32 << 20;
pub const RULESET_FILES: usize = 1_000;
/// Tables and lists inside each other, in TOML.
pub const NESTING: usize = 32;
pub const VARIANTS: usize = 64;
pub const PLAYERS: usize = 8;
/// Entries in any one section, such as kinds of card.
pub const ENTRIES: usize = 2_000;
/// Kinds of card in one run of numbers that the editor adds.
pub const CARD_RUN: i64 = 200;
/// Piles, grids, scoring categories, variables, marks and regions, each.
pub const DECLARATIONS: usize = 64;
/// A workbook has a field for each heading of each of its tabs.
pub const FIELDS: usize = 500;
pub const NUMBER_FORMAT_BYTES: usize = 100;
pub const TABS: usize = 200;
/// Files and folders that are searched for the pictures that a spreadsheet names.
pub const PICTURE_SEARCH: usize = 20_000;
pub const DOWNLOAD_TIME: Duration = Duration::from_secs(30);
/// The versions of one game that are kept, and the room that their files take.
pub const VERSIONS: usize = 500;
pub const VERSION_BYTES: u64 = 256 << 20;
/// How long a program waits for another to finish writing the same game, or its versions.
pub const WAIT_FOR_TURN: Duration = Duration::from_secs(30);
/// How long bots try an edit before it is written, if their games take that long.
pub const TRIAL_TIME: Duration = Duration::from_secs(3);
pub const ITEMS: usize = 10_000;
pub const GRID_SIDE: u32 = 64;
/// Things in one cell, or on top of one another.
pub const STACK: usize = 64;
/// The columns and the rows of a card that covers several cells.
pub const FOOTPRINT_SIDE: usize = 8;
/// Numbers, texts and tables in one variable.
pub const VALUES: usize = 1_000;
pub const DIE_FACES: usize = 100;
pub const WEIGHT: u32 = 100;
pub const TERRAINS: usize = 32;
pub const ZONES_IN_TILE: usize = 16;
pub const MARKS_IN_ZONE: u32 = 99;
pub const ACTIONS: u32 = 20_000;
/// The cards that one deal by hand gives each player.
pub const DEAL: i64 = 100;
/// A bot's training ends at so many games, or once it has looked at so many positions.
pub const PRACTICE_GAMES: usize = 1_600;
pub const PRACTICE_POSITIONS: usize = 1_200_000;
/// Where a game of that training is cut off.
pub const PRACTICE_ACTIONS: usize = 2_000;
/// The results of the lab that are kept with one game's versions, besides those of named ones.
pub const RESULTS: usize = 500;
/// The moves from which a bot works out what a hand cannot hold.
pub const REMEMBERED_MOVES: usize = 64;
pub const LEGAL_ACTIONS: usize = 100_000;
/// Phases passed through, or waiting, between two actions.
pub const PHASE_CHANGES: usize = 1_000;
/// Awards, draws, moves and messages in one action.
pub const EVENTS: usize = 50_000;
/// Parts in one pattern, with those of the patterns that it asks.
pub const PATTERN_PARTS: usize = 1_000;
/// Cards, cells and zones that patterns look at in scoring one player.
pub const PATTERN_STEPS: usize = 20_000_000;
/// Instructions in all the effects of a ruleset. A step is one, or a few if it holds others.
pub const EFFECT_STEPS: usize = 50_000;
/// Effects that are under way at once, each set off by the one before.
pub const EFFECT_DEPTH: usize = 100;
/// The highest number that a step can offer, and the most times that it can repeat.
pub const EFFECT_NUMBER: i64 = 1_000;
/// The piles of all families together.
pub const FAMILY_PILES: usize = 128;
pub const SHAPE_CELLS: usize = 64;
pub const POINTS: i64 = 1_000_000_000;
pub const TEXT_BYTES: usize = 1_000;
pub const RULEBOOK_BYTES: usize = 256 << 10;
/// Paragraphs, cells and pictures in one layer's rulebook, once its braces are filled.
pub const RULEBOOK_PARTS: usize = 10_000;
pub const LUA_BYTES: usize = 64 << 20;
/// Function calls and rounds of loops in one call of a rule.
pub const LUA_STEPS: u32 = 10_000_000;
/// Catches what is slow in few steps, such as sorting a huge list again and again.
pub const LUA_TIME: Duration = Duration::from_secs(2);
