"""Reads the phrases in `calibration/phrases`, and finds them in a text.

`calibration/phrases/en.txt` says how they are written.
"""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property, lru_cache
from itertools import accumulate, chain, groupby
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from autosolver.errors import InputError
from autosolver.vision.text.spelling import BREAK, LONG_WORD, STOP, blurred, plain_phrases

VERSION = 2
"""Of the files. Version 1 is TOML, which takes too long to parse for so many languages."""
NUMBER, GUESS = "#", "_"
COMMON_LANGUAGE = "en"
"""Pages in every language borrow from it."""
_FAR_BETTER = 3
"""In words of a sentence that one language knows, more than another."""
_LIST = re.compile(r"^(\w+):(.*(?:\n[ \t].*)*)", re.MULTILINE)
_TAG = "@"
_STEPS_KEPT = 8192
_SHORTEST_STEM, _SHORTEST_JOINED = 3, 5
"""In letters: what a prefix must leave, and a word that may be two without their space."""


class Cue(StrEnum):
    """The kinds of phrase that have no intent, but help to read those that have."""

    FILLER = auto()
    NOUN = auto()
    EVERYDAY = auto()
    CONDITION = auto()
    NEGATION = auto()
    PREFIX = auto()
    NUMBERS = auto()
    LENGTH = auto()
    TARGET = auto()


class Sense(NamedTuple):
    """What a phrase is in one language: an intent or a cue."""

    kind: str
    language: str


class Match(NamedTuple):
    """A run of a text's words, from `start` up to `end`, that is a phrase."""

    start: int
    end: int
    sentence: int
    """Which sentence or line it ends in."""
    senses: dict[str, set[str]]
    """The languages in which the phrase is of each kind."""

    def covers(self, other: "Match") -> bool:
        return self.start <= other.start and other.end <= self.end


class _Trie:
    """A node of a trie of words, which is built only when a text first reaches it.

    `rests` are what is left of the phrases that lead here. Each ends in a word "kind@language".
    """

    def __init__(self, rests: list[str]) -> None:
        self.next: dict[str, list[str]] = {}
        self.senses: dict[str, set[str]] = {}
        self._children: dict[tuple[str, str], _Trie] = {}
        for rest in rests:
            word, _, after = rest.partition(" ")
            if after:
                self.next.setdefault(word, []).append(after)
            else:
                kind, _, language = word.partition(_TAG)
                self.senses.setdefault(kind, set()).add(language)
        self.heads = {word.rstrip("*") for word in self.next}
        self.initials = {word[0] for word in self.next}
        self.endings = tuple([word[1:] for word in self.next if word[0] == "*"])

    def child(self, word: str, language: str = "") -> "_Trie":
        """The node after a word, for the phrases of one language or else of all."""
        if (word, language) not in self._children:
            rests = self.next[word]
            own = [rest for rest in rests if rest.endswith(_TAG + language)] if language else rests
            self._children[word, language] = _Trie(own)
        return self._children[word, language]

    @cached_property
    def by_looks(self) -> dict[str, str]:
        """The long words that may come next, under what they look like to text recognition."""
        long = [word for word in self.next if len(word) >= LONG_WORD and word.isascii()]
        return dict(zip(blurred(" ".join(long)).split(), long, strict=True))


