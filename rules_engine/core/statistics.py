"""Shares and means, with their 95% confidence intervals."""

from collections.abc import Mapping
from math import sqrt
from typing import NamedTuple

#: A normal distribution has 95% of its weight within this many standard deviations.
Z = 1.959964


class Share(NamedTuple):
    hits: int
    of: int

    @property
    def rate(self) -> float:
        return self.hits / self.of if self.of else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's interval, which holds up near 0 and 1 too."""
        if not self.of:
            return 0.0, 1.0
        centre = self.hits + Z * Z / 2
        spread = Z * sqrt(self.hits * (self.of - self.hits) / self.of + Z * Z / 4)
        scale = self.of + Z * Z
        return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)

    def as_data(self) -> dict[str, float]:
        low, high = (round(end, 4) for end in self.interval)
        rate = round(self.rate, 4)
        return {"count": self.hits, "of": self.of, "rate": rate, "low": low, "high": high}


class Section(NamedTuple):
    """One table of a report, and one panel of its plot."""

    #: Its name in JSON.
    key: str
    title: str
    rows: Mapping[str, Share | float]
    #: A share to mark on the plot, such as that of a fair seat.
    mark: float | None = None


def spread(histogram: Mapping[int, int]) -> dict[str, float]:
    """The mean with its interval, and the quantiles, of values that were counted."""
    size = sum(histogram.values())
    total = sum(value * times for value, times in histogram.items())
    squares = sum(value * value * times for value, times in histogram.items())
    variance = (size * squares - total * total) / (size * (size - 1)) if size > 1 else 0
    mean, error = total / size, Z * sqrt(variance / size)
    return {
        "mean": round(mean, 2),
        "low": round(mean - error, 2),
        "high": round(mean + error, 2),
        "shortest": min(histogram),
        "median": _quantile(histogram, size, 50),
        "p90": _quantile(histogram, size, 90),
        "longest": max(histogram),
    }


def _quantile(histogram: Mapping[int, int], size: int, percent: int) -> int:
    passed = 0
    for value in sorted(histogram):
        passed += histogram[value]
        if passed * 100 >= size * percent:
            break
    return value
