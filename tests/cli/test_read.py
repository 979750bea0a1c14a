import json
import shutil

import numpy as np
import pytest
from PIL import Image

from tests.lab.support import run
from tests.vision.drawing import FIXTURES, GUESSES, MARKS, SCREENSHOTS, Scene

DARK = SCREENSHOTS / "dark.png"
UNKNOWN = ("#7b2fbe", "#19a7a0", "#7a5240")


def test_each_file_gets_a_line_and_a_bad_one_does_not_stop_the_rest(tmp_path):
    (tmp_path / "cut.png").write_bytes(DARK.read_bytes()[:900])
    Image.new("RGB", (300, 200)).save(tmp_path / "black.png")
    others = [tmp_path / name for name in ("cut.png", "missing.png", "black.png", ".")]
    done = run("read", "--json", *others, SCREENSHOTS / "half-flipped.png", DARK)
    statuses = ["error", "error", "no-board", "error", "unsure", "ok"]
    assert [line["status"] for line in done.lines] == statuses
    assert done.lines[-1]["file"] == str(DARK)
    (board,) = done.lines[-1]["boards"]
    assert (board["marks"], board["words"]) == (list(MARKS), list(GUESSES))
    assert done.code == 2


def test_people_are_told_the_rows_and_the_doubt():
    done = run("read", SCREENSHOTS / "half-flipped.png", "--guesses", "?,CRASH")
    assert "row 3, tile 3" in done.out
    assert "c  r  a  s  h  GYBBY" in done.out
    assert done.code == 1


def test_annotated_images_never_replace_each_other_or_the_original(tmp_path):
    shutil.copy(DARK, tmp_path)
    assert run("read", DARK, tmp_path / DARK.name, "--annotate", tmp_path).code == 0
    assert (tmp_path / DARK.name).read_bytes() == DARK.read_bytes()
    original = np.asarray(Image.open(DARK).convert("RGB"))
    for name in ("dark.read.png", "dark.read2.png"):
        drawn = np.asarray(Image.open(tmp_path / name))[: len(original)]
        assert 0 < (drawn != original).mean() < 0.2


def test_check_passes_on_a_true_label_and_fails_on_a_false_one(tmp_path):
    shutil.copy(DARK, tmp_path)
    shutil.copy(FIXTURES / "formats" / "label-1.json", tmp_path / "dark.json")
    done = run("read", "--check", tmp_path)
    assert (done.code, "1 images: 1 right" in done.out) == (0, True)
    (tmp_path / "dark.json").write_text(json.dumps({"marks": ["GGGGG"]}))
    done = run("read", "--check", tmp_path, "--json")
    assert (done.code, done.lines[0]["verdict"]) == (1, "wrong")
    (tmp_path / "dark.json").write_text('{"marks": "GGGGG"}')
    done = run("read", "--check", tmp_path)
    assert (done.code, "at `$.marks`" in done.err) == (2, True)


def test_calibrating_settles_colours_that_the_rows_cannot(tmp_path):
    known, new = tmp_path / "known.png", tmp_path / "new.png"
    Scene(colours=UNKNOWN, typed="ch").image().save(known)
    Scene(guesses=("moist",), colours=UNKNOWN).image().save(new)
    assert run("read", new, "--json").lines[0]["status"] == "unsure"
    done = run("calibrate", known, "--marks", ",".join(MARKS), "--name", "odd")
    assert f"correct  fill {UNKNOWN[0]}" in done.out
    (line,) = run("read", new, "--profile", "odd", "--json").lines
    assert (line["status"], line["boards"][0]["marks"]) == ("ok", ["BBYBB"])


def test_calibrate_takes_marks_from_a_label_and_keeps_an_existing_profile(home):
    (line,) = run("calibrate", DARK, "--json").lines
    assert line["file"] == str(home / "profiles" / "dark.toml")
    done = run("calibrate", DARK)
    assert (done.code, "--replace" in done.err) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["read"], "give either images or --check"),
        (["read", "--check", FIXTURES / "formats"], "has a label"),
        (["read", DARK, "--profile", "nothing"], "no profile named"),
        (["calibrate", DARK, "--marks", "BBYBB,GYBBY,YGYBG"], "row 3, tile 5 is marked correct"),
        (["calibrate", DARK, "--marks", "BBYB"], "do not fit"),
        (["calibrate", SCREENSHOTS / "empty.png"], "no scored tile"),
    ],
)
def test_bad_input_names_its_cause(home, arguments, cause):
    done = run(*arguments)
    assert (done.code, cause in done.err) == (2, True), done.err
    assert not list(home.glob("profiles/*"))
