"""Signs from around a board that it is not the whole game: a veil, a cut, or a help page."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from autosolver.vision.cells import EDGE_LEVELS, alike, edge_strength
from autosolver.vision.colour import distance, lab_of
from autosolver.vision.geometry import Box, Frame, Grid, bounds
from autosolver.vision.grid import could_be_board
from autosolver.vision.survey import Survey
from autosolver.vision.tiles import SAME_STYLE, Look, inspect, look_at, page_style
from autosolver.vision.unframed import has_letter

Colour = NDArray[np.float64]

USUAL_ROWS = 6
UNLIKE_PAGE = 12
"""A step in any channel that the page does not make within a few pixels."""


def doubts(
    frame: Frame, surveys: Sequence[Survey], grids: Sequence[Grid], solved: Sequence[bool]
) -> Iterator[str]:
    """`grids` are all that were found, and `solved` says of each board whether it ends in a win."""
    boards = [survey.grid for survey in surveys]
    first = surveys[0]
    others = [g for g in grids if g not in boards and not _is_entry_row(frame, g, first.grid)]
    if _is_veiled(frame, first):
        yield "the board is dimmed, as it is behind a dialog"
    if not first.full and any(_shows_marks(frame, grid) for grid in others):
        yield "the board looks empty, but keys or a share grid show that guesses were made"
    if any(_is_stray_part(first.grid, other) and could_be_board(frame, other) for other in others):
        yield "there are more tiles like the board's, which do not fit with it"
    elif len(boards) == 1 and _is_example(frame, first, others):
        yield "the tiles look like an example in a help text"
    for survey, ended in zip(surveys, solved, strict=True):
        for side in _hidden_sides(frame, survey, boards, ended):
            yield f"the board may go on {side}, where it is covered or cut off"


def _is_veiled(frame: Frame, survey: Survey) -> bool:
    """The board has lost its lights, or its darks, and something else in the frame has not."""
    styles = [look.style for row in survey.looks for look in row if look.whole]
    lights = [
        colour.lightness for style in (*styles, page_style(frame, survey.grid)) for colour in style
    ]
    if max(lights) > 66 and min(lights) < 78:
        return False
    greys = cv2.cvtColor(np.ascontiguousarray(frame[::2, ::2]), cv2.COLOR_RGB2GRAY)
    darkest, lightest = (
        lab_of([grey] * 3).lightness for grey in np.quantile(greys, (0.002, 0.998))
    )
    if not survey.full:  # an empty board has no lights or darks to lose, but a veil makes it grey
        return (
            min(lights) > 30
            and max(lights) <= 66
            and lightest > 95
            and bool(np.mean(greys > 240) > 0.02)
        )
    if max(lights) <= 66:
        return lightest > max(lights) + 25
    return darkest < 30 and max(lights) - min(lights) < 15


def _shows_marks(frame: Frame, grid: Grid) -> bool:
    """Whether it has both grey and coloured cells, and is no title spelt in tiles."""
    if grid.columns < 7 and look_at(frame, grid.rows[0][0]).lettered:
        return False
    looks = [look for row in inspect(frame, grid) for look in row if look.whole]
    keys = [look for look in looks if look.lettered] or looks
    chromas = [look.style.shape.chroma for look in keys]
    return bool(chromas) and max(chromas) > min(chromas) + 15


def _is_entry_row(frame: Frame, grid: Grid, board: Grid) -> bool:
    """An empty row to type into, above a list of guesses."""
    above = len(grid.rows) == 1 and grid.box.y < board.box.y
    return above and not any(look_at(frame, box).lettered for box in grid.rows[0])


def _is_stray_part(board: Grid, other: Grid) -> bool:
    """Tiles of the board's size in its columns, or a second board of its shape."""
    if not alike(other.tile_width, board.tile_width, 0.9) or other.columns > board.columns + 1:
        return False
    in_columns = board.shares_columns(other)
    if in_columns and len(board.rows) < USUAL_ROWS - 1 and other.columns <= board.columns:
        return True
    return len(other.rows) > 1 and abs(other.columns - board.columns) <= 1


