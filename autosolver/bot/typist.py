"""Getting a word into the row, through dropped keys, messages and dialogs."""

from autosolver.bot.entry import Entry
from autosolver.bot.scene import Scene, is_whole
from autosolver.bot.site import Site
from autosolver.game.marks import Word
from autosolver.vision.changes import is_veiled
from autosolver.vision.geometry import Frame

_MOST_TRIES = 10
_MOST_SILENCES = 2
"""Tries in which no letter comes, before something is taken to be in the way."""
_MOST_DOUBTS = 2
"""A word that reads wrong each time that it is typed is in a font that the bot misreads."""
_LIMIT_S = 20.0
_MESSAGE_S = 3.5
"""How long a message may lie over the row before it counts as a dialog."""


class Typist:
    """`clear` is the latest frame in which nothing was in the way."""

    def __init__(self, site: Site, entry: Entry, clear: Frame) -> None:
        self._site, self._entry, self.clear = site, entry, clear
        self.before: Scene | None = None
        """The empty row that the last word was typed into. None if it could not be emptied."""

    def write(self, word: Word) -> Scene | None:
        """The scene with the word in its row. None if the site no longer takes letters."""
        pace, entry = self._site.pace, self._entry
        way = pace.way_to_type(entry.must_check or self._site.screen.is_shared)
        clock, typeface, silences, doubts = self._site.screen.clock, self._site.typeface, 0, 0
        deadline_s = clock.now_s() + _LIMIT_S
        for _ in range(_MOST_TRIES):
            typed = self._try(word, way)
            if typed and doubts < _MOST_DOUBTS and typeface.misfits(word, typed.draft(0)):
                doubts += 1
                continue
            if typed:
                pace.typed(way, arrived=True)
                self.clear = typed.frame
                return typed
            is_blocked = not self.before or is_veiled(self.clear, self._site.screen.capture())
            if not is_blocked and entry.arrived_count > 0:
                pace.typed(way, arrived=False)
                way += 1
                continue
            silences += 1
            if is_blocked or silences > _MOST_SILENCES:
                if clock.now_s() > deadline_s or not self._site.door.reopen(entry, self.clear):
                    return None
                silences = 0
            else:
                way += 1
                pace.typed_too_soon()
                pace.missed_echo()
        return None

    def _try(self, word: Word, way: int) -> Scene | None:
        eyes, self.before = self._site.eyes, None
        scene = eyes.look()
        if not _is_row_visible(scene) or scene.typed_count > self._entry.given_count:
            if is_veiled(self.clear, scene.frame):
                return None
            eyes.wait_for(_MESSAGE_S, _is_row_visible)
        self.before = self._entry.clear()
        return self.before and self._entry.write(word, self._site.pace.gap_s(way), self.before)


def _is_row_visible(scene: Scene) -> bool:
    """Whether the first row that is not accounted for can be seen whole on every board."""
    return all(is_whole(scene.next_row(board)) for board in range(len(scene.boards)))
