"""Spools, the animals' colours and what they cost, in real Chromium."""

import json
import re
import shlex
from urllib.parse import urlencode

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.ui import Select

from tests.parts.kits import MINI
from tests.support import run

pytestmark = pytest.mark.thorough


def pixels(picture, channel):
    """How many are clearly red (0), green (1) or blue (2)."""
    others = [it for it in range(3) if it != channel]
    is_drawn = picture[..., 3] == 255
    return (is_drawn & (picture[..., channel] > 1.6 * picture[..., others].max(axis=2) + 20)).sum()


def uses(page):
    prints = [it.get_property("textContent") for it in page.all("#spool-uses dd")]
    return dict(zip(page.texts("#spool-uses dt"), prints, strict=True))


def test_tapping_spools_recolours_the_view_and_says_what_each_prints(page, server):
    page.open(server.address)
    assert pixels(page.picture(), 1) > 500 and not uses(page)
    for name in ("white", "blue", "red"):
        page[f"#chip-{name}"].click()
    picture = page.picture()
    assert pixels(picture, 1) == 0 and pixels(picture, 0) > 2000
    assert "--spools white,blue,red " in page.command
    assert page.texts(".chip[aria-pressed=true]") == ["White", "Red", "Blue"]
    said = uses(page)
    assert "the crab" in said["Red"] and "the shark" in said["Blue"] and "Lid" in said["White"]
    assert len(set(re.findall(r"the \w+", " ".join(said.values())))) == 6

    Select(page.unfolded("#assign-red")).select_by_visible_text("Blue")
    page.settle()
    assert "--assign red=blue" in page.command and "the crab" in uses(page)["Blue"]
    page.click("#chip-blue")
    assert "--spools white,red " in page.command and "assign" not in page.command
    assert page.texts("#assign-red option") == ["Automatic: Red", "White", "Red"]


def test_a_spool_of_ones_own_is_added_and_survives_a_reload(page, server):
    page.open(server.address + "?game=plumbs&spools=Rouge")
    assert page.texts(".chip[aria-pressed=true]") == ["Rouge"]
    page.click("#spool-other")
    page.enter("#spool-name", "a,b" + Keys.ENTER)
    assert "no comma" in page["#spool-name-error"].text and "a,b" not in page.command
    page.enter("#spool-name", "Größe/Moos" + Keys.ENTER)
    page.until(lambda: "Which colour is Größe/Moos?" in page["#spool-name-error"].text)
    picked = "arguments[0].value = '#00cc22'; arguments[0].dispatchEvent(new Event('input'))"
    page.js(picked, page["#spool-shade"])
    page.click("#spool-add")
    page.click("#spool-other")
    page.type("#spool-name", "Galaxy Black" + Keys.ENTER)
    page.until(lambda: "Galaxy Black" in page.command)
    Select(page.unfolded("#assign-neutral")).select_by_visible_text("Größe/Moos")
    page.settle()
    command = page.command
    assert "'Rouge,Größe/Moos=#00cc22,Galaxy Black'" in command and "neutral=grösse-moos" in command
    page.open(page.browser.current_url)
    assert page.command == command and pixels(page.picture(), 1) > 2000
    page.click("#chip-grösse-moos")
    assert "oos" not in page.command and page["#chip-grösse-moos"].is_displayed()
    page.click("#spool-other")
    page.enter("#spool-name", "Silver/Grey=#c0c0c0" + Keys.ENTER)
    assert ",Silver/Grey=#c0c0c0" in page.command


def test_a_warning_shows_beside_the_button_and_the_coins_follow_the_slots(page, server):
    def coins():
        (card,) = (it for it in page.texts("#plate-list > li") if "Coin" in it)
        return card

    page.open(server.address + "?multi_material=true&printer=bambu-a1-mini&color_name.red=blue")
    (names,) = page.texts("#warnings p")
    assert "Change “Colour names”" in names
    assert page.is_in_sight("#warnings") and page["#download"].is_enabled()
    assert "Changes" not in coins()
    page.enter("#extruders", "7")
    assert "Changes" in coins()
    page.click("#multi_material")
    assert "Changes" not in page["#print-list"].text


def test_details_are_for_the_animals_only_and_a_click_adds_the_missing_spool(page, server):
    page.open(server.address + "?details=eyes&spools=blue,red")
    assert "such as White and Black" in page["#spools-error"].text
    assert page["#spools-error .mend"].text == "Set “Spools” to Blue, Red, White and Black"
    page.type("#bed", "9")
    page["[name=style][value=kids]"].click()
    page.settle()
    assert not page["[data-setting=details]"].is_displayed() and not page["#spools-error"].text


def test_eyes_show_in_the_view(page, server):
    page.open(server.address + "?spools=white,black,blue,red&changer=true")
    page.click(".tabs [value=close_up]")
    plain = page.js("return viewer.view.objects.length")
    page.click("[name=details][value=eyes]")
    assert page.js("return viewer.view.objects.length") == 3 * plain


def is_rounded(text, figures):
    """Whether the text gives them to a gram, and to a minute or, above an hour, to five."""
    grams, hours, minutes = re.search(r"([\d.]+) g · (?:(\d+) h )?(\d+) min", text).groups()
    is_near = abs(60 * int(hours or 0) + int(minutes) - figures["seconds"] / 60) <= (
        2.5 if hours else 0.5
    )
    return is_near and abs(float(grams) - figures["grams"]) <= 0.5


def test_the_page_has_the_commands_list_and_total_and_leads_with_the_project(
    page, server, mini_kit, tmp_path
):
    page.open(f"{server.address}?{urlencode(MINI | {'multi_material': 'true'})}")
    done = run(*shlex.split(page.command), "--json", cwd=tmp_path)
    said, cards = json.loads(done.stdout), page.texts("#plate-list > li")
    files = [it.get_attribute("title") for it in page.all("#plate-list button")]
    assert [[file] for file in files] == [plate["files"] for plate in said["print"]]
    assert files == [plate["file"] for plate in mini_kit.manifest["plates"]]
    assert cards[0].startswith("1. The crab, the cat ")
    assert page.texts(".slots")[:2] == ["1 White 2 Black 4 Red", "1 White 2 Black"]
    for number, (file, card, plate) in enumerate(zip(files, cards, said["print"], strict=True), 1):
        assert card.startswith(f"{number}. ") and is_rounded(card, plate)
        changes = [str(it["changes"]) for it in filter(None, [said["purging"].get(file)])]
        assert re.findall(r"Changes: (\d+)", card) == changes
    (total,) = page.texts("#totals")
    assert is_rounded(total, said["total"]) and total.endswith(f"on {len(files)} plates")
    assert not is_rounded(total, said["print"][0])

    assert f"Open {said['project']} " in page["#project"].text and page.is_in_sight("#project")
    assert page["#project"].rect["y"] < page["#plate-list"].rect["y"]
    page.click("#plate-list button")
    assert page.js("return viewer.view.id") == files[0]
    page.resize(390, 844)
    assert page["#download"].rect["y"] < page["#print-list"].rect["y"], "the list buries the button"
    page.resize(1280, 800)
    page.open(server.address)
    assert page.is_in_sight("#plate-list > li") and "kit.3mf" not in page["#print-list"].text
