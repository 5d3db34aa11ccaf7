// Drags things by mouse or finger: as legal moves, by hand, or to put a hand in order.

import { handMove, landingsFor } from "./by-hand.js";
import { fill, grown, holds, make, picture, place } from "./dom.js";
import { FEEL } from "./feel.js";
import { hideTip, worth } from "./tip.js";

/** @import { Choices } from "./choices.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Surface } from "./surface.js" */
/** @import { GameView, HandOption, PageSprite, Rect, Request, Spot } from "./wire.js" */
/** @typedef {{ surface: Surface, rect: Rect, offers: number[], act: () => void }} Release What letting go there does. */
/**
 * @typedef {object} Held
 * @property {PointerEvent} press
 * @property {PageSprite} sprite
 * @property {Spot | undefined} from None once a move has picked it up: it is then whatever is carried.
 * @property {HandOption | undefined} byHand
 * @property {number | undefined} pickUp The offer that is played as the drag begins.
 * @property {PointerEvent} [at] Where it is, once it has moved.
 */

/** The most cards of a hand whose order is kept. */
const MOST_ORDERED = 100;
/** Within this many pixels of its edge, a table that is not all in sight moves along. */
const [EDGE, EDGE_SPEED] = [28, 9];

/** @type {(one: Spot | null | undefined, other: Spot | null | undefined) => boolean} */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class Dragging {
  #scene;
  #choices;
  #send;
  #order;
  #ghost = make("div", "dragged-thing");
  /** @type {GameView | undefined} */
  #view;
  /** @type {Held | undefined} */
  #held;
  /** @type {(Release & { light: HTMLElement })[]} */
  #releases = [];
  /** @type {Release | undefined} */
  #chosen;
  /** Where a thing was let go before the table had said where it can go. @type {PointerEvent | undefined} */
  #early;
  #hasDragged = false;

  /**
   * @param {Scene} scene
   * @param {Choices} choices
   * @param {(request: Request) => void} send
   * @param {(order: string[]) => void} order
   */
  constructor(scene, choices, send, order) {
    this.#scene = scene;
    this.#choices = choices;
    this.#send = send;
    this.#order = order;
    for (const surface of scene.surfaces) {
      const { viewport } = surface;
      viewport.addEventListener("pointerdown", (event) => this.#press(surface, event), true);
      const ignore = (/** @type {MouseEvent} */ event) =>
        this.#hasDragged && event.detail > 0 && event.stopImmediatePropagation();
      viewport.addEventListener("click", ignore, true);
    }
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#letGo(event));
    addEventListener("pointercancel", () => this.#end());
    addEventListener("keydown", (event) => event.key === "Escape" && this.#end());
  }

  /** @param {GameView | undefined} view */
  offer(view) {
    const [held, early, isOther] = [this.#held, this.#early, view?.version !== this.#view?.version];
    this.#view = view;
    if (!held || (!isOther && !held.at)) return;
    // Another's move may have given its sprite another number, but not its words.
    if (!view || (isOther && held.from && !held.byHand)) return this.#end();
    if (held.byHand)
      held.from =
        view.handling?.menus.find(({ options }) => options[0].words === held.byHand?.words)?.spot ??
        undefined;
    if (held.at) this.#light(held);
    if (early && isOther) this.#letGo(early);
  }

  /** @type {(surface: Surface, press: PointerEvent) => void} */
  #press(surface, press) {
    // A second finger means a pinch.
    const isSecond = !press.isPrimary;
    this.#end();
    this.#hasDragged = false;
    const [from, view] = [this.#scene.spotAt(surface, press), this.#view];
    const sprite = from && this.#scene.locate(from)?.sprite;
    surface.camera.isStill = false;
    if (!sprite || !view || isSecond || press.button !== 0) return;
    const first = view.handling?.menus.find(({ spot }) => isSame(spot, from))?.options[0];
    const byHand = first?.picks_up ? first : undefined;
    const drags = view.offers.filter(({ drag }) => isSame(drag?.from, from));
    const [only] = drags;
    const picksUp = drags.length === 1 && !only.drag?.to && !only.ends_game && !only.caution;
    if (!byHand && !picksUp && !drags.some(({ drag }) => drag?.to) && sprite.held_as === null)
      return;
    const pickUp = picksUp ? view.offers.indexOf(only) : undefined;
    this.#held = { press, sprite, from, byHand, pickUp };
    surface.camera.isStill = true;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const held = this.#held;
    if (!held || this.#early || event.pointerId !== held.press.pointerId) return;
    const distance = Math.hypot(event.x - held.press.x, event.y - held.press.y);
    if (!held.at && distance < FEEL.drag_pixels) return;
    const isNew = !held.at;
    held.at = event;
    if (isNew) this.#begin(held);
    this.#point(event);
  }

  /** @param {Held} held */
  #begin(held) {
    const box = held.from && this.#scene.locate(held.from)?.element.getBoundingClientRect();
    const isPiece = held.sprite.is_shaped && !held.sprite.is_tile;
    const most = isPiece && this.#view?.board ? FEEL.piece_pixels : Infinity;
    const [width, height] = [box?.width, box?.height].map((it) => `${Math.min(it ?? 0, most)}px`);
    Object.assign(this.#ghost.style, { width, height });
    document.body.append(this.#ghost);
    document.body.classList.add("is-dragging");
    this.#hasDragged = true;
    hideTip();
    this.#choices.close();
    if (held.pickUp !== undefined) {
      this.#send({ type: "act", version: this.#view?.version ?? -1, offer: held.pickUp });
      held.from = undefined;
    }
    this.#light(held);
    const scroll = () => {
      if (this.#held !== held || !held.at) return;
      const { at } = held;
      if (this.#scene.surfaces.some(({ camera }) => camera.nudge(at, EDGE, EDGE_SPEED)))
        this.#point(at);
      requestAnimationFrame(scroll);
    };
    scroll();
  }

  /** @param {Held} held */
  #light(held) {
    this.#releases.forEach(({ light }) => light.remove());
    this.#releases = [...this.#moves(held), ...this.#reorderings(held)].map((release) => ({
      ...release,
      light: release.surface.targets.appendChild(place(make("div", "release"), release.rect)),
    }));
    const carried = !held.from && this.#view?.table.sprites.find((it) => it.is_carried);
    const { face } = carried || held.sprite;
    fill(this.#ghost, face && picture(face));
    this.#chosen = undefined;
    if (held.at) this.#point(held.at);
  }

  /** @type {(held: Held) => Release[]} */
  #moves({ from, byHand }) {
    const [view, scene] = [this.#view, this.#scene];
    if (!view) return [];
    if (byHand) {
      const start = from && scene.locate(from);
      const { x = NaN, y = NaN, width = 0, height = 0 } = start?.sprite.rect ?? {};
      const middle = { x: x + width / 2, y: y + height / 2 };
      const all = (view.handling ? landingsFor(view.handling, byHand) : []).map((landing) => ({
        surface: landing.is_on_board ? scene.board : scene.table,
        rect: landing.rect,
        offers: [],
        act: () => this.#send(handMove(byHand, landing.name)),
      }));
      return all.filter(({ surface, rect }) => surface !== start?.surface || !holds(rect, middle));
    }
    /** @type {Map<string, Release>} */
    const places = new Map();
    for (const [index, { drag, anchor }] of view.offers.entries()) {
      if (!drag?.to) continue;
      if (from ? !isSame(drag.from, from) : !scene.locate(drag.from)?.sprite.is_carried) continue;
      const dot =
        anchor && grown({ x: anchor[0], y: anchor[1], width: 0, height: 0 }, FEEL.zone_dot / 2);
      const rect =
        drag.to.on === "square" ? drag.to.rect : (dot ?? scene.locate(drag.to)?.sprite.rect);
      if (!rect) continue;
      const surface = drag.to.on === "table" ? scene.table : scene.board;
      const key = JSON.stringify([drag.to.on, rect]);
      const offers = [...(places.get(key)?.offers ?? []), index];
      places.set(key, { surface, rect, offers, act: () => this.#choices.settle(offers) });
    }
    return [...places.values()];
  }

  /** @type {(held: Held) => Release[]} */
  #reorderings({ from }) {
    const hand = this.#view?.table.sprites.filter(({ held_as }) => held_as !== null) ?? [];
    const own = from && this.#scene.locate(from)?.sprite;
    if (!own || !hand.includes(own)) return [];
    return hand.map(({ rect }, index) => {
      const order = hand.filter((it) => it !== own).toSpliced(index, 0, own);
      const act = () => this.#order(order.slice(0, MOST_ORDERED).map((it) => it.held_as ?? ""));
      return { surface: this.#scene.table, rect, offers: [], act };
    });
  }

  /** @param {PointerEvent} event */
  #point(event) {
    this.#ghost.style.translate = `calc(${event.x}px - 50%) calc(${event.y}px - 50%)`;
    const isUnder = (/** @type {Release} */ { surface, rect }) =>
      holds(surface.viewport.getBoundingClientRect(), event) &&
      holds(rect, surface.camera.pointAt(event));
    const chosen = this.#releases.findLast(isUnder);
    if (chosen === this.#chosen) return;
    this.#chosen = chosen;
    this.#releases.forEach((it) => it.light.classList.toggle("chosen", it === chosen));
    this.#ghost.querySelector(".worth")?.remove();
    if (chosen?.offers.length)
      this.#choices.preview(chosen.offers[0]).then((preview) => {
        if (chosen === this.#chosen) this.#ghost.append(worth(preview) || "");
      });
  }

  /** @param {PointerEvent} event */
  #letGo(event) {
    const held = this.#held;
    if (event.pointerId !== held?.press.pointerId) return;
    if (held.at && !held.from && !held.byHand && this.#releases.length === 0 && !this.#early) {
      this.#early = event;
      return this.#ghost.remove();
    }
    if (held.at) this.#point(event);
    const chosen = this.#chosen;
    this.#end();
    chosen?.act();
  }

  #end() {
    this.#releases.forEach(({ light }) => light.remove());
    [this.#held, this.#chosen, this.#early, this.#releases] = [undefined, undefined, undefined, []];
    this.#ghost.remove();
    document.body.classList.remove("is-dragging");
  }
}