def _is_example(frame: Frame, survey: Survey, others: Sequence[Grid]) -> bool:
    """A few rows and no room for more, among other such rows or in running text."""
    grid = survey.grid
    if len(grid.rows) > 3 or (survey.empty_row and survey.full):
        return False
    sized = (other for other in others if alike(other.tile_width, grid.tile_width, 0.85))
    if any(could_be_board(frame, other) for other in sized):
        return True
    box, reach = grid.box, round(2 * grid.tile_height)
    above = Box(box.x - reach, box.y - reach, box.width + 2 * reach, reach)
    bands = (above, above.moved(0, reach + box.height))
    return bool(survey.full) and all(_small_marks(frame, b, reach // 4) >= 16 for b in bands)


def _small_marks(frame: Frame, band: Box, most_height: int) -> int:
    """About how many letters of small print the band holds."""
    pixels = band.crop(frame)
    if min(pixels.shape[:2]) < 4:
        return 0
    edges = (edge_strength(np.ascontiguousarray(pixels))[1:-1, 1:-1] > EDGE_LEVELS[0]).view(
        np.uint8
    )
    stats = cv2.connectedComponentsWithStats(edges)[2].tolist()[1:]
    return sum(-(-w // h) for _, _, w, h, _ in stats if 5 <= h <= most_height and w < 12 * h)


def _hidden_sides(
    frame: Frame, survey: Survey, boards: Sequence[Grid], ended: bool
) -> Iterator[str]:
    """Where the next row or column would begin there should be page, not tiles or a panel."""
    grid = survey.grid
    short = len(grid.rows) < USUAL_ROWS - (0 < survey.full < len(grid.rows))
    down, across = max(grid.row_gap, 0), max(grid.column_step - grid.tile_width, 0)
    played = grid.rows[: survey.full]
    sides = {
        "above": (grid.rows[0], (0, -1), down),
        "to the left": ([row[0] for row in played], (-1, 0), across),
        "to the right": ([row[-1] for row in played], (1, 0), across),
    }
    if survey.full == len(grid.rows) and not ended:
        sides["below"] = (grid.rows[-1], (0, 1), down)
    for name, (tiles, way, gap) in sides.items():
        onward = [t.moved(way[0] * (t.width + gap), way[1] * (t.height + gap)) for t in tiles]
        if not way[0] and _holds_tiles(frame, survey, onward, boards):
            yield name
        spots = [_beyond(tile, way, gap + 2 + tile.width // 16) for tile in tiles]
        if not spots or gap < 2 or any(b.box.grown(2).overlap(Box.around(spots)) for b in boards):
            continue
        if all(spot.overlap(bounds(frame)) == spot.area for spot in spots):
            pages = _page_colours(frame, tiles, way, gap)
            panel = short and not way[0] and not _is_bar(frame, spots[0])
            if all(_is_taken(frame, spots, page, by_panel=panel) for page in pages):
                yield name


def _holds_tiles(frame: Frame, survey: Survey, row: Sequence[Box], boards: Sequence[Grid]) -> bool:
    """Whether some tiles of a row beyond the board look just like its own lettered ones."""
    if any(board.box.overlap(Box.around(row)) > Box.around(row).area / 3 for board in boards):
        return False
    own = [look for looks in survey.looks[: survey.full] for look in looks]
    letters = [look_at(frame, box) for box in row if own and has_letter(frame, box)]
    return sum(any(_are_alike(look, other) for other in own) for look in letters) >= 2


def _are_alike(look: Look, other: Look) -> bool:
    sized = alike(look.letter_height, other.letter_height, 0.9)
    return sized and distance(look.style.shape, other.style.shape) < SAME_STYLE / 2


def _page_colours(
    frame: Frame, tiles: Sequence[Box], way: tuple[int, int], gap: int
) -> Iterator[Colour]:
    """The gap on the inner side of the tiles, and the page past their end: one may be shaded."""
    inner = [_beyond(tile, (-way[0], -way[1]), gap / 2) for tile in tiles]
    yield np.median([_colour(frame, spot) for spot in inner], axis=0)
    end = _beyond(tiles[0], (-abs(way[1]), -abs(way[0])), gap + 3)
    if end.overlap(bounds(frame)) == end.area:
        yield _colour(frame, end)


def _is_bar(frame: Frame, spot: Box) -> bool:
    """Whether the spot's colour reaches the frame's side from afar, as a page's header does."""
    side = _colour(frame, Box(0, spot.y, 2, 1))
    return spot.x > 40 and bool(np.abs(side - _colour(frame, spot)).max() < 3)


def _beyond(tile: Box, way: tuple[int, int], pixels: float) -> Box:
    """A spot that lies this far outside the middle of a side."""
    x = tile.middle_x + way[0] * (tile.width / 2 + pixels)
    y = tile.middle_y + way[1] * (tile.height / 2 + pixels)
    return Box.centred(x, y, 1 if way[0] else 3, 1 if way[1] else 3)


def _is_taken(frame: Frame, spots: Sequence[Box], page: Colour, by_panel: bool) -> bool:
    """Whether the spots lie on more tiles, or with `by_panel` on anything but the page."""
    taken = [np.abs(_colour(frame, spot) - page).max() > UNLIKE_PAGE for spot in spots]
    if np.mean(taken) < 0.75:
        return False
    between = [
        Box.centred((a.middle_x + b.middle_x) / 2, (a.middle_y + b.middle_y) / 2, 1, 1)
        for a, b in pairwise(spots)
    ]
    parted = [
        np.abs(_colour(frame, gap_spot) - page).max()
        < np.abs(_colour(frame, spot) - page).max() / 2
        for gap_spot, spot in zip(between, spots, strict=False)
    ]
    return by_panel or (bool(parted) and bool(np.mean(parted) >= 0.75))


def _colour(frame: Frame, spot: Box) -> Colour:
    return np.array(cv2.mean(spot.crop(frame))[:3])
