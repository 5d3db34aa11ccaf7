// Who has won and why. It stays until this guest leaves it, whatever the others do.

import { button, byId, fill, make, tint } from "./dom.js";

/** @import { Outcome, RoomView, RoomSeat, GameView } from "./wire.js" */

const SVG = "http://www.w3.org/2000/svg";
const [WIDTH, HEIGHT, LEFT, EDGE] = [320, 150, 34, 10];
const box = byId("ending");
/** The number of the game whose end is on show, or has been left. @type {number | undefined} */
let ended;

/** @type {(room: RoomView, view: GameView | undefined) => void} */
export function drawEnding(room, view) {
  const isOver = room.stage === "over";
  if (isOver && view?.outcome) {
    describe(view.outcome, room, view);
    if (ended !== room.game) box.hidden = false;
    ended = room.game;
  } else if (ended === room.game && !isOver && room.stage !== "lobby") {
    // The last move was taken back, or the rules have changed.
    [ended, box.hidden] = [undefined, true];
  }
  const next = room.stage === "lobby" ? "Go to the lobby" : "Go to the new game";
  const leave = button(isOver ? "Look at the table" : next, () => (box.hidden = true), "primary");
  if (byId("ending-buttons").textContent !== leave.textContent) fill(byId("ending-buttons"), leave);
}

export function showEnding() {
  box.hidden = false;
}

/** @type {(outcome: Outcome, room: RoomView, view: GameView) => void} */
function describe(outcome, room, view) {
  const seats = [...view.seats.keys()];
  /** @type {(name: string, points: (seat: number) => number) => HTMLElement} */
  const row = (name, points) =>
    make("tr", "", make("th", "", name), ...seats.map((it) => make("td", "", String(points(it)))));
  const rows = view.categories.map(({ id, name }) =>
    row(name, (seat) =>
      view.reasons
        .filter((reason) => reason.seat === seat && reason.category === id)
        .reduce((sum, reason) => sum + reason.points, 0),
    ),
  );
  const players = room.seats.slice(0, seats.length);
  const names = players.map((seat) => tint(make("th", "seat", seat.name), seat));
  const head = make("tr", "", make("td", ""), ...names);
  const sheet = make(
    "table",
    "",
    head,
    ...rows,
    row("Total", (seat) => view.seats[seat].total),
  );
  fill(byId("winner"), outcome.headline);
  fill(byId("why-won"), outcome.reason);
  const caption = make("figcaption", "", "Points, turn by turn");
  fill(byId("final-scores"), sheet, make("figure", "", caption, chart(outcome, players)));
}

/** @type {(outcome: Outcome, players: RoomSeat[]) => SVGElement} */
function chart({ history }, players) {
  const all = history.flatMap(([, totals]) => totals);
  const [low, high, turns] = [Math.min(0, ...all), Math.max(1, ...all), history.at(-1)?.[0] || 1];
  const x = (/** @type {number} */ turn) => LEFT + ((WIDTH - LEFT - EDGE) * turn) / turns;
  const y = (/** @type {number} */ points) =>
    EDGE + ((HEIGHT - 2 * EDGE) * (high - points)) / (high - low);
  const svg = shape("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" });
  for (const level of new Set([0, Math.round(high / 2), high])) {
    const label = shape("text", { x: LEFT - 5, y: y(level) + 4 });
    label.textContent = String(level);
    svg.append(shape("line", { x1: LEFT, x2: WIDTH - EDGE, y1: y(level), y2: y(level) }), label);
  }
  for (const [seat, { colour }] of players.entries()) {
    const points = history.map(([turn, totals]) => `${x(turn)},${y(totals[seat])}`).join(" ");
    svg.append(shape("polyline", { points, stroke: colour }));
  }
  return svg;
}

/** @type {(tag: string, attributes: Record<string, string | number>) => SVGElement} */
function shape(tag, attributes) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}
