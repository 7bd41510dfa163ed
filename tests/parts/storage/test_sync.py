"""What the user changed is never lost, and nothing outside the folder is touched."""

import contextlib
import json
import subprocess
import sys
from pathlib import Path

import pytest

from parts.kit.jobs.request import Request
from parts.kit.run import build_kit
from parts.storage import transaction
from parts.validation.kit_checks import validate_kit
from rules_engine.errors import InputError, KitError
from rules_engine.files.checksums import checksum
from tests.parts.kits import Kit, build, contents


def link(path, target):
    with contextlib.suppress(OSError):
        path.symlink_to(target, target.is_dir())
    if not path.is_symlink():
        pytest.skip("no link can be made here")


def notes_of(folder, colors=(), parts=(), **named):
    return "\n".join(build_kit(Request(named, folder, colors, parts, jobs=0)).notes)


def edit_manifest(folder, change):
    manifest = Kit(folder).manifest
    change(manifest)
    (folder / "manifest.json").write_text(json.dumps(manifest))


def test_changed_files_are_kept_beside_the_new_ones(tmp_path):
    build(tmp_path, colors=["red"], style="kids")
    mine = {"red/red.3mf": b"project", "rules.pdf": b"notes", "red/insert-red.stl": b"sanded"}
    for name, data in (mine | {"rules-yours.pdf": b"older notes"}).items():
        (tmp_path / name).write_bytes(data)
    edit_manifest(tmp_path, lambda manifest: manifest["parts"][0].update(printed=True))
    notes = notes_of(tmp_path, parts=["swimmer-blue-2"], printer="prusa-mk4")
    assert "lone reprint" in notes
    after = contents(tmp_path)
    kept = {"red/red-yours.3mf": b"project", "rules-yours-2.pdf": b"notes"}
    kept["red/insert-red-yours.stl"] = b"sanded"
    assert kept.items() < after.items() and all(name in notes for name in kept)
    assert after["rules-yours.pdf"] == b"older notes" and after["rules.pdf"].startswith(b"%PDF")
    assert json.loads(after["manifest-yours.json"])["parts"][0]["printed"]
    assert not validate_kit(tmp_path, "plouf", ["red"]).faults


def add_a_field_as_to_a_first_release(manifest):
    del manifest["own_checksum"], manifest["spares"]
    manifest["notes"] = "for Mia"


@pytest.mark.parametrize(
    ("change", "is_kept"),
    [
        (lambda manifest: manifest["parts"][0].update(quantity=2), True),
        (lambda manifest: manifest["settings"].update(lid_text="Mia"), True),
        (add_a_field_as_to_a_first_release, True),
        (lambda manifest: manifest.pop("own_checksum"), False),
        (lambda _: None, False),
    ],
    ids=["quantity", "setting", "old, added to", "old", "only saved again"],
)
def test_an_edited_manifest_is_kept(tmp_path, change, is_kept):
    build(tmp_path, parts=["coin-red"], style="kids")
    edit_manifest(tmp_path, change)
    edited = (tmp_path / "manifest.json").read_bytes()
    assert ("manifest-yours.json" in notes_of(tmp_path, parts=["coin-blue"])) == is_kept
    assert contents(tmp_path).get("manifest-yours.json") == (edited if is_kept else None)


def test_a_link_leads_to_no_removal_and_no_write_outside(tmp_path):
    kit, outside = tmp_path / "kit", tmp_path / "outside"
    outside.mkdir()
    (outside / "victim.txt").write_bytes(b"mine")
    build(kit, colors=["red"], style="kids")
    link(kit / "up", outside)
    entry = {"up/victim.txt": {"sha256": checksum(b"mine")}}
    edit_manifest(kit, lambda manifest: manifest["files"].update(entry))
    assert "behind a link" in notes_of(kit, colors=["red"])
    link(kit / "blue", outside)
    with pytest.raises(InputError, match="remove the link"):
        build(kit, colors=["blue"])
    assert contents(outside) == {"victim.txt": b"mine"}


@pytest.mark.parametrize("linked", ["up", "staging", "restored", "backup"])
def test_a_journal_that_came_with_a_kit_reaches_nothing_outside(tmp_path, linked):
    kit, outside = tmp_path / "kit", tmp_path / "outside"
    staging = kit / transaction.STAGING
    before = {"victim.txt": b"mine", "journal.json": b"[]"}
    transaction.commit(outside, before, [])
    kit.mkdir()
    if linked == "staging":
        link(staging, outside)
    else:
        staging.mkdir()
        (staging / "journal.json").write_text('["up/victim.txt", "a.txt", 7]')
        (staging / "checksums.json").write_text(json.dumps({"up/victim.txt": checksum(b"mine")}))
        if linked == "up":
            link(kit / "up", outside)
        elif linked == "backup":
            link(staging / "1.old", outside / "victim.txt")
        else:
            (staging / "1.old").write_text("theirs")
            link(staging / "restored", outside / "victim.txt")
    with transaction.locked(kit):
        assert contents(outside) == before and not staging.exists()
        assert not (kit / "a.txt").exists() or (kit / "a.txt").read_text() == "theirs"


KILLED_BEFORE_THE_END = """
import os, pathlib, sys
from parts.storage import transaction
remove = transaction._remove
transaction._remove = lambda *arguments: (remove(*arguments), os._exit(9))
files = dict.fromkeys(["a", "b", "new", "new2"], b"2")
transaction.commit(pathlib.Path(sys.argv[1]), files, ["gone"])
"""


def test_recovery_after_a_kill_keeps_what_was_saved_since(tmp_path):
    transaction.commit(tmp_path, dict.fromkeys(["a", "b", "gone"], b"1"), [])
    assert subprocess.run([sys.executable, "-c", KILLED_BEFORE_THE_END, tmp_path]).returncode == 9
    for name in ("a", "new", "gone"):
        (tmp_path / name).write_bytes(b"mine")
    with (
        pytest.raises(KitError, match=r"(?s)stopped.*kept as a-yours"),
        transaction.locked(tmp_path),
    ):
        raise KitError("stopped")
    restored = dict.fromkeys(["a", "b", "gone"], b"1")
    assert contents(tmp_path) == restored | dict.fromkeys(["a-yours", "new", "gone-yours"], b"mine")


def test_a_file_that_windows_holds_open_gets_its_cause_and_way_out(tmp_path, monkeypatch):
    before = {"a.stl": b"1", "rules.pdf": b"1"}
    transaction.commit(tmp_path, before, [])
    if sys.platform != "win32":
        replace = Path.replace

        def as_on_windows(source, target):
            if target.name == "rules.pdf":
                raise PermissionError(13, "Access is denied")
            return replace(source, target)

        monkeypatch.setattr(Path, "replace", as_on_windows)
        monkeypatch.setattr(sys, "platform", "win32")
    viewer = (tmp_path / "rules.pdf").open("rb")
    with viewer, pytest.raises(KitError, match=r"rules\.pdf: .*open in a viewer.*close it"):
        transaction.commit(tmp_path, dict.fromkeys(before, b"2"), [])
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", ["cards.pdf", "gift.zip"])
def test_a_run_does_not_write_over_its_deck(tmp_path, name):
    (deck := tmp_path / name).write_text("name,type,color,shape,points,count\na,pipe,red,tee,1,9")
    before, gift = contents(tmp_path), deck if deck.suffix == ".zip" else None
    with pytest.raises(InputError, match=r"would replace the deck|does not list"):
        build_kit(Request({"game": "plumbs", "deck": str(deck)}, tmp_path, jobs=0, zip=gift))
    assert contents(tmp_path) == before
