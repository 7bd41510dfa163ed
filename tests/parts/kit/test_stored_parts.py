"""A stored part is data: a run changes only what it was asked for, whichever release made it."""

import os
import shlex
import shutil

import pytest
import trimesh

from parts.formats.own_meshes import plate_meshes, stl_mesh
from parts.planning import packing
from parts.planning.design import design_of
from parts.validation.kit_checks import validate_kit
from tests.parts.kit.runs import commands_in, earlier_release, generate, guide_text, succeeds
from tests.parts.kits import Kit, build, contents
from tests.support import run

REDS = [f"swimmer-red-{number}" for number in (1, 2, 3)]
DOCUMENTS = {"manifest.json", "print-guide.pdf", "preview.html", "preview.png", "settings.toml"}


@pytest.fixture(scope="module")
def earlier_kit(tmp_path_factory):
    return earlier_release(tmp_path_factory.mktemp("earlier"))


@pytest.fixture
def old(earlier_kit, tmp_path):
    return shutil.copytree(earlier_kit.folder, tmp_path / "old kit")


def changes(folder, *flags):
    """The files apart from the documents that a run adds, changes or removes, and its notes."""
    before = contents(folder)
    notes = succeeds(*flags, "-o", folder, cwd=folder.parent)
    after = contents(folder)
    return {
        name for name in before | after if before.get(name) != after.get(name)
    } - DOCUMENTS, notes


def entries(folder):
    lines = (folder / "manifest.json").read_text().splitlines()
    return {line for line in lines if '"likeness"' in line}


def on_plate(path, part):
    (mesh,) = (m for name, m in trimesh.load_scene(path).geometry.items() if name == part)
    return mesh


def test_a_spare_is_the_stored_mesh_and_loads_no_cadquery(old, earlier_kit, kit, tmp_path):
    (tmp_path / "blocked").mkdir()
    (tmp_path / "blocked" / "cadquery.py").write_text("raise ImportError('it was loaded')")
    path = os.pathsep.join([str(tmp_path / "blocked"), os.environ.get("PYTHONPATH", "")])
    env = os.environ | {"PYTHONPATH": path, "PLOUF_CACHE_DIR": str(tmp_path / "empty")}
    before, listed = contents(old), entries(old)
    (old / "red" / "swimmer-red-2.stl").unlink()
    done = run("generate-parts", "--part", "swimmer-red-2", "-o", old, env=env)
    assert done.returncode == 0, done.stderr
    after = contents(old)
    assert {name for name in after if after[name] != before.get(name)} - DOCUMENTS == {
        "red/swimmer-red-2.3mf"
    }
    assert entries(old) == listed
    height = on_plate(old / "red" / "swimmer-red-2.3mf", "swimmer-red-2").extents[2]
    assert height == pytest.approx(earlier_kit.meshes["swimmer-red-2"].extents[2], abs=1e-3)
    assert height < kit.meshes["swimmer-red-2"].extents[2] - 0.3
    assert "it was loaded" in run("generate-parts", "--color", "red", "-o", old, env=env).stderr


def test_a_colour_is_built_with_todays_models_and_its_old_stls_are_kept(old, earlier_kit, kit):
    changed, notes = changes(old, "--color", "red")
    stls = {f"{folder}/{name}.stl" for folder in ("red", "earlier") for name in REDS}
    assert changed == {"red/red.3mf", *stls}
    assert "The shape of swimmer-red-1, swimmer-red-2, swimmer-red-3 has changed" in notes
    for name in REDS:
        assert (old / "earlier" / f"{name}.stl").read_bytes() == (
            earlier_kit.folder / "red" / f"{name}.stl"
        ).read_bytes()
        assert (old / "red" / f"{name}.stl").read_bytes() == (
            kit.folder / "red" / f"{name}.stl"
        ).read_bytes()
    assert not validate_kit(old, "plouf").faults
    for color in ("red", "blue"):
        shutil.copy(old / color / f"swimmer-{color}-1.stl", old / color / f"swimmer-{color}-2.stl")
    shutil.copy(old / "earlier" / "swimmer-red-3.stl", old / "red")
    assert len(validate_kit(old, "plouf").faults) == 3


