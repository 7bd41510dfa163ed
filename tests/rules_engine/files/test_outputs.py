import pytest

from rules_engine.errors import KitError
from rules_engine.files.outputs import write_output
from tests.rules_engine.helpers import invoke


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PLOUF_CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def held(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def refuse(*_):
    raise OSError(28, "No space left on device")


@pytest.mark.parametrize(
    ("command", "ending"),
    [
        ("rules -o", "txt"),
        ("print-and-play -o", "pdf"),
        ("simulate --games 2 --jobs 1 --json --plot", "svg"),
    ],
)
def test_every_command_keeps_the_users_file_and_says_so(folder, command, ending):
    (file := folder / f"mine.{ending}").write_bytes(b"my own")
    done = invoke("plouf", *command.split(), file)
    assert done.exit_code == 0 and f"mine-earlier.{ending}" in done.stderr
    assert "earlier" not in done.stdout
    assert held(folder)[f"mine-earlier.{ending}"] == b"my own" != file.read_bytes()


def test_our_own_file_is_replaced_until_the_user_changes_it(folder):
    file = folder / "a.txt"
    file.touch()
    assert write_output(file, b"one") == write_output(file, b"two") == []
    assert held(folder) == {"a.txt": b"two"}
    for edit in (b"first edit", b"second edit"):
        file.write_bytes(edit)
        assert len(write_output(file, b"three")) == 1
    kept = {"a-earlier.txt": b"first edit", "a-earlier-2.txt": b"second edit"}
    assert held(folder) == {"a.txt": b"three", **kept}


@pytest.mark.parametrize("cache_is_broken", [False, True])
def test_with_no_receipt_only_a_different_file_is_kept(folder, cache_is_broken):
    cache = folder.parent / "cache"
    if cache_is_broken:
        cache.write_text("not a folder")
    for data in (b"one", b"one", b"two"):
        write_output(folder / "a.txt", data, remember=cache_is_broken)
    assert held(folder) == {"a.txt": b"two", "a-earlier.txt": b"one"}
    assert not cache.is_dir()


def test_a_disk_without_links_gets_a_copy_or_stays_as_it_was(folder, monkeypatch):
    def half_copied(_, copy):
        copy.write_bytes(b"my")
        refuse()

    (file := folder / "a.txt").write_bytes(b"my own")
    monkeypatch.setattr("pathlib.Path.hardlink_to", refuse)
    with monkeypatch.context() as full, pytest.raises(KitError, match=r"keep a copy.*No space"):
        full.setattr("shutil.copy2", half_copied)
        write_output(file, b"new")
    assert held(folder) == {"a.txt": b"my own"}
    write_output(file, b"new")
    assert held(folder) == {"a.txt": b"new", "a-earlier.txt": b"my own"}
