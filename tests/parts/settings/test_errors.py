"""What an error says as data, and settings that are defined twice."""

import pickle
from dataclasses import make_dataclass

import pytest

from parts.plouf.settings import PloufSettings
from parts.plumbs.settings import PlumbsSettings
from parts.settings import kinds
from parts.settings.kinds import SettingError
from parts.settings.registry import combine, read_values
from parts.settings.setting import setting
from parts.settings.shared import Settings
from rules_engine.errors import InputError
from tests.parts.kits import plan_for


def plan(typed):
    return plan_for(read_values(typed))


@pytest.mark.parametrize(
    ("typed", "name", "value", "fixable"),
    [
        ({"clearance": "9"}, "clearance", "9", {"clearance"}),
        ({"bed": "220"}, "bed", "220", {"bed"}),
        ({"bed": "10x200"}, "bed", "10x200", set()),
        ({"back_offset": "99,0"}, "back_offset", "99,0", set()),
        ({"printer": "prusa mk44"}, "printer", "prusa mk44", {"printer"}),
        ({"printer": "prusa-xl", "bed": "200x200"}, "bed", "200x200", {"bed", "printer"}),
        ({"nozzle": 0.2, "layer_height": 0.3}, "layer_height", 0.3, {"layer_height", "nozzle"}),
        ({"game": "plouf", "style": "kids", "pool": "square"}, "pool", "square", {"pool", "style"}),
        ({"game": "plouf", "style": "kids", "scale": 1.5}, "scale", 1.5, {"scale"}),
        ({"bed": "60x60"}, "bed", "60x60", set()),
        ({"color_name": {"red": "李"}}, "color_name", "李", set()),
        ({"lid_font": "No Such Family"}, "lid_font", "No Such Family", set()),
    ],
)
def test_an_error_has_its_setting_its_value_and_fixes_that_work(typed, name, value, fixable):
    typed = {"game": "plumbs", "lid_text": "A"} | typed
    with pytest.raises(SettingError) as raised:
        plan(typed)
    error = raised.value
    assert (error.setting, error.value, set(error.fixes)) == (name, value, fixable)
    for changed, better in error.fixes.items():
        plan(typed | {changed: better})


def test_several_errors_keep_their_data_even_from_another_process():
    with pytest.raises(InputError) as raised:
        read_values({"scale": 9, "nozzle": "wide"})
    copy = pickle.loads(pickle.dumps(raised.value))
    assert str(copy) == str(raised.value)
    assert [(error.setting, error.value, error.fixes) for error in copy.errors] == [
        ("scale", 9, {"scale": 1.5}),
        ("nozzle", "wide", {}),
    ]


def with_a_third_game(name):
    field = setting(2.0, kinds.Number(1, 3, 1), "Game: Size", "How large.", game="third")
    third = make_dataclass("Third", [(name, float, field)], bases=(Settings,), frozen=True)
    return combine([PloufSettings, PlumbsSettings, third])


def test_a_third_game_may_add_a_setting():
    settings = with_a_third_game("die_size")()
    assert (settings.die_size, settings.scale) == (2, 1)


@pytest.mark.parametrize(
    ("name", "owner"),
    [
        ("scale", "PloufSettings"),
        ("deck", "PlumbsSettings"),
        ("nozzle", "Settings"),
        ("shade", "Settings"),
        # A property, which the setting would hide from every game.
        ("title", "Settings"),
    ],
)
def test_a_setting_cannot_be_defined_twice(name, owner):
    with pytest.raises(TypeError, match=f"'{name}' is defined by both {owner} and Third"):
        with_a_third_game(name)


def test_a_game_cannot_change_a_shared_default():
    with pytest.raises(TypeError, match="'nozzle' is defined by both Settings and Third"):
        combine([PloufSettings, type("Third", (Settings,), {"nozzle": 0.6})])
