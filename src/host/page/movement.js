// Shows the last action happening: things slide and turn over, and points rise.

import { byId, make, signed, tint } from "./dom.js";
import { FEEL } from "./feel.js";

/** @import { Scene } from "./scene.js" */
/** @import { RoomView, Spot, GameView } from "./wire.js" */

const [SLIDE, RISE] = [1_000 * FEEL.slide_seconds, 1_000 * FEEL.rise_seconds];

/** @type {(scene: Scene, view: GameView, room: RoomView) => void} */
export function showMovement(scene, view, room) {
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  /** @param {Spot} spot */
  const element = (spot) =>
    spot.on === "seat" ? byId("players").children[spot.seat] : scene.locate(spot)?.element;
  for (const { from, to, turns_over } of isCalm ? [] : view.motions) {
    const moving = element(to);
    if (moving instanceof HTMLElement) slide(moving, from && element(from), turns_over);
  }
  // The end of the game has the scores to itself.
  for (const { seat, points, spot } of view.outcome ? [] : view.gains) {
    const [place, gain] = [element(spot), make("div", "gain", signed(points))];
    if (!(place instanceof HTMLElement)) continue;
    // It lies beside its place, so that it follows the camera, but keeps its size on the screen.
    const [size, layer] = [1 / scaleOf(place), scene.locate(spot)?.surface.targets];
    const lower = layer?.querySelectorAll(`.gain[data-spot='${JSON.stringify(spot)}']`).length ?? 0;
    const top = place.offsetTop + place.offsetHeight / 2 + FEEL.gain_spacing * lower * size;
    gain.dataset.spot = JSON.stringify(spot);
    gain.style.left = `${place.offsetLeft + place.offsetWidth / 2}px`;
    gain.style.scale = String(size);
    (layer ?? document.body).append(tint(gain, room.seats[seat]));
    const frames = {
      top: [`${top}px`, `${top - (isCalm ? 0 : FEEL.rise_pixels * size)}px`],
      opacity: [1, 1, 1, 0],
    };
    gain.animate(frames, RISE).onfinish = () => gain.remove();
  }
}

/** @param {HTMLElement} element */
const scaleOf = (element) => element.getBoundingClientRect().width / element.offsetWidth || 1;

/** @type {(element: HTMLElement, origin: Element | null | undefined, turnsOver: boolean) => void} */
function slide(element, origin, turnsOver) {
  const [to, from] = [element.getBoundingClientRect(), origin?.getBoundingClientRect()];
  const scale = scaleOf(element);
  // What comes from nowhere on the table drops onto it.
  let way = turnsOver ? [0, 0] : [0, -FEEL.drop_pixels];
  if (from?.width)
    way = [
      from.left + from.right - to.left - to.right,
      from.top + from.bottom - to.top - to.bottom,
    ].map((twice) => twice / 2 / scale);
  const frames = {
    translate: [`${way[0]}px ${way[1]}px`, "0 0"],
    scale: [turnsOver ? "0 1" : "1 1", "1 1"],
    zIndex: [99_999, 99_999],
  };
  element.animate(frames, { duration: SLIDE, easing: "ease-out" });
}
