"""Games in the terminal: through a real pseudo-terminal, and with typed input in this process."""

import contextlib
import json
import os
import re
import signal

import pexpect
import pyte
import pytest
from click.testing import CliRunner

import cli
from rules_engine import plumbs
from rules_engine.base.palette import COLORS, PALETTE
from rules_engine.command_line.streams import AS_ASCII
from rules_engine.core.definition import Setup, definition_of
from rules_engine.games import GAMES
from rules_engine.plouf import Game
from rules_engine.terminal.screen import screen_of
from tests.rules_engine.helpers import invoke, pool, steps
from tests.support import ROOT, script

PROMPT = r"(Type [^\n]*:|Press Enter[^\n]*\.|press Enter[^\n]*\.) (\x1b\[0m)?$"


class Terminal:
    """A command on a pseudo-terminal, and the screen that a person would see."""

    def __init__(self, name, *flags, **environment):
        self.screen = pyte.Screen(80, 120)
        self.stream, self.raw = pyte.Stream(self.screen), ""
        clean = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLUMNS")}
        self.child = pexpect.spawn(
            script(name),
            ["play", "--pause", "0", *map(str, flags)],
            env=clean | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | environment,
            dimensions=(120, 80),
            encoding="utf-8",
            timeout=60,
        )
        self.child.delaybeforesend = None
        self.read()

    def read(self):
        self.over = self.child.expect([PROMPT, pexpect.EOF]) == 1
        self.new = self.child.before + ("" if self.over else self.child.after)
        self.raw += self.new
        self.stream.feed(self.new)
        assert "Traceback" not in self.new, self.new

    def type(self, *answers):
        for answer in answers:
            self.child.sendline(answer)
            self.read()

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def answer(self):
        """Play on, by what the last prompt offers alone."""
        question = re.sub(r"\x1b\[[\d;]*m", "", self.new.rsplit("\n", 1)[-1])
        if "which swimmer" in question:
            self.type(
                re.findall(r"(\d+) \\./", self.text[self.text.rfind("clockwise →") - 200 :])[0]
            )
        elif "Guess?" in question or "Play again?" in question:
            self.type("no")
        elif "Play a card?" in question:
            self.type("done")
        elif "Which card?" in question:
            hand = re.findall(r"(?<=Type 1 to )\d+", question)
            self.tried = getattr(self, "tried", 0) % int(hand[0]) + 1 if "Oops" in self.new else 1
            self.type(str(self.tried))
        else:
            self.type("".join(re.findall(r"Type (\w+)", question)))

    def play(self, until=lambda: False):
        while not (self.over or until()):
            self.answer()


def turns(path):
    return json.loads(path.read_text())["turns"]


SEATS = {"plouf": "human,search,random,gambler", "plumbs": "human,greedy,random,greedy,greedy"}


@pytest.fixture(scope="module", params=list(GAMES))
def unbroken(request, tmp_path_factory):
    name, path = request.param, tmp_path_factory.mktemp("play") / "whole.json"
    terminal = Terminal(name, "--seats", SEATS[name], "--seed", 4, "--save", path)
    terminal.play()
    assert " win" in terminal.text
    return name, path.read_text()


@pytest.mark.parametrize("stop", ["quit", "ctrl-c", "closed input", "kill"])
def test_a_broken_game_goes_on_as_the_unbroken_one(unbroken, stop, tmp_path):
    (name, whole), path = unbroken, tmp_path / "my game.json"
    first = Terminal(name, "--seats", SEATS[name], "--seed", 4, "--save", path)
    first.play(until=lambda: len(turns(path)) >= 4)
    finished = turns(path)
    first.answer()
    assert not first.over
    if stop == "kill":
        first.child.kill(signal.SIGKILL)
    else:
        first.child.send({"quit": "QUIT\n", "ctrl-c": "\x03", "closed input": "\x04"}[stop])
    first.read()
    first.child.close()
    assert turns(path) == finished
    if stop != "kill":
        assert first.child.exitstatus == 0 and f"--resume '{path}'" in first.new
    Terminal(name, "--resume", path).play()
    assert path.read_text() == whole


@contextlib.contextmanager
def two_people(name, **environment):
    terminal = Terminal(name, "--seats", "human,human,greedy", "--seed", 3, **environment)
    yield terminal
    terminal.child.close()


def test_a_coin_is_seen_in_private_and_then_wiped():
    secrets = Game.deal(3, seed=3).secrets
    with two_people("plouf") as terminal:
        for asking, color in (
            ([], secrets[0]),
            ([], secrets[1]),
            (["coin"], secrets[0]),
            (["coin 2"], secrets[1]),
        ):
            terminal.type(*asking)
            assert "Your coin" not in terminal.text
            terminal.type("")
            assert f"Your coin is {PALETTE[color].symbol} {color}" in terminal.text
            assert "\x1b[?1049h" in terminal.new
            terminal.type("")
            assert "Your coin" not in terminal.text and "you are" not in terminal.text
        terminal.type("coin 3")
        assert "only a person's own coin" in terminal.new
        terminal.type("coin", "")
        terminal.child.sendintr()
        terminal.read()
        assert terminal.over and "Your coin" not in terminal.text


