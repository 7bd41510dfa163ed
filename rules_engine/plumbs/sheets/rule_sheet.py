"""What the rule sheet of Plumbs and Play says, and where."""

from rules_engine.base.palette import COLORS
from rules_engine.plumbs import cards
from rules_engine.plumbs.art import scenery
from rules_engine.plumbs.cards import Card
from rules_engine.plumbs.deck import HAND, SET, Deck, load_deck
from rules_engine.plumbs.game import DRAWN
from rules_engine.plumbs.sheets import diagrams, examples
from rules_engine.plumbs.variants import MODES
from rules_engine.sheets.content import (
    Cell,
    Exhibit,
    Gallery,
    Heading,
    Illustration,
    ItemList,
    Paragraph,
    Row,
    RuleSheet,
    ScorePad,
    joined,
    row,
)
from rules_engine.sheets.locale import Locale
from rules_engine.sheets.notices import rules_masthead

YOUNGEST = 8
ROUNDS_ON_PAD = 3
EXAMPLE_HEIGHT = 20


def _family(card: Card) -> str:
    """The entry under which a card is counted and explained."""
    if card.type != cards.PIPE:
        return card.type
    if card.color in (cards.MULTI, cards.GREY):
        return card.color
    return "colored" if card.points else "plain"


def _exhibits(locale: Locale, deck: Deck, *families: str) -> tuple[Exhibit, ...]:
    """Those of the families that the deck has, pictured in more than one colour."""
    texts, exhibits = locale.texts, []
    for index, family in enumerate(families):
        if members := [card for card in deck.cards if _family(card) == family]:
            title = f"{len(members)} × {texts.plain(f'plumbs.card.{family}')}"
            shown = diagrams.sample(members[-(index % 2)], locale.palette)
            words = texts.rich(f"plumbs.rule.{family}", count=DRAWN)
            exhibits.append(Exhibit(shown, title, words))
    return tuple(exhibits)


def _contents(locale: Locale, deck: Deck) -> Row:
    texts = locale.texts
    pipes, specials, tools = (
        sum(card.type in types for card in deck.cards)
        for types in ((cards.PIPE,), cards.SPECIALS, cards.TOOLS)
    )
    totals = texts.rich(
        "plumbs.contents", cards=len(deck), pipes=pipes, specials=specials, tools=tools
    )
    used = {card.color for card in deck.kinds}
    colors = joined([(locale.color(name),) for name in COLORS if name in used], ", ")
    whose = texts.rich("plumbs.deck.ours" if deck == load_deck() else "plumbs.deck.yours")
    families = _exhibits(locale, deck, "colored", "plain", cards.MULTI, cards.GREY)
    blocks = (
        Heading(texts.plain("sheet.contents")),
        Paragraph(joined([totals, whose, colors])),
        Gallery(families, (1,) * len(families), 14),
    )
    return Row((Cell(blocks),), grow=14)


def _setup_and_turn(locale: Locale) -> Row:
    texts = locale.texts
    setup = ItemList(texts.each("plumbs.setup", "deal", "start", hand=HAND), numbered=True)
    steps = texts.each("plumbs.turn", "draw", "play", "limit", hand=HAND, drawn=DRAWN)
    return Row(
        (
            Cell((Heading(texts.plain("sheet.setup")), setup), tinted=True),
            Cell(
                (Heading(texts.plain("sheet.turn")), ItemList(steps, numbered=True)), 2, tinted=True
            ),
        )
    )


def _laying(locale: Locale, story: examples.Story) -> Row:
    texts, exhibits = locale.texts, []
    for tried in story.attempts:
        key = "plumbs.lay." + ("set" if tried.taken else "fits" if tried.allowed else "refused")
        words = texts.rich(key, least=SET, points=cards.points(tried.taken))
        picture = diagrams.attempt(tried, locale.palette)
        exhibits.append(Exhibit(picture, texts.plain(f"{key}_title"), words))
    blocks = (
        Heading(texts.plain("plumbs.lay.title")),
        Gallery(tuple(exhibits), (1, 1, 1), EXAMPLE_HEIGHT),
        ItemList(texts.each("plumbs.lay", "new_line", "gaps", "choice", least=SET)),
    )
    return Row((Cell(blocks),), grow=22)


def _actions(locale: Locale, deck: Deck) -> list[Row]:
    texts = locale.texts
    exhibits = _exhibits(locale, deck, *cards.TOOLS, *cards.SPECIALS)
    blocks = (
        Heading(texts.plain("plumbs.actions.title")),
        Gallery(exhibits, (1, 1), 15, beside=True),
        Paragraph(texts.rich("plumbs.actions.used")),
    )
    return [row(*blocks)] if exhibits else []


def _end(locale: Locale, mode: str, story: examples.Story) -> Row:
    texts, score = locale.texts, story.score
    modes = sorted(MODES, key=lambda name: name != mode)
    wins = (texts.rich(f"plumbs.end.{name}", goal=MODES[name] or 0) for name in modes)
    steps = ItemList(
        (*texts.each("plumbs.end", "last_round", "score"), *wins, texts.rich("plumbs.end.tie"))
    )
    caption = texts.rich(
        "plumbs.end.example", kept=score.kept[0], held=score.penalties[0], total=score.totals[0]
    )
    figure = Illustration(diagrams.scoring(story, locale.palette), caption, 24)
    words = Cell((Heading(texts.plain("sheet.end")), steps), 1.9)
    return Row((words, Cell((figure,), tinted=True)), grow=8)


def _score_pad(locale: Locale, deck: Deck) -> Row:
    texts = locale.texts
    lines = tuple(texts.plain(f"plumbs.pad.{name}") for name in ("kept", "held", "total"))
    rounds = tuple(
        (texts.plain("plumbs.pad.round", number=number), lines)
        for number in range(1, ROUNDS_ON_PAD + 1)
    )
    pad = ScorePad(texts.plain("plumbs.pad.names"), deck.most_players, rounds)
    return Row((Cell((Heading(texts.plain("plumbs.pad.title")), pad)),), grow=45)


def compose(locale: Locale, variant: str, own_deck: Deck | None) -> RuleSheet:
    texts, deck, story = locale.texts, own_deck or load_deck(), examples.story()
    goal = row(Paragraph(texts.rich("plumbs.goal"), "lead"))
    notices = row(
        Paragraph(joined([texts.rich("plumbs.credits"), texts.rich("sheet.unofficial")]), "fine")
    )
    front = (goal, _contents(locale, deck), _setup_and_turn(locale), _laying(locale, story))
    back = (
        *_actions(locale, deck),
        _end(locale, variant, story),
        _score_pad(locale, deck),
        notices,
    )
    banner, mode = scenery.banner(locale.palette), texts.plain(f"plumbs.mode.{variant}")
    masthead = rules_masthead(texts, scenery.TITLE, banner, YOUNGEST, mode, deck.most_players)
    return RuleSheet(masthead, (front, back), texts.rich("plumbs.footnote"))
