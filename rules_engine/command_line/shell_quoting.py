"""Quoting commands that the user will paste into this system's shell."""

import os
import re
import shlex
from collections.abc import Iterable

_PLAIN_ON_WINDOWS = r"\w.:\\/=-"


def _for_posix(word: str) -> str:
    # shlex would write Zoé's as 'Zoé'"'"'s'.
    if "'" in word and not any(character in word for character in '"$`\\!'):
        return f'"{word}"'
    return shlex.quote(word)


def _in_double_quotes(text: str) -> str:
    # Windows' programs take a backslash before a quote for an escape.
    return '"' + re.sub(r'(\\+)("|$)', r"\1\1\2", text).replace('"', '""') + '"'


def _expands(word: str) -> bool:
    """Return whether, in double quotes, PowerShell would expand a `$name` or cmd a `%name%`."""
    return bool(re.search(r"\$[\w({?^$:]|%[^%\s]+%", word))


def _for_windows(word: str) -> str:
    """Quote for both cmd and PowerShell where possible, and otherwise for PowerShell."""
    is_split_by_powershell = re.match(r"-[^-].*[.:]", word)
    if re.fullmatch(f"[{_PLAIN_ON_WINDOWS}]+", word) and not is_split_by_powershell:
        return word
    if not re.search("[`“”„]", word):
        if not _expands(word):
            return _in_double_quotes(word)
        # A quote right after `$` or `%` ends the name. PowerShell joins the pieces only if the
        # first of them is bare.
        if re.match(r"\w|--", word) and not re.search(r'\$[({?^$]|"|\\$', word):
            needs_quotes = rf"(\\*[^{_PLAIN_ON_WINDOWS}])+"
            return re.sub(needs_quotes, lambda run: _in_double_quotes(run[0]), word)
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"


def shell_word(value: object) -> str:
    """Return one argument, quoted for this system's shell."""
    return _for_windows(str(value)) if os.name == "nt" else _for_posix(str(value))


def shell_line(words: Iterable[str], *, windows: bool = os.name == "nt") -> str:
    """Return a command line, quoted for a POSIX shell or for Windows."""
    if not windows:
        return " ".join(map(_for_posix, words))
    joined: list[str] = []
    for word in words:
        # Windows PowerShell drops an empty word, and `--flag=` is a bare first piece.
        if (not word or _expands(word)) and joined and re.fullmatch(r"--[\w-]+", joined[-1]):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return " ".join(map(_for_windows, joined))
