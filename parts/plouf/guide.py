"""Plouf Party's print guide."""

from collections.abc import Iterator
from dataclasses import replace

from parts.guide import print_list, sections
from parts.guide.facts import GuideFacts
from parts.plouf.animals.fit_test import pictures
from parts.plouf.animals.fit_test.layout import CLEARANCES
from parts.plouf.coins import CoinSize
from parts.plouf.settings import PloufSettings
from parts.settings.spool_choice import ANY_SPOOL
from rules_engine.art.picture import Picture
from rules_engine.art.shades import GOLD, INK, WHITE, ink_on, lighter, mix
from rules_engine.art.svg import NONE, at, box, circle, faded, line, path, picture, tube, wave
from rules_engine.art.symbols import arrow, cross, emblem, tick
from rules_engine.base.palette import COLORS, NEUTRAL, PALETTE, Palette
from rules_engine.plouf.art.pieces import blank_coin, coin_back
from rules_engine.plouf.art.styles import theme_of
from rules_engine.plouf.art.theme import Theme
from rules_engine.plouf.components import SWIMMERS
from rules_engine.plouf.layout import ANIMALS, KIDS
from rules_engine.plouf.sheets.notices import choking_warning
from rules_engine.sheets.content import (
    Cell,
    Exhibit,
    Gallery,
    Heading,
    Illustration,
    ItemList,
    Paragraph,
    Rich,
    Row,
    Span,
    joined,
    row,
)
from rules_engine.sheets.locale import Locale
from rules_engine.sheets.texts import Texts

PAPER_GAME = "paper-game.pdf"


def _finishing(theme: Theme, coins: str) -> Picture:
    """A coin before and after, and its back."""
    team, neutral = COLORS[0], theme.neutral
    before = blank_coin(neutral) + theme.pocket(team, mix(neutral, ink_on(neutral), 0.25))
    tool = at(33, 12, theme.insert(team, WHITE)) + arrow((21, 6), (14, 11), -2, width=0.7)
    if coins == "paint":
        unpainted = {**theme.palette, team: replace(theme.palette[team], shade=neutral)}
        before = replace(theme, palette=unpainted).coin(team)
        tip = path("M-1.8-2.5Q-3 2 0 5.5Q3 2 1.8-2.5Z", theme.palette[team].shade)
        tool = at(31, 14, tube("M0-6V-17", GOLD, 2), tube("M0-3V-7", WHITE, 2.4), tip, turn=40)
    return picture(
        112,
        42,
        at(15, 27, before),
        tool,
        arrow((36, 29), (46, 29), 0),
        at(65, 27, theme.coin(team)),
        at(96, 27, coin_back(neutral)),
    )


def _coins(settings: PloufSettings, locale: Locale) -> Row:
    texts, section = locale.texts, f"plouf.guide.{settings.coins}"
    steps = ItemList(texts.each(section, "first", "second", "third"), numbered=True)
    blocks = Heading(texts.plain(f"{section}.title")), steps
    drawn = _finishing(theme_of(settings.style, locale.palette), settings.coins)
    return Row((Cell(blocks, 1.8), Cell((Illustration(drawn, (), 24),))))


def _torch_picture(palette: Palette) -> Picture:
    """A torch behind the tile, and its back as it should and should not look."""
    star, neutral = PALETTE["yellow"], palette[NEUTRAL].shade
    back = box(-13, -13, 26, 26, neutral, radius=3) + line(wave(-9, 0, 2, 9, 2.5), INK, 0.8)
    torch = (
        path("M16-5 40-16V16L16 5Z", lighter(GOLD, 0.55), NONE)
        + box(0, -3, 11, 6, lighter(INK, 0.4), radius=1.2)
        + path("M10-3 16-5.5V5.5L10 3Z", GOLD)
    )
    edge_on = box(39, -13.6, 3.8, 27.2, neutral, radius=1)
    eye = path("M-5 0Q0-5.5 5 0Q0 5.5-5 0Z", WHITE) + circle(-1, 0, 1.9, INK, NONE)
    showing = back + faded(0.8, emblem(star, 8.4, star.shade))
    return picture(
        124,
        36,
        at(1, 18, torch, edge_on, at(52, 0, eye)),
        at(76, 18, back, at(10, 12, tick(4.5))),
        at(108, 18, showing, at(10, 12, cross(4.5))),
    )


def _torch_test(locale: Locale) -> Row:
    texts, section = locale.texts, "plouf.guide.torch"
    steps = map(Paragraph, texts.each(section, "how", "result"))
    words = Cell((Heading(texts.plain(f"{section}.title")), *steps), 1.8)
    return Row((words, Cell((Illustration(_torch_picture(locale.palette), (), 18),), centred=True)))


