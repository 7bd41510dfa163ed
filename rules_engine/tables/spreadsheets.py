"""Reading tables from spreadsheets and hand-typed CSV, and writing CSV safely."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from rules_engine.base.input_notes import note
from rules_engine.base.names import abridged, quoted
from rules_engine.errors import InputError, Message
from rules_engine.files.reading import check_file_size, decode, read_bytes
from rules_engine.tables import workbooks
from rules_engine.tables.headings import Headings, column_names
from rules_engine.tables.sheet_xml import address

LARGEST_TABLE = 500_000
_DELIMITERS = ",;\t|"
_MAX_HEADER_ROW = 30
_FORMULA_STARTS = ("=", "+", "-", "@", "'")
_ZIP_MAGIC, _XLS_MAGIC = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\x1a"))


class Words(Protocol):
    """The language-dependent words of a table."""

    def headings(self, column: str) -> Headings: ...

    def is_total(self, cell: str) -> bool: ...


@dataclass(frozen=True)
class Layout:
    """The schema of one kind of table. Every column is required."""

    columns: Sequence[str]
    words: Words
    #: The command that prints a table to start from.
    example: str
    #: Whether these cells are certainly a data row, and not a line of a multi-line note.
    is_row: Callable[[Mapping[str, str]], bool]
    #: The columns of numbers, and those among them that may reach a thousand.
    numbers: Sequence[str]
    thousands: Sequence[str] = ()


@dataclass(frozen=True)
class Row:
    #: As a spreadsheet numbers it.
    number: int
    #: Every column by its own name; empty where the file has nothing.
    cells: Mapping[str, str]
    #: The error message if a cell could not be read, or is not under its heading; otherwise empty.
    error: str | Message = ""

    def check(self) -> None:
        """Raise `InputError` if the cells do not hold what the user sees."""
        if self.error:
            raise InputError(self.error)


@dataclass(frozen=True)
class _Grid:
    """One way to read a file: a sheet of a workbook, or text that is split at a delimiter."""

    sheet: workbooks.Sheet
    delimiter: str = ""


def read_table(path: Path, layout: Layout) -> list[Row]:
    """Return the rows under the header, from CSV or from the first sheet that has a header.

    Raises `InputError` if the file is unreadable, too large or malformed, or lacks a column.
    """
    data = read_bytes(path, workbooks.LARGEST_WORKBOOK)
    if data.startswith(_XLS_MAGIC):
        raise InputError(
            Message("{path} is an .xls file, or has a password; save it as CSV or .xlsx", path=path)
        )
    if data.startswith(_ZIP_MAGIC):
        sheets = workbooks.read_sheets(path, data)
        grid, rows = _first_table(path, map(_Grid, sheets), layout)
        if len(sheets) > 1:
            name = quoted(grid.sheet.name)
            note(
                Message(
                    "{path}: only the sheet {name} was read, the first that has the header",
                    path=path,
                    name=name,
                )
            )
        return rows
    check_file_size(path, data, LARGEST_TABLE)
    return csv_rows(path, decode(path, data), layout)


def csv_rows(path: Path, text: str, layout: Layout) -> list[Row]:
    """Return the rows under the header in this file's text. Raises as `read_table` does."""
    return _first_table(path, _grids_by_delimiter(path, text), layout)[1]


def _split(text: str, delimiter: str) -> list[list[str]]:
    return list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))


def _grids_by_delimiter(path: Path, text: str) -> Iterator[_Grid]:
    broken = None
    for delimiter in _DELIMITERS:
        try:
            yield _Grid(workbooks.Sheet(_split(text, delimiter)), delimiter)
        except csv.Error as error:
            broken = error
    if broken:
        raise InputError(
            Message(
                "{path} is not valid CSV: {cause}; look for a stray quotation mark",
                path=path,
                cause=broken,
            )
        )


