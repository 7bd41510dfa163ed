// Arrows at the edges of a zoomed table, which lead to the lit places that are out of view.

import { button, el } from "/shared/dom.js";
import { plain } from "/shared/words.js";

/** @typedef {{x: number, y: number}} Point In cards. */

/** @type {[string, "x" | "y", number][]} */
const EDGES = [["top", "y", -1], ["right", "x", 1], ["bottom", "y", 1], ["left", "x", -1]];

/**
 * @param {(point: Point) => void} panTo
 * @returns {{element: HTMLElement, update: (targets: Point[], middle: Point, reach: Point) => void}}
 *   `reach` is how far the view extends from its `middle`.
 */
export function createEdgeArrows(panTo) {
  const arrows = EDGES.map(([edge]) => button(`.round.bright.${edge}`, "next", plain("plumbs.table.more_places"), null));
  return {
    element: el(".edge-arrows", {}, arrows),
    update(targets, middle, reach) {
      const distance = (/** @type {Point} */ point) => Math.hypot(point.x - middle.x, point.y - middle.y);
      EDGES.forEach(([, axis, sign], index) => {
        const [nearest] = targets
          .filter((point) => sign * (point[axis] - middle[axis]) > reach[axis])
          .sort((one, other) => distance(one) - distance(other));
        arrows[index].hidden = !nearest;
        arrows[index].onclick = () => panTo(nearest);
      });
    },
  };
}
