"""Entering letters and seeing them arrive, in the board's tiles or anywhere else."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator

from autosolver.bot.eyes import Eyes
from autosolver.bot.hands import BoxHands, Hands
from autosolver.bot.pace import Pace
from autosolver.bot.scene import Scene, is_whole
from autosolver.game.marks import Word
from autosolver.vision.changes import changed_text
from autosolver.vision.geometry import Frame

_CLEARING_ROUNDS = 4
_MOST_STALLS = 2
_ERASING_GAP_S = 0.03
_POP_S = 0.17
"""A typed tile pops, and on many sites one that is still popping at Enter is never flipped."""


class Entry(ABC):
    """A lost letter is never pressed again, since it might only be late: the word is typed anew.

    So a row that is full after as many keys as it has tiles holds exactly the word.
    """

    must_check = False
    """Whether each letter has to be seen by itself, since a whole word cannot be counted."""
    given_count = 0
    """Letters that the site shows in advance."""
    skips_given = False
    """Whether typing starts after the given letters, or goes over them."""

    def __init__(self, hands: Hands, eyes: Eyes, pace: Pace) -> None:
        self.hands, self._eyes, self._pace = hands, eyes, pace
        self._clock = eyes.screen.clock
        self.arrived_count = 0
        """Letters that the last `write` saw arrive."""
        self._gap_s = pace.gap_s(pace.way_to_type(eyes.screen.is_shared))

    def write(self, word: Word, gap_s: float | None, scene: Scene) -> Scene | None:
        """Type a word into a cleared row. With no gap, not every letter is waited for."""
        self.arrived_count, self._gap_s = 0, gap_s
        self._clock.sleep(gap_s or 0)  # the last key may have been a Backspace, just now
        may_be_locked = self._pace.is_animated and not self.must_check  # by the last reveal
        first = self.given_count if self.skips_given else 0
        ready_s = 0.0
        for count, letter in enumerate(word[first:], first + 1):
            pressed_s = self._clock.now_s()
            self.hands.letter(letter)
            is_first = count == first + 1 and may_be_locked
            if gap_s is None and count < len(word) and not is_first:
                continue
            shown = self._await(self._shows(count, scene))
            if not shown:
                self.arrived_count = max(
                    self.arrived_count, self._eyes.look().typed_count - self.given_count
                )
                self._gap_s = gap_s or _ERASING_GAP_S
                self._backspaces(count - first)  # a letter that is only late is then erased too
                return None
            scene, self.arrived_count = shown, count - first
            if gap_s:
                self._sleep_until(pressed_s + gap_s)
            if is_first:
                ready_s = self._clock.now_s() + _POP_S
        self._sleep_until(ready_s)
        return scene

    def _sleep_until(self, time_s: float) -> None:
        self._clock.sleep(max(0.0, time_s - self._clock.now_s()))

    def take_back(self) -> Scene | None:
        """Try to erase the end of a submitted row, which only a refused one allows."""
        full = self._eyes.columns
        self._backspaces(2)  # one may be dropped

        def is_shorter(scene: Scene) -> bool:
            drafts = map(scene.draft, range(len(scene.boards)))
            return full - 2 <= scene.typed_count < full and all(map(is_whole, drafts))

        return self._await(is_shorter)

    def _await(self, condition: Callable[[Scene], bool]) -> Scene | None:
        start_s = self._clock.now_s()
        scene = self._eyes.wait_for(self._pace.echo_limit_s, condition)
        if scene:
            self._pace.echoed(self._clock.now_s() - start_s)
        return scene

    def _backspaces(self, count: int) -> None:
        """At the pace of the last word."""
        for _ in range(count):
            self.hands.backspace()
            self._clock.sleep(self._gap_s or 0)

    @abstractmethod
    def _shows(self, count: int, before: Scene) -> Callable[[Scene], bool]:
        """The test that the first `count` letters have arrived."""

    @abstractmethod
    def clear(self) -> Scene | None:
        """Take the focus and erase what is typed. None if the row cannot be seen to be empty."""

    @abstractmethod
    def probe(self, letter: str) -> Scene | None:
        """Type a letter and erase it. The scene that showed it, if the site takes letters."""


class GridEntry(Entry):
    """Letters show in the tiles as they are typed."""

    def _shows(self, count: int, before: Scene) -> Callable[[Scene], bool]:
        return lambda scene: scene.typed_count >= count

    def clear(self) -> Scene | None:
        scene = self._eyes.look()
        if not scene.free_rows or scene.is_cluttered:
            scene = self._eyes.search(scene.frame)
        self.hands.ready(scene)
        stalls = 0
        while (before := scene.typed_count) > self.given_count:
            self._backspaces(before - self.given_count)
            emptied = self._await(lambda scene: scene.typed_count <= self.given_count)
            scene = emptied or self._eyes.look()
            stalls += scene.typed_count >= before
            if stalls == _MOST_STALLS:
                return None
        return scene

    def probe(self, letter: str) -> Scene | None:
        before = self._eyes.search()
        self.hands.ready(before)
        count = 1 if self.skips_given else 1 + self.given_count
        for _ in range(count):
            self.hands.letter(letter)
        shown = self._await(lambda scene: scene.letter_count > before.letter_count)
        self._backspaces(count)
        if shown and not self._await(lambda scene: scene.letter_count < shown.letter_count):
            self._backspaces(count)
        return shown


class TextEntry(Entry):
    """Letters show as plain text, in a text box or loose on the page, and in tiles once scored."""

    must_check = True

    def _shows(self, count: int, before: Scene) -> Callable[[Scene], bool]:
        return lambda scene: self.differs(before.frame, scene.frame)

    def differs(self, before: Frame, after: Frame) -> bool:
        """Whether the text is another in these two frames."""
        if isinstance(self.hands, BoxHands):
            inside = self.hands.box.grown(-3)
            before, after = inside.crop(before), inside.crop(after)
        return before.size > 0 and changed_text(before, after) is not None

    def _settled(self) -> Scene:
        """The scene once the keys and clicks sent so far have had their effect."""
        scene = self._eyes.look()
        for _ in range(2 * self._eyes.columns):
            quiet_s = 1.5 * self._pace.echo_s + 0.03
            if not (changed := self._eyes.wait_for(quiet_s, self._shows(0, scene))):
                break
            scene = changed
        return scene

    def clear(self) -> Scene | None:
        scene = self._eyes.look()
        self.hands.ready(scene)
        for _ in range(_CLEARING_ROUNDS):
            self._backspaces(self._eyes.columns + 1)
            before, scene = scene, self._settled()
            if not self.differs(before.frame, scene.frame):
                return scene
        return None

    def capacity(self, letters: Iterator[str], most: int) -> int:
        """How many letters the site takes before it stops, up to `most`."""
        scene, count = self._settled(), 0
        while count < most:
            for _ in range(2):  # one may be dropped
                self.hands.letter(next(letters))
                if shown := self._await(self._shows(count + 1, scene)):
                    break
            if not shown:
                break
            scene, count = shown, count + 1
        self._backspaces(count)
        return count

    def probe(self, letter: str) -> Scene | None:
        self.hands.ready(self._eyes.look())
        before = self._settled()
        self.hands.letter(letter)
        shown = self._await(self._shows(1, before))
        self._backspaces(1)

        def is_gone(scene: Scene) -> bool:
            return not self.differs(before.frame, scene.frame)

        if not shown or self._await(is_gone):
            return shown
        self._backspaces(1)
        return self._await(is_gone) and shown
