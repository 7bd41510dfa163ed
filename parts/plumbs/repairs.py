"""The card box is tested with the card, and its lid follows the clearance."""

from parts.fit_test.fitting import Fitting
from parts.plumbs.settings import PlumbsSettings


def fitting(settings: PlumbsSettings) -> Fitting:
    return Fitting()
