"""What is claimed as a win or a loss, on simulated sites that mislead."""

import re

import pytest
from msgspec.structs import replace as with_fields

from autosolver.bot.adviser import Adviser
from autosolver.bot.policy import decide
from autosolver.strategy.player import Choice, Player
from autosolver.vision.live.elements import Kind
from tests.bot.simulated.design import Design, drawn
from tests.bot.simulated.drawing import Picture
from tests.bot.simulated.screen import SimulatedScreen, play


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


@pytest.mark.parametrize("pixels_only", [False, True])
@pytest.mark.parametrize("seed", [10092, 40536])
def test_sites_that_once_misled_the_bot_get_no_false_claim(seed, pixels_only):
    match = play(drawn(seed), pixels_only=pixels_only)
    assert (match.outcomes, match.false_claims) == (["won", "won"], 0)


def test_words_that_cover_the_only_keys_show_a_win():
    match = play(Design(input="mouse", ending="words"), games=1)
    assert (match.outcomes, match.false_claims) == (["won"], 0)


def test_an_all_correct_row_that_contradicts_another_is_no_win_while_the_game_goes_on():
    screen = SimulatedScreen(Design(answers=("their",)))
    game, marks, lies = screen.game, screen.game.marks, {"mount": "BBBBY", "scale": "GGGGG"}
    game.marks = lambda guess, answer: lies.get(guess) or marks(guess, answer)
    match = play(None, 1, screen, opening=tuple(lies))
    assert match.results[0].guesses[:2] == tuple(lies)
    assert len(match.results[0].guesses) > 2
    assert not match.false_claims
