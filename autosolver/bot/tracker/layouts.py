"""The layout of a game, from where a probe's letter showed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from autosolver.bot.game import Attempt, FollowedRow, FollowedTile, Game, Layout, Verdict
from autosolver.bot.state import Probe, State
from autosolver.bot.tracker.rows import rows_spelling
from autosolver.game.marks import UNKNOWN
from autosolver.game.words.lexicon import MAX_LENGTH
from autosolver.game.words.scripts import on_tiles
from autosolver.vision.boards.cells import alike
from autosolver.vision.geometry import Box, Grid
from autosolver.vision.live.elements import Element, Kind, bare
from autosolver.vision.live.page import Page
from autosolver.vision.live.rows import (
    LEAST_LETTERS,
    LEAST_ROWS,
    SIGNS,
    Tiles,
    boxes_of,
    grid_of,
    is_tight,
    is_word,
    stacked,
)
from autosolver.vision.text.intents import stated_length

ROW_LENGTHS = range(LEAST_LETTERS, MAX_LENGTH + 1)
_TOUCH_PX = 6
"""How far something may reach into a board and still only touch it."""
_EVEN_RATIO = 0.8
"""The least ratio of two steps between tiles, or between rows, of one board."""


def playable_lengths(state: State) -> Sequence[int]:
    """The lengths for which there are words, or may be once the site's own have been chosen."""
    return ROW_LENGTHS if state.site.clues.is_open else state.site.source.lengths()


def game_of(state: State, probe: Probe) -> Game | None:
    """The game on a page from which a probe has just been erased. None if it has no row."""
    echo = probe.echoes[0]
    if echo.kind != Kind.TILE:
        return _in_text(state, echo)
    # Tiles may still be moving after the erasure, or may not all have come before the letter.
    pages = [state.page] if probe.letters_before(probe.empty) else [probe.empty, state.page]
    page = max(pages, key=lambda each: len(_row_of(echo.box, each.rows, probe)))
    rows = [_row_of(each.box, page.rows, probe) for each in probe.echoes]
    typed = [_row_of(each.box, probe.rows, probe) for each in probe.echoes]
    if len(rows[0]) < LEAST_LETTERS or (probe.sent > 1 and len(typed[0]) > len(rows[0])):
        rows, page = typed, state.page  # its tiles come only with their letters
    rows = sorted((row for row in rows if len(row) == len(rows[0])), key=_reading_order)
    if len(rows[0]) not in ROW_LENGTHS:
        return None
    game = in_tiles(replace(state, page=page), rows, echo.box)
    if not state.site.keeps_letters:
        return game
    return replace(game, layout=replace(game.layout, given=_letter(state, echo), skips_given=True))


def _reading_order(row: Tiles) -> tuple[int, int]:
    return (round(row[0].box.y / row[0].box.height), row[0].box.x) if row else (0, 0)


def _row_of(echo: Box, rows: Sequence[Tiles], probe: Probe) -> Tiles:
    """The tiles of one board's row, in the order of typing, from the place of its first letter.

    Boards that touch make one long row, but each has its own echo.
    """
    free = (each for each in rows if not is_word(each))  # keys may have moved to its place
    row = max(free, key=lambda each: max(tile.box.overlap(echo) for tile in each), default=())
    if not any(tile.box.overlap(echo) for tile in row):
        return ()
    at = _place_of(echo, row)
    others = sorted(
        _place_of(e.box, row) for e in probe.echoes if Box.around(boxes_of(row)).overlap(e.box)
    )
    lead = probe.letters_before(probe.empty)
    if others[-1] == len(row) - 1 - lead and others[0] != lead:
        row, at, others = row[::-1], len(row) - 1 - at, [len(row) - 1 - i for i in others[::-1]]
    is_all_typed = probe.sent > 1 and all(tile.text for tile in row)  # it may grow both ways
    start = 0 if is_all_typed and len(others) == 1 else max(at - lead, 0)
    width = others[1] - others[0] if len(others) > 1 else len(row)
    tiles = row[start : start + width]
    if is_tight(tiles[0]):
        return tiles
    return tiles[: _evenly_spaced([tile.box.middle_x for tile in tiles])]


def _place_of(echo: Box, row: Tiles) -> int:
    """The tile of a row in which a letter showed. Tiles may shift as letters come and go."""
    return max(range(len(row)), key=lambda at: row[at].box.overlap(echo))


def _is_letter(tile: Element) -> bool:
    return tile.text.isalpha() and not tile.is_damaged


def _evenly_spaced(places: Sequence[float]) -> int:
    """How many of some places, from the first, are as far apart as the first two."""
    steps = [abs(second - first) for first, second in pairwise(places)]
    return 1 + len([*takewhile(lambda step: alike(step, steps[0], _EVEN_RATIO), steps)])


def in_tiles(state: State, rows: Sequence[Tiles], first: Box) -> Game:
    """The game whose next word goes into these rows, one a board, with its first key at `first`."""
    page, row = state.page, rows[0]
    played = [_played_above(page, each) for each in rows]
    boards = [
        [*above, each, *_empty_below(page, each, rows)]
        for above, each in zip(played, rows, strict=True)
    ]
    count, last = max(map(len, boards)), boards[0][-1]
    is_fixed = count >= LEAST_ROWS and len(boards[0]) > len(played[0]) + 1
    is_there = set(row) <= set(page.all(Kind.TILE))
    given = _given(state, row, last[-1]) if is_there else ""
    layout = Layout(
        len(row),
        tuple(map(grid_of, boards)),
        page.styles(last)[-1] if is_there else None,
        given=given,
        skips_given=bool(given) and _place_of(first, row) > 0,
        rows=count if is_fixed else None,
        is_leftward=row[0].box.x > row[-1].box.x,
        is_cut=any(_is_cut(grid_of(board), page) for board in boards),
    )
    return Game(layout, page, tuple(_inherited(state, played)))


