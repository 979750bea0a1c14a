"""Reading a single frame with nothing else to go by: boards, marks, words, and every doubt."""

import math
from collections.abc import Iterator, Sequence
from functools import cache

from autosolver.errors import InputError
from autosolver.game.lexicon import Lexicon
from autosolver.game.marks import Marks, Word, is_win
from autosolver.game.sources import WordSource
from autosolver.vision.colour import distance, shade_distance
from autosolver.vision.geometry import Frame
from autosolver.vision.grid import search
from autosolver.vision.meanings import IMPOSSIBLE, Pattern, Theory, cluster, disputed_letters, weigh
from autosolver.vision.palette import (
    GREY_CHROMA,
    MOST_STYLES,
    is_filled,
    is_painted,
    telling_colour,
)
from autosolver.vision.profile import MEANING_NAMES, UNSCORED, Profile
from autosolver.vision.reading import BoardReading, Place, Reading, Status
from autosolver.vision.surroundings import doubts
from autosolver.vision.survey import Survey
from autosolver.vision.tiles import SAME_STYLE, Style, page_style, style_distance
from autosolver.vision.words import Spelling

SURE_MARGIN = 2.5
"""How much more the next best meaning must cost: it is then twelve times less likely."""
MOST_PROBLEMS = 6


def read_frame(
    frame: Frame,
    source: WordSource | None = None,
    profile: Profile | None = None,
    guesses: Sequence[Word | None] = (),
) -> Reading:
    """`guesses` are the words of the rows from the top, with None for one that is to be read."""
    boards, grids = search(frame)
    if not boards:
        return Reading(Status.NO_BOARD, problems=("no grid of letter tiles was found",))
    surveys = [Survey.of(frame, grid) for grid in boards]
    _check_guesses(guesses, surveys)
    words = _Words(surveys, source or _english(), guesses)
    colours = _Colours(frame, surveys, words, profile)
    tile_problems = [*_faults(surveys), *colours.doubts()]
    problems = [
        *doubts(frame, surveys, grids, [any(map(is_win, rows)) for rows in colours.marks]),
        *(f"{place.name(len(boards))} {what}" for place, what in tile_problems),
        *_uneven_boards(colours.marks),
    ]
    read = words.read(colours.marks)
    readings = tuple(
        BoardReading(
            survey.grid,
            tuple(marks),
            tuple(read[: len(marks)]),
            colours.confidences(index),
            read[len(marks)] if survey.full > len(marks) else words.typed(survey),
        )
        for index, (survey, marks) in enumerate(zip(surveys, colours.marks, strict=True))
    )
    status = Status.UNSURE if problems else Status.OK
    return Reading(status, readings, tuple(dict.fromkeys(problems))[:MOST_PROBLEMS])


@cache
def _english() -> WordSource:
    return WordSource()


def _check_guesses(guesses: Sequence[Word | None], surveys: Sequence[Survey]) -> None:
    columns, rows = surveys[0].grid.columns, max(survey.full for survey in surveys)
    if wrong := next((word for word in guesses if word and len(word) != columns), None):
        raise InputError(f"the guess {wrong!r} does not fit a board of {columns} columns")
    if len(guesses) > rows:
        raise InputError(f"{len(guesses)} guesses were given, but the board has {rows} full rows")


def _faults(surveys: Sequence[Survey]) -> Iterator[tuple[Place, str]]:
    for board, survey in enumerate(surveys):
        yield from ((Place(board, row, column), what) for row, column, what in survey.faults())


def _uneven_boards(boards: Sequence[Sequence[Marks]]) -> Iterator[str]:
    most = max(map(len, boards))
    for number, rows in enumerate(boards, 1):
        if len(rows) < most and not (rows and is_win(rows[-1])):
            yield f"board {number} is not solved, but has fewer scored rows than another"


class _Words:
    """The guesses, which all boards share. They are read from the board that shows the most."""

    def __init__(
        self, surveys: Sequence[Survey], source: WordSource, given: Sequence[Word | None]
    ) -> None:
        longest = max(surveys, key=lambda survey: survey.full)
        rows = longest.looks[: longest.full]
        self._given = [*given, *[None] * (len(rows) - len(given))]
        self._seen = [all(look.whole and look.lettered for look in row) for row in rows]
        self._alphabet = source.alphabet
        self._spelling: Spelling | None = None
        self.lexicon: Lexicon | None = None
        if rows:
            self._spelling = Spelling.of([[t.glyph for t in row] for row in rows], source.alphabet)
            if longest.grid.columns in source.lengths():
                lexicon = source.lexicon(longest.grid.columns)
                self.lexicon = lexicon if self._spelling.is_in(lexicon) else None

    def read(self, boards: Sequence[Sequence[Marks]] = ()) -> list[Word | None]:
        if not self._spelling:
            return []
        words = self._spelling.with_marks(boards).words(self.lexicon)
        rows = zip(self._given, words, self._seen, strict=True)
        return [given or (word if seen else None) for given, word, seen in rows]

    def typed(self, survey: Survey) -> Word | None:
        if not survey.typed:
            return ""
        alphabet = self._spelling.alphabet if self._spelling else self._alphabet
        return Spelling.of([[look.glyph for look in survey.typed]], alphabet).words(None)[0]


