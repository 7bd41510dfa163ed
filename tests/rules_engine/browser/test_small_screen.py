"""Both games on a phone 360 pixels wide."""

import pytest

from rules_engine import plouf, plumbs
from rules_engine.plumbs.browser.explanations import unplayable_cards
from rules_engine.sheets.options import languages
from tests.rules_engine.browser.positions import played, resumed, tap_again
from tests.rules_engine.helpers import steps
from tests.support import thorough

FINGER = 44
#: The width of each element, and whether its middle is inside the table's frame.
MEASURE = """const frame = document.querySelector('.surface').getBoundingClientRect();
    return [...document.querySelectorAll(arguments[0])].map((it) => {
        const {x, y, width, height} = it.getBoundingClientRect();
        const [across, down] = [x + width / 2, y + height / 2];
        return [Math.round(width), across > frame.left && across < frame.right &&
            down > frame.top && down < frame.bottom];
    })"""
#: The words in these elements that take more than one line.
BROKEN_WORDS = r"""return [...document.querySelectorAll(arguments[0])].flatMap((element) => {
        const [walk, broken] = [document.createTreeWalker(element, NodeFilter.SHOW_TEXT), []];
        while (walk.nextNode()) for (const word of walk.currentNode.data.matchAll(/\p{L}+/gu)) {
            const range = new Range();
            range.setStart(walk.currentNode, word.index);
            range.setEnd(walk.currentNode, word.index + word[0].length);
            if (range.getClientRects().length > 1) broken.push(word[0]);
        }
        return broken;
    })"""
A_PIPE = ".held .offer[aria-label*='·']"


def measured(page, selector):
    return page.measure(MEASURE, selector)


def crowded_game():
    """A table that is far too large for a phone, and a pipe in the hand of player 1."""
    game = plumbs.Game(2, seed=4)
    for _ in steps("plumbs", game, "random"):
        starts_turn = type(game.events[-1]).__name__ == "Drew" and game.to_move == 1
        is_large = len(game.table) > 30 and len(game.hands[0]) > 3
        if starts_turn and is_large and any(card.color for card in game.hands[0]):
            return game
    raise AssertionError("the table stays small")


def test_places_fit_a_finger_and_laying_takes_a_second_tap(shared_chromium, tmp_path):
    with resumed(shared_chromium, tmp_path, crowded_game(), "human,random") as page:
        before = measured(page, ".pipe")
        assert all(width < FINGER and is_inside for width, is_inside in before)
        page.tap(A_PIPE)
        places = measured(page, ".place")
        assert min(width for width, _ in places) >= FINGER and places[0][1]

        hidden = {index for index, (_, is_inside) in enumerate(places) if not is_inside}
        page.tap(".edge-arrows .button:not([hidden])")
        assert any(measured(page, ".place")[index][1] for index in hidden)

        # The whole table may be asked for, and a tap on a small place then enlarges it.
        page.tap("[data-does=fit]")
        assert page.count(".edge-arrows .button:not([hidden])") == 0
        page.tap(".place")
        tap_again(page, "#choices .go")
        [(width, is_inside)] = measured(page, ".tried")
        assert width >= FINGER and is_inside and page.count(".pipe") == len(before)
        page.tap("#choices .go")
        assert page.count(".pipe") != len(before)


@pytest.mark.thorough
def test_the_zoom_is_kept_and_a_hint_comes_into_view(shared_chromium, tmp_path):
    hand = ["red straight"] * 3 + ["blue straight", "green straight", "yellow straight"]
    game = plumbs.Game(2, seed=1, pile=[*hand, "blue straight", "key", "yellow straight", "key"])
    game.play([plumbs.Play("blue straight"), plumbs.Play("red straight", plumbs.Spot(1, 0, -1))])
    game.play([plumbs.Play(name, plumbs.Spot(1, 0, y)) for y, name in enumerate(hand[3:], 1)])
    with resumed(shared_chromium, tmp_path, game, "human,random") as page:
        for _ in range(3):
            page.tap("[data-does=more]")
        [(zoomed, _), *_] = measured(page, ".pipe")
        for selector in ("[data-does=hint]", "#choices .go"):
            assert not all(is_inside for _, is_inside in measured(page, ".pipe"))
            page.tap(selector)
            if page.count(".bulb"):
                assert measured(page, ".tried") == [[zoomed, True]]
                page.aim(".tried")
        assert {width for width, _ in measured(page, ".pipe")} == {zoomed}


