"""Recordings and plain screenshots, replayed with no browser."""

import shutil

import cv2
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from autosolver.bot.result import Outcome
from autosolver.errors import InputError
from autosolver.trace.recording import load_recording
from autosolver.trace.replay import first_difference, replay_recording
from tests.lab.support import run
from tests.trace.stored import GAMES, copy_of, events_of, load_recordings, rewrite


@pytest.fixture
def game(tmp_path):
    """A copy of a won game, to be tampered with."""
    return copy_of("won", tmp_path)


def frames_of(folder, kind):
    return [folder / f"frame-{e['frame']:03}.png" for e in events_of(folder) if e["event"] == kind]


def difference(folder):
    recording = load_recording(folder)
    return first_difference(recording, replay_recording(recording))


@pytest.mark.parametrize("folder", sorted(GAMES.iterdir()), ids=lambda folder: folder.name)
def test_stored_games_replay_as_recorded(folder):
    recording = load_recording(folder)
    replayed = replay_recording(recording)
    for field in ("outcome", "guesses", "rejected", "boards"):
        assert getattr(replayed, field) == getattr(recording.end.result, field)


def test_stored_games_cover_every_outcome():
    outcomes = {recording.end.outcome for recording in load_recordings(GAMES)}
    assert outcomes == set(Outcome)


def test_marks_come_from_the_frames_and_not_from_the_log(game):
    events = events_of(game)
    true_marks = events[-1]["boards"][0]["marks"][1]
    events[-1]["boards"][0]["marks"][1] = "YYYYY"
    rewrite(game, events)
    done = run("replay", game, "--json")
    assert (done.code, done.lines[0]["matches"]) == (1, False)
    assert done.lines[0]["boards"][0]["marks"][1] == true_marks
    assert f"row 2: {events[-1]['guesses'][1]} was recorded as YYYYY" in done.err


def test_a_win_whose_frame_is_blank_is_not_claimed(game):
    last = frames_of(game, "scored")[-1]
    cv2.imwrite(str(last), cv2.imread(str(last)) * 0)
    assert replay_recording(load_recording(game)).outcome != Outcome.WON
    assert "no marks" in difference(game)


def test_elements_give_no_marks(tmp_path):
    game = copy_of("elements-won", tmp_path)
    shutil.copy(game / "frame-013.png", game / "frame-014.png")  # typed, in place of scored
    assert difference(game) == "row 3: plumb was recorded as GGGGG, and is read as no marks"
    for frame in map(str, game.glob("*.png")):
        cv2.imwrite(frame, cv2.imread(frame) * 0)
    replayed = replay_recording(load_recording(game))
    assert replayed.outcome != Outcome.WON
    assert not any("G" in row.marks for board in replayed.boards for row in board)


def test_a_recording_is_replayed_with_the_sites_own_list():
    recording = load_recording(GAMES / "elements-won")
    words = (recording.folder / "site-5-1.txt").read_text().split()
    assert sorted(recording.source.lexicon(5).words) == words
    assert replay_recording(recording).words == "site"


def test_a_plain_folder_of_screenshots(game, tmp_path):
    (shots := tmp_path / "shots").mkdir()
    for number, frame in enumerate(frames_of(game, "scored"), 9):
        shutil.copy(frame, shots / f"shot {number}.png")
    done = run("replay", shots, "--json", "--report", tmp_path / "report.html")
    recorded = events_of(game)[-1]
    assert (done.code, done.lines[0]["outcome"]) == (0, "won")
    assert [done.lines[0][key] for key in ("guesses", "boards")] == [
        recorded["guesses"],
        recorded["boards"],
    ]
    assert "The bot would play" in (tmp_path / "report.html").read_text()
    (shots / "shot 9.png").rename(shots / "shot 99.png")
    assert "fewer rows" in run("replay", shots).err


def test_screenshots_are_held_to_their_labels_and_the_unread_are_named(game, tmp_path):
    (shots := tmp_path / "shots").mkdir()
    shutil.copy(frames_of(game, "scored")[0], shots / "1.png")
    cv2.imwrite(str(shots / "2.png"), cv2.imread(str(shots / "1.png")) * 0)
    done = run("replay", shots, "--json")
    assert (done.code, "not checked" in done.err, "2.png" in done.err) == (0, True, True)
    (shots / "1.json").write_text('{"marks": ["YYYYY"]}')
    done = run("replay", shots, "--json")
    assert (done.code, done.lines[0]["matches"]) == (1, False)
    assert "its label has YYYYY" in done.lines[0]["difference"]


