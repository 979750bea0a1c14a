"""Giving each style on the boards a meaning: by its colour, and by what Z3 finds consistent.

The costs by colour are those of live play. But a screenshot does not say which rows were
submitted, or surely what they spell, so a style may also mean `UNSCORED` here.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from autosolver.game.marks import CORRECT, PRESENT, Board, Marks, Row, Word, is_win
from autosolver.game.rules import Rule
from autosolver.game.words.lexicon import Lexicon
from autosolver.model.constraints.disputes import disputed_letters
from autosolver.model.listing import fitting_mask
from autosolver.vision.colours.distance import OTHER_COLOUR_DELTA_E, distance
from autosolver.vision.colours.palette import (
    MEANINGS,
    assignment_costs,
    is_filled,
    is_green,
    telling_colour,
)
from autosolver.vision.colours.profile import UNSCORED, Profile
from autosolver.vision.colours.styles import Style

IMPOSSIBLE_COST = 30.0
_CONFLICT_COST, _MOST_CONFLICT_COST, _NO_ANSWER_COST = 4.0, 9.0, 4.0
"""Rows that disagree may yet be right, if a letter was misread or the site scores oddly."""
_TYPED_COST, _HALF_REVEALED_COST, _UNEVEN_TYPED_COST = 0.5, 2.5, 3.0
_DIM_TYPED_COST, _OUTLINED_TYPED_COST, _STRONG_INK_LIGHTNESS = 3.0, 2.5, 52
_LATE_STYLE_COST, _ALL_PRESENT_COST, _WIN_AT_ONCE_COST, _PLAY_AFTER_WIN_COST = 5.0, 5.0, 1.0, 8.0
_WITHIN_REACH_COST, _MOST_WEIGHED = 9.0, 300
"""Meanings that cost this much more than the best, or come after so many, are not weighed."""


class Theory(NamedTuple):
    """One way to give the styles meanings, with a character for each style, and what it costs."""

    cost: float
    meanings: str
    last_is_typed: bool = False
    """Whether the last row is only typed, although its style shows a mark in other rows."""


@dataclass(frozen=True)
class Pattern:
    """A board's full rows, with each tile's style as a number. A word is None if it is doubtful."""

    rows: Sequence[Sequence[int]]
    words: Sequence[Word | None]
    must_be_scored: bool

    @property
    def may_end_typed(self) -> bool:
        """Whether the last row is all in one style, as it would be if it were only typed."""
        return bool(self.rows) and not self.must_be_scored and len(set(self.rows[-1])) == 1

    def marked(self, theory: Theory) -> list[Marks]:
        """The rows as a theory has them, with `UNSCORED` for a tile that is only typed."""
        rows = ["".join(theory.meanings[style] for style in row) for row in self.rows]
        if theory.last_is_typed and self.may_end_typed:
            rows[-1] = UNSCORED * len(rows[-1])
        return rows

    def known_rows(self, rows: Sequence[Marks]) -> Board:
        """Those rows of marks whose words are known, each with its word."""
        pairs = zip(self.words, rows, strict=False)
        return tuple(Row(word, marks) for word, marks in pairs if word)

    def disputes(self, rows: Sequence[Marks]) -> set[str]:
        """The letters about which these rows of marks disagree.

        Some sites mark a letter whatever its accent, so rows need agree only without accents.
        """
        known = self.known_rows(rows)
        bare = tuple(Row("".join(normalize("NFD", c)[0] for c in word), m) for word, m in known)
        exact = disputed_letters(known)
        return exact if bare == known or len(disputed_letters(bare)) >= len(exact) else set()


def weigh_theories(
    styles: Sequence[Style],
    patterns: Sequence[Pattern],
    blank: Style,
    profile: Profile | None,
    lexicon: Lexicon | None,
) -> list[Theory]:
    """The theories that are worth weighing, best first. `lexicon` must be the game's own."""
    by_colour = assignment_costs(styles, profile, blank)
    twofold = _typed_or_marked_style(styles, patterns, blank)
    theories: list[Theory] = []
    for flat in np.argsort(by_colour, axis=None)[:_MOST_WEIGHED]:
        cost = float(by_colour.flat[flat])
        if theories and cost > min(theories).cost + _WITHIN_REACH_COST:
            break
        meanings = "".join(MEANINGS[i] for i in np.unravel_index(flat, by_colour.shape))
        cost += _late_style_cost(patterns, meanings)
        options = [Theory(cost, meanings)]
        if twofold is not None and meanings[twofold] != UNSCORED:
            options.append(Theory(cost + _typed_cost(styles[twofold], blank), meanings, True))
        for theory in options:
            rows_cost = sum(_board_cost(pattern, theory, lexicon) for pattern in patterns)
            theories.append(theory._replace(cost=theory.cost + rows_cost))
    return sorted(theories)


