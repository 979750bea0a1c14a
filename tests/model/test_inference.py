import itertools
import math

import numpy as np
import pytest

from autosolver.game.marks import MARKS, Row
from autosolver.game.rules import Rule, fits, score_naive
from autosolver.model import repair
from autosolver.model.beliefs.knowledge import SiteKnowledge
from autosolver.model.chances import reading_costs
from autosolver.model.evidence import PLAIN_COSTS, Place, Sighting
from autosolver.model.inference import Inference
from tests.model.support import (
    GREEN,
    GREY,
    SCORING,
    YELLOW,
    common,
    english,
    lexicon_of,
    played,
    recoloured,
    seen,
)

NEW = 7
"""A colour that no palette knows."""


@pytest.fixture(scope="module")
def assess():
    inference = Inference(common())

    def assess(*boards, costs=PLAIN_COSTS, knowledge=None, **known):
        inference.new_game()
        return inference.assess(boards, costs, knowledge or SiteKnowledge(), **known)

    return assess


def words(assessment):
    return {assessment.lexicon.words[i] for i in assessment.weighing.boards[0].indexes}


def marks(assessment, board=0):
    return [row.marks for row in assessment.boards[board]]


def test_plain_rows_are_taken_as_they_look(assess):
    result = assess(played("chair", "slate", "crush"))
    assert marks(result) == ["BBGBB", "GYBBY"]
    assert (result.suspects, result.notes, result.maybe_solved) == ((), (), False)
    assert result.likeliest == (("chair", "charm"),)
    assert "letter 3 is A" in result.facts


def test_rows_that_no_word_fits_are_not_explained_by_calling_every_colour_absent(assess):
    rows = "raise:BYBYY knelt:BYGYB alens:YGGYY slean:YGGGG lsnea:YYYYY nleas:YGGGY"
    costs = {
        colour: {m: min(c, 12.0) for m, c in table.items()} for colour, table in PLAIN_COSTS.items()
    }
    assert marks(assess(seen(rows), costs=costs))[1] == "BYGYB"


@pytest.mark.parametrize(
    ("row", "answer"),
    [(f"{guess}:{marks}", answer) for guess, answer, *both in SCORING for marks in both]
    + [("ditty:BYYBB", "taint"), ("swish:YBBGB", "close")],
)
def test_the_answer_survives_every_rule(assess, row, answer):
    assert answer in words(assess(seen(row)))


def test_the_naive_rule_is_inferred(assess):
    result = assess(played("dolly", "lolly", "llama", scorer=score_naive))
    assert result.rule == Rule.NAIVE
    assert any("naive" in note for note in result.notes)


def test_a_rule_that_is_neither_is_inferred(assess):
    result = assess(seen("speed:BBBYB"))
    assert (result.rule, marks(result)) == (Rule.AUTO, ["BBBYB"])


def test_a_rule_that_was_given_is_kept():
    result = Inference(common(), Rule.STANDARD).assess(
        (seen("speed:BBBYB"),), PLAIN_COSTS, SiteKnowledge()
    )
    assert result.rule == Rule.STANDARD
    assert marks(result) != ["BBBYB"]


def test_a_misread_tile_is_suspected_and_repaired(assess):
    board = recoloured(played("chair", "crush", "cabin", "champ"), 0, 0, GREY)
    result = assess(board)
    assert Place(0, 0, 0) in result.suspects
    assert marks(result)[0] == "GYBBY"
    assert "tile 1 of CRUSH (row 1) looked absent but is taken as correct" in result.notes
    assert result.likeliest[0][0] == "chair"


@pytest.mark.parametrize(("row", "other", "taken"), [(0, GREY, "BB"), (1, GREEN, "GG")])
def test_the_doubtful_tile_is_the_one_repaired(assess, row, other, taken):
    board = list(seen("crane:GBBBB cloud:BBBBB"))
    board[row] = board[row]._replace(doubts=({other: 1.0}, {}, {}, {}, {}))
    assert "".join(row[0] for row in marks(assess(tuple(board)))) == taken


def test_words_of_every_cheap_repair_stay_candidates(assess):
    assert {"chick", "fifth"} <= words(assess(seen("crane:GBBBB cloud:BBBBB")))


@pytest.mark.parametrize("seed", range(8))
def test_the_repair_is_the_cheapest(seed):
    """Against trying every word."""
    rng = np.random.default_rng(seed)
    lexicon = lexicon_of(*common().words[::8])
    answer, *guesses = rng.choice(lexicon.words, 4, replace=False).tolist()
    board = played(answer, *guesses)
    for _ in range(2):
        board = recoloured(board, rng.integers(3), rng.integers(5), int(rng.integers(3)))
    misreading = SiteKnowledge(tiles=100, misreads=20)
    inference = Inference(lexicon, Rule.STANDARD, trust_list=True)
    result = inference.assess((board,), PLAIN_COSTS, misreading, going_on=True)

    tiles = [result.case.tile_costs(0, row, dict(enumerate(MARKS))) for row in board]

    def cost(word):
        rows = zip(tiles, played(word, *guesses), strict=True)
        return sum(costs[range(5), row.colours].sum() for costs, row in rows)

    least = min(cost(word) for word in lexicon.words if word not in guesses)
    assert result.explanation.cost == pytest.approx(least)


