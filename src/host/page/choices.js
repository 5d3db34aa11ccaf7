// Turns a view's offers into things to click: lit cards, arrows for tiles, dots for pieces, buttons.

import { button, byId, cover, fill, floatClear, grown, make, picture, place } from "./dom.js";
import { FEEL } from "./feel.js";
import { absorbSecondClick } from "./slips.js";
import { closeUp, hideTip, reasons, regionTip, showTip, warning, worth } from "./tip.js";

/** @import { Scene } from "./scene.js" */
/** @import { Surface } from "./surface.js" */
/** @import { PageOffer, Preview, Rect, Request, RoomView, Spot, PageSprite, GameView } from "./wire.js" */
/** @typedef {PageOffer & { index: number }} Choice */

/** A pointer must rest this long before a score is asked for, so that sweeping past costs nothing. */
const REST = 80;

export class Choices {
  #scene;
  #send;
  #chooser = byId("chooser");
  /** @type {GameView | undefined} */
  #view;
  /** @type {{ element: HTMLElement, surface?: Surface, rect?: Rect, group: Choice[] }[]} */
  #targets = [];
  /** All that the targets were made from. */
  #question = "";
  #hinted = -1;
  /** @type {string[]} */
  #names = [];
  /** @type {Map<number, (preview: Preview) => void>} */
  #waiting = new Map();
  /** @type {Map<number, Promise<Preview>>} */
  #previews = new Map();
  /** @type {HTMLElement | undefined} */
  #selected;
  #isTouch = false;
  /** The click that is being answered. @type {MouseEvent | undefined} */
  #click;

