"""`--details`: the animals' colour bodies, the files that hold them, and what a run says."""

import json
import re
import zipfile
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
import trimesh
from PIL import Image

from parts.building.make import make, model_of
from parts.mesh.mesh import Mesh
from parts.planning.color_warnings import color_warnings
from parts.preview.viewer import viewer_data
from parts.sculpting.csg_mesh import csg_mesh
from parts.settings.registry import read_values
from parts.storage.stored_kit import StoredKit
from rules_engine.base.palette import COLORS
from rules_engine.plouf.teams import FIGURE_OF
from rules_engine.sheets.options import languages
from tests.parts import slicers
from tests.parts.kits import build, overlap, plan_for, solid_of
from tests.parts.plouf.animals.pools import block
from tests.support import run

pytestmark = pytest.mark.thorough


def planned(**settings):
    return plan_for(read_values(settings | {"lid_text": ""}))


def bodies_of(kit, name):
    stored = StoredKit.open(kit.folder)
    return [
        solid_of(stored.mesh((name, body))) for body in (name, "neutral-details", "dark-details")
    ]


def whole_of(colored_part):
    """With the shallow eyes of a coloured animal."""
    return solid_of(csg_mesh(model_of(colored_part.bodies[0].recipe).whole)[0])


def coloured(name):
    return whole_of(next(it for it in planned(details="full").colored_parts if it.part.id == name))


def fill_exactly(bodies, whole):
    """To a hundredth of a cubic millimetre, which is a tenth of a nozzle's smallest dot."""
    assert all(body.volume() > 1 for body in bodies)
    assert all(overlap(one, other) < 0.01 for one, other in combinations(bodies, 2)), "overlap"
    assert sum((body - whole).volume() for body in bodies) < 0.01, "outside"
    assert whole.volume() - sum(body.volume() for body in bodies) < 0.01, "gap"


@pytest.fixture(scope="module")
def full(tmp_path_factory):
    return build(tmp_path_factory.mktemp("full"), details="full", shade={"dark": "#006060"})


@pytest.mark.parametrize("color", COLORS)
def test_the_bodies_fill_the_animal_which_differs_from_a_plain_one_in_its_face_alone(
    full, kit, color
):
    name = f"swimmer-{color}-2"
    whole, plain = coloured(name), kit.solids[name]
    fill_exactly(bodies_of(full, name), whole)
    face = block((14, 10, 14), (0, -5, 15.5))
    assert ((whole - plain) + (plain - whole) - face).volume() < 0.5


def test_a_gap_an_overlap_and_a_bulge_are_noticed(full):
    whole = coloured("swimmer-red-1")
    team, light, dark = bodies_of(full, "swimmer-red-1")
    for fault, changed in (
        ("gap", dark.trim_by_plane((0, 0, 1), 11.2)),
        ("overlap", dark.translate((0, 0.01, 0))),
        ("outside", dark + dark.translate((0, -9, 0))),
    ):
        with pytest.raises(AssertionError, match=fault):
            fill_exactly([team, light, changed], whole)


@pytest.mark.parametrize(
    "size",
    [(0.75, 0.6, "full"), (0.75, 0.2, "eyes"), (1.13, 0.6, "full"), (1.5, 0.25, "full")],
)
def test_at_other_scales_and_nozzles_too(size):
    scale, nozzle, details = size
    plan = planned(scale=scale, nozzle=nozzle, details=details, printer="prusa-xl")
    for colored_part in plan.colored_parts[::3]:
        bodies = [solid_of(Mesh.from_bytes(make(it.recipe, "mesh"))) for it in colored_part.bodies]
        fill_exactly(bodies, whole_of(colored_part))


def test_each_team_has_one_plate_and_nothing_else_is_multi_material(full):
    assert full.manifest["settings"]["details"] == "full"
    # The basin has a plate of its own, which the blue insert shares.
    riders = {color: [f"insert-{color}"] for color in COLORS}
    riders |= {"yellow": ["insert-yellow", "trampoline"], "blue": []}
    assert [
        (it["file"], it["filaments"], {*it["parts"]}) for it in full.manifest["multi_material"]
    ] == [
        (
            f"multi-material/swimmers-{color}.3mf",
            [color, "neutral", "dark"],
            {*(f"swimmer-{color}-{number}" for number in (1, 2, 3)), *riders[color]},
        )
        for color in COLORS
    ]
    assert run("plouf", "validate", full.folder).returncode == 0


