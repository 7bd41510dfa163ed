const START_TURN = 0.25;
/** The share of the canvas that a view fills at first. */
const FILL = 0.9;
const KEY_TURN = 0.15;
const KEY_PIXELS = 30;

const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** The least and the most that these points reach along a direction. */
function reach(points, direction) {
  const along = points.map((point) => dot(point, direction));
  return [along.reduce((a, b) => Math.min(a, b)), along.reduce((a, b) => Math.max(a, b))];
}

/** The middle and the size of these points as a camera at its start sees them, and a sphere round them. */
function framed(points, tilt) {
  const directions = axes(START_TURN, tilt);
  const reaches = directions.map((direction) => reach(points, direction));
  const middles = reaches.map(([least, most]) => (least + most) / 2);
  const centre = [0, 1, 2].map((k) => dot(middles, directions.map((direction) => direction[k])));
  const radius = points.reduce((most, point) => Math.max(most, Math.hypot(...point.map((v, k) => v - centre[k]))), 0);
  return { centre, radius, size: reaches.map(([least, most]) => most - least) };
}

/** Where the viewer looks from, and the pointers and keys that move it. */
class Camera {
  constructor(canvas, changed) {
    this.canvas = canvas;
    this.changed = changed;
    this.listenToPointers();
    this.listenToKeys();
  }

  reset(tilt) {
    Object.assign(this, { turn: START_TURN, tilt, zoom: 1, shift: [0, 0, 0] });
    this.changed();
  }

  /** Millimetres in a pixel of the page. */
  get pixel() {
    const [width, height] = this.framing.size;
    return Math.max(width / this.canvas.clientWidth, height / this.canvas.clientHeight) / FILL / this.zoom;
  }

  get target() {
    return this.framing.centre.map((value, k) => value + this.shift[k]);
  }

  rotate(turn, tilt) {
    this.turn += turn;
    this.tilt = clamp(this.tilt + tilt, -Math.PI / 2, Math.PI / 2);
    this.changed();
  }

  /** The picture follows, by these pixels to the right and down. */
  pan(x, y) {
    const [right, up] = axes(this.turn, this.tilt);
    const most = this.framing.radius;
    this.shift = this.shift.map((value, k) => clamp(value + (y * up[k] - x * right[k]) * this.pixel, -most, most));
    this.changed();
  }

  magnify(factor) {
    this.zoom = clamp(this.zoom * factor, 0.4, 12);
    this.changed();
  }

  listenToPointers() {
    const canvas = this.canvas;
    const pointers = new Map();
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, event);
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => pointers.delete(event.pointerId);
    canvas.onpointermove = (event) => {
      const before = pointers.get(event.pointerId);
      if (!before || !this.framing) return;
      pointers.set(event.pointerId, event);
      const [x, y] = [event.clientX - before.clientX, event.clientY - before.clientY];
      const other = [...pointers.values()].find((pointer) => pointer !== event);
      if (other) {
        this.pan(x / 2, y / 2);
        this.magnify(apart(event, other) / apart(before, other));
      } else if (event.shiftKey || event.buttons > 1) {
        this.pan(x, y);
      } else {
        this.rotate(-x / 150, y / 150);
      }
    };
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.magnify(Math.exp(-clamp(event.deltaY, -100, 100) / 500));
    };
  }

  listenToKeys() {
    const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
    const zooms = { "+": 1.2, "=": 1.2, "-": 1 / 1.2 };
    this.canvas.onkeydown = (event) => {
      const [arrow, zoom] = [arrows[event.key], zooms[event.key]];
      if (!(arrow || zoom) || event.ctrlKey || event.metaKey || event.altKey || !this.framing) return;
      event.preventDefault();
      if (zoom) this.magnify(zoom);
      else if (event.shiftKey) this.pan(arrow[0] * KEY_PIXELS, arrow[1] * KEY_PIXELS);
      else this.rotate(-arrow[0] * KEY_TURN, arrow[1] * KEY_TURN);
    };
  }
}
