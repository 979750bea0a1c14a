import pytest

from autosolver.errors import InputError
from autosolver.vision.colours.distance import from_hex
from autosolver.vision.colours.palette import palette_costs
from autosolver.vision.colours.profile import (
    UNSCORED,
    Profile,
    Swatch,
    load_profile,
    save_profile,
    shipped_palettes,
)
from autosolver.vision.colours.styles import Style
from tests.vision.drawing import FIXTURES


def style(fill, ink="#ffffff", outline=None):
    return Style(*map(from_hex, (fill, ink, outline or fill, fill)))


BLANK = style("#ffffff", outline="#d3d6da")


def likeliest(costs):
    return min(costs, key=costs.get)


@pytest.mark.parametrize(
    ("fills", "meanings"),
    [
        (["#5fa35a", "#d1b84f", "#85898b"], "GYB"),
        (["#f47b3c", "#80bdf7", "#444444"], "GYB"),
        (["#3f9c4d", "#f47b3c", "#444444"], "GYB"),
        (["#3f9c4d", "#f0c020", "#d03030"], "GYB"),
        (["#d03030", "#f0c020", "#1070c0"], "GYB"),
    ],
    ids=["classic", "orange correct", "orange present", "red absent", "red correct"],
)
def test_a_colour_means_what_its_companions_say(fills, meanings):
    costs = palette_costs([style(fill) for fill in fills], None, BLANK)
    assert "".join(map(likeliest, costs)) == meanings


def test_a_letter_on_the_empty_fill_is_not_scored():
    typed = style("#ffffff", "#000000", "#878a8c")
    assert likeliest(palette_costs([typed], None, BLANK)[0]) == UNSCORED


def test_a_profile_overrules_the_shipped_palettes():
    green = style("#6aaa64")
    odd = Profile("odd", (Swatch("B", green),))
    assert likeliest(palette_costs([green], odd, BLANK)[0]) == "B"


def test_every_shipped_palette_has_every_mark():
    assert len(shipped_palettes()) >= 2
    assert all({mark for mark, _ in each.swatches} == set("GYB") for each in shipped_palettes())


def test_a_profile_comes_back_as_it_was_saved():
    swatches = (Swatch("Y", style("#c9b458")), Swatch(UNSCORED, style("#ffffff", "#000000")))
    profile = Profile("mine", swatches, {"input": "mouse", "words": {"refused": ['sa"let']}})
    path = save_profile(profile)
    assert load_profile("mine") == load_profile(str(path)) == profile


def test_the_first_version_of_a_profile_still_opens():
    profile = load_profile(str(FIXTURES / "formats" / "profile-1.toml"))
    assert [swatch.mark for swatch in profile.swatches] == ["G", "Y", "B", UNSCORED]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("version = ", "cannot be used: it is not valid TOML"),
        ('name = "a"', "field `version`"),
        ('version = 2\nname = "a"', "version 2"),
        ('version = 1\nname = "a"\nswatch = [1]', "Expected `object`, got `int`"),
        ('version = 1\nname = "a"\nswatch = [{means = "good", fill = "#000000"}]', "'good'"),
        ('version = 1\nname = "a"\nswatch = [{means = "absent", fill = "red"}]', "not a colour"),
        ('version = 1\nname = "a"\nshare = 0', "share"),
    ],
)
def test_a_broken_profile_is_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Profile.from_toml(text)


def test_a_name_cannot_lead_out_of_the_profiles_folder():
    with pytest.raises(InputError, match="cannot name a profile"):
        save_profile(Profile("../elsewhere"))


def test_an_unknown_profile_lists_those_that_exist():
    with pytest.raises(InputError, match="high-contrast"):
        load_profile("nothing")
