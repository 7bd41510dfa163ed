"""Reopening a kit and repairing it with no terminal, in real Chromium."""

import shutil
import zipfile

import pytest
import trimesh
from selenium.webdriver import ActionChains

from parts.storage.unpacking import LARGEST_KIT
from tests.browsers import WEBGL, served, start_chromium
from tests.parts.customiser.driving import Page
from tests.parts.customiser.test_viewer import is_red
from tests.parts.kits import Kit, contents, overlap, solid_of


def open_kit(page, path):
    page["#kit-folder" if path.is_dir() else "#kit-file"].send_keys(str(path))
    page.until(lambda: page["#kit-name"].text == path.name)
    page.settle()


def spare(page, name, *clicks):
    for selector in clicks:
        page.until(lambda selector=selector: page.all(selector))
        page.click(selector)
    page.until(lambda: page.all(f".spare [value='{name}']"))
    return page.download(f".spare [value='{name}']", name)


def tap_red(page):
    """Tap the middle of the rightmost red thing above the coins, as a person who sees it would."""
    picture = page.picture()
    height, width, _ = picture.shape
    rows, columns = is_red(picture)[: height // 2].nonzero()
    near = columns > columns.max() - 16
    x, y = int(columns[near].mean()) - width // 2, int(rows[near].mean()) - height // 2
    ActionChains(page.browser).move_to_element_with_offset(page["canvas"], x, y).click().perform()


def test_a_downloaded_kit_reopens_in_a_fresh_profile_for_a_spare_and_a_looser_lid(
    page, server, tmp_path
):
    page.open(server.address + "?paper=letter")
    archive = page.download("#download", "plouf-kit.zip")
    shutil.unpack_archive(archive, tmp_path)
    kit = Kit(tmp_path / "plouf")
    with start_chromium(WEBGL) as browser:
        later = Page(browser, tmp_path)
        later.draw_only_pictures()
        later.open(server.address)
        later.click("#show-repair")
        open_kit(later, archive)
        assert later.command == page.command
        later.until(lambda: len(later.all("#pieces .tile")) == 16)
        tap_red(later)
        assert later.texts(".tile[aria-pressed=true]") == ["The crab"]
        assert later.texts("#pieces-questions button") == ["1", "2", "3", "All 3"]
        crab = spare(later, "swimmer-red-2.stl", "#which-1")
        assert crab.read_bytes() == (kit.folder / "red" / crab.name).read_bytes()

        lid = spare(later, "lid-clearance-0.3.stl", "#joints-lid", "#symptom-0")
        assert len(later.all(".spare")) == 1 and not later.errors()
        assert "learance" not in later["#repair"].text.replace("lid-clearance", "")

    closed = kit.scene("stowed")
    looser = solid_of(trimesh.load_mesh(lid)).transform(kit.matrices("stowed")["lid"][:3])

    def touches(solid, x=0, y=0, z=0):
        return overlap(solid.translate((x, y, z)), closed["board"]) > 0.01

    assert not touches(looser) and overlap(looser, closed["water"]) < 0.01
    assert touches(looser, z=1), "it no longer latches"
    assert touches(closed["lid"], y=0.25) and not touches(looser, y=0.25)


def test_a_kit_in_the_servers_folder_is_offered_and_takes_the_fit_tests_number(
    page, plumbs_kit, tmp_path
):
    folder = shutil.copytree(plumbs_kit.folder, tmp_path / "output" / "plumbs")
    before = contents(folder)
    with served("generate-parts", "--game", "plumbs", cwd=tmp_path) as server:
        page.resize(390, 844)
        page.open(server.address)
        assert page.is_in_sight("#local-kits") and "output/plumbs" in page["#local-kits"].text
        # However soon the page is loaded again, its address has the kit.
        page.js("window.setTimeout = () => {}")
        page["#local-kits button"].click()
        page.until(page["#repair"].is_displayed)
        assert "kit.token=" in page.browser.current_url
        page.open(page.browser.current_url)
        assert spare(page, "box.stl", "#pieces-box").read_bytes() == before["neutral/box.stl"]
        assert page.too_small() == []

        page.click("#fit-3")
        assert page["#fit-test-picture"].get_property("naturalWidth") > 0
        assert page.texts("#fit-test-numbers [aria-pressed=true]") == ["0.3"]
        with zipfile.ZipFile(page.download("#download", "plumbs-kit.zip")) as kit:
            assert b"clearance = 0.3" in kit.read("plumbs/settings.toml")
        assert spare(page, "fit-test.3mf", "#get-fit-test")
    assert contents(folder) == before


def test_an_error_in_the_form_stays_and_does_not_stop_a_spare(page, server, plumbs_kit):
    page.open(server.address + "?game=plumbs")
    open_kit(page, plumbs_kit.folder)
    page.click("#show-form")
    page.enter("#card_size", "huge")
    page.click("#show-repair")
    box = spare(page, "box.stl", "#pieces-box")
    assert box.read_bytes() == (plumbs_kit.folder / "neutral" / "box.stl").read_bytes()
    assert "'huge' is not a number" in page["#form-error"].text


@pytest.mark.parametrize("slower", ["/repairs", "/spare"])
def test_the_pieces_and_the_fit_test_both_arrive_whichever_is_slower(
    page, server, plumbs_kit, slower
):
    page.open(server.address + "?game=plumbs")
    with page.holding_back("/repairs") as pieces, page.holding_back("/spare") as fit_test:
        open_kit(page, plumbs_kit.folder)
        page.click("#get-fit-test")
        release, arrival = (pieces, ".tile") if slower == "/spare" else (fit_test, ".spare")
        release()
        page.until(lambda: page.all(arrival))
    page.until(lambda: page.all(".tile") and page.all(".spare [value='fit-test.3mf']"))


def test_the_page_opens_its_own_settings_and_a_folder_and_answers_every_drop(
    page, server, plumbs_kit, tmp_path
):
    page.open(server.address + "?game=plumbs&spools=Jade White,a/b=%23123456&lid_text.blank=true")
    saved, command = page.download("#toml", "plumbs-and-play.toml"), page.command
    page.open(server.address + "?game=plumbs&paper=letter")
    page.drop(saved)
    page.until(lambda: page.command == command)
    assert page.texts(".chip[aria-pressed=true]") == ["Jade White", "A/b"]

    (deck := tmp_path / "our.csv").write_text(
        "name,type,color,shape,points,count\na,pipe,red,bend,5,40"
    )
    page.drop(deck)
    page.until(lambda: "--deck our.csv" in page.command)
    for name, size, words in (
        ("<b>plate.3mf", 1, "This page cannot use <b>plate.3mf."),
        ("cat.png", 1, "cat.png would go in “Picture on the lid”"),
        ("empty.zip", 1, "empty.zip was not opened. It is damaged"),
        ("huge.zip", LARGEST_KIT + 1, "the limit is 1000 files and 300 MB"),
    ):
        with (tmp_path / name).open("wb") as file:
            file.truncate(size)
        page.drop(tmp_path / name)
        page.until(lambda words=words: words in page["#kit-messages"].text)
    assert "--deck our.csv" in page.command

    page.drop(plumbs_kit.folder)
    page.until(lambda: page.texts("#pieces .tile") == ["Box", "Lid"])
    assert "deck" not in page.command and not page["#kit-messages"].text
    page.click("#close-kit")
    assert not page["#pieces"].is_displayed()
    open_kit(page, plumbs_kit.folder)


@pytest.mark.thorough
def test_a_kit_that_the_server_has_lost_is_asked_for_again(page, server):
    page.open(server.address + "?game=plumbs&kit=old.zip&kit.token=gone")
    assert "open it again" in page["#form-error"].text and not page.all(".tile")
    page.click("#close-kit")
    assert page["#download"].is_enabled()
