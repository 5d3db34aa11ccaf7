// Keeps the latest room and view that the table has sent, and has the page show them.

import { ByHand } from "./by-hand.js";
import { Choices } from "./choices.js";
import { Connection } from "./connection.js";
import { byId, fill } from "./dom.js";
import { Dragging } from "./dragging.js";
import { drawEnding } from "./ending.js";
import { steerWithArrows } from "./keyboard.js";
import { drawLobby, drawPeople, hasSeat } from "./lobby.js";
import { showMovement } from "./movement.js";
import { Notes } from "./notes.js";
import { drawNews, drawPlayers, drawPrompt } from "./players.js";
import { followRules, setUpRulebook } from "./rulebook.js";
import { Scene } from "./scene.js";
import { addEarlierMoves, drawMoves, drawScores } from "./sheet.js";
import { ignoreHeldKeys } from "./slips.js";
import { addLine, giveBack, notice, setUpSide, showChat, showTab } from "./side.js";

/** @import { Identity } from "./lobby.js" */
/** @import { Look, Message, NoteMoment, Request, RoomView, GameView } from "./wire.js" */

/** A table with a side of fewer pixels than this is a phone's. */
const SMALL = 450;

/** @type {Identity} */
let identity = { you: -1, is_host: false, own: [] };
/** @type {RoomView | undefined} */
let room;
/** @type {GameView | undefined} */
let view;
/** The seat whose score is explained, if the guest has chosen one. @type {number | undefined} */
let explained;
/** The view and stage on the table. Somebody coming or going must not disturb a choice half made. */
let drawn = { view, stage: "" };
/** How this guest wants the table shown. @type {Look} */
const look = { aspect: 0, is_small: false, is_by_hand: false, hand_order: [] };

const connection = new Connection(receive, () =>
  showOffline("The connection was lost. Trying again…"),
);
/** @type {Scene} */
const scene = new Scene(() => {
  choices.follow();
  tellAspect();
});
const send = (/** @type {Request} */ request) => connection.send(request);
const say = (/** @type {string} */ text) => send({ type: "say", text });
const choices = new Choices(scene, send);
const byHand = new ByHand(scene, send);
const dragging = new Dragging(scene, choices, send, (hand_order) => tellLook({ hand_order }));
byId("by-hand").onclick = () => tellLook({ is_by_hand: !view?.handling });
const notes = new Notes(send, () =>
  notice("Your note has not arrived yet. It is kept, and will be sent again.", "private"),
);
/** @type {() => NoteMoment} */
const now = () => ({ game: room?.game ?? 0, action: view?.actions ?? null });
setUpSide(
  say,
  now,
  () => room,
  (text, moment) => notes.add(text, moment),
);
ignoreHeldKeys();
steerWithArrows();
setUpRulebook();

/** @param {Message} message */
function receive(message) {
  switch (message.type) {
    case "welcome":
      identity = { you: message.you, is_host: message.is_host, own: message.own };
      [view, look.aspect] = [undefined, 0];
      showOffline("");
      notes.sendAll();
      showChat(message.chat);
      return draw();
    case "room":
      room = message;
      return draw();
    case "view":
      view = message;
      return draw();
    case "line":
      return addLine(message);
    case "preview":
      return choices.receive(message.version, message.offer, message.preview);
    case "hint":
      return choices.hint(message.version, message.offer, message.reason);
    case "earlier":
      addEarlierMoves(message);
      return drawLog();
    case "noted":
      return notes.arrived(message.id).forEach(({ text }) => message.is_kept || giveBack(text));
    case "refused":
      return notice(message.reason, "refused");
    case "farewell":
      return showOffline(message.reason);
  }
}

function draw() {
  if (!room) return;
  const visit = { ...identity, room, say, send };
  const self = room.people.find(({ id }) => id === identity.you);
  if (self) connection.remember(self.name, hasSeat(visit));
  document.body.dataset.stage = room.stage;
  drawLobby(visit);
  drawPeople(visit);

  if (room.stage === "lobby") {
    [view, explained, document.title] = [undefined, undefined, room.title];
    if (drawn.stage !== "lobby") showTab("chat", false);
  }
  // The room and the view of a new game come one after the other.
  if (view?.game !== room.game) view = undefined;
  if (view) {
    drawPlayers(visit, view, (seat, card) => byHand.openFor(seat, card) || explain(seat));
    drawPrompt(visit, view, (more) => byHand.openFor(undefined, more));
  }
  const mayHandle = hasSeat(visit) && (identity.is_host || room.are_hands_free);
  byId("by-hand").hidden =
    !view || !mayHandle || room.stage === "over" || Boolean(view.handling?.is_the_only_way);
  byId("by-hand").ariaPressed = String(Boolean(view?.handling));
  if (view !== drawn.view || room.stage !== drawn.stage) drawTable(room);
  drawEnding(room, view);
  followRules(room.rules, view?.phase ?? "");
}

/** @param {RoomView} room */
function drawTable(room) {
  const isOnward = view && drawn.view && view.actions > drawn.view.actions;
  drawn = { view, stage: room.stage };
  if (view) {
    scene.draw(view, room);
    if (isOnward) showMovement(scene, view, room);
    fill(byId("progress"), view.progress);
    drawLog();
    drawExplanation();
    document.body.dataset.actions = String(view.actions);
  }
  choices.offer(view, room);
  byHand.offer(view);
  dragging.offer(view);
  if (view && !choices.isHinting) drawNews(view);
}

function drawLog() {
  const askFor = (/** @type {number} */ before) => send({ type: "earlier", before });
  if (room && view) drawMoves(room, view, (spots) => scene.light(spots), askFor);
}

/** @param {number} seat */
function explain(seat) {
  explained = seat;
  drawExplanation();
  showTab("scores");
}

function drawExplanation() {
  if (!room || !view) return;
  const seat = Math.min(explained ?? view.viewer ?? 0, view.seats.length - 1);
  drawScores(room, view, seat, (spots) => scene.light(spots));
}

/** The table lays the piles out to suit the space. A small change is not worth a new layout. */
function tellAspect() {
  const { clientWidth, clientHeight } = scene.table.viewport;
  const aspect = clientWidth / clientHeight;
  // A panel that opens on a phone only shrinks the table.
  const isCovered = look.aspect > 0 && byId("side").matches(".open") && innerWidth <= 760;
  if (!view || isCovered || !Number.isFinite(aspect)) return;
  const is_small = Math.min(clientWidth, clientHeight) < SMALL;
  const isOther = Math.abs(Math.log(aspect / look.aspect)) >= 0.25 || is_small !== look.is_small;
  if (isOther) tellLook({ aspect, is_small });
}

/** @param {Partial<Look>} change */
function tellLook(change) {
  send({ type: "look", ...Object.assign(look, change) });
}

/** @param {string} reason */
function showOffline(reason) {
  fill(byId("offline"), reason);
  byId("offline").hidden = !reason;
}
