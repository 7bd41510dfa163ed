import pytest
from manifold3d import Manifold

from rules_engine.errors import InputError
from tests.parts.kits import build, contents, hollows
from tests.parts.plumbs import checks
from tests.support import run


def deck_of(count, folder):
    path = folder / "deck.csv"
    path.write_text(f"name,type,color,shape,points,count\nRed,pipe,red,straight,100,{count}\n")
    return path


@pytest.mark.parametrize("check", checks.FOR_PLUMBS)
def test_kit_passes(plumbs_kit, check):
    check(plumbs_kit)


@pytest.mark.parametrize(
    ("check", "part", "change"),
    [
        (checks.deck_fits_inside, "box", lambda s: s.scale((0.98, 0.98, 1))),
        (
            checks.finger_reaches_the_cards,
            "box",
            lambda s: s + Manifold.cube((9, 3, 9)).translate((0, -36, 0)),
        ),
        (checks.lid_slides_and_clicks, "lid", lambda s: s.scale((0.94, 1, 1))),
        (checks.lid_slides_and_clicks, "lid", lambda s: s.trim_by_plane((0, 0, -1), -2.6)),
    ],
)
def test_check_fails_on_a_broken_part(plumbs_kit, check, part, change):
    with pytest.raises(AssertionError):
        check(plumbs_kit.with_part(part, change))


def test_kit_has_its_cards_and_sheets_and_validates(plumbs_kit):
    assert set(contents(plumbs_kit.folder)) == {
        *("neutral/box.stl", "neutral/lid.stl", "neutral/neutral.3mf", "manifest.json"),
        *("cards.pdf", "rules.pdf", "print-guide.pdf", "preview.png", "preview.html"),
        "booklet.pdf",
        *("settings.toml", "extras/fit-test/fit-test.3mf", "extras/fit-test/fit-test.stl"),
    }
    assert hollows(plumbs_kit.solids["lid"], 0.2).area > 800
    assert run("plumbs", "validate", plumbs_kit.folder).returncode == 0
    assert "use `plumbs validate`" in run("plouf", "validate", plumbs_kit.folder).stderr


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("cards", "thickness", "clearance"), [(10, 0.1, 0.1), (92, "Sleeved", 0.5), (150, 1, 0.35)]
)
def test_box_follows_the_deck(tmp_path, cards, thickness, clearance):
    settings = {"card_thickness": thickness, "clearance": clearance, "multi_material": True}
    kit = build(tmp_path / "kit", game="plumbs", deck=deck_of(cards, tmp_path), **settings)
    for check in checks.FOR_PLUMBS:
        check(kit)


def test_a_box_taller_than_the_printer_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"box is 214 mm tall.*180 mm.*--card-thickness"):
        build(tmp_path / "kit", game="plumbs", deck=deck_of(200, tmp_path), card_thickness=1)
