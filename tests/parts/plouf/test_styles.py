"""Whoever printed the first kit keeps it: its shapes, its folder, and the commands in its guide."""

import json
import shlex
import shutil
from pathlib import Path

import pytest
import trimesh

from parts.building.builder import Builder
from parts.building.cache import Cache
from parts.mesh.fingerprint import Fingerprint
from parts.settings.config import config_text
from parts.settings.registry import AllSettings
from parts.storage.stored_kit import read_config
from parts.validation.kit_checks import validate_kit
from rules_engine.errors import InputError
from rules_engine.files.paths import cache_folder
from tests.parts.kit.runs import guide_commands, report, succeeds
from tests.parts.kits import Kit, build, contents, plan_for
from tests.support import run

pytestmark = pytest.mark.thorough

#: Measured by the first release, on kits that it made.
RELEASED = json.loads(
    (Path(__file__).parents[1] / "fixtures/released-kids-shapes.json").read_text()
)


def changed_parts(released, **changes):
    named = released["settings"] | {"style": "kids", "printer": "prusa-xl"} | changes
    plan = plan_for(named, parts=list(released["parts"]))
    meshes = Builder(Cache(cache_folder()), workers=0).meshes(plan.recipes)
    return {
        part.id
        for part in plan.parts
        if not Fingerprint.of(meshes[part.recipe.key]).matches(
            Fingerprint.from_data(released["parts"][part.id])
        )
    }


@pytest.mark.parametrize("released", RELEASED, ids=lambda each: str(each["settings"]))
def test_the_kids_style_keeps_every_released_shape(released):
    assert changed_parts(released) == set()


def test_a_changed_shape_would_be_noticed():
    some = RELEASED[0] | {"parts": {n: RELEASED[0]["parts"][n] for n in ("insert-red", "coin-red")}}
    assert changed_parts(some, clearance=0.21) == {"insert-red"}


@pytest.fixture
def first_kit(kids_folder):
    """As the first release left it, with no style, spares or checksum in its manifest."""
    manifest = Kit(kids_folder).manifest | {"toolchain": "first"}
    del manifest["settings"]["style"], manifest["own_checksum"], manifest["spares"]
    (kids_folder / "manifest.json").write_text(json.dumps(manifest))
    return kids_folder


def test_a_manifest_without_a_style_is_validated_and_mended_as_kids(first_kit):
    assert not validate_kit(first_kit, "plouf").faults
    lost = first_kit / "red" / "swimmer-red-1.stl"
    before = lost.read_bytes()
    lost.unlink()
    (remedy,) = validate_kit(first_kit, "plouf").remedies
    assert run(*shlex.split(remedy.command)).returncode == 0
    assert lost.read_bytes() == before


def test_a_folder_keeps_its_style_until_another_is_named(first_kit, kids_kit, kit, tmp_path):
    def files(folder):
        """The manifest records which release made the parts, and the viewer keeps its scenes."""
        own = ("manifest", "preview.html")
        return {it for it in contents(folder).items() if not it[0].startswith(own)}

    assert "--rebuild" in succeeds(cwd=tmp_path)
    assert files(first_kit) == files(kids_kit.folder)
    with pytest.raises(InputError, match="made with --style kids"):
        build(first_kit, colors=["red"], style="animals")
    build(first_kit, style="animals")
    assert files(kit.folder) < files(first_kit)
    assert all(name.startswith("earlier/") for name, _ in files(first_kit) - files(kit.folder))


def test_the_other_style_is_not_mentioned_to_someone_whose_kit_is_known(folder, tmp_path):
    assert "kids" not in succeeds("--part", "lid", "-o", folder, cwd=tmp_path)
    assert "kids" not in succeeds("--config", folder / "settings.toml", "--part", "lid", cwd=folder)
    assert "kids" not in succeeds("--fit-test", "-o", "test", cwd=tmp_path)


def test_every_path_of_the_first_kit_is_still_written(kit, kids_kit):
    assert contents(kids_kit.folder).keys() < contents(kit.folder).keys()


def test_the_first_guides_command_still_gives_a_lid_that_fits(first_kit, tmp_path_factory):
    flags = ["--clearance", "0.3", "--part", "lid", "-o", "refit"]
    for home, style in (
        (first_kit.parents[1], "kids"),
        (tmp_path_factory.mktemp("new"), "animals"),
    ):
        assert ("No kit was found" in succeeds(*flags, cwd=home)) == (style == "animals")
        assert Kit(home / "refit").settings.style == style


def test_the_guides_commands_give_this_kits_parts_even_beside_another_kit(
    folder, first_kit, tmp_path
):
    shutil.copytree(first_kit, folder / "output" / "plouf")
    _, looser, _ = guide_commands(folder)
    (spare,) = report(*looser, cwd=folder)["print"]
    wanted = build(tmp_path / "looser", parts=["lid"], clearance=0.3).meshes["lid"]
    (lid,) = trimesh.load_scene(folder / spare["files"][0]).geometry.values()
    assert lid.volume == pytest.approx(wanted.volume, abs=0.1) != Kit(folder).meshes["lid"].volume


def test_only_a_file_that_an_earlier_release_saved_without_a_style_means_kids(tmp_path):
    path, saved = tmp_path / "kit.toml", config_text(AllSettings(lang="fr").to_save)
    assert 'style = "animals"' in saved and "clearance = 0.2" in saved
    path.write_text(saved.replace('style = "animals"\n', ""))
    assert "style" not in read_config(path)
    path.write_text('# Make this kit with: generate-parts --config FILE\nlang = "fr"')
    assert read_config(path)["style"] == "kids"


@pytest.mark.parametrize("style", ["animals", "kids"])
def test_a_lone_reprint_is_warned_of_and_the_whole_team_offered(style, kit, kids_kit, tmp_path):
    def notes(*parts):
        flags = ["--style", style, "--part", ",".join(parts), "--json"]
        return "\n".join(json.loads(run("generate-parts", *flags, cwd=tmp_path).stdout)["notes"])

    alone = notes("swimmer-blue-2")
    team = [f"swimmer-blue-{number}" for number in (1, 2, 3)]
    assert "lone reprint" in alone and f"generate-parts --part {','.join(team)}" in alone
    assert "lone reprint" not in notes(*team)


@pytest.mark.parametrize(
    ("style", "parts"), [("animals", ["board", "water", "trampoline"]), ("kids", ["board"])]
)
def test_the_pool_can_be_asked_for_by_that_name(style, parts):
    plan = plan_for({"style": style}, parts=[" Pool"])
    assert [part.id for part in plan.parts] == parts
