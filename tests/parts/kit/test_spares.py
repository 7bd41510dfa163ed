"""Spares go by the names that a family uses, match their look-alikes, and stay out of the list."""

import re
import shutil
import zipfile

import pytest

from parts.validation.kit_checks import validate_kit
from tests.parts.kit.runs import commands_in, earlier_release, generate, report, succeeds
from tests.parts.kits import Kit, build, contents
from tests.support import run

FROGS = [f"swimmer-green-{number}" for number in (1, 2, 3)]


def printed(*flags, cwd):
    return [plate["parts"] for plate in report(*flags, cwd=cwd)["print"]]


def colors_on(plate):
    with zipfile.ZipFile(plate) as package:
        return re.findall(r'displaycolor="(#\w+)"', package.read("3D/3dmodel.model").decode())


@pytest.fixture(scope="module")
def shared(kit, tmp_path_factory):
    return shutil.copytree(kit.folder, tmp_path_factory.mktemp("names") / "kit")


@pytest.mark.parametrize(
    "name",
    [
        *("swimmer-frog-2", "frog 2", " FROG2", "green swimmer 2", "grenouille 2", "Frosch-2"),
        *("rana 2", "nageur vert 2", "Schwimmer grün 2"),
    ],
)
def test_a_swimmer_answers_to_its_animal_in_five_languages(shared, name):
    assert printed("--part", name, cwd=shared) == [[FROGS[1]]]


@pytest.mark.parametrize(
    ("flags", "parts"),
    [
        ("--part frogs", [FROGS]),
        ("--color Frösche", [[*FROGS, "insert-green"]]),
        ("--color verde", [[*FROGS, "insert-green"]]),
        ("--part jeton-grenouille", [["coin-green"], ["insert-green"]]),
        ("--part couvercle", [["lid"]]),
        ("--part frog-1,frog-3,insert-frog", [[FROGS[0], FROGS[2], "insert-green"]]),
    ],
)
def test_other_names(shared, flags, parts):
    assert printed(*flags.split(), cwd=shared) == parts


def test_sets_share_plates_as_the_kits_do(shared):
    assert list(map(len, printed("--part", "swimmers", cwd=shared))) == [3] * 6
    assert list(map(len, printed("--part", "Münzen", "--part", "board", cwd=shared))) == [
        7,
        *[1] * 6,
    ]


@pytest.mark.parametrize(
    ("name", "advice"), [("swimmer-frgo-2", "'swimmer-frog-2'"), ("frog 4", "unknown part")]
)
def test_a_wrong_name_suggests_no_other_animal(shared, name, advice):
    code, error = generate("--part", name, cwd=shared)
    assert code == 2 and advice in error and "red" not in error.split("choose from")[0]


def test_spares_and_a_looser_lid_leave_the_kit_as_it_is(folder):
    before, listed = contents(folder), Kit(folder).manifest
    succeeds("--part", "swimmer-blue-2", cwd=folder)
    succeeds("--part", "lid", "--clearance", "0.3", cwd=folder)
    after, kit = contents(folder), Kit(folder)
    assert {name for name in after if after[name] != before.get(name)} == {
        "manifest.json",
        *(
            f"spares/{it}.{end}"
            for it in ("swimmer-blue-2", "lid-clearance-0.3")
            for end in ("stl", "3mf")
        ),
    }
    assert all(kit.manifest[key] == listed[key] for key in ("settings", "plates", "parts"))
    assert [spare["parts"] for spare in kit.manifest["spares"]] == [["swimmer-blue-2"], ["lid"]]
    looser = build(folder.parent / "looser", parts=["lid"], clearance=0.3).folder
    assert after["spares/lid-clearance-0.3.stl"] == (looser / "neutral/lid.stl").read_bytes()
    assert sum(map(len, printed(cwd=folder))) == 34 and contents(folder) == after
    assert not validate_kit(folder, "plouf").faults

    succeeds("--part", "lid", "--lid-text", "Mia", cwd=folder)
    now = contents(folder)
    assert now["spares/lid.stl"] == now["neutral/lid.stl"] != before["neutral/lid.stl"]
    assert now["earlier/lid-clearance-0.3.stl"] == after["spares/lid-clearance-0.3.stl"]
    assert "spares/swimmer-blue-2.3mf" in now and "spares/lid-clearance-0.3.3mf" not in now


@pytest.fixture(scope="module")
def three_spools(tmp_path_factory):
    home = tmp_path_factory.mktemp("three spools")
    build(home / "output" / "plouf", spools="white,blue,red")
    return home


