"""Each part's mesh: the stored one while its recipe stays the same, and else today's model's."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from parts.kit.inputs import refuse_lost
from parts.kit.job import Job
from parts.mesh.likeness import Likeness
from parts.mesh.mesh import Mesh
from parts.planning.dependencies import inputs_of, only_inputs
from parts.planning.part import ShapeId
from parts.planning.plan import assemblies_of, catalogue, make_plan, shapes_of
from parts.planning.sizes import check_size
from parts.settings.command import repeated
from parts.settings.shared import Settings
from parts.storage.finding import command_in
from parts.workshop.workshop import Workshop
from rules_engine.base.names import abridged
from rules_engine.base.progress import Progress
from rules_engine.errors import InputError


class Source(Protocol):
    def mesh(self, shape: ShapeId) -> Mesh | None: ...

    def file(self, part: str, ending: str) -> bytes | None: ...


@dataclass(frozen=True)
class Shapes:
    meshes: Mapping[ShapeId, Mesh] = field(default_factory=dict)
    #: By part and format: the STEP files, and the stored STLs, which stay byte for byte.
    files: Mapping[tuple[str, str], bytes] = field(default_factory=dict)
    #: Those that came from today's models.
    built: frozenset[ShapeId] = frozenset()

    def mesh(self, shape: ShapeId) -> Mesh | None:
        return self.meshes.get(shape)

    def file(self, part: str, ending: str) -> bytes | None:
        return self.files.get((part, ending))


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
        """Look-alikes are built together or not at all, and so are a part and its bodies."""
        known = catalogue(blank := only_inputs(settings))
        parts = {part.id: part for part in known if part.id in ids}
        wanted = [it for it in shapes_of(known, assemblies_of(blank, known)) if it[0] in parts]
        groups = {it: parts[it[0]].alike or it[0] for it in wanted}
        stored = {it: mesh for it in wanted if it not in outdated and (mesh := source.mesh(it))}
        incomplete = {groups[shape] for shape in wanted if shape not in stored}
        built = frozenset(shape for shape in wanted if groups[shape] in incomplete)
        kept = ((it, end) for it in parts if (it, None) not in built for end in ("stl", "step"))
        files = {key: data for key in kept if (data := source.file(*key))}
        stepped = [it for it in parts if "step" in settings.format and (it, "step") not in files]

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
            check_size(sized[name], mesh)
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
            files |= {(name, "step"): solids[recipes[name, None].key] for name in stepped}
        return Shapes(stored | {shape: today[shape] for shape in built}, files, built)
