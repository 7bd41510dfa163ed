"""A rule sheet as one web page, with its fonts and pictures inside."""

import base64
from collections.abc import Iterable
from html import escape

from rules_engine.art.fonts import DISPLAY_FACES, FONTS, display_face, web_font
from rules_engine.art.picture import Picture
from rules_engine.art.shades import INK
from rules_engine.sheets.content import (
    Caution,
    Cell,
    Gallery,
    Heading,
    Illustration,
    ItemList,
    Masthead,
    Paragraph,
    Reminder,
    Rich,
    RuleSheet,
    ScorePad,
    SheetColors,
    Span,
    plain,
)
from rules_engine.sheets.locale import Locale
from rules_engine.sheets.typeset import TEMPLATES

_TAGS = {"bold": "b", "code": "code", "ours": "mark"}


def _element(name: str, *children: str, kind: str = "", style: str = "") -> str:
    attributes = (f' class="{kind}"' if kind else "") + (f' style="{style}"' if style else "")
    return f"<{name}{attributes}>{''.join(children)}</{name}>"


def _display(name: str, text: str, *children: str, kind: str = "") -> str:
    """An element of the display face, or of the bold one if that lacks a letter of the text."""
    if display_face(text) != DISPLAY_FACES[0]:
        kind = f"{kind} other-face".strip()
    return _element(name, *(children or [escape(text)]), kind=kind)


def _picture(picture: Picture) -> str:
    # Every picture has words beside it that say the same.
    svg = picture.data.decode()
    return svg.replace('xmlns="http://www.w3.org/2000/svg"', 'aria-hidden="true"', 1)


def _span(span: Span) -> str:
    text = escape(span.text)
    if span.icon:
        return _element("b", _picture(span.icon), text, kind="color")
    return text if span.style == "plain" else _element(_TAGS[span.style], text)


def _rich(text: Rich) -> str:
    return "".join(map(_span, text))


def _list(name: str, items: Iterable[Rich]) -> str:
    return _element(name, *(_element("li", _rich(item)) for item in items))


def _gallery(gallery: Gallery) -> str:
    exhibits = (
        _element(
            "div",
            _picture(shown.picture),
            _element("p", shown.title and _display("strong", shown.title), _rich(shown.text)),
        )
        for shown in gallery.exhibits
    )
    columns = " ".join(f"{width}fr" for width in gallery.columns)
    kind = "gallery beside" if gallery.beside else "gallery"
    style = f"--columns:{columns};--height:{gallery.height}mm"
    return _element("div", *exhibits, kind=kind, style=style)


def _score_pad(pad: ScorePad) -> str:
    boxes = "<td></td>" * pad.players
    parts = [f'<thead><tr><th colspan="2">{escape(pad.corner)}</th>{boxes}</tr></thead>']
    for title, lines in pad.groups:
        rows = [f"<th>{escape(text)}</th>{boxes}" for text in lines]
        rows[0] = f'<th rowspan="{len(lines)}" class="group">{escape(title)}</th>{rows[0]}'
        parts.append(_element("tbody", *(_element("tr", cells) for cells in rows)))
    return _element("table", *parts)


def _reminder(card: Reminder) -> str:
    face = _element(
        "aside",
        _display("h2", card.title, escape(card.title), _picture(card.picture)),
        _list("ol", card.steps),
        _element("p", _rich(card.closing)),
        style=f"--width:{card.size[0]}mm;--height:{card.size[1]}mm",
    )
    return face + _element("p", escape(card.hint), kind="fine")


def _block(block: object) -> str:
    match block:
        case Heading():
            return _display("h2", block.text)
        case Paragraph(size="lead"):
            return _display("p", plain(block.text), _rich(block.text), kind="lead")
        case Paragraph():
            return _element("p", _rich(block.text), kind=block.size)
        case ItemList():
            return _list("ol" if block.numbered else "ul", block.items)
        case Illustration():
            caption = _element("figcaption", _rich(block.caption))
            style = f"--height:{block.height}mm"
            return _element("figure", _picture(block.picture), caption, style=style)
        case Gallery():
            return _gallery(block)
        case Caution():
            words = _element("p", _rich(block.text))
            return _element("div", _picture(block.picture), words, kind="caution")
        case ScorePad():
            return _score_pad(block)
        case Reminder():
            return _reminder(block)
    raise TypeError(f"a rule sheet cannot hold a {type(block).__name__}")


def _cell(cell: Cell) -> str:
    looks = {"tinted": cell.tinted, "centred": cell.centred}
    kind = " ".join(name for name, wanted in looks.items() if wanted)
    return _element("div", *map(_block, cell.blocks), kind=kind, style=f"flex-grow:{cell.width}")


def _header(head: Masthead) -> str:
    badges = (_element("span", escape(text)) for text in (head.subtitle, *head.badges))
    title = _element("h1", escape(head.title))
    return _element("header", title, _picture(head.banner), _element("p", *badges))


def _style(colors: SheetColors, paper: tuple[float, float], text: str) -> str:
    faces = (
        f'@font-face{{font-family:"{font.family}";font-weight:{font.weight};'
        f"src:url(data:font/woff;base64,{base64.b64encode(web_font(font, text)).decode()})}}\n"
        for font in FONTS
    )
    shades = ";".join(f"--{name}:{shade}" for name, shade in {"ink": INK, **vars(colors)}.items())
    page = f"@page{{size:{paper[0]}mm {paper[1]}mm;margin:12mm}}\n"
    rules = (TEMPLATES / "rules.css").read_text(encoding="utf-8")
    return _element("style", *faces, f":root{{{shades}}}\n", page, rules)


def as_html(sheet: RuleSheet, colors: SheetColors, locale: Locale) -> str:
    pages = (
        _element("article", *(_element("section", *map(_cell, row.cells)) for row in page))
        for page in sheet.pages
    )
    footer = _element("footer", _rich(sheet.footnote))
    body = "\n".join((_header(sheet.masthead), "<main>", *pages, "</main>", footer))
    title = escape(f"{sheet.masthead.title} – {sheet.masthead.subtitle}")
    # The browser numbers the lists, and turns these five back from their escapes.
    style = _style(colors, locale.paper, body + "0123456789&<>\"'")
    return (
        f'<!doctype html>\n<html lang="{escape(locale.lang)}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title>\n{style}\n</head>\n<body>\n{body}\n</body>\n</html>\n"
    )
