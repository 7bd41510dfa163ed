"""What would stop a valid deck, or its box, from printing."""

from pathlib import Path

from parts.plumbs.dimensions import BoxSize
from parts.plumbs.settings import PlumbsSettings
from parts.settings.hardware.printers import DEFAULT_BED
from parts.settings.kinds import SettingError
from rules_engine.base.checks import Faults
from rules_engine.base.names import quoted
from rules_engine.core.components import Findings
from rules_engine.errors import InputError, Lines
from rules_engine.plumbs.deck import check_deck, load_deck
from rules_engine.plumbs.sheets.card_names import printed_name, prints_tiny


def card_count(settings: PlumbsSettings) -> int | None:
    """None if the deck's file cannot be read, as in a kit that has lost it."""
    try:
        return len(load_deck(settings.deck))
    except InputError:
        return None


def check_names(settings: PlumbsSettings) -> None:
    """Raise a `SettingError` that lists the names in the user's deck that no bundled font has."""
    faults = Faults()
    for card in load_deck(settings.deck).kinds if settings.deck else ():
        with faults.at():
            printed_name(card, settings.lang)
    if faults.messages:
        raise SettingError("deck", Lines(faults.messages), {"deck": None}, value=settings.deck)


def check_printing(path: Path) -> Findings:
    """The findings on the deck itself and, if it is valid, on printing it."""
    findings = check_deck(path)
    if findings.faults:
        return findings
    deck, usual = load_deck(path), PlumbsSettings()
    for card in deck.kinds:
        try:
            if prints_tiny(card, usual.lang):
                findings.notes.append(
                    f"the card name {quoted(card.name)} has a long word that may print very "
                    "small; put a space or a hyphen in it"
                )
        except InputError as error:
            findings.faults.append(str(error))
    if findings.faults:
        findings.summary = f"{path} can be played in the terminal, but its cards cannot be printed"
    height = BoxSize(len(deck), usual.card_thickness).height
    if DEFAULT_BED.height and height > DEFAULT_BED.height:
        findings.notes.append(
            f"its box is {height:.0f} mm tall, and the default bed allows {DEFAULT_BED.height:g} "
            "mm; give generate-parts a taller --printer or a smaller --card-thickness"
        )
    return findings
