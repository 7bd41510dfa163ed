"""The guide and the paper game in real kits."""

import re
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
import shapely
import trimesh
from scipy import ndimage

from rules_engine.base.palette import COLORS
from tests.parts.kit.runs import guide_commands, guide_text, report
from tests.parts.kits import Kit, area_of, build, section
from tests.rules_engine.sheets.poppler import Pdf
from tests.support import thorough

EFFORT = r"([\d.]+) g · (?:(\d+) h )?(\d+) min"


def effort(grams, hours, minutes):
    return float(grams), 60 * int(hours or 0) + int(minutes)


def listed(text):
    """The grams, the minutes and the file of each print."""
    found = re.findall(rf"{EFFORT} (?:kit\.3mf, plate \d+ )?(\S+\.3mf)", text)
    return [(*effort(*figures), file) for *figures, file in found]


def test_the_guide_names_the_printer_or_else_the_bed(kit, mini_kit):
    plain, named = guide_text(kit.folder), guide_text(mini_kit.folder)
    assert "Bambu Lab A1 mini" in named and "Bed 180" not in named
    assert "Bed 180 × 180 mm" in plain and "Bambu" not in plain


@pytest.mark.parametrize("name", ["kit", "mini_kit"])
def test_one_numbered_list_has_every_plate_and_adds_up_to_its_total(request, name):
    kit = request.getfixturevalue(name)
    text, files = guide_text(kit.folder), [plate["file"] for plate in kit.manifest["plates"]]
    grams, minutes, said = zip(*listed(text), strict=True)
    assert list(said) == files
    # Each card has its number, then its spools, and then how many parts it holds.
    numbers = re.findall(
        r"(?<!× )\b(\d+) (?:(?:\d: )?[A-Z][a-z]+ )+\d+ × ", text.split("these plates")[1]
    )
    assert numbers == [str(number) for number, _ in enumerate(files, 1)]
    (total,) = re.findall(rf"They take about {EFFORT} in all", text)
    # Each figure is rounded: to a gram, and above an hour to five minutes.
    assert effort(*total)[0] == pytest.approx(sum(grams), abs=0.5 * (len(files) + 1))
    slack = sum(2.5 if it > 60 else 0.5 for it in (*minutes, sum(minutes)))
    assert effort(*total)[1] == pytest.approx(sum(minutes), abs=slack)


def test_the_torch_test_comes_before_the_list_and_its_tile_is_in_the_fit_test(kit):
    text = guide_text(kit.folder)
    assert text.index("fit test") < text.index("with a torch") < text.index("Print these plates")
    file = re.search(r"Print (\S+\.3mf)", text)[1]
    assert "fit-test-torch" in trimesh.load_scene(kit.folder / file).geometry


@pytest.mark.parametrize("name", ["kit", "mini_kit"])
def test_play_can_start_right_after_the_last_animals(request, name):
    kit = request.getfixturevalue(name)
    before, after = guide_text(kit.folder).split("You can start to play!")
    teams = [it["file"] for it in kit.manifest["plates"] if "swimmer" in " ".join(it["parts"])]
    assert [file for *_, file in listed(before)] == teams and listed(after)
    assert re.search(r"Print (\S+\.pdf)", after)[1] in kit.manifest["files"]


def test_the_command_after_the_fit_test_refits_the_kit_from_its_own_folder(folder):
    before, flags = Kit(folder), guide_commands(folder)[0]
    stls = {name: (folder / part["stl"]).read_bytes() for name, part in before.parts.items()}
    assert flags == ["--clearance", "0.3"]
    said, after = report(*flags, cwd=folder), Kit(folder)
    assert after.settings == replace(before.settings, clearance=0.3)
    changed = {
        it for it, part in after.parts.items() if (folder / part["stl"]).read_bytes() != stls[it]
    }
    assert {"lid", "insert-red"} <= changed and "swimmer-red-1" not in changed
    assert len(said["print"]) == len(before.manifest["plates"]) and not (folder / "output").exists()
    assert "Clearance 0.3 mm" in guide_text(folder)


