// The socket to the table. It comes back by itself, as the same guest.

import { SharedList, recall, remember } from "./storage.js";

/** @import { Hello, Message, Request } from "./wire.js" */

/** The table sends something every 15 seconds. */
const LONGEST_SILENCE = 45_000;
const FIRST_RETRY = 250;
const LONGEST_RETRY = 5_000;
const MOST_SEATS = 16;
const GONE = "This table has been closed. Ask your host for the new link.";

/** Takes the host's key out of the address, so that copying the address gives the guests' link. */
function takeHostKey() {
  const key = new URLSearchParams(location.hash.slice(1)).get("host");
  history.replaceState(null, "", location.pathname);
  if (key) remember("localStorage", "host", key);
}

export class Connection {
  /**
   * Each tab is a guest of its own, but can take over a seat that another tab has had.
   * @type {SharedList<string>}
   */
  #seats = new SharedList("seats");
  /** @type {WebSocket | undefined} */
  #socket;
  #retry = FIRST_RETRY;
  #timer = 0;
  #onMessage;
  #onLost;

  /**
   * @param {(message: Message) => void} onMessage
   * @param {() => void} onLost
   */
  constructor(onMessage, onLost) {
    this.#onMessage = onMessage;
    this.#onLost = onLost;
    takeHostKey();
    this.#open();
    // Pasting the host's link over the guests' link loads no new page.
    addEventListener("hashchange", () => location.reload());
  }

  /**
   * Says whether there was a connection to send it on.
   * @param {Request} request
   */
  send(request) {
    const isOpen = this.#socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket?.send(JSON.stringify(request));
    return isOpen;
  }

  /** @type {(name: string, hasSeat: boolean) => void} */
  remember(name, hasSeat) {
    remember("sessionStorage", "name", name);
    const token = recall("sessionStorage", "token");
    if (!hasSeat || !token || this.#seats.items.includes(token)) return;
    this.#seats.items = [token, ...this.#seats.items].slice(0, MOST_SEATS);
  }

  /** @returns {Hello} */
  #hello() {
    return {
      token: recall("sessionStorage", "token"),
      spares: this.#seats.items,
      name: recall("sessionStorage", "name"),
      host_key: recall("localStorage", "host"),
    };
  }

  #open() {
    const socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
    socket.onopen = () => socket.send(JSON.stringify(this.#hello()));
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#lose();
    this.#socket = socket;
    this.#after(LONGEST_SILENCE, () => this.#lose());
  }

  /** @param {Message} message */
  #receive(message) {
    this.#after(LONGEST_SILENCE, () => this.#lose());
    if (message.type === "welcome") {
      remember("sessionStorage", "token", message.token);
      this.#retry = FIRST_RETRY;
    } else if (message.type === "farewell") {
      this.#close();
      if (message.is_removed) remember("sessionStorage", "token", null);
    }
    this.#onMessage(message);
  }

  #lose() {
    this.#close();
    this.#onLost();
    this.#after(this.#retry, () => this.#open());
    this.#retry = Math.min(this.#retry * 2, LONGEST_RETRY);
    this.#stopIfGone();
  }

  /** A socket cannot tell a table that is down from one that has new links, but a request can. */
  async #stopIfGone() {
    const answer = await fetch(location.pathname, { method: "HEAD" }).catch(() => undefined);
    // A tunnel may give the same status for a table that is only down.
    if (answer?.status !== 404 || !answer.headers.has("tilewright-table")) return;
    this.#receive({ type: "farewell", reason: GONE, is_removed: false });
  }

  #close() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onclose: null, onmessage: null }).close();
  }

  /** @type {(delay: number, work: () => void) => void} */
  #after(delay, work) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(work, delay);
  }
}