def _is_cut(board: Grid, page: Page) -> bool:
    """Whether the window or a panel leaves a board no room for another row, or keys lie over it."""
    box, inner = board.box, board.box.grown(-_TOUCH_PX)
    below = inner._replace(y=box.bottom, height=round(board.tile_height / 2))
    if below.bottom + below.height > len(page.frame):
        return True
    is_told = page.tree and not page.by_pixels
    panels = (each.box for each in page.clear(Kind.PANEL)) if is_told else ()
    keys = (each.box for each in page.clear(Kind.TILE)) if is_told else ()
    return any(p.overlap(below) and p.overlap(inner) < inner.area for p in panels) or any(
        key.overlap(inner) and key.overlap(box) < key.area / 2 for key in keys
    )


def _empty_below(page: Page, row: Tiles, others: Sequence[Tiles]) -> list[Tiles]:
    """The rows of a board after this one, as far as the next board or the keys."""
    firsts = {other[0] for other in others}
    below = stacked(boxes_of(row), page.rows, 1)
    free = [*takewhile(lambda each: each[0] not in firsts and not is_word(each), below)]
    return free[: 1 + _evenly_spaced([each[0].box.middle_y for each in free[1:]])]


def _played_above(page: Page, row: Tiles) -> list[Tiles]:
    """The rows of a board that were played before the bot came, from the first."""
    above = [*takewhile(is_word, stacked(boxes_of(row), page.rows, -1))]
    column = [*stacked(boxes_of(row), page.rows, 1)[:1], row, *above]
    count = _evenly_spaced([each[0].box.middle_y for each in column])
    return above[: max(count - (len(column) - len(above)), 0)][::-1]


def _given(state: State, row: Tiles, blank: Element) -> str:
    """What an empty row shows in advance: its first letter, or the signs of an equation."""
    signs = "".join(
        bare(t.text) if t.text != blank.text and bare(t.text) in [*SIGNS] else UNKNOWN for t in row
    )
    if "=" in signs:
        return signs.rstrip(UNKNOWN)
    is_given = _is_letter(row[0]) and row[0].text != blank.text
    return _letter(state, row[0]) if is_given else ""


def _letter(state: State, tile: Element) -> str:
    """A tile's letter as the lexicon spells it."""
    source = state.site.source
    readings = [
        source.fold(each) if each.isalpha() else bare(each) for each in (tile.text, *tile.rivals)
    ]
    return next((each for each in readings if each in [*source.alphabet]), on_tiles(tile.text))


def _inherited(state: State, boards: Sequence[Sequence[Tiles]]) -> Iterator[Attempt]:
    """The words that were on some boards before the bot came, as scored attempts."""
    longest = max(boards, key=len)
    for at, first in enumerate(longest):
        shown = {number: rows[at] for number, rows in enumerate(boards) if at < len(rows)}
        rows = {number: _as_scored(row, state.page) for number, row in shown.items()}
        word = "".join(_letter(state, tile) for tile in first)
        yield Attempt(
            word, "played already", 0, None, rows, verdict=Verdict.SCORED, is_inherited=True
        )


def _as_scored(row: Tiles, page: Page) -> FollowedRow:
    tiles = (FollowedTile(None, style, kept=style, is_marked=True) for style in page.styles(row))
    return FollowedRow(boxes_of(row), tuple(tiles))


def with_boards(state: State, rows: Sequence[Tiles]) -> Game:
    """The game with a board for each of these rows, where it seemed to have only one."""
    game, page = state.playing, state.page
    found = in_tiles(state, sorted(rows, key=_reading_order), rows[0][0].box).layout
    layout = replace(game.layout, boards=found.boards, rows=found.rows, is_cut=found.is_cut)

    def placed(attempt: Attempt) -> Attempt:
        spelled = rows_spelling(attempt.word, page, layout) if attempt.is_scored else []
        rows = {layout.board_of(row[0].box): _as_scored(row, page) for row in spelled}
        return replace(attempt, rows=rows)

    return replace(game, layout=layout, attempts=tuple(map(placed, game.attempts)))


def _in_text(state: State, entry: Element) -> Game:
    """The game on a page where letters show as text, with or without empty boards."""
    page = state.page
    boards = [board for board in page.open_boards if not any(map(is_word, board[-1:]))]
    told = [stated_length(text) for text in (entry.name, *page.texts_near(entry), *page.texts)]
    widths = [len(board[0]) for board in boards]
    shown = (*widths, entry.most_letters, *told, *map(len, page.empty_rows))
    length = next((each for each in shown if each in playable_lengths(state)), None)
    grids: list[Grid] = [grid_of(board) for board in boards if len(board[0]) == length]
    return Game(
        Layout(
            length or state.site.length,
            tuple(grids),
            page.styles(boards[0][-1])[-1] if grids else None,
            entry,
            rows=max(len(grid.rows) for grid in grids) if grids else None,
            is_cut=any(_is_cut(grid, page) for grid in grids),
            is_assumed=not grids and entry.most_letters != length,
        ),
        page,
    )
