import json

import pytest

from rules_engine.base.palette import COLORS
from tests.parts.kits import plan_for
from tests.rules_engine.helpers import invoke

FULL = invoke("plouf", "components", "--csv").stdout


@pytest.fixture
def check(tmp_path):
    def run(content, *flags):
        path = tmp_path / "count.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return invoke("plouf", "validate", path, "--json", *flags)

    return run


def commands(done):
    return [remedy["command"] for remedy in json.loads(done.stdout)["remedies"]]


def made_by(command):
    return plan_for(parts=command.split(" --part ")[1:]).ids


def test_the_list_is_a_complete_count(check):
    assert FULL.startswith("part,count\nswimmer-red-1,1\n") and FULL.count("\n") == 27
    assert invoke("plouf", "components").stdout.endswith("\nPlouf Party holds 26 pieces in all.\n")
    done = check(FULL)
    assert (done.exit_code, commands(done)) == (0, [])


def test_a_lost_swimmer_can_be_replaced_alone_or_with_its_team(check):
    done = check(FULL.replace("swimmer-red-2,1", "swimmer-red-2,0"))
    assert done.exit_code == 1
    alone, team = map(made_by, commands(done))
    assert (alone, team) == ({"swimmer-red-2"}, {f"swimmer-red-{number}" for number in (1, 2, 3)})


def test_a_lost_coin_can_be_replaced_alone_or_with_all_six(check):
    alone, all_six = map(made_by, commands(check(FULL.replace("coin-blue,1\n", ""))))
    assert alone == {"coin-blue", "insert-blue"}
    assert all_six == {f"{kind}-{color}" for kind in ("coin", "insert") for color in COLORS}


def test_all_faults_are_reported_and_color_narrows_them(check):
    broken = FULL.replace("lid,1", "lid,3").replace("swimmer-blue-1,1", "swimmer-blue-1,0")
    faults = ["swimmer-blue-1 is missing", "lid: 2 too many (3 counted)"]
    assert json.loads(check(broken).stdout)["faults"] == faults
    assert json.loads(check(broken, "--colour", " Neutral").stdout)["faults"] == faults[1:]
    assert check(broken, "--color", "red").exit_code == 0


def test_a_missing_insert_is_only_a_note(check):
    done = check(FULL + "insert-red,0\ninsert-blue,1\n")
    assert (done.exit_code, commands(done)) == (0, ["generate-parts --part insert-red"])


LOST = FULL.replace("swimmer-red-2,1", "swimmer-red-2,0")


@pytest.mark.parametrize(
    "saved",
    [
        ("\ufeff" + LOST.replace("\n", "\r\n")).encode(),
        LOST.replace(",", "\t").encode("utf-16"),
        "sep=;\n" + LOST.replace(",", ";").replace(";1\n", ";1,00\n"),
        ("Zoé's box, after the party\n\n" + LOST.upper()).encode("cp1252"),
        LOST.replace("\n", "\n,\n") + "Total,25\n# counted twice\n",
        LOST.replace("part,count", "Piece , Qty").replace("swimmer-red-2", "Red swimmer 2"),
        "".join(f"{b},note,{a}\n" for a, b in (row.split(",") for row in LOST.splitlines())),
        f"```csv\n{LOST}```\n",
    ],
)
def test_a_count_as_people_save_it(check, saved):
    assert json.loads(check(saved).stdout)["faults"] == ["swimmer-red-2 is missing"]


@pytest.mark.parametrize(
    ("content", "causes"),
    [
        (
            "part,count\nlid,\nbord,1\nboard,-1\n",
            ["row 2: count is empty", "mean 'board'", "row 4"],
        ),
        ("part,count\nlid,1\nLID,1\n", ["row 3: lid is in row 2 too"]),
        ("part,count\nlid,1.000\n", ["ambiguous"]),
        ("part,count\nlid,1,5\n", ["under no heading"]),
        ("part,colour\nlid,1\n", ["no column count"]),
        ("part,count,count\nlid,1,2\n", ["two columns"]),
        ("", ["no header row"]),
        (b"PK\x03\x04\0\0", ["save it as CSV"]),
        ("part,count\n" + "lid,1\n" * 1001, ["at most 1,000"]),
        ("x" * 500_001, ["too large"]),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_a_count_that_cannot_be_read_says_why(check, content, causes):
    done = check(content)
    assert (done.exit_code, done.stdout) == (2, "")
    assert all(cause in done.stderr for cause in causes), done.stderr


@pytest.mark.parametrize(
    "saved",
    [
        FULL.replace("swimmer-red-2,1", "# swimmer-red-2,1"),
        "#," + LOST.replace("\n", "\n#7,"),
        LOST.replace("part,count", "Pièce,Nombre").replace("swimmer-red-1", "Rouge 1"),
        LOST.replace("part,count", "Nombre,Cantidad"),
        LOST.replace("part,count", "Teil,Anzahl").replace("swimmer-green-3", "grün-3"),
        LOST.replace("part,count", "id,qty,number,pièce,copies"),
        LOST.replace("count", "count,note").replace("lid,1", 'lid,1,"cracked\nglued, 2"'),
    ],
    ids=range(7),
)
def test_comments_languages_and_notes_in_a_count(check, saved):
    assert json.loads(check(saved).stdout)["faults"] == ["swimmer-red-2 is missing"]
