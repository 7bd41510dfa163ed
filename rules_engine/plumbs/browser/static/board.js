// The lines of pipes on a surface that pans and zooms. Inside it, lengths are in cards.

import { button, byId, el, fill, picture } from "/shared/dom.js";
import { language, plain } from "/shared/words.js";
import { createEdgeArrows } from "./edge_arrows.js";

/** A card's side in pixels, before zooming; table.css repeats it. */
const SIDE = 100;
const GAP = 0.5;
/** A finger may wander this many pixels and still be tapping. */
const SLACK = 8;
/** While cards are to be tapped, none is smaller than this many pixels. */
const FINGER = 46;
/** Where a new line would start. No real line has this number. */
export const NEW_LINE = { line: 0, x: 0, y: 0 };

export const keyOf = (spot) => `${spot.line},${spot.x},${spot.y}`;
export const spotName = (spot) => plain(spot.line ? "plumbs.table.spot" : "plumbs.table.new_line", spot);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** Sets the lines out in rows, as large as they can be. Gives each line's origin, and the size. */
function arrange(spots, shape) {
  const boxes = [...new Set(spots.map((spot) => spot.line))].map((line) => {
    const [xs, ys] = ["x", "y"].map((axis) => spots.filter((spot) => spot.line === line).map((spot) => spot[axis]));
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    return { line, left, top, width: Math.max(...xs) - left + 1, height: Math.max(...ys) - top + 1 };
  }).sort((one, other) => (one.line || Infinity) - (other.line || Infinity));

  function inRows(longest) {
    const origins = new Map();
    let [x, y, width, height] = [0, 0, 1, 1];
    for (const box of boxes) {
      if (x && x + box.width > longest) [x, y] = [0, height + GAP];
      origins.set(box.line, [x - box.left, y - box.top]);
      [width, height] = [Math.max(width, x + box.width), Math.max(height, y + box.height)];
      x += box.width + GAP;
    }
    return { boxes, origins, width, height };
  }

  const extent = ({ width, height }) => Math.max(width / shape, height);
  let longest = 0;
  const tries = boxes.map((box) => inRows(longest += box.width + GAP));
  return tries.reduce((best, other) => (extent(other) < extent(best) ? other : best), inRows(0));
}

