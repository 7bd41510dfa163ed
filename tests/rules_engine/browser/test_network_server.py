"""The real `play --network`: its address, its QR code, and clients that are slow or silent."""

import contextlib
import socket
from types import SimpleNamespace

import ifaddr
import pytest
from PIL import Image

from rules_engine.serving.addresses import serving_address
from rules_engine.serving.network_server import MOST_CONNECTIONS
from tests.rules_engine.browser.devices import Device, hosted, scanned
from tests.rules_engine.browser.driving import PATIENCE
from tests.rules_engine.helpers import invoke

LOOPBACK = {"lo": ["127.0.0.1", ("::1", 0, 0)]}


@pytest.fixture(autouse=True)
def interfaces(monkeypatch):
    """Stands for this computer's interfaces: their addresses by name."""
    listed = dict(LOOPBACK)

    def adapters():
        for name, addresses in listed.items():
            yield SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=it) for it in addresses])

    monkeypatch.setattr(ifaddr, "get_adapters", adapters)
    return listed


@pytest.fixture
def no_sockets(monkeypatch):
    monkeypatch.setattr(socket, "socket", lambda *_, **__: pytest.fail("a socket was opened"))


def test_the_one_private_address_is_found_without_a_socket(interfaces, no_sockets):
    interfaces |= {"wifi": ["192.168.1.20", ("fe80::1", 0, 2)], "modem": ["203.0.113.9"]}
    assert serving_address(None) == "192.168.1.20"


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"modem": ["203.0.113.9"]}, "no private address"),
        (
            {"wifi": ["10.0.0.5"], "vpn": ["172.17.0.1"]},
            "--host 10.0.0.5 (wifi), --host 172.17.0.1",
        ),
    ],
)
def test_no_address_or_several_need_host(interfaces, no_sockets, more, message):
    interfaces |= more
    done = invoke("plouf", "play", "--network")
    assert done.exit_code == 2 and message in " ".join(done.stderr.split())
    assert "--host" in done.stderr


@pytest.mark.parametrize(
    "typed", ["203.0.113.9", "172.32.0.1", "0.0.0.0", "::", "2001:db8::1", "example.test", ""]
)
def test_host_refuses_what_is_not_private(no_sockets, typed):
    done = invoke("plumbs", "play", "--host", typed)
    assert done.exit_code == 2 and "give a private address" in " ".join(done.stderr.split())


def test_host_accepts_loopback_and_private_addresses(no_sockets):
    typed = (" LocalHost", "127.0.0.2", "::1", "10.1.2.3", "172.31.0.1", "192.168.0.2", "FD00::1")
    assert [serving_address(it) for it in typed] == ["127.0.0.1", *typed[1:-1], "fd00::1"]


@pytest.mark.parametrize("key", ['host = "127.0.0.1"', "network = true"])
def test_a_settings_file_cannot_open_the_network(tmp_path, no_sockets, key):
    (tmp_path / "kit.toml").write_text(key)
    assert invoke("plouf", "play", "--config", tmp_path / "kit.toml").exit_code == 2


def test_the_terminals_qr_code_holds_the_link(tmp_path):
    with hosted("plouf") as table:
        rows = [line for line in table.output.splitlines() if line[0] in "█▀▄"]
    halves = [[255 * (it in lit) for it in row] for row in rows for lit in ("█▀", "█▄")]
    picture = Image.frombytes("L", (len(rows[0]), len(halves)), b"".join(map(bytes, halves)))
    picture.resize((picture.width * 8, picture.height * 8), Image.NEAREST).save(tmp_path / "qr.png")
    assert scanned(tmp_path / "qr.png") == table.join_link


def test_silent_and_slow_clients_do_not_stall_the_table_and_bots_need_no_page():
    flags = ("--seats", "human,random", "--seed", 3, "--pause", 0)
    with hosted("plouf", *flags) as table, contextlib.ExitStack() as stack:
        host, player = Device(table.host_link), Device(table.join_link)
        player.send("sit", seat=1, face=1)
        host.send("start")
        headers = f"Host: 127.0.0.1:{table.port}\r\nCookie: {player.cookie}\r\n"
        silent, unfinished = "", f"POST /state HTTP/1.1\r\n{headers}Content-Length: 99\r\n\r\n{{"
        never_read = f"GET /font/0 HTTP/1.1\r\n{headers}\r\n" * 60
        clients = []
        for request in [silent, unfinished] * (MOST_CONNECTIONS + 20) + [never_read] * 40:
            client = socket.create_connection(("127.0.0.1", table.port), PATIENCE)
            clients.append(stack.enter_context(client))
            client.sendall(request.encode())
        player.send("state")
        while player.frame["turns"] < 4:
            if player.frame["legal"]:
                player.send("act", option=player.frame["legal"][0])
            else:
                player.follow()
        # The oldest made room, and the newest of the silent ones has not been waited out.
        assert clients[0].recv(1) == b""
        clients[-42].setblocking(False)
        with pytest.raises(BlockingIOError):
            clients[-42].recv(1)
