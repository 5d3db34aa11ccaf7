// What the browser remembers about this table. If it forbids that, the page remembers until it closes.

/** @typedef {"sessionStorage" | "localStorage"} Shelf One tab's own, or the whole browser's. */

/** @type {Map<string, string | null>} */
const fallback = new Map();
const key = (/** @type {string} */ name) => `${name} ${location.pathname}`;

/** @type {(shelf: Shelf, name: string) => string | null} */
export function recall(shelf, name) {
  try {
    return window[shelf].getItem(key(name)) ?? fallback.get(name) ?? null;
  } catch {
    return fallback.get(name) ?? null;
  }
}

/**
 * Remembers a value, or with null forgets it.
 * @type {(shelf: Shelf, name: string, value: string | null) => void}
 */
export function remember(shelf, name, value) {
  try {
    if (value === null) window[shelf].removeItem(key(name));
    else window[shelf].setItem(key(name), value);
    fallback.delete(name);
  } catch {
    fallback.set(name, value);
  }
}

/**
 * A list that every tab of the browser shares.
 * @template Item
 */
export class SharedList {
  #name;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  /** @returns {Item[]} */
  get items() {
    return JSON.parse(recall("localStorage", this.#name) ?? "[]");
  }

  set items(items) {
    remember("localStorage", this.#name, items.length > 0 ? JSON.stringify(items) : null);
  }
}
