"""Reading `--spools`, and which spool each part of a plan gets."""

import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parts.settings.config import config_text
from parts.settings.merging import settings_from
from parts.settings.registry import read_values
from parts.storage.stored_kit import read_config
from rules_engine.base.palette import COLORS
from rules_engine.errors import InputError
from tests.parts.kits import plan_for

COMMON = ["white", "black", "grey", "red", "orange", "yellow", "green", "blue", "purple", "pink"]
COMMON += ["brown", "navy", "skyblue", "gold", "lime", "teal"]


def plan(**settings):
    return plan_for(read_values({"lid_text": ""} | settings))


def spool_of(kit):
    """By part, as the plates have it."""
    return {part.id: plate.spool for plate in kit.plates for part in plate.parts}


def teams(kit):
    return {team: spool_of(kit)[f"swimmer-{team}-1"] for team in COLORS}


def shades(typed):
    return [it.shade for it in settings_from(read_values({"spools": typed})).spool_colors.values()]


@pytest.mark.parametrize(
    "typed",
    [
        " White ; BLUE;red; ",
        ["white", "blue,red"],
        "blanc,bleu,rouge",
        "Weiß,Blau,Rot",
        "weiss,blau,rot",
        "blanco,azul,rojo",
        "bianco,blu,rosso",
        "snow=FFF,sea=#2386e0,ruby = #E03131",
        {"snow": "#ffffff", "sea": "#2386e0", "ruby": "#e03131"},
    ],
    ids=str,
)
def test_spools_are_read_as_people_type_them(typed):
    assert shades(typed) == ["#ffffff", "#2386e0", "#e03131"]


def test_web_colours_that_name_no_filament_still_work():
    assert shades("old lace, Gainsboro, mint cream") == ["#fdf5e6", "#dcdcdc", "#f5fffa"]


def test_a_name_stays_as_it_was_typed_and_its_files_get_a_plain_one():
    long = "Maker's Finest PLA+ Matte Dusty Sky Blue (1.75 mm 1 kg)"
    kit = plan(spools=f"Silver/Grey=#c0c0c0, {long}, ../Up=#FF0000FF", assign="red=silver grey")
    spools = kit.settings.spool_colors.values()
    assert [it.label for it in spools] == ["Silver/Grey", long, "../Up"]
    assert [it.shade for it in spools] == ["#c0c0c0", *shades("sky blue"), "#ff0000"]
    assert teams(kit)["red"] == "silver-grey"
    assert all(re.fullmatch(r"spools/[a-z0-9-]+\.3mf", plate.file) for plate in kit.plates)


def test_azure_prints_the_pool():
    spool = spool_of(plan(spools="grey,azure,red"))
    assert (spool["water"], spool["board"]) == ("azure", "grey")


@pytest.mark.parametrize("clear", ["Natural", "Clear=#fff", "Translucent White", "ice=#ffffff80"])
@pytest.mark.parametrize("other", ["black", "blue"])
def test_a_see_through_spool_prints_no_coins_while_there_is_another(clear, other):
    assert spool_of(plan(spools=[clear, other]))["coin-red"] == other
    assert plan(spools=clear).plates


def test_an_unknown_name_is_asked_for_its_shade_and_gets_no_far_fetched_hint():
    with pytest.raises(InputError) as error:
        plan(spools="Solid Slack")
    assert str(error.value).endswith("is not known; give its shade, as in 'Solid Slack=#d81b60'")


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"spools": "whit,blue"}, "did you mean 'white'"),
        ({"spools": "galaxy"}, "as in 'galaxy=#d81b60'"),
        ({"spools": "#ff0000"}, "needs a name"),
        ({"spools": "mine=reddish"}, "not a hex colour"),
        ({"spools": "../=#fff"}, "cannot name a spool"),
        ({"spools": "red" + " x" * 40}, "too long"),
        ({"spools": "red\x1b"}, "unprintable"),
        ({"spools": "漢=#fff"}, "漢"),
        ({"spools": "red,Red"}, "twice"),
        ({"spools": ",".join([*COMMON, "tan"])}, "17 spools; the limit is 16"),
        ({"assign": "red=blue"}, "list them in --spools"),
        ({"spools": "white,red", "assign": "red=blue"}, "'blue', which is not in --spools"),
        ({"spools": "white,red", "one_filament": True}, "use one or the other"),
        ({"spools": "white,red", "details": "eyes"}, "has no dark one"),
        ({"spools": "black,red", "details": "eyes"}, "has no light one"),
        ({"spools": "white,black", "details": "eyes", "assign": "red=black"}, "would not show"),
        ({"one_filament": True, "details": "eyes"}, "needs three filaments"),
    ],
    ids=str,
)
def test_an_error_names_the_cause_and_each_of_its_fixes_works(settings, words):
    with pytest.raises(InputError, match=words) as error:
        plan(**settings)
    for name, value in getattr(error.value, "fixes", {}).items():
        assert plan(**settings | {name: value}).plates