@pytest.mark.parametrize(
    "flags",
    [
        "--spools white,blue,red,green",
        "--spools green -o spare",
        "--details eyes --spools white,black,green",
    ],
)
def test_a_spare_has_the_filament_and_the_colours_of_its_look_alikes(three_spools, tmp_path, flags):
    home = shutil.copytree(three_spools, tmp_path / "home")
    done = report("--part", "frog 2", *flags.split(), cwd=home)
    (plate,) = done["print"]
    assert colors_on(home / done["folder"] / plate["files"][0]) == ["#FFFFFF"]
    assert Kit(home / "output" / "plouf").manifest["settings"]["spools"] == ["white", "blue", "red"]


def test_a_new_spool_for_one_team_moves_no_other(three_spools, tmp_path):
    def spools():
        plates = Kit(home / "output" / "plouf").manifest["plates"]
        return {it: plate["filament"] for plate in plates for it in plate["parts"] if it[-1] == "1"}

    home = shutil.copytree(three_spools, tmp_path / "home")
    before = spools()
    assert printed("--color", "cat", cwd=home)[0][:3] == [f"swimmer-orange-{n}" for n in (1, 2, 3)]
    succeeds("--color", "frog", "--spools", "white,blue,red,green,orange", cwd=home)
    assert spools() == before | {FROGS[0]: "green"}


def test_a_setting_that_would_not_fit_is_refused_with_commands_that_work(folder):
    before = contents(folder)
    done = run("generate-parts", "--part", "coin-red", "--coins", "paint", cwd=folder)
    assert done.returncode == 2 and contents(folder) == before
    matching, whole = commands_in(done.stderr)
    assert printed(*matching, cwd=folder) == [["coin-red"], ["insert-red"]]
    succeeds(*whole, cwd=folder)
    assert not Kit(folder).of_kind("insert")


def test_the_fit_test_does_not_stand_in_the_way_of_its_result(tmp_path):
    build(tmp_path, parts=["fit-test"])
    kit = build(tmp_path, colors=["red"], clearance=0.3)
    assert kit.settings.clearance == 0.3 and not kit.of_kind("fit-test")
    assert printed("--fit-test", cwd=tmp_path)[0][0] == "fit-test"
    assert not validate_kit(tmp_path, "plouf", ["red"]).faults


def test_a_folder_of_spares_goes_on_matching_its_kit(tmp_path):
    kit = earlier_release(tmp_path / "output" / "plouf", colors=["red", "green"], spools="white")
    flags = "--spools", "white,green", "-o", "spare"
    for name in (FROGS[1], FROGS[0], "swimmer-red-1"):
        (plate,) = report("--part", name, *flags, cwd=tmp_path)["print"]
        assert plate["parts"] == [name] and plate["filaments"] == ["white"]
        before, stl = contents(tmp_path / "spare"), kit.parts[name]["stl"]
        assert before[stl] == (kit.folder / stl).read_bytes()
        succeeds("--part", name, *flags, cwd=tmp_path)
        assert contents(tmp_path / "spare") == before and not (tmp_path / "spare/earlier").exists()


def test_a_looser_lid_in_its_own_folder_needs_no_warning_and_stays(folder):
    flags = "--part", "lid", "--clearance", "0.3", "-o", "looser"
    assert "another kit" not in succeeds(*flags, cwd=folder)
    before = contents(folder / "looser")
    succeeds(*flags, cwd=folder)
    assert contents(folder / "looser") == before
    assert "another kit" in succeeds("--part", "lid", "--scale", "0.9", "-o", "other", cwd=folder)


def test_a_lone_spare_matches_the_latest_reprint_of_its_set(folder):
    def spool(*flags):
        return report(*flags, cwd=folder)["print"][0]["filaments"]

    assert spool("--part", "frogs", "--spools", "white,pink", "--assign", "green=pink") == ["pink"]
    assert spool("--part", "frog 2") == ["pink"] and spool("--part", "crab 2") == ["red"]
    assert "one at a time" in generate("--part", "frog 2,crab 2", cwd=folder)[1]
    assert spool("--part", "frogs") == spool("--part", "frog 2") == ["green"]


def test_completing_a_kit_with_one_more_spool_moves_no_team_that_it_has(tmp_path):
    build(tmp_path, colors=["green"], spools="white,black")
    succeeds("--spools", "white,black,green", cwd=tmp_path)
    assert report("--part", "frog 2", cwd=tmp_path)["print"][0]["filaments"] == ["white"]


def test_a_spare_run_says_when_it_changes_the_kit(folder):
    assert "kit itself has changed too, by --paper" in succeeds(
        "--part", "lid", "--paper", "letter", cwd=folder
    )
