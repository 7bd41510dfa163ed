"""What the page says, and what its hand points at, is true of the game."""

import re

import pytest

from rules_engine import plumbs
from rules_engine.core.match import Match
from rules_engine.games import GAMES
from rules_engine.plouf.moves import Turn
from rules_engine.plumbs import Play, Spot
from tests.rules_engine.browser.positions import played, resumed, short_deck, tap_again, texts
from tests.rules_engine.helpers import pool

#: Keeps each line that the page says, with the seat of the face beside it.
LISTEN = """window.said = [];
    const line = document.querySelector('#line');
    new MutationObserver(() => said.push(
        [line.textContent, document.querySelector('#lesson .avatar')?.dataset.seat]
    )).observe(line, {childList: true});"""


def locked_game():
    """Player 1 is to move. Red is two hops from the trampoline, and nothing else can reach it."""
    game = pool("blue red", {1: "blue-3", 2: "green-3", 9: "red-3"})
    for turn in (Turn(1, "cw"), Turn(2, "cw"), Turn(9, "ccw"), Turn(4, "cw")):
        game.play(turn)
    return game


def follow_the_hand(page, until):
    for _ in range(20):
        if until():
            return
        page.tap("button:has(> .pointer)")
    pytest.fail("the hand leads nowhere")


@pytest.mark.parametrize(
    ("winner", "verdict"),
    [(1, ["Wrong guess! Bip is out.", "2"]), (2, ["Caught! Player 1 is out.", "1"])],
)
def test_whoever_is_out_after_a_guess_is_named(shared_chromium, tmp_path, winner, verdict):
    def winners(seed):
        game = locked_game()
        game.play(Turn(6, "ccw"))
        Match(GAMES["plouf"], game, ("human", "greedy"), seed).bot_turn()
        return game.winners

    seed = next(seed for seed in range(50) if winners(seed) == (winner,))
    with resumed(shared_chromium, tmp_path, locked_game(), "human,greedy", "--seed", seed) as page:
        page.js(LISTEN)
        page.tap(".seat-offer[aria-label^='Space 6,']")
        page.tap(".landing[aria-label^='Space 3,']")
        page.until(lambda: page.count(f"[data-winners='{winner}']"))
        said = page.js("return said")
        assert verdict in said
        assert not any("you are out" in line.lower() for line, _ in said)
        assert page.count("#lesson svg") == 1


def test_skipping_is_offered_only_after_the_verdict(shared_chromium, tmp_path):
    game = pool("blue red green", {1: "yellow-1", 4: "blue-1", 8: "red-1", 12: "green-1"})
    with resumed(shared_chromium, tmp_path, game, "human,random,random", "--pause", 60) as page:
        page.tap("dialog .go")
        for selector in (".seat-offer", ".landing[aria-label^=Tram]", ".player .offer"):
            page.tap(selector)
        page.js("""new MutationObserver(() => {
            if (document.querySelector('.skip')) window.wasOut ??= !!document.querySelector('.out');
        }).observe(document.querySelector('#choices'), {childList: true})""")
        page.press(".guess[aria-label=Green]")
        page.release()
        page.until(lambda: page.js("return 'wasOut' in window"))
        assert page.js("return wasOut")


@pytest.mark.thorough
def test_nobody_wins_no_crown(shared_chromium, tmp_path):
    game = pool("blue red", {2: "blue-1", 16: "red-1", 1: "green-2"})
    game.play(Turn(16, "cw"))
    game.play(Turn(2, "ccw"))
    with resumed(shared_chromium, tmp_path, game, "human,random") as page:
        assert page.text("#line") == page.text("dialog h2") == "Nobody wins"
        assert page.count("#lesson svg, .crowned") == 0


@pytest.mark.thorough
def test_the_hand_leads_out_of_a_locked_game(shared_chromium, tmp_path):
    with resumed(shared_chromium, tmp_path, locked_game(), "human,random", "--seed", 1) as page:
        page.js(LISTEN)
        follow_the_hand(page, lambda: page.count(".ending[open]"))
        assert any(line.startswith("Player 1 says") for line, _ in page.js("return said"))


@pytest.mark.thorough
def test_the_hand_empties_a_last_turn_as_the_hint_would(shared_chromium, tmp_path):
    game = plumbs.Game(2, seed=1, deck=short_deck(tmp_path))
    game.play([Play("long"), Play("long", Spot(1, 0, 1))])
    game.play([Play("long", Spot(1, 0, 2))])
    with resumed(shared_chromium, tmp_path, game, "human,greedy") as page:
        assert (page.count(".final"), page.count(".held")) == (1, 3)
        follow_the_hand(page, lambda: page.count(".ending[open]"))
        assert page.text(".sum") == "300 − 0 ="


@pytest.mark.thorough
def test_score_rows_add_up_in_every_round(shared_chromium, tmp_path):
    def check_rows(terms):
        rows = list(zip(texts(page, ".sum"), texts(page, ".standings .score"), strict=True))
        for sum_, total in rows:
            numbers = re.findall(r"-?\d+", sum_.replace("−", "-").replace(" ", ""))
            assert (sum(map(int, numbers)), len(numbers)) == (int(total.replace("−", "-")), terms)
        assert len(rows) == game.players

    game = played("plumbs", plumbs.Game(4, "match", 1), "greedy")
    assert game.round > 1
    with resumed(shared_chromium, tmp_path, game, "human") as page:
        check_rows(3)
    game = plumbs.Game(2, "match", 1, short_deck(tmp_path))
    with resumed(shared_chromium, tmp_path, game, "human,greedy", "--seed", 1) as page:
        for terms in (2, 3):
            while not page.count(".standings"):
                page.tap("#choices .go" if page.count("#choices .go") else ".place, .held .offer")
            check_rows(terms)
            page.tap("dialog .go")


@pytest.mark.thorough
def test_a_double_tap_does_not_choose_a_set_and_each_shows_its_points(shared_chromium, tmp_path):
    first = ["red straight", "red straight", "multicolour cross", "key", "hacksaw"]
    second = ["grey cross", "blue straight", "blue cap", "key", "key"]
    game = plumbs.Game(2, seed=1, pile=[*first[:3], *second[:3], *first[3:], *second[3:]])
    game.play([Play("red straight"), Play("red straight", Spot(1, 0, 1))])
    game.play([Play(name, Spot(1, 0, y)) for y, name in enumerate(second[:3], 2)])
    with resumed(shared_chromium, tmp_path, game, "human,random") as page:
        for selector in (".offer[aria-label=Hacksaw]", ".grip[aria-label^=Grey]", "#choices .go"):
            page.tap(selector)
        page.tap(".offer[aria-label^=Multicolour]")
        page.tap(".place.wins[aria-label*='down 2']")
        tap_again(page, "#choices .set")
        page.tap(".tried")
        assert (page.text("#line"), page.text(".score")) == ("Which set do you take?", "0")
        assert texts(page, "#choices .set span:not(.pointer)") == ["900", "1100"]
        page.tap("#choices [aria-label='Blue, 1100 points']")
        assert page.text(".score") == "1100"
