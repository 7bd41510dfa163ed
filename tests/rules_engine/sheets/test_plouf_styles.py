"""The sheets of Plouf Party show the toy that was printed: its style, its pool and its coins."""

from io import BytesIO
from itertools import combinations

import numpy as np
import pytest
import typst
from PIL import Image, ImageDraw

from parts.planning.plan import catalogue
from parts.settings.registry import AllSettings
from rules_engine.art.svg import picture
from rules_engine.base.palette import COLORS, FILAMENTS, PALETTE, customised
from rules_engine.errors import InputError
from rules_engine.plouf import sheets
from rules_engine.plouf.art import pieces
from rules_engine.plouf.art.animals import features, swimmer
from rules_engine.plouf.art.pool import Pool
from rules_engine.plouf.art.styles import theme_of
from rules_engine.plouf.layout import ANIMALS, KIDS, STYLES, PoolLayout
from rules_engine.plouf.sheets import paper_edition, rule_sheet
from rules_engine.plouf.variants import RULE_SETS
from rules_engine.sheets.documents import paper_edition_pdf, rules_html, rules_pdf, rules_text
from rules_engine.sheets.locale import Locale
from rules_engine.sheets.options import PAPERS, SheetOptions, languages
from tests.rules_engine.helpers import invoke
from tests.rules_engine.sheets.poppler import Pdf, runs, square
from tests.rules_engine.sheets.samples import AWKWARD

BOARDS = [(style, variant) for style in STYLES for variant in ("classic", "open-board")]


def rendered(shapes, side, per_mm):
    """A square round the origin, as rows of red, green, blue and opacity."""
    svg = picture(side, side, shapes, origin=(side / 2, side / 2)).data.decode()
    source = f"""#set page(width: {side}mm, height: {side}mm, margin: 0mm, fill: none)
    #image(bytes(sys.inputs.svg), width: 100%)"""
    png = typst.compile(
        source.encode(),
        format="png",
        ppi=per_mm * 25.4,
        sys_inputs={"svg": svg},
        ignore_system_fonts=True,
    )
    return np.asarray(Image.open(BytesIO(png)).convert("RGBA")).astype(int)


def middle(mask):
    """The middle of the box round the marked pixels, as x + yj with y up."""
    rows, columns = np.nonzero(mask)
    return complex(columns.min() + columns.max() + 1, -(rows.min() + rows.max() + 1)) / 2


def styles_on_the_rule_sheet(style):
    """Each style of which a swimmer, a trampoline, the ladder or the lid is on the page."""
    page, pool, found = rules_html("plouf", SheetOptions(style=style)), Pool(18), {}
    for name in STYLES:
        theme = theme_of(name, PALETTE)
        drawings = [theme.afloat(color, "rest") for color in COLORS]
        drawings += [theme.afloat("red", pose) for pose in ("cheer", "fall")]
        drawings += [theme.trampoline(pool), theme.ladder(), theme.lid(pool)]
        drawings += [theme.trampoline_from_water(), theme.trampoline_from_side()]
        if shown := [drawing for drawing in drawings if drawing in page]:
            found[name] = "all" if len(shown) == len(drawings) else "some"
    return found


@pytest.mark.parametrize(("asked", "drawn"), [(None, ANIMALS), (ANIMALS, ANIMALS), (KIDS, KIDS)])
def test_the_rule_sheet_draws_its_own_cast_and_no_other(asked, drawn):
    assert styles_on_the_rule_sheet(asked) == {drawn: "all"}


def test_a_picture_in_the_wrong_style_is_found(monkeypatch):
    children = rule_sheet.scenery.bathers(theme_of(KIDS, PALETTE))
    monkeypatch.setattr(rule_sheet.scenery, "bathers", lambda _: children)
    assert styles_on_the_rule_sheet(ANIMALS) == {ANIMALS: "all", KIDS: "some"}


def test_the_print_guides_banner_follows_the_style():
    for style in STYLES:
        locale = Locale.of(SheetOptions(style=style))
        assert theme_of(style, PALETTE).swimmer("blue", "fall").encode() in (
            sheets.SHEETS.banner(locale).data
        )


