"""Checking that a play is well formed, whether a record or a program wrote it."""

from rules_engine.base import checks
from rules_engine.base.names import quoted
from rules_engine.errors import InputError
from rules_engine.plumbs.cards import read_joints
from rules_engine.plumbs.deck import Deck
from rules_engine.plumbs.moves import Discard, Play
from rules_engine.plumbs.table import SET_COLORS, Spot
from rules_engine.plumbs.view import FIELDS


def well_formed(action: object, deck: Deck) -> Play | Discard:
    """The action with every value in its one exact form, or an `InputError`."""
    if isinstance(action, Discard):
        return Discard(deck.card(action.card).name)
    if not isinstance(action, Play):
        raise InputError(f"{quoted(action)} is not a Play or a Discard")
    card = deck.card(action.card)
    needed, allowed = FIELDS[card.type]
    for field, value in zip(Play._fields[1:], action[1:], strict=True):
        if value is None and field in needed:
            raise InputError(f"a {card.type} card needs '{field}'")
        if value is not None and field not in needed + allowed:
            raise InputError(f"a {card.type} card takes no '{field}'")
    _, at, joints, source, player, take = action
    return Play(
        card.name,
        None if at is None else _spot("at", at),
        None if joints is None else _joints(joints),
        None if source is None else _spot("source", source),
        None if player is None else checks.whole_number("player", player),
        None if take is None else checks.one_of("color", take, SET_COLORS),
    )


def _spot(what: str, value: object) -> Spot:
    if not isinstance(value, list | tuple) or len(value) != len(Spot._fields):
        raise InputError(f"'{what}' must be [line, x, y], not {quoted(value)}")
    return Spot(*(checks.whole_number(f"each part of '{what}'", part) for part in value))


def _joints(value: object) -> str:
    if joints := read_joints(checks.text("joints", value)):
        return joints
    raise InputError(f"joints {quoted(value)} must be some of the sides N, E, S and W")
