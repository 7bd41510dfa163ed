"""Opening a page on a prepared game, and the clumsy input of a child."""

import contextlib
import json
import time

from rules_engine import plumbs
from rules_engine.core import records
from rules_engine.games import GAMES
from tests.rules_engine.browser.driving import PHONE, Page, serving
from tests.rules_engine.helpers import steps

#: Seconds between the halves of a slow double tap.
SLOW = 0.7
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


def tap_again(page, selector):
    """Repeats the last tap, as if the layout had put this element under the finger.

    The events carry their own time, so they are a repeat however slow the machine is.
    """
    (x, y), lifted = page.aim(selector), time.time()
    page.js(
        "dispatchEvent(new PointerEvent('pointerup', arguments[0]))", {"clientX": x, "clientY": y}
    )
    event = {"x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": lifted + SLOW}
    for kind in ("mousePressed", "mouseReleased"):
        page.tell("Input.dispatchMouseEvent", event | {"type": kind})
    page.settle()
