"""Each part's mesh: the stored one while its recipe stays the same, and else today's model's."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

import numpy as np

from parts.kit.inputs import inputs_of, only_inputs, refuse_lost
from parts.kit.job import Job
from parts.mesh.likeness import Likeness
from parts.mesh.mesh import Mesh
from parts.planning.part import Part, ShapeId
from parts.planning.plan import assemblies_of, catalogue, make_plan, shapes_of
from parts.settings.command import repeated
from parts.settings.shared import Settings
from parts.shapes.limits import MESH_TOLERANCE
from parts.storage.finding import command_in
from parts.workshop.workshop import Workshop
from rules_engine.base.names import abridged
from rules_engine.base.progress import Progress
from rules_engine.errors import InputError, KitError


class Source(Protocol):
    def mesh(self, shape: ShapeId) -> Mesh | None: ...

    def step(self, part: str) -> bytes | None: ...


@dataclass(frozen=True)
class Shapes:
    meshes: Mapping[ShapeId, Mesh] = field(default_factory=dict)
    steps: Mapping[str, bytes] = field(default_factory=dict)
    #: Those that came from today's models.
    built: frozenset[ShapeId] = frozenset()

    def mesh(self, shape: ShapeId) -> Mesh | None:
        return self.meshes.get(shape)

    def step(self, part: str) -> bytes | None:
        return self.steps.get(part)

    def measured(self, part: Part) -> Part:
        """The part with its mesh's size. An earlier model may have made it larger than planned."""
        if not (mesh := self.mesh((part.id, None))):
            return part
        *sides, height = (np.abs(mesh.bounds).max(axis=0) * (2, 2, 1)).round(4).tolist()
        width, depth = (
            side if side > planned + 2 * MESH_TOLERANCE else planned
            for side, planned in zip(sides, part.size, strict=False)
        )
        return replace(part, size=(width, depth, height))


def _check_size(part: Part, mesh: Mesh) -> None:
    """This also finds an engraving that is deeper than its floor, which is otherwise watertight."""
    (width, depth, height), (low, high) = part.size, mesh.bounds
    below = np.array([-width / 2, -depth / 2, 0]) - low
    above = high - np.array([width / 2, depth / 2, height])
    if (excess := max(below.max(), above.max())) > MESH_TOLERANCE:
        raise KitError(
            f"{part.id} failed its checks, so nothing was written: it reaches {excess:.2f} mm "
            f"outside its size of {width:.1f} × {depth:.1f} × {height:.1f} mm. "
            "Please report this."
        )


def _other_shape(job: Job, ids: Sequence[str]) -> InputError:
    request = job.request
    flags = [*request.selection_flags, *repeated("--part", ids if request.is_partial else ())]
    command = command_in(job.stored.folder, job.settings.game, [*flags, "--rebuild"], request.named)
    return InputError(
        f"a STEP file can only be made from this version's models, which give {abridged(ids)} a "
        f"different shape from the stored one. Nothing was changed. To rebuild them:\n  {command}"
    )


@dataclass(frozen=True)
class Mesher:
    job: Job
    workshop: Workshop
    progress: Progress

    def shapes(
        self,
        settings: Settings,
        ids: Collection[str],
        source: Source,
        outdated: Collection[ShapeId],
    ) -> Shapes:
        """Look-alikes are built together or not at all, and so are a coloured part's bodies."""
        known = catalogue(blank := only_inputs(settings))
        parts = {part.id: part for part in known if part.id in ids}
        wanted = [it for it in shapes_of(known, assemblies_of(blank, known)) if it[0] in parts]
        groups = {it: (parts[it[0]].alike or it[0], it[1] is None) for it in wanted}
        stored = {it: mesh for it in wanted if it not in outdated and (mesh := source.mesh(it))}
        incomplete = {groups[shape] for shape in wanted if shape not in stored}
        built = frozenset(shape for shape in wanted if groups[shape] in incomplete)
        stepped = list(parts) if "step" in settings.format else []
        steps = {
            it: data for it in stepped if (it, None) not in built and (data := source.step(it))
        }
        stepped = [it for it in stepped if it not in steps]

        needed = built | {(it, None) for it in stepped}
        kinds = [parts[name].kind for name, _ in sorted(needed, key=str)]
        refuse_lost(settings, self.job.inputs, kinds)
        # A new text is checked at once, even if its part is left for a later run.
        given = {it for it in self.job.inputs if self.job.inputs[it].is_new} | self.job.changed
        read = inputs_of(settings, kinds) | given | self.job.request.named.keys() & {"lid_text"}
        plan = make_plan(only_inputs(settings, read), {name for name, _ in needed})
        recipes, sized = plan.shapes, {part.id: part for part in plan.parts}
        made = self.workshop.meshes([recipes[it] for it in recipes if it in needed], self.progress)
        today = {shape: made[recipes[shape].key] for shape in needed}
        for (name, _), mesh in today.items():
            _check_size(sized[name], mesh)
        if unlike := [
            name
            for name, body in sorted(needed - built, key=str)
            if not Likeness.of(stored[name, body]).matches(Likeness.of(today[name, body]))
        ]:
            raise _other_shape(self.job, unlike)
        if stepped:
            solids = self.workshop.make(
                [recipes[it, None] for it in stepped], "step", self.progress
            )
            steps |= {name: solids[recipes[name, None].key] for name in stepped}
        return Shapes(stored | {shape: today[shape] for shape in built}, steps, built)
