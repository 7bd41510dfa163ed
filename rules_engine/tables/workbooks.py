"""The cells of .xlsx and .ods files, as text.

Calamine builds each sheet as a full grid, so a file of a few hundred bytes could ask it for more
memory than there is. It therefore gets only files whose XML has been measured first.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from xml.parsers import expat

from rules_engine.errors import InputError

LARGEST_WORKBOOK = 5_000_000
MOST_UNPACKED = 10_000_000
#: In all sheets together, each from A1 to its last filled row and column.
MOST_CELLS = 200_000
_MOST_SHEETS = 50
_MOST_MEMBERS = 1000
#: One text may fill every cell, so this bounds the filled cells times the longest text.
_MOST_TEXT = 200_000_000
_CELLS = ("c", "table-cell", "covered-table-cell")
_ROWS = ("row", "table-row")
#: A zip file with a password raises `RuntimeError`.
_DAMAGED_FILE_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    expat.ExpatError,
    EOFError,
    RuntimeError,
    ValueError,
    LookupError,
    OSError,
)


class _TooLargeError(Exception):
    pass


class _SizeChecker:
    """Counts the rows and cells of either format's XML, and raises at the first limit passed."""

    def __init__(self) -> None:
        self._earlier_cells = self._filled = self._longest = self._text = 0
        self._row = self._column = self._height = self._width = 0
        self._row_repeats = self._column_repeats = 1
        self._in_cell = self._counted = False

    def measure(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = lambda text: self._add_text(len(text))
        parser.EntityDeclHandler = self._reject_entity
        parser.Parse(xml, True)

    def _reject_entity(self, *declaration: object) -> None:
        raise ValueError("it declares XML entities")

    def _start(self, tag: str, attributes: Mapping[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        given = {name.rpartition(":")[2]: value for name, value in attributes.items()}
        if tag in ("sheetData", "table"):
            self._earlier_cells += self._height * self._width
            self._row = self._height = self._width = 0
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
        elif self._in_cell:
            self._fill()
            if tag == "s":
                self._add_text(_positive(given.get("c", "1")))

    def _start_cell(self, given: Mapping[str, str]) -> None:
        self._column_repeats = _positive(given.get("number-columns-repeated", "1"))
        self._column += self._column_repeats
        if "r" in given:
            if not (place := re.fullmatch(r"([A-Z]{1,3})(\d{1,7})", given["r"].upper())):
                raise ValueError("a cell has no proper address")
            letters = enumerate(reversed(place[1]))
            self._column = sum((ord(letter) - ord("@")) * 26**power for power, letter in letters)
            self._row = int(place[2])
        self._in_cell, self._counted, self._text = True, False, 0
        if values := [text for name, text in given.items() if "value" in name or name == "formula"]:
            self._fill()
            self._add_text(sum(map(len, values)))

    def _end(self, tag: str) -> None:
        if tag.rpartition(":")[2] in _CELLS:
            self._in_cell = False

    def _fill(self) -> None:
        if not self._counted:
            self._counted = True
            self._filled += self._row_repeats * self._column_repeats
            self._height, self._width = max(self._height, self._row), max(self._width, self._column)
            if self._earlier_cells + self._height * self._width > MOST_CELLS:
                raise _TooLargeError(f"its sheets span more than {MOST_CELLS:,} cells")
            self._add_text(0)

    def _add_text(self, length: int) -> None:
        self._text += length
        self._longest = max(self._longest, self._text)
        if self._longest * self._filled > _MOST_TEXT:
            raise _TooLargeError("its cells hold too much text")


def _positive(digits: str) -> int:
    if int(digits) < 1:
        raise ValueError("a row or a cell has an impossible number")
    return int(digits)


def _errors_as_text(xml: bytes) -> bytes:
    """Return the XML with `#REF!` and the like as text, which Calamine would read as empty."""
    xml = re.sub(rb'(<c [^<>]{0,200})t="e"', rb'\1t="str"', xml)
    return xml.replace(b' office:string-value=""', b"")


def _size_checked_copy(data: bytes) -> io.BytesIO:
    """Return a copy of the workbook that holds only the files whose size was checked."""
    repacked, checker = io.BytesIO(), _SizeChecker()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(repacked, "w") as plain:
        members = {
            member.filename: member
            for member in packed.infolist()
            if member.filename.lower().endswith((".xml", ".rels", "mimetype"))
        }
        if len(members) > _MOST_MEMBERS:
            raise _TooLargeError(f"it has more than {_MOST_MEMBERS:,} pieces")
        if sum(member.file_size for member in members.values()) > MOST_UNPACKED:
            raise _TooLargeError(f"it unpacks to more than {MOST_UNPACKED:,} bytes")
        for name, member in members.items():
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("it is packed in an unusual way")
            with packed.open(member) as file:
                content = file.read(member.file_size)
            if content and name != "mimetype":
                checker.measure(content)
            plain.writestr(name, _errors_as_text(content))
    repacked.seek(0)
    return repacked


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        # As many digits as a spreadsheet shows, so that a sum that looks whole is whole.
        return f"{cell:.15g}"
    return str(cell)


def read_sheets(path: Path, data: bytes) -> dict[str, list[list[str]]]:
    """Return the rows of each visible sheet, by its name.

    Raises `InputError` if the workbook is damaged or too large.
    """
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(_size_checked_copy(data))
        shown = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
        if len(shown) > _MOST_SHEETS:
            raise _TooLargeError(f"it has more than {_MOST_SHEETS} sheets")
        grids = {n: book.get_sheet_by_name(n).to_python(skip_empty_area=False) for n in shown}
    except _TooLargeError as error:
        raise InputError(
            f"{path} is too large: {error}; copy the table to a new file, or save it as CSV"
        ) from error
    except (CalamineError, *_DAMAGED_FILE_ERRORS) as error:
        raise InputError(
            f"{path} cannot be read as .xlsx or .ods ({error}); open it, and save it as CSV"
        ) from error
    return {name: [list(map(_as_text, row)) for row in grid] for name, grid in grids.items()}
