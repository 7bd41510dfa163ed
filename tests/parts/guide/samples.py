"""Kits for a print guide to describe: each is its settings and its facts."""

import io
from dataclasses import replace

from PIL import Image, ImageDraw

from parts.guide.facts import (
    Effort,
    GuideFacts,
    GuidePlate,
    Project,
    SpareSet,
    SpoolUse,
    Swap,
    Tower,
    ZipExport,
)
from parts.settings.registry import AllSettings
from parts.settings.spool_choice import ANY_SPOOL
from rules_engine.base.palette import COLORS, PALETTE


def png(shade, size=256):
    picture = Image.new("RGBA", (size, size))
    ImageDraw.Draw(picture).ellipse((20, 20, size - 20, size - 20), shade, "black")
    picture.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def plate(file, filaments, **counts):
    """With several filaments, each has a slot and every part is coloured."""
    shade = PALETTE[filaments[0]].shade if filaments else "grey"
    spools = tuple((None, name) for name in filaments or [ANY_SPOOL])
    effort = Effort(7.5 * sum(counts.values()), 600 * sum(counts.values()))
    teams = filaments[:1] if "swimmer" in counts else ()
    plain = GuidePlate((file,), spools, counts, png(shade), effort, teams)
    if not filaments[1:]:
        return plain
    spools, effort = tuple(enumerate(filaments, 1)), effort._replace(changes=9)
    return replace(plain, spools=spools, effort=effort, colored=frozenset(counts))


def sample_kit(game="plouf", **changes):
    """A change is to one of the facts, or else to a setting."""
    neutral, inserts = ("neutral",), {} if changes.get("coins") == "paint" else {"insert": 1}
    facts = GuideFacts(
        plates=(
            *(plate(f"{name}/{name}.3mf", (name,), swimmer=3, **inserts) for name in COLORS),
            plate("neutral/neutral-1.3mf", neutral, coin=6, board=1),
            plate("neutral/neutral-2.3mf", neutral, lid=1),
        ),
        packed_picture=png("skyblue"),
    )
    if game == "plumbs":
        facts = replace(facts, plates=(plate("neutral/neutral.3mf", neutral, box=1, lid=1),))
    facts = replace(facts, **{name: changes.pop(name) for name in vars(facts) if name in changes})
    return AllSettings(game=game, **changes), facts


def crowded_kit():
    """Thirty-two plates, and everything else that a guide can hold."""
    loose_files = tuple(f"{name}/swimmer-{name}-{n}.stl" for name in COLORS for n in (1, 2, 3))
    return sample_kit(
        plates=(
            replace(plate("", (), swimmer=18, coin=6, **{"fit-test": 1}), files=loose_files),
            *(plate(f"red/red-{n}.3mf", ("red",), swimmer=1) for n in range(1, 30)),
            plate("multi-material/inserts.3mf", ("neutral", *COLORS), insert=6),
            plate("multi-material/lid.3mf", ("neutral", "blue"), lid=1),
        ),
        coins="paint",
        scale=1.25,
        clearance=0.5,
        rules="open-board",
        printer="prusa-core-one",
    )


def ready_kit(slicer, **changes):
    """Sliced, in several colours, with every kind of tower and a swap, and to be given away."""
    towers = Tower((64, 97), (58, 42)), Tower((64, 20), (58, 150), (90, 73)), Tower((64, 97))
    # PrusaSlicer reads a tower's place from the file.
    towers = [replace(tower, is_placed=slicer == "prusa") for tower in towers]
    colored = plate("multi-material/coins.3mf", ("neutral", "red"), coin=6)
    sliced = replace(plate("red/red.3mf", ("red",), swimmer=3), gcode="red/red.gcode")
    lid = plate("neutral/neutral.3mf", ("neutral",), lid=1)
    return sample_kit(
        slicer=slicer,
        plates=(
            sliced,
            replace(sliced, has_overrides=True),
            *(replace(colored, tower=tower) for tower in towers),
            replace(lid, swaps=(Swap("lid", 6, 1.2, "blue"),)),
        ),
        profile="mini 漢.ini",
        bed="round200",
        fit_test=("extras/fit-test.3mf",),
        zip_export=ZipExport(SpareSet("extras/looser/", 0.2, ("lid", "trampoline")), None),
        **changes,
    )


def spool_kit(**changes):
    """From the user's spools, as one project for Bambu Studio."""
    lid = plate("multi-material/lid.3mf", ("blue", "red"), lid=1)
    return sample_kit(
        spools=("blue", "red"),
        printer="bambu-a1",
        plates=(
            plate("spools/red-1.3mf", ("red",), coin=6),
            replace(lid, tower=Tower((31, 31), (15, 200), (128, 90))),
        ),
        project=Project("kit.3mf", "Textured PEI Plate"),
        spool_uses=(
            SpoolUse("red", ("red", "orange"), {"coin": 6}, True),
            *(SpoolUse("blue", (), {}, has_details) for has_details in (True, False)),
        ),
        **changes,
    )
