"""CSV tables, read as spreadsheets save them and people type them, and written safely."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from rules_engine.base.files import read_bytes, read_text
from rules_engine.base.names import normalise, quoted
from rules_engine.errors import InputError

LARGEST_TABLE = 500_000
_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 30
_FORMULA_STARTS = ("=", "+", "-", "@", "'")
_SPREADSHEET_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_TOTALS = ("total", "totals", "sum", "grand-total")
_BLANKS = ("-", "–", "—", "n/a", "na", "none", "null")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\x1a"))


@dataclass(frozen=True)
class Row:
    #: As a spreadsheet numbers it.
    number: int
    #: Every column by its own name; empty where the file has nothing.
    cells: Mapping[str, str]
    #: Text to the right of the last heading, which shows that the row has slipped.
    overflow: str = ""

    def check_width(self) -> None:
        if self.overflow:
            raise InputError(
                f"{quoted(self.overflow)} stands under no heading; remove it, or put quotes "
                "round a value that holds a comma"
            )


def read_table(
    path: Path, columns: Mapping[str, Sequence[str]], required: Sequence[str]
) -> list[Row]:
    """The rows under the header. `columns` maps each name to the other headings it may have."""
    if path.is_file() and read_bytes(path, LARGEST_TABLE).startswith(_SPREADSHEET_MARKS):
        raise InputError(f"{path} is a spreadsheet's own format; save it as CSV")
    text = read_text(path, LARGEST_TABLE)
    headings = {other: name for name, others in columns.items() for other in (name, *others)}
    best: set[str] = set()
    broken = ""
    for delimiter in _DELIMITERS:
        try:
            rows = _split(text, delimiter)
        except csv.Error as error:
            broken = f"{path} is not valid CSV: {error}; look for a stray quotation mark"
            continue
        for index, cells in enumerate(rows[:_HEADER_WITHIN]):
            names = _column_names(cells, headings)
            if set(required) <= set(names):
                return _under_header(path, rows, index, names)
            best = max(best, {name for name in names if name}, key=len)
    lacking = ", ".join(name for name in required if name not in best)
    cause = f"has no column {lacking}" if best else "has no header row"
    raise InputError(broken or f"{path} {cause}; its first row should be {','.join(columns)}")


def _split(text: str, delimiter: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    return [[_tidy(cell) for cell in row] for row in reader]


def _tidy(cell: str) -> str:
    cell = " ".join(unicodedata.normalize("NFC", cell).translate(_INVISIBLE).split())
    # Spreadsheets keep a value as text by writing ="value" or 'value.
    if kept := re.fullmatch(r'="([^"]*)"', cell):
        return kept[1]
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA_STARTS) else cell


def _column_names(cells: Sequence[str], headings: Mapping[str, str]) -> list[str | None]:
    keys = [normalise(re.sub(r"\(.*\)|[#:*.]", "", cell)) for cell in cells]
    # A column under its own name wins, so that a `card` beside a `name` is just a note.
    return [None if headings.get(key) in set(keys) - {key} else headings.get(key) for key in keys]


def _under_header(
    path: Path, rows: list[list[str]], header: int, names: list[str | None]
) -> list[Row]:
    for name in names:
        if name and names.count(name) > 1:
            raise InputError(f"{path}, row {header + 1}: two columns mean '{name}'; keep one")
    width = max(index for index, heading in enumerate(rows[header], 1) if heading)
    found = []
    for number, cells in enumerate(rows[header + 1 :], header + 2):
        known = {name: cell for name, cell in zip(names, cells, strict=False) if name}
        filled = [cell for cell in cells if cell]
        if not any(known.values()) or cells == rows[header] or _is_remark(filled):
            continue
        overflow = next((cell for cell in cells[width:] if cell and cell[0] != "#"), "")
        found.append(Row(number, {name: known.get(name, "") for name in names if name}, overflow))
    return found


def _is_remark(filled: Sequence[str]) -> bool:
    """A comment, a rule or a fence, a row of units, or a spreadsheet's sum of a column."""
    if all(re.fullmatch(r"[-–—=:]+|```\w*|\(.*\)|\[.*\]", cell) for cell in filled):
        return True
    if normalise(filled[0].rstrip(":")) in _TOTALS:
        return not any(cell[0].isalpha() for cell in filled[1:])
    return filled[0].startswith("#") and not any(cell.isdecimal() for cell in filled[1:])


def is_blank(cell: str) -> bool:
    return not cell or cell.casefold() in _BLANKS


def read_number(what: str, cell: str, most: int | None = None) -> int:
    """A whole number from 0 to `most`, also as `2.0`, `2,00` or `1 000`."""
    if not cell:
        raise InputError(f"{what} is empty; write a number, or 0 for none")
    digits = unicodedata.normalize("NFKC", cell).removeprefix("'").removeprefix("+")
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits):
        whole = re.sub(r"\D", "", digits)
        raise InputError(
            f"{what} {quoted(cell)} is ambiguous, since the mark may be for decimals or for "
            f"thousands; write it without one, as in {whole}"
        )
    if re.fullmatch(r"\d{1,3}([ '’]\d{3})+([.,]0+)?|\d{1,3}(,\d{3})+\.0+", digits):
        digits = re.sub(r"[ '’,](?=\d{3})", "", digits)
    if re.fullmatch(r"\d{1,15}([.,]\d{0,15})?(e\+?\d{1,2})?", digits, re.IGNORECASE):
        value = float(digits.replace(",", "."))
        if most is not None and value > most:
            raise InputError(f"{what} {quoted(cell)} is too large; the most is {most:,}")
        if value.is_integer():
            return int(value)
    raise InputError(f"{what} {quoted(cell)} must be a whole number, 0 or more")


def as_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """CSV in which no text can be taken for a spreadsheet formula."""
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    for row in (header, *rows):
        writer.writerow(
            f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
            for cell in row
        )
    return output.getvalue()
