"""The customiser's routes in this process, asked as the page asks them."""

import base64
import contextlib
import io

from parts.building.builder import Builder
from parts.building.cache import Cache
from parts.customiser.app import create_app
from parts.customiser.build_queue import BuildQueue
from parts.customiser.opening import OpenKits
from parts.customiser.uploads import Uploads
from rules_engine.files.paths import cache_folder


class Client:
    def __init__(self, app):
        self.http, self.form = app.test_client(), {}

    def open(self, files):
        """The answer to sending these files, by name. Later requests are for what it opened."""
        sent = [(io.BytesIO(data), name) for name, data in files.items()]
        answer = self.http.post("/open", data={"file": sent}).json
        if "form" in answer:
            settings = {}
            for control, text in answer["form"].items():
                name, _, part = control.partition(".")
                if text and part != "blank":
                    settings[name] = {**settings.get(name, {}), part: text} if part else text
            self.form = {"settings": settings, "files": answer["files"], "kit": answer["token"]}
        return answer

    def post(self, route, **more):
        return self.http.post(route, json=self.form | more)

    def spare(self, *parts, **more):
        """Its files by name, and its warnings."""
        answer = self.post("/spare", parts=parts, **more).json
        assert "plates" in answer, answer
        files = (file for plate in answer["plates"] for file in plate["files"])
        return {it["name"]: base64.b64decode(it["data"]) for it in files}, answer["warnings"]


@contextlib.contextmanager
def customiser():
    with (
        Builder(Cache(cache_folder()), 0) as builder,
        contextlib.closing(Uploads({})) as uploads,
        contextlib.closing(OpenKits()) as kits,
    ):
        yield Client(create_app({}, 80, BuildQueue(builder), uploads, kits=kits))
