"""How a `Message` refers to a setting. `str` gives the terminal's words; a form shows its label."""

from dataclasses import dataclass

from rules_engine.errors import Message


@dataclass(frozen=True)
class Key:
    """A setting, or an entry of one, as the subject of an error: `layer-height`."""

    setting: str

    def __str__(self) -> str:
        return self.setting.replace("_", "-")


@dataclass(frozen=True)
class Flag:
    """A setting to change, and perhaps the value to give it: `--layer-height 0.3`."""

    setting: str
    value: object = None

    def __str__(self) -> str:
        flag = f"--{Key(self.setting)}"
        return flag if self.value is None else f"{flag} {self.value}"


def at_most(setting: str, limit: float) -> Flag:
    return Flag(setting, Message("{limit:g} or less", limit=limit))


def at_least(setting: str, limit: float) -> Flag:
    return Flag(setting, Message("{limit:g} or more", limit=limit))
