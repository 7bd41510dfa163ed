"""The customiser and `preview.html`, in real Chromium."""

import base64
import io
import os
import shlex
import zipfile

import numpy as np
import pytest
from PIL import Image
from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.support.ui import WebDriverWait

from parts.settings.config import read_config
from tests.parts.kits import build, contents
from tests.support import program, run

FLAGS = (
    "--headless --disable-gpu --enable-unsafe-swiftshader --disable-quic --no-first-run "
    "--disable-background-networking --disable-component-update --disable-sync"
)


@pytest.fixture(scope="module")
def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium")
    for flag in FLAGS.split() + ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    with webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver"))) as browser:
        yield browser


class Page:
    def __init__(self, browser):
        self.browser, self.js = browser, browser.execute_script

    def __getitem__(self, selector):
        return self.browser.find_element("css selector", selector)

    def until(self, condition):
        return WebDriverWait(self.browser, 120, 0.1).until(lambda _: condition())

    def settle(self):
        self.until(lambda: self.js("return !document.querySelector('progress:not([hidden])')"))

    def open(self, address):
        self.browser.get(address)
        self.settle()

    def type(self, selector, text):
        self[selector].send_keys(Keys.CONTROL + "a", Keys.NULL, text)

    def picture(self):
        self.settle()
        self.until(lambda: self.js("return !viewer.frame"))
        data = base64.b64decode(self.js("return viewer.canvas.toDataURL()").split(",")[1])
        return np.array(Image.open(io.BytesIO(data)), int)

    def errors(self):
        return [e for e in self.browser.get_log("browser") if "status of 422" not in e["message"]]


@pytest.fixture
def page(chromium, tmp_path):
    chromium.set_window_size(1100, 800)
    downloads = {"behavior": "allow", "downloadPath": str(tmp_path)}
    chromium.execute_cdp_cmd("Browser.setDownloadBehavior", downloads)
    page = Page(chromium)
    yield page
    assert not page.errors()


def differing(a, b):
    return int((np.abs(a - b).max(axis=2) > 25).sum())


def test_a_change_shows_keeps_the_camera_and_survives_a_reload(page, server):
    page.open(server.address)
    start = page.picture()
    assert (start[..., 3] == 255).mean() > 0.1
    page["canvas"].send_keys(Keys.ARROW_LEFT, "+")
    turned, camera = page.picture(), page.js("return viewer.camera")
    assert differing(start, turned) > 5000

    page.type("#lid_text", "<b>Zoé</b>")
    assert page["#progress"].is_displayed()
    assert 200 < differing(turned, page.picture()) < 15000
    assert page.js("return viewer.camera") == camera
    assert page["#command"].text == (
        "generate-parts --style animals --rules classic --lid-text '<b>Zoé</b>' --scale 1 "
        "--nozzle 0.4 --clearance 0.2 --coins insert"
    )

    page.open(page.browser.current_url)
    assert page["#lid_text"].get_attribute("value") == "<b>Zoé</b>"


def test_a_refusal_stands_beside_its_field_and_the_view_stays(page, server):
    page.open(server.address + "?printer=bambu-p1s")
    page["button[value='red/red.3mf']"].send_keys(Keys.ENTER)
    assert page.js("return viewer.view.bed.excluded.length") == 1
    good = page.js("return viewer.view")
    page.type("#clearance", "0,9")
    assert page.picture().any() and page.js("return viewer.view") == good
    assert "out of range; use 0.1 to 0.5 mm" in page["#clearance-error"].text
    assert not page["#download"].is_enabled()
    page.type("#clearance", "0,2")
    page.settle()
    assert page["#clearance-error"].text == "" and page["#download"].is_enabled()


def test_a_slow_earlier_answer_never_shows(page, server):
    page.open(server.address + "?game=plumbs")
    page.js("""
        const [realFetch, realShow] = [fetch, viewer.show.bind(viewer)];
        window.shown = [];
        viewer.show = (answer) => { shown.push(answer.command); realShow(answer); };
        window.fetch = async (...request) => {
          const answer = await realFetch(...request);
          const slow = request[1].body.includes('"Slow"');
          if (slow) await new Promise((go) => { window.release = go; });
          return answer;
        };
    """)
    page.type("#lid_text", "Slow")
    page.until(lambda: page.js("return Boolean(window.release)"))
    page.type("#lid_text", "Quick")
    page.js("release()")
    page.settle()
    assert page.js("return shown")[0].startswith("generate-parts --game plumbs --lid-text Quick ")
    assert page.js("return shown.length") == 1


def test_the_zip_the_command_and_the_toml_file_give_the_same_kit(page, server, tmp_path):
    page.open(server.address + "?lang=fr&shade.red=%23aa0044&color_name.red=Cerise")
    page["#download"].click()
    page.until((tmp_path / "plouf-kit.zip").exists)
    page["#toml"].click()
    page.until((tmp_path / "plouf-party.toml").exists)
    zipfile.ZipFile(tmp_path / "plouf-kit.zip").extractall(tmp_path / "zip")
    assert run("plouf", "validate", tmp_path / "zip" / "plouf").returncode == 0
    assert run(*shlex.split(page["#command"].text), cwd=tmp_path).returncode == 0
    assert contents(tmp_path / "zip") == contents(tmp_path / "output")
    settings = {"lang": "fr", "shade": {"red": "#aa0044"}, "color_name": {"red": "Cerise"}}
    assert read_config(tmp_path / "plouf-party.toml") == settings


def test_it_fits_a_narrow_window_and_every_control_has_a_name(page, server):
    page.browser.set_window_size(380, 760)
    page.open(server.address)
    assert page.js("return document.documentElement.scrollWidth <= innerWidth")
    assert page["canvas"].size["height"] > 150
    controls = page.browser.find_elements("css selector", "input, select, textarea, button")
    assert all(control.accessible_name for control in controls if control.is_displayed())


def test_preview_html_needs_no_network_and_keeps_text_as_text(page, tmp_path):
    build(tmp_path / "kit", colors=["red"], color_name={"red": "</script><i>$x"})
    page.open((tmp_path / "kit" / "preview.html").as_uri())
    before = page.picture()
    assert ((before[..., 0] > 150) & (before[..., 1] < 90)).sum() > 1000
    assert page["button[value='red/red.3mf']"].text == "</script><i>$x"
    webdriver.ActionChains(page.browser).drag_and_drop_by_offset(page["canvas"], 90, 20).perform()
    assert differing(before, page.picture()) > 1000
    assert page.js("return performance.getEntriesByType('resource')") == []


def test_the_cards_backs_can_be_moved_and_switched_off(page, server):
    page.open(server.address + "?game=plumbs")
    assert "back" not in page["#command"].text
    page.type("#back_offset", "-1,5; 2")
    page["#backs"].send_keys(Keys.SPACE)
    page.settle()
    assert "--no-backs --back-offset -1.5,2" in page["#command"].text
    page.open(page.browser.current_url)
    assert "--no-backs" in page["#command"].text
