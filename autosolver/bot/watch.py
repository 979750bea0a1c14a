"""Watching a submitted row until its reveal is over, or the page stands still."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain, pairwise

from autosolver.bot.scene import SAME_ROW, Scene, TileRow, is_full, row_likeness
from autosolver.bot.site import Site
from autosolver.bot.waiting import polls
from autosolver.game.marks import Word
from autosolver.vision.boards.tiles import SAME_STYLE, Tile, style_distance
from autosolver.vision.changes import Edges
from autosolver.vision.colours.palette import is_painted
from autosolver.vision.geometry import Frame

_WATCH_S = 8.0
_CONFIRM_S = 0.015
_UNFAMILIAR_S = 0.35
_SEARCH_EVERY_S = 0.2
_DRIFT = 2.5
"""A style that moves less than this is standing still."""
_SAME_IN_PLACE = 0.6
"""Scoring may change a letter's weight, so less likeness will do in the row where it was typed."""
_UPRIGHT = 0.95
_FLIP_END_S = 0.1
"""A row is known by its letters from then on, so it is not taken while a flip squashes one."""


class Stage(Enum):
    """What the submitted row looks like."""

    HIDDEN = auto()
    """Covered, dimmed, in motion or not there."""
    TYPED = auto()
    MIXED = auto()
    """Some tiles look scored, and the others as they did."""
    UNFAMILIAR = auto()
    FAMILIAR = auto()
    """Every tile has changed to a style that scored tiles have had before."""


@dataclass(frozen=True)
class Sight:
    """`frame` is as captured. `rows` has the row of each open board, unless it is hidden."""

    stage: Stage
    frame: Frame
    scene: Scene
    rows: tuple[TileRow, ...] = ()
    is_veiled: bool = False


