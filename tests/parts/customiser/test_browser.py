"""The customiser's form, in real Chromium."""

import re
import shlex
import shutil
import zipfile
from urllib.parse import urlsplit

import pytest
from selenium.webdriver import Keys

from parts.customiser.uploads import LARGEST_UPLOAD
from parts.lettering.typesetting import BUNDLED_FONT
from parts.storage.stored_kit import read_config
from rules_engine.plumbs import load_deck
from tests.browsers import served
from tests.parts.customiser.driving import differing
from tests.parts.kits import contents
from tests.parts.pictures import drawings
from tests.parts.pictures.drawings import stroked_svg, svg
from tests.rules_engine.sheets.poppler import Pdf
from tests.support import run

DECK = "Name;Kind;Colour;Shape;Points;Amount\r\nonly;pipe;red;bend;5;40\r\n"
BUTTONS = ("#download", "#export", "#toml")


def unzipped(file):
    with zipfile.ZipFile(file) as archive:
        archive.extractall(file.with_suffix(""))
    return file.with_suffix("")


def figures(text):
    """Grams, hours and minutes."""
    return re.search(r"(\d+) g\D+(\d+)\sh\s(\d+)\smin", " ".join(text.split())).groups()


def test_a_change_shows_keeps_the_camera_and_survives_a_reload(page, server):
    page.open(server.address)
    start = page.picture()
    assert (start[..., 3] == 255).mean() > 0.1
    page["canvas"].send_keys(Keys.ARROW_LEFT, "+")
    turned = page.picture()
    assert differing(start, turned) > 5000

    with page.holding_back("/view"):
        page.type("#lid_text", "<b>Zoé</b>")
        assert page["#progress"].is_displayed() and page.command == ""
    assert 200 < differing(turned, page.picture()) < 15000
    assert " --lid-text '<b>Zoé</b>' " in page.command

    page.open(page.browser.current_url)
    assert page["#lid_text"].get_attribute("value") == "<b>Zoé</b>"


def test_the_first_choices_are_in_sight_and_printers_are_searched_by_name(page, server):
    page.open(server.address)
    shown = [it.get_attribute("data-setting") for it in page.all(".field") if it.is_displayed()]
    first = ["printer", "bed", "changer", "game", "style", "details", "two_color_lid", "spools"]
    assert [it for it in shown if "." not in it] == [*first, "lid_text", "lid_picture", "figure"]
    assert all(page.is_in_sight(f"[data-setting={name}]") for name in first)
    assert [image.get_property("naturalWidth") > 0 for image in page.all(".card img")] == [True] * 7

    page.type("#bed", "200x200")
    page.type("#printer", "bambu p1")
    assert [row.text.splitlines()[0] for row in page.all("#printers li")] == [
        "Bambu Lab P1P",
        "Bambu Lab P1S",
    ]
    page["#printer"].send_keys(Keys.ARROW_DOWN, Keys.ENTER)
    page.settle()
    assert page["#printer"].get_attribute("value") == "Bambu Lab P1S"
    assert "--printer bambu-p1s" in page.command and "--bed" not in page.command
    page.click(".tabs [value=plates]")
    assert page.js("return viewer.view.bed.excluded.length") == 1

    page.enter("#printer", "Prusa MK44" + Keys.TAB)
    assert "did you mean Prusa MK4" in page["#printer-error"].text
    page.click("#printer-error .mend")
    assert "--printer prusa-mk4 " in page.command
    page.enter("#printer", "kobra 2" + Keys.TAB)
    assert "Kobra 2 Neo" in page["#printer-error"].text
    assert page.texts("#printer-error .mend") == ["Clear “Printer”"]
    page.enter("#printer", "a1" + Keys.ARROW_DOWN + Keys.TAB)
    assert "--printer bambu-a1-mini " in page.command
    page.enter("#printer", Keys.DELETE + Keys.ENTER)
    assert "--printer" not in page.command


