"""A card's thickness, which few people know, from what they do know."""

import math
import re

from parts.settings import kinds
from rules_engine.base.names import quoted
from rules_engine.errors import InputError, Message

#: Paper of this weight in g/m² would be 1 mm thick. It is that of uncoated card, since coated card
#: is thinner and fits the same box.
WEIGHT_PER_MM = 800

_WEIGHT_UNITS = [
    "gsm",
    *(gram + area for gram in ("g", "gr") for area in ("", "/m²", "/m2", "/m^2", "/qm", "/mq")),
]
_WEIGHT = re.compile(rf"(\d+(?:\.\d+)?)\s*(?:{'|'.join(map(re.escape, _WEIGHT_UNITS))})")
_HEIGHT_BY_CARDS = re.compile(r"((?:\d{0,3}\.)?\d+\s?(?:mm|cm|in)?)\s*/\s*([1-9]\d{0,3})")
_HEIGHT = kinds.Number(0, math.inf, 1, "mm")


def thickness_measures(cards: int | None) -> dict[str, dict[str, float]]:
    """What a card 1 mm thick is in each measure, by unit. The empty unit is the usual one."""
    measures = {"paper_weight": dict.fromkeys(["", *_WEIGHT_UNITS], float(WEIGHT_PER_MM))}
    if cards:
        units = {"": 1, **kinds.MM_PER_UNIT}
        measures["deck_height"] = {unit: cards / mm for unit, mm in units.items()}
    return measures


class Thickness(kinds.Number):
    """Also takes the paper's weight, as `160gsm`, or the deck's height and cards, as `18/92`."""

    @property
    def allowed(self) -> Message:
        template = "{first}, or the paper's weight as in 160gsm, or height/cards as in 18/92"
        form = "{first}, or give the weight in g/m² or the height in its own box"
        return Message(template, form=form, first=super().allowed)

    def read(self, name: kinds.Subject, value: object) -> object:
        text = str(value).strip().casefold().replace(",", ".")
        if weight := _WEIGHT.fullmatch(text):
            thickness = float(weight[1]) / WEIGHT_PER_MM
        elif deck := _HEIGHT_BY_CARDS.fullmatch(text):
            thickness = float(str(_HEIGHT.read(name, deck[1]))) / int(deck[2])
        else:
            try:
                return super().read(name, value)
            except kinds.NearMissError as error:
                # It may be a weight or a height, for which the nearest thickness is far out.
                raise InputError(error.message) from None
        thickness = round(thickness, 4)
        nearest = min(max(thickness, self.low), self.high)
        if thickness != nearest:
            template = "{name} {value} is out of range; use {allowed}"
            typed = f"{quoted(value)} ({thickness:.3g} mm)"
            message = Message(template, name=name, value=typed, allowed=self.allowed)
            raise kinds.NearMissError(message, nearest)
        return thickness
