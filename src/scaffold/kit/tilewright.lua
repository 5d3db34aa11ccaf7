---@meta
-- The Lua API of Tilewright, for completion and type checks in a code editor. It is never run.

---The game's named rules. Define one with `function rules.name(…)`, and call it as `rules.name(…)`.
---@type Rules
rules = ...

---The game's phases, by name.
---@type table<string, Phase>
phases = {}

---The declared settings, in their groups: `settings.scoring.bonus`.
---@type table<string, any>
settings = {}

---Every kind of card, tile and piece by its id, each with `kind`, `name`, `counts_as`, the list that it `covers`, and the declared fields.
---@type table<string, table<string, any>>
kinds = {}

---The patterns, and the steps by which they are scored.
---@type Scoring
scoring = ...

---Adds to a rule. The wrapper is given the old rule, and then that rule's arguments.
---@type fun(name: string, wrapper: fun(old: function, ...: any): ...)
wrap = function() end

---Puts a new function in the place of a rule.
---@type fun(name: string, rule: function)
replace = function() end

---The rules that the runtime calls. Only `setup` is needed. Any other name is a rule of your own.
---@class Rules
---@field setup fun(game: Game) # Prepares the table, and names the first phase with `game:go`.
---@field score fun(game: Game) # Awards what the end of the game brings. It runs on a copy whenever scores are shown, and can change nothing else.
---@field tiebreak fun(game: Game, player: Player): number|number[] # Among the highest totals, the highest result wins. Lists are compared from the left.
---@field estimate fun(game: Game, player: Player): number # For bots: what a position is worth beyond its points.
---@field status fun(game: Game, player: Player): string? # A note under the player's name, which everybody sees.
---@field describe_region fun(game: Game, region: Region): string? # A note for the region under the pointer.
---@field position_shape fun(): table # What a position may hold: "text", "whole", "number", "switch", a list of one shape, or a table of shapes. A key that ends in "?" may be left out.
---@field position_players fun(position: any): integer # How many players a position has.
---@field read_position fun(game: Game, position: any): string? # Lays out a position in place of `setup`, or returns the reason that it cannot.
---@field facts fun(game: Game): table # What `score` and scenarios report beside the points.
---@field [string] any

---A step of a turn. The game stays in it until a rule names another.
---@class Phase
---@field prompt? string|(fun(game: Game, player: Player): string) # What the player is asked to do.
---@field enter? fun(game: Game, player: Player) # Runs each time that the game comes to this phase.
---@field actions? table<string, Action> # What the player may do, by name.
---@field otherwise? fun(game: Game, player: Player) # Runs if no action is legal. Without it, that is a dead end.
---@field together? boolean # Whether everybody chooses at once and in secret. The effects run when all have chosen, in the order of the seats.
---@field after? fun(game: Game, player: Player) # In such a phase: runs after those effects.

---@alias Effect fun(game: Game, player: Player, target: any)

---Something that a player can do. Only its effect may change the game.
---@class Action
---@field label? string # The words on its button; by default, made from its name.
---@field told? string # Its line in the log, such as `"{player} swapped {there} for {carried}"`. `{target}` is its target, `{there}` what lay on that cell, `{moved}` the first thing that it moved, and `{action}` its label. `{previous}` is the target of the turn's last action, whose own line it then replaces. With `""` it has no line.
---@field manual? boolean # Whether only people are offered it, as for sorting a hand. Bots never choose it, and a phase with no other legal action counts as having none.
---@field secret? boolean # Whether the others learn only that its player chose something.
---@field targets? fun(game: Game, player: Player): any[]|Board|Grid # What it can be aimed at: things on the table, which are clicked, or numbers and texts, which get buttons. A board or a grid stands for every placement of what it carries.
---@field forbid? fun(game: Game, player: Player, target: any): string|boolean|nil # Returns the reason if the action is not allowed for this target.
---@field carries? fun(game: Game, player: Player): Card? # The card, tile or piece that it would put down, which then follows the pointer.
---@field effect Effect # What it does. It is given the game, the player and the target.