def looks(page):
    """Once they are known, the figures of each look that is offered, by its control's value."""
    shown = [it for it in page.all("[data-look]") if it.is_displayed()]
    costs = [it.find_element("css selector", ".look-cost") for it in shown]
    page.until(lambda: all(cost.get_attribute("aria-busy") == "false" for cost in costs))
    controls = (it.find_element("css selector", "input") for it in shown)
    names = (it.get_attribute("id") or it.get_attribute("value") for it in controls)
    return dict(zip(names, (" ".join(cost.text.split()) for cost in costs), strict=True))


def test_a_combo_has_a_changer_and_each_look_gives_its_true_figures(page, server):
    page.open(server.address + "?game=plumbs")
    assert list(looks(page)) == ["two_color_lid"] and "seven" not in page["form"].text
    page.type("#printer", "P1S Combo")
    assert page.texts("#printers li") == ["Bambu Lab P1S with a changer"]
    page["#printer"].send_keys(Keys.ENTER)
    page.settle()
    assert "--printer bambu-p1s" in page.command
    ((name, promised),) = looks(page).items()
    plain = page["#totals"].text
    page.click(f"#{name}")
    assert "--multi-material" in page.command and page["#totals"].text != plain
    assert figures(promised) == figures(page["#totals"].text)
    assert promised.endswith("2 prints") and page["#totals"].text.endswith("2 plates")

    page.enter("#printer", "ender 3 v2" + Keys.ENTER)
    assert page["[name=changer][value='']"].is_selected() and "multi" not in page.command


@pytest.mark.thorough
def test_the_animals_colours_are_offered_with_a_changer_only(page, server):
    page.open(server.address + "?printer=A1+mini+with+AMS+lite")
    promised = looks(page)
    assert list(promised) == ["none", "eyes", "full", "multi_material"]
    page.click("[name=details][value=eyes]")
    assert figures(promised["eyes"]) == figures(page["#totals"].text) != figures(promised["none"])
    page.click("[name=changer][value='']")
    assert list(looks(page)) == ["none", "two_color_lid"] and "details" not in page.command
    page.click("#chip-red")
    page.click("[name=changer][value=true]")
    assert looks(page)["eyes"] == "Needs a light and a dark spool"


@pytest.mark.thorough
def test_a_refusal_shows_at_its_field_and_one_click_fixes_it(page, server):
    page.open(server.address)
    good = page.js("return viewer.view")
    page.enter("#bed", "140x140")
    assert page.is_in_sight("#bed") and page.is_in_sight("#form-error")
    for place in ("#scale-error", "#form-error"):
        assert "does not fit on the 140 × 140 mm" in page[place].text
    assert page.js("return viewer.view") == good
    assert not any(page[button].is_enabled() for button in BUTTONS) and page.command == ""
    assert "Fix this to download or save" in page["#status"].text

    scale = re.fullmatch(r"Set “Scale” to (0\.\d+)", page["#form-error .mend"].text)[1]
    page.click("#form-error .mend")
    assert f"--bed 140x140 --scale {scale} " in page.command
    assert all(page[button].is_enabled() for button in BUTTONS) and not page["#form-error"].text


def test_all_mistakes_show_at_once_and_a_corrected_field_is_clean(page, server):
    def wrong():
        fields = page.all(".field:has(.error p), .field:has([aria-invalid=true])")
        return {field.get_attribute("data-setting") for field in fields}

    page.open(server.address + "?game=plumbs&clearance=0,9&paper=a3&lid_text=李&layer_height=0.32")
    assert wrong() == {"clearance", "paper", "lid_text", "layer_height"}
    assert "out of range; use 0.1 to 0.5 mm" in page["#clearance-error"].text
    assert "Unknown value 'a3' for “Paper”" in page["#paper-error"].text
    page.click("#paper-error .mend")
    page.click("#clearance-error .mend")
    assert wrong() == {"lid_text", "layer_height"}
    page.enter("#layer_height", "")
    assert wrong() == {"lid_text"}
    page.enter("#lid_text", "Li")
    assert "--clearance 0.5 " in page.command and not wrong()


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
    page.paste("#lid_text", "Slow")
    page.until(lambda: page.js("return Boolean(window.release)"))
    page.paste("#lid_text", "Quick")
    page.js("release()")
    page.settle()
    assert page.js("return shown")[0].startswith("generate-parts --game plumbs --lid-text Quick ")
    assert page.js("return shown.length") == 1


