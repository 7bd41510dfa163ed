"""The page's words in one language."""

from functools import cache
from pathlib import Path

from parts import guide
from parts.planning.design import design_of
from parts.settings import kinds
from parts.settings.setting import Setting
from parts.settings.spools import spool_colors
from rules_engine.base.palette import PALETTE
from rules_engine.games import GAMES
from rules_engine.sheets.language_files import translations
from rules_engine.sheets.locale import Locale, language_names
from rules_engine.sheets.options import SheetOptions
from rules_engine.sheets.texts import unbroken

TEXT_FOLDER = Path(__file__).parent / "text"


class Words:
    """`texts` has the text files' entries by key. `translated` is for English that is in the code:
    the settings' labels and help, and the templates of messages.
    """

    def __init__(self, lang: str) -> None:
        games = (design_of(game).text_folder for game in GAMES)
        self.lang = lang
        self._locale = Locale.of(SheetOptions(lang), guide.TEXT_FOLDER, *games, TEXT_FOLDER)
        self.texts = self._locale.texts
        self._translations = translations(TEXT_FOLDER / f"{lang}.toml")

    def translated(self, english: str) -> str:
        """Return the English itself if it has no translation."""
        return unbroken(self._translations[english]) if english in self._translations else english

    def choice(self, setting: Setting, choice: str) -> str:
        assert isinstance(setting.type, kinds.Choice)
        if setting.name == "lang":
            return language_names()[choice]
        return self.translated(setting.type.label(choice))

    def spool(self, stored: str) -> str:
        """Return the name of one entry of the `spools` setting."""
        return self._locale.named(*spool_colors([stored], PALETTE)).text


words_in = cache(Words)
