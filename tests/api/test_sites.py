"""`sites` and `play --saved`, on simulated sites."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import autosolver
from autosolver.api import visit
from autosolver.api.known_sites import KnownSite
from autosolver.api.sites import add_site, added_sites, sites_path
from autosolver.screen.browser.options import find_browser
from tests.lab.support import run
from tests.vision.drawing import FIXTURES

ONE, TWO = "http://127.0.0.1:1/one", "http://127.0.0.1:1/two"


@pytest.fixture
def words(simulated, tmp_path, monkeypatch):
    """A list in the current folder, by its short name."""
    monkeypatch.chdir(tmp_path)
    return Path(shutil.copy(simulated.words[1], "my words.txt"))


def outcomes(ran):
    return [(line["url"], line["outcome"]) for line in ran.lines]


def test_a_site_is_added_played_from_any_folder_shown_and_forgotten(words, home, monkeypatch):
    url, path = f"{ONE}?key=1", words.absolute()
    assert run("sites", "add", url, "--allowed", words, "--strategy", "entropy").code == 0
    monkeypatch.chdir(home)
    (game,) = run("play", "--saved", "--json").lines
    assert [game[n] for n in ("url", "words", "strategy")] == [url, "given", "entropy"]
    assert run("sites").out == f"{url}  added with --allowed '{path}' --strategy entropy\n"
    (site,) = run("sites", "--json").lines
    shown = run("sites", "show", "127.0.0.1:1/one").out
    for fact in (sites_path(), site["profile"], "Its tiles: ", "With 5 letters it marks"):
        assert str(fact) in shown
    assert run("sites", "forget", ONE).code == 0
    assert (run("sites", "--json").lines, Path(site["profile"]).exists()) == ([], False)
    assert (len(run("history", "--json").lines), path.exists()) == (1, True)


def test_options_that_are_given_overrule_those_that_are_kept(words):
    run("sites", "add", ONE, "--allowed", words, "--strategy", "entropy", "--games", 2)
    (game,) = run("play", ONE, "--games", 1, "--strategy", "minimax", "--json").lines
    assert (game["words"], game["strategy"]) == ("given", "minimax")
    assert [game.strategy for game in autosolver.play(saved=True)] == ["entropy"] * 2
    (game,) = autosolver.play(ONE, 1, strategy="weighted-entropy")  # both as by default
    assert game.strategy == "weighted-entropy"


def test_a_site_that_was_only_played_is_listed_but_is_not_saved(words):
    run("play", f"{ONE}?key=1", "--allowed", words)
    assert [(site["url"], site["added"]) for site in run("sites", "--json").lines] == [(ONE, False)]
    ran = run("play", "--saved")
    assert (ran.code, "no site has been added" in ran.err) == (2, True)


def test_adding_a_site_again_says_what_it_replaces():
    run("sites", "add", f"{ONE}?length=5", "--hard")
    assert f"in place of {ONE}?length=5 with --hard" in run("sites", "add", f"{ONE}?length=6").err
    assert run("sites").out == f"{ONE}?length=6  added\n"


def test_changes_that_are_made_at_once_all_hold():
    old, new = ([f"{url}/{number}" for number in range(20)] for url in (ONE, TWO))
    for url in old:
        add_site(url, {})
    with ThreadPoolExecutor(8) as pool:
        for dropped, added in zip(old, new, strict=True):
            pool.submit(KnownSite(dropped, None).forget)
            pool.submit(add_site, added, {})
    assert set(added_sites()) == set(new)


def test_a_folder_that_cannot_be_written_is_named(home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("AUTOSOLVER_HOME", str(home / "file"))
    ran = run("sites", "add", ONE)
    assert (ran.code, f"cannot write {sites_path()}" in ran.err) == (2, True)


def test_a_kept_file_that_has_gone_is_named_and_the_other_sites_are_played(simulated, words):
    run("sites", "add", ONE, "--allowed", words)
    run("sites", "add", TWO, *simulated.words)
    words.unlink()
    ran = run("play", "--saved", "--json")
    assert (ran.code, outcomes(ran)) == (1, [(ONE, "failed"), (TWO, "won")])
    assert str(words.absolute()) in ran.lines[0]["reason"]
    assert ran.lines[0]["advice"].endswith(f": autosolver sites show {ONE}")
    alone = run("play", ONE)
    assert (alone.code, str(words.absolute()) in alone.err) == (2, True)
    assert run("sites", "show", ONE).code == 0


@pytest.mark.parametrize(
    ("option", "cause"),
    [("--browser=gone", "no browser at gone"), ("--games=0", "would never leave")],
)
def test_no_kept_option_of_one_site_costs_another_its_turn(simulated, monkeypatch, option, cause):
    simulate = visit.open_screen

    def open_screen(kind, url, browser, *_):
        return find_browser(browser.program) and simulate(kind, url)

    monkeypatch.setattr(visit, "open_screen", open_screen)
    run("sites", "add", ONE, option)
    run("sites", "add", TWO, *simulated.words)
    ran = run("play", "--saved", "--json")
    assert outcomes(ran) == [(ONE, "failed"), (TWO, "won")]
    assert cause in ran.lines[0]["reason"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"show {TWO}", f"{TWO} has been neither added nor played"),
        (f"forget {TWO}", f"{TWO} has been neither added nor played"),
        ("add chrome://settings", "not a URL"),
        (f"add {ONE} {TWO}", "extra argument"),
        (f"add {ONE} --saved", "--saved"),
        (f"add {ONE} --allowed missing.txt", "missing.txt"),
        (f"add {ONE} --step dance", "'dance'"),
        (f"add {ONE} --strategy wishful", "wishful"),
        (f"add {ONE} --time-limit 0", "more than 0"),
        (f"add {ONE} --watch", "--watch"),
        (f"add {ONE} --hrad", "--hrad"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(line, cause):
    run("sites", "add", ONE, "--hard")
    before = sites_path().read_bytes()
    ran = run("sites", *line.split())
    assert (ran.code, cause in ran.err, sites_path().read_bytes()) == (2, True, before)


def listing(**site):
    return json.dumps({"version": 1, "sites": [{"url": ONE} | site]})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"version": 1,', "not valid JSON"),
        ('{"version": 2, "sites": {}}', "version 2"),
        (listing(url="chrome://settings"), "not a URL"),
        (listing(options={"hrad": True}), "`hrad`"),
        (listing(options={"games": "two"}), "options.games`"),
        (listing(options={"step": "click Play"}), "options.step`"),
        (listing(options={"prepare": "print"}), "options.prepare`"),
    ],
)
@pytest.mark.parametrize("line", ["sites", f"sites add {TWO}", "play --saved"])
def test_a_list_that_cannot_be_used_is_named_and_left_as_it_is(simulated, content, cause, line):
    sites_path().write_text(content)
    ran = run(*line.split())
    assert (ran.code, str(sites_path()) in ran.err, cause in ran.err) == (2, True, True)
    assert (sites_path().read_text(), simulated.opened) == (content, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens_however_an_editor_has_saved_it(encoding):
    text = (FIXTURES / "formats" / "sites-1.json").read_text()
    sites_path().write_text(text, encoding, newline="\r\n")
    assert run("sites").out.splitlines() == [
        "http://127.0.0.1:1/daily?length=5  added",
        "http://127.0.0.1:1/practice  added with --games 2 --time-limit 300 --step 'press escape' "
        "--no-learn --lang en --hard --strategy entropy",
    ]