@pytest.mark.parametrize(
    ("part", "folder", "plate", "count"),
    [("swimmer-red-2", "red", "red.3mf", 3), ("coin-blue", "neutral", "neutral-3.3mf", 6)],
)
def test_a_piece_that_changes_shape_takes_its_look_alikes_along(
    old, kit, part, folder, plate, count
):
    (old / folder / f"{part}.stl").unlink()
    (old / folder / plate).unlink()
    changed, notes = changes(old, "--part", part)
    rebuilt = {name for name in changed if name.startswith(folder) and name.endswith(".stl")}
    assert len(rebuilt) == count and f"{folder}/{plate}" in changed
    assert all((old / name).read_bytes() == (kit.folder / name).read_bytes() for name in rebuilt)
    assert "had to be rebuilt too" in notes and "must look alike" in notes
    assert not validate_kit(old, "plouf").faults


def test_a_new_piece_does_not_join_look_alikes_of_another_shape(tmp_path, kit):
    earlier_release(tmp_path / "kit", parts=["swimmer-red-1"])
    changed, notes = changes(tmp_path / "kit", "--part", "swimmer-red-2")
    assert {"red/swimmer-red-1.stl", "red/swimmer-red-1.3mf", "earlier/swimmer-red-1.stl"} < changed
    assert "swimmer-red-1 had to be rebuilt too" in notes


def test_a_rebuilt_piece_of_the_same_shape_changes_nothing_else(folder):
    (folder / "red" / "swimmer-red-2.stl").unlink()
    (folder / "red" / "red.3mf").write_text("a slicer's project")
    changed, notes = changes(folder, "--part", "swimmer-red-2")
    assert changed == {"red/swimmer-red-2.stl", "red/swimmer-red-2.3mf"} and "too" not in notes


def test_a_new_printer_lays_out_the_stored_meshes_and_a_new_text_rebuilds_the_lid(old):
    listed = entries(old)
    changed, _ = changes(old, "--part", "insert-red", "--printer", "prusa-mk4")
    assert "green/green.3mf" in changed and entries(old) == listed
    assert not [name for name in changed if name.endswith(".stl")]
    assert not validate_kit(old, "plouf").faults
    changed, _ = changes(old, "--part", "insert-red", "--lid-text", "Mia")
    (plate,) = (p["file"] for p in Kit(old).manifest["plates"] if "lid" in p["parts"])
    assert changed == {"neutral/lid.stl", "earlier/lid.stl", plate}


def test_a_kit_of_only_3mf_files_gives_the_same_spares_and_pictures(earlier_kit, tmp_path):
    folder = earlier_release(tmp_path / "kit", format="3mf").folder
    picture = (folder / "preview.png").read_bytes()
    changed, _ = changes(folder, "--part", "coin-red", "--format", "stl")
    assert "red/red.3mf" not in changed and (folder / "preview.png").read_bytes() == picture
    for part in earlier_kit.parts.values():
        assert (folder / part["stl"]).read_bytes() == (
            earlier_kit.folder / part["stl"]
        ).read_bytes()


