"""Typing and submitting words, on simulated sites that lose keys and refuse words."""

from dataclasses import replace

import pytest

from autosolver.bot.events import Step
from autosolver.bot.tracker import verdicts
from tests.bot.simulated.design import Design
from tests.bot.simulated.screen import SimulatedScreen, play


def test_a_letter_that_the_keys_cannot_type_is_clicked():
    match = play(Design(unkeyed="h", answers=("their",)), games=1, opener="their")
    assert match.outcomes == ["won"]
    assert set(match.screen.clicked) == {"key:h"}


def test_a_first_letter_that_the_keys_cannot_type_is_clicked_though_the_second_is_too():
    match = play(Design(unkeyed="ht", answers=("their",)), games=1, opening=("chunk", "their"))
    assert match.outcomes == ["won"]
    assert set(match.screen.clicked) == {"key:h", "key:t"}


@pytest.mark.parametrize("opening", ["bound,brush,chunk", "bound,drink,flush", "bound,child,mount"])
def test_one_absent_letter_that_is_barred_shows_that_all_are(opening):
    typed = set()

    def note(event):
        if isinstance(event, Step) and event.transition.action.aim == "type":
            typed.add(event.transition.action.word)

    screen = SimulatedScreen(Design(bars_absent=True, answers=("their",)))
    match = play(None, 1, screen, [note], opening=tuple(opening.split(",")))
    (result,) = match.results
    assert (result.outcome, result.rejected, screen.clicked) == ("won", (), [])
    assert typed - set(result.guesses) == {opening.split(",")[1]}


def test_a_barred_first_letter_does_not_stall_a_site_that_takes_only_clicks():
    design = Design(bars_absent=True, input="mouse", answers=("their",))
    (result,) = play(design, games=1, opening=("bound", "brush")).results
    assert (result.outcome, result.guesses[0], result.rejected) == ("won", "bound", ())


def test_a_text_box_that_centres_its_word_is_not_taken_for_a_button():
    design = Design(input="box", box_centres=True, keyboard=False)
    assert play(design, games=1, pixels_only=True).outcomes == ["won"]


def test_a_row_that_shows_up_late_takes_a_refusal_back():
    screen = SimulatedScreen(Design(input="box", keyboard=False, answers=("their",)))
    game, history = screen.game, []
    judge = game._judge

    def in_its_own_time():
        if len(game.round.guesses) != 1:
            return judge()
        word, game.typed, game.is_thinking, game._judge = game.typed, "", False, judge
        game.after(3, lambda: (game.round.guesses.append(word), game.round.shown_s.append(0)))
        game.after(2.3, lambda: setattr(game, "free_s", game.now_s + 0.8))
        return None

    def note(event):
        if isinstance(event, Step) and event.state.game:
            history.extend(each.verdict for each in event.state.game.attempts[1:2])

    game._judge = in_its_own_time
    match = play(None, 1, screen, [note], opener="jumpy")
    assert list(dict.fromkeys(history)) == ["pending", "refused", "scored"]
    assert (match.outcomes, set(match.results[0].guesses)) == (["won"], set(game.round.guesses))


def test_a_refusal_as_too_short_puts_the_length_in_doubt():
    match = play(Design(input="box", keyboard=False, layout="grow", lengths=(6,)), games=1)
    assert (match.outcomes, match.results[0].rejected) == (["won"], ())
    assert len({a.word for a in match.steps if a.aim == "type" and len(a.word) == 5}) == 1


def test_a_long_run_of_refusals_stands():
    match = play(Design(refuses=0.95, answers=("their",)), games=1)
    assert set(match.results[0].rejected) == set(match.rounds[0].refused)


def test_a_word_is_not_refused_because_enter_was_dropped_three_times():
    screen = SimulatedScreen(Design(answers=("their",)))
    press, drops = screen.press, iter([True] * 3)
    screen.press = lambda key: (key == "enter" and next(drops, False)) or press(key)
    (result,) = play(None, 1, screen, opener="their").results
    assert (result.guesses, result.rejected) == (("their",), ())


def test_letters_are_not_submitted_unless_they_were_seen():
    screen = SimulatedScreen(Design(doubles=0.2, drops=0.2, seed=5))
    match = play(None, 1, screen)
    typed = {action.word for action in match.steps}
    assert screen.game.round.guesses
    assert set(screen.game.round.guesses) <= typed


def test_a_green_row_is_not_tried_with_backspace():
    match = play(Design(answers=("their",)), games=1, opener="their")
    last = max(at for at, action in enumerate(match.steps) if action.aim == "submit")
    assert match.outcomes == ["won"]
    assert not any("backspace" in action.keys for action in match.steps[last:])


def test_a_letter_that_is_dropped_twice_does_not_shorten_the_row():
    screen = SimulatedScreen(Design())
    press, drops = screen.press, [*"mounttt"]
    screen.press = lambda key: drops.remove(key) if key in drops else press(key)
    (result,) = play(None, 1, screen, opener="mount").results
    assert (result.outcome, result.guesses[0], result.rejected, drops) == ("won", "mount", (), [])


def test_a_refusal_that_is_told_in_words_is_not_asked_for_again():
    match = play(Design(refuses=0.6, refusal="alert"), games=1)
    refused = match.rounds[0].refused
    assert len(refused) == len(set(refused)) > 0


def test_a_key_with_an_x_is_not_clicked_as_a_cross():
    match = play(Design(input="mouse", answers=("their",)), games=1, opener="their")
    assert (match.outcomes, "key:x" in match.screen.clicked) == (["won"], False)


def test_a_refusal_in_red_letters_is_none_the_less_one_if_a_letter_hardly_shows_it(monkeypatch):
    follow = verdicts.follow

    def with_a_thin_letter(*arguments):
        attempt = follow(*arguments)
        rows = {
            board: row._replace(tiles=(row.tiles[0]._replace(is_marked=False), *row.tiles[1:]))
            for board, row in attempt.rows.items()
        }
        return replace(attempt, rows=rows) if screen.game.typed else attempt

    monkeypatch.setattr(verdicts, "follow", with_a_thin_letter)
    screen = SimulatedScreen(Design(refuses=0.6, refusal="red"))
    match = play(None, 1, screen)
    assert (match.outcomes, list(match.results[0].guesses)) == (["won"], match.rounds[0].guesses)
    assert match.results[0].rejected
