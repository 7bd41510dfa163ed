"""One error, as the terminal and as the page show it."""

import pytest

from parts.customiser.messages import error_text
from parts.customiser.order import Order
from parts.customiser.uploads import OwnFile
from parts.customiser.words import words_in
from parts.settings.kinds import SettingError
from rules_engine.errors import InputError


def explained(typed, files=None):
    order = Order(typed, files or {})
    with pytest.raises(InputError) as raised:
        order.plan()
    return str(raised.value), order.explained(raised.value, words_in("en"))


@pytest.mark.parametrize(
    ("typed", "in_terminal", "on_page"),
    [
        (
            {"nozzle": "0.2", "layer_height": "0.3"},
            "use --layer-height 0.15 or less, or --nozzle 0.4 or more",
            "use 0.15 or less for “Layer height”, or 0.4 or more for “Nozzle”",
        ),
        (
            {"style": "kids", "pool": "square"},
            "drop --pool, or use --style animals",
            "drop “Pool”, or use Animals for “Style”",
        ),
        ({"printer": "prusa mk44"}, "did you mean 'prusa-mk4'", "did you mean Prusa MK4"),
        ({"printer": "zzzz"}, "--help lists them.", "pick one from the list."),
        (
            {"format": ""},
            "format is empty; choose one or more",
            "Tick at least one of the “Formats”",
        ),
        ({"game": "plumbs", "bed": "60x60"}, "box does not fit", "The part 'Box' does not fit"),
        ({"color_name": {"red": "李"}}, "color-name of red '李'", "“Colour names”, Red: '李'"),
        ({"color_name": {"red": "李"}}, "lack '李' (U+674E); use", "lack '李'; use"),
        # What the user typed is neither a flag nor a template.
        (
            {"layer_height": "--scale {name} 0.3"},
            "layer-height '--scale {name} 0.3' is not a number",
            "“Layer height” '--scale {name} 0.3' is not a number",
        ),
    ],
)
def test_each_front_end_uses_its_own_words(typed, in_terminal, on_page):
    terminal, page = explained(typed)
    (text,) = page["errors"].values()
    assert in_terminal in terminal and on_page in text


def test_a_plain_string_is_no_template():
    error = SettingError("scale", "the {lid} is too wide", {"scale": 1})
    assert str(error) == "the {lid} is too wide"
    assert error_text(error.message, {}, words_in("en")) == "The {lid} is too wide"


@pytest.mark.parametrize(
    ("setting", "start"), [("deck", "my-scale.x "), ("lid_font", "“Lid font” my-scale.x ")]
)
def test_a_bad_upload_is_reported_at_its_field_by_its_own_name(tmp_path, setting, start):
    (tmp_path / "token").write_text("nothing")
    _, page = explained({"game": "plumbs"}, {setting: OwnFile(tmp_path / "token", "my-scale.x")})
    assert page["errors"][setting].startswith(start)
    assert [fix["setting"] for fix in page["mends"][setting]] == [setting]
