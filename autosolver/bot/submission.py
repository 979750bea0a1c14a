"""Submitting a typed word, and finding out what the site made of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from autosolver.bot.entry import Entry, TextEntry
from autosolver.bot.scene import Scene, TileRow, is_full, letter_count
from autosolver.bot.site import Site
from autosolver.bot.watch import Sight, Stage, Watch
from autosolver.game.marks import Word
from autosolver.vision.changes import changed_text
from autosolver.vision.geometry import Frame
from autosolver.vision.text.controls import find_controls

_MOST_WATCHES = 20
_MOST_BUTTONS = 2
_SPARE_PRESSES = 2
_LONG_WAIT_S = 2.2
"""Longer than a message stays, a row shakes or a slow server thinks."""


class Fate(StrEnum):
    SCORED = "scored"
    REFUSED = "refused"
    UNSEEN = "unseen"
    """The site took the word and no more letters, and its marks never showed."""


@dataclass(frozen=True)
class Verdict:
    """`frame` is the one that it was read from. `proof` shows the test that settled it."""

    fate: Fate
    frame: Frame
    rows: tuple[TileRow, ...] = ()
    proof: Frame | None = None
    is_probed: bool = False
    """Whether that test was to type a letter, and not to erase one."""


class Submission:
    """A word counts as refused only if Enter was pressed again and its letters could be erased."""

    def __init__(
        self, site: Site, entry: Entry, word: Word, typed: Scene, open_boards: Sequence[int]
    ) -> None:
        self._site, self._entry, self._typed, self._open = site, entry, typed, open_boards
        self._watch = Watch(site, word, typed, open_boards)
        self._presses, self._most_presses = 0, entry.hands.submit_tries
        self._steps: Iterator[str] | None = None
        self._last_step = ""
        self._least_s = 0.0
        self._has_waited_long = self._has_answered = False

    def verdict(self) -> Verdict:
        self._press()
        was_hidden = False
        for _ in range(_MOST_WATCHES):
            sight = self._watch.until_still(self._least_s)
            self._least_s = 0.0
            if was_hidden and sight.stage != Stage.HIDDEN and self._last_step:
                self._site.ladder.worked(self._last_step)
                self._steps, self._last_step = None, ""
            was_hidden = sight.stage == Stage.HIDDEN
            self._has_answered |= sight.is_veiled or self._watch.has_moved
            if verdict := self._judge(sight):
                return verdict
        return Verdict(Fate.UNSEEN, sight.frame)

    def _press(self) -> None:
        if self._presses:
            self._entry.hands.ready(self._site.eyes.look())
        self._entry.hands.submit(again=self._presses > 0)
        self._presses += 1

    def _press_again(self, sight: Sight) -> bool:
        """If nothing has ever answered Enter, the page's buttons get their turn."""
        hands = self._entry.hands
        if self._presses >= self._most_presses:
            is_ignored = not hands.is_proven and self._is_mute(sight)
            buttons = find_controls(sight.frame).buttons if is_ignored else ()
            wide = [button for button in buttons if button.width > 1.8 * button.height]
            if not (count := hands.consider(wide[:_MOST_BUTTONS])):
                return False
            self._most_presses += count
        self._press()
        return True

    def _insist(self, sight: Sight) -> bool:
        """Most sites show a refusal, so with no sign of one every Enter may have been dropped."""
        is_spent = self._presses >= self._most_presses + _SPARE_PRESSES
        if is_spent or self._site.pace.is_silent or not self._is_mute(sight):
            return False
        self._press()
        return True

    def _is_mute(self, sight: Sight) -> bool:
        """Whether the page has shown no sign of having been given a word."""
        return not self._has_answered and not changed_text(self._typed.frame, sight.frame)

    def _judge(self, sight: Sight) -> Verdict | None:
        """None: something was tried, and the row has to be watched again."""
        if sight.stage == Stage.FAMILIAR:
            return self._scored(sight)
        if sight.stage == Stage.HIDDEN:
            return self._judge_hidden(sight)
        if sight.stage == Stage.TYPED and self._press_again(sight):
            return None
        if self._wait_for_answer(sight) or (sight.stage == Stage.TYPED and self._insist(sight)):
            return None
        if is_full(self._typed.draft(self._open[0])) and (erased := self._entry.take_back()):
            return self._refused(sight, erased)
        return self._judge_plain(sight) if sight.stage == Stage.TYPED else self._scored(sight)

    def _judge_plain(self, sight: Sight) -> Verdict | None:
        """A row that looks as typed and cannot be erased. Some sites show absent letters so."""
        if self._site.colours.is_familiar(sight.rows[0][0].style) or self._has_waited_long:
            if probed := self._entry.probe(self._site.discovery.probe_letter()):
                return replace(self._scored(sight), proof=probed.frame, is_probed=True)
            if self._has_waited_long:
                self._most_presses += 1  # whatever blocks the keys may have taken Enter too
                return self._clear_the_way(sight)
        self._wait_long()
        return None

    def _judge_hidden(self, sight: Sight) -> Verdict | None:
        if self._watch.glimpse:
            return self._scored(self._watch.glimpse)
        scene = sight.scene
        has_lost_rows = self._typed.shows_known and not scene.shows_known
        if sight.is_veiled or scene.is_cluttered or has_lost_rows or self._is_part_hidden(scene):
            if has_lost_rows and not sight.is_veiled and self._is_new_board(scene):
                return Verdict(Fate.UNSEEN, sight.frame)
            return self._clear_the_way(sight)
        entry = self._entry
        if isinstance(entry, TextEntry) and not entry.differs(self._typed.frame, sight.frame):
            return self._judge_left_text(sight, entry)
        if self._is_elsewhere(sight) or self._wait_long(first_only=True):
            return None
        if probed := entry.probe(self._site.discovery.probe_letter()):
            return Verdict(Fate.REFUSED, sight.frame, proof=probed.frame, is_probed=True)
        return self._clear_the_way(sight)

    def _judge_left_text(self, sight: Sight, entry: TextEntry) -> Verdict | None:
        """No row has come, and the word is still in its box."""
        if self._is_elsewhere(sight) or self._press_again(sight) or self._wait_for_answer(sight):
            return None
        erased = entry.clear()
        if erased and entry.differs(sight.frame, erased.frame):
            return self._refused(sight, erased)
        return self._clear_the_way(sight)

    def _is_part_hidden(self, scene: Scene) -> bool:
        return any(letter_count(scene.draft(b)) > self._entry.given_count for b in self._open)

    def _is_new_board(self, scene: Scene) -> bool:
        """Empty tiles, and not a dialog's blank face, where the rows were."""
        if not scene.boards:  # a list of rows, which is empty at the start
            return self._entry.probe(self._site.discovery.probe_letter()) is not None
        grids = self._site.eyes.grids(scene.frame)
        is_there = any(
            len(grid.rows) > 1 and grid.columns == self._site.eyes.columns for grid in grids
        )
        return is_there and not scene.is_cluttered and not any(scene.full_rows())

    def _is_elsewhere(self, sight: Sight) -> bool:
        """Whether the scored row has been put somewhere other than where it was typed."""
        return self._site.eyes.widen(self._typed.frame, sight.frame, self._watch.shows_word)

    def _wait_long(self, first_only: bool = False) -> bool:
        """Watch once more, for longer. Not `first_only` on a site whose pace is well known."""
        if self._has_waited_long or (first_only and self._site.pace.rows_seen > 2):
            return False
        self._has_waited_long, self._least_s = True, _LONG_WAIT_S
        return True

    def _wait_for_answer(self, sight: Sight) -> bool:
        """A page that shows nothing may be waiting for a slow server."""
        return self._is_mute(sight) and not self._site.pace.is_silent and self._wait_long()

    def _clear_the_way(self, sight: Sight) -> Verdict | None:
        """Take the next step of the ladder. A message that dims nothing is first left to go."""
        if not sight.is_veiled and self._wait_long():
            return None
        self._steps = self._steps or self._site.ladder.mid_game(self._typed.frame)
        self._last_step = next(self._steps, "")
        return None if self._last_step else Verdict(Fate.UNSEEN, sight.frame)

    def _refused(self, sight: Sight, erased: Scene) -> Verdict:
        self._site.pace.is_silent |= self._is_mute(sight)
        return Verdict(Fate.REFUSED, sight.frame, proof=erased.frame)

    def _scored(self, sight: Sight) -> Verdict:
        self._entry.hands.submit_worked()
        self._watch.teach_pace()
        return Verdict(Fate.SCORED, sight.frame, sight.rows)
