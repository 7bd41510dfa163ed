import json

import pytest

from rules_engine.core import seating
from rules_engine.core.definition import GameOptions
from rules_engine.core.match import OutOfStepError
from rules_engine.core.tagged import tagged
from rules_engine.errors import InputError
from rules_engine.games import GAMES
from rules_engine.plouf.moves import Guess, Guessed, Pick
from tests.rules_engine.helpers import EVERY_WAY_TO_PLAY, invoke, state


def new(name, seats, save=None, names=None, variant=None):
    return seating.new_match(GameOptions(GAMES[name], variant=variant, seed=4), seats, save, names)


@pytest.mark.parametrize("name", GAMES)
def test_an_action_that_is_stale_or_out_of_turn_changes_nothing(name):
    match = new(name, "human,human,random")
    match.act(1, 0, match.legal_actions(1)[0])
    before, action = state(match.game), match.legal_actions(1)[0]
    for seat, number, reason in ((1, 0, "state 0"), (1, 2, "state 2"), (2, 1, "turn of player 1")):
        with pytest.raises(OutOfStepError, match=reason):
            match.act(seat, number, action)
    with pytest.raises(OutOfStepError, match="no bot"):
        match.bot_step()
    assert (state(match.game), match.state, match.legal_actions(2)) == (before, 1, ())
    with pytest.raises(OutOfStepError, match="is a bot"):
        new(name, "random,human").act(1, 0, action)


@pytest.mark.parametrize(("name", "variant"), EVERY_WAY_TO_PLAY)
def test_every_listed_action_is_accepted_and_has_a_json_form_of_its_own(name, variant):
    match = new(name, "greedy,random,random", variant=variant)
    while not match.is_over and match.state < 40:
        actions = match.legal_actions(match.game.to_move)
        assert len({json.dumps(tagged(action)) for action in actions}) == len(actions) > 0
        for action in actions:
            match.game.copy().apply(action)
        json.dumps(tagged(match.game.view(1)))
        match.bot_step()


def test_the_json_form_names_each_kind():
    assert tagged([Pick(3), None, Guessed(1, Guess(2, "red"), True)]) == [
        {"tag": "Pick", "space": 3},
        None,
        {"tag": "Guessed", "player": 1, "right": True}
        | {"guess": {"tag": "Guess", "player": 2, "color": "red"}},
    ]


def test_names_are_saved_and_the_terminal_uses_them(tmp_path):
    file = tmp_path / "game.json"
    new("plouf", "human,random", file, [" Zoé  [b] ", ""]).begin(print)
    assert "Player 1 (Zoé [b]), which" in invoke("plouf", "play", "--resume", file).output
    assert json.loads(file.read_text())["sitting"]["names"] == ["Zoé [b]", ""]


def test_names_that_are_a_users_own_note_stay_in_the_file(tmp_path):
    file = tmp_path / "game.json"
    record = new("plouf", "human,random").record()
    record["sitting"]["names"] = "the twins"
    file.write_text(json.dumps(record))
    assert invoke("plouf", "play", "--resume", file).exit_code == 0
    assert json.loads(file.read_text())["sitting"]["names"] == "the twins"


@pytest.mark.parametrize("names", [["a"], ["x" * 21, ""], ["\x1b[2J", ""], [1, 2], "ab"])
def test_bad_names_are_refused(names):
    with pytest.raises(InputError, match="name"):
        new("plouf", "human,random", names=names)
