"""People who share a screen see none of each other's secrets, and know who did what."""

import json

import pytest
from selenium.webdriver import Keys

from rules_engine import plouf, plumbs
from rules_engine.plumbs import Play, Spot
from rules_engine.plumbs.browser.explanations import since_last_turn
from tests.rules_engine.browser.driving import DESKTOP, PHONE, Page, serving
from tests.rules_engine.browser.positions import played, resumed, short_deck, texts
from tests.rules_engine.helpers import invoke, steps


def covered_for(page):
    return "".join(texts(page, "dialog.cover[open] h2 b"))


def test_a_reload_keeps_the_rounds_scores_and_a_new_round_is_covered(shared_chromium, tmp_path):
    game = played("plumbs", plumbs.Game(2, "match", 1, short_deck(tmp_path)), "greedy", 4)
    with resumed(shared_chromium, tmp_path, game, "human") as page:
        assert (page.text("dialog h2"), page.count(".held[aria-label]")) == ("Round 1", 0)
        shared_chromium.refresh()
        page.settle()
        assert (page.text("dialog h2"), page.count(".held[aria-label]")) == ("Round 1", 0)
        page.tap("dialog .go")
        shared_chromium.refresh()
        page.settle()
        assert (covered_for(page), page.count(".held[aria-label]")) == ("Player 2", 0)
        page.tap("dialog .go")
        assert page.count(".held[aria-label]") == 5


def test_a_private_hint_goes_with_its_cover(shared_chromium, tmp_path):
    game = played("plouf", plouf.Game.deal(2, seed=1), "random", 2)
    with resumed(shared_chromium, tmp_path, game, "human") as page:
        table = "return ['#stage', '#coach'].map((it) => document.querySelector(it).innerHTML)"
        public = page.measure(table)
        assert page.count(".pointer") == 0
        for dismiss in (lambda: page.tap("dialog .go"), lambda: page.keys(Keys.ESCAPE)):
            page.tap("[data-does=hint]")
            page.tap("dialog .go")
            assert page.count("#lesson .bulb") == page.count(".seat-offer .pointer") == 1
            assert page.text("dialog:modal h2") == "Only Player 1 may look!"
            dismiss()
            assert (page.measure(table), page.count("dialog[open]")) == (public, 0)


@pytest.mark.thorough
def test_after_a_cover_the_others_steps_are_told(shared_chromium, tmp_path):
    hands = ["red straight"] * 3 + ["padlock", "blue straight", "key"] + ["hacksaw"] * 3
    game = plumbs.Game(3, seed=1, pile=[*hands, *["wrench"] * 6])
    game.play([Play("red straight"), Play("red straight", Spot(1, 0, 1))])
    game.play([Play("padlock", player=1), Play("blue straight", Spot(1, 0, 2))])
    game.play([Play("hacksaw", source=Spot(1, 0, y)) for y in (2, 1)])
    with resumed(shared_chromium, tmp_path, game, "human,human,random") as page:
        page.tap("dialog .go")
        told = "return [...document.querySelectorAll('.news p')].map((it) => it.textContent)"
        page.js("for (const drawing of document.querySelectorAll('.news p svg')) drawing.remove()")
        assert page.js(told) == [
            "Player 2 plays on Player 1: Padlock.",
            "Player 2 plays: Blue · Straight.",
            *["Bop plays: Hacksaw."] * 2,
        ]
        page.tap(".held .offer")
        assert page.count(".news") == 0


@pytest.mark.parametrize("players", [2, 3])
def test_the_missed_steps_are_those_since_a_players_last_turn(tmp_path, players):
    (tmp_path / "deck.csv").write_text("name,type,color,shape,points,count\na,pipe,red,tee,300,16")
    game = plumbs.Game(players, "match", 1, plumbs.load_deck(tmp_path / "deck.csv"))
    looked_away, turn, compared = {}, None, 0
    for _ in steps("plumbs", game, "casual", most=40):
        events = game.events
        if turn != (game.turns, game.to_move):
            turn = game.turns, game.to_move
            began = max(i for i, it in enumerate(events) if type(it).__name__ == "RoundBegan")
            start = max(began, looked_away.get(game.to_move, 0))
            missed = [event for event in events[start:] if hasattr(event, "card")]
            assert since_last_turn(game.view(game.to_move)) == missed
            compared += bool(missed)
        looked_away[game.to_move] = len(events)
    assert compared > 5


@pytest.mark.thorough
def test_players_have_different_names_and_faces(shared_chromium):
    with serving("plouf", "--seats", "human,human,human,random,random,random") as address:
        page = Page(shared_chromium, address, PHONE)
        fields = shared_chromium.find_elements("css selector", ".seat input")
        for field, name in zip(fields, ("Sam", "sam ", "Zig"), strict=True):
            field.send_keys(name)
        page.tap("#start")
        assert texts(page, "#players .name") == ["Sam", "sam 2", "Zig", "Zig 2", "Zag", "Tok"]
        outlines = """return [...document.querySelectorAll('#players .avatar')]
            .map((it) => it.innerHTML.replace(/#\\w+/g, ''))"""
        assert len(set(page.js(outlines)[3:])) == 3


@pytest.mark.thorough
def test_the_language_survives_a_new_tab(shared_chromium):
    with serving("plouf") as address:
        page = Page(shared_chromium, address)
        page.tap("#lang-it")
        page.until(lambda: page.text("#start") == "Si gioca!")
        first = shared_chromium.current_window_handle
        shared_chromium.switch_to.new_window("tab")
        try:
            assert Page(shared_chromium, address).text("#start") == "Si gioca!"
        finally:
            shared_chromium.close()
            shared_chromium.switch_to.window(first)


@pytest.mark.thorough
def test_the_rule_sheet_scrolls_and_closes_by_keyboard(shared_chromium, tmp_path):
    game = played("plouf", plouf.Game.deal(2, seed=1), "random", 2)
    with resumed(shared_chromium, tmp_path, game, "human,random", size=DESKTOP) as page:
        page.js("document.querySelector('[data-does=rules]').focus()")
        page.keys(Keys.ENTER)
        page.until(lambda: not page.count(".loading"))
        page.keys(Keys.PAGE_DOWN)
        page.until(lambda: page.js("return document.querySelector('iframe').contentWindow.scrollY"))
        page.keys(Keys.ESCAPE)
        page.until(lambda: not page.count("dialog[open]"))
        assert page.js("return document.activeElement.dataset.does") == "rules"


@pytest.mark.parametrize("name", ["plouf", "plumbs"])
def test_replay_shows_the_names_in_the_record(tmp_path, name):
    file = tmp_path / "game.json"
    invoke(name, "play", "--seats", "greedy,greedy", "--seed", 1, "--save", file)
    record = json.loads(file.read_text())
    nameless = invoke(name, "replay", file, "--tell").stdout

    def replayed(names):
        file.write_text(json.dumps(record | {"sitting": record["sitting"] | {"names": names}}))
        return invoke(name, "replay", file, "--tell").stdout

    first, *told, result = replayed(["Zoé", "[b]Max"]).splitlines()
    assert first.endswith("Player 1 (Zoé), Player 2 ([b]Max).")
    assert "(Zoé) wins" in result or "([b]Max) wins" in result
    assert any(line.startswith("Player 2 ([b]Max)") for line in told)
    assert replayed("a note of my own") == nameless
