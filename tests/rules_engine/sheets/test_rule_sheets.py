import os
import re
import subprocess
import sys
from html.parser import HTMLParser

import numpy as np
import pytest

from rules_engine.base.palette import COLORS, PALETTE, customised
from rules_engine.errors import InputError, KitError
from rules_engine.games import GAMES
from rules_engine.plouf.variants import RULE_SETS
from rules_engine.plumbs.variants import MODES
from rules_engine.sheets.documents import rules_html, rules_pdf, rules_text, write_rules
from rules_engine.sheets.options import PAPERS, SheetOptions, languages
from tests.rules_engine.helpers import invoke
from tests.rules_engine.sheets.poppler import Pdf, runs
from tests.rules_engine.sheets.samples import AWKWARD, deck_of
from tests.support import ROOT, program

VARIANTS = [*(("plouf", name) for name in RULE_SETS), *(("plumbs", name) for name in MODES)]
ENGLISH = SheetOptions()
MARKUP = '#x*<b>&"`{ours}$'


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("lang", languages())
@pytest.mark.parametrize(("game", "variant"), VARIANTS)
def test_every_sheet_is_two_printable_pages(game, variant, lang, paper):
    pdf = Pdf(rules_pdf(game, SheetOptions(lang, paper), variant=variant))
    assert len(pdf.sizes) == 2
    assert pdf.faults(PAPERS[paper], margin=12) == []
    # Only the credits and the footers are smaller than the body.
    letters = pdf.letters_by_size()
    assert sum(count for size, count in letters.items() if size >= 10) > 0.75 * letters.total()
    assert min(letters) >= 9


@pytest.mark.parametrize("lang", languages())
@pytest.mark.parametrize(("game", "variant"), [("plouf", "open-board"), ("plouf", "reissue")])
def test_the_longest_colour_names_fit(game, variant, lang):
    pdf = Pdf(rules_pdf(game, SheetOptions(lang, "letter", AWKWARD), variant=variant))
    assert len(pdf.sizes) == 2
    assert pdf.faults(PAPERS["letter"], margin=12) == []
    assert all(AWKWARD[name].label in pdf.text for name in COLORS)


def test_names_of_the_fonts_widest_character_are_made_to_fit():
    palette = customised({}, dict.fromkeys(COLORS, "\N{THREE-EM DASH}" * 16))
    pdf = Pdf(rules_pdf("plouf", SheetOptions("de", "letter", palette), variant="reissue"))
    assert pdf.faults(PAPERS["letter"], margin=12) == []


@pytest.mark.parametrize("lang", languages())
def test_the_largest_deck_fits_with_the_longest_colour_names(lang, tmp_path):
    others = ("swap", "steal", "draw", "hacksaw", "wrench", "padlock", "key")
    deck = deck_of(
        tmp_path,
        *((name, "pipe", name, "tee", 9999, 100) for name in (*COLORS, "multi")),
        ("plain", "pipe", "red", "bend", 0, 100),
        ("grey", "pipe", "grey", "cap", 0, 130),
        *((kind, kind, "", "", "", 10) for kind in others),
    )
    pdf = Pdf(rules_pdf("plumbs", SheetOptions(lang, "letter", AWKWARD), deck=deck))
    assert len(pdf.sizes) == 2
    assert pdf.faults(PAPERS["letter"], margin=12) == []
    assert all(count in pdf.text for count in ("1000", "(930)", "600 ×", "130 ×"))


def test_the_smallest_deck_is_described_as_it_is(tmp_path):
    deck = deck_of(tmp_path, ("only", "pipe", "purple", "straight", 5, 7))
    pdf = Pdf(rules_pdf("plumbs", ENGLISH, deck=deck))
    assert len(pdf.sizes) == 2
    assert all(words in pdf.text for words in ("7 cards", "2 players", "your deck file"))
    assert "Hacksaw" not in pdf.text
    assert "This deck is our own design" not in pdf.text


