"""Starts a translation: `python -m tests.new_language nl` copies each English file to `nl.toml`.

Those files hold what is printed and shown, and under `[input]` the headings and words that are
understood in a user's spreadsheet. The animals' names are in `rules_engine/plouf/animals.toml`.
"""

import json
import shutil
import sys

from tests.parts.customiser.english import english_in_code
from tests.support import ROOT


def text_folders(root):
    return sorted(
        file.parent
        for package in ("parts", "rules_engine")
        for file in root.glob(f"{package}/*/text/en.toml")
    )


TEXT_FOLDERS = text_folders(ROOT)


def _add_english_from_code(file):
    quoted = (json.dumps(text, ensure_ascii=False) for text in english_in_code())
    with file.open("a", encoding="utf-8") as opened:
        opened.writelines(["\n[from_english]\n", *(f"{text} = {text}\n" for text in quoted)])


def copy_english(lang, folders=TEXT_FOLDERS):
    """Returns the files to translate. One that is there already is left as it is."""
    files = [folder / f"{lang}.toml" for folder in folders]
    for file in files:
        if not file.exists():
            shutil.copyfile(file.with_name("en.toml"), file)
            if file.parents[1].name == "customiser":
                _add_english_from_code(file)
    return files


if __name__ == "__main__":
    print(*copy_english(sys.argv[1]), sep="\n")
    print("Translate what is in quotes. Under [input], list the words that users may type.")
