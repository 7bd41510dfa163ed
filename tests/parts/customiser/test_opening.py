"""Opening a kit and repairing it, as the server does it."""

import io
import json
import shutil
import tempfile
import zipfile

import pytest

from parts.customiser.opening import MOST_OPEN
from parts.formats.archive import zipped
from parts.lettering.typesetting import BUNDLED_FONT
from parts.storage import unpacking
from tests.parts.customiser.client import customiser
from tests.parts.kit.runs import earlier_release
from tests.parts.kits import build, contents


@pytest.fixture
def client(tmp_path, monkeypatch):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    with customiser() as client:
        yield client
    assert not [path for path in temporary.iterdir() if path.suffix != ".lock"]


@pytest.fixture(scope="module")
def older(tmp_path_factory):
    """The files of a card kit with a font of its own, whose shapes today's models do not give."""
    home = tmp_path_factory.mktemp("older")
    font = shutil.copy(BUNDLED_FONT, home / "mine.ttf")
    options = {"game": "plumbs", "lid_font": font, "lid_text": "Mia", "clearance": 0.3}
    return contents(earlier_release(home / "kit", ("box", "lid"), **options).folder)


def below(folder, files):
    return {folder + name: data for name, data in files.items()}


def with_settings(files, **changes):
    manifest = json.loads(files["manifest.json"])
    manifest["settings"] |= changes
    return files | {"manifest.json": json.dumps(manifest).encode()}


PACKINGS = {
    "zip": lambda files: {"kit.zip": zipped(below("plumbs/", files))},
    "zip of its files": lambda files: {"KIT.ZIP": zipped(files)},
    "from PowerShell": lambda files: {
        "kit.zip": zipped({name.replace("/", "\\"): it for name, it in below("a/", files).items()})
    },
    "folder": lambda files: below("Zoé's kit/", files),
    "with a folder of spares": lambda files: files | {"more/manifest.json": files["manifest.json"]},
}


@pytest.mark.parametrize("packing", PACKINGS)
def test_a_kit_brings_its_settings_its_font_and_its_stored_shapes(client, older, packing):
    opened = client.open(PACKINGS[packing](older))
    assert opened["form"]["lid_text"] == "Mia" and opened["form"]["clearance"] == "0.3"
    assert opened["files"]["lid_font"]["name"] == "lid-font.ttf"
    files, warnings = client.spare("lid")
    assert files["lid.stl"] == older["neutral/lid.stl"] and not warnings


def test_a_spare_follows_the_printed_kit_and_a_download_follows_the_form(client, older):
    client.open(older)
    stored = client.post("/view").json["meshes"]
    assert stored.items() - client.post("/view", kit="").json["meshes"].items()
    assert not client.post("/view", loaded=list(stored)).json["meshes"]

    client.form["settings"] |= {"clearance": "0.4", "lid_text": "Max"}
    assert client.spare("lid")[0]["lid.stl"] == older["neutral/lid.stl"]
    with zipfile.ZipFile(io.BytesIO(client.post("/kit").data)) as kit:
        assert kit.read("plumbs/neutral/box.stl") == older["neutral/box.stl"]
        assert kit.read("plumbs/neutral/lid.stl") != older["neutral/lid.stl"]
        assert kit.read("plumbs/inputs/lid-font.ttf") == BUNDLED_FONT.read_bytes()
    (joint,) = client.post("/repairs").json["joints"]
    steps = {name: [it["clearance"] for it in own] for name, own in joint["steps"].items()}
    assert steps == {"tight": [0.35, 0.4, 0.5], "loose": [0.25, 0.2, 0.1]}


@pytest.mark.parametrize("path", ["{home}/private.ttf", "../" * 30 + "{home}/private.ttf"])
def test_a_kit_cannot_name_a_file_of_this_computer_and_its_lost_font_is_asked_for(
    client, older, tmp_path, path
):
    shutil.copy(BUNDLED_FONT, tmp_path / "private.ttf")
    files = {name: data for name, data in older.items() if not name.startswith("inputs/")}
    client.open(with_settings(files, lid_font=path.format(home=tmp_path)))
    with zipfile.ZipFile(io.BytesIO(client.post("/kit").data)) as kit:
        assert not [name for name in kit.namelist() if name.endswith(".ttf")]
    assert client.spare("lid")[0]["lid.stl"] == older["neutral/lid.stl"]

    refused = client.post("/spare", parts=["lid"], clearance="0.4").json
    assert "the file for “Lid font”" in refused["errors"]["lid_font"]
    assert refused["lost"] == ["lid_font"]
    token = client.http.post("/file?name=a.ttf", data=BUNDLED_FONT.read_bytes()).json
    client.form["files"]["lid_font"] = token
    assert "lid-clearance-0.4.stl" in client.spare("lid", clearance="0.4")[0]


