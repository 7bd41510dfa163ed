"""The pictures of a kit: its preview, its packed box and its plates."""

from collections.abc import Mapping, Sequence

from parts.mesh.mesh import Mesh
from parts.planning.plan import KitPlan
from parts.planning.plates import Plate
from parts.preview.picture import Camera, inked, render
from parts.preview.views import Shown, has_box, in_scene, on_plate
from parts.workshop.cache import Cache

_PREVIEW_SIZE = (1500, 640)
_THUMBNAIL_SIZE = (256, 256)
_PACKED_SIZE = (480, 360)


class Stills:
    def __init__(self, plan: KitPlan, meshes: Mapping[str, Mesh], cache: Cache) -> None:
        self._plan, self._meshes, self._cache = plan, meshes, cache
        self._palette = plan.settings.palette

    def _picture(
        self, shown: Sequence[Shown], size: tuple[int, int], camera: Camera, on_table: bool = False
    ) -> bytes:
        def draw() -> bytes:
            objects = [
                (mesh.transformed(s.matrix), rgb)
                for s in shown
                for mesh, rgb in inked(self._meshes[s.mesh], self._palette[s.filament].rgb)
            ]
            return render(objects, size, camera, on_table=on_table)

        key = [(s.mesh, s.matrix.tolist(), self._palette[s.filament].shade) for s in shown]
        return self._cache.get_or_make(("picture", key, size, camera, on_table), draw)

    def preview(self) -> bytes:
        return self._picture(in_scene(self._plan, "showcase"), _PREVIEW_SIZE, Camera(14, 41), True)

    def packed(self) -> bytes | None:
        if not has_box(self._plan):
            return None
        shown = in_scene(self._plan, "stowed", opened=True)
        return self._picture(shown, _PACKED_SIZE, Camera(tilt=52))

    def thumbnail(self, plate: Plate) -> bytes:
        return self._picture(on_plate(plate), _THUMBNAIL_SIZE, Camera())