@pytest.mark.thorough
def test_the_zip_the_command_and_the_toml_file_give_the_same_kit(page, server, tmp_path):
    page.open(server.address + "?paper=letter&shade.red=%23aa0044&color_name.red=Cerise")
    folder = unzipped(page.download("#download", "plouf-kit.zip"))
    saved = page.download("#toml", "plouf-party.toml")
    assert run("plouf", "validate", folder / "plouf").returncode == 0
    assert run(*shlex.split(page.command), cwd=tmp_path).returncode == 0
    assert contents(folder) == contents(tmp_path / "output")
    changes = {"paper": "letter", "shade": {"red": "#aa0044"}, "color_name": {"red": "Cerise"}}
    assert read_config(saved).items() >= (changes | {"style": "animals"}).items()

    guide = Pdf((folder / "plouf" / "print-guide.pdf").read_bytes()).text
    grams, hours, minutes = figures(page["#totals"].text)
    assert f"{grams} g · {hours} h {minutes} min" in " ".join(guide.split())
    plates = [file for file in folder.rglob("*.3mf") if "extras" not in file.parts]
    assert page["#totals"].text.endswith(f"on {len(plates)} plates")
    name = page.unfolded("[name='color_name.red']").find_element("xpath", "..")
    assert name.text == "Red"
    assert "170, 0, 68" in page["[data-color=red]"].value_of_css_property("background-color")


@pytest.mark.thorough
def test_a_bookmark_gives_the_same_kit_on_any_server(page, server):
    flags = ("--game", "plumbs", "--bed", "200x200", "--lang", "fr", "--lid-text", "")
    page.open(server.address + "?game=plumbs")
    plain, plain_query = page.command, urlsplit(page.browser.current_url).query
    lettered = page.picture()
    with served("generate-parts", *flags, "--no-backs") as other:
        page.open(other.address)
        flagged, query = page.command, urlsplit(page.browser.current_url).query
        assert "--lid-text '' --bed 200x200" in flagged and "--lang fr --no-backs" in flagged
        assert differing(lettered, page.picture()) > 500
        page.open(f"{other.address}?{plain_query}")
        assert page.command == plain
        page.open(other.address + "?printer=prusa-mk4")
        assert page.command == flagged.replace("--bed 200x200", "--printer prusa-mk4")
    page.open(f"{server.address}?{query}")
    assert page.command == flagged
    page.click("[name='lid_text.blank']")
    assert "--lid-text" not in page.command


@pytest.mark.thorough
def test_the_page_follows_the_game_and_takes_a_deck(page, server, tmp_path):
    deck = tmp_path / "<b>our deck.csv"
    deck.write_text(DECK, "utf-8-sig")
    page.open(server.address)
    page.click("[name=game][value=plumbs]")
    assert page["h1"].text == "Plumbs and Play" and page.browser.title.startswith("Plumbs and")
    usual = int(figures(page["#totals"].text)[0])
    page.click("[data-preset]")
    assert "--card-thickness 0.65" in page.command
    assert int(figures(page["#totals"].text)[0]) > usual + 10

    page.choose_file("deck", deck)
    assert "--deck '<b>our deck.csv'" in page.command
    assert read_config(page.download("#toml", "plumbs-and-play.toml"))["deck"] == str(deck)
    folder = unzipped(page.download("#download", "plumbs-kit.zip")) / "plumbs"
    assert load_deck(folder / "inputs" / "deck.csv").cards == load_deck(deck).cards
    assert run("generate-parts", "--game", "plumbs", "--part", "box", "-o", folder).returncode == 0
    assert run("plumbs", "validate", folder).returncode == 0
    bookmark = page.browser.current_url

    page.click("[name=game][value=plouf]")
    assert "deck" not in page.command and "card" not in page.command
    page.open(re.sub(r"token=\w+", "token=of-another-server", bookmark))
    assert "need your file '<b>our deck.csv'; choose it again" in page["#deck-error"].text
    assert not page["#download"].is_enabled() and page["#form-error .again"].text
    page.click("#deck-error .mend")
    assert page.command and "deck" not in page.command


