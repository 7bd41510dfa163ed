"""What someone who knows CadQuery can do: take a part as a solid, and change a model."""

import os
import shutil
import subprocess
import sys

import cadquery as cq
import grimp
import pytest
import trimesh

from parts import build_part
from rules_engine import InputError
from tests.support import ROOT, thorough

FROG = "parts/plouf/animals/swimmers/species/frog.py"
FROGS = "--color", "frog", "--rebuild"


def is_the_stl(solid, mesh):
    assert isinstance(solid, cq.Shape) and solid.isValid() and len(solid.Solids()) == 1
    assert solid.Volume(1e-4) == pytest.approx(mesh.volume, rel=0.005)
    assert solid.BoundingBox().zlen == pytest.approx(mesh.extents[2], abs=0.05)


@pytest.mark.parametrize(
    "name",
    ["insert-red", *thorough("coin-red", "board", "water", "trampoline", "lid", "swimmer-green-2")],
)
def test_a_part_is_the_solid_that_the_kit_prints(kit, name):
    is_the_stl(build_part(name), kit.meshes[name])


@pytest.mark.parametrize("name", ["box", *thorough("lid")])
def test_so_is_a_part_of_the_other_game(plumbs_kit, name):
    is_the_stl(build_part(name, game="plumbs"), plumbs_kit.meshes[name])


def test_settings_shape_it_and_moving_it_changes_no_other():
    usual = build_part("insert-red").move(cq.Location((0, 0, 50)))
    assert build_part("insert-red").BoundingBox().zmin == pytest.approx(0, abs=1e-3)
    assert build_part("Insert-Red", clearance=0.5).Volume() < usual.Volume()


@pytest.mark.parametrize(
    ("name", "settings", "words"),
    [
        ("lidd", {}, "did you mean 'lid'"),
        ("frogs", {}, "means 3 parts; name one of swimmer-green-1"),
        ("lid", {"clearance": 9}, "out of range"),
    ],
)
def test_a_mistake_is_named(name, settings, words):
    with pytest.raises(InputError, match=words):
        build_part(name, **settings)


class Checkout:
    """A copy of the code to edit, with a cache of its own."""

    def __init__(self, folder):
        self.folder = folder
        for package in ("parts", "rules_engine"):
            shutil.copytree(ROOT / package, folder / package)
        shutil.copy(ROOT / "cli.py", folder)

    def edit(self, file, old, new):
        text = (self.folder / file).read_text("utf-8")
        assert old in text
        (self.folder / file).write_text(text.replace(old, new, 1), "utf-8")

    def generate(self, *flags):
        command = [sys.executable, "-c", "import cli; cli.generate_parts()", *flags]
        own = {"PLOUF_CACHE_DIR": str(self.folder / "cache"), "PYTHONPATH": str(self.folder)}
        return subprocess.run(
            command, cwd=self.folder, env=os.environ | own, capture_output=True, text=True
        )


@pytest.mark.thorough
def test_a_change_works_within_the_size_limit_and_past_it_names_both(kit, tmp_path):
    checkout = Checkout(tmp_path)
    checkout.edit(FROG, "eye_height: float = 19.6", "eye_height: float = 20.1")
    assert checkout.generate(*FROGS).returncode == 0
    frog = trimesh.load_mesh(tmp_path / "output/plouf/green/swimmer-green-1.stl")
    assert frog.extents[2] - kit.meshes["swimmer-green-1"].extents[2] == pytest.approx(
        0.5, abs=0.03
    )

    checkout.edit(FROG, "head_width: float = 18.4", "head_width: float = 22")
    done = checkout.generate(*FROGS)
    assert done.returncode == 1
    assert "mm across, and its limit is 21 mm" in done.stderr and FROG in done.stderr


@pytest.mark.thorough
def test_a_translation_or_a_page_keeps_the_cached_meshes(tmp_path):
    checkout = Checkout(tmp_path)
    flags = "--part", "insert-red", "--rebuild"
    assert checkout.generate(*flags).returncode == 0
    (tmp_path / "cadquery.py").write_text("raise ImportError('no CAD')")
    checkout.edit("rules_engine/plouf/animals.toml", '"Frosch"', '"Laubfrosch"')
    checkout.edit("parts/plouf/text/de.toml", '"Deckel"', '"Klappe"')
    for page in ("parts/plouf/guide.py", "parts/customiser/app.py", "rules_engine/browser/app.py"):
        checkout.edit(page, '"""', '"""Edited. ')
    assert checkout.generate(*flags).returncode == 0
    checkout.edit("parts/shapes/press_fit.py", '"""', '"""Edited. ')
    assert "no CAD" in checkout.generate(*flags).stderr


#: Models import these for their errors, their files and their types, and take no shape from them.
SHAPING_NOTHING = (
    *("parts.planning.part", "parts.settings.kinds", "parts.settings.mentions"),
    *("rules_engine.art.fonts", "rules_engine.base.input_notes", "rules_engine.base.names"),
    *("rules_engine.errors", "rules_engine.files.paths", "rules_engine.files.reading"),
)


def test_the_build_hash_reads_all_that_the_models_import(monkeypatch):
    from parts.building import hashes

    graph = grimp.build_graph("parts", "rules_engine", cache_dir=None)
    models = graph.find_downstream_modules("parts.shapes.solids")
    models = {it for it in models if it.startswith(("parts.plouf.", "parts.plumbs."))}
    imported = models.union(*map(graph.find_upstream_modules, [*models, "parts.building.make"]))
    monkeypatch.setattr(hashes, "_hash", set)
    files = {ROOT / f"{it.replace('.', '/')}.py" for it in imported.difference(SHAPING_NOTHING)}
    assert len(files) > 60 and not files - hashes.build_hash.__wrapped__()
