"""The browser game of a toy from one spool, in real Chromium."""

import contextlib
import json
import random
import re
from urllib.request import urlopen

import pytest

from rules_engine.base.palette import COLORS, PALETTE
from tests.browsers import start_chromium
from tests.rules_engine.browser.devices import Device, hosted
from tests.rules_engine.browser.driving import DESKTOP, PHONE, Page, serving
from tests.rules_engine.browser.test_chromium import FAULTS, check_ending, play_to_the_end
from tests.rules_engine.sheets.samples import NAMES, color_words

#: Keeps every line and screen-reader label that the page ever has, however briefly.
LISTEN = """window.heard = new Set();
    new MutationObserver(() => {
        for (const it of document.querySelectorAll('#line, #panel, .peek')) heard.add(it.innerText);
        for (const it of document.querySelectorAll('[aria-label]')) heard.add(it.ariaLabel);
    }).observe(document.body, {subtree: true, childList: true})"""


@pytest.fixture(scope="module")
def chromium():
    with start_chromium() as browser:
        yield browser


@pytest.mark.parametrize(
    ("lang", "style", "size"),
    [
        ("de", "animals", PHONE),
        pytest.param("en", "animals", DESKTOP, marks=pytest.mark.thorough),
        pytest.param("fr", "animals", PHONE, marks=pytest.mark.thorough),
        pytest.param("es", "kids", DESKTOP, marks=pytest.mark.thorough),
        pytest.param("it", "kids", PHONE, marks=pytest.mark.thorough),
    ],
)
def test_a_whole_game_names_no_colour(chromium, tmp_path, lang, style, size):
    rng, names, guesses = random.Random(1), NAMES[lang][style], []
    trampoline = ".landing[aria-label^=Trampol]"

    def step():
        page.tap("#bar [data-does=hint]")
        if page.count(".player .offer"):
            page.tap(".player .offer")
            guesses.extend(
                page.js("return [...document.querySelectorAll('.guess')].map((it) => it.ariaLabel)")
            )
            page.tap(".guess")
        elif page.count(trampoline):
            page.tap(trampoline)
        else:
            page.tap(".seat-offer", rng.choice((0, page.count(".seat-offer") - 1)))

    config = tmp_path / "settings.toml"
    config.write_text(f'one-filament = true\nstyle = "{style}"\n[color-name]\ngreen = "Mint"\n')
    with serving(
        "plouf", "--seed", 3, "--pause", 10, "--lang", lang, "--config", config
    ) as address:
        page = Page(chromium, address, size)
        page.js(LISTEN)
        page.tap("#start")
        page.press("dialog .coin")
        own = page.until(lambda: page.count(".secret .color") and page.text(".secret .color"))
        page.release()
        assert page.js(FAULTS) == []
        play_to_the_end(page, step)
        record = check_ending(page, "plouf", tmp_path)
        page.tap("dialog [data-does=review]")
        page.tap("[data-does=next]")
        heard = " ".join(page.js("return [...heard]"))
    assert own == names[COLORS.index(record["secrets"][0])]
    assert guesses and set(guesses) <= set(names)
    assert all(name in heard for name in names)
    assert color_words(heard, lang) == set() and "Mint" not in heard


@contextlib.contextmanager
def on_this_computer(*flags):
    with serving("plouf", *flags) as address:
        yield address, urlopen


@contextlib.contextmanager
def on_a_phone(*flags):
    with hosted("plouf", *flags) as table:
        phone = Device(table.join_link)
        yield phone.address, phone.opener.open


def served_colours(screen, *flags):
    """The colour words that the page has in any language, and the teams' shades that it draws."""

    def get(route):
        with fetch(f"{address.rstrip('/')}/{route}") as answer:
            return json.load(answer)

    with screen(*flags) as (address, fetch):
        words = set()
        for lang in NAMES:
            entries = get(f"words/{lang}")
            used = ("plouf.table.", "plouf.guess.", "table.", *(f"color.{it}" for it in COLORS))
            text = " ".join(text for key, text in entries.items() if key.startswith(used))
            words |= color_words(re.sub(r"\{\w+\}", "", text), lang)
        pictures = "".join(get("looks")["pictures"].values())
    return words, [team for team in COLORS if PALETTE[team].shade in pictures]


@pytest.mark.parametrize("screen", [on_this_computer, on_a_phone])
def test_no_language_has_a_colour_left_to_say_or_show(screen):
    assert served_colours(screen, "--one-filament") == (set(), [])
    words, shades = served_colours(screen)
    assert {"colour", "vert", "farbe", "azul", "rosso"} <= words and shades == list(COLORS)
