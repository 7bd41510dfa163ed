"""What `generate-parts` says at the end: the list of what to print."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from parts.guide.facts import SpoolUse
from parts.kit.run import Result
from parts.planning.part import Role
from parts.planning.plates import Plate
from parts.planning.spool_uses import spool_uses
from parts.settings.hardware.printers import PRINTERS
from parts.settings.shared import Settings
from parts.settings.spool_choice import ANY_SPOOL
from parts.slicing.forecast import Estimate
from parts.storage.paths import MANIFEST, gcode_file, shown_folder
from rules_engine.base.names import counted, printable
from rules_engine.games import GAMES
from rules_engine.sheets.locale import Locale, sheets_of

_NOTHING = Estimate(0, 0)


def _estimates(result: Result) -> dict[str, Estimate]:
    """The slicer's figures for each plate that it sliced, and else our own."""
    own = {file: Estimate(it.grams, it.seconds) for file, it in result.costs.items()}
    return {it.file: result.estimates.get(it.file, own[it.file]) for it in result.plates}


def _gcode(result: Result, plate: Plate) -> str | None:
    return path if (path := gcode_file(plate.file)) in result.manifest.files else None


def as_data(result: Result) -> dict[str, Any]:
    job, estimates, costs = result.job, _estimates(result), result.costs
    total = asdict(sum(estimates.values(), _NOTHING))
    data: dict[str, Any] = {
        "game": job.settings.game,
        "folder": str(job.stored.folder),
        "project": result.manifest.project,
        "print": [
            {
                "files": result.parts.files_to_print(plate),
                "gcode": _gcode(result, plate),
                "filaments": plate.filaments,
                "parts": plate.part_ids,
                **asdict(estimates[plate.file]),
            }
            for plate in result.plates
        ],
        "total": total,
        "files": sorted([*result.manifest.files, MANIFEST]),
        "notes": result.notes,
    }
    if colored := {it.file: costs[it.file] for it in result.plates if it.multi_material}:
        data["purging"] = {
            file: {"changes": it.changes, "grams": it.purge_grams, "seconds": it.purge_seconds}
            for file, it in colored.items()
        }
    if uses := spool_uses(result.parts.plan):
        colors = result.parts.plan.settings.spool_colors
        data["spools"] = {
            it.spool: {"shade": colors[it.spool].shade, "teams": it.teams, "parts": it.counts}
            for it in uses
        }
    if job.request.zip:
        data["zip"] = str(job.request.zip)
    if job.request.estimate or job.request.gcode:
        by_spool: dict[str, Estimate] = {}
        for plate in result.plates:
            by_spool[plate.spool] = by_spool.get(plate.spool, _NOTHING) + estimates[plate.file]
        data["estimate"] = {
            "plates": {file: asdict(each) for file, each in estimates.items()},
            "filaments": {name: asdict(each) for name, each in by_spool.items()},
            "total": total,
        }
    return data


def _spool(name: str, settings: Settings, slot: int | None = None) -> Text:
    color = settings.spool_colors[name]
    label = name if name == ANY_SPOOL else color.label or name
    return Text.assemble(f"{slot} " if slot else "", (color.symbol or "○", color.shade), " ", label)


def _kinds(counts: Mapping[str, int]) -> str:
    return ", ".join(kind if count == 1 else f"{count} {kind}s" for kind, count in counts.items())


def _contents(plate: Plate) -> str:
    if all(part.role is Role.TRIAL for part in plate.parts):
        return "the fit test"
    words = _kinds(Counter(it.kind for it in plate.parts)) if plate.parts[1:] else plate.part_ids[0]
    return "; ".join([words, *(f"{it.filament} from layer {it.layer}" for it in plate.swaps)])


def _figures(estimate: Estimate) -> list[str]:
    hours, minutes = divmod(round(estimate.seconds / 60), 60)
    return [f"{estimate.grams:.1f} g", f"{hours} h {minutes:02} min" if hours else f"{minutes} min"]


def _print_list(result: Result) -> Table:
    settings, estimates = result.parts.plan.settings, _estimates(result)
    table = Table("", box=None, padding=(0, 0, 0, 2))
    for heading in ("Filament", "File and parts"):
        table.add_column(heading, overflow="fold")
    for heading in ("Weight", "Time"):
        table.add_column(heading, justify="right", no_wrap=True)
    for plate in result.plates:
        number = result.parts.plan.plates.index(plate) + 1
        spools = Text("\n").join(_spool(name, settings, slot) for slot, name in plate.loaded)
        files = filter(None, [*result.parts.files_to_print(plate), _gcode(result, plate)])
        what = Text.assemble(*(f"{file}\n" for file in files), (_contents(plate), "dim"))
        table.add_row(str(number), spools, what, *_figures(estimates[plate.file]))
    if result.plates[1:]:
        total = _figures(sum(estimates.values(), _NOTHING))
        table.add_row("", "Total", "", *total, style="bold")
    return table


def _spool_table(uses: Sequence[SpoolUse], settings: Settings) -> Table:
    sheets = sheets_of(GAMES[settings.game])
    english = Locale.of(replace(settings.sheet_options, lang="en"), sheets.text_folder)
    players, table = (
        sheets.for_players(english),
        Table(Column(overflow="fold"), "", box=None, padding=(0, 0, 0, 2), show_header=False),
    )
    own = {it.figure.name for it in english.palette.values() if it.figure}
    for use in uses:
        names = {team: players.color(team).text for team in use.teams}
        names |= {team: it.lower() for team, it in names.items() if it not in own}
        teams = (
            f"{it} ({team})" if players.by_figure else f"the {team} team"
            for team, it in names.items()
        )
        words = ", ".join(filter(None, [*teams, _kinds(use.counts)]))
        table.add_row(
            _spool(use.spool, settings), words or ("details" if use.has_details else "nothing")
        )
    return table


def print_summary(result: Result) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    settings, manifest, is_kit = result.job.settings, result.manifest, not result.parts.folder
    folder, parts = shown_folder(result.job.stored.folder), counted(len(manifest.parts), "part")
    held = f"{settings.title}: the kit in {folder} holds {parts}."
    console.print(printable(held), style="bold", soft_wrap=True)
    if is_kit and (uses := spool_uses(result.parts.plan)):
        console.print("\nWhat your spools print (to change it, use --assign COLOR=SPOOL):\n")
        console.print(_spool_table(uses, settings), end="\n")
    printer = (
        f"the {PRINTERS[settings.printer].name}"
        if settings.printer
        else f"a {settings.print_bed} bed"
    )
    if is_kit and manifest.project:
        console.print(
            f"\nOpen {manifest.project} in Bambu Studio. It has these plates, for {printer}:\n"
        )
    else:
        console.print(f"\nPrint these on {printer}, without supports and without turning them:\n")
    console.print(_print_list(result))
    if is_kit and (on_paper := sorted(path for path in manifest.files if path.endswith(".pdf"))):
        console.print(f"\nOn paper: {', '.join(on_paper)}. In 3D: preview.html.")
    if result.job.request.zip:
        console.print(printable(f"To give away: {result.job.request.zip}"), soft_wrap=True)
    for note in result.notes:
        # A command is never wrapped, so that it can be copied.
        words, *commands = note.split("\n")
        console.print(f"\n{words}")
        for command in commands:
            console.print(printable(command), soft_wrap=True)
