"""A part keeps its stored mesh until a setting that shapes it changes."""

import os
import shlex
import shutil

import pytest
import trimesh

from parts.formats.own_meshes import plate_meshes
from parts.plouf.kids import style
from parts.validation.kit_checks import validate_kit
from rules_engine.errors import KitError
from tests.parts.kit.runs import earlier_release, report, succeeds
from tests.parts.kits import Kit, build, contents
from tests.support import run, thorough

REDS = [f"swimmer-red-{number}" for number in (1, 2, 3)]


@pytest.fixture(scope="module")
def earlier_kit(tmp_path_factory):
    return earlier_release(tmp_path_factory.mktemp("earlier"))


@pytest.fixture
def old(earlier_kit, tmp_path):
    return shutil.copytree(earlier_kit.folder, tmp_path / "old kit")


def new_stls(folder, *flags):
    """The STLs that a run adds, changes or removes."""
    before = contents(folder)
    succeeds(*flags, cwd=folder)
    after = contents(folder)
    return {it for it in before | after if it.endswith(".stl") and before.get(it) != after.get(it)}


def test_a_spare_is_the_stored_mesh_and_loads_no_cadquery(old, earlier_kit, kit, tmp_path):
    (tmp_path / "blocked").mkdir()
    (tmp_path / "blocked" / "cadquery.py").write_text("raise ImportError('it was loaded')")
    path = os.pathsep.join([str(tmp_path / "blocked"), os.environ.get("PYTHONPATH", "")])
    env = os.environ | {"PYTHONPATH": path, "PLOUF_CACHE_DIR": str(tmp_path / "empty")}
    done = run("generate-parts", "--part", "swimmer-red-2", cwd=old, env=env)
    assert done.returncode == 0, done.stderr
    height = trimesh.load_mesh(old / "spares" / "swimmer-red-2.3mf").extents[2]
    assert height == pytest.approx(earlier_kit.meshes["swimmer-red-2"].extents[2], abs=1e-3)
    assert height < kit.meshes["swimmer-red-2"].extents[2] - 0.3
    rebuilt = run("generate-parts", "--color", "red", "--rebuild", cwd=old, env=env)
    assert "it was loaded" in rebuilt.stderr


@pytest.mark.thorough
def test_only_the_settings_that_shape_a_part_rebuild_it(old):
    assert new_stls(old, "--color", "red", "--printer", "prusa-mk4") == set()
    assert new_stls(old, "--lid-text", "Mia") == {"neutral/lid.stl", "earlier/lid.stl"}
    # Its coins would take no new insert.
    succeeds("--part", "coins", "--rebuild", cwd=old)
    changed = {it for it in new_stls(old, "--clearance", "0.3") if not it.startswith("spares/")}
    assert {"neutral/board.stl", "red/insert-red.stl", "earlier/lid-2.stl"} < changed
    assert not [name for name in changed if "swimmer" in name or "coin" in name or "water" in name]
    assert not validate_kit(old, "plouf").faults


@pytest.mark.parametrize("flag", ["--rebuild", *thorough("--no-cache")])
def test_rebuilding_a_swimmer_rebuilds_its_team_and_keeps_the_old_stls(old, earlier_kit, kit, flag):
    done = report("--part", "swimmer-red-1", flag, cwd=old)
    assert [plate["parts"] for plate in done["print"]] == [REDS]
    for name in REDS:
        assert (
            contents(old / "earlier")[f"{name}.stl"]
            == contents(earlier_kit.folder / "red")[f"{name}.stl"]
        )
        assert contents(old / "red")[f"{name}.stl"] == contents(kit.folder / "red")[f"{name}.stl"]
    assert contents(old / "blue") == contents(earlier_kit.folder / "blue")
    assert not validate_kit(old, "plouf").faults


def test_a_piece_whose_files_are_gone_takes_its_look_alikes_along(old):
    (plate,) = (it["file"] for it in Kit(old).manifest["plates"] if "coin-blue" in it["parts"])
    for file in (plate, "neutral/coin-blue.stl"):
        (old / file).unlink()
    changed = new_stls(old, "--part", "coin-blue")
    assert len([name for name in changed if name.startswith("neutral/coin")]) == 6
    assert len([name for name in changed if name.startswith("spares/coin")]) == 6
    assert not validate_kit(old, "plouf").faults


def test_a_new_piece_does_not_join_look_alikes_of_another_shape(tmp_path):
    folder = earlier_release(tmp_path, parts=["swimmer-red-1"]).folder
    assert {"red/swimmer-red-1.stl", "earlier/swimmer-red-1.stl"} < new_stls(
        folder, "--part", REDS[1]
    )


@pytest.mark.parametrize("form", ["3mf", pytest.param("step", marks=pytest.mark.thorough)])
def test_a_kit_without_stls_keeps_its_shapes_too(earlier_kit, tmp_path, form):
    earlier_release(tmp_path, parts=["coins"], format=form)
    succeeds("--part", "coins", "--format", "stl", cwd=tmp_path)
    for part in Kit(tmp_path).parts.values():
        assert contents(tmp_path)[part["stl"]] == (earlier_kit.folder / part["stl"]).read_bytes()


def test_another_slicer_and_a_spare_get_the_stored_bodies(tmp_path):
    options = {"multi_material": True, "extruders": 7}
    earlier_release(tmp_path, ("coin", "inlay"), parts=["coin-red", "coin-blue"], **options)
    plate = tmp_path / "multi-material" / "coins.3mf"
    first = plate.read_bytes()
    for slicer in ("bambu", "prusa"):
        succeeds("--part", "coin-red", "--slicer", slicer, cwd=tmp_path)
        assert (plate.read_bytes() == first) == (slicer == "prusa")
    spare = plate_meshes((tmp_path / "spares" / "coin-red.3mf").read_bytes())
    assert len(spare) == 2
    assert all(mesh.digest == plate_meshes(first)[name].digest for name, mesh in spare.items())
    succeeds("--no-multi-material", cwd=tmp_path)
    assert (tmp_path / "earlier" / "coins.3mf").read_bytes() == first


def test_one_rerun_repairs_an_earlier_kit_without_changing_a_shape(old):
    succeeds(cwd=old)
    before = contents(old)
    for name in (
        "red/red.3mf",
        "blue/swimmer-blue-1.stl",
        "rules.pdf",
        "extras/fit-test/fit-test.3mf",
    ):
        (old / name).unlink()
    findings = validate_kit(old, "plouf")
    (remedy,) = findings.remedies
    assert len(findings.faults) == 4
    succeeds(*shlex.split(remedy.command)[1:], cwd=old.parent)
    assert contents(old) == before


def test_an_engraving_deeper_than_its_floor_is_never_written(tmp_path, monkeypatch):
    monkeypatch.setattr(style, "_PAINT_DEPTH", 4.7)
    with pytest.raises(KitError, match=r"coin-red is 0\.50 mm below the bed"):
        build(tmp_path, parts=["coin-red"], style="kids", coins="paint")
    assert contents(tmp_path) == {}


def test_colouring_an_earlier_kit_rebuilds_the_parts_with_their_bodies(tmp_path, kit):
    earlier_release(tmp_path, colors=["red", "green"])
    assert {f"earlier/{name}.stl" for name in REDS} < new_stls(
        tmp_path, "--color", "red", "--details", "eyes"
    )
    coloured = trimesh.load_mesh(tmp_path / "multi-material" / "swimmers-red.3mf")
    assert coloured.extents[2] == pytest.approx(Kit(tmp_path).meshes[REDS[0]].extents[2], abs=0.01)
