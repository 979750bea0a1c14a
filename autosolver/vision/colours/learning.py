"""Learning a profile from screenshots whose marks are known."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from autosolver.errors import InputError
from autosolver.game.marks import Marks
from autosolver.model.evidence import Place
from autosolver.vision.boards.grids import find_boards
from autosolver.vision.boards.rows import ShownBoard
from autosolver.vision.boards.tiles import Style, Tile, typical_style
from autosolver.vision.colours.clusters import cluster
from autosolver.vision.colours.palette import MEANINGS
from autosolver.vision.colours.profile import MEANING_NAMES, UNSCORED, Profile, Swatch
from autosolver.vision.geometry import Frame

MOST_SWATCHES = 40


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
    samples = [sample for example in examples for sample in _samples(example)]
    if all(sample.mark == UNSCORED for sample in samples):
        raise InputError("the screenshots show no scored tile to learn from")
    swatches = []
    for places in cluster([sample.style for sample in samples], MOST_SWATCHES):
        group = [samples[place] for place in places]
        style = typical_style([sample.style for sample in group])
        swatches += [Swatch(mark, style) for mark in _agreed_marks(group)]
    return Profile(name, tuple(sorted(swatches, key=lambda swatch: MEANINGS.index(swatch.mark))))


def _agreed_marks(group: Sequence[_MarkedTile]) -> list[str]:
    """The meanings of one style's tiles: a single mark, though a typed tile may look the same."""
    marks = [mark for mark, _ in Counter(sample.mark for sample in group).most_common()]
    scored = [mark for mark in marks if mark != UNSCORED]
    if len(scored) > 1:
        odd = next(sample for sample in group if sample.mark == scored[1])
        raise InputError(
            f"{odd.where} is marked {MEANING_NAMES[odd.mark]}, "
            f"but looks like the tiles marked {MEANING_NAMES[scored[0]]}"
        )
    return marks


def _samples(example: Screenshot) -> Iterator[_MarkedTile]:
    grids = find_boards(example.frame)
    if len(grids) != len(example.boards):
        raise InputError(
            f"{example.name} shows {len(grids) or 'no'} boards, "
            f"but marks were given for {len(example.boards)}"
        )
    for board, (grid, rows) in enumerate(zip(grids, example.boards, strict=True)):
        shown = ShownBoard.of(example.frame, grid)
        if not 0 <= shown.full - len(rows) <= 1 or any(len(r) != grid.columns for r in rows):
            raise InputError(
                f"{example.name} shows {shown.full} rows of {grid.columns} letters, "
                f"which the marks {','.join(rows)} do not fit"
            )
        for row, column, mark, tile in _marked_tiles(shown, rows):
            place = Place(board, row, column).name(len(grids))
            yield _MarkedTile(mark, tile.style, f"in {example.name}, {place}")


def _marked_tiles(shown: ShownBoard, rows: Sequence[Marks]) -> Iterator[tuple[int, int, str, Tile]]:
    typed = UNSCORED * shown.grid.columns
    for row, (marks, tiles) in enumerate(zip([*rows, typed], shown.tiles, strict=False)):
        for column, (mark, tile) in enumerate(zip(marks, tiles, strict=True)):
            if tile.whole and tile.lettered:
                yield row, column, mark, tile
