"""How each style's fits are tested and put right."""

from functools import cache

from parts.fit_test.fitting import Fitting
from parts.plouf.animals.fit_test.layout import CLEARANCES
from parts.plouf.animals.fit_test.pictures import EXAMPLE, step_pictures
from parts.plouf.settings import PloufSettings
from rules_engine.art.picture import Picture
from rules_engine.plouf.layout import KIDS
from rules_engine.sheets.texts import Texts


@cache
def _picture() -> Picture:
    return step_pictures()["read"]


def _reading(texts: Texts) -> str:
    numbers = {"widest": str(CLEARANCES[-1]), "example": str(EXAMPLE)}
    return " ".join(texts.plain(f"plouf.guide.test.{it}", **numbers) for it in ("slide", "read"))


def fitting(settings: PloufSettings) -> Fitting:
    if settings.style == KIDS:
        # The ribs of its inserts grip alike at every clearance.
        return Fitting(glued=("insert",))
    return Fitting(CLEARANCES, _picture, _reading)
