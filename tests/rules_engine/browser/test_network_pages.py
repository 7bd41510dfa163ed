"""Games on the network in real browsers, each with a profile of its own."""

import contextlib
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver import Keys

from tests.browsers import start_chromium
from tests.rules_engine.browser.devices import Device, hosted, scanned
from tests.rules_engine.browser.driving import DESKTOP, LOOK_AWAY, PATIENCE, PHONE, Page
from tests.rules_engine.browser.positions import texts
from tests.rules_engine.helpers import invoke
from tests.support import ROOT, program, until

TABLET = (768, 1024)
#: Few cards, for a short game.
DECK = """name,type,color,shape,points,count
tube,pipe,red,bend,200,7
blue tee,pipe,blue,tee,200,6
""" + "".join(f"{it},{it},,,,1\n" for it in ("swap", "steal", "draw", "hacksaw"))
#: What a player who wants the game to move on would tap, the most urgent first.
NEXT_TAP = """if (document.body.dataset.busy !== 'false') return null;
    const choices = document.querySelector('dialog[open]') ? ['dialog:not(.ending) .go'] : [
        '.guess', '#choices .offer.go', '.place', '.grip', '.lit.offer',
        '.landing[aria-label^=Tram]', '.seat-offer', '.held .offer'];
    return choices.find((it) => document.querySelector(it));"""
WINNERS = "return document.querySelector('[data-winners]')?.dataset.winners"
#: On a phone, the picture beside the line gives way only to several buttons.
HAS_PICTURE = """return document.querySelectorAll('#choices > *').length > 1 ||
    getComputedStyle(document.querySelector('#lesson')).display !== 'none'"""
#: The buttons in front that lie under the bars at the top, or below the window.
COVERED = """const bars = document.querySelector('#bars').getBoundingClientRect();
    const front = document.querySelector('dialog[open]') ?? document.querySelector('#game');
    return [...front.querySelectorAll('button:not(#bars *)')].filter((it) => {
        const box = it.getBoundingClientRect();
        return box.height && (box.top < bars.bottom || box.bottom > innerHeight);
    }).map((it) => it.outerHTML.slice(0, 100))"""
#: A notice that went between aiming and touching would move the button from under the finger.
KEEP_NOTICES = """const plain = setTimeout;
    window.setTimeout = (then, ms) => (ms === 10000 ? 0 : plain(then, ms));"""
#: Until `release()`, a move that is being shown stands still: its pauses are the short timers.
HOLD_MOVE = """const [plain, held] = [setTimeout, (window.held = [])];
    window.setTimeout = (then, ms) => (ms < 100 ? held.push(then) : plain(then, ms));
    window.release = () => {
        window.setTimeout = plain;
        for (const then of held) then();
    };"""
#: Until `openGate()`, the page's requests wait, as on a slow network.
GATE = """const plain = fetch, gate = new Promise((open) => {
        window.openGate = () => { window.fetch = plain; open(); };
    });
    window.fetch = async (...request) => { await gate; return plain(...request); };"""
#: The pictures in a question that reach out of their card.
OVERFLOWING = """return [...document.querySelectorAll('.change .avatar')].filter((it) => {
        const [own, card] = [it, it.closest('.change > div')].map((e) => e.getBoundingClientRect());
        return own.left < card.left || own.right > card.right;
    }).length"""


class Screen(Page):
    """A page that may have nothing to tap, since it is another device's turn."""

    def __init__(self, *values, **options):
        super().__init__(*values, **options)
        self.js(KEEP_NOTICES)

    def settle(self):
        until(
            lambda: self.js("return !window.awaitsClick && document.body.dataset.busy == 'false'")
        )

    def shows(self, selector, words=""):
        script = "return document.querySelector(arguments[0])?.textContent.includes(arguments[1])"
        until(lambda: self.js(script, selector, words))
        self.measure("")

    def sit(self, seat, name, face):
        self.tap(f"#seat-{seat}")
        self.type(name)
        self.tap(".faces button", face - 1)
        self.tap("dialog .go")
        self.shows(f"#seat-{seat}[data-state=mine]", name)

    def type(self, words):
        self.browser.find_element("css selector", "dialog input").send_keys(words)

    def has_heard(self, action):
        """Do something at another device, and wait until this page has dealt with it."""
        self.js("performance.clearResourceTimings()")
        action()
        until(lambda: self.js("return performance.getEntriesByName(origin + '/state').length"))
        self.settle()

    def step(self):
        """Return whether there was anything to tap."""
        if selector := self.js(NEXT_TAP):
            self.tap(selector)
        return bool(selector)

    @contextlib.contextmanager
    def asleep(self):
        """As a phone with its screen off: no network, and no script runs."""
        network = {"latency": 0, "downloadThroughput": -1, "uploadThroughput": -1}
        self.tell("Network.enable", {})
        self.tell("Network.emulateNetworkConditions", network | {"offline": True})
        self.tell("Page.setWebLifecycleState", {"state": "frozen"})
        yield
        self.tell("Page.setWebLifecycleState", {"state": "active"})
        self.tell("Emulation.setFocusEmulationEnabled", {"enabled": True})
        self.tell("Network.emulateNetworkConditions", network | {"offline": False})