def _first_table(path: Path, grids: Iterable[_Grid], layout: Layout) -> tuple[_Grid, list[Row]]:
    best: set[str] = set()
    for grid in grids:
        for index, cells in enumerate(grid.sheet.rows[:_MAX_HEADER_ROW]):
            names = column_names(
                list(map(_clean_cell, cells)), layout.columns, layout.words.headings
            )
            if set(layout.columns) <= set(names):
                return grid, _data_rows(path, grid, index, names, layout)
            best = max(best, {name for name in names if name}, key=len)
    lacking = ", ".join(name for name in layout.columns if name not in best)
    template = "has no column {lacking}" if best else "has no header row"
    cause = Message(template, lacking=lacking)
    raise InputError(
        Message(
            "{path} {cause}; its first row should be {columns}. {advice}",
            path=path,
            cause=cause,
            columns=",".join(layout.columns),
            advice=_start_from(layout),
        )
    )


def _start_from(layout: Layout) -> Message:
    return Message(
        "For a table to start from, run: {command}",
        form="To start from a table that works, download the built-in one",
        command=layout.example,
    )


def _clean_cell(cell: str) -> str:
    cell = " ".join(unicodedata.normalize("NFC", cell).translate(_INVISIBLE).split())
    # Spreadsheets keep a value as text by writing ="value" or 'value.
    if kept := re.fullmatch(r'="([^"]*)"', cell):
        return kept[1]
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA_STARTS) else cell


def _by_name(names: Sequence[str | None], cells: Sequence[str]) -> dict[str, str]:
    given = dict(zip(names, cells, strict=False))
    return {name: given.get(name, "") for name in names if name}


def _data_rows(
    path: Path, grid: _Grid, header: int, names: list[str | None], layout: Layout
) -> list[Row]:
    for name in layout.columns:
        if names.count(name) > 1:
            raise InputError(
                Message(
                    "{path}, row {row}: two columns mean '{name}'; keep one. {advice}",
                    path=path,
                    row=header + 1,
                    name=name,
                    advice=_start_from(layout),
                )
            )
    # Without the user's columns at the far end, whose number has no bound.
    known = names[: max(index for index, name in enumerate(names, 1) if name)]
    if grid.delimiter:
        _check_quotes(path, grid, header, known, layout)
    rows = [list(map(_clean_cell, cells)) for cells in grid.sheet.rows]
    width = max(index for index, heading in enumerate(rows[header], 1) if heading)
    found = []
    for number, cells in enumerate(rows[header + 1 :], header + 2):
        # A row whose cells are all merged with those above is only the lower half of that row.
        if not any(_by_name(known, cells).values()):
            continue
        merged = (grid.sheet.merged.get((number, n)) for n in range(1, len(cells) + 1))
        cells = [_clean_cell(it) if it else own for it, own in zip(merged, cells, strict=True)]
        row = Row(number, _by_name(known, cells))
        if cells == rows[header] or _is_non_data_row(cells, row, layout):
            continue
        row = replace(row, error=_formula_error(grid.sheet, row, known, layout))
        overflow = next((cell for cell in cells[width:] if cell and cell[0] != "#"), "")
        # A workbook's cells cannot be misaligned, so there it is only a note in the margin.
        if overflow and grid.delimiter:
            row = replace(
                row,
                error=Message(
                    "{value} stands under no heading; remove it, or put quotes round a value that "
                    "holds a comma",
                    value=quoted(overflow),
                ),
            )
        found.append(row)
    _note_zeros(path, grid.sheet, found, known)
    if grid.delimiter == ",":
        split = _find_split_numbers(
            {row.number: rows[row.number - 1] for row in found}, known, layout
        )
        return [replace(row, error=row.error or split.get(row.number, "")) for row in found]
    return found


def _formula_error(
    sheet: workbooks.Sheet, row: Row, names: Sequence[str | None], layout: Layout
) -> str | Message:
    for column, name in enumerate(names, 1):
        place = row.number, column
        if name and place in sheet.unsaved:
            return Message(
                "{name} in cell {cell} is a formula with no saved value; open the file in a "
                "spreadsheet program, and save it",
                name=name,
                cell=address(place),
            )
        # In a column of numbers, `read_number` reports it.
        if name and place in sheet.errors and name not in layout.numbers:
            return Message(
                "{name} in cell {cell} is the error {value}; fix its formula",
                name=name,
                cell=address(place),
                value=quoted(row.cells[name]),
            )
    return ""


