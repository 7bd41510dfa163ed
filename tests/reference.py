"""The tables of docs/settings.md, from the definitions. Run it to write them into the page."""

import re

from parts.settings.printers import PRINTERS
from parts.settings.registry import SETTINGS
from tests.support import ROOT

PAGE = ROOT / "docs" / "settings.md"


def _setting(setting):
    default = ", ".join(value) if isinstance(value := setting.default, tuple) else value
    flag = f"--{setting.key} {setting.type.metavar}".strip()
    values = "[see below](#printers)" if setting.name == "printer" else setting.type.allowed
    meaning = setting.help.replace("\\n", "`\\n`")
    meaning += " Repeatable." if setting.repeatable else ""
    meaning += f" For `{setting.game}` only." if setting.game else ""
    return f"`{flag}`", meaning, values, "" if default in (None, {}) else str(default).lower()


def _printer(name, printer):
    bed = printer.bed
    notes = [f"nothing in x {a.x}–{a.right}, y {a.y}–{a.back}" for a in bed.excluded]
    if bed.area.x or bed.area.y:
        notes.append(f"starts at {bed.area.x}, {bed.area.y}")
    size = f"{bed.area.width} × {bed.area.depth} × {bed.height}"
    return f"`{name}`", printer.name, size, printer.slicer, "; ".join(notes)


def _table(head, rows):
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---"] * len(head), *rows))


def up_to_date(page):
    tables = {
        "settings": _table(
            ("Flag", "Meaning", "Values", "Default"), map(_setting, SETTINGS.values())
        ),
        "printers": _table(
            ("`--printer`", "Name", "Bed and height, mm", "Slicer", "Note"),
            map(_printer, PRINTERS, PRINTERS.values()),
        ),
    }
    for name, table in tables.items():
        block = re.search(rf"(?s)<!-- {name} -->\n.*?<!-- end -->", page)[0]
        page = page.replace(block, f"<!-- {name} -->\n\n{table}\n<!-- end -->")
    return page


if __name__ == "__main__":
    PAGE.write_text(up_to_date(PAGE.read_text("utf-8")), "utf-8")
