"""No turn is lost or played twice, whatever happens to the saved file, and no game goes unasked."""

import json
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from selenium.webdriver import Keys

from rules_engine.core import seating
from rules_engine.core.definition import GameOptions
from rules_engine.games import GAMES
from rules_engine.terminal.session import Session
from tests.rules_engine.browser.driving import Page, serving
from tests.rules_engine.browser.test_routes import Tab
from tests.rules_engine.helpers import invoke

PEOPLE = ("--seats", "human,human", "--seed", 3, "--pause", 0)
POSITION = "return [...document.querySelectorAll('.swimmer')].map((it) => it.ariaLabel)"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.json"


def resumed(file, name="plouf"):
    return seating.resumed_match(GameOptions(GAMES[name]), None, None, file)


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
    seating.new_match(GameOptions(GAMES["plouf"], seed=3), "human,human", file).begin(print)
    play_on(file, 1)
    return file


def turns(file):
    return json.loads(file.read_text())["turns"]


def told(page, words):
    page.until(lambda: words in page.text("#bars"))
    page.settle()


def hop(page):
    page.tap(".seat-offer", 8)
    page.tap(".landing")


@pytest.mark.thorough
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
        told(page, "This one is saved as game-continued.json, and the other as game.json")
        shared_chromium.refresh()
        told(page, "The game has split")
        assert begun.read_text() == earlier
        assert turns(begun.with_stem("game-continued")) == ours
    told(page, "connection is lost")
    with serving("plouf", *PEOPLE, "--save", begun, port=urlsplit(address).port):
        told(page, "not where this screen left off")
        page.until(lambda: page.js(POSITION) == before)


def test_the_page_says_so_when_it_is_the_terminal_that_splits_off(begun):
    tab, terminal, said = Tab("plouf", resume=begun), resumed(begun), []
    terminal.begin(said.append)
    tab.play(2)
    terminal.act(2, terminal.state, terminal.legal_actions(2)[0])
    assert tab.send("/state").frame["split"] == {
        "file": "game.json",
        "other": "game-continued.json",
    }
    assert len(said) == 1 and "has split" in said[0]


def test_the_terminal_says_so_when_it_is_the_page_that_splits_off(begun, monkeypatch, capsys):
    def the_page_splits_off():
        begun.with_stem("game-continued").write_text(begun.read_text())
        return "quit\n"

    monkeypatch.setattr("sys.stdin", SimpleNamespace(isatty=bool, readline=the_page_splits_off))
    Session(resumed(begun), str, 0).run()
    assert f"saved as {begun}, and the other as" in capsys.readouterr().err


def test_the_robots_of_an_untouched_tab_wait_for_the_terminal(shared_chromium, file):
    seating.new_match(GameOptions(GAMES["plouf"], seed=3), "human,random", file).begin(print)
    with serving("plouf", "--resume", file, "--pause", 0) as address:
        page = Page(shared_chromium, address)
        play_on(file, 1)
        page.until(lambda: "the robots wait" in page.text("#line"))
        assert len(turns(file)) == 1
        page.tap("#choices .go")
        assert len(turns(file)) == 2


@pytest.mark.parametrize("steps", [1, 2, 5])
def test_a_robot_that_moves_in_a_tab_and_in_the_terminal_splits_nothing(file, steps):
    seating.new_match(GameOptions(GAMES["plouf"], seed=3), "random", file).begin(print)
    tab, terminal = Tab("plouf", resume=file), resumed(file)
    for _ in range(steps):
        tab.send("/bot")
    terminal.begin(pytest.fail)
    for turn in range(1, 6):
        terminal.bot_turn()
        assert len(turns(file)) >= turn and not tab.send("/state").send("/bot").frame["split"]
    assert list(file.parent.iterdir()) == [file] and tab.frame["turns"] == len(turns(file)) == 5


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
    whole = seating.new_match(GameOptions(GAMES[name], seed=2), "random,greedy,random", file)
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
    another_deal = seating.new_match(GameOptions(GAMES["plouf"], seed=4), "human,human", None)
    assert one.continues(start) and other.continues(start) and start.continues(start)
    assert not (one.continues(other) or start.continues(one) or one.continues(another_deal))
