"""Version 1 recordings, which hold a few frames for each word and no keys, retold as steps.

`start` is what getting in found, `guess` the empty row, and `typed` the row with the word in it.
`scored`, `refused` and `unseen` hold the frame that the word's verdict was read from. `erased`,
`probed` and `reread` are tests: a Backspace, a letter, a second look. `last` ends a game that
failed, and `shut-out` a page with no way in.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated

from msgspec import Meta

from autosolver.bot.actions import Action, Aim, Press, Wait
from autosolver.bot.game import Game, Layout
from autosolver.bot.state import State
from autosolver.bot.tracker.layouts import in_tiles
from autosolver.screen.base import Key
from autosolver.trace.events import LogLine, Number, Pixel, WordLength
from autosolver.vision.geometry import Box, Grid, bounds
from autosolver.vision.live.elements import Element, Kind

SidePx = Annotated[int, Meta(ge=1, le=20_000)]
TileRows = Annotated[
    list[list[tuple[Pixel, Pixel, SidePx, SidePx]]], Meta(min_length=1, max_length=100)
]


class Framed(LogLine):
    frame: Number


class Found(Framed, tag="start", kw_only=True):
    boards: Annotated[list[TileRows], Meta(max_length=32)]
    """Each tile of each row as x, y, width and height, in the order of typing."""
    columns: WordLength
    types_in_tiles: bool
    skips_given: bool
    played: list[str | None]

    def __post_init__(self) -> None:
        if any(len(row) != self.columns for board in self.boards for row in board):
            raise ValueError("the boards' rows do not have as many tiles as there are columns")


class Guess(Framed, tag="guess", kw_only=True):
    word: str
    reason: str


class Typed(Framed, tag="typed"): ...


class Scored(Framed, tag="scored"): ...


class Refused(Framed, tag="refused"): ...


class Unseen(Framed, tag="unseen"): ...


class Erased(Framed, tag="erased"): ...


class Probed(Framed, tag="probed"): ...


class Reread(Framed, tag="reread"): ...


class Last(Framed, tag="last"): ...


class ShutOut(Framed, tag="shut-out"): ...


OldEvent = (
    Found | Guess | Typed | Scored | Refused | Unseen | Erased | Probed | Reread | Last | ShutOut
)

_STILL_S = (0.1, 0.1, 2.0)
"""Each frame was taken of a page at rest, so the tracker is shown it for a while."""
_NO_REASON = "not recorded"


def game_at(start: Found, state: State) -> Game:
    """The game that a recording's `start` describes."""
    boards = [
        Grid(tuple(tuple(Box(*tile) for tile in row) for row in rows)) for rows in start.boards
    ]
    page = state.page
    if not (boards and start.types_in_tiles):
        entry, rows = Element(Kind.LINE, bounds(page.frame)), len(boards[0].rows) if boards else 0
        return Game(
            Layout(start.columns, (*boards,), text=entry, rows=rows if rows > 2 else None), page
        )

    def tile(box: Box) -> Element:
        return next((t for t in page.all(Kind.TILE) if t.box.holds(box)), Element(Kind.TILE, box))

    firsts = [tuple(map(tile, b.rows[min(len(start.played), len(b.rows) - 1)])) for b in boards]
    return in_tiles(state, firsts, firsts[0][start.skips_given].box)


def retold(
    events: Sequence[LogLine], game: Callable[[], Game | None]
) -> Iterator[tuple[Action, int, float]]:
    """Each action that must have been taken, with the frame after it and its seconds."""
    guess = Guess(frame=1, word="", reason="")
    wait: Action = Wait(aim=Aim.WATCH, reason=_NO_REASON)
    erase = Press(aim=Aim.ERASE, keys=(Key.BACKSPACE.value,), reason=_NO_REASON)
    for event in events:
        assert isinstance(event, Framed)
        guess, action, now = event if isinstance(event, Guess) else guess, wait, game()
        if now and isinstance(event, Typed):
            keys = tuple(guess.word[at] for at in now.layout.keyed(guess.word))
            action = Press(aim=Aim.TYPE, keys=keys, word=guess.word, reason=guess.reason)
        elif isinstance(event, Scored | Refused | Unseen):
            action = Press(aim=Aim.SUBMIT, keys=(Key.ENTER.value,), reason=_NO_REASON)
        elif isinstance(event, Erased):
            action = erase
        yield action, event.frame, _STILL_S[0]
        yield from ((wait, event.frame, seconds) for seconds in _STILL_S)
