"""Drafting labels, and checking against them."""

import json
import shutil

from PIL import Image

from tests.lab.support import run
from tests.vision.drawing import FIXTURES, GUESSES, MARKS, SCREENSHOTS

DARK = SCREENSHOTS / "dark.png"


def test_drafts_are_marked_and_replace_nothing(tmp_path):
    for name in ("a.png", "b.png"):
        shutil.copy(DARK, tmp_path / name)
    Image.new("RGB", (200, 200)).save(tmp_path / "c.png")
    (tmp_path / "a.json").write_text(own := json.dumps({"marks": MARKS}))
    done = run("label", tmp_path, "--json")
    assert [line["status"] for line in done.lines] == ["kept", "drafted", "skipped"]
    assert (done.code, (tmp_path / "a.json").read_text()) == (1, own)
    draft = json.loads((tmp_path / "b.json").read_text())
    assert (draft["draft"], draft["guesses"], draft["marks"]) == (True, [*GUESSES], [*MARKS])
    said = run("read", "--check", tmp_path).err
    assert f"only against a draft: {tmp_path / 'b.png'}" in said
    assert f"for want of a label: {tmp_path / 'c.png'}" in said


def test_a_recording_becomes_labelled_images_that_check_and_replay(tmp_path):
    game = FIXTURES / "games" / "traced-won"
    assert "--out" in run("label", game).err
    rows = len(json.loads((game / "events.jsonl").read_bytes().splitlines()[-1])["guesses"])
    for status in ("drafted", "kept"):
        done = run("label", game, "--out", tmp_path, "--json")
        assert [line["status"] for line in done.lines] == [status] * rows
    assert run("read", "--check", tmp_path).code == 0
    assert run("replay", tmp_path, "--json").lines[0]["outcome"] == "won"


def test_every_folder_is_checked_and_every_image_without_a_label_is_named(tmp_path):
    for folder, marks in (("a", ["GGGGG"]), ("b", MARKS)):
        (tmp_path / folder).mkdir()
        for number in range(4):
            shutil.copy(DARK, tmp_path / folder / f"{number}.png")
        (tmp_path / folder / "0.json").write_text(json.dumps({"marks": marks}))
    assert run("read", "--check", tmp_path / "a", "--check", tmp_path / "b").code == 1
    done = run("read", "--check", tmp_path / "b")
    assert done.code == 0
    assert all(f"{number}.png" in done.err for number in (1, 2, 3))


def test_a_version_in_quotes_is_told_to_be_a_number(tmp_path):
    shutil.copy(DARK, tmp_path)
    (tmp_path / "dark.json").write_text('{"version": "1", "marks": []}')
    done = run("read", "--check", tmp_path)
    assert (done.code, "at `$.version`" in done.err) == (2, True)
