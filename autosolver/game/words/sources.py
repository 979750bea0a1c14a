"""Where words come from: a built-in language, the user's own lists, or both."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.words.builtin.arithmetic import Arithmetic
from autosolver.game.words.builtin.languages import Language, language_of
from autosolver.game.words.builtin.lexicons import built_in_lexicon, require
from autosolver.game.words.lexicon import MAX_ALPHABET, MAX_LENGTH, Lexicon
from autosolver.game.words.lists.reader import Counts, read_word_list
from autosolver.game.words.text import as_word

USUAL_LENGTH = 5
WELL_KNOWN_WORDS = 3000
"""In a list with counts, the word of this rank among its length has a commonness of one half."""
LEAST_COMMONNESS = 0.001
MAX_LETTERS = 2_500_000
"""In the words of one length. Z3 needs up to about 400 bytes for each."""


@dataclass(frozen=True)
class WordSource:
    """Gives a lexicon for each length. Each file is read once, when it is first needed."""

    lang: str = "en"
    allowed: Path | None = None
    answers: Path | None = None
    excluded: Path | None = None
    """Past answers, which are still allowed."""

    def lexicon(self, length: int | None = None) -> Lexicon:
        """The words of one length: by default five, or the commonest length of a user's list."""
        length = self._usual_length() if length is None else length
        if length not in self._lexicons:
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
        letters = set("".join([*self._allowed, *self._answers]))
        return "".join(sorted(letters if self.allowed else letters | set(self.language.alphabet)))

    def fold(self, word: str) -> Word:
        """A word as the lexicon spells it: lower case, and without accents that its sites drop."""
        if self.allowed:
            return as_word(word, is_turkic="ı" in self.alphabet)
        return self.language.fold(word, keep=self.alphabet)

    def words_in(self, path: Path) -> list[Word]:
        """The words of another list, once each, as the lexicon spells them."""
        return list(dict.fromkeys(map(self.fold, _read(path, "ı" in self.alphabet))))

    def in_language(self, lang: str) -> "WordSource":
        """With the same lists of the user's."""
        return replace(self, lang=lang) if self.lists() else built_in(lang)

    def lists(self) -> dict[str, Counts]:
        """The user's own lists as they were read, under the names of their fields."""
        lists = {"allowed": self._allowed, "answers": self._answers, "excluded": self._excluded}
        return {name: counts for name, counts in lists.items() if counts}

    @cached_property
    def _lexicons(self) -> dict[int, Lexicon]:
        return {}

    @cached_property
    def language(self) -> Language | Arithmetic:
        return language_of(self.lang)

    @cached_property
    def _allowed(self) -> Counts:
        return _read(self.allowed, is_turkic="ı" in self.language.alphabet)

    @cached_property
    def _answers(self) -> Counts:
        is_turkic = "ı" in self.language.alphabet + "".join(self._allowed)
        return _read(self.answers, is_turkic)

    @cached_property
    def _excluded(self) -> Counts:
        return dict.fromkeys(self.words_in(self.excluded) if self.excluded else ())

    @property
    def _name(self) -> str:
        path = self.answers or self.allowed
        return f"the word list {path}" if path else f"the {self.language.name} lexicon"

    @cached_property
    def _length_counts(self) -> Counter[int]:
        """Of the words that can be the secret."""
        allowed = self._allowed
        counts = Counter(len(word) for word in self._answers or allowed if len(word) <= MAX_LENGTH)
        if not counts:
            raise InputError(f"{self._name} has no words of at most {MAX_LENGTH} letters")
        if allowed and not any(len(word) in counts for word in allowed):
            raise InputError(f"no word in {self.allowed} is as long as a word in {self.answers}")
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
        for path, counts in ((self.allowed, self._allowed), (self.answers, self._answers)):
            if len(_of_length(counts, length)) > (most := MAX_LETTERS // length):
                raise InputError(
                    f"the word list {path} is over the limit of {most:,} words of {length} letters"
                )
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
            lexicon = lexicon.without_answers(self._excluded)
        if not len(lexicon.answers):
            raise InputError(f"{self.excluded} leaves out every answer of {length} letters")
        return lexicon

    def _weigh_allowed(self, length: int) -> Lexicon:
        """By the list's own counts, or else by the language's lexicon if the list is in it."""
        counts = _of_length(self._allowed, length)
        if any(counts.values()):
            return Lexicon.of(_commonness(counts))
        plain = Lexicon.of(dict.fromkeys(counts, 1.0))
        return (
            plain.graded_like(built_in_lexicon(self.language, length))
            if length in self.language.lengths
            else plain
        )


def _read(path: Path | None, is_turkic: bool) -> Counts:
    return {} if path is None else read_word_list(Path(path), is_turkic)


def _of_length(counts: Counts, length: int) -> Counts:
    return {word: count for word, count in counts.items() if len(word) == length}


def _commonness(counts: Counts) -> dict[Word, float]:
    """Counts level off: the commonest word of a language is no likelier a secret than its 500th."""
    ranked = sorted(filter(None, counts.values()), reverse=True)
    half = ranked[min(WELL_KNOWN_WORDS, len(ranked) // 2)]
    shares = {word: (count or 0) / ((count or 0) + half) for word, count in counts.items()}
    return {word: max(share, LEAST_COMMONNESS) for word, share in shares.items()}


@lru_cache(maxsize=8)
def built_in(lang: str) -> WordSource:
    """A language's own words. Its lexicons are kept for whoever asks next."""
    return WordSource(lang)
