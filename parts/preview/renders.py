"""The pictures of a kit: its preview, its packed box, its assembly and its plates."""

from collections.abc import Mapping, Sequence

import numpy as np

from parts.building.cache import Cache
from parts.mesh.mesh import Integers, Mesh
from parts.planning.plan import KitPlan
from parts.planning.plates import Plate
from parts.preview.picture import Camera, Rgb, blank, inked, render
from parts.preview.views import Shown, in_scene, on_plate, shown

_PREVIEW_SIZE = (1500, 640)
_THUMBNAIL_SIZE = (256, 256)
_PACKED_SIZE = (480, 360)
_STEP_SIZE = (480, 340)
_ARROW = (232, 72, 63)


def _arrow(tip: tuple[float, float, float]) -> Mesh:
    """A flat one that points down, for a camera in front."""
    corners = np.array([(0, 0), (9, 10), (-9, 10), (-3.5, 10), (3.5, 10), (3.5, 22), (-3.5, 22)])
    return Mesh(np.insert(corners, 1, 0, axis=1) + tip, np.array([(0, 1, 2), (3, 4, 5), (3, 5, 6)]))


class Renders:
    def __init__(self, plan: KitPlan, meshes: Mapping[str, Mesh], cache: Cache) -> None:
        self._plan, self._cache = plan, cache
        self._meshes = {**meshes, **{prop.key: prop.mesh for prop in plan.contents}}

    def _picture(
        self,
        things: Sequence[Shown],
        size: tuple[int, int],
        camera: Camera,
        on_table: bool = False,
        arrows: Sequence[tuple[float, float, float]] = (),
    ) -> bytes:
        if not things:
            return blank(size)

        def draw() -> bytes:
            objects: list[tuple[Mesh, Rgb | Integers]] = []
            for thing in things:
                mesh = self._meshes[thing.mesh]
                paint = inked(mesh, thing.shade)
                for height, shade in thing.bands:
                    is_above = mesh.corners[:, :, 2].mean(axis=1) > height
                    paint[is_above] = inked(mesh, shade)[is_above]
                objects.append((mesh.transformed(thing.matrix), paint))
            objects += [(_arrow(tip), _ARROW) for tip in arrows]
            return render(objects, size, camera, on_table=on_table)

        key = [
            (self._meshes[it.mesh].digest, it.matrix.tolist(), it.shade, it.bands) for it in things
        ]
        return self._cache.get_or_make(("picture", key, size, camera, on_table, arrows), draw)

    def preview(self) -> bytes:
        return self._picture(in_scene(self._plan, "showcase"), _PREVIEW_SIZE, Camera(14, 41), True)

    def packed(self) -> bytes | None:
        if not self._plan.has_box:
            return None
        things = in_scene(self._plan, "stowed", opened=True)
        return self._picture(things, _PACKED_SIZE, Camera(tilt=52))

    def steps(self) -> dict[str, bytes]:
        """A picture is empty if the folder lacks one of its parts."""
        held = {part.id: part for part in self._plan.parts}
        pictures = {}
        for name, step in self._plan.design.steps(self._plan.settings).items():
            pictures[name] = b""
            if step.scene.keys() <= held.keys():
                things = [shown(self._plan, held[part], at) for part, at in step.scene.items()]
                pictures[name] = self._picture(
                    things, _STEP_SIZE, Camera(12, 26), arrows=step.arrows
                )
        return pictures

    def thumbnail(self, plate: Plate) -> bytes:
        return self._picture(on_plate(self._plan, plate), _THUMBNAIL_SIZE, Camera())
