// Pans and zooms by mouse, wheel and touch. Until somebody does, it keeps everything in sight.

import { holds } from "./dom.js";
import { FEEL } from "./feel.js";

/** @import { Rect } from "./wire.js" */
/** @typedef {{ rect: Rect, scale: number }} Focus Something to show at no less than a scale. */
/** @typedef {{ x: number, y: number, scale: number }} Shot Where the scene's origin is, and its size. */

export class Camera {
  /** Whether a drag carries a thing, and so does not move the view. */
  isStill = false;
  #viewport;
  #world;
  #onMove;
  /** @type {Rect} */
  #bounds = { x: 0, y: 0, width: 1, height: 1 };
  /** @type {Focus | undefined} */
  #focus;
  /** @type {Shot | undefined} */
  #chosen;
  /** @type {Map<number, { x: number, y: number }>} */
  #pointers = new Map();
  #isDragging = false;

  /**
   * @param {HTMLElement} viewport
   * @param {HTMLElement} world
   * @param {() => void} onMove
   */
  constructor(viewport, world, onMove) {
    this.#viewport = viewport;
    this.#world = world;
    this.#onMove = onMove;
    new ResizeObserver(() => this.#apply()).observe(viewport);
    world.addEventListener("transitionend", onMove);
    viewport.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    viewport.addEventListener("pointerdown", (event) => this.#press(event));
    viewport.addEventListener("pointermove", (event) => this.#drag(event));
    addEventListener("pointerup", (event) => this.#release(event));
    addEventListener("pointercancel", (event) => this.#release(event));
    const ignoreDrag = (/** @type {MouseEvent} */ event) => {
      if (this.#isDragging && event.detail > 0) event.stopPropagation();
    };
    viewport.addEventListener("click", ignoreDrag, { capture: true });
  }

  /**
   * @param {Rect} bounds All that there is to see.
   * @param {Focus} [focus] What to come close to, if it would otherwise be too small.
   */
  frame(bounds, focus) {
    this.#bounds = bounds;
    this.#focus = focus;
    this.#apply();
  }

  fit() {
    this.#chosen = undefined;
    this.frame(this.#bounds);
  }

  /** @param {number} factor */
  zoom(factor) {
    const box = this.#viewport.getBoundingClientRect();
    this.#move(0, 0, factor, { x: box.x + box.width / 2, y: box.y + box.height / 2 });
  }

  /**
   * The point of the scene that is under a pointer.
   * @param {MouseEvent} event
   */
  pointAt(event) {
    const [box, { x, y, scale }] = [this.#viewport.getBoundingClientRect(), this.#shot()];
    return { x: (event.clientX - box.x - x) / scale, y: (event.clientY - box.y - y) / scale };
  }

  /**
   * The largest scale at which all of something is in sight.
   * @param {Rect} rect
   */
  scaleFor({ width, height }) {
    const { clientWidth, clientHeight } = this.#viewport;
    return Math.min((clientWidth - FEEL.margin) / width, (clientHeight - FEEL.margin) / height);
  }

  /** @returns {Shot} */
  #shot() {
    const shot = this.#chosen ?? this.#centredOn(this.#bounds);
    if (!this.#focus || shot.scale >= this.#focus.scale) return shot;
    const [{ rect, scale }, all] = [this.#focus, this.#bounds];
    const { clientWidth, clientHeight } = this.#viewport;
    return {
      x: offset(clientWidth, scale, rect.x + rect.width / 2, all.x, all.width),
      y: offset(clientHeight, scale, rect.y + rect.height / 2, all.y, all.height),
      scale,
    };
  }

  /**
   * Moves to a part of the scene, unless its middle is in sight.
   * @param {Rect} rect
   */
  reveal({ x, y, width, height }) {
    const [{ clientWidth, clientHeight }, shot] = [this.#viewport, this.#shot()];
    const [left, top] = [
      shot.x + (x + width / 2) * shot.scale,
      shot.y + (y + height / 2) * shot.scale,
    ];
    if (left > 0 && left < clientWidth && top > 0 && top < clientHeight) return;
    if (!this.#focus || this.#chosen)
      return this.#move(clientWidth / 2 - left, clientHeight / 2 - top, 1, { x: 0, y: 0 });
    this.frame(this.#bounds, { ...this.#focus, rect: { x, y, width, height } });
  }

  /**
   * Moves towards what is out of sight beyond the edge that a pointer is near, and says if it did.
   * @type {(pointer: MouseEvent, edge: number, pixels: number) => boolean}
   */
  nudge(pointer, edge, pixels) {
    const [box, shot, all] = [this.#viewport.getBoundingClientRect(), this.#shot(), this.#bounds];
    if (!holds(box, pointer)) return false;
    /** @type {(at: number, room: number, start: number, length: number) => number} */
    const step = (at, room, start, length) =>
      pixels * (Number(at < edge && start < 0) - Number(at > room - edge && start + length > room));
    const [left, top] = [shot.x + all.x * shot.scale, shot.y + all.y * shot.scale];
    const dx = step(pointer.x - box.x, box.width, left, all.width * shot.scale);
    const dy = step(pointer.y - box.y, box.height, top, all.height * shot.scale);
    if (dx || dy) this.#move(dx, dy, 1, pointer);
    return Boolean(dx || dy);
  }

  /** @param {Rect} rect */
  #centredOn({ x, y, width, height }) {
    const { clientWidth, clientHeight } = this.#viewport;
    // A narrow tray has no room for the whole margin.
    const margin = Math.min(FEEL.margin, Math.min(clientWidth, clientHeight) / 50 + 2);
    const fits = Math.min((clientWidth - 2 * margin) / width, (clientHeight - 2 * margin) / height);
    const scale = Math.max(FEEL.smallest_scale, Math.min(fits, FEEL.largest_fit));
    return {
      x: clientWidth / 2 - (x + width / 2) * scale,
      y: clientHeight / 2 - (y + height / 2) * scale,
      scale,
    };
  }

  /** @type {(dx: number, dy: number, factor: number, pivot: { x: number, y: number }) => void} */
  #move(dx, dy, factor, pivot) {
    const [box, from] = [this.#viewport.getBoundingClientRect(), this.#shot()];
    const scale = Math.max(FEEL.smallest_scale, Math.min(from.scale * factor, FEEL.largest_scale));
    const [x, y, growth] = [pivot.x - box.x, pivot.y - box.y, scale / from.scale];
    this.#chosen = { x: x + (from.x + dx - x) * growth, y: y + (from.y + dy - y) * growth, scale };
    this.frame(this.#bounds);
  }

  #apply() {
    const { x, y, scale } = this.#shot();
    this.#world.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    this.#onMove();
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad comes as a wheel with Ctrl held, in much smaller steps.
    this.#move(0, 0, Math.exp(-pixels / (event.ctrlKey ? 100 : 500)), event);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (this.#pointers.size === 0) this.#isDragging = false;
    if (event.button === 0) this.#pointers.set(event.pointerId, { x: event.x, y: event.y });
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const from = this.#pointers.get(event.pointerId);
    if (!from || this.isStill) return;
    const [dx, dy] = [event.x - from.x, event.y - from.y];
    const other = [...this.#pointers.values()].find((pointer) => pointer !== from);
    this.#isDragging ||= Boolean(other) || Math.hypot(dx, dy) > FEEL.drag_pixels;
    if (!this.#isDragging) return;
    this.#viewport.setPointerCapture(event.pointerId);
    this.#viewport.classList.add("dragged");
    this.#pointers.set(event.pointerId, { x: event.x, y: event.y });
    if (!other) return this.#move(dx, dy, 1, event);
    const span = (/** @type {typeof other} */ at) =>
      Math.hypot(at.x - other.x, at.y - other.y) || 1;
    const middle = { x: (event.x + other.x) / 2, y: (event.y + other.y) / 2 };
    this.#move(dx / 2, dy / 2, span(event) / span(from), middle);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    this.#pointers.delete(event.pointerId);
    if (this.#pointers.size === 0) this.#viewport.classList.remove("dragged");
  }
}

/**
 * Along one axis: puts `middle` in the middle of `room`, but shows nothing beyond the bounds.
 * @type {(room: number, scale: number, middle: number, start: number, length: number) => number}
 */
function offset(room, scale, middle, start, length) {
  const [least, most] = [
    room - FEEL.margin - (start + length) * scale,
    FEEL.margin - start * scale,
  ];
  if (least > most) return (least + most) / 2;
  return Math.max(least, Math.min(room / 2 - middle * scale, most));
}
