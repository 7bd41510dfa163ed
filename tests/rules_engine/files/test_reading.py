"""Turning a file's bytes into text."""

from pathlib import Path

import pytest

from rules_engine.base.input_notes import collected
from rules_engine.files.reading import decode

PATH = Path("mine.txt")
WITH_A_MARK = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


def read(data):
    with collected() as notes:
        return decode(PATH, data), notes


@pytest.mark.parametrize("text", ["a", "é", "Jiří 猫 🐸\n\x1a", '<?xml encoding="cp1250"?>ř'])
def test_unicode_is_read_without_a_note(text):
    assert read(text.encode()) == (text, [])
    for encoding in WITH_A_MARK:
        assert read(f"\ufeff{text}".encode(encoding)) == (text, [])


@pytest.mark.parametrize("before", ["", "x" * 300_000], ids=len)
@pytest.mark.parametrize("word", ["É", "Größe", "5 € l’œuf"])
def test_windows_1252_is_read_with_a_short_note(before, word):
    text, (note,) = read(f"{before}{word}\r\nplain\r".encode("cp1252"))
    assert text == f"{before}{word}\nplain\n"
    assert "UTF-8" in note and len(note) < 120
