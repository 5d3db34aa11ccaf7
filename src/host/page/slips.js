// Keeps a double click, or a key that is held down, from answering the next question too.

import { make, place } from "./dom.js";

/** A second click within this many milliseconds and pixels belongs to the first. */
const [DOUBLE_CLICK, REACH] = [500, 20];

/**
 * Covers the place of a click that has played a move, for as long as a second might follow.
 * @param {MouseEvent} click
 */
export function absorbSecondClick({ x, y, detail }) {
  // The keyboard's clicks have no place.
  if (detail === 0) return;
  const area = { x: x - REACH, y: y - REACH, width: 2 * REACH, height: 2 * REACH };
  const cover = place(make("div", "click-cover"), area);
  document.body.append(cover);
  setTimeout(() => cover.remove(), DOUBLE_CLICK);
}

export function ignoreHeldKeys() {
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}
