// Turns a view's offers into things to click: lit cards, arrows for tiles, dots for pieces, buttons.

import { button, byId, fill, floatClear, grown, make, picture, place, signed } from "./dom.js";
import { absorbSecondClick } from "./slips.js";

/** @import { Scene } from "./scene.js" */
/** @import { Offer, Preview, Rect, Request, Room, Spot, View } from "./wire.js" */
/** @typedef {Offer & { index: number }} Choice */

const DOT = 26;
const MOST_REASONS = 6;
/** A pointer must rest this long before a score is asked for, so that sweeping past costs nothing. */
const REST = 80;
/** The neighbours from which an arrow can point to a square, clockwise from the one below. */
const NEIGHBOURS = [
  [0, 1],
  [-1, 0],
  [0, -1],
  [1, 0],
];

export class Choices {
  #scene;
  #send;
  #chooser = byId("chooser");
  #version = -1;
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
    addEventListener("keydown", (event) => event.key === "Escape" && this.#close());
    scene.board.viewport.addEventListener("click", (event) => {
      if (!(event.target instanceof HTMLButtonElement)) this.#close();
    });
  }

  /** @type {(view: View | undefined, room: Room) => void} */
  offer(view, room) {
    this.#close();
    this.#version = view?.version ?? -1;
    this.#names = room.seats.map((seat) => seat.name);
    this.#previews.clear();
    this.#waiting.clear();
    document.querySelectorAll(".target, .offer").forEach((element) => element.remove());
    if (room.stage !== "playing" || !view) return;

    const choice = (/** @type {number} */ index) => ({ ...view.offers[index], index });
    for (const { spot, offers } of view.choices.targets) this.#add(spot, offers.map(choice), view);
    for (const each of view.choices.buttons.map(choice))
      byId("bar-buttons").append(button(words(each), () => this.#play(each), "offer primary"));
  }

  /** @type {(version: number, offer: number, preview: Preview) => void} */
  receive(version, offer, preview) {
    if (version === this.#version) this.#waiting.get(offer)?.(preview);
  }

  /** Keeps the chooser near what it is about, and off every target, which may yet be wanted. */
  follow() {
    if (!this.#selected) return;
    const box = this.#selected.getBoundingClientRect();
    // A tile is judged by its neighbours, so their edges stay uncovered.
    const beside = this.#selected.matches(".square") ? grown(box, box.width / 2) : box;
    floatClear(this.#chooser, beside, shownTargets());
  }

  /** @type {(spot: Spot, group: Choice[], view: View) => void} */
  #add(spot, group, view) {
    const [first] = group;
    const { anchor } = first;
    const found = this.#scene.locate(spot);
    if (spot.on === "square") {
      const arrow = this.#target("square", group, spot.rect, (target) => this.#turn(target, group));
      arrow.style.setProperty("--turns", String(arrowTurns(spot.rect, view)));
      this.#scene.board.targets.append(arrow);
    } else if (found) {
      const dot = anchor && {
        x: anchor[0] - DOT / 2,
        y: anchor[1] - DOT / 2,
        width: DOT,
        height: DOT,
      };
      const look = dot ? "dot" : found.sprite.is_round ? "lit round" : "lit";
      const target = this.#target(look, group, dot ?? found.sprite.rect, (target) =>
        this.#pick(target, group),
      );
      if (group.length === 1 && !dot) this.#scoreOnHover(target, first);
      found.surface.targets.append(target);
    }
  }

  /** @type {(look: string, group: Choice[], rect: Rect, onClick: (target: HTMLElement) => void) => HTMLElement} */
  #target(look, group, rect, onClick) {
    const target = button(null, () => onClick(target), `target ${look}`);
    target.setAttribute("aria-label", words(group[0]));
    return place(target, rect);
  }

  /**
   * A finger cannot hover, so its first tap shows what a choice is worth, and its second plays it.
   * @type {(target: HTMLElement, group: Choice[]) => void}
   */
  #pick(target, group) {
    const isSure = target === this.#selected || (!this.#isTouch && !group[0].anchor);
    if (group.length === 1 && isSure) return this.#play(group[0]);
    this.#open(
      target,
      group.map((choice) => this.#option(choice, group.length === 1)),
    );
  }

  /**
   * Tries the tile on a square. Each further click turns it to the next way in which it fits.
   * @type {(target: HTMLElement, group: Choice[]) => void}
   */
  #turn(target, group) {
    const way = target === this.#selected ? (Number(target.dataset.way) + 1) % group.length : 0;
    const turn =
      group.length > 1 ? [button("↻ Turn", () => this.#turn(target, group), "turn")] : [];
    const choice = group[way];
    this.#open(target, [...turn, this.#option({ ...choice, carries: null }, true)]);
    target.dataset.way = String(way);
    fill(target, choice.carries && picture(choice.carries));
  }

  /** @type {(choice: Choice, isExplained: boolean) => HTMLElement} */
  #option(choice, isExplained) {
    const option = button(choice.label, () => this.#play(choice), "option primary");
    if (choice.carries) option.prepend(picture(choice.carries));
    this.#preview(choice).then((preview) => {
      if (!option.isConnected) return;
      if (preview.points !== 0) option.append(worth(preview));
      if (isExplained && preview.differences.length > 0)
        this.#chooser.append(this.#reasons(preview));
      this.follow();
    });
    return option;
  }

