"""The process that `decoder` starts: a file's bytes in, and its pixels or an error out."""

import contextlib
import io
import pickle
import sys

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from parts.pictures.decoder import MOST_PIXELS, NOT_A_PICTURE, Budget, Pixels, budget_for, is_xml
from rules_engine.errors import InputError, Message

#: The longer side of the result. On a lid, a pixel is then about a fifth of a nozzle.
_SIDE = 1600
_SMALLEST_SIDE = 800
#: Larger, since a drawing may fill only part of its page.
_SVG_SIDE = 2000


def _limit(budget: Budget) -> None:
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_CPU: budget.cpu_seconds, resource.RLIMIT_DATA: budget.memory}
        # A core dump would hold the photo.
        for kind, most in (limits | {resource.RLIMIT_CORE: 0}).items():
            # It fails if the limit is lower already.
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(kind, (most, most))


def _opened(data: bytes) -> Image.Image:
    """Return the image with only its header read."""
    formats = ["PNG", "JPEG", "WEBP"]
    if data[4:8] == b"ftyp":
        import pillow_heif

        pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
        formats = ["HEIF"]
    try:
        image = Image.open(io.BytesIO(data), formats=formats)
    except UnidentifiedImageError:
        raise InputError(NOT_A_PICTURE) from None
    if image.width * image.height > MOST_PIXELS:
        raise InputError(
            Message(
                "is too large: it has {width:,} × {height:,} pixels, and the limit is {limit} "
                "megapixels; save a smaller copy",
                width=image.width,
                height=image.height,
                limit=MOST_PIXELS // 10**6,
            )
        )
    return image


def _orientation(image: Image.Image) -> object:
    # Damaged metadata is no reason to refuse the pixels.
    with contextlib.suppress(Exception):
        return image.getexif().get(ExifTags.Base.Orientation)
    return None


def _without_empty_margin(image: Image.Image) -> Image.Image:
    """A small drawing on a large transparent page then keeps its detail."""
    if image.mode != "RGBA" or not (box := image.getbbox()):
        return image
    left, top, right, bottom = box
    if (right - left) * (bottom - top) > image.width * image.height / 2:
        return image
    margin = max(right - left, bottom - top) // 20 + 2
    return image.crop((left - margin, top - margin, right + margin, bottom + margin))


def _normalised(image: Image.Image) -> Image.Image:
    # A JPEG is decoded at a fraction of its size, in a fraction of the time.
    shrink = _SIDE / max(image.size)
    image.draft(None, (int(image.width * shrink) + 1, int(image.height * shrink) + 1))
    image.load()
    orientation = _orientation(image)
    if image.mode.startswith("I"):
        image = image.point(lambda level: level / 257)
    mode = "RGBA" if image.has_transparency_data else "L" if image.mode in "1L" else "RGB"
    image = _without_empty_margin(image if image.mode == mode else image.convert(mode))
    scale = min(max(max(image.size), _SMALLEST_SIDE), _SIDE) / max(image.size)
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    small = image.resize(size, Image.Resampling.BICUBIC, reducing_gap=2).convert("RGBA")
    plain = Image.frombytes("RGBA", size, small.tobytes())
    if orientation in range(2, 9):
        plain.getexif()[ExifTags.Base.Orientation] = orientation
    return ImageOps.exif_transpose(plain)


def _pixels(data: bytes) -> Pixels:
    notes: tuple[Message, ...] = ()
    if is_xml(data):
        from parts.pictures import svg

        data, notes = svg.as_png(data, _SVG_SIDE, check_bitmap=_opened)
    try:
        image = _normalised(_opened(data))
    except InputError:
        raise
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        cause = str(error).strip()
        raise InputError(
            Message("cannot be decoded ({cause}); save it again as PNG or JPEG", cause=cause)
        ) from None
    return Pixels(*image.size, image.tobytes(), notes)


def main() -> None:
    data = sys.stdin.buffer.read()
    _limit(budget_for(data))
    # Our own limit is higher than Pillow's.
    Image.MAX_IMAGE_PIXELS = None
    result: Pixels | str | Message
    try:
        result = _pixels(data)
    except InputError as error:
        result = error.message
    pickle.dump(result, sys.stdout.buffer)


if __name__ == "__main__":
    main()