def test_the_deck_field_offers_a_start_and_says_what_it_found(page, server, tmp_path):
    page.open(server.address + "?game=plumbs")
    deck = page.download("[data-setting=deck] a", "deck.csv")
    built_in = deck.read_text()
    assert built_in == run("plumbs", "components", "--csv").stdout

    deck.write_text(built_in + "Kırmızı <b>köşe,key,,,,1\n", "cp1254")
    page.choose_file("deck", deck)
    note = page["#deck-notes"].text
    assert note.startswith("deck.csv is not in UTF-8")
    assert page["#download"].is_enabled()

    (unprintable := tmp_path / "cat.csv").write_text(built_in + "猫,key,,,,1\n", "utf-8")
    page.choose_file("deck", unprintable)
    assert "猫" in page["#deck-error"].text and not page["#deck-notes"].text
    assert not page["#download"].is_enabled() and "passed" not in page["#status"].text


DROP = """const [selector, name, text] = arguments, dataTransfer = new DataTransfer();
dataTransfer.items.add(new File([text], name, { type: "image/svg+xml" }));
const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
return !document.querySelector(selector).dispatchEvent(drop);"""


@pytest.mark.thorough
def test_a_picture_that_is_chosen_or_dropped_shows_on_the_lid(page, server, tmp_path):
    page.open(server.address)
    (blank := tmp_path / "blank.svg").write_bytes(svg(""))
    ours = page.picture()
    page.choose_file("lid_picture", blank)
    assert page["#lid_picture-error"].text.startswith("blank.svg is blank")

    ring = svg('<circle cx="50" cy="50" r="45" fill="none" stroke="red" stroke-width="9"/><text/>')
    assert page.js(DROP, "#viewer", "ring.svg", ring.decode()), "the browser would open the file"
    page.until(lambda: "--lid-picture ring.svg" in page.command)
    assert differing(ours, page.picture()) > 2000
    assert page["#lid_picture-notes"].text.startswith("ring.svg has text")

    page.click("[name=style][value=kids]")
    assert not page["[data-setting=lid_picture]"].is_displayed()
    assert "kids" in page.command and "picture" not in page.command


@pytest.mark.thorough
def test_a_drawing_that_is_dropped_on_a_team_swims_in_its_place(page, server, tmp_path):
    page.open(server.address)
    tile, name = "[data-setting='figure.purple']", "[name='figure_name.purple']"
    ours, octopus = page.picture(), page[f"{tile} img"].get_attribute("src")
    assert not page[name].is_displayed()
    (blank := tmp_path / "blank.svg").write_bytes(svg(""))
    page.choose_file("figure.purple", blank)
    assert page[f"{tile} .error"].text.startswith("blank.svg is blank")
    page.click(f"{tile} .mend")
    assert "figure" not in page.command

    drawing = stroked_svg(drawings.rocket(), 2).decode()
    assert page.js(DROP, f"{tile} img", "rocket.svg", drawing)
    page.until(lambda: "--figure purple=rocket.svg" in page.command)
    page.enter(name, "<b>Zoom")
    assert "--figure-name 'purple=<b>Zoom'" in page.command and "lid-picture" not in page.command
    assert differing(ours, page.picture()) > 1000
    assert page[f"{tile} img"].get_attribute("src") != octopus
    assert "<b>Zoom" in page["#print-list"].get_attribute("textContent")
    command = page.command
    page.open(page.browser.current_url)
    assert page.command == command

    archive = page.download("#download", "plouf-kit.zip")
    page.click(f"{tile} .remove")
    assert "figure" not in page.command and not page["#form-error"].text
    page.drop(archive)
    page.until(lambda: "--figure purple=figure-purple.svg" in page.command)
    assert page[name].get_attribute("value") == "<b>Zoom"


