import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parts.settings.config import config_text
from parts.settings.registry import SETTINGS, AllSettings, overlay, read_values
from parts.storage.stored_kit import read_config
from rules_engine.base.input_notes import collected
from rules_engine.errors import InputError
from tests.parts.kits import Kit
from tests.support import run


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("clearance", "0,3", 0.3),
        ("clearance", " .25 mm", 0.25),
        ("scale", 1, 1.0),
        ("printer", " Prusa MK4 ", "prusa-mk4"),
        ("bed", "220 × 200,5 mm", "220x200.5"),
        ("bed", [250, 210, 200], "250x210x200"),
        ("format", ["3MF", ".stl"], ("stl", "3mf")),
        ("shade", ["Red=D00"], {"red": "#dd0000"}),
        ("lid_text", "Zoe\u0301\\n  &  Max ", "Zoé\n& Max"),
        ("card_thickness", "sleeved", 0.65),
        ("extruders", "4", 4),
    ],
)
def test_values_are_read_as_people_type_them(name, typed, value):
    assert read_values({name: typed}) == {name: value}


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"scale": "nan"}, "scale 'nan' is not a number"),
        ({"scale": float("inf")}, "scale inf is not a number"),
        ({"scale": True}, "not a number"),
        ({"clearance": -0.2}, "clearance -0.2 is out of range; use 0.1 to 0.5 mm"),
        ({"scale": 1.51}, "0.75 to 1.5"),
        ({"bed": "-200x200"}, "out of range"),
        ({"bed": "200"}, "such as 200x200"),
        ({"bed": "200x200", "printer": "prusa-xl"}, "give printer or bed"),
        ({"scael": 1}, "did you mean 'scale'"),
        ({"shade": {"rde": "#fff"}}, "did you mean 'red'"),
        ({"shade": {"red": "crimson"}}, "hex colour"),
        ({"lid_text": "a\nb\nc"}, "2 lines"),
        ({"lid_text": "\x1b[2J"}, "unprintable"),
        ({"extruders": 2.5}, "whole number"),
        ({"lang": "xx", "paper": "a5"}, r"de, en, es, fr, it.*\n.*a4, letter"),
    ],
)
def test_bad_values_name_the_cause(typed, message):
    with pytest.raises(InputError, match=message):
        read_values(typed)


@given(
    st.sampled_from(list(SETTINGS)),
    st.recursive(st.text() | st.floats() | st.integers() | st.booleans(), st.lists, max_leaves=3),
)
def test_any_value_is_either_refused_or_stable(name, value):
    try:
        checked = read_values({name: value})
    except InputError:
        return
    # An empty value clears a setting, and None then names nothing.
    assert read_values(checked) == {name: it for name, it in checked.items() if it is not None}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_notepad_works(tmp_path, encoding):
    text = 'Lid_Text = "Zoé"\nclearance =\xa00,3\nlid-font = "my.ttf"\n[shade]\nred = "#A00000"\n'
    (tmp_path / "kit.toml").write_text(text, encoding, newline="\r\n")
    assert read_config(tmp_path / "kit.toml") == {
        "lid_text": "Zoé",
        "clearance": 0.3,
        "lid_font": str(tmp_path / "my.ttf"),
        "shade": {"red": "#a00000"},
    }


def test_settings_survive_a_trip_through_toml(tmp_path):
    typed = {
        "style": "kids",
        "lid_text": 'A "b" \\ c\nd',
        "color_name": {"red": "Cerise"},
        "format": ["step"],
    }
    values = read_values(typed | {"scale": 0.8, "one_filament": True, "extruders": 4})
    (tmp_path / "kit.toml").write_text(config_text(values), "utf-8")
    assert read_config(tmp_path / "kit.toml") == values
    assert values.items() <= AllSettings(**values).to_save.items()


def test_later_layers_win_and_shades_merge():
    file = {"printer": "prusa-xl", "scale": 1.2, "shade": {"red": "#111111"}}
    flags = {"bed": "200x200", "scale": 1.1, "shade": {"blue": "#222222"}}
    assert overlay(file, flags) == flags | {"shade": file["shade"] | flags["shade"]}


