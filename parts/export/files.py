"""The bytes of every file in a kit."""

from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from parts.command import command_line
from parts.export import manifest
from parts.export.picture import Camera, inked, render
from parts.export.stl import stl_bytes
from parts.export.threemf import threemf_bytes
from parts.export.viewer import viewer_page
from parts.export.views import Shown, has_box, in_scene, on_plate
from parts.fit_test.layout import FIT_TEST
from parts.limits import LAYER
from parts.mesh.mesh import Mesh
from parts.mesh.workshop import Workshop
from parts.plan import Plan
from parts.printing.plates import ANY_FILAMENT, Plate
from parts.progress import Progress, silent
from rules_engine.sheets.documents import print_guide_pdf
from rules_engine.sheets.guide_facts import GuideFacts, GuidePlate

_SHAPE_THE_LID = ("game", "rules", "scale", "printer", "bed")
_PREVIEW_SIZE = (1500, 640)
_THUMBNAIL_SIZE = (256, 256)
_PACKED_SIZE = (480, 360)


class _Exporter:
    def __init__(self, plan: Plan, meshes: Mapping[str, Mesh], workshop: Workshop) -> None:
        self._plan, self._meshes, self._cache = plan, meshes, workshop.cache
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

    def packed_picture(self) -> bytes | None:
        if not has_box(self._plan):
            return None
        shown = in_scene(self._plan, "stowed", without="lid")
        return self._picture(shown, _PACKED_SIZE, Camera(tilt=52))

    def plate(self, plate: Plate) -> tuple[bytes, bytes]:
        """Its picture and its 3MF file."""
        shown = on_plate(plate)
        picture = self._picture(shown, _THUMBNAIL_SIZE, Camera())
        slicer = self._plan.settings.slicer if plate.prime_tower else None
        colors = [self._palette[s.filament] for s in shown]
        key = ("3mf", plate.file, slicer, colors, [(s.mesh, s.matrix.tolist()) for s in shown])
        write = partial(threemf_bytes, plate, self._meshes, self._palette, picture, slicer)
        return picture, self._cache.get_or_make(key, write)

    def _guide_plate(self, plate: Plate, picture: bytes) -> GuidePlate:
        filaments = () if plate.filaments == (ANY_FILAMENT,) else plate.filaments
        counts = Counter(part.kind for part in plate.parts)
        return GuidePlate(files_to_print(self._plan, plate), filaments, counts, picture)

    def guide(self, pictures: Mapping[str, bytes], packed: bytes | None) -> bytes:
        plan, settings = self._plan, self._plan.settings
        held = {part.id for part in plan.parts}
        has_coins = any(part.kind in ("coin", "insert") for part in plan.parts)
        facts = GuideFacts(
            game=settings.game,
            plates=tuple(self._guide_plate(p, pictures[p.file]) for p in plan.plates),
            multi_material=tuple(
                self._guide_plate(p, pictures[p.file]) for p in plan.multi_material
            ),
            slicer=settings.slicer,
            swaps=tuple(swap for swap in plan.design.swaps(settings) if swap.part in held),
            coins=settings.coins if has_coins else None,
            bed=(settings.print_bed.area.width, settings.print_bed.area.depth),
            scale=settings.scale,
            clearance=settings.clearance,
            command=command_line({n: v for n, v in settings.chosen.items() if n in _SHAPE_THE_LID}),
            layer_height=LAYER,
            packed_picture=packed,
        )
        return print_guide_pdf(facts, settings.sheet_options)


def files_to_print(plan: Plan, plate: Plate) -> tuple[str, ...]:
    """The plate's own file or, in a kit without 3MF, those of its parts."""
    formats = plan.settings.format
    if "3mf" in formats or plate.prime_tower:
        return (plate.file,)
    return tuple(manifest.part_file(part, formats[0]) for part in plate.parts)


def kit_files(plan: Plan, workshop: Workshop, progress: Progress = silent) -> dict[str, bytes]:
    """By path. The manifest comes last."""
    formats, plates = plan.settings.format, plan.plates + plan.multi_material
    is_game = any(part is not FIT_TEST for part in plan.parts)
    with ThreadPoolExecutor(max(workshop.workers, 1)) as threads:
        # The rules need no mesh, so they are set while CadQuery loads.
        sheets = threads.submit(plan.design.sheets, plan.settings) if is_game else None
        meshes = workshop.meshes(plan.recipes, progress)
        exporter = _Exporter(plan, meshes, workshop)
        pending: dict[str, Future[bytes]] = {}
        if is_game:
            pending["preview.png"] = threads.submit(exporter.preview)
        packed = threads.submit(exporter.packed_picture)
        plated = {plate.file: threads.submit(exporter.plate, plate) for plate in plates}
        if is_game:
            pending["preview.html"] = threads.submit(viewer_page, plan, meshes)

        files, pictures = {}, {}
        for part in plan.parts if "stl" in formats else ():
            files[manifest.part_file(part, "stl")] = stl_bytes(meshes[part.recipe.key], part.id)
        if "step" in formats:
            recipes = [part.recipe for part in plan.parts]
            steps = workshop.make(recipes, "step", progress)
            files |= {manifest.part_file(p, "step"): steps[p.recipe.key] for p in plan.parts}
        for done, plate in enumerate(plates):
            progress("Laying out plates", done, len(plates))
            pictures[plate.file], data = plated[plate.file].result()
            if plate.file in files_to_print(plan, plate):
                files[plate.file] = data
        progress("Drawing sheets", 0, 1)
        if sheets:
            files |= sheets.result()
            files["print-guide.pdf"] = exporter.guide(pictures, packed.result())
        files |= {path: future.result() for path, future in pending.items()}
    return files | {manifest.NAME: manifest.manifest_bytes(plan, meshes, files)}