def _fit_test_steps(texts: Texts) -> Gallery:
    """The numbers are written as they are engraved, with a point in every language."""
    section = "plouf.guide.test"
    numbers = {"widest": str(CLEARANCES[-1]), "example": str(pictures.EXAMPLE)}
    steps = tuple(
        Exhibit(
            drawn,
            texts.plain(f"{section}.{name}_title"),
            texts.rich(f"{section}.{name}", **numbers),
        )
        for name, drawn in pictures.step_pictures().items()
    )
    return Gallery(steps, (1,) * len(steps), 36)


def badges(settings: PloufSettings, locale: Locale) -> list[str]:
    if settings.scale == 1:
        return []
    return [locale.texts.plain("plouf.guide.scale", scale=settings.scale)]


def _spool_advice(settings: PloufSettings, facts: GuideFacts, locale: Locale) -> Iterator[Rich]:
    texts, choice = locale.texts, settings.spool_choice
    neutral = choice.color(NEUTRAL)
    spools = {name for plate in facts.plates for _, name in plate.spools}
    if not neutral.label and NEUTRAL in spools:
        yield texts.rich("plouf.guide.neutral", neutral=locale.named(neutral))
    elif "coin" in facts.kinds and ANY_SPOOL in spools:
        yield texts.rich("plouf.guide.any_filament")
    elif "coin" in facts.kinds:
        yield texts.rich("plouf.guide.coin_spool", spool=locale.named(neutral))
    if len(choice.spools) == 1 and facts.kinds & {"swimmer", "coin"}:
        yield texts.rich("plouf.guide.one_spool")


def _building(facts: GuideFacts, texts: Texts) -> Row:
    """In pictures, if the folder holds the parts to draw."""
    section, names = "plouf.guide.build", ["board", "trampoline", "lid"]
    if "segments" in facts.steps:
        names.insert(0, "segments")
    heading = Heading(texts.plain(f"{section}.title"))
    titles = {name: texts.plain(f"{section}.{name}_title") for name in names}
    words = dict(zip(names, texts.each(section, *names), strict=True))
    if not all(facts.steps.get(name) for name in names):
        lines = (joined([(Span(titles[name], "bold"),), words[name]], ": ") for name in names)
        return row(heading, *map(Paragraph, lines))
    steps = (Exhibit(Picture(facts.steps[n], "png"), titles[n], words[n]) for n in names)
    return row(heading, Gallery(tuple(steps), (1,) * len(names), 38))


def _other_fixes(settings: PloufSettings, facts: GuideFacts, texts: Texts) -> Iterator[Rich]:
    if "insert" in facts.kinds:
        # The ribs of the first style grip alike at every clearance.
        key = "plouf.guide.inserts_kids" if settings.style == KIDS else "plouf.guide.inserts"
        yield texts.rich(key, insert=f"--part insert-{COLORS[0]}")
    if settings.style == ANIMALS:
        yield texts.rich("plouf.guide.joints")


def _object_settings(settings: PloufSettings, facts: GuideFacts, texts: Texts) -> Iterator[Rich]:
    if settings.style == ANIMALS and "coin" in facts.kinds:
        layers = CoinSize(settings.scale, settings.limits).floor_layers
        yield texts.rich("plouf.guide.floor", layers=layers)
    if "swimmer" in facts.kinds and (settings.style == KIDS or settings.has_details):
        yield texts.rich("plouf.guide.seam")


def _play_now(facts: GuideFacts, texts: Texts) -> Row | None:
    if sum(plate.counts.get("swimmer", 0) for plate in facts.plates) < len(SWIMMERS):
        return None
    words = Paragraph(texts.rich("plouf.guide.play_now", file=PAPER_GAME))
    return Row((Cell((words,), tinted=True),))


def rows(settings: PloufSettings, facts: GuideFacts, locale: Locale) -> list[Row]:
    texts, building, opening = locale.texts, [], "open"
    tests = [sections.fit_test(settings, facts, texts)]
    if settings.style == ANIMALS:
        spool, no_fit = texts.each("plouf.guide", "torch.spool", "test.none")
        tests = [sections.fit_test(settings, facts, texts, _fit_test_steps(texts), spool, no_fit)]
        tests += [_torch_test(locale)] if "coin" in facts.kinds else []
        building, opening = [_building(facts, texts)], "unlatch"
    plain = facts.kinds.difference(*(plate.colored for plate in facts.plates))
    finishing = [_coins(settings, locale)] if plain & {"coin", "insert"} else []
    return [
        *tests,
        *print_list.rows(
            settings,
            facts,
            locale,
            list(_spool_advice(settings, facts, locale)),
            object_settings=list(_object_settings(settings, facts, texts)),
            after_teams=_play_now(facts, texts),
        ),
        *building,
        *finishing,
        sections.packing(texts, facts, texts.each("plouf.guide.pack", "fill", "close", opening)),
        row(choking_warning(texts)),
        sections.fits(settings, facts, texts, "lid", *_other_fixes(settings, facts, texts)),
    ]
