"""What shows that a submitted word was scored or refused, or that the board was cleared."""

import math

from autosolver.bot.actions import Aim
from autosolver.bot.game import Attempt, Verdict
from autosolver.bot.state import State
from autosolver.bot.tracker.messages import REFUSALS
from autosolver.bot.tracker.rows import rows_of, shows_rows
from autosolver.vision.colours.distance import shade_distance
from autosolver.vision.colours.palette import is_filled, is_green, telling_colour
from autosolver.vision.colours.styles import SAME_STYLE_DELTA_E
from autosolver.vision.text.intents import ENDINGS, Intent

_FAMILIAR_S, UNFAMILIAR_S, _MIXED_S = 0.015, 0.35, 0.25
"""How long a row must keep its colours: known ones, new ones, and some tiles as they were typed."""
_NEW_ROW_S = 0.06
"""How much longer a row is watched if it came only after Enter, as it may be fading in."""
_FALSE_END_MARGIN = 1.2
"""The factor by which a row must outlast the longest that one has only seemed finished."""


def scored_by_s(attempt: Attempt, state: State) -> float:
    """When a row counts as scored if it stays as it is: the sooner, the more finished it looks."""
    tiles, pace = attempt.tiles, state.pace
    is_familiar = all(
        t.is_familiar and (t.is_held or t.now in (None, t.kept)) for t in tiles if t.is_marked
    )
    is_typed = any(tile.typed for tile in tiles)
    if not is_familiar and may_be_refusal(attempt, state) and not _is_unerasable(attempt, state):
        return math.inf
    if tiles and all(tile.is_marked for tile in tiles):
        hold_s = (
            _FAMILIAR_S + _FALSE_END_MARGIN * pace.false_end_s + (0 if is_typed else _NEW_ROW_S)
        )
        return attempt.marked_s + (min(hold_s, UNFAMILIAR_S) if is_familiar else UNFAMILIAR_S)
    if not _is_read(attempt):
        return math.inf
    longest_s = (attempt.first_s or attempt.sent_s) + pace.late_mark_s + _MIXED_S
    if attempt.has_marks:
        plain_s = (tile.since_s for tile in tiles if not tile.is_marked)
        return max(max(attempt.marked_s, *plain_s) + _MIXED_S + 2 * pace.pause_s, longest_s)
    still_s = attempt.changed_s + max(pace.reaction_limit_s, 2 * pace.reveal_s)
    return math.inf if is_typed else max(still_s, longest_s)


def _is_read(attempt: Attempt) -> bool:
    """Whether every tile is in sight, and has a mark or stands still without one."""
    return attempt.is_in_sight and all(t.is_marked or t.kept is t.now for t in attempt.tiles)


def may_be_refusal(attempt: Attempt, state: State) -> bool:
    """Whether a word is all in one colour where it was typed, as some sites show a refusal.

    None does that in green. Where only the letters are coloured, a thin one may not show it.
    A lone row gives way to Backspace either way, so there the site's own list is believed.
    """
    found, boards = state.site.source.found, state.layout.boards
    is_reused = [len(board.rows) for board in boards] == [1]
    is_listed = is_reused and found and attempt.word in found.lexicon
    if (is_listed or attempt.said & ENDINGS) and not attempt.said & REFUSALS:
        return False
    typed, blank = [t for t in attempt.tiles if t.kept and t.typed], state.layout.blank
    colours = [telling_colour(tile.kept, blank) for tile in typed if tile.kept]
    painted = [colour for colour, tile in zip(colours, typed, strict=True) if tile.is_marked]
    if len(colours) - len(painted) <= len(attempt.rows):
        colours = painted
    is_alike = all(shade_distance(each, colours[0]) < SAME_STYLE_DELTA_E for each in colours)
    return bool(colours) and is_alike and not is_green(colours[0])


def _is_unerasable(attempt: Attempt, state: State) -> bool:
    """Whether Backspace has left a word, or its solid tiles were covered before that was tried."""
    if attempt.is_pending and attempt.is_in_sight:
        return state.now_s >= _erased_s(attempt, state) + state.pace.echo_limit_s
    blank = state.layout.blank
    is_solid = all(tile.kept and is_filled(tile.kept, blank) for tile in attempt.tiles)
    return is_solid and state.is_covered


def _erased_s(attempt: Attempt, state: State) -> float:
    """When Backspace was last pressed, if that was after a word's Enter."""
    erasure = state.last(Aim.ERASE)
    return erasure.at_s if erasure and erasure.at_s > attempt.sent_s else math.inf


def verdict_by_tests(attempt: Attempt, state: State) -> Verdict:
    """The verdict on a word without marks, by the page's text, a Backspace or the next letter."""
    is_marked = attempt.has_marks and not may_be_refusal(attempt, state)
    is_taken = state.draft.is_shown
    is_gone = not rows_of(attempt, state.page, state.playing)
    is_repeated = state.count(Aim.SUBMIT) > 1
    is_done = is_repeated and _needs_no_enter(attempt, state)
    if (is_taken or is_done) and _is_read(attempt) and not is_gone:
        return Verdict.SCORED
    if is_marked or attempt.said & ENDINGS:
        return Verdict.PENDING
    if attempt.said & (REFUSALS - {Intent.SHORT} if is_repeated else REFUSALS):  # of the next row
        return Verdict.REFUSED
    if not is_gone or state.is_covered or _has_lost_rows(attempt, state):
        return Verdict.PENDING
    is_shortened = any(row.tiles[0].now and not row.tiles[-1].now for row in attempt.rows.values())
    is_erased = _erased_s(attempt, state) < math.inf and (is_shortened or not attempt.rows)
    return Verdict.REFUSED if is_taken or is_erased else Verdict.PENDING


def _needs_no_enter(attempt: Attempt, state: State) -> bool:
    """Whether a word that Enter has done nothing to was scored by its last letter.

    A first word shows that by its colours. Where nothing can be erased, no test is left to make.
    """
    is_due = state.now_s >= state.acted_s + state.pace.reaction_limit_s
    is_shown = state.site.keeps_letters or (attempt.was_coloured and not state.playing.scored)
    return is_due and is_shown and not attempt.is_answered


def _has_lost_rows(attempt: Attempt, state: State) -> bool:
    """Whether the scored rows that showed when a word was submitted have all gone."""
    assert attempt.before
    return shows_rows(state.playing, attempt.before) and not shows_rows(state.playing, state.page)


def is_cleared(attempt: Attempt, state: State) -> bool:
    """Whether the site has begun a new game by itself: the rows have gone, and it takes keys."""
    is_gone = not rows_of(attempt, state.page, state.playing)
    has_ended = attempt.said & ENDINGS or attempt.has_marks or _has_lost_rows(attempt, state)
    return state.draft.is_shown and is_gone and bool(has_ended)
