"""The marks of a screenshot's boards: the best theory of its styles, and what speaks against it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from autosolver.game.marks import ABSENT
from autosolver.model.evidence import Place
from autosolver.vision.boards.tiles import page_style
from autosolver.vision.colours.clusters import cluster, without_grey_strokes
from autosolver.vision.colours.distance import SAME_COLOUR_DELTA_E, distance, shade_distance
from autosolver.vision.colours.palette import (
    GREY_CHROMA,
    MOST_STYLES,
    is_filled,
    is_painted,
    telling_colour,
)
from autosolver.vision.colours.profile import MEANING_NAMES, UNSCORED, Profile
from autosolver.vision.colours.styles import (
    SAME_STYLE_DELTA_E,
    UNLIKE_STYLE_DELTA_E,
    Style,
    style_distance,
    typical_style,
)
from autosolver.vision.geometry import Frame
from autosolver.vision.screenshots.meanings import IMPOSSIBLE_COST, Pattern, Theory, weigh_theories
from autosolver.vision.screenshots.rows import ShownBoard
from autosolver.vision.screenshots.words import Guesses

_SURE_MARGIN_COST = 2.5
"""How much more the next best theory must cost: it is then twelve times less likely."""
_MOST_ABSENT_ROWS = 6
_STRAY_DELTA_E, _OTHER_MARK_DELTA_E = 1.3 * SAME_STYLE_DELTA_E, 1.5 * SAME_STYLE_DELTA_E
_OTHER_STROKE_DELTA_E, _OTHER_INK_LIGHTNESS = 20, 45
_FAINT_GREEN_DELTA_E = 6
"""What JPEG may leave of the colour of a thin green letter."""

TileProblems = Iterator[tuple[Place, str]]


class Marking:
    """The tiles of the full rows, clustered into styles, and the theories of what those mean."""

    def __init__(
        self, frame: Frame, boards: Sequence[ShownBoard], guesses: Guesses, profile: Profile | None
    ) -> None:
        self._blank = _blank_style(frame, boards)
        self._tiles = {
            Place(board, row, column): style
            for board, shown in enumerate(boards)
            for row, styles in enumerate(shown.styles(self._blank))
            for column, style in enumerate(styles)
        }
        self._groups = _clusters(self._tiles, self._blank)
        self._styles = [typical_style(self._tiles[at] for at in group) for group in self._groups]
        self._patterns = _patterns(boards, self._groups, guesses)
        self._theories = weigh_theories(
            self._styles[:MOST_STYLES], self._patterns, self._blank, profile, guesses.lexicon
        )
        self._best = self._theories[0]
        self.marks = [
            [marks for marks in pattern.marked(self._best) if UNSCORED not in marks]
            for pattern in self._patterns
        ]
        """The scored rows of each board."""

    def chances(self) -> dict[Place, float]:
        """For each tile, the weighted share of the theories that agree with the best one."""
        weights = {theory: math.exp(self._best.cost - theory.cost) for theory in self._theories}
        best, agreeing = self._meanings(self._best), dict.fromkeys(self._tiles, 0.0)
        for theory, weight in weights.items():
            for place, _ in self._meanings(theory).items() & best.items():
                agreeing[place] += weight
        return {place: weight / sum(weights.values()) for place, weight in agreeing.items()}

    def problems(self) -> TileProblems:
        """All that speaks against the best theory, each with a tile that shows it."""
        if len(self._styles) > MOST_STYLES or self._best.cost >= IMPOSSIBLE_COST:
            yield min(self._groups, key=len)[0], "has a colour that fits no mark"
            return
        if self._shows_no_marks():
            yield Place(0, 0, 0), "shows no mark that can be told from the others"
        yield from self._half_revealed_rows()
        yield from self._contradictions()
        yield from self._close_rivals()
        yield from self._odd_styles()
        yield from self._odd_tiles()

    def _meanings(self, theory: Theory) -> dict[Place, str]:
        boards = [pattern.marked(theory) for pattern in self._patterns]
        return {place: boards[place.board][place.row][place.column] for place in self._tiles}

    def _scored_styles(self) -> list[Style]:
        pairs = zip(self._styles, self._best.meanings, strict=True)
        return [style for style, mark in pairs if mark != UNSCORED]

    def _shows_no_marks(self) -> bool:
        """Whether every tile is taken as absent, though they are plain or too many for that."""
        is_absent = {mark for rows in self.marks for marks in rows for mark in marks} == {ABSENT}
        are_painted = all(is_painted(style, self._blank) for style in self._scored_styles())
        return is_absent and (max(map(len, self.marks)) > _MOST_ABSENT_ROWS or not are_painted)

    def _half_revealed_rows(self) -> TileProblems:
        for board, pattern in enumerate(self._patterns):
            for row, marks in enumerate(pattern.marked(self._best)):
                if UNSCORED in marks and marks.strip(UNSCORED):
                    yield Place(board, row, marks.index(UNSCORED)), "is not revealed yet"

    def _contradictions(self) -> TileProblems:
        """Marks that contradict each other. Among filled tiles one passes, as a misread letter."""
        allowed = int(all(is_filled(style, self._blank) for style in self._scored_styles()))
        for board, (pattern, rows) in enumerate(zip(self._patterns, self.marks, strict=True)):
            if len(letters := pattern.disputes(rows)) > allowed:
                places = [
                    Place(board, row, column)
                    for row, word in enumerate(pattern.words[: len(rows)])
                    for column, letter in enumerate(word or "")
                    if letter in letters
                ]
                yield places[-1], "has a mark that contradicts another row"

    def _close_rivals(self) -> TileProblems:
        """For each theory that is nearly as good as the best, the first tile where they differ."""
        ours = self._meanings(self._best)
        for rival in (t for t in self._theories if t.cost < self._best.cost + _SURE_MARGIN_COST):
            for place, mark in self._meanings(rival).items():
                if mark != ours[place]:
                    yield place, f"could be {MEANING_NAMES[ours[place]]} or {MEANING_NAMES[mark]}"
                    break

    def _odd_styles(self) -> TileProblems:
        """Two unlike styles of one mark, or a typed row that is faintly green.

        Two fills pass if each is in several rows of letters, as no fade or shadow would be.
        """
        styles = list(zip(self._styles, self._groups, self._best.meanings, strict=True))
        for (one, ones, mark), (other, others, other_mark) in combinations(styles, 2):
            if mark == other_mark != UNSCORED and _are_unlike(one, other, self._blank):
                rarer = min(ones, others, key=len)
                are_fills = is_filled(one, self._blank) and is_filled(other, self._blank)
                if not (are_fills and one.ink != one.shape and rarer[0].row != rarer[-1].row):
                    yield rarer[0], f"is unlike the other {MEANING_NAMES[mark]} tiles"
        for style, places, mark in styles:
            if mark == UNSCORED and style.ink.a < min(style.fill.a, 0) - _FAINT_GREEN_DELTA_E:
                yield places[0], "could be unscored or correct"

    def _odd_tiles(self) -> TileProblems:
        """Scored tiles that joined their cluster by small steps, and are far from its centre."""
        for group in self._groups:
            styles = {at: without_grey_strokes(self._tiles[at], self._blank) for at in group}
            centre = typical_style(styles.values())
            for place, style in styles.items():
                is_scored = place.row < len(self.marks[place.board])
                if is_scored and style_distance(style, centre) > _STRAY_DELTA_E:
                    yield place, "has a colour that lies between others"


def _blank_style(frame: Frame, boards: Sequence[ShownBoard]) -> Style:
    """The style of an empty tile. If none shows, it is the page, or a fill that all tiles have."""
    if seen := next(filter(None, (shown.blank for shown in boards)), None):
        return seen
    styles = [tile.style for row in boards[0].tiles for tile in row]
    first, page = styles[0], page_style(frame, boards[0].grid)
    has_one_fill = all(distance(style.shape, first.shape) < SAME_STYLE_DELTA_E for style in styles)
    has_marks = any(style_distance(style, first) > _OTHER_MARK_DELTA_E for style in styles)
    is_plain_fill = has_one_fill and has_marks and is_filled(first, page)
    return first._replace(ink=first.shape, outline=first.fill) if is_plain_fill else page


def _clusters(tiles: Mapping[Place, Style], blank: Style) -> list[list[Place]]:
    """Group tiles by style, in reading order. A last row that may be typed is its own group."""
    places, last_row = list(tiles), max((place.row for place in tiles), default=0)
    last = [place for place in places if place.row == last_row]
    groups = []
    for indexes in cluster([without_grey_strokes(style, blank) for style in tiles.values()]):
        group = [places[index] for index in sorted(indexes)]
        rest = [place for place in group if place not in last]
        may_be_typed = set(last) < set(group) and not is_painted(tiles[last[0]], blank)
        if may_be_typed and _has_other_ink([tiles[p] for p in last], [tiles[p] for p in rest]):
            groups += [rest, last]
        else:
            groups.append(group)
    return groups


def _has_other_ink(row: Sequence[Style], rest: Sequence[Style]) -> bool:
    """Whether a row's ink sets it apart from like tiles, however slightly, as typing may."""
    ours, theirs = typical_style(row).ink, typical_style(rest).ink
    nearer = sum(distance(s.ink, ours) < distance(s.ink, theirs) for s in (*row, *rest))
    return distance(ours, theirs) > SAME_COLOUR_DELTA_E and abs(nearer - len(row)) <= 1


