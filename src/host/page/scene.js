// Shows a view on two surfaces, and explains whatever is pointed at.

import { byId, fill, float, grown, make, picture, place } from "./dom.js";
import { Surface } from "./surface.js";
import { zoneAt, zoneLight } from "./zones.js";

/** @import { Rect, Room, Spot, Sprite, View } from "./wire.js" */

const TILE = 100;
const ZOOM_STEP = 1.4;

export class Scene {
  /** Holds the board, or in a game without one the piles and grids. */
  #main;
  #tray;
  #tip = byId("tip");
  /** @type {View | undefined} */
  #view;
  /** Counts the pointer's moves, so that an outline that comes late explains nothing. */
  #pointings = 0;

  /** @param {() => void} onMove Called when anything has moved on the screen. */
  constructor(onMove) {
    this.#main = new Surface(byId("main-surface"), onMove);
    this.#tray = new Surface(byId("tray"), onMove);
    for (const surface of [this.#main, this.#tray]) {
      surface.viewport.addEventListener("click", (event) => this.#explain(surface, event));
      surface.viewport.addEventListener("pointerdown", () => this.#forget());
      surface.viewport.addEventListener("pointerleave", () => this.#forget());
      surface.viewport.addEventListener("pointermove", (event) => {
        if (event.pointerType === "mouse" && event.buttons === 0) this.#explain(surface, event);
      });
    }
    byId("zoom-in").onclick = () => this.#main.camera.zoom(ZOOM_STEP);
    byId("zoom-out").onclick = () => this.#main.camera.zoom(1 / ZOOM_STEP);
    byId("zoom-fit").onclick = () => [this.#main, this.#tray].forEach(({ camera }) => camera.fit());
  }

  get board() {
    return this.#main;
  }

  get table() {
    return this.#view?.board ? this.#tray : this.#main;
  }

  /** @type {(view: View, room: Room) => void} */
  draw(view, room) {
    this.#view = view;
    this.#forget();
    document.body.classList.toggle("has-tray", Boolean(view.board && view.table.sprites.length));
    this.table.draw(view.table, view, room);
    this.table.camera.frame(view.table.bounds);
    if (!view.board) return;
    this.board.draw(view.board, view, room);
    const zoned = new Set(
      view.offers.flatMap(({ spot }) => (spot?.on === "zone" ? spot.sprite : [])),
    );
    const [only] = zoned.size === 1 ? zoned : [];
    const focus = only === undefined ? undefined : grown(view.board.sprites[only].rect, TILE);
    this.board.camera.frame(grown(view.board.bounds, TILE), focus);
  }

  /**
   * The surface and the sprite that a spot is on, if it is on a sprite.
   * @param {Spot} spot
   */
  locate(spot) {
    const surface = spot.on === "table" ? this.table : this.board;
    const sprite = "sprite" in spot ? surface.area?.sprites[spot.sprite] : undefined;
    return sprite && { surface, sprite };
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
          : place(make("div", "light"), found.sprite.rect),
      );
    }
  }

  #forget() {
    this.#pointings += 1;
    this.#tip.hidden = true;
    this.light([]);
  }

  /** @type {(surface: Surface, event: MouseEvent) => Promise<void>} */
  async #explain(surface, event) {
    const point = surface.camera.pointAt(event);
    const sprites = surface.area?.sprites ?? [];
    const index = sprites.findLastIndex((sprite) => holds(sprite.rect, point));
    const isChoosing =
      !byId("chooser").hidden ||
      (event.type === "click" && event.target instanceof HTMLButtonElement);
    if (!sprites[index]?.face || isChoosing) return this.#forget();

    const pointing = ++this.#pointings;
    const zone = surface.area === this.#view?.board ? await zoneAt(sprites[index], point) : -1;
    if (pointing !== this.#pointings) return;
    const isHere = (/** @type {Spot} */ spot) =>
      spot.on === "zone" && spot.sprite === index && spot.zone === zone;
    const regions = this.#view?.regions.filter((region) => region.zones.some(isHere)) ?? [];
    this.light(regions[0]?.zones ?? []);
    fill(this.#tip, ...(regions.length > 0 ? regions.map(regionTip) : spriteTip(sprites[index])));
    float(this.#tip, grown({ x: event.x, y: event.y, width: 0, height: 0 }, 24));
  }
}

/** @type {(rect: Rect, point: { x: number, y: number }) => boolean} */
function holds({ x, y, width, height }, point) {
  return point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;
}

/** @param {View["regions"][number]} region */
function regionTip({ name, about }) {
  return make("div", "", make("h3", "", name), about && make("p", "", about));
}

/** @param {Sprite} sprite */
function spriteTip({ face, name, about, refusal }) {
  const lines = about.map((line) => make("p", "", line));
  const why = refusal && make("p", "refusal", `Not now: ${refusal}.`);
  const words = make("div", "", make("h3", "", name), ...lines, why);
  return [make("div", "close-up", face && picture(face), words)];
}
