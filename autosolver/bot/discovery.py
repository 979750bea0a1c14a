"""Finding out how a site takes letters. What changes when a letter is typed is the board."""

import contextlib
from collections.abc import Iterator, Sequence
from itertools import cycle, islice, pairwise, takewhile
from typing import NamedTuple

from autosolver.bot.entry import Entry, GridEntry, TextEntry
from autosolver.bot.eyes import Eyes
from autosolver.bot.hands import BoxHands, Hands, PointerHands, TileHands
from autosolver.bot.pace import Pace
from autosolver.bot.scene import Scene, has_letter, is_whole, letter_count
from autosolver.bot.waiting import wait_for
from autosolver.game.graded import LENGTHS
from autosolver.screen.base import Key
from autosolver.vision.boards.keyboard import find_keyboard
from autosolver.vision.boards.tiles import Tile
from autosolver.vision.geometry import Box, Grid, in_reading_order
from autosolver.vision.text.controls import Controls
from autosolver.vision.text.glyphs import SAME_GLYPH, likeness

_PROBE_LETTERS = "ewmnkжмнк852"
"""Wide, and on every keyboard of their alphabet."""
_MOST_TEXT_BOXES, _MOST_ERASERS = 2, 4
_FEWEST_KEYS = 6
_SLOW_ECHO_S = 0.6


class _Hit(NamedTuple):
    """A tile that took the letter."""

    grid: int
    row: int
    column: int


class Discovery:
    """Each `by_` method tries one way. If it works, the eyes follow the boards that answered."""

    def __init__(self, eyes: Eyes, pace: Pace, alphabet: str, usual_length: int) -> None:
        self._eyes, self._screen, self._pace = eyes, eyes.screen, pace
        self._alphabet, self._usual_length = alphabet, usual_length
        self._has_measured = False
        letters = [letter for letter in _PROBE_LETTERS if letter in alphabet] or alphabet
        self._letters = cycle(letters[:2])  # in turn, as one may be the letter given in advance

    def probe_letter(self) -> str:
        return next(self._letters)

    @contextlib.contextmanager
    def patience(self) -> Iterator[None]:
        """Wait as for a site that lags. If a letter does come, the pace has its true delay."""
        usual_s, self._pace.echo_s = self._pace.echo_s, _SLOW_ECHO_S
        yield
        if self._pace.echo_s == _SLOW_ECHO_S:
            self._pace.echo_s = usual_s

    def again(self, entry: Entry) -> Entry | None:
        """The way that worked for the last game, on whatever board there is now."""
        if isinstance(entry, GridEntry):
            return self.by_hands(entry.hands)
        return self._as_text(entry.hands)

    def by_hands(self, hands: Hands) -> GridEntry | None:
        before = self._everything()
        if not before.boards:
            return None
        hands.ready(self._eyes.likely_boards(before.frame))
        hands.letter(self.probe_letter())
        shown = self._await_hits(before)
        hands.backspace()
        if not shown:
            return None
        if not self._await_erasure(before, shown):
            hands.backspace()  # the first may have been dropped, or come too soon
            if not self._await_erasure(before, shown):
                return None
        return self._adopt(hands, before, _hits(before, shown))

    def by_tile(self) -> GridEntry | None:
        return self.by_hands(TileHands(self._screen))

    def by_text_box(self, controls: Controls) -> Entry | None:
        tiles = [grid.box for grid in self._everything().boards if len(grid.rows) > 1]
        boxes = [box for box in controls.text_boxes if not any(map(box.overlap, tiles))]
        for box in boxes[:_MOST_TEXT_BOXES]:
            hands = BoxHands(self._screen, box, _button_beside(box, controls.buttons))
            if entry := self._as_text(hands):
                return self.by_hands(hands) or entry  # the tiles may show the letters too
        return None

    def by_loose_text(self) -> Entry | None:
        """Letters that show outside any tile that can be made out."""
        hands = Hands(self._screen)
        # A first key can also light up a focused button, so one echo is not enough.
        echoes = TextEntry(hands, self._eyes, self._pace).probe(self.probe_letter())
        return self._as_text(hands) if echoes else None

    def by_pointer(self) -> GridEntry | None:
        before = self._everything()
        keyboard = find_keyboard(before.frame, self._alphabet)
        if not keyboard or not before.boards:
            return None
        letter = self.probe_letter()
        self._screen.click(keyboard.letters.get(letter, max(keyboard.letters.values())).centre)
        if not (shown := self._await_hits(before)):
            return None
        for key in sorted(keyboard.others, key=lambda key: -key.x)[:_MOST_ERASERS]:
            self._screen.click(key.centre)
            if self._await_erasure(before, shown):
                hands = PointerHands(self._screen, keyboard, key)
                return self._adopt(hands, before, _hits(before, shown))
            self._screen.press(Key.ESCAPE)  # that was Enter, and the site may have complained
            self._screen.clock.sleep(self._pace.echo_limit_s)
        return None

    def _everything(self) -> Scene:
        frame = self._screen.capture()
        return Scene(frame, tuple(self._eyes.grids(frame)))

    def _await_hits(self, before: Scene) -> Scene | None:
        def shown() -> Scene | None:
            scene = Scene(self._screen.capture(), before.boards)
            return scene if _hits(before, scene) else None

        start_s = self._screen.clock.now_s()
        if scene := wait_for(self._screen.clock, self._pace.echo_limit_s, shown):
            self._pace.echoed(self._screen.clock.now_s() - start_s)
            return scene
        return None

    def _await_erasure(self, before: Scene, shown: Scene) -> bool:
        """A letter that comes and goes at the bot's bidding is no animation of the page's own."""
        hit = _hits(before, shown)[0]

        def is_gone() -> bool:
            look = _at(Scene(self._screen.capture(), before.boards), hit)
            return look.whole and not _is_same_letter(look, _at(shown, hit))

        return bool(wait_for(self._screen.clock, self._pace.echo_limit_s, is_gone))

    def _adopt(self, hands: Hands, before: Scene, hits: Sequence[_Hit]) -> GridEntry | None:
        boards = in_reading_order(_split(before.boards, hits))
        first, columns = hits[0], boards[0].columns
        row = before.looks[first.grid][first.row]
        is_last = first.column % columns == columns - 1
        self._eyes.is_right_to_left = is_last and not letter_count(row)
        self._eyes.follow(
            [board for board in boards if board.columns == columns], columns, before.frame
        )
        entry = GridEntry(hands, self._eyes, self._pace)
        if letter_count(row):  # left over from earlier tries, or given by the site
            entry.clear()
            scene = self._eyes.look()
            entry.given_count = len(list(takewhile(has_letter, scene.draft(0))))
            entry.skips_given = not _at(before, first).lettered
        return entry if entry.given_count < columns - 1 else None

    def _as_text(self, hands: Hands) -> TextEntry | None:
        """The board, if one shows before the first word is scored, has an empty row.

        With none, the word is as long as the site lets it be, or else of the usual length.
        """
        scene = self._eyes.likely_boards(self._screen.capture())
        is_open = any(not letter_count(row) and is_whole(row) for row in sum(scene.looks, ()))
        boards = scene.boards if is_open else ()
        entry = TextEntry(hands, self._eyes, self._pace)
        if not entry.probe(self.probe_letter()):
            return None
        if not (boards or self._has_measured):
            count, self._has_measured = entry.capacity(self._letters, LENGTHS[-1] + 1), True
            self._usual_length = count if count in LENGTHS else self._usual_length
        self._eyes.is_right_to_left = False
        self._eyes.follow(
            boards, boards[0].columns if boards else self._usual_length, self._screen.capture()
        )
        return entry


