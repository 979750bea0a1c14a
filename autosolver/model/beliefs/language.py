"""Which language a site is in, where its word list stays on its server.

Each piece of evidence gives every language a cost in nats, and the cheapest language is played.
"""

import math
from functools import lru_cache
from typing import NamedTuple

from autosolver.game.rules import Rule
from autosolver.game.words.builtin.identify import frequent_words, title_costs, word_costs
from autosolver.game.words.builtin.languages import ENGLISH, LANGUAGES, Language
from autosolver.game.words.builtin.lexicons import has_other_languages
from autosolver.game.words.lexicon import Lexicon
from autosolver.game.words.sources import built_in
from autosolver.model.beliefs.acceptance import verdicts_cost
from autosolver.model.beliefs.clues import Clues
from autosolver.model.listing import fitting_mask

_CHANGE_COST = 0.5
"""The cost of leaving the current language."""
_FORGOTTEN_COST, _RESPELT_COST = 8.0, 1.5
"""The costs of another language than that of the last win, and of a rarer spelling."""
_STRAY_KEY_COST, _LACKING_KEY_COST = 6.0, 2.5
"""The costs of a key that is no letter of a language, and of a letter that has no key."""
_STRAY_LETTER_COST, _UNTYPABLE_COST = 18.0, 6.0
"""The costs of a letter that the site takes and a language lacks, and of the reverse."""
_UNDECLARED_COST = 6.0
"""The cost of another language than the page declares. English is free, as templates declare it."""
_MOST_TEXT_COST, _ENGLISH_WORDS_COST = 10.0, 2.5
"""The costs of a language that the text is not in, and of mixing English with another."""
_UNLISTED_COST = 6.0
"""The cost of a board that none of a language's words fits."""
_TAKES_ANYTHING, _TAKES_FOREIGN_WORD = 0.25, 0.08
"""The share of sites with no dictionary, and the share of foreign words that the others take."""

_PRIORS = {
    spelling: (rank and 2.5 + math.log(rank + 1)) + _RESPELT_COST * (spelling != language)
    for rank, language in enumerate(LANGUAGES)
    for spelling in language.spellings()
}
"""Each language's cost before any evidence, which grows with its rank among clones."""

Evidence = dict[str, float]
"""The costs of one language, each under the name of what shows it."""


class PageLanguage(NamedTuple):
    """What a page shows of its language."""

    title: str
    declared: str
    """The code that the page gives as its own."""
    keys: str
    """The letters on its keyboard."""
    taken: str
    """The letters that the site has been seen to take."""
    untypable: str
    """The letters that the site has been seen to ignore."""
    texts: tuple[str, ...] = ()


def likeliest(clues: Clues, page: PageLanguage, current: Language) -> tuple[Language, str]:
    """The likeliest language, and what speaks most for it if it is not the current one.

    Words are slow to load, so a rival's are consulted only if the page leaves it a chance.
    """
    tried = {ENGLISH.code, current.code, *clues.given_up}

    def all_evidence(language: Language) -> Evidence:
        # With English alone installed, a refusal is no reason to stop.
        by_play = _play_evidence(language, clues, tried) if has_other_languages() else {}
        return _page_evidence(language, page, clues.won_in) | by_play

    floors = {each: sum(_page_evidence(each, page, clues.won_in).values()) for each in _PRIORS}
    own = all_evidence(current)
    best, best_costs, least = current, own, sum(own.values()) - _CHANGE_COST
    for rival in sorted(floors, key=floors.__getitem__):
        if floors[rival] < least and sum((costs := all_evidence(rival)).values()) < least:
            best, best_costs, least = rival, costs, sum(costs.values())
    return best, max(own, key=lambda name: own[name] - best_costs[name])


def _page_evidence(language: Language, page: PageLanguage, won_in: str) -> Evidence:
    """What a language costs before any word is played."""
    letters, keys = set(language.alphabet), set(page.keys)
    declared = page.declared.lower().partition("-")[0].replace(ENGLISH.code, "")
    return {
        "what is usual": _PRIORS[language],
        "the last game that was won": (
            _FORGOTTEN_COST * (won_in.partition("-")[0] not in ("", language.base))
            + _RESPELT_COST * (won_in not in ("", language.code))
        ),
        "its keys": (
            _STRAY_KEY_COST * len(keys - letters)
            + _LACKING_KEY_COST * len(letters - keys) * bool(keys)
        ),
        "the letters that it takes": (
            _STRAY_LETTER_COST * len(set(page.taken) - letters)
            + _UNTYPABLE_COST * len(letters & set(page.untypable) - set(ENGLISH.alphabet))
        ),
        "the language that it declares": _UNDECLARED_COST * (declared not in ("", language.base)),
        "its words": _text_costs(page.title, page.texts)[language.base],
    }


@lru_cache(maxsize=4)
def _text_costs(title: str, texts: tuple[str, ...]) -> dict[str, float]:
    """Each language's cost by the title's letters and names, and by the words of any texts."""
    by_words = word_costs([title, *texts] if texts else [])
    costs = {code: cost + by_words[code] for code, cost in title_costs(title).items()}
    least = min(costs.values())
    costs = {code: min(cost - least, _MOST_TEXT_COST) for code, cost in costs.items()}
    own = min(LANGUAGES, key=lambda language: costs[language.code] + _PRIORS[language])
    mixed = costs[own.code] + _PRIORS[own] + _ENGLISH_WORDS_COST
    others = costs if own == ENGLISH else [ENGLISH.code]
    return costs | {code: min(costs[code], mixed) for code in others}


def _play_evidence(language: Language, clues: Clues, tried: set[str]) -> Evidence:
    """What a language costs by the words played. One that was not `tried` gets a rough lexicon."""

    def words(length: int) -> Lexicon:
        if language.code in tried and length in language.lengths:
            return built_in(language.code).lexicon(length)
        return frequent_words(language, length)

    commonness: dict[bool, list[float]] = {True: [], False: []}
    chance = 1 - _TAKES_ANYTHING
    for word, _, is_taken in clues.verdicts:
        if word in (lexicon := words(len(word))):
            commonness[is_taken].append(lexicon.commonness[lexicon.index[word]])
        else:
            chance *= _TAKES_FOREIGN_WORD if is_taken else 1 - _TAKES_FOREIGN_WORD
    chance *= math.exp(-verdicts_cost(commonness[True], commonness[False]))
    chance += _TAKES_ANYTHING * all(verdict.is_taken for verdict in clues.verdicts)
    masks = (fitting_mask(words(len(board[0].guess)), board, Rule.AUTO) for board in clues.boards)
    return {
        "the words that it takes and refuses": -math.log(chance),
        "its marks": _UNLISTED_COST * sum(not mask.any() for mask in masks),
        "those given up": (language.code not in tried) * len(clues.given_up),
    }
