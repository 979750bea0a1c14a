"""Following a submitted word's row: in its place, or wherever it has gone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from autosolver.bot.game import Attempt, FollowedRow, Game, Layout, Trail
from autosolver.bot.state import State
from autosolver.game.marks import BLANK, MARKS
from autosolver.vision.boards.tiles import SAME_STYLE, Style, Tile, TileRow, style_distance
from autosolver.vision.boards.typed import new_letters, rows_in_columns
from autosolver.vision.colours.distance import distance
from autosolver.vision.colours.palette import (
    GREY_CHROMA,
    is_filled,
    is_painted,
)
from autosolver.vision.geometry import Run
from autosolver.vision.page import Page
from autosolver.vision.text.typeface import match

STEADY_S = 0.08
"""A tile that looks the same for this long is not in the middle of a fade."""
_DRIFT = 2.5
"""A style that moves less than this is standing still."""
_FAMILIAR = 0.6 * SAME_STYLE
_SAME_LETTER, _LIKE_LETTER = 0.94, 0.6
"""Likenesses of glyphs. Scoring may change a letter's weight, so the lower one may do."""
_SAME_ROW = 0.88
_NO_CHROMA = 4.0
_SIDEWAYS = 10
"""How much rarer it is for a row to move sideways than up or down."""


def follow(attempt: Attempt, state: State) -> Attempt:
    """With its tiles as they are now. Under a veil only familiar styles are believed."""
    familiar, now_s = _familiar_styles(attempt, state), state.now_s
    rows = {
        at: _followed(row, attempt.word, familiar, state, _has_faded(state, at))
        for at, row in attempt.rows.items()
    }
    if attempt.is_scored:  # in a row that has moved, one letter may be another row's
        rows = {at: row if row.is_upright else attempt.rows[at] for at, row in rows.items()}
    followed = replace(attempt, rows=rows)
    pairs = list(zip(attempt.trails, followed.trails, strict=True))
    if followed.changed_s > attempt.changed_s:
        is_begun = any(trail.is_marked for trail in attempt.trails)
        pause_s = max(attempt.pause_s, (now_s - attempt.changed_s) * is_begun)
        followed = replace(followed, first_s=attempt.first_s or now_s, pause_s=pause_s)
    recoloured = [new.since_s for old, new in pairs if _is_recoloured(old, new)]
    return replace(followed, marked_s=max([attempt.marked_s, *recoloured]))


def _is_recoloured(old: Trail, new: Trail) -> bool:
    if not (old.is_marked and old.kept and new.kept):
        return new.is_marked
    return distance(old.kept.style.shape, new.kept.style.shape) > _FAMILIAR


def _familiar_styles(attempt: Attempt, state: State) -> set[Style]:
    assert state.game
    others = (each for each in state.game.scored if each.word != attempt.word)
    seen = {tile.style for each in others for row in each.rows.values() for tile in row.kept}
    return seen | {swatch.style for swatch in state.site.profile.swatches if swatch.mark in MARKS}


def _has_faded(state: State, board: int) -> bool:
    """Whether a board's earlier marks have all turned grey, so that its colours say nothing."""
    assert state.game
    rows = (each.rows[board] for each in state.game.scored if board in each.rows)
    pairs = (
        pair for row in rows for pair in zip(row.kept, state.page.tiles(row.boxes), strict=True)
    )
    now = [
        new
        for old, new in pairs
        if old.style.shape.chroma > GREY_CHROMA and old.likeness(new) > _SAME_ROW
    ]
    return bool(now) and all(tile.style.shape.chroma < _NO_CHROMA for tile in now)