def _at(scene: Scene, hit: _Hit) -> Tile:
    return scene.looks[hit.grid][hit.row][hit.column]


def _is_same_letter(look: Tile, other: Tile) -> bool:
    if not (look.lettered and other.lettered):
        return False
    return (
        look.glyph is other.glyph
        or likeness(look.glyph[None], other.glyph[None]).item() > SAME_GLYPH
    )


def _hits(before: Scene, after: Scene) -> list[_Hit]:
    """Tiles with a new letter. Where a row gains several at once, something else is going on."""
    hits = []
    for grid, (old_rows, new_rows) in enumerate(zip(before.looks, after.looks, strict=True)):
        for row, (old, new) in enumerate(zip(old_rows, new_rows, strict=True)):
            columns = [
                column
                for column, (was, now) in enumerate(zip(old, new, strict=True))
                if has_letter(now) and was.whole and not _is_same_letter(was, now)
            ]
            is_apart = all(right - left >= 4 for left, right in pairwise(columns))
            if columns and is_apart and not (_is_keys(old) or _is_keys(new)):
                hits += [_Hit(grid, row, column) for column in columns]
    return hits


def _is_keys(row: Sequence[Tile]) -> bool:
    """A long row that is all but full. A key's letter seems to change as a dialog fades over it."""
    return sum(look.lettered for look in row) >= max(_FEWEST_KEYS, len(row) - 1)


def _split(grids: Sequence[Grid], hits: Sequence[_Hit]) -> Iterator[Grid]:
    """The boards that were hit. Boards set close together pass for one grid, but are hit apart."""
    for index, grid in enumerate(grids):
        own = [hit for hit in hits if hit.grid == index]
        across, down = len({hit.column for hit in own}), len({hit.row for hit in own})
        if not own:
            continue
        if grid.columns % across or len(grid.rows) % down or len(own) != across * down:
            across = down = 1
        width, height = grid.columns // across, len(grid.rows) // down
        for top in range(0, len(grid.rows), height):
            for left in range(0, grid.columns, width):
                rows = islice(grid.rows, top, top + height)
                yield Grid(tuple(row[left : left + width] for row in rows))


def _button_beside(box: Box, buttons: Sequence[Box]) -> Box | None:
    near = box.grown(2 * box.height)
    others = [button for button in buttons if button.overlap(near) and button != box]
    return min(others, key=lambda button: abs(button.middle_y - box.middle_y), default=None)
