"""One pass over a workbook's XML, for its size and for what Calamine does not report.

Calamine gives an empty cell for an error, for a formula with no saved value and for the rest of a
merged range, and each of those must be told apart from a cell that is really empty.
"""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import product
from xml.parsers import expat

from rules_engine.errors import Message

MOST_UNPACKED = 10_000_000
#: In all sheets together, each from A1 to its last filled row and column.
MOST_CELLS = 200_000
#: One text may fill every cell, so this bounds the filled cells times the longest text.
_MOST_TEXT = 200_000_000
_CELLS = ("c", "table-cell", "covered-table-cell")
_ROWS = ("row", "table-row")
#: The children of a cell that hold its value. Others hold a comment or a drawing.
_VALUES = ("v", "is", "p")

#: A row and a column, from 1.
Place = tuple[int, int]


class TooLargeError(Exception):
    """Its argument is a `Message` that names the limit."""


@dataclass
class XmlCell:
    is_formula: bool = False
    #: Whether a value is saved, even an empty text.
    has_value: bool = False
    #: The `t` of an .xlsx cell. If it is `s`, the text is only an index into the shared strings.
    kind: str = ""
    text: list[str] = field(default_factory=list)


@dataclass
class XmlSheet:
    #: Those that hold anything.
    cells: dict[Place, XmlCell] = field(default_factory=dict)
    #: The first and the last cell of each merged range.
    merged: list[tuple[Place, Place]] = field(default_factory=list)


def _positive(digits: str) -> int:
    if int(digits) < 1:
        raise ValueError("a row or a cell has an impossible number")
    return int(digits)


def _place(cell_address: str) -> Place:
    if not (found := re.fullmatch(r"([A-Z]{1,3})(\d{1,7})", cell_address.upper())):
        raise ValueError("a cell has no proper address")
    letters = enumerate(reversed(found[1]))
    return int(found[2]), sum((ord(letter) - ord("@")) * 26**power for power, letter in letters)


def address(place: Place) -> str:
    """Return the cell's name in a spreadsheet, such as `E3`."""
    (row, column), letters = place, ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row}"


class WorkbookScanner:
    """Reads the XML files of either format, and raises `TooLargeError` at the first limit."""

    def __init__(self) -> None:
        self._earlier_cells = self._filled = self._longest = self._text = 0
        self._row = self._column = self._height = self._width = 0
        self._row_repeats = self._column_repeats = 1
        self._file, self._sheet = "", XmlSheet()
        self._cell: XmlCell | None = None
        self._counted = False
        #: The open elements inside the current cell.
        self._inside: list[str] = []
        #: An .ods sheet is found by its name; an .xlsx sheet by its link, and that by its file.
        self._by_name: dict[str, XmlSheet] = {}
        self._links: dict[str, str] = {}
        self._targets: dict[str, str] = {}
        self._by_file: dict[str, XmlSheet] = {}

    def scan(self, file: str, xml: bytes) -> None:
        self._file = file.replace("\\", "/").lower()
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._characters
        parser.EntityDeclHandler = self._reject_entity
        parser.Parse(xml, True)

    def sheet(self, name: str) -> XmlSheet:
        file = self._targets.get(self._links.get(name, ""), "")
        return self._by_file.get(file) or self._by_name.get(name) or XmlSheet()

    def _reject_entity(self, *declaration: object) -> None:
        raise ValueError("it declares XML entities")

    def _start(self, tag: str, attributes: Mapping[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        given = {name.rpartition(":")[2]: value for name, value in attributes.items()}
        if tag in ("sheetData", "table"):
            self._earlier_cells += self._height * self._width
            self._row = self._height = self._width = 0
            self._by_file[self._file] = self._sheet = XmlSheet()
            self._by_name[given.get("name", "")] = self._sheet
        elif tag in _ROWS:
            self._row_repeats = _positive(given.get("number-rows-repeated", "1"))
            self._row = _positive(given["r"]) if "r" in given else self._row + self._row_repeats
            self._column = 0
        elif tag in _CELLS:
            self._start_cell(given)
        elif tag == "si":
            self._text = 0
        elif tag == "sst" and int(given.get("uniqueCount", 0)) > MOST_UNPACKED:
            raise ValueError("it claims more texts than it can hold")
        elif self._cell:
            self._start_inside(self._cell, tag, given)
        elif tag == "mergeCell":
            corners = given["ref"].replace("$", "").split(":")
            self._sheet.merged.append((_place(corners[0]), _place(corners[-1])))
        elif tag == "sheet" and "id" in given:
            self._links[given.get("name", "")] = given["id"]
        elif tag == "Relationship" and self._file.endswith("workbook.xml.rels"):
            # The links of `xl/workbook.xml` are in `xl/_rels/`, and relative to `xl/`.
            target = posixpath.join("/", self._file, "../..", given["Target"].lower())
            self._targets[given["Id"]] = posixpath.normpath(target).lstrip("/")

    def _start_cell(self, given: Mapping[str, str]) -> None:
        self._column_repeats = _positive(given.get("number-columns-repeated", "1"))
        self._column += self._column_repeats
        if "r" in given:
            self._row, self._column = _place(given["r"])
        has_value = any(name.endswith("value") for name in given)
        self._cell = XmlCell("formula" in given, has_value, given.get("t", ""))
        self._counted, self._text, self._inside = False, 0, []
        down, across = (
            _positive(given.get(f"number-{n}-spanned", "1")) for n in ("rows", "columns")
        )
        if max(down, across) > 1:
            last = self._row + down - 1, self._column + across - 1
            self._sheet.merged.append(((self._row, self._column), last))
        if values := [text for name, text in given.items() if "value" in name or name == "formula"]:
            self._fill(self._cell)
            self._add_text(sum(map(len, values)))

    def _start_inside(self, cell: XmlCell, tag: str, given: Mapping[str, str]) -> None:
        self._fill(cell)
        self._inside.append(tag)
        if tag == "s":
            self._add_text(_positive(given.get("c", "1")))
        if len(self._inside) == 1:
            cell.is_formula |= tag == "f"
            # An empty `v` is a saved value only if the cell says that it is a text.
            cell.has_value |= tag in _VALUES and (tag != "v" or cell.kind == "str")

    def _characters(self, text: str) -> None:
        self._add_text(len(text))
        if self._cell and self._inside and self._inside[0] in _VALUES:
            self._cell.text.append(text)
            self._cell.has_value |= not text.isspace()

    def _end(self, tag: str) -> None:
        if tag.rpartition(":")[2] in _CELLS:
            self._cell = None
        elif self._inside:
            self._inside.pop()

    def _fill(self, cell: XmlCell) -> None:
        if self._counted:
            return
        self._counted = True
        self._filled += self._row_repeats * self._column_repeats
        self._height, self._width = max(self._height, self._row), max(self._width, self._column)
        if max(self._earlier_cells + self._height * self._width, self._filled) > MOST_CELLS:
            raise TooLargeError(
                Message("its sheets span more than {most:,} cells", most=MOST_CELLS)
            )
        self._add_text(0)
        for up, left in product(range(self._row_repeats), range(self._column_repeats)):
            self._sheet.cells[self._row - up, self._column - left] = cell

    def _add_text(self, length: int) -> None:
        self._text += length
        self._longest = max(self._longest, self._text)
        if self._longest * self._filled > _MOST_TEXT:
            raise TooLargeError(Message("its cells hold too much text"))
