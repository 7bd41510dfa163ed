"""The shade that a filament's name stands for, such as "Matte Sakura Pink" or "Wasserblau".

A name counts by its colour words, which the text files list in every language. Its other words
are a maker's fancy. A name with no colour word, or with two that disagree, has no shade.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from rules_engine.art.shades import WHITE, mix
from rules_engine.base.palette import COLORS, PALETTE
from rules_engine.sheets.vocabulary import Vocabulary, lookup_key

#: Each plain colour's own shade, then those of the words that narrow it down.
_FAMILIES = {
    "white": "white=ffffff snow=fafafa ivory=f5efdc cream=f6ecd0 bone=e6dfcd vanilla=f3ead2",
    "black": "black=000000 charcoal=2b2c2e onyx=26272a obsidian=26272a ebony=26221f",
    "grey": """grey=808080 lightgrey=c8cacb dimgrey=55585b silver=a9abad aluminium=a9abad
        steel=6c7378 anthracite=3b3f42 graphite=45484c gunmetal=4a5157 slate=6b7580
        concrete=9a9a94 ash=9b9ea0 stone=a09c94""",
    "brown": """brown=7b4a26 chocolate=54362a coffee=6f4e37 caramel=ad7a45 walnut=5d4a3a
        mahogany=6e3b2c wood=a98a5f oak=b0946a bronze=9a7540 copper=a85a36 terracotta=b5623f
        beige=dcc7a5 tan=cfae85 sand=d0b98c khaki=b3a57c latte=c9ab8e champagne=d9c5a0
        ochre=c08a2e taupe=8b7d72""",
    "pink": """pink=f58fb4 hotpink=f0508f magenta=d6308c fuchsia=d6308c raspberry=c92f66
        rosegold=c9948c salmon=f08a78 coral=f46d62 peach=f5b592 skin=edbf9f sakura=f2bccb""",
    "red": """darkred=8b1a1f maroon=7d1f2b burgundy=74202f wine=6b1a2b crimson=b81c32
        scarlet=de2a22 ruby=ab1f2f cherry=c2202f brick=a5432f""",
    "orange": "tangerine=f5902a pumpkin=f07f1c carrot=ee7b22 amber=f09c1e apricot=f7b070",
    "yellow": """lightyellow=f9ea85 gold=d4a537 brass=b0913f lemon=f5e642 mustard=c9a227
        banana=f6dd5e""",
    "green": """lightgreen=8fd17f darkgreen=1c5733 neongreen=4be636 lime=9bd93a mint=84dcb4
        olive=6b7238 armygreen=4d5733 forest=24583a emerald=128a5e sage=9caf88 honeydew=c5e3a5
        pistachio=b3cf8a teal=0f9399 yellowgreen=9acd32 greenyellow=9acd32""",
    "blue": """lightblue=8cc4e8 skyblue=62b5e8 darkblue=173a7c navy=1a2850 royalblue=2143a8
        azure=3f9be0 cobalt=1446a8 sapphire=12469c ultramarine=2338b8 cyan=1fb0dd aqua=45c8d8
        turquoise=2bbcc0 aquamarine=7fe0d2 petrol=14606e periwinkle=a3a8e6""",
    "purple": """violet=7447b0 lavender=ad98d9 lilac=bd9bd6 mauve=b088b8 plum=6c3461
        grape=643a8f indigo=3f3182""",
}
PLAIN_COLORS = tuple(_FAMILIES)
_ENTRIES = [(family, *it.split("=")) for family, text in _FAMILIES.items() for it in text.split()]
#: By English word: its plain colour, and its shade.
_WORDS = {word: (family, f"#{shade}") for family, word, shade in _ENTRIES}
_WORDS |= {name: (name, PALETTE[name].shade) for name in COLORS}
#: For a see-through filament whose name has no colour.
_UNDYED = {"clear": "#e6edf0", "natural": "#f1ead6"}
#: What a tone stirs into the shade, and how much of it.
_TONES = {"light": (WHITE, 0.4), "dark": ("#000000", 0.4)}
_LONGEST_PHRASE = 4
_VOCABULARY = Vocabulary()


def color_word(name: str) -> str | None:
    """The English word for a name that is one colour's and no more: `lightblue` for `Hellblau`."""
    joined = lookup_key(name).replace("-", "")
    found = _VOCABULARY.lookup(name, "input.spool", "input.color", "color")
    return next((word for word in (found, joined) if word in _WORDS), None)


def web_shade(name: str) -> str | None:
    """The shade of a CSS colour name."""
    # Imported late, so that the commands start at once.
    from PIL import ImageColor

    word = lookup_key(name).replace("-", "")
    return "#" + bytes(ImageColor.getrgb(word)).hex() if word in ImageColor.colormap else None


def _meaning(phrase: str) -> str | None:
    return _VOCABULARY.lookup(phrase, "input.filament") or color_word(phrase)


def _compound(word: str) -> list[str]:
    """`Perlhellgrau` is `hell` and `grau`."""
    for ending in _VOCABULARY.words("input.compound_ending"):
        if (start := word.removesuffix(lookup_key(ending))) != word:
            starts = (_meaning(start[index:]) for index in range(len(start) - 3))
            return list(filter(None, [next(filter(None, starts), None), color_word(ending)]))
    return []


def _meanings(name: str) -> Iterator[str]:
    """The English word for each word that we know. The longest phrase counts."""
    words = re.findall(r"[^\W\d_]+", lookup_key(name))
    while words:
        for length in range(min(_LONGEST_PHRASE, len(words)), 0, -1):
            if meaning := _meaning(" ".join(words[:length])):
                break
        yield from [meaning] if meaning else _compound(words[0])
        del words[:length]


def _shade_of(colors: Sequence[str]) -> str | None:
    """A plain colour outweighs another family's word: "Cherry Pink" is pink."""
    plain = {word for word in colors if word in _FAMILIES}
    if len(plain) == 2 and "grey" in plain:
        one, other = (_WORDS[word][1] for word in sorted(plain))
        return mix(one, other, 0.5)
    families = plain or {_WORDS[word][0] for word in colors}
    if len(families) > 1:
        return None
    narrower = [word for word in colors if _WORDS[word][0] in families and word not in plain]
    return _WORDS[(narrower or [*plain])[-1]][1]


@lru_cache
def filament_shade(name: str) -> str | None:
    """As `#rrggbb`, or None if the name does not tell."""
    # What is in brackets is an aside, as in "White (Glow Blue)", unless only it has a colour.
    for text in (re.sub(r"\(.*?\)", " ", name), name):
        meanings = list(_meanings(text))
        if colors := [word for word in meanings if word in _WORDS]:
            shade, tones = _shade_of(colors), [_TONES[it] for it in meanings if it in _TONES]
            return mix(shade, *tones[0]) if shade and tones else shade or web_shade(name)
    return next((_UNDYED[word] for word in meanings if word in _UNDYED), None) or web_shade(name)


@lru_cache
def is_see_through(name: str) -> bool:
    """Whether the name says clear, translucent or natural."""
    return any(word in _UNDYED for word in _meanings(name))