@pytest.mark.parametrize(
    ("game", "topics"),
    [
        ("plouf", ["18 swimmers", "6 coins", "1 lid", "locked", "Heinz Meister", "choking"]),
        ("plumbs", ["92 cards", "our own design", "Marco Del Gatto", "Score pad", "5000"]),
    ],
)
def test_all_formats_cover_the_topics(game, topics):
    text = " ".join(rules_text(game, ENGLISH).split())
    for sheet in (Pdf(rules_pdf(game, ENGLISH)).text, rules_html(game, ENGLISH), text):
        assert [topic for topic in [*topics, "unofficial"] if topic not in sheet] == []


@pytest.mark.parametrize(
    ("words", "rule_sets"),
    [
        ("hops over it", {"reissue", "open-board"}),
        ("not straight back", {"reissue", "open-board"}),
        ("stops sooner, at 3 colours", {"reissue", "open-board"}),
        ("every space but the trampoline", {"open-board"}),
        ("one of the 19 spaces", {"open-board"}),
        ("Only a guess can end it", {"classic", "reissue"}),
    ],
)
def test_each_rule_set_gets_its_own_rules(words, rule_sets):
    sheets = {name: rules_text("plouf", ENGLISH, variant=name) for name in RULE_SETS}
    assert {name for name, text in sheets.items() if words in " ".join(text.split())} == rule_sets


def test_rulings_are_marked_and_the_designers_rules_are_not():
    text = " ".join(rules_text("plouf", ENGLISH, variant="reissue").split())
    marked = re.findall(r"(\w+ \w+)\.\*", text)
    assert marked == ["them up", "not count", "you out", "still dry", "not count"]
    assert text.endswith("* Our ruling, on a point that the published rules leave open.")


def test_the_reminder_card_is_smaller_than_a_bank_card():
    corner = Pdf(rules_pdf("plouf", ENGLISH)).grey(2, 5)[-90 * 5 :, -100 * 5 :] < 140
    # Its edge is the only line there with so many dashes of this length.
    rows, columns = (
        [i for i, line in enumerate(lines) if sum(8 <= n <= 10 for _, n in runs(line)) >= 15]
        for lines in (corner, corner.T)
    )
    assert 80 < np.ptp(columns) / 5 <= 85
    assert 50 < np.ptp(rows) / 5 <= 55


def test_users_words_stay_text():
    options = SheetOptions(palette=customised({}, {"red": MARKUP, "blue": "Синий E\u0301té"}))
    pdf = Pdf(rules_pdf("plouf", options))
    assert MARKUP in pdf.text
    assert "Синий Été" in pdf.text
    assert MARKUP in rules_text("plouf", options)
    assert MARKUP in WebPage(rules_html("plouf", options)).text


