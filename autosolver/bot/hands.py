"""The ways to give a site a letter: keys, keys after a click, or clicks on its own keyboard."""

from collections.abc import Sequence

from autosolver.bot.scene import Scene
from autosolver.screen.base import Key, Screen
from autosolver.vision.boards.keyboard import Keyboard, find_keyboard
from autosolver.vision.geometry import Box
from autosolver.vision.text.controls import find_controls

_SAME_SIZE_PX = 6


class Hands:
    """Key events sent to the page as it is.

    Where it is not plain what submits a word, each candidate is tried in turn until one is seen
    to work. A candidate is a place to click, or None for the Enter key.
    """

    name = "keys"

    def __init__(self, screen: Screen, submitters: Sequence[Box | None] = (None,)) -> None:
        self._screen = screen
        self._submitters = list(submitters)
        self.is_proven = False
        """Whether a word has been seen to be submitted."""
        self._shift = (0, 0)
        """How far the controls have moved since they were found."""

    def ready(self, scene: Scene) -> None:
        """Do what is needed for the next keys to reach the game."""

    def letter(self, letter: str) -> None:
        self._screen.press(letter)

    def backspace(self) -> None:
        self._screen.press(Key.BACKSPACE)

    @property
    def submit_tries(self) -> int:
        """How often to submit before a word counts as refused: a key may have been dropped."""
        return max(2, len(self._submitters))

    def submit(self, again: bool = False) -> None:
        if again:
            self._submitters.append(self._submitters.pop(0))
        if button := self._submitters[0]:
            self._click(button)
        else:
            self._screen.press(Key.ENTER)

    def consider(self, buttons: Sequence[Box]) -> int:
        """Take more buttons as the next candidates. Returns how many of them are new."""
        tried = [button for button in self._submitters if button]
        moved = [button.moved(-self._shift[0], -self._shift[1]) for button in buttons]
        new = [button for button in moved if not any(map(button.overlap, tried))]
        self._submitters[1:1] = new
        return len(new)

    def submit_worked(self) -> None:
        self.is_proven = True
        del self._submitters[1:]

    def _click(self, box: Box) -> None:
        self._screen.click(box.moved(*self._shift).centre)


class TileHands(Hands):
    """For a game in a frame, or with a hidden text box: the row to fill is clicked first."""

    name = "keys, after a click on the board"

    def ready(self, scene: Scene) -> None:
        if tile := scene.cursor_tile():
            self._screen.click(tile.centre)


class BoxHands(Hands):
    """A text box, with perhaps a button beside it. They may move as the board grows."""

    name = "a text box"

    def __init__(self, screen: Screen, box: Box, button: Box | None) -> None:
        super().__init__(screen, [None, button] if button else [None])
        self._box = box

    @property
    def box(self) -> Box:
        return self._box.moved(*self._shift)

    def ready(self, scene: Scene) -> None:
        controls = find_controls(scene.frame)
        same = [box for box in controls.text_boxes + controls.buttons if self._is_same_size(box)]
        if same:
            box = min(same, key=lambda box: abs(box.x - self.box.x) + abs(box.y - self.box.y))
            (x, y), (first_x, first_y) = box.centre, self._box.centre
            self._shift = x - first_x, y - first_y
        self._click(self._box)
        self._screen.press(Key.END)

    def _is_same_size(self, box: Box) -> bool:
        own = self._box
        return max(abs(box.width - own.width), abs(box.height - own.height)) <= _SAME_SIZE_PX


class PointerHands(Hands):
    """The site's on-screen keyboard. Which of its other keys erases is found by trial."""

    name = "its on-screen keyboard"

    def __init__(self, screen: Screen, keyboard: Keyboard, eraser: Box) -> None:
        others = sorted((key for key in keyboard.others if key != eraser), key=lambda k: -k.width)
        super().__init__(screen, others[:3] or [None])
        self._keys, self._eraser = keyboard.letters, eraser

    def ready(self, scene: Scene) -> None:
        keyboard = find_keyboard(scene.frame, "".join(self._keys))
        shifts = sorted(
            (key.y - self._keys[letter].y, key.x - self._keys[letter].x)
            for letter, key in (keyboard.letters.items() if keyboard else ())
        )
        if shifts:
            down, right = shifts[len(shifts) // 2]
            self._shift = right, down

    def letter(self, letter: str) -> None:
        if letter in self._keys:
            self._click(self._keys[letter])

    def backspace(self) -> None:
        self._click(self._eraser)
