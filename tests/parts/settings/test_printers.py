import json
import shutil
from dataclasses import replace

import pytest
import shapely

from parts import generate_kit
from parts.customiser.form import form_state
from parts.kit.jobs.options import settings_for
from parts.kit.jobs.request import Request
from parts.settings.hardware.beds import Area, Bed
from parts.settings.hardware.printers import PRINTERS, SLICERS
from parts.settings.registry import AllSettings, read_values
from parts.slicing.own_profile import read_profile
from parts.storage.stored_kit import StoredKit, read_config
from parts.validation.kit_checks import validate_kit
from rules_engine.errors import InputError
from tests.parts.kits import plan_for
from tests.parts.slicers import cura_definitions
from tests.parts.stock_profile import export_stock_profile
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


@pytest.fixture
def released(tmp_path):
    """Gives a folder with a manifest of the first release, for a printer and other settings."""

    def folder(**changes):
        old = json.loads((ROOT / "tests/parts/fixtures/manifest-format-1.json").read_text())
        old["settings"] |= {"bed": None} | changes
        (tmp_path / "manifest.json").write_text(json.dumps(old))
        return tmp_path

    return folder


def test_a_released_kit_keeps_its_printers_bed(released):
    stored = {name: StoredKit.open(released(printer=name)).made_with for name in RELEASED}
    assert {name: AllSettings(**it).print_bed for name, it in stored.items()} == RELEASED


def test_a_saved_settings_file_keeps_it_too(tmp_path):
    heading = "# Make this kit with: generate-parts --config FILE"
    (tmp_path / "kit.toml").write_text(f'{heading}\nprinter = "ender-3"')
    saved = AllSettings(**read_config(tmp_path / "kit.toml"))
    assert (saved.print_bed, saved.used_slicer) == (RELEASED["ender-3"], "cura")


def test_a_kit_keeps_its_bed_and_its_whole_deck_when_the_printers_entry_changes(
    tmp_path, monkeypatch
):
    folder, named = tmp_path / "kit", {"printer": "ender-3-pro", "scale": 1.4}
    with monkeypatch.context() as patch:
        was = replace(PRINTERS["ender-3-pro"], bed=RELEASED["ender-3-pro"])
        patch.setitem(PRINTERS, "ender-3-pro", was)
        generate_kit(folder, parts=["board"], **named)
    assert "board-1" in [part.id for part in plan_for(read_values(named)).parts]

    for flags in (named, {}):
        generate_kit(folder, parts=["board", "insert-red"], **flags)
        manifest = json.loads((folder / "manifest.json").read_text())
        assert [part["id"] for part in manifest["parts"]] == ["board", "insert-red"]
        assert manifest["printer_bed"] == "225x225x250@3x3"
        assert read_values(manifest["settings"])["printer"] == "ender-3-pro"
    again = AllSettings(**read_config(folder / "settings.toml"))
    assert (again.print_bed, again.used_slicer) == (was.bed, "cura")
    assert all("missing from the kit" in it for it in validate_kit(folder, "plouf").faults)


@pytest.mark.parametrize(
    ("name", "preset", "definition"),
    [
        ("ender-3", "Ender-3", "ender3"),
        ("ender-3-v2", "Ender-3 V2", "ender3"),
        ("ender-3-pro", "Ender-3 Pro", "ender3pro"),
    ],
)
def test_an_ender_3s_bed_lies_within_prusaslicers_and_curas(tmp_path, name, preset, definition):
    bed, presets = PRINTERS[name].bed, {"printer": f"Creality {preset} (0.4 mm nozzle)"}
    profile = read_profile(export_stock_profile(tmp_path / "own.ini", presets, "Creality"))
    assert Bed.from_setting(profile.supplied["bed"]).holds(bed)
    path = cura_definitions() / f"creality_{definition}.def.json"
    cura = {k: v.get("default_value") for k, v in json.loads(path.read_text())["overrides"].items()}
    whole = Area(0, 0, cura["machine_width"], cura["machine_depth"])
    assert whole.holds(bed.area)
    for clip in cura.get("machine_disallowed_areas", ()):
        zone = shapely.affinity.translate(shapely.Polygon(clip), *whole.middle)
        assert not zone.intersects(shapely.Polygon(bed.corners))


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
        ("A1 mini + AMS lite", "bambu-a1-mini"),
        ("P1S (with AMS 2 Pro)", "bambu-p1s"),
        ("MK3S+ MMU2S", "prusa-mk3s"),
        ("Original Prusa i3 MK3S+", "prusa-mk3s"),
        ("Creality Ender 3 V3 KE", "ender-3-v3-ke"),
        ("ender3", "ender-3"),
        ("CORE One+", "prusa-core-one"),
        ("Prusa MK3.9S", "prusa-mk3-9"),
        ("Neptune 4+", "elegoo-neptune-4-plus"),
        ("Voron V0.2", "voron-0"),
    ],
)
def test_printers_are_named_as_people_type_them(typed, name):
    assert settings(printer=typed).printer == name