#: Words, and the kits whose guide needs them.
ONLY_FOR = {
    "kit.3mf": {"mini_kit"},
    "Bambu Studio": {"mini_kit"},
    "PrusaSlicer": {"kit", "kids_kit", "plumbs_kit"},
    "tower": {"mini_kit"},
    "filament changes": {"mini_kit"},
    "Your spools": {"mini_kit"},
    "Press in the inserts": {"kit", "kids_kit"},
    "× Insert": {"kit", "kids_kit"},
    "Build the pool": {"kit", "mini_kit"},
    "start to play": {"kit", "mini_kit", "kids_kit"},
    "cards.pdf": {"plumbs_kit"},
    "another spool": set(),
    "gcode": set(),
    "solid bottom layers": set(),
    "Slicer settings": set(),
}


def test_a_guide_has_only_what_applies_to_its_kit(kit, mini_kit, kids_kit, plumbs_kit):
    kits = {"kit": kit, "mini_kit": mini_kit, "kids_kit": kids_kit, "plumbs_kit": plumbs_kit}
    texts = {name: guide_text(each.folder) for name, each in kits.items()}
    assert {words: {it for it in texts if words in texts[it]} for words in ONLY_FOR} == ONLY_FOR


def paper_seats(kit, per_mm=6):
    """The middle and the radius of each white disc on the paper board, in millimetres."""
    page = Pdf((kit.folder / "paper-game.pdf").read_bytes()).grey(1, per_mm)
    patches, _ = ndimage.label(page > 253)
    seats = []
    for number, (rows, columns) in enumerate(ndimage.find_objects(patches), 1):
        inside = np.argwhere(patches[rows, columns] == number)
        radius = np.sqrt(len(inside) / np.pi)
        sides = [it.stop - it.start for it in (rows, columns)]
        if radius > 5 * per_mm and np.allclose(sides, 2 * radius, atol=2):
            middle = complex(*inside.mean(axis=0)) + complex(rows.start, columns.start)
            seats.append((middle / per_mm, radius / per_mm))
    return seats


def reach(area):
    """From an animal's axis, so that it holds whichever way the animal faces."""
    return np.hypot(*shapely.get_coordinates(area).T).max()


def animals_stand_on(seats, kit):
    animals = [kit.solids[part["id"]] for part in kit.of_kind("swimmer")]
    foot = max(reach(section(it, 1)) for it in animals)
    body = max(reach(area_of(it.project())) for it in animals)
    pitch = min(abs(one - other) for (one, _), (other, _) in combinations(seats, 2))
    print(f"seat {seats[0][1]:.2f}, foot {foot:.2f}, pitch {pitch:.2f}, animal {2 * body:.2f} mm")
    assert all(foot < radius for _, radius in seats), "a foot is too large"
    assert 2 * body < pitch, "neighbours touch"


@pytest.mark.parametrize(("name", "spaces"), [("kit", 18), ("open_kit", 19), ("kids_kit", 18)])
def test_the_paper_boards_seats_hold_the_printed_animals(request, name, spaces):
    kit = request.getfixturevalue(name)
    seats = paper_seats(kit)
    assert len(seats) == spaces - 1, "one space is the trampoline"
    animals_stand_on(seats, kit)


@pytest.mark.parametrize(
    "case",
    [
        (1.5, "open-board", "letter"),
        *thorough((1.5, "classic", "a4"), (0.75, "classic", "a4"), (0.75, "open-board", "a4")),
    ],
    ids=str,
)
def test_they_do_at_the_ends_of_the_range_of_scales(tmp_path, case):
    """Run with `-s` for the figures."""
    scale, rules, paper = case
    teams = [f"swimmer-{color}-1" for color in COLORS]
    kit = build(tmp_path, parts=teams, scale=scale, rules=rules, paper=paper, printer="prusa-xl")
    seats = paper_seats(kit)
    assert len(seats) == (18 if rules == "open-board" else 17)
    animals_stand_on(seats, kit)


def test_small_or_crowded_seats_are_noticed(kit):
    seats = paper_seats(kit)
    with pytest.raises(AssertionError, match="foot"):
        animals_stand_on([(middle, radius / 2) for middle, radius in seats], kit)
    with pytest.raises(AssertionError, match="neighbours"):
        animals_stand_on([(middle / 2, radius) for middle, radius in seats], kit)
