// The reasons for a player's score, and the latest moves.

import { button, byId, fill, make, picture, signed, tint } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @import { LogLine, PageReason, RoomView, Spot, GameView } from "./wire.js" */
/** @typedef {(spots: Spot[]) => void} Light */

/** The categories whose rule is open, so that a move does not close it. @type {Set<string>} */
const opened = new Set();

/** @type {(room: RoomView, view: GameView, seat: number, light: Light) => void} */
export function drawScores(room, view, seat, light) {
  const { total, earned } = view.seats[seat];
  const name = make("span", "name", room.seats[seat].name);
  const heading = make("h2", "", make("span", "token"), name, make("b", "", String(total)));
  const isProvisional = view.seat_to_act !== null && total !== earned;
  const hint =
    isProvisional && `Scored so far: ${earned}. If the game ended now: ${signed(total - earned)}.`;
  const categories = view.categories.map(({ id, name, about, icon }) => {
    const reasons = view.reasons.filter((reason) => reason.seat === seat && reason.category === id);
    const points = reasons.reduce((sum, reason) => sum + reason.points, 0);
    const title = make(
      "h3",
      "",
      picture(icon),
      make("span", "name", name),
      make("b", "", String(points)),
    );
    const rule = make("details", "", make("summary", "", title), make("p", "hint", about));
    rule.open = opened.has(id);
    rule.ontoggle = () => (rule.open ? opened.add(id) : opened.delete(id));
    return make("section", "", rule, ...reasons.map((reason) => reasonRow(reason, light)));
  });
  const help = make(
    "p",
    "hint",
    "Choose a player to see theirs, a heading for its rule, and a reason to light it up.",
  );
  fill(
    byId("scores"),
    tint(heading, room.seats[seat]),
    hint && make("p", "hint", hint),
    ...categories,
    help,
  );
}

/** @type {(reason: PageReason, light: Light) => HTMLElement} */
function reasonRow({ label, points, spots }, light) {
  const amount = make("b", points < 0 ? "loss" : "", signed(points));
  return lighting("reason", spots, light, make("span", "", label), amount);
}

/** @type {(look: string, spots: Spot[], light: Light, ...contents: Child[]) => HTMLElement} */
function lighting(look, spots, light, ...contents) {
  const row = button(null, () => light(spots), look);
  fill(row, ...contents);
  row.onfocus = () => light(spots);
  row.onblur = () => light([]);
  // Only a mouse hovers. With mouse events, a tap's light would go out as the finger lifts.
  row.onpointerenter = (event) => event.pointerType === "mouse" && light(spots);
  row.onpointerleave = (event) => event.pointerType === "mouse" && light([]);
  return row;
}

/** The lines that this page has been told, from one action on. */
let told = { of: "", first: 0, lines: /** @type {LogLine[]} */ ([]) };

/** @param {{ first: number, before: number, lines: LogLine[] }} earlier */
export function addEarlierMoves({ first, before, lines }) {
  if (before === told.first) told = { ...told, first, lines: [...lines, ...told.lines] };
}

/** @type {(room: RoomView, view: GameView, light: Light, askFor: (before: number) => void) => void} */
export function drawMoves(room, view, light, askFor) {
  const of = JSON.stringify([view.game, view.viewer, room.rules, room.seats.map((it) => it.name)]);
  const goesOn = of === told.of && (told.lines.at(-1)?.action ?? -1) >= view.log_from;
  // Where an older line happened is known only for the table as it was.
  const older = told.lines.filter(({ action }) => goesOn && action < view.log_from);
  const lines = [...older.map((line) => ({ ...line, spots: [] })), ...view.log];
  told = { of, first: goesOn ? Math.min(told.first, view.log_from) : view.log_from, lines };
  const rows = lines.map(({ action, seat, text, results, spots }, index) => {
    const line = lighting("move", spots, light, text, ...results.map((it) => make("em", "", it)));
    // Notes and requests name moves by number, and one line can tell of several.
    const first = (lines[index - 1]?.action ?? action - 1) + 1;
    line.dataset.number = first < action ? `${first}–${action}` : String(action || "");
    return tint(make("li", "", line), seat === null ? undefined : room.seats[seat]);
  });
  const more = told.first > 0 && button("Earlier moves", () => askFor(told.first), "quiet");
  fill(byId("moves"), ...rows.reverse(), more && make("li", "", more));
}
