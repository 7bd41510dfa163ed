"""Starts a translation: `python -m tests.new_language nl` copies each English file to `nl.toml`.

Those files hold what is printed and shown, and under `[input]` the headings and words that are
understood in a user's spreadsheet. The animals' names are in `rules_engine/plouf/animals.toml`.
"""

import shutil
import sys

from tests.support import ROOT


def text_folders(root):
    return sorted(
        file.parent
        for package in ("parts", "rules_engine")
        for file in root.glob(f"{package}/*/text/en.toml")
    )


TEXT_FOLDERS = text_folders(ROOT)


def copy_english(lang, folders=TEXT_FOLDERS):
    """Returns the files to translate. One that is there already is left as it is."""
    files = [folder / f"{lang}.toml" for folder in folders]
    for file in files:
        if not file.exists():
            shutil.copyfile(file.with_name("en.toml"), file)
    return files


if __name__ == "__main__":
    print(*copy_english(sys.argv[1]), sep="\n")
    print("Translate what is in quotes. Under [input], list the words that users may type.")