def turns(file):
    return len(json.loads(file.read_text())["turns"])


def game_flags(game, folder, seats):
    (folder / "deck.csv").write_text(DECK)
    deck = ("--deck", folder / "deck.csv") if game == "plumbs" else ()
    return ("--seats", seats, "--seed", 3, "--pause", 10, "--save", folder / "game.json", *deck)


def recorded_winners(game, file):
    return ",".join(map(str, json.loads(invoke(game, "replay", file, "--json").stdout)["winners"]))


def play_a_whole_game(game, folder, where):
    """A phone with one seat and a tablet with two, and the host's page as the public table."""
    file, flags = folder / "game.json", game_flags(game, folder, "human,greedy,human,human")
    with contextlib.ExitStack() as stack:
        table = stack.enter_context(hosted(game, *flags, where=where))
        browsers = (
            stack.enter_context(start_chromium(f"--accept-lang={it}")) for it in ("en", "fr", "en")
        )
        host = Screen(next(browsers), table.host_link, DESKTOP)
        host.browser.save_screenshot(folder / "host.png")
        link = scanned(folder / "host.png")
        phone, tablet = Screen(next(browsers), link, PHONE), Screen(next(browsers), link, TABLET)
        assert [it.text(".advice").split()[0] for it in (phone, tablet)] == ["Touche", "Tap"]
        phone.sit(1, "Zoé", 4)
        tablet.sit(3, "Léo", 1)
        tablet.sit(4, "Mia", 2)
        host.shows("#seat-4", "Mia")
        host.tap("#start")

        def play(pages, is_done):
            def advance():
                for page in pages:
                    page.step()
                assert not host.count(".held[aria-label], button.coin, .offer")
                return is_done()

            deadline = time.monotonic() + 5 * PATIENCE
            while not advance():
                assert time.monotonic() < deadline

        play([phone], lambda: turns(file) >= 1)
        with phone.asleep():
            play([tablet], lambda: turns(file) >= 4)
        play([phone], lambda: turns(file) >= 5)
        tablet.browser.refresh()
        play([phone, tablet], lambda: all(it.js(WINNERS) for it in (host, phone, tablet)))
        assert {it.js(WINNERS) for it in (host, phone, tablet)} == {recorded_winners(game, file)}
        assert [it.count("[data-does=again]") for it in (phone, tablet)] == [0, 0]
        assert phone.text(".standings .name") == "Zoé"
        assert [it for it in phone.errors() if "ERR_INTERNET_DISCONNECTED" not in it] == []
        assert host.errors() == tablet.errors() == []
        return link, phone.js("return isSecureContext")


@pytest.mark.thorough
def test_a_whole_game_of_plumbs_on_three_devices(tmp_path):
    play_a_whole_game("plumbs", tmp_path, ("--host", "127.0.0.1"))


