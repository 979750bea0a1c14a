"""Where words come from: a built-in language, the user's own lists, or both."""

import os
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from pathlib import Path

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.words.builtin.arithmetic import Arithmetic
from autosolver.game.words.builtin.languages import ENGLISH, Language, language_of
from autosolver.game.words.builtin.lexicons import built_in_lexicon, require
from autosolver.game.words.lexicon import MAX_ALPHABET, MAX_LENGTH, Lexicon
from autosolver.game.words.lists.reader import Counts, Words, read_word_list
from autosolver.game.words.site.dictionary import Dictionary
from autosolver.game.words.text import as_word, note, quoted

ROLES = ("allowed", "answers", "excluded")
USUAL_LENGTH = 5
WELL_KNOWN_WORDS = 3000
"""In a list with counts, the word of this rank among its length has a commonness of one half."""
LEAST_COMMONNESS = 0.001
MAX_LETTERS = 2_500_000
"""The most letters in all the words of one length. Z3 needs up to about 400 bytes for each."""


@dataclass(frozen=True)
class WordSource:
    """The words of a game, as a lexicon for each length. A file is read once, when first needed."""

    lang: str = "en"
    allowed: Words | None = None
    answers: Words | None = None
    excluded: Words | None = None
    """Past answers, which are still allowed."""
    found: Dictionary | None = None
    """A site's own words, which take the place of the language's at their length."""

    def __post_init__(self) -> None:
        for role in ROLES:  # a source is compared and hashed, and an iterator can be read only once
            if (words := getattr(self, role)) is not None:
                is_file = isinstance(words, str | os.PathLike)
                object.__setattr__(self, role, Path(words) if is_file else tuple(words))

    def lexicon(self, length: int | None = None) -> Lexicon:
        """The words of one length: by default five, or the commonest length of a user's list."""
        length = self._usual_length() if length is None else length
        if length not in self._lexicons:
            if self.found and length == self.found.lexicon.length:
                self._lexicons[length] = (
                    self.found.lexicon.without_answers(self.words_in(self.excluded))
                    if self.excluded
                    else self.found.lexicon
                )
                return self._lexicons[length]
            if length not in self.lengths():
                lengths = ", ".join(map(str, self.lengths()))
                raise InputError(
                    f"{self._name} has no words of {length} letters, only of {lengths}"
                )
            self._lexicons[length] = self._build(length)
        return self._lexicons[length]

    def lengths(self) -> tuple[int, ...]:
        """The lengths that can be played. Raises now whatever is wrong with a file or language."""
        require(self.language)
        self.lists()
        return (
            tuple(sorted(self._length_counts))
            if self.allowed or self.answers
            else self.language.lengths
        )

    @cached_property
    def alphabet(self) -> str:
        """Every letter that a word of any length may hold."""
        if self.found:
            return self.found.lexicon.alphabet
        letters = set("".join([*self._allowed, *self._answers]))
        return "".join(sorted(letters if self.allowed else letters | set(self.language.alphabet)))

    @cached_property
    def fold(self) -> Callable[[str], Word]:
        """Spells a word as the lexicon does: in lower case, less the accents that sites drop."""
        if self.found:
            return replace(ENGLISH, alphabet=self.alphabet).fold
        if self.language != ENGLISH:
            return self.language.fold
        letters = "".join({*"".join([*self._listed["allowed"], *self._listed["answers"]])})
        if self.allowed:  # English is only the default, and the list may be in any language
            return partial(as_word, is_turkic="ı" in letters)
        return partial(ENGLISH.fold, keep=letters)

    def words_in(self, words: Words) -> list[Word]:
        """The words of another list, once each, as the lexicon spells them."""
        return list(self._folded(read_word_list(words, "ı" in self.alphabet)))

    @property
    def origin(self) -> str:
        """Where the words come from, as a result names it."""
        return "site" if self.found else "given" if self.allowed or self.answers else "built-in"

    def in_language(self, lang: str) -> "WordSource":
        """The source of another language, with the same lists of the user's."""
        return replace(self, lang=lang, found=None) if self.lists() else built_in(lang)

    def lists(self) -> dict[str, Counts]:
        """The user's own lists as they were read, under the names of their fields."""
        return {role: counts for role, counts in self._listed.items() if counts}

    @cached_property
    def _lexicons(self) -> dict[int, Lexicon]:
        return {}

    @cached_property
    def language(self) -> Language | Arithmetic:
        return language_of(self.lang)

    @cached_property
    def _listed(self) -> dict[str, Counts]:
        lists: dict[str, Counts] = {}
        for role in ROLES:
            letters = self.language.alphabet + "".join(map("".join, lists.values()))
            words = getattr(self, role)
            lists[role] = {} if words is None else read_word_list(words, is_turkic="ı" in letters)
        return lists

    @cached_property
    def _allowed(self) -> Counts:
        return self._folded(self._listed["allowed"])

    @cached_property
    def _answers(self) -> Counts:
        return self._folded(self._listed["answers"])

    def _folded(self, counts: Counts) -> Counts:
        """A list as the lexicon spells it. Words that become one have their counts added up."""
        folded: Counts = {}
        for word, count in zip(map(self.fold, counts), counts.values(), strict=True):
            earlier = folded.get(word)
            folded[word] = count if earlier is None else earlier + (count or 0)
        return folded

    @property
    def _name(self) -> str:
        words = self.answers or self.allowed
        return _named(words) if words else f"the {self.language.name} lexicon"

    @cached_property
    def _length_counts(self) -> Counter[int]:
        """How many of the words that can be the secret have each length."""
        allowed = self._allowed
        counts = Counter(len(word) for word in self._answers or allowed if len(word) <= MAX_LENGTH)
        if not counts:
            raise InputError(f"{self._name} has no words of at most {MAX_LENGTH} letters")
        if allowed and not any(len(word) in counts for word in allowed):
            raise InputError(f"no word in {_named(self.allowed)} is as long as one in {self._name}")
        if len(self.alphabet) > MAX_ALPHABET:
            raise InputError(
                f"the word lists use {len(self.alphabet)} letters; the limit is {MAX_ALPHABET}"
            )
        return counts

    def _usual_length(self) -> int:
        if not (self.allowed or self.answers):
            return self.language.usual_length
        counts = self._length_counts
        return max(sorted(counts), key=lambda length: (counts[length], length == USUAL_LENGTH))

    def _build(self, length: int) -> Lexicon:
        for words, counts in ((self.allowed, self._allowed), (self.answers, self._answers)):
            if (count := len(_of_length(counts, length))) > (most := MAX_LETTERS // length):
                raise InputError(
                    f"{_named(words)} is over the limit of {most:,} words of {length} letters"
                )
            if strays := [
                word for word in counts if len(word) != length and count > len(counts) / 2
            ]:
                left_out = f"{len(strays):,} without {length} letters, such as {quoted(strays[0])}"
                note("%s has words that are left out: %s", _named(words), left_out)
        if self.allowed:
            lexicon = self._weigh_allowed(length)
        else:
            lexicon = (
                built_in_lexicon(self.language, length)
                if length in self.language.lengths
                else Lexicon.of({})
            )
        if self.answers:
            lexicon = lexicon.with_answers(_of_length(self._answers, length))
        if self.excluded:
            lexicon = lexicon.without_answers(self._folded(self._listed["excluded"]))
        if not len(lexicon.answers):
            raise InputError(f"{_named(self.excluded)} leaves out every answer of {length} letters")
        listed = self._listed["allowed"] | self._listed["answers"]
        as_listed = {self.fold(word): word for word in listed if self.fold(word) not in listed}
        return replace(lexicon, fold=self.fold, as_listed=as_listed)

    def _weigh_allowed(self, length: int) -> Lexicon:
        """The allowed words, weighed by their counts, or by the language if they are in it."""
        counts = _of_length(self._allowed, length)
        if any(counts.values()):
            return Lexicon.of(_commonness(counts))
        plain = Lexicon.of(dict.fromkeys(counts, 1.0))
        if length not in self.language.lengths:
            return plain
        known = built_in_lexicon(self.language, length)
        is_in_language = 2 * sum(word in known for word in counts) > len(counts)
        return plain.graded_like(known) if is_in_language else plain


def _named(words: Words | None) -> str:
    return f"the word list {words}" if isinstance(words, Path) else "the list of words"


def _of_length(counts: Counts, length: int) -> Counts:
    return {word: count for word, count in counts.items() if len(word) == length}


def _commonness(counts: Counts) -> dict[Word, float]:
    """Commonness from counts. It levels off: the first word is no likelier than the 500th."""
    ranked = sorted(filter(None, counts.values()), reverse=True)
    half = ranked[min(WELL_KNOWN_WORDS, len(ranked) // 2)]
    shares = {word: (count or 0) / ((count or 0) + half) for word, count in counts.items()}
    return {word: max(share, LEAST_COMMONNESS) for word, share in shares.items()}


@lru_cache(maxsize=8)
def built_in(lang: str) -> WordSource:
    """A language's own words. Its lexicons are kept for whoever asks next."""
    return WordSource(lang)
