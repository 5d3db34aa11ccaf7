// The panel at the side, or on a phone at the bottom: its tabs, the chat, and passing notices.

import { byId, fill, inputById, make } from "./dom.js";

/** @import { ChatLine, NoteMoment, RoomView } from "./wire.js" */

const MOST_LINES = 300;
/** A notice stays this many milliseconds, and so many more for each letter. */
const [NOTICE_TIME, READING_TIME] = [4_000, 50];
const [side, chat, toast, input] = [byId("side"), byId("chat"), byId("toast"), inputById("say")];
const tabs = [...byId("tabs").querySelectorAll("button")];
let toastTimer = 0;

/**
 * @param {(text: string) => boolean} say Says whether the text was sent.
 * @param {() => NoteMoment} now
 * @param {() => RoomView | undefined} room
 * @param {(text: string, moment: NoteMoment) => void} note
 */
export function setUpSide(say, now, room, note) {
  /** A note is about what was on the table as it was begun. @type {NoteMoment | undefined} */
  let begun;
  input.oninput = () => (begun = input.value ? (begun ?? now()) : undefined);
  for (const tab of tabs) {
    const name = tab.dataset.tab ?? "";
    tab.onclick = () =>
      showTab(name, side.dataset.tab !== name || !side.classList.contains("open"));
  }
  showTab("chat", false);
  byId("saying").onsubmit = (event) => {
    event.preventDefault();
    const text = input.value.match(/^\s*\/note\s+(\S.*)/i)?.[1];
    const most = (text ? room()?.longest_note : room()?.longest_line) ?? 0;
    const { length } = [...(text ?? input.value)];
    if (length > most) {
      const excuse = `This has ${length} characters, and ${most} can be sent at once. Shorten it, or send it in parts.`;
      return notice(most > 0 ? excuse : "The table has not answered yet.", "refused");
    }
    if (text) note(text, begun ?? now());
    if (text || (input.value.trim() && say(input.value))) [input.value, begun] = ["", undefined];
    showTab("chat", side.classList.contains("open"));
  };
  byId("note").onclick = () => {
    showTab("chat");
    input.value = `/note ${input.value.replace(/^\/note /, "")}`;
    begun ??= now();
    input.focus();
  };
}

/**
 * Puts a note that the table has refused back into the box, so that its words are not lost.
 * @param {string} text
 */
export function giveBack(text) {
  input.value = `/note ${text} ${input.value.replace(/^\/note /, "")}`.trim();
}

/**
 * @param {string} name
 * @param {boolean} isOpen Whether it takes room from the table on a phone.
 */
export function showTab(name, isOpen = true) {
  side.dataset.tab = name;
  side.classList.toggle("open", isOpen);
  tabs.forEach((tab) => tab.setAttribute("aria-pressed", String(tab.dataset.tab === name)));
  if (name === "chat") chat.scrollTop = chat.scrollHeight;
  if (chat.offsetParent) tabs[0].classList.remove("unread");
}

/** @param {ChatLine[]} lines */
export function showChat(lines) {
  fill(chat, ...lines.map(lineElement));
  chat.scrollTop = chat.scrollHeight;
}

/** @param {ChatLine} line */
export function addLine(line) {
  const isFollowing = chat.scrollHeight - chat.scrollTop - chat.clientHeight < 40;
  chat.append(lineElement(line));
  if (chat.childElementCount > MOST_LINES) chat.firstElementChild?.remove();
  if (isFollowing) chat.scrollTop = chat.scrollHeight;
  const isUnseen = !chat.offsetParent;
  tabs[0].classList.toggle("unread", isUnseen);
  if (line.kind === "rules" || (line.kind === "private" && isUnseen)) notice(line.text, line.kind);
}

/** @type {(text: string, look: string) => void} */
export function notice(text, look) {
  fill(toast, text);
  Object.assign(toast, { className: look, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), NOTICE_TIME + READING_TIME * text.length);
}

/** @param {ChatLine} line */
function lineElement({ kind, author, text }) {
  return make("p", kind, author && make("b", "", author, " "), text);
}
