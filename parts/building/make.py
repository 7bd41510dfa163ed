"""From a recipe to a checked mesh or a STEP file. Importing this loads CadQuery."""

import importlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeAlias

import cadquery as cq
import numpy as np

from parts.building.step import step_file
from parts.mesh.check import mesh_faults
from parts.mesh.mesh import Mesh
from parts.mesh.tessellate import DEFLECTION, tessellate_closely
from parts.planning.part import Recipe
from parts.sculpting.color_bodies import ColorBody, color_body_mesh
from parts.sculpting.csg import Csg
from parts.sculpting.csg_mesh import PIECE_TOLERANCE, csg_mesh
from parts.settings.mentions import Flag
from parts.shapes.limits import MESH_TOLERANCE
from parts.shapes.solids import only_solid
from rules_engine.errors import KitError, Message

Model: TypeAlias = cq.Shape | Csg | ColorBody

_WAY_OUT = Message(
    "Try a slightly different {size} or {text}, and please report this.",
    size=Flag("scale"),
    text=Flag("lid_text"),
)
_VOLUME_ACCURACY = 1e-4
#: A finer mesh deviates less, and has its slivers in other places.
_REFINEMENTS = (1, 0.85, 0.7, 0.55, 0.4)


def model_of(recipe: Recipe) -> Model:
    function = getattr(importlib.import_module(recipe.module), recipe.function)
    model: Model = function(*recipe.arguments)
    return model


def _exact(tree: Csg) -> cq.Solid:
    """The CAD kernel may lose a piece without a word, so its result is held to the mesh."""
    solid = only_solid(tree.solid)
    if not solid.isValid():
        raise ValueError("its pieces were not joined into a valid solid")
    mesh, _ = csg_mesh(tree)
    area = np.linalg.norm(mesh.crosses, axis=1).sum() / 2
    if abs(solid.Volume(_VOLUME_ACCURACY) - mesh.volume) > area * MESH_TOLERANCE:
        raise ValueError("its solid and its mesh differ in volume")
    return solid


@contextmanager
def _modelling(recipe: Recipe) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # The CAD kernel's errors share no base class, and do not pickle.
        template = "the {name} could not be modelled: {cause}. {advice}"
        message = Message(template, name=recipe.function, cause=repr(error), advice=_WAY_OUT)
        raise KitError(message) from error


def solid_of(recipe: Recipe) -> cq.Shape:
    with _modelling(recipe):
        model = model_of(recipe)
        assert not isinstance(model, ColorBody), "only whole parts have an exact form"
        return _exact(model) if isinstance(model, Csg) else model


def _meshed(shape: Model, deflection: float, share: float) -> tuple[Mesh, float]:
    """With this share of the usual tolerance."""
    if isinstance(shape, Csg):
        return csg_mesh(shape, share * PIECE_TOLERANCE)
    if isinstance(shape, ColorBody):
        return color_body_mesh(shape, share * PIECE_TOLERANCE)
    return tessellate_closely(shape if share == 1 else shape.copy(), share * deflection)


def checked_mesh(shape: Model, name: str, deflection: float = DEFLECTION) -> Mesh:
    """Refined until it passes. Only a colour body, or an inlay, may be in several pieces."""
    for share in _REFINEMENTS:
        mesh, deviation = _meshed(shape, deflection, share)
        faults = mesh_faults(mesh, one_body=not isinstance(shape, cq.Compound | ColorBody))
        if deviation > MESH_TOLERANCE:
            faults.append(f"it deviates by {deviation:.3f} mm from its solid")
        if not faults:
            return mesh
    template = "the {name} failed its checks, so nothing was written: {cause}. {advice}"
    raise KitError(Message(template, name=name, cause="; ".join(faults), advice=_WAY_OUT))


def make(recipe: Recipe, form: str) -> bytes:
    if form == "step":
        return step_file(solid_of(recipe), recipe.function)
    with _modelling(recipe):
        model = model_of(recipe)
    return checked_mesh(model, recipe.function).to_bytes()
