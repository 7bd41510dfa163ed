"""What the card box must be, measured on its meshes."""

from pathlib import Path

import numpy as np
from manifold3d import Manifold

from rules_engine.plumbs.deck import load_deck
from rules_engine.plumbs.sheets.strips import strips_for
from tests.parts.checks import FOR_EVERY_GAME, TOUCHING
from tests.parts.kits import overlap


def _stack(kit, sleeve=0):
    side = kit.settings.card_size + sleeve
    deck = load_deck(kit.settings.deck and Path(kit.settings.deck))
    height = len(deck) * kit.settings.card_thickness
    return Manifold.cube((side, side, height)).translate((-side / 2, -side / 2, 1.21))


def deck_fits_inside(kit):
    scene, sleeved = kit.scene("stowed"), _stack(kit, sleeve=3.5)
    assert overlap(scene["box"], sleeved) < TOUCHING and overlap(scene["lid"], sleeved) < TOUCHING
    assert overlap(scene["box"], sleeved.translate((0, 0, -0.2))) > 100, "the box has no floor"
    spare = scene["lid"].bounding_box()[2] - sleeved.bounding_box()[5]
    strips = strips_for(kit.settings.card_size)
    booklet = Manifold.cube((strips.side, strips.side, strips.thickness), center=True)
    on_top = booklet.translate((0, 0, sleeved.bounding_box()[5] + strips.thickness / 2))
    assert overlap(scene["box"] + scene["lid"], on_top) < TOUCHING, "the rules do not fit"
    assert spare < 3 + 0.05 * sleeved.bounding_box()[5] or scene["box"].bounding_box()[5] < 16
    for way in ((6, 0, 0), (-6, 0, 0), (0, 6, 0), (0, -6, 0)):
        assert overlap(scene["box"], _stack(kit).translate(way)) > 10, "the cards fall out"


def finger_reaches_the_cards(kit):
    finger = Manifold.cylinder(999, 9).translate((0, -kit.settings.card_size / 2 - 8.9, -1))
    assert overlap(kit.solids["box"], finger) < TOUCHING
    assert overlap(_stack(kit).translate((0, -2, 0)), finger) > 0


def lid_slides_and_clicks(kit):
    scene, clearance = kit.scene("stowed"), kit.settings.clearance
    box, lid = scene["box"], scene["lid"]

    def rubs(x, y, z):
        return overlap(box, lid.translate((x, y, z))) > TOUCHING

    assert rubs(0, 0, -0.1) and rubs(0, 0, 1.5 * clearance + 0.1), "the grooves do not hold it"
    assert not rubs(clearance - 0.02, 0, 0) and rubs(clearance + 0.03, 0, 0)
    assert not any(rubs(0, -out, 0) for out in np.arange(10, 110, 10)), "it jams"
    assert rubs(0, -2.5, 1.49 * clearance - 0.05), "no detent holds it shut"


FOR_PLUMBS = (*FOR_EVERY_GAME, deck_fits_inside, finger_reaches_the_cards, lid_slides_and_clicks)
