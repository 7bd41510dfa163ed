// Which part a tap on the 3D view is for.

/** @typedef {{mesh: string, matrix: number[], part?: string}} Shown */
/**
 * @typedef {object} Viewer
 * @property {HTMLCanvasElement} [canvas] None without WebGL.
 * @property {{objects: Shown[]}} [view]
 * @property {{turn: number, tilt: number, pixel: number, target: number[]}} camera
 * @property {{meshes: Map<string, {points: Float32Array, indices: Uint16Array | Uint32Array}>}} drawing
 */

/** In pixels. A pointer that moves further is turning the view. */
const LONGEST_TAP = 6;
/** @type {{axes: (turn: number, tilt: number) => number[][]}} From the viewer's own script. */
const { axes } = /** @type {any} */ (window);

/**
 * How near to the camera a mesh comes on the line of sight through (0, 0).
 * @param {Float32Array[]} seen Its vertices: how far right, up, and towards the camera.
 * @param {Uint16Array | Uint32Array} indices
 * @returns {number}
 */
function nearest([x, y, z], indices) {
  let most = -Infinity;
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [indices[i], indices[i + 1], indices[i + 2]];
    const [u, v, w] = [x[b] * y[c] - x[c] * y[b], x[c] * y[a] - x[a] * y[c], x[a] * y[b] - x[b] * y[a]];
    if (u >= 0 && v >= 0 && w >= 0 && u + v + w > 0) most = Math.max(most, (u * z[a] + v * z[b] + w * z[c]) / (u + v + w));
  }
  return most;
}

/**
 * @param {Viewer} viewer
 * @param {number[]} offset Pixels to the right and up from the canvas's middle.
 * @returns {string | undefined} The id of the part in front.
 */
function partAt({ view, camera, drawing }, offset) {
  let [best, part] = [-Infinity, /** @type {string | undefined} */ (undefined)];
  for (const object of view?.objects ?? []) {
    const { points, indices } = /** @type {{points: Float32Array, indices: Uint16Array}} */ (drawing.meshes.get(object.mesh));
    const seen = axes(camera.turn, camera.tilt).map((axis, k) => {
      const along = (/** @type {number[]} */ point) => point.reduce((sum, value, i) => sum + value * axis[i], 0);
      const [dx, dy, dz, moved] = [0, 4, 8, 12].map((column) => along(object.matrix.slice(column, column + 3)));
      const start = moved - along(camera.target) - (offset[k] ?? 0) * camera.pixel;
      return new Float32Array(points.length / 3).map((_, i) => start + dx * points[3 * i] + dy * points[3 * i + 1] + dz * points[3 * i + 2]);
    });
    const depth = nearest(seen, indices);
    if (depth > best) [best, part] = [depth, object.part];
  }
  return part;
}

/**
 * @param {Viewer} viewer
 * @param {(part: string) => void} tapped
 */
export function onTap(viewer, tapped) {
  const { canvas } = viewer;
  let start = { clientX: 0, clientY: 0 };
  canvas?.addEventListener("pointerdown", (event) => (start = event));
  canvas?.addEventListener("click", ({ clientX, clientY, offsetX, offsetY }) => {
    if (Math.hypot(clientX - start.clientX, clientY - start.clientY) > LONGEST_TAP) return;
    const part = partAt(viewer, [offsetX - canvas.clientWidth / 2, canvas.clientHeight / 2 - offsetY]);
    if (part) tapped(part);
  });
}
