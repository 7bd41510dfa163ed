"""Starts a translation: `python -m tests.new_language nl` copies each English file to `nl.toml`."""

import shutil
import sys

from tests.support import ROOT

TEXT_FOLDERS = sorted(
    file.parent
    for package in ("parts", "rules_engine")
    for file in ROOT.glob(f"{package}/*/text/en.toml")
)


def copy_english(lang, folders=TEXT_FOLDERS):
    """Returns the files to translate. One that is there already is left as it is."""
    files = [folder / f"{lang}.toml" for folder in folders]
    for file in files:
        if not file.exists():
            shutil.copyfile(file.with_name("en.toml"), file)
    return files


if __name__ == "__main__":
    print(*copy_english(sys.argv[1]), sep="\n")
