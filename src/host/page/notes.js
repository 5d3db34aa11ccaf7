// Notes for the designer. Each is kept in the browser, and sent again, until the table has it.

import { SharedList } from "./storage.js";

/** @import { NoteMoment, Request } from "./wire.js" */
/** @typedef {Extract<Request, { type: "note" }>} Note */

const PATIENCE = 4_000;

export class Notes {
  /** @type {SharedList<Note>} */
  #unsent = new SharedList("notes");
  #timer = 0;
  #send;
  #onLate;

  /**
   * @param {(request: Request) => void} send
   * @param {() => void} onLate Called while a note has not arrived.
   */
  constructor(send, onLate) {
    this.#send = send;
    this.#onLate = onLate;
  }

  /** @type {(text: string, moment: NoteMoment) => void} */
  add(text, moment) {
    const id = Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
    this.#unsent.items = [...this.#unsent.items, { type: "note", id, text, moment }];
    this.sendAll();
  }

  sendAll() {
    clearTimeout(this.#timer);
    this.#unsent.items.forEach(this.#send);
    this.#timer = setTimeout(() => {
      if (this.#unsent.items.length === 0) return;
      this.#onLate();
      this.sendAll();
    }, PATIENCE);
  }

  /**
   * Stops sending a note, and gives it unless that had been done already.
   * @param {number} id
   */
  arrived(id) {
    const notes = this.#unsent.items;
    this.#unsent.items = notes.filter((note) => note.id !== id);
    return notes.filter((note) => note.id === id);
  }
}