def paper_heads_differ(style):
    """The least and the most that two paper swimmers' heads differ, in one grey for all."""
    grey = customised(dict.fromkeys(FILAMENTS, "#808080"), {})
    page = Pdf(paper_edition_pdf("plouf", SheetOptions(palette=grey, style=style))).grey(2, 2)
    heads = [square(page, 2, 20 + 30 * i, 115, 20) for i in range(len(COLORS))]
    shares = [(abs(one - other) > 50).mean() for one, other in combinations(heads, 2)]
    return min(shares), max(shares)


def test_paper_animals_differ_when_tiny_and_grey_and_children_do_not():
    assert paper_heads_differ(ANIMALS)[0] > 0.25
    assert paper_heads_differ(KIDS)[1] < 0.08


def test_a_paper_edition_that_ignores_its_style_is_found(monkeypatch):
    monkeypatch.setattr(
        paper_edition, "theme_of", lambda _, palette, by_figure: theme_of(KIDS, palette)
    )
    assert paper_heads_differ(ANIMALS)[0] < 0.08


def dark_share_of_cat(shade):
    """How much of the cat's face is as dark as its lines."""
    swimmer._swimming_animal.cache_clear()
    cat = theme_of(ANIMALS, customised({"orange": shade}, {})).swimmer("orange")
    swimmer._swimming_animal.cache_clear()
    face = square(rendered(cat, 60, 5), 5, 25, 8, 10)[..., :3]
    return (face.mean(axis=2) < 70).mean()


@pytest.mark.parametrize("shade", ["#000000", "#ffffff", "#1c2b4a"])
def test_a_face_shows_in_any_shade(shade):
    assert 0.1 < dark_share_of_cat(shade) < 0.35


def test_a_face_lost_in_a_black_coat_is_found(monkeypatch):
    monkeypatch.setattr(features, "_LEAST_CONTRAST", 1)
    assert dark_share_of_cat("#000000") > 0.6


def real_places(spaces):
    """Every seat but the trampoline, then the ladder, as x + yj with y up."""
    layout = PoolLayout(1, spaces)
    return np.array([complex(seat.x, seat.y) for seat in layout.seats[1:]]), complex(*layout.ladder)


def ladder_pixels(style, draw, monkeypatch):
    """Where a drawing changes when its theme has no ladder."""
    whole = draw()
    with monkeypatch.context() as patch:
        patch.setattr(type(theme_of(style, PALETTE)), "ladder", lambda _: "")
        return np.atleast_3d(abs(whole - draw())).max(axis=2) > 20


def stands_at(ladder, real):
    """Whether a ladder with this middle hangs from the real place, into the water."""
    return abs(ladder.real - real.real) < 1 and 3 < real.imag - ladder.imag < 9


def pool_faults(style, variant, monkeypatch):
    pool, centre = Pool(RULE_SETS[variant].spaces), 100 - 100j
    seats, ladder = real_places(pool.spaces)
    fills = {space: f"#ff{10 * space:02x}ff" for space in range(1, pool.spaces)}

    def draw():
        return rendered(theme_of(style, PALETTE).board(pool, fills), 200, 3)

    board = draw()
    marked = [(board == (255, 10 * space, 255, 255)).all(axis=2) for space in fills]
    drawn = np.array([middle(mask) / 3 - centre for mask in marked])
    rows, columns = np.nonzero(board[..., 3] > 128)
    outside = (2 * (columns.max() / 3 - 100), np.ptp(rows) / 3)
    drawn_ladder = middle(ladder_pixels(style, draw, monkeypatch)) / 3 - centre
    real = next(p for p in catalogue(AllSettings(style=style, rules=variant)) if p.id == "board")
    checks = {
        "seats": abs(drawn - seats).max() < 0.5,
        "outside": outside == pytest.approx(real.size[:2], abs=1.2),
        "ladder": stands_at(drawn_ladder, ladder),
    }
    return [name for name, holds in checks.items() if not holds]


def white_discs(page, per_mm):
    """The middle of each white patch of about a seat's size."""
    white, found = Image.fromarray(np.uint8(page > 253)).copy(), []
    for y, x in zip(*np.nonzero(page[::10, ::10] > 253), strict=True):
        if white.getpixel(spot := (int(x) * 10, int(y) * 10)):
            before = np.asarray(white)
            ImageDraw.floodfill(white, spot, 0)
            patch = before != np.asarray(white)
            if 400 < patch.sum() / per_mm**2 < 700:
                found.append(middle(patch))
    return np.array(found)