def test_a_hand_is_seen_in_private_and_then_wiped():
    with two_people("plumbs") as terminal:
        assert "╭───────╮" not in terminal.text
        terminal.type("")
        assert "╭───────╮" in terminal.text
        terminal.play(until=lambda: "Player 2, only you" in terminal.new)
        assert "╭───────╮" not in terminal.text and "Player 1 lays" in terminal.text


@pytest.mark.parametrize("no_color", ["", "1"])
def test_the_pool_reads_with_and_without_colour(no_color):
    terminal = Terminal("plouf", "--seed", 1, **({"NO_COLOR": no_color} if no_color else {}))
    terminal.child.close()
    assert bool(re.search(r"\x1b\[[\d;]*[34]8;", terminal.raw)) != bool(no_color)
    for space, name in enumerate(Game.deal(4, seed=1).rim):
        assert f"{space:>2} \\{PALETTE[name[:-2]].symbol}/" in terminal.text


def position(tmp_path, name, game):
    path = tmp_path / "position.json"
    record = {"format": 1, "game": name, **definition_of(GAMES[name]).write_record(game)}
    path.write_text(json.dumps(record))
    return path


def resumed(tmp_path, name, game, *flags, typed):
    path = position(tmp_path, name, game)
    record = json.loads(path.read_text())
    done = invoke(name, "play", "--resume", path, *flags, typed="\n".join(typed) + "\n")
    assert json.loads(path.read_text()) == record
    return " ".join(done.stdout.split())


def test_typos_ask_again_and_the_words_work_at_every_prompt(tmp_path):
    game = pool("red blue", {2: "red-2", 5: "blue-1", 9: "green-3"})
    words = ["help", "rules", "look", "coin", "\x1b[31m²", ""]
    typed = [*words, "7", "2", *words, "A", *words[:-1], "1 red", "2 bleu", "player 2 is ☾"]
    said = resumed(tmp_path, "plouf", game, typed=typed)
    assert (said.count("At any time"), said.count("Your coin is")) == (4, 3)
    assert said.count("Heinz Meister") >= 3 and "\x1b" not in said
    for part in ("space 7 is empty", "It is a 2!", "must name another", "mean 'blue'", "1 wins"):
        assert part in said


def test_a_lock_is_explained(tmp_path):
    game = pool("red blue green", {3: "red-3", 7: "blue-3", 11: "green-3"})
    assert "Locked" in resumed(tmp_path, "plouf", game, "--seats", "random", typed=[])


def test_legal_places_are_shown_and_a_set_is_announced(tmp_path):
    pile = ["red straight", "red straight", "red bend", "key", "key", "key", "wrench", "key"]
    typed = ["5", "1", "1", "back", "1", "2", "rules", "red bend", "2", "1", "done"]
    said = resumed(tmp_path, "plumbs", plumbs.Game(2, seed=1, pile=pile), typed=typed)
    asked = ("no padlock to open", "new line", "Where? Type 1 or 2", "Which way round?")
    for part in (*asked, "Marco Del Gatto", "Place 2 makes a set worth 600", "A set of 3"):
        assert part in said


@pytest.mark.parametrize("width", [30, 80])
@pytest.mark.parametrize("name", GAMES)
def test_a_drawing_fits_the_screen_and_leaves_nothing_out(name, width):
    listing = GAMES[name]
    game = definition_of(listing).dealer(Setup(2, listing.variants[-1]))(1)
    list(steps(name, game, "random", most=30 if name == "plumbs" else 0))
    drawn = screen_of(listing).draw(game.view(), ["A", "B"], width).plain.splitlines()
    picture = [line for line in drawn if "Round" not in line]
    assert max(map(len, picture)) <= width
    colors = (
        [game.table[s].card.color for s in game.table] if name == "plumbs" else game.view().colors
    )
    for color in COLORS:
        assert "".join(picture).count(PALETTE[color].symbol) == colors.count(color)


def test_tools_and_specials_can_be_played_from_the_prompts(tmp_path):
    mine = ["red tee", "blue cap", "hacksaw", "key", "key", "key", "draw two", "wrench"]
    pile = [*mine, "padlock", "take a card", "swap hands"]
    typed = ["red tee", "blue cap", "1", "wrench", "1", "1", "1", "1", "hacksaw", "1", "draw two"]
    typed += ["padlock", "2", "take a card", "2", "done"]
    said = resumed(tmp_path, "plumbs", plumbs.Game(2, seed=1, pile=pile), typed=typed)
    for deed in ("wrenches", "saws off", "plays a card to draw", "padlocks", "takes a card"):
        assert f"Player 1 {deed}" in said


def test_a_saved_game_carries_its_deck(tmp_path):
    deck, save = tmp_path / "deck.csv", tmp_path / "game.json"
    deck.write_text(
        "name,type,color,shape,points,count\nZoé's pipe,pipe,purple,tee,700,30\n", "utf-8"
    )
    invoke("plumbs", "play", "--deck", deck, "--save", save, typed="quit\n")
    deck.unlink()
    said = invoke("plumbs", "play", "--resume", save, typed="rules\n1\n").stdout
    assert "lays ♦ Zoé's pipe" in said and "Oops" not in said


