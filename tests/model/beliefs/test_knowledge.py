import tomllib
from pathlib import Path

import pytest
import tomli_w

from autosolver.errors import InputError
from autosolver.game.rules import Mode, Rule
from autosolver.game.words.sources import WordSource
from autosolver.model.beliefs.acceptance import acceptance
from autosolver.model.beliefs.knowledge import MOST_WORDS, SiteKnowledge
from tests.model.support import english

STORED = Path(__file__).parents[3] / "fixtures" / "formats" / "site-knowledge-1.toml"


def test_round_trip_through_toml():
    knowledge = SiteKnowledge().with_verdict("señor", True).with_verdict('1+"=2', False)
    knowledge = knowledge.with_rule_evidence({Rule.STANDARD: 9}).with_tiles(20, 1)
    text = tomli_w.dumps(knowledge.to_table())
    assert SiteKnowledge.from_table(tomllib.loads(text)) == knowledge


def test_the_stored_example_opens():
    knowledge = SiteKnowledge.from_table(tomllib.loads(STORED.read_text(encoding="utf-8")))
    assert (knowledge.rule, knowledge.mode, knowledge.refused) == (
        Rule.NAIVE,
        Mode.HARD,
        ("salet",),
    )


def test_an_empty_table_is_a_new_site():
    assert SiteKnowledge.from_table({}) == SiteKnowledge()


@pytest.mark.parametrize(
    "table",
    [
        {"version": 2},
        {"rule_costs": 3},
        {"rule_costs": {"naive": "low"}},
        {"mode_costs": {"hard": float("nan")}},
        {"tiles": -100},
        {"tiles": 10**400},
        {"refused": "salet"},
        {"accepted": [1]},
        [],
    ],
)
def test_damage_is_reported(table):
    with pytest.raises(InputError, match="cannot be used"):
        SiteKnowledge.from_table(table)


def test_no_belief_outlasts_one_plain_disproof():
    knowledge = SiteKnowledge().with_rule_evidence({Rule.NAIVE: 1e6, Rule.AUTO: 1e6})
    assert knowledge.with_rule_evidence({Rule.STANDARD: knowledge.misread_cost}).rule == Rule.NAIVE


def test_word_lists_are_bounded():
    knowledge = SiteKnowledge(refused=tuple(map(str, range(MOST_WORDS)))).with_verdict("new", False)
    assert (len(knowledge.refused), knowledge.refused[-1]) == (MOST_WORDS, "new")


def test_a_changed_dictionary_is_learned_afresh():
    knowledge = SiteKnowledge(accepted=("a", "b", "c", "d"), refused=("x",))
    once = knowledge.with_verdict("a", False)
    assert (once.accepted, once.refused) == (("b", "c", "d"), ("x", "a"))
    thrice = once.with_verdict("b", False).with_verdict("c", False)
    assert (thrice.accepted, thrice.refused) == ((), ("c",))


def test_acceptance_follows_the_site():
    lexicon = english()
    by_commonness = [lexicon.words[index] for index in (-lexicon.commonness).argsort()]
    usual, rare = tuple(by_commonness[:10]), tuple(by_commonness[6000:6010])

    def chances(**verdicts):
        taken = acceptance(lexicon, SiteKnowledge(**verdicts))
        return [taken[lexicon.index[by_commonness[rank]]] for rank in (20, 6020)]

    assert min(chances(accepted=usual + rare)) > 0.9
    assert max(chances(refused=usual)) < 0.4
    common_chance, rare_chance = chances(accepted=usual, refused=rare)
    assert common_chance > 0.8 > 0.3 > rare_chance


def test_a_site_that_refuses_only_inflected_forms_is_not_expected_to_take_more():
    lexicon = WordSource().lexicon(5)
    knowledge = SiteKnowledge(
        accepted=("crane", "moist", "table"), refused=("words", "cakes", "rooms")
    )
    chances = acceptance(lexicon, knowledge)
    assert chances[lexicon.index["games"]] < 0.3 < 0.8 < chances[lexicon.index["house"]]
