"""The wiring of the commands, and the pages that describe them."""

import doctest
import re
import subprocess
import sys

import pytest

import cli
import rules_engine
from rules_engine import plouf, plumbs
from rules_engine.games import GAMES
from tests.rules_engine.helpers import invoke
from tests.support import ROOT, run


def test_the_documented_flags_are_the_real_ones():
    page = (ROOT / "docs" / "commands.md").read_text("utf-8")
    sections = dict(re.findall(r"(?ms)^### `([\w-]+)[^\n]*\n(.*?)(?=^##|\Z)", page))
    shared = page[page.index("## Flags that choose a game") : page.index("## Commands")]
    real = {}
    for name in GAMES:
        for title, command in getattr(cli, name).commands.items():
            flags = {flag for option in command.params for flag in option.opts if flag[0] == "-"}
            real[title] = real.get(title, set()) | flags
    assert set(sections) == set(real)
    for title, flags in real.items():
        rows = re.findall(r"(?m)^(?:\| (`-.*?) \||Also takes (.*))", sections[title])
        assert set(re.findall(r"`(--?[a-z-]+)", str(rows))) == flags, title
        for also in re.findall(r"(?m)^Also takes (.*)", sections[title]):
            assert all(f"`{flag}" in shared for flag in re.findall(r"--[a-z]+", also))


def test_the_examples_of_the_api_page_run_and_it_names_all_that_is_public():
    page = ROOT / "docs" / "api.md"
    text = page.read_text("utf-8")
    examples = doctest.DocTestParser().get_doctest(text.replace("```", ""), {}, "api", None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert failed == 0 and tried > 20
    for name in (*rules_engine.__all__, *plouf.__all__, *plumbs.__all__):
        assert f"`{name}" in text


@pytest.mark.parametrize("name", GAMES)
def test_the_files_shown_in_the_docs_are_accepted(name, tmp_path):
    page = (ROOT / "docs" / "commands.md").read_text("utf-8")
    [record] = [
        block
        for block in re.findall(r"(?s)```json\n(.*?)```", page)
        if f'"game": "{name}"' in block
    ]
    (tmp_path / "record.json").write_text(record)
    assert invoke(name, "replay", tmp_path / "record.json").exit_code == 0


@pytest.mark.parametrize("name", GAMES)
def test_help_has_examples_and_version_works(name):
    for command in ("", *getattr(cli, name).commands):
        assert f"Examples:\n    {name} {command}" in invoke(name, *command.split(), "--help").stdout
    assert re.search(r"\d+\.\d+", run(name, "--version").stdout)


def test_setup_loads_no_heavy_library():
    code = "import sys, cli; cli.plouf(['setup'], standalone_mode=False); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True, cwd=ROOT)
    loaded = set(done.stdout.decode(errors="replace").split())
    assert "rich" in loaded and not loaded & {"numpy", "matplotlib", "cadquery", "typst"}


@pytest.mark.parametrize(
    ("name", "flags", "cause"),
    [
        ("plouf", "setup --players 7", "2 to 6 players, not 7"),
        ("plouf", "setup --players 0", "2 to 6 players, not 0"),
        ("plouf", "play --players 1", "2 to 6 players, not 1"),
        ("plouf", "play --seats human,gredy", "did you mean 'greedy'"),
        ("plouf", "simulate --bots human", "unknown bot 'human'"),
        ("plouf", "validate count.csv --color rde", "unknown color 'rde'; did you mean 'red'?"),
        ("plouf", "validate none.csv", "cannot read none.csv"),
        ("plumbs", "setup --mode mach", "did you mean 'match'"),
        ("plumbs", "validate a.csv --deck b.csv", "one thing at a time"),
        ("generate_parts", "--port 80", "add --serve"),
        ("generate_parts", "--serve --json --part lid", "drop --part, --json"),
    ],
)
def test_bad_usage_names_its_cause(name, flags, cause):
    done = invoke(name, *flags.split())
    assert done.exit_code == 2 and cause in done.stderr


def test_a_config_chooses_the_sheet_unless_a_flag_does(tmp_path):
    def sheet(*flags):
        assert invoke("plouf", "rules", "-o", tmp_path / "r.txt", *flags).exit_code == 0
        return (tmp_path / "r.txt").read_text("utf-8")

    config = tmp_path / "kit.toml"
    config.write_text('rules = "open-board"\ndeck = "not-for-this-game.csv"')
    assert sheet("--config", config) == sheet("--rules", "Open Board") != sheet()
    assert sheet("--config", config, "--rules", "classic") == sheet()
    assert (
        "not-for-this-game.csv"
        in invoke("plumbs", "rules", "-o", tmp_path / "r.txt", "--config", config).stderr
    )


@pytest.mark.parametrize("name", GAMES)
def test_print_and_play_writes_a_pdf(name, tmp_path):
    assert invoke(name, "print-and-play", "-o", tmp_path / "game.pdf").exit_code == 0
    assert (tmp_path / "game.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("name", GAMES)
def test_validate_looks_for_a_kit_by_default(name, tmp_path):
    done = run(name, "validate", cwd=tmp_path)
    assert done.returncode != 0 and name in done.stdout + done.stderr
    assert "generate-parts" in done.stdout + done.stderr
