"""The tables of docs/settings.md, from the definitions. Run it to write them into the page."""

import re

from parts.settings.hardware.printers import PRINTERS
from parts.settings.registry import SETTINGS
from tests.support import ROOT

PAGE = ROOT / "docs" / "settings.md"


def _setting(setting):
    default = ", ".join(value) if isinstance(value := setting.default, tuple) else value
    flag = f"--{setting.key} {setting.type.metavar}".strip()
    values = "[see below](#printers)" if setting.name == "printer" else str(setting.type.allowed)
    values = values if setting.type.metavar else "a switch"
    values += f"; default {str(default).lower()}" if default else ""
    meaning = setting.help.replace("\\n", "`\\n`")
    meaning += " Repeatable." if setting.repeatable else ""
    meaning += f" `{setting.game}` only." if setting.game else ""
    return f"`{flag}`", meaning, values


def _printers():
    rows = {}
    for name, printer in PRINTERS.items():
        rows.setdefault(printer.maker, []).append(f"`{name}`")
    return [(maker, ", ".join(names)) for maker, names in rows.items()]


def _table(head, rows):
    first, *rest = (f"| {' | '.join(row)} |\n" for row in (head, *rows))
    return "".join([first, "|---" * len(head) + "|\n", *rest])


def up_to_date(page):
    tables = {
        "settings": _table(("Flag", "Meaning", "Values"), map(_setting, SETTINGS.values())),
        "printers": _table(("Maker", "`--printer`"), _printers()),
    }
    for name, table in tables.items():
        block = re.search(rf"(?s)<!-- {name} -->\n.*?<!-- end -->", page)[0]
        page = page.replace(block, f"<!-- {name} -->\n\n{table}\n<!-- end -->")
    return page


if __name__ == "__main__":
    PAGE.write_text(up_to_date(PAGE.read_text("utf-8")), "utf-8")
