"""What the rule sheet of Plouf Party says, and where."""

from collections import Counter

from rules_engine.base.palette import COLORS
from rules_engine.plouf.art import scenery
from rules_engine.plouf.art.pool import TITLE, Pool
from rules_engine.plouf.art.styles import theme_of
from rules_engine.plouf.art.theme import Theme
from rules_engine.plouf.components import COMPONENTS, NUMBERS, SWIMMERS
from rules_engine.plouf.moves import distance
from rules_engine.plouf.sheets import diagrams, examples
from rules_engine.plouf.sheets.notices import choking_warning
from rules_engine.plouf.variants import RULE_SETS, RuleSet
from rules_engine.sheets.content import (
    Cell,
    Exhibit,
    Gallery,
    Heading,
    Illustration,
    ItemList,
    Paragraph,
    Reminder,
    Rich,
    Row,
    RuleSheet,
    joined,
    row,
)
from rules_engine.sheets.locale import Locale
from rules_engine.sheets.notices import rules_masthead

YOUNGEST = 6
#: Smaller than a bank card, so that it lies on the pieces under the lid.
REMINDER_SIZE = (84, 54)
_CLASSIC = RULE_SETS["classic"]


def _team(locale: Locale, theme: Theme, color: str) -> Rich:
    """A colour's emblem and name, with its animal if it has one and is not named after it."""
    if color in theme.species and not locale.by_figure:
        animal = theme.species[color].names_in(locale.lang).alone
        return locale.texts.rich("plouf.teams.named", color=locale.color(color), animal=animal)
    return (locale.color(color),)


def _contents(locale: Locale, theme: Theme, rules: RuleSet) -> Row:
    texts, pool = locale.texts, Pool(rules.spaces)
    counts: Counter[str] = Counter()
    for component in COMPONENTS:
        counts[component.kind] += component.quantity
    pictures = {
        "swimmer": scenery.swimmers(theme),
        "coin": scenery.coins(theme),
        "board": scenery.board(theme, pool),
        "lid": scenery.lid(theme, pool),
    }
    exhibits = tuple(
        Exhibit(pictures[kind], texts.plain(f"plouf.contents.{kind}", count=count))
        for kind, count in counts.items()
    )
    teams = texts.rich(f"plouf.teams.{theme.style}", lowest=min(NUMBERS), highest=max(NUMBERS))
    colors = joined([_team(locale, theme, name) for name in COLORS], ", ")
    blocks = (
        Heading(texts.plain("sheet.contents")),
        Gallery(exhibits, (5.6, 1.7, 1.3, 1.3), 13),
        Paragraph(teams),
        Paragraph(colors),
    )
    return Row((Cell(blocks),), grow=4)


def _setup(locale: Locale, theme: Theme, rules: RuleSet) -> Row:
    texts, game = locale.texts, examples.setup(rules)
    rim = "rim" if rules.spaces == len(SWIMMERS) else "rim_with_gap"
    steps = texts.each("plouf.setup", rim, "coins", "start", count=len(SWIMMERS))
    caption = texts.rich("plouf.setup.trampoline", spaces=rules.spaces)
    words = (Heading(texts.plain("sheet.setup")), ItemList(steps, numbered=True))
    figure = Illustration(diagrams.setup(game, theme), (), 44)
    return Row((Cell((*words, Paragraph(caption)), 1.2), Cell((figure,))), grow=8)


def _turn(locale: Locale, theme: Theme, rules: RuleSet) -> Row:
    texts, played = locale.texts, examples.push(rules)
    move = played.move
    steps = tuple(
        Exhibit(picture, texts.plain(f"plouf.turn.{step}_title"), texts.rich(f"plouf.turn.{step}"))
        for step, picture in zip(
            ("pick", "move", "push"), diagrams.push(played, theme), strict=True
        )
    )
    example = texts.rich(
        "plouf.turn.example",
        mover=locale.color(move.color),
        number=move.number,
        pushed=locale.color(move.pushed or ""),
    )
    notes = ["out", *(() if rules.may_move_straight_back else ("no_going_back",)), "next"]
    blocks = (
        Heading(texts.plain("sheet.turn")),
        Gallery(steps, (1, 1, 1), 22),
        ItemList((example, *texts.each("plouf.turn", *notes))),
    )
    return Row((Cell(blocks),), grow=15)


