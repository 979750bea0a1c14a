"""Reading a single frame with nothing else to go by: boards, marks, words, and every doubt."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, zip_longest

import numpy as np

from autosolver.errors import InputError
from autosolver.game.marks import ABSENT, Marks, Word, is_win
from autosolver.game.words.sources import WordSource, built_in
from autosolver.model.evidence import Place
from autosolver.vision.boards.grids import find_boards, search
from autosolver.vision.boards.hidden import USUAL_ROWS
from autosolver.vision.boards.rows import ShownBoard
from autosolver.vision.boards.surroundings import doubts
from autosolver.vision.cards import captions, find_cards
from autosolver.vision.colours.clusters import Clusters
from autosolver.vision.colours.marking import Marking
from autosolver.vision.colours.profile import Profile
from autosolver.vision.geometry import Frame, Mask
from autosolver.vision.pen import find_strokes, painted_out
from autosolver.vision.photos import Straightened, straightened
from autosolver.vision.reading import BoardReading, Reading, Status
from autosolver.vision.text.words import Guesses

MOST_PROBLEMS = 6


def read_frame(
    frame: Frame,
    source: WordSource | None = None,
    profile: Profile | None = None,
    guesses: Sequence[Word | None] = (),
) -> Reading:
    """Read a frame. `guesses` are the rows' words from the top, with None for one to be read.

    Where a first look leaves doubt, the frame is straightened, rid of pen strokes, and turned.
    """
    read = partial(_read, source=source or built_in("en"), profile=profile, guesses=guesses)
    reading, view = read(frame), Straightened(frame, np.eye(3))
    is_whole = reading.status == Status.OK and reading.boards[0].rows >= USUAL_ROWS
    if not is_whole and (photo := straightened(frame)):
        upright = read(photo.frame)
        if _marks(upright) >= _marks(reading) + (reading.status == Status.OK):
            reading, view = upright, photo
    grids = [board.grid for board in reading.boards] or find_boards(view.frame)
    if grids and (strokes := find_strokes(view.frame, grids[0])).any():
        clean = read(painted_out(view.frame, strokes), strokes=strokes)
        reading = clean if _marks(clean) >= _marks(reading) else reading
    has_letters = any(board.marks and not board.is_card for board in reading.boards)
    if (has_letters or view.frame is not frame) and not _is_upright(reading):
        turns = ((read(turn.frame), turn) for turn in view.turns())
        reading, view = next((pair for pair in turns if _is_upright(pair[0])), (reading, view))
    if reading.status == Status.ERROR:
        raise InputError(reading.problems[0])
    boards = (replace(board, grid=view.in_photo(board.grid)) for board in reading.boards)
    return reading if view.frame is frame else replace(reading, boards=tuple(boards))


def _marks(reading: Reading) -> int:
    """How many marks a reading has. A second look that finds fewer has lost part of the board."""
    return sum(len(board.marks) * board.columns for board in reading.boards)


def _is_upright(reading: Reading) -> bool:
    """Whether most letters on the tiles were read, as they are not on a board on its side."""
    words = [word for board in reading.boards if not board.is_card for word in board.words]
    return 2 * words.count(None) < len(words)


def _read(
    frame: Frame,
    source: WordSource,
    profile: Profile | None,
    guesses: Sequence[Word | None],
    strokes: Mask | None = None,
) -> Reading:
    """Read a frame as it is: its boards of letters, or else its result cards."""
    found, grids = search(frame)
    boards = [ShownBoard.of(frame, grid, strokes) for grid in found]
    if not any(shown.full for shown in boards):
        boards = find_cards(frame, grids, found) or boards
    if not boards:
        return Reading(Status.NO_BOARD, problems=("no grid of letter tiles was found",))
    misfit = _misfit(guesses, boards)
    words = _words(frame, boards, source, () if misfit else guesses)
    if words.runs_leftwards:
        boards = [shown.mirrored() for shown in boards]
        words = _words(frame, boards, source, () if misfit else guesses)
    marking = Marking.of(Clusters.of(frame, boards), boards, words.read(), profile, words.lexicon)
    if lack := _lack_of_game(boards, marking, words):
        return Reading(Status.NO_BOARD, problems=(lack,))
    readings = tuple(_boards(boards, marking, words))
    problems = chain(
        doubts(frame, boards, grids, marking.marks, words.are_listed),
        _tile_problems(boards, marking),
        _missing_rows(boards, marking.marks, words),
    )
    named = (misfit,) if misfit else tuple(dict.fromkeys(problems))[:MOST_PROBLEMS]
    return Reading(
        Status.ERROR if misfit else Status.UNSURE if named else Status.OK, readings, named
    )


def _words(
    frame: Frame, boards: Sequence[ShownBoard], source: WordSource, given: Sequence[Word | None]
) -> Guesses:
    """The words of the longest board: given, on its tiles, or beside a lone card's rows."""
    longest = max(boards, key=lambda shown: shown.full)
    rows = longest.tiles[: longest.full]
    if not longest.is_card:
        return Guesses.of(rows, source, given)
    written = captions(frame, longest.grid) if len(boards) == 1 else []
    return Guesses(tuple(one or other for one, other, _ in zip_longest(given, written, rows)))


