"""Whole games in real Chromium, by touch, mouse and keyboard."""

import json
import random
from urllib.parse import urlsplit

import pytest
from selenium.webdriver import Keys

from rules_engine.core import records
from rules_engine.games import GAMES
from rules_engine.plumbs import Game, Play, Spot
from tests.browsers import start_chromium
from tests.rules_engine.browser.driving import DESKTOP, PHONE, Page, serving
from tests.rules_engine.helpers import invoke

NAME = "<b>*Zoé*{name}"
#: Every kind of card, and few enough for a short game.
DECK = """name,type,color,shape,points,count
<i>tube</i>,pipe,red,bend,200,7
blue tee,pipe,blue,tee,200,4
joker,pipe,multi,cross,500,1
""" + "".join(f"{it},{it},,,,1\n" for it in ("swap", "steal", "draw", "hacksaw", "wrench"))
#: What sticks out of the window, or is a button with no name.
FAULTS = """return [...document.querySelectorAll('#game:not([hidden]) button, dialog button')]
    .filter((it) => {
        const box = it.getBoundingClientRect();
        return box.left < -8 || box.right > innerWidth + 8 || !(it.ariaLabel || it.textContent);
    }).map((it) => it.outerHTML.slice(0, 200))"""


@pytest.fixture(scope="module")
def chromium():
    with start_chromium() as browser:
        yield browser


def saved(file):
    return json.loads(file.read_text())


def play_to_the_end(page, step):
    """Returns how many covers were lifted."""
    covers = 0
    for _ in range(200):
        if page.count(".ending[open]"):
            return covers
        if page.count("dialog[open]"):
            covers += page.count(".cover[open]")
            assert not page.count(".held[aria-label]")
            page.tap("dialog .go")
        else:
            step()
    pytest.fail(f"the game does not end: {page.text('#line')}")


