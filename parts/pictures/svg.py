"""Rendering a user's SVG, which may use nothing outside itself.

resvg runs no scripts and has no network code, but it would read an image from disk. So it gets the
document only as it is written out again here, with no such links left, and only our own fonts.
"""

import base64
import io
import re
from collections.abc import Callable
from functools import cache
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import resvg_py

from parts.pictures.decoder import NOT_A_PICTURE, SVG_TOO_COMPLEX
from rules_engine.errors import InputError, Message

#: Counting each copy that a `use` makes.
MOST_ELEMENTS = 50_000
_NAMESPACE = "http://www.w3.org/2000/svg"
_BITMAP = re.compile(r"\s*data:image/(png|jpe?g|webp);base64,(.*)", re.DOTALL | re.IGNORECASE)
_LINKS_OUT = Message("links to another file; embed that image, or export a PNG")
_TEXT_AS_PATHS = Message("has text that we cannot set; convert the text to paths, or export a PNG")
#: resvg leaves out these elements, and whatever is drawn with these CSS functions, with no word.
_TEXT_BOXES, _PAINTS = ("flowRoot", "foreignObject"), ("meshgradient", "meshGradient", "hatch")
_FUNCTIONS = re.compile(
    r"(?<![\w-])(var|env|calc|light-dark|color-mix|color|hwb|(?:ok)?l(?:ab|ch)|path)\(", re.I
)
_HAS_TEXT = Message("has text, which was set in our font; to keep yours, convert the text to paths")


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _links(element: Element) -> dict[str, str]:
    return {name: value for name, value in element.items() if _local(name) == "href"}


def _parsed(data: bytes) -> Element:
    try:
        starts = ElementTree.iterparse(io.BytesIO(data.lstrip()), ("start",))
        _, root = next(starts)
        for count, _ in enumerate(starts):
            if count > MOST_ELEMENTS:
                raise InputError(SVG_TOO_COMPLEX)
    except (ElementTree.ParseError, LookupError) as error:
        raise InputError(
            Message("is not valid SVG ({cause}); export it again, or as PNG", cause=error)
        ) from None
    if _local(root.tag) != "svg":
        raise InputError(NOT_A_PICTURE)
    # A snippet from a web page has no namespace.
    if root.tag == "svg":
        root.set("xmlns", _NAMESPACE)
    assert isinstance(root, Element)
    return root


def _check_copies(root: Element) -> None:
    """A few `use` elements that copy each other can make billions."""
    by_link = {f"#{element.get('id')}": element for element in root.iter()}

    @cache
    def size(element: Element) -> int:
        links = _links(element).values() if _local(element.tag) == "use" else ()
        copied = [by_link[link] for link in links if link in by_link]
        return 1 + sum(map(size, [*element, *copied]))

    try:
        if size(root) > MOST_ELEMENTS:
            raise InputError(SVG_TOO_COMPLEX)
    except RecursionError:
        raise InputError(SVG_TOO_COMPLEX) from None


def _remove_outside_links(root: Element, check_bitmap: Callable[[bytes], object]) -> bool:
    """Return whether anything that would be drawn was lost."""
    has_lost = False
    for element in root.iter():
        tag = _local(element.tag)
        # For these two, even `#a/../b.png` is a file's name.
        loads_a_file = tag in ("image", "feImage")
        for name, link in _links(element).items():
            if loads_a_file and (bitmap := _BITMAP.fullmatch(link)):
                check_bitmap(base64.b64decode(bitmap[2] + "=="))
            elif loads_a_file or not link.startswith("#"):
                del element.attrib[name]
                has_lost |= tag in ("image", "use")
    return has_lost


def _check_text(root: Element) -> None:
    from rules_engine.art.fonts import display_face, visible

    for parent in root.iter():
        # In a `switch`, what we cannot draw is followed by something plainer for the same place.
        for element in parent[-1:] if _local(parent.tag) == "switch" else parent:
            if (tag := _local(element.tag)) == "text" or tag in _TEXT_BOXES:
                letters = set(visible("".join(element.itertext()).strip()))
                if letters and (tag != "text" or not all(map(display_face, letters))):
                    raise InputError(_TEXT_AS_PATHS)


def _check_paints(root: Element) -> None:
    for element in root.iter():
        tag = _local(element.tag)
        styles = [element.text or ""] if tag == "style" else element.attrib.values()
        used = _FUNCTIONS.search(" ".join(styles)) if "xhtml" not in element.tag else None
        if used or tag in _PAINTS:
            template = "uses {feature}, which we cannot draw; export it as PNG"
            raise InputError(Message(template, feature=f"{used[1]}()" if used else f"<{tag}>"))


def _font_options() -> dict[str, object]:
    from rules_engine.art.fonts import DISPLAY, DISPLAY_FACES

    generic = ("font", "serif", "sans_serif", "cursive", "fantasy", "monospace")
    families: dict[str, object] = {f"{name}_family": DISPLAY for name in generic}
    return families | {"font_files": [str(face.path) for face in DISPLAY_FACES]}


def as_png(
    data: bytes, side: int, check_bitmap: Callable[[bytes], object]
) -> tuple[bytes, tuple[Message, ...]]:
    """Return the drawing, fitted to a square of `side` pixels, and notes on what was changed.

    `check_bitmap` gets each embedded image first. Raises `InputError` for a bad or complex file.
    """
    root = _parsed(data)
    _check_copies(root)
    _check_text(root)
    _check_paints(root)
    has_text = any(_local(element.tag) == "text" for element in root.iter())
    try:
        has_lost = _remove_outside_links(root, check_bitmap)
        png = resvg_py.svg_to_bytes(
            ElementTree.tostring(root, "unicode"),
            width=side,
            height=side,
            dpi=96,
            skip_system_fonts=True,
            **(_font_options() if has_text else {}),  # type: ignore[arg-type]
        )
    except InputError as error:
        raise InputError(Message("holds an image that {cause}", cause=error.message)) from None
    except ValueError as error:
        raise InputError(
            Message("cannot be drawn ({cause}); export it again, or as PNG", cause=error)
        ) from None
    if has_lost:
        raise InputError(_LINKS_OUT)
    return png, (_HAS_TEXT,) * has_text
