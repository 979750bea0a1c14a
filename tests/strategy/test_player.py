import math
import random

import pytest

from autosolver.errors import InputError
from autosolver.game.rules import Mode, Rule, broken_hint, score_naive, score_one_pass
from autosolver.lab.simulator import Host, simulate
from autosolver.model.beliefs.knowledge import SiteKnowledge
from autosolver.model.evidence import PLAIN_COSTS, Sighting
from autosolver.strategy.player import Player
from autosolver.strategy.plugins import checked
from autosolver.strategy.registry import load_strategy
from tests.model.support import common, english, lexicon_of, likeliest_first, played

SECRETS = ["watch", "dolly", "sneer", "mound", "those", "flood", "power", "label", "right", "share"]


@pytest.fixture(scope="module")
def shared_player():
    return Player(common(), load_strategy("weighted-entropy"), opener="slate")


@pytest.fixture
def player(shared_player):
    shared_player.forget()
    shared_player.new_game()
    return shared_player


def play(player, secrets=SECRETS, **host):
    return [simulate(player, Host((secret,), **host)) for secret in secrets]


def next_guess(player, board=(), rows_left=3):
    return player.choose(player.assess([board], PLAIN_COSTS), rows_left).guess


def test_a_refused_word_costs_no_row_and_is_remembered(player):
    first, second = play(player, ["chair", "chair"], accepts=set(common().words) - {"slate"})
    assert first.won
    assert first.rejected == ("slate",)
    assert "slate" not in first.guesses
    assert second.rejected == ()


def test_refusing_the_last_fitting_word_needs_no_new_assessment(player):
    assessment = player.assess([played("chair", "slate", "crush")], PLAIN_COSTS)
    offered = []
    for _ in range(15):
        offered.append(player.choose(assessment, 4).guess)
        player.refused(offered[-1], assessment)
    assert offered[0] == "chair"
    assert len({*offered, "slate", "crush"}) == 17


def test_a_word_refused_in_an_earlier_game_is_the_last_resort(player):
    player.forget(SiteKnowledge(refused=("chair", "catch")))
    assert "catch" not in player.assess([played("match", "batch")], PLAIN_COSTS).likeliest[0]
    assert play(player, ["chair"])[0].won
    assert player.knowledge.refused == ("catch",)


@pytest.mark.parametrize(
    ("scorer", "rule"), [(score_naive, Rule.NAIVE), (score_one_pass, Rule.AUTO)]
)
def test_the_rule_is_learned_and_unlearned(player, scorer, rule):
    def show(**scoring):
        player.new_game()
        board = played("close", "swish", "geese", "sassy", "close", **scoring)
        player.finish(player.assess([board], PLAIN_COSTS), won=True)

    show(scorer=scorer)
    assert player.knowledge.rule == rule
    for _ in range(8):
        show()
    assert player.knowledge.rule == Rule.STANDARD


def test_finish_takes_the_last_row_of_a_won_game_as_correct(player):
    board = (Sighting("slate", (7,) * 5),)
    assert player.finish(player.assess([board], {}), won=True).meanings == {7: "G"}


def test_a_lost_game_teaches_nothing_of_the_rule(player):
    player.finish(player.assess([played("dolly", "lolly", scorer=score_naive)], PLAIN_COSTS), False)
    assert player.knowledge == SiteKnowledge()


@pytest.mark.parametrize("mode", [Mode.HARD, Mode.ULTRA_HARD])
def test_a_mode_that_is_given_is_obeyed(mode):
    player = Player(common(), load_strategy("weighted-entropy"), mode=mode, opener="slate")
    for game in play(player):
        board = game.boards[0]
        assert not any(broken_hint(row.guess, board[:at], mode) for at, row in enumerate(board))


def test_hard_mode_is_inferred_and_its_refusals_are_not_blamed_on_the_words(player):
    games = play(player, mode=Mode.HARD, rows=8)
    assert all(game.won for game in games)
    assert 0 < sum(len(game.rejected) for game in games) <= 5
    assert player.knowledge.mode_costs[Mode.HARD] < 1
    assert player.knowledge.refused == ()