def check_ending(page, game, folder):
    """The downloaded record has the winner that the page shows."""
    page.tell("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(folder)})
    page.tap("[data-does=download]")
    file = folder / f"{game}-game.json"
    page.until(lambda: file.exists() and file.stat().st_size)
    done = invoke(game, "replay", file, "--json")
    shown = page.js("return document.querySelector('[data-winners]').dataset.winners")
    assert (done.exit_code, shown) == (0, ",".join(map(str, json.loads(done.stdout)["winners"])))
    assert shown and page.js(FAULTS) == [] and page.errors() == []
    return saved(file)


def add_second_person(page):
    page.tap("#add-person")
    page.browser.find_element("css selector", ".seat input").send_keys(NAME)


@pytest.mark.parametrize(
    ("size", "people"), [(PHONE, 1), pytest.param(DESKTOP, 2, marks=pytest.mark.thorough)]
)
def test_a_whole_game_of_plouf_party(chromium, tmp_path, size, people):
    rng = random.Random(1)

    def step():
        if page.count(".player .offer"):
            page.tap(".player .offer")
            page.tap(".guess")
        elif page.count(".landing[aria-label^=Trampoline]"):
            page.tap(".landing[aria-label^=Trampoline]")
        else:
            page.tap(".seat-offer", rng.choice((0, page.count(".seat-offer") - 1)))

    with serving("plouf", "--seed", 3, "--pause", 10) as address:
        page = Page(chromium, address, size, calm=size == PHONE)
        if people == 2:
            add_second_person(page)
        page.tap("#start")
        page.press("dialog .coin")
        color = page.until(lambda: page.count(".secret .color") and page.text(".secret .color"))
        page.release()
        page.until(lambda: not page.count(".secret .color"))
        assert page.js(FAULTS) == []
        assert play_to_the_end(page, step) == (0 if people == 1 else 2)
        record = check_ending(page, "plouf", tmp_path)
        assert record["secrets"][0] == color.lower()
        assert any("guess" in turn for turn in record["turns"])
        assert page.count(".standings .coin") == 2 + people
        assert page.text(".standings .name") == (NAME if people == 2 else "Player 1")

        page.tap("dialog [data-does=review]")
        assert page.count(".swimmer .number") == 18
        page.tap("[data-does=next]")
        assert f"Turn 1 of {len(record['turns'])}" in page.text("#line")
        assert page.count(".wet") == 1
        page.tap("#choices [data-does=close]")
        page.tap("dialog [data-does=again]")
        page.tap(".question .go")
        assert (page.count(".wet"), page.count("dialog .secret")) == (0, 1)


@pytest.mark.parametrize(("size", "people"), [(DESKTOP, 1), (PHONE, 2)])
def test_a_whole_game_of_plumbs(chromium, tmp_path, size, people):
    def step():
        if page.count("#choices .go"):
            page.tap("#choices .go")
        elif page.count(".chosen"):
            page.tap(".place, .grip, .lit")
        else:
            page.tap(".held .offer")

    (tmp_path / "deck.csv").write_text(DECK)
    flags = ("--seed", 2, "--pause", 10, "--deck", tmp_path / "deck.csv")
    with serving("plumbs", *flags) as address:
        page = Page(chromium, address, size, calm=size == PHONE)
        if people == 2:
            add_second_person(page)
        page.tap("#start")
        assert page.js(FAULTS) == []
        assert (play_to_the_end(page, step) > 2) == (people == 2)
        record = check_ending(page, "plumbs", tmp_path)
        page.tap("dialog [data-does=review]")
        assert "<i>tube</i>" in page.text(".hand")
        assert page.text(".pile b") == str(len(record["pile"]) - 3 * (people + 1) - 2)


def test_every_tool_is_played_by_tapping_its_target(chromium, tmp_path):
    hands = ["draw two", "red bend", "padlock", "key", "red tee", "blue cap"]
    drawn = ["red straight", "wrench", "hacksaw", "take a card", "swap hands", "green cap"]
    start, file = tmp_path / "start.json", tmp_path / "game.json"
    game = Game(2, seed=1, pile=hands + drawn)
    start.write_text(json.dumps(records.record_of(GAMES["plumbs"], game)))

    def card(name, *targets):
        for selector in (f".held .offer[aria-label^='{name}']", *targets):
            page.tap(selector)

    flags = ("--resume", start, "--save", file, "--seats", "human", "--pause", 10)
    with serving("plumbs", *flags) as address:
        page = Page(chromium, address, calm=False)
        page.tap("dialog .go")
        card("Draw two", ".pile .offer")
        card("Red · Straight", ".place", "#choices .go")
        card("Red · Bend", ".place[aria-label$='down -1']")
        first_way = page.js("return document.querySelector('.tried').ariaLabel")
        page.tap(".tried")
        assert page.js("return document.querySelector('.tried').ariaLabel") != first_way
        page.tap("#choices .go")
        card("Wrench", ".grip[aria-label$='down -1']", ".place", "#choices .go")

        place = "return document.querySelector('.world').style.transform"
        whole = page.js(place)
        page.tap(".zoom [data-does=more]")
        zoomed = page.js(place)
        page.press(".pipe")
        drag = {"type": "mouseMoved", "button": "left", "x": page.point[0] + 60, "y": page.point[1]}
        page.tell("Input.dispatchMouseEvent", drag)
        page.release()
        assert len({whole, zoomed, page.js(place)}) == 3
        page.tap(".zoom [data-does=fit]")
        assert page.js(place) == whole

        card("Hacksaw", ".grip", "#choices .go")
        card("Padlock", ".player .offer")
        page.tap("#choices .go")
        page.tap("dialog .go")
        card("Key", ".player .offer")
        card("Swap hands", ".player .offer")
        card("Take a card", ".player .offer")
        page.tap("#choices .go")
        assert page.errors() == []
    assert [[step["card"] for step in turn] for turn in saved(file)["turns"]] == [
        ["draw two", "red straight", "red bend", "wrench", "hacksaw", "padlock"],
        ["key", "swap hands", "take a card"],
    ]


def test_discarding_and_choosing_between_two_sets(chromium, tmp_path):
    hands = ["red straight"] * 2 + ["hacksaw", "grey cross"] + ["blue straight"] * 2 + ["key"] * 3
    game = Game(3, seed=1, pile=hands + ["wrench"] * 4 + ["key", "key", "multicolour straight"])
    game.play([Play("red straight"), Play("red straight", Spot(1, 0, 1))])
    game.play([Play(name, Spot(1, 0, y)) for y, name in enumerate(hands[3:6], 2)])
    start = tmp_path / "start.json"
    start.write_text(json.dumps(records.record_of(GAMES["plumbs"], game)))
    with serving("plumbs", "--resume", start, "--seats", "human", "--pause", 0) as address:
        page = Page(chromium, address, PHONE)
        for selector in (
            *("dialog .go", *(".held .offer", ".discards .offer") * 2, "#choices .go"),
            *("dialog .go", ".offer[aria-label=Hacksaw]", ".grip[aria-label^=Grey]"),
            "#choices .go",
            *(".offer[aria-label^=Multicolour]", ".place.wins[aria-label*='down 2']"),
            "#choices [data-does=chip-blue]",
        ):
            page.tap(selector)
        assert (page.text(".score"), page.count(".pipe[aria-label^=Red]")) == ("900", 2)
        assert page.count(".pipe") == 2 and page.errors() == []


def test_the_keyboard_alone_and_the_users_own_settings(chromium, tmp_path):
    config, file = tmp_path / "kit.toml", tmp_path / "game.json"
    config.write_text('lang = "fr"\n[shade]\nred = "#ff66aa"\n[color-name]\nred = "<Rose>"\n')
    with serving("plouf", "--config", config, "--seed", 3, "--pause", 0, "--save", file) as address:
        page = Page(chromium, address)
        assert page.text("#start") == "Jouer\u00a0!"
        page.keys(Keys.TAB, Keys.ENTER)
        page.keys(Keys.TAB, Keys.TAB, Keys.ENTER)
        assert page.count(".swimmer[aria-label$='<Rose>']:has([fill='#ff66aa'])") == 3
        assert page.js("return document.getAnimations().length") == 0
        focus = "return document.activeElement.ariaLabel"
        page.keys(Keys.TAB)
        assert page.count(".seat-offer:focus .pointer") == 1
        suggested = page.js(focus)
        page.keys(Keys.ARROW_LEFT)
        space = page.js(focus)
        page.keys(Keys.ENTER)
        page.keys(Keys.ARROW_RIGHT, Keys.SPACE)
        assert space != suggested and space.startswith(f"Case {saved(file)['turns'][0]['from']},")

        page.tap("[data-does=hint]")
        assert page.count("#lesson .bulb") == page.count(".offer .pointer") == 1
        page.tap("[data-does=rules]")
        sheet = "return document.querySelector('iframe').contentDocument.body?.textContent ?? ''"
        assert "<Rose>" in page.until(lambda: page.js(sheet))
        page.until(lambda: not page.count("dialog .loading"))
        page.keys(Keys.ESCAPE)
        page.tap("#bar [data-does=home]")
        page.tap("#lang-de")
        page.until(lambda: page.text("#start") == "Neues Spiel")
        assert page.errors() == []


@pytest.mark.parametrize(
    ("name", "font"), [("Zoé", "FredokaOne-Regular"), ("Łucja", "SourceSansPro-Bold")]
)
def test_a_name_is_drawn_in_one_face(chromium, name, font):
    with serving("plouf", "--seats", "human,human", "--seed", 3, "--pause", 0) as address:
        page = Page(chromium, address)
        page.browser.find_element("css selector", ".seat input").send_keys(name)
        page.tap("#start")
        for place in ("#players .name", "dialog[open] h2 b"):
            assert page.text(place) == name
            page.until(lambda place=place: page.fonts(place) == {font})


def test_a_reload_back_a_second_tab_and_a_restart_lose_no_turn_and_repeat_none(chromium, tmp_path):
    file = tmp_path / "game.json"
    flags = ("--seats", "human,random", "--seed", 3, "--pause", 0, "--save", file)
    position = "return [...document.querySelectorAll('.swimmer')].map((it) => it.ariaLabel)"
    with serving("plouf", *flags) as address:
        page = Page(chromium, address)
        page.js("const start = document.querySelector('#start'); start.click(); start.click()")
        page.settle()
        page.tap("dialog .go")
        page.tap(".seat-offer", 5)
        page.js("const seat = document.querySelector('.landing'); seat.click(); seat.click()")
        page.settle()
        shown = page.js(position)
        assert len(saved(file)["turns"]) == 2
        chromium.refresh()
        page.settle()
        chromium.get("about:blank")
        chromium.back()
        page.settle()
        assert page.js(position) == shown

        first = chromium.current_window_handle
        chromium.switch_to.new_window("tab")
        other = Page(chromium, address)
        other.tap(".seat-offer", 8)
        other.tap(".landing")
        later = other.js(position)
        chromium.close()
        chromium.switch_to.window(first)
        page.until(lambda: page.js(position) == later != shown)
    page.until(lambda: "connection is lost" in page.text("#notice"))
    turns = saved(file)["turns"]
    with serving("plouf", *flags, port=urlsplit(address).port):
        page.until(lambda: not page.count("#notice:not([hidden])"))
        page.settle()
        assert page.js(position) == later
        page.tap(".seat-offer", 8)
        page.tap(".landing")
    assert saved(file)["turns"][:4] == turns and len(saved(file)["turns"]) == 6


def test_bots_can_be_watched_or_skipped(chromium, tmp_path):
    with serving("plouf", "--seats", "greedy", "--seed", 1, "--pause", 60000) as address:
        page = Page(chromium, address, PHONE)
        page.press("#start")
        page.release()
        page.tap(".skip")
        assert len(check_ending(page, "plouf", tmp_path)["turns"]) > 10
