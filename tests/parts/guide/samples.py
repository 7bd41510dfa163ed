"""Kits for a print guide to describe: each is its settings and its facts."""

import io
from dataclasses import replace

from PIL import Image, ImageDraw

from parts.guide.facts import (
    Effort,
    Gift,
    GuideFacts,
    GuidePlate,
    Purging,
    Replaced,
    SpareSet,
    SpoolUse,
    Swap,
    Tower,
)
from parts.settings.registry import AllSettings
from rules_engine.base.palette import COLORS, PALETTE


def png(shade, size=256):
    picture = Image.new("RGBA", (size, size))
    ImageDraw.Draw(picture).ellipse((20, 20, size - 20, size - 20), shade, "black")
    picture.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def plate(file, filaments, **counts):
    shade = PALETTE[filaments[0]].shade if filaments else "grey"
    return GuidePlate(
        (file,),
        filaments,
        counts,
        png(shade),
        Effort(7.5 * sum(counts.values()), 600 * sum(counts.values())),
    )


def sample_kit(game="plouf", **changes):
    """A change is to one of the facts, or else to a setting."""
    neutral = ("neutral",)
    facts = GuideFacts(
        plates=(
            *(plate(f"{name}/{name}.3mf", (name,), swimmer=3, insert=1) for name in COLORS),
            plate("neutral/neutral-1.3mf", neutral, coin=6),
            plate("neutral/neutral-2.3mf", neutral, board=1),
            plate("neutral/neutral-3.3mf", neutral, lid=1),
        ),
        multi_material=(),
        swaps=(Swap("board", 1, 0.2, "blue"), Swap("board", 9, 1.8, "neutral")),
        packed_picture=png("skyblue"),
    )
    if game == "plumbs":
        plates = (plate("neutral/neutral.3mf", neutral, box=1, lid=1),)
        facts = replace(facts, plates=plates, swaps=(Swap("lid", 3, 0.6, "blue"),))
    facts = replace(facts, **{name: changes.pop(name) for name in vars(facts) if name in changes})
    return AllSettings(game=game, **changes), facts


def crowded_kit():
    """Thirty plates, and everything else that a guide can hold."""
    loose_files = tuple(f"{name}/swimmer-{name}-{n}.stl" for name in COLORS for n in (1, 2, 3))
    return sample_kit(
        plates=(
            GuidePlate(loose_files, (), {"swimmer": 18, "coin": 6, "fit-test": 1}, png("grey")),
            *(plate(f"red/red-{n}.3mf", ("red",), swimmer=1) for n in range(1, 30)),
        ),
        multi_material=(
            plate("multi-material/coins.3mf", ("neutral", *COLORS), coin=6, insert=6),
            plate("multi-material/lid.3mf", ("neutral", "blue"), lid=1),
        ),
        coins="paint",
        scale=1.25,
        clearance=0.5,
        rules="open-board",
        printer="prusa-core-one",
    )


def ready_kit(slicer):
    """Sliced, in several colours, with every kind of tower, and to be given away."""
    towers = Tower((64, 97), (58, 42)), Tower((64, 20), (58, 150), (90, 73)), Tower((64, 97))
    colored = plate("multi-material/coins.3mf", ("neutral", "red"), coin=6)
    sliced = replace(plate("red/red.3mf", ("red",), swimmer=3), gcode="red/red.gcode")
    return sample_kit(
        slicer=slicer,
        plates=(sliced, replace(sliced, has_overrides=True, profile="mini 漢.ini")),
        two_color=tuple(
            replace(plate("", ("neutral", "blue"), **counts), files=(), gcode="lid-two-color.gcode")
            for counts in ({"swimmer": 3}, {"swimmer": 1})
        ),
        bed="round200",
        multi_material=tuple(replace(colored, tower=tower) for tower in towers),
        replaced=tuple(
            Replaced("neutral/neutral-1.3mf", colored.files, {"coin": 6, "water": 1}, remaining)
            for remaining in ({}, {"lid": 1})
        ),
        fit_test=("extras/fit-test.3mf",),
        gift=Gift(SpareSet("extras/looser/", 0.2, ("lid", "trampoline")), None),
    )


def spool_kit(**changes):
    """From the user's spools, with coins in colour that are not recommended."""
    coins = plate("multi-material/coins.3mf", ("blue", "red"), coin=6)
    coins = replace(coins, unused_slots=frozenset({"blue"}))
    return sample_kit(
        spools=("blue", "red"),
        printer="bambu-a1",
        plates=(plate("spools/red-1.3mf", ("red",), coin=6),),
        multi_material=(
            replace(coins, purging=Purging(9, 4.5, 720), is_split=True, lacks_slots=True),
        ),
        swaps=(),
        spool_uses=(
            SpoolUse("red", ("red", "orange"), {"coin": 6}, True),
            *(SpoolUse("blue", (), {}, has_details) for has_details in (True, False)),
        ),
        **changes,
    )
