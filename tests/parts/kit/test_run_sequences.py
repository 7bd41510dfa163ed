"""Seeded sequences of runs, edits and deletions, on a kit that an earlier model made."""

import random
import shutil

import pytest

from tests.parts.kit.runs import commands_in, earlier_release, generate, guide_commands, succeeds
from tests.parts.kits import Kit, contents

pytestmark = pytest.mark.thorough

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
#: The kinds of part that each setting shapes.
SHAPES = {
    "--clearance": ("insert", "board", "trampoline", "lid"),
    "--coins": ("coin", "insert"),
    "--lid-text": ("lid",),
}


@pytest.fixture(scope="module")
def earlier_kit(tmp_path_factory):
    return earlier_release(tmp_path_factory.mktemp("earlier")).folder


def check_no_shape_changed(before, files, after, setting, edits):
    """Unless a setting shapes it, or it or a look-alike had no intact file left."""
    intact = {name for name, data in files.items() if data not in edits.values()}

    def team(part):
        return part["id"].rpartition("-")[0] if part["kind"] in ("swimmer", "coin") else part["id"]

    def is_lost(part):
        plates = (it["file"] for it in before.manifest["plates"] if part["id"] in it["parts"])
        return intact.isdisjoint([part["stl"], *plates])

    lost = {team(part) for part in before.parts.values() if is_lost(part)}
    for name, part in before.parts.items():
        if team(part) not in lost and part["kind"] not in SHAPES.get(
            setting[0] if setting else "", ()
        ):
            assert after.parts[name] == part
            if part["stl"] in intact:
                assert (after.folder / part["stl"]).read_bytes() == files[part["stl"]]


def succeeds_with_new_coins(command, cwd):
    """At once, or after the rebuild that it asks for, if it needs an insert that would not fit."""
    code, text = generate(*command, cwd=cwd)
    if code:
        assert "To replace every coin and insert" in text, text
        (rebuild,) = commands_in(text)
        succeeds(*rebuild, cwd=cwd)
        succeeds(*command, cwd=cwd)


def check_command(command, cwd, home, scratch):
    """It succeeds, on a copy."""
    shutil.rmtree(scratch, ignore_errors=True)
    shutil.copytree(home, scratch)
    succeeds_with_new_coins(command, scratch / cwd.relative_to(home))


@pytest.mark.parametrize("seed", [1, 2, 3, 4, 5])
def test_no_sequence_loses_a_file_changes_too_much_or_suggests_a_bad_command(
    seed, earlier_kit, tmp_path
):
    rng, home, edits = random.Random(seed), tmp_path / "home", {}
    folder = shutil.copytree(earlier_kit, home / "output" / "plouf")
    for step in range(6):
        likely = [
            n
            for n in Kit(folder).manifest["files"]
            if "red" in n or "lid" in n or n.endswith(".pdf")
        ]
        for name in rng.sample(sorted(likely), 3):
            if rng.random() < 0.5:
                edits[step, name] = f"the user's {name}, step {step}".encode()
            if (folder / name).is_file():
                content = (folder / name).read_bytes()
                edits = {key: data for key, data in edits.items() if data != content}
                (folder / name).unlink()
            if (step, name) in edits:
                (folder / name).parent.mkdir(exist_ok=True)
                (folder / name).write_bytes(edits[step, name])
        selection, setting = rng.choice(SELECTIONS), rng.choice(SETTINGS)
        before, files = Kit(folder), contents(folder)
        code, text = generate(*selection, *setting, cwd=home)

        assert set(edits.values()) <= set(contents(folder).values())
        if code:
            assert code == 2 and contents(folder) == files, text
        else:
            check_no_shape_changed(before, files, Kit(folder), setting, edits)
        for command in commands_in(text):
            check_command(command, home, home, tmp_path / "copy")
    succeeds_with_new_coins(["--part", "lid"], home)
    for command in guide_commands(folder):
        check_command(command, folder, home, tmp_path / "copy")