def _misfit(guesses: Sequence[Word | None], boards: Sequence[ShownBoard]) -> str:
    """Why the guesses that were given cannot be those of the boards, if they cannot."""
    columns, rows = boards[0].grid.columns, max(shown.full for shown in boards)
    if wrong := next((word for word in guesses if word and len(word) != columns), None):
        return f"the guess {wrong!r} does not fit a board of {columns} columns"
    if len(guesses) > rows:
        return f"{len(guesses)} guesses were given, but the board has {rows} full rows"
    are_games = boards[0].is_card and len(boards) > 1
    return "guesses cannot be given for several cards: crop to one" * (are_games and any(guesses))


def _lack_of_game(boards: Sequence[ShownBoard], marking: Marking, words: Guesses) -> str:
    """Why the tiles are no game at all, if they are not."""
    first, rows = boards[0], max(len(shown.tiles) for shown in boards)
    if not any(marking.marks) and rows < USUAL_ROWS:
        return "only a few tiles were found, with no marks"
    if first.is_card and rows == 1 and not any(words.given):
        return "only one row of bare tiles was found"
    is_plain = {mark for board in marking.marks for row in board for mark in row} == {ABSENT}
    is_table = is_plain and not (first.blank or words.lexicon or any(words.given))
    return "a table of letters was found, with no marks" * is_table


def _boards(
    shown_boards: Sequence[ShownBoard], marking: Marking, guesses: Guesses
) -> Iterator[BoardReading]:
    """Each board's reading, with marks from the left whichever way its words run."""
    words, order = tuple(guesses.read(marking.marks)), -1 if guesses.runs_leftwards else 1
    for index, (shown, marks) in enumerate(zip(shown_boards, marking.marks, strict=True)):
        confidences = tuple(
            tuple(
                chance * (tile.whole and tile.lettered) for chance, tile in zip(*row, strict=True)
            )[::order]
            for row in zip(marking.chances(index), shown.tiles, strict=False)
        )
        pending = words[len(marks)] if shown.full > len(marks) else guesses.spell(shown.typed)
        yield BoardReading(
            shown.grid,
            tuple(row[::order] for row in marks),
            words[: len(marks)],
            confidences,
            pending,
            order < 0,
            shown.is_card,
        )


def _tile_problems(shown_boards: Sequence[ShownBoard], marking: Marking) -> Iterator[str]:
    """What is wrong with single tiles. Each is named once, with its first problem."""
    tiles: dict[Place, str] = {}
    for board, shown in enumerate(shown_boards):
        tiles |= {Place(board, row, column): what for row, column, what in shown.faults()}
    for place, what in marking.doubts():
        tiles.setdefault(place, what)
    yield from (f"{place.name(len(shown_boards))} {what}" for place, what in tiles.items())


def _missing_rows(
    boards: Sequence[ShownBoard], marks: Sequence[Sequence[Marks]], words: Guesses
) -> Iterator[str]:
    """Which unsolved boards have fewer rows than the other boards, or than a whole game."""
    for number, (shown, rows) in enumerate(zip(boards, marks, strict=True), 1):
        if rows and is_win(rows[-1]):
            continue
        if not shown.is_card and len(rows) < max(map(len, marks)):
            yield f"board {number} is not solved, but has fewer scored rows than another"
        if shown.is_card and len(shown.tiles) < USUAL_ROWS and not all(words.given):
            yield "the rows of bare tiles do not make a whole game"
