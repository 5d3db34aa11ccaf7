// The JSON that passes between the table and this page. The folder `wire` has the same types in Rust.

/**
 * @typedef {{ x: number, y: number, width: number, height: number }} Rect
 *
 * @typedef {{ on: "table" | "board", sprite: number }
 *   | { on: "zone", sprite: number, zone: number }
 *   | { on: "square", rect: Rect, turns: number }
 *   | { on: "seat", seat: number }} Spot
 *
 * @typedef {object} Sprite
 * @property {Rect} rect
 * @property {boolean} is_round
 * @property {boolean} is_tile
 * @property {boolean} is_shaped
 * @property {string | null} face
 * @property {string} name
 * @property {string[]} about
 * @property {number | null} count
 * @property {number | null} moved_by
 * @property {boolean} is_carried
 * @property {string | null} refusal
 *
 * @typedef {object} Area
 * @property {Rect} bounds
 * @property {{ seat: number, rect: Rect, header: Rect }[]} panels
 * @property {{ rect: Rect, text: string }[]} captions
 * @property {Sprite[]} sprites
 *
 * @typedef {object} Offer
 * @property {string} label
 * @property {string} target
 * @property {string} title
 * @property {boolean} ends_game
 * @property {Spot | null} spot
 * @property {[number, number] | null} anchor
 * @property {string | null} carries
 * @property {Rect | null} lies
 *
 * @typedef {object} Reason
 * @property {number} seat
 * @property {string} category
 * @property {number} points
 * @property {string} label
 * @property {boolean} is_earned
 * @property {Spot[]} spots
 *
 * @typedef {object} SeatView
 * @property {string | null} status
 * @property {number} total
 * @property {number} earned
 * @property {{ name: string, face: string, count: number }[]} tally
 *
 * @typedef {object} View
 * @property {number} game
 * @property {number} version
 * @property {number} actions
 * @property {number | null} viewer
 * @property {number | null} seat_to_act
 * @property {string} prompt
 * @property {string | null} warning
 * @property {string | null} phase
 * @property {boolean} can_undo
 * @property {SeatView[]} seats
 * @property {number[]} winners
 * @property {Area} table
 * @property {Area | null} board
 * @property {{ name: string, zones: Spot[], about: string | null }[]} regions
 * @property {Offer[]} offers
 * @property {{ targets: { spot: Spot, offers: number[] }[], buttons: number[] }} choices
 * @property {{ id: string, name: string, about: string, icon: string }[]} categories
 * @property {Reason[]} reasons
 * @property {{ action: number, seat: number | null, text: string, results: string[], spots: Spot[] }[]} log
 * @property {{ from: Spot | null, to: Spot, turns_over: boolean }[]} motions
 * @property {{ seat: number, points: number, spot: Spot }[]} gains
 * @property {Outcome | null} outcome
 *
 * @typedef {{ headline: string, reason: string, history: [number, number[]][] }} Outcome
 *
 * @typedef {object} Seat
 * @property {string} name
 * @property {string} colour
 * @property {number | null} guest
 * @property {string | null} bot
 *
 * @typedef {object} Room
 * @property {string} title
 * @property {string} about
 * @property {string} icon
 * @property {number} rules
 * @property {number} fewest
 * @property {number} most
 * @property {string[]} bots
 * @property {"lobby" | "playing" | "paused" | "over"} stage
 * @property {Seat[]} seats
 * @property {{ id: number, name: string, is_connected: boolean }[]} people
 * @property {number} game
 * @property {number} waiting_moves
 * @property {boolean} has_room
 * @property {number} longest_line
 * @property {number} longest_note
 * @property {{ text: string, asker: number, undecided: number[] } | null} proposal
 *
 * @typedef {{ game: number, action: number | null }} Moment
 * @typedef {{ type: "note", id: number, text: string, moment: Moment }} Note
 *
 * @typedef {object} Preview
 * @property {[number, number] | null} range
 * @property {string} badge
 * @property {string} summary
 * @property {{ seat: number, label: string, sum: string | null, before: number, after: number }[]} differences
 * @property {number} more
 *
 * @typedef {{ kind: "chat" | "event" | "rules" | "private", author: string | null, text: string }} Line
 * @typedef {{ you: number, is_host: boolean, own: number[] }} Identity
 *
 * @typedef {{ type: "welcome", token: string, chat: Line[] } & Identity
 *   | { type: "room" } & Room
 *   | { type: "view" } & View
 *   | { type: "line" } & Line
 *   | { type: "preview", version: number, offer: number, preview: Preview }
 *   | { type: "hint", version: number, offer: number, reason: string }
 *   | { type: "refused", reason: string }
 *   | { type: "farewell", reason: string, is_removed: boolean }
 *   | { type: "noted", id: number, is_kept: boolean }
 *   | { type: "beat" }} Message
 *
 * @typedef {{ type: "say", text: string }
 *   | { type: "act" | "preview", version: number, offer: number }
 *   | { type: "hint", version: number }
 *   | Note
 *   | { type: "remove", guest: number }
 *   | { type: "resize", aspect: number }} Request
 *
 * @typedef {{ say: (text: string) => void, send: (request: Request) => void }} Voice
 * @typedef {Identity & Voice & { room: Room }} Visit What every panel needs.
 */

export {};