---The game. Each shared pile, grid and board is a field too, under its id.
---@class Game
---@field players Player[] # Everybody, in the order of play.
---@field player Player # The player whose turn it is.
---@field turn integer # The number of the turn, from 1.
---@field over boolean # Whether the game has ended.
---@field decks Pile[] # The shared piles that lie face down.
---@field categories string[] # The ids of the rows of the score sheet.
---@field vars table<string, any> # The shared variables, to read and to set.
---@field go fun(self: Game, phase: string) # Goes to a phase of the same turn, once this rule has returned.
---@field next_turn fun(self: Game, phase: string, player?: Player) # Starts a turn in a phase, for the next player or the one given.
---@field interrupt fun(self: Game, phase: string, player?: Player) # Has a phase played first, for one action, after which the turn goes on. With no legal action it is skipped.
---@field start_effect fun(self: Game, id: string, player?: Player, card?: Card): boolean # Has an entry of `effects` happen once this rule has returned, with the card as its "it". Says whether its `if` holds.
---@field finish fun(self: Game, winners?: Player[]) # Ends the game. The highest total wins unless winners are given; with `{}` nobody does.
---@field award fun(self: Game, player: Player, category: string, points: integer?, involved?: any, label?: string, ...: any) # Gives points for a thing or a list of things. Each `{}` of the label is filled from the arguments after it, or else from those things.
---@field points fun(self: Game, player: Player, category?: string): integer # The points awarded so far, in all or in one category.
---@field total fun(self: Game, player: Player, category?: string): integer # The same with all that the end of the game would bring, as the table shows it. A scoring rule cannot ask for it.
---@field announce fun(self: Game, text: string, ...: any) # Tells everybody. Each `{}` is filled from the arguments.
---@field create fun(self: Game, kind: string, to: Destination): Card # Brings a new card, tile or piece into the game.
---@field gather fun(self: Game) # Clears the table for a new round: everything goes back to the pile that it started in, and decks are shuffled. Points and variables stay.
---@field roll fun(self: Game, sides: integer): integer # Rolls a die.
---@field play fun(self: Game, action: string, target?: any): string? # Only in `read_position`: plays an action, or returns the reason that it is not legal.
---@field [string] any

---A player. Each pile, grid and board that is `per_player` is a field too, under its id.
---@class Player
---@field number integer # The seat, from 1.
---@field team integer # The team, from 1. Without teams, each player is one.
---@field next Player # The player who comes after.
---@field vars table<string, any> # The player's own variables, to read and to set.
---@field [string] any

---@alias Destination Pile|Cell|Placement|Zone|Card

---What piles, grids and boards have in common.
---@class Place
---@field id string # Its id in the TOML.
---@field owner Player? # The player whose it is.
---@field count integer # How many cards it holds.
---@field cards fun(self: Place, kind?: string): Card[] # Its cards, or those of one kind: a pile's from the bottom, a grid's row by row.
---@field face_up fun(self: Place, kind?: string): Card[] # Those of them that are face up.
---@field face_down fun(self: Place, kind?: string): Card[] # Those of them that are face down.
---@field count_face_up fun(self: Place, kind?: string): integer # How many of them are face up.
---@field find fun(self: Place, kind: string): Card? # The first card of a kind.

---A deck, hand, row or supply. A card that is put on it turns to the pile's `face`.
---@class Pile: Place
---@field top Card? # Its top card. A shuffled pile has no order until it is drawn from, so use `draw` there.
---@field draw fun(self: Pile, to: Destination): Card? # Moves the top card and returns it, or nil if there is none.
---@field shuffle fun(self: Pile) # Shuffles a face-down pile.

---Cells in rows. A card that is put in one keeps the face that it had.
---@class Grid: Place
---@field columns integer # Its width.
---@field rows integer # Its height.
---@field cells Cell[] # Its cells, row by row.
---@field cell fun(self: Grid, x: integer, y: integer): Cell? # The cell in a column and row, from 1, or nil outside the grid.
---@field middle Cell? # The cell in its middle.
---@field space fun(self: Grid, step: integer): Cell? # The cell with this number on a track, from 1.
---@field free_cells fun(self: Grid): Cell[] # The cells that hold nothing. With an extent, only those that it can grow to next.
---@field placement fun(self: Grid, x: integer, y: integer, rotation: integer, flipped?: boolean): Placement # A place for a card's first cell, with its clockwise turns.
---@field placements fun(self: Grid, card: Card): Placement[] # Every different way in which a card has room.
---@field fits fun(self: Grid, card: Card): boolean # Whether there is any.
---@field most_neighbours fun(self: Grid, kind: string, other: string, through?: string|false): integer? # The most neighbours of the kind `other` that a face-up card of `kind` has, or nil if it has no such card.