def test_a_settings_file_fills_the_form_and_says_that_it_has_no_shapes(client, tmp_path):
    shutil.copy(BUNDLED_FONT, tmp_path / "private.ttf")
    text = f"game = 'plumbs'\nlid-text = 1.50\nlid-font = '{tmp_path / 'private.ttf'}'"
    opened = client.open({"mine.toml": text.encode()})
    assert opened["files"] == {"lid_font": {"name": "private.ttf"}} and not opened["token"]
    assert opened["notes"][0].startswith("mine.toml: lid-text is a number")

    text = b"game = 'plumbs'\nlid-font = 'a.ttf'"
    client.open({"mine.toml": text, "._mine.toml": b"\0", "a.ttf": BUNDLED_FONT.read_bytes()})
    (warning,) = client.spare("box")[1]
    assert "may differ from your print" in warning


def test_a_kit_keeps_the_bed_that_its_printer_once_had(client, tmp_path):
    files = contents(build(tmp_path / "kit", game="plumbs", printer="prusa-mk4").folder)
    files["manifest.json"] = files["manifest.json"].replace(b'"250x210x220"', b'"240x200"')
    client.open(files)
    assert client.post("/view").json["tabs"][-1]["views"][0]["bed"]["area"]["width"] == 240


def packed(method, **files):
    with zipfile.ZipFile(package := io.BytesIO(), "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return package.getvalue()


KIT = b'{"format": 1, "game": "plumbs"}'
REFUSED = {
    "not a zip": ({"a.zip": b"text"}, "damaged"),
    "cut short": ({"a.zip": zipped({"manifest.json": KIT})[:-9]}, "damaged"),
    "bzip2": ({"a.zip": packed(zipfile.ZIP_BZIP2, a="b")}, "packed in a way"),
    "photos": ({"a.zip": zipped({"a.jpg": "b"})}, "holds no kit"),
    "empty settings": ({"a.toml": b""}, "and no settings"),
    "two kits": ({"a/manifest.json": KIT, "b/manifest.json": KIT}, "several kits (a, b)"),
    "broken": ({"a/manifest.json": KIT}, "a/manifest.json is not a valid manifest"),
    "bad settings": ({"a.toml": b"scale = 9"}, "a.toml: scale 9 is out of range"),
    "parent": ({"a.zip": zipped({"../../a": "b"})}, "lies outside the kit"),
    "root": ({"/a": b"b"}, "lies outside the kit"),
    "many": ({"a.zip": zipped(dict.fromkeys(map(str, range(1001)), ""))}, "1,000 files"),
    "too many to list": ({"a.zip": b"PK\1\2" * 2001}, "1,000 files"),
    "bomb": ({"a.zip": zipped({"a": bytes(2_000_001)})}, "and 2 MB"),
    "bomb in a plate": ({"a.3mf": zipped({"a": bytes(1_000_001)})}, "and 1 MB"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_cannot_be_opened_gets_its_reason_and_leaves_nothing(
    client, case, tmp_path, monkeypatch
):
    monkeypatch.setattr(unpacking, "LARGEST_KIT", 2_000_000)
    monkeypatch.setattr(unpacking, "LARGEST_FILE", 1_000_000)
    files, words = REFUSED[case]
    error = client.open(files)["errors"][""]
    assert words in error and str(tmp_path) not in error
    assert not contents(tmp_path)


def test_only_the_latest_kits_are_kept_and_a_lost_one_is_never_replaced(client, older, tmp_path):
    first = client.open(older)["token"]
    for _ in range(MOST_OPEN):
        client.open(older)
    assert len(list((tmp_path / "temporary").iterdir())) == MOST_OPEN
    assert "open it again" in client.post("/spare", parts=["lid"], kit=first).json["errors"][""]


@pytest.mark.thorough
def test_a_coloured_piece_comes_in_its_colours_and_an_inlaid_insert_is_no_joint(client, mini_kit):
    client.open(contents(mini_kit.folder))
    (plate,) = client.post("/spare", parts=["swimmer-red-1"]).json["plates"]
    assert [spool["name"] for spool in plate["spools"]] == ["white", "black", "red"]
    joints = [joint["id"] for joint in client.post("/repairs").json["joints"]]
    assert joints == ["lid", "board", "trampoline"]


@pytest.mark.thorough
def test_the_kids_style_has_its_own_joints_and_fit_test(client, kids_kit):
    client.open(contents(kids_kit.folder))
    lid, insert = client.post("/repairs").json["joints"]
    assert not lid["advice"] and "glue" in insert["advice"]["loose"]
    assert 0.15 in client.post("/view").json["fitTest"]["clearances"]


def test_an_insert_that_would_not_fit_comes_with_new_coins(client, tmp_path):
    client.open(contents(earlier_release(tmp_path).folder))
    files, (warning,) = client.spare("insert-red", clearance="0.3")
    assert sum(name.endswith(".stl") for name in files) == 12 and "whole new set" in warning
    refused = client.post("/view", settings=client.form["settings"] | {"clearance": "0.3"}).json
    assert "would not fit" in refused["errors"][""] and "0.2" in str(refused["mends"][""])
