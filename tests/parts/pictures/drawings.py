"""Pictures that the tests draw, and then degrade as a phone or a scanner does."""

import io
import math
from dataclasses import dataclass, field

import numpy as np
import shapely
from PIL import ExifTags, Image, ImageChops, ImageDraw, ImageFilter
from scipy import ndimage
from shapely import affinity

BLACK, RED, BLUE = (35, 32, 38), (215, 45, 55), (40, 80, 190)
GREEN, YELLOW, ORANGE, PINK = (50, 160, 80), (252, 232, 70), (250, 150, 45), (248, 140, 190)
#: A sheet of A4, in millimetres, with y running down.
SHEET = 297, 210
PLACE, CAMERA = "Secret Street 12", "Pocketphone 9"


def oval(x, y, across, up=None, start=0, end=370):
    angles = np.radians(np.linspace(start, end, 40))
    return np.column_stack([x + across * np.cos(angles), y + (up or across) * np.sin(angles)])


@dataclass
class Drawing:
    #: Each is a shape and its colour, in the order of drawing.
    marks: list = field(default_factory=list)

    def line(self, color, points, width=2.0):
        """With the wobble of a child's hand."""
        points = shapely.get_coordinates(shapely.LineString(points).segmentize(2))
        noise = np.random.default_rng(len(self.marks)).normal(0, 1.3, points.shape)
        points += ndimage.gaussian_filter1d(noise, 4, axis=0)
        self.marks.append((shapely.LineString(points).buffer(width / 2), color))

    def fill(self, color, points):
        self.marks.append((shapely.Polygon(points).buffer(0), color))

    def of(self, color=None):
        """What was drawn, with y running up."""
        shapes = [shape for shape, pen in self.marks if color in (None, pen)]
        return affinity.scale(shapely.union_all(shapes), 1, -1, origin=(0, 0))

    def lines_and_borders(self):
        """What a colouring book would show of it, with y running up."""
        shown = shapely.Polygon()
        for shape, _ in self.marks:
            is_line = shape.buffer(-2).is_empty or shape.area < 200
            shown = (shown - shape) | (shape if is_line else shape.boundary.buffer(0.6) & shape)
        return affinity.scale(shown, 1, -1, origin=(0, 0))

    def image(self, width=1800):
        """On pure white."""
        scale = width / SHEET[0]
        sheet = Image.new("RGB", (width, round(SHEET[1] * scale)), "white")
        for shape, color in self.marks:
            mask = Image.new("1", sheet.size)
            for piece in shapely.get_parts(shape):
                for index, ring in enumerate(shapely.get_rings(piece)):
                    points = (shapely.get_coordinates(ring) * scale).ravel().tolist()
                    ImageDraw.Draw(mask).polygon(points, fill=int(index == 0))
            sheet.paste(color, mask=mask)
        return sheet


def swimmer(width=2.0):
    """A child and a fish in the water, under a yellow sun. Nothing in it is symmetric."""
    it = Drawing()

    def line(color, points):
        it.line(color, points, width)

    line(YELLOW, oval(55, 50, 16))
    for turn in range(0, 360, 40):
        cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
        line(YELLOW, [(55 + reach * cos, 50 + reach * sin) for reach in (21, 31)])
    line(BLACK, oval(150, 62, 22, 24))
    it.fill(BLACK, oval(141, 56, 2.2))
    it.fill(BLACK, oval(159, 55, 2.2))
    line(RED, oval(150, 65, 12, 10, 20, 160))
    for x in (134, 143, 152, 161):
        line(ORANGE, [(x + 2, 42), (x - 2, 27)])
    line(PINK, [(150, 86), (124, 138), (178, 137), (150, 86)])
    line(BLACK, [(141, 103), (112, 92), (104, 78)])
    line(BLACK, [(160, 104), (195, 96)])
    line(BLACK, [(142, 138), (140, 160), (131, 161)])
    line(BLACK, [(161, 138), (164, 159), (173, 159)])
    line(GREEN, oval(232, 132, 24, 13))
    line(GREEN, [(255, 131), (272, 119), (271, 145), (255, 133)])
    it.fill(BLACK, oval(219, 129, 1.8))
    for y in (170, 185):
        line(BLUE, [(x, y + 4 * math.sin(x / 7 + y)) for x in range(28, 272, 2)])
    line(RED, [(208, 34), (230, 33), (209, 60), (232, 59)])
    line(RED, oval(251, 47, 11, 13))
    return it


