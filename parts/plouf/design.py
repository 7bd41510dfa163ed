"""Plouf Party's kit: a part for each component, the coins' inserts and the pool's fittings."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType

from parts.guide.facts import GuideFacts, Swap
from parts.mesh.mesh import Mesh
from parts.planning.design import Design
from parts.planning.part import Body, ColoredPart, Part, Recipe, Role, Scene, Step
from parts.plouf import guide
from parts.plouf.animals.details import detailed_swimmer
from parts.plouf.animals.details_picture import details_picture
from parts.plouf.animals.style import Animals
from parts.plouf.kids.style import Kids
from parts.plouf.losses import check_count
from parts.plouf.names import pieces_called
from parts.plouf.settings import PloufSettings
from parts.plouf.style import Style, round_size
from parts.settings.spool_choice import accent
from rules_engine.art.picture import Picture
from rules_engine.base.names import normalise
from rules_engine.base.palette import COLORS, NEUTRAL
from rules_engine.core.components import Component, Findings
from rules_engine.plouf.art import scenery
from rules_engine.plouf.art.styles import theme_of
from rules_engine.plouf.components import COMPONENTS
from rules_engine.plouf.layout import ANIMALS, KIDS
from rules_engine.plouf.teams import FIGURE_OF, team_called
from rules_engine.sheets.content import Row
from rules_engine.sheets.documents import paper_edition_pdf, rules_pdf
from rules_engine.sheets.locale import Locale
from rules_engine.sheets.vocabulary import lookup_key

_RULES = "rules.pdf"


def _style(settings: PloufSettings) -> Style:
    styles: dict[str, type[Style]] = {ANIMALS: Animals, KIDS: Kids}
    return styles[settings.style](settings)


def _coin_and_insert(name: str, color: str, style: Style) -> Iterator[Part]:
    coin, insert = style.coin, f"insert-{color}"
    size, apart = round_size(coin.radius, coin.height), style.coins_apart
    bare = Part(name, "coin", NEUTRAL, style.bare_coin(color), size, color, None, "coin", apart)
    if style.settings.coins != "insert":
        yield replace(bare, recipe=style.coin_to_paint(color))
    else:
        yield replace(bare, needs=(insert,), mate=insert)
        arguments = coin, color, style.settings.clearance, *style.drawing(color)
        recipe = Recipe(f"{style.package}.insert", "insert", arguments)
        size = round_size(style.insert_radius(color) + 0.2, coin.insert_height)
        material = style.insert_material(color)
        yield Part(insert, "insert", color, recipe, size, color, material=material, mate=name)


def _parts_of(component: Component, style: Style) -> Iterator[Part]:
    name, kind, color, number = component.id, component.kind, component.color, component.number
    if kind == "swimmer" and color and number:
        yield Part(
            name,
            kind,
            color,
            *style.swimmer(color, number),
            color,
            number,
            alike=color,
            is_round=True,
        )
    elif kind == "coin" and color:
        yield from _coin_and_insert(name, color, style)
    elif kind == "board":
        yield from style.pool()
    elif kind == "lid":
        yield style.lid()
    else:
        raise NotImplementedError(f"the component {name} has no model")


def _inlaid_coin(part: Part, color: str, material: str, style: Style) -> ColoredPart:
    inlay = Recipe(f"{style.package}.coin", "inlay", (style.coin, color, *style.drawing(color)))
    face = Body(f"emblem-{color}", material, inlay)
    filled = ColoredPart.inlaid(part, "coins", style.bare_coin(color), face)
    return replace(filled, pictured=False, includes=(f"insert-{color}",))


def _showing(team: str) -> tuple[str, ...]:
    """The parts and sheets that show a team's figure."""
    pieces = (it.id for it in COMPONENTS if it.color == team)
    return *pieces, f"insert-{team}", "lid", _RULES, guide.PAPER_GAME


def _has_relief(mesh: Mesh) -> bool:
    return sum(area > 5 for area in mesh.horizontal_areas(facing_up=True).values()) > 1


