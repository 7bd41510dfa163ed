"""No way out that an error suggests leads back to that error."""

from functools import cache
from itertools import product

import pytest

from parts.settings.kinds import SettingError
from parts.settings.mentions import Flag
from parts.settings.registry import AllSettings, read_values
from rules_engine.errors import Message
from tests.parts.kits import plan_for
from tests.support import thorough


def sweep(**values):
    return [dict(zip(values, each, strict=True)) for each in product(*values.values())]


def checked(typed):
    settings = AllSettings(**read_values(typed))
    settings.check_combination()
    return settings.spool_choice


def planned(typed):
    return plan_for(read_values(typed | {"lid_text": ""}))


def flags_in(message):
    for value in message.values.values() if isinstance(message, Message) else ():
        yield from [value] if isinstance(value, Flag) else flags_in(value)


@cache
def refusal(attempt, items):
    try:
        attempt(dict(items))
    except SettingError as error:
        return error
    return None


def follow(typed, attempt, seen=()):
    """Takes every way out, and every way out of what that leads to. Returns how many it took."""
    if not (error := refusal(attempt, tuple(typed.items()))):
        return 0
    kind = error.setting, getattr(error.message, "template", error.message)
    assert kind not in seen, f"{typed} leads back to: {error}"
    named = (flag for flag in flags_in(error.message) if flag.value is not None)
    suggested = {flag.setting for flag in named if flag.value != typed.get(flag.setting)}
    assert suggested <= error.fixes.keys(), f"{error} suggests more than its fixes"
    fixed = (typed | {name: value} for name, value in error.fixes.items())
    return sum(1 + follow(each, attempt, (*seen, kind)) for each in fixed)


def test_settings_that_rule_each_other_out():
    cases = sweep(
        style=("animals", "kids"),
        nozzle=(0.2, 0.4, 0.45, 0.6),
        layer_height=(None, 0.16, 0.32),
        pool=("auto", "square"),
        details=("none", "full"),
        one_filament=(False, True),
        spools=(None, "white", "white,red,black"),
        extruders=(2, 4),
    )
    assert sum(follow(typed, checked) for typed in cases) > len(cases)


@pytest.mark.parametrize("bed", thorough("140x140", "120x120", "round170", "200x130"))
def test_kits_that_do_not_fit_the_bed(bed):
    cases = sweep(style=("animals", "kids"), rules=("classic", "open-board"), scale=(1, 1.5))
    assert sum(follow(typed | {"bed": bed}, planned) for typed in cases) > 0


def test_a_way_out_that_leads_back_is_found():
    def refuse_wide_nozzles(typed):
        if typed["nozzle"] > 0.4:
            raise SettingError("nozzle", "too wide", {"nozzle": 0.4})
        checked(typed)

    assert follow({"style": "kids", "nozzle": 0.4, "layer_height": 0.32}, checked) == 1
    with pytest.raises(AssertionError, match="leads back"):
        follow({"nozzle": 0.4, "layer_height": 0.32}, refuse_wide_nozzles)