  /**
   * @param {Scene} scene
   * @param {(request: Request) => void} send
   */
  constructor(scene, send) {
    this.#scene = scene;
    this.#send = send;
    addEventListener("pointerdown", (event) => (this.#isTouch = event.pointerType !== "mouse"));
    addEventListener("click", (event) => (this.#click = event), { capture: true });
    addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      const selected = this.#selected;
      this.close();
      selected?.focus({ preventScroll: true });
    });
    scene.board.viewport.addEventListener("click", (event) => {
      if (!(event.target instanceof HTMLButtonElement)) this.close();
    });
  }

  /** @type {(view: GameView | undefined, room: RoomView) => void} */
  offer(view, room) {
    const places = view?.choices.targets.map(({ spot }) => this.#scene.locate(spot)?.sprite.rect);
    const question = JSON.stringify([
      room.stage,
      view?.version,
      view?.offers,
      places,
      view?.table.bounds,
    ]);
    this.#names = room.seats.map((seat) => seat.name);
    // Another player's sealed choice must not close a box that is open here.
    if (view && question === this.#question) return;
    this.#question = question;
    // The next key then starts from the table, but never on a move that nobody has looked at.
    if (document.activeElement?.closest(".target, .offer, #chooser")) this.#focusTable();
    this.close();
    this.#view = view;
    this.#previews.clear();
    this.#waiting.clear();
    this.#targets.forEach(({ element }) => element.remove());
    [this.#targets, this.#hinted] = [[], -1];
    if (room.stage === "playing" && view) {
      const choice = (/** @type {number} */ index) => ({ ...view.offers[index], index });
      for (const { spot, offers } of view.choices.targets)
        this.#add(spot, offers.map(choice), view);
      view.choices.buttons.map(choice).forEach((each) => this.#addButton(each));
    }
    this.#scene.frame(
      this.#targets.flatMap(({ surface, rect }) => (surface && rect ? { surface, rect } : [])),
    );
  }

  get isHinting() {
    return this.#hinted >= 0;
  }

  /** @type {(version: number, offer: number, preview: Preview) => void} */
  receive(version, offer, preview) {
    if (version === this.#view?.version) this.#waiting.get(offer)?.(preview);
  }

  /** @type {(version: number, offer: number, reason: string) => void} */
  hint(version, offer, reason) {
    const target = this.#targets.find(({ group }) => group.some(({ index }) => index === offer));
    if (version !== this.#view?.version || !target) return;
    this.#hinted = offer;
    target.element.classList.add("hinted");
    if (target.rect) target.surface?.camera.reveal(target.rect);
    fill(byId("news"), make("b", "", `${this.#view.offers[offer].title}. `), reason);
    byId("news").className = "advice";
  }

  /**
   * Plays the offer that a thing has been dragged to, or asks which of several is meant.
   * @param {number[]} offers
   */
  settle(offers) {
    const target = this.#targets.find(({ group }) =>
      group.some(({ index }) => index === offers[0]),
    );
    const group = this.#targets.flatMap((it) => it.group).filter((it) => offers.includes(it.index));
    if (!target) return;
    this.#click = undefined;
    if (group.length === 1 && !this.#isFinal(group[0])) this.#play(group[0]);
    else if (group[0].lies) this.#turn(target.element, group);
    else
      this.#open(
        target.element,
        group.map((choice) => this.#option(choice, group.length === 1)),
      );
  }

  /** Keeps the chooser near what it is about, and off every target, which may yet be wanted. */
  follow() {
    if (!this.#selected) return;
    const box = this.#selected.getBoundingClientRect();
    // A tile is judged by its neighbours, so their edges stay uncovered.
    const beside = this.#selected.matches(".square, .cell") ? grown(box, box.width / 2) : box;
    floatClear(this.#chooser, beside, shownTargets());
  }

  /** @type {(spot: Spot, group: Choice[], view: GameView) => void} */
  #add(spot, group, view) {
    const [{ anchor, carries }] = group;
    const found = this.#scene.locate(spot);
    if (spot.on === "square") {
      const arrow = button(null, () => this.#turn(arrow, group), "target square");
      arrow.style.setProperty("--turns", String(arrowTurns(spot.rect, view)));
      arrow.classList.toggle("round", spot.rect.width < spot.rect.height);
      this.#put(arrow, group, this.#scene.board, spot.rect);
    } else if (found && group[0].lies) {
      const cell = button(null, () => this.#turn(cell, group), `target cell ${lit(found.sprite)}`);
      this.#put(cover(cell, found.sprite), group, found.surface, found.sprite.rect);
    } else if (found) {
      const dot =
        anchor && grown({ x: anchor[0], y: anchor[1], width: 0, height: 0 }, FEEL.zone_dot / 2);
      const look = dot ? "dot" : lit(found.sprite);
      const ghost = group.length === 1 && carries && picture(carries);
      const target = button(ghost, () => this.#pick(target, group), `target ${look}`);
      const { rect, uncovered } = found.sprite;
      if (!dot) cover(target, found.sprite);
      this.#put(target, group, found.surface, dot ?? { ...rect, width: rect.width * uncovered });
      this.#explainOnApproach(target, group);
    }
  }

  /** @type {(element: HTMLElement, group: Choice[], surface: Surface, rect: Rect) => void} */
  #put(element, group, surface, rect) {
    element.setAttribute("aria-label", words(group[0]));
    element.classList.toggle(
      "final",
      group.some((choice) => this.#isFinal(choice)),
    );
    element.addEventListener("focus", () => surface.camera.reveal(rect));
    surface.targets.append(place(element, rect));
    this.#targets.push({ element, surface, rect, group });
  }

  /** @param {Choice} choice */
  #addButton(choice) {
    const isFinal = this.#isFinal(choice);
    const act = () => (isFinal ? this.#pick(element, [choice]) : this.#play(choice));
    const element = button(choice.title + (isFinal ? " 🏁" : ""), act, "offer primary");
    this.#explainOnApproach(element, [choice]);
    byId("bar-buttons").append(element);
    this.#targets.push({ element, group: [choice] });
  }

  /**
   * Whether it ends a game that could go on.
   * @param {Choice} choice
   */
  #isFinal({ ends_game }) {
    return ends_game && !this.#view?.offers.every((offer) => offer.ends_game);
  }

  /**
   * What a target is: its card, or the regions that it would claim.
   * @param {Choice} choice
   */
  #describe({ spot, drag }) {
    if (spot?.on === "zone") return this.#scene.lightRegions(spot).map(regionTip);
    // What is put down matters more than what it would replace.
    const sprite = spot && this.#scene.locate(drag?.from ?? spot)?.sprite;
    return sprite?.about.length ? [closeUp(sprite)] : [];
  }

  /**
   * A finger cannot hover, so its first tap shows what a choice is worth, and its second plays it.
   * A move that ends the game, or comes with a caution, is asked about in the same way.
   * @type {(target: HTMLElement, group: Choice[]) => void}
   */
  #pick(target, group) {
    const [first] = group;
    const isFinal = this.#isFinal(first) || first.caution !== null;
    const isSure = target === this.#selected || (!this.#isTouch && !first.anchor);
    if (group.length === 1 && isSure && !isFinal) return this.#play(first);
    this.#open(
      target,
      group.map((choice) => this.#option(choice, group.length === 1)),
    );
    if (first.spot?.on === "zone") this.#scene.lightRegions(first.spot);
    else if (this.#isTouch) this.#chooser.append(...this.#describe(first));
    if (first.caution) this.#chooser.append(make("p", "warning", first.caution));
    this.follow();
  }

  /**
   * Tries the tile on a square. Each further click turns it to the next way in which it fits.
   * @type {(target: HTMLElement, group: Choice[]) => void}
   */
  #turn(target, group) {
    const first = Math.max(
      0,
      group.findIndex(({ index }) => index === this.#hinted),
    );
    const way = target === this.#selected ? (Number(target.dataset.way) + 1) % group.length : first;
    const turn =
      group.length > 1 ? [button("↻ Turn", () => this.#turn(target, group), "turn")] : [];
    const choice = group[way];
    this.#open(target, [...turn, this.#option({ ...choice, carries: null }, true)]);
    target.dataset.way = String(way);
    const home = this.#targets.find(({ element }) => element === target)?.rect;
    if (!choice.carries || !choice.lies || !home) return;
    const { x, y, width, height } = choice.lies;
    const ghost = make("div", "ghost", picture(choice.carries));
    fill(target, place(ghost, { x: x - home.x, y: y - home.y, width, height }));
  }

  /** @type {(choice: Choice, isExplained: boolean) => HTMLElement} */
  #option(choice, isExplained) {
    const label = choice.title + (choice.ends_game ? ", and end the game" : "");
    const option = button(label, () => this.#play(choice), "option primary");
    option.classList.toggle("hinted", choice.index === this.#hinted);
    if (choice.carries) option.prepend(picture(choice.carries));
    this.preview(choice.index).then((preview) => {
      if (!option.isConnected) return;
      option.append(worth(preview) || "");
      const why = this.#reasons(preview);
      if (isExplained) option.parentElement?.after(why);
      this.follow();
    });
    return option;
  }

  /** @param {Preview} preview */
  #reasons(preview) {
    return reasons(preview, this.#names, this.#view?.viewer ?? null);
  }

  /**
   * Under the pointer or the keyboard, a target says what it is and what it would bring.
   * @type {(target: HTMLElement, group: Choice[]) => void}
   */
  #explainOnApproach(target, group) {
    let [timer, isNear] = [0, false];
    const show = async () => {
      const previews = await Promise.all(group.map((choice) => this.preview(choice.index)));
      if (!isNear || !target.isConnected || this.#selected) return;
      const told = group.flatMap((choice, index) => {
        const preview = previews[index];
        const title = make("h3", "", choice.title, " ", worth(preview));
        return [title, warning(choice), this.#reasons(preview)];
      });
      showTip(target.getBoundingClientRect(), ...told, ...this.#describe(group[0]));
    };
    const approach = (/** @type {boolean} */ isComing) => {
      clearTimeout(timer);
      if (isComing || isNear) hideTip();
      isNear = isComing;
      if (isComing) timer = setTimeout(() => target.isConnected && show(), REST);
    };
    target.onpointerenter = (event) => approach(event.pointerType === "mouse");
    target.onfocus = () => target.matches(":focus-visible") && approach(true);
    target.onpointerleave = target.onblur = () => approach(false);
  }

  /** @param {number} index */
  preview(index) {
    let preview = this.#previews.get(index);
    if (!preview) {
      preview = new Promise((resolve) => this.#waiting.set(index, resolve));
      this.#previews.set(index, preview);
      this.#send({ type: "preview", version: this.#view?.version ?? -1, offer: index });
    }
    return preview;
  }

  /** @type {(target: HTMLElement, options: HTMLElement[]) => void} */
  #open(target, options) {
    this.close();
    hideTip();
    this.#selected = target;
    target.classList.add("selected");
    fill(this.#chooser, make("div", "buttons", ...options));
    this.follow();
    options[0]?.focus({ preventScroll: true });
  }

  close() {
    this.#selected?.classList.remove("selected");
    this.#selected = undefined;
    this.#chooser.hidden = true;
  }

  /** @param {Choice} choice */
  #play({ index }) {
    this.#focusTable();
    this.close();
    if (this.#click) absorbSecondClick(this.#click);
    this.#send({ type: "act", version: this.#view?.version ?? -1, offer: index });
  }

  #focusTable() {
    this.#scene.board.viewport.focus({ preventScroll: true });
  }
}

/** The part of each target that is on the screen. */
function shownTargets() {
  return [...document.querySelectorAll(".target, .offer")].map((target) => {
    const box = target.getBoundingClientRect();
    const frame = (target.closest(".surface") ?? target).getBoundingClientRect();
    const [x, y] = [Math.max(box.left, frame.left), Math.max(box.top, frame.top)];
    const [right, bottom] = [Math.min(box.right, frame.right), Math.min(box.bottom, frame.bottom)];
    return { x, y, width: right - x, height: bottom - y };
  });
}

/**
 * The classes of a target that lies on a sprite.
 * @param {PageSprite} sprite
 */
const lit = ({ is_round, is_vacant, face }) =>
  ["lit", is_round && "round", is_vacant && "vacant", face && "painted"].filter(Boolean).join(" ");

/** @param {PageOffer} offer */
const words = ({ label, target }) => (target ? `${label}: ${target}` : label);

/**
 * The quarter turns that make an arrow point to a free square from a tile beside it.
 * @type {(square: Rect, view: GameView) => number}
 */
function arrowTurns({ x, y, width }, view) {
  const isBeside = (/** @type {PageSprite} */ { rect, is_tile }) =>
    is_tile && Math.hypot(rect.x - x, rect.y - y) < width * 1.05;
  const tile = view.board?.sprites.find(isBeside)?.rect;
  return tile ? Math.atan2(x - tile.x, tile.y - y) / (Math.PI / 2) : 0;
}
