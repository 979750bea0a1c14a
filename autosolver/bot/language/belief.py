"""Weighing the clues, and changing language when another has become likelier.

Costs are in nats. What is dear to find out, a page's text or a rival's lexicon, is left until it
could change the answer.
"""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from autosolver.bot.actions import Assume
from autosolver.bot.language.clues import Clues, Verdict
from autosolver.bot.language.page_costs import (
    MOST_TEXT_COST,
    PRIORS,
    Candidate,
    key_costs,
    text_costs,
)
from autosolver.bot.state import State
from autosolver.game.marks import BLANK, Board
from autosolver.game.rules import Rule
from autosolver.game.words.builtin.arithmetic import Arithmetic
from autosolver.game.words.builtin.identify import frequent_words, is_plain_english
from autosolver.game.words.builtin.languages import ENGLISH, LATIN, Language, language_of
from autosolver.game.words.builtin.lexicons import has_other_languages
from autosolver.game.words.sources import built_in
from autosolver.model.beliefs.acceptance import surprise
from autosolver.model.listing import fitting_mask

_MARGIN = 0.5
_MOST_CHANGES = 40
_MOST_WARY = 3
"""Some rough list fits almost any rows. So each change adds a nat to the next, up to this."""
_FORGOTTEN_COST, _RESPELT_COST = 8.0, 1.5
"""Of another language than that of the last win, and of another spelling."""
_UNKNOWN_LETTER_COST, _UNTAKEN_LETTER_COST = 15.0, 6.0
_FIXED_SIGN_BLANK = -2.0
"""Where `=` has a fixed place, a short result most likely leaves a tile blank."""
_TAKES_ANYTHING, _TAKES_FOREIGN_WORD = 0.25, 0.08
"""The share of sites with no dictionary; and for the others, that of words which they share."""
_TAKES_SPELLING = 0.3
"""The chance that a site with a dictionary has a likely spelling which the lexicon lacks."""
_UNLISTED_SHARE = 0.002
"""Stands for the chance that no word of the right language fits a board. It is set low, since a
word of another language that does fit is as good a guess as any spelling."""
_UNLISTED_AGAIN = 0.4
"""What further such boards count for: the site may have a theme."""
_REFUSALS_FOR_EACH = 4
"""With so many for each word taken, it is worth seeing whether those are a rival's words too."""
_TROUBLE_COST = 2.5

Evidence = dict[str, dict[Candidate, float]]
"""Costs, under the name of what shows them."""


def reconsider(state: State, boards: tuple[Board, ...] = ()) -> Assume | None:
    """A change to the likeliest language. None if it is the present one, or the user chose it."""
    clues, game = state.site.clues, state.game
    if (
        not (clues and clues.page and (game or clues.page.grids))
        or len(clues.given_up) >= _MOST_CHANGES
    ):
        return None
    clues = clues.with_game(game, boards) if game else clues
    return _change(clues, state.site.source.language, game.layout.length if game else None)


@lru_cache(maxsize=1)
def _change(clues: Clues, current: Candidate, length: int | None) -> Assume | None:
    verdicts = {each: _verdicts_cost(clues.verdicts, each) for each in PRIORS}
    rows = _rows_cost(clues.boards, current, is_rough=False)
    is_troubled = verdicts[current] + rows - min(
        verdicts.values()
    ) >= _TROUBLE_COST + _FORGOTTEN_COST * bool(clues.remembered)
    evidence = {"the words that it takes and refuses": verdicts, **_evidence(clues)}
    evidence["its words"] = _text(clues, evidence, is_troubled)
    totals = {each: sum(costs[each] for costs in evidence.values()) for each in PRIORS}
    best, least = current, totals[current] + rows - _MARGIN
    for rival in _rivals(totals, evidence, length):
        if totals[rival] >= least:
            break
        is_rough = rival.code not in (ENGLISH.code, current.code, *clues.given_up)
        total = totals[rival] + _rows_cost(clues.boards, rival, is_rough)
        if (total := total + is_rough * min(len(clues.given_up), _MOST_WARY)) < least:
            best, least = rival, total
    if best == current:
        return None
    gains = {name: costs[current] - costs[best] for name, costs in evidence.items()}
    gains["its marks"] = rows - (least - totals[best])
    return Assume(lang=best.code, reason=f"by {max(gains, key=gains.__getitem__)}")


def _evidence(clues: Clues) -> Evidence:
    known = language_of(clues.remembered) if clues.remembered else None
    return {
        "what is usual": {
            each: cost if clues.asked in ("", each.base) else math.inf
            for each, cost in PRIORS.items()
        },
        "the last game that was won": {
            each: _FORGOTTEN_COST * (each.base != known.base) + _RESPELT_COST * (each != known)
            if known
            else 0.0
            for each in PRIORS
        },
        "its keys": dict(key_costs(clues.page)),
        "the letters that it takes": {each: _letters_cost(clues, each.alphabet) for each in PRIORS},
    }