@pytest.mark.parametrize("size", [(360, 700), (390, 750), (700, 360)])
@pytest.mark.thorough
def test_cards_names_are_whole_and_a_grey_card_says_why(shared_chromium, tmp_path, size):
    pile = ["draw two", "wrench", "key", *["red bend"] * 3, "take a card", "swap hands"]
    game = plumbs.Game(2, seed=1, pile=[*pile, "padlock", "hacksaw"])
    cut = """return [...document.querySelectorAll('.held small')].filter((it) => {
        const box = it.getBoundingClientRect();
        return box.right > innerWidth || box.bottom > innerHeight
    }).map((it) => it.textContent)"""
    with resumed(shared_chromium, tmp_path, game, "human,random", size=size) as page:
        page.tap(".held .offer[aria-label='Draw two']")
        page.tap(".pile .offer")
        for card, reason in (
            ("Key", "You have no padlock to open."),
            ("Wrench", "There is no pipe on the table."),
        ):
            page.tap(f".idle[aria-label={card}] button")
            assert page.text("#line").endswith(f"{card}.{reason}")
        for lang in languages():
            page.js("location.hash = arguments[0]", lang)
            shared_chromium.refresh()
            page.settle()
            assert (lang, page.count(".held small"), page.measure(cut)) == (lang, 6, [])
            page.tap(".idle button")
            assert page.measure(BROKEN_WORDS, ".held small, #line") == []


def test_the_reason_for_a_grey_card_agrees_with_the_referee():
    objections = {
        "padlocked": "is padlocked",
        "no_pipe": "no pipe on the table",
        "key": "no padlock to open",
        "draw": "pile is empty",
        "padlock": "already padlocked",
        "steal": "has no cards",
    }
    seen = set()
    for seed in range(12):
        game = plumbs.Game(2, seed=seed)
        for _ in steps("plumbs", game, "casual"):
            view = game.view(game.to_move)
            for name, key in unplayable_cards(view):
                card, reason = game.deck.card(name), key.split(".")[-1]
                seen.add(reason)
                if reason == "wrench":
                    assert view.table and not any(view.table.count_moves().values())
                else:
                    play = plumbs.Play(name, player=3 - game.to_move)
                    assert objections[reason] in view.objection(card, play)
    assert seen >= set(objections)


@pytest.mark.parametrize("size", [(360, 700), *thorough((700, 360))])
def test_the_swimmers_numbers_are_large_and_nothing_hides_them(shared_chromium, tmp_path, size):
    game = played("plouf", plouf.Game.deal(6, "open-board", seed=3), "greedy")
    numbers = """for (const it of document.querySelectorAll('.swimmer > *')) {
            it.style.pointerEvents = 'auto';
        }
        return [...document.querySelectorAll('.number')].map((it) => {
            const {x, y, width} = it.getBoundingClientRect();
            const isOnTop = [[0.5, 0.2], [0.2, 0.5], [0.8, 0.5], [0.5, 0.8]].every(
                ([right, down]) => document.elementFromPoint(x + right * width, y + down * width)
                    === it);
            return parseFloat(getComputedStyle(it).fontSize) >= 14 && isOnTop;
        })"""
    with resumed(shared_chromium, tmp_path, game, "human", size=size) as page:
        page.tap("dialog [data-does=review]")
        assert page.js(numbers) == [True] * 18
