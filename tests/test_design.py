"""What docs/contributing.md says about the code, beyond what the import contracts hold."""

import ast
import re
import subprocess
import sys
from collections import Counter

import pytest

from parts.planning.part import Role
from parts.planning.plan import catalogue
from parts.settings.registry import AllSettings
from rules_engine.games import GAMES
from tests.support import ROOT

PACKAGES = [ROOT / "parts", ROOT / "rules_engine"]

#: Names that belong to the whole program: its own, and the settings of every game's lid.
SHARED_NAMES = re.compile(
    r"plouf[ _-]party|plouf_cache_dir|\.plouf-|lid[_-](text|font|picture)|two[_-]color[_-]lid", re.I
)
#: The names that a shared file or folder may use all the same.
EXEMPT = {
    # The list of games.
    "rules_engine/games.py": set(GAMES),
    # The card's labels, and how to read them.
    "parts/fit_test": {"coin", "lid"},
    # Help and errors: every game has a lid, and `--extruders` says what it costs.
    "parts/lettering": {"lid"},
    "parts/settings/shared.py": {"coin", "lid"},
    # The program's short name: an error handler's, a temporary folder's, the salt of a plot's ids.
    "rules_engine/command_line/streams.py": {"plouf"},
    "rules_engine/sheets/typeset.py": {"plouf"},
    "rules_engine/simulation/plot.py": {"plouf"},
}


@pytest.fixture(scope="module")
def names():
    parts = (part for game in GAMES for part in catalogue(AllSettings(game=game)))
    return {part.kind for part in parts if part.role is not Role.TRIAL} | set(GAMES)


def named_in(source, names):
    """The names that stand as a word, singular or plural, in any string but a docstring."""
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = (node for node in nodes if isinstance(node, ast.Constant))
    text = " ".join(str(node.value) for node in constants if node not in docstrings)
    words = set(re.findall(r"[a-z]+", SHARED_NAMES.sub(" ", text).lower()))
    return {name for name in names if {name, f"{name}s"} & words}


def test_shared_code_names_no_game_and_none_of_its_pieces(names):
    found = {}
    for package in PACKAGES:
        for file in package.rglob("*.py"):
            if file.relative_to(package).parts[0] not in GAMES:
                exempt = (own for path, own in EXEMPT.items() if file.is_relative_to(ROOT / path))
                found[file] = named_in(file.read_text("utf-8"), names.difference(*exempt))
    assert {file: named for file, named in found.items() if named} == {}


@pytest.mark.parametrize("package", PACKAGES, ids=lambda path: path.name)
def test_no_folder_has_many_modules(package):
    counts = Counter(file.parent for file in package.rglob("*.py"))
    assert counts[package] <= 4 and max(counts.values()) <= 15


def loaded_by(code):
    command = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


def test_help_loads_no_referee_and_no_large_library():
    heavy = {*(f"rules_engine.{game}.game" for game in GAMES), "numpy", "rich", "typst"}
    assert not heavy & loaded_by("import cli")
    assert heavy & loaded_by("from rules_engine.plouf import Game") == {"rules_engine.plouf.game"}