def test_flags_win_over_the_file(kit, tmp_path):
    (tmp_path / "kit.toml").write_text('scale = 1.5\npaper = "letter"\n')
    flags = ["--config", "kit.toml", "--scale", "1,0", "--color", "red"]
    assert run("generate-parts", *flags, cwd=tmp_path).returncode == 0
    assert Kit(tmp_path / "output" / "plouf").settings == AllSettings(paper="letter")


def test_all_unknown_names_are_listed_and_nothing_is_written(tmp_path):
    done = run("generate-parts", "--colour", "rde", "--part", "lidd", cwd=tmp_path)
    assert done.returncode == 2 and not (tmp_path / "output").exists()
    assert "unknown color 'rde'; did you mean 'red'?" in done.stderr
    assert "did you mean 'lid'?" in done.stderr


def test_a_setting_of_the_other_game_is_not_passed_over_in_silence(kit, tmp_path):
    done = run("generate-parts", "--card-thickness", "sleeved", "--color", "red", cwd=tmp_path)
    assert "--card-thickness changed nothing: it is for --game plumbs" in done.stdout


def config(tmp_path, text, encoding="utf-8"):
    (tmp_path / "kit.toml").write_text(text, encoding)
    return read_config(tmp_path / "kit.toml")


@pytest.mark.parametrize(
    ("typed", "path"),
    [
        (r'"C:\fonts\new.ttf"', r"C:\fonts\new.ttf"),
        (r'"C:\Users\Zoé\a.ttf"  # mine', r"C:\Users\Zoé\a.ttf"),
        (r'"C:\\fonts\\Zo\u00e9.ttf"', r"C:\fonts\Zoé.ttf"),
        (r"'C:\fonts\new.ttf'", r"C:\fonts\new.ttf"),
        ('"~nobody-at-all.ttf"', "~nobody-at-all.ttf"),
        ('"~/a.ttf"', Path.home() / "a.ttf"),
    ],
)
def test_a_path_means_what_it_shows(tmp_path, typed, path):
    values = config(tmp_path, f'lid-text = "a\\tb"\nlid-font = {typed}')
    assert values == {"lid_text": "a b", "lid_font": str(tmp_path / path)}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[shade]\nred = "#f00"\nlang = "fr"', r"'lang' .* below \[shade\]; move it up"),
        ("scale = " + "9" * 5000, "line 1, .* is too long"),
        ("scale = 0x" + "f" * 1900, "out of range"),
        ("\n" + "a." * 40_000 + "a = 1", "line 2, .* is too long"),
        ("".join(f"a{number} = 1\n" for number in range(9000)), "9,000 settings"),
        ("lid-text = 2024-05-01", "'2024-05-01' is a date or a time; put it in quotes"),
    ],
    ids=range(6),
)
def test_a_faulty_file_gets_the_way_out(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        config(tmp_path, text, "cp1252")


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("lid-text = 1.50", "lid-text is a number, so it was read as '1.5'"),
        ("Lid_Text = 1,50", "Lid_Text is a number, so it was read as '1.5'"),
        ("lid-font = 1_000", "lid-font is a number, so it was read as '1000'"),
        ("[color-name]\nred = 0x10", "color-name.red is a number, so it was read as '16'"),
        ('lid-text = "1.50"\nscale = 1.50', None),
    ],
)
def test_a_number_given_as_text_gets_a_note(tmp_path, text, read):
    with collected() as notes:
        config(tmp_path, text)
    assert [read in note and "in quotes" in note for note in notes] == ([True] if read else [])


def test_a_kit_says_how_its_settings_file_was_read_even_if_it_fails(kit, tmp_path):
    (tmp_path / "kit.toml").write_text('lid-text = "Jiří a Věra"', "cp1250")
    flags = ["generate-parts", "--config", "kit.toml", "--part"]
    done = run(*flags, "insert-red", "--format", "stl", "--json", cwd=tmp_path)
    assert "its accented letters are a guess" in json.loads(done.stdout)["notes"][0]
    assert "note: kit.toml is not in UTF-8" in run(*flags, "nothing", cwd=tmp_path).stderr
