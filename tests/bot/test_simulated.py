"""The loop's logic, on simulated sites. The site is the referee."""

import re
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from msgspec.structs import replace as with_fields

from autosolver.bot import session
from autosolver.bot.adviser import Adviser
from autosolver.bot.events import Step
from autosolver.bot.memory import as_profile
from autosolver.bot.policy import decide
from autosolver.bot.policy.signs import has_sign
from autosolver.bot.state import Site, State
from autosolver.bot.tracker import verdicts
from autosolver.game.words.sources import WordSource
from autosolver.screen.base import BrowserGoneError, TreeError
from autosolver.strategy.player import Choice, Player
from autosolver.vision.colours.profile import Profile
from autosolver.vision.live import from_pixels
from autosolver.vision.live.elements import Kind
from autosolver.vision.live.page import Page
from autosolver.vision.text import engine
from tests.bot.simulated.design import Design, drawn
from tests.bot.simulated.drawing import Picture
from tests.bot.simulated.screen import SimulatedScreen, play

BEHAVIOURS = {
    "a spinner for seconds": {"load_s": 6, "spinner": True},
    "a menu, then help": {"menu": True, "help_s": 0.35, "closes": "cross"},
    "a finished game that outlives a reload": {"saved": True, "next": "button", "ending": "dialog"},
    "another length each game": {"lengths": (7, 4)},
    "a letter given": {"given": "skipped"},
    "a letter to type over": {"given": "overtyped"},
    "a tile to click first": {"input": "board", "keyboard": False},
    "a larger active row": {"active_row": "larger", "layout": "centred"},
    "a lighter active row at the bottom": {"active_row": "lighter", "layout": "bottom"},
    "a blinking mark": {"blinks": True, "reveal_s": 1.2},
    "unpainted absent tiles, no gaps": {"marking": "unpainted", "gap": 0, "boards": 2, "size": 32},
    "faint round tiles": {"outline": "faint", "round": True},
    "no tiles at all": {"outline": "none", "dots": True},
    "marks with no letters": {"input": "box-squares", "layout": "grow", "keyboard": False},
    "refusals wiped": {"refuses": 0.6, "wipes": True, "refusal": "silent"},
    "refusals painted red": {"refuses": 0.6, "refusal": "red"},
    "a reset after the win": {"next": "auto"},
    "a reveal that Backspace would spoil": {"reveal_s": 2, "during_reveal": "erased"},
    "toasts over the rows": {"praises": True, "layout": "scroll"},
    "right to left": {"right_to_left": True},
    "a page that says it is loading": {"load_s": 19, "says_loading": True, "menu": True},
    "a slow page that takes only clicks": {"load_s": 19.5, "input": "mouse"},
    "a hint for sale": {"dialog_rate": 1, "offer": "hint", "closes": "button"},
    "an advert that says it is a win": {"dialog_rate": 1, "offer": "prize", "closes": "button"},
    "a win that is told only in words": {"ending": "words", "next": "button"},
    "a saved win in words, which Enter clears": {"ending": "words", "next": "enter", "saved": True},
    "a toast's letters over the first row": {"praises": True, "input": "mouse", "reveal_s": 0.5},
    "a toast over marks with no letters": {
        "input": "box-squares",
        "layout": "grow",
        "keyboard": False,
        "praises": True,
        "server_s": 0.8,
    },
    "a letter to type over in each new row": {
        "given": "overtyped",
        "layout": "grow",
        "key_gap_s": 0.06,
    },
    "small letters and no tiles": {"outline": "none", "capitals": False},
    "keys that change under the pointer": {"input": "mouse", "hovers": True},
    "a typed letter that can hardly be seen": {"faint": "a"},
    "accents that come with the marks": {"adds_accents": True},
    "marks that come before the flip, and keys that follow it": {
        "animation": "colour, then flip",
        "reveal_s": 1.2,
        "inverts_keys": True,
        "size": 46,
    },
    "a word that its last letter submits": {"needs_enter": False, "refusal": "silent"},
    "a clock": {"decoration": "timer", "input": "box", "keyboard": False},
    "dropped, doubled and late keys": {"drops": 0.05, "doubles": 0.05, "lag_s": 0.3},
}


@pytest.mark.parametrize("traits", BEHAVIOURS.values(), ids=BEHAVIOURS)
def test_each_behaviour_is_met_and_reported_as_the_site_has_it(traits):
    match = play(Design(**traits))
    assert match.outcomes == ["won", "won"]
    assert "harm" not in match.screen.clicked
    for result, played in zip(match.results, match.rounds, strict=True):
        assert list(result.guesses) == played.guesses
        assert set(result.rejected) == set(played.refused)
        marks = [[row.marks for row in board] for board in result.boards]
        assert (
            marks[0]
            == [match.screen.game.marks(g, played.answers[0]) for g in played.guesses][
                : len(marks[0])
            ]
        )


