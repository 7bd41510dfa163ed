"""Each part's mesh: the stored one while its recipe stays the same, and else today's model's."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from parts.building.builder import Builder
from parts.kit.jobs.inputs import refuse_lost
from parts.kit.jobs.job import Job
from parts.mesh.fingerprint import Fingerprint
from parts.mesh.mesh import Mesh
from parts.planning.dependencies import inputs_of, only_inputs
from parts.planning.part import Part, ShapeId
from parts.planning.plan import catalogue, colored_parts_of, make_plan, shapes_of
from parts.planning.sizes import check_size
from parts.settings.command import repeated
from parts.settings.shared import Settings
from parts.storage.finding import command_in
from rules_engine.base.names import abridged
from rules_engine.base.progress import Progress
from rules_engine.errors import InputError


class RebuildNeededError(InputError):
    """Today's models would not match the kit's stored parts."""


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


def _is_alike(one: Mesh, other: Mesh) -> bool:
    return Fingerprint.of(one).matches(Fingerprint.of(other))


def _other_shape(job: Job, ids: Sequence[str]) -> InputError:
    request = job.request
    flags = [*request.selection_flags, *repeated("--part", ids if request.is_partial else ())]
    command = command_in(job.stored.folder, job.settings.game, [*flags, "--rebuild"], request.named)
    return RebuildNeededError(
        f"a STEP file can only be made from this version's models, which give {abridged(ids)} a "
        f"different shape from the stored one. Nothing was changed. To rebuild them:\n  {command}"
    )


def _mates_differ(job: Job, misfits: Mapping[Part, Part]) -> InputError:
    """Its command is for the kit that holds the stored parts, so that later spares match too."""
    kinds = sorted({part.kind for pair in misfits.items() for part in pair})
    asked = {part.kind for part in job.known if part.id in job.asked}
    is_all = bool(job.request.parts) and asked <= {*kinds}
    flags, changes = [*repeated("--part", kinds), "--rebuild"], job.request.named if is_all else {}
    command = command_in(job.source.folder, job.settings.game, flags, changes)
    return RebuildNeededError(
        f"a new {abridged([it.id for it in misfits])} would not fit the kit's "
        f"{abridged([it.id for it in misfits.values()])}, which an earlier version made. Nothing "
        f"was changed. To replace every {' and '.join(kinds)}, which you must then print"
        f"{'' if is_all else ', run this before you repeat your command'}:\n  {command}"
    )


@dataclass(frozen=True)
class Mesher:
    job: Job
    builder: Builder
    progress: Progress

    def misfits(
        self,
        settings: Settings,
        new: Collection[str],
        source: Source,
        outdated: Collection[ShapeId],
    ) -> dict[Part, Part]:
        """Each of the `new` parts whose mate stays in a shape that today's model does not give."""
        mates = [it.mate for it in catalogue(only_inputs(settings)) if it.id in new and it.mate]
        lost = {key for key, it in self.job.inputs.items() if it.copy is None}
        read = only_inputs(settings, inputs_of(settings, mates) - lost)
        known = {part.id: part for part in catalogue(read)}
        pairs = {it: known[it.mate] for it in known.values() if it.id in new and it.mate}
        stored = {
            mate: mesh
            for mate in pairs.values()
            if mate.id not in new
            and (mate.id, None) not in outdated
            and (mesh := source.mesh((mate.id, None)))
        }
        today = self.builder.meshes([mate.recipe for mate in stored], self.progress)
        unlike = {it for it in stored if not _is_alike(stored[it], today[it.recipe.key])}
        return {part: mate for part, mate in pairs.items() if mate in unlike}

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
        colored_parts = colored_parts_of(blank, known)
        wanted = [it for it in shapes_of(known, colored_parts) if it[0] in parts]
        groups = {it: parts[it[0]].alike or it[0] for it in wanted}
        # What a coloured part includes is not printed, so it can stay as its older mate needs it.
        unprinted = {
            name for it in colored_parts for name in it.includes if (name, None) in outdated
        }
        staying = {(it.id, None) for it in self.misfits(settings, unprinted, source, outdated)}
        outdated = {*outdated} - staying
        stored = {it: mesh for it in wanted if it not in outdated and (mesh := source.mesh(it))}
        incomplete = {groups[shape] for shape in wanted if shape not in stored}
        built = frozenset(shape for shape in wanted if groups[shape] in incomplete)
        if misfits := self.misfits(settings, {name for name, _ in built}, source, outdated):
            raise _mates_differ(self.job, misfits)
        kept = ((it, end) for it in parts if (it, None) not in built for end in ("stl", "step"))
        files = {key: data for key in kept if (data := source.file(*key))}
        stepped = [it for it in parts if "step" in settings.format and (it, "step") not in files]

        needed = built | {(it, None) for it in stepped}
        names = sorted({name for name, _ in needed})
        refuse_lost(settings, self.job.inputs, names)
        # A new text is checked at once, even if its part is left for a later run.
        given = {it for it in self.job.inputs if self.job.inputs[it].is_new} | self.job.changed
        read = inputs_of(settings, names) | given | self.job.request.named.keys() & {"lid_text"}
        plan = make_plan(only_inputs(settings, read), names)
        recipes, sized = plan.shapes, {part.id: part for part in plan.parts}
        made = self.builder.meshes([recipes[it] for it in recipes if it in needed], self.progress)
        today = {shape: made[recipes[shape].key] for shape in needed}
        for (name, _), mesh in today.items():
            check_size(sized[name], mesh)
        if unlike := [
            name
            for name, body in sorted(needed - built, key=str)
            if not _is_alike(stored[name, body], today[name, body])
        ]:
            raise _other_shape(self.job, unlike)
        if stepped:
            solids = self.builder.make([recipes[it, None] for it in stepped], "step", self.progress)
            files |= {(name, "step"): solids[recipes[name, None].key] for name in stepped}
        return Shapes(stored | {shape: today[shape] for shape in built}, files, built)
