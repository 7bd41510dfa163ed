import json
import shutil

import pytest

from parts.customiser.form import form_state
from parts.kit.request import Request
from parts.kit.run_plan import plan_run
from parts.settings.printers import PRINTERS, SLICERS, Area, Bed
from parts.settings.registry import AllSettings, read_values
from parts.storage.stored_kit import StoredKit
from rules_engine.errors import InputError
from tests.support import ROOT

CUTTER = (Area(0, 0, 18, 28),)
RELEASED = {
    "prusa-mini": Bed(Area(0, 0, 180, 180), 180),
    "prusa-mk3s": Bed(Area(0, 0, 250, 210), 210),
    "prusa-mk4": Bed(Area(0, 0, 250, 210), 220),
    "prusa-core-one": Bed(Area(0, 0, 250, 220), 270),
    "prusa-xl": Bed(Area(0, 0, 360, 360), 360),
    "bambu-a1-mini": Bed(Area(0, 0, 180, 180), 180),
    "bambu-a1": Bed(Area(0, 0, 256, 256), 256),
    "bambu-p1s": Bed(Area(0, 0, 256, 256), 250, CUTTER),
    "bambu-x1c": Bed(Area(0, 0, 256, 256), 250, CUTTER),
    "ender-3": Bed(Area(3, 3, 225, 225), 250),
    "ender-3-pro": Bed(Area(3, 3, 225, 225), 250),
    "ender-3-neo": Bed(Area(3, 3, 225, 225), 250),
    "ender-3-v2": Bed(Area(5, 0, 210, 220), 250),
    "ender-3-s1": Bed(Area(5, 0, 210, 220), 270),
    "ender-3-v3-se": Bed(Area(0, 0, 220, 220), 250),
    "voron-0": Bed(Area(0, 0, 120, 120), 120),
}


def settings(**typed):
    return AllSettings(**read_values(typed))


def test_released_printers_keep_their_ids_and_beds():
    assert {name: settings(printer=name).print_bed for name in RELEASED} == RELEASED


def test_no_name_belongs_to_two_printers_and_each_entry_is_sound():
    for name, printer in PRINTERS.items():
        assert {settings(printer=it).printer for it in (name, *printer.spellings)} == {name}
        assert printer.slicer in SLICERS
        assert all(map(printer.bed.area.holds, printer.bed.excluded))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Bambu Lab P1S", "bambu-p1s"),
        ("p1s", "bambu-p1s"),
        ("BambuLab X1-Carbon Combo", "bambu-x1c"),
        ("Original Prusa i3 MK3S+", "prusa-mk3s"),
        ("Creality Ender 3 V3 KE", "ender-3-v3-ke"),
        ("ender3", "ender-3"),
        ("Neptune 4+", "elegoo-neptune-4-plus"),
        ("Voron V0.2", "voron-0"),
    ],
)
def test_printers_are_named_as_people_type_them(typed, name):
    assert settings(printer=typed).printer == name


@pytest.mark.parametrize(
    ("typed", "hint"),
    [("bambu p1z", "'bambu-p1s'"), ("kobra", "'anycubic-kobra-s1'"), ("", "--help lists them")],
)
def test_an_unknown_printer_gets_the_nearest_names_and_the_way_out(typed, hint):
    with pytest.raises(InputError, match=f"unknown printer '{typed}'.*{hint}.*--bed 220x220"):
        settings(printer=typed)


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("bed", "8.5x8.5in", "215.9x215.9"),
        ("bed", '10" × 8" × 200 mm', "254x203.2x200"),
        ("bed", "22 x 22 cm", "220x220"),
        ("bed", "220x220 @ -110x-110", "220x220@-110x-110"),
        ("clearance", "0.01 inch", 0.254),
    ],
)
def test_lengths_may_be_inches(name, typed, value):
    assert read_values({name: typed}) == {name: value} == read_values({name: value})


@pytest.mark.parametrize("typed", [{"bed": "220x220in"}, {"bed": "220x220@5"}, {"scale": "1in"}])
def test_a_length_is_checked_after_its_conversion(typed):
    with pytest.raises(InputError, match=r"out of range|not a size|not a number"):
        read_values(typed)


def test_the_slicer_is_the_printers_own_unless_it_is_named():
    assert [settings(printer=p).slicer for p in (None, "p1s", "ender3")] == [
        "prusa",
        "bambu",
        "cura",
    ]
    assert "slicer" not in settings(printer="p1s").to_save
    assert settings(printer="p1s", slicer="prusa").to_save["slicer"] == "prusa"


def test_a_stored_slicer_stays_and_one_that_was_never_chosen_follows_the_printer(kit, tmp_path):
    def slicer_after(**named):
        request = Request(read_values(named), tmp_path, colors=["red"])
        return plan_run(request, StoredKit.open(tmp_path)).kit.settings.slicer

    shutil.copy(kit.folder / "manifest.json", tmp_path)
    assert kit.manifest["settings"]["slicer"] == "prusa"
    assert slicer_after(printer="a1 mini") == "bambu"
    old = json.loads((ROOT / "tests/parts/fixtures/manifest-format-1.json").read_text())
    old["settings"] |= {"printer": "bambu-a1-mini", "bed": None, "slicer": "prusa"}
    (tmp_path / "manifest.json").write_text(json.dumps(old))
    assert slicer_after() == slicer_after(printer="a1 mini") == "prusa"


def test_the_form_leaves_the_slicer_to_follow_the_printer():
    state = form_state({"printer": "bambu-p1s"})
    assert (state["printer"], state["slicer"]) == ("bambu-p1s", "")