def _letters_cost(clues: Clues, alphabet: str) -> float:
    return (
        _UNKNOWN_LETTER_COST * len(set(clues.taken + clues.signs) - set(alphabet))
        + _UNTAKEN_LETTER_COST * len(set(clues.untaken) & set(alphabet))
        + _FIXED_SIGN_BLANK * ("=" in clues.signs and BLANK in alphabet)
    )


def _text(clues: Clues, evidence: Evidence, is_troubled: bool) -> dict[Candidate, float]:
    """A page is read only if its title leaves a doubt which Latin letters could settle.

    The first guess does not wait for that: in the wrong language it costs no more than a refusal.
    """
    assert clues.page
    title = clues.page.title
    is_doubted = bool(clues.verdicts) and (
        is_troubled or bool(clues.given_up) or not (clues.remembered or is_plain_english(title))
    )
    totals = {each: sum(costs[each] for costs in evidence.values()) for each in PRIORS}
    near = (each for each in PRIORS if totals[each] < min(totals.values()) + MOST_TEXT_COST)
    is_open = len({each.base for each in near if each.alphabet.startswith(LATIN)}) > 1
    pages = (
        tuple(filter(None, (clues.page, clues.front)))
        if is_doubted and is_open and has_other_languages()
        else ()
    )
    return dict(text_costs(title, is_doubted, pages, clues.messages))


def _rivals(
    totals: dict[Candidate, float], evidence: Evidence, length: int | None
) -> Iterator[Candidate]:
    """Likeliest first. Without their extra, only languages that the page itself speaks for."""
    shown = [
        evidence[name]
        for name in ("what is usual", "its keys", "its words", "the letters that it takes")
    ]
    for each in sorted(totals, key=totals.__getitem__):
        is_at_hand = isinstance(each, Arithmetic) or has_other_languages()
        is_shown = sum(costs[each] for costs in shown) <= sum(costs[ENGLISH] for costs in shown)
        if (is_at_hand or is_shown) and (length is None or length in each.lengths):
            yield each


def _verdicts_cost(verdicts: tuple[Verdict, ...], candidate: Candidate) -> float:
    """A word that was played as another language is seldom one of this too."""
    own = [
        v
        for v in verdicts
        if v.lang.startswith(candidate.base) and not v.word.strip(candidate.alphabet)
    ]
    taken = [verdict.word for verdict in verdicts if verdict.is_taken and verdict not in own]
    refused = len(verdicts) - len(own) - len(taken)
    chance = (1 - _TAKES_FOREIGN_WORD) ** refused
    if (
        refused > _REFUSALS_FOR_EACH * len(taken)
        and isinstance(candidate, Language)
        and has_other_languages()
    ):
        taken = [word for word in taken if word not in frequent_words(candidate, len(word))]
    chance *= _TAKES_FOREIGN_WORD ** len(taken)
    chance *= math.exp(-_surprise(tuple(own)))
    anything = _TAKES_ANYTHING * all(verdict.is_taken for verdict in verdicts)
    return -math.log(anything + (1 - _TAKES_ANYTHING) * chance)


@lru_cache(maxsize=16)
def _surprise(verdicts: tuple[Verdict, ...]) -> float:
    """A spelling that no lexicon lists is a surprise only if it is taken."""
    taken: list[float] = []
    refused: list[float] = []
    for word, lang, is_taken in verdicts:
        if word in (lexicon := built_in(lang).lexicon(len(word))):
            (taken if is_taken else refused).append(lexicon.commonness[lexicon.index[word]])
    unlisted = sum(verdict.is_taken for verdict in verdicts) - len(taken)
    return surprise(taken, refused) - unlisted * math.log(_TAKES_SPELLING)


def _rows_cost(boards: tuple[Board, ...], candidate: Candidate, is_rough: bool) -> float:
    costs = [_board_cost(board, candidate, is_rough) for board in boards]
    return (1 - _UNLISTED_AGAIN) * max(costs, default=0) + _UNLISTED_AGAIN * sum(costs)


@lru_cache(maxsize=256)
def _board_cost(board: Board, candidate: Candidate, is_rough: bool) -> float:
    """Nothing if a common word fits the rows. `is_rough`: the lexicon is not worth making yet."""
    length, fitting = len(board[0].guess), 0.0
    if length in candidate.lengths:
        lexicon = (
            frequent_words(candidate, length)
            if is_rough and isinstance(candidate, Language) and has_other_languages()
            else built_in(candidate.code).lexicon(length)
        )
        fitting = lexicon.is_sample + np.sum(
            lexicon.commonness[fitting_mask(lexicon, board, Rule.AUTO)]
        )
    return -math.log(min(fitting + _UNLISTED_SHARE, 1))
