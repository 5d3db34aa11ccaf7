// The arrow keys go from one thing that can be chosen to the next.

/** @type {Record<string, number[] | undefined>} */
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** A step to the side counts this many times as far as one ahead. */
const DETOUR = 3;

export function steerWithArrows() {
  addEventListener("keydown", (event) => {
    const [way, from] = [WAYS[event.key], document.activeElement];
    if (!way || !from || from.closest("#side, input, dialog, #ending") || event.altKey) return;
    const box = from.closest(".floating");
    const among = box ? `#${box.id} button` : ".target, .offer, .grip";
    const all = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(among)]);
    const next = from.matches(among) ? nearest(from, way, all) : all[0];
    if (next) event.preventDefault();
    next?.focus({ preventScroll: true });
  });
}

/** @type {(from: Element, way: number[], all: HTMLElement[]) => HTMLElement | undefined} */
function nearest(from, [dx, dy], all) {
  const [x, y] = centre(from);
  const costs = all.map((element) => {
    const [right, down] = centre(element).map((at, axis) => at - [x, y][axis]);
    const [ahead, aside] = [right * dx + down * dy, Math.abs(right * dy - down * dx)];
    return ahead > 1 ? ahead + DETOUR * aside : Infinity;
  });
  const least = Math.min(...costs);
  return least < Infinity ? all[costs.indexOf(least)] : undefined;
}

/** @param {Element} element */
function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}
