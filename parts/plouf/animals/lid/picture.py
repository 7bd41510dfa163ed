"""A user's own picture on the lid, beside or above the name. It is slow to import."""

import math
from pathlib import Path
from typing import NamedTuple

import shapely

from parts.lettering import typesetting
from parts.pictures.relief import extent, fitting_scale, relief
from parts.pictures.tracing import trace
from parts.plouf.animals import fits
from parts.plouf.animals.dimensions import PoolSize
from parts.settings.kinds import SettingError
from parts.shapes.outlines import Shape, moved
from rules_engine.base.input_notes import note
from rules_engine.errors import InputError, Message

#: From the rim, with the widest clearance, so that the picture does not depend on that setting.
_MARGIN = 2.0
#: Degrees above the table. Down to this view, the front rim hides none of the name.
_LOWEST_VIEW = 33
_NAME_GAP = 4.0
#: The name's share of the height or of the width: as a rule, and if it is too long for that.
_NAME_BELOW, _NAME_BESIDE = (0.22, 0.4), (0.42,)
_MOST_BLOTTED = 0.15


class _Layout(NamedTuple):
    scale: float
    name: Shape
    is_beside: bool

    @property
    def merit(self) -> float:
        """The picture's area, times the size of the name's letters."""
        return self.scale**2 * math.sqrt(self.name.area)


def _room(size: PoolSize, is_name_below: bool = False) -> tuple[float, float, float, float]:
    """Return the bounds that clear the plank, the latch, the ladder and the rim."""
    length, width, corner = size.pool
    rim, limits = fits.RIM_WIDTH + _MARGIN, size.limits
    above = fits.rim_height(length, limits) - fits.lid_plate(limits) - fits.picture_height(limits)
    hidden = above / math.tan(math.radians(_LOWEST_VIEW)) if is_name_below else 0
    return (
        -length / 2 + size.plank_cut_out[0] + fits.PLANK_RIM_WIDTH + _MARGIN - 0.5,
        -width / 2 + max(rim + corner / 8, fits.RIM_WIDTH + 0.5 + hidden),
        length / 2 - fits.TAB_THICKNESS - fits.SPRING_TRAVEL - rim,
        width / 2 - size.ladder_reach - 0.4 - rim,
    )


def _layout(outline: Shape, size: PoolSize, text: str, font: str | None) -> _Layout:
    """Return the better way to share the lid. Raises `SettingError` if the name fits in neither."""
    left, bottom, right, top = _room(size)
    width, height, limits = right - left, top - bottom, size.limits
    beside_picture = width - _NAME_GAP - extent(outline)[0] * height / extent(outline)[1]

    def tried(share: float, is_beside: bool) -> _Layout:
        if is_beside:
            room = max(share * width, beside_picture), 0.4 * height
        else:
            room = width, share * height
        name = typesetting.fitted(text, font, *room, limits, face_down=False)
        across, up = (0, 0) if name.is_empty else (side + _NAME_GAP for side in extent(name))
        foot = _room(size, is_name_below=bool(up))[1]
        rest = (width - across, height) if is_beside else (width, top - foot - up)
        return _Layout(fitting_scale(outline, *rest, limits), name, is_beside)

    layouts, errors = [], []
    for is_beside, shares in ((False, _NAME_BELOW), (True, _NAME_BESIDE)):
        for share in shares:
            try:
                layouts.append(tried(share, is_beside))
                break
            except SettingError as error:
                errors.append(error)
    if not layouts:
        raise errors[0]
    return max(layouts, key=lambda layout: layout.merit)


def _with_name(picture: Shape, layout: _Layout) -> Shape:
    if layout.name.is_empty:
        return picture
    left, bottom, right, top = picture.bounds
    across, up = extent(layout.name)
    if layout.is_beside:
        name = moved(layout.name, right + _NAME_GAP + across / 2, (bottom + top) / 2)
    else:
        name = moved(layout.name, (left + right) / 2, bottom - _NAME_GAP - up / 2)
    return shapely.union_all([picture, name])


def _in_room(shape: Shape, size: PoolSize, layout: _Layout) -> Shape:
    """Return the shape as near the lid's middle as the room allows."""
    room, bounds = _room(size, not (layout.is_beside or layout.name.is_empty)), shape.bounds
    x, y = (
        min(max(-(bounds[i] + bounds[i + 2]) / 2, room[i] - bounds[i]), room[i + 2] - bounds[i + 2])
        for i in (0, 1)
    )
    return moved(shape, x, y).normalize()


def picture_and_name(size: PoolSize, picture: str, text: str, font: str | None) -> Shape:
    """Return all that is raised on the lid. Raises `SettingError` if either cannot be printed."""
    try:
        outline = trace(Path(picture)).outline
    except InputError as error:
        raise SettingError(
            "lid_picture", error.message, {"lid_picture": None}, value=picture
        ) from None
    layout = _layout(outline, size, text, font)
    shape, blotted = relief(outline, layout.scale, size.limits)
    if shape.is_empty:
        message = Message(
            "{path} has only specks, which are too small to print; draw with a felt pen",
            path=picture,
        )
        raise SettingError("lid_picture", message, {"lid_picture": None}, value=picture)
    if blotted > _MOST_BLOTTED:
        note(
            Message(
                "{path} has lines so close that they run together at this size, so look at "
                "the lid's preview. Crop it to one figure, or use a simpler drawing",
                path=picture,
            )
        )
    return _in_room(_with_name(shape, layout), size, layout)
