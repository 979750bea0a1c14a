"""A run of games on a simulated site: crashes, stalls, renewals and what is remembered."""

from dataclasses import replace
from functools import cache

import pytest

from autosolver.bot import session
from autosolver.bot.policy import decide
from autosolver.bot.site_profile import as_profile
from autosolver.bot.state import State
from autosolver.screen.base import BrowserGoneError, TreeError
from autosolver.vision.live import from_pixels
from autosolver.vision.live.elements import Kind
from autosolver.vision.text import engine
from tests.bot.simulated.design import Design
from tests.bot.simulated.screen import SimulatedScreen, play


def test_a_site_that_stops_answering_ends_the_game_in_time_with_a_reason():
    screen = SimulatedScreen(Design(answers=("their",), decoration="moving", keyboard=False))
    press = screen.press
    screen.press = lambda key: screen.game.round.guesses or press(key)
    (result,) = play(None, 1, screen, opener="mount").results
    assert result.outcome == "failed"
    assert "took no letter" in result.reason
    assert screen.clock.now_s() < screen.game.round.shown_s[0] + decide.STALL_S + 3


def test_a_crash_before_the_first_word_costs_no_game():
    screen = SimulatedScreen(Design())
    press, crashes = screen.press, [BrowserGoneError("the browser has ended")]

    def crashes_once(key):
        if len(key) == 1 and key not in "kz" and crashes:
            raise crashes.pop()
        press(key)

    screen.press = crashes_once
    assert (play(None, 1, screen).outcomes, crashes) == (["won"], [])


def test_the_browser_is_renewed_in_a_long_run(monkeypatch):
    monkeypatch.setattr(session, "GAMES_A_BROWSER", 2)
    screen, renewed = SimulatedScreen(Design()), []
    screen.reopen = lambda: (renewed.append(screen.game.round.is_won), screen.reload())
    assert (play(None, 5, screen).outcomes, renewed) == (["won"] * 5, [True, True])


def test_a_site_with_one_answer_is_not_played_for_ever():
    match = play(Design(answers=("their",)), games=0)
    assert match.outcomes == ["won"] * 3
    assert "always the same" in match.messages[-1]


def test_the_recovery_that_worked_is_tried_first_on_the_next_run():
    design = Design(help_s=0, closes="outside")
    first = play(design, games=1)
    second = play(replace(design, seed=1), games=1, profile=as_profile(first.site))
    assert len([action for action in first.steps if action.recovery]) > 1
    assert [action.recovery for action in second.steps if action.recovery] == ["click the backdrop"]


def test_a_site_that_the_browser_describes_has_no_text_read(monkeypatch):
    monkeypatch.setattr(from_pixels, "read_line", pytest.fail)
    design = Design(menu=True, help_s=0, refuses=0.3, ending="dialog", next="button")
    assert play(design).outcomes == ["won"] * 2


def test_a_page_whose_tree_fails_is_played_by_pixels_with_a_note():
    screen = SimulatedScreen(Design())

    def fails():
        raise TreeError("it is too large")

    screen.tab.tree = fails
    match = play(None, 1, screen)
    assert match.outcomes == ["won"]
    assert "(it is too large), so pixels are read" in " ".join(match.messages)


def test_a_page_whose_tree_lacks_its_letters_is_played_by_pixels_with_a_note():
    screen = SimulatedScreen(Design())
    tree = screen.tab.tree

    def without_tiles():
        whole = tree()
        kept = tuple(each for each in whole.elements if each.kind != Kind.TILE)
        return type(whole)(whole.width, whole.height, kept, title=whole.title)

    screen.tab.tree = without_tiles
    match = play(None, 1, screen)
    assert match.outcomes == ["won"]
    assert "only in its pixels" in " ".join(match.messages)


def test_without_the_text_engine_keys_still_play_and_no_button_is_clicked(monkeypatch):
    monkeypatch.setattr(engine, "_loaded", cache(lambda: engine._Loaded(failure="not installed")))
    assert play(Design(help_s=0, closes="escape"), games=1, pixels_only=True).outcomes == ["won"]
    match = play(Design(menu=True), games=1, pixels_only=True)
    assert (match.outcomes, match.screen.clicked) == (["failed"], [])


def test_a_page_is_given_time_to_tell_of_a_win_though_it_once_seemed_to_need_none():
    site = play(Design(reveal_s=2), games=1).site
    state = State(replace(site, pace=replace(site.pace, aftermath_s=0)), None, 0, 0)
    assert decide.linger(state).watch.for_s > 0.6


def test_a_board_that_never_takes_a_word_is_given_up_and_sought_afresh():
    screen = SimulatedScreen(Design())
    game, press, is_first = screen.game, screen.press, iter([True])

    def gives_way_to_a_menu(key):
        if len(key) == 1 and key not in "kz" and next(is_first, False):
            game.stage = "menu"
        press(key)

    screen.press = gives_way_to_a_menu
    match = play(None, 1, screen)
    after = [action.recovery for action in match.steps if action.recovery]
    assert (match.outcomes, after[-1].lower()) == (["won"], "click play")
