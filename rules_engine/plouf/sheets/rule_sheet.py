"""What the rule sheet of Plouf Party says, and where."""

from collections import Counter

from rules_engine.base.palette import COLORS
from rules_engine.plouf.art import scenery
from rules_engine.plouf.art.cast import Cast
from rules_engine.plouf.art.pool import TITLE, Pool
from rules_engine.plouf.art.styles import cast_of
from rules_engine.plouf.components import COMPONENTS, NUMBERS, SWIMMERS
from rules_engine.plouf.moves import distance
from rules_engine.plouf.sheets import diagrams, examples
from rules_engine.plouf.sheets.notices import choking_warning
from rules_engine.plouf.variants import RULE_SETS, RuleSet
from rules_engine.sheets.content import (
    Cell,
    Exhibit,
    Figure,
    Gallery,
    Heading,
    ItemList,
    Paragraph,
    Reminder,
    Rich,
    Row,
    RuleSheet,
    joined,
    row,
)
from rules_engine.sheets.edition import Edition
from rules_engine.sheets.notices import rules_masthead

YOUNGEST = 6
#: Smaller than a bank card, so that it lies on the pieces under the lid.
REMINDER_SIZE = (84, 54)
_CLASSIC = RULE_SETS["classic"]


def _team(edition: Edition, cast: Cast, color: str) -> Rich:
    """A colour's emblem and name, with its animal if it has one and is not named after it."""
    if color in cast.species and not edition.by_figure:
        animal = cast.species[color].names_in(edition.lang).alone
        return edition.texts.rich("plouf.teams.named", color=edition.color(color), animal=animal)
    return (edition.color(color),)


def _contents(edition: Edition, cast: Cast, rules: RuleSet) -> Row:
    texts, pool = edition.texts, Pool(rules.spaces)
    counts: Counter[str] = Counter()
    for component in COMPONENTS:
        counts[component.kind] += component.quantity
    pictures = {
        "swimmer": scenery.swimmers(cast),
        "coin": scenery.coins(cast),
        "board": scenery.board(cast, pool),
        "lid": scenery.lid(cast, pool),
    }
    exhibits = tuple(
        Exhibit(pictures[kind], texts.plain(f"plouf.contents.{kind}", count=count))
        for kind, count in counts.items()
    )
    teams = texts.rich(f"plouf.teams.{cast.style}", lowest=min(NUMBERS), highest=max(NUMBERS))
    colors = joined([_team(edition, cast, name) for name in COLORS], ", ")
    blocks = (
        Heading(texts.plain("sheet.contents")),
        Gallery(exhibits, (5.6, 1.7, 1.3, 1.3), 13),
        Paragraph(teams),
        Paragraph(colors),
    )
    return Row((Cell(blocks),), grow=4)


def _setup(edition: Edition, cast: Cast, rules: RuleSet) -> Row:
    texts, game = edition.texts, examples.setup(rules)
    rim = "rim" if rules.spaces == len(SWIMMERS) else "rim_with_gap"
    steps = texts.each("plouf.setup", rim, "coins", "start", count=len(SWIMMERS))
    caption = texts.rich("plouf.setup.trampoline", spaces=rules.spaces)
    words = (Heading(texts.plain("sheet.setup")), ItemList(steps, numbered=True))
    figure = Figure(diagrams.setup(game, cast), (), 44)
    return Row((Cell((*words, Paragraph(caption)), 1.2), Cell((figure,))), grow=8)


def _turn(edition: Edition, cast: Cast, rules: RuleSet) -> Row:
    texts, played = edition.texts, examples.push(rules)
    move = played.move
    steps = tuple(
        Exhibit(picture, texts.plain(f"plouf.turn.{step}_title"), texts.rich(f"plouf.turn.{step}"))
        for step, picture in zip(("pick", "move", "push"), diagrams.push(played, cast), strict=True)
    )
    example = texts.rich(
        "plouf.turn.example",
        mover=edition.color(move.color),
        number=move.number,
        pushed=edition.color(move.pushed or ""),
    )
    notes = ["out", *(() if rules.may_move_straight_back else ("no_going_back",)), "next"]
    blocks = (
        Heading(texts.plain("sheet.turn")),
        Gallery(steps, (1, 1, 1), 22),
        ItemList((example, *texts.each("plouf.turn", *notes))),
    )
    return Row((Cell(blocks),), grow=15)