class PloufDesign(Design[PloufSettings]):
    text_folder = Path(__file__).parent / "text"
    resized_by = "scale"
    made_from = MappingProxyType(
        dict.fromkeys(("lid_text", "lid_font", "lid_picture"), ("lid",))
        | {f"figure.{team}": _showing(team) for team in COLORS}
    )

    def parts(self, settings: PloufSettings) -> list[Part]:
        style = _style(settings)
        made = [part for component in COMPONENTS for part in _parts_of(component, style)]
        made = [*sorted(made, key=lambda part: part.kind == "insert"), *style.fit_test()]
        return [replace(part, overrides=style.overrides(part)) for part in made]

    def with_mesh(self, part: Part, mesh: Mesh) -> Part:
        """An older kit's inserts are flat, with no face, and keep the spool that stands out."""
        has_no_holes = len(mesh.vertices) - len(mesh.faces) / 2 == 2
        is_flat = has_no_holes and part.kind == "insert" and not _has_relief(mesh)
        if is_flat and part.color:
            part = replace(part, material=accent(part.color))
        return super().with_mesh(part, mesh)

    def team_called(self, word: str, settings: PloufSettings) -> str | None:
        own = (
            it for it, name in settings.figure_name.items() if lookup_key(name) == lookup_key(word)
        )
        return next(own, None) or team_called(word)

    def parts_called(
        self, typed: str, settings: PloufSettings, known: Sequence[Part]
    ) -> Sequence[Part]:
        if normalise(typed) == "pool":
            return [part for part in known if part.role is Role.BOX]
        return pieces_called(typed, settings, known)

    def other_names(self, known: Sequence[Part]) -> list[str]:
        by_animal = (p.id.replace(p.color, FIGURE_OF[p.color].id) for p in known if p.color)
        return ["pool", "swimmers", "coins", *by_animal]

    def why_absent(self, name: str, settings: PloufSettings) -> str | None:
        if normalise(name).startswith("insert-") and settings.coins == "paint":
            return "a kit with --coins paint has no inserts"
        if normalise(name) in ("water", "trampoline") and settings.style == KIDS:
            return f"a kit with --style {KIDS} has a pool of one piece, which is --part board"
        return None

    def scenes(self, settings: PloufSettings, known: Sequence[Part]) -> Mapping[str, Scene]:
        return _style(settings).scenes()

    def close_ups(self, parts: Sequence[Part]) -> list[Part]:
        return list({part.color: part for part in parts if part.kind == "swimmer"}.values())

    def portrait(self, settings: PloufSettings) -> Picture:
        return scenery.portrait(theme_of(settings.style, settings.palette))

    def choice_picture(self, settings: PloufSettings, name: str) -> Picture:
        if name == "details":
            return details_picture(settings.palette["green"], settings.details)
        return self.portrait(settings)

    def team_pictures(self, settings: PloufSettings) -> dict[str, Picture]:
        theme = theme_of(settings.style, settings.sheet_options.palette)
        return {team: scenery.line_up(theme, [team], "rest") for team in COLORS}

    def steps(self, settings: PloufSettings) -> Mapping[str, Step]:
        return _style(settings).steps()

    def colored_parts(self, settings: PloufSettings, parts: Sequence[Part]) -> list[ColoredPart]:
        style, made = _style(settings), []
        inserts = {part.color: part.material for part in parts if part.kind == "insert"}
        for part in parts:
            if part.kind == "coin" and part.color:
                material = inserts.get(part.color, style.insert_material(part.color))
                made.append(_inlaid_coin(part, part.color, material, style))
            elif colored_part := style.in_two_colors(part):
                made.append(colored_part)
        return made

    def detailed(self, settings: PloufSettings, parts: Sequence[Part]) -> list[ColoredPart]:
        swimmers = (part for part in parts if part.kind == "swimmer" and settings.has_details)
        style = _style(settings)
        return [detailed_swimmer(it, settings, *style.drawing(it.filament)) for it in swimmers]

    def swaps(self, settings: PloufSettings, cover: Mesh) -> Sequence[Swap]:
        return _style(settings).swaps(cover)

    def sheets(self, settings: PloufSettings) -> dict[str, bytes]:
        options, variant = settings.sheet_options, settings.rules
        return {
            _RULES: rules_pdf("plouf", options, variant=variant),
            guide.PAPER_GAME: paper_edition_pdf("plouf", options, variant=variant),
        }

    def guide(self, settings: PloufSettings, facts: GuideFacts, locale: Locale) -> list[Row]:
        return guide.rows(settings, facts, locale)

    def badges(self, settings: PloufSettings, locale: Locale) -> list[str]:
        return guide.badges(settings, locale)

    def check_file(self, path: Path, filaments: Sequence[str]) -> Findings:
        return check_count(path, filaments)


DESIGN = PloufDesign()
