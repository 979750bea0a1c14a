"""What a page itself says of its words' language: by its keys, its title and its text.

Each result is a cost in nats for every candidate.
"""

import math
from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations

from autosolver.game.marks import BLANK
from autosolver.game.words.builtin.arithmetic import DIGITS, OPERATORS, POWER, Arithmetic
from autosolver.game.words.builtin.identify import title_costs, word_costs
from autosolver.game.words.builtin.languages import ENGLISH, LANGUAGES, Language
from autosolver.vision.page import Page
from autosolver.vision.wording import wording

Candidate = Language | Arithmetic
Costs = Mapping[Candidate, float]

MOST_TEXT_COST = 10.0
_ENGLISH_WORDS_COST = 2.5
"""Of a page in another language that has English words, or of the reverse."""
_RARE_SPELLING_COST = 1.5
_KEY_COST, _MOST_KEYS_COST = 2.5, 25.0
"""For each lacking letter, and for all that is wrong with the keys."""
_MOST_MISFIT = 0.5
"""For each key of a block. Beyond this in every alphabet, it is no keyboard."""
_HIDDEN_SIGNS = 1.5
"""The misfit of a keyboard that shows its operators only when one may come."""
_NUMBERS_TEXT_COST = 2.0


def _priors() -> dict[Candidate, float]:
    """Languages fall off by their rank among clones."""
    priors: dict[Candidate, float] = {DIGITS: 5.5}
    for rank, language in enumerate(LANGUAGES):
        cost = rank and 2.5 + math.log(rank + 1)
        priors |= {
            each: cost + _RARE_SPELLING_COST * (each != language) for each in language.spellings()
        }
    for count in range(1, len(OPERATORS) + 1):
        for operators in map("".join, combinations(OPERATORS, count)):
            for extra, cost in {"": 0, POWER: 1, BLANK: 1.5, POWER + BLANK: 2.5}.items():
                priors[Arithmetic(operators + extra)] = 5.0 + len(OPERATORS) - count + cost
    return priors


PRIORS = _priors()


def key_costs(page: Page | None) -> Costs:
    """By the on-screen keyboard, if there is one."""
    return page.once(key_costs, lambda: _key_costs(page)) if page else dict.fromkeys(PRIORS, 0.0)


def _key_costs(page: Page) -> Costs:
    shown = {each: each.alphabet.replace(BLANK, "") for each in PRIORS}
    for blocks in page.key_blocks():
        for block in sorted(blocks, key=lambda block: -len(block.lettered))[:2]:
            by_alphabet = {alphabet: block.misfit(alphabet) for alphabet in set(shown.values())}
            misfits = {each: by_alphabet[alphabet] for each, alphabet in shown.items()}
            if (least := min(misfits.values())) <= _MOST_MISFIT * len(block.lettered):
                for each in (each for each in PRIORS if isinstance(each, Arithmetic)):
                    misfits[each] = min(misfits[each], misfits[DIGITS] + _HIDDEN_SIGNS)
                return {
                    each: min(_KEY_COST * (misfit - least), _MOST_KEYS_COST)
                    for each, misfit in misfits.items()
                }
    return key_costs(None)


@lru_cache(maxsize=2)
def text_costs(
    title: str, is_counted: bool, pages: tuple[Page, ...] = (), messages: tuple[str, ...] = ()
) -> Costs:
    """By the title's letters and names; if `is_counted`, also by all the words."""
    costs = title_costs(title)
    if is_counted:
        texts = [
            title,
            *messages,
            *(text for page in pages for text in wording(page).texts(page.lines)),
        ]
        costs = {code: costs[code] + cost for code, cost in word_costs(texts).items()}
    least = min(costs.values())
    costs = {code: min(cost - least, MOST_TEXT_COST) for code, cost in costs.items()}
    own = min(LANGUAGES, key=lambda language: costs[language.code] + PRIORS[language])
    if own == ENGLISH:
        costs = {
            code: min(cost, costs[own.code] + _ENGLISH_WORDS_COST) for code, cost in costs.items()
        }
    else:
        costs[ENGLISH.code] = min(
            costs[ENGLISH.code], costs[own.code] + PRIORS[own] + _ENGLISH_WORDS_COST
        )
    for_numbers = costs[own.code] + PRIORS[own] + _NUMBERS_TEXT_COST * bool(title)
    return {each: costs.get(each.base, for_numbers) for each in PRIORS}
