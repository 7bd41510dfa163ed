"""What docs/design.md says about the code, beyond what the import contracts hold."""

import ast
import subprocess
import sys

import pytest

from parts.planning.part import Role
from parts.planning.plan import catalogue
from parts.plouf import design as plouf_design
from parts.settings.registry import AllSettings
from rules_engine.core.components import Component
from rules_engine.games import GAMES
from tests.support import ROOT

PACKAGES = [ROOT / "parts", ROOT / "rules_engine"]


def strings_in(source):
    nodes = ast.walk(ast.parse(source))
    return {node.value for node in nodes if isinstance(node, ast.Constant)}


def test_shared_code_names_no_game_and_none_of_its_pieces():
    parts = (part for game in GAMES for part in catalogue(AllSettings(game=game)))
    names = {part.kind for part in parts if part.role is not Role.TRIAL} | set(GAMES)
    assert strings_in('if part.kind in ("coin", "x"): pass') & names == {"coin"}
    # These register the games, engrave two words on a card, and salt a plot's ids.
    exempt = {ROOT / "rules_engine" / "games.py", ROOT / "parts" / "fit_test" / "model.py"}
    exempt.add(ROOT / "rules_engine" / "simulation" / "plot.py")
    for package in PACKAGES:
        for file in set(package.rglob("*.py")) - exempt:
            if file.relative_to(package).parts[0] not in GAMES:
                assert not strings_in(file.read_text("utf-8")) & names, file


@pytest.mark.parametrize("package", PACKAGES, ids=lambda path: path.name)
def test_few_modules_lie_loose(package):
    assert 0 < len(list(package.glob("*.py"))) <= 4


def loaded_by(code):
    command = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


def test_help_loads_no_referee_and_no_large_library():
    heavy = {*(f"rules_engine.{game}.game" for game in GAMES), "numpy", "rich", "typst"}
    assert not heavy & loaded_by("import cli")
    assert heavy & loaded_by("from rules_engine.plouf import Game") == {"rules_engine.plouf.game"}


def test_a_component_without_a_model_is_not_made_as_something_else(monkeypatch):
    monkeypatch.setattr(plouf_design, "COMPONENTS", [Component("die", "die")])
    with pytest.raises(NotImplementedError, match="die has no model"):
        catalogue(AllSettings())
