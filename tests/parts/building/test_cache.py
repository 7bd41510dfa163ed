import os
import subprocess
import sys

import pytest

from parts.building.cache import Cache
from parts.planning.plan import catalogue
from parts.settings.registry import AllSettings
from tests.parts.kits import contents
from tests.support import run


@pytest.fixture
def without_cadquery(tmp_path):
    """An environment in which CadQuery fails to load as it does without libGL."""
    (tmp_path / "cadquery.py").write_text(
        "raise ImportError('libGL.so.1: cannot open shared object file: No such file or directory')"
    )
    path = filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")])
    return os.environ | {"PYTHONPATH": os.pathsep.join(path)}


def test_a_warm_cache_needs_no_cadquery(kit, tmp_path, without_cadquery):
    done = run("generate-parts", "-o", tmp_path / "kit", env=without_cadquery)
    assert done.returncode == 0, done.stderr
    assert contents(tmp_path / "kit") == contents(kit.folder)


def test_a_missing_libgl_names_the_package(tmp_path, without_cadquery):
    done = run("generate-parts", "--no-cache", cwd=tmp_path, env=without_cadquery)
    assert done.returncode == 1 and "sudo apt install libgl1" in done.stderr


@pytest.mark.parametrize(
    ("module", "unneeded"),
    [
        ("cli", {"numpy", "shapely", "typst", "rich"}),
        ("parts.kit.run", {"trimesh", "scipy", "matplotlib", "flask"}),
    ],
)
def test_a_start_loads_nothing_heavy_that_it_does_not_need(module, unneeded):
    code = f"import {module}, sys; print({unneeded} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("setting", "rebuilt"),
    [
        ({"lid_text": "Ours"}, {"lid"}),
        ({"clearance": 0.3}, {"lid", "insert", "board", "trampoline"}),
        ({"rules": "open-board"}, {"lid", "board", "water", "trampoline"}),
        ({"coins": "paint"}, {"coin"}),
        ({"scale": 0.9}, {"swimmer", "coin", "insert", "board", "lid", "water", "trampoline"}),
        ({"lang": "fr", "printer": "prusa-xl"}, set()),
    ],
)
def test_a_setting_changes_the_keys_of_just_the_parts_that_it_shapes(setting, rebuilt):
    before = {part.recipe.key for part in catalogue(AllSettings())}
    assert {
        p.kind for p in catalogue(AllSettings(**setting)) if p.recipe.key not in before
    } == rebuilt


@pytest.mark.parametrize("damage", [lambda d: d[:-1], lambda d: b"", lambda d: d[:-1] + b"!"])
def test_a_damaged_entry_is_made_again(tmp_path, damage):
    cache = Cache(tmp_path)
    cache.get_or_make("key", lambda: b"data")
    assert cache.get_or_make("key", lambda: b"again") == b"data"
    (entry,) = tmp_path.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert cache.get_or_make("key", lambda: b"again") == b"again"
    assert cache.get_or_make("key", lambda: b"a third time") == b"again"


def test_an_unwritable_cache_is_only_slower(tmp_path):
    (tmp_path / "file").touch()
    cache = Cache(tmp_path / "file" / "cache")
    assert cache.get_or_make("key", lambda: b"data") == b"data"
    cache.trim()


def test_the_oldest_entries_go_first_and_other_files_never(tmp_path):
    cache = Cache(tmp_path, size_limit=2500)
    (tmp_path / "mine.txt").write_bytes(bytes(9000))
    for key in "abc":
        cache.put(key, bytes(1000))
    for path in tmp_path.iterdir():
        os.utime(path, (0, 0))
    assert cache.get("a") and cache.get("c")
    cache.trim()
    assert [bool(cache.get(key)) for key in "abc"] == [True, False, True]
    assert (tmp_path / "mine.txt").exists()
