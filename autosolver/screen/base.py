"""The interface of every screen: pixels out, keys and clicks in, and the browser's tab."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple, Self

from msgspec import Struct

from autosolver.errors import AutosolverError
from autosolver.screen.processes import undisturbed

if TYPE_CHECKING:
    from autosolver.vision.geometry import Frame
    from autosolver.vision.live.elements import PageTree

Point = tuple[int, int]
"""x and y, in the pixels of a capture."""

VIEWPORT = (1280, 1100)
"""The size of the page where the bot has the choice: tall, since keyboards sit below boards."""

CLICK_HOLD_S = 0.04
"""How long the button stays down: over two frames, as a canvas game looks at it once a frame."""


class ScreenKind(StrEnum):
    """Where the bot's own browser is shown: the values of `--screen`."""

    PRIVATE = "private"
    DESKTOP = "desktop"
    HEADLESS = "headless"


class Key(StrEnum):
    """Keys that type no character, by the names that pyautogui gives them."""

    ENTER = "enter"
    BACKSPACE = "backspace"
    ESCAPE = "escape"
    END = "end"
    SPACE = "space"
    TAB = "tab"


class BrowserGoneError(AutosolverError):
    """The browser has crashed or was closed. `Screen.reopen` starts another."""


class ScreenWithdrawnError(AutosolverError):
    """The user has taken the screen back, so nothing more may be typed."""


class TreeError(Exception):
    """The browser cannot describe the page, which can still be played by its pixels."""


class Permit(StrEnum):
    """What the browser lets the page do, until the next action sets another."""

    TRY = "try"
    """The same as READ, but a write that is aborted now stays banned under WRITE."""
    READ = "read"
    """Requests that change nothing, and links within the site."""
    WRITE = "write"
    """Any request, and links within the site."""
    LOAD = "load"
    """Anything. The site is wherever that leads."""


class Aborted(Struct, frozen=True, omit_defaults=True):
    """A request that the barrier has stopped. `address` has no query."""

    method: str
    """An HTTP method, or words such as "a download of"."""
    address: str
    is_analytics: bool = False
    """Whether it was a beacon or went to another site, and so says nothing of what was pressed."""

    def __str__(self) -> str:
        return f"{self.method} {self.address}"


class News(Struct, frozen=True, omit_defaults=True):
    """What the browser has to report since it was last asked."""

    alerts: tuple[str, ...] = ()
    """The texts of native boxes, which have been answered."""
    aborted: tuple[Aborted, ...] = ()
    has_loaded: bool = False
    """Whether the first address has been loaded afresh."""
    is_busy: bool = False
    """Whether the page is waiting for a script, for data or for another page."""
    is_away: bool = False
    """Whether the tab shows another site."""
    error: str = ""
    """Why the page did not load, such as a 404."""


class Body(NamedTuple):
    """The content of a response, and its media type."""

    content: bytes
    media_type: str


Answerer = Callable[[str], str | None]
"""A function from a native box's question to what is entered before OK, or None to cancel."""


class Tab:
    """What the browser knows of a page and does to it. In this base, it cannot be asked."""

    holds_writes = False
    """Whether there is a barrier."""
    is_own = False
    """Whether the bot has started the browser."""
    is_disposable = False
    """Whether its profile is a fresh one, so that nothing in it can be spoiled."""

    def tree(self) -> "PageTree | None":
        """What the page paints. Raises TreeError if the browser fails to tell."""
        return None

    def news(self) -> News:
        return News()

    def bodies(self) -> list[Body]:
        """The responses that may hold word lists, and that were not asked for before."""
        return []

    def permit(self, permit: Permit, answerer: Answerer) -> None:
        """Set what the page may do, and how its native questions are answered."""

    def load(self) -> None:
        """Open the first address afresh."""

    def go_back(self) -> None:
        """Go to the page before this one."""

    def blur(self, fields: bool) -> None:
        """Take the focus from any button or link that has it, and if so asked from a field."""

    def choose(self, option: str) -> None:
        """Pick an option in the drop-down list that has it."""


class Clock:
    """Real time. A simulated screen has a clock of its own."""

    def __init__(self) -> None:
        self._skipped_s = 0.0

    def now_s(self) -> float:
        return time.monotonic() - self._skipped_s

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def pause(self, seconds: float) -> None:
        """Sleep without the time counting towards any deadline."""
        self.sleep(seconds)
        self._skipped_s += seconds


class Screen(ABC):
    """A browser window as a person has it, and the tab that it shows."""

    tab = Tab()
    is_shared = False
    """Whether other programs use the same keyboard, so that no key may be sent unchecked."""

    def __init__(self) -> None:
        self.clock = Clock()
        self._cleanup = ExitStack()

    @contextmanager
    def _opening(self) -> Iterator[None]:
        """A block that starts the screen's processes, and ends them again if it fails."""
        try:
            yield
        except BaseException:
            self.close()
            raise

    @abstractmethod
    def capture(self) -> "Frame":
        """What the window shows now."""

    @abstractmethod
    def title(self) -> str:
        """What the window's title bar says."""

    @abstractmethod
    def press(self, key: str) -> None:
        """Press and release a `Key`, or the key for one character of any alphabet."""

    def lay_out(self, alphabet: str) -> None:  # noqa: B027 - most screens need not
        """Get ready to type another alphabet than that which the screen was opened for."""

    @abstractmethod
    def click(self, point: Point) -> None:
        """Press the left button at a point, and release it after `CLICK_HOLD_S`."""

    @abstractmethod
    def scroll(self, point: Point, notches: int) -> None:
        """Turn the wheel over a point. Positive notches show what is further down."""

    def reload(self) -> None:
        self.tab.load()

    def go_back(self) -> None:
        self.tab.go_back()

    @abstractmethod
    def zoom_out(self) -> None:
        """Show more of the page."""

    @abstractmethod
    def reopen(self) -> None:
        """Start the browser again at the first URL, with what the site has stored."""

    def close(self) -> None:
        """End every process that this screen started."""
        with undisturbed():
            self._cleanup.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
