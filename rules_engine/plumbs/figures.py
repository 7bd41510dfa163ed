"""What a simulation counts about Plumbs and Play: rounds, scores and forced discards."""

from collections.abc import Sequence

from rules_engine.base.names import counted
from rules_engine.core.definition import Counts
from rules_engine.core.statistics import Section, Share
from rules_engine.plumbs.game import Game
from rules_engine.plumbs.moves import Discard, Played, RoundEnded


def measure(game: Game, seats: Sequence[str], counts: Counts) -> None:
    rounds = [event for event in game.events if isinstance(event, RoundEnded)]
    counts["games of", len(rounds)] += 1
    counts["rounds",] += len(rounds)
    counts["sets",] += sum(isinstance(event, Played) and bool(event.taken) for event in game.events)
    for ended in rounds:
        scores = [kept - lost for kept, lost in zip(ended.kept, ended.penalties, strict=True)]
        counts["best",] += max(scores)
        counts["scored",] += sum(scores)
        counts["penalties",] += sum(ended.penalties)
        counts["hands",] += len(scores)
    counts["turns",] += game.turns
    counts["discards",] += sum(any(isinstance(s, Discard) for s in turn) for turn in game.history)


def sections(counts: Counts, games: int) -> list[Section]:
    lengths = sorted(int(key[1]) for key in counts if key[0] == "games of")
    by_length = {counted(n, "round"): Share(counts["games of", n], games) for n in lengths}
    rounds, hands = counts["rounds",], counts["hands",]
    averages = {
        "rounds a game": rounds / games,
        "sets a round": counts["sets",] / rounds,
        "best score of a round": counts["best",] / rounds,
        "score of a player in a round": counts["scored",] / hands,
        "penalty of a player in a round": counts["penalties",] / hands,
    }
    discards = {"turns with one": Share(counts["discards",], counts["turns",])}
    return [
        Section("by_rounds", "Games by their rounds", by_length),
        Section("forced_discards", "Forced discards", discards),
        Section("averages", "Averages", averages),
    ]
