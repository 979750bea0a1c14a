"""What the bot learns of a site, and how it is kept."""

import shutil
from pathlib import Path

import pytest

from autosolver.bot.memory import profile_name, recall
from autosolver.bot.pace import GAPS_S, Pace
from autosolver.bot.site_profile import knowledge_in
from autosolver.vision.colours.profile import profile_path

URL = "https://example.org/game/"
STORED = Path(__file__).parents[2] / "fixtures" / "formats" / "site-profile-1.toml"


def test_a_profile_is_keyed_by_origin_and_path():
    assert profile_name(URL) == profile_name("https://me:secret@EXAMPLE.org/game/?length=8#top")
    others = [
        "https://example.org/game/2",
        "http://example.org/game/",
        "https://example.org:8/game/",
    ]
    assert len({profile_name(url) for url in [URL, *others]}) == 4


def test_a_stored_site_profile_opens_whole():
    path = profile_path(profile_name(URL))
    path.parent.mkdir()
    shutil.copy(STORED, path)
    profile = recall(URL, pytest.fail)
    assert {swatch.mark for swatch in profile.swatches} == {"G", "Y", "B"}
    assert knowledge_in(profile, "en-5").refused
    pace = profile.site["pace"]
    assert pace.items() <= Pace.from_table(pace).to_table().items()


def test_a_damaged_profile_is_set_aside_and_not_lost():
    path, told = profile_path(profile_name(URL)), []
    path.parent.mkdir()
    path.write_text("version = ")
    assert recall(URL, told.append).swatches == ()
    assert path.with_suffix(".damaged").read_text() == "version = "
    assert "learned again" in told[0]


def test_nonsense_in_a_stored_pace_is_learned_again():
    table = {
        "echo_s": -1,
        "reveal_s": "slow",
        "pause_s": float("nan"),
        "trouble": [9],
        "rest_s": 0.5,
    }
    assert Pace.from_table(table) == Pace(rest_s=0.5)


def test_typing_slows_for_a_way_that_always_fails_but_not_for_a_rare_loss():
    pace = Pace(reveal_s=0)
    for word in range(200):
        pace = pace.typed(0, arrived=word % 10 != 0)
        assert pace.way_to_type(must_check=False) == 0
    for _ in range(2):
        pace = pace.typed(0, arrived=False)
    assert pace.way_to_type(must_check=False) == 1


def test_a_shared_keyboard_is_never_typed_at_unchecked():
    assert GAPS_S[Pace().way_to_type(must_check=False)] is None
    assert GAPS_S[Pace().way_to_type(must_check=True)] is not None
