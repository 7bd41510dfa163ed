"""From a recipe to a checked mesh or a STEP file. Importing this loads CadQuery."""

import importlib
import re
import tempfile
from pathlib import Path

import cadquery as cq
from OCP.Message import Message, Message_Gravity

from parts.mesh.check import mesh_faults
from parts.mesh.mesh import Mesh
from parts.mesh.tessellate import DEFLECTION, tessellate
from parts.planning.part import Recipe
from parts.shapes.limits import MESH_TOLERANCE
from rules_engine.errors import KitError

_WAY_OUT = "Try a slightly different --scale or --lid-text, and please report this."

# The STEP writer would print its statistics in the middle of our own output.
for _printer in Message.DefaultMessenger_s().Printers():
    _printer.SetTraceLevel(Message_Gravity.Message_Fail)


def solid_of(recipe: Recipe) -> cq.Shape:
    shape: cq.Shape = getattr(importlib.import_module(recipe.module), recipe.function)(
        *recipe.arguments
    )
    return shape


def checked_mesh(shape: cq.Shape, name: str, deflection: float = DEFLECTION) -> Mesh:
    """Only an inlay, which comes as a compound, may be several bodies."""
    mesh, deviation = tessellate(shape, deflection)
    if deviation > MESH_TOLERANCE:
        # On a copy, so that the faces which other parts share keep their own triangles.
        mesh, deviation = tessellate(shape.copy(), deflection / 2)
    faults = mesh_faults(mesh, one_body=not isinstance(shape, cq.Compound))
    if deviation > MESH_TOLERANCE:
        faults.append(f"it strays {deviation:.3f} mm from its solid")
    if faults:
        raise KitError(
            f"the {name} failed its checks, so nothing was written: {'; '.join(faults)}. "
            + _WAY_OUT
        )
    return mesh


def _step(shape: cq.Shape, name: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "part.step"
        shape.exportStep(str(path))
        text = path.read_text() if path.exists() else ""
    if not text.rstrip().endswith("END-ISO-10303-21;"):
        raise KitError(f"cannot write a STEP file in {tempfile.gettempdir()}; is the disk full?")
    # The time of day and a running count would make each run's bytes differ.
    text = re.sub(r"\d{4}-\d\d-\d\dT[\d:]{8}", "2000-01-01T00:00:00", text, count=1)
    return re.sub(r"\s*'Open CASCADE STEP translator [^']*'", f"'{name}'", text).encode()


def make(recipe: Recipe, form: str) -> bytes:
    try:
        shape = solid_of(recipe)
    except Exception as error:  # The CAD kernel's errors share no base class, and do not pickle.
        raise KitError(
            f"the {recipe.function} could not be modelled: {error!r}. {_WAY_OUT}"
        ) from None
    if form == "step":
        return _step(shape, recipe.function)
    return checked_mesh(shape, recipe.function).to_bytes()
