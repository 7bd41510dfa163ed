"""Miscuts, the print shop's pages and low ink, measured on the rendered pages."""

import math
import random
import re
from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest
from scipy import ndimage

from rules_engine.base.palette import COLORS
from rules_engine.plumbs import load_deck
from rules_engine.plumbs.art import scenery
from rules_engine.plumbs.cards import PIPE_COLORS, SHAPE_OF, SHAPES, SIDES, SPECIALS, TOOLS, Card
from rules_engine.plumbs.sheets import arranging, printed_cards
from rules_engine.sheets.options import PAPERS, languages
from tests.rules_engine.sheets.poppler import BUNDLED, POINT
from tests.rules_engine.sheets.samples import deck_of
from tests.rules_engine.sheets.test_cards import cards

PER_MM = 6
BLEED = SAFE = 3


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    """Every shape, colour and type, with the widest points and names."""
    shapes = (("W" * 20 + shape, "pipe", "red", shape, 9999, 1) for shape in SHAPES)
    colors = ((it, "pipe", it, "straight", 100 * (it != "grey"), 1) for it in PIPE_COLORS)
    actions = ((f"{kind} gjpq " * 2, kind, "", "", "", 1) for kind in (*SPECIALS, *TOOLS))
    return deck_of(tmp_path_factory.mktemp("deck"), *shapes, *colors, *actions)


def is_dark(page):
    return page.mean(axis=2) < 0.7


def sides_with_pipe(dark, x, y, size, inside):
    """The sides whose middle is crossed by a pipe's outline, this far inside the card's edge."""
    middle, reach = np.array([y, x]) + size / 2, size / 2 - inside
    along = np.linspace(-size / 6, size / 6, 200)
    lines = {"N": (-reach, along), "E": (along, reach), "S": (reach, along), "W": (along, -reach)}

    def is_crossed(side):
        places = (np.int32((at + by) * PER_MM) for at, by in zip(middle, lines[side], strict=True))
        return dark[tuple(places)].any()

    return "".join(filter(is_crossed, SIDES))


def miscuts(pdf, paper, size, across, down):
    """The shapes on the sheets, and how many cards a cut 1 mm too far out would change."""
    left, top = (np.array(PAPERS[paper]) - size * np.array([across, down])) / 2
    shapes, changed = Counter(), 0
    for dark, row, column in product(map(is_dark, pdf.colored(PER_MM)), range(down), range(across)):
        x, y = left + column * size, top + row * size
        own, cut = (sides_with_pipe(dark, x, y, size, inside) for inside in (1.8, -1))
        face = dark[int((y + 8) * PER_MM) :, int((x + 8) * PER_MM) :]
        if face[: int((size - 16) * PER_MM), : int((size - 16) * PER_MM)].any():
            shapes[SHAPE_OF.get(own)] += 1
            changed += own != cut
    return shapes, changed


@pytest.mark.parametrize(
    ("paper", "size", "grid", "low_ink"),
    [
        pytest.param("a4", 63, (3, 4), False, marks=pytest.mark.thorough),
        pytest.param("letter", 90, (2, 2), True, marks=pytest.mark.thorough),
    ],
)
def test_no_miscut_changes_a_card_of_the_built_in_deck(paper, size, grid, low_ink):
    pdf = cards(None, paper, size=size, low_ink=low_ink, backs=False)
    assert miscuts(pdf, paper, size, *grid) == (Counter(it.shape for it in load_deck().cards), 0)
    assert len(pdf.sizes) <= math.ceil(92 / math.prod(grid)) + 1


def test_no_miscut_changes_a_card_unless_they_lie_in_any_order(deck, monkeypatch):
    def measured():
        return miscuts(cards(deck, size=45, backs=False), "a4", 45, 4, 6)

    assert measured() == (Counter(card.shape for card in deck.cards), 0)
    monkeypatch.setattr(arranging, "_fits", lambda *_: True)
    assert measured()[1] > 3


@pytest.mark.parametrize(("across", "down"), [(2, 2), (2, 3), (3, 3), (3, 4), (4, 5), (4, 6)])
def test_any_deck_takes_at_most_one_more_sheet(across, down):
    rng, kinds = random.Random(1), [Card("", "", shape=it) for it in (*SHAPES, None)]
    for _ in range(60):
        deck = [it for it in kinds for _ in range(rng.choice([0, 1, rng.randrange(60)]))]
        sheets = arranging.arrange(deck, across, down)
        assert Counter(card for it in sheets for card, _ in it.values()) == Counter(deck)
        assert len(sheets) <= math.ceil(len(deck) / (across * down)) + 1


