"""The one print list: every part on one plate, in few prints, within the printer's slots."""

import re
import shutil
import zipfile
from collections import Counter
from itertools import product
from typing import NamedTuple
from xml.etree import ElementTree

import pytest
import shapely
import trimesh

from parts.building.builder import Builder
from parts.building.cache import Cache
from parts.settings.registry import read_values
from rules_engine.base.palette import COLORS
from rules_engine.files.paths import cache_folder
from tests.parts import checks
from tests.parts.kit.runs import guide_text, report
from tests.parts.kits import MINI, area_of, build, filled, plan_for, solid_of
from tests.support import thorough


class Case(NamedTuple):
    settings: dict
    #: How many filaments that printer holds.
    slots: int = 4
    most_prints: int | None = None
    has_colored_coins: bool = False


COLORED = {"details": "full", "multi_material": True}
CASES = {
    "default": Case({}, most_prints=8),
    "a1 mini": Case(MINI, most_prints=8, has_colored_coins=True),
    "p1s": Case({"printer": "bambu-p1s", **COLORED}, most_prints=9),
    "one filament": Case({"one_filament": True}),
    "three spools": Case({"spools": "white,blue,red"}),
    "xl": Case({"printer": "prusa-xl", **COLORED}, slots=5),
    "kids": Case({"style": "kids"}),
    "plumbs": Case({"game": "plumbs", "multi_material": True}),
    "2 extruders": Case({"multi_material": True, "extruders": 2}, slots=2),
    "7 extruders": Case({"multi_material": True, "extruders": 7}, 7, has_colored_coins=True),
}


class Print(NamedTuple):
    parts: list
    #: The slot of each spool that it uses; None where any will do.
    slots: dict


def faults(prints, ids, case):
    inlaid = {f"insert-{color}" for color in COLORS if case.has_colored_coins}
    plated = Counter(name for it in prints for name in it.parts)
    spools = {spool for it in prints for spool in it.slots}
    places = {(spool, slot) for it in prints for spool, slot in it.slots.items()}
    slots = {slot for _, slot in places}
    is_colored = any(len(it.slots) > 1 for it in prints)

    def having(kind):
        return [any(name.startswith(kind) for name in it.parts) for it in prints]

    rules = {
        "each part once": plated == Counter(ids - inlaid),
        "within the slots": max(slot or 1 for slot in slots) <= case.slots,
        "coins together": sum(having("coin")) <= 1,
        "animals first": having("swimmer") == sorted(having("swimmer"), reverse=True),
        "few prints": len(prints) <= (case.most_prints or len(prints)),
        "a slot for each spool": not (is_colored and len(spools) <= case.slots)
        or (len(places) == len(slots) == len(spools) and None not in slots),
    }
    return [rule for rule, holds in rules.items() if not holds]


def planned(case):
    plan = plan_for(read_values(case.settings))
    prints = [Print(it.part_ids, {name: slot for slot, name in it.loaded}) for it in plan.plates]
    return prints, plan.ids


def as_written(kit, plate):
    """What a slicer finds in the plate's file."""
    with zipfile.ZipFile(kit.folder / plate["file"]) as package:
        model = ElementTree.fromstring(package.read("3D/3dmodel.model"))
        configs = [package.read(name) for name in package.namelist() if name.endswith(".config")]
    names = {it.get("id"): it.get("name") for it in model.iterfind(".//{*}object")}
    parts = [names[it.get("objectid")] for it in model.iterfind(".//{*}item")]
    materials = [it.get("name") for it in model.iterfind(".//{*}base")]
    used = map(int, re.findall(rb'key="extruder" value="(\d+)"', b"".join(configs)))
    return Print(parts, {materials[slot - 1]: slot for slot in used} or {materials[0]: None})


@pytest.mark.parametrize("name", CASES)
def test_the_planned_list_keeps_every_rule(name):
    assert faults(*planned(CASES[name]), CASES[name]) == []


@pytest.fixture(scope="module")
def kit_for(request, tmp_path_factory):
    shared = {"default": "kit", "a1 mini": "mini_kit", "kids": "kids_kit"}
    made = {}

    def kit_for(name):
        if name in shared:
            return request.getfixturevalue(shared[name])
        if name not in made:
            made[name] = build(tmp_path_factory.mktemp("list"), **CASES[name].settings)
        return made[name]

    return kit_for


@pytest.mark.thorough
@pytest.mark.parametrize(
    "name",
    ["default", "a1 mini", *thorough(*(it for it in CASES if it not in ("default", "a1 mini")))],
)
def test_the_files_the_manifest_and_the_json_hold_that_list(kit_for, name, tmp_path):
    kit = kit_for(name)
    listed = [(plate["file"], plate["parts"]) for plate in kit.manifest["plates"]]
    prints = [as_written(kit, plate) for plate in kit.manifest["plates"]]
    assert [it.parts for it in prints] == [parts for _, parts in listed]
    assert faults(prints, kit.parts.keys(), CASES[name]) == []
    checks.plates_lie_on_the_bed(kit)
    said = report("-o", shutil.copytree(kit.folder, tmp_path / "kit"), cwd=tmp_path)
    assert [(*it["files"], it["parts"]) for it in said["print"]] == listed
    assert "replaced" not in said


