"""The 3D view, in the customiser and in `preview.html`, in real Chromium."""

import numpy as np
import pytest
from selenium.webdriver import ActionChains, Keys

from tests.browsers import start_chromium
from tests.parts.customiser.driving import Page, differing
from tests.parts.kits import build

pytestmark = pytest.mark.thorough


def is_red(picture):
    return (
        (picture[..., 0] > 90) & (picture[..., 0] > 2 * picture[..., 1]) & (picture[..., 3] == 255)
    )


def middle(picture):
    rows, columns = np.nonzero(picture[..., 3] == 255)
    return np.array([columns.mean(), rows.mean()])


def test_preview_html_needs_no_network_speaks_the_kits_language_and_keeps_text(page, tmp_path):
    build(
        tmp_path / "kit", colors=["red", "green"], lang="fr", color_name={"red": "</script><i>$x"}
    )
    page.open((tmp_path / "kit" / "preview.html").as_uri())
    before = page.picture()
    assert is_red(before).sum() > 1000
    ActionChains(page.browser).drag_and_drop_by_offset(page["canvas"], 90, 20).perform()
    assert differing(before, page.picture()) > 1000
    page.click(".tabs [value=plates]")
    assert page["button[value='red/red.3mf']"].text == "1. Le crabe"
    page.click(".tabs [value=close_up]")
    assert page["button[value^=swimmer-red]"].text == "</script><i>$x"
    assert page["html"].get_attribute("lang") == "fr" and "vue" in page[".reset"].text
    assert page.js("return performance.getEntriesByType('resource')") == []


def test_the_view_pans_resets_and_shows_a_swimmer_and_the_pool_apart(page, kit):
    page.open((kit.folder / "preview.html").as_uri())
    page.click(".tabs [value=close_up]")
    start = page.picture()
    assert is_red(start).mean() > 0.15
    # One stands, and the other shows its underside to the front.
    ups = [np.round(it["matrix"][8:11]).tolist() for it in page.js("return viewer.view.objects")]
    assert ups == [[0, 0, 1], [0, 1, 0]]

    drag = ActionChains(page.browser).key_down(Keys.SHIFT)
    drag.drag_and_drop_by_offset(page["canvas"], 60, -10).key_up(Keys.SHIFT).perform()
    assert np.abs(middle(page.picture()) - middle(start) - (60, -10)).max() < 3
    page["canvas"].send_keys("+", Keys.ARROW_UP)
    page.click(".reset")
    assert differing(start, page.picture()) == 0

    page.js("window.gl = viewer.drawing.gl.getExtension('WEBGL_lose_context'); gl.loseContext()")
    page.click(".reset")
    page.js("gl.restoreContext()")
    page.until(lambda: differing(start, page.picture()) == 0)

    page.click(".tabs [value=apart]")
    heights = sorted(it["matrix"][14] for it in page.js("return viewer.view.objects"))
    assert len(heights) == 4 and min(np.diff(heights)) > 10


def test_preview_html_names_each_plate_and_marks_only_the_spools_that_it_uses(page, mini_kit):
    page.resize(390, 844)
    page.open((mini_kit.folder / "preview.html").as_uri())
    page.click(".tabs [value=plates]")
    first, second, *_ = page.all(".views button")
    assert first.text == "1. The crab, the cat" and page.too_small() == []
    marks = second.find_elements("css selector", "i")
    shades = [mark.value_of_css_property("background-color") for mark in marks]
    assert shades == ["rgba(255, 255, 255, 1)", "rgba(0, 0, 0, 1)"]


def test_a_black_lid_shows_its_name_and_the_card_box_holds_cards(page, server):
    pictures = []
    for text in ("HHH", "OOO"):
        page.open(f"{server.address}?game=plumbs&shade.neutral=%23000000&lid_text={text}")
        page.click(".tabs [value=closed]")
        pictures.append(page.picture())
    assert differing(*pictures) > 500 and not is_red(pictures[0]).any()
    page.click(".tabs [value=packed]")
    assert is_red(page.picture()).sum() > 1000


def test_without_webgl_a_narrow_window_says_so_and_the_rest_works(server, tmp_path):
    with start_chromium("--disable-3d-apis") as browser:
        page = Page(browser, tmp_path)
        page.resize(360, 700)
        page.open(server.address + "?game=plumbs")
        assert page.is_in_sight(".no-webgl") and "cannot draw in 3D" in page[".no-webgl"].text
        assert page["#download"].is_enabled() and not page.errors()