def _patterns(
    boards: Sequence[ShownBoard], groups: Sequence[Sequence[Place]], guesses: Guesses
) -> list[Pattern]:
    """Each board with its styles as numbers. Those beyond the most that are weighed share one."""
    numbered = [[[0] * shown.grid.columns for _ in shown.full_rows] for shown in boards]
    for number, group in enumerate(groups):
        for board, row, column in group:
            numbered[board][row][column] = min(number, MOST_STYLES - 1)
    words, pairs = guesses.read(), zip(numbered, boards, strict=True)
    return [Pattern(rows, words, shown.must_be_scored) for rows, shown in pairs]


def _are_unlike(style: Style, other: Style, blank: Style) -> bool:
    """Whether two styles are too unlike for one mark, as when one is fading in or in shadow."""
    one, two = telling_colour(style, blank), telling_colour(other, blank)
    if max(one.chroma, two.chroma) > GREY_CHROMA:
        inks = abs(style.ink.lightness - other.ink.lightness)
        return shade_distance(one, two) > SAME_STYLE_DELTA_E or inks > _OTHER_INK_LIGHTNESS
    if not (is_filled(style, blank) or is_filled(other, blank)):
        strokes = max(distance(style.outline, other.outline), distance(style.ink, other.ink))
        return strokes > _OTHER_STROKE_DELTA_E
    grounds = distance(style.shape, other.shape)
    return grounds > _STRAY_DELTA_E or style_distance(style, other) > UNLIKE_STYLE_DELTA_E
