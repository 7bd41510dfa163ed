"""A real server, and real Chromium that plays on it by clicking."""

import contextlib

from selenium.webdriver import ActionChains

from tests.browsers import served
from tests.support import until

PHONE, DESKTOP = (360, 700), (1280, 760)
#: How many seconds anything may take on a machine that is busy with other tests.
PATIENCE = 90
#: Makes a script answer with the first true value of its body, which is quicker than asking again.
EVENTUALLY = """const done = arguments[arguments.length - 1], test = () => {{ {} }};
    (function look() {{ const found = test(); found ? done(found) : setTimeout(look, 5); }})();"""
#: The last tap has arrived, nothing is under way, and a person is being asked something.
SETTLE = EVENTUALLY.format("""
    return !window.awaitsClick && document.body.dataset.busy === 'false' &&
        !!document.querySelector('dialog[open], #game:not([hidden]) .offer, #lobby:not([hidden]) *')
""")
#: The page fits its text, its board and its bars a frame after it has drawn them.
LAID_OUT = """const frame = () => new Promise(requestAnimationFrame);
    document.fonts.ready.then(frame).then(frame).then(frame).then(arguments[0]);"""
#: A touch somewhere else, after which a tap is no repeat however soon it comes.
LOOK_AWAY = "dispatchEvent(new PointerEvent('pointerdown', {isPrimary: true, clientX: -999}));"
#: The middle of an element, once it has come to rest and a finger there would touch it.
AIM = EVENTUALLY.format("""
    const element = document.querySelectorAll(arguments[0])[arguments[1]];
    const carriesIt = ({effect}) => effect.target.contains(element) &&
        effect.getTiming().iterations !== Infinity;
    if (!element || document.getAnimations().some(carriesIt)) return false;
    element.scrollIntoView({block: 'nearest', inline: 'nearest'});
    const box = element.getBoundingClientRect();
    const point = [box.x + box.width / 2, box.y + box.height / 2];
    window.awaitsClick = arguments[2];
    addEventListener('click', () => { window.awaitsClick = false; }, {capture: true, once: true});
    return element.contains(document.elementFromPoint(...point)) && point;
""")


@contextlib.contextmanager
def serving(game, *flags, port=0):
    """Gives the address."""
    with served(game, "play", *flags, port=port) as server:
        yield server.address


class Page:
    def __init__(self, browser, address, size=DESKTOP, *, calm=True):
        self.browser, self.js, self.tell = browser, browser.execute_script, browser.execute_cdp_cmd
        browser.set_script_timeout(PATIENCE)
        self.point = (0, 0)
        self.resize(size)
        motion = {"name": "prefers-reduced-motion", "value": "reduce" if calm else ""}
        self.tell("Emulation.setEmulatedMedia", {"features": [motion]})
        browser.get("about:blank")
        self.errors()
        browser.get(address)
        self.settle()

    def resize(self, size):
        """A phone is touched, and a desktop clicked."""
        self.is_touched = min(size) < 500
        screen = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False}
        self.tell("Emulation.setDeviceMetricsOverride", screen)
        self.tell("Emulation.setTouchEmulationEnabled", {"enabled": self.is_touched})

    def settle(self):
        self.browser.execute_async_script(SETTLE)

    def measure(self, script, *values):
        """As `js`, once the layout has come to rest."""
        self.browser.execute_async_script(LAID_OUT)
        return self.js(script, *values)

    def until(self, condition):
        return until(condition, PATIENCE, self.errors)

    def count(self, selector):
        return self.js("return document.querySelectorAll(arguments[0]).length", selector)

    def text(self, selector):
        return self.js("return document.querySelector(arguments[0]).textContent", selector)

    def fonts(self, selector):
        """Those that the browser really drew an element's text in."""
        root = self.tell("DOM.getDocument", {})["root"]["nodeId"]
        self.tell("CSS.enable", {})
        node = self.tell("DOM.querySelector", {"nodeId": root, "selector": selector})
        drawn = self.tell("CSS.getPlatformFontsForNode", node)["fonts"]
        return {font["postScriptName"] for font in drawn}

    def aim(self, selector, index=0, *, is_tap=False):
        return self.browser.execute_async_script(AIM, selector, index, is_tap)

    def press(self, selector, index=0, *, is_tap=False):
        self.point = self.aim(selector, index, is_tap=is_tap)
        self.js(LOOK_AWAY)
        self._finger("touchStart", "mousePressed")

    def release(self):
        self._finger("touchEnd", "mouseReleased")

    def _finger(self, touch, mouse):
        point = dict(zip("xy", self.point, strict=True))
        if self.is_touched:
            points = [point] if touch == "touchStart" else []
            self.tell("Input.dispatchTouchEvent", {"type": touch, "touchPoints": points})
        else:
            click = {"type": mouse, "button": "left", "clickCount": 1}
            self.tell("Input.dispatchMouseEvent", click | point)

    def tap(self, selector, index=0):
        self.press(selector, index, is_tap=True)
        self.release()
        self.settle()

    def keys(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()
        self.settle()

    def errors(self):
        return [entry["message"] for entry in self.browser.get_log("browser")]
