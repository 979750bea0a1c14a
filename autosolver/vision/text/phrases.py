"""Reads the phrases in `calibration/phrases`, and finds them in a text.

`calibration/phrases/en.txt` says how they are written.
"""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from functools import lru_cache
from itertools import accumulate, chain, groupby
from pathlib import Path
from typing import NamedTuple

from autosolver.errors import InputError
from autosolver.vision.text.spelling import BREAK, LONG_WORD, STOP, blurred, plain_phrases

VERSION = 2
"""The format of the files. Version 1 is TOML, which is too slow to parse for so many languages."""
NUMBER, GUESS = "#", "_"
"""The words that stand in a phrase for any number, and for the word that was guessed."""
COMMON_LANGUAGE = "en"
"""The language that pages in every other borrow from."""
_FAR_MORE_WORDS = 3
"""A language that knows this many more of a sentence's words than another fits it far better."""
_LEAST_STEM_LETTERS = 3
"""What must be left of a word when a prefix is taken off."""
_LEAST_JOINED_LETTERS = 5
"""A shorter word is never taken for two that have lost their space."""
_LIST = re.compile(r"^(\w+):(.*(?:\n[ \t].*)*)", re.MULTILINE)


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


class Match(NamedTuple):
    """A run of a text's words, from `start` up to `end`, that is a phrase."""

    start: int
    end: int
    sentence: int
    """Which sentence or line it ends in."""
    senses: dict[str, set[str]]
    """For each intent or cue, the languages that list the phrase under it."""

    def covers(self, other: "Match") -> bool:
        return self.start <= other.start and other.end <= self.end

    def is_longer_than(self, other: "Match") -> bool:
        """Whether it covers another match, and more."""
        return self.covers(other) and not other.covers(self)


class Sense(NamedTuple):
    """What a match means in one language: an intent or a cue."""

    kind: str
    language: str
    match: Match


class _TrieNode:
    """A node of a trie of words. It has `senses` if a phrase ends here."""

    def __init__(self) -> None:
        self.children: dict[str, _TrieNode] = {}
        self.senses: dict[str, set[str]] = {}


class Phrasebook:
    """The phrases of some files, each of which is named for its language."""

    def __init__(self, paths: Iterable[Path], intents: Iterable[str]) -> None:
        self._root = _TrieNode()
        self._prefixes: list[str] = []
        self._numbers: dict[str, dict[str, int]] = {}
        """For each name of a number, its value by language."""
        self._by_looks: dict[str, list[str]] = {}
        """The long words, under what they look like to text recognition."""
        self._after = lru_cache(8192)(self._nodes_after)
        kinds = {*intents, *Cue}
        for path in paths:
            lists, language = read_lists(path), path.stem
            for kind, phrases in zip(lists, plain_phrases(lists.values()), strict=True):
                if kind not in kinds:
                    raise InputError(f"{path} has phrases of an unknown kind, {kind!r}")
                for phrase in filter(None, phrases):
                    self._add(phrase, kind, language)

    def _add(self, phrase: str, kind: str, language: str) -> None:
        if kind == Cue.PREFIX:
            self._prefixes.append(phrase)
        elif kind == Cue.NUMBERS:
            value, *names = phrase.split()
            for name in names:
                self._numbers.setdefault(name, {})[language] = int(value)
        else:  # digits count in the phrases of all languages, a number's name only in its own
            for form in {phrase, phrase.replace(NUMBER, NUMBER + language)}:
                self._node_of(form).senses.setdefault(kind, set()).add(language)

    def _node_of(self, phrase: str) -> _TrieNode:
        node = self._root
        for word in phrase.split():
            if word not in node.children:
                node.children[word] = _TrieNode()
                if len(word) >= LONG_WORD and word.isascii():
                    self._by_looks.setdefault(blurred(word), []).append(word)
            node = node.children[word]
        return node

    def find(self, words: list[str]) -> list[Match]:
        """Every phrase in a text, in the order in which they end."""
        found: list[Match] = []
        begun: list[tuple[int, _TrieNode]] = []
        sentence = 0
        for at, word in enumerate(words):
            sentence += word in (STOP, BREAK)
            if word != BREAK:
                begun.append((at, self._root))
                begun = [(start, n) for start, node in begun for n in self._after(node, word)]
                found += [
                    Match(start, at + 1, sentence, n.senses) for start, n in begun if n.senses
                ]
        return found

    def _nodes_after(self, node: _TrieNode, word: str) -> list[_TrieNode]:
        """The nodes that a word leads to: as it is, less a prefix, or as several run together."""
        nodes = [node.children[key] for key in self._keys(word) if key in node.children]
        for cut in range(1, len(word)):
            head, rest = word[:cut], word[cut:]
            keys = self._number_keys(head)
            if len(word) >= _LEAST_JOINED_LETTERS:
                keys.append(head)
            for key in keys:
                if key in node.children:
                    nodes += self._after(node.children[key], rest)
            if head in self._prefixes and len(rest) >= _LEAST_STEM_LETTERS:
                nodes += self._after(node, rest)
        return list(dict.fromkeys(nodes))

    def _keys(self, word: str) -> list[str]:
        """The words of phrases that a word matches: by wildcards, as a number, or if misread."""
        keys = [word, *self._number_keys(word)]
        keys += [head + "*" for head in accumulate(word)]
        keys += ["*" + word[cut:] for cut in range(len(word))]
        if word[-1].isdecimal():
            keys.append(NUMBER)
        if word not in self._root.children:
            keys += self._by_looks.get(blurred(word), ())
        return keys

    def _number_keys(self, word: str) -> list[str]:
        return [NUMBER + language for language in self._numbers.get(word, ())]

    def number_in(self, words: list[str]) -> int | None:
        """The whole number that a word is, or else that one begins with, as in "fiveletter"."""
        heads = (word[:cut] for word in words for cut in range(len(word), 0, -1) if word.isalpha())
        for word in (*words, *heads):
            if word in self._numbers:
                return min(self._numbers[word].values())
            if word.removeprefix("-").isdecimal():
                return int(word)
        return None