def paper_board_faults(style, variant, monkeypatch):
    seats, ladder = real_places(RULE_SETS[variant].spaces)

    def draw():
        options = SheetOptions(style=style)
        return Pdf(paper_edition_pdf("plouf", options, variant=variant)).grey(1, 2)

    # The page has the trampoline at the top, so a quarter turn brings it to the left.
    discs = white_discs(draw(), 2) * 1j
    scale = seats.std() / discs.std()
    shift = seats.mean() - discs.mean() * scale
    misses = abs((discs * scale + shift)[:, None] - seats).min(axis=0)
    drawn_ladder = middle(ladder_pixels(style, draw, monkeypatch)) * 1j * scale + shift
    checks = {"seats": misses.max() < 0.7, "ladder": stands_at(drawn_ladder, ladder)}
    return [name for name, holds in checks.items() if not holds]


@pytest.mark.parametrize("faults", [pool_faults, paper_board_faults])
@pytest.mark.parametrize(("style", "variant"), BOARDS)
def test_seats_and_ladder_are_where_the_real_pool_has_them(faults, style, variant, monkeypatch):
    assert faults(style, variant, monkeypatch) == []


@pytest.mark.parametrize("faults", [pool_faults, paper_board_faults])
def test_a_ladder_on_the_near_side_and_a_stray_seat_are_found(faults, monkeypatch):
    seat = Pool.seat
    monkeypatch.setattr(Pool, "ladder", (0, 30))
    assert faults(ANIMALS, "classic", monkeypatch) == ["ladder"]
    monkeypatch.setattr(
        Pool, "seat", lambda pool, n: (seat(pool, n)[0] + 2 * (n == 4), seat(pool, n)[1])
    )
    assert faults(ANIMALS, "classic", monkeypatch) == ["seats", "ladder"]


def test_seats_that_run_anticlockwise_on_a_deck_of_another_size_are_found(monkeypatch):
    seat, outside = Pool.seat, Pool.outside
    monkeypatch.setattr(Pool, "seat", lambda pool, space: seat(pool, -space))
    monkeypatch.setattr(Pool, "outside", lambda pool, fill: outside(pool, fill, grown=1))
    assert pool_faults(KIDS, "open-board", monkeypatch) == ["seats", "outside"]


def scallops(coin):
    """How often the coin's edge crosses a circle halfway between its notches and its crests."""
    solid = rendered(coin, 30, 20)[..., 3] > 128
    spokes = np.exp(2j * np.pi * np.arange(360) / 360)[:, None] * np.arange(295)
    reach = solid[300 + spokes.imag.astype(int), 300 + spokes.real.astype(int)].sum(axis=1)
    return len(runs(np.roll(reach, -reach.argmin()) > (reach.min() + reach.max()) / 2))


@pytest.mark.parametrize("drawn", [None, 18])
def test_coins_have_twelve_scallops_and_another_number_is_found(drawn, monkeypatch):
    if drawn:
        monkeypatch.setattr(pieces, "SCALLOPS", drawn)
    sides = theme_of(ANIMALS, PALETTE).coin("red"), pieces.coin_back("#f3efe6")
    assert [scallops(side) for side in sides] == [drawn or 12] * 2


def test_the_words_follow_the_style():
    animals, kids = (
        " ".join(rules_text("plouf", SheetOptions(style=style)).split()) for style in STYLES
    )
    teams = "♥ Red crab, ▲ Orange cat, ★ Yellow duck, ♣ Green frog, ☾ Blue shark, ♦ Purple octopus"
    assert teams in animals and "its cap" not in animals
    assert "its cap" in kids and "crab" not in kids
    assert all("Do not pick them up.*" in sheet for sheet in (animals, kids))


@pytest.mark.parametrize("lang", languages())
def test_the_kids_sheet_fits_with_the_longest_colour_names(lang):
    pdf = Pdf(rules_pdf("plouf", SheetOptions(lang, "letter", AWKWARD, KIDS), variant="open-board"))
    assert len(pdf.sizes) == 2
    assert pdf.faults(PAPERS["letter"], margin=12) == []


def test_the_command_passes_its_style(tmp_path):
    assert invoke("plouf", "rules", "--style", KIDS, "-o", tmp_path / "a.txt").exit_code == 0
    assert "its cap" in " ".join((tmp_path / "a.txt").read_text(encoding="utf-8").split())


def test_an_unknown_style_is_named():
    with pytest.raises(InputError, match="unknown style 'animal'; did you mean 'animals'"):
        rules_text("plouf", SheetOptions(style="animal"))
