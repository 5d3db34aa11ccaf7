// Draws one area of the scene: the board, or the piles and grids.

import { Camera } from "./camera.js";
import { fill, make, picture, place, tint } from "./dom.js";

/** @import { PageArea, RoomView, PageSprite, GameView } from "./wire.js" */

export class Surface {
  /** What is lit up to explain something. */
  lights = make("div", "layer lights");
  /** What can be clicked. */
  targets = make("div", "layer");
  /** @type {PageArea | undefined} */
  area;
  /** One for each sprite of the area. @type {HTMLElement[]} */
  elements = [];
  #ground = make("div", "layer");
  #sprites = make("div", "layer");
  /** Sprites that look the same keep their elements, so that only what is new is animated. */
  #drawn = /** @type {Map<string, HTMLElement>} */ (new Map());

  /**
   * @param {HTMLElement} viewport
   * @param {() => void} onMove
   */
  constructor(viewport, onMove) {
    const world = make("div", "world", this.#ground, this.#sprites, this.lights, this.targets);
    viewport.append(world);
    this.viewport = viewport;
    this.camera = new Camera(viewport, world, onMove);
  }

  /** @type {(area: PageArea, view: GameView, room: RoomView) => void} */
  draw(area, view, room) {
    this.area = area;
    const captions = area.captions.map(({ rect, text }) =>
      sized(place(make("div", "caption", text), rect), rect.height * 0.75),
    );
    fill(this.#ground, ...area.panels.flatMap((each) => panel(each, view, room)), ...captions);
    fill(this.lights);

    const old = this.#drawn;
    this.#drawn = new Map();
    for (const [index, sprite] of area.sprites.entries()) {
      let key = JSON.stringify([sprite.rect, sprite.face, sprite.name, sprite.count]);
      if (this.#drawn.has(key)) key += index;
      const element = old.get(key) ?? this.#sprites.appendChild(spriteElement(sprite));
      old.delete(key);
      element.style.zIndex = String(index);
      element.classList.toggle("moved", sprite.moved_by !== null);
      element.classList.toggle("carried", sprite.is_carried);
      tint(element, room.seats[sprite.moved_by ?? -1]);
      this.#drawn.set(key, element);
    }
    old.forEach((element) => element.remove());
    this.elements = [...this.#drawn.values()];
  }
}

/** @param {PageSprite} sprite */
function spriteElement({ rect, face, name, count, count_at, is_round, is_shaped }) {
  const badge = count !== null && make("span", "count", String(count));
  if (badge)
    Object.assign(badge.style, {
      left: `${count_at[0] - rect.x}px`,
      top: `${count_at[1] - rect.y}px`,
    });
  const element = make("div", face ? "sprite" : "sprite empty", face && picture(face, name), badge);
  element.classList.toggle("round", is_round);
  element.classList.toggle("shaped", is_shaped);
  return place(element, rect);
}

/** @type {(panel: PageArea["panels"][number], view: GameView, room: RoomView) => HTMLElement[]} */
function panel({ seat, rect, header }, view, room) {
  const mat = place(make("div", seat === view.seat_to_act ? "mat acting" : "mat"), rect);
  const name = make("span", "name", room.seats[seat]?.name);
  const points = make("span", "points", String(view.seats[seat].total));
  const title = place(make("div", "mat-title", make("span", "token"), name, points), header);
  return [mat, sized(title, header.height / 2)].map((element) => tint(element, room.seats[seat]));
}

/** @type {(element: HTMLElement, size: number) => HTMLElement} */
function sized(element, size) {
  element.style.fontSize = `${size}px`;
  return element;
}
