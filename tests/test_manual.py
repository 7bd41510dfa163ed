"""The README and the manual say what the product does."""

import doctest
import re
import shlex
import subprocess
from pathlib import Path

import pytest

import cli
import parts
import rules_engine
from parts.settings.registry import SETTINGS
from parts.storage.stored_kit import read_config
from rules_engine import plouf, plumbs
from rules_engine.games import GAMES
from tests import reference
from tests.rules_engine.helpers import invoke
from tests.rules_engine.sheets.poppler import Pdf
from tests.support import ROOT, run

PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}


def page(name):
    return PAGES[ROOT / "docs" / name]


def blocks(text, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", text)


def commands_in(text):
    lines = (line for block in blocks(text, "sh") for line in block.splitlines())
    commands = (shlex.split(line, comments=True) for line in lines)
    return [words for words in commands if words[0] in ("generate-parts", *GAMES)]


def test_the_documented_flags_of_the_games_are_the_real_ones():
    text = page("commands.md")
    sections = dict(re.findall(r"(?ms)^### `([\w-]+)[^\n]*\n(.*?)(?=^##|\Z)", text))
    shared = text[text.index("## Flags that choose a game") : text.index("## Commands")]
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


def test_the_documented_flags_of_generate_parts_are_the_real_ones():
    rows = re.findall(r"(?m)^\| (`-.*?) \|", page("kits.md") + page("settings.md"))
    options = (option for option in cli.generate_parts.params if option.name != "version")
    real = {flag for option in options for flag in option.opts} - {"--colour-name"}
    assert set(re.findall(r"`(--?[a-z-]+)", str(rows))) == real


def test_the_settings_page_is_up_to_date(monkeypatch):
    text = page("settings.md")
    assert reference.up_to_date(text) == text, "run python -m tests.reference"
    monkeypatch.delitem(SETTINGS, "scale")
    assert reference.up_to_date(text) != text


def test_the_examples_of_the_api_page_run_and_it_names_all_that_is_public(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page("api.md")
    examples = doctest.DocTestParser().get_doctest(text.replace("```", ""), {}, "api", None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert failed == 0 and tried > 20
    for package in (parts, rules_engine, plouf, plumbs):
        assert all(f"`{name}`" in text for name in package.__all__)


@pytest.mark.parametrize("name", GAMES)
def test_the_records_shown_are_legal(name, tmp_path):
    [record] = [text for text in blocks(page("commands.md"), "json") if f'"game": "{name}"' in text]
    (tmp_path / "record.json").write_text(record)
    assert invoke(name, "replay", tmp_path / "record.json").exit_code == 0


def test_the_settings_file_shown_is_accepted(tmp_path):
    [text] = blocks(page("settings.md"), "toml")
    (tmp_path / "kit.toml").write_text(text, "utf-8")
    assert read_config(tmp_path / "kit.toml")["color_name"] == {"red": "Framboise"}


def test_the_readme_works_from_top_to_bottom_in_an_empty_folder(tmp_path):
    for words in commands_in(PAGES[ROOT / "README.md"]):
        if {"--serve", "--network"} & set(words):
            continue
        done = run(*words, cwd=tmp_path, stdin=subprocess.DEVNULL)
        assert done.returncode == 0, (words, done.stderr)
    assert {"regles.pdf", "paper.pdf", "output"} <= {path.name for path in tmp_path.iterdir()}


def test_the_readme_gives_the_grams_and_time_of_the_default_kits_guide(tmp_path):
    guide = parts.generate_kit(tmp_path).with_name("print-guide.pdf")
    words = " ".join(Pdf(guide.read_bytes()).text.split())
    grams, time = re.search(r"about (\d+ g) · (\d+ h \d+ min) in all", words).groups()
    assert f"**{grams} of PLA and {time}**" in PAGES[ROOT / "README.md"]


def test_the_manual_stays_short():
    assert sum(len(text.split()) for text in PAGES.values()) < 14_900


def broken_links(path, text):
    broken = []
    for link in re.findall(r"\]\(([^)]+)\)", text):
        file, _, anchor = link.partition("#")
        target = Path(path.parent, file).resolve() if file else path
        titles = re.findall(r"(?m)^#+ (.*)", PAGES.get(target, ""))
        anchors = {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}
        if not target.exists() or anchor not in {"", *anchors}:
            broken.append(link)
    return broken


def test_every_link_leads_somewhere():
    assert [link for path, text in PAGES.items() for link in broken_links(path, text)] == []
    assert len(broken_links(ROOT / "README.md", "[a](docs/none.md) [b](docs/api.md#none)")) == 2
