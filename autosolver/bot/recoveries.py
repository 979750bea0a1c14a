"""The one table of what to try when a skill is stuck, in any phase."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from autosolver.bot.actions import Action, Aim, Click, Scroll, Watch, ZoomOut
from autosolver.bot.gate import allows
from autosolver.bot.skills import dismiss, next_game
from autosolver.bot.skills.dismiss import ANSWER, Moves
from autosolver.bot.skills.find_input import MOST_ZOOMS, SETTLE, first_letter
from autosolver.bot.skills.keys import SCRIPT_LETTERS
from autosolver.bot.state import State, Try
from autosolver.screen.base import Key
from autosolver.vision.changes import changed_area
from autosolver.vision.text.intents import Intent, acts_of
from autosolver.vision.wording import wording

_NEW_PAGE_PX = 12
"""Of a thumbnail. A move is worth making again on a page that has changed by more."""
_OTHER_PAGE = 0.04
"""The share of a page that changes when one screen gives way to another."""
_RESTLESS_S = 0.45
_FADE_LEVELS = 8
_SLOW_ECHO_S = 2.0
_KNOWN_TO_HELP = -100.0
_BEFORE_ALL = -200.0
_LINES_WHILE_LOADING = 5


class Recovery(NamedTuple):
    """The cheapest goes first, and before it any that has helped on this site."""

    name: str
    applies: Callable[[State], bool]
    moves: Callable[[State], Moves]
    cost: float
    """Roughly the seconds that it wastes for each time that it helps."""
    risk: float = 0.0
    """What it may spoil, in the same units."""
    most: int = 3
    """How often it is tried between two steps forward."""
    repeats: bool = False
    """Whether the same move is worth making again on the same page."""
    again: float = 4.5
    """What each failure adds to its cost."""


def _always(state: State) -> bool:
    return True


def _is_outside(state: State) -> bool:
    return not (state.game or state.is_stale or state.is_blocked)


def _is_new_here(state: State) -> bool:
    return _is_outside(state) and not state.site.way.page


def _is_after_game(state: State) -> bool:
    return not state.game and (state.finished is not None or state.was_stale)


def _is_after_ending(state: State) -> bool:
    """After an ending that went unseen, there is no telling what Enter would do."""
    pending = state.finished and state.finished.pending
    is_unseen = pending and not pending.said & {Intent.WON, Intent.LOST}
    is_still_over = state.is_stale or state.veil or not state.has_reloaded
    return bool(_is_after_game(state) and is_still_over and not is_unseen)


def _has_asked_for_game(state: State) -> bool:
    last = state.tried[-1].action if state.tried else None
    return isinstance(last, Click) and Intent.AGAIN in acts_of(last.label) and _has_panel(state)


def _has_panel(state: State) -> bool:
    return bool(state.page.panels)


def _has_no_words(state: State) -> bool:
    return not (state.game and state.game.attempts)


def _has_no_board(state: State) -> bool:
    return not state.game and bool(state.page.dialog or not state.page.boards)


def _says_loading(state: State) -> bool:
    page = state.page
    is_sparse = not (state.game or page.grids) and len(page.lines) <= _LINES_WHILE_LOADING
    return is_sparse and Intent.LOADING in wording(page).said


def _is_on_old_page(state: State) -> bool:
    return _is_after_game(state) and not state.has_reloaded


def _is_unexplained(state: State) -> bool:
    return state.game is not None and not state.veil


def _has_lost_row(state: State) -> bool:
    pending = state.game and state.game.pending
    return bool(pending and pending.rows and not pending.is_upright and not state.veil)


def _takes_text(state: State) -> bool:
    return _is_outside(state) or bool(state.game and state.game.layout.text and not state.veil)


def _may_be_mismeasured(state: State) -> bool:
    game = state.game
    if not game or game.scored or game.pending:
        return False
    is_unproven = not (game.attempts or state.veil or state.site.way.is_proven)
    return any(miss.shown or is_unproven for miss in state.misses)


def measure(state: State) -> Moves:
    yield first_letter(state, Aim.MEASURE)


def _slow_letter(state: State) -> Moves:
    yield first_letter(state, Aim.FIND, _SLOW_ECHO_S)


def _other_letters(state: State) -> Moves:
    """One of each script, on a board that may have no keyboard to show which is meant."""
    if state.site.clues and state.page.boards and not state.page.dialog:
        tried = {key for each in state.tried for key in each.action.keys}
        for letter in SCRIPT_LETTERS:
            if letter not in tried and letter not in state.site.source.alphabet:
                yield replace(first_letter(state, Aim.FIND), keys=(letter,))


def _scroll(state: State) -> Moves:
    yield Scroll(notches=5, reason="there may be more further down", watch=ANSWER)


def _zoom(state: State) -> Moves:
    if state.page.boards and state.site.zooms < MOST_ZOOMS:
        yield ZoomOut(reason="the keyboard may be further down", watch=SETTLE)


_ENTER = dismiss.press(Key.ENTER, "for a new game", Watch(0.5, 0.06, 1.2, 0.01))
_ESCAPE = dismiss.press(Key.ESCAPE, "to close a dialog")
_DECLINE = dismiss.labelled("to decline", Intent.DECLINE, buttons_only=True)
_CLOSE = dismiss.labelled(
    "to close what is in front", Intent.CLOSE, Intent.SKIP, Intent.DECLINE, Intent.REFUSE
)
_NEXT = dismiss.labelled("for a new game", Intent.AGAIN)
_START = dismiss.labelled("to start a game", Intent.START, Intent.AGAIN)
_CONFIRM = dismiss.labelled("the text is about the game alone", Intent.CONFIRM)
_MENU = dismiss.labelled("it is on the game's menu")
_LOADING = dismiss.wait(2.0, "the page says that it is loading")
_SLOW = dismiss.wait(2.0, "the page may be slow")

RECOVERIES = (
    Recovery("back", _always, dismiss.back, _BEFORE_ALL - 2, repeats=True),
    Recovery("named", _always, dismiss.named, _BEFORE_ALL - 1, most=8),
    Recovery("decline", _has_panel, _DECLINE, _BEFORE_ALL),
    Recovery("confirm a new game", _has_asked_for_game, _CONFIRM, _BEFORE_ALL + 1),
    Recovery("loading", _says_loading, _LOADING, 0, most=12, repeats=True),
    Recovery("measure", _may_be_mismeasured, measure, 0.5, most=1),
    Recovery("scroll to the row", _has_lost_row, _scroll, 0.9, most=1),
    Recovery("patience", _is_unexplained, dismiss.wait(1.0, "the site may be busy"), 1, most=1),
    Recovery("enter", _is_after_ending, _ENTER, 0.5, 0.5, most=2, repeats=True),
    Recovery("reload", _is_on_old_page, next_game.reload, 1.5, most=1),
    Recovery("again", _is_after_game, _NEXT, 1, 1),
    Recovery("cross", _always, dismiss.crosses, 1, 1.2, most=4),
    Recovery("close", _has_panel, _CLOSE, 2, 0.5, most=4),
    Recovery("backdrop", _always, dismiss.backdrop, 1, 2, most=4),
    Recovery("start", _has_no_board, _START, 2, 1.2),
    Recovery("escape", _always, _ESCAPE, 2, 1.5, repeats=True),
    Recovery("confirm", _always, _CONFIRM, 2, 2, most=7),
    Recovery("board", lambda state: not state.is_stale, dismiss.board, 4, 0.5),
    Recovery("on-screen keys", _is_outside, dismiss.on_screen_key, 4, 1),
    Recovery("text box", _takes_text, dismiss.text_boxes, 3, 2.5),
    Recovery("close by a link", _always, _CLOSE, 6, 0.5),
    Recovery("start beside the board", _has_no_words, _START, 5, 1.7),
    Recovery("slow letter", _is_outside, _slow_letter, 7, most=1),
    Recovery("other letters", _is_new_here, _other_letters, 7.5, most=5, repeats=True, again=0),
    Recovery("menu", _is_outside, _MENU, 3, 6),
    Recovery("zoom", _is_new_here, _zoom, 10, most=2),
    Recovery("scroll", _is_outside, _scroll, 13, most=1),
    Recovery("slow page", _is_outside, _SLOW, 20, most=5, repeats=True),
    Recovery("last wait", _always, dismiss.wait(1.5, "the site may be slow"), 30, most=1),
)


def recover(state: State) -> Action | None:
    """The best move that has not been made on this page. None if there is none left."""
    for recovery in sorted(RECOVERIES, key=lambda each: _price(each, state)):
        tries = _failures(recovery, state)
        if len(tries) < recovery.most and recovery.applies(state):
            for move in recovery.moves(state):
                is_new = recovery.repeats or not any(_is_same(move, t, state) for t in tries)
                if is_new and allows(state, move):
                    return _as_recovery(move, recovery, state)
    return None


def _failures(recovery: Recovery, state: State) -> list[Try]:
    """Its tries that did not work, on pages much like this one."""
    tries = (t for t in state.tried if t.action.recovery == recovery.name and not t.has_worked)
    most_px = _OTHER_PAGE * state.page.thumbnail.size / 3
    return [t for t in tries if state.game or _changed_px(t, state) <= most_px]


def _changed_px(earlier: Try, state: State) -> int:
    assert earlier.thumbnail is not None
    return changed_area(earlier.thumbnail, state.page.thumbnail, _FADE_LEVELS)


def _price(recovery: Recovery, state: State) -> float:
    helped, failures = state.site.helped, len(_failures(recovery, state))
    if recovery.cost <= 0:
        return recovery.cost
    if recovery.name in helped and not failures:
        return _KNOWN_TO_HELP + helped.index(recovery.name)
    return recovery.cost + recovery.risk + recovery.again * failures


def _as_recovery(move: Action, recovery: Recovery, state: State) -> Action:
    """A site that lags is given longer to answer, and one that never stands still less."""
    watch = replace(move.watch, for_s=max(move.watch.for_s, round(2 * state.site.pace.echo_s, 3)))
    if state.is_restless:
        watch = replace(watch, most_s=min(watch.most_s, max(watch.for_s, _RESTLESS_S)))
    return replace(move, recovery=recovery.name, watch=watch)


def _is_same(move: Action, earlier: Try, state: State) -> bool:
    """Whether this was tried on the page as it is. A control itself changes under the pointer."""
    own = 0
    if isinstance(move, Click) and isinstance(earlier.action, Click):
        if not move.box.is_at(earlier.action.box):
            return False
        own = move.box.grown(8).area * state.page.thumbnail.size // state.page.frame.size
    return _changed_px(earlier, state) <= _NEW_PAGE_PX + own
