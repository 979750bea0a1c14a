"""Reading a single frame with nothing else to go by: boards, marks, words, and every doubt."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest

import numpy as np

from autosolver.errors import InputError
from autosolver.game.marks import ABSENT, Marks, Word, is_win
from autosolver.game.rules import USUAL_ROWS
from autosolver.game.words.sources import WordSource, built_in
from autosolver.model.evidence import Place
from autosolver.vision.boards.grids import USUAL_COLUMNS, boards_and_grids, find_boards
from autosolver.vision.colours.profile import Profile
from autosolver.vision.geometry import Frame, Mask, bounds
from autosolver.vision.reading import BoardReading, Reading, Status
from autosolver.vision.screenshots.cards import captions, find_cards
from autosolver.vision.screenshots.marking import Marking
from autosolver.vision.screenshots.pen import find_strokes, painted_out
from autosolver.vision.screenshots.photos import Straightened, straightened
from autosolver.vision.screenshots.rows import ShownBoard
from autosolver.vision.screenshots.surroundings import board_problems
from autosolver.vision.screenshots.words import Guesses

_MOST_PROBLEMS = 6
_MARGIN_TILES = 0.15


def read_frame(
    frame: Frame,
    source: WordSource | None = None,
    profile: Profile | None = None,
    guesses: Sequence[Word | None] = (),
) -> Reading:
    """Read a frame. `guesses` are the rows' words from the top, with None for one to be read.

    Where a first look leaves doubt, the frame is straightened, rid of pen strokes, and turned.
    A later look counts only if it finds as many marks, since it may have lost part of the board.
    """
    read = partial(_read, source=source or built_in("en"), profile=profile, given=guesses)
    reading, view = read(frame), Straightened(frame, np.eye(3))
    is_whole = reading.status == Status.OK and reading.boards[0].rows >= USUAL_ROWS
    if not is_whole and (photo := straightened(frame)):
        upright = read(photo.frame)
        if _count_marks(upright) >= _count_marks(reading) + (reading.status == Status.OK):
            reading, view = upright, photo
    grids = [board.grid for board in reading.boards] or find_boards(view.frame)
    if grids and (strokes := find_strokes(view.frame, grids[0])).any():
        clean = read(painted_out(view.frame, strokes), strokes=strokes)
        reading = max(clean, reading, key=_count_marks)
    has_letters = any(board.marks and not board.is_card for board in reading.boards)
    if (has_letters or view.frame is not frame) and not _is_upright(reading):
        turns = ((read(turn.frame), turn) for turn in view.turns())
        reading, view = next((pair for pair in turns if _is_upright(pair[0])), (reading, view))
    if reading.status == Status.ERROR:
        raise InputError(reading.problems[0])
    return reading if view.frame is frame else _in_photo(reading, view, frame)


def _in_photo(reading: Reading, view: Straightened, photo: Frame) -> Reading:
    """A straightened picture's reading, with its boards placed in the photograph.

    Straightening adds a margin, so only here does a small board show that it may be cropped.
    """
    boards = tuple(replace(each, grid=each.grid.mapped(view.in_photo)) for each in reading.boards)
    small = (each for each in boards if each.rows < USUAL_ROWS or each.columns < USUAL_COLUMNS)
    surrounds = (each.box.grown(round(_MARGIN_TILES * each.grid.tile_width)) for each in small)
    if reading.status == Status.OK and not all(map(bounds(photo).contains, surrounds)):
        return Reading(Status.UNSURE, boards, ("the board may go on past the edge of the image",))
    return replace(reading, boards=boards)


def _count_marks(reading: Reading) -> int:
    return sum(len(board.marks) * board.columns for board in reading.boards)


def _is_upright(reading: Reading) -> bool:
    """Whether most words could be read. On a board that lies on its side, they cannot."""
    words = [word for board in reading.boards if not board.is_card for word in board.words]
    return 2 * words.count(None) < len(words)


def _read(
    frame: Frame,
    source: WordSource,
    profile: Profile | None,
    given: Sequence[Word | None],
    strokes: Mask | None = None,
) -> Reading:
    """Read a frame as it is: its boards of letters, or else its result cards."""
    found, grids = boards_and_grids(frame)
    boards = [ShownBoard.of(frame, grid, strokes) for grid in found]
    if not any(shown.full for shown in boards):
        boards = find_cards(frame, grids, found) or boards
    if not boards:
        return Reading(Status.NO_BOARD, problems=("no grid of letter tiles was found",))
    if misfit := _why_guesses_misfit(given, boards):
        given = ()
    guesses = _guesses(frame, boards, source, given)
    if guesses.runs_leftwards:
        boards = [shown.mirrored() for shown in boards]
        guesses = _guesses(frame, boards, source, given)
    marking = Marking(frame, boards, guesses, profile)
    if reason := _why_no_game(boards, marking.marks, guesses):
        return Reading(Status.NO_BOARD, problems=(reason,))
    readings = tuple(_board_readings(boards, marking, guesses))
    if misfit:
        return Reading(Status.ERROR, readings, (misfit,))
    problems = [
        *board_problems(frame, boards, grids, marking.marks, guesses.are_listed),
        *_tile_problems(boards, marking),
        *_missing_rows(boards, marking.marks, guesses),
    ]
    status = Status.UNSURE if problems else Status.OK
    return Reading(status, readings, tuple(dict.fromkeys(problems))[:_MOST_PROBLEMS])


def _guesses(
    frame: Frame, boards: Sequence[ShownBoard], source: WordSource, given: Sequence[Word | None]
) -> Guesses:
    """The words of the longest board: given, on its tiles, or beside a lone card's rows."""
    longest = max(boards, key=lambda shown: shown.full)
    if not longest.is_card:
        return Guesses.of(longest.full_rows, source, given)
    written = captions(frame, longest.grid) if len(boards) == 1 else []
    rows = zip_longest(given, written, longest.full_rows)
    return Guesses(tuple(word or caption for word, caption, _ in rows))


