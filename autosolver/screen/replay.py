"""A screen that shows recorded frames, and answers keys as the recorded site did."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from autosolver.screen.base import FakeClock, Key, Point, Screen

if TYPE_CHECKING:
    from autosolver.screen.base import Pixels

_AFTER_ENTER = ("scored", "refused", "unseen")
_AFTER_LETTER = {"guess": "typed", **dict.fromkeys(_AFTER_ENTER, "probed")}


class ReplayScreen(Screen):
    """Each word has a frame for each of its states: `guess` (the empty row), `typed`, and so on.

    Keys move it from state to state whenever they come, so how the bot waits makes no difference.
    """

    def __init__(self, load: "Callable[[int], Pixels]", first_frame: int) -> None:
        self.clock = FakeClock()
        self._load = load
        self.show({"guess": first_frame})

    def show(self, frames: Mapping[str, int]) -> None:
        """Go on to the next word. `frames` gives the number of the frame for each state."""
        self._numbers, self._state = {**frames}, "guess"
        if "reread" in frames:  # the later sight of the row is the one that counted
            self._numbers["scored"] = frames["reread"]
        self._before_probe = self._state
        self._loaded: dict[int, Pixels] = {}

    def capture(self) -> "Pixels":
        number = self._numbers[self._state]
        if number not in self._loaded:
            self._loaded[number] = self._load(number)
        return self._loaded[number]

    def press(self, key: str) -> None:
        state = self._state
        if key == Key.ENTER and state == "typed":
            self._move(*_AFTER_ENTER)
        elif key == Key.BACKSPACE:
            self._move({"typed": "guess", "refused": "erased"}.get(state, self._undone()))
        elif not isinstance(key, Key) and state in _AFTER_LETTER:
            self._before_probe = state
            self._move(_AFTER_LETTER[state])

    def _undone(self) -> str:
        return self._before_probe if self._state == "probed" else self._state

    def _move(self, *states: str) -> None:
        self._state = next((state for state in states if state in self._numbers), self._state)

    def title(self) -> str:
        return ""

    # A recording holds nothing that these could change.

    def click(self, point: Point) -> None: ...

    def scroll(self, point: Point, notches: int) -> None: ...

    def reload(self) -> None: ...

    def go_back(self) -> None: ...

    def zoom_out(self) -> None: ...

    def reopen(self) -> None: ...

    def close(self) -> None: ...
