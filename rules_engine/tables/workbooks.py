"""The cells of .xlsx and .ods files, as text.

Calamine builds each sheet as a full grid, so a file of a few hundred bytes could ask it for more
memory than there is. It therefore gets only files whose XML has been measured first.
"""

import io
import re
import zipfile
import zlib
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from xml.parsers import expat

from rules_engine.errors import InputError, Message
from rules_engine.tables.sheet_xml import (
    MOST_CELLS,
    MOST_UNPACKED,
    Place,
    TooLargeError,
    WorkbookScanner,
    XmlSheet,
)

LARGEST_WORKBOOK = 5_000_000
_MOST_SHEETS = 50
_MOST_MEMBERS = 1000
#: Stands for a formula with no saved value, so that its cell is not empty.
_UNSAVED = "=…"
_ERROR_VALUE = re.compile(r"#[A-ZÀ-Ý¡¿/0_]+[!?]|#N/A|#NV|Err:\d+")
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


@dataclass(frozen=True)
class Sheet:
    """A sheet's rows, and what their text does not show."""

    rows: list[list[str]]
    name: str = ""
    #: The value of each cell that is merged with the one above it. In `rows` it is empty.
    merged: dict[Place, str] = field(default_factory=dict)
    #: Formulas with no saved value, and those whose saved value is 0, which may be a placeholder.
    unsaved: set[Place] = field(default_factory=set)
    zeros: set[Place] = field(default_factory=set)
    errors: set[Place] = field(default_factory=set)


def _scanned_copy(data: bytes, scanner: WorkbookScanner) -> io.BytesIO:
    """Return a copy of the workbook that holds only the files whose size was checked."""
    repacked = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(repacked, "w") as plain:
        members = {
            member.filename: member
            for member in packed.infolist()
            if member.filename.lower().endswith((".xml", ".rels", "mimetype"))
        }
        if len(members) > _MOST_MEMBERS:
            raise TooLargeError(Message("it has more than {most:,} pieces", most=_MOST_MEMBERS))
        if sum(member.file_size for member in members.values()) > MOST_UNPACKED:
            raise TooLargeError(
                Message("it unpacks to more than {most:,} bytes", most=MOST_UNPACKED)
            )
        for name, member in members.items():
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("it is packed in an unusual way")
            with packed.open(member) as file:
                content = file.read(member.file_size)
            if content and name != "mimetype":
                scanner.scan(name, content)
            plain.writestr(name, content)
    repacked.seek(0)
    return repacked


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        # As many digits as a spreadsheet shows, so that a sum that looks whole is whole.
        return f"{cell:.15g}"
    return str(cell)


def _completed(name: str, rows: list[list[str]], xml: XmlSheet) -> Sheet:
    """Return Calamine's rows, with the cells that it left empty filled in from the XML."""
    height = max([len(rows), *(row for row, _ in xml.cells)])
    width = max([*map(len, rows[:1]), *(column for _, column in xml.cells), 0])
    rows = [row + [""] * (width - len(row)) for row in rows + [[]] * (height - len(rows))]
    sheet = Sheet(rows, name)
    for (row, column), cell in xml.cells.items():
        shown = "" if cell.kind == "s" else "".join(cell.text).strip()
        value = rows[row - 1][column - 1] or shown
        if cell.is_formula and not cell.has_value:
            value = _UNSAVED
            sheet.unsaved.add((row, column))
        elif cell.kind == "e" or (cell.is_formula and _ERROR_VALUE.fullmatch(shown)):
            value = shown or "#N/A"
            sheet.errors.add((row, column))
        elif cell.is_formula and value == "0":
            sheet.zeros.add((row, column))
        rows[row - 1][column - 1] = value
    _apply_merges(sheet, xml, width)
    return sheet


def _apply_merges(sheet: Sheet, xml: XmlSheet, width: int) -> None:
    """A merged value counts for each of its rows, but only for its first column."""
    covered = 0
    for (top, left), (bottom, right) in xml.merged:
        down = range(max(top, 1), min(bottom, len(sheet.rows)) + 1)
        across = range(left, min(right, width) + 1)
        covered += len(down) * len(across)
        if covered > MOST_CELLS:
            raise ValueError("its merged cells overlap")
        for row, column in list(product(down, across))[1:]:
            # A covered cell may keep a value that nobody can see.
            sheet.rows[row - 1][column - 1] = ""
            for places in (sheet.unsaved, sheet.zeros, sheet.errors):
                places.discard((row, column))
            if column == left:
                sheet.merged[row, column] = sheet.rows[top - 1][left - 1]


def read_sheets(path: Path, data: bytes) -> list[Sheet]:
    """Return the visible sheets.

    Raises `InputError` if the workbook is damaged or too large.
    """
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    scanner = WorkbookScanner()
    try:
        book = CalamineWorkbook.from_filelike(_scanned_copy(data, scanner))
        shown = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
        if len(shown) > _MOST_SHEETS:
            raise TooLargeError(Message("it has more than {most} sheets", most=_MOST_SHEETS))
        grids = {n: book.get_sheet_by_name(n).to_python(skip_empty_area=False) for n in shown}
        return [
            _completed(name, [list(map(_as_text, row)) for row in grid], scanner.sheet(name))
            for name, grid in grids.items()
        ]
    except TooLargeError as error:
        raise InputError(
            Message(
                "{path} is too large: {cause}; copy the table to a new file, or save it as CSV",
                path=path,
                cause=error.args[0],
            )
        ) from error
    except (CalamineError, *_DAMAGED_FILE_ERRORS) as error:
        raise InputError(
            Message(
                "{path} cannot be read as .xlsx or .ods ({cause}); open it, and save it as CSV",
                path=path,
                cause=error,
            )
        ) from error
