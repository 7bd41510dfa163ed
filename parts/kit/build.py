"""The meshes and STEP files of a run: stored ones for the parts that it reuses, and new ones."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from parts.kit.inputs import inputs_of, missing_inputs, only_inputs, refuse_missing
from parts.kit.run_plan import RunPlan
from parts.kit.size_check import check_size
from parts.mesh.likeness import Likeness
from parts.mesh.mesh import Mesh
from parts.planning.part import Part, Recipe, ShapeId
from parts.planning.plan import catalogue, shapes_of
from parts.workshop.cache import Cache
from parts.workshop.workshop import Workshop
from rules_engine.base.progress import Progress, silent


class OtherShapeError(Exception):
    """Stored parts need a file that only a model can give, and today's models differ from them."""

    def __init__(self, file_kind: str, parts: Iterable[str]) -> None:
        self.file_kind, self.parts = file_kind, list(parts)


@dataclass(frozen=True)
class Built:
    #: By the key of the recipe in the plan. A part whose files are all gone may have none.
    meshes: Mapping[str, Mesh]
    #: The STEP files that were made, by part.
    steps: Mapping[str, bytes]
    #: The parts whose files are written anew, and those of them that are new or changed shape.
    rebuilt: frozenset[str]
    new_shapes: frozenset[str]
    #: Parts that were rebuilt only so that they match a look-alike.
    for_look_alikes: frozenset[str]


def likeness_of(mesh: Mesh, cache: Cache) -> Likeness:
    return Likeness.from_data(
        cache.get_or_measure(("likeness", mesh.digest), lambda: Likeness.of(mesh))
    )


def _stored_meshes(run: RunPlan, shapes: Iterable[ShapeId]) -> dict[ShapeId, Mesh]:
    found = {
        (part, body): run.base.mesh(part) if body is None else run.base.body(part, body)
        for part, body in shapes
        if part in run.reused and (body is None or (part, body) not in run.invalid)
    }
    return {shape: mesh for shape, mesh in found.items() if mesh is not None}


def _with_look_alikes(parts: Iterable[Part], ids: Collection[str]) -> set[str]:
    parts = list(parts)
    groups = {part.alike for part in parts if part.alike and part.id in ids}
    return {part.id for part in parts if part.id in ids or part.alike in groups}


def _to_model(run: RunPlan, stored: Collection[ShapeId], rebuilt: Collection[str]) -> set[str]:
    """The parts that are rebuilt, and those that need a file which no stored mesh can give."""
    ids = set(rebuilt)
    for part in run.kit.parts:
        if run.lacks_file(part, "step") or (
            run.lacks_file(part, "stl") and (part.id, None) not in stored
        ):
            ids.add(part.id)
    for plate in run.kit.all_plates:
        if run.needs_everything or run.writes_plate(plate, rebuilt, rebuilt):
            ids |= {part for part, _ in plate.shapes.difference(stored)}
    return _with_look_alikes(run.kit.parts, ids)


def _model(
    run: RunPlan, ids: Collection[str], workshop: Workshop, progress: Progress
) -> tuple[dict[ShapeId, Recipe], dict[ShapeId, Mesh]]:
    """Today's recipes and checked meshes of these parts and their bodies."""
    settings, parts = run.kit.settings, [part for part in run.kit.parts if part.id in ids]
    if run.reused.intersection(ids):
        # The plan did not read the font or the deck for a part that it expected to reuse.
        refuse_missing(settings, missing_inputs(settings), parts)
        settings = only_inputs(settings, inputs_of(settings, (part.kind for part in parts)))
        parts = [part for part in catalogue(settings) if part.id in ids]
        recipes = shapes_of(settings, parts)
    else:
        recipes = {shape: recipe for shape, recipe in run.kit.shapes.items() if shape[0] in ids}
    # The fit test is made in the same call, so that the workers share all of the work.
    extras = run.fit_test.recipes if run.fit_test else []
    made = workshop.meshes([*recipes.values(), *extras], progress)
    meshes = {shape: made[recipe.key] for shape, recipe in recipes.items()}
    by_id = {part.id: part for part in parts}
    for (part, _), mesh in meshes.items():
        check_size(by_id[part], mesh)
    return recipes, meshes


def build(run: RunPlan, workshop: Workshop, progress: Progress = silent) -> Built:
    """Raises `OtherShapeError` rather than pair a stored mesh with a file of another shape."""
    kit, listed = run.kit, run.base.manifest.parts
    slots = kit.shapes
    stored = _stored_meshes(run, slots)
    planned = {part.id for part in kit.parts} - run.reused
    modelled = _to_model(run, stored, _with_look_alikes(kit.parts, planned))
    recipes, today = _model(run, modelled, workshop, progress)
    differing = {
        part
        for part in modelled.intersection(listed)
        if not likeness_of(today[part, None], workshop.cache).matches(listed[part].likeness)
    }
    # A part whose files are all gone cannot keep its earlier shape.
    rebuilt = planned | {part for part in differing if (part, None) not in stored}
    in_step = _with_look_alikes(kit.parts, rebuilt) & _with_look_alikes(kit.parts, differing)
    for_look_alikes, rebuilt = in_step - rebuilt, rebuilt | in_step
    new_shapes = rebuilt & (differing | (rebuilt - listed.keys()))

    unlike = differing - rebuilt
    meshes = {shape: mesh for shape, mesh in today.items() if shape[0] not in unlike}
    meshes |= {shape: mesh for shape, mesh in stored.items() if shape[0] not in rebuilt}
    for plate in kit.multi_material:
        is_needed = run.needs_everything or run.is_outdated(plate, new_shapes)
        if is_needed and (lacking := plate.shapes - meshes.keys()):
            raise OtherShapeError("multi-material plate", sorted({part for part, _ in lacking}))
    stepped = [
        part.id
        for part in kit.parts
        if run.lacks_file(part, "step") or (part.id in rebuilt and "step" in kit.settings.format)
    ]
    if clashing := [part for part in stepped if part in unlike]:
        raise OtherShapeError("STEP file", clashing)
    steps = (
        workshop.make([recipes[part, None] for part in stepped], "step", progress)
        if stepped
        else {}
    )
    # A body may share its recipe with the plain part, whose own mesh then wins.
    by_key = {slots[shape].key: meshes[shape] for shape in reversed(slots) if shape in meshes}
    return Built(
        meshes=by_key,
        steps={part: steps[recipes[part, None].key] for part in stepped},
        rebuilt=frozenset(rebuilt),
        new_shapes=frozenset(new_shapes),
        for_look_alikes=frozenset(for_look_alikes),
    )