@pytest.mark.parametrize("seed", range(46))
def test_drawn_sites_are_won_with_no_false_claim(seed):
    match = play(drawn(seed), games=1, pixels_only=seed >= 40)
    assert (match.outcomes, match.false_claims) == (["won"], 0)
    assert "harm" not in match.screen.clicked


RARE_MIXTURES = {
    "a spinner is no letter": 10074,
    "nor is one before a menu": 30124,
    "nor is a clock": 31073,
    "nor a key that loses its hover": 31143,
    "a slow reveal": 10082,
    "X is no cross": 90,
    "a dialog just before Enter": 20034,
    "a given letter on a site for the mouse": 20070,
    "a given l that reads as I": 20327,
    "a large dot is no given letter": 31303,
}


@pytest.mark.parametrize("seed", RARE_MIXTURES.values(), ids=RARE_MIXTURES)
def test_rare_mixtures_are_won(seed):
    assert play(drawn(seed), pixels_only=True).outcomes == ["won", "won"]


@pytest.mark.parametrize(("title", "is_sign"), [("Planetxle", True), ("Example", False)])
def test_a_coined_name_is_a_sign_of_a_game(title, is_sign):
    site = Site(WordSource(), 5, Profile("new"))
    assert has_sign(State(site, Page(np.zeros((90, 90, 3), np.uint8), title), 0, 0)) == is_sign


def test_a_letter_that_the_keys_cannot_type_is_clicked():
    match = play(Design(unkeyed="h", answers=("their",)), games=1, opener="their")
    assert match.outcomes == ["won"]
    assert set(match.screen.clicked) == {"key:h"}


def test_a_row_that_shows_up_late_takes_a_refusal_back():
    screen = SimulatedScreen(Design(input="box", keyboard=False, answers=("their",)))
    game, fates = screen.game, []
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
            fates.extend(each.verdict for each in event.state.game.attempts[1:2])

    game._judge = in_its_own_time
    match = play(None, 1, screen, [note], opener="jumpy")
    assert list(dict.fromkeys(fates)) == ["pending", "refused", "scored"]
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


def test_a_site_that_stops_answering_ends_the_game_in_time_with_a_reason():
    screen = SimulatedScreen(Design(answers=("their",), decoration="moving", keyboard=False))
    press = screen.press
    screen.press = lambda key: screen.game.round.guesses or press(key)
    (result,) = play(None, 1, screen, opener="mount").results
    assert result.outcome == "failed"
    assert "took no letter" in result.reason
    assert screen.clock.now_s() < screen.game.round.shown_s[0] + decide.STALL_S + 3


def test_a_loss_is_a_loss_though_the_next_game_starts_by_itself():
    screen = SimulatedScreen(Design(answers=("their",), next="auto", ending_s=0))
    screen.game.rows = 3
    screen.game.round.answers = ("jjjjj",)
    assert play(None, 1, screen).outcomes == ["lost"]


def test_a_last_row_with_a_yellow_tile_is_no_win_whatever_the_model_makes_of_it(monkeypatch):
    monkeypatch.setattr(decide, "MOST_REFUSALS", 4)
    screen = SimulatedScreen(Design(input="box", keyboard=False, answers=("their",)))
    marks = screen.game.marks
    screen.game.marks = lambda guess, answer: re.sub("^G", "Y", marks(guess, answer))
    assert play(None, 1, screen, opener="tulip").outcomes != ["won"]


def test_a_winning_row_whose_letters_blink_takes_no_letter(monkeypatch):
    screen, scored = SimulatedScreen(Design(palette="violet", answers=("their",))), Picture._scored

    def blinking(picture, *place):
        is_off = picture.game.is_over and picture.game.now_s % 0.6 < 0.3
        return scored(picture, *place)._replace(**{"text": ""} if is_off else {})

    monkeypatch.setattr(Picture, "_scored", blinking)
    monkeypatch.setattr(Picture, "_moment", lambda picture: picture.game.now_s)
    assert play(None, 1, screen, opener="mount").outcomes == ["won"]


def test_boards_that_a_banner_pushes_down_keep_their_rows(monkeypatch):
    shapes = Picture.shapes

    def pushed(picture):
        return tuple(s._replace(y=s.y + 200 * picture.game.is_over) for s in shapes(picture))

    monkeypatch.setattr(Picture, "shapes", pushed)
    match = play(Design(boards=4, size=32, gap=2, keyboard=False), 3)
    assert (match.outcomes, match.false_claims) == (["won"] * 3, 0)


