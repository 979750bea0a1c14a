"""`audit`: the choice of guesses, the verdicts, and the practice clone's rules."""

import pytest

import autosolver
from autosolver.game import rules
from autosolver.model.constraints.repeats import (
    SPARES,
    Repeat,
    Sample,
    is_credible,
    repeats_in,
    telling_guess,
    verdict,
)
from tests.bot.simulated.design import Design
from tests.bot.simulated.game import SCORERS
from tests.lab.support import run
from tests.model.support import common


def last_gets_the_yellow(guess, answer):
    return rules.score_standard(guess[::-1], answer[::-1])[::-1]


def samples(scorer, pairs):
    return [Sample(*pair, rules.score_standard(*pair), scorer(*pair)) for pair in pairs]


@pytest.mark.parametrize(
    ("scorer", "named"),
    [
        (rules.score_standard, "standard"),
        (rules.score_naive, "naive"),
        (rules.score_one_pass, "other"),
        (rules.score_one_yellow, "other"),
        (last_gets_the_yellow, "other"),
    ],
)
def test_a_rule_is_named_rightly_or_not_at_all(scorer, named):
    pairs = [(telling_guess(common(), "sheep", [each]), "sheep") for each in Repeat]
    assert verdict(samples(scorer, pairs)) == named
    for left_out in range(len(pairs)):
        assert verdict(samples(scorer, pairs[:left_out])) in (named, "unknown")


@pytest.mark.parametrize("answer", ["duvet", "sheep", "label"])
def test_z3_finds_a_guess_that_shows_as_many_cases_as_any(answer):
    most = max(len(repeats_in(word, answer) & SPARES) for word in common().words)
    assert len(repeats_in(telling_guess(common(), answer, SPARES), answer) & SPARES) == most


def test_an_answer_with_no_repeated_letter_cannot_show_two_yellows():
    assert telling_guess(common(), "duvet", [Repeat.TWO_YELLOWS]) is None


def test_a_misread_tile_is_no_counter_example():
    assert str(found := Sample("deter", "duvet", "GBYGB", "GYYGB")) == (
        "DETER against DUVET: expected GBYGB, got GYYGB"
    )
    assert (is_credible(found), is_credible(found._replace(seen="GBYGY"))) == (True, False)


ANSWERS = ("sheep", "label", "duvet", "array")


def assert_named(done, named, shown):
    """The rule is named, and each mismatch is a wrongly scored row that the site has shown."""
    (line,) = done.lines
    assert (line["rule"], done.code) == (named, int(named != "standard"))
    assert bool(line["mismatches"]) == (named != "standard")
    for each in line["mismatches"]:
        assert each["expected"] == rules.score(each["guess"], each["answer"]) != each["seen"]
        assert (each["guess"], each["seen"]) in shown


@pytest.mark.browser
def test_a_practice_clone_with_a_wrong_rule(server):
    done = run("audit", server.url(reveal=0, rule="naive", answers=",".join(ANSWERS)), "--json")
    shown = {row for game in server.games for row in zip(game.guesses, game.marks[0], strict=True)}
    assert_named(done, "naive", shown)


@pytest.mark.parametrize(
    ("scorer", "named"),
    [
        (rules.score_standard, "standard"),
        (rules.score_one_pass, "other"),
        (rules.score_one_yellow, "other"),
    ],
)
def test_each_other_rule(scorer, named, simulated, monkeypatch):
    monkeypatch.setitem(SCORERS, "audited", scorer)
    simulated.design = Design(lang="en", rule="audited", answers=ANSWERS)
    done = run("audit", "127.0.0.1:1", "--json")
    rounds = simulated.screen.game.rounds
    shown = {(word, scorer(word, *each.answers)) for each in rounds for word in each.guesses}
    assert_named(done, named, shown)


def test_what_was_not_ruled_out_leaves_the_rule_unknown(simulated):
    simulated.design = Design(lang="en", answers=("duvet",))
    found = autosolver.audit("http://127.0.0.1:1/", games=1)
    assert (found.rule, found.mismatches, found.games) == ("unknown", (), 1)
    assert "two yellow copies" in found.reason