def coloured_in():
    """A cat's face, whose black lines lie on a large orange area."""
    it = Drawing()
    ears = [(100, 70), (95, 22), (132, 48)], [(168, 48), (207, 24), (200, 72)]
    for part in (*ears, oval(150, 112, 72, 66)):
        it.fill(ORANGE, part)
        it.line(BLACK, [*part, part[0]])
    for x in (124, 176):
        it.fill(BLACK, oval(x, 98, 6, 9))
    it.fill(RED, [(141, 118), (159, 118), (150, 129)])
    for side in (-1, 1):
        it.line(BLACK, oval(150 + side * 13, 132, 13, 12, 0, 180))
        for y in (112, 126, 140):
            it.line(BLACK, [(150 + side * 38, 122 + (y - 122) / 3), (150 + side * 95, y)])
    return it


def rocket():
    """Far taller than wide."""
    it = Drawing()
    it.line(RED, [(130, 150), (128, 70), (150, 20), (172, 70), (170, 150), (130, 150)])
    it.line(BLUE, oval(150, 80, 11))
    it.line(GREEN, [(129, 120), (112, 160), (130, 150)])
    it.line(GREEN, [(171, 120), (188, 160), (170, 150)])
    it.line(ORANGE, [(136, 152), (140, 180), (148, 162), (155, 192), (164, 152)])
    return it


def garden():
    """No outlines on the house, a sun in the corner, and a sky and a lawn that reach the edges."""
    it = Drawing()
    wave = [(x, 4 * math.sin(x / 23)) for x in (*range(0, 297, 6), 297)]
    it.fill((120, 180, 235), [(0, 0), *((x, 22 + y) for x, y in wave if x < 230), (226, 0)])
    it.fill(YELLOW, [(297, 0), *oval(297, 0, 42, start=90, end=180)])
    it.fill(GREEN, [(0, 210), *((x, 150 - y) for x, y in wave), (297, 210)])
    it.fill(RED, [(170, 100), (250, 102), (252, 180), (168, 178)])
    it.fill(ORANGE, [(160, 101), (212, 55), (260, 103)])
    it.fill(BLUE, [(198, 138), (222, 138), (222, 179), (198, 178)])
    it.line(BLACK, oval(80, 90, 14))
    it.line(BLACK, [(80, 104), (81, 150), (64, 192)])
    it.line(BLACK, [(81, 150), (98, 190)])
    it.line(BLACK, [(52, 116), (110, 120)])
    return it


def in_crayon(drawing):
    """Its areas are hatched, and the paper's grain shows through them. Black lines stay firm."""
    image = drawing.image()
    rng = np.random.default_rng(6)
    strokes = Image.fromarray(rng.random((14, 420), np.float32)).resize((2400, 2400), 3)
    strokes = np.asarray(strokes.rotate(25, 2))[500 : 500 + image.height, 300 : 300 + image.width]
    grain = ndimage.gaussian_filter(rng.standard_normal(strokes.shape, np.float32), 1.2)
    pressure = np.clip(0.25 + 0.9 * strokes + 0.5 * grain, 0, 1)[..., None]
    colors = np.asarray(image, np.float32)
    pressure[colors.max(axis=2) < 60] = 1
    return Image.fromarray(np.uint8(255 - (255 - colors) * pressure))


def _blotches(size, cells, seed):
    """Smooth noise from 0 to 1."""
    noise = np.random.default_rng(seed).random(cells[::-1], np.float32)
    return np.asarray(Image.fromarray(noise).resize(size, Image.Resampling.BICUBIC))[..., None]


