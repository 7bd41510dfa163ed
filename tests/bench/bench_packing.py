"""Tumbles every swimmer and coin into the pool, in a physics engine, to see if the lid closes.

Run it with `python -m tests.bench.bench_packing`; it needs the `bench` extra.
"""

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

TRIES = 100
#: Engine metres to a millimetre: ten times life size, where its contacts are stiff enough.
UNIT = 0.01
STEP = 0.002
#: A swimmer is three convex pieces between these heights: ring, body and head.
SLABS = ((0, 7.6), (7.4, 14.2), (14, 99))
#: Four shakes a second at life size.
SHAKE = 2 * np.pi * 4 / np.sqrt(10)


def hull(points):
    """The outermost of the points, in 150 directions."""
    directions = np.random.default_rng(0).normal(size=(3, 150))
    return points[np.unique((points @ directions).argmax(axis=0))]


class Pool:
    def __init__(self, kit):
        scene = kit.scene("stowed")
        board, lid = scene["board"], scene["lid"]
        self.floor = scene["swimmer-red-1"].bounding_box()[2]
        heights = np.arange(self.floor, 99, 0.1) + 0.05
        roof = next(z for z in heights if section(lid, z).contains(shapely.Point(0, 0)))
        self.headroom = roof - 0.05 - self.floor
        water = hollows(board, self.floor + 0.5).convex_hull.simplify(0.5)
        self.edge = np.array(shapely.orient_polygons(water).exterior.coords)
        # The plank and the ladder.
        within = shapely.get_coordinates(water.buffer(-0.6))
        inside = board ^ Manifold.hull_points([(*p, z) for p in within for z in (2, 99)])
        self.fittings = [np.array(p.to_mesh().vert_properties) for p in inside.decompose()]
        pieces = kit.of_kind("swimmer") + kit.of_kind("coin")
        self.pieces = [np.array(kit.meshes[part["id"]].vertices) for part in pieces]
        self.hulls = [
            [hull(slab) for low, high in SLABS if len(slab := p[(low <= z) & (z <= high)])]
            for p in self.pieces
            for z in [p[:, 2]]
        ]

    def _model(self, chance):
        spec = mujoco.MjSpec()
        spec.option.timestep = STEP
        spec.default.geom.friction[0], spec.default.geom.solref[0] = 0.35, 0.005

        def wall(point, facing):
            turn = Rotation.align_vectors([facing], [(0, 0, 1)])[0].as_quat(scalar_first=True)
            plane = mujoco.mjtGeom.mjGEOM_PLANE
            spec.worldbody.add_geom(type=plane, size=(1, 1, 1), pos=point * UNIT, quat=turn)

        def convex(body, points):
            mesh = spec.add_mesh(name=str(len(spec.meshes)), uservert=(points * UNIT).ravel())
            body.add_geom(type=mujoco.mjtGeom.mjGEOM_MESH, meshname=mesh.name)

        wall(np.array([0, 0, self.floor]), (0, 0, 1))
        for (x, y), (dx, dy) in zip(self.edge, np.diff(self.edge, axis=0), strict=False):
            wall(np.array([x, y, 0]), (-dy, dx, 0))
        for fitting in self.fittings:
            convex(spec.worldbody, fitting)
        reach = self.edge.max(axis=0) - 30
        for hulls, level in zip(self.hulls, chance.permutation(len(self.hulls)), strict=True):
            place = np.array([*chance.uniform(-reach, reach), 50 + 40 * level])
            turn = Rotation.random(rng=chance).as_quat(scalar_first=True)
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
        pool = Pool(build(Path(folder)))
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as workers:
        heaps = np.array(list(workers.map(pool.tumble, range(TRIES))))
    print(f"Under the lid there are {pool.headroom:.1f} mm.")
    for name, heights in zip(("dropped in", "then shaken"), heaps.T, strict=True):
        print(
            f"{name:<12} the lid closes in {(heights <= pool.headroom).sum()} of {TRIES} tries; "
            f"the heap is {np.median(heights):.1f} mm, and at most {heights.max():.1f} mm"
        )
