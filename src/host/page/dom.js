// Builds elements. Words only ever become text nodes, so nothing that is sent can become markup.

/** @import { PageSprite, Rect, RoomSeat } from "./wire.js" */
/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Child[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  fill(element, ...children);
  return element;
}

/** @type {(element: Element, ...children: Child[]) => void} */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {(label: Child, onClick: (event: MouseEvent) => void, className?: string) => HTMLButtonElement} */
export function button(label, onClick, className = "") {
  const element = make("button", className, label);
  element.type = "button";
  element.addEventListener("click", onClick);
  return element;
}

/** @param {string} face */
export const faceAddress = (face) => `faces/${face}.svg`;

/** @param {string} face */
export function picture(face, description = "") {
  const image = make("img", "");
  Object.assign(image, { src: faceAddress(face), alt: description, draggable: false });
  return image;
}

/**
 * Puts an element at a rectangle of the scene.
 * @template {HTMLElement} E
 * @param {E} element
 * @param {Rect} rect
 */
export function place(element, { x, y, width, height }) {
  const pixels = { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
  Object.assign(element.style, pixels);
  return element;
}

/**
 * Puts an element where a sprite is, leaning as that does. `--unit` is a hundredth of its size.
 * @template {HTMLElement} E
 * @param {E} element
 * @param {PageSprite} sprite
 */
export function cover(element, { rect, tilt }) {
  element.style.rotate = tilt ? `${tilt}deg` : "";
  element.style.transformOrigin = `${rect.width / 2}px 50%`;
  element.style.setProperty("--unit", `${Math.min(rect.width, rect.height, 110) / 100}px`);
  return place(element, rect);
}

/**
 * Gives an element a seat's colour, as `--seat`.
 * @template {HTMLElement} E
 * @param {E} element
 * @param {RoomSeat | undefined} seat
 */
export function tint(element, seat) {
  if (seat) element.style.setProperty("--seat", seat.colour);
  return element;
}

/**
 * Shows a floating box under or over something on the screen, and within the window.
 * @param {HTMLElement} box
 * @param {Rect} beside
 */
export function float(box, beside) {
  const GAP = 10;
  box.hidden = false;
  const { offsetWidth: width, offsetHeight: height } = box;
  const below = beside.y + beside.height + GAP;
  const top = below + height + GAP < innerHeight ? below : beside.y - height - GAP;
  const left = Math.min(beside.x + (beside.width - width) / 2, innerWidth - width - GAP);
  box.style.translate = `${Math.max(GAP, left)}px ${Math.max(GAP, Math.min(top, innerHeight - height))}px`;
}

/**
 * Shows a floating box as near to something as it can be without covering it, or any of `others`.
 * @type {(box: HTMLElement, beside: Rect, others: Rect[]) => void}
 */
export function floatClear(box, beside, others) {
  const [GAP, STEP] = [6, 12];
  box.hidden = false;
  const { offsetWidth: width, offsetHeight: height } = box;
  // If something must be covered, it is not the thing itself, which may be tapped again.
  const OWN_WEIGHT = 20;
  const obstacles = [beside, ...others]
    .map((rect, index) => ({ rect, weight: index === 0 ? OWN_WEIGHT : 1 }))
    .filter(({ rect }) => rect.width > 0 && rect.height > 0)
    .map(({ rect, weight }) => ({ ...grown(rect, GAP), weight }));
  const [left, below] = [beside.x + (beside.width - width) / 2, beside.y + beside.height + GAP];
  const shared = (/** @type {number[]} */ ...[a, aSize, b, bSize]) =>
    Math.max(0, Math.min(a + aSize, b + bSize) - Math.max(a, b));
  let best = { x: GAP, y: GAP, covered: Infinity, distance: Infinity };
  for (let y = GAP; y + height <= innerHeight; y += STEP) {
    for (let x = GAP; x + width <= innerWidth; x += STEP) {
      const distance = Math.hypot(x - left, y - below);
      if (best.covered === 0 && distance >= best.distance) continue;
      const covered = obstacles.reduce(
        (sum, rect) =>
          sum +
          rect.weight *
            shared(x, width, rect.x, rect.width) *
            shared(y, height, rect.y, rect.height),
        0,
      );
      if (covered < best.covered || (covered === best.covered && distance < best.distance))
        best = { x, y, covered, distance };
    }
  }
  box.style.translate = `${best.x}px ${best.y}px`;
}

/** @type {(rect: Rect, by: number) => Rect} */
export const grown = ({ x, y, width, height }, by) => ({
  x: x - by,
  y: y - by,
  width: width + 2 * by,
  height: height + 2 * by,
});

/** @type {(rect: Rect, point: { x: number, y: number }) => boolean} */
export function holds({ x, y, width, height }, point) {
  return point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;
}

/** @param {number} points */
export const signed = (points) => (points < 0 ? `−${-points}` : `+${points}`);
