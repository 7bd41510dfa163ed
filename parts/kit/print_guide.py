"""`print-guide.pdf`: the game's own pages, told about this kit."""

from collections import Counter
from collections.abc import Mapping

from parts import guide
from parts.guide.facts import Effort, GuideFacts, GuidePlate
from parts.kit.paths import files_to_print
from parts.mesh.mesh import Mesh
from parts.planning.design import design_of
from parts.planning.plan import KitPlan
from parts.planning.plates import ANY_FILAMENT, Plate
from parts.settings.shared import Settings
from parts.slicing.forecast import forecast
from rules_engine.games import GAMES
from rules_engine.sheets.content import Booklet, Masthead
from rules_engine.sheets.documents import booklet_pdf
from rules_engine.sheets.edition import Edition, sheets_of


def guide_facts(
    plan: KitPlan,
    meshes: Mapping[str, Mesh],
    thumbnails: Mapping[str, bytes],
    packed: bytes | None,
    steps: Mapping[str, bytes],
) -> GuideFacts:
    """`thumbnails` has each plate's picture, by its file."""

    limits = plan.settings.limits

    def described(plate: Plate) -> GuidePlate:
        filaments = () if plate.filaments == (ANY_FILAMENT,) else plate.filaments
        counts = Counter(part.kind for part in plate.parts)
        effort = None
        if not plate.multi_material:
            guess = forecast(
                [meshes[part.recipe.key] for part in plate.parts], limits.nozzle, limits.layer
            )
            effort = Effort(guess.grams, guess.seconds)
        files = files_to_print(plan, plate)
        return GuidePlate(files, filaments, counts, thumbnails[plate.file], effort)

    held = {part.id for part in plan.parts}
    return GuideFacts(
        plates=tuple(map(described, plan.plates)),
        multi_material=tuple(map(described, plan.multi_material)),
        swaps=tuple(swap for swap in plan.design.swaps(plan.settings) if swap.part in held),
        packed_picture=packed,
        steps=steps,
    )


def print_guide_pdf(settings: Settings, facts: GuideFacts) -> bytes:
    design, sheets = design_of(settings.game), sheets_of(GAMES[settings.game])
    words = (sheets.text_folder, guide.TEXT_FOLDER, design.text_folder)
    edition = Edition.for_paper(settings.sheet_options, *words)
    texts, bed = edition.texts, settings.print_bed.area
    badges = (
        texts.plain("guide.bed", width=bed.width, depth=bed.depth),
        *design.badges(settings, edition),
        texts.plain("guide.clearance", clearance=settings.clearance),
    )
    masthead = Masthead(settings.title, texts.plain("guide.title"), sheets.banner(edition), badges)
    rows = tuple(design.guide(settings, facts, edition))
    booklet = Booklet(masthead, rows, texts.rich("guide.footnote"))
    return booklet_pdf(settings.game, booklet, edition)
