"""Which language a site is in, where its word list stays on its server.

Costs are in nats. What is dear to find out, such as a rival's lexicon, is left until it could
change the answer.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from autosolver.bot.words.clues import Clues, Verdict
from autosolver.game.marks import Board
from autosolver.game.rules import Rule
from autosolver.game.words.builtin.identify import (
    frequent_words,
    is_plain_english,
    title_costs,
    word_costs,
)
from autosolver.game.words.builtin.languages import ENGLISH, LANGUAGES, Language
from autosolver.game.words.builtin.lexicons import has_other_languages
from autosolver.game.words.sources import built_in
from autosolver.model.beliefs.acceptance import surprise
from autosolver.model.listing import fitting_mask

_MARGIN = 0.5
_MOST_WARY = 3
"""Some rough list fits almost any rows. So each change adds a nat to the next, up to this."""
_FORGOTTEN_COST, _RESPELT_COST = 8.0, 1.5
"""Of another language than that of the last win, and of a rarer spelling."""
_STRAY_KEY_COST, _LACKING_KEY_COST, _UNTYPABLE_COST = 6.0, 2.5, 6.0
"""For each key that is no letter of a language, letter that has no key, and that is not taken."""
_UNDECLARED_COST = 6.0
"""Of another language than the page declares, unless that is English, which templates declare."""
_MOST_TEXT_COST, _ENGLISH_WORDS_COST = 10.0, 2.5
"""Of a language that the text is not in; and of English words under other text, or the reverse."""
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

_PRIORS = {
    spelling: (rank and 2.5 + math.log(rank + 1)) + _RESPELT_COST * (spelling != language)
    for rank, language in enumerate(LANGUAGES)
    for spelling in language.spellings()
}
"""Languages fall off by their rank among clones."""

Cost = Callable[[Language], float]


class Signs(NamedTuple):
    """What a page shows of its language."""

    title: str
    declared: str
    """The code that the page gives as its own."""
    keys: str
    """The letters on its keyboard."""
    taken: str
    untypable: str
    """The letters that the site has been seen to take, and not to."""
    texts: tuple[str, ...] = ()


def needs_text(clues: Clues, signs: Signs, current: Language) -> bool:
    """Whether the page's text is worth weighing, which takes a second.

    The first guess does not wait for that: in the wrong language it costs no more than a refusal.
    """
    if not (clues.verdicts and has_other_languages()):
        return False
    costs = {each: _verdicts_cost(clues.verdicts, each) for each in (*LANGUAGES[:2], current)}
    trouble = costs[current] + _rows_cost(clues.boards, current, False) - min(costs.values())
    is_troubled = trouble >= _TROUBLE_COST + _FORGOTTEN_COST * bool(clues.won_in)
    return (
        is_troubled or bool(clues.given_up) or not (clues.won_in or is_plain_english(signs.title))
    )


@lru_cache(maxsize=1)
def likeliest(clues: Clues, signs: Signs, current: Language) -> tuple[Language, str]:
    """The likeliest language, and what speaks most for it if it is not the current one."""
    evidence = _evidence(clues, signs)
    shown = {each: sum(cost(each) for cost in evidence.values()) for each in _PRIORS}
    evidence["the words that it takes and refuses"] = lambda each: _verdicts_cost(
        clues.verdicts, each
    )
    totals = {each: shown[each] + _verdicts_cost(clues.verdicts, each) for each in _PRIORS}
    rows = _rows_cost(clues.boards, current, is_rough=False)
    best, least = current, totals[current] + rows - _MARGIN
    for rival in sorted(totals, key=totals.__getitem__):
        if totals[rival] < least and (has_other_languages() or shown[rival] <= shown[ENGLISH]):
            is_rough = rival.code not in (ENGLISH.code, current.code, *clues.given_up)
            wariness = is_rough * min(len(clues.given_up), _MOST_WARY)
            total = totals[rival] + _rows_cost(clues.boards, rival, is_rough) + wariness
            best, least = min((best, least), (rival, total), key=lambda pair: pair[1])
    gains = {name: cost(current) - cost(best) for name, cost in evidence.items()}
    gains["its marks"] = rows - (least - totals[best])
    return best, max(gains, key=gains.__getitem__)


def _evidence(clues: Clues, signs: Signs) -> dict[str, Cost]:
    """What each language costs, under the name of what shows that."""
    keys, won_in, text = set(signs.keys), clues.won_in, _text_costs(signs.title, signs.texts)
    declared = signs.declared.lower().partition("-")[0].replace(ENGLISH.code, "")
    return {
        "what is usual": _PRIORS.__getitem__,
        "the last game that was won": lambda each: (
            bool(won_in)
            * (
                _FORGOTTEN_COST * (each.base != won_in.partition("-")[0])
                + _RESPELT_COST * (each.code != won_in)
            )
        ),
        "its keys": lambda each: (
            _STRAY_KEY_COST * len(keys - set(each.alphabet))
            + _LACKING_KEY_COST * len(set(each.alphabet) - keys) * bool(keys)
        ),
        "the letters that it takes": lambda each: (
            3 * _STRAY_KEY_COST * len(set(signs.taken) - set(each.alphabet))
            + _UNTYPABLE_COST
            * len(set(signs.untypable) & set(each.alphabet) - set(ENGLISH.alphabet))
        ),
        "the language that it declares": lambda each: (
            _UNDECLARED_COST * (declared not in ("", each.base))
        ),
        "its words": lambda each: text[each.base],
    }


@lru_cache(maxsize=2)
def _text_costs(title: str, texts: tuple[str, ...]) -> dict[str, float]:
    """Each language's cost by the title's letters and names, and by any words."""
    costs = title_costs(title)
    costs = (
        {code: costs[code] + cost for code, cost in word_costs([title, *texts]).items()}
        if texts
        else costs
    )
    least = min(costs.values())
    costs = {code: min(cost - least, _MOST_TEXT_COST) for code, cost in costs.items()}
    own = min(LANGUAGES, key=lambda language: costs[language.code] + _PRIORS[language])
    if own == ENGLISH:
        return {
            code: min(cost, costs[own.code] + _ENGLISH_WORDS_COST) for code, cost in costs.items()
        }
    english = min(costs[ENGLISH.code], costs[own.code] + _PRIORS[own] + _ENGLISH_WORDS_COST)
    return costs | {ENGLISH.code: english}


def _verdicts_cost(verdicts: tuple[Verdict, ...], candidate: Language) -> float:
    """What the words taken and refused cost a language.

    A word that was played as another language's is seldom one of this too.
    """
    own = [
        v
        for v in verdicts
        if v.lang.startswith(candidate.base) and not v.word.strip(candidate.alphabet)
    ]
    taken = [verdict.word for verdict in verdicts if verdict.is_taken and verdict not in own]
    refused = len(verdicts) - len(own) - len(taken)
    chance = (1 - _TAKES_FOREIGN_WORD) ** refused
    if refused > _REFUSALS_FOR_EACH * len(taken) and has_other_languages():
        taken = [word for word in taken if word not in frequent_words(candidate, len(word))]
    chance *= _TAKES_FOREIGN_WORD ** len(taken)
    chance *= math.exp(-_surprise(tuple(own)))
    anything = _TAKES_ANYTHING * all(verdict.is_taken for verdict in verdicts)
    return -math.log(anything + (1 - _TAKES_ANYTHING) * chance)


@lru_cache(maxsize=16)
def _surprise(verdicts: tuple[Verdict, ...]) -> float:
    """The cost of verdicts on a language's own words.

    A spelling that no lexicon lists is a surprise only if it is taken.
    """
    taken: list[float] = []
    refused: list[float] = []
    for word, lang, is_taken in verdicts:
        if word in (lexicon := built_in(lang).lexicon(len(word))):
            (taken if is_taken else refused).append(lexicon.commonness[lexicon.index[word]])
    unlisted = sum(verdict.is_taken for verdict in verdicts) - len(taken)
    return surprise(taken, refused) - unlisted * math.log(_TAKES_SPELLING)


def _rows_cost(boards: tuple[Board, ...], candidate: Language, is_rough: bool) -> float:
    costs = [_board_cost(board, candidate, is_rough) for board in boards]
    return (1 - _UNLISTED_AGAIN) * max(costs, default=0) + _UNLISTED_AGAIN * sum(costs)


@lru_cache(maxsize=256)
def _board_cost(board: Board, candidate: Language, is_rough: bool) -> float:
    """What a board costs: nothing if a common word fits. `is_rough`: use a quick lexicon."""
    length, fitting = len(board[0].guess), 0.0
    if length in candidate.lengths:
        lexicon = (
            frequent_words(candidate, length)
            if is_rough and has_other_languages()
            else built_in(candidate.code).lexicon(length)
        )
        fitting = np.sum(lexicon.commonness[fitting_mask(lexicon, board, Rule.AUTO)])
    return -math.log(min(fitting + _UNLISTED_SHARE, 1))
