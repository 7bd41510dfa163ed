"""Today's parts with those of 39c5115, whose board and lid are thicker and whose coins differ."""

import shutil
import zipfile

import pytest

from parts.validation.kit_checks import validate_kit
from tests.parts.checks import nothing_collides
from tests.parts.kit.releases import RELEASES, released
from tests.parts.kit.runs import commands_in, generate, report, succeeds
from tests.parts.kits import Kit, contents
from tests.parts.plouf.animals import checks
from tests.parts.plouf.checks import inserts_fit

pytestmark = pytest.mark.thorough

JOINTS = (
    checks.parts_go_on_one_way_only,
    checks.board_clicks_onto_the_water,
    checks.trampoline_grips_its_pegs,
    checks.lid_latches,
    checks.lid_goes_in_past_the_trampoline,
)


@pytest.fixture(scope="module")
def earlier(tmp_path_factory):
    home = tmp_path_factory.mktemp("earlier")
    released(RELEASES[-1], cwd=home, code=tmp_path_factory.mktemp("code"))
    return Kit(home / "output" / "plouf")


@pytest.fixture
def old(earlier, tmp_path):
    return shutil.copytree(earlier.folder, tmp_path / "output" / "plouf")


@pytest.mark.parametrize("part", ["water", "board", "trampoline", "lid"])
def test_each_new_part_of_the_pool_fits_the_printed_ones(earlier, kit, part):
    mixed = earlier.with_part(part, lambda _: kit.solids[part])
    for check in (*JOINTS, nothing_collides):
        check(mixed)


def test_a_new_insert_would_not_fit(earlier, kit):
    with pytest.raises(AssertionError):
        nothing_collides(earlier.with_part("insert-red", lambda _: kit.solids["insert-red"]))


def test_a_lost_coin_is_the_stored_one_with_its_insert(old):
    before = contents(old)
    succeeds("--part", "coin-red", cwd=old)
    for folder, name in (("neutral", "coin-red.stl"), ("red", "insert-red.stl")):
        assert (old / "spares" / name).read_bytes() == before[f"{folder}/{name}"]


def test_its_six_coins_stay_six_shapes_and_a_flat_insert_keeps_a_spool_that_shows(old):
    printed = report("--spools", "white,red,blue", cwd=old)["print"]
    spools = {name: plate["filaments"] for plate in printed for name in plate["parts"]}
    assert spools["swimmer-yellow-1"] == spools["coin-yellow"] != spools["insert-yellow"]
    assert not validate_kit(old, "plouf").faults


def test_refitting_an_insert_stops_with_a_command_that_makes_a_new_set(old):
    before = contents(old)
    status, error = generate("--part", "insert-red", "--clearance", "0.3", cwd=old)
    assert status == 2 and "would not fit" in error and contents(old) == before
    (command,) = commands_in(error)
    assert "--rebuild" in command
    printed = {name for plate in report(*command, cwd=old)["print"] for name in plate["parts"]}
    kit = Kit(old)
    assert printed == {part["id"] for part in kit.of_kind("coin") + kit.of_kind("insert")}
    inserts_fit(kit)
    assert (old / "spares/insert-red-clearance-0.3.stl").exists()
    assert (old / "earlier/coin-red.stl").read_bytes() == before["neutral/coin-red.stl"]
    assert (old / "red/swimmer-red-1.stl").read_bytes() == before["red/swimmer-red-1.stl"]
    assert not validate_kit(old, "plouf").faults


@pytest.mark.parametrize(
    "flags",
    [
        "--clearance 0.3",
        "--color red --rebuild",
        "--multi-material --extruders 7",
        "--part coin-red --rebuild",
        "--part insert-red --clearance 0.3 -o spare",
    ],
)
def test_no_other_run_mixes_old_and_new_and_its_way_out_works(old, tmp_path, flags):
    before = contents(old)
    status, error = generate(*flags.split(), cwd=tmp_path)
    assert status == 2 and "would not fit" in error and contents(old) == before
    (command,) = commands_in(error)
    succeeds(*command, cwd=tmp_path)
    succeeds(*flags.split(), cwd=tmp_path)
    inserts_fit(Kit(old))


def test_a_kit_with_coloured_coins_takes_a_new_clearance_and_keeps_them(tmp_path):
    flags = "--multi-material", "--extruders", "7", "-o", "kit"
    released(RELEASES[-1], *flags, cwd=tmp_path, code=tmp_path)
    before = contents(tmp_path / "kit")
    succeeds("--clearance", "0.3", cwd=tmp_path / "kit")
    changed = {
        name for name, data in contents(tmp_path / "kit").items() if before.get(name) != data
    }
    assert "neutral/lid.stl" in changed and not changed & {
        "neutral/coin-red.stl",
        "red/insert-red.stl",
    }
    assert not validate_kit(tmp_path / "kit", "plouf").faults


def test_its_zip_has_a_looser_board_and_no_insert_that_would_not_fit(old):
    succeeds("--zip", "gift.zip", cwd=old)
    with zipfile.ZipFile(old / "gift.zip") as gift:
        looser = {it for it in gift.namelist() if "/looser/" in it and it.endswith(".stl")}
    assert looser == {f"plouf/extras/looser/{it}.stl" for it in ("board", "lid", "trampoline")}
