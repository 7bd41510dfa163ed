"""Shaded pictures of meshes, drawn with numpy, so that they need no GPU and no display."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from PIL import Image, ImageColor, ImageFilter

from parts.mesh.mesh import Floats, Integers, Mesh

Rgb = tuple[int, int, int]

_OVERSAMPLING = 2
_SHADOW_MAP = 1100
_DEPTH_STEPS = 4096
_INDEX_BITS = 24
#: Pixels in one batch, which bounds the working arrays.
_AT_ONCE = 50_000
_DARKEST = 72
_TABLE: Rgb = (126, 206, 232)


@dataclass(frozen=True)
class Camera:
    """Degrees round from the front, and up from the table."""

    turn: float = 18
    tilt: float = 38

    @property
    def axes(self) -> Floats:
        """Rows: right, down, and towards the viewer."""
        turn, tilt = np.radians([self.turn, self.tilt])
        right = np.array([np.cos(turn), np.sin(turn), 0])
        near = np.array([np.sin(turn) * np.cos(tilt), -np.cos(turn) * np.cos(tilt), np.sin(tilt)])
        return np.array([right, np.cross(right, near), near])


def _framed(points: Floats, axes: Floats, width: int, height: int, fill: float) -> Floats:
    """The matrix that takes the points to pixels, with the depth positive and in pixels too."""
    seen = axes @ points.T
    low, high = seen.min(axis=1), seen.max(axis=1)
    zoom = fill * min(width / (high - low)[0], height / (high - low)[1])
    matrix = np.eye(4)
    matrix[:3, :3] = axes * zoom
    matrix[:2, 3] = np.array([width, height]) / 2 - (low + high)[:2] / 2 * zoom
    matrix[2, 3] = 1 - low[2] * zoom
    return matrix


def _spread(starts: Floats, ends: Floats) -> tuple[Integers, Integers]:
    """For each pixel centre between a start and its end: which pair, and the pixel."""
    first = np.ceil(starts - 0.5).astype(np.int32)
    counts = np.maximum(np.ceil(ends - 0.5).astype(np.int32) - first, 0)
    owners = np.repeat(np.arange(len(counts), dtype=np.int32), counts)
    offsets = (first - (np.cumsum(counts) - counts)).astype(np.int32)
    return owners, np.arange(len(owners), dtype=np.int32) + offsets[owners]


def _draw(
    nearest: Integers, width: int, numbers: Integers, corners: Floats, normals: Floats
) -> None:
    """Put these triangles into the pixels where they are nearer than what is there."""
    top, middle, bottom = np.take_along_axis(
        corners, corners[:, :, 1].argsort(axis=1)[:, :, None], axis=1
    ).transpose(1, 2, 0)
    row_of, y = _spread(top[1], bottom[1])

    def crossing(start: Floats, end: Floats) -> Floats:
        slope = (end[0] - start[0]) / np.maximum(end[1] - start[1], 1e-9)
        return np.asarray(start[0][row_of] + slope[row_of] * (y + 0.5 - start[1][row_of]))

    long = crossing(top, bottom)
    short = np.where(y + 0.5 < middle[1][row_of], crossing(top, middle), crossing(middle, bottom))
    lefts, rights = np.minimum(long, short), np.maximum(long, short)
    across, down = (-normals[:, :2] / normals[:, 2:]).T
    start = (top[2] + across * (0.5 - top[0]) + down * (0.5 - top[1]))[row_of] + down[row_of] * y
    start, slope = start * _DEPTH_STEPS, across[row_of] * _DEPTH_STEPS
    number, offset = numbers[row_of], y * width
    pixels = np.cumsum(rights - lefts)
    ends = np.searchsorted(pixels, np.arange(0, pixels[-1:].sum(), _AT_ONCE)[1:])
    for first, last in pairwise([0, *ends, len(y)]):
        span_of, x = _spread(lefts[first:last], rights[first:last])
        span_of += first
        depth = start[span_of] + slope[span_of] * x
        # Depth and number share one integer, so that one maximum finds both.
        packed = depth.astype(np.int64) << _INDEX_BITS | number[span_of]
        np.maximum.at(nearest, offset[span_of] + x, packed)


def _rasterise(mesh: Mesh, view: Floats, width: int, height: int) -> tuple[Integers, Floats]:
    """For each pixel, the nearest triangle's number from 1 (0 for none), and its depth."""
    turn = view[:3, :3]
    normals, points = turn @ mesh.crosses.T, turn @ mesh.vertices.T + view[:3, 3:]
    facing = np.flatnonzero(normals[2] > 1e-4 * np.abs(normals).sum(axis=0))
    # Most triangles of a small figure lie between the pixels' centres, and draw nothing.
    for cells in np.ceil(points[:2] - 0.5).astype(np.int16):
        a, b, c = cells[mesh.faces[facing].T]
        facing = facing[(a != b) | (b != c)]
    nearest = np.zeros(width * height, np.int64)
    for some in np.array_split(facing, 1 + 4 * len(facing) // _AT_ONCE):
        _draw(nearest, width, some + 1, points.T[mesh.faces[some]], normals.T[some])
    image = nearest.reshape(height, width)
    numbers = image.astype(np.int32)
    numbers &= (1 << _INDEX_BITS) - 1
    image >>= _INDEX_BITS
    return numbers, np.divide(image, _DEPTH_STEPS, dtype=np.float32)


def _blurred(values: Floats, radius: float) -> Floats:
    """Values from 0 to 1, softened."""
    image = Image.fromarray((values * 255).astype(np.uint8)).filter(ImageFilter.BoxBlur(radius))
    return np.asarray(image, np.float32) / 255


def _daylight(mesh: Mesh, view: Floats, sun: Floats, hit: Integers, depth: Floats) -> Floats:
    """How much light reaches each pixel, given shadows and nooks; the table is at z = 0."""
    height, width = depth.shape
    x = np.arange(width, dtype=np.float32) * _OVERSAMPLING + 0.5
    y = np.arange(height, dtype=np.float32)[:, None] * _OVERSAMPLING + 0.5
    up = np.linalg.inv(view)[2].astype(np.float32)
    depth = np.where(hit > 0, depth, -(up[0] * x + up[1] * y + up[3]) / up[2])
    from_sun = _framed(mesh.vertices, sun, _SHADOW_MAP, _SHADOW_MAP, 0.99)
    caster, caster_depth = _rasterise(mesh, from_sun, _SHADOW_MAP, _SHADOW_MAP)
    to_sun = (from_sun @ np.linalg.inv(view)).astype(np.float32)
    u, v, w = (row[0] * x + row[1] * y + row[2] * depth + row[3] for row in to_sun[:3])
    texel = tuple(np.clip(axis, 0, _SHADOW_MAP - 1).astype(np.int32) for axis in (v, u))
    shadow = (caster[texel] > 0) & (caster_depth[texel] > w + 3.5)
    nooks = np.zeros_like(depth)
    for reach, weight in ((2, 2.0), (5, 2.0), (11, 1.0)):
        wide = np.pad(depth, reach, mode="edge")
        for a, b in (
            (wide[reach:-reach, : -2 * reach], wide[reach:-reach, 2 * reach :]),
            (wide[: -2 * reach, reach:-reach], wide[2 * reach :, reach:-reach]),
        ):
            rise = ((a + b) / 2 - depth) / (reach * _OVERSAMPLING)
            # A far steeper rise is no nook but the edge of something in front.
            nooks += np.clip(np.minimum(rise * weight, 1.3 - rise), 0, 0.8)
    nooks[:11] = nooks[-11:] = 0
    return (1 - 0.22 * _blurred(shadow.astype(np.float32), 1.5)) * (1 - 0.11 * nooks)


def _painted(hit: Integers, colors: Integers) -> Image.Image:
    """Each pixel in its triangle's colour, brought down to the picture's own size."""
    pixels = colors.view(np.uint32)[:, 0][hit].view(np.uint8).reshape(*hit.shape, 4)
    return Image.fromarray(pixels).reduce(_OVERSAMPLING)


def visible(shade: str) -> Rgb:
    """Shading multiplies, so pure black would be a flat silhouette. Real black is a dark grey."""
    red, green, blue = ImageColor.getrgb(shade)[:3]
    lift = round(_DARKEST * max(0, 1 - max(red, green, blue) / (2 * _DARKEST)))
    return red + lift, green + lift, blue + lift


def inked(part: Mesh, shade: str) -> Integers:
    """Each triangle's colour, darker in engravings underneath, too shallow for a shadow."""
    rgb = visible(shade)
    engraved = (part.normals[:, 2] < -0.99) & (part.vertices[part.faces[:, 0], 2] > 0.1)
    return np.where(engraved[:, None], np.round(0.72 * np.array(rgb)), rgb).astype(np.uint8)


def render(
    objects: Sequence[tuple[Mesh, Rgb | Integers]],
    size: tuple[int, int],
    camera: Camera,
    *,
    on_table: bool = False,
) -> bytes:
    """A PNG of placed meshes: on a table, with shadows, or else on a transparent ground."""
    scene = Mesh.together([mesh for mesh, _ in objects])
    width, height = (side * _OVERSAMPLING for side in size)
    view = _framed(scene.vertices, camera.axes, width, height, 0.92)
    hit, depth = _rasterise(scene, view, width, height)
    step = slice(None, None, _OVERSAMPLING)
    depth = depth[step, step].copy()

    sun = Camera(camera.turn - 55, np.copysign(52, camera.tilt)).axes
    halfway = (sun[2] + camera.axes[2]) / np.linalg.norm(sun[2] + camera.axes[2])
    normals = scene.normals
    light = 0.46 + 0.42 * np.maximum(normals @ sun[2], 0) + 0.3 * normals @ camera.axes[2]
    gloss = 38 * np.maximum(normals @ halfway, 0) ** 40
    paint = np.concatenate([np.broadcast_to(rgb, mesh.faces.shape) for mesh, rgb in objects])
    colors = np.full((len(paint) + 1, 4), 255, np.uint8)
    colors[1:, :3] = np.clip(paint * light[:, None] + gloss[:, None], 0, 255)
    colors[0] = (*_TABLE, 255) if on_table else 0
    image = _painted(hit, colors)
    if on_table:
        hit = hit[step, step].copy()
        daylight = _daylight(scene, view, sun, hit, depth)
        # Shade is a little blue, as it is by a pool.
        shade = 1 - (1 - daylight[:, :, None]) * np.array([1.15, 1, 0.8], np.float32)
        image = Image.fromarray((np.asarray(image)[:, :, :3] * shade).astype(np.uint8))
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()


def blank(size: tuple[int, int]) -> bytes:
    """A transparent PNG."""
    file = io.BytesIO()
    Image.new("RGBA", size).save(file, "PNG")
    return file.getvalue()
