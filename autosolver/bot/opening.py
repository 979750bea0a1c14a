"""What is on the board before the bot's first guess: letters given in advance, rows played."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from autosolver.bot.entry import Entry, GridEntry
from autosolver.bot.eyes import Eyes
from autosolver.bot.scene import Scene
from autosolver.bot.site import Site
from autosolver.game.marks import Word, is_win
from autosolver.game.sources import WordSource
from autosolver.vision.colours.profile import Profile
from autosolver.vision.reader import read_frame
from autosolver.vision.reading import Status
from autosolver.vision.text.letters import read_glyphs

_FEWEST_ROWS = 3
"""Fewer may be the examples of a help dialog."""


class Opening(NamedTuple):
    given: str = ""
    played: tuple[Word | None, ...] = ()
    """The word of each full row, from the top. None where it cannot be read."""


class Setting(NamedTuple):
    """What getting in found out, as a recording holds it."""

    boards: Sequence[Sequence[Sequence[Sequence[int]]]]
    """Each tile of each row of each board as x, y, width and height, in the order of typing."""
    columns: int
    right_to_left: bool
    reach: str
    types_in_tiles: bool
    input: str
    given: str
    skips_given: bool
    played: Sequence[Word | None]

    @classmethod
    def of(cls, eyes: Eyes, entry: Entry, opening: Opening) -> Self:
        return cls(
            [board.rows for board in eyes.boards],
            eyes.columns,
            eyes.is_right_to_left,
            eyes.reach.value,
            isinstance(entry, GridEntry),
            entry.hands.name,
            opening.given,
            entry.skips_given,
            opening.played,
        )


def read_opening(scene: Scene, entry: Entry, source: WordSource, site: Site) -> Opening:
    glyphs = [look.glyph for look in scene.draft(0)[: entry.given_count]]
    chances = read_glyphs(glyphs, source.alphabet, site.typeface.taught) if glyphs else ()
    given = "".join(source.alphabet[letter.argmax()] for letter in chances)
    return Opening(given, _played(scene, source, site.colours.profile))


def _played(scene: Scene, source: WordSource, profile: Profile) -> tuple[Word | None, ...]:
    count = max(map(len, scene.full_rows()), default=0)
    if not count or not scene.free_rows:
        return ()
    boards = read_frame(scene.frame, source, profile).boards
    words = max((board.words for board in boards), key=len, default=())
    fits = len(words) == count and boards[0].grid.columns == scene.boards[0].columns
    return tuple(words) if fits else (None,) * count


def follow_finished_game(eyes: Eyes, source: WordSource) -> bool:
    """Whether the page shows a game that is over. If so, the eyes know its rows from now on."""
    frame = eyes.screen.capture()
    scene = eyes.likely_boards(frame)
    if not any(scene.full_rows()) or len(scene.boards[0].rows) < _FEWEST_ROWS:
        return False
    reading = read_frame(frame, source)
    is_won = all(board.marks and is_win(board.marks[-1]) for board in reading.boards)
    is_full = any(len(board.marks) == len(board.grid.rows) > 4 for board in reading.boards)
    if reading.status != Status.OK or not (is_won or is_full):
        return False
    eyes.follow(scene.boards, scene.boards[0].columns, frame)
    return True
