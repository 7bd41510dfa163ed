"""Dealing many games, and testing that everything is as likely in every place as it should be."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from math import ceil, fsum, sqrt
from statistics import NormalDist
from typing import NamedTuple

from rules_engine.core.definition import Lottery
from rules_engine.errors import InputError

#: A fair deal fails a check by bad luck about this often.
FALSE_ALARMS = 0.001
#: With fewer expected in a cell, the chi-squared test does not hold.
_FEWEST_EXPECTED = 5


class Verdict(NamedTuple):
    title: str
    #: For each place, how often each thing fell there.
    counts: dict[str, dict[str, int]]
    #: The rarest and the commonest pairing, as a share of what was expected.
    lowest: float
    highest: float
    #: How often a fair deal would look as uneven as this in its most uneven place.
    p_value: float

    @property
    def fair(self) -> bool:
        return self.p_value >= FALSE_ALARMS


def judge(deal: Callable[[int], Mapping[str, Lottery]], numbers: Iterable[int]) -> list[Verdict]:
    seen: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for number in numbers:
        lotteries = deal(number)
        for title, lottery in lotteries.items():
            for place, thing in lottery.places.items():
                seen[title][place][thing] += 1
    return [_verdict(title, seen[title], lottery.stock) for title, lottery in lotteries.items()]


def _verdict(title: str, seen: Mapping[str, Counter[str]], stock: Mapping[str, int]) -> Verdict:
    deals, size = next(iter(seen.values())).total(), sum(stock.values())
    if deals < (needed := ceil(_FEWEST_EXPECTED * size / min(stock.values()))):
        raise InputError(f"{deals:,} deals are too few to judge; use --deals {needed} or more")
    expected = {thing: deals * copies / size for thing, copies in stock.items()}
    worst = max(
        fsum((counts[thing] - due) ** 2 / due for thing, due in expected.items())
        for counts in seen.values()
    )
    ratios = [counts[thing] / due for counts in seen.values() for thing, due in expected.items()]
    # Bonferroni's correction, since the worst of several places is judged.
    p_value = min(1.0, chi_squared_tail(worst, len(stock) - 1) * len(seen))
    table = {place: {thing: counts[thing] for thing in stock} for place, counts in seen.items()}
    return Verdict(title, table, round(min(ratios), 4), round(max(ratios), 4), round(p_value, 6))


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """Wilson and Hilferty's approximation, which spares a second of importing SciPy."""
    if not freedom:
        return 1.0
    variance = 2 / (9 * freedom)
    return NormalDist(1 - variance, sqrt(variance)).cdf(
        2 * (1 - variance) - (statistic / freedom) ** (1 / 3)
    )
