"""What a trace holds, and that a replay of it comes to the same end for the same reason."""

import os
import signal

import pytest

import autosolver
from autosolver.bot.events import GameOver
from autosolver.bot.options import PlayOptions
from autosolver.trace import recorder, trace
from autosolver.trace.recorder import Recorder
from autosolver.trace.recording import load_recording
from autosolver.trace.replay import first_difference, replay_recording
from autosolver.vision.files.images import load_image
from tests.bot.simulated.design import Design, drawn
from tests.bot.simulated.screen import SimulatedScreen, few_words, play
from tests.trace.stored import events_of, load_recordings, rewrite


def recorded(design, folder=None, games=1, screen=None, readers=()):
    """The results of some games, played with a recorder. `readers` get the events after it."""
    keeper = Recorder(PlayOptions(few_words(), record=folder), print)
    return play(design, games, screen, [keeper, *readers]).results


def seizing_up(design, after):
    """A site that takes no more keys after so many guesses."""
    screen = SimulatedScreen(design)
    press = screen.press
    screen.press = lambda key: len(screen.game.round.guesses) < after and press(key)
    return screen


def test_every_key_click_and_wait_is_there_with_its_time_and_reason(tmp_path):
    design = Design(help_s=0, closes="cross", next="button")
    screen = SimulatedScreen(design)
    keys, press = [], screen.press
    screen.press = lambda key: (keys.append(key), press(key))
    recorded(design, tmp_path, 2, screen)
    steps = [e for game in sorted(tmp_path.iterdir()) for e in events_of(game) if "action" in e]
    actions = [step["action"] for step in steps]
    assert [key for a in actions if a["do"] == "press" for key in a["keys"]] == keys
    assert sum(action["do"] == "click" for action in actions) == len(screen.clicked) > 0
    assert actions[0]["aim"] == "load"
    assert all(action["reason"] for action in actions)
    assert [step["at"] for step in steps] == sorted(step["at"] for step in steps)


def test_the_frames_around_a_submission_are_whole_and_the_rest_are_patches(tmp_path):
    (result,) = recorded(Design(reveal_s=1), tmp_path)
    framed = [event for event in events_of(result.recording) if "frame" in event]
    shapes = [load_image(result.recording / f"frame-{e['frame']:03}.png").shape for e in framed]
    whole = [shape for shape, event in zip(shapes, framed, strict=True) if "patch" not in event]
    assert set(whole) == {shapes[0]}
    assert 2 * len(result.guesses) <= len(whole) < len(framed) / 2


@pytest.mark.parametrize("seed", range(4))
def test_a_replay_finds_what_the_run_did(tmp_path, seed):
    results = recorded(drawn(seed), tmp_path, games=2)
    for result, recording in zip(results, load_recordings(tmp_path), strict=True):
        replayed = replay_recording(recording)
        assert (replayed.outcome, replayed.boards) == (result.outcome, result.boards)


def test_a_failure_leaves_a_trace_unasked_from_which_a_replay_finds_its_reason(home):
    (result,) = recorded(
        Design(), screen=seizing_up(Design(answers=("their",), keyboard=False), after=1)
    )
    assert result.recording.parent == home / "failures"
    assert "took no letter" in result.reason and "row 2" in result.reason
    assert result.reason.endswith(f"The trace is in {result.recording}")
    events = events_of(result.recording)
    events[-1] |= {"outcome": "won", "reason": "made up"}
    rewrite(result.recording, events)
    replayed = replay_recording(load_recording(result.recording))
    assert (replayed.outcome, result.reason.startswith(replayed.reason)) == ("failed", True)


def test_a_won_game_leaves_none_unasked(home):
    assert [(game.outcome, game.recording) for game in recorded(Design())] == [("won", None)]
    assert not list(home.glob("failures/*"))


def test_a_game_past_the_cap_keeps_its_start_and_its_last_frame(monkeypatch, tmp_path):
    monkeypatch.setattr(trace, "_RAW_BYTES", 0)
    monkeypatch.setattr(trace, "FRAMES_LIMIT_BYTES", 30_000)
    (result,) = recorded(Design(reveal_s=2), tmp_path)
    assert sum(file.stat().st_size for file in result.recording.glob("*.png")) < 70_000
    recording = load_recording(result.recording)
    assert "size limit" in first_difference(recording, replay_recording(recording))


def test_a_signal_waits_until_the_game_is_kept(monkeypatch, tmp_path):
    write, events = recorder._write_folder, []

    def interrupted(*arguments):
        os.kill(os.getpid(), signal.SIGINT)
        return write(*arguments)

    monkeypatch.setattr(recorder, "_write_folder", interrupted)
    with pytest.raises(KeyboardInterrupt):
        recorded(Design(), tmp_path, games=2, readers=[events.append])
    assert [game.end.outcome for game in load_recordings(tmp_path)] == ["won"]
    assert sum(isinstance(event, GameOver) for event in events) == 1


@pytest.mark.browser
def test_what_a_step_types_is_in_no_file_and_no_frame(server, page, tmp_path):
    page.goto(server.url(login=True) + "#token=s3cret")
    steps = ["type Name=Lovelace", "type Password=hunter2"]
    (result,) = autosolver.play(page, step=steps, record=tmp_path)
    assert [field.input_value() for field in page.locator("input").all()] == ["Lovelace", "hunter2"]
    stored = b"".join(file.read_bytes() for file in result.recording.iterdir())
    assert not any(text in stored for text in (b"Lovelace", b"hunter2", b"s3cret"))
    events = []
    assert (
        replay_recording(load_recording(result.recording), events.append).outcome == result.outcome
    )
    last = events[-1].state.page
    (name,) = (each for each in last.tree.elements if each.text == "•" * len("Lovelace"))
    assert len({*name.box.crop(last.frame).flat}) == 1


def test_a_recording_carries_the_users_word_list(tmp_path):
    recorded(Design(), tmp_path, games=2)
    recordings = load_recordings(tmp_path)
    assert [recording.folder.name for recording in recordings] == ["game-0001", "game-0002"]
    assert recordings[0].source.allowed.parent == tmp_path / "game-0001"
    assert recordings[0].source.lists() == few_words().lists()


def test_failures_are_kept_within_their_cap(monkeypatch, home):
    monkeypatch.setattr(recorder, "FAILURES_LIMIT_BYTES", 1)
    (home / "failures" / "kept by the user").mkdir(parents=True)
    folders = [recorded(Design(load_s=99))[0].recording for _ in range(2)]
    assert [folder.is_dir() for folder in folders] == [False, True]
    assert (home / "failures" / "kept by the user").is_dir()