---A table for tiles. x grows to the east and y to the south.
---@class Board: Place
---@field last Card? # The tile that was laid last.
---@field tile fun(self: Board, x: integer, y: integer): Card? # The tile on a square.
---@field placement fun(self: Board, x: integer, y: integer, rotation: integer): Placement # A cell, with clockwise turns: 0 to 3 for a square, or 0 to 5 for a hexagon.
---@field placements fun(self: Board, tile: Card): Placement[] # Every way to lay a tile beside others with all touching sides matched.
---@field fits fun(self: Board, tile: Card): boolean # Whether there is any.
---@field regions fun(self: Board, kind: string): Region[] # The regions of a kind.
---@field claimed_regions fun(self: Board, kind: string): Region[] # Those of them that hold a piece.
---@field pieces fun(self: Board, kind?: string): Card[] # The pieces on its tiles.

---A place in a grid.
---@class Cell
---@field x integer # Its column, from 1.
---@field y integer # Its row, from 1.
---@field index integer # Its position in `grid.cells`.
---@field grid Grid # Its grid.
---@field card Card? # What it holds; in a stack, the top thing.
---@field cards fun(self: Cell): Card[] # All that it holds, from the bottom.
---@field shows string? # The id of the kind on top, or of the part that lies here if that covers several cells.
---@field sort string? # The id under `cells` that its grid's map gives it.
---@field vars table<string, any> # Its variables.
---@field step integer? # Its number on a track, from 1.
---@field ahead fun(self: Cell, steps: integer): Cell # The cell so many steps on, or back. A loop goes round, and any other track stops at its ends.
---@field touching fun(self: Cell): Cell[] # The cells beside it.
---@field neighbours fun(self: Cell, through?: string|false): Card[] # The face-up cards beside it, and those that touch a chain of cards of the kind `through` that it touches.

---A card, tile or piece. Each key declared under `fields` is a field too.
---@class Card
---@field kind string # The id of its kind.
---@field name string # Its title.
---@field face_up boolean # Whether it is face up.
---@field owner Player? # The player whose pile or grid it is in, or came from to the board.
---@field place Pile|Grid|Board|nil # Where it is.
---@field cell Cell? # Its cell, in a grid.
---@field cells fun(self: Card): Cell[] # All the cells that it covers, in the order of `covers`.
---@field on Card? # The thing that it stands on.
---@field load fun(self: Card): Card[] # The things that stand directly on it.
---@field level integer # How many things its stack has, up to and with itself.
---@field vars table<string, any> # Its variables.
---@field weight integer # How many it counts for in a majority.
---@field face any # What a die shows.
---@field roll fun(self: Card): any # Rolls a die, and gives its face.
---@field turn_to fun(self: Card, face: any) # Turns a die to a face.
---@field zone Zone? # The zone that a piece stands on.
---@field neighbours fun(self: Card, through?: string|false): Card[] # The neighbours of its cell.
---@field move fun(self: Card, to: Destination) # Moves it, with what stands on it. A cell must have room.
---@field remove fun(self: Card) # Takes it out of the game.
---@field reveal fun(self: Card, player?: Player) # Turns it face up, or else shows it to one player.
---@field hide fun(self: Card) # Turns it face down. Those who saw it still know it.
---@field x integer? # Its column, on a board or grid.
---@field y integer? # Its row.
---@field rotation integer? # Its clockwise turns.
---@field flipped boolean # Whether a card that covers several cells lies flipped.
---@field touching fun(self: Card): Card[] # The tiles that share a side with a laid tile.
---@field zones Zone[] # A tile's zones.
---@field zone_at fun(self: Card, port: string): Zone # The zone at a port such as "E2", as the tile lies.
---@field regions fun(self: Card, kind: string): Region[] # The regions of a kind that a laid tile is part of.
---@field complete_regions fun(self: Card): Region[] # Its regions, of every kind, that have no open port.
---@field [string] any

---One piece of terrain on one tile.
---@class Zone
---@field terrain string # The id of its terrain.
---@field tile Card # Its tile.
---@field region fun(self: Zone, kind?: string): Region? # Its region of a kind, or else of the first kind that has its terrain.
---@field marks fun(self: Zone, mark: string): integer # How many of a mark it carries.
---@field vars table<string, any> # Its variables.
---@field add fun(self: Zone, mark: string, count?: integer) # Adds one of a mark, or so many. Fewer than none takes some off.
---@field erase fun(self: Zone, mark: string) # Takes all of a mark off it.