def _trampoline(locale: Locale, theme: Theme, rules: RuleSet) -> Row:
    texts = locale.texts
    right, wrong = examples.guess(rules, right=True), examples.guess(rules, right=False)
    asked = texts.rich(
        "plouf.guess.ask",
        own=locale.color(right.before.secrets[right.move.player - 1]),
        named=locale.color(right.guess.guess.color),
    )
    exhibits = [
        Exhibit(diagrams.question(right, theme), texts.plain("plouf.guess.ask_title"), asked)
    ]
    for played in (right, wrong):
        outcome = "right" if played.guess.right else "wrong"
        title, words = f"plouf.guess.{outcome}_title", f"plouf.guess.{outcome}"
        exhibits.append(
            Exhibit(diagrams.answer(played, theme), texts.plain(title), texts.rich(words))
        )
    when = texts.each(
        "plouf.guess", "passing" if rules.guess_on_passing else "landing", "not_after"
    )
    blocks = (
        Heading(texts.plain("plouf.guess.title")),
        Paragraph(joined(list(when))),
        Gallery(tuple(exhibits), (1, 1, 1), 20),
    )
    return Row((Cell(blocks),), grow=17)


def _tie_break(locale: Locale, theme: Theme, played: examples.Played) -> Exhibit:
    winner, loser = played.finalists()
    spaces = played.after.rules.spaces
    caption = locale.texts.rich(
        f"plouf.end.by_{played.after.ending}",
        winner=locale.color(winner.color),
        near=distance(winner.space, spaces),
        far=distance(loser.space, spaces),
        high=winner.number,
        low=loser.number,
    )
    return Exhibit(diagrams.ending(played, theme), "", caption)


def _end(locale: Locale, theme: Theme, rules: RuleSet) -> Row:
    texts = locale.texts
    ways = ["last_player", "distance", "number"]
    if rules.two_player_colors != _CLASSIC.two_player_colors:
        ways.append("two_players")
    endings = (
        _tie_break(locale, theme, examples.last_push(rules, level=it)) for it in (False, True)
    )
    blocks = (
        Heading(texts.plain("sheet.end")),
        Paragraph(texts.rich("plouf.end.when")),
        ItemList(texts.each("plouf.end", *ways, colors=rules.two_player_colors)),
        Gallery(tuple(endings), (1, 1), 16),
    )
    return Row((Cell(blocks),), grow=15)


def _locked(locale: Locale, theme: Theme, rules: RuleSet) -> Row:
    texts, game = locale.texts, examples.three_threes(rules)
    story = texts.rich(f"plouf.locked.{'stuck' if game.locked else 'never'}", spaces=rules.spaces)
    words = (Heading(texts.plain("plouf.locked.title")), Paragraph(story))
    figure = Illustration(diagrams.circuits(game, theme), (), 24)
    return Row((Cell((figure,)), Cell(words, 2.9, tinted=True, centred=True)), grow=11)


def _last_row(locale: Locale, theme: Theme, rules: RuleSet) -> Row:
    texts = locale.texts
    move = "move" if rules.may_move_straight_back else "move_onward"
    guess = "passing" if rules.guess_on_passing else "landing"
    card = Reminder(
        texts.plain("plouf.reminder.title"),
        texts.each("plouf.reminder", "pick", move, "push", guess),
        texts.rich("plouf.reminder.end"),
        texts.plain("plouf.reminder.hint"),
        scenery.line_up(theme, COLORS[::2]),
        REMINDER_SIZE,
    )
    notices = (
        choking_warning(texts),
        Paragraph(texts.rich(f"plouf.source.{rules.name}"), "fine"),
        Paragraph(texts.rich("plouf.credits"), "fine"),
        Paragraph(texts.rich("sheet.unofficial"), "fine"),
        Illustration(scenery.bathers(theme), (), 8),
    )
    return Row((Cell(notices, 1.15), Cell((card,))))


def compose(locale: Locale, variant: str, deck: None) -> RuleSheet:
    texts, rules = locale.texts, RULE_SETS[variant]
    theme = theme_of(locale.style, locale.palette, by_figure=locale.by_figure)
    banner, name = scenery.banner(theme), texts.plain(f"plouf.rule_set.{variant}")
    goal = row(Paragraph(texts.rich("plouf.goal"), "lead"))
    front = (goal, *(part(locale, theme, rules) for part in (_contents, _setup, _turn)))
    back = tuple(part(locale, theme, rules) for part in (_trampoline, _end, _locked, _last_row))
    masthead = rules_masthead(texts, TITLE, banner, YOUNGEST, name)
    return RuleSheet(masthead, (front, back), texts.rich("plouf.footnote"))
