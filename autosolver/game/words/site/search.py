"""Finds word lists in the responses that a page loaded, in linear time and running nothing.

Fair play: a list is a set of at least 20 words, and is sorted at once. Its order, its
name and whatever stands beside it are not kept, as they could give the answer away.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Self

from autosolver.game.words.site.entries import WordList, as_word_list, words_among
from autosolver.game.words.site.scanning import entries_in

MAX_RESPONSE_BYTES = 8_000_000
MAX_TOTAL_BYTES = 32_000_000
_LEAST_GAME_WORDS = 300
_WORDLESS_TYPE = re.compile(r"(image|audio|video|font)/|text/css")


@dataclass(frozen=True)
class FoundLists:
    """The word lists of the responses so far."""

    lists: tuple[WordList, ...] = ()
    searched_bytes: int = 0
    skipped: int = 0
    """How many responses were past a size limit."""

    @cached_property
    def has_game_list(self) -> bool:
        """Whether there is a long list of words of one length, as only a word game has."""
        return any(
            len(w) >= _LEAST_GAME_WORDS and len({*map(len, w)}) == 1 and w[0].isalpha()
            for w in self.lists
        )

    def with_responses(self, responses: Iterable[tuple[bytes, str]]) -> Self:
        """These lists, and those in more responses. Each is a body and its media type."""
        lists, searched, skipped = list(self.lists), self.searched_bytes, self.skipped
        for body, media_type in responses:
            if _WORDLESS_TYPE.match(media_type):
                continue
            if len(body) > min(MAX_RESPONSE_BYTES, MAX_TOTAL_BYTES - searched):
                skipped += 1
                continue
            searched += len(body)
            lists += filter(None, map(words_among, entries_in(body, media_type)))
        return type(self)(tuple(sorted(set(_rejoined(lists)))), searched, skipped)


def _rejoined(lists: list[WordList]) -> Iterator[WordList]:
    """The lists, with all that hold only words of one first letter joined into one."""
    parts = [words for words in lists if words[0][0] == words[-1][0]]
    yield from (words for words in lists if words[0][0] != words[-1][0])
    if parts:
        yield as_word_list(chain(*parts))