def test_a_damaged_game_does_not_stop_the_others(game, tmp_path):
    shutil.copytree(game, tmp_path / "whole")
    frames_of(game, "scored")[0].unlink()
    done = run("replay", game, tmp_path / "whole", "--json")
    assert (done.code, len(done.lines)) == (2, 1)
    assert "frame-00" in done.err


@pytest.mark.parametrize(
    ("index", "field", "value", "cause"),
    [
        (0, "version", 99, "version 99"),
        (0, "rule", "loose", "loose"),
        (1, "frame", "../../secret.png", "frame"),
        (1, "boards", [[[[0, 0, 10**9, 10**9]] * 5]], "boards"),
        (2, "word", "toolong", "does not fit"),
        (-1, "event", "typed", "cut short"),
        (-1, "outcome", "drawn", "drawn"),
        (3, "event", "end", "line 4"),
    ],
)
def test_a_bad_log_names_its_fault(game, index, field, value, cause):
    events = events_of(game)
    events[index][field] = value
    rewrite(game, events)
    with pytest.raises(InputError, match=cause):
        difference(game)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"tree": {"elements": [999]}}, "an element is not on the last page"),
        ({"tree": {"elements": [{"kind": "ghost", "box": [0, 0, 9, 9]}]}}, "line 3 .*ghost"),
        ({"tree": {"elements": [{"kind": "tile", "box": [0, 0, 9]}]}}, "line 3 .*box"),
        ({"tree": {"elements": [{"kind": "tile", "box": [0, 0, 10**30, 9]}]}}, "line 3 .*box"),
        ({"tree": {"elements": [{"kind": "tile", "box": [0, 0, -9, 9]}]}}, "line 3 .*box"),
        ({"news": {"aborted": ["POST"]}}, "line 3 .*aborted"),
        ({"frame": 3, "patch": [900, 900]}, "frame 3 .* does not fit"),
        ({"frame": 99}, "frame-099.png"),
    ],
)
def test_a_bad_page_names_its_fault(tmp_path, fields, cause):
    game = copy_of("elements-won", tmp_path)
    events = events_of(game)
    events[2] |= fields
    rewrite(game, events)
    with pytest.raises(InputError, match=cause):
        difference(game)


@pytest.mark.parametrize("words", ["", "crane\ncranes\n", "cranes\nplumbs\n"])
def test_a_bad_list_of_the_sites_is_named(tmp_path, words):
    game = copy_of("elements-won", tmp_path)
    (game / "site-5-2.txt").write_text(words)
    with pytest.raises(InputError, match="word list"):
        load_recording(game)


def test_a_log_that_is_cut_short_says_so(game):
    rewrite(game, events_of(game)[:-1])
    with pytest.raises(InputError, match="cut short"):
        load_recording(game)


def test_a_frame_may_not_link_outside_its_folder(game, tmp_path):
    frame = frames_of(game, "start")[0]
    frame.symlink_to(frame.rename(tmp_path / "outside.png"))
    with pytest.raises(InputError, match="is a link"):
        difference(game)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=6),
    lambda inner: (
        st.lists(inner, max_size=5) | st.dictionaries(st.text(max_size=5), inner, max_size=2)
    ),
    max_leaves=8,
)


@pytest.mark.parametrize("name", ["won", "traced-won", "elements-won"])
@settings(
    derandomize=True,
    max_examples=12,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(data=st.data(), value=JSON)
def test_any_value_in_a_log_replays_or_is_refused(tmp_path, name, data, value):
    game = copy_of(name, tmp_path)
    events = events_of(game)
    parts = [*events, *(event["action"] for event in events if "action" in event)]
    told = (each for event in events for each in event.get("tree", {}).get("elements", ()))
    parts += [each for each in told if isinstance(each, dict)]
    event, field = data.draw(st.sampled_from([(e, field) for e in parts for field in e]))
    event[field] = value
    rewrite(game, events)
    try:
        found = difference(game)
    except InputError as error:
        found = str(error)
    assert found is None or len(found) > 10