def _typed_or_marked_style(
    styles: Sequence[Style], patterns: Sequence[Pattern], blank: Style
) -> int | None:
    """A plain style that fills the last row and is in earlier rows too, if there is one."""
    longest = max(patterns, key=lambda pattern: len(pattern.rows))
    if not all(p.may_end_typed for p in patterns if len(p.rows) == len(longest.rows)):
        return None
    style = longest.rows[-1][0]
    if is_filled(styles[style], blank) or is_green(telling_colour(styles[style], blank)):
        return None
    return style if any(style in row for p in patterns for row in p.rows[:-1]) else None


def _typed_cost(style: Style, blank: Style) -> float:
    """The cost of a mark's style being typed too. Typing has strong ink, and often no outline."""
    is_dim = abs(style.ink.lightness - style.shape.lightness) <= _STRONG_INK_LIGHTNESS
    are_outlined = blank.outline != blank.fill and style.outline != style.fill
    is_changed = are_outlined and distance(style.outline, blank.outline) > OTHER_COLOUR_DELTA_E
    return _TYPED_COST + _DIM_TYPED_COST * is_dim + _OUTLINED_TYPED_COST * is_changed


def _late_style_cost(patterns: Sequence[Pattern], meanings: str) -> float:
    """The cost of styles that fill only the last row and repeat a mark: they are likelier typed."""
    earlier = {style for pattern in patterns for row in pattern.rows[:-1] for style in row}
    lasts = [set(pattern.rows[-1]) for pattern in patterns if pattern.rows]
    late = {style for last in lasts if not last & earlier for style in last}
    used = {meanings[style] for style in earlier} - {CORRECT, UNSCORED}
    return _LATE_STYLE_COST * bool(late and all(meanings[style] in used for style in late))


def _board_cost(pattern: Pattern, theory: Theory, lexicon: Lexicon | None) -> float:
    """How unlikely a board's rows are under a theory."""
    rows = pattern.marked(theory)
    if any(UNSCORED in marks for marks in (rows if pattern.must_be_scored else rows[:-1])):
        return IMPOSSIBLE_COST
    cost = 0.0
    if rows and UNSCORED in rows[-1]:
        revealed = rows.pop().rstrip(UNSCORED)
        if UNSCORED in revealed:
            return IMPOSSIBLE_COST
        changes = sum(left != right for left, right in pairwise(pattern.rows[-1]))
        is_uneven = changes > 1  # a cursor sets off one end of a typed row
        cost = _HALF_REVEALED_COST if revealed else _TYPED_COST + _UNEVEN_TYPED_COST * is_uneven
    cost += _PLAY_AFTER_WIN_COST * any(map(is_win, rows[:-1]))
    cost += _ALL_PRESENT_COST * sum(set(marks) == {PRESENT} for marks in rows)
    cost += _WIN_AT_ONCE_COST * any(map(is_win, rows[:1]))
    disputed, known = pattern.disputes(rows), pattern.known_rows(rows)
    if lexicon and (disputed or not fitting_mask(lexicon, known, Rule.AUTO).any()):
        cost += _NO_ANSWER_COST
    return cost + min(_CONFLICT_COST * len(disputed), _MOST_CONFLICT_COST)