@pytest.mark.thorough
def test_a_whole_game_of_plouf_party_on_a_private_address_in_a_network_namespace(tmp_path):
    """Browsers count loopback as a secure context, and a home network as none."""
    setup = f'{program("ip")} link set lo up && ip address add 192.168.77.2/24 dev lo && exec "$@"'
    inside = [program("unshare"), "--map-root-user", "--net", "sh", "-c", setup, "sh"]
    if subprocess.run([*inside, "true"], check=False).returncode:
        pytest.skip("this user may not make a network namespace")
    program("chromium"), program("zbarimg")
    module = "tests.rules_engine.browser.test_network_pages"
    done = subprocess.run(
        [*inside, sys.executable, "-m", module, tmp_path], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    link, is_secure = done.stdout.split()
    assert link.startswith("http://192.168.77.2:") and is_secure == "False"


def test_a_phone_keeps_its_seat_over_a_restart_until_the_host_hands_it_on(tmp_path):
    flags = game_flags("plumbs", tmp_path, "human,human")
    with start_chromium() as browser:
        with hosted("plumbs", *flags) as table:
            phone, host = Screen(browser, table.join_link, PHONE), Device(table.host_link)
            phone.tap("#seat-1")
            phone.type("Z")
            host.send("renew")
            phone.shows("body > p", "scan the QR code")
            phone = Screen(browser, link := host.frame["room"]["link"], PHONE)
            phone.tap("#seat-1")
            phone.type("o")
            for route, fields in (
                ("assign", {"kind": "random"}),
                ("remove", {"seat": 3}),
                ("start", {}),
            ):
                phone.has_heard(lambda route=route, fields=fields: host.send(route, **fields))
            phone.type("é" + Keys.ENTER)
            phone.shows(".held .offer")
            for selector in ("[data-does=rules]", "[data-does=home]"):
                assert not phone.js("return document.querySelector('#turn').offsetHeight")
                phone.tap(selector)
                assert browser.find_element("id", "turn").text == "Your turn, Zoé!"
                phone.tap("dialog > .go" if phone.count("dialog[open]") else "#go-on")
            phone.tap(".held .offer")
            phone.has_heard(lambda: Device(link))
            assert phone.count(".chosen") == 1, "another device's arrival must not undo a choice"
        phone.shows("#notice", "connection is lost")
        with hosted("plumbs", *flags, port=table.port) as restarted:
            assert restarted.join_link == link
            phone.shows("#notice[hidden]")
            until(lambda: phone.count(".held .offer") and not phone.count(".chosen"))
            host.send("state")
            host.send("assign", seat=1, kind="human", device=1)
            phone.shows("#notice", "The seat of Zoé has gone to another screen.")
            until(lambda: not phone.count(".held[aria-label]"))
            until(lambda: phone.js(COVERED) == [])
            host.send("assign", seat=2, kind="human", device=Device(link).frame["room"]["device"])
            phone.tap(".join")
            phone.tap("dialog .go")
            phone.shows("#lasting", "You play in the next game!")
            assert [it["name"] for it in host.send("state")["room"]["waiting"]] == ["Zoé"]


@pytest.mark.thorough
def test_the_host_arranges_the_seats_and_hands_one_to_a_robot(tmp_path):
    flags = game_flags("plouf", tmp_path, "human,random")
    with hosted("plouf", *flags) as table, start_chromium() as browser:
        host, guest = Screen(browser, table.host_link), Device(table.join_link)
        guest.send("sit", seat=1, name="Zoé", face=1)
        host.shows("#seat-1", "Zoé")
        for selector in ("#add-person", "#add-bot", "#seat-2", "dialog [data-does=less]"):
            host.tap(selector)
        host.tap(".variant", 1)
        host.tap("#start")
        assert guest.send("state")["seats"] == ["human", "human", "random"]
        assert guest.frame["variant"] != "classic"
        for selector in ("[data-does=home]", "#seat-1", "[data-choice=greedy]", "#go-on"):
            host.tap(selector)
        host.shows("#notice", "A robot now plays for Zoé.")
        host.shows("#line", "Nobody sits in the seat of Player 2 yet.")
        host.tap("#choices .go")
        host.tap("#seat-2")
        host.tap("dialog .go")
        host.shows("dialog .secret")
        assert guest.send("state")["room"]["holders"] == [0, 1, 0]
        host.tap("dialog .go")

        (latecomer := Device(table.join_link)).send("sit", name="Mia", face=5)
        host.shows("#lasting", "Waiting for a seat: Mia.")
        host.tap("#bar [data-does=home]")

        def shows_both_online():
            """These devices do not poll, so each counts as online for a short while only."""
            guest.send("state"), latecomer.send("state")
            host.keys(Keys.ESCAPE)
            host.tap("#seat-3")
            return texts(host, "[data-choice^=screen]")[1:] == ["ZoéOnline", "MiaOnline"]

        until(shows_both_online)
        host.tap("[data-choice=screen-1]")
        assert guest.send("state")["seats"][2] == "random"
        host.tap(".question .go")
        host.shows(".sitting h2", "Who are you?")
        host.type("Papa" + Keys.ENTER)
        until(lambda: guest.send("state")["names"] == ["Zoé", "", "Papa"])
        assert host.errors() == []


def test_a_latecomer_types_through_the_ending_and_a_double_enter_seats_her_once(tmp_path):
    flags = game_flags("plouf", tmp_path, ",".join(["human"] * 5))
    with hosted("plouf", *flags) as table, start_chromium() as browser:
        host = Device(table.host_link)
        for seat in range(1, 6):
            host.send("sit", seat=seat, name=f"Child {seat}", face=seat)
        host.send("start")
        phone = Screen(browser, table.join_link, PHONE)
        phone.shows("#lasting", "Screen 2")
        phone.js(GATE)
        while not host.send("act", option=host.ask("hint")).get("end"):
            phone.has_heard(lambda: phone.js("openGate()"))
            phone.js(GATE)
        phone.js(HOLD_MOVE)
        phone.js("openGate()")
        until(lambda: phone.js("return held.length"))
        phone.js("const join = document.querySelector('.join'); join.focus(); join.click()")
        phone.type("Mi")
        phone.js("release()")
        phone.settle()
        assert phone.count("dialog.sitting[open]") == 1

        phone.js(GATE)
        webdriver.ActionChains(browser).send_keys("a", Keys.ENTER, Keys.ENTER).perform()
        assert phone.count("dialog.sitting[open]") == 0
        phone.js("openGate()")
        phone.shows("#lasting", "You play in the next game!")
        assert [it["name"] for it in host.send("state")["room"]["waiting"]] == ["Mia"]

        page = Screen(browser, table.host_link, PHONE)
        page.tap("[data-does=again]")
        assert (page.count(".party .avatar"), page.measure(OVERFLOWING)) == (6, 0)
        page.tap(".question .go")
        assert host.send("state")["names"][5] == "Mia"


@contextlib.contextmanager
def webkit():
    """WebKitGTK, which is Safari's engine, on a virtual screen."""
    driver = program("WebKitWebDriver")
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}", "LANGUAGE": "en"}
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(next(Path("/usr/lib").glob("*/webkit*/MiniBrowser")))
            options.add_argument("--automation")
            service = webdriver.WebKitGTKService(driver, env=os.environ | display)
            with webdriver.WebKitGTK(options, service) as browser:
                browser.set_window_rect(0, 0, 450, 820)
                yield browser
        finally:
            screen.terminate()


