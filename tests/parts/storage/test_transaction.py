"""What a run does to a folder: it adds up, repeats itself exactly, and loses nothing."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from parts.storage import transaction
from parts.validation.kit_checks import validate_kit
from rules_engine.errors import InputError, KitError
from tests.parts.kits import Kit, build, contents
from tests.support import run, script


def test_the_default_kit_is_laid_out_as_documented(kit):
    files = contents(kit.folder)
    assert {name for name in files if name.startswith("red/")} == {
        *(f"red/swimmer-red-{number}.stl" for number in (1, 2, 3)),
        *("red/insert-red.stl", "red/red.3mf"),
    }
    assert {name for name in files if "/" not in name} == {
        *("manifest.json", "preview.png", "preview.html", "rules.pdf", "print-guide.pdf"),
        *("settings.toml", "paper-game.pdf"),
    }
    assert {"neutral/neutral-1.3mf", "neutral/neutral-2.3mf"} < set(files)
    assert set(kit.manifest["files"]) == set(files) - {"manifest.json"}
    assert sum(len(data) for name, data in files.items() if name.endswith(".stl")) <= 16_000_000


@pytest.mark.thorough
def test_the_same_settings_give_the_same_bytes_however_they_are_run(kit, tmp_path):
    """With one worker and no cache, and with the parts modelled in another order."""
    for flags in (["--color", "purple,neutral"], ["--color", "red,orange,yellow,green,blue"]):
        done = run("generate-parts", *flags, "--no-cache", "--jobs", 1, "-o", tmp_path / "a" / "b")
        assert done.returncode == 0, done.stderr
    assert contents(tmp_path / "a" / "b") == contents(kit.folder)


def test_colours_add_up_and_inherit_the_settings(tmp_path):
    build(tmp_path, colors=["RED "], coins="paint", lang="fr")
    assert {path.name for path in tmp_path.iterdir() if path.is_dir()} == {"red"}
    kit = build(tmp_path, colors=["blue"])
    assert [part["filament"] for part in kit.parts.values()] == ["red"] * 3 + ["blue"] * 4
    assert (kit.settings.coins, kit.settings.lang) == ("paint", "fr")
    assert set(kit.matrices("play")) == set(kit.parts)


def test_formats_add_up_too(tmp_path):
    build(tmp_path, colors=["red"], format="stl")
    before = contents(tmp_path / "red")
    build(tmp_path, colors=["blue"], format="3mf")
    assert before.items() < contents(tmp_path / "red").items()
    assert (tmp_path / "blue" / "blue.3mf").exists()
    assert not validate_kit(tmp_path, "plouf", ["red", "blue"]).faults


@pytest.mark.parametrize(
    "setting",
    [
        {"scale": 0.9},
        {"clearance": 0.3},
        {"coins": "paint"},
        {"rules": "open-board"},
        {"style": "kids"},
    ],
    ids=str,
)
def test_parts_that_would_not_fit_are_never_mixed(folder, setting):
    before = contents(folder)
    with pytest.raises(InputError, match=f"made with --{next(iter(setting))} .* would not match"):
        build(folder, colors=["red"], **setting)
    assert contents(folder) == before


def test_another_game_is_not_mixed_in(folder):
    with pytest.raises(InputError, match="in another folder"):
        build(folder, parts=["box"], game="plumbs")


def test_settings_that_change_no_fit_may_change(folder):
    kit = build(folder, colors=["red"], rules="reissue", printer="prusa-xl")
    assert [p["file"] for p in kit.manifest["plates"]][-1] == "neutral/neutral.3mf"
    assert not validate_kit(folder, "plouf").faults


def test_a_whole_run_removes_only_our_own_unchanged_files(folder):
    (folder / "red" / "notes.txt").write_text("mine")
    (folder / "blue" / "blue.3mf").write_text("my project")
    build(folder, format="stl")
    assert [path.name for path in folder.rglob("*.3mf")] == ["blue-yours.3mf"]
    assert (folder / "red" / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize("name", ["rules.pdf", "manifest.json"])
def test_a_file_that_we_did_not_make_is_not_overwritten(tmp_path, name):
    (tmp_path / name).write_text('{"mine": true}')
    with pytest.raises(InputError, match=name):
        build(tmp_path, colors=["red"])
    assert contents(tmp_path) == {name: b'{"mine": true}'}


def test_a_manifest_cannot_point_outside_its_folder(folder):
    manifest = Kit(folder).manifest
    manifest["files"]["../other.stl"] = {"sha256": ""}
    (folder / "manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(InputError, match="not a path inside"):
        build(folder)


@pytest.mark.thorough
def test_step_files_are_the_same_solids_and_repeat_exactly(tmp_path):
    import cadquery

    flags = ["--part", "swimmer-red-1", "--format", "STEP", "--format", "stl", "--json"]
    flags += ["--style", "kids"]
    done = run("generate-parts", *flags, "--no-cache", "-o", tmp_path / "a")
    assert json.loads(done.stdout)["print"][0]["files"] == ["red/swimmer-red-1.stl"]
    kit = build(tmp_path / "b", parts=["swimmer-red-1"], format=["step", "stl"], style="kids")
    assert contents(tmp_path / "a") == contents(tmp_path / "b")
    solid = cadquery.importers.importStep(str(kit.folder / "red" / "swimmer-red-1.step")).val()
    assert solid.isValid()
    assert solid.Volume() == pytest.approx(kit.meshes["swimmer-red-1"].volume, rel=0.005)


EARLIER = {"a.txt": b"old a", "red/b.txt": b"old b", "blue/gone.txt": b"old"}
LATER = {"a.txt": b"new a", "green/c.txt": b"new c", "red/b.txt": b"new b"}


@pytest.mark.parametrize(
    ("where", "call", "succeeds"),
    [(os, "fsync", n) for n in range(4)] + [(Path, "replace", n) for n in range(3)],
)
def test_a_failed_write_leaves_the_earlier_files(tmp_path, monkeypatch, where, call, succeeds):
    transaction.commit(tmp_path, EARLIER, [])
    real, calls = getattr(where, call), iter(range(99))

    def failing(*arguments):
        if next(calls) == succeeds:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(where, call, failing)
    with pytest.raises(KitError, match="No space left on device"):
        transaction.commit(tmp_path, LATER, ["blue/gone.txt"])
    assert contents(tmp_path) == EARLIER


KILLED_AT_A_STEP = """
import os, pathlib, sys
from parts.storage import transaction
steps = iter(range(99))
def dying(real):
    def call(*arguments, **options):
        if next(steps) == int(sys.argv[2]):
            os._exit(9)
        return real(*arguments, **options)
    return call