def test_rows_that_move_between_the_frame_and_the_tree_keep_their_marks():
    screen = SimulatedScreen(Design(marking="unpainted", answers=("their",)))
    tree, pushed = screen.tab.tree, set()

    def ahead_of_the_frame():
        whole, count = tree(), len(screen.game.round.guesses)
        if count in pushed or len(screen.game.typed) < 5:
            return whole
        pushed.add(count)
        tops = sorted({each.box.y for each in whole.elements if each.kind == Kind.TILE})
        moved = (with_fields(e, box=e.box.moved(0, tops[0] - tops[1])) for e in whole.elements)
        return with_fields(whole, elements=tuple(moved))

    screen.tab.tree = ahead_of_the_frame
    (result,) = play(None, 1, screen, opening=("write", "ether")).results
    assert result.boards[0].marks == tuple(screen.game.marks(g, "their") for g in result.guesses)


def test_a_green_row_is_not_tried_with_backspace():
    match = play(Design(answers=("their",)), games=1, opener="their")
    last = max(at for at, action in enumerate(match.steps) if action.aim == "submit")
    assert match.outcomes == ["won"]
    assert not any("backspace" in action.keys for action in match.steps[last:])


def test_a_crash_before_the_first_word_costs_no_game():
    screen = SimulatedScreen(Design())
    press, crashes = screen.press, [BrowserGoneError("the browser has ended")]

    def crashes_once(key):
        if len(key) == 1 and key not in "kz" and crashes:
            raise crashes.pop()
        press(key)

    screen.press = crashes_once
    assert (play(None, 1, screen).outcomes, crashes) == (["won"], [])


def test_a_letter_that_is_dropped_twice_does_not_shorten_the_row():
    screen = SimulatedScreen(Design())
    press, drops = screen.press, [*"mounttt"]
    screen.press = lambda key: drops.remove(key) if key in drops else press(key)
    (result,) = play(None, 1, screen, opener="mount").results
    assert (result.outcome, result.guesses[0], result.rejected, drops) == ("won", "mount", (), [])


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


def test_a_loss_that_is_told_only_in_words_is_a_loss():
    screen = SimulatedScreen(Design(ending="words"))
    screen.game.rows, screen.game.round.answers = 3, ("jjjjj",)
    assert play(None, 1, screen).outcomes == ["lost"]


def test_game_over_is_no_loss_where_the_page_also_tells_of_a_win(monkeypatch):
    label = Picture.label
    monkeypatch.setattr(
        Picture,
        "label",
        lambda self, text, *rest: label(self, text.replace("You won", "Game over! You won"), *rest),
    )
    assert play(Design(ending="words"), games=1).outcomes == ["won"]


def test_words_show_no_win_for_a_guess_that_cannot_be_the_answer(monkeypatch):
    screen, words = SimulatedScreen(Design(ending="words", answers=("their",))), ["mount", "scale"]
    game, judge = screen.game, screen.game._judge

    def lets_the_second_win():
        game.round.answers = (game.typed,) if game.round.guesses else game.round.answers
        judge()

    game._judge = lets_the_second_win
    monkeypatch.setattr(Adviser, "prepare", lambda *_: None)
    monkeypatch.setattr(Player, "choose", lambda *_: Choice(words.pop(0), "as the test says"))
    assert (play(None, 1, screen).outcomes, game.round.is_won) == (["unconfirmed"], True)


def test_a_refusal_that_is_told_in_words_is_not_asked_for_again():
    match = play(Design(refuses=0.6, refusal="alert"), games=1)
    refused = match.rounds[0].refused
    assert len(refused) == len(set(refused)) > 0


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


@pytest.mark.parametrize("pixels_only", [False, True])
@pytest.mark.parametrize("seed", [10092, 40536])
def test_sites_that_once_misled_the_bot_get_no_false_claim(seed, pixels_only):
    match = play(drawn(seed), pixels_only=pixels_only)
    assert (match.outcomes, match.false_claims) == (["won", "won"], 0)


def test_words_that_cover_the_only_keys_show_a_win():
    match = play(Design(input="mouse", ending="words"), games=1)
    assert (match.outcomes, match.false_claims) == (["won"], 0)


def test_a_key_with_an_x_is_not_clicked_as_a_cross():
    match = play(Design(input="mouse", answers=("their",)), games=1, opener="their")
    assert (match.outcomes, "key:x" in match.screen.clicked) == (["won"], False)


def test_an_all_correct_row_that_contradicts_another_is_no_win_while_the_game_goes_on():
    screen = SimulatedScreen(Design(answers=("their",)))
    game, marks, lies = screen.game, screen.game.marks, {"mount": "BBBBY", "scale": "GGGGG"}
    game.marks = lambda guess, answer: lies.get(guess) or marks(guess, answer)
    match = play(None, 1, screen, opening=tuple(lies))
    assert match.results[0].guesses[:2] == tuple(lies)
    assert len(match.results[0].guesses) > 2
    assert not match.false_claims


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