def test_a_font_is_checked_and_goes_into_the_kit_to_give_away(page, server, tmp_path):
    page.open(server.address + "?game=plumbs")
    huge, broken = tmp_path / "huge.ttf", tmp_path / "broken.ttf"
    with huge.open("wb") as file:
        file.truncate(LARGEST_UPLOAD + 1)
    broken.write_text("not a font")
    page.choose_file("lid_font", huge)
    assert page["#lid_font-error"].text == "huge.ttf is too large: the limit is 50 MB"
    page.choose_file("lid_font", broken)
    assert page["#lid_font-error"].text.startswith("“Lid font” broken.ttf ")

    page.choose_file("lid_font", shutil.copy(BUNDLED_FONT, tmp_path / "mine.ttf"))
    assert page["#lid_font"].get_attribute("placeholder") == "From your file"
    folder = unzipped(page.download("#export", "plumbs-gift.zip")) / "plumbs"
    assert (folder / "inputs" / "lid-font.ttf").read_bytes() == BUNDLED_FONT.read_bytes()
    assert list((folder / "extras" / "fit-test").iterdir())
    page.enter("#lid_font", "DejaVu Sans")
    assert "--lid-font 'DejaVu Sans'" in page.command and not page[".file-name"].text
    assert page["#lid_font"].get_attribute("placeholder") == "The usual one"


@pytest.mark.thorough
def test_a_server_that_comes_back_is_noticed_and_is_sent_the_deck_again(page, kit, tmp_path):
    deck = tmp_path / "deck.csv"
    deck.write_text(DECK)
    with served("generate-parts", "--game", "plumbs") as first:
        page.open(first.address)
        page.choose_file("deck", deck)
    page.enter("#lid_text", "Back")
    assert "does not answer" in page["#form-error"].text and not page["#toml"].is_enabled()
    page.click("#retry")
    assert "does not answer" in page["#form-error"].text
    with served("generate-parts", port=first.port):
        page.until(lambda: page.command)
    assert "--lid-text Back " in page.command and "--deck deck.csv" in page.command
    assert not page["#form-error"].text


def test_a_click_on_save_is_never_lost_and_a_failed_download_says_so(page, server):
    page.open(server.address + "?game=plumbs")
    page.type("#printer", "p1s")
    page.browser.execute_cdp_cmd("Network.enable", {})
    page.browser.execute_cdp_cmd("Network.setBlockedURLs", {"urls": ["*/kit"]})
    assert read_config(page.download("#toml", "plumbs-and-play.toml"))["printer"] == "bambu-p1s"
    page.click("#download")
    page.browser.execute_cdp_cmd("Network.setBlockedURLs", {"urls": []})
    assert "plumbs-kit.zip was not made" in page["#form-error"].text and not page["#status"].text
    assert zipfile.is_zipfile(page.download("#retry", "plumbs-kit.zip"))
    assert not page["#form-error"].text


@pytest.mark.thorough
def test_the_servers_own_deck_lasts_and_so_does_another_of_its_name(page, kit, tmp_path):
    given, chosen = tmp_path / "sub" / "deck.csv", tmp_path / "deck.csv"
    given.parent.mkdir()
    given.write_text(DECK)
    chosen.write_text(DECK.replace("40", "50"))
    with served("generate-parts", "--deck", "sub/deck.csv", cwd=tmp_path) as server:
        page.open(server.address)
        page.open(page.browser.current_url)
        page.click("[name=game][value=plumbs]")
        assert "--deck sub/deck.csv" in page.command
        page.choose_file("deck", chosen)
        totals = page["#totals"].text
        page.open(page.browser.current_url)
        assert "--deck deck.csv" in page.command and page["#totals"].text == totals
        assert page["[data-setting=deck] .file-name"].text == "deck.csv"


