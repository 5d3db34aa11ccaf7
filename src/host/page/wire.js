// The JSON that passes between the table and this page. Do not edit it here: it is written from
// the types in src/host/wire by `UPDATE_DOCS=1 cargo test --lib`.

/**
 * @typedef {{ rect: Rect, text: string }} Caption
 */

/**
 * @typedef {{ kind: LineKind, author: string | null, text: string }} ChatLine
 */

/**
 * @typedef {{ targets: Array<Target>, buttons: Array<number>, sorts: Array<number> }} Choices
 */

/**
 * @typedef {{ from: Spot, to: Spot | null }} Drag
 */

/**
 * @typedef {{ seat: number, points: number, spot: Spot }} Gain
 */

/**
 * @typedef {{ game: number, version: number, actions: number, viewer: number | null, seat_to_act: number | null, prompt: string, warning: string | null, progress: string, news: string, phase: string | null, can_undo: boolean, seats: Array<PageSeat>, winners: Array<number>, table: PageArea, board: PageArea | null, regions: Array<RegionView>, offers: Array<PageOffer>, choices: Choices, handling: Handling | null, categories: Array<PageCategory>, reasons: Array<PageReason>, log: Array<LogLine>, log_from: number, motions: Array<Motion>, gains: Array<Gain>, outcome: Outcome | null }} GameView
 */

/**
 * @typedef {number} GuestId
 */

/**
 * @typedef {{ spot: Spot | null, title: string, options: Array<HandOption> }} HandMenu
 */

/**
 * @typedef {{ label: string, words: string, picks_up: Load | null, number: number | null }} HandOption
 */

/**
 * @typedef {{ is_the_only_way: boolean, menus: Array<HandMenu>, landings: Array<Landing>, next_turn: HandOption | null }} Handling
 */

/**
 * @typedef {{ token: string | null, spares: Array<string>, host_key: string | null, name: string | null }} Hello
 */

/**
 * @typedef {{ rect: Rect, is_on_board: boolean, name: string, title: string, only: Load | null }} Landing
 */

/**
 * @typedef {"chat" | "event" | "rules" | "private"} LineKind
 */

/**
 * @typedef {"card" | "tile" | "piece"} Load
 */

/**
 * @typedef {{ action: number, seat: number | null, turn: number, text: string, results: Array<string>, spots: Array<Spot> }} LogLine
 */

/**
 * @typedef {{ aspect: number, is_small: boolean, is_by_hand: boolean, hand_order: Array<string> }} Look
 */

/**
 * @typedef {{ "type": "welcome", you: GuestId, token: string, is_host: boolean, own: Array<GuestId>, chat: Array<ChatLine> }
 *   | { "type": "room" } & RoomView
 *   | { "type": "view" } & GameView
 *   | { "type": "line" } & ChatLine
 *   | { "type": "preview", version: number, offer: number, preview: Preview }
 *   | { "type": "hint", version: number, offer: number, reason: string }
 *   | { "type": "earlier", first: number, before: number, lines: Array<LogLine> }
 *   | { "type": "refused", reason: string }
 *   | { "type": "farewell", reason: string, is_removed: boolean }
 *   | { "type": "noted", id: number, is_kept: boolean }
 *   | { "type": "beat" }} Message
 */

/**
 * @typedef {{ from: Spot | null, to: Spot, turns_over: boolean }} Motion
 */

/**
 * @typedef {{ game: number, action: number | null }} NoteMoment
 */

/**
 * @typedef {{ headline: string, reason: string, history: Array<[number, Array<number>]> }} Outcome
 */

/**
 * @typedef {{ bounds: Rect, panels: Array<Panel>, captions: Array<Caption>, sprites: Array<PageSprite> }} PageArea
 */

/**
 * @typedef {{ id: string, name: string, about: string, icon: string }} PageCategory
 */

/**
 * @typedef {{ label: string, target: string, title: string, ends_game: boolean, caution: string | null, drag: Drag | null, spot: Spot | null, anchor: [number, number] | null, carries: string | null, lies: Rect | null }} PageOffer
 */

/**
 * @typedef {{ seat: number, category: string, points: number, label: string, is_earned: boolean, spots: Array<Spot> }} PageReason
 */

/**
 * @typedef {{ status: string | null, total: number, earned: number, tally: Array<PageTally> }} PageSeat
 */

/**
 * @typedef {{ rect: Rect, is_round: boolean, is_tile: boolean, is_shaped: boolean, face: string | null, name: string, about: Array<string>, count: number | null, count_at: [number, number], moved_by: number | null, is_carried: boolean, held_as: string | null, uncovered: number, tilt: number, is_vacant: boolean, refusal: string | null }} PageSprite
 */

/**
 * @typedef {{ name: string, face: string, count: number }} PageTally
 */

/**
 * @typedef {{ seat: number, rect: Rect, header: Rect }} Panel
 */

/**
 * @typedef {{ id: GuestId, name: string, is_connected: boolean }} Person
 */

/**
 * @typedef {{ range: [number, number] | null, badge: string, summary: string, differences: Array<ReasonChange>, more: number }} Preview
 */

/**
 * @typedef {{ seat: number, category: string, label: string, before: number, after: number, sum: string | null }} ReasonChange
 */

/**
 * @typedef {{ x: number, y: number, width: number, height: number }} Rect
 */

/**
 * @typedef {{ name: string, zones: Array<Spot>, about: string | null }} RegionView
 */

/**
 * @typedef {{ "type": "say", text: string }
 *   | { "type": "note", id: number, text: string, moment: NoteMoment }
 *   | { "type": "remove", guest: GuestId }
 *   | { "type": "act", version: number, offer: number }
 *   | { "type": "preview", version: number, offer: number }
 *   | { "type": "hint", version: number }
 *   | { "type": "by_hand", words: string }
 *   | { "type": "earlier", before: number }
 *   | { "type": "look" } & Look} Request
 */

/**
 * @typedef {{ text: string, asker: GuestId, undecided: Array<GuestId> }} RoomProposal
 */

/**
 * @typedef {{ name: string, colour: string, guest: GuestId | null, bot: string | null }} RoomSeat
 */

/**
 * @typedef {"lobby" | "playing" | "paused" | "over"} RoomStage
 */

/**
 * @typedef {{ title: string, about: string, icon: string, rules: number, fewest: number, most: number, bots: Array<string>, stage: RoomStage, seats: Array<RoomSeat>, people: Array<Person>, game: number, waiting_moves: number, proposal: RoomProposal | null, has_room: boolean, are_hands_free: boolean, longest_line: number, longest_note: number }} RoomView
 */

/**
 * @typedef {{ "on": "table", sprite: number }
 *   | { "on": "board", sprite: number }
 *   | { "on": "zone", sprite: number, zone: number }
 *   | { "on": "square", rect: Rect, turns: number }
 *   | { "on": "seat", seat: number }} Spot
 */

/**
 * @typedef {{ spot: Spot, offers: Array<number> }} Target
 */

export {};
