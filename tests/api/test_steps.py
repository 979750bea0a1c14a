"""The user's own way into a game: `--step` and `prepare`."""

from pathlib import Path

import pytest

import autosolver
from autosolver.bot.steps import UserStep
from tests.bot.simulated.design import Design
from tests.lab.support import run

FORM = """<title>Members</title>
<label for=secret>Pass phrase</label> <input type=password id=secret>
<input placeholder=Team id=team value=none>
<p>Level</p><select id=level><option>Easy<option>Very hard</select>
<button title=Onward onclick="onward = true">&rarr;</button>
<script>let onward; onkeydown = async (event) => {
  if (!(onward && event.key == "Escape")) return;
  await fetch("/", {method: "POST", body: [secret.value, team.value, level.value]});
  location = "GAME";
}</script>"""
STEPS = [
    "type Pass phrase=Hunter2 = é!",
    "type Team=Reds",
    "choose Level=very hard",
    "click Onward",
    "press Esc",
]


@pytest.mark.browser
def test_each_verb_is_done_after_each_load_and_no_password_is_kept(site, server, home, tmp_path):
    site.pages["/"] = FORM.replace("GAME", server.url(reveal=0, answers="crane", next="reload"))
    steps = [word for step in STEPS for word in ("--step", step)]
    ran = run("play", site.url, *steps, "--opener=crane", "--games=2", "--record", tmp_path)
    assert (ran.code, site.posts) == (0, ["Hunter2 = é!,Reds,Very hard"] * 2)
    stored = b"".join(p.read_bytes() for f in (home, tmp_path) for p in f.rglob("*") if p.is_file())
    assert b"type Pass phrase" in stored
    assert (b"Hunter2" in stored, "Hunter2" in ran.out + ran.err) == (False, False)


def test_a_step_that_matches_nothing_is_told_of_and_play_goes_on(simulated):
    ran = run("play", "127.0.0.1:1", *simulated.words, "--step", "type PIN=8642")
    assert (ran.code, "8642" in ran.err) == (0, False)
    assert "nothing on the page matches the step `type PIN`" in ran.err


def test_advice_repeats_a_step_without_its_text(simulated):
    simulated.design = Design(load_s=500)
    steps = ["--step", "type PIN=8642", "--step", "click Onward"]
    (line,) = run("play", "127.0.0.1:1", *simulated.words, *steps, "--json").lines
    log = Path(line["recording"], "events.jsonl").read_text()
    assert ("--step 'type PIN=TEXT'" in line["advice"], "PIN=8642" in log) == (True, False)


@pytest.mark.parametrize(
    "step", ["", "click", "Play", "type Name", "type =Ann", "choose Level", "press F13", "press"]
)
def test_a_malformed_step_is_refused_before_a_browser_starts(simulated, step):
    ran = run("play", "127.0.0.1:1", "--step", step)
    assert (ran.code, f"the step {step!r}" in ran.err, simulated.opened) == (2, True, [])


@pytest.mark.parametrize(
    ("text", "step"),
    [
        (" Click  1 + 1 = 2 ", ("click", "1 + 1 = 2", "")),
        ("type Sum =1=1", ("type", "Sum", "1=1")),
        ("choose Level = Hard", ("choose", "Level", "Hard")),
        ("press Return", ("press", "enter", "")),
        ("press =", ("press", "=", "")),
    ],
)
def test_steps_as_people_write_them(text, step):
    assert UserStep.parse(text) == step


@pytest.mark.browser
def test_prepare_is_called_after_each_load_and_may_write(site, server):
    site.pages["/"] = FORM.replace("GAME", server.url(reveal=0, answers="crane", next="reload"))

    def prepare(page):
        page.get_by_label("Pass phrase").fill("sesame")
        page.get_by_title("Onward").click()
        page.keyboard.press("Escape")
        page.wait_for_selector(".board")

    games = autosolver.play(site.url, 2, prepare=prepare, opener="crane", screen="headless")
    assert ([game.outcome for game in games], site.posts) == (["won"] * 2, ["sesame,none,Easy"] * 2)


@pytest.mark.browser
def test_a_prepare_that_fails_is_named(server, page):
    page.goto(server.url())
    with pytest.raises(autosolver.InputError, match=r"`prepare` has failed: .*Timeout"):
        autosolver.play(page, prepare=lambda page: page.click("#absent", timeout=50))
