import http.client
import json
import os
import re
import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from parts.building.builder import Builder
from parts.building.cache import Cache
from parts.customiser.app import create_app
from parts.customiser.build_queue import LONGEST_QUEUE, BuildQueue
from parts.customiser.uploads import LARGEST_UPLOAD, MOST_KEPT, Uploads
from parts.settings.registry import SETTINGS
from parts.storage.unpacking import LARGEST_KIT
from tests.browsers import served
from tests.support import run


def ask(server, path, body=None, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=120)
    headers = {"Content-Type": "application/json"} | headers
    connection.request("GET" if body is None else "POST", path, body and json.dumps(body), headers)
    response = connection.getresponse()
    return response.status, response.read().decode()


def test_the_form_has_every_setting(server):
    page = ask(server, "/")[1]
    shown = {name for name in SETTINGS if f'data-setting="{name}"' in page}
    assert shown == set(SETTINGS)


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
    "name", ["lid_font", "Lid-Font", "lid_picture", "deck", "output", "config", "profile", "zip"]
)
def test_no_request_can_name_a_file(server, tmp_path, name):
    (tmp_path / "file").write_text("private")
    status, text = ask(server, "/kit", {"settings": {name: str(tmp_path / "file")}})
    assert status == 422 and ("takes no file" in text or f"Unknown value '{name}'" in text)


def test_a_token_is_no_path_and_only_the_latest_files_are_kept(tmp_path):
    (tmp_path / "deck.csv").write_text("private")
    uploads = Uploads({})
    tokens = [uploads.add("../../deck.csv", bytes([n])) for n in range(MOST_KEPT + 1)]
    latest = uploads.find(tokens[-1])
    assert latest.name == "deck.csv" and len(list(latest.path.parent.iterdir())) == MOST_KEPT
    assert uploads.find(tokens[0]) is uploads.find(str(tmp_path / "deck.csv")) is None
    uploads.close()
    assert not latest.path.parent.exists()


def test_a_file_over_the_limit_is_refused_before_it_is_read(server):
    status, text = ask(server, "/file", [1], **{"Content-Length": str(LARGEST_UPLOAD + 1)})
    assert status == 413 and "50,000,000 bytes" in text
    status, text = ask(server, "/open", [1], **{"Content-Length": str(LARGEST_KIT + 1)})
    assert status == 413 and "300,000,000 bytes" in text


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("/view", {"settings": {"lid_text": "x" * 40_000}}, 413),
        ("/view", {"settings": []}, 400),
        ("/view", [1], 400),
        ("/view", {"files": {"scale": {}}}, 400),
        ("/view", {"files": {"deck": "deck.csv"}}, 400),
        ("/test-sheet/scale", {"settings": {}}, 404),
        ("/shared/..%2Fviewer.py", None, 404),
        ("/static/../app.py", None, 404),
    ],
)
def test_bad_requests_get_a_clear_error(server, path, body, status):
    answer = ask(server, path, body)
    assert answer[0] == status and json.loads(answer[1])["errors"][""]


@pytest.mark.parametrize(
    ("settings", "fields"),
    [
        ({"scale": "9", "bed": "big"}, {"scale", "bed"}),
        ({"scale": "1.5"}, {"scale"}),
        ({"scale": "1.5", "lid_text": "李", "spools": "Moss"}, {"scale", "lid_text", "spools"}),
        # Nothing is wrong with the second, unless the first is left out.
        ({"bed": "big", "scale": "1.5"}, {"bed"}),
        ({"nozzle": "wide", "layer_height": "0.32"}, {"nozzle"}),
        ({"spools": "white,Moss", "assign": {"red": "white"}}, {"spools"}),
        ({"printer": "voron-0"}, {"scale"}),
        ({"printer": "voron-0", "style": "kids"}, {"printer"}),
        ({"nozzle": "0.2", "layer_height": "0.3"}, {"layer_height"}),
        ({"lid_text": "李"}, {"lid_text"}),
        ({"color_name": {"red": "李"}}, {"color_name"}),
        ({"format": ""}, {"format"}),
        ({"printer": "zzzz"}, {"printer"}),
        ({"lid_font": "No Such Sans"}, {"lid_font"}),
        ({"style": "kids", "nozzle": "0.6"}, {"nozzle"}),
        ({"style": "kids", "pool": "square"}, {"pool"}),
        ({"game": "plumbs", "bed": "60x60"}, {"bed"}),
        ({"game": "plumbs", "back_offset": "1"}, {"back_offset"}),
    ],
)
def test_each_error_belongs_to_its_field_and_names_no_flag(server, settings, fields):
    errors = json.loads(ask(server, "/view", {"settings": settings})[1])["errors"]
    assert set(errors) == fields
    assert not re.search(r"--|\b(lid|layer|color|back)-|TOML|''", " ".join(errors.values()))


