// Moves by hand: a menu for each thing, and the places where what it picks up can be put.

import { button, byId, fill, floatClear, make, place } from "./dom.js";
import { hideTip } from "./tip.js";

/** @import { Scene } from "./scene.js" */
/** @import { GameView, HandMenu, HandOption, Handling, Landing, Request } from "./wire.js" */

/** @type {(option: HandOption, gap: string) => Request} */
export const handMove = ({ words }, gap) => ({ type: "by_hand", words: words.replace("{}", gap) });

/** @type {(handling: Handling, option: HandOption) => Landing[]} */
export const landingsFor = ({ landings }, { picks_up }) =>
  landings.filter(({ only }) => only === null || only === picks_up);

export class ByHand {
  #scene;
  #send;
  #box = byId("hand-menu");
  /** @type {Handling | null} */
  #handling = null;
  /** What has been picked up from a menu. @type {HandOption | undefined} */
  #picked;
  /** They outlast other people's moves, so that a tap or the focus is not lost to one. */
  #buttons = /** @type {Map<string, HTMLButtonElement>} */ (new Map());
  /** The last number for each label. @type {Map<string, string>} */
  #numbers = new Map();

  /**
   * @param {Scene} scene
   * @param {(request: Request) => void} send
   */
  constructor(scene, send) {
    this.#scene = scene;
    this.#send = send;
    addEventListener("keydown", (event) => event.key === "Escape" && this.#pickUp(undefined));
    addEventListener("pointerdown", ({ target }) => {
      if (target instanceof Node && !this.#box.contains(target)) this.#box.hidden = true;
    });
    scene.board.viewport.addEventListener("click", ({ target }) => {
      if (this.#picked && !(target instanceof HTMLButtonElement)) this.#pickUp(undefined);
    });
  }

  /** @param {GameView | undefined} view */
  offer(view) {
    this.#handling = view?.handling ?? null;
    if (this.#handling) this.#draw();
    else this.#pickUp(undefined);
  }

  /**
   * Opens the menu of a player, or with none that of the table, and says whether there is one.
   * @type {(seat: number | undefined, beside: Element) => boolean}
   */
  openFor(seat, beside) {
    const isIt = (/** @type {HandMenu} */ { spot }) =>
      spot ? spot.on === "seat" && spot.seat === seat : seat === undefined;
    const menu = this.#handling?.menus.find(isIt);
    if (menu) this.#open(menu, beside);
    return Boolean(menu);
  }

  #draw() {
    const [old, handling, picked] = [this.#buttons, this.#handling, this.#picked];
    this.#buttons = new Map();
    /** @type {(look: string, name: string, at: Pick<Landing, "rect" | "is_on_board">, act: (it: Element) => void) => void} */
    const show = (look, name, { rect, is_on_board }, act) => {
      const key = JSON.stringify([look, name, rect, is_on_board]);
      if (this.#buttons.has(key)) return;
      const { targets } = is_on_board ? this.#scene.board : this.#scene.table;
      const element = old.get(key) ?? targets.appendChild(place(make("button", look), rect));
      Object.assign(element, { type: "button", ariaLabel: name, onclick: () => act(element) });
      element.style.zIndex = String(this.#buttons.size);
      old.delete(key);
      this.#buttons.set(key, element);
    };
    for (const landing of handling && picked ? landingsFor(handling, picked) : [])
      show("grip landing", `To ${landing.title}`, landing, () => this.#make(picked, landing.name));
    for (const menu of handling && !picked ? handling.menus : []) {
      const { spot } = menu;
      const rect =
        spot?.on === "seat"
          ? this.#scene.table.area?.panels.find(({ seat }) => seat === spot.seat)?.header
          : spot && this.#scene.locate(spot)?.sprite.rect;
      const is_on_board = spot?.on === "board";
      if (rect) show("grip", menu.title, { rect, is_on_board }, (it) => this.#open(menu, it));
    }
    old.forEach((element) => element.remove());
  }

  /** @type {(menu: HandMenu, beside: Element) => void} */
  #open({ title, options }, beside) {
    hideTip();
    const rows = options.map((option) => this.#row(option));
    fill(this.#box, make("h3", "", title), make("div", "buttons", ...rows));
    floatClear(this.#box, beside.getBoundingClientRect(), []);
    this.#box.querySelector("button")?.focus({ preventScroll: true });
  }

  /** @param {HandOption} option */
  #row(option) {
    const { label, number, picks_up } = option;
    if (number === null)
      return button(label, () => (picks_up ? this.#pickUp(option) : this.#make(option, "")));
    const field = make("input", "");
    const value = this.#numbers.get(label) ?? String(number);
    Object.assign(field, {
      type: "number",
      required: true,
      value,
      ariaLabel: `${label}: how many`,
    });
    const form = make("form", "", make("button", "", label), field);
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#numbers.set(label, field.value);
      this.#make(option, field.value);
    };
    return form;
  }

  /** @param {HandOption | undefined} option */
  #pickUp(option) {
    if (this.#box.contains(document.activeElement))
      this.#scene.board.viewport.focus({ preventScroll: true });
    [this.#picked, this.#box.hidden] = [option, true];
    this.#draw();
  }

  /** @type {(option: HandOption | undefined, gap: string) => void} */
  #make(option, gap) {
    if (option) this.#send(handMove(option, gap));
    this.#pickUp(undefined);
  }
}
