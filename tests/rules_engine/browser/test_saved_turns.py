"""No turn is lost or played twice, whatever happens to the saved file, and no game goes unasked."""

import json
from urllib.parse import urlsplit

import pytest
from selenium.webdriver import Keys

from rules_engine.core import seating
from rules_engine.core.companion import Asked
from rules_engine.games import GAMES
from tests.rules_engine.browser.driving import Page, serving
from tests.rules_engine.helpers import invoke

PEOPLE = ("--seats", "human,human", "--seed", 3, "--pause", 0)
POSITION = "return [...document.querySelectorAll('.swimmer')].map((it) => it.ariaLabel)"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.json"


def resumed(file, name="plouf"):
    return seating.resumed_match(Asked(GAMES[name]), None, None, file)


def play_on(file, turns, choice=0):
    """What the terminal does with `--resume`."""
    match = resumed(file)
    goal = match.game.turns + turns
    while match.game.turns < goal:
        legal = match.legal_actions(match.game.to_move)
        match.act(match.game.to_move, match.state, None if None in legal else legal[choice])


@pytest.fixture
def begun(file):
    """The file of a game for two people, after one turn."""
    seating.new_match(Asked(GAMES["plouf"], seed=3), "human,human", file).begin(print)
    play_on(file, 1)
    return file


def turns(file):
    return json.loads(file.read_text())["turns"]


def told(page, words):
    page.until(lambda: words in page.text("#notice"))
    page.settle()


def hop(page):
    page.tap(".seat-offer", 8)
    page.tap(".landing")


def test_the_page_takes_up_the_terminals_turns_and_says_when_the_game_splits(
    shared_chromium, begun
):
    earlier = begun.read_text()
    with serving("plouf", *PEOPLE, "--save", begun) as address:
        page = Page(shared_chromium, address)
        page.tap("#go-on")
        before = page.js(POSITION)
        play_on(begun, 1)
        terminals = turns(begun)
        told(page, "Someone played on in game.json")
        page.until(lambda: page.js(POSITION) != before)
        hop(page)
        ours = turns(begun)
        assert ours[:2] == terminals and len(ours) == 3

        begun.write_text(earlier)
        told(page, "The game has split: something else changed game.json")
        assert "game-continued.json" in page.text("#notice") and begun.read_text() == earlier
        assert turns(begun.with_stem("game-continued")) == ours
    told(page, "connection is lost")
    with serving("plouf", *PEOPLE, "--save", begun, port=urlsplit(address).port):
        told(page, "not where this screen left off")
        page.until(lambda: page.js(POSITION) == before)


@pytest.mark.thorough
def test_going_on_shows_the_end_of_a_game_that_the_terminal_has_finished(shared_chromium, begun):
    with serving("plouf", *PEOPLE, "--save", begun) as address:
        page = Page(shared_chromium, address)
        invoke("plouf", "play", "--resume", begun, "--seats", "greedy")
        page.tap("#go-on")
        assert page.count(".ending[open]") == 1


@pytest.mark.thorough
def test_the_page_offers_the_saved_game_that_continues_the_resumed_one(shared_chromium, begun):
    later = begun.with_stem("later")
    later.write_text(begun.read_text())
    play_on(later, 2)
    with serving("plouf", "--resume", begun, "--save", later) as address:
        page = Page(shared_chromium, address)
        assert page.text("#go-on") == "Go on playing"
        page.tap("#go-on")
        hop(page)
    assert (len(turns(begun)), len(turns(later)), len(list(begun.parent.iterdir()))) == (1, 4, 2)


def test_a_restart_in_the_middle_of_a_turn_comes_back_to_the_same_step(shared_chromium, begun):
    with serving("plouf", "--resume", begun, "--pause", 0) as address:
        page = Page(shared_chromium, address)
        page.tap(".seat-offer", 8)
        shown = page.js(POSITION), page.count(".landing")
    assert invoke("plouf", "replay", begun).exit_code == 0 and len(turns(begun)) == 1
    with serving("plouf", "--resume", begun, "--pause", 0) as address:
        page = Page(shared_chromium, address)
        assert (page.js(POSITION), page.count(".landing")) == shown and shown[1] == 2
        page.tap(".landing")
    assert len(turns(begun)) == 2 and "unfinished_turn" not in begun.read_text()


@pytest.mark.thorough
def test_a_game_is_replaced_only_after_asking_and_a_finished_one_can_be_reached(
    shared_chromium, file
):
    invoke("plouf", "play", "--seats", "greedy", "--seed", 1, "--save", file)
    finished = file.read_text()
    with serving("plouf", *PEOPLE, "--save", file) as address:
        page = Page(shared_chromium, address)
        assert page.text("#go-on") == "Last game"
        page.tap("#start")
        page.keys(Keys.ESCAPE)
        page.tap("#go-on")
        page.tap(".ending [data-does=again]")
        page.tap(".question [data-does=close]")
        page.tap(".ending [data-does=home]")
        page.tap("#go-on")
        assert page.count(".ending[open]") == 1 and file.read_text() == finished
        page.tap(".ending [data-does=home]")
        page.tap("#seat-1")
        page.tap("#start")
        page.press(".question .go")
        page.release()
        page.until(lambda: file.read_text() != finished)
    assert file.with_stem("game-earlier").read_text() == finished


@pytest.mark.parametrize("name", GAMES)
def test_a_game_that_is_reopened_after_every_step_is_the_same_game(name, file):
    whole = seating.new_match(Asked(GAMES[name], seed=2), "random,greedy,random", file)
    whole.begin(print)
    whole.file, steps = None, 0
    while whole.game.turns < 9 and not whole.is_over:
        whole.bot_step()
        resumed(file, name).bot_step()
        again = resumed(file, name)
        assert again.record() == whole.record() and again.game.view(1) == whole.game.view(1)
        steps += 1
    assert steps > whole.game.turns + 5


@pytest.mark.parametrize(
    ("saved", "step"),
    [
        ({"number": 2, "steps": [{"tag": "Pick", "space": 8}]}, "move"),
        ({"number": 1, "steps": [{"tag": "Pick", "space": 8}]}, "pick"),
        ({"number": 2, "steps": [{"tag": "Pick", "space": 99}]}, "pick"),
        ({"number": 2, "steps": 5}, "pick"),
        ("a note", "pick"),
    ],
)
def test_saved_steps_count_only_if_they_fit_the_turn(begun, saved, step):
    record = json.loads(begun.read_text())
    record["sitting"]["unfinished_turn"] = saved
    begun.write_text(json.dumps(record))
    assert resumed(begun).game.step == step


def test_only_the_same_deal_with_the_same_steps_continues_a_game(begun):
    def branch(name, choice):
        (path := begun.with_stem(name)).write_text(begun.read_text())
        play_on(path, 1, choice)
        return resumed(path)

    start, one, other = resumed(begun), branch("one", 0), branch("other", 1)
    another_deal = seating.new_match(Asked(GAMES["plouf"], seed=4), "human,human", None)
    assert one.continues(start) and other.continues(start) and start.continues(start)
    assert not (one.continues(other) or start.continues(one) or one.continues(another_deal))
