// Draws one area of the scene: the board, or the piles and grids.

import { Camera } from "./camera.js";
import { cover, fill, make, picture, place, tint } from "./dom.js";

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
  /** Counts, and the dots of who moved what. They lie over the rings of the targets. */
  #badges = make("div", "layer badges");
  /** Sprites that look the same keep their elements, so that only what is new is animated. */
  #drawn = /** @type {Map<string, HTMLElement>} */ (new Map());

  /**
   * @param {HTMLElement} viewport
   * @param {() => void} onMove
   */
  constructor(viewport, onMove) {
    const layers = [this.#ground, this.#sprites, this.lights, this.targets, this.#badges];
    const world = make("div", "world", ...layers);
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
    fill(this.#badges, ...area.sprites.flatMap((sprite) => badges(sprite, room)));

    const old = this.#drawn;
    this.#drawn = new Map();
    for (const [index, sprite] of area.sprites.entries()) {
      let key = JSON.stringify([sprite.rect, sprite.face, sprite.name, sprite.tilt]);
      if (this.#drawn.has(key)) key += index;
      const element = old.get(key) ?? this.#sprites.appendChild(spriteElement(sprite));
      old.delete(key);
      element.style.zIndex = String(index);
      element.classList.toggle("moved", sprite.moved_by !== null);
      element.classList.toggle("carried", sprite.is_carried);
      this.#drawn.set(key, element);
    }
    old.forEach((element) => element.remove());
    this.elements = [...this.#drawn.values()];
  }
}

/** @param {PageSprite} sprite */
function spriteElement(sprite) {
  const { face, name, is_round, is_shaped, is_tile, is_vacant } = sprite;
  const element = make("div", face ? "sprite" : "sprite empty", face && picture(face, name));
  element.classList.toggle("round", is_round);
  element.classList.toggle("shaped", is_shaped);
  element.classList.toggle("tile", is_tile);
  element.classList.toggle("vacant", is_vacant);
  return cover(element, sprite);
}

/** @type {(sprite: PageSprite, room: RoomView) => HTMLElement[]} */
function badges(sprite, room) {
  const { rect, count, count_at, moved_by, is_round, is_shaped, is_carried } = sprite;
  const number = count !== null && make("span", "count", String(count));
  if (number)
    Object.assign(number.style, {
      left: `${count_at[0] - rect.x}px`,
      top: `${count_at[1] - rect.y}px`,
    });
  const hasDot = moved_by !== null && !is_round && !is_shaped && !is_carried;
  const dot = hasDot && tint(make("span", "mover"), room.seats[moved_by]);
  return number || dot ? [cover(make("div", "", dot, number), sprite)] : [];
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
