"""What the browser tells of a page: all that is painted, and nothing else."""

import pytest

from autosolver.bot.loop import Actor
from autosolver.screen.page import screen_of
from autosolver.vision.live.elements import Kind

pytestmark = pytest.mark.browser

PAGE = """
<p>Plain text</p>
<div><template shadowrootmode="open"><p>In a shadow root</p></template></div>
<iframe width="300" height="150" srcdoc="<p>In a frame</p>"></iframe>
<p hidden>Hidden</p><p style="opacity: 0">Clear</p><p style="color: white">White on white</p>
<p style="position: absolute; left: -900px">Off the page</p>
<p><label>Player <input autofocus></label></p>
<p><label>Letters <select><option>5<option>6</select></label></p>
<input type="password" value="hunter2" aria-label="Password">
<a onclick="void 0" style="display: block"><b style="position: absolute">Start</b></a>
"""


def test_painted_text_fields_and_controls_are_told_in_frames_and_shadow_roots_too(page):
    page.set_content(PAGE)
    with screen_of(page).open(None) as screen:
        seen = Actor(screen, pixels_only=False).observe()
    lines = {"Plain text", "In a shadow root", "In a frame", "Player", "Letters"}
    assert {each.text for each in seen.all(Kind.LINE)} == lines
    fields = [(each.name, each.text, each.has_focus) for each in seen.all(Kind.FIELD)]
    assert fields == [("Player", "", True), ("Password", "", False)]
    assert [each.options for each in seen.all(Kind.CHOICE)] == [("5", "6")]
    assert [(each.text, each.box.area > 0) for each in seen.all(Kind.BUTTON)] == [("Start", True)]
