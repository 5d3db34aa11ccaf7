// Shows a view on two surfaces, and explains whatever is pointed at.

import { byId, cover, fill, grown, holds, make } from "./dom.js";
import { FEEL } from "./feel.js";
import { Surface } from "./surface.js";
import { closeUp, hideTip, regionTip, showTip } from "./tip.js";
import { zoneAt, zoneLight } from "./zones.js";

/** @import { Rect, RoomView, Spot, GameView } from "./wire.js" */

const LONG_PRESS = 450;
/** The fewest pixels that a target may have across, for a finger and for a mouse. */
const [FINGER, MOUSE] = [44, 26];
/** A finger's first tap only asks, so targets may be this small if that keeps them all in sight. */
const SMALLEST = 22;
/** An upright card is so much higher than wide, which makes up for its width. */
const UPRIGHT = 1.3;

export class Scene {
  /** Holds the board, or in a game without one the piles and grids. */
  #main;
  #tray;
  /** @type {GameView | undefined} */
  #view;
  /** Counts the pointer's moves, so that an outline that comes late explains nothing. */
  #pointings = 0;
  /** @type {{ surface: Surface, rect: Rect }[]} */
  #targets = [];

  /** @param {() => void} onMove Called when anything has moved on the screen. */
  constructor(onMove) {
    this.#main = new Surface(byId("main-surface"), onMove);
    this.#tray = new Surface(byId("tray"), onMove);
    for (const surface of [this.#main, this.#tray]) {
      surface.viewport.addEventListener("click", (event) => this.#explain(surface, event));
      surface.viewport.addEventListener("pointerdown", () => this.#forget());
      surface.viewport.addEventListener("pointerleave", (event) => {
        if (event.pointerType === "mouse") this.#forget();
      });
      this.#explainOnLongPress(surface);
      surface.viewport.addEventListener("pointermove", (event) => {
        if (event.pointerType === "mouse" && event.buttons === 0) this.#explain(surface, event);
      });
    }
    addEventListener("resize", () => this.frame(this.#targets));
    byId("zoom-in").onclick = () => this.#main.camera.zoom(FEEL.zoom_step);
    byId("zoom-out").onclick = () => this.#main.camera.zoom(1 / FEEL.zoom_step);
    byId("zoom-fit").onclick = () => [this.#main, this.#tray].forEach(({ camera }) => camera.fit());
  }

  get board() {
    return this.#main;
  }

  get surfaces() {
    return [this.#main, this.#tray];
  }

  get table() {
    return this.#view?.board ? this.#tray : this.#main;
  }

  /** @type {(view: GameView, room: RoomView) => void} */
  draw(view, room) {
    this.#view = view;
    this.#forget();
    document.body.classList.toggle("has-tray", Boolean(view.board && view.table.sprites.length));
    this.table.draw(view.table, view, room);
    if (view.board) this.board.draw(view.board, view, room);
  }

  /**
   * Keeps everything in sight, unless that would leave these too small to choose.
   * @param {{ surface: Surface, rect: Rect }[]} targets
   */
  frame(targets) {
    this.#targets = targets;
    const pixels = matchMedia("(pointer: coarse)").matches ? FINGER : MOUSE;
    for (const surface of new Set([this.table, this.board])) {
      const { area, camera } = surface;
      if (!area) continue;
      const rects = targets.filter((it) => it.surface === surface).map(({ rect }) => rect);
      const isBoard = area === this.#view?.board;
      const bounds = isBoard ? grown(area.bounds, FEEL.tile) : area.bounds;
      const sizes = rects.map(({ width, height }) => Math.min(height, width * UPRIGHT));
      const across = Math.min(...sizes);
      const carried = area.sprites.filter((it) => it.is_carried).map(({ rect }) => rect);
      const own = area.panels.filter((it) => it.seat === this.#view?.viewer).map((it) => it.rect);
      const wishes = [[...carried, ...own], carried].map((more) => union([...rects, ...more]));
      // A board grows without end, and has to be panned sooner or later.
      const showingAll = camera.scaleFor(wishes[1]);
      const mayShrink = !isBoard && showingAll * across >= SMALLEST;
      const scale = Math.min(pixels / across, mayShrink ? showingAll : Infinity);
      const isInSight = (/** @type {Rect} */ rect) => camera.scaleFor(rect) >= scale;
      const all = wishes.find(isInSight) ?? union(rects);
      const fits = isInSight(all);
      const latest = area.sprites.findLast((sprite) => sprite.moved_by !== null)?.rect ?? all;
      const distance = (/** @type {Rect} */ { x, y }) => Math.hypot(x - latest.x, y - latest.y);
      const rect = fits ? all : rects.toSorted((a, b) => distance(a) - distance(b))[0];
      camera.frame(bounds, rects.length > 0 ? { rect, scale } : undefined);
    }
  }

  /**
   * The regions that a zone is in, the first of which is lit up.
   * @param {Spot} here
   */
  lightRegions(here) {
    const isHere = (/** @type {Spot} */ spot) =>
      spot.on === "zone" &&
      here.on === "zone" &&
      spot.sprite === here.sprite &&
      spot.zone === here.zone;
    const regions = this.#view?.regions.filter((region) => region.zones.some(isHere)) ?? [];
    this.light(regions[0]?.zones ?? []);
    return regions;
  }

  /**
   * The surface and the sprite that a spot is on, if it is on a sprite.
   * @param {Spot} spot
   */
  locate(spot) {
    const surface = spot.on === "table" ? this.table : this.board;
    const sprite = "sprite" in spot ? surface.area?.sprites[spot.sprite] : undefined;
    return (
      sprite && {
        surface,
        sprite,
        element: surface.elements[surface.area?.sprites.indexOf(sprite) ?? -1],
      }
    );
  }

  /**
   * The sprite that is seen under a pointer.
   * @type {(surface: Surface, event: MouseEvent) => Spot | undefined}
   */
  spotAt(surface, event) {
    const point = surface.camera.pointAt(event);
    const sprite = surface.area?.sprites.findLastIndex(({ rect }) => holds(rect, point)) ?? -1;
    if (sprite >= 0) return { on: surface === this.table ? "table" : "board", sprite };
  }

  /**
   * Lights these spots up, and no others.
   * @param {Spot[]} spots
   */
  light(spots) {
    [this.#main, this.#tray].forEach((surface) => fill(surface.lights));
    for (const spot of spots) {
      const found = this.locate(spot);
      found?.surface.lights.append(
        spot.on === "zone"
          ? zoneLight(found.sprite, spot.zone)
          : cover(make("div", "light"), found.sprite),
      );
    }
  }

  #forget() {
    this.#pointings += 1;
    hideTip();
    this.light([]);
  }

  /**
   * A finger that rests on anything enlarges it, and chooses nothing.
   * @param {Surface} surface
   */
  #explainOnLongPress(surface) {
    const { viewport } = surface;
    let [timer, wasLong] = [0, false];
    viewport.addEventListener("pointerdown", (event) => {
      clearTimeout(timer);
      wasLong = false;
      if (event.pointerType === "mouse") return;
      timer = setTimeout(() => {
        wasLong = !viewport.matches(".dragged, .is-dragging *");
        if (wasLong) this.#explain(surface, event);
      }, LONG_PRESS);
    });
    for (const end of ["pointerup", "pointercancel"])
      addEventListener(end, () => clearTimeout(timer));
    viewport.addEventListener("contextmenu", (event) => event.preventDefault());
    const ignore = (/** @type {MouseEvent} */ event) =>
      wasLong && event.detail > 0 && event.stopPropagation();
    viewport.addEventListener("click", ignore, { capture: true });
  }

  /** @type {(surface: Surface, event: MouseEvent) => Promise<void>} */
  async #explain(surface, event) {
    const pointing = ++this.#pointings;
    const isLongPress = event.type === "pointerdown";
    // A target explains itself.
    const isTarget = event.target instanceof HTMLButtonElement;
    const isGrip = isTarget && event.type === "pointermove" && event.target.matches(".grip");
    if (isTarget && !isLongPress && !(isGrip && byId("hand-menu").hidden)) return;
    const point = surface.camera.pointAt(event);
    const sprites = surface.area?.sprites ?? [];
    const sprite = sprites.findLastIndex(({ rect }) => holds(rect, point));
    if (!sprites[sprite]?.face || (!byId("chooser").hidden && !isLongPress)) return this.#forget();

    const zone = surface.area === this.#view?.board ? await zoneAt(sprites[sprite], point) : -1;
    if (pointing !== this.#pointings) return;
    const regions = this.lightRegions({ on: "zone", sprite, zone }).map(regionTip);
    const pointer = grown({ x: event.x, y: event.y, width: 0, height: 0 }, 24);
    showTip(pointer, ...regions, closeUp(sprites[sprite]));
  }
}

/** @param {Rect[]} rects */
function union(rects) {
  const [x, y] = [Math.min(...rects.map((it) => it.x)), Math.min(...rects.map((it) => it.y))];
  const right = Math.max(...rects.map((it) => it.x + it.width));
  return { x, y, width: right - x, height: Math.max(...rects.map((it) => it.y + it.height)) - y };
}
