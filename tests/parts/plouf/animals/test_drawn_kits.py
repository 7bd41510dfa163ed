"""A kit with a team of its own: what it stores, what it repairs, and what it calls the team."""

import json
import shutil

import pytest

from parts import generate_kit
from rules_engine import InputError
from tests.parts.kits import Kit, contents
from tests.parts.pictures import drawings
from tests.parts.plouf.animals.figures import drawn
from tests.rules_engine.sheets.poppler import Pdf
from tests.support import run

pytestmark = pytest.mark.thorough


@pytest.fixture(scope="module")
def sparkle(kit, tmp_path_factory):
    """The default kit, with a phone's photo as its purple team. The photo is then deleted."""
    home = tmp_path_factory.mktemp("sparkle")
    photo = home / "at grandmas.jpg"
    photo.write_bytes(drawings.as_a_phone_saves(drawings.photo(drawings.rocket().image())))
    folder = shutil.copytree(kit.folder, home / "kit")
    flags = "--figure", f"Octopus={photo}", "--figure-name", "violet=Miss Sparkle"
    done = run("generate-parts", "-o", folder, *flags)
    assert done.returncode == 0, done.stderr
    photo.unlink()
    return Kit(folder)


@pytest.fixture
def folder(sparkle, tmp_path):
    return shutil.copytree(sparkle.folder, tmp_path / "kit")


def stls(folder):
    files = contents(folder).items()
    return {it: data for it, data in files if it.endswith(".stl") and not it.startswith("earlier")}


def words_of(folder, sheet="rules.pdf"):
    return " ".join(Pdf((folder / sheet).read_bytes()).text.split())


def test_only_what_shows_the_team_changes(sparkle, kit):
    old, new = stls(kit.folder), stls(sparkle.folder)
    changed = {name.partition("/")[2] for name in old if old[name] != new[name]}
    assert changed == {"lid.stl", "insert-purple.stl", *(f"swimmer-purple-{n}.stl" for n in "123")}


def test_the_kit_holds_the_outline_and_nothing_of_the_photo(sparkle):
    assert [it.name for it in (sparkle.folder / "inputs").iterdir()] == ["figure-purple.svg"]
    for name, data in contents(sparkle.folder).items():
        secrets = drawings.PLACE, drawings.CAMERA, "grandmas"
        assert not any(secret.encode() in data for secret in secrets), name
    findings = json.loads(run("plouf", "validate", sparkle.folder, "--json").stdout)
    assert not findings["faults"] and not findings["notes"]


def test_the_sheets_and_the_preview_use_its_name(sparkle):
    assert "Miss Sparkle" in words_of(sparkle.folder) and "octopus" not in words_of(sparkle.folder)
    assert "Miss Sparkle" in (sparkle.folder / "preview.html").read_text()


def test_a_spare_by_its_name_matches_even_when_it_is_built_again(folder):
    before = stls(folder)["purple/swimmer-purple-2.stl"]
    (folder / "purple" / "swimmer-purple-2.stl").unlink()
    generate_kit(folder, parts=["miss sparkle 2"], rebuild=True)
    assert (folder / "spares" / "swimmer-purple-2.stl").read_bytes() == before


def test_a_lost_outline_leaves_the_stored_parts_and_gives_a_way_out(folder, kit):
    before = stls(folder)
    (folder / "inputs" / "figure-purple.svg").unlink()
    assert "purple figure is gone" in run("generate-parts", "-o", folder).stdout
    assert stls(folder) == before
    with pytest.raises(
        InputError, match=r"--figure purple=FILE, or use ours with --figure purple="
    ):
        generate_kit(folder, lid_text="Zoé")
    assert run("generate-parts", "-o", folder, "--figure", "purple=").returncode == 0
    assert stls(folder) == stls(kit.folder) and "Sparkle" not in words_of(folder)


def test_without_a_name_it_goes_by_its_spool(tmp_path):
    cat = drawn(tmp_path, "cat")
    figures = [word for team in ("red", "orange", "blue") for word in ("--figure", f"{team}={cat}")]
    spools = "--spools", "white,pink,blue", "--assign", "red=pink", "--assign", "orange=pink"
    done = run("plouf", "rules", "-o", tmp_path / "rules.txt", *figures, *spools, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    words = " ".join((tmp_path / "rules.txt").read_text().split())
    assert all(name in words for name in ("Pink A", "Pink B", "Blue", "the duck"))
    assert not any(animal in words for animal in ("crab", "the cat", "shark"))


def test_a_settings_file_names_drawings_beside_it(tmp_path):
    drawn(tmp_path, "cat")
    (tmp_path / "my.toml").write_text('[figure]\nFrog = "cat.svg"\n[figure-name]\ngreen = "Tom"\n')
    run("generate-parts", "-o", "kit", "--config", "my.toml", "--color", "tom", cwd=tmp_path)
    assert Kit(tmp_path / "kit").manifest["settings"]["figure"] == {
        "green": "inputs/figure-green.svg"
    }


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"figure": "cat.svg"}, "must have the form TEAM=FILE"),
        ({"figure": "purpel=cat.svg"}, "did you mean 'purple'"),
        ({"figure": "red=none.svg"}, "none.svg"),
        ({"figure": "red=cat.svg", "style": "kids"}, "drop it, or use --style animals"),
        ({"figure": "red=cat.svg", "game": "plumbs"}, "drop it, or use --game plouf"),
        ({"figure": "red=cat.svg", "figure_name": "blue=Tom"}, "'Tom' has no drawing"),
        ({"figure": ["red=cat.svg", "blue=cat.svg"], "figure_name": ["red=A", "blue=a"]}, "too"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(tmp_path, monkeypatch, settings, words):
    monkeypatch.chdir(tmp_path)
    drawn(tmp_path, "cat")
    with pytest.raises(InputError, match=words):
        generate_kit(tmp_path / "kit", **settings)
    assert not contents(tmp_path / "kit")
