"""Print settings of the user's profile that would spoil a part. None is the machine's own."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from parts.slicing.profile import REFERENCE_PROFILE
from parts.slicing.toolpaths import SKIRT, TOWER


class Override(NamedTuple):
    #: As a note words it.
    change: str
    values: Mapping[str, str]


def _off(*keys: str) -> dict[str, str]:
    return dict.fromkeys(keys, "0")


_SWITCHES = (
    Override("no spiral vase mode", _off("spiral_vase")),
    Override("no supports", _off("support_material", "support_material_enforce_layers")),
    Override("no raft", _off("raft_layers")),
    Override("no fuzzy skin", {"fuzzy_skin": "none"}),
    Override("all parts layer by layer", _off("complete_objects")),
    Override("infill everywhere", _off("infill_only_where_needed")),
    Override("open holes", {"slicing_mode": "regular"}),
)
#: With less than this, a part is open or hollow. It then gets the reference profile's value.
_LEAST = {
    "perimeters": (2, "{} walls"),
    "top_solid_layers": (2, "{} top layers"),
    "bottom_solid_layers": (2, "{} bottom layers"),
    "fill_density": (0.01, "{} infill"),
}

_NO_SKIRT = _off("skirts", "min_skirt_length") | {"draft_shield": "disabled"}
#: It still primes the nozzle, and fits in the margin that plates leave.
_CLOSE_SKIRT = _NO_SKIRT | {"skirts": "1", "skirt_distance": "1.5"}


def _number(text: str) -> float | None:
    try:
        return float(text.removesuffix("%"))
    except ValueError:
        return None


def required_overrides(entries: Mapping[str, str]) -> Iterator[Override]:
    """What to change for every plate."""
    for switch in _SWITCHES:
        if values := {k: v for k, v in switch.values.items() if entries.get(k, v) != v}:
            yield Override(switch.change, values)
    for key, (least, change) in _LEAST.items():
        if (value := _number(entries.get(key, ""))) is not None and value < least:
            yield Override(
                change.format(REFERENCE_PROFILE[key]), {key: str(REFERENCE_PROFILE[key])}
            )
    # Random seams would mark pieces that must look alike, and their faces.
    if entries.get("seam_position") == "random":
        yield Override("aligned seams", {"seam_position": "aligned"})


def remedy(role: str, settings: Mapping[str, str]) -> Override | None:
    """The next thing to try for misplaced lines of this role, given the settings that made them."""
    has_skirt = settings.get("skirts", "0") != "0"
    has_skirt |= settings.get("draft_shield", "disabled") != "disabled"
    if role == TOWER and settings.get("wipe_tower") == "1":
        return Override("no prime tower", _off("wipe_tower"))
    if role != SKIRT:
        return None
    if has_skirt and any(settings.get(key) != value for key, value in _CLOSE_SKIRT.items()):
        return Override("a skirt of one close loop", _CLOSE_SKIRT)
    if _number(settings.get("brim_width", "0")):
        return Override("no brim", _off("brim_width"))
    return Override("no skirt", _NO_SKIRT) if has_skirt else None
