import csv
import io
import json

import pytest

from rules_engine import InputError
from rules_engine.plumbs import Game, load_deck
from tests.rules_engine.helpers import invoke

BUILT_IN = invoke("plumbs", "components", "--csv").stdout
HEADER = "name,type,color,shape,points,count\n"
SMALL = HEADER + "a,pipe,red,bend,100,7\n"


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "deck.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


def findings(path):
    return json.loads(invoke("plumbs", "validate", path, "--json").stdout)


def test_the_built_in_deck_has_the_published_sizes(saved):
    found = findings(saved(BUILT_IN))
    assert found["summary"].endswith("92 cards: 61 pipes, 10 specials, 21 toolbox cards")
    assert (found["ok"], found["notes"]) == (True, [])


@pytest.mark.parametrize(
    "content",
    [
        ("\ufeff" + BUILT_IN.replace("\n", "\r\n")).encode(),
        BUILT_IN.replace(",", "\t").encode("utf-16"),
        "My deck;;\n\n" + BUILT_IN.replace(",", ";").replace(";200;", ";200,00;") + "Total;;;;;92",
        BUILT_IN.replace(HEADER, "Card, Kind, Colour, Joints, Points (each), Qty\n,,,,-,-\n"),
        BUILT_IN.replace(",bend,", ",s w,").replace(",tee,", ",T,").replace(",straight,", ",EW,"),
        BUILT_IN.replace(",grey,", ",Gray,").replace(",multi,", ", Multi-Colour ,"),
        BUILT_IN.replace(",,,,", ",-,n/a,0,").replace(",pipe,", ",ＰＩＰＥ,") + "none,key,,,,0\n",
    ],
    ids=range(7),
)
def test_a_deck_as_people_save_it(saved, content):
    assert load_deck(saved(content)) == load_deck()


def test_every_fault_is_reported_with_its_row(saved):
    rows = {
        "b,pipe,rde,bent,x,1": ["points 'x'", "mean 'red'", "mean 'bend'"],
        "A,key,,,,1": ["row 2 has the name 'A' too"],
        "c,pipe,grey,cap,5,1": ["grey pipe has no points"],
        "d,wrench,red,,7,": ["count is empty", "no color", "no points"],
        ",sword,,,,1": ["no name", "unknown type"],
        "e,pipe,red,,1.000,1.5": ["ambiguous", "count '1.5'", "shape is empty"],
        "f,pipe,red,cap,1,000,2": ["under no heading"],
        "g\x1b[2J,pipe,red,cap,10000,1": ["unprintable", "the most is 9,999"],
        "h" * 41 + ",key,,,,1": ["longer than 40"],
    }
    path = saved(SMALL + "\n".join(rows))
    expected = [(row, cause) for row, causes in enumerate(rows.values(), 3) for cause in causes]
    for fault, (row, cause) in zip(findings(path)["faults"], expected, strict=True):
        assert fault.startswith(f"row {row}: ") and cause in fault
    assert invoke("plumbs", "validate", path).exit_code == 1
    assert invoke("plumbs", "setup", "--deck", path).exit_code == 2


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ("a,pipe,red,bend,100,6", "more than 6 cards"),
        ("a,pipe,red,bend,0,9", "no set can score"),
        ("a,pipe,red,cap,100,9", "no set can score"),
        ("a,pipe,red,tee,9,2\nb,pipe,blue,tee,9,2\nc,pipe,grey,tee,0,9", "no set can score"),
        ("a,pipe,red,cap,9,2\nb,pipe,multi,tee,0,1\nc,key,,,,9", None),
    ],
)
def test_what_makes_a_deck_valid(saved, rows, fault):
    faults = findings(saved(HEADER + rows))["faults"]
    assert [fault in line for line in faults] == ([True] if fault else [])


def test_other_counts_deserve_a_note(saved):
    found = findings(saved(SMALL))
    assert found["ok"] and "54 fewer than the published 61" in found["notes"][0]
    assert "only 2 players" in found["notes"][-1]
    with pytest.raises(InputError, match="3 players need more than 9 cards"):
        Game(3, deck=load_deck(saved(SMALL)))


@pytest.mark.parametrize("count", [994, 10**14])
def test_more_than_a_thousand_cards_are_refused(saved, count):
    assert len(load_deck(saved(SMALL + "b,key,,,,993"))) == 1000
    done = invoke("plumbs", "validate", saved(f"{SMALL}b,key,,,,{count}"))
    assert done.exit_code == 2 and "at most 1,000 cards" in done.stderr


@pytest.mark.parametrize(
    "name", ["=1+1", "@SUM(A1)", "-x", "'=x", "[bold]x[/]", ":cat:", "Zoé, 猫"]
)
def test_a_name_stays_text(saved, name):
    quoted = "'" * name.startswith("'") + name
    path = saved(f'{HEADER}"{quoted}",pipe,red,bend,100,7\n')
    written = invoke("plumbs", "components", "--csv", "--deck", path).stdout
    assert list(csv.reader(io.StringIO(written)))[1][0][0] not in "=+-@"
    assert load_deck(saved(written)).kinds[0].name == name
    assert name in invoke("plumbs", "components", "--deck", path).stdout
    assert name in invoke("plumbs", "setup", "--players", 2, "--reveal", "--deck", path).stdout