def _trampoline(edition: Edition, cast: Cast, rules: RuleSet) -> Row:
    texts = edition.texts
    right, wrong = examples.guess(rules, right=True), examples.guess(rules, right=False)
    asked = texts.rich(
        "plouf.guess.ask",
        own=edition.color(right.before.secrets[right.move.player - 1]),
        named=edition.color(right.guess.guess.color),
    )
    exhibits = [
        Exhibit(diagrams.question(right, cast), texts.plain("plouf.guess.ask_title"), asked)
    ]
    for played in (right, wrong):
        outcome = "right" if played.guess.right else "wrong"
        title, words = f"plouf.guess.{outcome}_title", f"plouf.guess.{outcome}"
        exhibits.append(
            Exhibit(diagrams.answer(played, cast), texts.plain(title), texts.rich(words))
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


def _tie_break(edition: Edition, cast: Cast, played: examples.Played) -> Exhibit:
    winner, loser = played.finalists()
    spaces = played.after.rules.spaces
    caption = edition.texts.rich(
        f"plouf.end.by_{played.after.ending}",
        winner=edition.color(winner.color),
        near=distance(winner.space, spaces),
        far=distance(loser.space, spaces),
        high=winner.number,
        low=loser.number,
    )
    return Exhibit(diagrams.ending(played, cast), "", caption)


def _end(edition: Edition, cast: Cast, rules: RuleSet) -> Row:
    texts = edition.texts
    ways = ["last_player", "distance", "number"]
    if rules.two_player_colors != _CLASSIC.two_player_colors:
        ways.append("two_players")
    endings = (
        _tie_break(edition, cast, examples.last_push(rules, level=it)) for it in (False, True)
    )
    blocks = (
        Heading(texts.plain("sheet.end")),
        Paragraph(texts.rich("plouf.end.when")),
        ItemList(texts.each("plouf.end", *ways, colors=rules.two_player_colors)),
        Gallery(tuple(endings), (1, 1), 16),
    )
    return Row((Cell(blocks),), grow=15)


def _locked(edition: Edition, cast: Cast, rules: RuleSet) -> Row:
    texts, game = edition.texts, examples.three_threes(rules)
    story = texts.rich(f"plouf.locked.{'stuck' if game.locked else 'never'}", spaces=rules.spaces)
    words = (Heading(texts.plain("plouf.locked.title")), Paragraph(story))
    figure = Figure(diagrams.circuits(game, cast), (), 24)
    return Row((Cell((figure,)), Cell(words, 2.9, tinted=True, centred=True)), grow=11)


def _last_row(edition: Edition, cast: Cast, rules: RuleSet) -> Row:
    texts = edition.texts
    move = "move" if rules.may_move_straight_back else "move_onward"
    guess = "passing" if rules.guess_on_passing else "landing"
    card = Reminder(
        texts.plain("plouf.reminder.title"),
        texts.each("plouf.reminder", "pick", move, "push", guess),
        texts.rich("plouf.reminder.end"),
        texts.plain("plouf.reminder.hint"),
        scenery.line_up(cast, COLORS[::2]),
        REMINDER_SIZE,
    )
    notices = (
        choking_warning(texts),
        Paragraph(texts.rich(f"plouf.source.{rules.name}"), "fine"),
        Paragraph(texts.rich("plouf.credits"), "fine"),
        Paragraph(texts.rich("sheet.unofficial"), "fine"),
        Figure(scenery.bathers(cast), (), 8),
    )
    return Row((Cell(notices, 1.15), Cell((card,))))


def compose(edition: Edition, variant: str, deck: None) -> RuleSheet:
    texts, rules = edition.texts, RULE_SETS[variant]
    cast = cast_of(edition.style, edition.palette, by_figure=edition.by_figure)
    banner, name = scenery.banner(cast), texts.plain(f"plouf.rule_set.{variant}")
    goal = row(Paragraph(texts.rich("plouf.goal"), "lead"))
    front = (goal, *(part(edition, cast, rules) for part in (_contents, _setup, _turn)))
    back = tuple(part(edition, cast, rules) for part in (_trampoline, _end, _locked, _last_row))
    masthead = rules_masthead(texts, TITLE, banner, YOUNGEST, name)
    return RuleSheet(masthead, (front, back), texts.rich("plouf.footnote"))
