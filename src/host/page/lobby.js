// The seats before a game, and the list of everybody who is there.

import { button, byId, faceAddress, fill, inputById, make, tint } from "./dom.js";

/** @import { Message, Request, RoomSeat, RoomView } from "./wire.js" */
/** @typedef {Pick<Extract<Message, { type: "welcome" }>, "you" | "is_host" | "own">} Identity */
/** @typedef {{ say: (text: string) => void, send: (request: Request) => void }} Voice */
/** @typedef {Identity & Voice & { room: RoomView }} Visit What every panel needs. */

/** @param {Visit} visit */
export const hasSeat = ({ room, you }) => room.seats.some((seat) => seat.guest === you);

/**
 * The seats that a tab with none could take back from other tabs of its browser.
 * @param {Visit} visit
 */
export function ownSeats(visit) {
  const isOwn = (/** @type {RoomSeat} */ { guest }) => guest !== null && visit.own.includes(guest);
  return hasSeat(visit) ? [] : visit.room.seats.filter(isOwn);
}

/**
 * The seats that a watcher could carry on in, having come back on another device.
 * @param {Visit} visit
 */
export function awaySeats(visit) {
  const away = visit.room.people.filter(
    ({ id, is_connected }) => !is_connected && !visit.own.includes(id),
  );
  return hasSeat(visit)
    ? []
    : visit.room.seats.filter(({ guest }) => away.some(({ id }) => id === guest));
}

/** @type {(visit: Visit, seat: RoomSeat) => boolean} */
export function isDeserted({ room }, { guest, bot }) {
  return !bot && !room.people.some((person) => person.id === guest && person.is_connected);
}

/**
 * A word on who is in a seat, where its name does not say it all.
 * @type {(visit: Visit, seat: RoomSeat) => HTMLElement | false}
 */
export function seatTag(visit, seat) {
  const absence = isDeserted(visit, seat) && (seat.guest === null ? "free" : "away");
  const word = seat.bot ? "bot" : seat.guest === visit.you ? "you" : absence;
  return word && make("span", `tag ${word}`, word);
}

/** @param {Visit} visit */
export function drawLobby(visit) {
  const { room, say, is_host } = visit;
  for (const id of ["title", "lobby-title"]) fill(byId(id), room.title);
  for (const id of ["icon", "lobby-icon"]) byId(id).setAttribute("src", faceAddress(room.icon));
  byId("favicon").setAttribute("href", faceAddress(room.icon));
  fill(byId("about"), room.about);

  const free = Math.max(0, room.most - room.seats.length);
  const freeSeats = Array.from({ length: free }, () =>
    make("li", "free", make("span", "token"), "Free seat"),
  );
  fill(byId("seats"), ...room.seats.map((seat) => seatRow(visit, seat)), ...freeSeats);

  const isSeated = hasSeat(visit);
  fill(byId("join"), isSeated ? "Rename" : "Join");
  byId("join").classList.toggle("primary", !isSeated);
  byId("naming").onsubmit = (event) => {
    event.preventDefault();
    const name = inputById("name").value.trim();
    // A command that is typed into the wrong box still works.
    say(name.startsWith("/") ? name : `${isSeated ? "/name" : "/join"} ${name}`);
    inputById("name").value = "";
  };

  const lacking = room.fewest - room.seats.length;
  const start = button("Start", () => say("/start"), "primary");
  start.disabled = lacking > 0;
  const bots = is_host && free > 0 ? room.bots : [];
  fill(
    byId("lobby-buttons"),
    (isSeated || is_host) && start,
    ...[...ownSeats(visit), ...awaySeats(visit)].map(({ name }) =>
      button(`I am ${name}`, () => say(`/join ${name}`)),
    ),
    isSeated && button("Leave", () => say("/leave")),
    ...bots.map((bot) => button(`Add ${bot} bot`, () => say(`/bot ${bot}`))),
  );
  const wait =
    lacking === 1 ? "Waiting for one more player." : `Waiting for ${lacking} more players.`;
  fill(
    byId("lobby-hint"),
    lacking > 0 ? wait : "Any player can start. Those who do not join will watch.",
  );
}

/** @param {Visit} visit */
export function drawPeople(visit) {
  const { room, say } = visit;
  const watchers = room.people.filter(({ id }) => room.seats.every((seat) => seat.guest !== id));
  const watcherRows = watchers.map(({ id, name }) => {
    const tag = make("span", "tag", id === visit.you ? "you, watching" : "watching");
    return make(
      "li",
      "",
      make("span", "name", name),
      tag,
      id !== visit.you && removal(visit, name, id),
    );
  });
  const buttons = [
    hasSeat(visit) && button("Leave your seat", () => say("/leave")),
    visit.is_host &&
      room.stage !== "lobby" &&
      button("End the game", () => confirm("End this game for everybody?") && say("/lobby")),
  ];
  const seats = room.seats.map((seat) => seatRow(visit, seat));
  fill(byId("people"), ...seats, ...watcherRows, make("li", "buttons", ...buttons));
}

/** @type {(visit: Visit, seat: RoomSeat) => HTMLElement} */
function seatRow(visit, seat) {
  const isRemovable = seat.guest !== visit.you && (seat.guest !== null || seat.bot !== null);
  const name = make("span", "name", seat.name);
  const row = make(
    "li",
    "",
    make("span", "token"),
    name,
    seatTag(visit, seat),
    isRemovable && removal(visit, seat.name, seat.bot ? null : seat.guest),
  );
  return tint(row, seat);
}

/**
 * A button that removes a guest, or with none the bot in the seat of this name.
 * @type {(visit: Visit, name: string, guest: number | null) => HTMLElement | false}
 */
function removal({ is_host, room, say, send }, name, guest) {
  const act = () => {
    if (room.stage !== "lobby" && !confirm(`Remove ${name} from this game?`)) return;
    if (guest === null) say(`/remove ${name}`);
    else send({ type: "remove", guest });
  };
  const remove = button("✕", act, "quiet remove");
  remove.setAttribute("aria-label", `Remove ${name}`);
  return is_host && remove;
}
