"""The fit test, packing the box, and what to do when a fit is wrong."""

from parts.guide import zip_export
from parts.guide.facts import GuideFacts
from parts.settings.command import command_line
from parts.settings.kinds import Number
from parts.settings.registry import SETTINGS
from parts.settings.shared import Settings
from rules_engine.art.picture import Picture
from rules_engine.sheets.content import (
    Cell,
    Command,
    Gallery,
    Heading,
    Illustration,
    ItemList,
    Paragraph,
    Rich,
    Row,
    joined,
    row,
)
from rules_engine.sheets.texts import Texts

#: The change of `--clearance` that is worth a second try.
_CLEARANCE_STEP = 0.1


def fit_test(
    settings: Settings,
    facts: GuideFacts,
    texts: Texts,
    steps: Gallery | None = None,
    before: Rich = (),
    after: Rich = (),
) -> Row:
    """A game with a fit test of its own shows how to read it, with words `before` and `after`."""
    looser, tighter = other_clearances(settings)
    command = command_line({"clearance": looser or tighter})
    key = "guide.zip_export.then" if facts.zip_export else "guide.test.then"
    then = texts.rich(key, clearance=settings.clearance, command=command)
    where: list[Paragraph | Command]
    if facts.fit_test:
        files = texts.rich("guide.test.files", files=", ".join(facts.fit_test))
        where = [Paragraph(joined([files, *filter(None, [before])]))]
    else:
        intro = joined([*filter(None, [before]), texts.rich("guide.test.intro")])
        where = [Paragraph(intro), Command(command_line({}, "--fit-test"))]
    return row(
        Heading(texts.plain("guide.test.title")),
        *where,
        steps or Paragraph(texts.rich("guide.test.card")),
        Paragraph(joined([then, *filter(None, [after])])),
    )


def packing(texts: Texts, facts: GuideFacts, steps: tuple[Rich, ...]) -> Row:
    """How a game's box is packed, with the kit's own picture if it has one."""
    words = Cell((Heading(texts.plain("guide.pack")), ItemList(steps, numbered=True)), 1.8)
    if facts.packed_picture is None:
        return Row((words,))
    return Row((words, Cell((Illustration(Picture(facts.packed_picture, "png"), (), 42),))))


def clearance_range() -> tuple[float, float]:
    allowed = SETTINGS["clearance"].type
    assert isinstance(allowed, Number)
    return allowed.low, allowed.high


def other_clearances(
    settings: Settings, step: float = _CLEARANCE_STEP
) -> tuple[float | None, float | None]:
    """A looser and a tighter one to try; None where the range ends."""
    least, most = clearance_range()

    def changed(by: float) -> float | None:
        clearance = round(min(max(settings.clearance + by, least), most), 3)
        return None if clearance == settings.clearance else clearance

    return changed(step), changed(-step)


def fits(settings: Settings, facts: GuideFacts, texts: Texts, part: str, *notes: Rich) -> Row:
    """Repairs on the page, and the commands that refit `part`. `notes` may name flags."""
    if facts.zip_export:
        return zip_export.fits(facts.zip_export, texts)
    (least, most), (looser, tighter) = clearance_range(), other_clearances(settings)

    def fix(symptom: str, clearance: float | None) -> list[Paragraph | Command]:
        if clearance is None:
            words = texts.each("guide.fit", symptom, f"{symptom}_at_limit")
            return [Paragraph(joined(list(words)))]
        command = Command(command_line({}, "--part", part, "--clearance", f"{clearance:g}"))
        return [Paragraph(texts.rich(f"guide.fit.{symptom}")), command]

    intro = texts.rich("guide.fit.intro", clearance=settings.clearance, least=least, most=most)
    return row(
        Heading(texts.plain("guide.fit.repairs")),
        ItemList(texts.each("guide.fit", "open", "lost", "joint"), numbered=True),
        Paragraph(intro),
        *fix("tight", looser),
        *fix("loose", tighter),
        ItemList((texts.rich("guide.fit.repeat"), *notes)),
    )