@pytest.mark.parametrize(
    ("rows", "answer"),
    [
        ("grave:BBYBG acute:GBBBG blins:BYBBB ample:GBYGG", "apple"),
        ("raise:BBBGY thegn:YBGBB quest:BGGGG luest:BGGGG", "guest"),
    ],
)
def test_a_fault_in_a_sites_scoring_is_likelier_than_a_made_up_answer(rows, answer):
    result = Inference(english()).assess((seen(rows),), PLAIN_COSTS, SiteKnowledge())
    assert result.likeliest[0][0] == answer


@pytest.mark.parametrize("guess", ["geese", "llama", "crane"])
def test_costs_under_an_unknown_rule_are_the_least_that_the_two_facts_allow(guess):
    tiles = np.random.default_rng(0).random((5, 3))
    for answer in ("those", "label", "ember", "local"):
        patterns = map("".join, itertools.product(MARKS, repeat=5))
        allowed = (p for p in patterns if fits(Row(guess, p), answer, Rule.AUTO))
        least = min(sum(tiles[at, MARKS.index(m)] for at, m in enumerate(p)) for p in allowed)
        naive = np.array([[MARKS.index(mark) for mark in score_naive(guess, answer)]])
        assert reading_costs(guess, naive, tiles, Rule.AUTO)[0] == pytest.approx(least)


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
def test_unknown_colours_are_worked_out(assess, order):
    rows = played("chair", "slate", "crush", "cabin")
    board = tuple(Sighting(row.guess, tuple(order[c] for c in row.colours)) for row in rows)
    assert assess(board, costs={}).meanings == dict(zip(order, MARKS, strict=True))


def test_rows_overrule_a_wrong_palette(assess):
    swapped = {GREEN: PLAIN_COSTS[YELLOW], YELLOW: PLAIN_COSTS[GREEN], GREY: PLAIN_COSTS[GREY]}
    result = assess(played("chair", "crush", "cabin", "champ", "hairy"), costs=swapped)
    assert result.meanings == {GREEN: "G", YELLOW: "Y", GREY: "B"}


def test_a_green_row_is_a_win(assess):
    assert assess(played("slate", "slate")).solved
    assert assess(played("chair", "slate", "chair")).solved


def test_a_win_with_an_unlisted_word_is_a_win(assess):
    assert assess(played("blorg", "slate", "blorg")).solved


def test_a_first_row_of_one_unknown_colour_is_no_win(assess):
    result = assess((Sighting("slate", (NEW,) * 5),))
    assert not result.solved
    assert marks(result) == ["BBBBB"]


def test_a_new_colour_that_can_only_be_a_win_is_not_claimed(assess):
    result = assess((*played("chair", "crush", "cabin"), Sighting("chair", (NEW,) * 5)))
    assert (result.solved, result.looks_solved, result.maybe_solved) == (False, False, True)


def test_an_unknown_colour_that_other_rows_explain_is_a_win(assess):
    assert assess(played("chair", "slate", "crush", "cabin", "chair"), costs={}).solved


def test_a_doubtful_tile_withholds_the_claim(assess):
    row = Sighting("batch", (GREEN,) * 5, ({GREY: 1.0}, {}, {}, {}, {}))
    result = assess((*played("batch", "slate"), row))
    assert (result.solved, result.maybe_solved) == (False, True)


def test_a_site_that_misleads_gets_no_quick_claim(assess):
    board = played("catch", "slate", "catch")
    result = assess(board, knowledge=SiteKnowledge(tiles=400, misreads=5))
    assert (result.solved, result.looks_solved) == (False, True)


def test_four_greens_of_an_unlisted_answer_are_no_win(assess):
    result = assess(played("chaiz", "slate", "chair", "chain"))
    assert not result.looks_solved
    assert (marks(result)[-1], result.candidates) == ("GGGGB", (0,))


def test_a_game_that_goes_on_is_not_won(assess):
    result = assess(played("catch", "slate", "catch"), going_on=True)
    assert not (result.solved or result.maybe_solved or result.looks_solved)
    assert "match" in words(result)
    assert "catch" not in words(result)


def test_every_board_must_be_won(assess):
    first = played("slate", "slate")
    halfway = assess(first, played("chair", "slate", "crush"))
    assert (halfway.maybe_solved, halfway.open_boards, halfway.candidates) == (False, (1,), (0, 2))
    assert assess(first, played("chair", "slate", "crush", "chair")).solved


def test_a_board_that_stopped_was_won_despite_a_misread(assess):
    first = recoloured(played("crush", "slate", "crush"), 1, 2, YELLOW)
    result = assess(first, played("chair", "slate", "crush", "cabin"))
    assert (marks(result)[-1], result.open_boards) == ("GGGGG", (1,))


def test_answers_are_widened_to_allowed_words():
    inference = Inference(lexicon_of("emoji", "crate", answers=["crate"]))
    result = inference.assess((seen("crane:BBBBY"),), PLAIN_COSTS, SiteKnowledge())
    assert result.likeliest == (("emoji",),)
    assert any("all allowed words" in note for note in result.notes)


def test_a_search_that_is_given_up_still_leaves_candidates(assess, monkeypatch):
    monkeypatch.setattr(repair, "MOST_STEPS", 1)
    result = assess(seen("crane:GBBBB cloud:BBBBB chair:GGGGG"))
    assert result.explanation.cost == math.inf
    assert not result.solved
    assert result.notes
    assert words(result)


def test_gibberish_after_a_misread_is_not_spelt(assess):
    board = recoloured(played("chair", "moist", "crush", "chain"), 2, 1, GREY)
    result = assess(board, going_on=True)
    assert not result.explanation.boards[0].unlisted
    assert "chair" in words(result)