def photo(
    sheet,
    size=(1600, 1200),
    *,
    paper=(226, 216, 192),
    table=(128, 86, 52),
    cover=1.0,
    turn=0.0,
    shadow=0.55,
    softness=0.012,
    noise=4,
):
    """The sheet on a table, lit from one side, with the phone's own shadow across it.

    `cover` is the sheet's share of the width. At 1, a strip of table shows above and below.
    """
    streaks = _blotches(sheet.size, (300, 200), 1)
    inked = 255 - (255 - np.asarray(sheet, np.float32)) * (0.8 + 0.2 * streaks)
    sheet = ImageChops.multiply(
        Image.fromarray(inked.clip(0, 255).astype(np.uint8)), Image.new("RGB", sheet.size, paper)
    )
    width = round(cover * size[0])
    sheet = sheet.resize((width, width * sheet.height // sheet.width), Image.Resampling.BILINEAR)
    sheet = sheet.convert("RGBA").rotate(turn, Image.Resampling.BILINEAR, expand=True)
    grain = 0.7 + 0.4 * _blotches(size, (8, 150), 2)
    scene = Image.fromarray((grain * np.float32(table)).clip(0, 255).astype(np.uint8))
    scene.paste(sheet, ((size[0] - sheet.width) // 2, (size[1] - sheet.height) // 2), sheet)

    shade = Image.new("L", size)
    corners = np.array([(0.52, 1), (0.6, 0.48), (0.82, 0.53), (0.8, 1)]) * size
    ImageDraw.Draw(shade).polygon(corners.ravel().tolist(), fill=255)
    shade = np.asarray(shade.filter(ImageFilter.GaussianBlur(softness * size[0])))[..., None]
    # A shadow is lit by the sky, and so bluer.
    light = 1 - shade * (np.float32([1, 0.97, 0.88]) * (1 - shadow) / 255)
    light *= np.linspace(1.05, 0.68, size[0], dtype=np.float32)[:, None]
    light *= 0.9 + 0.1 * _blotches(size, (5, 4), 3)
    blurred = np.asarray(scene.filter(ImageFilter.GaussianBlur(size[0] / 1800)))
    grit = noise * np.random.default_rng(4).standard_normal(light.shape, np.float32)
    taken = Image.fromarray((blurred * light + grit).clip(0, 255).astype(np.uint8))
    return taken.filter(ImageFilter.UnsharpMask(3, 60))


def as_a_phone_saves(image, form="JPEG", orientation=6):
    """Stored on its side, with a tag that says so, and with the place where it was taken."""
    undo = {1: None, 2: "FLIP_LEFT_RIGHT", 3: "ROTATE_180", 6: "ROTATE_90", 8: "ROTATE_270"}
    if undo[orientation]:
        image = image.transpose(Image.Transpose[undo[orientation]])
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Model] = orientation, CAMERA
    exif.get_ifd(ExifTags.IFD.GPSInfo).update(
        {ExifTags.GPS.GPSLatitude: (48.0, 51.0, 29.0), ExifTags.GPS.GPSAreaInformation: PLACE}
    )
    return saved(image, form, exif=exif.tobytes(), quality=80)


def saved(image, form="PNG", **options):
    file = io.BytesIO()
    image.save(file, form, **options)
    return file.getvalue()


def scan(sheet):
    """Grey and dusty, with the shadow of the scanner's lid down one side."""
    image = sheet.convert("L").point(lambda level: 25 + 0.85 * level)
    draw, rng = ImageDraw.Draw(image), np.random.default_rng(5)
    draw.rectangle((0, 0, 7, image.height), fill=50)
    for x, y, radius in rng.random((120, 3)) * (*image.size, 1.8):
        draw.circle((x, y), radius, fill=70)
    return image.filter(ImageFilter.GaussianBlur(0.8))


def on_transparent(sheet, color=None):
    """With black under what is transparent, as many programs leave it."""
    alpha = Image.fromarray(np.uint8(np.asarray(sheet).min(axis=2) < 250) * 255)
    image = Image.new("RGBA", sheet.size)
    image.paste(color or sheet, mask=alpha)
    return image.reduce(2)


def svg(body, attributes='viewBox="0 0 100 100"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {attributes}>{body}</svg>'.encode()


def stroked_svg(drawing, width):
    """The outline of each mark, as a stroke with no fill."""
    rings = [ring for shape, _ in drawing.marks for ring in shapely.get_rings(shape)]
    points = (" ".join(f"{x:.2f},{y:.2f}" for x, y in ring.coords) for ring in rings)
    body = "".join(f'<polygon points="{each}"/>' for each in points)
    style = f'fill="none" stroke="#333" stroke-width="{width}"'
    return svg(f"<g {style}>{body}</g>", 'width="297mm" height="210mm" viewBox="0 0 297 210"')
