"""Spools, the animals' colours and what they cost, in real Chromium."""

import json
import re
import shlex

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.ui import Select

from tests.support import run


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


@pytest.mark.thorough
def test_a_spool_of_ones_own_is_added_and_survives_a_reload(page, server):
    page.open(server.address + "?game=plumbs&spools=Rouge")
    assert page.texts(".chip[aria-pressed=true]") == ["Rouge"]
    page.click("#spool-other")
    page.enter("#spool-name", "a,b" + Keys.ENTER)
    assert "letters, digits" in page["#spool-name-error"].text and "a,b" not in page.command
    page.js("arguments[0].value = '#00cc22'", page["#spool-shade"])
    page.enter("#spool-name", "Weiß grün" + Keys.ENTER)
    Select(page.unfolded("#assign-neutral")).select_by_visible_text("Weiß grün")
    page.settle()
    command = page.command
    assert "rouge,weiss-grün=#00cc22" in command and "neutral=weiss-grün" in command
    page.open(page.browser.current_url)
    assert page.command == command and pixels(page.picture(), 1) > 2000
    page.click("#chip-weiss-grün")
    assert "grün" not in page.command and page["#chip-weiss-grün"].is_displayed()


@pytest.mark.thorough
def test_a_warning_shows_beside_the_button_and_its_plate_is_marked(page, server):
    page.open(server.address + "?multi_material=true&printer=bambu-a1-mini&color_name.red=blue")
    slots, names = page.texts("#warnings p")
    assert "needs 7 filament slots" in slots and "Change “Colour names”" in names
    assert page.is_in_sight("#warnings") and page["#download"].is_enabled()
    assert page.texts("#color-plate-list li:has(em) > button") == ["6 × Coin"]
    page.enter("#extruders", "4")
    assert "split over 2 plates" in page["#warnings"].text
    page.click("#multi_material")
    assert not page["#color-plates"].is_displayed() and not page["#purging"].text


def test_details_are_for_the_animals_only_and_a_click_adds_the_missing_spool(page, server):
    page.open(server.address + "?details=eyes&spools=blue,red")
    assert "such as White and Black" in page["#spools-error"].text
    assert page["#spools-error .mend"].text == "Set “Spools” to Blue, Red, White and Black"
    page.type("#bed", "9")
    page["[name=style][value=kids]"].click()
    page.settle()
    assert not page["[data-setting=details]"].is_displayed() and not page["#spools-error"].text


@pytest.mark.thorough
def test_eyes_show_in_the_view_and_cost_what_the_command_says(page, server, tmp_path):
    page.open(server.address + "?spools=white,black,blue,red")
    page.click(".tabs [value=close_up]")
    plain = page.js("return viewer.view.objects.length")
    page.click("[name=details][value=eyes]")
    assert page.js("return viewer.view.objects.length") == 3 * plain

    done = run(*shlex.split(page.command), "--json", cwd=tmp_path)
    purging = json.loads(done.stdout)["purging"]
    manifest = json.loads((tmp_path / "output" / "plouf" / "manifest.json").read_text("utf-8"))
    files = [it.get_attribute("title") for it in page.all("#color-plate-list button")]
    assert files == list(purging) == [plate["file"] for plate in manifest["multi_material"]]
    for plate, slots, cost in zip(
        manifest["multi_material"], page.texts(".slots"), page.texts(".cost"), strict=True
    ):
        changes, grams, seconds = purging[plate["file"]].values()
        names = [it.title() for it in plate["filaments"]]
        if plate["file"].endswith(("yellow.3mf", "green.3mf")):
            # These two teams are white, so the first slot only keeps the others in place.
            names[0] = "not used"
        assert slots == " ".join(f"{n} {name}" for n, name in enumerate(names, 1))
        shown = [float(number) for number in re.findall(r"[\d.]+", cost)]
        assert shown == pytest.approx([changes, grams, seconds / 60], abs=0.51)
    assert f" {sum(it['changes'] for it in purging.values())} filament" in page["#purging"].text
    page.click("#color-plate-list button")
    assert page.js("return viewer.view.id") == files[0]