def _why_guesses_misfit(given: Sequence[Word | None], boards: Sequence[ShownBoard]) -> str | None:
    columns, rows = boards[0].grid.columns, max(shown.full for shown in boards)
    if wrong := next((word for word in given if word and len(word) != columns), None):
        return f"the guess {wrong!r} does not fit a board of {columns} columns"
    if len(given) > rows:
        return f"{len(given)} guesses were given, but the board has {rows} full rows"
    if any(given) and boards[0].is_card and len(boards) > 1:
        return "guesses cannot be given for several cards: crop to one"
    return None


def _why_no_game(
    boards: Sequence[ShownBoard], marks: Sequence[Sequence[Marks]], guesses: Guesses
) -> str | None:
    first, rows = boards[0], max(len(shown.tiles) for shown in boards)
    if not any(marks) and rows < USUAL_ROWS:
        return "only a few tiles were found, with no marks"
    if first.is_card and rows == 1 and not any(guesses.given):
        return "only one row of bare tiles was found"
    is_plain = {mark for board in marks for row in board for mark in row} == {ABSENT}
    if is_plain and not (first.blank or guesses.lexicon or any(guesses.given)):
        return "a table of letters was found, with no marks"
    return None


def _board_readings(
    boards: Sequence[ShownBoard], marking: Marking, guesses: Guesses
) -> Iterator[BoardReading]:
    """Each board's reading, with marks from the left whichever way its words run."""
    words, chances = tuple(guesses.read(marking.marks)), marking.chances()
    order = -1 if guesses.runs_leftwards else 1
    for board, (shown, marks) in enumerate(zip(boards, marking.marks, strict=True)):
        scored = len(marks)
        confidence = [
            [chances[Place(board, row, i)] * tile.has_letter for i, tile in enumerate(tiles)]
            for row, tiles in enumerate(shown.tiles[:scored])
        ]
        yield BoardReading(
            shown.grid,
            marks=tuple(row[::order] for row in marks),
            words=words[:scored],
            confidence=tuple(tuple(row[::order]) for row in confidence),
            pending=words[scored] if shown.full > scored else guesses.spell(shown.typed),
            runs_leftwards=guesses.runs_leftwards,
            is_card=shown.is_card,
        )


def _tile_problems(boards: Sequence[ShownBoard], marking: Marking) -> Iterator[str]:
    """What is wrong with single tiles. Each is named once, with one problem."""
    tiles: dict[Place, str] = {}
    for board, shown in enumerate(boards):
        tiles |= {Place(board, row, column): what for row, column, what in shown.faults()}
    for place, what in marking.problems():
        tiles.setdefault(place, what)
    return (f"{place.name(len(boards))} {what}" for place, what in tiles.items())


def _missing_rows(
    boards: Sequence[ShownBoard], marks: Sequence[Sequence[Marks]], guesses: Guesses
) -> Iterator[str]:
    """A problem for each unsolved board with fewer rows than another, or than a whole game."""
    for number, (shown, rows) in enumerate(zip(boards, marks, strict=True), 1):
        if rows and is_win(rows[-1]):
            continue
        if not shown.is_card and len(rows) < max(map(len, marks)):
            yield f"board {number} is not solved, but has fewer scored rows than another"
        if shown.is_card and len(shown.tiles) < USUAL_ROWS and not all(guesses.given):
            yield "the rows of bare tiles do not make a whole game"