  /** @param {Preview} preview */
  #reasons({ differences }) {
    const lines = differences
      .slice(0, MOST_REASONS)
      .map(({ seat, label, before, after }) =>
        make(
          "li",
          "",
          make("span", "", `${this.#names[seat]}: ${label}`),
          make("b", "", signed(after - before)),
        ),
      );
    return make("ul", "why", ...lines, differences.length > MOST_REASONS && make("li", "", "…"));
  }

  /** @type {(target: HTMLElement, choice: Choice) => void} */
  #scoreOnHover(target, choice) {
    let timer = 0;
    const show = async () => {
      const preview = await this.#preview(choice);
      if (preview.differences.length > 0) fill(target, worth(preview));
    };
    target.onpointerenter = () => (timer = setTimeout(() => target.isConnected && show(), REST));
    target.onpointerleave = () => clearTimeout(timer);
  }

  /** @param {Choice} choice */
  #preview({ index }) {
    let preview = this.#previews.get(index);
    if (!preview) {
      preview = new Promise((resolve) => this.#waiting.set(index, resolve));
      this.#previews.set(index, preview);
      this.#send({ type: "preview", version: this.#version, offer: index });
    }
    return preview;
  }

  /** @type {(target: HTMLElement, options: HTMLElement[]) => void} */
  #open(target, options) {
    this.#close();
    this.#selected = target;
    target.classList.add("selected");
    fill(this.#chooser, make("div", "buttons", ...options));
    this.follow();
    options[0]?.focus({ preventScroll: true });
  }

  #close() {
    this.#selected?.classList.remove("selected");
    this.#selected = undefined;
    this.#chooser.hidden = true;
  }

  /** @param {Choice} choice */
  #play({ index }) {
    this.#close();
    if (this.#click) absorbSecondClick(this.#click);
    this.#send({ type: "act", version: this.#version, offer: index });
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

/** @param {Offer} offer */
const words = ({ label, target }) => (target ? `${label}: ${target}` : label);

/** @param {Preview} preview */
const worth = ({ points, uncertain }) =>
  make("span", "worth", signed(points) + (uncertain ? "?" : ""));

/**
 * The quarter turns that make an arrow point to a free square from a tile beside it.
 * @type {(square: Rect, view: View) => number}
 */
function arrowTurns({ x, y, width, height }, view) {
  const hasTile = (/** @type {number[]} */ [dx, dy]) =>
    view.board?.sprites.some(({ rect }) => rect.x === x + dx * width && rect.y === y + dy * height);
  return Math.max(0, NEIGHBOURS.findIndex(hasTile));
}