@pytest.mark.thorough
def test_a_cards_thickness_follows_the_measure_that_was_typed(page, server, tmp_path):
    page.open(server.address + "?game=plumbs")
    weight, height = (f"[data-measure={it}]" for it in ("paper_weight", "deck_height"))
    page.enter(weight, "160")
    assert page.command.endswith("--card-thickness 0.2")
    assert page[height].get_property("value") == "18.4"
    page.enter(weight, "110 lb")
    assert "'110 lb' is not a number" in page["#form-error"].text
    page.enter(weight, "")
    assert page.command.endswith("--card-thickness 0.32")
    page.enter("#card_thickness", "160")
    assert "its own box" in page["#form-error"].text and "to 1 mm" not in page.texts(".mend")[0]
    page.enter(height, "2,76 cm")
    assert page.command.endswith("--card-thickness 0.3")
    assert page[weight].get_property("value") == "240"
    (deck := tmp_path / "deck.csv").write_text(DECK)
    page.choose_file("deck", deck)
    assert page.command.endswith("--card-thickness 0.69"), "27.6 mm for 40 cards"
    page.enter("#card_thickness", "0.5")
    assert page[height].get_property("value") == "20"


@pytest.mark.thorough
def test_the_cards_backs_paper_and_layout_can_be_chosen(page, server):
    page.open(server.address + "?game=plumbs")
    assert "back" not in page.command
    sheet = page.download("[data-setting=back_offset] button", "plumbs-back-offset-test.pdf")
    assert "-4.5" in Pdf(sheet.read_bytes()).text
    page.type("#back_offset", "-1,5; 2")
    page.click("#backs")
    assert "--no-backs --back-offset -1.5,2" in page.command
    page.click("#low_ink")
    page["#card_layout"].send_keys("Pages")
    page.settle()
    assert "--card-layout shop --low-ink" in page.command
    assert not page["#back_offset"].is_displayed()


@pytest.mark.parametrize("game", ["plouf", "plumbs"])
def test_it_fits_a_phone_and_every_control_has_a_name_and_no_flag(page, server, game):
    page.resize(360, 700)
    page.open(f"{server.address}?game={game}")
    page.js("for (const fold of document.querySelectorAll('form details')) fold.open = true")
    assert page.js("return document.documentElement.scrollWidth <= innerWidth")
    assert page["canvas"].size["height"] > 150
    controls = page.all(".field:not([hidden]) :is(input, select, textarea), button")
    assert all(control.accessible_name for control in controls if control.is_displayed())
    assert page.too_small() == []
    assert "Nozzle" in page["form"].text and "--" not in page["form"].text


@pytest.mark.thorough
def test_a_german_phone_shows_all_tabs_and_whole_names_and_fixes_an_error(page, server, tmp_path):
    page.resize(390, 844)
    page.prefer("de-AT,en")
    page.open(server.address + "?scale=40&color_name.red=Dunkles+Weinrot")
    assert "erlaubt sind 0,75 bis 1,5" in page["#scale-error"].text
    assert page["#status"].text.startswith("Behebe das")
    page.click("#scale-error .mend")
    assert "--lang de" in page.command and page["#download"].text == "Bausatz herunterladen"
    tabs = page.all(".tabs button")
    assert len(tabs) == 6 and tabs[-1].text == "Auf dem Drucker"
    assert all(tab.rect["x"] + tab.rect["width"] <= 390 for tab in tabs)

    font = tmp_path / "Eine-Schrift-mit-einem-sehr-langen-Dateinamen-Halbfett.ttf"
    page.unfolded("#lid_font")
    page.choose_file("lid_font", shutil.copy(BUNDLED_FONT, font))
    assert page.texts(".shade-pickers label")[:3] == ["Rot", "Orange", "Gelb"]
    names = page.all(".file-name, .color-names input, .shade-pickers label, .chip, .card, .label")
    clipped = "return arguments[0].filter((it) => it.scrollWidth > it.clientWidth + 1)"
    assert [it.get_attribute("outerHTML") for it in page.js(clipped, names)] == []
    assert page.js("return document.documentElement.scrollWidth <= innerWidth")
