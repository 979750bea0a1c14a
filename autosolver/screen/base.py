"""The one interface behind which every screen stands: pixels out, keys and clicks in."""

import time
from abc import ABC, abstractmethod
from enum import StrEnum
from typing import TYPE_CHECKING, Self

from autosolver.errors import AutosolverError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Pixels = NDArray[np.uint8]
    """Height x width x 3, RGB."""

Point = tuple[int, int]
"""x and y, in the pixels of a capture."""

VIEWPORT = (1280, 1100)
"""The size of the page where the bot has the choice: tall, since keyboards sit below boards."""

CLICK_HOLD_S = 0.04
"""How long the button stays down: over two frames, as a canvas game looks at it once a frame."""


class ScreenKind(StrEnum):
    PRIVATE = "private"
    DESKTOP = "desktop"
    HEADLESS = "headless"


class Key(StrEnum):
    """Keys that type no character, by the names that pyautogui gives them."""

    ENTER = "enter"
    BACKSPACE = "backspace"
    ESCAPE = "escape"
    END = "end"


class BrowserGoneError(AutosolverError):
    """The browser has crashed or was closed. `Screen.reopen` starts another."""


class ScreenWithdrawnError(AutosolverError):
    """The user has taken the screen back, so nothing more may be typed."""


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
    """A browser window as a person has it: no page structure, storage or scripts."""

    clock: Clock
    is_shared = False
    """Whether other programs use the same keyboard, so that no key may be sent unchecked."""

    @abstractmethod
    def capture(self) -> "Pixels":
        """What the window shows now."""

    @abstractmethod
    def title(self) -> str:
        """What the window's title bar says. It changes when the page is left."""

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

    @abstractmethod
    def reload(self) -> None: ...

    @abstractmethod
    def go_back(self) -> None: ...

    @abstractmethod
    def zoom_out(self) -> None:
        """Show more of the page."""

    @abstractmethod
    def reopen(self) -> None:
        """Start the browser again at the first URL, with what the site has stored."""

    @abstractmethod
    def close(self) -> None:
        """End every process that this screen started."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
