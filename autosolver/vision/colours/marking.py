"""The marks of a screenshot's boards: the best theory of its styles, and what speaks against it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Self

from autosolver.game.marks import ABSENT, Marks, Word
from autosolver.game.words.lexicon import Lexicon
from autosolver.model.evidence import Place
from autosolver.vision.boards.rows import ShownBoard
from autosolver.vision.boards.tiles import SAME_STYLE, Style, style_distance
from autosolver.vision.colours.clusters import Clusters
from autosolver.vision.colours.distance import distance, shade_distance
from autosolver.vision.colours.meanings import IMPOSSIBLE, Pattern, Theory, disputes, weigh
from autosolver.vision.colours.palette import (
    GREY_CHROMA,
    MOST_STYLES,
    is_filled,
    is_painted,
    telling_colour,
)
from autosolver.vision.colours.profile import MEANING_NAMES, UNSCORED, Profile

SURE_MARGIN = 2.5
"""How much more the next best theory must cost: it is then twelve times less likely."""
MOST_BLANK_GUESSES = 6
_FAINT_GREEN, _OTHER_STROKE, _OTHER_INK = 6, 20, 45
"""In CIELAB units: what JPEG may leave of thin green, and how far one mark's strokes may differ."""

Problems = Iterator[tuple[Place, str]]
"""Tiles, each with what makes it doubtful."""


