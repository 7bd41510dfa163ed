import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_engine import IllegalMoveError, InputError
from rules_engine.plouf import Game, Guess, Turn
from rules_engine.plouf.position import SWIMMER_NAMES
from rules_engine.plouf.variants import RULE_SETS
from tests.rules_engine.helpers import FIXTURES, invoke, pool, state, steps

CASES = json.loads((FIXTURES / "plouf-cases.json").read_text())
FOUR = {2: "red-2", 5: "blue-1", 9: "green-3", 12: "yellow-1"}


@pytest.mark.parametrize("name", CASES)
def test_worked_case(name, tmp_path):
    case, path = CASES[name], tmp_path / "record.json"
    path.write_text(json.dumps(case["record"]))
    done = invoke("plouf", "replay", path, "--json")
    answer = json.loads(done.stdout)
    if "result" in case:
        assert (done.exit_code, answer) == (0, case["result"])
    else:
        assert (done.exit_code, answer["illegal_turn"]) == (1, case["illegal_turn"])


def test_a_turn_has_its_real_steps():
    game = pool("red blue green", FOUR)
    assert game.view().numbers[2] is None
    assert game.pick(2) == game.view().numbers[2] == 2
    game.move("ccw")
    assert (game.step, game.to_move, game.turns, game.history) == ("guess", 1, 0, [])
    assert game.guess(3, " Green ") is True
    assert (game.step, game.to_move, game.players_in) == ("pick", 2, (1, 2))
    assert game.history == [Turn(2, "ccw", Guess(3, "green"))]


@pytest.mark.parametrize(
    ("before", "action", "error", "reason"),
    [
        (0, lambda game: game.pick(7), IllegalMoveError, "space 7 is empty"),
        (0, lambda game: game.pick(-1), IllegalMoveError, "no space -1"),
        (0, lambda game: game.pick(18), IllegalMoveError, "no space 18"),
        (0, lambda game: game.pick("2"), InputError, "whole number"),
        (0, lambda game: game.pick(True), InputError, "whole number"),
        (0, lambda game: game.move("cw"), IllegalMoveError, "picked first"),
        (0, lambda game: game.end_turn(), IllegalMoveError, "lands on the trampoline"),
        (0, lambda game: game.play((2, "cw")), InputError, "not a Turn"),
        (0, lambda game: game.play(Turn(2, "up")), InputError, "unknown direction"),
        (0, lambda game: game.play(Turn(2, "cw", Guess(2, "blue"))), IllegalMoveError, "lands on"),
        (0, lambda game: game.play(Turn(2, "ccw", Guess(1, "red"))), IllegalMoveError, "another"),
        (0, lambda game: game.play(Turn(2, "ccw", 2)), InputError, "a player and a color"),
        (1, lambda game: game.pick(5), IllegalMoveError, "binding"),
        (1, lambda game: game.move(1), InputError, "must be text"),
        (2, lambda game: game.pick(5), IllegalMoveError, "not over"),
        (2, lambda game: game.guess(5, "blue"), IllegalMoveError, "no player 5"),
        (2, lambda game: game.guess(4, "purple"), IllegalMoveError, "already out"),
        (2, lambda game: game.guess(2, "bleu"), InputError, "did you mean 'blue'"),
    ],
)
def test_a_refusal_gives_its_reason_and_changes_nothing(before, action, error, reason):
    game = pool("red blue green purple", FOUR)
    for step in (lambda: game.pick(2), lambda: game.move("ccw"))[:before]:
        step()
    earlier = state(game)
    with pytest.raises(error, match=reason):
        action(game)
    assert state(game) == earlier


def test_nothing_follows_the_end():
    game = pool("red blue", {0: "blue-1", 1: "red-1", 9: "green-1"})
    with pytest.raises(IllegalMoveError, match="ended the game"):
        game.play(Turn(1, "ccw", Guess(2, "blue")))
    game.play(Turn(1, "ccw"))
    assert (game.ending, game.winners, game.legal_turns()) == ("last-player", (1,), [])
    with pytest.raises(IllegalMoveError, match="over"):
        game.pick(0)


def test_a_guess_can_end_the_game_by_distance():
    game = pool("red blue green", {2: "red-2", 5: "blue-1", 9: "green-3"})
    game.play(Turn(2, "ccw", Guess(2, "blue")))
    assert (game.ending, game.winners) == ("distance", (1,))


