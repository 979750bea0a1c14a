"""Reading a single frame with nothing else to go by: boards, marks, words, and every doubt."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from autosolver.errors import InputError
from autosolver.game.marks import Marks, Word, is_win
from autosolver.game.words.sources import WordSource, built_in
from autosolver.model.evidence import Place
from autosolver.vision.boards.grids import search
from autosolver.vision.boards.rows import ShownBoard
from autosolver.vision.boards.surroundings import doubts
from autosolver.vision.captions import captioned_board
from autosolver.vision.colours.clusters import Clusters
from autosolver.vision.colours.marking import Marking
from autosolver.vision.colours.profile import Profile
from autosolver.vision.geometry import Frame, Grid
from autosolver.vision.reading import BoardReading, Reading, Status
from autosolver.vision.text.words import Guesses

MOST_PROBLEMS = 6
LEAST_EMPTY_ROWS = 5
"""Fewer may be what a dialog has left of a board, so they do not show that a game is new."""


def read_frame(
    frame: Frame,
    source: WordSource | None = None,
    profile: Profile | None = None,
    guesses: Sequence[Word | None] = (),
) -> Reading:
    """Read a frame. `guesses` are the rows' words from the top, with None for one to be read."""
    boards, grids = search(frame)
    if boards:
        shown_boards = [ShownBoard.of(frame, grid) for grid in boards]
    elif grids and (captioned := captioned_board(frame)):
        _check_guesses(guesses, captioned.shown)
        shown_boards, grids = [captioned.shown], []
        guesses = [given or word for given, word in zip_longest(guesses, captioned.words)]
    else:
        return Reading(Status.NO_BOARD, problems=("no grid of letter tiles was found",))
    longest = max(shown_boards, key=lambda shown: shown.full)
    _check_guesses(guesses, longest)
    words = Guesses.of(longest.tiles[: longest.full], source or built_in("en"), guesses)
    if words.runs_leftwards:
        shown_boards, longest = [shown.mirrored() for shown in shown_boards], longest.mirrored()
        words = Guesses.of(longest.tiles[: longest.full], source or built_in("en"), guesses)
    marking = Marking.of(
        Clusters.of(frame, shown_boards), shown_boards, words.read(), profile, words.lexicon
    )
    if not any(marking.marks) and len(longest.tiles) < LEAST_EMPTY_ROWS:
        return Reading(Status.NO_BOARD, problems=("only a few tiles were found, with no marks",))
    if marking.shows_no_marks and not (longest.blank or words.lexicon):
        return Reading(Status.NO_BOARD, problems=("a table of letters was found, with no marks",))
    problems = tuple(dict.fromkeys(_problems(frame, grids, shown_boards, marking)))[:MOST_PROBLEMS]
    readings = tuple(_boards(shown_boards, marking, words))
    return Reading(Status.UNSURE if problems else Status.OK, readings, problems)


def _check_guesses(guesses: Sequence[Word | None], shown: ShownBoard) -> None:
    columns, rows = shown.grid.columns, shown.full
    if wrong := next((word for word in guesses if word and len(word) != columns), None):
        raise InputError(f"the guess {wrong!r} does not fit a board of {columns} columns")
    if len(guesses) > rows:
        raise InputError(f"{len(guesses)} guesses were given, but the board has {rows} full rows")


def _boards(
    shown_boards: Sequence[ShownBoard], marking: Marking, guesses: Guesses
) -> Iterator[BoardReading]:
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
        )


def _problems(
    frame: Frame, grids: Sequence[Grid], shown_boards: Sequence[ShownBoard], marking: Marking
) -> Iterator[str]:
    """Of the frame, then of tiles. Each tile is named once, with its first problem."""
    yield from doubts(
        frame, shown_boards, grids, [any(map(is_win, rows)) for rows in marking.marks]
    )
    tiles: dict[Place, str] = {}
    for board, shown in enumerate(shown_boards):
        tiles |= {Place(board, row, column): what for row, column, what in shown.faults()}
    for place, what in marking.doubts():
        tiles.setdefault(place, what)
    yield from (f"{place.name(len(shown_boards))} {what}" for place, what in tiles.items())
    yield from _uneven_boards(marking.marks)


def _uneven_boards(boards: Sequence[Sequence[Marks]]) -> Iterator[str]:
    most = max(map(len, boards))
    for number, rows in enumerate(boards, 1):
        if len(rows) < most and not (rows and is_win(rows[-1])):
            yield f"board {number} is not solved, but has fewer scored rows than another"
