"""What is said of a stored file that does not fit its schema."""

import json
import re

import pytest

from autosolver.bot.options import PlayOptions
from autosolver.bot.pace import Pace
from autosolver.bot.site_profile import site_of
from autosolver.errors import InputError
from autosolver.model.beliefs.knowledge import SiteKnowledge
from autosolver.vision.colours.profile import Profile
from autosolver.vision.files.labels import load_label


def label_of(content, tmp_path):
    (tmp_path / "shot.json").write_text(json.dumps(content))
    return load_label(tmp_path / "shot.png")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"version": "1", "marks": []}, "got `str` - at `$.version`"),
        ({"version": 2, "marks": 7}, "it has version 2, and this release reads up to 1"),
        ([], "Expected `object`, got `array`"),
        ({}, "'marks' is missing"),
        ({"marks": "GGGGG"}, "got `str` - at `$.marks`"),
        ({"boards": [{"marks": []}, {}]}, "field `marks` - at `$.boards[1]`"),
        ({"boards": [{"marks": [20011]}]}, "got `int` - at `$.boards[0].marks[0]`"),
        ({"marks": [], "kind": "won"}, "value 'won' - at `$.kind`"),
        ({"marks": [], "draft": "true"}, "Expected `bool`, got `str` - at `$.draft`"),
        ({"marks": ["GGQGG"]}, "'q' has no sure meaning"),
    ],
)
def test_a_label_is_refused_with_the_place_and_cause(content, cause, tmp_path):
    with pytest.raises(InputError, match=f"shot.json cannot be used: .*{re.escape(cause)}"):
        label_of(content, tmp_path)


def test_a_label_may_lack_its_version_and_hold_fields_of_its_own(tmp_path):
    label = label_of({"marks": ["yyg-y"], "guesses": ["CRANE"], "source": 7}, tmp_path)
    assert (label.boards, label.guesses, label.kind) == ((("YYGBY",),), ("crane",), "settled")


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"tiles": -1}, ">= 0.0 - at `$.tiles`"),
        ({"rule_costs": {"naive": "low"}}, "got `str` - at `$.rule_costs[...]`"),
        ({"rule_costs": {"loose": 1}}, "Invalid enum value 'loose'"),
    ],
)
def test_a_fault_deep_in_a_table_is_placed(table, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        SiteKnowledge.from_table(table)


def test_one_senseless_value_of_a_site_costs_no_other():
    stored = {"clicks": ["Play"], "path": 7, "pace": {"rest_s": 0.5, "echo_s": "slow"}}
    site = site_of(Profile("site", site=stored), PlayOptions(), 5)
    assert (site.clicks, site.path, site.pace) == (("Play",), (), Pace(rest_s=0.5))


def test_a_label_that_is_no_json_is_told_so(tmp_path):
    (tmp_path / "shot.json").write_text('{"marks": [],}')
    with pytest.raises(InputError, match=r"it is not valid JSON: .* line 1 "):
        load_label(tmp_path / "shot.png")