@pytest.mark.thorough
@pytest.mark.filterwarnings("ignore:setting remote_server_addr")
@pytest.mark.parametrize(
    ("game", "seats"), [("plouf", "human,greedy,greedy"), ("plumbs", "human,greedy")]
)
def test_a_whole_game_in_webkit(tmp_path, game, seats):
    def click(selector):
        """Return whether it worked; the element may be missing, moving or just replaced."""
        with contextlib.suppress(WebDriverException):
            browser.execute_script(LOOK_AWAY)
            browser.find_element("css selector", selector).click()
            return True
        return False

    flags = game_flags(game, tmp_path, seats)
    with hosted(game, *flags) as table, webkit() as browser:
        host, js = Device(table.host_link), browser.execute_script
        browser.get(table.join_link)
        js("window.faults = []; console.error = onerror = (it) => faults.push(String(it))")
        until(lambda: click("#seat-1") and browser.find_elements("css selector", "dialog input"))
        browser.find_element("css selector", "dialog input").send_keys("Zoe")
        until(lambda: host.send("state")["names"][0] or (click("dialog .go") and None))
        host.send("start")
        deadline = time.monotonic() + 5 * PATIENCE
        while not js(WINNERS):
            assert time.monotonic() < deadline
            if selector := js(NEXT_TAP):
                assert js(HAS_PICTURE)
                click(selector)
            else:
                until(lambda: js(WINNERS) or js(NEXT_TAP))
        assert js(WINNERS) == recorded_winners(game, tmp_path / "game.json")
        assert js("return document.querySelector('.standings .name').textContent") == "Zoe"
        assert js("return faults") == []


if __name__ == "__main__":
    print(*play_a_whole_game("plouf", Path(sys.argv[1]), ("--network",)))
