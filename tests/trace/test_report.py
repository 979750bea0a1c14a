"""The report, in a real browser."""

import json
import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import autosolver
from autosolver.api import history as history_report
from autosolver.api.replay import replay_all
from autosolver.bot.result import GameResult, Outcome, now
from autosolver.game.words.sources import WordSource
from autosolver.trace import history
from autosolver.trace.report import mismatches
from autosolver.vision.files.labels import Label
from autosolver.vision.live.elements import Kind
from tests.lab.support import run
from tests.trace.stored import copy_of, events_of, rewrite
from tests.vision.drawing import SCREENSHOTS

MARKUP = '</script><img src=x onerror="throw 1">'
PHONE = {"width": 360, "height": 740}


@pytest.fixture
def report(tmp_path):
    return tmp_path / "report.html"


def is_too_wide(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def top_of(page, selector):
    return page.locator(selector).bounding_box()["y"]


@pytest.mark.browser
def test_a_game_is_stepped_through_by_key_and_click(page, report, tmp_path):
    game = copy_of("elements-won", tmp_path)
    events = events_of(game)
    for event in events:
        if event.get("action", {}).get("aim") == "submit":
            event["action"]["reason"] = MARKUP
    rewrite(game, events)
    (won,) = autosolver.replay(game, report=report)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report.as_uri())
    expect(page.locator("#totals")).to_contain_text(won.url)
    page.locator(".entries a").click()
    page.get_by_text(f"Type {won.guesses[-1].upper()}").first.click()
    for heading in ("Rival guesses", "Constraints", "Candidates left"):
        expect(page.locator("#details")).to_contain_text(heading)
    expect(page.locator("#frame rect:is(.G, .Y, .B)")).to_have_count(5 * (len(won.guesses) - 1))
    page.locator("#moments").get_by_text("Press Enter").last.click()
    expect(page.locator("#details")).to_contain_text(f"Press Enter{MARKUP}")
    page.keyboard.press("End")
    expect(page.locator("#details h2")).to_have_text("Won")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#details h2")).to_have_text(f"{won.guesses[-1].upper()} is scored")
    inks = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        inks.add(page.evaluate("getComputedStyle(document.body).color"))
    assert len(inks) == 2
    page.set_viewport_size(PHONE)
    assert not is_too_wide(page)
    page.get_by_role("link", name="Summary").click()
    expect(page.locator("#others")).to_be_visible()
    assert not is_too_wide(page)
    assert all(url.startswith(("data:", report.as_uri())) for url in requests)


@pytest.mark.browser
def test_a_failure_shows_its_advice_its_aborted_requests_and_its_whole_screen(
    page, report, tmp_path
):
    game, damaged = copy_of("traced-shut-out", tmp_path), copy_of("lost", tmp_path)
    (damaged / "events.jsonl").write_text("{")
    events = events_of(game)
    ping = {"method": "POST", "address": "https://count.test/", "is_analytics": True}
    for event, path in zip(events[-3:-1], ("order", "pay"), strict=True):
        event["news"] = {"aborted": [{"method": "POST", "address": f"/{path}"}, ping]}
    kinds = [kind for kind in Kind if kind != Kind.BACKDROP]
    elements = [{"kind": kind, "box": [300, 60 * at, 90, 40]} for at, kind in enumerate(kinds)]
    events[-2]["tree"] = {"elements": elements}
    events[-1]["advice"] = f"Log in once: autosolver play {MARKUP}"
    rewrite(game, events)
    replay_all([game, damaged], report, WordSource(), None, lambda event: None)
    page.goto(report.as_uri())
    expect(page.locator("#failures .status")).to_have_text(["failed", "damaged"])
    expect(page.locator("#failures li").last).to_contain_text("line 1 of the event log")
    expect(page.locator("#failures .advice")).to_have_text(events[-1]["advice"])
    assert top_of(page, "#failures") < top_of(page, "#totals")

    page.locator("#failures a").first.click()
    expect(page.locator("#heading code")).to_have_text(f"autosolver play {MARKUP}")
    expect(page.locator("#moments a", has_text="Aborted")).to_contain_text(
        ["POST /order", "POST https://count.test/", "POST /pay"]
    )
    size = [page.locator("#frame image").first.get_attribute(side) for side in ("width", "height")]
    expect(page.locator("#frame")).to_have_attribute("viewBox", " ".join(["0", "0", *size]))
    expect(page.locator("#legend li")).to_have_count(len(kinds))
    for kind in kinds:
        ink = page.locator(f"#legend .{kind}").evaluate(
            "key => getComputedStyle(key, '::before').borderTopColor"
        )
        expect(page.locator(f"#frame rect.{kind}")).to_have_css("stroke", ink)