@given(st.lists(st.sampled_from(COMMON), min_size=2, max_size=8, unique=True))
def test_any_spools_give_even_teams_and_every_contrast(spools):
    kit = plan(spools=spools)
    spool, counts = spool_of(kit), Counter(teams(kit).values())
    assert max(counts.values()) - min(counts[name] for name in spools) <= 1
    assert spool["board"] != spool["water"] and spool["trampoline"] != spool["board"]
    assert all(spool[f"insert-{team}"] == spool[f"swimmer-{team}-1"] for team in COLORS)
    assert "blue" not in spools or spool["water"] == "blue"
    for alike in ("coin", *COLORS):
        assert sum(any(part.alike == alike for part in it.parts) for it in kit.plates) == 1
    assert len(spools) > 3 or len(kit.plates) <= 6


def test_teams_stay_near_their_own_colours():
    assert list(teams(plan(spools="copper,gold,navy,lime,brick,violet")).values()) == [
        "brick",
        "copper",
        "gold",
        "lime",
        "navy",
        "violet",
    ]
    near = teams(plan(spools="yellow,blue,red"))
    assert list(near.values()) == ["red", "red", "yellow", "yellow", "blue", "blue"]


@pytest.mark.parametrize(
    ("spools", "by_figure"),
    [
        (["white", *COLORS], False),
        ("weiß,rot,orange,gelb,grün,blau,lila", False),
        (["white", *COLORS[1:]], True),
        ("white,blue,red", True),
    ],
)
def test_teams_are_named_by_colour_only_if_each_has_its_own(spools, by_figure):
    assert plan(spools=spools).settings.sheet_options.by_figure == by_figure


def test_assign_overrides_the_choice_and_the_rest_stay_even():
    kit = plan(spools="white,blue,red", assign=["green=Blue", "neutral=red"])
    spool = spool_of(kit)
    assert (teams(kit)["green"], spool["lid"], spool["coin-red"]) == ("blue", "red", "red")
    assert set(Counter(teams(kit).values()).values()) == {2}
    assert spool["trampoline"] != "red"


def test_details_take_the_dark_spool_and_only_the_first_slot_changes():
    kit = plan(spools="black,white,blue,red,green", details="eyes")
    assert "black" not in spool_of(kit).values()
    assert {plate.filaments[1:] for plate in kit.multi_material} == {("white", "black")}
    for plate in kit.multi_material:
        assert [slot for slot, _ in plate.loaded] == [1, 2, 3][plate.spool == "white" :]
    assert {plate.spool for plate in kit.multi_material} == {"white", "blue", "red", "green"}


def test_one_spool_is_one_filament_under_another_name():
    one, named = plan(one_filament=True), plan(spools="green")
    assert [plate.part_ids for plate in one.plates] == [plate.part_ids for plate in named.plates]
    assert one.plates[0].file == "one-filament/plate-1.3mf"
    assert named.plates[0].file == "spools/green-1.3mf"


def test_new_spools_drop_what_was_chosen_for_the_old_ones():
    old = read_values({"spools": "white,red", "assign": "green=red"})
    assert settings_from(old, read_values({"spools": "white,red"})).assign == {"green": "red"}
    assert settings_from(old, read_values({"spools": "white,blue"})).assign == {}
    assert settings_from(old, read_values({"spools": ""})).spools == ()
    assert settings_from(old, {"one_filament": True}).spools == ()
    assert not settings_from({"one_filament": True}, old).one_filament


def test_a_settings_file_gives_them_back(tmp_path):
    values = read_values({"spools": "Bleu ciel, mine=#123", "assign": "red=mine"})
    (tmp_path / "kit.toml").write_text(config_text(values), "utf-8")
    assert read_config(tmp_path / "kit.toml") == values
