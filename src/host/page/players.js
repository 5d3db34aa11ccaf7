// The players with their points and pieces, and the bar that says what happens next.

import { handMove } from "./by-hand.js";
import { button, byId, fill, make, picture, tint } from "./dom.js";
import { showEnding } from "./ending.js";
import { awaySeats, hasSeat, isDeserted, ownSeats, seatTag } from "./lobby.js";
import { absorbSecondClick } from "./slips.js";

/** @import { Visit } from "./lobby.js" */
/** @import { GameView } from "./wire.js" */

/** @type {(visit: Visit, view: GameView, onPick: (seat: number, card: Element) => void) => void} */
export function drawPlayers(visit, view, onPick) {
  const cards = view.seats.map(({ status, total, tally }, index) => {
    const seat = visit.room.seats[index];
    const name = make("span", "name", seat.name, view.winners.includes(index) && " 🏆");
    const pieces = tally.map(({ face, name, count }) =>
      make("span", "", picture(face, name), `×${count}`),
    );
    const card = button(null, () => onPick(index, card), "player");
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

/** @type {(visit: Visit, view: GameView, onMore: (button: Element) => void) => void} */
export function drawPrompt(visit, view, onMore) {
  const { handling, offers, seat_to_act, viewer } = view;
  const isPlaying = visit.room.stage === "playing";
  const isYours = isPlaying && (offers.length > 0 || (handling !== null && seat_to_act === viewer));
  const prompt =
    isYours || (isPlaying && handling) ? view.prompt || "It is your move." : situation(visit, view);
  fill(byId("prompt"), visit.room.proposal?.text ?? prompt);
  byId("bar").classList.toggle("yours", isYours);
  document.title = isYours ? `Your move · ${visit.room.title}` : visit.room.title;

  const holder = byId("bar-buttons");
  holder.querySelectorAll(".command").forEach((old) => old.remove());
  const command = (/** @type {string[]} */ [label, text, question]) => {
    const run = (/** @type {MouseEvent} */ click) => {
      absorbSecondClick(click);
      if (!question || confirm(question)) visit.say(text);
    };
    return button(label, run, "command");
  };
  const hint = () => visit.send({ type: "hint", version: view.version });
  const next = isYours && handling?.next_turn;
  const more = button("More…", () => onMore(more), "command");
  const help = [
    Boolean(next) &&
      button("Next player", () => next && visit.send(handMove(next, "")), "command primary"),
    handling !== null && more,
    isYours && view.offers.length > 1 && button("Hint", hint, "command"),
    visit.room.stage === "over" && button("Result", showEnding, "command"),
  ];
  holder.prepend(...help.filter((each) => each !== false), ...commands(visit, view).map(command));
}

/**
 * The line under the prompt: a warning, or else what has mattered since this guest's turn.
 * @param {GameView} view
 */
export function drawNews({ warning, news, outcome }) {
  fill(byId("news"), warning ?? outcome?.reason ?? (news || "The game begins."));
  byId("news").title = news;
  byId("news").className = warning ? "warning" : "";
}

/** @type {(visit: Visit, view: GameView) => string} */
function situation(visit, { seat_to_act, outcome }) {
  const { room } = visit;
  if (room.stage === "paused") return "The game is paused. The chat says why.";
  if (seat_to_act !== null) {
    const seat = room.seats[seat_to_act];
    const absence = seat.guest === null ? "who has left" : "who is away";
    return `Waiting for ${seat.name}${isDeserted(visit, seat) ? `, ${absence}.` : "…"}`;
  }
  return `Game over. ${outcome?.headline}.`;
}

/**
 * The label and the text of each command that is of use now, and any question to ask first.
 * @type {(visit: Visit, view: GameView) => string[][]}
 */
function commands(visit, view) {
  const { room, is_host, you } = visit;
  const { proposal, stage } = room;
  const hasSay = is_host || hasSeat(visit);
  const isHeldUp =
    (stage === "playing" || proposal) && room.seats.some((seat) => isDeserted(visit, seat));
  const isAsked = proposal?.undecided.includes(you) ?? false;
  const mayChange = hasSay && !proposal;
  const joining = stage === "over" ? "Join the next game" : "Take a free seat";
  const others = proposal ? [] : awaySeats(visit);
  const dropping =
    is_host && room.waiting_moves > 0
      ? [`Drop the later moves (${room.waiting_moves}) for everybody?`]
      : [];
  return [
    ...ownSeats(visit).map(({ name }) => [`Play as ${name}`, `/join ${name}`]),
    !hasSeat(visit) && room.has_room && !proposal && [joining, "/join"],
    ...others.map(({ name }) => [`I am ${name}`, `/join ${name}`]),
    hasSay && Boolean(isHeldUp) && room.bots.length > 0 && ["Let a bot take over", "/bot"],
    isAsked && ["Agree", "/yes"],
    isAsked && ["Refuse", "/no"],
    proposal?.asker === you && ["Never mind", "/no"],
    mayChange && view.can_undo && ["Undo", "/undo"],
    mayChange && stage === "paused" && ["Play on from here", "/start", ...dropping],
    mayChange && stage === "over" && ["Play again", "/start"],
    mayChange && stage === "over" && ["Lobby", "/lobby"],
  ].filter((command) => command !== false);
}
