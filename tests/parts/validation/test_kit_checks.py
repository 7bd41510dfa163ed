import hashlib
import json
import re
import shlex
import shutil
import zipfile
from pathlib import Path

import pytest

from parts.formats.archive import zipped
from parts.validation.kit_checks import validate_kit
from rules_engine.errors import InputError
from tests.parts.kits import Kit, build
from tests.support import run

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "manifest-format-1.json"


def faults(folder, *colors):
    return "\n".join(validate_kit(folder, "plouf", colors).faults)


def edit_plate(path, pattern, replacement=b""):
    with zipfile.ZipFile(path) as package:
        files = {name: package.read(name) for name in package.namelist()}
    files["3D/3dmodel.model"] = re.sub(pattern, replacement, files["3D/3dmodel.model"], count=1)
    path.write_bytes(zipped(files))


def test_a_whole_kit_is_valid(kit):
    done = run("plouf", "validate", cwd=kit.folder.parent.parent)
    assert done.returncode == 0 and "all 34 parts" in done.stdout


def test_every_fault_is_reported_at_once_and_the_command_mends_them(folder):
    (folder / "green" / "swimmer-green-3.stl").unlink()
    shutil.copy(folder / "red" / "swimmer-red-2.stl", folder / "red" / "swimmer-red-1.stl")
    shutil.copy(folder / "red" / "swimmer-red-2.stl", folder / "red" / "swimmer-red-4.stl")
    lid = folder / "neutral" / "lid.stl"
    lid.write_bytes(lid.read_bytes()[:5000])
    edit_plate(folder / "blue" / "blue.3mf", rb"<item [^>]*/>")
    (folder / "yellow" / "yellow.3mf").write_bytes(b"PK")
    (folder / "rules.pdf").write_bytes(b"%PDF")

    findings = validate_kit(folder, "plouf")
    expected = [
        "green/swimmer-green-3.stl is missing",
        "red/swimmer-red-1.stl holds swimmer-red-2 in place of swimmer-red-1",
        "red/swimmer-red-4.stl is extra",
        "neutral/lid.stl is truncated",
        "blue/blue.3mf lacks swimmer-blue-1",
        "yellow/yellow.3mf is truncated",
        "rules.pdf is damaged",
    ]
    assert len(findings.faults) == len(expected)
    assert all(any(fault.startswith(start) for fault in findings.faults) for start in expected)

    (remedy,) = findings.remedies
    assert run(*shlex.split(remedy.command)).returncode == 0
    (folder / "red" / "swimmer-red-4.stl").unlink()
    assert not faults(folder)


def test_a_manifest_that_vouches_for_a_swapped_part_is_not_believed(folder):
    manifest, data = Kit(folder).manifest, (folder / "red" / "swimmer-red-2.stl").read_bytes()
    (folder / "red" / "swimmer-red-1.stl").write_bytes(data)
    manifest["files"]["red/swimmer-red-1.stl"]["sha256"] = hashlib.sha256(data).hexdigest()
    manifest["parts"][0]["likeness"] = manifest["parts"][1]["likeness"]
    del manifest["parts"][5]
    (folder / "manifest.json").write_text(json.dumps(manifest))
    assert "holds swimmer-red-2 in place of swimmer-red-1" in faults(folder, "red")
    assert "missing from the kit: swimmer-orange-3" in faults(folder, "orange")


def test_a_part_saved_again_is_fine_but_a_mirrored_or_scaled_one_is_not(folder):
    swimmer, path = Kit(folder).meshes["swimmer-red-2"], folder / "red" / "swimmer-red-2.stl"
    swimmer.copy().apply_translation((40, 50, 0)).export(path, "stl_ascii")
    assert not faults(folder, "red")
    swimmer.copy().apply_scale((-1, 1, 1)).export(path)
    edit_plate(folder / "red" / "red.3mf", rb'transform="1 ', b'transform="1.1 ')
    assert faults(folder, "red").count("not part of the kit") == 2


@pytest.mark.thorough
def test_a_partial_kit_lacks_the_other_colours(tmp_path):
    build(tmp_path, colors=["red"])
    assert not faults(tmp_path, "red")
    (remedy,) = validate_kit(tmp_path, "plouf").remedies
    assert run(*shlex.split(remedy.command)).returncode == 0 and not faults(tmp_path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a valid manifest"),
        ("[]", "not a valid manifest"),
        ('{"format": 2}', "format 2"),
        ('{"format": 1}', "lacks 'settings'"),
        (" " * 2_000_001, "too large"),
    ],
    ids=range(5),
)
def test_a_broken_manifest_names_the_cause(tmp_path, text, cause):
    (tmp_path / "manifest.json").write_text(text)
    with pytest.raises(InputError, match=cause):
        validate_kit(tmp_path, "plouf")


def test_a_kit_from_another_version_is_judged_by_its_own_measures(folder):
    manifest = Kit(folder).manifest | {"toolchain": "earlier"}
    (folder / "manifest.json").write_text(json.dumps(manifest), "utf-8-sig")
    shutil.copy(folder / "red" / "swimmer-red-3.stl", folder / "red" / "swimmer-red-2.stl")
    findings = validate_kit(folder, "plouf", ["red"])
    assert len(findings.faults) == 1 and "Another version" in findings.notes[0]


def test_a_format_1_manifest_still_opens_and_adds_up(tmp_path):
    shutil.copy(FORMAT_1, tmp_path / "manifest.json")
    kit = build(tmp_path, colors=["green"])
    assert {part["filament"] for part in kit.parts.values()} == {"red", "green", "neutral"}
    stored = json.loads(FORMAT_1.read_text())["settings"]
    assert (stored | {"extruders": None}).items() <= kit.manifest["settings"].items()
