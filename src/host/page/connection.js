// The socket to the table. It comes back by itself, as the same guest.

/** @import { Message, Request } from "./wire.js" */

/** The table sends something every 15 seconds. */
const LONGEST_SILENCE = 45_000;
const FIRST_RETRY = 250;
const LONGEST_RETRY = 5_000;

/**
 * Reads, or with a value writes, what is remembered about this table. A browser may forbid that.
 * @param {"sessionStorage" | "localStorage"} storage
 * @param {string} name
 * @param {string} [value]
 */
function remembered(storage, name, value) {
  const key = `${name} ${location.pathname}`;
  try {
    if (value) window[storage].setItem(key, value);
    return window[storage].getItem(key);
  } catch {
    return value ?? null;
  }
}

/** Takes the host's key out of the address, so that copying the address gives the guests' link. */
function takeHostKey() {
  const key = new URLSearchParams(location.hash.slice(1)).get("host") ?? undefined;
  history.replaceState(null, "", location.pathname);
  return remembered("sessionStorage", "host", key);
}

export class Connection {
  /** Each tab is a guest of its own. A new tab takes over the seat of one that was closed. */
  #hello = {
    token: remembered("sessionStorage", "token"),
    spare: remembered("localStorage", "token"),
    name: remembered("sessionStorage", "name"),
    host_key: takeHostKey(),
  };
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
    this.#hello.name = remembered("sessionStorage", "name", name);
    if (hasSeat) remembered("localStorage", "token", this.#hello.token ?? undefined);
  }

  #open() {
    const socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
    socket.onopen = () => socket.send(JSON.stringify(this.#hello));
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#lose();
    this.#socket = socket;
    this.#after(LONGEST_SILENCE, () => this.#lose());
  }

  /** @param {Message} message */
  #receive(message) {
    this.#after(LONGEST_SILENCE, () => this.#lose());
    if (message.type === "welcome") {
      this.#hello.token = remembered("sessionStorage", "token", message.token);
      this.#retry = FIRST_RETRY;
    } else if (message.type === "farewell") {
      this.#close();
    }
    this.#onMessage(message);
  }

  #lose() {
    this.#close();
    this.#onLost();
    this.#after(this.#retry, () => this.#open());
    this.#retry = Math.min(this.#retry * 2, LONGEST_RETRY);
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
