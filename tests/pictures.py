"""Makes the manual's pictures: `python -m tests.pictures [FILE...]`, such as `kit.jpg`."""

import io
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageOps

from parts import generate_kit
from parts.building.builder import Builder
from parts.building.cache import Cache
from parts.planning.part import placed
from parts.preview.picture import Camera
from parts.preview.views import Shown, in_scene
from rules_engine.base.palette import COLORS
from rules_engine.files.paths import cache_folder
from tests.browsers import WEBGL, served, start_chromium
from tests.parts.customiser import driving as customiser_driving
from tests.parts.kits import plan_for
from tests.parts.pictures import drawings
from tests.parts.plouf.animals.figures import drawn
from tests.path_tracing import render
from tests.rules_engine.browser import driving as game_driving
from tests.support import ROOT

IMAGES = ROOT / "docs" / "images"


def meshes_of(recipes):
    with Builder(Cache(cache_folder()), 0) as builder:
        return builder.meshes(recipes)


def side_by_side(pictures):
    framed = [ImageOps.expand(picture, 12, "#d6ecf8") for picture in pictures]
    sheet = Image.new("RGB", (sum(each.width for each in framed), framed[0].height))
    for index, picture in enumerate(framed):
        sheet.paste(picture, (sum(each.width for each in framed[:index]), 0))
    return sheet


def whole_toy():
    plan = plan_for()
    things, meshes = in_scene(plan, "showcase"), meshes_of(plan.recipes)
    return render(things, meshes, (1600, 660), Camera(10, 33), (85, 6, 17), 700, 372)


def animals():
    """A row for each value of `--details`."""
    sheet = Image.new("RGB", (1400, 3 * 300))
    for row, details in enumerate(("full", "eyes", "none")):
        plan = plan_for({"details": details})
        bodies = {each.part.id: each.bodies for each in plan.colored_parts}
        parts = {part.id: part for part in plan.parts}
        things, recipes = [], []
        for column, color in enumerate(COLORS):
            part, place = parts[f"swimmer-{color}-1"], placed(24 * (column - 2.5), turn=-8)
            for body in bodies.get(part.id, [part]):
                things.append(
                    Shown(body.recipe.key, place, plan.settings.palette[body.filament].shade)
                )
                recipes.append(body.recipe)
        meshes = meshes_of(recipes)
        picture = render(things, meshes, (1400, 300), Camera(0, 14), (0, 0, 12.6), 500, 152)
        sheet.paste(picture, (0, 300 * row))
    return sheet


def figures():
    """The middle one has `--details`."""
    kinds = {"red": drawings.rocket(), "purple": None, "green": drawings.swimmer()}
    things, recipes = [], []
    with tempfile.TemporaryDirectory() as scratch:
        for column, (color, drawing) in enumerate(kinds.items()):
            file = Path(scratch, f"{color}.png") if drawing else drawn(Path(scratch), "cat")
            if drawing:
                drawing.image().save(file)
            plan = plan_for({"figure": {color: str(file)}, "details": "eyes"}, [color])
            colored = plan.colored_parts[0]
            for body in [colored.part] if drawing else colored.bodies:
                place, shade = (
                    placed(26 * (column - 1), turn=-14),
                    plan.settings.palette[body.filament].shade,
                )
                things.append(Shown(body.recipe.key, place, shade))
                recipes.append(body.recipe)
    return render(things, meshes_of(recipes), (900, 380), Camera(0, 14), (0, 0, 13), 500, 84)


def lid():
    photo = drawings.photo(drawings.swimmer().image(), (1200, 900))
    with tempfile.TemporaryDirectory() as scratch:
        photo.save(file := Path(scratch, "drawing.jpg"))
        settings = {"lid_text": "Zoé ❤️", "lid_picture": str(file), "multi_material": True}
        (colored_part,) = (it for it in plan_for(settings).colored_parts if it.part.id == "lid")
    shades = plan_for().settings.palette
    things = [
        Shown(it.recipe.key, placed(), shades[it.filament].shade) for it in colored_part.bodies
    ]
    meshes = meshes_of([body.recipe for body in colored_part.bodies])
    made = render(things, meshes, (600, 450), Camera(0, 62), (0, 0, 0), 500, 150)
    return side_by_side([photo.resize(made.size), made])


def pages(name, dots_per_inch):
    """Of a PDF of the default kit."""
    with tempfile.TemporaryDirectory() as scratch:
        pdf = generate_kit(Path(scratch, "kit")).with_name(name)
        subprocess.run(
            ["pdftoppm", "-png", "-r", str(dots_per_inch), pdf, f"{scratch}/"], check=True
        )
        return side_by_side(map(Image.open, sorted(Path(scratch).glob("*.png"))))


def screenshot(browser):
    return Image.open(io.BytesIO(browser.get_screenshot_as_png()))


def customiser():
    flags = "--details", "eyes", "--multi-material", "--lid-text", "Zoé’s pool"
    flags += "--printer", "bambu-p1s"
    spools = "--spools", "white,black,red,yellow,green,blue"
    with served("generate-parts", *flags, *spools) as server, start_chromium(WEBGL) as browser:
        page = customiser_driving.Page(browser, Path(tempfile.gettempdir()))
        page.open(server.address)
        page.picture()
        return screenshot(browser)


def playing():
    """In the third turn, with a swimmer picked."""
    flags = "--seed", 5, "--pause", 10
    with game_driving.serving("plouf", *flags) as address, start_chromium() as browser:
        page = game_driving.Page(browser, address, (1200, 750))
        page.tap("#start")
        page.tap("dialog .go")
        for _ in range(5):
            page.tap(".seat-offer")
        return screenshot(browser)


PICTURES = {
    "kit.jpg": whole_toy,
    "animals.jpg": animals,
    "figures.jpg": figures,
    "lid.jpg": lid,
    "rules.png": lambda: pages("rules.pdf", 80),
    "guide.png": lambda: pages("print-guide.pdf", 60),
    "customiser.png": customiser,
    "playing.png": playing,
}

if __name__ == "__main__":
    for name in sys.argv[1:] or PICTURES:
        PICTURES[name]().save(IMAGES / name, quality=88, subsampling=0)