@pytest.mark.browser
def test_a_long_history_lists_every_failure_and_says_what_it_leaves_out(page, report, monkeypatch):
    history_report.write_history_report(report, None, print)
    page.goto(report.as_uri())
    expect(page.locator("#empty")).to_have_text("No game has been played.")

    monkeypatch.setattr(history_report, "MOST_TIMELINES", 1)
    folder = copy_of("traced-shut-out", report.parent)
    *events, end = events_of(folder)
    rewrite(folder, [*events, end | {"started": "2021-01-01T00:00:00+00:00"}])
    failed = GameResult(Outcome.FAILED, reason=MARKUP, started="2020-01-01T00:00:00+00:00")
    recorded = replace(failed, recording=folder, started=events_of(folder)[-1]["started"])
    won = GameResult(Outcome.WON, ("crane",), started=now())
    games = [recorded] * 2 + [failed] * 43 + [won] * 150
    history.add_games([(MARKUP, game) for game in games])
    history_report.write_history_report(report, None, print)
    page.reload()
    expect(page.locator("#totals")).to_contain_text(f"{MARKUP}150 of 195 won")
    expect(page.locator("#notice")).to_contain_text("50 older games are not listed")
    expect(page.locator("#failures li")).to_have_count(30)
    page.get_by_role("button", name="Show all 45").click()
    expect(page.locator("#failures li")).to_have_count(45)
    page.locator("#failures a").first.click()
    expect(page.locator("#details h2")).to_have_text("Failed")
    page.keyboard.press("]")
    expect(page.locator("#details")).to_contain_text("autosolver replay ")
    page.keyboard.press("]")
    expect(page.locator("#details")).to_contain_text("It has no recording")
    page.keyboard.press("Escape")
    page.get_by_label("Filter").fill("crane")
    expect(page.locator(".entries li")).to_have_count(100)
    page.get_by_label("Filter").fill("zebra")
    expect(page.locator("#empty")).to_have_text("Nothing matches “zebra”.")


@pytest.mark.browser
def test_a_check_names_and_marks_what_is_wrong_and_counts_as_the_terminal_does(
    page, report, tmp_path
):
    label = json.loads((SCREENSHOTS / "dark.json").read_text())
    (first, *rest), (word, *words) = label["marks"], label["guesses"]
    other = "Y" if first[1] == "G" else "G"
    labels = {
        "right": label,
        "tile": label | {"marks": [first[0] + other + first[2:], *rest]},
        "word": label | {"guesses": ["fuzzy", *words]},
    }
    for name, content in labels.items():
        shutil.copy(SCREENSHOTS / "dark.png", tmp_path / f"{name}.png")
        (tmp_path / f"{name}.json").write_text(json.dumps(content))
    done = run("read", "--check", tmp_path, "--report", report)
    page.goto(report.as_uri())
    expect(page.locator(".entries .status")).to_have_text(["wrong", "wrong", "right"])
    right = 3 * len(label["marks"]) - 1
    assert "2 right, 0 refused, 1 wrong" in done.out
    assert f"{right} right, 0 refused, 1 wrong" in done.out
    expect(page.locator("#totals dd")).to_have_text(["2 right, 1 wrong", f"{right} right, 1 wrong"])
    widths = []
    for number, text in enumerate(
        [
            f"row 1, tile 2: read as {first[1]}, but the label has {other}",
            f"row 1: read as {word}, but the label has fuzzy",
        ],
        1,
    ):
        page.goto(f"{report.as_uri()}#{number}")
        expect(page.locator("#details p")).to_have_text(text)
        widths.append(float(page.locator("#frame rect.mismatch").get_attribute("width")))
    assert widths[1] >= 5 * widths[0]


def test_rows_and_boards_that_a_label_lacks_or_adds_are_named():
    reading = autosolver.read(SCREENSHOTS / "dark.png")
    marks = reading.boards[0].marks

    def told(*boards):
        return [text for text, _ in mismatches(reading, Label(boards))]

    assert told(marks) == []
    assert told(marks, marks) == ["boards: read as 1, but the label has 2"]
    assert told(marks[:-1]) == [
        f"row {len(marks)}: read as {marks[-1]}, but the label has no such row"
    ]
    assert told((*marks, *["BBBBB"] * 9))[-1].endswith("unscored, but the label has BBBBB")