def test_each_broken_rule_is_noticed():
    case = CASES["a1 mini"]
    prints, ids = planned(case)
    first, *rest = prints
    at = next(index for index, it in enumerate(prints) if "coin-red" in it.parts)
    halves = [prints[at]._replace(parts=prints[at].parts[start::2]) for start in (0, 1)]
    moved = first._replace(
        slots=dict(zip(first.slots, reversed(first.slots.values()), strict=True))
    )
    for rule, broken, limits in (
        ("each part once", rest, case),
        ("each part once", [first, *prints], case),
        ("each part once", prints, case._replace(has_colored_coins=False)),
        ("within the slots", prints, case._replace(slots=3)),
        ("coins together", [*prints[:at], *halves, *prints[at + 1 :]], case),
        ("animals first", [*rest, first], case),
        ("few prints", prints, case._replace(most_prints=len(rest))),
        ("a slot for each spool", [moved, *rest], case),
    ):
        assert rule in faults(broken, ids, limits)


def deck_and_coins(**settings):
    """From above, as they lie on their plate."""
    plan = plan_for(read_values({"bed": "300x300", "lid_text": ""} | settings))
    (plate,) = (plate for plate in plan.plates if "coin-red" in plate.part_ids)
    own = {it.part.id: it for it in plate.objects if it.part.kind in ("board", "coin")}
    with Builder(Cache(cache_folder()), workers=0) as builder:
        meshes = builder.meshes([it.part.recipe for it in own.values()])
    areas = {
        name: area_of(solid_of(meshes[it.part.recipe.key]).transform(it.matrix[:3]).project())
        for name, it in own.items()
    }
    return areas.pop("board"), list(areas.values())


def lie_in_the_opening(deck, coins):
    assert len(coins) == 6 and all(filled(deck).contains(coin) for coin in coins), "outside"
    assert min(deck.distance(coin) for coin in coins) > 1.9, "on the deck"


SWEEP = list(product((0.75, 0.9, 1, 1.13, 1.3, 1.5), ("classic", "open-board"), ("long", "square")))


@pytest.mark.parametrize("case", [SWEEP[1], *thorough(SWEEP[0], *SWEEP[2:])], ids=str)
def test_the_coins_print_in_the_decks_opening_and_clear_of_it(case):
    scale, rules, pool = case
    lie_in_the_opening(*deck_and_coins(scale=scale, rules=rules, pool=pool))


def test_the_default_kits_coins_do_too_and_a_stray_one_is_noticed(kit):
    areas = checks.footprints_on(kit.folder / "neutral/neutral-1.3mf")
    deck, coins = areas.pop("board"), list(areas.values())
    lie_in_the_opening(deck, coins)
    stray = min(coins, key=lambda coin: coin.centroid.y)
    stray = shapely.affinity.translate(stray, 0, -deck.distance(stray) - 1)
    with pytest.raises(AssertionError, match="on the deck"):
        lie_in_the_opening(deck, [stray, *coins[1:]])


#: Where Bambu Studio starts a tower, from `set_default_wipe_tower_pos_for_plate`. It then moves
#: it onto the bed, this far from the edges.
TOWER_STARTS, TOWER_MARGIN = {"a1 mini": (0, 250), "p1s": (165, 250)}, 15


def opened_alone(kit, plate, start, advice):
    """The parts and the tower, once the slicer has centred the plate and `advice` is followed."""
    bed, (width, depth) = kit.settings.print_bed.area, plate["prime_tower_size"]
    x = min(max(start[0], TOWER_MARGIN), bed.right - TOWER_MARGIN - width)
    y = min(start[1], bed.back - TOWER_MARGIN - depth)
    tower, middle = shapely.box(x, y, x + width, y + depth), bed.middle
    if found := re.search(r"Move the parts to X (\d+), Y (\d+)", advice):
        middle = tuple(map(int, found.groups()))
    if found := re.search(r"Drag the tower into X (\d+) to (\d+), Y (\d+) to (\d+)", advice):
        left, right, front, back = map(int, found.groups())
        tower = shapely.box(left, front, right, back)
    bodies = trimesh.load_scene(kit.folder / plate["file"], process=False).dump()
    parts = shapely.union_all(
        [shapely.multipoints(it.vertices[:, :2]).convex_hull for it in bodies]
    )
    now = parts.envelope.centroid
    return shapely.affinity.translate(parts, middle[0] - now.x, middle[1] - now.y), tower


@pytest.mark.parametrize("name", ["a1 mini", *thorough("p1s")])
def test_a_centred_plate_clears_the_slicers_tower_or_the_guide_gives_the_move(kit_for, name):
    kit, needing = kit_for(name), []
    bed = shapely.Polygon(kit.settings.print_bed.corners)
    pattern = r"open (\S+) by itself: ((?:(?:Move|Drag) the [^.]*\. )+)"
    advice = dict(re.findall(pattern, guide_text(kit.folder)))
    for plate in kit.manifest["multi_material"]:
        parts, tower = opened_alone(kit, plate, TOWER_STARTS[name], advice.get(plate["file"], ""))
        assert bed.contains(parts | tower) and parts.distance(tower) > 2, plate["file"]
        if shapely.intersects(*opened_alone(kit, plate, TOWER_STARTS[name], "")):
            needing += plate["parts"]
    assert ("water" in needing) == (name == "a1 mini"), "only a small bed leaves the basin no room"
    assert not [file for file in advice if "swimmers" in file or "coins" in file]
