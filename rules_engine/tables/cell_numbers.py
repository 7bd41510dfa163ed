"""Reading a whole number from a cell, as people in different countries write one."""

import re
import unicodedata

from rules_engine.base.names import quoted
from rules_engine.errors import InputError, Message


def read_number(what: str, cell: str, most: int | None = None) -> int:
    """Return a whole number from 0 to `most`, which may be written `2.0`, `2,00` or `1 000`.

    Raises `InputError`, naming `what`, for anything else, and for an ambiguous `1,000`.
    """
    if not cell:
        raise InputError(Message("{what} is empty; write a number, or 0 for none", what=what))
    digits = unicodedata.normalize("NFKC", cell).removeprefix("'").removeprefix("+")
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits):
        whole = re.sub(r"\D", "", digits)
        raise InputError(
            Message(
                "{what} {value} is ambiguous, since the mark may be for decimals or for "
                "thousands; write it without one, as in {whole}",
                what=what,
                value=quoted(cell),
                whole=whole,
            )
        )
    if re.fullmatch(r"\d{1,3}([ '’]\d{3})+([.,]0+)?|\d{1,3}(,\d{3})+\.0+", digits):
        digits = re.sub(r"[ '’,](?=\d{3})", "", digits)
    elif re.fullmatch(r"\d{1,3}(\.\d{3})+,0+", digits):
        digits = digits.replace(".", "")
    if re.fullmatch(r"\d{1,15}([.,]\d{0,15})?(e\+?\d{1,2})?", digits, re.IGNORECASE):
        value = float(digits.replace(",", "."))
        if most is not None and value > most:
            raise InputError(
                Message(
                    "{what} {value} is too large; the most is {most:,}",
                    what=what,
                    value=quoted(cell),
                    most=most,
                )
            )
        if value.is_integer():
            return int(value)
    raise InputError(
        Message("{what} {value} must be a whole number, 0 or more", what=what, value=quoted(cell))
    )
