"""Pictures of cards and of the examples, drawn from what the referee made of them."""

from rules_engine.art.picture import Picture
from rules_engine.art.shades import GOLD, INK, NO, YES
from rules_engine.art.svg import NONE, at, box, faded, lettering, picture
from rules_engine.art.symbols import burst, cross, tick
from rules_engine.base.geometry import Point
from rules_engine.base.palette import Palette
from rules_engine.plumbs.art.pipes import CARD, HALF, cut_out, pipe_card
from rules_engine.plumbs.art.scenery import MINT
from rules_engine.plumbs.art.tools import action_token
from rules_engine.plumbs.cards import PIPE, Card, points
from rules_engine.plumbs.sheets.examples import Attempt, Story
from rules_engine.plumbs.table import Spot

_BORDER = 9


def sample(card: Card, palette: Palette) -> Picture:
    face = cut_out(pipe_card(card, palette)) if card.type == PIPE else action_token(card.type)
    return picture(CARD + 2, CARD + 2, face, origin=(HALF + 1, HALF + 1))


def _centre(spot: Spot) -> Point:
    return _BORDER + HALF + CARD * spot.x, _BORDER + HALF + CARD * spot.y


def _ring(spot: Spot, shade: str) -> str:
    return at(*_centre(spot), box(-HALF, -HALF, CARD, CARD, NONE, shade, 3.4, radius=2))


def attempt(tried: Attempt, palette: Palette) -> Picture:
    """Three cards by two, with the new card ringed, or else the set that it won."""
    pipes = {spot: tried.table[spot] for spot in tried.table} | {tried.spot: tried.pipe}
    shown = {
        spot: at(*_centre(spot), cut_out(pipe_card(pipe.card, palette, pipe.joints)))
        for spot, pipe in pipes.items()
    }
    x, y = _centre(tried.spot)
    if tried.taken:
        won = [spot for spot in pipes if spot not in tried.left]
        shapes = [faded(0.55, shown[spot]) for spot in tried.left]
        shapes += [shown[spot] for spot in won] + [_ring(spot, GOLD) for spot in won]
        prize = lettering(f"+{points(tried.taken)}", 0, 0, 21)
        shapes.append(at(x - 1.25 * CARD, y + 4, burst(33, GOLD, 14), prize, turn=-8))
    elif tried.allowed:
        shapes = [*shown.values(), _ring(tried.spot, YES), at(x - 40, y + 52, tick(17))]
    else:
        shapes = [*shown.values(), _ring(tried.spot, NO), at(x + 56, y + 4, cross(17))]
    width, height = 3 * CARD + 2 * _BORDER, 2 * CARD + 2 * _BORDER
    return picture(width, height, box(0, 0, width, height, MINT, NONE, radius=9), *shapes)


def scoring(story: Story, palette: Palette) -> Picture:
    """The kept cards and, under them, those in hand and the score."""
    pitch = CARD + 6

    def laid(held: tuple[Card, ...], x: float, y: float) -> str:
        faces = (cut_out(pipe_card(card, palette)) for card in held)
        return "".join(
            at(x + pitch * i, y, face, turn=(-3, 3)[i % 2]) for i, face in enumerate(faces)
        )

    x, y = pitch * (len(story.in_hand) + 0.35), pitch + 5
    total = lettering(f"{story.score.totals[0]}", 0, 0, 26, INK)
    return picture(
        pitch * len(story.kept) + 6,
        2 * pitch + 10,
        laid(story.kept, 0, 0),
        lettering("−", -22, y, 38),
        laid(story.in_hand, 0.35 * pitch, y),
        lettering("=", x - 21, y, 38),
        at(x + 40, y, burst(36, GOLD, 14), total, turn=-8),
        origin=(pitch / 2 + 3, pitch / 2 + 1),
    )
