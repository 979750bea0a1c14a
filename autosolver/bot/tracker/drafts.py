"""Seeing the letters of a word arrive, and go again."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from autosolver.bot.actions import Aim, Click, Transition
from autosolver.bot.game import Game
from autosolver.bot.state import Draft, Miss, State
from autosolver.bot.tracker.rows import is_known
from autosolver.game.marks import BLANK
from autosolver.vision.boards.typed import has_faint_letter, new_letters, rows_in_columns
from autosolver.vision.changes import changed_area, changed_text
from autosolver.vision.geometry import Box, Run
from autosolver.vision.page import Page
from autosolver.vision.text.typeface import doubtful

_LINE_REACH = 14
"""How far to each side of its first letter a line of text may run, in letter heights."""
_TRIES_TO_MATCH = 3
_LETTER_SIZES = (0.11, 0.85)
"""Of a tile's width. What is larger is the tile's own outline."""


def track_draft(state: State, transition: Transition) -> State:
    assert state.game
    action, layout = transition.action, state.game.layout
    if action.aim == Aim.SUBMIT:
        return state
    if action.aim in (Aim.TYPE, Aim.TEST):
        state = _keyed(state, transition)
    elif action.aim == Aim.ERASE:
        state = _erasing(state)
    draft = replace(state.draft, erasures=0, keyed=None) if action.recovery else state.draft
    if layout.text:
        draft = _as_text(state, draft, transition)
    elif draft.empty and not draft.is_clean and (action.keys or transition.has_changed):
        draft = (_in_tiles if draft.sent else _left_in_tiles)(state, draft, draft.empty)
    if not state.draft.shown < draft.sent <= draft.shown:
        return replace(state, draft=draft)
    return _arrived(replace(state, draft=draft))


def _keyed(state: State, transition: Transition) -> State:
    """A first letter that went unheard is sent again. If both come, the word will read wrong."""
    action, is_again = transition.action, state.draft.is_unheard
    state = _with_miss(state) if is_again else state
    assert state.game
    game, draft = state.game, state.draft
    if not draft.sent or draft.word != action.word or is_again:
        given = game.layout.skipped
        empty = draft.empty if is_again and draft.word == action.word else transition.before
        draft = Draft(empty, action.word, action.reason, given, given, is_clean=False)
    if action.aim == Aim.TYPE and game.start_s is None:
        game = replace(game, start_s=transition.start_s)
    count = len(action.keys)
    sent = game.layout.keyed(draft.word, draft.sent)[: count + 1][-1]
    draft = replace(draft, sent=sent, keys=draft.keys + count, keyed=transition.before)
    return replace(state, game=game, draft=draft)


def _erasing(state: State) -> State:
    draft = state.draft
    erased = replace(draft, sent=0, keys=0, wrong="", erasures=draft.erasures + 1, is_clean=False)
    return replace(_with_miss(state), draft=erased)


def _with_miss(state: State) -> State:
    """A word that is given up before it was whole has lost a letter, and the pace learns of it."""
    assert state.game
    draft, pace = state.draft, state.site.pace
    is_guess = len(draft.word) == state.game.layout.length and not state.game.pending
    if not (is_guess and draft.sent and (draft.shown < draft.sent or draft.wrong)):
        return state
    if shown := draft.shown * draft.has_landed:
        pace = pace.typed(way_to_type(state), arrived=False)
    elif not (state.veil or state.recoveries):
        pace = pace.unheard()
    sent = [each.action.keys for each in state.tried[:-1] if each.action.word == draft.word]
    letter = draft.wrong[:1] or "".join(keys[0] for keys in sent[-1:] if len(keys) == 1)
    misses = (*state.misses, Miss(letter, shown, bool(draft.wrong)))
    return replace(state, site=replace(state.site, pace=pace), misses=misses)


def way_to_type(state: State) -> int:
    must_check = state.site.is_shared or bool(state.game and state.game.layout.text)
    silences = sum(not miss.shown for miss in state.misses)
    losses = len(state.misses) - silences + (silences > 1)  # one may be the end of a reveal
    return state.site.pace.way_to_type(must_check, losses)


def _arrived(state: State) -> State:
    """All the letters that were sent have just shown."""
    assert state.game
    site, draft, action = state.site, state.draft, state.tried[-1].action
    if not (draft.has_landed and action.keys):
        return state
    pace, way = site.pace.echoed(state.now_s - state.acted_s), site.way
    if draft.sent == state.game.layout.length and not draft.wrong:
        pace = pace.typed(way_to_type(state), arrived=True)
    if isinstance(action, Click):
        way = replace(way, clicked=way.clicked.union(action.keys))
    return replace(state, site=replace(site, pace=pace, way=way), clear=draft.empty)


def text_differs(state: State, before: Page) -> bool:
    """Whether the text has changed since. With no box to follow, it may be at any height."""
    assert state.game and state.game.layout.text
    text, text_box, frame = state.game.layout.text, state.site.way.text_box, state.page.frame
    strip = text.grown(_LINE_REACH * text.height)._replace(y=0, height=len(frame))
    area = (text_box and text_box.on(before)) or strip
    # A clicked key takes the focus, so what is as thin as a caret is a letter.
    change = changed_area if state.site.way.by_clicks else changed_text
    return bool(change(area.crop(before.frame), area.crop(frame)))


def _as_text(state: State, draft: Draft, transition: Transition) -> Draft:
    """Text is typed a letter at a time, so any change is that letter."""
    if transition.action.aim == Aim.ERASE:
        return replace(draft, shown=0, has_landed=False, is_clean=_is_emptied(state, transition))
    is_due = draft.shown < draft.sent
    if is_due and draft.keyed and text_differs(state, draft.keyed):
        return replace(draft, shown=draft.sent, has_landed=True)
    return draft


def _is_emptied(state: State, transition: Transition) -> bool:
    """Whether the text box is as it was found; or, with none, whether Backspace changed nothing."""
    way, page = state.site.way, state.page
    if way.text_box and way.page and state.draft.erasures <= _TRIES_TO_MATCH:
        then, now = way.text_box.on(way.page), way.text_box.on(page)
        if then and now:
            return not changed_text(then.crop(way.page.frame), now.crop(page.frame))
    return not text_differs(state, transition.before)


def _in_tiles(state: State, draft: Draft, empty: Page) -> Draft:
    """On each board the draft is the row with new letters in just the tiles that were typed."""
    assert state.game
    game, page = state.game, state.page
    if state.is_blocked or (game.pending and draft.word == game.pending.word):
        return draft
    letters = _new_letters(state, empty)
    found: dict[int, tuple[int, Run]] = {}
    for row in sorted(_rows_with(letters, game, page), key=lambda row: _oddness(row, game)):
        new, tiles = [any(map(box.bears, letters)) for box in row], page.tiles(row)
        count = _leading(
            is_new or tile.lettered or has_faint_letter(box, empty.frame, page.frame)
            for is_new, tile, box in zip(new, tiles, row, strict=True)
        )
        count += draft.word[count:] == BLANK and draft.sent == len(row)
        is_typed = any(new[: draft.sent]) and not any(new[draft.sent + 1 :])
        board = game.layout.board_of(row)
        is_fuller = min(count, draft.sent) > found.get(board, (0, row))[0]
        if is_typed and is_fuller and not (is_known(row, state) or _is_on_keys(row, game, empty)):
            found[board] = count, row
    shown = max((count for count, _ in found.values()), default=0)
    rows = {board: row for board, (count, row) in sorted(found.items()) if 2 * count > shown}
    if not (rows or game.pending):  # a letter may be typed over one that the site has put there
        ahead = _leading(tile.lettered for tile in page.tiles(_expected_row(game, 0)))
        shown = max(ahead % game.layout.length, len(game.layout.lead))
    wrong = ""
    if rows and shown == draft.sent == game.layout.length:
        tiles = page.tiles(next(iter(rows.values())))
        wrong = doubtful(draft.word, tiles, state.site.source.alphabet, game.taught)
    return replace(draft, shown=shown, rows=rows, has_landed=bool(rows), wrong=wrong)


def _is_on_keys(row: Run, game: Game, page: Page) -> bool:
    """Keys that take their colours late look like new letters."""
    if any(row in board.rows for board in game.layout.boards):
        return False
    keys = (key for key in page.letter_keys if not any(map(key.is_at, row)))
    box, reach = Box.around(row), row[0].width
    return any(map(box._replace(x=box.x - reach, width=box.width + 2 * reach).overlap, keys))


def _left_in_tiles(state: State, draft: Draft, empty: Page) -> Draft:
    """If the word came out wrong, the row may have held stray letters before it."""
    assert state.game
    letters = _new_letters(state, empty) if draft.rows else []
    has_strays, given = (
        any(miss.is_wrong for miss in state.misses[-1:]),
        len(state.game.layout.lead),
    )
    left = [
        sum(any(map(box.bears, letters)) for box in row)
        or (has_strays and state.page.tiles(row)[given].lettered)
        for row in draft.rows.values()
        if not is_known(row, state)
    ]
    return replace(
        draft, shown=int(max(left, default=0)), has_landed=any(left), is_clean=not any(left)
    )


def _new_letters(state: State, empty: Page) -> list[Box]:
    assert state.game
    least, most = (share * state.game.layout.boards[0].tile_width for share in _LETTER_SIZES)
    found = new_letters(empty.frame, state.page.frame, outlines=True)
    return [letter for letter in found if letter.height >= least and min(letter[2:]) < most]


def _leading(flags: Iterable[bool]) -> int:
    return len(list(takewhile(bool, flags)))


def _oddness(row: Run, game: Game) -> tuple[bool, int]:
    """Letters on a scored row are more likely those of a message that lies over it."""
    is_taken = any(row[0].is_at(old.boxes[0]) for each in game.scored for old in each.rows.values())
    return is_taken, abs(row[0].y - _expected_row(game, game.layout.board_of(row))[0].y)


def _rows_with(letters: Sequence[Box], game: Game, page: Page) -> Iterator[Run]:
    """In the boards' columns, or in those of the latest scored row, since a board may move."""
    columns: dict[int, list[Run]] = {}
    scored = [row.boxes for attempt in game.scored[-1:] for row in attempt.rows.values()]
    for row in (*(row for board in game.layout.boards for row in board.rows), *scored):
        start = next((x for x in columns if abs(x - row[0].x) < row[0].width / 5), row[0].x)
        columns.setdefault(start, []).append(row)
    for known in columns.values():
        yield from rows_in_columns(letters, known, page.frame)


def _expected_row(game: Game, board: int) -> Run:
    rows = game.layout.boards[board].rows
    return rows[min(len(game.scored), len(rows) - 1)]


def is_covered(state: State) -> bool:
    """Whether something, such as a message, lies over the row that is being typed."""
    assert state.game
    if state.game.layout.text or not state.site.way.page:
        return False
    row = next(iter(state.draft.rows.values()), _expected_row(state.game, 0))
    usual = state.site.way.page.tiles(state.game.layout.boards[0].rows[0])
    return sum(t.whole for t in state.page.tiles(row)) < sum(t.whole for t in usual)