def read_lists(path: Path) -> dict[str, str]:
    """A file's lists by kind, each as a text with commas between its phrases."""
    text = path.read_text("utf-8-sig")
    if path.suffix == ".toml":
        arrays = tomllib.loads(text)["phrases"].items()
        return {kind: ",".join(p.replace(",", " ") for p in array) for kind, array in arrays}
    lists = dict(_LIST.findall(text))
    if lists.pop("version", "").strip() != str(VERSION):
        raise InputError(f"{path} does not hold phrases of version {VERSION}")
    return lists


def meant(found: list[Match], kinds: frozenset[str]) -> Iterator[Sense]:
    """The senses of some kinds that a text's matches have, apart from false friends."""
    for _, group in groupby(found, lambda match: match.sentence):
        sentence = list(group)
        known = _words_known(sentence)
        for match in sentence:
            for kind in kinds.intersection(match.senses):
                senses = (Sense(kind, language, match) for language in match.senses[kind])
                yield from (each for each in senses if not _is_false_friend(each, sentence, known))


def _words_known(sentence: list[Match]) -> Counter[str]:
    """How many of a sentence's words each language knows."""
    languages: dict[int, set[str]] = defaultdict(set)
    for match in sentence:
        for at in range(match.start, match.end):
            languages[at].update(*match.senses.values())
    return Counter(chain.from_iterable(languages.values()))


def _is_false_friend(sense: Sense, sentence: list[Match], known: Counter[str]) -> bool:
    """Whether a match only looks like a phrase of a language.

    It does within everyday words of that language, or of one that fits the sentence better; and
    as a lone word, where any language fits far better.
    """
    _, language, match = sense
    for other in sentence:
        if Cue.EVERYDAY in other.senses and other.covers(match):
            rivals = other.senses[Cue.EVERYDAY]
            if language in rivals and other is not match:
                return True
            if language not in rivals and max(known[each] for each in rivals) > known[language]:
                return True
    is_lone = match.end - match.start == 1 and language != COMMON_LANGUAGE
    return is_lone and max(known.values()) >= known[language] + _FAR_MORE_WORDS
