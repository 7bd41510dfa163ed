"""What a project holds, shown on plates of plain blocks."""

import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from parts.formats.bambu_project import MOST_PLATES, project_filaments
from parts.guide.facts import Swap
from parts.planning.plates import Plate
from tests.parts import slicers
from tests.parts.bambu import engine
from tests.parts.bambu.blocks import block, settings_for
from tests.parts.bambu.projects import MODEL_SETTINGS, PROJECT_SETTINGS, written

MESHES = {}
NAMES = {
    "Zoë & <Léo>: 1/2": "Zoë & Léo 1 2",
    "l'été \"*?|\\\x00\n\ud800\uffff 蟹 🦀": "l'été 蟹 🦀",
    "x" * 300: "x" * 80,
}


def plain(spool, **more):
    return Plate(f"{spool}.3mf", (spool,), (block(spool, [spool], 90, 90, MESHES),), **more)


def named(folder):
    plates = [plain(spool) for spool in ("red", "blue", "red")]
    return written(folder, plates, MESHES, settings_for(), list(NAMES))


def test_it_is_a_valid_3mf_and_the_same_each_time(tmp_path):
    first = named(tmp_path).file.read_bytes()
    assert named(tmp_path).file.read_bytes() == first
    slicers.lib3mf_finds_nothing_wrong(tmp_path / "kit.3mf")


def test_names_stay_text_without_what_bambu_studio_refuses(tmp_path):
    config = ElementTree.fromstring(named(tmp_path).stored(MODEL_SETTINGS))
    names = [it.get("value") for it in config.findall("plate/metadata[@key='plater_name']")]
    assert names == list(NAMES.values())


@pytest.mark.bambu
def test_the_engine_reads_the_names(tmp_path):
    plates = engine.sliced(named(tmp_path).file)["plates"]
    assert [plate["name"] for plate in plates] == list(NAMES.values())


def test_spools_keep_their_slots_if_a_plate_lists_them_all():
    slots = ("green", "blue", "neutral", "red")
    plates = [plain("red"), plain("blue"), plain("red")]
    assert project_filaments(plates) == ("red", "blue")
    assert project_filaments([replace(plate, filaments=slots) for plate in plates]) == slots


def test_one_filament_is_one_project_filament(tmp_path):
    project = written(tmp_path, [plain("any")] * 2, MESHES, settings_for(one_filament=True))
    stored = json.loads(project.stored(PROJECT_SETTINGS))
    assert len(stored["filament_colour"]) == 1 and stored["flush_volumes_matrix"] == ["0"]


@pytest.mark.parametrize(("printer", "count"), [("prusa-mk4", 1), ("bambu-a1", MOST_PLATES + 1)])
def test_what_bambu_studio_cannot_open_is_not_written(tmp_path, printer, count):
    with pytest.raises(ValueError, match="a project needs"):
        written(tmp_path, [plain("red")] * count, MESHES, settings_for(printer))


@pytest.mark.bambu
def test_each_object_is_on_its_plate_on_an_oblong_bed(tmp_path):
    corners = [(10, 10), (320, 10), (10, 310), (320, 310), (165, 160)]
    plates = [
        Plate("red.3mf", ("red",), (block(f"block-{n}", ["red"], x, y, MESHES),))
        for n, (x, y) in enumerate(corners)
    ]
    project = written(tmp_path, plates, MESHES, settings_for("bambu-a2l"))
    found = [plate["objects"] for plate in engine.sliced(project.file)["plates"]]
    assert found == [list(plate.part_ids) for plate in plates]


@pytest.mark.bambu
def test_a_change_before_the_first_layer_picks_the_spool_and_needs_no_pause(tmp_path):
    swaps = (Swap("red", 1, 0.2, "blue"), Swap("red", 4, 0.8, "red"))
    plate = replace(plain("red", swaps=swaps), filaments=("red", "blue"))
    (report,) = engine.sliced(written(tmp_path, [plate], MESHES, settings_for()).file)["plates"]
    assert report["filaments"] == [2] and engine.pauses(engine.gcode_of(report)) == [(4, 0.8)]


@pytest.mark.bambu
@pytest.mark.parametrize("printer", ["bambu-a1-mini", "bambu-p1s"])
def test_the_flush_volumes_are_those_of_the_engines_formula(tmp_path, printer):
    settings = settings_for(printer, details="eyes")
    project = written(tmp_path, [plain(it) for it in settings.spool_colors], MESHES, settings)
    stored = json.loads(project.stored(PROJECT_SETTINGS))
    flags = ["--printer", stored["printer_settings_id"], "--filament"]
    flags += [stored["filament_settings_id"][0], "--colors", ",".join(stored["filament_colour"])]
    alone = written(tmp_path, [plain("red")], MESHES, settings)
    (report,) = engine.sliced(alone.file, "--as", "geometry", *flags)["plates"]
    own = re.findall(r"\d+", engine.setting(engine.gcode_of(report), "flush_volumes_matrix"))
    assert len(own) >= 64
    ours = list(map(int, stored["flush_volumes_matrix"]))
    assert ours == pytest.approx(list(map(int, own)), abs=1)