class Phrasebook:
    """The phrases of some files, each of which is named for its language."""

    def __init__(self, paths: Iterable[Path], intents: Iterable[str]) -> None:
        self._numbers: dict[str, dict[str, int]] = {}
        """For each name of a number, its value by language."""
        self._prefixes: tuple[str, ...] = ()
        kinds, tagged = {*intents, *Cue}, []
        for path in paths:
            lists, language = read(path), path.stem.replace(" ", "-")
            for kind, phrases in zip(lists, plain_phrases(lists.values()), strict=True):
                if kind not in kinds:
                    raise InputError(f"{path} has phrases of an unknown kind, {kind!r}")
                if kind == Cue.PREFIX:
                    self._prefixes += tuple(phrases)
                elif kind == Cue.NUMBERS:
                    for value, *names in map(str.split, phrases):
                        for name in names:
                            self._numbers.setdefault(name, {})[language] = int(value)
                else:
                    tag = f" {kind}{_TAG}{language}"
                    tagged += [phrase + tag for phrase in phrases if phrase]
        self._root = _Trie(tagged)
        self._step = lru_cache(_STEPS_KEPT)(self._next_nodes)

    def find(self, words: list[str]) -> list[Match]:
        """Every phrase in a text, in the order in which they end."""
        found: list[Match] = []
        reached: list[tuple[int, _Trie]] = []
        sentence = 0
        for at, word in enumerate(words):
            sentence += word in (STOP, BREAK)
            if word == BREAK:
                continue
            before, reached = [*reached, (at, self._root)], []
            for start, last in before:
                for node in self._step(last, word):
                    if node.next:
                        reached.append((start, node))
                    if node.senses:
                        found.append(Match(start, at + 1, sentence, node.senses))
        return found

    def number_in(self, words: list[str]) -> int | None:
        """The whole number that a word is, or else that one begins with, as in "fiveletter"."""
        heads = (word[:cut] for word in words for cut in range(len(word), 0, -1) if word.isalpha())
        for word in (*words, *heads):
            if word in self._numbers:
                return min(self._numbers[word].values())
            if word.removeprefix("-").isdecimal():
                return int(word)
        return None

    def _next_nodes(self, node: _Trie, word: str) -> list[_Trie]:
        """The nodes that a word leads to. It may be several words that have lost their spaces."""
        nodes: list[_Trie] = []
        nexts = node.next
        if node.initials.isdisjoint((word[0], NUMBER, "*")) and not word.startswith(self._prefixes):
            return nodes
        for head in filter(node.heads.__contains__, accumulate(word)):
            if head + "*" in nexts:
                nodes.append(node.child(head + "*"))
            if head == word and word in nexts:
                nodes.append(node.child(word))
            elif head in nexts and len(word) >= _SHORTEST_JOINED:
                after = node.child(head)
                if word[len(head)] in after.initials:
                    nodes += self._next_nodes(after, word[len(head) :])
        if word.endswith(node.endings):
            nodes += [node.child("*" + end) for end in node.endings if word.endswith(end)]
        if NUMBER in nexts:
            nodes += self._after_number(node, word)
        if word.startswith(self._prefixes):
            for rest in {word.removeprefix(prefix) for prefix in self._prefixes} - {word}:
                nodes += self._next_nodes(node, rest) if len(rest) >= _SHORTEST_STEM else []
        elif len(word) >= LONG_WORD and word.isascii() and word not in self._root.next:
            mended = node.by_looks.get(blurred(word), word)
            nodes += [node.child(mended)] if mended != word else []
        return nodes

    def _after_number(self, node: _Trie, word: str) -> list[_Trie]:
        """The same where a number is due. Its name counts only in its own language's phrases."""
        nodes = [node.child(NUMBER)] if word[-1].isdecimal() else []
        for name in filter(self._numbers.__contains__, accumulate(word)):
            for language in self._numbers[name]:
                after, rest = node.child(NUMBER, language), word[len(name) :]
                nodes += self._next_nodes(after, rest) if rest else [after]
        return nodes


def read(path: Path) -> dict[str, str]:
    """A file's lists by kind, each as a text with commas between its phrases."""
    text = path.read_text("utf-8-sig")
    if path.suffix == ".toml":
        arrays = tomllib.loads(text)["phrases"].items()
        return {kind: ",".join(p.replace(",", " ") for p in array) for kind, array in arrays}
    lists = dict(_LIST.findall(text))
    if lists.pop("version", "").strip() != str(VERSION):
        raise InputError(f"{path} does not hold phrases of version {VERSION}")
    return lists


def meant(found: list[Match], kinds: frozenset[str]) -> Iterator[tuple[Sense, Match]]:
    """The senses of some kinds that a text's matches have, false friends apart."""
    for _, matches in groupby(found, attrgetter("sentence")):
        sentence = _Sentence(list(matches))
        for match in sentence.matches:
            for kind in kinds.intersection(match.senses):
                for language in match.senses[kind]:
                    if not sentence.is_false_friend(match, language):
                        yield Sense(kind, language), match


@dataclass
class _Sentence:
    """The matches in one sentence, which show what language it is in."""

    matches: list[Match]

    @cached_property
    def fits(self) -> Counter[str]:
        """How many of the words each language knows."""
        known: dict[int, set[str]] = defaultdict(set)
        for match in self.matches:
            for at in range(match.start, match.end):
                known[at].update(*match.senses.values())
        return Counter(chain.from_iterable(known.values()))

    @cached_property
    def everyday(self) -> list[Match]:
        return [match for match in self.matches if Cue.EVERYDAY in match.senses]

    def is_false_friend(self, match: Match, language: str) -> bool:
        """Whether a match only looks like a phrase of a language.

        It does within everyday words of that language, or of one that fits better; and as a lone
        word, where any language fits far better.
        """
        fits = self.fits
        for each in self.everyday:
            rivals = each.senses[Cue.EVERYDAY]
            if each.covers(match) and (
                each is not match
                if language in rivals
                else max(fits[r] for r in rivals) > fits[language]
            ):
                return True
        is_lone = match.end - match.start == 1 and language != COMMON_LANGUAGE
        return is_lone and max(fits.values()) >= fits[language] + _FAR_BETTER