class WebPage(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.text, self.attributes = "", set()
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.attributes.update(name for name, _ in attrs)

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("game", GAMES)
def test_the_web_page_needs_nothing_else_and_prints_on_two_pages(game, tmp_path):
    write_rules(game, tmp_path / "rules.html", SheetOptions("de", "letter"))
    source = (tmp_path / "rules.html").read_text(encoding="utf-8")
    assert not {"src", "href"} & WebPage(source).attributes
    assert set(re.findall(r"url\((\w+)", source)) == {"data"}

    quiet = ("gpu", "quic", "background-networking", "component-update", "sync")
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    flags = ["--headless", "--no-first-run", "--no-pdf-header-footer", *as_root]
    flags += [f"--disable-{name}" for name in quiet]
    flags += [f"--user-data-dir={tmp_path / 'profile'}", f"--print-to-pdf={tmp_path / 'page.pdf'}"]
    command = [program("chromium"), *flags, (tmp_path / "rules.html").as_uri()]
    subprocess.run(command, capture_output=True, check=True, timeout=120)
    printed = Pdf((tmp_path / "page.pdf").read_bytes())
    assert printed.sizes == [PAPERS["letter"]] * 2
    assert "Wer gewinnt?" in printed.text
    # Chromium draws the outlined title with a nameless font of its own making.
    assert {name.split("-")[0] for name in printed.fonts()} - {"[none]"} == {
        "FredokaOne",
        "SourceSansPro",
    }


@pytest.mark.parametrize("lang", languages())
@pytest.mark.parametrize("game", GAMES)
def test_plain_text_fits_a_terminal(game, lang):
    text = rules_text(game, SheetOptions(lang))
    assert max(map(len, text.splitlines())) < 80
    assert not set("{}`\u00a0") & set(text)
    assert PALETTE["red"].symbol in text


def test_the_same_settings_give_the_same_bytes():
    script = """
import hashlib
from rules_engine.sheets import documents as d
from rules_engine.sheets.options import SheetOptions
from parts.kit.print_guide import print_guide_pdf
from tests.parts.guide.samples import sample_kit
o = SheetOptions("fr")
for g in d.GAMES:
    made = d.rules_pdf(g, o), d.paper_edition_pdf(g, o), print_guide_pdf(*sample_kit(g, lang="fr"))
    for data in (*made, d.rules_html(g, o).encode()):
        print(hashlib.sha256(data).hexdigest(), b"CreationDate" in data)
"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script],
            cwd=ROOT,
            env={**os.environ, "PYTHONHASHSEED": seed, "TZ": zone},
        )
        for seed, zone in (("1", "UTC"), ("2", "Asia/Tokyo"))
    )
    assert first == second
    assert len(set(first.splitlines())) == 4 * len(GAMES)
    assert b"True" not in first


@pytest.mark.parametrize(
    ("game", "name", "options", "more", "message"),
    [
        ("plouf", "a.pdf", SheetOptions("xx"), {}, "unknown language 'xx'.*de, en, es, fr, it"),
        ("plouf", "a.txt", SheetOptions(paper="b9"), {}, "unknown paper 'b9'.*a4, letter"),
        ("plouf", "a.docx", ENGLISH, {}, r"'a.docx'; choose from \.pdf, \.html, \.txt"),
        ("plouf", "a.pdf", ENGLISH, {"variant": "reisue"}, "did you mean 'reissue'"),
        ("plumbs", "a.pdf", ENGLISH, {"variant": "classic"}, "unknown mode.*single, match"),
        ("plouf", "a.html", SheetOptions(palette=customised({}, {"red": "赤"})), {}, "red.*8D64"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(game, name, options, more, message, tmp_path):
    with pytest.raises(InputError, match=message):
        write_rules(game, tmp_path / name, options, **more)
    assert list(tmp_path.iterdir()) == []


def test_a_missing_deck_is_named_and_nothing_is_written(tmp_path):
    done = invoke("plumbs", "rules", "--deck", tmp_path / "absent.csv", "-o", tmp_path / "a.pdf")
    assert done.exit_code == 2 and "cannot read" in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_names_and_endings_ignore_letter_case(tmp_path):
    write_rules("plouf", tmp_path / "new" / "A.TXT", SheetOptions("FR", "Letter "))
    assert "Règle du jeu" in (tmp_path / "new" / "A.TXT").read_text(encoding="utf-8")


@pytest.mark.parametrize("failing", ["os.fsync", "shutil.copyfile"])
def test_a_full_disk_leaves_the_earlier_file_whole(failing, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    (earlier := tmp_path / "rules.pdf").write_bytes(b"earlier")
    monkeypatch.setattr(failing, full)
    with pytest.raises(KitError, match="No space left"):
        write_rules("plouf", earlier, ENGLISH)
    assert [(path, path.read_bytes()) for path in tmp_path.iterdir()] == [(earlier, b"earlier")]


def test_a_file_in_place_of_the_folder_is_named_as_the_cause(tmp_path):
    (tmp_path / "sheets").write_text("mine")
    with pytest.raises(KitError, match="Not a directory"):
        write_rules("plouf", tmp_path / "sheets" / "rules.txt", ENGLISH)
