"""Where colour does not tell the printed teams apart, the sheets name them by figure."""

import re
from itertools import combinations

import numpy as np
import pytest

from parts.kit.print_guide import print_guide_pdf
from parts.planning.design import design_of
from parts.settings.registry import AllSettings
from rules_engine.base.palette import COLORS, FILAMENTS, PALETTE, customised
from rules_engine.plouf.art.pool import Pool
from rules_engine.plouf.art.styles import theme_of
from rules_engine.plouf.layout import ANIMALS, KIDS, STYLES
from rules_engine.plouf.sheets import SHEETS
from rules_engine.plouf.variants import RULE_SETS
from rules_engine.sheets.documents import paper_edition_pdf, rules_html, rules_pdf, rules_text
from rules_engine.sheets.locale import Locale
from rules_engine.sheets.options import PAPERS, SheetOptions, languages
from tests.parts.guide.samples import sample_kit
from tests.rules_engine.helpers import invoke
from tests.rules_engine.sheets.poppler import Pdf
from tests.rules_engine.sheets.samples import AWKWARD, NAMES, color_words
from tests.rules_engine.sheets.test_plouf_styles import rendered

#: Before a name, these would need a capital, a contraction or another case.
NEEDS_ANOTHER_FORM = {
    "en": "all of",
    "fr": "à|de|tout",
    "de": "mit|von|für|hebt|schubst|kann er",
    "es": "a|de|todo|levanta",
    "it": "a|di|da|in|su|tutto",
}
MOSTLY_ANIMALS = [ANIMALS, pytest.param(KIDS, marks=pytest.mark.thorough)]
TEAM = r"\{(?:color|mover|pushed|own|named|winner)\}"


def by_figure(lang="en", paper="a4", style=ANIMALS, **more):
    return AllSettings(lang=lang, paper=paper, style=style, one_filament=True, **more).sheet_options


def sheet_cases():
    """The longest rules on the shorter paper, and as thorough cases all the others."""
    for variant in RULE_SETS:
        for paper in PAPERS:
            is_quick = (variant, paper) == ("open-board", "letter")
            yield pytest.param(variant, paper, marks=() if is_quick else pytest.mark.thorough)


@pytest.mark.parametrize(("variant", "paper"), list(sheet_cases()))
@pytest.mark.parametrize("style", MOSTLY_ANIMALS)
@pytest.mark.parametrize("lang", NAMES)
def test_the_rule_sheet_names_no_colour_and_fits_two_pages(lang, style, variant, paper):
    pdf = Pdf(rules_pdf("plouf", by_figure(lang, paper, style), variant=variant))
    assert color_words(pdf.text, lang) == set()
    assert all(name in pdf.text for name in NAMES[lang][style])
    assert len(pdf.sizes) == 2
    assert pdf.faults(PAPERS[paper], margin=12) == []
    assert min(pdf.letters_by_size()) >= 9


@pytest.mark.parametrize("style", MOSTLY_ANIMALS)
@pytest.mark.parametrize("lang", NAMES)
def test_html_and_text_name_no_colour(lang, style):
    options = by_figure(lang, style=style)
    page = re.sub(r"(?s)<style.*?</style>|<[^>]*>", " ", rules_html("plouf", options))
    plain = rules_text("plouf", options)
    for text in (" ".join(each.split()) for each in (page, plain)):
        assert color_words(text, lang) == set()
        assert all(name in text for name in NAMES[lang][style])
    named = zip(COLORS, NAMES[lang][style], strict=True)
    key = ", ".join(f"{PALETTE[team].symbol} {name}" for team, name in named)
    assert key in " ".join(plain.split())


@pytest.mark.parametrize("style", MOSTLY_ANIMALS)
@pytest.mark.parametrize("lang", NAMES)
def test_paper_coins_carry_the_names(lang, style):
    pdf = Pdf(paper_edition_pdf("plouf", by_figure(lang, "letter", style)))
    assert color_words(pdf.text, lang) == set()
    assert " ".join(NAMES[lang][style]) in pdf.text
    assert pdf.faults(PAPERS["letter"], margin=6, pages=[3]) == []


@pytest.mark.parametrize("lang", NAMES)
def test_the_colour_words_of_the_usual_sheet_are_found(lang):
    assert len(color_words(rules_text("plouf", SheetOptions(lang)), lang)) >= len(COLORS) + 2


@pytest.mark.parametrize(
    ("lang", "sentence"),
    [
        ("en", "“You are ☾ the shark!”"),
        ("fr", "« Tu es ☾ le requin ! »"),
        ("de", "Hier zeigt ♣ der Frosch eine 3 und hüpft 3 Felder, und ♥ die Krabbe fällt hinein."),
        ("es", "♣ la rana enseña un 3 y salta 3 casillas, y ♥ el cangrejo cae al agua."),
        ("it", "«Tu sei ☾ lo squalo!»"),
    ],
)
def test_the_examples_are_about_the_animals_in_their_pictures(lang, sentence):
    assert sentence in " ".join(rules_text("plouf", by_figure(lang)).split())


def entries_in_use(options):
    entries = SHEETS.for_players(Locale.of(options, SHEETS.text_folder)).texts.unfilled()
    return {key: text for key, text in entries.items() if not key.startswith("plouf.by_figure.")}


