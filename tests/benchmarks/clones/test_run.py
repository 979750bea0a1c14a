"""The runner's score on a tiny daily page, played by a script that claims one win too many."""

import json
import shlex
import sys

import pytest

from tests.benchmarks.clones.run import main

PAGE = """<!doctype html><input><script>
const playing = new Date().toDateString()
</script>"""
BOT = """
import os, sys, pytest
from playwright.sync_api import Error, sync_playwright
from autosolver.screen.browser.options import find_browser

assert not os.listdir(os.environ["AUTOSOLVER_HOME"])
flags = [word.partition("=")[2] for word in sys.argv if word.startswith("--browser-arg=")]
with sync_playwright() as playwright:
    page = playwright.chromium.launch(executable_path=find_browser(None), args=flags).new_page()
    with pytest.raises(Error, match="NAME_NOT_RESOLVED"):  # the same server, as another host
        page.context.browser.new_page().goto(sys.argv[2].replace("127.0.0.1", "localhost"))
    page.goto(sys.argv[2])
    assert page.evaluate("document.compatMode") == "CSS1Compat"
    with page.expect_response("**/win"):
        page.fill("input", "Sat Mar 12 2022")
    print('{"outcome": "won"}', flush=True)
    page.reload()
    assert page.evaluate("playing") == "Sun Mar 13 2022"
    page.fill("input", "Sat Mar 12 2022")
    page.keyboard.press("Enter")
    print('{"outcome": "won"}', flush=True)
"""


@pytest.mark.browser
def test_only_the_wins_that_the_page_confirms_count(tmp_path, home, capsys):
    (home / "an-old-profile").touch()
    (tmp_path / "tiny").mkdir()
    (tmp_path / "tiny" / "index.html").write_text(PAGE)
    won = "document.querySelector('input').value == playing"
    clone = {"repo": "a/b", "won": won, "mount": "/game/", "daily": True, "first_day": 10}
    catalogue = tmp_path / "catalogue.json"
    catalogue.write_text(json.dumps({"tiny": clone}))

    main([str(catalogue), str(tmp_path), "--command", shlex.join([sys.executable, "-c", BOT])])

    assert capsys.readouterr().out.splitlines() == [
        "tiny: won 1, false claims 1; the bot said won, won",
        "Won 1 of 3 games, 33.3%. False claims: 1.",
        "95% interval over clones (1): 2.5% to 90.6%.",
    ]
