"use strict";

// Matrices are arrays of 16 numbers, column by column, as WebGL takes them.
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const SHADOW_SIZE = 2048;
const [BED, EXCLUDED] = [[104, 122, 138], [190, 84, 78]];

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** Right, up, and towards the viewer, for a camera turned and tilted by these angles. */
function axes(turn, tilt) {
  const [s, c, st, ct] = [Math.sin(turn), Math.cos(turn), Math.sin(tilt), Math.cos(tilt)];
  return [[c, s, 0], [-s * st, c * st, ct], [s * ct, -c * ct, st]];
}

/** An orthographic projection of the box with these half sizes round `centre`. */
function projection(directions, centre, halfSizes) {
  const rows = directions.map((axis, i) => [...axis, -dot(axis, centre)].map((v) => v / halfSizes[i]));
  return [0, 1, 2, 3].flatMap((i) => [rows[0][i], rows[1][i], -rows[2][i], i === 3 ? 1 : 0]);
}

/**
 * Triangles that outline each patch of a mesh that is flat across an axis, and so make low relief
 * legible. A corner is a place in millimetres and a nudge in pixels. GL's own lines show through
 * walls on some drivers.
 */
function rims(points, indices, axis) {
  const count = points.length / 3;
  // With that axis last, and back again.
  const at = (index) => [1, 2, 3].map((k) => points[3 * index + ((axis + k) % 3)]);
  const unturned = (three) => [0, 1, 2].map((k) => three[(k + 2 - axis) % 3]);
  const open = new Map();
  for (let i = 0; i < indices.length; i += 3) {
    const corners = [indices[i], indices[i + 1], indices[i + 2]];
    if (corners.some((corner) => Math.abs(points[3 * corner + axis] - points[3 * corners[0] + axis]) > 1e-4)) continue;
    const [a, b, c] = corners.map(at);
    const up = Math.sign((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]));
    corners.forEach((from, k) => {
      const to = corners[(k + 1) % 3];
      if (!open.delete(to * count + from)) open.set(from * count + to, [at(from), at(to), up]);
    });
  }
  return [...open.values()].flatMap(([from, to, up]) => {
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]) || 1;
    const edge = [0, 0, 0.1 * up];
    const inside = [(up * (from[1] - to[1])) / length, (up * (to[0] - from[0])) / length, 0.1 * up];
    return [from, edge, to, edge, to, inside, from, edge, to, inside, from, inside].flatMap(unturned);
  });
}

