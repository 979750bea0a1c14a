"""Reads the phrases in `calibration/phrases`, and finds them in a text.

`calibration/phrases/en.toml` says how they are written.
"""

import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from enum import StrEnum, auto
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from autosolver.errors import InputError
from autosolver.vision.text.spelling import BREAK, LONG_WORD, blurred, plain_phrases

VERSION = 2
"""Of the files. Version 1 has an array of phrases where this has a text with commas."""
NUMBER, GUESS = "#", "_"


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
    senses: dict[str, set[str]]
    """The languages in which the phrase is of each kind."""

    @property
    def languages(self) -> set[str]:
        return set().union(*self.senses.values())

    def covers(self, other: "Match") -> bool:
        return self.start <= other.start and other.end <= self.end


class _Node:
    """A node of a trie of words. It grows its children when a text first reaches it."""

    def __init__(self) -> None:
        self.rests: list[tuple[str, Sense]] = []

    @cached_property
    def children(self) -> dict[str, "_Node"]:
        children: dict[str, _Node] = defaultdict(_Node)
        for rest, sense in self.rests:
            word, _, after = rest.partition(" ")
            children[word].rests.append((after, sense))
        return dict(children)

    @cached_property
    def endings(self) -> tuple[str, ...]:
        return tuple(word[1:] for word in self.children if word[:1] == "*")

    @cached_property
    def senses(self) -> dict[str, set[str]]:
        senses: dict[str, set[str]] = {}
        for rest, (kind, language) in self.rests:
            if not rest:
                senses.setdefault(kind, set()).add(language)
        return senses


class Phrasebook:
    """The phrases of some files, each of which is named for its language."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._root = _Node()
        self._numbers: dict[str, int] = {}
        self._prefixes: set[str] = set()
        for path in paths:
            for kind, listed in read(path).items():
                self._add(Sense(kind, path.stem), plain_phrases(listed))

    def find(self, words: list[str]) -> list[Match]:
        """Every phrase in a text, in the order in which they end."""
        words = [self._mended(word) if len(word) >= LONG_WORD else word for word in words]
        firsts = {word: self._step(self._root, word) for word in set(words)}
        found: list[Match] = []
        reached: list[tuple[int, _Node]] = []
        for at, word in enumerate(words):
            if word != BREAK:
                reached = [(start, to) for start, node in reached for to in self._step(node, word)]
                reached += [(at, node) for node in firsts[word]]
                found += [
                    Match(start, at + 1, node.senses) for start, node in reached if node.senses
                ]
        return found

    def number_in(self, words: list[str]) -> int | None:
        """The whole number that a word is, or else that one begins with, as in "fiveletter"."""
        heads = (word[:cut] for word in words for cut in range(len(word), 0, -1) if word.isalpha())
        values = (self._value(word) for word in (*words, *heads))
        return next((value for value in values if value is not None), None)

    def _add(self, sense: Sense, phrases: list[str]) -> None:
        if sense.kind == Cue.PREFIX:
            self._prefixes.update(phrases)
        elif sense.kind == Cue.NUMBERS:
            for value, *names in map(str.split, phrases):
                self._numbers |= dict.fromkeys(names, int(value))
        else:
            self._root.rests += [(phrase, sense) for phrase in phrases]

    def _value(self, word: str) -> int | None:
        is_whole = word.removeprefix("-").isdecimal() and len(word) < 20
        return int(word) if is_whole else self._numbers.get(word)

    def _step(self, node: _Node, word: str) -> list[_Node]:
        """The nodes that a word leads to. It may be several words that have lost their spaces."""
        children = node.children
        keys = [word, word + "*"]
        if word[-1].isdecimal() or word in self._numbers:
            keys.append(NUMBER)
        if word.endswith(node.endings):
            keys += ["*" + ending for ending in node.endings if word.endswith(ending)]
        nodes = []
        for cut in range(1, len(word)):
            head = word[:cut]
            keys.append(head + "*")
            if head in children:
                nodes += self._step(children[head], word[cut:])
            if head in self._numbers and NUMBER in children:
                nodes += self._step(children[NUMBER], word[cut:])
            if head in self._prefixes:
                nodes += self._step(node, word[cut:])
        return nodes + [children[key] for key in keys if key in children]

    def _mended(self, word: str) -> str:
        known = self._long_words.get(blurred(word), ())
        return word if word in known else min(known, default=word)

    @cached_property
    def _long_words(self) -> dict[str, list[str]]:
        """The long words of all phrases, under what they look like to text recognition."""
        words = set(" ".join([phrase for phrase, _ in self._root.rests]).replace("*", "").split())
        long = [word for word in words if len(word) >= LONG_WORD and word.isascii()]
        alike = defaultdict(list)
        for looks, word in zip(blurred(" ".join(long)).split(), long, strict=True):
            alike[looks].append(word)
        return alike


def read(path: Path, table: str = "phrases") -> dict[str, str]:
    """A file's lists of phrases, by kind."""
    stored = tomllib.loads(path.read_text("utf-8-sig"))
    if stored.get("version", 1) > VERSION:
        raise InputError(f"{path} is from a newer version of Autosolver")
    return {
        kind: listed if isinstance(listed, str) else ",".join(p.replace(",", " ") for p in listed)
        for kind, listed in stored[table].items()
    }


def meant(found: list[Match], kinds: Set[str]) -> Iterator[tuple[Sense, Match]]:
    """The senses of some kinds that a text's matches have, false friends apart.

    A false friend lies within everyday words of its own language, or of one that fits the text
    better. A language fits by how many of the text's words it knows.
    """
    everyday = [match for match in found if Cue.EVERYDAY in match.senses]

    @cache
    def fit(language: str) -> int:
        own = (each for each in found if language in each.languages)
        return len({at for each in own for at in range(each.start, each.end)})

    for match in found:
        for kind in match.senses.keys() & kinds:
            rivals = {name for e in everyday if e.covers(match) for name in e.senses[Cue.EVERYDAY]}
            rivals -= match.senses[kind] & match.senses.get(Cue.EVERYDAY, set())
            for language in match.senses[kind] - rivals:
                if all(fit(rival) <= fit(language) for rival in rivals):
                    yield Sense(kind, language), match
