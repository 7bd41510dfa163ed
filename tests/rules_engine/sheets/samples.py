"""Palettes and kits for the sheets to describe."""

import csv
import io
from dataclasses import replace

from PIL import Image, ImageDraw

from rules_engine.palette import COLORS, FILAMENTS, PALETTE, customised
from rules_engine.sheets.guide_facts import GuideFacts, GuidePlate, Swap

#: The longest and widest names that the settings accept, and shades that defeat a fixed ink.
AWKWARD = customised(
    {"red": "#000000", "yellow": "#ffffff", "green": "#808080", "neutral": "#000000"},
    {name: "W" * 15 + letter for name, letter in zip(FILAMENTS, "ABCDEFG", strict=True)},
)


def png(shade, size=256):
    picture = Image.new("RGBA", (size, size))
    ImageDraw.Draw(picture).ellipse((20, 20, size - 20, size - 20), shade, "black")
    picture.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def plate(file, filaments, **counts):
    shade = PALETTE[filaments[0]].shade if filaments else "grey"
    return GuidePlate((file,), filaments, counts, png(shade))


def guide_facts(game="plouf", **changes):
    neutral = ("neutral",)
    facts = GuideFacts(
        game=game,
        plates=(
            *(plate(f"{name}/{name}.3mf", (name,), swimmer=3, insert=1) for name in COLORS),
            plate("neutral/neutral-1.3mf", neutral, coin=6),
            plate("neutral/neutral-2.3mf", neutral, board=1),
            plate("neutral/neutral-3.3mf", neutral, lid=1),
        ),
        multi_material=(),
        slicer="prusa",
        swaps=(Swap("board", 1, 0.2, "blue"), Swap("board", 9, 1.8, "neutral")),
        coins="insert",
        bed=(180, 180),
        scale=1.0,
        clearance=0.2,
        command="generate-parts",
        layer_height=0.2,
        packed_picture=png("skyblue"),
    )
    if game == "plumbs":
        plates = (plate("neutral/neutral.3mf", neutral, box=1, lid=1),)
        facts = replace(facts, plates=plates, swaps=(Swap("lid", 3, 0.6, "blue"),), coins=None)
    return replace(facts, **changes)


def crowded_facts():
    """Thirty plates, and everything else that a guide can hold."""
    loose_files = tuple(f"{name}/swimmer-{name}-{n}.stl" for name in COLORS for n in (1, 2, 3))
    return guide_facts(
        plates=(
            GuidePlate(loose_files, (), {"swimmer": 18, "fit-test": 1}, png("grey")),
            *(plate(f"red/red-{n}.3mf", ("red",), swimmer=1) for n in range(1, 30)),
        ),
        multi_material=(
            plate("multi-material/coins.3mf", ("neutral", *COLORS), coin=6, insert=6),
            plate("multi-material/lid.3mf", ("neutral", "blue"), lid=1),
        ),
        coins="paint",
        scale=1.25,
        clearance=0.5,
        command="generate-parts --rules open-board --printer prusa-core-one --scale 1.25",
    )


def deck_file(folder, *rows):
    path = folder / "deck.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("name", "type", "color", "shape", "points", "count"), *rows])
    return path
