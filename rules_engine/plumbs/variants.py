"""The two ways to play, as data."""

#: The total that ends the game after a round; with None, one round is the whole game.
MODES: dict[str, int | None] = {"single": None, "match": 5000}
VARIANTS = tuple(MODES)
