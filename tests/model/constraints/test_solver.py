import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autosolver.game.marks import Row
from autosolver.game.rules import Mode, Rule, broken_hint, fits, score
from autosolver.game.words.notation import parse_rows
from autosolver.model.constraints import solver
from autosolver.model.constraints.anagram import anagrams
from autosolver.model.constraints.solver import Scope, WordModel
from autosolver.model.constraints.wording import describe_board, describe_conflict
from autosolver.model.listing import fitting_mask
from autosolver.strategy.view import within_hints
from tests.model.support import SCORING, common, lexicon_of


@pytest.fixture(scope="module")
def shared_model():
    return WordModel(common())


@pytest.fixture
def model(shared_model):
    shared_model.new_game()
    return shared_model


def candidates(model, board, rule=Rule.STANDARD, scope=Scope.ALLOWED):
    return sorted(model.words(model.assumptions(board, rule, scope)))


def tiles(conflict):
    return [(claim.row, claim.column) for claim in conflict.claims]


@pytest.mark.parametrize(("guess", "answer", "standard", "naive"), SCORING)
def test_the_answer_stays_a_candidate(model, guess, answer, standard, naive):
    for rule, marks in ((Rule.STANDARD, standard), (Rule.NAIVE, naive)):
        assert answer in candidates(model, (Row(guess, marks),), rule)


def test_a_late_double_letter_stays_a_candidate(model):
    board = parse_rows("soare:GBBYY slier:GBBGG super:GBBGG shyer:GBBGG steer:GBGGG")
    assert candidates(model, board) == ["sneer"]


def test_grey_left_of_yellow_is_a_contradiction(model):
    conflict = model.least_conflict(parse_rows("speed:BBBYB"), Rule.STANDARD, Scope.ALLOWED)
    assert tiles(conflict) == [(0, 2), (0, 3)]
    assert describe_conflict(conflict).endswith("a grey E cannot stand left of a yellow E")


def test_a_contradiction_names_only_its_tiles(model):
    board = parse_rows("crane:GBBBB cloud:BBBBB")
    conflict = model.least_conflict(board, Rule.STANDARD, Scope.ALLOWED)
    assert tiles(conflict) == [(0, 0), (1, 0)]
    assert (conflict.rule, conflict.scope) == (Rule.AUTO, Scope.ANY)


def test_a_conflict_blames_the_narrowest_list_that_it_must():
    model = WordModel(lexicon_of("crane", "crate", "moist", answers=["crane"]))
    blamed = [
        model.least_conflict(parse_rows(text), Rule.STANDARD, Scope.ANSWERS).scope
        for text in ("crane:GGGBG", "crane:GGGGB")
    ]
    assert blamed == [Scope.ANSWERS, Scope.ALLOWED]


@pytest.mark.parametrize("first", ["abcdefghijk", "aabbccdefgh"])
def test_twelve_letters_do_not_fit_in_eleven_places(first):
    model = solver.LetterModel("abcdefghijklmnopqrstuvwxyz", 11)
    model._solver.set(max_conflicts=20_000)  # too few without the sum of the counts
    twelve = (Row(first, "YYYYYYBBBBB"), Row("lmnopqrstuv", "BBBBBYYYYYY"))
    eleven = (twelve[0], Row("lmnopqrstuv", "BBBBBBYYYYY"))
    assert not model.holds(model.assumptions(twelve, Rule.STANDARD))
    assert model.holds(model.assumptions(eleven, Rule.STANDARD))


def test_a_new_game_forgets_the_last(monkeypatch):
    monkeypatch.setattr(solver, "GAMES_PER_SOLVER", 2)
    model = WordModel(lexicon_of("crane", "crate", "moist"))
    for _ in range(3):
        model.new_game("c")
        model.rule_out("crane")
        assert candidates(model, ()) == ["crate"]
        assert model.conflict(parse_rows("moist:GGGGG"), Rule.STANDARD, Scope.ALLOWED)
        model.new_game()
        assert candidates(model, ()) == ["crane", "crate", "moist"]
        assert not model.conflict(parse_rows("moist:GGGGG"), Rule.STANDARD, Scope.ALLOWED)


@st.composite
def games(draw):
    """Any length, with letters that mean something to SMT-LIB, and a guess's letter in no word."""
    length = draw(st.integers(1, 11))
    word = st.text('ж(|;"', min_size=length, max_size=length)
    words = draw(st.lists(word, min_size=1, max_size=12, unique=True))
    rule = draw(st.sampled_from(Rule))
    guesses = draw(st.lists(st.text('ж(|;"7', min_size=length, max_size=length), max_size=2))
    any_marks = st.text("GYB", min_size=length, max_size=length)
    board = tuple(Row(g, draw(st.just(score(g, words[0], rule)) | any_marks)) for g in guesses)
    return lexicon_of(*words), board, rule


@settings(derandomize=True, database=None, deadline=None, max_examples=120)
@given(games())
def test_model_filter_and_reference_agree(game):
    lexicon, board, rule = game
    expected = [word for word in lexicon.words if all(fits(row, word, rule) for row in board)]
    assert candidates(WordModel(lexicon), board, rule) == expected
    assert [lexicon.words[i] for i in fitting_mask(lexicon, board, rule).nonzero()[0]] == expected
    for mode in Mode:
        legal = [not broken_hint(word, board, mode, rule) for word in lexicon.words]
        everything = np.arange(len(lexicon.words))
        assert within_hints(lexicon, everything, [board], mode, rule).tolist() == legal


def test_anagrams_count_letters():
    model = WordModel(lexicon_of("stale", "least", "tells", "steel", "sleet", "tests"))
    assert anagrams(model, "aelst") == ["least", "stale"]
    assert anagrams(model, "eelst") == ["sleet", "steel"]
    assert anagrams(model, "elsst") == anagrams(model, "qelst") == anagrams(model, "els") == []


def test_facts_in_words():
    assert describe_board(parse_rows("geese:BYBBG crane:BBBBG"), Rule.STANDARD) == (
        "letter 5 is E",
        "E occurs exactly twice, but not as letter 2 or 3",
        "there is no A, C, G, N, R or S",
    )


def test_naive_yellows_count_no_copies():
    facts = describe_board(parse_rows("speed:BBYYB"), Rule.NAIVE)
    assert "E occurs at least once, but not as letter 3 or 4" in facts