def misplaced_names(options):
    before = rf"(?:^|[.!?]\*?\s|[¡¿]|\b(?:{NEEDS_ANOTHER_FORM[options.lang]}) )"
    entries = entries_in_use(options).items()
    sentences = {key: text for key, text in entries if not key.startswith("plouf.teams.")}
    return [key for key, text in sentences.items() if re.search(before + TEAM, text, re.I)]


@pytest.mark.parametrize("lang", NAMES)
def test_a_name_with_its_article_suits_every_sentence(lang):
    for style in STYLES:
        assert misplaced_names(by_figure(lang, style=style)) == []
    assert "plouf.table.ownerless" in misplaced_names(SheetOptions(lang))


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("lang", languages())
def test_a_reworded_entry_replaces_one_with_the_same_values(lang, style):
    def values(options):
        entries = entries_in_use(options).items()
        return {key: sorted(re.findall(r"\{\w+\}", text)) for key, text in entries}

    assert values(by_figure(lang, style=style)) == values(SheetOptions(lang))


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("lang", NAMES)
def test_no_sentence_of_any_rule_set_speaks_of_colour(lang, style):
    entries = entries_in_use(by_figure(lang, style=style))
    unused = {f"plouf.teams.{other}" for other in STYLES if other != style}
    text = " ".join(entries[key] for key in entries.keys() - unused if key.startswith("plouf."))
    assert color_words(re.sub(r"\{\w+\}", "", text), lang) == set()


def test_the_users_colour_names_are_not_used():
    text = rules_text("plouf", SheetOptions(palette=AWKWARD, by_figure=True))
    assert "the frog" in text and "WWW" not in text


def lightness(shapes, side=34):
    """On white paper."""
    image = rendered(shapes, side, 3)
    return 255 - (255 - image[..., :3].mean(axis=2)) * image[..., 3] / 255


def least_difference(drawings):
    """In square millimetres that are plainly lighter or darker, between the two most alike."""
    pairs = combinations([lightness(drawing, 64) for drawing in drawings], 2)
    return min((abs(one - other) > 100).sum() for one, other in pairs) / 3**2


def in_one_shade(style, shade, **flags):
    return theme_of(style, customised(dict.fromkeys(FILAMENTS, shade), {}), **flags)


@pytest.mark.parametrize("shade", ["#ffffff", "#000000", "#808080"])
@pytest.mark.parametrize(("style", "least"), [(ANIMALS, 30), (KIDS, 3)])
def test_swimmers_of_one_shade_differ(style, least, shade):
    theme = in_one_shade(style, shade, by_figure=True)
    assert least_difference(map(theme.swimmer, COLORS)) > least
    assert least_difference(map(theme.coin, COLORS)) > 3
    assert least_difference(map(theme.swimmer, ("red", "blue", "red"))) == 0


@pytest.mark.parametrize("shade", ["#ffffff", "#000000", "#808080"])
def test_an_emblem_is_solid_on_a_coin_of_its_own_shade(shade):
    def stands_out(**flags):
        coin = lightness(in_one_shade(KIDS, shade, **flags).coin("green"))
        middle = len(coin) // 2
        return abs(coin[middle, middle] - int(shade[1:3], 16)) > 100

    assert stands_out(by_figure=True) and not stands_out()


def test_a_black_trampoline_shows_on_a_black_deck():
    def median(**flags):
        return np.median(
            lightness(in_one_shade(ANIMALS, "#000000", **flags).trampoline(Pool(18)), 20)
        )

    assert median(by_figure=True) > 100 > median()


def written(tmp_path, game, command, ending, *flags):
    file = tmp_path / f"sheet.{ending}"
    done = invoke(game, command, "-o", file, *flags)
    assert done.exit_code == 0, done.output
    return file.read_bytes()


@pytest.fixture
def config(tmp_path):
    file = tmp_path / "settings.toml"
    file.write_text('one-filament = true\n[shade]\nneutral = "#123456"\n')
    return file


def test_the_commands_take_it_from_a_flag_or_a_file(tmp_path, config):
    def rules(*flags):
        return written(tmp_path, "plouf", "rules", "html", *flags).decode()

    green = PALETTE["green"].shade
    assert "the frog" in (page := rules("--one-filament")) and green not in page
    assert "the frog" in (page := rules("--config", config)) and green not in page
    assert 'fill="#123456"' in page
    assert "the frog" not in (page := rules("--config", config, "--no-one-filament"))
    assert green in page
    paper = written(tmp_path, "plouf", "print-and-play", "pdf", "--config", config)
    assert "the frog" in Pdf(paper).text


def test_the_other_games_sheets_stay_as_they_are(tmp_path, config):
    one_filament = written(tmp_path, "plumbs", "rules", "html", "--config", config)
    config.write_text(config.read_text().replace("true", "false"))
    assert written(tmp_path, "plumbs", "rules", "html", "--config", config) == one_filament
    assert invoke("plumbs", "rules", "-o", tmp_path / "a.txt", "--one-filament").exit_code == 2


def test_a_kits_rules_name_animals_and_its_guide_names_filaments():
    settings, facts = sample_kit(one_filament=True)
    rules = Pdf(design_of("plouf").sheets(settings)["rules.pdf"]).text
    assert "the frog" in rules and color_words(rules, "en") == set()
    guide = Pdf(print_guide_pdf(settings, facts)).text
    assert "Red" in guide and "the crab" not in guide


def test_the_terminals_rules_name_teams_as_the_terminal_does():
    done = invoke("plouf", "play", "--seed", 1, "--one-filament", typed="rules\nquit\n")
    assert "Green frog" in done.output and "the frog" not in done.output
