"""Following a submitted word's row: finding the tiles that spell it, and reading their colours."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from autosolver.bot.game import Attempt, FollowedRow, FollowedTile, Game, Layout
from autosolver.bot.state import State
from autosolver.game.marks import MARKS, Word
from autosolver.game.words.scripts import on_tiles, runs_leftwards
from autosolver.vision.boards.tiles import page_style
from autosolver.vision.colours.distance import distance
from autosolver.vision.colours.palette import GREY_CHROMA, is_painted
from autosolver.vision.colours.styles import SAME_STYLE_DELTA_E, Style, look_alike, style_distance
from autosolver.vision.geometry import Box, Grid
from autosolver.vision.live.elements import Element, Kind
from autosolver.vision.live.page import Page
from autosolver.vision.live.rows import Tiles, boxes_of, spelling

STEADY_S = 0.08
"""How long a tile must look the same to be past any fade."""
_DRIFT_DELTA_E = 2.5
"""How far a style may move, in CIELAB units, and still be standing still."""
_FAMILIAR_DELTA_E = 0.6 * SAME_STYLE_DELTA_E
"""How near a style must be to a known mark, in CIELAB units, to be believed at once."""
_NO_CHROMA = 4.0
"""The most CIELAB chroma of a tile that has been greyed."""
_COPIES = 2
"""In how many rows one word's marks may show: by themselves, and in a list."""


def rows_spelling(word: Word, page: Page, layout: Layout) -> list[Tiles]:
    """Every row on a page that spells a word, covered or not. Each is in the word's order."""
    is_leftward = runs_leftwards(word) if layout.text or not layout.boards else layout.is_leftward
    return page.once((word, is_leftward), lambda: [*spelling(word, page.rows, is_leftward)])


def rows_of(attempt: Attempt, page: Page, game: Game) -> list[Tiles]:
    """The rows that spell a word or, where words are typed as text, the bare marks that it got."""
    layout = game.layout
    rows = rows_spelling(attempt.word, page, layout)
    if rows or not (layout.text and (marks := _bare_marks(page, layout))):
        return rows
    if not attempt.before:
        own = [row.styles for row in attempt.rows.values()]
        return [row for row in marks if _are_alike([page.styles(row)], own)]
    earlier = _bare_marks(attempt.before, layout)
    old = [attempt.before.styles(row) for row in earlier if not any(t.is_covered for t in row)]
    now = [*map(page.styles, marks)]
    known = [tuple(row.styles) for each in game.scored for row in each.rows.values()]
    if len(old) < len(known) <= len(now):  # a message was lying over some
        old = known if _are_alike(now[:1], known[:1]) else known[::-1]
    if _are_alike(now, old):
        return []
    is_last = _are_alike(now[-2:-1], old[-1:]) if old else len(now) <= _COPIES
    new = marks[-1:] if is_last else marks[:1] if _are_alike(now[1:2], old[:1]) else []
    return [row for row in new if _may_be_marks_of(attempt.word, row)]


def _may_be_marks_of(word: Word, row: Tiles) -> bool:
    return all(tile.may_hold(c) or not tile.text for tile, c in zip(row, word, strict=True))


def _bare_marks(page: Page, layout: Layout) -> list[Tiles]:
    """The painted rows of a word's length that lack letters, such as emoji squares."""
    bare = (row for row in page.rows if len(row) == layout.length and not all(t.text for t in row))
    return [
        row
        for row in bare
        if all(is_painted(style, layout.blank or _ground(page, row)) for style in page.styles(row))
    ]


def _ground(page: Page, row: Tiles) -> Style:
    return page_style(page.frame, Grid((boxes_of(row),)))


def _are_alike(rows: Sequence[Sequence[Style]], others: Sequence[Sequence[Style]]) -> bool:
    pairs = zip(chain(*rows), chain(*others), strict=False)
    return len(rows) == len(others) and all(look_alike(*pair) for pair in pairs)


def rival_rows(attempt: Attempt, state: State) -> list[Tiles]:
    """The rows that spell a word with differing marks, and so must be on several boards."""
    game, page = state.playing, state.page
    spelled = rows_spelling(attempt.word, page, game.layout) if len(game.layout.boards) < 2 else []
    rows = [row for row in spelled if not (row[0].is_covered or row[0].box in attempt.decoys)]
    typed = {tile.typed for tile in attempt.tiles if tile.typed}
    marked = [s for s in map(page.styles, rows) if any(_is_mark(each, typed, game) for each in s)]
    return [] if all(_are_alike([styles], marked[:1]) for styles in marked) else rows


