"""What more than one of Plouf Party's documents says."""

from rules_engine.art.symbols import warning
from rules_engine.sheets.content import Caution
from rules_engine.sheets.texts import Texts


def choking_warning(texts: Texts) -> Caution:
    return Caution(warning(), texts.rich("plouf.choking"))