@dataclass(frozen=True)
class Marking:
    """The styles of a screenshot's boards, and the theories of what they mean."""

    clusters: Clusters
    patterns: tuple[Pattern, ...]
    theories: tuple[Theory, ...]
    """Best first."""

    @classmethod
    def of(
        cls,
        clusters: Clusters,
        shown_boards: Sequence[ShownBoard],
        words: Sequence[Word | None],
        profile: Profile | None,
        lexicon: Lexicon | None,
    ) -> Self:
        """Weigh the theories. Styles beyond the most that can be weighed count as one."""
        patterns = tuple(
            Pattern(
                tuple(tuple(min(style, MOST_STYLES - 1) for style in row) for row in rows),
                tuple(words[: len(rows)]),
                shown.goes_on,
            )
            for rows, shown in zip(clusters.boards, shown_boards, strict=True)
        )
        theories = weigh(clusters.styles[:MOST_STYLES], patterns, clusters.blank, profile, lexicon)
        return cls(clusters, patterns, tuple(theories))

    @property
    def best(self) -> Theory:
        return self.theories[0]

    @cached_property
    def marks(self) -> list[list[Marks]]:
        """The scored rows of each board."""
        boards = (pattern.marked(self.best) for pattern in self.patterns)
        return [[marks for marks in rows if UNSCORED not in marks] for rows in boards]

    @property
    def shows_no_marks(self) -> bool:
        """Whether rows that must be scored have no hint, and are plain or too many for that."""
        rows = [marks for board in self.marks for marks in board]
        painted = all(is_painted(style, self.clusters.blank) for style in self._scored_styles())
        many = max(map(len, self.marks)) > MOST_BLANK_GUESSES
        return set("".join(rows)) == {ABSENT} and (many or not painted)

    def chances(self, board: int) -> list[list[float]]:
        """For each tile of the scored rows, the share of the theories that agree on its mark."""
        weights = [math.exp(self.best.cost - theory.cost) for theory in self.theories]
        rivals = [self.patterns[board].marked(theory) for theory in self.theories]
        return [
            [
                sum(w for w, rows in zip(weights, rivals, strict=True) if rows[row][i] == mark)
                / sum(weights)
                for i, mark in enumerate(marks)
            ]
            for row, marks in enumerate(self.marks[board])
        ]

    def doubts(self) -> Problems:
        """All that speaks against the best theory."""
        if len(self.clusters.styles) > MOST_STYLES or self.best.cost >= IMPOSSIBLE:
            rarest = min(map(self._places, range(len(self.best.meanings))), key=len)
            yield rarest[0], "has a colour that fits no mark"
            return
        if self.shows_no_marks:
            yield Place(0, 0, 0), "shows no mark that can be told from the others"
        yield from self._half_revealed()
        yield from self._disputes()
        for rival in self.theories[1:]:
            if rival.cost < self.best.cost + SURE_MARGIN:
                yield from list(self._differences(rival))[:1]
        yield from self._odd_styles()
        for place in self.clusters.strays:
            if place.row < len(self.marks[place.board]):
                yield place, "has a colour that lies between others"

    def _half_revealed(self) -> Problems:
        for board, pattern in enumerate(self.patterns):
            for row, marks in enumerate(pattern.marked(self.best)):
                if UNSCORED in marks and marks.strip(UNSCORED):
                    yield Place(board, row, marks.index(UNSCORED)), "is not revealed yet"

    def _disputes(self) -> Problems:
        """Marks that contradict each other. With plain fills one passes, as a misread letter."""
        passed = int(all(is_filled(style, self.clusters.blank) for style in self._scored_styles()))
        for board, (pattern, rows) in enumerate(zip(self.patterns, self.marks, strict=True)):
            if len(letters := disputes(pattern, rows)) > passed:
                places = [
                    Place(board, row, column)
                    for row, word in enumerate(pattern.words[: len(rows)])
                    for column, letter in enumerate(word or "")
                    if letter in letters
                ]
                yield places[-1], "has a mark that contradicts another row"

    def _differences(self, rival: Theory) -> Problems:
        for board, pattern in enumerate(self.patterns):
            rows = zip(pattern.marked(self.best), pattern.marked(rival), strict=True)
            for row, (ours, theirs) in enumerate(rows):
                for column, (mark, other) in enumerate(zip(ours, theirs, strict=True)):
                    if mark != other:
                        names = f"{MEANING_NAMES[mark]} or {MEANING_NAMES[other]}"
                        yield Place(board, row, column), f"could be {names}"

    def _odd_styles(self) -> Problems:
        """Two looks of one mark, or a typed row that is faintly green.

        Two fills pass if each is in several rows of letters, as no fade or shadow would be.
        """
        styles, blank = self.clusters.styles, self.clusters.blank
        for (one, mark), (two, other) in combinations(enumerate(self.best.meanings), 2):
            rarer = min(self._places(one), self._places(two), key=len)
            is_usual = (
                len({place.row for place in rarer}) > 1 and styles[one].ink != styles[one].shape
            )
            is_usual &= is_filled(styles[one], blank) and is_filled(styles[two], blank)
            is_unlike = _are_unlike(styles[one], styles[two], blank)
            if mark == other != UNSCORED and is_unlike and not is_usual:
                yield rarer[0], f"is unlike the other {MEANING_NAMES[mark]} tiles"
        for number, (style, mark) in enumerate(zip(styles, self.best.meanings, strict=True)):
            if mark == UNSCORED and style.ink.a < min(style.fill.a, 0) - _FAINT_GREEN:
                yield self._places(number)[0], "could be unscored or correct"

    def _scored_styles(self) -> list[Style]:
        pairs = zip(self.clusters.styles, self.best.meanings, strict=False)
        return [style for style, mark in pairs if mark != UNSCORED]

    def _places(self, style: int) -> list[Place]:
        return [
            Place(board, row, column)
            for board, pattern in enumerate(self.patterns)
            for row, styles in enumerate(pattern.rows)
            for column, number in enumerate(styles)
            if number == style
        ]


def _are_unlike(style: Style, other: Style, blank: Style) -> bool:
    """Whether two styles are too unlike for one mark, as when one is fading in or in shadow."""
    one, two = telling_colour(style, blank), telling_colour(other, blank)
    if max(one.chroma, two.chroma) > GREY_CHROMA:
        inks = abs(style.ink.lightness - other.ink.lightness)
        return shade_distance(one, two) > SAME_STYLE or inks > _OTHER_INK
    if not (is_filled(style, blank) or is_filled(other, blank)):
        return (
            max(distance(style.outline, other.outline), distance(style.ink, other.ink))
            > _OTHER_STROKE
        )
    grounds = distance(style.shape, other.shape)
    return grounds > 1.3 * SAME_STYLE or style_distance(style, other) > 2 * SAME_STYLE
