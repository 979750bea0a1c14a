import numpy as np
import pytest

from autosolver.game.words.sources import WordSource
from autosolver.lab.simulator import Host, simulate
from autosolver.model.beliefs.answers import next_draw
from autosolver.model.beliefs.knowledge import NEVER_FOUND, SiteKnowledge
from autosolver.strategy.player import Player
from tests.model.support import common, likeliest_first

LEXICON = WordSource().lexicon(5)
BY_WEIGHT = [LEXICON.words[at] for at in np.argsort(-LEXICON.weights)]
RARE = BY_WEIGHT[8000]


def chance(word, earlier):
    draw = next_draw(LEXICON, earlier)
    assert draw.chances.sum() == pytest.approx(1)
    return draw.chances[draw.lexicon.index[word]]


def test_rare_answers_make_rare_words_likelier_and_common_ones_do_not():
    rare, usual = BY_WEIGHT[7000:7004], BY_WEIGHT[:4]
    assert chance(RARE, rare) > 3 * chance(RARE, ()) > 6 * chance(RARE, usual)


@pytest.mark.parametrize("earlier", [("zubat", "ekans"), (NEVER_FOUND, NEVER_FOUND)])
def test_unlisted_answers_make_another_likelier(earlier):
    assert next_draw(LEXICON, earlier).unlisted > 4 * next_draw(LEXICON, ()).unlisted


def test_a_site_that_repeats_itself_is_expected_to():
    assert chance("apple", ("apple", "grape", "apple", "grape")) > 0.05
    assert chance(BY_WEIGHT[0], BY_WEIGHT[:100]) < 0.002


def test_a_name_that_was_once_the_answer_is_known_next_time():
    player = Player(common(), likeliest_first)
    first = simulate(player, Host(("aipom",), rows=None))
    player.forget(SiteKnowledge.from_table(player.knowledge.to_table()))
    second = simulate(player, Host(("aipom",), rows=None))
    assert player.knowledge.answers == ("aipom", "aipom")
    assert len(second.guesses) <= 3 < len(first.guesses)