@pytest.mark.parametrize(
    ("typed", "hint"),
    [("bambu p1z", "'bambu-p1s'"), ("kobra", "'anycubic-kobra-s1'"), ("zzzz", "--help lists them")],
)
def test_an_unknown_printer_gets_the_nearest_names_and_the_way_out(typed, hint):
    with pytest.raises(InputError, match=f"unknown printer '{typed}'.*{hint}.*--bed 220x220"):
        settings(printer=typed)


@pytest.mark.parametrize(
    ("typed", "fix"),
    [
        *((it, None) for it in ("ender 5", "bambu", "kobra 2", "Creality K1 Pro", "voron 2.4")),
        ("prusa mk44", "prusa-mk4"),
        ("bamboo a1 mini", "bambu-a1-mini"),
    ],
)
def test_only_a_slip_of_the_finger_is_offered_as_a_fix(typed, fix):
    with pytest.raises(InputError) as raised:
        settings(printer=typed)
    assert raised.value.fixes.get("printer") == fix
    assert ("did you mean" in str(raised.value)) == bool(fix)


def test_a_makers_name_lists_all_of_its_printers():
    with pytest.raises(InputError) as raised:
        settings(printer="bambu")
    own = [name for name, printer in PRINTERS.items() if printer.maker == "Bambu Lab"]
    assert len(own) > 10 and all(f"'{name}'" in str(raised.value) for name in own)


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("bed", "8.5x8.5in", "215.9x215.9"),
        ("bed", '10" × 8" × 200 mm', "254x203.2x200"),
        ("bed", "22 x 22 cm", "220x220"),
        ("bed", "220x220 @ -110x-110", "220x220@-110x-110"),
        ("bed", " Round 20 x 30 cm", "round200x300"),
        ("bed", "Ø200@0x0", "round200@0x0"),
        ("clearance", "0.01 inch", 0.254),
    ],
)
def test_lengths_may_be_inches(name, typed, value):
    assert read_values({name: typed}) == {name: value} == read_values({name: value})


@pytest.mark.parametrize(
    "typed",
    [
        {"bed": "220x220in"},
        {"bed": "220x220@5"},
        {"scale": "1in"},
        {"bed": "round"},
        {"bed": "round9x9x9"},
    ],
)
def test_a_length_is_checked_after_its_conversion(typed):
    with pytest.raises(InputError, match=r"out of range|not a size|not a number"):
        read_values(typed)


def test_the_slicer_is_the_printers_own_unless_it_is_named():
    assert [settings(printer=p).used_slicer for p in (None, "p1s", "ender3")] == [
        "prusa",
        "bambu",
        "cura",
    ]
    assert "slicer" not in settings(printer="p1s").to_save
    assert settings(printer="p1s", slicer="prusa").to_save["slicer"] == "prusa"


def test_a_stored_slicer_stays_and_one_that_was_never_chosen_follows_the_printer(kit, tmp_path):
    def slicer_after(**named):
        stored = StoredKit.open(tmp_path)
        return settings_for(Request(read_values(named), tmp_path), stored, stored).used_slicer

    shutil.copy(kit.folder / "manifest.json", tmp_path)
    assert kit.manifest["settings"]["slicer"] is None and slicer_after() == "prusa"
    assert slicer_after(printer="a1 mini") == "bambu"
    old = json.loads((ROOT / "tests/parts/fixtures/manifest-format-1.json").read_text())
    # The first release wrote down its default, PrusaSlicer, as if it had been chosen.
    # It mattered only to coloured plates.
    for stored, is_colored, more, used in (
        ("cura", False, {}, "cura"),
        ("prusa", False, {"slicer_follows_printer": False}, "prusa"),
        ("prusa", True, {}, "prusa"),
        ("prusa", False, {}, "bambu"),
    ):
        old["settings"]["multi_material"] = is_colored
        old["settings"] |= {"printer": "bambu-a1-mini", "bed": None, "slicer": stored}
        (tmp_path / "manifest.json").write_text(json.dumps(old | more))
        assert slicer_after() == slicer_after(printer="a1 mini") == used


def test_the_form_leaves_the_slicer_to_follow_the_printer():
    state = form_state({"printer": "bambu-p1s"})
    assert (state["printer"], state["slicer"]) == ("bambu-p1s", "")
