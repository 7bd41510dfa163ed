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


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("Nom;Type;Couleur;Forme;Points;Nombre", "tuyau;vert;coude|clé à molette|Cle"),
        ("Name;Typ;Farbe;Form;Punkte;Anzahl", "Rohr;Grün;Bogen|Maulschlüssel|Schlüssel"),
        ("Nombre;Tipo;Color;Forma;Puntos;Cantidad", "tubo;verde;codo|llave inglesa|llave"),
        (
            "Nome;Tipo;Colore;Forma;Punti;Quantità",
            "Tubo colorato;verde;gomito|chiave inglese|chiave",
        ),
        ("name;type;color;shape;points;amount;number", "pipe;green;bend|wrench|key"),
        ("name;type;color;shape;points;number", "pipe;green;bend|wrench|key"),
        ("name;type;color;shape;points;copies;amount;nom", "pipe;green;bend|wrench|key"),
    ],
)
def test_a_deck_in_any_language_of_the_sheets(saved, header, rows):
    wanted = load_deck(saved(HEADER + "a,pipe,green,bend,1500,7\nb,wrench,,,,1\nc,key,,,,2"))
    lines = "\na;{};1.500,00;7,00\nb;{};;;;1\nc;{};;;;2".format(*rows.split("|"))
    assert load_deck(saved((header + lines).encode("cp1252"))) == wanted


NOTED = SMALL.replace("count", "count,notes")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ('b,key,,,,1,"big one\nc,key,,,,2\n', "quote .* before 'big one'"),
        ('b,key,,,,1,"big\nc,key,,,,2,size 5"\nd,key,,,,2', "quote .* before 'big'"),
        ('"b,key,,,,1\nc,key,,,,2', "quote"),
        ("b,pipe,red,cap,1,000,2", "comma in '1,000'"),
        ("b,pipe,red,cap,1,500,2", "comma in '1,500'"),
        ("b,pipe,red,cap,200,00,2", "comma in '200,00'"),
    ],
)
def test_cells_that_slipped_are_refused_with_their_row(saved, rows, cause):
    with pytest.raises(InputError, match=f"row 3: the {cause}"):
        load_deck(saved(NOTED + rows))


@pytest.mark.parametrize(
    ("rows", "cards"),
    [
        ('b,key,,,,1,"one, two\nthree, 4, five, six, 7, 8"', 8),
        ('b,key,,,,1,"left open', 8),
        ('b,key,,,,1,5" wide', 8),
        ("b,pipe,red,cap,5,100,rare", 107),
        ("b,pipe,red,cap,5,100,12\nc,key,,,,1,30", 108),
        ("b,pipe,red,cap,5,002\nc,pipe,red,tee,200,001", 10),
    ],
)
def test_what_only_looks_like_a_slip_is_read(saved, rows, cards):
    assert len(load_deck(saved(NOTED + rows))) == cards


@pytest.mark.parametrize(
    "command",
    [
        "components --json",
        "setup --players 2",
        "simulate --players 2 --games 1 --jobs 1",
        "play --seats random,random --pause 0",
        "rules -o rules.txt",
    ],
)
def test_every_command_says_once_how_it_read_the_deck(saved, monkeypatch, tmp_path, command):
    monkeypatch.chdir(tmp_path)
    path = saved(f"{SMALL}Kırmızı köşe,key,,,,1\nspare,key,,,,0".encode("cp1254"))
    done = invoke("plumbs", *command.split(), "--deck", path)
    assert done.exit_code == 0 and "UTF-8" not in done.stdout
    assert done.stderr.count("its accented letters are a guess") == 1
    assert done.stderr.count("a count of 0 leaves out 'spare' (row 4)") == 1


@pytest.mark.parametrize("name", ["Größe", "¿Qué tubería?", "Tuyau n°1 d’été ½", "ÉCROU 3 m³"])
def test_a_western_name_is_read_with_a_note(saved, name):
    path = saved(f"{SMALL}{name},key,,,,1".encode("cp1252"))
    assert load_deck(path).kinds[1].name == name and "UTF-8" in findings(path)["notes"][0]
    assert "UTF-8" not in str(findings(saved(f"{SMALL}{name},key,,,,1")))


def test_a_name_like_a_comment_stays_a_card_with_a_note(saved):
    found = findings(saved(SMALL + "#1 key,key,,,,2\n# gone,key,,,,0\n# a comment"))
    assert "9 cards" in found["summary"] and "leaves out '# gone'" in found["notes"][1]
    assert "'#1 key' counts as a card" in found["notes"][0] and "count 0" in found["notes"][0]


@pytest.mark.parametrize("numbers", ["200,00;12,00", "200.0;12.0", "1 500;+12", ";'12"])
def test_a_name_like_a_comment_stays_a_card_however_its_numbers_are_written(saved, numbers):
    text = SMALL.replace(",", ";") + f"#1 bend;pipe;red;bend;{numbers}\n# prices; 2,50 each"
    assert len(load_deck(saved(text))) == 19


@pytest.mark.parametrize("row", ["#1 key;key;;;;two", "#1 bend;pype;red;bend;2,00;2,00"])
def test_a_faulty_card_is_not_taken_for_a_comment(saved, row):
    assert findings(saved(SMALL.replace(",", ";") + row))["faults"]


@pytest.mark.parametrize("header", ["name,type", "a,b", HEADER.strip() + ",count"])
def test_an_error_about_the_header_says_where_to_start(saved, header):
    with pytest.raises(InputError, match=r"run: plumbs components --csv$"):
        load_deck(saved(header + "\na,pipe"))
