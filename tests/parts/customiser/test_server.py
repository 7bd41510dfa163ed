import http.client
import json
import os
import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from parts.customiser.app import create_app
from parts.customiser.builder import LONGEST_QUEUE, Builder
from parts.settings.registry import SETTINGS
from parts.workshop.cache import Cache
from parts.workshop.workshop import Workshop
from tests.support import run


def ask(server, path, body=None, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=120)
    headers = {"Content-Type": "application/json"} | headers
    connection.request("GET" if body is None else "POST", path, body and json.dumps(body), headers)
    response = connection.getresponse()
    return response.status, response.read().decode()


def test_the_form_has_every_setting_but_the_files(server):
    page = ask(server, "/")[1]
    shown = {name for name in SETTINGS if f'data-setting="{name}"' in page}
    assert shown == set(SETTINGS) - {"lid_font", "deck"}


@pytest.mark.parametrize(
    "headers", [{"Host": "example.test"}, {"Origin": "http://example.test"}, {"Origin": "null"}]
)
def test_foreign_hosts_and_origins_are_refused(server, headers):
    assert (
        ask(server, "/", **headers)[0]
        == ask(server, "/view", {"settings": {}}, **headers)[0]
        == 403
    )


def test_it_listens_on_one_address_only(server):
    # Another loopback address, which a server on all addresses would answer.
    with pytest.raises(OSError):
        socket.create_connection(("127.0.0.2", server.port), timeout=2)


@pytest.mark.parametrize(
    "name", ["lid_font", "Lid-Font", "deck", "output", "config", "profile", "zip"]
)
def test_no_request_can_name_a_file(server, tmp_path, name):
    (tmp_path / "file").write_text("private")
    status, text = ask(server, "/kit", {"settings": {name: str(tmp_path / "file")}})
    assert status == 422 and ("takes no file" in text or "unknown setting" in text)


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("/view", {"settings": {"lid_text": "x" * 40_000}}, 413),
        ("/view", {"settings": []}, 400),
        ("/view", [1], 400),
        ("/shared/..%2Fviewer.py", None, 404),
        ("/static/../app.py", None, 404),
    ],
)
def test_bad_requests_get_a_clear_refusal(server, path, body, status):
    answer = ask(server, path, body)
    assert answer[0] == status and json.loads(answer[1])["errors"][""]


@pytest.mark.parametrize(
    ("settings", "fields"),
    [
        ({"scale": "9", "bed": "big"}, {"scale", "bed"}),
        ({"scale": "1.5"}, {"scale"}),
        ({"printer": "voron-0"}, {"scale"}),
        ({"printer": "voron-0", "style": "kids"}, {"printer"}),
        ({"nozzle": "0.2", "layer_height": "0.3"}, {"layer_height"}),
        ({"lid_text": "李"}, {"lid_text"}),
        ({"color_name": {"red": "李"}}, {"color_name"}),
    ],
)
def test_each_refusal_belongs_to_its_field(server, settings, fields):
    assert set(json.loads(ask(server, "/view", {"settings": settings})[1])["errors"]) == fields


def test_a_new_lid_text_sends_only_the_lid(server):
    loaded = list(json.loads(ask(server, "/view", {"settings": {}})[1])["meshes"])
    answer = json.loads(
        ask(server, "/view", {"settings": {"lid_text": "Al's"}, "loaded": loaded})[1]
    )
    assert len(loaded) == 34 and len(answer["meshes"]) == 1
    assert ' --lid-text "Al\'s" ' in answer["command"]


def test_a_long_queue_is_refused_and_a_failed_build_is_survived(monkeypatch):
    go, workshop = threading.Event(), Workshop(Cache(None), 0)

    def failing(recipes):
        go.wait(30)
        raise MemoryError

    app = create_app({}, 80, Builder(workshop))
    monkeypatch.setattr(workshop, "meshes", failing)

    def status():
        return app.test_client().post("/view", json={"settings": {}}).status_code

    with ThreadPoolExecutor(LONGEST_QUEUE + 1) as pool:
        answers = as_completed([pool.submit(status) for _ in range(LONGEST_QUEUE + 1)])
        assert next(answers).result() == 503
        go.set()
        assert {answer.result() for answer in answers} == {500}
    monkeypatch.setattr(workshop, "meshes", lambda recipes: {})
    assert status() == 200


def test_a_port_in_use_is_named(server):
    done = run("generate-parts", "--serve", "--port", server.port)
    assert done.returncode == 1 and f"port {server.port}: address already in use" in done.stderr


def test_ctrl_c_leaves_no_process_and_no_temporary_file(serving, tmp_path_factory):
    temporary = tmp_path_factory.mktemp("t")
    with serving(TMPDIR=str(temporary)) as server:
        assert ask(server, "/view", {"settings": {"game": "plumbs", "lid_text": "Bye"}})[0] == 200
        os.killpg(server.process.pid, signal.SIGINT)
        # The pipes close only when every process that shares them has gone.
        assert server.process.communicate(timeout=60) == ("", "")
        assert server.process.returncode == 0
    assert not list(temporary.iterdir())


def test_no_cache_stores_nothing(serving, tmp_path):
    with serving("--no-cache", "--jobs", "1", PLOUF_CACHE_DIR=str(tmp_path)) as server:
        assert ask(server, "/view", {"settings": {"game": "plumbs"}})[0] == 200
    assert not list(tmp_path.iterdir())
