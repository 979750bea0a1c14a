import pytest

from autosolver.game.rules import Rule, fits
from autosolver.game.words.notation import parse_rows
from autosolver.model.constraints.spelling import Speller
from tests.model.support import common, lexicon_of


@pytest.fixture(scope="module")
def speller():
    return Speller(lexicon_of(*(word for word in common().words if word != "stand")))


def test_a_missing_word_is_among_the_first_spellings(speller):
    board = parse_rows("slate:GBGYB brink:BBBGB")
    spellings = speller.spellings(board, Rule.STANDARD)
    assert "stand" in list(spellings)[:10]
    assert spellings["stand"] > 20 * spellings["stanq"]
    assert all(fits(row, word) for word in spellings for row in board)
    assert sum(spellings.values()) == pytest.approx(1)


def test_unpronounceable_spellings_come_when_no_others_fit(speller):
    assert len(speller.spellings(parse_rows("zxqvk:GGGGB"), Rule.STANDARD)) == 25


def test_given_letters_and_exclusions_hold_for_one_call_only(speller):
    board = parse_rows("brand:BBGGG")
    first = speller.spellings(board, Rule.STANDARD, "s", excluded=["stand"])
    assert {word[0] for word in first} == {"s"}
    assert "stand" not in first
    assert "stand" in speller.spellings(board, Rule.STANDARD)


def test_nothing_fits_a_contradiction(speller):
    assert speller.spellings(parse_rows("speed:BBBYB"), Rule.STANDARD) == {}


def test_words_shorter_than_a_run():
    spellings = Speller(lexicon_of("ab", "bc")).spellings(parse_rows("ab:GB"), Rule.STANDARD)
    assert set(spellings) == {"aa", "ac"}
