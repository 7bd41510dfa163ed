"""Files that are too large, too complex, damaged, or that point at other files."""

import base64
import socket
import struct
import subprocess
import sys
import zlib

import pytest
from PIL import Image

from parts.pictures.decoder import LARGEST_PICTURE, decode
from parts.pictures.tracing import trace
from rules_engine import InputError
from tests.parts.pictures.drawings import saved, svg
from tests.support import thorough

DOT = '<circle cx="10" cy="10" r="5"/>'
PAGE = '<rect width="100" height="100" fill="#fff"/>'
BLACK = saved(Image.new("L", (60, 60)))


def png_header(width, height):
    """It has no pixels to match, so only a check before decoding can name its size."""
    header = b"IHDR" + struct.pack(">II", width, height) + BLACK[24:29]
    return BLACK[:12] + header + struct.pack(">I", zlib.crc32(header)) + BLACK[33:]


def image_of(link):
    return f'<image x="30" y="30" width="60" height="60" href="{link}"/>'


def embedded(data, kind="png"):
    return image_of(f"data:image/{kind};base64,{base64.b64encode(data).decode()}")


def copies():
    levels = (f'<g id="a{n + 1}">' + f'<use href="#a{n}"/>' * 10 + "</g>" for n in range(9))
    return svg(f'<g id="a0">{DOT}</g>{"".join(levels)}')


def entities():
    levels = "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(9))
    return f'<!DOCTYPE svg [<!ENTITY a0 "ha">{levels}]>'.encode() + svg("<text>&a9;</text>")


def slow_filter():
    noise = '<feTurbulence baseFrequency="0.1" numOctaves="9999"/>'
    return svg(f'<filter id="f">{noise}</filter><rect width="99" height="99" filter="url(#f)"/>')


REFUSED = {
    "bytes": (lambda: BLACK.ljust(LARGEST_PICTURE + 1), "the limit is 30,000,000 bytes"),
    "pixels": (lambda: png_header(11_000, 10_001), "the limit is 110 megapixels"),
    "cut short": (lambda: BLACK[:50], "cannot be decoded"),
    "a PDF": (lambda: b"%PDF-1.7", "is not an SVG, PNG, JPEG, WebP or HEIC picture"),
    "copies": (copies, "too complex"),
    "a CSS variable": (lambda: svg(DOT + '<path stroke="var(--pen)"/>'), r"uses var\(\).*as PNG"),
    "a dark mode": (lambda: svg("<style>*{fill:light-dark(red,tan)}</style>" + DOT), "light-dark"),
    "flowed text": (lambda: svg("<flowRoot><flowPara>Zoé</flowPara></flowRoot>"), "text to paths"),
    "HTML text": (lambda: svg("<foreignObject><p>Zoé</p></foreignObject>"), "text to paths"),
    "missing letters": (lambda: svg(DOT + "<text>a <tspan>魚</tspan></text>"), "text to paths"),
    "one blot": (lambda: svg(f'{PAGE}<rect x="9" y="9" width="20" height="20"/>'), "one blot"),
    "embedded pixels": (lambda: svg(embedded(png_header(60_000, 60_000))), "110 megapixels"),
    "empty": (lambda: b"", "is not an SVG"),
    "a web page": (lambda: b"<html><body/></html>", "is not an SVG"),
    "a bad HEIC": (lambda: b"\0\0\0\x18ftypheic" + bytes(99), "as PNG or JPEG"),
    "an open tag": (lambda: svg("<g>"), "is not valid SVG"),
    "elements": (lambda: svg(DOT * 900_000), "too complex"),
    "depth": (lambda: svg("<g>" * 20_000 + "</g>" * 20_000), "too complex"),
    "a loop": (lambda: svg('<g id="a"><use href="#a"/></g>'), "too complex"),
    "entities": (entities, "is not valid SVG"),
    "a slow filter": (slow_filter, "too complex"),
}


@pytest.mark.parametrize("case", [*list(REFUSED)[:6], *thorough(*list(REFUSED)[6:])])
def test_a_bad_file_is_refused_with_its_cause(tmp_path, case):
    make, cause = REFUSED[case]
    (tmp_path / "mine.png").write_bytes(make())
    with pytest.raises(InputError, match=f"mine.png .*{cause}"):
        trace(tmp_path / "mine.png")


def covered(data):
    pixels = decode(data)
    return sum(pixels.rgba[3::4]) / 255 / (pixels.width * pixels.height)


def test_an_svg_loads_no_file_and_no_address_and_runs_no_script(tmp_path):
    (private := tmp_path / "private.png").write_bytes(BLACK)
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/a.png"
        images = "".join(map(image_of, (private, private.as_uri(), address)))
        images += embedded(svg(image_of(private)), "svg+xml")
        images += f'<image xmlns:x="http://www.w3.org/1999/xlink" x:href="{private}"/>'
        with pytest.raises(InputError, match="links to another file; embed that image"):
            covered(svg(DOT + images))
        body = f'<filter id="f"><feImage href="{private}"/></filter>'
        body += '<rect width="99" height="99" filter="url(#f)"/>'
        body += f'<style>@import url({address});</style><script>fetch("{address}")</script>'
        share = covered(svg(DOT + body))
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert share == covered(svg(DOT))
    assert covered(svg(DOT + embedded(BLACK))) != share, "an image would not have shown"


def test_what_editors_leave_in_an_svg_does_not_stop_it():
    label = "<switch><foreignObject><p>Zoé</p></foreignObject><text y='50'>Zoé</text></switch>"
    unused = "<flowRoot><flowPara/></flowRoot><path fill='#000 icc-color(a, 0)'/>"
    assert covered(svg(DOT + label + unused)) == covered(svg(DOT + "<text y='50'>Zoé</text>"))


def test_an_svg_cannot_read_a_file_as_an_entity(tmp_path):
    (private := tmp_path / "private.xml").write_text(DOT)
    data = f'<!DOCTYPE svg [<!ENTITY a SYSTEM "{private.as_uri()}">]>'.encode() + svg("&a;")
    with pytest.raises(InputError, match="is not valid SVG"):
        decode(data)


@pytest.mark.thorough
@pytest.mark.parametrize(("form", "mode"), [("JPEG", "RGB"), ("PNG", "RGBA")])
def test_the_largest_picture_is_traced_under_a_cap_on_memory_and_time(tmp_path, form, mode):
    image = Image.new(mode, (12_000, 9160), "white")
    image.paste("navy", (3000, 2000, 9000, 2200))
    image.save(tmp_path / "large", form, compress_level=1)
    del image
    code = (
        "import pathlib, resource as r, sys;"
        "r.setrlimit(r.RLIMIT_DATA, (1_500_000_000,) * 2); r.setrlimit(r.RLIMIT_CPU, (20, 20));"
        "from parts.pictures.tracing import trace;"
        "print(*trace(pathlib.Path(sys.argv[1])).outline.bounds)"
    )
    bounds = subprocess.check_output([sys.executable, "-c", code, tmp_path / "large"], text=True)
    left, bottom, right, top = map(float, bounds.split())
    assert (right - left) / (top - bottom) == pytest.approx(30, rel=0.1)
