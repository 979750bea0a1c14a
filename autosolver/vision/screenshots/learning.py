"""Learning a profile from screenshots whose marks are known."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from autosolver.errors import InputError
from autosolver.game.marks import Marks
from autosolver.model.evidence import Place
from autosolver.vision.boards.grids import find_boards
from autosolver.vision.colours.clusters import cluster
from autosolver.vision.colours.palette import MEANINGS
from autosolver.vision.colours.profile import MEANING_NAMES, UNSCORED, Profile, Swatch
from autosolver.vision.colours.styles import Style, typical_style
from autosolver.vision.geometry import Frame
from autosolver.vision.screenshots.rows import ShownBoard

_MOST_SWATCHES = 40


class Screenshot(NamedTuple):
    """A screenshot, and the marks of each of its boards. `name` is for messages."""

    name: str
    frame: Frame
    boards: Sequence[Sequence[Marks]]


class _MarkedTile(NamedTuple):
    mark: str
    style: Style
    where: str


def learn_profile(name: str, examples: Sequence[Screenshot]) -> Profile:
    """A profile with a swatch for each style. Like tiles must have been given the same mark."""
    tiles = [tile for example in examples for tile in _marked_tiles(example)]
    if all(tile.mark == UNSCORED for tile in tiles):
        raise InputError("the screenshots show no scored tile to learn from")
    swatches = []
    for indexes in cluster([tile.style for tile in tiles], _MOST_SWATCHES):
        group = [tiles[index] for index in indexes]
        style = typical_style(tile.style for tile in group)
        swatches += [Swatch(mark, style) for mark in _agreed_marks(group)]
    return Profile(name, tuple(sorted(swatches, key=lambda swatch: MEANINGS.index(swatch.mark))))


def _agreed_marks(group: Sequence[_MarkedTile]) -> list[str]:
    """The meanings of one style's tiles: a single mark, though a typed tile may look the same."""
    marks = [mark for mark, _ in Counter(tile.mark for tile in group).most_common()]
    scored = [mark for mark in marks if mark != UNSCORED]
    if len(scored) > 1:
        odd = next(tile for tile in group if tile.mark == scored[1])
        raise InputError(
            f"{odd.where} is marked {MEANING_NAMES[odd.mark]}, "
            f"but looks like the tiles marked {MEANING_NAMES[scored[0]]}"
        )
    return marks


def _marked_tiles(example: Screenshot) -> Iterator[_MarkedTile]:
    """The lettered tiles of a screenshot's scored rows, and of the row that is being typed."""
    name, frame, boards = example
    grids = find_boards(frame)
    if len(grids) != len(boards):
        raise InputError(
            f"{name} shows {len(grids) or 'no'} boards, but marks were given for {len(boards)}"
        )
    for board, (grid, rows) in enumerate(zip(grids, boards, strict=True)):
        shown = ShownBoard.of(frame, grid)
        if not 0 <= shown.full - len(rows) <= 1 or any(len(r) != grid.columns for r in rows):
            raise InputError(
                f"{name} shows {shown.full} rows of {grid.columns} letters, "
                f"which the marks {','.join(rows)} do not fit"
            )
        for row, tiles in enumerate(shown.tiles[: len(rows) + 1]):
            for column, tile in enumerate(tiles):
                if tile.has_letter:
                    mark = rows[row][column] if row < len(rows) else UNSCORED
                    place = Place(board, row, column).name(len(grids))
                    yield _MarkedTile(mark, tile.style, f"in {name}, {place}")
