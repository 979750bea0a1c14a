"""Getting in: from a page that has just opened, or is blocked, to one that takes letters."""

from collections.abc import Callable, Iterator

from autosolver.bot.discovery import Discovery
from autosolver.bot.entry import Entry
from autosolver.bot.eyes import Eyes
from autosolver.bot.hands import Hands
from autosolver.bot.ladder import Ladder
from autosolver.bot.waiting import wait_for, wait_until_still
from autosolver.errors import AutosolverError
from autosolver.screen.base import Key
from autosolver.vision.changes import changed_area
from autosolver.vision.geometry import Frame
from autosolver.vision.text.controls import find_controls, is_blank

ENTER_S = 21.0
"""The longest that getting in may take."""
_PAINT_S = 15.0
_MOST_ZOOMS = _MOST_TABS = 4
_NEW_PAGE_PX = 2000


class ShutOutError(AutosolverError):
    """No way was found to enter letters. The message says what was seen."""


class Door:
    def __init__(self, eyes: Eyes, ladder: Ladder, discovery: Discovery) -> None:
        self._eyes, self._screen, self._ladder = eyes, eyes.screen, ladder
        self._discovery = discovery
        self.entry: Entry | None = None
        """The way that last worked."""
        self._explored: Frame | None = None
        self._zooms = 0

    def await_page(self, limit_s: float = _PAINT_S) -> Frame:
        """Keys sent before the first paint are lost."""
        wait_for(self._screen.clock, limit_s, lambda: not is_blank(self._screen.capture()))
        return wait_until_still(self._screen, 0.2, 1.5)[0]

    def knock(self) -> Entry | None:
        """Try the known way, or else plain keys, on the page as it is."""
        if self.entry:
            return self._admit(self._discovery.again(self.entry))
        return self._admit(self._discovery.by_hands(Hands(self._screen)))

    def enter(self, is_over: Callable[[], bool]) -> Entry | None:
        """Climb the ladder until letters arrive. None if `is_over` sees only a finished game."""
        deadline_s = self._screen.clock.now_s() + ENTER_S
        self._explored = None
        self.await_page()
        saw_board = is_uncovered = False
        for step, attempt in self._steps():
            is_uncovered |= attempt == self._explore  # a dialog's examples can look like a game
            if is_uncovered and is_over():
                return None
            if entry := attempt():
                self._ladder.worked(step)
                return None if is_over() else self._fit(entry)
            saw_board = saw_board or bool(self._eyes.likely_boards(self._screen.capture()).boards)
            if self._screen.clock.now_s() > deadline_s:
                break
        raise ShutOutError(self._why_shut(saw_board))

    def reopen(self, entry: Entry, clear: Frame) -> bool:
        """Mid-game: whether the site takes letters again, with the board as it was."""
        for step in self._ladder.mid_game(clear):
            if entry.clear() and entry.probe(self._discovery.probe_letter()):
                self._ladder.worked(step)
                return True
        return False

    def _steps(self) -> Iterator[tuple[str, Callable[[], Entry | None]]]:
        """Each step as it is taken, with what to try after it. Buttons may lead away."""
        ladder = self._ladder
        yield "", self.knock
        for steps in (ladder.dismissals(), ladder.crosses(None)):
            yield from ((step, self.knock) for step in steps)
        yield "", self._explore
        yield "", self._knock_patiently
        for steps in (ladder.buttons(None), ladder.dismissals(), ladder.crosses(None)):
            yield from ((step, self._knock_and_explore) for step in steps)
        yield "Tab", self._tab_around
        self._screen.scroll(self._middle(), 5)
        ladder.settle()
        yield "scrolling", self._knock_and_explore
        yield from ((step, self._knock_and_explore) for step in ladder.labels(None))

    def _knock_and_explore(self) -> Entry | None:
        return self.knock() or self._explore()

    def _knock_patiently(self) -> Entry | None:
        with self._discovery.patience():
            return self.knock()

    def _explore(self) -> Entry | None:
        """The other ways in, tried only on a page that they have not yet been tried on."""
        frame = self._screen.capture()
        if self._explored is not None and changed_area(self._explored, frame) < _NEW_PAGE_PX:
            return None
        self._explored = frame
        controls = find_controls(frame)
        if self._ladder.is_gate(frame, controls):
            return None
        ways = self._discovery
        return self._admit(
            (self.entry and ways.by_hands(Hands(self._screen)))
            or ways.by_text_box(controls)
            or ways.by_tile()
            or ways.by_pointer()
            or ways.by_loose_text()
        )

    def _tab_around(self) -> Entry | None:
        """For a text box that does not look like one."""
        frame = self._screen.capture()
        if self._ladder.is_gate(frame, find_controls(frame)):
            return None
        for _ in range(_MOST_TABS):
            self._screen.press(Key.TAB)
            if entry := self._discovery.by_loose_text():
                return self._admit(entry)
        return None

    def _admit(self, entry: Entry | None) -> Entry | None:
        if entry:
            self.entry = entry
            self._ladder.home_title = self._screen.title()
        return entry

    def _fit(self, entry: Entry) -> Entry:
        """Zoom out while a board runs into the bottom of the window, where it may go on."""
        while self._zooms < _MOST_ZOOMS and self._is_cut_off():
            self._zooms += 1
            self._screen.zoom_out()
            wait_until_still(self._screen, 0.3, 2.0)
            if not (again := self.knock()):
                return self.enter(lambda: False) or entry
            entry = again
        return entry

    def _is_cut_off(self) -> bool:
        height = len(self._screen.capture())
        return any(grid.box.bottom + grid.tile_height > height for grid in self._eyes.boards)

    def _middle(self) -> tuple[int, int]:
        height, width = self._screen.capture().shape[:2]
        return width // 2, height // 2

    def _why_shut(self, saw_board: bool) -> str:
        frame = self._screen.capture()
        if is_blank(frame):
            return "the page stayed blank: no board found"
        if self._ladder.is_gate(frame, find_controls(frame)):
            return "no board found: the page seems to ask for a log-in or a CAPTCHA"
        if saw_board:
            return (
                "the board takes no letters, by keys, a text box or clicks. "
                "If the site has another alphabet, give --lang or --allowed"
            )
        return "no board found on the page"
