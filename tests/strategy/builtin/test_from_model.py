from autosolver.game.rules import Rule, fits
from autosolver.lab.simulator import Host, Perception, simulate
from autosolver.model.constraints.solver import WordModel
from autosolver.strategy.advice.question import Question
from autosolver.strategy.builtin.from_model import from_model
from autosolver.strategy.player import Player
from tests.model.support import common, lexicon_of

SECRETS = common().words[::200]


def play(secrets, perception=None):
    player = Player(common(), from_model, rule=Rule.STANDARD, trust_list=True)
    return {secret: simulate(player, Host((secret,), rows=12), perception) for secret in secrets}


def test_every_guess_fits_the_rows_before_it():
    for game in play(SECRETS).values():
        board = game.boards[0]
        assert game.won
        assert all(fits(row, later.guess) for at, later in enumerate(board) for row in board[:at])


def test_a_game_does_not_depend_on_those_before_it():
    assert play(SECRETS) == play(SECRETS[::-1])


def test_it_goes_on_when_a_tile_was_misread():
    assert all(game.won for game in play(SECRETS[:4], Perception(one_misread_within=2)).values())


def test_the_guess_is_the_word_of_the_model(monkeypatch):
    monkeypatch.setattr(WordModel, "word", lambda model, names: "moist")
    assert (
        Question(lexicon_of("crane", "crate", "moist"), ((),)).advise(from_model).guess == "moist"
    )