@pytest.mark.parametrize(
    ("space", "direction", "classic", "reissue"),
    [(15, "cw", 1, 1), (17, "cw", 0, 1), (14, "cw", 0, 0), (0, "cw", 0, 0), (0, "ccw", 0, 0),
     (3, "ccw", 1, 1), (1, "ccw", 0, 1), (4, "ccw", 0, 0), (1, "cw", 0, 0)],
)  # fmt: skip
def test_which_moves_earn_a_guess(space, direction, classic, reissue):
    for rules, earns in (("classic", classic), ("reissue", reissue)):
        game = pool("red blue green", {space: "red-3", 8: "blue-1", 9: "green-1"}, rules)
        game.pick(space)
        game.move(direction)
        assert (game.step == "guess") == earns


def test_the_ban_on_going_back_lasts_one_turn_and_allows_going_on():
    game = pool("red blue green", FOUR, "reissue")
    game.play(Turn(5, "cw"))
    assert {turn for turn in game.legal_turns() if turn.space == 6} == {Turn(6, "cw")}
    game.play(Turn(12, "cw"))
    assert Turn(6, "ccw") in game.legal_turns()


def test_only_a_game_that_began_with_two_ends_at_three_colours():
    three = {2: "red-2", 5: "blue-1", 12: "yellow-1"}
    assert pool("red blue", three, "reissue").ending == "distance"
    assert pool("red blue green", three, "reissue").ending is None
    assert pool("red blue", three, "classic").ending is None


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("players", range(2, 7))
def test_a_deal_has_every_swimmer(rules, players):
    game = Game.deal(players, rules, seed=players)
    assert sorted(filter(None, game.rim)) == sorted(SWIMMER_NAMES)
    assert (game.rim[0] is None) == (rules == "open-board")
    assert (len(set(game.secrets)), game.to_move) == (players, 1)


def test_an_impossible_position_has_all_its_faults_named():
    with pytest.raises(InputError) as refusal:
        Game(["red", "red", "rde"], ["red-1", "red-1", "red-4"])
    for cause in ("to 2 players", "mean 'red'", "3 spaces", "red-1 2 times", "swimmer 'red-4'"):
        assert cause in str(refusal.value)
    with pytest.raises(InputError, match="no player has a swimmer"):
        pool("red blue", {1: "green-1"})


def somebody_can_be_pushed(game):
    """The rules' own definition, by trying every sequence of moves."""
    seen, ahead = set(), [game]
    while ahead:
        now = ahead.pop()
        for turn in now.legal_turns():
            after = now.copy()
            after.play(turn)
            if after.rim.count(None) > now.rim.count(None):
                return True
            if (key := (tuple(after.rim), after.view().barred)) not in seen:
                seen.add(key)
                ahead.append(after)
    return False


@given(
    st.sampled_from(list(RULE_SETS)),
    st.lists(st.integers(0, 17), min_size=3, max_size=3, unique=True),
    st.sampled_from(["333", "333", "332", "322", "222", "331"]),
)
def test_locked_is_what_the_rules_define(rules, spaces, numbers):
    names = [f"{color}-{n}" for color, n in zip(("red", "blue", "green"), numbers, strict=True)]
    game = pool("red blue green", dict(zip(spaces, names, strict=True)), rules)
    assert game.locked != somebody_can_be_pushed(game)


def test_a_lock_shows_in_a_view_only_once_the_numbers_have():
    game = pool("red blue green", {3: "red-3", 7: "blue-3", 11: "green-3"})
    for space in (3, 7, 11):
        assert game.locked and not game.view(1).visibly_locked
        game.play(Turn(space, "cw"))
    assert game.view(1).visibly_locked and game.winners == ()


@given(st.sampled_from(list(RULE_SETS)), st.integers(2, 6), st.integers(0, 999))
def test_steps_and_whole_turns_make_the_same_game(rules, players, seed):
    game = Game.deal(players, rules, seed)
    for _ in steps("plouf", game, "gambler", seed, most=80):
        assert game.to_move in game.players_in
    again = Game(game.secrets, game.first_rim, rules)
    for turn in game.history:
        again.play(turn)
    assert state(again) == state(game)