const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 nudge;
uniform mat4 camera, model;
uniform float pixel;
out vec3 world;
out float height;
void main() {
  height = position.z;
  world = (model * vec4(position + nudge * pixel, 1)).xyz;
  gl_Position = camera * vec4(world, 1);
}`;

const DEPTH_SHADER = `#version 300 es
void main() {}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
in vec3 world;
in float height;
uniform mat4 fromSun, model;
uniform vec3 shade, sun, eye;
uniform float texel;
uniform int ground; // 0: a part; 1: the table, which only takes shadows; 2: a printer's bed; 3: a part's rims
uniform highp sampler2DShadow shadows;
out vec4 color;
void main() {
  float darkness = max(0.0, 1.0 - 2.0 * max(shade.r, max(shade.g, shade.b)));
  if (ground == 3) {
    color = vec4(darkness > 0.2 ? shade + 0.33 : shade * 0.6, 1);
    return;
  }
  vec3 normal = normalize(cross(dFdx(world), dFdy(world)));
  vec3 seen = (fromSun * vec4(world + normal * texel * 1.5, 1)).xyz * 0.5 + 0.5;
  float lit = 0.0;
  for (int i = 0; i < 4; i++) {
    lit += texture(shadows, seen + vec3((vec2(i & 1, i >> 1) - 0.5) / ${SHADOW_SIZE}.0, -0.0004)) / 4.0;
  }
  if (any(greaterThan(abs(seen - 0.5), vec3(0.5)))) lit = 1.0;
  if (ground == 1) {
    color = vec4(0.03, 0.2, 0.35, 1) * 0.28 * (1.0 - lit);
    return;
  }
  vec3 paint = shade;
  if (ground == 2) {
    vec2 lines = abs(fract(world.xy / 10.0 - 0.5) - 0.5) * 10.0 / fwidth(world.xy);
    paint += 0.1 * (1.0 - min(min(lines.x, lines.y), 1.0));
  }
  // Engravings in a part's underside are too shallow to cast a shadow, so they get one.
  if (height > 0.1 && dot(normal, model[2].xyz) < -0.99) paint *= 0.74;
  float light = 0.47 + 0.33 * lit * max(dot(normal, sun), 0.0) + 0.3 * dot(normal, eye) + 0.11 * normal.z;
  float gloss = 0.14 * lit * pow(max(dot(normal, normalize(sun + eye)), 0.0), 40.0);
  // A dark part shows its form by its sheen, on the faces that turn aside.
  float sheen = ground == 0 ? darkness * (2.0 * gloss + 0.5 * lit * abs(dot(normal, cross(eye, vec3(0, 0, 1)))) * max(dot(normal, sun), 0.0)) : 0.0;
  color = vec4(paint * light + gloss + sheen, 1);
}`;

/** Holds meshes, and paints a view of them with shadows. */
class Drawing {
  constructor(gl) {
    this.gl = gl;
    this.canvas = gl.canvas;
    this.meshes = new Map();
    this.prepare();
  }

  prepare() {
    const gl = this.gl;
    [this.shading, this.casting] = [FRAGMENT_SHADER, DEPTH_SHADER].map((fragment) => {
      const program = gl.createProgram();
      for (const [kind, source] of [[gl.VERTEX_SHADER, VERTEX_SHADER], [gl.FRAGMENT_SHADER, fragment]]) {
        const shader = gl.createShader(kind);
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
      }
      gl.linkProgram(program);
      return program;
    });
    const depths = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, depths);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, SHADOW_SIZE, SHADOW_SIZE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    this.shadows = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.shadows);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, depths, 0);
    this.square = this.upload(new Float32Array([0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0]), new Uint16Array([0, 1, 2, 0, 2, 3]));
    const rim = Array.from({ length: 72 }, (_, step) => (step * Math.PI) / 36);
    this.disc = this.upload(
      new Float32Array(rim.flatMap((angle) => [(1 + Math.cos(angle)) / 2, (1 + Math.sin(angle)) / 2, 0])),
      new Uint16Array(rim.slice(2).flatMap((_, step) => [0, step + 1, step + 2])),
    );
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.CULL_FACE);
  }

  /** After the browser has taken the graphics card away, as it may while the computer sleeps. */
  restore() {
    this.prepare();
    for (const [key, { points, indices }] of this.meshes) this.meshes.set(key, this.upload(points, indices));
  }

  upload(points, indices) {
    const gl = this.gl;
    const outlines = Float32Array.from([1, 2].flatMap((axis) => rims(points, indices, axis)));
    const buffers = [points, indices, outlines].map((data) => {
      const target = data === indices ? gl.ELEMENT_ARRAY_BUFFER : gl.ARRAY_BUFFER;
      const buffer = gl.createBuffer();
      gl.bindBuffer(target, buffer);
      gl.bufferData(target, data, gl.STATIC_DRAW);
      return buffer;
    });
    const type = indices instanceof Uint16Array ? gl.UNSIGNED_SHORT : gl.UNSIGNED_INT;
    return { buffers, points, indices, type, count: indices.length, rimCount: outlines.length / 6 };
  }

  /** Keeps the meshes of these keys alone. `sent` has, in base64, each that is not loaded yet. */
  load(used, sent) {
    for (const [key, mesh] of this.meshes) {
      if (used.has(key)) continue;
      mesh.buffers.forEach((buffer) => this.gl.deleteBuffer(buffer));
      this.meshes.delete(key);
    }
    for (const key of used) {
      if (this.meshes.has(key)) continue;
      const bytes = Uint8Array.from(atob(sent[key]), (c) => c.charCodeAt(0)).buffer;
      const count = new Uint32Array(bytes, 0, 1)[0];
      const Indices = count <= 0xffff ? Uint16Array : Uint32Array;
      this.meshes.set(key, this.upload(new Float32Array(bytes, 4, count * 3), new Indices(bytes, 4 + count * 12)));
    }
  }

  /** Enough of a view's vertices to frame it by. */
  sample(view) {
    const points = [];
    for (const { mesh, matrix: m } of view.objects) {
      const p = this.meshes.get(mesh).points;
      const step = 3 * Math.ceil(p.length / 3000);
      for (let i = 0; i < p.length; i += step) {
        points.push([0, 1, 2].map((k) => m[k] * p[i] + m[4 + k] * p[i + 1] + m[8 + k] * p[i + 2] + m[12 + k]));
      }
    }
    if (view.bed) {
      const { x, y, width, depth } = view.bed.area;
      points.push([x, y, 0], [x + width, y, 0], [x, y + depth, 0], [x + width, y + depth, 0]);
    }
    return points;
  }

  /** `centre` and `radius` are those of a sphere round the view. */
  draw(view, { centre, radius }, camera) {
    const { gl, canvas } = this;
    if (gl.isContextLost()) return;
    const { turn, tilt } = camera;
    const [eye, sun] = [axes(turn, tilt), axes(turn - 0.95, tilt < 0 ? -0.9 : 0.9)];
    const fromSun = projection(sun, centre, [radius * 1.2, radius * 1.2, radius * 2]);
    const at = (name) => gl.getUniformLocation(gl.getParameter(gl.CURRENT_PROGRAM), name);
    const paint = (mesh, matrix, rgb, ground) => {
      gl.uniformMatrix4fv(at("model"), false, matrix);
      gl.uniform3fv(at("shade"), rgb.map((value) => value / 255));
      gl.uniform1i(at("ground"), ground);
      gl.bindBuffer(gl.ARRAY_BUFFER, mesh.buffers[0]);
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, mesh.buffers[1]);
      gl.enableVertexAttribArray(0);
      gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
      gl.drawElements(gl.TRIANGLES, mesh.count, mesh.type, 0);
      if (ground || gl.getParameter(gl.CURRENT_PROGRAM) === this.casting) return;
      gl.uniform1i(at("ground"), 3);
      gl.bindBuffer(gl.ARRAY_BUFFER, mesh.buffers[2]);
      gl.enableVertexAttribArray(1);
      for (const place of [0, 1]) gl.vertexAttribPointer(place, 3, gl.FLOAT, false, 24, 12 * place);
      gl.drawArrays(gl.TRIANGLES, 0, mesh.rimCount);
      gl.disableVertexAttribArray(1);
    };
    const pass = (program, target, width, height, matrix) => {
      gl.useProgram(program);
      gl.bindFramebuffer(gl.FRAMEBUFFER, target);
      gl.viewport(0, 0, width, height);
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      gl.uniformMatrix4fv(at("camera"), false, matrix);
      gl.uniformMatrix4fv(at("fromSun"), false, fromSun);
      gl.uniform3fv(at("sun"), sun[2]);
      gl.uniform3fv(at("eye"), eye[2]);
      gl.uniform1f(at("pixel"), camera.pixel);
      gl.uniform1f(at("texel"), (2.4 * radius) / SHADOW_SIZE);
      for (const object of view.objects) paint(this.meshes.get(object.mesh), object.matrix, object.rgb, 0);
    };
    const flat = ({ x, y, width, depth }, z, rgb, ground, shape = this.square) =>
      paint(shape, Object.assign([...IDENTITY], { 0: width, 5: depth, 12: x, 13: y, 14: z }), rgb, ground);

    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const halfSizes = [canvas.clientWidth, canvas.clientHeight].map((side) => (side * camera.pixel) / 2);
    pass(this.casting, this.shadows, SHADOW_SIZE, SHADOW_SIZE, fromSun);
    pass(this.shading, null, canvas.width, canvas.height, projection(eye, camera.target, [...halfSizes, radius * 8]));
    if (view.bed) {
      flat(view.bed.area, -0.2, BED, 2, view.bed.is_round ? this.disc : this.square);
      for (const area of view.bed.excluded) flat(area, -0.1, EXCLUDED, 2);
    } else {
      flat({ x: centre[0] - 2 * radius, y: centre[1] - 2 * radius, width: 4 * radius, depth: 4 * radius }, -0.1, [0, 0, 0], 1);
    }
  }
}
