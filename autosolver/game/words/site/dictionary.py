"""A site's dictionary: the lists that it is believed to play with, as a lexicon."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from autosolver.game.words.builtin.identify import frequent_words, is_english, language_of_words
from autosolver.game.words.builtin.languages import ENGLISH, Language
from autosolver.game.words.builtin.lexicons import built_in_lexicon
from autosolver.game.words.lexicon import Lexicon, Weights
from autosolver.game.words.site.entries import WordList, as_word_list

_USUAL_ANSWERS_SHARE, _MOST_ANSWERS_SHARE = 0.6, 0.9
"""The most of all words that a list of answers has: as a rule, and if its words are commoner."""
_USUAL_ANSWERS = 300
"""The size of a full list of answers. A shorter one counts for less: it may hold banned words."""
_LEAST_OTHER_CHANCE = 0.03
"""The least chance that the secret is in no list of answers, but among the other words."""
_UNLISTED_CHANCE = 0.3
"""The chance that the secret is in none of the lists, once they have proved partial."""
_EVEN_SHARE = 0.4
"""The share of sites that draw from a list evenly. The others prefer its common words."""
_MOST_CHOSEN_WORDS = 2500
"""The most words of a list that someone picked, and so whose words are all well known."""
_RARE_COMMONNESS = 0.05
"""The commonness of a word that is not among a language's frequent ones."""


@dataclass(frozen=True)
class Dictionary:
    """Lists of one length and language, longest first. Any of their words may be guessed."""

    lists: tuple[WordList, ...]
    widened_by: Language | None = None
    """The language whose built-in words are added, if the lists have proved partial."""

    def widened(self) -> Self:
        """A copy with the built-in words of its language too, or of English if it has none."""
        return replace(self, widened_by=self.language or ENGLISH)

    @cached_property
    def words(self) -> WordList:
        return as_word_list(word for words in self.lists for word in words)

    @cached_property
    def answer_lists(self) -> tuple[WordList, ...]:
        """The lists that may hold the answers: those of commoner words, or else the short ones."""
        graded, total = self._graded, len(self.words)
        parts = [words for words in self.lists if len(words) <= _MOST_ANSWERS_SHARE * total]
        mean = graded.commonness.mean()
        common = [part for part in parts if graded.commonness[_places(graded, part)].mean() > mean]
        return tuple(common or (p for p in parts if len(p) <= _USUAL_ANSWERS_SHARE * total))

    @cached_property
    def language(self) -> Language | None:
        """The built-in language that the words are in, if any."""
        return language_of_words(self.words)

    @cached_property
    def lexicon(self) -> Lexicon:
        """The words, each weighted by its chance of being drawn from one of the lists."""
        graded = self._graded
        shares = {words: min(len(words) / _USUAL_ANSWERS, 1) for words in self.answer_lists}
        shares[self.words] = max(1 - sum(shares.values()), _LEAST_OTHER_CHANCE)
        chances = np.sum([share * _draw(graded, words) for words, share in shares.items()], axis=0)
        lexicon = replace(graded, weights=chances / chances.max())
        return _widened(lexicon, self.widened_by) if self.widened_by else lexicon

    @cached_property
    def _graded(self) -> Lexicon:
        """The words with their commonness. Another language than English is slow to find out."""
        plain = Lexicon(self.words, np.ones(len(self.words)), np.ones(len(self.words)))
        if is_english(self.words):
            return plain.graded_like(built_in_lexicon(ENGLISH, plain.length))
        if len(self.words) <= _MOST_CHOSEN_WORDS or not self.language:
            return plain
        frequent = frequent_words(self.language, plain.length)
        commonness = np.where([word in frequent for word in self.words], 1.0, _RARE_COMMONNESS)
        return Lexicon(self.words, commonness, commonness)

    def __str__(self) -> str:
        answers = len({word for words in self.answer_lists for word in words})
        likely = f", {answers:,} of them likely answers" * (0 < answers < len(self.words))
        added = f", and the {self.widened_by.name} lexicon" if self.widened_by else ""
        return f"the site's own list of {len(self.words):,} words{likely}{added}"


def _places(lexicon: Lexicon, words: WordList) -> list[int]:
    return [lexicon.index[word] for word in words]


def _draw(graded: Lexicon, words: WordList) -> Weights:
    """For each word of a lexicon, its chance of being drawn from a list of some of them."""
    even = np.zeros(len(graded.words))
    even[_places(graded, words)] = 1 / len(words)
    common = even * graded.weights
    chances: Weights = _EVEN_SHARE * even + (1 - _EVEN_SHARE) * common / common.sum()
    return chances


def _widened(lexicon: Lexicon, language: Language) -> Lexicon:
    """A site's lexicon with a language's other words. Its own are sure to be taken."""
    both = built_in_lexicon(language, lexicon.length).allowing(lexicon.words)
    own, commonness = _places(both, lexicon.words), both.commonness.copy()
    commonness[own] = 1
    weights = _UNLISTED_CHANCE * both.weights / both.weights.sum()
    weights[own] += (1 - _UNLISTED_CHANCE) * lexicon.weights / lexicon.weights.sum()
    return Lexicon(both.words, commonness, weights / weights.max())
