"""Parts with their meshes and their plates: a kit, its fit test, or some spares."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial

from parts.building.builder import Builder
from parts.formats.bambu_project import project_bytes, project_of
from parts.formats.stl import stl_bytes
from parts.formats.threemf import threemf_bytes
from parts.kit.meshes import Shapes
from parts.mesh.mesh import Mesh
from parts.planning.dependencies import only_inputs
from parts.planning.design import design_of
from parts.planning.part import Part, Role
from parts.planning.plan import KitPlan, catalogue, make_plan
from parts.planning.plates import Plate
from parts.planning.print_list import plain_plates
from parts.preview.renders import Renders
from parts.settings.shared import Settings
from parts.slicing.cost import Cost, cached_cost
from rules_engine.base.palette import COLORS


@dataclass(frozen=True)
class PartSet:
    plan: KitPlan
    shapes: Shapes
    builder: Builder
    #: Where all of its files go, if not into each colour's folder, and what their names end in.
    folder: str | None = None
    suffix: str = ""

    @classmethod
    def of(
        cls, settings: Settings, ids: Collection[str], shapes: Shapes, builder: Builder
    ) -> "PartSet":
        """Raises `InputError` if the parts do not fit the printer."""
        blank, design = only_inputs(settings), design_of(settings.game)
        found = ((part, shapes.mesh((part.id, None))) for part in catalogue(blank))
        plan = make_plan(
            blank, ids, [design.with_mesh(it, mesh) if mesh else it for it, mesh in found]
        )
        meshes = {name: shapes.meshes[name, None] for name in ids}
        return cls(replace(plan, settings=settings).with_swaps(meshes), shapes, builder)

    def moved(self, folder: str, suffix: str = "") -> "PartSet":
        """With each plate named after its parts, and only the parts that are on one."""

        def renamed(plate: Plate) -> Plate:
            more = sum(part.role is not Role.TRIAL for part in plate.parts[1:])
            name = plate.part_ids[0] + (f"-and-{more}-more" if more else "")
            return replace(plate, file=f"{folder}/{name}{suffix}.3mf")

        printed = {name for plate in self.plan.plates for name in plate.part_ids}
        parts = tuple(part for part in self.plan.parts if part.id in printed)
        plan = replace(self.plan, parts=parts, plates=tuple(map(renamed, self.plan.plates)))
        return replace(self, plan=plan, folder=folder, suffix=suffix)

    @cached_property
    def meshes(self) -> Mapping[str, Mesh]:
        """By the key of their recipe in the plan."""
        return {it.key: self.shapes.meshes[shape] for shape, it in self.plan.shapes.items()}

    @cached_property
    def renders(self) -> Renders:
        return Renders(self.plan, self.meshes, self.builder.cache)

    @cached_property
    def costs(self) -> Mapping[str, Cost]:
        """By the plate's file."""
        plan, cache = self.plan, self.builder.cache
        cost = partial(cached_cost, meshes=self.meshes, settings=plan.settings, kept=cache)
        costs = self.builder.threads.map(cost, plan.plates)
        return {plate.file: it for plate, it in zip(plan.plates, costs, strict=True)}

    def is_written(self, plate: Plate) -> bool:
        """In a kit without 3MF, a plate that STLs can stand in for is only a line in the guide."""
        return "3mf" in self.plan.settings.format or plate.multi_material or bool(plate.swaps)

    @cached_property
    def _on_plates(self) -> set[object]:
        return {it for plate in filter(self.is_written, self.plan.plates) for it in plate.shapes}

    def part_files(self, part: Part) -> dict[str, str]:
        """By format. A mesh that no plate holds always gets an STL, or the kit would forget it."""
        formats = [it for it in self.plan.settings.format if it != "3mf"]
        formats += [] if (part.id, None) in self._on_plates else ["stl"]
        return {it: f"{self.folder or part.filament}/{part.id}{self.suffix}.{it}" for it in formats}

    def files_to_print(self, plate: Plate) -> tuple[str, ...]:
        """The plate's own file or, in a kit without 3MF, those of its parts."""
        if self.is_written(plate):
            return (plate.file,)
        return tuple(self.part_files(part)[self.plan.settings.format[0]] for part in plate.parts)

    def _team_plates(self) -> Iterator[Plate]:
        """Each team's plain plate keeps its path, also when the list has the team in colour."""
        settings, listed = self.plan.settings, {plate.file for plate in self.plan.plates}
        if self.plan.multi_material and not (
            self.folder or settings.spools or settings.one_filament
        ):
            teams = [part for part in self.plan.parts if part.filament in COLORS]
            yield from (it for it in plain_plates(teams, settings) if it.file not in listed)

    def _plate_bytes(self, plate: Plate) -> bytes:
        slicer, palette = self.plan.settings.used_slicer, self.plan.settings.spool_colors
        bodies = [
            (body.name, self.meshes[body.recipe.key].digest, entry.matrix.tolist(), body.filament)
            for entry in plate.objects
            for body in entry.bodies
        ]
        looks = (
            [palette[it] for it in plate.slots or plate.filaments],
            [it.overrides for it in plate.parts],
        )
        key = "3mf", plate.file, slicer, bodies, looks, plate.tower, plate.swaps, plate.slots
        picture = self.renders.thumbnail(plate)
        if plate.swaps and self.folder and project_of(self.plan.settings):
            # Bambu Studio reads a pause only from a project, and a spare is not in the kit's.
            names = [self.plan.settings.title]
            return project_bytes([plate], names, [picture], self.meshes, self.plan.settings)
        write = partial(threemf_bytes, plate, self.meshes, palette, picture, slicer)
        return self.builder.cache.get_or_make(key, write)

    def files(self) -> dict[str, bytes]:
        """Each part's STL and STEP, and each plate's 3MF."""
        plates = list(filter(self.is_written, (*self.plan.plates, *self._team_plates())))
        written, files = self.builder.threads.map(self._plate_bytes, plates), {}
        for part in self.plan.parts:
            mesh = self.shapes.meshes[part.id, None]
            for ending, path in self.part_files(part).items():
                files[path] = self.shapes.file(part.id, ending) or stl_bytes(mesh, part.id)
        return files | {plate.file: data for plate, data in zip(plates, written, strict=True)}
