"""Hashes of our code and libraries, by which a cached or a stored result is known to be ours."""

import hashlib
import importlib.metadata
import platform
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from rules_engine.games import GAMES

_ROOT = Path(__file__).parents[2]
_LIBRARIES = (
    "cadquery",
    "cadquery-ocp",
    "font-fredoka-one",
    "fonttools",
    "manifold3d",
    "numpy",
    "pillow",
    "scipy",
    "shapely",
)
#: The models, what they are built with, and what gives them their arguments.
_MESH_CODE = (
    *(f"parts/{it}/**/*.py" for it in (*GAMES, "fit_test", "lettering", "pictures")),
    *(f"parts/{it}/*.py" for it in ("mesh", "sculpting", "shapes")),
    "parts/building/make.py",
    "parts/building/step.py",
    "parts/settings/print_limits.py",
    *(f"rules_engine/base/{it}.py" for it in ("emblems", "geometry", "palette")),
    "rules_engine/*/layout.py",
    "rules_engine/*/sheets/strips.py",
    "rules_engine/sheets/options.py",
)
#: These lie among a game's models, and only draw its pages.
_PAGES = ("guide.py", "repairs.py", "details_picture.py", "pictures.py", "on_paper.py")


def _hash(files: Iterable[Path]) -> str:
    versions = [importlib.metadata.version(name) for name in _LIBRARIES]
    digest = hashlib.sha256(repr((versions, sys.platform, platform.machine())).encode())
    for path in sorted(files):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:16]


@cache
def build_hash() -> str:
    """Stands for all that shapes a mesh besides its recipe. No text or page changes it."""
    return _hash(it for each in _MESH_CODE for it in _ROOT.glob(each) if it.name not in _PAGES)


@cache
def code_hash() -> str:
    """Stands for all of our code, and its tables of printers."""
    patterns = "parts/**/*.py", "rules_engine/**/*.py", "parts/settings/**/*.toml"
    return _hash(it for each in patterns for it in _ROOT.glob(each))
