"""Version 1 recordings, which hold a few frames for each word and no keys, as today's steps."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from msgspec import Meta, Struct

from autosolver.bot.actions import Aim, Press, Response, Wait
from autosolver.bot.game import Game, Layout
from autosolver.bot.state import State, Typing
from autosolver.bot.tracker.layouts import in_tiles
from autosolver.screen.base import Key
from autosolver.trace.events import Acted, End, FrameNumber, Pixel, Shown, WordLength
from autosolver.vision.geometry import Box, Grid, bounds
from autosolver.vision.live.elements import Element, Kind

SidePx = Annotated[int, Meta(ge=1, le=20_000)]
TileRows = Annotated[
    list[list[tuple[Pixel, Pixel, SidePx, SidePx]]], Meta(min_length=1, max_length=100)
]
"""Each tile of each row as x, y, width and height, in the order of typing."""

_STILL_S = (0.1, 0.1, 0.1, 2.0)
"""The times of an action and of the waits after it: each frame was taken of a page at rest."""
_NO_REASON = "not recorded"
_WAIT = Wait(aim=Aim.WATCH, reason=_NO_REASON)
_ENTER = Press(aim=Aim.SUBMIT, keys=(Key.ENTER.value,), reason=_NO_REASON)
_BACKSPACE = Press(aim=Aim.ERASE, keys=(Key.BACKSPACE.value,), reason=_NO_REASON)
_KEY_BEFORE = {"scored": _ENTER, "refused": _ENTER, "unseen": _ENTER, "erased": _BACKSPACE}
_OWN_REASONS = (
    "the letters",
    "the site refused",
    "the game had not",
    "no board",
    "the board takes",
    "the page stayed",
)
"""How a failure's reason begins where the bot itself gave up. Any other came from outside."""


class OldEvent(Struct):
    """A line between the head and the end of a version 1 log.

    `start` has the fields from `boards` on. `guess` shows the empty row, and has a `word` with its
    `reason`; `typed` shows the row filled. `scored`, `refused` and `unseen` show the verdict.
    `erased`, `probed` and `reread` follow a Backspace, a test letter and a second look. `last` ends
    a game that failed, and `shut-out` a page with no way in.
    """

    event: Literal[
        "start", "guess", "typed", "scored", "refused", "unseen", "erased", "probed", "reread",
        "last", "shut-out",
    ]  # fmt: skip
    frame: FrameNumber
    word: str = ""
    reason: str = ""
    boards: Annotated[tuple[TileRows, ...], Meta(max_length=32)] = ()
    columns: WordLength = 5
    types_in_tiles: bool = False
    given: str = ""
    skips_given: bool = False
    played: tuple[str | None, ...] = ()

    def __post_init__(self) -> None:
        if any(len(row) != self.columns for board in self.boards for row in board):
            raise ValueError("the boards' rows do not have as many tiles as there are columns")


def was_cut_short(end: End) -> bool:
    """Whether something outside the game ended it, which version 1 tells only by its reason."""
    return end.outcome == "failed" and not end.reason.startswith(_OWN_REASONS)


def as_steps(events: Sequence[OldEvent], start: OldEvent | None) -> Iterator[Shown]:
    """The first page, and then each action that must have been taken, with the page after it."""
    shown, now_s, word, reason = start.frame if start else None, 0.0, "", ""
    yield Shown(at=now_s, frame=shown)
    for each in events:
        action = _KEY_BEFORE.get(each.event, _WAIT)
        if each.event == "guess":
            word, reason = each.word, each.reason
        elif each.event == "typed" and start:
            if start.boards and len(word) != start.columns:
                raise ValueError(f"{word!r} does not fit a row")
            keys = word[len(start.given) :] if start.skips_given else word
            action = Press(aim=Aim.TYPE, keys=tuple(keys), word=word, reason=reason)
        for seconds in _STILL_S:
            frame = None if each.frame == shown else each.frame
            answer, end_s = Response.CHANGED if frame else Response.UNCHANGED, now_s + seconds
            yield Acted(
                action=action, started=now_s, changed=end_s, at=end_s, answer=answer, frame=frame
            )
            action, shown, now_s = _WAIT, each.frame, end_s


def begun(state: State, start: OldEvent) -> State:
    """The state with the game that `start` describes, ready for its first word."""
    state = replace(state, clear=state.page)
    return replace(state, game=_game_at(start, state), phase=Typing())


def _game_at(start: OldEvent, state: State) -> Game:
    page = state.page
    boards = [Grid(tuple(tuple(Box(*t) for t in row) for row in rows)) for rows in start.boards]
    if not (boards and start.types_in_tiles):
        entry, rows = Element(Kind.LINE, bounds(page.frame)), len(boards[0].rows) if boards else 0
        layout = Layout(start.columns, tuple(boards), text=entry, rows=rows if rows > 2 else None)
        return Game(layout, page)

    def tile(box: Box) -> Element:
        return next((t for t in page.all(Kind.TILE) if t.box.holds(box)), Element(Kind.TILE, box))

    firsts = [tuple(map(tile, b.rows[min(len(start.played), len(b.rows) - 1)])) for b in boards]
    return in_tiles(state, firsts, firsts[0][start.skips_given].box)