def extruders_in(path, slicer):
    """Each body's name and extruder, from 1, and each value of a seam setting."""
    with zipfile.ZipFile(path) as package:
        if slicer == "cura":
            model = ElementTree.fromstring(package.read("3D/3dmodel.model"))
            found = (
                (it, it.find(".//*[@name='cura:extruder_nr']"))
                for it in model.iterfind(".//{*}object")
            )
            bodies = [(it.get("name"), int(nr.text) + 1) for it, nr in found if nr is not None]
            return bodies, {it.text for it in model.iterfind(".//*[@name='cura:z_seam_type']")}
        (name,) = (name for name in package.namelist() if name.endswith(".config"))
        config = ElementTree.fromstring(package.read(name))
    bodies = [
        (it.find("*[@key='name']").get("value"), int(extruder.get("value")))
        for whole in config.iterfind("object")
        for it in whole.iterfind("volume" if slicer == "prusa" else "part")
        # A body without an extruder has its object's.
        for extruder in [*it.findall("*[@key='extruder']"), whole.find("*[@key='extruder']")][:1]
    ]
    return bodies, {it.get("value") for it in config.iterfind("object/*[@key='seam_position']")}


@pytest.mark.parametrize("slicer", ["bambu", "cura", "prusa", "orca"])
def test_every_slicer_gets_the_same_bodies_on_the_same_extruders(kit, slicer, tmp_path):
    made = build(tmp_path, colors=["green"], details="full", slicer=slicer)
    path = tmp_path / "multi-material/swimmers-green.3mf"
    slicers.lib3mf_finds_nothing_wrong(path)
    bodies, seams = extruders_in(path, slicer)
    assert bodies == [
        body
        for number in (1, 2, 3)
        for body in ((f"swimmer-green-{number}", 1), ("neutral-details", 2), ("dark-details", 3))
    ] + [("insert-green", 1)]
    assert seams == {"rear" if slicer == "prusa" else "back"}
    whole = sum(coloured(f"swimmer-green-{number}").volume() for number in (1, 2, 3))
    whole += kit.meshes["insert-green"].volume
    assert trimesh.load_scene(path).to_mesh().volume == pytest.approx(whole, abs=0.1)
    fill_exactly(bodies_of(made, "swimmer-green-3"), coloured("swimmer-green-3"))


def test_the_preview_shows_the_eyes_in_the_chosen_shade(full, kit):
    def teal_pixels(folder):
        red, green, blue = np.asarray(Image.open(folder / "preview.png"), int).T[:3]
        return ((abs(green - blue) < 8) & (green > 2.5 * red) & (green < 120)).sum()

    assert teal_pixels(full.folder) > 300 + 2 * teal_pixels(kit.folder)


@pytest.mark.parametrize(("details", "colors"), [("none", 1), ("eyes", 3), ("full", 3)])
def test_the_viewer_shows_each_animal_close_up_in_its_colors(details, colors):
    tabs = {tab["id"]: tab for tab in viewer_data(planned(details=details), {}, "en")["tabs"]}
    shades = [{it["rgb"] for it in view["objects"]} for view in tabs["close_up"]["views"]]
    assert [len(each) for each in shades] == [colors] * 6


def warnings(**settings):
    plan = planned(**settings)
    return list(map(str, color_warnings(plan, plan.plates)))


def test_lines_that_are_too_fine_are_named_with_ways_out_that_work():
    coarse = {"details": "full", "nozzle": 0.6, "printer": "prusa-xl"}
    (warning,) = warnings(**coarse)
    assert "whiskers" in warning
    ways_out = re.findall(r"--(scale|nozzle) (\d\.\d+)", warning)
    assert len(ways_out) == 2
    assert not any(warnings(**coarse | {name: value}) for name, value in ways_out)
    assert not warnings(**coarse | {"details": "eyes"}) and not warnings(details="full", scale=0.75)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--details eyes --style kids", "the kids style has none"),
        ("--details full --extruders 2", "needs three filaments"),
        ("--details eyes --color dark", "--color dark selects nothing"),
    ],
)
def test_what_cannot_be_done_is_refused(flags, words, tmp_path):
    done = run("generate-parts", *flags.split(), cwd=tmp_path)
    assert done.returncode == 2 and words in " ".join(done.stderr.split())
    assert not list(tmp_path.iterdir())


def test_a_kit_gains_and_changes_details_and_keeps_its_plain_files(folder):
    plate = folder / "multi-material/swimmers-red.3mf"
    plain, seen = (folder / "red/swimmer-red-1.stl").read_bytes(), set()
    for details in ("eyes", "full", "none"):
        build(folder, details=details)
        seen.add(plate.read_bytes() if plate.exists() else None)
        assert json.loads((folder / "manifest.json").read_text())["settings"]["details"] == details
    assert len(seen) == 3 and not plate.exists()
    assert (folder / "red/swimmer-red-1.stl").read_bytes() == plain


def test_every_animal_has_its_names_in_every_language():
    for figure in FIGURE_OF.values():
        assert figure.names.keys() == set(languages())
        assert all(alone in in_sentence for alone, in_sentence in figure.names.values())
