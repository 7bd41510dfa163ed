"""A card's thickness, which few people know, from what they do know."""

import math
import re

from parts.settings import kinds
from rules_engine.base.names import quoted
from rules_engine.errors import Message

#: Paper of this weight in g/m² would be 1 mm thick. It is that of uncoated card, since coated card
#: is thinner and fits the same box.
WEIGHT_PER_MM = 800

_WEIGHT = re.compile(r"(\d+(?:\.\d+)?)\s*(?:gsm|gr?(?:/m\^?[2²]|/qm|/mq)?)")
_HEIGHT_BY_CARDS = re.compile(r"((?:\d{0,3}\.)?\d+\s?(?:mm|cm|in)?)\s*/\s*([1-9]\d{0,3})")
_HEIGHT = kinds.Number(0, math.inf, 1, "mm")


class Thickness(kinds.Number):
    """Also takes the paper's weight, as `160gsm`, or the deck's height and cards, as `18/92`."""

    @property
    def allowed(self) -> Message:
        template = "{first}, or the paper's weight as in 160gsm, or height/cards as in 18/92"
        # A form has a box for each.
        return Message(template, form="{first}", first=super().allowed)

    def read(self, name: kinds.Subject, value: object) -> object:
        text = str(value).strip().casefold().replace(",", ".")
        if weight := _WEIGHT.fullmatch(text):
            thickness = float(weight[1]) / WEIGHT_PER_MM
        elif deck := _HEIGHT_BY_CARDS.fullmatch(text):
            thickness = float(str(_HEIGHT.read(name, deck[1]))) / int(deck[2])
        else:
            return super().read(name, value)
        thickness = round(thickness, 4)
        nearest = min(max(thickness, self.low), self.high)
        if thickness != nearest:
            template = "{name} {value} is out of range; use {allowed}"
            typed = f"{quoted(value)} ({thickness:.3g} mm)"
            message = Message(template, name=name, value=typed, allowed=self.allowed)
            raise kinds.NearMissError(message, nearest)
        return thickness
