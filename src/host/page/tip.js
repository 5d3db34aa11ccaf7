// The box that explains whatever the pointer, a finger or the keyboard is on.

import { byId, fill, float, make, picture, signed } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @import { PageOffer, Preview, Rect, PageSprite, GameView } from "./wire.js" */

const tip = byId("tip");

/** @type {(beside: Rect, ...contents: Child[]) => void} */
export function showTip(beside, ...contents) {
  fill(tip, ...contents);
  float(tip, beside);
}

export function hideTip() {
  tip.hidden = true;
}

/**
 * A card or tile, large enough to read, with what it does.
 * @param {PageSprite} sprite
 */
export function closeUp({ face, name, about, refusal, is_tile }) {
  const lines = about.map((line) => make("p", "", line));
  const why = refusal && make("p", "refusal", `Not now: ${refusal}.`);
  const words = make("div", "", !is_tile && make("h3", "", name), ...lines, why);
  return make("div", "close-up", face && picture(face), words);
}

/** @param {GameView["regions"][number]} region */
export function regionTip({ name, about }) {
  return make("div", "", make("h3", "", name), about && make("p", "", about));
}

/** @param {Preview} preview */
export const worth = ({ badge }) => badge !== "" && make("span", "worth", badge);

/** @param {PageOffer} offer */
export const warning = ({ ends_game, caution }) =>
  (ends_game || caution) && make("p", "warning", caution ?? "🏁 This ends the game.");

/**
 * What a move would bring, and why.
 * @type {(preview: Preview, names: string[], viewer: number | null) => HTMLElement}
 */
export function reasons({ range, summary, differences, more }, names, viewer) {
  const lines = differences.map(({ seat, label, sum, before, after }) => {
    const words = seat === viewer ? label : `${names[seat]}: ${label}`;
    const reason = make("span", "", words, sum && make("small", "", sum));
    return make("li", "", reason, make("b", "", signed(after - before)));
  });
  return make(
    "ul",
    "why",
    ...lines,
    more > 0 && make("li", "", `and ${more} more`),
    !range && make("li", "", make("small", "", summary)),
  );
}
