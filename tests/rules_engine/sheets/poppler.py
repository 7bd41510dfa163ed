"""A real PDF, as poppler reads and renders it."""

import io
import re
import subprocess
import zlib
from collections import Counter
from functools import cached_property
from xml.etree import ElementTree

import numpy as np
from PIL import Image

from rules_engine.art.fonts import characters
from tests.support import program

POINT = 25.4 / 72
BUNDLED = {"FredokaOne-Regular", "SourceSansPro-Regular", "SourceSansPro-Bold"}
#: For names with rarer letters. A variable font goes by the name of its default weight.
BUNDLED |= {"Nunito-ExtraLight", "DejaVuSans-Bold"}


class Pdf:
    def __init__(self, data):
        self.data = data

    def run(self, name, *options, output=()):
        command = [program(name), *map(str, options), "-", *output]
        return subprocess.run(command, input=self.data, capture_output=True, check=True).stdout

    @cached_property
    def sizes(self):
        """Each page's width and height in millimetres."""
        found = re.findall(rb"size: +([\d.]+) x ([\d.]+)", self.run("pdfinfo", "-l", 999))
        return [tuple(round(float(side) * POINT, 1) for side in size) for size in found]

    @cached_property
    def text(self):
        return " ".join(self.run("pdftotext", "-raw", output=["-"]).decode().split())

    def fonts(self):
        """Each font's name, and whether it is embedded with a map to Unicode."""
        rows = [row.split() for row in self.run("pdffonts").decode().splitlines()[2:]]
        return {row[0].split("+")[-1]: row[-5] == row[-3] == "yes" for row in rows}

    def draws_empty_box(self):
        """Whether glyph 0 is drawn, which poppler does not report. Glyphs take two bytes each."""
        streams = re.findall(rb"stream\n(x.*?)endstream", self.data, re.DOTALL)
        expanded = b"".join(zlib.decompressobj().decompress(stream) for stream in streams)
        lines = re.findall(rb" Tm ?(.*)T[jJ]\n", expanded)
        assert lines, "no text was found"
        return any(re.search(rb"\\000\\000|<(\w{4})*0000", line) for line in lines)

    def letters_by_size(self):
        """How many letters are set in each size, in points."""
        options = ("-xml", "-i", "-stdout", "-zoom", 3)
        root = ElementTree.fromstring(self.run("pdftohtml", *options, output=["unused"]))
        sizes = {font.get("id"): int(font.get("size")) / 3 for font in root.iter("fontspec")}
        letters = Counter()
        for run in root.iter("text"):
            letters[sizes[run.get("font")]] += sum(map(str.isalpha, "".join(run.itertext())))
        return +letters

    def picture_count(self):
        rows = self.run("pdfimages", "-list").decode().splitlines()[2:]
        return sum(row.split()[2] == "image" for row in rows)

    def place_of(self, word):
        """The page on which a word first stands, and its distance from the top in mm."""
        pages = self.run("pdftotext", "-bbox", output=["-"]).decode().split("<page ")
        for number, page in enumerate(pages):
            if found := re.search(rf'yMin="([\d.]+)"[^>]*>{re.escape(word)}</word>', page):
                return number, float(found[1]) * 25.4 / 72
        raise AssertionError(f"{word} is on no page")

    def grey(self, page, per_mm):
        """A page in greyscale, as rows of 0 (black) to 255."""
        data = self.run("pdftoppm", "-gray", "-r", per_mm * 25.4, "-f", page, "-l", page)
        return np.asarray(Image.open(io.BytesIO(data))).astype(int)

    def colored(self, per_mm):
        """Every page, as rows of red, green and blue from 0 to 1."""
        stream, pages = io.BytesIO(self.run("pdftoppm", "-r", per_mm * 25.4)), []
        while stream.readline():
            width, height = map(int, stream.readline().split())
            stream.readline()
            pixels = np.frombuffer(stream.read(3 * width * height), np.uint8)
            pages.append(pixels.reshape(height, width, 3) / np.float32(255))
        return pages

    def margin(self, page, per_mm=2):
        """The least distance from any ink to the paper's edge, to within a pixel."""
        ink = self.grey(page, per_mm) < 250
        rows, columns = np.nonzero(ink.any(axis=1))[0], np.nonzero(ink.any(axis=0))[0]
        gaps = rows[0], columns[0], len(ink) - 1 - rows[-1], ink.shape[1] - 1 - columns[-1]
        return (min(gaps) + 1) / per_mm

    def bar_length(self, page, top, per_mm=10):
        """The longest unbroken dark line in the 4 mm below `top`."""
        band = self.grey(page, per_mm)[round(top * per_mm) :][: 4 * per_mm]
        return max(length for row in band for _, length in runs(row < 128)) / per_mm

    def faults(self, paper, margin, pages=None):
        """What would spoil it on a home printer."""
        found = []
        if set(self.sizes) != {paper}:
            found.append(f"page size {self.sizes}")
        fonts = self.fonts()
        if not fonts or not all(fonts.values()) or set(fonts) - BUNDLED:
            found.append(f"fonts {fonts}")
        if self.draws_empty_box() or set(self.text) - characters():
            found.append("missing glyphs")
        for page in pages or range(1, len(self.sizes) + 1):
            if self.margin(page) < margin:
                found.append(f"margin of {self.margin(page)} mm on page {page}")
        return found


def runs(flags):
    """The start and length of each run of true values."""
    edges = np.diff(np.concatenate(([0], flags.astype(int), [0])))
    starts, ends = np.nonzero(edges == 1)[0], np.nonzero(edges == -1)[0]
    return list(zip(starts, ends - starts, strict=True))


def square(page, per_mm, x, y, side):
    left, top, size = (round(length * per_mm) for length in (x, y, side))
    return page[top : top + size, left : left + size]