@pytest.mark.parametrize(
    ("settings", "offered"),
    [
        ({"format": ""}, ["Set “Formats” to STL and 3MF"]),
        ({"style": "kids", "nozzle": "0.6"}, ["Set “Nozzle” to 0.4 mm", "Set “Style” to Animals"]),
        # A wider nozzle would take that layer, but the kids would refuse it.
        ({"style": "kids", "layer_height": "0.32"}, ["Set “Layer height” to 0.3 mm"]),
        ({"bed": "220"}, ["Set “Bed” to 220x220"]),
        (
            {"nozzle": "0.25", "layer_height": "0.32"},
            ["Set “Layer height” to 0.18 mm", "Set “Nozzle” to 0.45 mm"],
        ),
        # The black spool is missing whatever the scale is.
        ({"scale": "0.1", "details": "eyes", "spools": "white"}, ["Set “Scale” to 0.75"]),
        ({"scale": "0.1"}, ["Set “Scale” to 0.75"]),
        ({"scale": "9", "bed": "400x400"}, ["Set “Scale” to 1.5"]),
        (
            {"details": "eyes", "spools": "white,sky=#87ceeb"},
            ["Set “Spools” to White, Sky and Black", "Set “Colour on the animals” to One colour"],
        ),
        (
            {"one_filament": "true", "spools": "red"},
            ["Switch off “One filament”", "Clear “Spools”"],
        ),
    ],
)
def test_only_values_that_do_fix_it_are_offered(server, settings, offered):
    fixes, *_ = json.loads(ask(server, "/view", {"settings": settings})[1])["mends"].values()
    assert [fix["label"] for fix in fixes] == offered


def test_a_scale_far_out_of_range_is_fixed_by_the_largest_that_fits_the_bed(server):
    def answer(scale):
        return json.loads(ask(server, "/settings", {"settings": {"scale": scale}})[1])

    (fix,) = answer("9")["mends"]["scale"]
    assert ask(server, "/settings", {"settings": {"scale": fix["value"]}})[0] == 200
    assert "not fit" in answer(float(fix["value"]) + 0.01)["errors"]["scale"]


def test_a_new_lid_text_sends_only_the_lid(server):
    loaded = list(json.loads(ask(server, "/view", {"settings": {}})[1])["meshes"])
    answer = json.loads(
        ask(server, "/view", {"settings": {"lid_text": "Al's"}, "loaded": loaded})[1]
    )
    assert len(loaded) == 34 and len(answer["meshes"]) == 1
    assert ' --lid-text "Al\'s" ' in answer["command"]


def test_a_long_queue_is_refused_and_a_failed_build_is_survived(monkeypatch):
    go, builder = threading.Event(), Builder(Cache(None), 0)

    def failing(recipes):
        go.wait(30)
        raise MemoryError

    app = create_app({}, 80, BuildQueue(builder), Uploads({}))
    monkeypatch.setattr(builder, "meshes", failing)

    def status():
        return app.test_client().post("/view", json={"settings": {"game": "plumbs"}}).status_code

    with ThreadPoolExecutor(LONGEST_QUEUE + 1) as pool:
        answers = as_completed([pool.submit(status) for _ in range(LONGEST_QUEUE + 1)])
        assert next(answers).result() == 503
        go.set()
        assert {answer.result() for answer in answers} == {500}
    monkeypatch.undo()
    assert status() == 200


def test_a_port_in_use_is_named(server):
    done = run("generate-parts", "--serve", "--port", server.port)
    assert done.returncode == 1 and f"port {server.port}: address already in use" in done.stderr


def test_ctrl_c_leaves_no_process_and_no_temporary_file(tmp_path_factory):
    temporary = tmp_path_factory.mktemp("t")
    with served("generate-parts", TMPDIR=str(temporary)) as server:
        assert ask(server, "/view", {"settings": {"game": "plumbs", "lid_text": "Bye"}})[0] == 200
        assert ask(server, "/file?name=font.ttf", "content")[0] == 200
        os.killpg(server.process.pid, signal.SIGINT)
        # The pipes close only when every process that shares them has gone.
        assert server.process.communicate(timeout=60) == ("", "")
        assert server.process.returncode == 0
    assert not list(temporary.iterdir())


def test_no_cache_stores_nothing(tmp_path):
    with served(
        "generate-parts", "--no-cache", "--jobs", "1", PLOUF_CACHE_DIR=str(tmp_path)
    ) as server:
        assert ask(server, "/view", {"settings": {"game": "plumbs"}})[0] == 200
    assert not list(tmp_path.iterdir())


def test_the_page_says_how_the_settings_file_was_read(kit, tmp_path):
    (tmp_path / "<b>.toml").write_text('lid-text = "Jiří"', "cp1250")
    with served("generate-parts", "--config", tmp_path / "<b>.toml") as running:
        assert "&lt;b&gt;.toml is not in UTF-8" in ask(running, "/")[1]