def test_flags_that_contradict_a_saved_game_are_refused(tmp_path):
    save = tmp_path / "game.json"
    flags = ("--players", 3, "--rules", "reissue", "--seed", 5)
    invoke("plouf", "play", *flags, "--save", save)
    assert invoke("plouf", "play", *flags, "--resume", save).exit_code == 0
    done = invoke(
        "plouf", "play", "--players", 2, "--rules", "classic", "--seed", 6, "--resume", save
    )
    assert done.exit_code == 2 and done.stderr.count("differs from the game") == 3


def test_a_save_that_cannot_be_written_fails_before_the_game(tmp_path):
    (tmp_path / "file").touch()
    done = invoke("plouf", "play", "--save", tmp_path / "file" / "game.json")
    assert (done.exit_code, done.stdout) == (1, "") and "cannot write" in done.stderr


@pytest.mark.parametrize(
    ("space", "answer", "landing"),
    [
        (4, "right", 5),
        (4, "Left", 3),
        (13, "right", 12),
        (13, "l", 14),
        (0, "up", 1),
        (9, "up", 8),
        (9, "left", 10),
        (4, "space 3", 3),
        (1, "trampoline", "the trampoline"),
        (4, "\x1b[A\x1b[D\n\x1bOB5\x1b[3~", 5),
    ],
)
def test_a_way_is_named_by_its_side_on_the_screen_or_its_landing(tmp_path, space, answer, landing):
    game = pool("red blue", {space: "red-1", 6: "blue-1", 16: "green-3"})
    said = resumed(tmp_path, "plouf", game, typed=[str(space), answer])
    assert f"from {space} to {landing}." in said and "Oops" not in said


def test_whoever_is_out_may_skip_to_the_end_and_play_again(tmp_path):
    terminal = Terminal("plouf", "--seed", 3, "--save", tmp_path / "g.json")
    terminal.type("3", "cw")
    terminal.play(until=lambda: "Skip to the end?" in terminal.new)
    terminal.type("")
    assert " wins" in terminal.new and " hops " not in terminal.new
    finished = (tmp_path / "g.json").read_text()
    terminal.type("yes")
    assert "which swimmer?" in terminal.new and turns(tmp_path / "g.json") == []
    assert (tmp_path / "g-earlier.json").read_text() == finished
    assert json.loads((tmp_path / "g.json").read_text())["rim"] != json.loads(finished)["rim"]
    terminal.child.close()
    piped = invoke("plouf", "play", "--seed", 3, typed="3\ncw\n").stdout
    assert " wins" in piped and "Skip" not in piped and "again?" not in piped


def test_only_a_terminal_is_spared_the_questions_with_one_answer(tmp_path):
    pile = ["red cap", "blue cap", "draw two", "key", "key", "key", "key", "key"]
    game = plumbs.Game(2, seed=1, pile=pile)
    terminal = Terminal("plumbs", "--resume", position(tmp_path, "plumbs", game))
    terminal.type("red cap", "blue cap")
    assert "Where?" not in terminal.raw and "Play a card?" in terminal.new
    terminal.type("")
    assert "Player 2 (greedy bot) draws" in terminal.new
    terminal.child.close()
    piped = resumed(tmp_path, "plumbs", game, typed=["red cap", "blue cap", "1", ""])
    assert "Where? Type 1," in piped and "Player 2 (greedy bot) draws" not in piped


def test_a_forced_card_is_played_and_a_spent_turn_ends(tmp_path):
    pile = ["key", "key", "key", "red tee", "red tee", "red bend", "red cap", "key"]
    path = position(tmp_path, "plumbs", plumbs.Game(2, seed=1, pile=pile))
    terminal = Terminal("plumbs", "--resume", path)
    terminal.child.close()
    for part in ("only red cap can go", "only key can go", "so the turn ends", "bot) draws"):
        assert part in terminal.raw


@pytest.mark.parametrize("encoding", ["ascii", "cp437", "cp1252", "cp932"])
@pytest.mark.parametrize("name", GAMES)
def test_an_encoding_without_our_symbols_gets_the_same_drawing_in_ascii(name, encoding):
    flags = ["play", "--seats", "greedy", "--seed", "1"]
    plain = CliRunner(charset=encoding).invoke(getattr(cli, name), flags).stdout
    assert plain.isascii() and "?" not in plain
    drawn = invoke(name, *flags).stdout
    assert list(map(len, plain.splitlines())) == list(map(len, drawn.splitlines()))


def test_every_symbol_of_the_screens_has_a_stand_in_and_the_emblems_differ():
    sources = [*(ROOT / "rules_engine").glob("**/terminal/*.py"), ROOT / "parts/kit/report.py"]
    assert all(path.read_text("utf-8").translate(AS_ASCII).isascii() for path in sources)
    emblems = "".join(PALETTE[color].symbol for color in COLORS).translate(AS_ASCII)
    assert emblems.isascii() and len(set(emblems)) == len(COLORS)