class Watch:
    """`glimpse` is the scored-looking sight that lasted longest: a dialog may come to cover it."""

    def __init__(self, site: Site, word: Word, typed: Scene, open_boards: Sequence[int]) -> None:
        self._eyes, self._pace, self._colours = site.eyes, site.pace, site.colours
        self._word, self._typeface = word, site.typeface
        self._typed, self._open = typed, open_boards
        self._typed_rows = [typed.draft(board) for board in open_boards]
        self._edges = Edges(typed.frame)
        self.glimpse: Sight | None = None
        self._glimpse_s = 0.0
        self._history: list[tuple[float, Stage, tuple[TileRow, ...]]] = []

    def until_still(self, least_s: float = 0.0) -> Sight:
        """How long the row has to stand still depends on how finished it looks."""
        anchor, since_s, searched_s = None, 0.0, -_SEARCH_EVERY_S / 2
        self._history = []
        for waited_s in polls(self._eyes.screen.clock, _WATCH_S):
            sight = self._sight(self._eyes.look())
            if sight.stage == Stage.HIDDEN and waited_s >= searched_s + _SEARCH_EVERY_S:
                sight, searched_s = self._sight(self._eyes.search(sight.frame)), waited_s
            if not anchor or self._has_changed(anchor, sight):
                anchor, since_s = sight, waited_s
                self._history.append((waited_s, sight.stage, sight.rows))
            held_s = waited_s - since_s
            if self._is_worth_keeping(sight, held_s):
                self.glimpse, self._glimpse_s = sight, held_s
            if held_s >= self._quiet_s(sight, least_s):
                break
        return sight

    @property
    def has_moved(self) -> bool:
        """Whether the row changed at all in the last watch, if only by a shake."""
        return len(self._history) > 1

    def shows_word(self, scene: Scene) -> bool:
        return self._stage(scene)[0] != Stage.HIDDEN

    def teach_pace(self) -> None:
        """From the last watch, if it saw a row being scored."""
        moments = [at_s for at_s, stage, _ in self._history if stage != Stage.TYPED]
        if not moments:
            return
        steps = pairwise(self._history)
        holds = [(stage, rows, end_s - start_s) for (start_s, stage, rows), (end_s, *_) in steps]
        pause_s = max((s for stage, _, s in holds[1:] if stage == Stage.MIXED), default=0.0)
        false_ends = (
            seconds
            for stage, rows, seconds in holds
            if stage == Stage.FAMILIAR and _is_recoloured(rows, self._history[-1][2])
        )
        false_end_s = max(false_ends, default=0.0)
        first_s = next((at_s for at_s, *_ in self._history[1:]), moments[0])
        self._pace.revealed(min(first_s, moments[0]), moments[-1], pause_s, false_end_s)

    def _quiet_s(self, sight: Sight, least_s: float) -> float:
        pace = self._pace
        if sight.stage == Stage.FAMILIAR:
            confirm_s = _FLIP_END_S if self._may_be_flipping(sight) else _CONFIRM_S
            return confirm_s + min(1.2 * pace.false_end_s, _UNFAMILIAR_S)
        if sight.stage == Stage.UNFAMILIAR:
            return _UNFAMILIAR_S
        if sight.stage == Stage.MIXED:
            return 0.25 + 2 * pace.pause_s
        return max(least_s, _UNFAMILIAR_S if sight.is_veiled else pace.reaction_limit_s)

    def _may_be_flipping(self, sight: Sight) -> bool:
        likenesses = map(row_likeness, sight.rows, self._typed_rows)
        return self._pace.is_animated and min(likenesses) < _UPRIGHT

    def _is_worth_keeping(self, sight: Sight, held_s: float) -> bool:
        if sight.stage == Stage.FAMILIAR:
            return True
        is_better = held_s > self._glimpse_s and not (
            self.glimpse and self.glimpse.stage == Stage.FAMILIAR
        )
        return sight.stage == Stage.UNFAMILIAR and held_s > 0.08 and is_better

    def _sight(self, scene: Scene) -> Sight:
        """Through a veil only familiar styles are believed, since lifting it is not exact."""
        stage, rows = self._stage(scene)
        if not (veil := self._edges.veil(scene.frame)):
            return Sight(stage, scene.frame, scene, rows)
        lifted = self._eyes.see(veil.lift(scene.frame))
        lifted_stage, lifted_rows = self._stage(lifted)
        if lifted_stage == Stage.FAMILIAR:
            return Sight(lifted_stage, scene.frame, lifted, lifted_rows, is_veiled=True)
        if stage == Stage.FAMILIAR and lifted_stage in (Stage.HIDDEN, Stage.UNFAMILIAR):
            return Sight(stage, scene.frame, scene, rows)  # the rest of the page has faded
        return Sight(Stage.HIDDEN, scene.frame, scene, is_veiled=True)

    def _stage(self, scene: Scene) -> tuple[Stage, tuple[TileRow, ...]]:
        rows = tuple(scene.draft(board) for board in self._open)
        pairs = zip(rows, self._typed_rows, strict=True)
        if not all(self._is_the_word(row, typed, scene) for row, typed in pairs):
            return Stage.HIDDEN, ()
        looks = [look for row in rows for look in row]
        as_typed = [self._is_as_typed(look) for look in looks]
        if any(as_typed):
            return Stage.TYPED if all(as_typed) else Stage.MIXED, rows
        is_familiar = all(self._colours.is_familiar(look.style) for look in looks)
        return Stage.FAMILIAR if is_familiar else Stage.UNFAMILIAR, rows

    def _is_the_word(self, row: TileRow, typed: TileRow, scene: Scene) -> bool:
        """Other rows come too: an example in a dialog, or the answer after a loss."""
        if not is_full(row):
            return False
        if is_full(typed):
            is_in_place = scene.boards == self._typed.boards
            return row_likeness(row, typed) >= (_SAME_IN_PLACE if is_in_place else SAME_ROW)
        if scene.known_count < self._typed.known_count:  # it may be an old row, half covered
            return self._typeface.spells(self._word, row)
        return self._typeface.misfits(self._word, row) <= 1  # one letter of a font may be misread

    def _is_as_typed(self, look: Tile) -> bool:
        """A letter may have been fading in when it was seen, so an unpainted tile counts too."""
        styles = [typed.style for row in self._typed_rows if is_full(row) for typed in row]
        if not styles:
            return False
        if any(style_distance(look.style, style) < SAME_STYLE for style in styles):
            return True
        colours = self._colours
        return not colours.is_familiar(look.style) and not is_painted(look.style, colours.blank)

    def _has_changed(self, anchor: Sight, sight: Sight) -> bool:
        if (anchor.stage, anchor.is_veiled) != (sight.stage, sight.is_veiled):
            return True
        was, now = (
            [look for board in self._open for look in one.scene.draft(board)]
            for one in (anchor, sight)
        )
        return len(was) != len(now) or any(map(_differ, was, now))


def _is_recoloured(rows: Sequence[TileRow], later: Sequence[TileRow]) -> bool:
    pairs = zip(chain(*rows), chain(*later), strict=False)
    return any(style_distance(one.style, other.style) > SAME_STYLE for one, other in pairs)


def _differ(one: Tile, other: Tile) -> bool:
    if (one.lettered, one.whole) != (other.lettered, other.whole):
        return True
    is_resized = abs(one.letter_height - other.letter_height) > 1
    return is_resized or style_distance(one.style, other.style) > _DRIFT
