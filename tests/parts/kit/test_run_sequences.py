"""Seeded sequences of runs, edits and deletions, on a kit that an earlier model made."""

import random
import shutil

import pytest

from tests.parts.kit.runs import commands_in, earlier_release, generate, guide_commands, succeeds
from tests.parts.kits import Kit, contents
from tests.support import thorough

SELECTIONS = [
    *(
        ["--part", part]
        for part in ("swimmer-red-1", "swimmer-red-3", "insert-red", "lid", "coin-red")
    ),
    ["--color", "red"],
    ["--color", "green"],
    ["--fit-test"],
    [],
]
SETTINGS = [
    *[[]] * 4,
    ["--clearance", "0.3"],
    ["--coins", "paint"],
    ["--printer", "prusa-mk4"],
    ["--lid-text", "Mia"],
    ["--lang", "de"],
    ["--one-filament"],
]


@pytest.fixture(scope="module")
def earlier_kit(tmp_path_factory):
    return earlier_release(tmp_path_factory.mktemp("earlier")).folder


def may_change(part, selection, setting, before, files):
    """Whether the run asked for the part or a look-alike, or the part's files were all gone."""
    asked = selection[1] if selection[1:] else "fit-test"
    look_alikes = asked.rpartition("-")[0]
    holders = [
        part["stl"],
        *(p["file"] for p in before.manifest["plates"] if part["id"] in p["parts"]),
    ]
    return (
        asked in (part["id"], part["filament"], part["kind"])
        or (
            part["kind"] in ("swimmer", "coin")
            and look_alikes
            and part["id"].startswith(look_alikes)
        )
        or (part["id"] == "lid" and "--lid-text" in setting)
        or not any(file in files for file in holders)
    )


def check_nothing_else_changed(before, files, after, selection, setting, edits):
    intact = {name for name, data in files.items() if data not in edits.values()}
    now = contents(after.folder)
    parts = before.parts.values()
    free = {p["id"] for p in parts if may_change(p, selection, setting, before, intact)}
    lost = {
        p["filament"] for p in parts if not any(f in intact for f in [p["stl"]]) and p["id"] in free
    }
    for part in parts:
        is_look_alike = part["kind"] in ("swimmer", "coin") and part["filament"] in lost
        if part["id"] not in free and not is_look_alike and part["kind"] != "fit-test":
            assert (
                now.get(part["stl"]) == files.get(part["stl"]) and after.parts[part["id"]] == part
            )
    if not {"--printer", "--one-filament"}.intersection(setting):
        for plate in before.manifest["plates"]:
            if free.isdisjoint(plate["parts"]):
                assert now.get(plate["file"]) == files.get(plate["file"]), plate["file"]


def check_command(command, cwd, home, scratch):
    """On a copy. It succeeds, and its parts match the kit's, unless it replaces the whole kit."""
    shutil.rmtree(scratch, ignore_errors=True)
    shutil.copytree(home, scratch)
    cwd, kit = scratch / cwd.relative_to(home), Kit(scratch / "output" / "plouf")
    succeeds(*command, cwd=cwd)
    if {"--part", "--color", "--fit-test"}.intersection(command):
        made = Kit(cwd / command[command.index("-o") + 1] if "-o" in command else kit.folder)
        assert made.settings.fitting | {"clearance": 0} == kit.settings.fitting | {"clearance": 0}
        assert made.settings.lid_text == kit.settings.lid_text


@pytest.mark.parametrize("seed", [1, *thorough(2, 3, 4, 5)])
def test_no_sequence_loses_a_file_changes_too_much_or_suggests_a_bad_command(
    seed, earlier_kit, tmp_path
):
    chance, home, edits = random.Random(seed), tmp_path / "home", {}
    folder = shutil.copytree(earlier_kit, home / "output" / "plouf")
    for step in range(6):
        likely = [
            n for n in Kit(folder).manifest["files"] if "red" in n or "lid" in n or "/" not in n
        ]
        for name in chance.sample(sorted(likely), 3):
            if chance.random() < 0.5:
                edits[step, name] = f"the user's {name}, step {step}".encode()
            if (folder / name).is_file():
                content = (folder / name).read_bytes()
                edits = {key: data for key, data in edits.items() if data != content}
                (folder / name).unlink()
            if (step, name) in edits:
                (folder / name).parent.mkdir(exist_ok=True)
                (folder / name).write_bytes(edits[step, name])
        selection, setting = chance.choice(SELECTIONS), chance.choice(SETTINGS)
        before, files = Kit(folder), contents(folder)
        code, text = generate(*selection, *setting, cwd=home)

        assert set(edits.values()) <= set(contents(folder).values())
        if code:
            assert code == 2 and contents(folder) == files, text
        elif selection:
            check_nothing_else_changed(before, files, Kit(folder), selection, setting, edits)
        for command in commands_in(text):
            check_command(command, home, home, tmp_path / "copy")
    succeeds("--part", "lid", cwd=home)
    for command in guide_commands(folder):
        check_command(command, folder, home, tmp_path / "copy")
