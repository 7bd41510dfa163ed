"""What every game's sheets say in the same way."""

from rules_engine.art.picture import Picture
from rules_engine.base.checks import PLAYER_COUNTS
from rules_engine.sheets.content import Masthead
from rules_engine.sheets.texts import Texts


def rules_masthead(
    texts: Texts,
    title: str,
    banner: Picture,
    age: int,
    variant: str,
    most_players: int = PLAYER_COUNTS[-1],
) -> Masthead:
    players = texts.plain("sheet.players", fewest=PLAYER_COUNTS[0], most=most_players)
    if most_players == PLAYER_COUNTS[0]:
        players = texts.plain("sheet.players_exactly", count=most_players)
    badges = (players, texts.plain("sheet.age", age=age), variant)
    return Masthead(title, texts.plain("sheet.title"), banner, badges)