def _note_zeros(
    path: Path, sheet: workbooks.Sheet, rows: Iterable[Row], names: Sequence[str | None]
) -> None:
    places = ((row.number, column) for row in rows for column, name in enumerate(names, 1) if name)
    if zeros := [address(place) for place in places if place in sheet.zeros]:
        note(
            Message(
                "{path}: the formula in {cells} has the saved value 0. Some programs save 0 "
                "without calculating; if it is wrong, open the file in a spreadsheet program, "
                "recalculate it and save it",
                path=path,
                cells=abridged(zeros, 10),
            )
        )


def _check_quotes(
    path: Path, grid: _Grid, header: int, names: Sequence[str | None], layout: Layout
) -> None:
    """Raise `InputError` if a multi-line cell holds a data row, which means an unclosed quote."""
    for number, cells in enumerate(grid.sheet.rows[header:], header + 1):
        for first, *later in (cell.split("\n") for cell in cells):
            lines = (line.replace('"', "").split(grid.delimiter) for line in later if line)
            if any(layout.is_row(_by_name(names, list(map(_clean_cell, line)))) for line in lines):
                raise InputError(
                    Message(
                        '{path}, row {row}: the quote (") before {value} is not closed, so it '
                        "swallows the rows below; remove it, or close it",
                        path=path,
                        row=number,
                        value=quoted(first),
                    )
                )


def _find_split_numbers(
    rows: Mapping[int, Sequence[str]], names: Sequence[str | None], layout: Layout
) -> dict[int, Message]:
    """Return, by row, an error where the comma of `1,000` or `200,00` has split a number.

    The evidence is a leading zero that no other row has, or a number pushed into a notes column.
    """
    found = {}
    for name in layout.numbers:
        place = names.index(name)
        notes = next(i for i, each in enumerate([*names, None]) if i > place and each is None)
        pairs = {number: ",".join(cells[place : place + 2]) for number, cells in rows.items()}
        padded = {n for n, pair in pairs.items() if re.fullmatch(r"\d+,0\d{1,2}", pair)}
        pushed = {n for n, cells in rows.items() if "".join(cells[notes : notes + 1]).isdecimal()}
        shape = r"\d+,00|[1-9],\d{3}" if name in layout.thousands else r"\d+,00|1,000"
        suspects = {number for number, pair in pairs.items() if re.fullmatch(shape, pair)}
        unlike_the_rest = set().union(*(sign for sign in (padded, pushed) if sign <= suspects))
        for number in unlike_the_rest:
            found[number] = Message(
                "the comma in {value} splits {name} over two columns; write the number "
                "without it, or, if those are two values, save the table as .xlsx",
                value=quoted(pairs[number]),
                name=name,
            )
    return found


def _is_non_data_row(cells: Sequence[str], row: Row, layout: Layout) -> bool:
    """Return whether a row is a comment, a separator, a code fence, units, or a total."""
    filled = [cell for cell in cells if cell]
    if all(re.fullmatch(r"[-–—=:]+|```\w*|\(.*\)|\[.*\]", cell) for cell in filled):
        return True
    has_text = any(cell[0].isalpha() for cell in filled[1:])
    if not has_text and layout.words.is_total(filled[0].rstrip(":")):
        return True
    has_number = any(cell.isdecimal() for cell in filled[1:]) or any(
        re.match(r"['+]?\d", row.cells[name]) for name in layout.numbers
    )
    return filled[0].startswith("#") and not has_number and not layout.is_row(row.cells)


def as_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Return CSV text in which no cell can be taken for a spreadsheet formula."""
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    for row in (header, *rows):
        writer.writerow(
            f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
            for cell in row
        )
    return output.getvalue()
