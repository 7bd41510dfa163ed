"""The sheets and the browser game show a kit in the filaments that its plates use."""

import io

import numpy as np
import pytest
import resvg_py
from PIL import Image, ImageColor

from parts.plouf.design import DESIGN
from rules_engine.base.palette import COLORS, PALETTE
from rules_engine.plouf.browser.adapter import ADAPTER
from rules_engine.plouf.sheets import SHEETS
from rules_engine.sheets.locale import Locale
from tests.parts.kits import plan_for
from tests.rules_engine.sheets.poppler import Pdf

#: The ducks are white, so the trampoline is in another spool than theirs.
SPOOLS = ("white=#ffffff", "ruby=#f05a78", "sea=#30a0c8")


@pytest.fixture(scope="module")
def plan():
    return plan_for({"spools": SPOOLS})


def shade_of(plan, part):
    (spool,) = (it.spool for it in plan.plates if part in it.part_ids)
    return plan.settings.spool_colors[spool].shade


def count(png, shade):
    pixels = np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), int)
    return (abs(pixels - ImageColor.getrgb(shade)).max(axis=2) < 4).sum()


def test_the_browsers_coins_and_pool(plan):
    locale = Locale.of(plan.settings.sheet_options, SHEETS.text_folder)
    pictures = ADAPTER.assets(locale, None).pictures

    def colors_in(name):
        png = bytes(resvg_py.svg_to_bytes(pictures[name].data.decode(), width=200, dpi=96))
        return {it for it in ("#f05a78", "#30a0c8") if count(png, it) > 100}

    for team in COLORS:
        assert colors_in(f"coin-{team}") == {shade_of(plan, f"insert-{team}")} - {"#ffffff"}
    assert shade_of(plan, "trampoline") != shade_of(plan, "swimmer-yellow-1")
    assert colors_in("pool-classic") == {shade_of(plan, "trampoline"), shade_of(plan, "water")}


def test_the_paper_board_and_its_coins(plan):
    pdf = Pdf(DESIGN.sheets(plan.settings)["paper-game.pdf"])
    board, coins = (pdf.run("pdftoppm", "-png", "-r", "50", "-f", n, "-l", n) for n in "13")
    assert count(board, shade_of(plan, "trampoline")) > 500
    assert count(coins, "#30a0c8") > 500
    assert not any(count(coins, PALETTE[team].shade) > 20 for team in ("red", "green", "purple"))