def _followed(
    row: FollowedRow, word: str, familiar: set[Style], state: State, has_faded: bool
) -> FollowedRow:
    assert state.game
    page, veil, blank = state.page, state.veil, state.game.layout.blank
    tiles = page.tiles(row.boxes)
    if veil:
        lifted = page.once(veil, lambda: Page(veil.lift(page.frame))).tiles(row.boxes)
        is_spared = all(_is_among(tile, familiar) for tile in tiles)  # only the rest has faded
        tiles = tiles if is_spared and not any(_is_among(t, familiar) for t in lifted) else lifted
    typed = {t.typed.style for t in row.trails if t.typed and state.site.way.needs_enter}
    trails = []
    for trail, tile, letter in zip(row.trails, tiles, word, strict=True):
        if _differ(trail.now, tile):
            is_upright = _holds(tile, letter, trail, state)
            trail = trail._replace(now=tile, since_s=state.now_s, is_upright=is_upright)
        if trail.is_upright and trail.kept is not trail.now and not has_faded:
            is_familiar = _is_among(trail.now, familiar)
            is_steady = state.now_s - trail.since_s >= STEADY_S and not veil
            if is_familiar or (is_steady and not (trail.is_marked and trail.is_familiar)):
                is_as_typed = any(style_distance(tile.style, style) < SAME_STYLE for style in typed)
                is_marked = not is_as_typed and is_painted(tile.style, blank)
                trail = trail._replace(kept=trail.now, is_marked=is_marked, is_familiar=is_familiar)
        trails.append(trail)
    return row._replace(trails=tuple(trails))


def _is_among(tile: Tile, styles: set[Style]) -> bool:
    return any(style_distance(tile.style, style) < _FAMILIAR for style in styles)


def _differ(one: Tile | None, other: Tile | None) -> bool:
    if one is other or not (one and other):
        return one is not other
    if (one.lettered, one.whole) != (other.lettered, other.whole):
        return True
    is_resized = abs(one.letter_height - other.letter_height) > 1
    is_rewritten = one.lettered and one.likeness(other) < _SAME_LETTER
    return is_resized or is_rewritten or style_distance(one.style, other.style) > _DRIFT


def _holds(tile: Tile, letter: str, trail: Trail, state: State) -> bool:
    """Whether a tile shows its letter. The evidence is weighed: a like glyph need not be whole."""
    assert state.game
    known = trail.typed or trail.kept
    if letter == BLANK:
        return tile.whole and not tile.lettered
    if known and not (known.lettered or trail.typed):
        return tile.whole and style_distance(tile.style, known.style) < SAME_STYLE
    likeness = tile.likeness(known) if known else 0.0
    if likeness >= _SAME_LETTER:
        return tile.whole or (
            known is not None and abs(tile.letter_height - known.letter_height) <= 1
        )
    if not (tile.lettered and tile.whole):
        return False
    (fits,), (misfits,) = match(letter, [tile], state.site.source.alphabet, state.game.taught)
    return fits or (likeness >= _LIKE_LETTER and not misfits)


def seek(attempt: Attempt, state: State, is_late: bool = False) -> Attempt:
    """With each row that is not in its place put where the word has turned up, if it has."""
    assert state.game
    layout, rows = state.game.layout, dict(attempt.rows)
    found: dict[int, list[Run]] = {}
    for boxes in _new_rows(attempt, state):
        if _spells(attempt, state.page.tiles(boxes), state, is_late):
            found.setdefault(_board_of(boxes, attempt, layout), []).append(boxes)
    for board in [board for board in found if board in rows or not attempt.is_typed_in_tiles]:
        old, boxes = rows.get(board), found[board][0]
        if not (old and old.is_upright):
            tiles = state.page.tiles(boxes)
            typed = [trail.typed for trail in old.trails] if old else [None] * len(tiles)
            trails = (Trail(*pair, state.now_s) for pair in zip(typed, tiles, strict=True))
            rows[board] = FollowedRow(boxes, tuple(trails))
    return replace(attempt, rows=rows, searched_s=state.now_s)


def _board_of(row: Run, attempt: Attempt, layout: Layout) -> int:
    """The board on which the word was typed nearest, since the whole page may have moved."""

    def distance(board: int) -> int:
        box = attempt.rows[board].boxes[0]
        return _SIDEWAYS * abs(box.x - row[0].x) + abs(box.y - row[0].y)

    return min(attempt.rows, key=distance) if attempt.is_typed_in_tiles else layout.board_of(row)


def _candidates(game: Game, page: Page, before: Page | None) -> Iterator[Run]:
    """Rows that are drawn as such, and then any new letters in the boards' columns."""
    boards = game.layout.boards
    order = -1 if boards and boards[0].column_step < 0 else 1
    yield from (row[::order] for row in page.rows(game.layout.length))
    letters = new_letters(before.frame, page.frame, outlines=True) if before else []
    for board in boards:
        yield from rows_in_columns(letters, board.rows, page.frame)