---Zones that are connected.
---@class Region
---@field kind string # Its id under `regions`.
---@field complete boolean # Whether none of its ports is open.
---@field open_ports integer # How many of its ports face an empty square.
---@field zones fun(self: Region, terrain?: string): Zone[] # Its zones, or those of one terrain.
---@field tiles fun(self: Region): Card[] # Its tiles, each once.
---@field joined fun(self: Region): Zone[] # The zones outside it that its own run into, each once.
---@field marks fun(self: Region, mark: string): integer # How many of a mark it carries.
---@field pieces fun(self: Region, kind?: string): Card[] # The pieces in it.
---@field majority fun(self: Region, kind?: string): Player[] # The players with the greatest weight of pieces in it.

---A cell of a board or grid, and a way to turn something there.
---@class Placement
---@field place Board|Grid # Where it is.
---@field cells fun(self: Placement, card: Card): Cell[] # The cells of a grid that a card would cover, in the order of `covers`.
---@field flipped boolean # Whether it is flipped before it is turned.
---@field x integer # Its column.
---@field y integer # Its row.
---@field rotation integer # Clockwise turns, each by one side, from 0.

---The position of a value in a list, or nil.
---@type fun(list: any[], value: any): integer?
table.find = function() end

---A new table with the same entries.
---@type fun(original: table): table
table.clone = function() end

---An empty list with room for this many values.
---@type fun(size: integer): table
table.create = function() end

---Makes a table read-only, and returns it.
---@type fun(original: table): table
table.freeze = function() end

---Whether a table is read-only.
---@type fun(original: table): boolean
table.isfrozen = function() end

---Luau's functions on the bits of whole numbers.
---@type table<string, function>
bit32 = {}

---@alias Match Card|Card[]|Cell|Zone|Region|Player|Place

---The global `scoring`. Its functions are called with a dot. One that is marked as a step can be made a rule, as in `rules.link = scoring.link`; a mod that wraps or replaces that rule then changes the step.
---@class Scoring
---@field patterns table<string, Pattern> # Each scoring rule and measure, by its id.
---@field award fun(game: Game) # A step: awards all that the end of the game brings. The runtime calls it after `rules.score`, unless it is a rule.
---@field award_player fun(game: Game, player: Player) # A step: awards a player's patterns, except those of single regions.
---@field award_region fun(game: Game, region: Region) # A step: awards the patterns of a region. The runtime calls it for completed ones, unless it is a rule.
---@field holders fun(region: Region): Player[] # A step: the players who hold a region.
---@field link fun(card: table): string|false # A step: the kind of card that a card sees through.
---@field worth fun(region: Region): integer, string # What a region would bring its holders now, and the sum of that in words.
---@field lacking fun(player: Player, card: table): integer # How many cards a player lacks to meet a card's condition; 0 if it is met.
---@field groups fun(place: Place, of?: string|string[], kinds?: "same"|"mixed"): Card[][] # The groups of touching cards of some kinds or sets, each of one kind unless they may be mixed.
---@field lines fun(place: Place, of?: string|string[], kinds?: "same"|"mixed"): Card[][] # The unbroken lines of two or more such cards, in rows and columns.
---@field when_changed fun(rule: string, step: function, instead: function) # If a mod changes this rule, scoring calls `instead` in place of the step.

---A scoring rule or a measure. `player` is by default the subject's owner, or else the one whose turn it is.
---@class Pattern
---@field value fun(subject: Match, player?: Player): number # A step: its number for a subject.
---@field holds fun(subject: Match, player?: Player): boolean # The same step: whether that is not 0.
---@field lacking fun(subject: Match, player?: Player): integer # How many cards it lacks to hold.
---@field matches fun(subject: Match, player?: Player): any[] # A step: its matches before any `limit`, each a card, a list of cards or a region.
---@field points fun(match: Match, player?: Player): number # A step: what one match is worth.
---@field award fun(game: Game, player: Player) # A step: awards all its points to a player.
---@field award_match fun(game: Game, player: Player, match: Match) # A step: awards the points of one match.
---@field text fun(): string # Its words.
