"""Plouf Party's kit: a part for each component, and an insert for each coin."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from parts.fit_test.layout import FIT_TEST
from parts.guide.facts import GuideFacts, Swap
from parts.planning.design import Design
from parts.planning.part import Assembly, Part, Recipe, Role, Scene, Size, lettered
from parts.planning.swaps import lettering_swaps, swap_at
from parts.plouf import guide
from parts.plouf.coins import CoinSize, coin_emblem_radius
from parts.plouf.kids import artwork
from parts.plouf.kids.dimensions import BoardSize, LidSize
from parts.plouf.kids.scenes import play, stowed
from parts.plouf.losses import check_count
from parts.plouf.settings import PloufSettings
from parts.shapes.limits import ENGRAVING
from rules_engine.base.names import normalise
from rules_engine.base.palette import NEUTRAL
from rules_engine.core.components import Component, Findings
from rules_engine.plouf.components import COMPONENTS
from rules_engine.plouf.variants import RULE_SETS
from rules_engine.sheets.content import Row
from rules_engine.sheets.documents import rules_pdf
from rules_engine.sheets.edition import Edition

_WATER = "blue"


def _lid_size(settings: PloufSettings) -> LidSize:
    return LidSize(BoardSize(settings.scale, RULE_SETS[settings.rules].spaces), settings.clearance)


def _recipe(module: str, function: str, *arguments: object) -> Recipe:
    return Recipe(f"parts.plouf.kids.{module}", function, arguments)


def _round(radius: float, height: float) -> Size:
    return 2 * radius, 2 * radius, height


def _parts_of(component: Component, settings: PloufSettings) -> Iterator[Part]:
    name, kind, color, number = component.id, component.kind, component.color, component.number
    lid, coin = _lid_size(settings), CoinSize(settings.scale)
    if kind == "swimmer" and color:
        swimmer = lid.board.swimmer
        recipe = _recipe("swimmer", "swimmer", swimmer, color, number)
        size = _round(swimmer.radius, swimmer.height)
        yield Part(name, kind, color, recipe, size, color, number, alike=color)
    elif kind == "coin" and color:
        depth = coin.pocket_depth if settings.coins == "insert" else coin.paint_depth
        recipe = _recipe("coin", "coin", coin, color, depth)
        yield Part(name, kind, NEUTRAL, recipe, _round(coin.radius, coin.height), color, alike=kind)
        if settings.coins == "insert":
            recipe = Recipe("parts.plouf.insert", "insert", (coin, color, settings.clearance))
            size = _round(coin_emblem_radius(coin, color) + 0.2, coin.insert_height)
            yield Part(f"insert-{color}", "insert", color, recipe, size, color)
    elif kind == "board":
        size = (*lid.board.outside[:2], lid.board.height)
        yield Part(name, kind, NEUTRAL, _recipe("board", "board", lid.board), size, role=Role.BOX)
    elif kind == "lid":
        picture = artwork.lid_picture(lid, settings.lettering, settings.lid_font)
        recipe = _recipe("lid", "lid", lid, picture)
        yield Part(name, kind, NEUTRAL, recipe, (*lid.outside[:2], lid.height), role=Role.COVER)
    else:
        raise NotImplementedError(f"the component {name} has no model")


class PloufDesign(Design[PloufSettings]):
    text_folder = Path(__file__).parent / "text"
    resized_by = "scale"

    def parts(self, settings: PloufSettings) -> list[Part]:
        made = [part for component in COMPONENTS for part in _parts_of(component, settings)]
        return [*sorted(made, key=lambda part: part.kind == "insert"), FIT_TEST]

    def scenes(self, settings: PloufSettings) -> dict[str, Scene]:
        size = _lid_size(settings)
        return {"play": play(size), "stowed": stowed(size), "showcase": play(size, showcase=True)}

    def assemblies(self, settings: PloufSettings, parts: Sequence[Part]) -> list[Assembly]:
        board, coin = _lid_size(settings).board, CoinSize(settings.scale)
        made = []
        for part in parts:
            if part.kind == "coin" and part.color:
                body = _recipe("coin", "coin", coin, part.color, coin.pocket_depth)
                inlay = _recipe("coin", "inlay", coin, part.color)
                made.append(
                    Assembly(
                        part,
                        "coins",
                        body,
                        inlay,
                        f"emblem-{part.color}",
                        part.color,
                        pictured=False,
                    )
                )
            elif part.kind == "board":
                body, water = (
                    _recipe("board", name, board, ENGRAVING) for name in ("board", "water")
                )
                made.append(Assembly(part, "board", body, water, "water", _WATER))
            elif part.kind == "lid":
                made.append(lettered(part, _WATER))
        return made

    def swaps(self, settings: PloufSettings) -> list[Swap]:
        water = [swap_at("board", 0, _WATER), swap_at("board", BoardSize.floor, NEUTRAL)]
        return water + lettering_swaps("lid", _WATER)

    def sheets(self, settings: PloufSettings) -> dict[str, bytes]:
        return {"rules.pdf": rules_pdf("plouf", settings.sheet_options, variant=settings.rules)}

    def guide(self, settings: PloufSettings, facts: GuideFacts, edition: Edition) -> list[Row]:
        return guide.rows(settings, facts, edition)

    def badges(self, settings: PloufSettings, edition: Edition) -> list[str]:
        return guide.badges(settings, edition)

    def why_absent(self, name: str, settings: PloufSettings) -> str | None:
        if normalise(name).startswith("insert-") and settings.coins == "paint":
            return "a kit with --coins paint has no inserts"
        return None

    def check_file(self, path: Path, filaments: Sequence[str]) -> Findings:
        return check_count(path, filaments)


DESIGN = PloufDesign()
