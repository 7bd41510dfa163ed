"""The server for other devices, on waitress, and the QR code that leads to it."""

import io
import logging
import socket
from collections import Counter
from typing import Any

import click
import flask
import segno
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server

from rules_engine.serving.local_server import LARGEST_REQUEST

MOST_CONNECTIONS = 128
#: A connection that is silent for this many seconds is closed.
IDLE_SECONDS = 30
_QUIET_ZONE = 4


class _FairChannel(HTTPChannel):
    """A connection that makes room for itself.

    At its own limit waitress stops accepting, so one client's silent connections would lock
    everybody out. Here the address with the most idle connections loses its oldest.
    """

    def __init__(self, server: Any, *arguments: Any, **options: Any) -> None:
        others = list(server.active_channels.values())
        idle = [channel for channel in others if not channel.requests]
        if len(others) >= MOST_CONNECTIONS and idle:
            counts = Counter(channel.addr[0] for channel in idle)
            max(idle, key=lambda it: (counts[it.addr[0]], -it.last_activity)).handle_close()
        super().__init__(server, *arguments, **options)


def serve_devices(app: flask.Flask, bound: socket.socket, threads: int) -> None:
    """Answer on a bound socket until Ctrl-C.

    waitress reads a whole request before it takes a thread, and buffers the whole response, so a
    slow client never holds one.
    """
    logging.getLogger("waitress").setLevel(logging.CRITICAL)
    channels: dict[int, Any] = {}
    server = create_server(
        app,
        channels,
        sockets=[bound],
        threads=threads,
        # Reached only when every connection has a request that is being answered.
        connection_limit=2 * MOST_CONNECTIONS,
        channel_timeout=IDLE_SECONDS,
        cleanup_interval=5,
        max_request_header_size=LARGEST_REQUEST,
        max_request_body_size=2 * LARGEST_REQUEST,
        # Past this mark a thread would wait for the client to read.
        outbuf_high_watermark=2**30,
    )
    assert isinstance(server, BaseWSGIServer)
    server.channel_class = _FairChannel
    # On Ctrl-C, `server.run` would wait five seconds for the threads that hold a long poll.
    wasyncore.loop(timeout=1, map=channels)


def qr_svg(link: str) -> str:
    """Return a link's QR code as a data URL."""
    return segno.make_qr(link).svg_data_uri(border=_QUIET_ZONE, light="white", omitsize=True)


def print_qr(link: str) -> None:
    """Print a link's QR code, dark on light whatever the terminal's colours are."""
    drawing = io.StringIO()
    segno.make_qr(link).terminal(drawing, border=_QUIET_ZONE, compact=True)
    for line in drawing.getvalue().splitlines():
        click.echo(click.style(line, fg="bright_white", bg="black"))
