"""`autosolver.read`, on stills and on moving pictures."""

import io
from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageGrab

import autosolver
from autosolver.vision.files import clips
from tests.lab.support import run
from tests.vision.drawing import GUESSES, MARKS, SCREENSHOTS, Scene

DARK = SCREENSHOTS / "dark.png"
WON = (*GUESSES, "chair")
SCENE = Scene(margin=61)


def game():
    """Pictures, each with its seconds, that end under a dialog."""
    shots = [(replace(SCENE, guesses=WON[:rows]).image(), 0.6) for rows in range(len(WON) + 1)]
    covered = shots[-1][0].copy()
    ImageDraw.Draw(covered).rectangle((30, 90, 360, 330), "#444")
    return [*shots, (covered, 1)]


def as_gif(path):
    (first, *others), seconds = zip(*game(), strict=True)
    first.save(path, save_all=True, append_images=others, duration=[1000 * s for s in seconds])


def as_video(path):
    codec = cv2.VideoWriter.fourcc(*{".mp4": "mp4v", ".webm": "VP80"}[path.suffix])
    video = cv2.VideoWriter(str(path), codec, 10, SCENE.image().size)
    for image, seconds in game():
        for _ in range(round(10 * seconds)):
            video.write(np.asarray(image)[..., ::-1].copy())
    video.release()


@pytest.mark.parametrize(
    "given",
    [
        str,
        lambda path: path,
        lambda path: path.read_bytes(),
        Image.open,
        lambda path: np.asarray(Image.open(path).convert("RGBA")),
    ],
    ids=["text", "path", "bytes", "Pillow", "array"],
)
def test_a_picture_in_any_form(given):
    reading = autosolver.read(given(DARK))
    (board,) = reading.boards
    assert (reading.status, board.marks, board.words) == ("ok", MARKS, GUESSES)
    assert repr(reading) == "<ok: moist:BBYBB crush:GYBBY rhino:YGYBB>"
    line = reading.to_json()
    assert all(hasattr(reading, field) for field in line)
    assert all(hasattr(board, field) for field in line["boards"][0])


@pytest.mark.parametrize(
    ("given", "told"),
    [(np.zeros((9, 9, 3)), "uint8"), (7, "a path, bytes"), (b"", "empty"), ("no.png", "no.png")],
)
def test_what_is_no_picture_is_refused(given, told):
    with pytest.raises(autosolver.InputError, match=told):
        autosolver.read(given)


@pytest.mark.parametrize("name", ["won.gif", "won.mp4", "won.webm"])
def test_a_moving_picture_gives_its_last_settled_board_and_replays(name, tmp_path):
    path = tmp_path / name
    (as_gif if path.suffix == ".gif" else as_video)(path)
    reading = autosolver.read(path)
    assert (reading.status, reading.boards[0].marks) == ("ok", (*MARKS, "GGGGG"))
    (result,) = autosolver.replay(path)
    assert (result.outcome, result.guesses, result.matches) == ("won", WON, True)


def test_a_long_video_is_refused_before_it_is_decoded(tmp_path, monkeypatch):
    as_video(tmp_path / "long.mp4")
    monkeypatch.setattr(clips, "LONGEST_S", 2)
    monkeypatch.setattr(clips, "Still", pytest.fail)
    with pytest.raises(autosolver.InputError, match="over the limit"):
        autosolver.read(tmp_path / "long.mp4")


def test_a_damaged_video_is_refused(tmp_path):
    as_video(tmp_path / "cut.mp4")
    with pytest.raises(autosolver.InputError, match="damaged"):
        autosolver.read((tmp_path / "cut.mp4").read_bytes()[:500])


def test_standard_input(command):
    with DARK.open("rb") as file:
        (line,) = command("read", "-", "--json", stdin=file).lines
    assert (line["file"], line["boards"][0]["marks"]) == ("-", list(MARKS))


def test_the_clipboard(monkeypatch):
    copied = iter([Image.open(io.BytesIO(DARK.read_bytes())), [str(DARK)], None])
    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: next(copied))
    for name in ("clipboard", str(DARK)):
        (line,) = run("read", "--clipboard", "--json").lines
        assert (line["file"], line["status"]) == (name, "ok")
    assert run("read", "--clipboard")[::2] == (2, "error: the clipboard holds no image\n")
