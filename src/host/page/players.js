// The players with their points and pieces, and the bar that says what happens next.

import { button, byId, fill, make, picture, tint } from "./dom.js";
import { hasSeat, isDeserted, seatTag } from "./lobby.js";

/** @import { View, Visit } from "./wire.js" */

/** @type {(visit: Visit, view: View, onPick: (seat: number) => void) => void} */
export function drawPlayers(visit, view, onPick) {
  const cards = visit.room.seats.map((seat, index) => {
    const { status, total, tally } = view.seats[index];
    const name = make("span", "name", seat.name, view.winners.includes(index) && " 🏆");
    const pieces = tally.map(({ face, name, count }) =>
      make("span", "", picture(face, name), String(count)),
    );
    const card = button(null, () => onPick(index), "player");
    fill(
      card,
      make("span", "token"),
      make("span", "who", name, seatTag(visit, seat), status && make("small", "", status)),
      make("span", "tally", ...pieces),
      make("span", "points", String(total)),
    );
    card.classList.toggle("acting", view.seat_to_act === index);
    card.title = "Points if the game ended now. Click for the reasons.";
    return tint(make("li", "", card), seat);
  });
  fill(byId("players"), ...cards);
}

/** @type {(visit: Visit, view: View) => void} */
export function drawPrompt(visit, view) {
  const isYours = visit.room.stage === "playing" && view.offers.length > 0;
  fill(byId("prompt"), isYours ? view.prompt || "It is your move." : situation(visit, view));
  byId("bar").classList.toggle("yours", isYours);
  document.title = isYours ? `Your move · ${visit.room.title}` : visit.room.title;

  const holder = byId("bar-buttons");
  holder.querySelectorAll(".command").forEach((old) => old.remove());
  holder.prepend(
    ...commands(visit).map(([label, text]) => button(label, () => visit.say(text), "command")),
  );
}

/** @type {(visit: Visit, view: View) => string} */
function situation({ room }, { seat_to_act, winners }) {
  if (room.stage === "paused") return "The game is paused. The chat says why.";
  if (seat_to_act !== null) return `Waiting for ${room.seats[seat_to_act].name}…`;
  const names = new Intl.ListFormat("en-GB").format(winners.map((seat) => room.seats[seat].name));
  if (winners.length === 0) return "Game over. Nobody has won.";
  return `Game over. ${names} ${winners.length === 1 ? "has won" : "share the win"}!`;
}

/**
 * The label and the text of each command that is of use now.
 * @param {Visit} visit
 */
function commands(visit) {
  const { room, is_host } = visit;
  const hasSay = is_host || hasSeat(visit);
  const isFree = room.seats.some(({ guest, bot }) => guest === null && !bot);
  const isHeldUp = room.stage === "playing" && room.seats.some((seat) => isDeserted(visit, seat));
  return [
    isFree && !hasSeat(visit) && ["Take a free seat", "/join"],
    is_host && isHeldUp && ["Let a bot take over", "/bot"],
    hasSay && room.stage === "paused" && ["Play on from here", "/start"],
    hasSay && room.stage === "over" && ["Play again", "/start"],
    hasSay && room.stage === "over" && ["Lobby", "/lobby"],
  ].filter((command) => command !== false);
}