export function createBoard(cards) {
  /** One under each line, which shows what belongs together when a line is in pieces. */
  const mats = el("");
  const world = el(".world", {}, mats);
  const surface = el(".surface", {}, picture("duck", "watermark"), world);
  const tools = el(".zoom");
  const pipes = new Map();
  const placed = new WeakMap();
  let spots = [];
  let offered = [];
  let plan = arrange([], 1);
  /** The point in the middle of the surface. */
  let eye = { x: 0.5, y: 0.5 };
  /** A card's side: as it shows, as the player has zoomed it or else 0, and the least for tapping. */
  let [pixels, zoomed, least] = [SIDE, 0, 0];
  let arrows = createEdgeArrows(look);
  fill(byId("stage"), surface, arrows.element, tools);

  /** What the zoom buttons leave free. */
  const room = () => [surface.clientWidth - tools.offsetWidth, surface.clientHeight];

  /** A card's side when the whole table shows. */
  function whole() {
    const [across, down] = room();
    return Math.min(across / (plan.width + 0.4), down / (plan.height + 0.4), Math.max(across, down) / 5);
  }

  const reach = () => ({ x: room()[0] / 2 / pixels, y: room()[1] / 2 / pixels });

  function look({ x, y }) {
    const [across, down] = room();
    if (!down) return;
    pixels = Math.max(whole(), zoomed, least);
    // Some of the table always stays in view.
    eye = { x: clamp(x, 0, plan.width), y: clamp(y, 0, plan.height) };
    arrows.update([...world.querySelectorAll(".offer")].map((it) => middle(placed.get(it))), eye, reach());
    world.style.transform = `translate(${across / 2 - eye.x * pixels}px, ${down / 2 - eye.y * pixels}px) scale(${pixels / SIDE})`;
    world.style.setProperty("--shrink", SIDE / pixels);
  }

  const centre = () => ({ x: plan.width / 2, y: plan.height / 2 });
  const lookAgain = () => look(Math.max(zoomed, least) > whole() ? eye : centre());

  function showAll() {
    zoomed = least = 0;
    look(centre());
  }

  function zoomBy(factor) {
    const side = Math.min(pixels * factor, Math.min(...room()) / 2);
    [zoomed, least] = [side > whole() ? side : 0, 0];
    look(eye);
  }

  function middle(spot) {
    const [x, y] = corner(spot);
    return { x: x + 0.5, y: y + 0.5 };
  }

  /** Pans no further than it takes to show a spot, with a card's room around it for arrows and the hand. */
  function reveal(spot) {
    if (pixels <= whole()) return look(centre());
    const [point, far] = [middle(spot), reach()];
    const near = (axis) => {
      const slack = Math.max(far[axis] - 0.5 - FINGER / pixels, 0);
      return clamp(eye[axis], point[axis] - slack, point[axis] + slack);
    };
    look({ x: near("x"), y: near("y") });
  }

  /** Makes the offers large enough to tap, and brings one of them into view. */
  function showOffer(element) {
    if (!placed.has(element)) return;
    least = FINGER;
    lookAgain();
    reveal(placed.get(element));
  }

  function corner(spot) {
    const [x, y] = plan.origins.get(spot.line);
    return [x + spot.x, y + spot.y];
  }

  function put(element, spot) {
    const [x, y] = corner(spot);
    placed.set(element, spot);
    element.classList.add("square");
    element.style.translate = `${x * SIDE}px ${y * SIDE}px`;
    return element;
  }

  function layOut(extra = []) {
    offered = extra;
    const { origins } = plan;
    const away = (spot) => Math.hypot(middle(spot).x - eye.x, middle(spot).y - eye.y);
    const [anchor] = spots.filter((spot) => origins.has(spot.line)).sort((one, other) => away(one) - away(other));
    plan = arrange([...spots, ...extra], room()[0] / room()[1] || 1);
    if (anchor) {
      // The eye moves with the line that it was on.
      const [from, to] = [origins, plan.origins].map((each) => each.get(anchor.line));
      eye = { x: eye.x + to[0] - from[0], y: eye.y + to[1] - from[1] };
    }
    for (const element of world.querySelectorAll(".square")) put(element, placed.get(element));
    fill(mats, plan.boxes.filter((box) => box.line).map(({ line, left, top, width, height }) => {
      const [x, y] = corner({ line, x: left, y: top });
      return el(".mat", { "--x": x, "--y": y, "--across": width, "--down": height });
    }));
    lookAgain();
  }

  function drawTools() {
    tools.lang = language;
    arrows.element.replaceWith((arrows = createEdgeArrows(look)).element);
    fill(tools,
      button(".round", "more", plain("plumbs.table.zoom_in"), () => zoomBy(1.4)),
      button(".round", "less", plain("plumbs.table.zoom_out"), () => zoomBy(1 / 1.4)),
      button(".round", "fit", plain("plumbs.table.fit"), showAll));
  }

  /** `table` is a list of [spot, pipe]. Room is kept for the `openings`, so that offers fit. */
  function draw(table, openings) {
    if (tools.lang !== language) drawTools();
    const wanted = new Map(table.map(([spot, pipe]) => [keyOf(spot), { spot, pipe, look: `${pipe.card.name}/${pipe.joints}` }]));
    for (const [key, shown] of pipes) {
      shown.element.className = "square pipe";
      if (wanted.get(key)?.look === shown.look) continue;
      shown.element.remove();
      pipes.delete(key);
    }
    for (const [key, it] of wanted) {
      if (!pipes.has(key)) pipes.set(key, { ...it, element: el(".pipe", { role: "img" }, cards.drawing(it.pipe.card, it.pipe.joints)) });
      pipes.get(key).element.ariaLabel = `${cards.describe(it.pipe.card, it.pipe.joints)}. ${spotName(it.spot)}`;
    }
    spots = [...table.map(([spot]) => spot), ...openings];
    layOut();
    for (const { element, spot } of pipes.values()) if (!element.isConnected) world.append(put(element, spot));
  }

  const fingers = new Map();
  let travelled = 0;
  const spread = () => {
    const [one, other] = fingers.values();
    return other ? Math.hypot(one.x - other.x, one.y - other.y) : 1;
  };
  surface.onpointerdown = (event) => {
    fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    travelled = 0;
  };
  surface.onpointermove = (event) => {
    const last = fingers.get(event.pointerId);
    if (!last) return;
    const [right, down, apart] = [event.clientX - last.x, event.clientY - last.y, spread()];
    fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    travelled += Math.hypot(right, down);
    if (travelled < SLACK) return;
    // From here on it is a drag, and the capture keeps it from ending as a tap.
    surface.setPointerCapture(event.pointerId);
    surface.classList.add("dragged");
    const step = pixels * fingers.size;
    if (fingers.size > 1) zoomBy(spread() / apart || 1);
    look({ x: eye.x - right / step, y: eye.y - down / step });
  };
  surface.onpointerup = surface.onpointercancel = surface.onpointerleave = (event) => {
    fingers.delete(event.pointerId);
    surface.classList.remove("dragged");
  };
  surface.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoomBy(event.deltaY < 0 ? 1.15 : 1 / 1.15);
  }, { passive: false });
  // The keyboard cannot drag, so the table follows its focus.
  world.addEventListener("focusin", ({ target }) => {
    if (target.matches(":focus-visible")) reveal(placed.get(target));
  });
  const watcher = new ResizeObserver(() => layOut(offered));
  watcher.observe(surface);

  return {
    draw, reveal, showOffer,
    /** Makes room for things on these spots, and clears the last choice's highlights. */
    makeRoom(extra) {
      for (const { element } of pipes.values()) element.className = "square pipe";
      if (!extra.length) least = 0;
      layOut(extra);
    },
    add: (element, spot) => world.appendChild(put(element, spot)),
    pipeAt: (spot) => pipes.get(keyOf(spot))?.element,
    leave: () => watcher.disconnect(),
  };
}