def test_ultra_hard_mode_is_inferred(player):
    player.forget(SiteKnowledge(accepted=common().words[:20]))
    assessment = player.assess([played("mound", "slate")], PLAIN_COSTS)
    for word in ("house", "water", "light"):  # hard mode allows them: no hint was revealed
        player.refused(word, assessment)
    assert player.mode == Mode.ULTRA_HARD


def test_a_mistaken_hard_mode_does_not_last(player):
    assessment = player.assess([played("share", "slate")], PLAIN_COSTS)
    for word in ("round", "pinch", "world"):
        player.refused(word, assessment)
    assert player.mode == Mode.HARD
    play(player)
    assert player.mode == Mode.NORMAL


def test_a_small_dictionary_is_soon_respected():
    lexicon = english()
    accepts = {word for word, c in zip(lexicon.words, lexicon.commonness, strict=True) if c > 0.5}
    player = Player(lexicon, load_strategy("weighted-entropy"), opener="slate")
    games = play(player, common().words[::50], accepts=accepts)
    assert all(game.won for game in games)
    assert sum(len(game.rejected) for game in games[20:]) <= 4


@pytest.mark.parametrize("accepts", [None, frozenset(common().words)])
def test_an_unlisted_answer_is_spelled(player, accepts):
    assert all(game.won for game in play(player, ["trand", "snarp"], accepts=accepts, rows=8))


def test_given_letters_start_every_guess(player):
    (game,) = play(player, ["mound"], given="m")
    assert (game.won, game.rejected) == (True, ())


def test_a_given_letter_that_starts_no_word_is_spelled_on_from():
    player = Player(lexicon_of("abc", "bca"), likeliest_first)
    player.new_game("c")
    assert next_guess(player).startswith("c")


def test_a_given_letter_outside_the_alphabet_is_ignored(player):
    player.new_game("ж")
    assert next_guess(player) == "slate"


def test_any_alphabet():
    sums = [f"{a}+{b}={a + b}" for a in range(10) for b in range(10 - a)]
    games = play(Player(lexicon_of(*sums), likeliest_first), sums[::7], accepts=set(sums), rows=10)
    assert all(game.won and game.claimed for game in games)


def test_the_opener_is_worked_out_once_unless_it_is_random():
    asked = []

    def counted(view):
        asked.append(view)
        return view.candidates[0]

    steady = Player(common(), counted)
    assert len({next_guess(steady) for _ in range(3)}) == len(asked) == 1
    chancy = Player(common(), load_strategy("random"), seed=0)
    assert len({next_guess(chancy) for _ in range(3)}) == 3


def test_bad_input():
    lexicon = lexicon_of("crane", "slate")
    with pytest.raises(InputError, match="5 letters"):
        Player(lexicon, likeliest_first, opener="cat")
    with pytest.raises(InputError, match="not an allowed word"):
        next_guess(Player(lexicon, checked(lambda view: "zzzzz", "mine")))


@pytest.mark.parametrize("seed", range(6))
def test_any_sightings_at_all_leave_a_new_guess(seed):
    """Random colours, doubts and costs, words in no list, boards of any height."""
    rng = random.Random(seed)
    lexicon = lexicon_of(*rng.sample(common().words, 60))
    player = Player(lexicon, likeliest_first, mode=rng.choice(list(Mode)))
    colours, costs = range(rng.randint(1, 7)), [0.0, 1.0, 30.0, math.inf, -2.0]
    palette = {colour: {mark: rng.choice(costs) for mark in "GYB"} for colour in colours}
    guesses = rng.choices([*lexicon.words[:3], "qqqqq", "éclat"], k=3)

    def sighting(guess):
        doubts = tuple({rng.randrange(9): rng.choice(costs)} for _ in guess)
        return Sighting(guess, tuple(rng.choices(colours, k=5)), doubts)

    boards = [
        tuple(map(sighting, guesses[:rows])) for rows in (3, rng.randrange(4))[: 1 + seed % 2]
    ]
    assessment = player.assess(boards, palette, going_on=True)
    guess = player.choose(assessment, 2).guess
    assert (len(guess), guess in guesses, assessment.solved) == (5, False, False)
    assert all(isinstance(text, str) for text in assessment.notes + assessment.facts)
    player.finish(assessment, won=True)
    assert SiteKnowledge.from_table(player.knowledge.to_table()).rule == player.knowledge.rule
