"""The customiser or `preview.html` in a browser, used as a person does."""

import base64
import io
from contextlib import contextmanager

import numpy as np
from PIL import Image
from selenium.webdriver import Keys
from selenium.webdriver.support.ui import WebDriverWait


def differing(one, other):
    """How many pixels of two pictures differ to the eye."""
    return int((np.abs(one - other).max(axis=2) > 25).sum())


#: Drawing without a graphics card takes most of a test's time.
_DRAW_WHEN_WATCHED = """for (const name of ["drawElements", "drawArrays"]) {
  const draw = WebGL2RenderingContext.prototype[name];
  WebGL2RenderingContext.prototype[name] = function (...values) {
    if (window.isWatched) draw.apply(this, values);
  };
}"""

_HOLD_BACK = """const [route, plain] = [arguments[0], window.fetch];
const released = new Promise((release) => ((window.releases ??= {})[route] = release));
window.fetch = async (address, request) => {
  if (address === route) await released;
  return plain(address, request);
};"""


class Page:
    def __init__(self, browser, downloads):
        self.browser, self.js, self.downloads = browser, browser.execute_script, downloads
        allowed = {"behavior": "allow", "downloadPath": str(downloads)}
        browser.execute_cdp_cmd("Browser.setDownloadBehavior", allowed)
        self.resize(1280, 800)
        self.prefer("en-GB")

    def __getitem__(self, selector):
        return self.browser.find_element("css selector", selector)

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def resize(self, width, height):
        screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)

    def prefer(self, languages):
        asked = {"userAgent": "Chromium", "acceptLanguage": languages}
        self.browser.execute_cdp_cmd("Emulation.setUserAgentOverride", asked)

    def draw_only_pictures(self):
        """From now on, this browser paints a 3D view only for `picture`."""
        source = {"source": _DRAW_WHEN_WATCHED}
        self.browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", source)

    def texts(self, selector):
        return [" ".join(it.get_property("innerText").split()) for it in self.all(selector)]

    def until(self, condition):
        return WebDriverWait(self.browser, 120, 0.05).until(lambda _: condition())

    def settle(self):
        self.until(lambda: self.js("return !document.querySelector('progress:not([hidden])')"))

    def open(self, address):
        self.browser.get(address)
        self.settle()

    def unfolded(self, selector):
        for summary in self.all(f"details:not([open]):has({selector}) summary"):
            summary.click()
        return self[selector]

    def type(self, selector, text):
        self.unfolded(selector).send_keys(Keys.CONTROL + "a", Keys.NULL, text or Keys.DELETE)

    def paste(self, selector, text):
        """In one edit, so that the page cannot ask about a part of it."""
        self.unfolded(selector).send_keys(Keys.CONTROL + "a")
        self.browser.execute_cdp_cmd("Input.insertText", {"text": text})

    @contextmanager
    def holding_back(self, route):
        """Requests to this route wait until the block ends, or until what it gives is called."""

        def release():
            self.js("releases[arguments[0]]()", route)

        self.js(_HOLD_BACK, route)
        yield release
        release()

    def enter(self, selector, text):
        self.type(selector, text)
        self.settle()

    def click(self, selector):
        self.unfolded(selector).click()
        self.settle()

    def choose_file(self, setting, path):
        picker = self[f"[data-setting='{setting}'] [type=file]"]
        picker.send_keys(str(path))
        # The page empties it once it has read the file. The name may be that of the file before.
        self.until(lambda: not picker.get_property("value"))
        self.settle()
        shown = self[f"[data-setting='{setting}'] .file-name"]
        assert shown.get_attribute("textContent") == path.name

    def drop(self, path):
        """Drag a file or a folder from the desktop onto the page's heading."""
        data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
        for step in ("dragEnter", "dragOver", "drop"):
            event = {"type": step, "x": 20, "y": 20, "data": data}
            self.browser.execute_cdp_cmd("Input.dispatchDragEvent", event)

    def too_small(self):
        """The visible controls that are lower than a finger needs."""
        return self.js(
            """const controls = "button, summary, select, a, label:has(input), input:not([type])";
            return [...document.querySelectorAll(controls)]
                .filter((it) => it.checkVisibility() && it.getBoundingClientRect().height < 44)
                .map((it) => it.outerHTML);"""
        )

    def download(self, selector, name):
        self.click(selector)
        # Chromium claims the name with an empty file, just before it moves the download there.
        file = self.downloads / name
        self.until(lambda: file.exists() and file.stat().st_size)
        return file

    @property
    def command(self):
        return self["#command"].get_attribute("textContent")

    def is_in_sight(self, selector):
        """Whether its top and its bottom are on the screen, with nothing over them."""
        return self.js(
            """const element = arguments[0], box = element.getBoundingClientRect();
            return box.height > 0 && [box.top + 2, box.bottom - 2].every((y) =>
                element.contains(document.elementFromPoint(box.x + box.width / 2, y)));""",
            self[selector],
        )

    def picture(self):
        self.settle()
        self.js("window.isWatched = true; viewer.redraw()")
        self.until(lambda: self.js("return !viewer.frame"))
        address = self.js("window.isWatched = false; return viewer.canvas.toDataURL()")
        data = base64.b64decode(address.split(",")[1])
        return np.array(Image.open(io.BytesIO(data)), int)

    def errors(self):
        """A refusal, and a server that a test has stopped, are not the page's errors."""
        expected = ("status of 422", "net::ERR_")
        logged = (entry["message"] for entry in self.browser.get_log("browser"))
        return [message for message in logged if not any(it in message for it in expected)]
