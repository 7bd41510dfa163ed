"""What `generate-parts` says at the end: what to print in which filament."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from parts.guide.facts import Purging, Replaced, SpoolUse, Tower
from parts.guide.slicers import tower_place
from parts.kit.pipeline import Result
from parts.kit.spool_uses import spool_uses
from parts.kit.superseded_files import replaced_files
from parts.planning.part import Role
from parts.planning.plan import KitPlan
from parts.planning.plates import Plate
from parts.settings.beds import Area
from parts.settings.printers import PRINTERS, SLICERS
from parts.settings.shared import Settings
from parts.settings.spool_choice import ANY_SPOOL
from parts.slicing.forecast import Estimate
from parts.storage.paths import files_to_print, gcode_file
from rules_engine.base.names import counted, printable
from rules_engine.base.palette import Palette
from rules_engine.games import GAMES
from rules_engine.sheets.edition import Edition, sheets_of

_NOTHING = Estimate(0, 0)


def _by_filament(result: Result) -> dict[str, Estimate]:
    totals: dict[str, Estimate] = {}
    for plate in result.plates:
        if estimate := result.estimates.get(plate.file):
            totals[plate.filaments[0]] = totals.get(plate.filaments[0], _NOTHING) + estimate
    return totals


def _gcode(result: Result, plate: Plate) -> str | None:
    return gcode_file(plate) if gcode_file(plate) in result.files else None


def as_data(result: Result) -> dict[str, Any]:
    data: dict[str, Any] = {
        "game": result.plan.settings.game,
        "folder": str(result.folder),
        "print": [
            {
                "files": files_to_print(result.plan, plate),
                "gcode": _gcode(result, plate),
                "filaments": plate.filaments,
                "parts": [part.id for part in plate.parts],
            }
            for plate in result.plates
        ],
        "files": sorted(result.files),
        "notes": result.notes,
    }
    if replaced := replaced_files(result.plan, result.plates):
        data["replaced"] = [{"file": r.file, "by": r.by, "whole": r.is_whole} for r in replaced]
    if result.purging:
        data["purging"] = {file: cost._asdict() for file, cost in result.purging.items()}
    if uses := spool_uses(result.plan):
        data["spools"] = {use.spool: {"teams": use.teams, "parts": use.counts} for use in uses}
    if result.zip:
        data["zip"] = str(result.zip)
    if result.estimates:
        data["estimate"] = {
            "plates": {file: asdict(each) for file, each in result.estimates.items()},
            "filaments": {name: asdict(each) for name, each in _by_filament(result).items()},
            "total": asdict(sum(result.estimates.values(), _NOTHING)),
        }
    return data


def _filament(name: str, palette: Palette) -> Text:
    if name == ANY_SPOOL:
        return Text(name)
    color = palette[name]
    return Text.assemble((color.symbol or "○", color.shade), " ", color.label or name)


def _kinds(counts: Mapping[str, int]) -> str:
    return ", ".join(kind if count == 1 else f"{count} {kind}s" for kind, count in counts.items())


def _contents(plate: Plate) -> str:
    if len(plate.parts) == 1:
        return plate.parts[0].id
    if all(part.role is Role.TRIAL for part in plate.parts):
        return f"the fit test, in {len(plate.parts)} pieces"
    return _kinds(Counter(part.kind for part in plate.parts))


def _figures(estimate: Estimate) -> list[str]:
    hours, minutes = divmod(round(estimate.seconds / 60), 60)
    return [f"{estimate.grams:.1f} g", f"{hours} h {minutes:02} min" if hours else f"{minutes} min"]


def _table(result: Result, plates: list[Plate]) -> Table:
    palette = result.plan.settings.spool_colors
    table = Table(box=None, padding=(0, 1, 0, 2))
    for heading in ("Filament", "File", "Parts"):
        table.add_column(heading, overflow="fold")
    estimated = any(plate.file in result.estimates for plate in plates)
    for heading in ("Weight", "Time") if estimated else ():
        table.add_column(heading, justify="right", no_wrap=True)
    for plate in plates:
        slots = [
            Text("not used") if name in plate.unused_slots else _filament(name, palette)
            for name in plate.filaments
        ]
        if plate.multi_material:
            slots = [Text(f"{number} ") + slot for number, slot in enumerate(slots, 1)]
        files = "\n".join(files_to_print(result.plan, plate))
        if gcode := _gcode(result, plate):
            files += f"\n{gcode}"
        figures = _figures(result.estimates[plate.file]) if estimated else []
        table.add_row(Text("\n").join(slots), files, _contents(plate), *figures)
    if estimated:
        for name, total in _by_filament(result).items():
            if 1 < sum(plate.filaments[0] == name for plate in plates) < len(plates):
                table.add_row(_filament(name, palette), "all its plates", "", *_figures(total))
        table.add_row(
            "Total", "", "", *_figures(sum(result.estimates.values(), _NOTHING)), style="bold"
        )
    return table


def _instead(replaced: Replaced) -> str:
    by = " and ".join(replaced.by)
    if replaced.is_whole:
        return f"skip it: it is replaced by {by}"
    gone, rest = _kinds(replaced.counts), _kinds(replaced.remaining)
    return f"delete the {gone}, replaced by {by}, and print the rest: {rest}"


def _cost(purging: Purging) -> str:
    _, time = _figures(Estimate(purging.grams, purging.seconds))
    return f"{counted(purging.changes, 'change')}: about {purging.grams:.0f} g and {time} more"


def _tower(tower: Tower, settings: Settings) -> str:
    place = tower_place(tower, settings)
    if tower.corner is None:
        words = (
            "a tower of {width} × {depth} mm does not fit beside the parts; print the plain "
            "parts, or switch the tower off, which may let the colours bleed"
        )
    else:
        words = {
            "prusa": "the file puts it in {area}; if your version does not, drag it there",
            "cura": "set its X position to {set_x} and its Y position to {set_y}",
        }.get(settings.slicer, "drag the tower into {area}")
    if tower.parts_at:
        words = "first move the print to x {to_x}, y {to_y}; " + words
    return words.format(area=Area(place["x"], place["y"], *tower.size), **place)


def _print_list(console: Console, heading: str, lines: Sequence[tuple[str | Text, str]]) -> None:
    table = Table(box=None, padding=(0, 1, 0, 2), show_header=False)
    table.add_column(no_wrap=True)
    for line in lines:
        table.add_row(*line)
    if lines:
        console.print(f"\n{heading}\n")
        console.print(table)


def _print_multi_material(console: Console, result: Result, plates: list[Plate]) -> None:
    slicer = SLICERS[result.plan.settings.slicer]
    console.print(f"\nOr in several colours, for {slicer}, with the filaments in these slots:\n")
    console.print(_table(result, plates))
    costs = [(file, _cost(purging)) for file, purging in result.purging.items()]
    _print_list(
        console, "Filament changes, as an AMS makes them (tool changers waste less):", costs
    )
    replaced = [(it.file, _instead(it)) for it in replaced_files(result.plan, result.plates)]
    _print_list(console, "They replace only these; still print every other file above:", replaced)
    towers = [(p.file, _tower(p.tower, result.plan.settings)) for p in plates if p.tower]
    _print_list(console, "The prime tower:", towers)


def _use(use: SpoolUse, players: Edition) -> str:
    def team(color: str) -> str:
        name = players.color(color).text.lower()
        return f"{name} ({color})" if players.by_figure else f"the {color} team"

    uses = filter(None, [*map(team, use.teams), _kinds(use.counts)])
    return ", ".join(uses) or ("details on multi-material plates" if use.has_details else "nothing")


def _print_spools(console: Console, plan: KitPlan) -> None:
    if not (uses := spool_uses(plan)):
        return
    settings, sheets = plan.settings, sheets_of(GAMES[plan.settings.game])
    english = Edition.of(replace(settings.sheet_options, lang="en"), sheets.text_folder)
    players = sheets.for_players(english)
    lines = [(_filament(use.spool, settings.spool_colors), _use(use, players)) for use in uses]
    _print_list(console, "What your spools print (to change it, use --assign COLOR=SPOOL):", lines)
    console.print()


def print_summary(result: Result) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    plan = result.plan
    held = f"{plan.settings.title}: {result.folder} holds {counted(len(plan.parts), 'part')}."
    console.print(printable(held), style="bold", soft_wrap=True)
    _print_spools(console, plan)
    bed = f"the {plan.settings.print_bed} bed"
    if plan.settings.printer:
        bed += f" of the {PRINTERS[plan.settings.printer].name}"
    console.print(f"Print these without supports and without turning them, on {bed}:\n")
    console.print(_table(result, [plate for plate in result.plates if not plate.multi_material]))
    if colored := [plate for plate in result.plates if plate.multi_material]:
        _print_multi_material(console, result, colored)
    if on_paper := sorted(path for path in result.files if path.endswith(".pdf")):
        console.print(f"\nOn paper: {', '.join(on_paper)}. In 3D: preview.html.")
    if result.zip:
        console.print(printable(f"To give away: {result.zip}"), soft_wrap=True)
    for note in result.notes:
        # A command is never wrapped, so that it can be copied.
        words, *commands = note.split("\n")
        console.print(f"\n{words}")
        for command in commands:
            console.print(printable(command), soft_wrap=True)
