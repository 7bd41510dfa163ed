"""The print list for people: `print-guide.pdf`, and the named plates of `kit.3mf`."""

from collections import Counter

from parts import guide
from parts.formats.bambu_project import project_bytes, project_of
from parts.guide.facts import Effort, GuideFacts, GuidePlate
from parts.kit.gcode import Gcode
from parts.kit.part_set import PartSet
from parts.planning.design import design_of
from parts.planning.part import SlicerOverrides
from parts.planning.plates import Plate
from parts.planning.spool_uses import spool_uses
from parts.preview.tabs import plate_name
from parts.preview.viewer import kit_locale
from parts.settings.hardware.printers import PRINTERS
from parts.settings.shared import Settings
from parts.storage.paths import gcode_file
from rules_engine.games import GAMES
from rules_engine.sheets.content import Booklet, Masthead
from rules_engine.sheets.documents import booklet_pdf
from rules_engine.sheets.locale import Locale, sheets_of


def project_file(kit: PartSet) -> dict[str, bytes]:
    plan = kit.plan
    if not (project := project_of(plan.settings)):
        return {}
    locale = kit_locale(plan, plan.settings.lang)
    names = [plate_name(plan, plate, locale) for plate in plan.plates]
    pictures = [kit.renders.thumbnail(plate) for plate in plan.plates]
    return {project.file: project_bytes(plan.plates, names, pictures, kit.meshes, plan.settings)}


def guide_facts(kit: PartSet, fit_test: PartSet | None, gcode: Gcode) -> GuideFacts:
    def gcode_of(plate: Plate) -> str | None:
        return path if (path := gcode_file(plate.file)) in gcode.files else None

    def described(plate: Plate) -> GuidePlate:
        cost = costs[plate.file]
        figures = gcode.estimates.get(plate.file, cost) if gcode_of(plate) else cost
        return GuidePlate(
            kit.files_to_print(plate),
            tuple(plate.loaded),
            Counter(part.kind for part in plate.parts),
            kit.renders.thumbnail(plate),
            Effort(figures.grams, figures.seconds, cost.changes),
            teams=plate.teams,
            colored=frozenset(it.part.kind for it in plate.objects if it.bodies[1:]),
            gcode=gcode_of(plate),
            has_overrides=any(part.overrides != SlicerOverrides() for part in plate.parts),
            tower=plate.tower,
            swaps=plate.swaps,
        )

    threads, costs = kit.builder.threads, kit.costs
    packed, steps = threads.submit(kit.renders.packed), threads.submit(kit.renders.steps)
    tests: list[str] = []
    if fit_test:
        for plate in fit_test.plan.plates:
            tests += [path] if (path := gcode_of(plate)) else fit_test.files_to_print(plate)
    return GuideFacts(
        plates=tuple(threads.map(described, kit.plan.plates)),
        packed_picture=packed.result(),
        steps=steps.result(),
        project=project_of(kit.plan.settings),
        profile=next((it.profile for it in gcode.listed.values()), None),
        spool_uses=spool_uses(kit.plan),
        fit_test=tuple(tests),
    )


def _locale(settings: Settings) -> Locale:
    design, sheets = design_of(settings.game), sheets_of(GAMES[settings.game])
    words = (sheets.text_folder, guide.TEXT_FOLDER, design.text_folder)
    return Locale.for_paper(settings.sheet_options, *words)


def print_guide_pdf(settings: Settings, facts: GuideFacts) -> bytes:
    design, sheets = design_of(settings.game), sheets_of(GAMES[settings.game])
    locale = _locale(settings)
    texts, bed = locale.texts, settings.print_bed
    shape = "guide.round_bed" if bed.is_round else "guide.bed"
    size = texts.plain(shape, width=bed.area.width, depth=bed.area.depth)
    badges = (
        PRINTERS[settings.printer].name if settings.printer else size,
        *design.badges(settings, locale),
        texts.plain("guide.clearance", clearance=settings.clearance),
    )
    masthead = Masthead(settings.title, texts.plain("guide.title"), sheets.banner(locale), badges)
    rows = tuple(design.guide(settings, facts, locale))
    booklet = Booklet(masthead, rows, texts.rich("guide.footnote"))
    return booklet_pdf(settings.game, booklet, locale)


def credits_text(settings: Settings) -> str:
    """Return the `CREDITS.txt` of an exported zip."""
    keys, texts = (f"{settings.game}.credits", "guide.zip_export.credits"), _locale(settings).texts
    return "\n\n".join([settings.title, *map(texts.plain, keys)]) + "\n"
