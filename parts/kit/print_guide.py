"""`print-guide.pdf`: the game's own pages, told about this kit."""

from collections import Counter
from collections.abc import Mapping
from functools import partial

from parts import guide
from parts.guide.facts import Effort, GuideFacts, GuidePlate
from parts.kit.gcode import Gcode
from parts.kit.spool_uses import spool_uses
from parts.kit.superseded_files import replaced_files
from parts.mesh.mesh import Mesh
from parts.planning.design import design_of
from parts.planning.part import SlicerOverrides
from parts.planning.plan import KitPlan
from parts.planning.plates import Plate
from parts.planning.two_color import two_color_plates
from parts.preview.stills import Stills
from parts.settings.print_limits import PrintLimits
from parts.settings.shared import Settings
from parts.settings.spool_choice import ANY_SPOOL
from parts.slicing.estimate import read_estimate
from parts.slicing.forecast import Estimate, forecast
from parts.slicing.purging import purging
from parts.storage.paths import files_to_print, gcode_file
from parts.workshop.cache import Cache
from parts.workshop.workshop import Workshop
from rules_engine.games import GAMES
from rules_engine.sheets.content import Booklet, Masthead
from rules_engine.sheets.documents import booklet_pdf
from rules_engine.sheets.edition import Edition, sheets_of


def _forecast(
    plate: Plate, meshes: Mapping[str, Mesh], limits: PrintLimits, cache: Cache
) -> Estimate | None:
    """None if the waste depends on the printer, or a part's files are gone."""
    keys = [part.recipe.key for part in plate.parts]
    if plate.multi_material or not all(key in meshes for key in keys):
        return None
    on_it = [meshes[key] for key in keys]
    solid = [part.overrides.bottom_layers for part in plate.parts]
    work_out = partial(forecast, on_it, limits.nozzle, limits.layer, solid)
    key = ("forecast", [mesh.digest for mesh in on_it], limits, solid)
    return Estimate(**cache.get_or_measure(key, work_out))


def guide_facts(
    plan: KitPlan,
    meshes: Mapping[str, Mesh],
    stills: Stills,
    gcode: Mapping[str, Gcode],
    workshop: Workshop,
) -> GuideFacts:
    """`gcode` has that of some plates, by the plate's file."""

    def described(plate: Plate) -> GuidePlate:
        filaments = () if plate.filaments == (ANY_SPOOL,) else plate.filaments
        _, data, profile = gcode.get(plate.file, (None, None, None))
        if data:
            effort = read_estimate(data.decode(errors="replace"))
        else:
            effort = _forecast(plate, meshes, plan.settings.limits, workshop.cache)
        return GuidePlate(
            () if plate.swaps else files_to_print(plan, plate),
            filaments,
            Counter(part.kind for part in plate.parts),
            stills.thumbnail(plate),
            Effort(effort.grams, effort.seconds) if effort else None,
            gcode=gcode_file(plate) if data else None,
            profile=profile,
            has_overrides=any(part.overrides != SlicerOverrides() for part in plate.parts),
            tower=plate.tower,
            purging=purging(plate, meshes, plan.settings.limits.layer),
            unused_slots=plate.unused_slots,
            is_split=plate.is_split,
            lacks_slots=plan.lacks_slots(plate),
        )

    packed, steps = workshop.threads.submit(stills.packed), workshop.threads.submit(stills.steps)
    two_color = map(described, (p for p in two_color_plates(plan, meshes) if p.file in gcode))
    return GuideFacts(
        two_color=tuple(plate for plate in two_color if plate.gcode),
        plates=tuple(workshop.threads.map(described, plan.plates)),
        multi_material=tuple(workshop.threads.map(described, plan.multi_material)),
        swaps=plan.swaps(plan.by_part(meshes)),
        packed_picture=packed.result(),
        steps=steps.result(),
        replaced=replaced_files(plan, plan.all_plates),
        spool_uses=spool_uses(plan),
    )


def _edition(settings: Settings) -> Edition:
    design, sheets = design_of(settings.game), sheets_of(GAMES[settings.game])
    words = (sheets.text_folder, guide.TEXT_FOLDER, design.text_folder)
    return Edition.for_paper(settings.sheet_options, *words)


def print_guide_pdf(settings: Settings, facts: GuideFacts) -> bytes:
    design, sheets = design_of(settings.game), sheets_of(GAMES[settings.game])
    edition = _edition(settings)
    texts, bed = edition.texts, settings.print_bed
    shape = "guide.round_bed" if bed.is_round else "guide.bed"
    badges = (
        texts.plain(shape, width=bed.area.width, depth=bed.area.depth),
        *design.badges(settings, edition),
        texts.plain("guide.clearance", clearance=settings.clearance),
    )
    masthead = Masthead(settings.title, texts.plain("guide.title"), sheets.banner(edition), badges)
    rows = tuple(design.guide(settings, facts, edition))
    booklet = Booklet(masthead, rows, texts.rich("guide.footnote"))
    return booklet_pdf(settings.game, booklet, edition)


def credits_text(settings: Settings) -> str:
    """Return the `CREDITS.txt` of a gift zip."""
    keys, texts = (f"{settings.game}.credits", "guide.gift.credits"), _edition(settings).texts
    return "\n\n".join([settings.title, *map(texts.plain, keys)]) + "\n"
