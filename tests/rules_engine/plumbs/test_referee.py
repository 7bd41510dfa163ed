import pytest

from rules_engine import IllegalMoveError, InputError
from rules_engine.plumbs import Discard, Game, Play, Spot
from rules_engine.plumbs.cards import SHAPES, SPECIALS, TOOLS, Card
from rules_engine.plumbs.deck import Deck
from rules_engine.plumbs.moves import RoundBegan, RoundEnded
from rules_engine.plumbs.table import Pipe, Table
from tests.rules_engine.helpers import state, steps

POINTS = {"red": 100, "blue": 200, "multi": 500, "grey": 0}
DECK = Deck(
    tuple(
        Card(f"{color}-{shape}", "pipe", color, shape, points, 4)
        for color, points in POINTS.items()
        for shape in SHAPES
    )
    + tuple(Card(kind, kind, count=6) for kind in SPECIALS + TOOLS)
)


def at(x, y=0, line=1):
    return Spot(line, x, y)


def position(hand, row="", theirs="key key key", pile=20):
    """Player 1 is to move; `row` is a line of pipes from west to east, each with its joints."""
    game = Game(3, seed=0, deck=DECK)
    game.hands[:2] = [tuple(map(DECK.card, names.split())) for names in (hand, theirs)]
    game.pile = game.pile[:pile]
    laid = [word.split(":") for word in row.split()]
    game.table = Table({at(x): Pipe(DECK.card(name), way) for x, (name, way) in enumerate(laid)})
    return game


def names(cards):
    return sorted(card.name for card in cards)


def test_a_deal_gives_three_each_and_the_first_player_draws_two():
    game = Game(4, pile=["wrench", "key", "key", "hacksaw"])
    assert ([len(hand) for hand in game.hands], len(game.pile)) == ([5, 3, 3, 3], 78)
    assert [card.name for card in game.hands[0][:3] + game.hands[1][:1]] == [
        "wrench", "key", "key", "hacksaw"
    ]  # fmt: skip


RED = "red-straight:EW"


@pytest.mark.parametrize(
    ("hand", "row", "action", "reason"),
    [
        ("red-cap", RED, Play("red-cap"), "attaches on line 1"),
        ("red-cap", RED, Play("red-cap", at(0), "W"), "already a pipe"),
        ("red-cap", RED, Play("red-cap", at(0, 1), "N"), "no joint points"),
        ("red-cap", RED, Play("red-cap", at(1), "E"), "face a blank on the west"),
        ("red-cap", RED, Play("red-cap", at(1), "EW"), "cannot lie"),
        ("red-cap", RED, Play("red-cap", at(1, line=2), "W"), "no joint points"),
        ("red-cap", RED, Play("red-cap", at(1), "W", take="red"), "no red set"),
        ("red-cap", RED, Play("blue-cap", at(1), "W"), "holds no 'blue-cap'"),
        ("key", "", Play("key"), "no padlock"),
        ("hacksaw", "", Play("hacksaw", source=at(0)), "no pipe on the table"),
        ("hacksaw", RED, Play("hacksaw", source=at(4)), "no pipe on line 1 at 4"),
        ("wrench", RED, Play("wrench", source=at(0)), "another place"),
        ("wrench", f"{RED} blue-bend:NW", Play("wrench", at(1), "SW", at(1)), "another place"),
        ("wrench", f"{RED} blue-bend:NW", Play("wrench", source=at(1)), "may not start"),
        ("padlock", "", Play("padlock", player=1), "another player"),
        ("steal", "", Play("steal", player=4), "no player 4"),
        ("steal", "", Play("steal", player=2), "player 2 has no cards"),
        ("swap", "", Play("swap", player=2), "player 2 has no cards"),
        ("draw", "", Play("draw"), "pile is empty"),
        ("key key key key", "", None, "holds 4 cards"),
        ("key key key", "", Discard("key"), "more than 3"),
        ("key key key red-cap", "", Discard("key"), "'red-cap' can be played"),
    ],
)
def test_a_refusal_gives_its_reason_and_changes_nothing(hand, row, action, reason):
    game = position(hand, row, theirs="", pile=0)
    earlier = state(game)
    with pytest.raises(IllegalMoveError, match=reason):
        game.apply(action)
    assert state(game) == earlier


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (Play("kye"), "did you mean 'key'"),
        (Play("steal"), "needs 'player'"),
        (Play("key", player=2), "takes no 'player'"),
        (Play("red-cap", (1, 2)), r"\[line, x, y\]"),
        (Play("red-cap", at(1), "NN"), "sides N, E, S and W"),
        ("key", "not a Play"),
    ],
)
def test_a_malformed_action_is_another_error(action, cause):
    with pytest.raises(InputError, match=cause):
        position("key").apply(action)


def test_a_whole_turn_happens_or_none_of_it():
    game = position("red-cap draw key key key")
    earlier = state(game)
    with pytest.raises(IllegalMoveError, match="holds 5 cards"):
        game.play([Play("red-cap"), Play("draw")])
    assert state(game) == earlier


def test_every_neighbour_must_match():
    game = position("red-cross red-bend", "grey-bend:ES grey-straight:EW")
    game.table = game.table.with_pipe(at(0, 1), Pipe(DECK.card("grey-bend"), "NE"))
    places = {(play.card, play.joints) for play in game.legal_actions()[:-1] if play.at == at(1, 1)}
    assert places == {("red-bend", "SW")}


def test_a_pipe_that_attaches_nowhere_starts_a_line():
    game = position("red-tee", "grey-cap:E grey-cap:W")
    game.apply(Play("red-tee"))
    assert game.table[at(0, line=2)].card.name == "red-tee"


