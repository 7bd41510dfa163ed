"""Opening a page on a prepared game, and the clumsy input of a child."""

import contextlib
import json
import time

from rules_engine import plumbs
from rules_engine.core import records
from rules_engine.games import GAMES
from tests.rules_engine.browser.driving import PHONE, Page, serving
from tests.rules_engine.helpers import steps

#: Seconds between the halves of a double tap.
QUICK = 0.3
#: A round lasts four turns, and the player who ends one starts the next.
SHORT_DECK = "name,type,color,shape,points,count\nlong,pipe,red,straight,100,9\n"


@contextlib.contextmanager
def resumed(browser, folder, game, seats, *flags, size=PHONE):
    name = "plumbs" if isinstance(game, plumbs.Game) else "plouf"
    file = folder / "position.json"
    file.write_text(json.dumps(records.record_of(GAMES[name], game)))
    with serving(name, "--resume", file, "--seats", seats, "--pause", 0, *flags) as address:
        page = Page(browser, address, size)
        yield page
        assert page.errors() == []


def played(name, game, bot, turns=10**6):
    for _ in steps(name, game, bot, most=turns):
        pass
    return game


def short_deck(folder):
    (folder / "deck.csv").write_text(SHORT_DECK)
    return plumbs.load_deck(folder / "deck.csv")


def texts(page, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map((it) => it.textContent)"
    return page.js(script, selector)


def double_tap(page, selector, until, then=None):
    """Taps, waits for `until`, and taps the same point again, or else the element `then`.

    The events carry their own times, so they are a double tap however slow the machine is.
    """
    point = page.point = page.aim(selector)
    began = time.time()

    def tap(x, y):
        event = {"x": x, "y": y, "button": "left", "clickCount": 1}
        for kind in ("mousePressed", "mouseReleased"):
            when = {"type": kind, "timestamp": min(time.time(), began + QUICK)}
            page.tell("Input.dispatchMouseEvent", event | when)

    tap(*point)
    page.until(until)
    if then:
        # Wherever the layout has it, put it under the finger.
        page.js(
            """const [selector, x, y] = arguments, { style } = document.querySelector(selector);
            for (const animation of document.getAnimations()) animation.cancel();
            Object.assign(style, {position: 'fixed', left: `${x - 20}px`, top: `${y - 20}px`});""",
            then,
            *point,
        )
    tap(*point)
    page.settle()


def enter_twice(page, until, *, is_held):
    """Presses Enter, waits for `until`, and then presses it again or lets it repeat."""
    page.pause()
    began = time.time()

    def send(kind, **more):
        key = {"type": kind, "key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 13}
        when = time.time() if is_held else min(time.time(), began + QUICK)
        page.tell("Input.dispatchKeyEvent", key | {"timestamp": when} | more)

    send("keyDown", text="\r")
    if not is_held:
        send("keyUp")
    page.until(until)
    if is_held:
        # A key repeats after a delay, which may be longer than any double press.
        page.pause()
    send("keyDown", text="\r", autoRepeat=is_held)
    send("keyUp")
    page.settle()
