"""The wiring of the commands."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import cli
from rules_engine.games import GAMES
from tests.rules_engine.helpers import invoke
from tests.support import ROOT, program, run, script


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
        ("plumbs", "play --port 80", "add --serve"),
        ("generate_parts", "--port 80", "add --serve"),
        ("generate_parts", "--serve --json --part lid", "drop --json, --part"),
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


@pytest.mark.parametrize(
    "command", ["generate-parts --part insert-red --no-cache", "plouf simulate"]
)
def test_workers_run_no_script_from_the_current_folder(command, tmp_path):
    for name in ("parts", "random"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the wrong script ran')")
    done = run(*command.split(), "--jobs", 2, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("encoding", ["cp437", "cp932"])
@pytest.mark.parametrize("command", ["generate-parts", "plouf play"])
def test_help_reads_in_an_old_encoding(command, encoding):
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    done = run(*command.split(), "--help", env=environment, encoding=encoding)
    assert done.returncode == 0 and "Examples:" in done.stdout and "?" not in done.stdout


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("components --csv > /dev/full", "No space left on device"),
        ("setup > /dev/full", "No space left on device"),
        ("--help > /dev/full", "No space left on device"),
        ("components --csv >&-", "standard output is closed"),
    ],
)
def test_output_that_cannot_be_written_gets_one_line(command, cause):
    if not Path("/dev/full").exists():
        pytest.skip("this system has no /dev/full")
    shell = [program("sh"), "-c", f'"$0" {command}', script("plouf")]
    done = subprocess.run(shell, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, f"error: cannot write the output: {cause}\n")