def _new_rows(attempt: Attempt, state: State) -> Iterator[Run]:
    """Rows that have changed since Enter. Each earlier word accounts for one on each board."""
    assert state.game and attempt.before
    game, page, before = state.game, state.page, attempt.before
    rows: list[Run] = []
    for row in _candidates(game, page, before):
        if not any(row[0].holds(other[0]) for other in rows):
            rows.append(row)
    for earlier in (row for each in game.scored for row in each.rows.values()):
        same = [row for row in rows if _is_same(page.tiles(row), earlier.kept)]
        if same:
            rows.remove(min(same, key=lambda row: abs(row[0].y - earlier.boxes[0].y)))
    return (row for row in rows if any(map(_differ, before.tiles(row), page.tiles(row))))


def _spells(attempt: Attempt, tiles: TileRow, state: State, is_late: bool) -> bool:
    """Whether a new row can be the word's. Where words are typed as text, it may be bare marks."""
    assert state.game
    game, alphabet = state.game, state.site.source.alphabet
    if not any(tile.lettered for tile in tiles):
        is_bare = not any(tile.lettered for a in game.scored for tile in a.rows[min(a.rows)].kept)
        is_scored = all(t.whole and is_painted(t.style, game.layout.blank) for t in tiles)
        return bool(game.layout.text) and is_bare and is_scored and not is_late
    typed = [t.typed for row in list(attempt.rows.values())[:1] for t in row.trails if t.typed]
    if typed and _is_same(tiles, typed):
        return not is_late or all(
            a.likeness(b) >= _SAME_LETTER for a, b in zip(tiles, typed, strict=True)
        )
    fits, misfits = match(attempt.word, tiles, alphabet, game.taught)
    may_misread = not (typed or is_late or any(misfits))
    is_full = all(
        t.whole and (t.lettered or c == BLANK) for t, c in zip(tiles, attempt.word, strict=True)
    )
    return is_full and fits.count(False) <= 2 * may_misread


def _is_same(tiles: Sequence[Tile], known: Sequence[Tile]) -> bool:
    """Whether a row has another's letters or, if that has none, its colours."""
    pairs = zip(tiles, known, strict=True)
    if any(tile.lettered for tile in known):
        return all(tile.likeness(old) >= _SAME_ROW for tile, old in pairs if old.lettered)
    return all(style_distance(tile.style, old.style) < SAME_STYLE for tile, old in pairs)


def is_known(row: Run, state: State) -> bool:
    """Whether a row is one that has been scored: by its letters, or its place and its colours."""
    assert state.game
    tiles, blank = state.page.tiles(row), state.game.layout.blank
    is_painted_over = all(is_filled(tile.style, blank) for tile in tiles)
    return any(
        (
            _is_same(tiles, old.kept)
            and (attempt.word != state.draft.word or _keeps_styles(tiles, old.kept))
        )
        or (is_painted_over and row[0].is_at(old.boxes[0]) and _keeps_fills(tiles, old.kept))
        for attempt in state.game.scored
        for old in attempt.rows.values()
    )


def _keeps_styles(tiles: TileRow, old: TileRow) -> bool:
    pairs = zip(tiles, old, strict=True)
    return all(style_distance(a.style, b.style) < 2 * SAME_STYLE for a, b in pairs)


def _keeps_fills(tiles: TileRow, old: TileRow) -> bool:
    """The letters of a winning row may blink."""
    pairs = zip(tiles, old, strict=True)
    return all(distance(a.style.shape, b.style.shape) < _FAMILIAR for a, b in pairs)


def shows_rows(game: Game, state: State) -> bool:
    """Whether any scored row is on the page, even in part. A dimmed or faded one counts."""
    page, known = state.page, [row for each in game.scored[::-1] for row in each.rows.values()]
    for row in known:
        pairs = zip(page.tiles(row.boxes), row.kept, strict=True)
        if sum(_is_same([tile], [old]) for tile, old in pairs if old.lettered) > len(row.boxes) / 2:
            return True
    if any(_is_same(page.tiles(row.boxes), row.kept) for row in known):
        return True
    rows = (page.tiles(row) for row in _candidates(game, page, None))
    return any(_is_same(tiles, row.kept) for tiles in rows for row in known)