def shows_rows(game: Game, page: Page) -> bool:
    """Whether any of a game's scored rows is on a page, be it dimmed."""
    rows = (rows_of(replace(each, before=None), page, game) for each in game.scored[::-1])
    return any(rows)


def with_blank(state: State, attempt: Attempt) -> State:
    """The state with the page's ground as the empty tile's style, if the game has none."""
    game = state.playing
    rows = [] if game.layout.blank else rows_of(attempt, state.page, game)
    if not rows or state.is_covered:
        return state
    blank = _ground(state.page, rows[0])
    return replace(state, game=replace(game, layout=replace(game.layout, blank=blank)))


def follow(attempt: Attempt, state: State) -> Attempt:
    """An attempt with its rows where they are now, and its tiles as they look now."""
    rows, familiar = dict(attempt.rows), _familiar_styles(attempt, state)
    found = _located(attempt, state)
    for board in sorted({*rows, *found}):
        old = rows.get(board)
        has_gone = not attempt.is_pending and board not in found
        if has_gone or (attempt.is_scored and not old):
            continue
        tiles = found.get(board) or _in_place(attempt.word, rows[board], state.page)
        followed = old.tiles if old else (FollowedTile(None),) * len(tiles)
        is_drawn = not (state.page.tree and old and _has_jumped(old, tiles))
        styles = _styles(tiles, state, familiar, board) if is_drawn else [None] * len(tiles)
        rows[board] = FollowedRow(
            boxes_of(tiles), tuple(_updated(followed, styles, familiar, state))
        )
    new = replace(attempt, rows=rows)
    if new.changed_s > attempt.changed_s:
        still_s = state.now_s - attempt.changed_s if attempt.has_marks else 0.0
        pause_s = max(attempt.pause_s, still_s)
        new = replace(new, first_s=attempt.first_s or state.now_s, pause_s=pause_s)
    olds = attempt.tiles if len(attempt.tiles) == len(new.tiles) else [None] * len(new.tiles)
    recoloured = [
        t.since_s for old, t in zip(olds, new.tiles, strict=True) if _is_recoloured(old, t)
    ]
    return replace(new, marked_s=max([attempt.marked_s, *recoloured]))


def _has_jumped(row: FollowedRow, tiles: Tiles) -> bool:
    """Whether a row has just left its place, which the tree and the frame may not both show."""
    return abs(tiles[0].box.middle_y - row.boxes[0].middle_y) > row.boxes[0].height / 2


def _is_recoloured(old: FollowedTile | None, new: FollowedTile) -> bool:
    if not (old and old.is_marked and old.kept and new.kept):
        return new.is_marked
    return distance(old.kept.shape, new.kept.shape) > _FAMILIAR_DELTA_E


def _located(attempt: Attempt, state: State) -> dict[int, Tiles]:
    """The word's row on each board. Of several, it is the most painted, and then the nearest."""
    game, page = state.playing, state.page
    others = {each.word for each in game.scored} - {attempt.word}
    boards: dict[int, list[Tiles]] = {}
    is_followed = attempt.is_pending  # bare marks may be a later word's
    spelled = rows_spelling(attempt.word, page, game.layout)
    rows = [
        row
        for row in (rows_of(attempt, page, game) if is_followed else spelled)
        if row[0].box not in attempt.decoys
        and on_tiles("".join(tile.text for tile in row)) not in others
    ]
    for row, board in zip(rows, _boards_of(rows, attempt, game.layout), strict=True):
        boards.setdefault(board, []).append(row)

    def best(board: int) -> Tiles:
        typed = {tile.typed for tile in attempt.tiles if tile.typed}
        place = attempt.rows[board].boxes[0] if board in attempt.rows else Box(0, 0, 0, 0)

        def merit(row: Tiles) -> tuple[bool, int, int]:
            marks = sum(_is_mark(style, typed, game) for style in page.styles(row))
            return not row[0].is_covered, marks, -abs(row[0].box.y - place.y)

        return max(boards[board], key=merit) if len(boards[board]) > 1 else boards[board][0]

    return {board: best(board) for board in boards}


def _boards_of(rows: Sequence[Tiles], attempt: Attempt, layout: Layout) -> list[int]:
    """The board of each of a word's rows. Rows that have all moved as one keep their boards."""
    boxes, last = [row[0].box for row in rows], {n: r.boxes[0] for n, r in attempt.rows.items()}
    if boxes and len(boxes) == len(last):
        drop = min(box.y for box in boxes) - min(box.y for box in last.values())
        moved = [box.moved(0, -drop) for box in boxes]
        kept = [board for box in moved for board, old in last.items() if old.holds(box)]
        if len(kept) == len({*kept}) == len(boxes):
            return kept
    return [layout.board_of(box) for box in boxes]