os.fsync, os.replace, os.unlink = map(dying, (os.fsync, os.replace, os.unlink))
transaction.commit(pathlib.Path(sys.argv[1]), {later}, ["blue/gone.txt"])
"""


@pytest.mark.parametrize("step", range(9))
def test_a_kill_at_any_step_is_undone(tmp_path, step):
    transaction.commit(tmp_path, EARLIER, [])
    code = KILLED_AT_A_STEP.format(later=LATER)
    assert subprocess.run([sys.executable, "-c", code, tmp_path, str(step)]).returncode == 9
    whole = {*EARLIER.values(), *LATER.values()}
    assert all(data in whole for name, data in contents(tmp_path).items() if name[0] != ".")
    with transaction.locked(tmp_path):
        assert contents(tmp_path) == EARLIER


def test_a_real_write_that_fails_gives_a_message_and_leaves_the_kit(folder):
    resource = pytest.importorskip("resource")
    before = contents(folder)

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2_000_000, 2_000_000))

    done = run("generate-parts", "--color-name=red=Ruby", "-o", folder, preexec_fn=small_disk)
    assert done.returncode == 1 and "File too large" in done.stderr
    assert contents(folder) == before


def test_two_runs_at_once_both_count(kit, tmp_path):
    command = [script("generate-parts"), "-o", tmp_path, "--json", "--color"]
    runs = [subprocess.Popen([*command, c], stdout=subprocess.DEVNULL) for c in ("red", "blue")]
    assert [each.wait() for each in runs] == [0, 0]
    assert not validate_kit(tmp_path, "plouf", ["red", "blue"]).faults