class _Colours:
    """The styles of all full rows, and the best theory of what they mean."""

    def __init__(
        self, frame: Frame, surveys: Sequence[Survey], words: _Words, profile: Profile | None
    ) -> None:
        self._surveys = surveys
        blanks = (blank for survey in surveys if (blank := survey.blank))
        blank = next(blanks, None) or _blank_of_full_board(frame, surveys[0])
        styles = [style for survey in surveys for row in survey.styles(blank) for style in row]
        numbers, self._styles = cluster(styles, MOST_STYLES)
        self._blank, self._too_many = blank, len(self._styles) > MOST_STYLES
        self._patterns = _patterns(
            surveys, [min(n, MOST_STYLES - 1) for n in numbers], words.read()
        )
        self._theories = weigh(
            self._styles[:MOST_STYLES], self._patterns, blank, profile, words.lexicon
        )
        self._best = self._theories[0]
        self.marks = [
            [marks for marks in pattern.marked(self._best) if UNSCORED not in marks]
            for pattern in self._patterns
        ]

    def confidences(self, board: int) -> tuple[tuple[float, ...], ...]:
        """The chance of each tile's mark among the theories, and 0 for a tile that is hidden."""
        weights = [math.exp(self._best.cost - theory.cost) for theory in self._theories]
        chances = [
            sum(w for w, t in zip(weights, self._theories, strict=True) if t.meanings[i] == mark)
            / sum(weights)
            for i, mark in enumerate(self._best.meanings)
        ]
        rows = zip(self._patterns[board].rows, self._surveys[board].looks, strict=False)
        return tuple(
            tuple(chances[n] * (t.whole and t.lettered) for n, t in zip(row, looks, strict=True))
            for row, looks in rows
        )[: len(self.marks[board])]

    def doubts(self) -> Iterator[tuple[Place, str]]:
        meanings = self._best.meanings
        if self._too_many or self._best.cost >= IMPOSSIBLE:
            rarest = min(range(len(meanings)), key=lambda style: len(self._places(style)))
            yield self._places(rarest)[0], "has a colour that fits no mark"
            return
        yield from self._half_revealed()
        yield from self._disputes()
        for rival in self._theories[1:]:
            if rival.cost < self._best.cost + SURE_MARGIN:
                yield from self._difference(rival)
        for style, mark in enumerate(meanings):
            same = (other for other in range(style) if meanings[other] == mark != UNSCORED)
            for other in (other for other in same if self._are_unlike(style, other)):
                rarer = min(self._places(style), self._places(other), key=len)
                yield rarer[0], f"is unlike the other {MEANING_NAMES[mark]} tiles"

    def _half_revealed(self) -> Iterator[tuple[Place, str]]:
        for board, pattern in enumerate(self._patterns):
            for row, marks in enumerate(pattern.marked(self._best)):
                if UNSCORED in marks and marks.strip(UNSCORED):
                    yield Place(board, row, marks.index(UNSCORED)), "is not revealed yet"

    def _disputes(self) -> Iterator[tuple[Place, str]]:
        """One dispute is let pass where the fills are plain to see: a letter may be misread."""
        filled = all(is_filled(style, self._blank) for style in self._scored_styles())
        if (
            len(self._styles) == 1
            and not is_painted(self._styles[0], self._blank)
            and any(self.marks)
        ):
            yield Place(0, 0, 0), "shows no mark that can be told from the others"
        for board, (pattern, rows) in enumerate(zip(self._patterns, self.marks, strict=True)):
            if len(letters := disputed_letters(pattern, rows)) > filled:
                row, word = [(i, w) for i, w in enumerate(pattern.words) if w and set(w) & letters][
                    -1
                ]
                column = min(word.index(letter) for letter in letters if letter in word)
                yield Place(board, row, column), "has a mark that contradicts another row"

    def _scored_styles(self) -> list[Style]:
        pairs = zip(self._styles, self._best.meanings, strict=True)
        return [style for style, mark in pairs if mark != UNSCORED]

    def _difference(self, rival: Theory) -> Iterator[tuple[Place, str]]:
        for board, pattern in enumerate(self._patterns):
            rows = zip(pattern.marked(self._best), pattern.marked(rival), strict=True)
            for row, (ours, theirs) in enumerate(rows):
                for column, pair in enumerate(zip(ours, theirs, strict=True)):
                    if pair[0] != pair[1]:
                        names = " or ".join(MEANING_NAMES[mark] for mark in pair)
                        yield Place(board, row, column), f"could be {names}"
                        return

    def _are_unlike(self, style: int, other: int) -> bool:
        """Too unlike to be one mark, as a colour that is fading in or lies in shadow is."""
        styles = self._styles[style], self._styles[other]
        one, two = (telling_colour(each, self._blank) for each in styles)
        if min(one.chroma, two.chroma) > GREY_CHROMA:
            return shade_distance(one, two) > SAME_STYLE
        grounds = distance(styles[0].shape, styles[1].shape)
        return grounds > 1.3 * SAME_STYLE or style_distance(*styles) > 2 * SAME_STYLE

    def _places(self, style: int) -> list[Place]:
        return [
            Place(board, row, column)
            for board, pattern in enumerate(self._patterns)
            for row, styles in enumerate(pattern.rows)
            for column, number in enumerate(styles)
            if number == style
        ]


def _blank_of_full_board(frame: Frame, survey: Survey) -> Style:
    """What an empty tile would look like: the page, or the one fill under letters of many hues."""
    styles = [look.style for row in survey.looks for look in row]
    first = styles[0]
    one_fill = all(distance(style.shape, first.shape) < SAME_STYLE for style in styles)
    if one_fill and any(style_distance(style, first) > 1.5 * SAME_STYLE for style in styles):
        return Style(first.fill, first.shape, first.fill, first.shape)
    return page_style(frame, survey.grid)


def _patterns(
    surveys: Sequence[Survey], numbers: Sequence[int], words: Sequence[Word | None]
) -> list[Pattern]:
    rest = iter(numbers)
    return [
        Pattern(
            tuple(tuple(next(rest) for _ in row) for row in survey.looks[: survey.full]),
            tuple(words[: survey.full]),
            goes_on=any(look.lettered for row in survey.looks[survey.full :][:1] for look in row),
        )
        for survey in surveys
    ]