def test_shared_plates_keep_their_parts_when_a_model_changes_size(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(packing, "GAPS", (14.0, 12.0))
        before = earlier_release(tmp_path / "kit", one_filament=True).manifest["plates"]
    today = build(tmp_path / "today", one_filament=True).manifest["plates"]
    assert [plate["parts"] for plate in today] != [plate["parts"] for plate in before]
    assert changes(tmp_path / "kit", "--part", "lid")[0] == {"neutral/lid.3mf"}


def test_another_slicer_gets_the_stored_bodies(tmp_path):
    folder = tmp_path / "kit"
    earlier_release(folder, ("coin", "inlay"), parts=["coin-red", "coin-blue"], multi_material=True)
    plate = folder / "multi-material" / "coins.3mf"
    first = plate.read_bytes()
    # The plain plate names the coins' solid floors in the slicer's own words.
    assert changes(folder, "--part", "coin-red,coin-blue", "--slicer", "bambu")[0] == {
        "multi-material/coins.3mf",
        "neutral/coin-red-and-1-more.3mf",
    }
    assert len(plate_meshes(plate.read_bytes())) == 4
    changes(folder, "--part", "coin-red,coin-blue", "--slicer", "prusa")
    assert plate.read_bytes() == first


@pytest.mark.parametrize("flags", [["--format", "step"], ["--multi-material"]], ids=" ".join)
def test_a_file_from_todays_model_is_never_paired_with_another_shape(tmp_path, flags):
    folder = earlier_release(tmp_path / "kit", parts=["coin-red"], style="kids").folder
    before = contents(folder)
    code, error = generate("--part", "coin-red", *flags, "-o", folder, cwd=tmp_path)
    assert code == 2 and "a different shape" in error and contents(folder) == before
    (command,) = commands_in(error)
    succeeds(*command, cwd=tmp_path)
    assert (folder / "earlier" / "coin-red.stl").read_bytes() == before["neutral/coin-red.stl"]
    assert [name for name in contents(folder) if name.endswith((".step", "coins.3mf"))]


def test_the_filament_swap_is_measured_on_the_stored_lid(tmp_path):
    lid = build(tmp_path, parts=["lid"])
    mesh = stl_mesh((tmp_path / "neutral" / "lid.stl").read_bytes())
    thicker = type(mesh)(mesh.vertices * (1, 1, 2), mesh.faces)
    (usual,), (other,) = (
        design_of("plouf").swaps(lid.settings, {"lid": m}) for m in (mesh, thicker)
    )
    assert other.layer - 1 == 2 * (usual.layer - 1)
    assert f"Layer {usual.layer}, at {usual.height:g} mm" in guide_text(tmp_path)


def test_validate_repairs_an_earlier_kit_without_changing_a_shape(old):
    before = contents(old)
    for name in (
        "red/red.3mf",
        "blue/swimmer-blue-1.stl",
        "rules.pdf",
        "extras/fit-test/fit-test.3mf",
    ):
        (old / name).unlink()
    findings = validate_kit(old, "plouf")
    assert len(findings.faults) == 4
    for remedy in findings.remedies:
        succeeds(*shlex.split(remedy.command)[1:], cwd=old.parent)
    assert not validate_kit(old, "plouf").faults
    assert {name: data for name, data in before.items() if "/" in name}.items() <= contents(
        old
    ).items()


def test_parts_whose_files_are_gone_stay_gone(old):
    shutil.rmtree(old / "green")
    assert changes(old, "--part", "swimmer-red-1")[0] == {"red/swimmer-red-1.3mf"}


DECK = "name,type,color,shape,points,count\na,pipe,red,bend,100,{}\n"


def test_an_edited_deck_changes_the_box_only_when_the_box_is_asked_for(tmp_path):
    (deck := tmp_path / "deck.csv").write_text(DECK.format(40))
    folder = build(tmp_path / "kit", game="plumbs", deck=deck).folder
    scenes, picture = Kit(folder).manifest["scenes"], (folder / "preview.png").read_bytes()
    deck.write_text(DECK.format(70))
    for _ in range(2):
        changed, notes = changes(folder, "--game", "plumbs", "--part", "lid")
        assert changed <= {"neutral/lid.3mf"} and "The deck has changed" in notes
    assert (
        Kit(folder).manifest["scenes"] == scenes
        and (folder / "preview.png").read_bytes() == picture
    )
    findings = validate_kit(folder, "plumbs")
    assert not findings.faults and "deck.csv has changed" in findings.notes[0]
    (command,) = commands_in(notes)
    changed, notes = changes(folder, *command)
    assert {"neutral/box.stl", "earlier/box.stl", "cards.pdf"} < changed and "deck has" not in notes
    assert Kit(folder).manifest["scenes"] != scenes and not validate_kit(folder, "plumbs").notes
