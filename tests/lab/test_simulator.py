import numpy as np
import pytest

from autosolver.game.marks import Row
from autosolver.game.rules import (
    Mode,
    score_naive,
    score_one_pass,
    score_one_yellow,
    score_standard,
)
from autosolver.lab.simulator import GIVE_UP_REFUSALS, Host, Perception, simulate
from autosolver.model.evidence import sighting_of
from autosolver.strategy.player import Player
from autosolver.strategy.registry import load_strategy
from tests.model.support import common, lexicon_of, likeliest_first

SECRETS = ["dolly", "sneer", "taint", "close", "flood", "label", "chair", "those"]


@pytest.fixture(scope="module")
def shared_player():
    return Player(common(), load_strategy("weighted-entropy"), opener="slate", trust_list=True)


@pytest.fixture
def player(shared_player):
    shared_player.forget()
    return shared_player


@pytest.mark.parametrize("scorer", [score_standard, score_naive, score_one_pass, score_one_yellow])
def test_every_rule_is_won_on_a_first_visit(player, scorer):
    for secret in SECRETS:
        player.forget()
        game = simulate(player, Host((secret,), scorer))
        assert (game.won, game.claimed, game.guesses[-1]) == (True, True, secret)


@pytest.mark.parametrize(
    "perception", [Perception(one_misread_within=3), Perception(unknown_colours=True)]
)
def test_faulty_perception_still_wins(player, perception):
    rng = np.random.default_rng(0)
    assert all(simulate(player, Host((secret,)), perception, rng).won for secret in SECRETS)


@pytest.mark.parametrize("boards", [2, 4, 8])
def test_several_boards(player, boards):
    game = simulate(player, Host(tuple(SECRETS[:boards]), rows=boards + 5))
    assert (game.won, game.claimed) == (True, True)
    assert [board[-1].guess for board in game.boards] == SECRETS[:boards]


def test_several_boards_with_a_misread(player):
    assert simulate(player, Host(tuple(SECRETS[:4]), rows=9), Perception(one_misread_within=3)).won


def test_an_adversarial_host_is_cornered(player):
    game = simulate(player, Host(common().words, score_naive, rows=None, adversarial=True))
    assert game.won
    assert 4 <= len(game.guesses) <= 7
    assert all(score_naive(row.guess, game.guesses[-1]) == row.marks for row in game.boards[0])


def test_an_adversary_keeps_the_most_words_and_puts_off_the_win():
    host = Host(("ab", "ac", "ad"), adversarial=True)
    assert host.answer("ab", ["ab", "ac", "ad"]) == ("GB", ["ac", "ad"])
    assert host.answer("ac", ["ac", "ad"]) == ("GB", ["ad"])


def test_a_game_can_be_lost(player):
    game = simulate(player, Host(("dolly",), rows=1))
    assert (game.won, game.claimed, game.guesses) == (False, False, ("slate",))


def test_a_host_that_takes_nothing_ends_the_game():
    player = Player(lexicon_of(*common().words[:300]), likeliest_first)
    game = simulate(player, Host(("zzzzz",), accepts=()))
    assert (game.won, len(set(game.rejected))) == (False, GIVE_UP_REFUSALS)


def test_what_a_host_takes():
    host = Host(("crate",), mode=Mode.HARD, accepts={"crank", "cloud", "brace"}, given="c")
    boards = [(Row("crane", "GGGBG"),)]
    assert [host.takes(word, [()]) for word in ("crate", "crank", "craze", "brace")] == [1, 1, 0, 0]
    assert [host.takes(word, boards) for word in ("crate", "cloud")] == [True, False]


def test_perception_misreads_just_what_it_is_told_to():
    row, rng = Row("crane", "GYBBG"), np.random.default_rng(0)
    truth = np.array(sighting_of(row).colours)
    assert Perception().see(row, None, rng) == sighting_of(row)
    assert np.flatnonzero(truth != Perception().see(row, 3, rng).colours).tolist() == [3]
    assert (truth != Perception(misread_rate=1).see(row, None, rng).colours).all()