@pytest.mark.parametrize(
    ("row", "card", "kept", "left"),
    [
        (f"{RED} {RED}", "red-cap", 3, 0),
        (f"blue-straight:EW {RED} multi-straight:EW", "red-cap", 3, 1),
        (f"{RED} {RED}", "multi-cap", 3, 0),
        ("multi-straight:EW multi-straight:EW", "multi-cap", 3, 0),
        (f"{RED} {RED}", "blue-cap", 0, 3),
        (f"{RED} grey-straight:EW {RED}", "red-cap", 0, 4),
        ("grey-straight:EW grey-straight:EW", "grey-cap", 0, 3),
        ("grey-straight:EW grey-straight:EW", "multi-cap", 0, 3),
        ("red-cap:N red-cap:E", "red-cap", 0, 3),
    ],
)
def test_what_makes_a_set(row, card, kept, left):
    game = position(card, row)
    game.apply(Play(card, at(len(row.split())), "W"))
    assert (len(game.kept[0]), len(game.table)) == (kept, left)


def test_a_set_is_taken_whole_and_a_multicolour_pipe_picks_its_colour():
    def gap(hand, east):
        game = position(hand, f"{RED} {RED} {RED} {east}-straight:EW {east}-straight:EW")
        game.table = game.table.without([at(2)])
        return game

    game = gap("red-straight", "red")
    game.apply(Play("red-straight", at(2), "EW"))
    assert len(game.kept[0]) == 5
    game = gap("multi-straight", "blue")
    with pytest.raises(IllegalMoveError, match="one of red, blue"):
        game.apply(Play("multi-straight", at(2), "EW"))
    game.apply(Play("multi-straight", at(2), "EW", take="blue"))
    assert names(game.kept[0]) == ["blue-straight", "blue-straight", "multi-straight"]
    assert list(game.table) == [at(0), at(1)]


def test_a_hacksaw_leaves_a_line_in_pieces():
    game = position("hacksaw", f"{RED} blue-straight:EW {RED}")
    game.apply(Play("hacksaw", source=at(1)))
    assert (list(game.table), names(game.discards)) == (
        [at(0), at(2)],
        ["blue-straight", "hacksaw"],
    )


def test_a_wrench_can_complete_a_set():
    game = position("wrench", f"red-cap:E blue-straight:EW {RED} {RED}")
    game.apply(Play("wrench", at(4), "W", source=at(0)))
    assert (len(game.kept[0]), list(game.table), names(game.discards)) == (3, [at(1)], ["wrench"])


def test_a_padlock_stops_tools_until_a_key_opens_it():
    game = position("padlock padlock", f"{RED} {RED}", "hacksaw wrench padlock key", pile=0)
    game.apply(Play("padlock", player=2))
    with pytest.raises(IllegalMoveError, match="already padlocked"):
        game.apply(Play("padlock", player=2))
    game.apply(None)
    assert game.legal_actions() == [Play("key")]
    game.apply(Play("key"))
    assert names(game.discards) == ["key", "padlock"]
    assert {play.card for play in game.legal_actions()[:-1]} == {"hacksaw", "wrench", "padlock"}


def test_the_specials():
    game = position("swap red-cap", theirs="steal draw", pile=1)
    game.apply(Play("swap", player=2))
    assert (names(game.hands[0]), names(game.hands[1])) == (["draw", "steal"], ["red-cap"])
    game.apply(Play("steal", player=2))
    assert (names(game.hands[0]), game.hands[1]) == (["draw", "red-cap"], ())
    game.apply(Play("draw"))
    assert (len(game.hands[0]), game.pile) == (2, ())


def test_a_player_with_no_play_discards_down_to_three():
    game = position("key key key key hacksaw")
    assert game.legal_actions() == [Discard("key"), Discard("hacksaw")]
    game.play([Discard("key"), Discard("hacksaw")])
    assert (names(game.hands[0]), game.to_move) == (["key"] * 3, 2)


def test_the_final_round_and_the_penalty():
    game = position("red-cap blue-cap", f"{RED} {RED}", theirs="multi-cap", pile=0)
    game.hands[2] = ()
    order = []
    for turn in ([], [], [], [Play("red-cap", at(2), "W")]):
        order.append(game.to_move)
        game.play(turn)
    assert (order, game.totals) == ([1, 2, 3, 1], (300 - 200, -500, 0))
    assert (game.ending, game.winners) == ("win", (1,))
    with pytest.raises(IllegalMoveError, match="over"):
        game.apply(None)


@pytest.mark.parametrize(
    ("totals", "ending", "winners"),
    [((5099, 0, 0), None, ()), ((5100, 0, 0), "win", (1,)), ((5100, 5000, 0), "shared", (1, 2))],
)
def test_a_match_ends_at_5000_after_penalties(totals, ending, winners):
    game = position("red-cap", pile=0)
    game.mode, game.totals, game.hands[2] = "match", totals, ()
    for _ in range(4):
        game.play([])
    assert (game.ending, game.winners, game.round) == (ending, winners, 1 if ending else 2)


def test_each_round_of_a_match_starts_afresh_one_seat_on():
    game = Game(6, "match", seed=1)
    list(steps("plumbs", game, "greedy"))
    firsts = [event.first for event in game.events if isinstance(event, RoundBegan)]
    ends = [event for event in game.events if isinstance(event, RoundEnded)]
    assert firsts == list(range(1, game.round + 1)) and game.round > 1
    assert game.totals == tuple(sum(e.kept[s] - e.penalties[s] for e in ends) for s in range(6))