def unsafe(pdf, deck, size):
    """The cards with ink in the margin, joints apart, or whose joints stop short of the bleed."""
    found, edge, side = [], round((BLEED + SAFE) * PER_MM), size + 2 * BLEED
    for card, page in zip(deck.cards, pdf.colored(PER_MM), strict=False):
        dark = is_dark(page)[: round(side * PER_MM), : round(side * PER_MM)]
        bleeds = sides_with_pipe(dark, BLEED, BLEED, size, 0.2 - BLEED) == card.joints
        nut = slice(*(round((side / 2 + by * size * 0.18) * PER_MM) for by in (-1, 1)))
        for quarters in (SIDES.index(it) for it in card.joints):
            np.rot90(dark, quarters)[:edge, nut] = False
        dark[edge:-edge, edge:-edge] = False
        if dark.any() or not bleeds:
            found.append(card.name)
    return found


@pytest.mark.parametrize(
    ("size", "low_ink", "lang"),
    [
        (45, False, "de"),
        *(
            pytest.param(*case, marks=pytest.mark.thorough)
            for case in zip((45, 63, 63, 70.5, 90), (1, 0, 1, 0, 1), languages(), strict=False)
        ),
    ],
)
def test_a_shop_gets_a_page_for_each_card_with_bleed_and_a_safe_margin(deck, size, low_ink, lang):
    pdf = cards(deck, lang=lang, size=size, low_ink=low_ink, layout="shop", back_offset=(2, 2))
    assert pdf.sizes == [(size + 2 * BLEED,) * 2] * (len(deck) + 1)
    trims = re.findall(r"TrimBox: +(.*)", pdf.run("pdfinfo", "-box", "-l", 999).decode())
    corners = np.array([it.split() for it in trims], float) * POINT
    assert corners == pytest.approx(
        np.tile([BLEED] * 2 + [size + BLEED] * 2, (len(deck) + 1, 1)), abs=0.01
    )
    assert all(pdf.fonts().values()) and set(pdf.fonts()) <= BUNDLED
    assert unsafe(pdf, deck, size) == []
    assert pdf.place_of("Plumbs")[0] == len(deck) + 1, "the back is the last page, and only that"
    back = pdf.grey(len(deck) + 1, PER_MM)[:-1, :-1]
    assert all(np.rot90(back, quarters)[0].mean() < 250 for quarters in range(4)), "it bleeds"


def test_a_card_with_too_small_a_margin_is_found(deck, monkeypatch):
    monkeypatch.setattr(printed_cards, "_SAFE_MARGIN", 1.5)
    pdf = cards(deck, size=45, layout="shop", backs=False)
    assert len(pdf.sizes) == len(deck) and len(unsafe(pdf, deck, 45)) >= len(deck) - 1


def trimmed(deck, **choices):
    """Each front, and then the back."""
    inside = slice(BLEED * PER_MM, (BLEED + 63) * PER_MM)
    return [it[inside, inside] for it in cards(deck, layout="shop", **choices).colored(PER_MM)]


@pytest.fixture(scope="module")
def low_ink(deck):
    return trimmed(deck, low_ink=True)


def ink(page):
    """Cyan, magenta and yellow, as shares of the most that a printer can lay."""
    return 1 - page.mean()


def test_each_card_takes_at_most_half_the_ink(deck, low_ink):
    shares = [ink(low) / ink(usual) for low, usual in zip(low_ink, trimmed(deck), strict=True)]
    assert max(shares) <= 0.5, np.round(shares, 2)


@pytest.mark.thorough
def test_the_home_sheets_take_at_most_half_the_ink():
    """Run with `-s` for the figures."""
    usual, low = (np.array([*map(ink, cards(low_ink=it).colored(4))]) for it in (False, True))
    for name, pages in (("fronts", slice(0, None, 2)), ("backs", slice(1, None, 2))):
        print(f"{name}: {usual[pages].mean():.1%} and {low[pages].mean():.1%}")
        assert low[pages].mean() <= usual[pages].mean() / 2


def test_low_ink_cards_differ_in_greyscale_without_their_names_or_shades(deck, low_ink):
    """A shade counts as ink or as none, so only outlines can differ."""
    middle, kinds = slice(18 * PER_MM, 45 * PER_MM), {}
    for card, face in zip(deck.cards, low_ink, strict=False):
        kinds[card.type, card.color, card.shape] = face[middle, middle].min(axis=2) < 0.6
    assert {color for _, color, _ in kinds} >= set(COLORS)
    for (name, one), (other_name, other) in combinations(kinds.items(), 2):
        assert (one != other).sum() / PER_MM**2 > 12, (name, other_name)


def bare_patches(faces, back):
    """How many squares of 9 mm have less contrast than a front has through 20% clear paper."""

    def contrast(page):
        blurred = ndimage.gaussian_filter(page.mean(axis=2), 0.3 * PER_MM)
        return blurred.reshape(7, 9 * PER_MM, 7, -1).std(axis=(1, 3))

    behind = np.max([contrast(face[:, ::-1]) for face in faces], axis=0)
    return (contrast(back) < 0.2 * behind).sum()


def test_the_low_ink_back_has_a_pattern_wherever_a_front_could_show(deck, low_ink, monkeypatch):
    *faces, back = low_ink
    assert bare_patches(faces, back) == 0
    monkeypatch.setattr(scenery, "_maze", lambda _: "")
    assert bare_patches(faces, trimmed(deck, low_ink=True)[-1]) > 20
