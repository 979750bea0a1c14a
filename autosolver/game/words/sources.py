"""Where words come from: a built-in language, the user's own lists, or a site's."""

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
WELL_KNOWN_RANK = 3000
"""The rank, among the counted words of a length, of a word whose commonness is one half."""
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
        if length is None and (self.allowed or self.answers):
            counts = self._length_counts
            length = max(sorted(counts), key=lambda n: (counts[n], n == ENGLISH.usual_length))
        length = self.language.usual_length if length is None else length
        if length not in self._lexicons:
            self._lexicons[length] = self._make_lexicon(length)
        return self._lexicons[length]

    def lengths(self) -> tuple[int, ...]:
        """The lengths that can be played. Raises now whatever is wrong with a file or language."""
        require(self.language)
        is_given = self.lists().keys() & {"allowed", "answers"}
        return tuple(sorted(self._length_counts)) if is_given else self.language.lengths

    @cached_property
    def language(self) -> Language | Arithmetic:
        return language_of(self.lang)

    @cached_property
    def alphabet(self) -> str:
        """Every letter that a word of any length may hold."""
        if self.found:
            return self.found.lexicon.alphabet
        letters = set("".join([*self._folded["allowed"], *self._folded["answers"]]))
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
        return replace(ENGLISH, alphabet=ENGLISH.alphabet + letters).fold

    @property
    def origin(self) -> str:
        """Where the words come from, as a result names it."""
        return "site" if self.found else "given" if self.allowed or self.answers else "built-in"

    def words_in(self, words: Words) -> list[Word]:
        """The words of another list, once each, as the lexicon spells them."""
        return list(dict.fromkeys(map(self.fold, read_word_list(words, "ı" in self.alphabet))))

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
    def _listed(self) -> dict[str, Counts]:
        lists: dict[str, Counts] = {}
        for role in ROLES:
            letters = self.language.alphabet + "".join(map("".join, lists.values()))
            words = getattr(self, role)
            lists[role] = {} if words is None else read_word_list(words, is_turkic="ı" in letters)
        return lists

    @cached_property
    def _folded(self) -> dict[str, Counts]:
        """The lists as the lexicon spells them. Words that become one have their counts added."""
        lists: dict[str, Counts] = {role: {} for role in ROLES}
        for role, counts in self._listed.items():
            for word, count in zip(map(self.fold, counts), counts.values(), strict=True):
                earlier = lists[role].get(word)
                lists[role][word] = count if earlier is None else earlier + (count or 0)
        return lists

    @cached_property
    def _length_counts(self) -> Counter[int]:
        """How many of the user's words that can be the secret have each length."""
        allowed, name = self._folded["allowed"], _named(self.answers or self.allowed)
        counts = Counter(n for n in map(len, self._folded["answers"] or allowed) if n <= MAX_LENGTH)
        if not counts:
            raise InputError(f"{name} has no words of at most {MAX_LENGTH} letters")
        if allowed and not any(len(word) in counts for word in allowed):
            raise InputError(f"no word in {_named(self.allowed)} is as long as one in {name}")
        if (letters := len(self.alphabet)) > MAX_ALPHABET:
            raise InputError(f"the word lists use {letters} letters; the limit is {MAX_ALPHABET}")
        return counts

    def _make_lexicon(self, length: int) -> Lexicon:
        excluded = self._folded["excluded"]
        if self.found and length == self.found.lexicon.length:
            lexicon = self.found.lexicon.without_answers(excluded)
            return lexicon if len(lexicon.answers) else self.found.lexicon  # it must repeat one
        lexicon = self._chosen_words(length).without_answers(excluded)
        if not len(lexicon.answers):
            raise InputError(f"{_named(self.excluded)} leaves out every answer of {length} letters")
        listed = self._listed["allowed"] | self._listed["answers"]
        as_listed = {self.fold(word): word for word in listed if self.fold(word) not in listed}
        return replace(lexicon, fold=self.fold, as_listed=as_listed)

    def _chosen_words(self, length: int) -> Lexicon:
        """The words that the user's language and lists give."""
        if length not in self.lengths():
            words, lengths = self.answers or self.allowed, ", ".join(map(str, self.lengths()))
            name = _named(words) if words else f"the {self.language.name} lexicon"
            raise InputError(f"{name} has no words of {length} letters, only of {lengths}")
        allowed = _of_length(self._folded["allowed"], length, _named(self.allowed))
        answers = _of_length(self._folded["answers"], length, _named(self.answers))
        lexicon = Lexicon.of(_commonness(allowed))
        if length in self.language.lengths and not any(allowed.values()):
            known = built_in_lexicon(self.language, length)
            if not self.allowed:
                lexicon = known
            elif 2 * sum(word in known for word in allowed) > len(allowed):
                lexicon = lexicon.graded_like(known)
        return lexicon.with_answers(answers) if answers else lexicon


def _named(words: Words | None) -> str:
    return f"the word list {words}" if isinstance(words, Path) else "the list of words"


def _of_length(counts: Counts, length: int, name: str) -> Counts:
    """A list's words of one length. If those are most of it, a note tells of the others."""
    kept = {word: count for word, count in counts.items() if len(word) == length}
    if len(kept) > (most := MAX_LETTERS // length):
        raise InputError(f"{name} is over the limit of {most:,} words of {length} letters")
    if 0 < len(strays := [word for word in counts if word not in kept]) < len(kept):
        left_out = f"{len(strays):,} without {length} letters, such as {quoted(strays[0])}"
        note("%s has words that are left out: %s", name, left_out)
    return kept


def _commonness(counts: Counts) -> dict[Word, float]:
    """Commonness from any counts. It levels off: the first word is no likelier than the 500th."""
    if not (ranked := sorted(filter(None, counts.values()), reverse=True)):
        return dict.fromkeys(counts, 1.0)
    half = ranked[min(WELL_KNOWN_RANK, len(ranked) // 2)]
    shares = {word: (count or 0) / ((count or 0) + half) for word, count in counts.items()}
    return {word: max(share, LEAST_COMMONNESS) for word, share in shares.items()}


@lru_cache(maxsize=8)
def built_in(lang: str) -> WordSource:
    """A language's own words. Its lexicons are kept for whoever asks next."""
    return WordSource(lang)
