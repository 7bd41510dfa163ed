"""Writing a solid as a STEP file, which is read back to check it."""

import math
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

import cadquery as cq
from OCP.Message import Message as KernelMessage
from OCP.Message import Message_Gravity
from OCP.ShapeUpgrade import ShapeUpgrade_ShapeDivideClosed

from rules_engine.errors import KitError

#: Shares of the volume. The cat's smile is a thousandth.
_ACCURACY, _TOLERANCE = 1e-5, 2e-4

# The writer would print its statistics in the middle of our own output.
for _printer in KernelMessage.DefaultMessenger_s().Printers():
    _printer.SetTraceLevel(Message_Gravity.Message_Fail)


def _versions(shape: cq.Shape) -> Iterator[cq.Shape]:
    yield shape
    # Of a face that goes right round a closed surface, a reader may take the wrong side.
    divider = ShapeUpgrade_ShapeDivideClosed(shape.wrapped)
    divider.Perform()
    yield cq.Shape.cast(divider.Result())


def _text(shape: cq.Shape, name: str) -> str:
    volume = shape.Volume(_ACCURACY)
    for version in _versions(shape):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "part.step"
            version.exportStep(str(path))
            text = path.read_text() if path.exists() else ""
            if not text.rstrip().endswith("END-ISO-10303-21;"):
                where = tempfile.gettempdir()
                raise KitError(f"cannot write a STEP file in {where}; is the disk full?")
            read = cq.importers.importStep(str(path)).findSolid()
        if math.isclose(read.Volume(_ACCURACY), volume, rel_tol=_TOLERANCE):
            return text
    raise KitError(f"the {name}'s STEP file opens as another shape; use its STL or 3MF")


def step_file(shape: cq.Shape, name: str) -> bytes:
    text = _text(shape, name)
    # The time of day and a running count would make each run's bytes differ.
    text = re.sub(r"\d{4}-\d\d-\d\dT[\d:]{8}", "2000-01-01T00:00:00", text, count=1)
    return re.sub(r"\s*'Open CASCADE STEP translator [^']*'", f"'{name}'", text).encode()
