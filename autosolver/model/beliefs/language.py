"""Which language a site is in, where its word list stays on its server.

Each piece of evidence gives every language a cost in nats, and the cheapest language is played.
"""

import math
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from autosolver.game.rules import Rule
from autosolver.game.words.builtin.identify import frequent_words, title_costs, word_costs
from autosolver.game.words.builtin.languages import ENGLISH, LANGUAGES, Language
from autosolver.game.words.builtin.lexicons import has_other_languages
from autosolver.game.words.lexicon import Lexicon
from autosolver.game.words.sources import built_in
from autosolver.model.beliefs.acceptance import surprise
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

Cost = Callable[[Language], float]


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
    evidence = _page_evidence(page, clues.won_in)
    floors = {each: sum(cost(each) for cost in evidence.values()) for each in _PRIORS}
    if has_other_languages():  # with English alone installed, a refusal is no reason to stop
        evidence |= _play_evidence(clues, tried={ENGLISH.code, current.code, *clues.given_up})
    best, least = current, sum(cost(current) for cost in evidence.values()) - _CHANGE_COST
    for rival in sorted(floors, key=floors.__getitem__):
        if floors[rival] < least and (total := sum(c(rival) for c in evidence.values())) < least:
            best, least = rival, total
    return best, max(evidence, key=lambda name: evidence[name](current) - evidence[name](best))


def _page_evidence(page: PageLanguage, won_in: str) -> dict[str, Cost]:
    """What each language costs before any word is played, under the name of what shows that."""
    keys, text = set(page.keys), _text_costs(page.title, page.texts)
    declared = page.declared.lower().partition("-")[0].replace(ENGLISH.code, "")
    untypable = set(page.untypable) - set(ENGLISH.alphabet)
    return {
        "what is usual": _PRIORS.__getitem__,
        "the last game that was won": lambda each: (
            _FORGOTTEN_COST * (won_in.partition("-")[0] not in ("", each.base))
            + _RESPELT_COST * (won_in not in ("", each.code))
        ),
        "its keys": lambda each: (
            _STRAY_KEY_COST * len(keys - set(each.alphabet))
            + _LACKING_KEY_COST * len(set(each.alphabet) - keys) * bool(keys)
        ),
        "the letters that it takes": lambda each: (
            _STRAY_LETTER_COST * len(set(page.taken) - set(each.alphabet))
            + _UNTYPABLE_COST * len(untypable & set(each.alphabet))
        ),
        "the language that it declares": lambda each: (
            _UNDECLARED_COST * (declared not in ("", each.base))
        ),
        "its words": lambda each: text[each.base],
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


def _play_evidence(clues: Clues, tried: set[str]) -> dict[str, Cost]:
    """What each language costs by the words played. Those not `tried` get a rough lexicon."""

    def words(language: Language, length: int) -> Lexicon:
        if language.code in tried and length in language.lengths:
            return built_in(language.code).lexicon(length)
        return frequent_words(language, length)

    @cache
    def by_verdicts(language: Language) -> float:
        commonness: dict[bool, list[float]] = {True: [], False: []}
        chance = 1 - _TAKES_ANYTHING
        for word, _, is_taken in clues.verdicts:
            if word in (lexicon := words(language, len(word))):
                commonness[is_taken].append(lexicon.commonness[lexicon.index[word]])
            else:
                chance *= _TAKES_FOREIGN_WORD if is_taken else 1 - _TAKES_FOREIGN_WORD
        chance *= math.exp(-surprise(commonness[True], commonness[False]))
        return -math.log(chance + _TAKES_ANYTHING * all(v.is_taken for v in clues.verdicts))

    @cache
    def by_marks(language: Language) -> float:
        lexicons = ((words(language, len(board[0].guess)), board) for board in clues.boards)
        return _UNLISTED_COST * sum(not fitting_mask(*pair, Rule.AUTO).any() for pair in lexicons)

    return {
        "the words that it takes and refuses": by_verdicts,
        "its marks": by_marks,
        "those given up": lambda each: (each.code not in tried) * len(clues.given_up),
    }
