"""At every step of both games, a repeated key or tap answers nothing."""

import pytest
from selenium.webdriver import Keys

from rules_engine import plumbs
from tests.rules_engine.browser.driving import DESKTOP, PHONE, Page, serving
from tests.rules_engine.browser.positions import resumed, tap_again
from tests.rules_engine.helpers import pool
from tests.support import thorough

#: Counts the page's requests, and lists each button that gets the focus with no key or tap for it.
WATCH = """window.requests = 0, window.landings = [];
    const send = fetch;
    window.fetch = (path, options) => (requests += path !== 'pulse', send(path, options));
    let isLed = false;
    for (const kind of ['keydown', 'keyup', 'mousedown', 'click']) addEventListener(kind, (it) => {
        isLed = kind === 'mousedown' || (kind === 'keydown' && /Tab|Arrow/.test(it.key));
        // The page has handled the key before this listener.
        if (isLed) landings = landings.filter(([time]) => time < it.timeStamp);
    }, true);
    addEventListener('focusin', ({target}) => queueMicrotask(() => {
        if (isLed || target !== document.activeElement) return;
        const isRisky = target.matches('button:not(.repeats)');
        if (isRisky) landings.push([performance.now(), target.title]);
    }));"""
SHOWN = """const words = (it) => document.querySelector(it).textContent;
    const offers = document.querySelectorAll('.offer').length;
    return [requests, words('#line'), words('dialog'), offers]"""
#: The first of these that is there is the next step.
STEPS = [
    *(
        "dialog .coin:has(.pointer)",
        "dialog.scores .go",
        ".ending .go",
        ".question .go",
        "dialog .go",
    ),
    *(".guess", "#choices .offer.go", ".place", ".grip"),
    *(
        ".player .offer",
        ".piles .offer",
        ".landing[aria-label^=Tram]",
        ".seat-offer",
        ".held .offer",
    ),
]
KINDS = ("swap", "draw", "hacksaw", "wrench", "steal", "padlock", "key")
DECK = "name,type,color,shape,points,count\ntube,pipe,red,tee,100,4\n" + "".join(
    f"{kind},{kind},,,,1\n" for kind in KINDS
)


def next_step(page):
    return page.js("return arguments[0].find((it) => document.querySelector(it))", STEPS)


def press_by_keys(page, selector):
    for _ in range(30):
        if page.js(
            "return document.activeElement === document.querySelector(arguments[0])", selector
        ):
            return page.keys(Keys.ENTER)
        page.keys(Keys.TAB if page.count("#lobby:not([hidden])") else Keys.ARROW_RIGHT)
    return pytest.fail(f"the keyboard does not reach {selector}")


def play_clumsily(page, how, until):
    """Take each step and then repeat its press, up to and with the step `until`. Return them."""
    page.js(WATCH)
    taken = []
    while until not in taken:
        taken.append(step := next_step(page))
        before = page.js(SHOWN)
        if ".coin" in step:
            page.press(step)
            page.until(lambda: page.count(".secret .color"))
            page.release()
        elif how == "key":
            press_by_keys(page, step)
        else:
            page.tap(step)
        shown = page.js(SHOWN)
        assert shown != before, step
        if ".coin" in step:
            continue
        if how == "key":
            page.keys(Keys.ENTER, Keys.SPACE, Keys.ENTER)
        else:
            tap_again(page, next_step(page))
        assert page.js(SHOWN) == shown, taken
    assert page.js("return landings") == []
    return set(taken)


@pytest.mark.parametrize("how", ["key", *thorough("tap")])
def test_every_step_of_plouf_party(shared_chromium, tmp_path, how):
    game = pool("blue red", {1: "yellow-1", 4: "blue-1", 8: "red-1", 12: "green-1"})
    with resumed(shared_chromium, tmp_path, game, "human", size=DESKTOP) as page:
        taken = play_clumsily(page, how, until=".question .go")
        assert {STEPS[0], ".seat-offer", ".player .offer", ".guess", ".ending .go"} <= taken


@pytest.mark.parametrize("how", ["tap", *thorough("key")])
def test_every_step_of_plumbs(shared_chromium, tmp_path, how):
    (tmp_path / "deck.csv").write_text(DECK)
    pile = ["draw", "tube", "hacksaw", "swap", "tube", "tube", "tube", "wrench"]
    game = plumbs.Game(2, "match", 1, plumbs.load_deck(tmp_path / "deck.csv"), pile)
    with resumed(shared_chromium, tmp_path, game, "human", size=DESKTOP) as page:
        taken = play_clumsily(page, how, until="dialog.scores .go")
        assert {".place", ".grip", ".player .offer", ".piles .offer", "dialog .go"} <= taken


@pytest.mark.parametrize("how", thorough("key", "tap"))
def test_removing_a_seat_twice_removes_one_and_starts_no_game(shared_chromium, how):
    with serving("plouf", "--players", 4) as address:
        page = Page(shared_chromium, address, DESKTOP if how == "key" else PHONE)
        for seats in (3, 2):
            if how == "key":
                press_by_keys(page, "#remove-2")
                page.keys(Keys.ENTER)
            else:
                page.tap("#remove-2")
                tap_again(page, "#remove-2" if seats == 3 else "#start")
            assert (page.count(".seat"), page.count("#lobby[hidden]")) == (seats, 0)
