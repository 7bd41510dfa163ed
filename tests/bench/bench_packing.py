"""Tumbles every swimmer and coin into the pool, in a physics engine, to see if the lid closes.

Run it with `python -m tests.bench.bench_packing [SETTING=VALUE ...]`; it needs the `bench` extra.
"""

import os
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import mujoco
import numpy as np
import shapely
from manifold3d import Manifold
from scipy.spatial.transform import Rotation

from tests.parts.kits import build, hollows, section

TRIES = int(os.environ.get("TRIES", 100))
#: Engine metres to a millimetre: ten times life size, where its contacts are stiff enough.
UNIT = 0.01
STEP = 0.002
#: A swimmer is three convex pieces between these heights: ring, body and head, at scale 1.
SLABS = ((0, 7.6), (7.4, 14.2), (14, 99))
#: Four shakes a second at life size.
SHAKE = 2 * np.pi * 4 / np.sqrt(10)


def hull(points):
    """The outermost of the points, in 150 directions."""
    directions = np.random.default_rng(0).normal(size=(3, 150))
    return points[np.unique((points @ directions).argmax(axis=0))]


def outermost(area, z):
    """Twenty points round a rounded rectangle, five at each corner."""
    points = shapely.get_coordinates(area.convex_hull)
    angles = np.radians([side + turn for side in range(0, 360, 90) for turn in (1, 23, 45, 67, 89)])
    chosen = points[(points @ [np.cos(angles), np.sin(angles)]).argmax(axis=0)]
    return np.insert(chosen, 2, z, axis=1)


class Pool:
    def __init__(self, kit):
        scene = kit.scene("stowed")
        basin, lid = scene.get("water", scene["board"]), scene["lid"]
        self.floor = scene["coin-red"].bounding_box()[2]
        heights = np.arange(self.floor, 99, 0.1) + 0.05
        roof = next(z for z in heights if section(lid, z).contains(shapely.Point(0, 0)))
        self.headroom = roof - 0.05 - self.floor
        # The wall runs straight from the foot to the neck, which leaves out the rings' bulges.
        neck = min(roof, scene["board"].bounding_box()[5] - 5) - 5
        foot, top = (outermost(hollows(basin, z), z) for z in (self.floor + 0.5, neck))
        rings = np.array([foot - (0, 0, 20), foot, top, top + np.array([0, 0, 2000])])
        behind = rings * (2, 2, 1)
        self.obstacles = [
            np.concatenate([rings[:, [i - 1, i]], behind[:, [i - 1, i]]]).reshape(-1, 3)
            for i in range(len(foot))
        ]
        self.reach = top.max(axis=0)[:2] - 30 * kit.settings.scale
        # The ladder, the lid's ledges and the plank.
        low, high = (rings[i : i + 2].reshape(-1, 3) * (0.98, 0.98, 1) for i in (1, 2))
        within = Manifold.hull_points(low) + Manifold.hull_points(high)
        inside = (basin + scene.get("trampoline", Manifold())) ^ within
        self.obstacles += [
            np.array(p.to_mesh().vert_properties) for p in inside.decompose() if p.volume() > 2
        ]
        self.spacing = 45 * kit.settings.scale
        pieces = kit.of_kind("swimmer") + kit.of_kind("coin")
        self.pieces = [np.array(kit.meshes[part["id"]].vertices) for part in pieces]
        self.hulls = [
            [hull(slab) for low, high in SLABS if len(slab := p[(low <= z) & (z <= high)]) > 9]
            for p in self.pieces
            for z in [p[:, 2] / kit.settings.scale]
        ]

    def _model(self, rng):
        spec = mujoco.MjSpec()
        spec.option.timestep = STEP
        spec.default.geom.friction[0], spec.default.geom.solref[0] = 0.35, 0.005

        def convex(body, points):
            mesh = spec.add_mesh(name=str(len(spec.meshes)), uservert=(points * UNIT).ravel())
            body.add_geom(type=mujoco.mjtGeom.mjGEOM_MESH, meshname=mesh.name)

        plane = mujoco.mjtGeom.mjGEOM_PLANE
        spec.worldbody.add_geom(type=plane, size=(1, 1, 1), pos=(0, 0, self.floor * UNIT))
        for obstacle in self.obstacles:
            convex(spec.worldbody, obstacle)
        for hulls, level in zip(self.hulls, rng.permutation(len(self.hulls)), strict=True):
            place = np.array([*rng.uniform(-self.reach, self.reach), 80 + self.spacing * level])
            turn = Rotation.random(rng=rng).as_quat(scalar_first=True)
            body = spec.worldbody.add_body(pos=place * UNIT, quat=turn)
            body.add_freejoint()
            for points in hulls:
                convex(body, points)
        return spec.compile()

    def _heap(self, data):
        """The height of the highest piece above the floor."""
        places = zip(self.pieces, data.xmat[1:, 6:], data.xpos[1:, 2] / UNIT, strict=True)
        return max((points @ up).max() + z for points, up, z in places) - self.floor

    def tumble(self, seed):
        """The heap as it falls, and after three seconds of shaking sideways at 1 g."""
        model = self._model(np.random.default_rng(seed))
        data = mujoco.MjData(model)
        mujoco.mj_step(model, data, 2500)
        fallen = self._heap(data)
        for phase in np.arange(0, 12 * 2 * np.pi, SHAKE * STEP):
            model.opt.gravity[:2] = 9.81 * np.sin(phase), 5 * np.sin(0.8 * phase)
            mujoco.mj_step(model, data)
        model.opt.gravity[:2] = 0
        mujoco.mj_step(model, data, 800)
        return fallen, self._heap(data)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        pool = Pool(build(Path(folder), **dict(word.split("=") for word in sys.argv[1:])))
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as workers:
        heaps = np.array(list(workers.map(pool.tumble, range(TRIES))))
    print(f"Under the lid there are {pool.headroom:.1f} mm.")
    for name, heights in zip(("dropped in", "then shaken"), heaps.T, strict=True):
        print(
            f"{name:<12} the lid closes in {(heights <= pool.headroom).sum()} of {TRIES} tries; "
            f"the heap is {np.median(heights):.1f} mm, and at most {heights.max():.1f} mm"
        )
