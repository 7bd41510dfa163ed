"""What one plate takes to print: its parts, its filament changes, and the printer's start."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

from parts.building.cache import Cache
from parts.formats.bambu_flush import flush_volume
from parts.mesh.mesh import Mesh
from parts.planning.plates import Plate
from parts.settings.hardware.bambu_presets import presets_for
from parts.settings.hardware.printers import PRINTERS
from parts.settings.shared import Settings
from parts.slicing.bambu_forecast import bambu_forecast, greatest_flow
from parts.slicing.filament_changes import Changer, Flush, Purge, purge_of
from parts.slicing.forecast import forecast
from parts.slicing.layers import Layers, layers_of
from parts.slicing.profile import PLA_DENSITY


@dataclass(frozen=True)
class Cost:
    grams: float
    seconds: int
    changes: int
    #: The share of those totals that the changes and their prime tower take.
    purge_grams: float
    purge_seconds: int


class _Timing(NamedTuple):
    #: Heating, levelling and the like, for each plate.
    start: float
    #: For each layer. A printer whose bed moves parks its head for a time-lapse picture.
    layer: float
    #: For each change of filament, apart from flushing.
    change: float
    #: The line that primes its nozzle, and any that it prints to calibrate itself.
    start_grams: float = 0.08


#: In seconds, fitted to Bambu Studio's engine.
_TIMINGS = {
    "bambu-a1-mini": _Timing(365, 1.3, 93),
    "bambu-a1": _Timing(378, 3, 84),
    "bambu-a2l": _Timing(414, 2, 70, 0),
    "bambu-p1p": _Timing(376, 0, 86),
    "bambu-p1s": _Timing(376, 0, 86),
    "bambu-p2s": _Timing(422, 0.3, 78, 0),
    "bambu-x1": _Timing(442, 0, 86, 0.38),
    "bambu-x1c": _Timing(442, 0, 86, 0.38),
    "bambu-x1e": _Timing(454, 0, 86, 0.38),
    "bambu-h2s": _Timing(340, 0.3, 70),
}
#: The A series pushes this much through as it grabs a new filament, and so flushes less. The
#: engine leaves it out of its grams.
_GRABBED = 42
#: Most other makers' units cut and flush as this printer's does.
_USUAL, _USUAL_NOZZLE_VOLUME = "bambu-p1s", 107
#: Each filament has its own nozzle, which only needs priming.
_TOOLCHANGERS = ("prusa-xl", "snapmaker-u1")
_TOOLCHANGER = Changer(lambda before, after: 0, 15, 12)
#: Prusa's unit pulls the filament out whole, and purges 140 mm³ in all, priming included.
_MMU = Changer(lambda before, after: 95, 45, 12)


def _flush(settings: Settings, nozzle_volume: int) -> Flush:
    colors = settings.spool_colors
    return cache(lambda before, after: flush_volume(colors[before], colors[after], nozzle_volume))


def _changer(settings: Settings) -> Changer:
    printer = settings.printer or ""
    if printer in _TOOLCHANGERS:
        return _TOOLCHANGER
    if printer and PRINTERS[printer].maker == "Prusa":
        return _MMU
    presets, timing = presets_for(printer, settings.limits), _TIMINGS.get(printer, _TIMINGS[_USUAL])
    held = presets.nozzle_volume if presets else _USUAL_NOZZLE_VOLUME
    flush = _flush(settings, held - (_GRABBED if printer.startswith("bambu-a") else 0))
    return Changer(flush, timing.change, greatest_flow(settings.limits.nozzle))


def _grams(volume: float) -> float:
    return volume / 1000 * PLA_DENSITY


def plate_cost(plate: Plate, meshes: Mapping[str, Mesh], settings: Settings) -> Cost:
    """With a Bambu printer's stock presets, and else on the reference profile.

    `meshes` are by recipe, of the plate's parts and of their bodies. A pause is not counted.
    """
    limits, presets = settings.limits, presets_for(settings.printer, settings.limits)

    @cache
    def layers(key: str) -> Layers:
        return layers_of(meshes[key], limits.nozzle, limits.layer, bed=0)

    purge = Purge(0, 0, 0)
    if len({body.filament for body in plate.bodies}) > 1:
        bodies = [(body.filament, layers(body.recipe.key)) for body in plate.bodies]
        purge = purge_of(bodies, _changer(settings), limits)
    if presets and settings.printer:
        sliced = [
            (layers(body.recipe.key), entry.part.overrides)
            for entry in plate.objects
            for body in entry.bodies
        ]
        volume, seconds = bambu_forecast(sliced, presets, limits)
        timing, count = _TIMINGS[settings.printer], max(len(body.area) for body, _ in sliced)
        grams = _grams(volume) + timing.start_grams
        seconds += timing.start + count * timing.layer
    else:
        whole = [meshes[part.recipe.key] for part in plate.parts]
        overrides = [part.overrides for part in plate.parts]
        estimate = forecast(whole, limits.nozzle, limits.layer, overrides)
        grams, seconds = estimate.grams, estimate.seconds
    purged = _grams(purge.volume)
    return Cost(
        round(grams + purged, 2),
        round(seconds + purge.seconds),
        purge.changes,
        round(purged, 2),
        round(purge.seconds),
    )


def cached_cost(plate: Plate, meshes: Mapping[str, Mesh], settings: Settings, kept: Cache) -> Cost:
    bodies = [(meshes[it.recipe.key].digest, it.filament) for it in plate.bodies]
    looks = (
        [settings.spool_colors[it] for it in plate.filaments],
        [it.overrides for it in plate.parts],
    )
    key = "cost", bodies, looks, plate.swaps, settings.printer, settings.limits
    return Cost(**kept.get_or_measure(key, partial(plate_cost, plate, meshes, settings)))