def _in_place(word: Word, row: FollowedRow, page: Page) -> Tiles:
    """The tiles where a row last was. One that does not show its letter counts as covered."""
    area = Box.around(row.boxes)
    near = [tile for tile in page.all(Kind.TILE) if tile.box.overlap(area)]
    return tuple(
        next(
            (tile for tile in near if box.is_at(tile.box) and tile.may_hold(letter)),
            Element(Kind.TILE, box, is_covered=True, confidence=0),
        )
        for box, letter in zip(row.boxes, word, strict=True)
    )


def is_mostly_there(word: Word, row: FollowedRow, page: Page) -> bool:
    """Whether all of a word's letters but one are in its row. That one's tile may be turning."""
    return sum(not tile.text for tile in _in_place(word, row, page)) <= 1


def _styles(tiles: Tiles, state: State, familiar: set[Style], board: int) -> list[Style | None]:
    """The colours of a row's tiles, or None where they say nothing.

    A veil is lifted, and then only familiar colours are believed.
    """
    page, veil = state.page, state.clear and state.page.veil(state.clear)
    if _has_faded(state, board):
        return [None] * len(tiles)
    if not veil:
        return [None if t.is_covered else s for t, s in zip(tiles, page.styles(tiles), strict=True)]
    lifted = page.once(veil, lambda: Page(veil.lift(page.frame)))
    styles = max(lifted.styles(tiles), page.styles(tiles), key=lambda row: _count(row, familiar))
    pairs = zip(tiles, styles, strict=True)
    return [
        style if tile.confidence and _is_among(style, familiar) else None for tile, style in pairs
    ]


def _count(styles: Sequence[Style], familiar: set[Style]) -> int:
    return sum(_is_among(style, familiar) for style in styles)


def _has_faded(state: State, board: int) -> bool:
    """Whether a board's earlier marks have all turned grey, as some do when the game ends."""
    game, page, chromas = state.playing, state.page, []
    for attempt in (each for each in game.scored if board in each.rows):
        old = attempt.rows[board]
        for row in rows_spelling(attempt.word, page, game.layout):
            if row[0].box.holds(old.boxes[0]):
                pairs = zip(old.styles, page.styles(row), strict=False)
                chromas += [
                    now.shape.chroma for was, now in pairs if was.shape.chroma > GREY_CHROMA
                ]
    return bool(chromas) and max(chromas) < _NO_CHROMA


def _updated(
    tiles: Sequence[FollowedTile],
    styles: Sequence[Style | None],
    familiar: set[Style],
    state: State,
) -> Iterator[FollowedTile]:
    """Each tile with its colours now, believed at once if familiar, or else when steady."""
    typed = {tile.typed for tile in tiles if tile.typed and state.keys.needs_enter}
    for tile, style in zip(tiles, styles, strict=True):
        is_same = (
            style_distance(style, tile.now) <= _DRIFT_DELTA_E
            if style and tile.now
            else style is tile.now
        )
        tile = tile if is_same else tile._replace(now=style, since_s=state.now_s)
        if tile.now and tile.kept is tile.now:
            tile = tile._replace(is_held=True)
        elif tile.now:
            is_familiar = _is_among(tile.now, familiar)
            is_steady = state.now_s - tile.since_s >= STEADY_S
            is_settled = tile.is_marked and tile.is_familiar and tile.is_held
            if is_familiar or (is_steady and not is_settled):
                is_marked = _is_mark(tile.now, typed, state.playing)
                tile = FollowedTile(
                    tile.typed, tile.now, tile.since_s, tile.now, is_marked, is_familiar
                )
        yield tile


def _is_mark(style: Style, typed: set[Style], game: Game) -> bool:
    """Whether a style is a mark: painted, and a change from how the word was typed."""
    is_as_typed = any(look_alike(style, each) for each in typed)
    return not is_as_typed and is_painted(style, game.layout.blank)


def _familiar_styles(attempt: Attempt, state: State) -> set[Style]:
    others = (each for each in state.playing.scored if each.word != attempt.word)
    seen = {style for each in others for row in each.rows.values() for style in row.styles}
    return seen | {swatch.style for swatch in state.site.profile.swatches if swatch.mark in MARKS}


def _is_among(style: Style, styles: set[Style]) -> bool:
    return any(style_distance(style, each) < _FAMILIAR_DELTA_E for each in styles)
