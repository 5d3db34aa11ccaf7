// The outlines of tiles' zones, which are fetched only when somebody points at them.

import { place } from "./dom.js";

/** @import { PageSprite } from "./wire.js" */

const SVG = "http://www.w3.org/2000/svg";
/** @type {Map<string, Promise<string[]>>} */
const fetched = new Map();
const geometry = document.createElement("canvas").getContext("2d");

/**
 * An SVG path for each zone.
 * @param {PageSprite} sprite
 * @returns {Promise<string[]>}
 */
async function outlines({ face, is_tile }) {
  if (!face || !is_tile) return [];
  const paths = fetched.get(face) ?? fetch(`faces/${face}.json`).then((answer) => answer.json());
  fetched.set(face, paths);
  return paths.catch(() => {
    fetched.delete(face);
    return [];
  });
}

/**
 * The index of the zone at a point of the scene, or -1.
 * @param {PageSprite} tile
 * @param {{ x: number, y: number }} point
 */
export async function zoneAt(tile, point) {
  const [x, y] = [point.x - tile.rect.x, point.y - tile.rect.y];
  const paths = await outlines(tile);
  return paths.findIndex((path) => geometry?.isPointInPath(new Path2D(path), x, y, "evenodd"));
}

/**
 * An element that lights a zone up, once its outline has come.
 * @param {PageSprite} tile
 * @param {number} zone
 */
export function zoneLight(tile, zone) {
  const holder = place(document.createElement("div"), tile.rect);
  const svg = holder.appendChild(document.createElementNS(SVG, "svg"));
  const path = svg.appendChild(document.createElementNS(SVG, "path"));
  svg.setAttribute("viewBox", `0 0 ${tile.rect.width} ${tile.rect.height}`);
  outlines(tile).then((paths) => path.setAttribute("d", paths[zone] ?? ""));
  return holder;
}
