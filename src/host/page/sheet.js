// The reasons for a player's score, and the latest moves.

import { button, byId, fill, make, picture, signed, tint } from "./dom.js";

/** @import { Reason, Room, Spot, View } from "./wire.js" */
/** @typedef {(spots: Spot[]) => void} Light */

/** @type {(room: Room, view: View, seat: number, light: Light) => void} */
export function drawScores(room, view, seat, light) {
  const { total, earned } = view.seats[seat];
  const name = make("span", "name", room.seats[seat].name);
  const heading = make("h2", "", make("span", "token"), name, make("b", "", String(total)));
  const isProvisional = view.seat_to_act !== null && total !== earned;
  const hint =
    isProvisional && `${earned} so far, and ${total - earned} more if the game ended now.`;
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
    title.title = about;
    return make("section", "", title, ...reasons.map((reason) => reasonRow(reason, light)));
  });
  const help = make("p", "hint", "Choose a player to see theirs, and a reason to light it up.");
  fill(
    byId("scores"),
    tint(heading, room.seats[seat]),
    hint && make("p", "hint", hint),
    ...categories,
    help,
  );
}

/** @type {(reason: Reason, light: Light) => HTMLElement} */
function reasonRow({ label, points, spots }, light) {
  const row = button(make("span", "", label), () => light(spots), "reason");
  row.append(make("b", points < 0 ? "loss" : "", signed(points)));
  row.onmouseenter = row.onfocus = () => light(spots);
  row.onmouseleave = () => light([]);
  return row;
}

/** @type {(room: Room, view: View) => void} */
export function drawMoves(room, view) {
  const rows = view.moves.map(({ seat, text, announcements }) => {
    const mover = seat === null ? undefined : room.seats[seat];
    const results = announcements.map((result) => make("em", "", result));
    return tint(make("li", "", mover && make("b", "", mover.name, " "), text, ...results), mover);
  });
  fill(byId("moves"), ...rows.reverse());
}
