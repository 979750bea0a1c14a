"""The search for a way into a game, or back to one: best first, over screens and their moves.

A move that has been tried on a screen drops behind those that have not, and far behind if it did
nothing there. Reloading leads out of a dead end. What has worked on a site before comes first.
"""

from collections.abc import Iterator
from enum import IntEnum, auto
from typing import NamedTuple

from msgspec.structs import replace

from autosolver.bot.actions import (
    Action,
    Aim,
    Back,
    Choose,
    Click,
    Press,
    Reload,
    Scroll,
    Target,
    Wait,
    Watch,
)
from autosolver.bot.inputs import ENTER, Keys, OnScreenKeys, click_field, fill
from autosolver.bot.policy import gate
from autosolver.bot.policy.gate import Purpose
from autosolver.bot.policy.probing import first_letter, zoom_out
from autosolver.bot.policy.signs import has_sign, has_sign_beyond_a_grid, is_stale, said_on
from autosolver.bot.policy.waits import ANSWER
from autosolver.bot.state import Entering, State
from autosolver.bot.tracker.track import BY_PIXELS, WITHOUT_ERASING, signature
from autosolver.screen.base import Key, Permit
from autosolver.vision.geometry import Box
from autosolver.vision.live.elements import Element, Kind
from autosolver.vision.live.keyboard import find_keys
from autosolver.vision.live.page import Page
from autosolver.vision.live.rows import is_word
from autosolver.vision.text.intents import ENDINGS, HARMS, Intent, acts_of, said_in, said_in_any

MOST_MOVES = 60
"""Between two steps forward."""
NAME = "Robin"
"""What a game that wants a player's name is given."""
_ESCAPE = "press escape"
_SCRIPT_LETTERS = "k5жλשعㅁ"
_KEY_GAP_S, _SLOW_ECHO_S, _RESTLESS_S = 0.07, 1.5, 0.5
_RELOADED = Watch(for_s=0.3, every_s=0.03)


class Rank(IntEnum):
    """The kinds of move, best first."""

    BACK = auto()
    NAMED = auto()
    DECLINE = auto()
    LOADING = auto()
    PATH = auto()
    """Any move that has worked on this site before."""
    TOLD = auto()
    """What the page asks for in so many words: Enter, or a yes to a new game."""
    RELOAD_FOR_A_GAME = auto()
    GAMES_FIELD = auto()
    NEXT_GAME = auto()
    CLOSE = auto()
    PLAYER = auto()
    START = auto()
    CONFIRM = auto()
    ESCAPE = auto()
    ON_SCREEN_KEY = auto()
    BOARD = auto()
    AGAIN = auto()
    TEXT = auto()
    """A label that is understood, on a text that may be no control."""
    BACKDROP = auto()
    ENTER = auto()
    FIELD = auto()
    OPTION = auto()
    PATIENCE = auto()
    HINTED = auto()
    UNKNOWN = auto()
    SCRIPT = auto()
    PIXELS = auto()
    ELSEWHERE = auto()
    """Scrolling and zooming, and controls that are unlikely to lead to a game."""
    START_OVER = auto()


_FUTILE_COST, _REPEAT_COST = len(Rank), 3
"""In ranks, for each earlier try of a move on the same screen: if it did nothing, and if it did."""
_PRESSES = {
    Purpose.NAMED: (Rank.NAMED, "it was named by --click"),
    Purpose.DECLINE: (Rank.DECLINE, "to decline"),
    Purpose.CLOSE: (Rank.CLOSE, "to close what is in front"),
    Purpose.AGAIN: (Rank.AGAIN, "for a new game"),
    Purpose.START: (Rank.START, "to start a game"),
    Purpose.CONFIRM: (Rank.CONFIRM, "the text is about the game alone"),
    Purpose.REOPEN: (Rank.ELSEWHERE, "another game may be offered there"),
    Purpose.HINTED: (Rank.HINTED, "it may lead to a game, and the page cannot write meanwhile"),
    Purpose.UNKNOWN: (Rank.UNKNOWN, "to see where it leads, while the page cannot write"),
}


class Move(NamedTuple):
    """An action that the search may take, which is known by `name` on every screen and run."""

    rank: Rank
    name: str
    action: Action
    most: int = 2
    """How often it is tried on one screen to no effect."""


def search(state: State) -> Action | None:
    """The best move on this screen. None if none is left."""
    if len(state.moves) >= MOST_MOVES:
        return None
    costs = (
        (_cost(move, state), move)
        for move in _moves(state)
        if gate.allows(state, move.action) and not gate.is_warned_of(state.page, move.action)
    )
    _, move = min(
        ((c, m) for c, m in costs if c is not None), key=lambda pair: pair[0], default=(0, None)
    )
    if not move:
        return None
    watch = move.action.watch
    watch = replace(watch, for_s=max(watch.for_s, round(2 * state.site.pace.echo_s, 3)))
    if state.is_restless:
        watch = replace(watch, most_s=min(watch.most_s, max(watch.for_s, _RESTLESS_S)))
    return replace(move.action, recovery=move.name, watch=watch)


def _cost(move: Move, state: State) -> int | None:
    """A move's rank, with what its earlier tries add. None if it is spent or banned."""
    is_local = not isinstance(move.action, Reload)
    tries = [
        t
        for t in state.moves
        if t.action.recovery == move.name and not (is_local and t.screen != signature(state.page))
    ]
    futile = sum(not each.had_effect or not is_local for each in tries)
    if move.name in state.site.banned or futile >= move.most or len(tries) >= max(6, move.most):
        return None
    rank = min(move.rank, Rank.PATH) if move.name in state.site.path and not tries else move.rank
    if isinstance(move.action, Wait):
        return rank + (_FUTILE_COST if tries and rank != Rank.LOADING else 0)
    is_exploring = move.rank >= Rank.HINTED
    return (
        rank + _FUTILE_COST * (len(tries) if is_exploring else futile) + _REPEAT_COST * len(tries)
    )


def _moves(state: State) -> Iterator[Move]:
    if state.news.is_away:
        yield Move(
            Rank.BACK,
            "go back",
            Back(reason="this is another site", watch=Watch(1.5, 0.5, 2.4, 0.05)),
        )
    yield from _presses(state)
    yield from _waits(state)
    if has_sign(state):
        yield from _closers(state)
        yield from _ways_to_type(state)
        if isinstance(state.phase, Entering) or not (state.game and state.game.attempts):
            yield from _forms(state)
            yield from _other_screens(state)


def _presses(state: State) -> Iterator[Move]:
    """Clicks on the controls that the gate allows."""
    page, is_over = state.page, is_stale(state)
    keys = [
        *find_keys(page.all(Kind.TILE)).values(),
        *(t for b in page.boards for row in b for t in row),
    ]
    has_asked = any(Intent.AGAIN in acts_of(move.action.recovery[6:]) for move in state.moves[-1:])
    signs = [
        row[0]
        for row in page.rows
        if len(row) == 1 and acts_of(row[0].text) and not row[0].is_covered
    ]
    for control in (*page.clear(Kind.BUTTON, Kind.LINE), *signs):
        is_key = any(
            key.box.holds(control.box) and key.box.area >= control.box.area for key in keys
        )
        if is_key or not (purpose := gate.purpose(state, control)):
            continue
        rank, reason = _PRESSES[purpose]
        if purpose == Purpose.AGAIN and is_over:
            rank = Rank.NEXT_GAME
        if purpose == Purpose.CONFIRM and has_asked:
            rank = Rank.TOLD
        if control.kind == Kind.LINE and purpose > Purpose.DECLINE:
            rank = Rank.TEXT if purpose < Purpose.HINTED else Rank.ELSEWHERE
        if purpose == Purpose.UNKNOWN and (
            Intent.HELP in said_in(control.label) or not control.label
        ):
            rank = Rank.ELSEWHERE
        elif purpose == Purpose.UNKNOWN and Intent.NAME in said_in(control.label):
            rank = min(rank, Rank.HINTED) if control.kind == Kind.BUTTON else rank
        aim = Aim.EXPLORE if purpose >= Purpose.HINTED else Aim.RECOVER
        label = (
            control.label or f"the icon at {control.box.x // 20 * 20}, {control.box.y // 20 * 20}"
        )
        box = control.ink if control.kind == Kind.LINE and control.ink else control.box
        click = Click(
            box=box,
            label=label,
            aim=aim,
            reason=reason,
            watch=ANSWER,
            permit=_permit(state, control, purpose),
        )
        yield Move(rank, f"click {label}", click, 1 if purpose >= Purpose.REOPEN else 2)


def _permit(state: State, control: Element, purpose: Purpose) -> Permit:
    """What the page may do when a control is pressed."""
    declines_cookies = purpose == Purpose.DECLINE and Intent.CONSENT in said_in_any(
        [control.label, *state.page.texts_near(control)]
    )
    if purpose == Purpose.NAMED or declines_cookies:
        return Permit.WRITE
    if purpose >= Purpose.HINTED:
        return Permit.TRY
    return gate.game_permit(state) if purpose in (Purpose.START, Purpose.AGAIN) else Permit.READ


def _key(key: Key, reason: str) -> Press:
    return Press(keys=(key.value,), gap_s=_KEY_GAP_S, reason=reason, watch=ANSWER)


def _closers(state: State) -> Iterator[Move]:
    """Escape, and a click beside a dialog. Blank space on an undimmed page may be an advert."""
    page = state.page
    if state.is_covered or page.all(Kind.PANEL) or not page.open_boards:
        yield Move(Rank.ESCAPE, _ESCAPE, _key(Key.ESCAPE, "to close a dialog"), 1)
    names = [*state.site.path, *(move.action.recovery for move in state.moves if move.had_effect)]
    may_be_hidden = state.game and _ESCAPE in names  # Escape may hide a dialog that keeps the keys
    backdrops = page.all(Kind.BACKDROP)
    if (
        (state.is_covered or may_be_hidden)
        and not any(each.leaves or each.target for each in backdrops)
        and (spot := _free_spot(page))
    ):
        click = Click(box=spot, on=Target.BACKDROP, reason="to close the dialog", watch=ANSWER)
        yield Move(Rank.BACKDROP, "click the backdrop", click, 1)


def _free_spot(page: Page) -> Box | None:
    """A point that is beside any dialog, and on no control, be it one under the backdrop."""
    height, width = page.frame.shape[:2]
    taken = [
        each.box.grown(10)
        for each in page.all(Kind.PANEL, Kind.BUTTON, Kind.FIELD, Kind.FRAME)
        if each.kind != Kind.PANEL or not each.is_covered
    ]
    spots = (
        Box(round(width * x), round(height * y), 1, 1)
        for y in (0.55, 0.3, 0.8)
        for x in (0.03, 0.96)
    )
    return next((spot for spot in spots if not any(map(spot.overlap, taken))), None)


def _ways_to_type(state: State) -> Iterator[Move]:
    """Giving the keys to a field or to the board, and other letters than the usual one."""
    page, is_entering = state.page, not (state.game and state.game.attempts)
    if state.is_covered or is_stale(state) or gate.asks_for_code(page):
        return
    may_click_board = state.game or state.site.powers.may_explore or has_sign_beyond_a_grid(state)
    rows = [row for board in page.open_boards for row in board] or page.empty_rows
    free = (tile for row in rows for tile in row if not tile.text.isalnum())
    if may_click_board and (tile := next(free, None)):
        click = Click(box=tile.box, on=Target.BOARD, reason="to give it the keys", watch=ANSWER)
        yield Move(Rank.BOARD, "click the board", click, 1 + bool(state.game))
    if not is_entering:
        return
    if length := max((len(b[0]) for b in page.open_boards if any(map(is_word, b))), default=0):
        erase = (state.site.input or Keys()).erase(page, length)
        yield Move(
            Rank.GAMES_FIELD,
            "empty the row",
            replace(erase, reason="it may be full", watch=ANSWER),
            1,
        )
    for at, field in enumerate(page.clear(Kind.FIELD), 1):
        if gate.may_type_in(state, field):
            rank = Rank.GAMES_FIELD if gate.is_for_guesses(page, field) else Rank.FIELD
            yield Move(
                rank, f"click the text box {at}", replace(click_field(field), watch=ANSWER), 1
            )
    if on_screen := {
        c: key for c, key in find_keys(page.all(Kind.TILE)).items() if not key.is_covered
    }:
        yield Move(Rank.ON_SCREEN_KEY, "click a key", first_letter(state, OnScreenKeys(on_screen)))
    if page.open_boards or page.empty_rows:
        slow = replace(first_letter(state, Keys()), watch=Watch(for_s=_SLOW_ECHO_S))
        yield Move(Rank.PATIENCE, "type and wait longer", slow, 1)
        for letter in _SCRIPT_LETTERS if state.site.clues.is_open or on_screen else ():
            rank = Rank.BOARD if letter.isdigit() else Rank.SCRIPT
            yield Move(rank, f"type {letter}", first_letter(state, Keys(), letter), 1)


def _forms(state: State) -> Iterator[Move]:
    """A made-up name, and a pick from each drop-down list that has none yet."""
    page = state.page
    for at, field in enumerate(page.clear(Kind.FIELD), 1):
        if field.text != NAME and gate.may_give_name(state, field):
            is_asked = Intent.PLAYER in said_in(field.name) | said_in_any(page.texts_near(field))
            action = fill(field, Target.TEXT_BOX, text=NAME)
            action = replace(action, reason="to give a made-up name", watch=ANSWER)
            yield Move(
                Rank.PLAYER if is_asked else Rank.OPTION, f"{gate.GIVE_NAME} {at}", action, 1
            )
    for choice in page.clear(Kind.CHOICE) if not page.open_boards else ():
        is_unset = choice.text not in choice.options[1:] and not acts_of(choice.text)
        options = [o for o in choice.options if o and o != choice.text and not said_in(o) & HARMS]
        if is_unset and options and gate.may_choose_in(page, choice):
            option = min(options, key=lambda each: (not acts_of(each), "5" not in each))
            yield Move(
                Rank.OPTION,
                f"choose {option}",
                Choose(option=option, reason="to fill in the list", watch=ANSWER),
                1,
            )


def _other_screens(state: State) -> Iterator[Move]:
    """Moves that bring another game, or more of the page, or the first screen again."""
    page, site = state.page, state.site
    is_told = Intent.ENTER_KEY in said_on(page)
    is_over = is_stale(state) or (
        isinstance(state.phase, Entering) and bool(state.phase.finished) and not state.has_reloaded
    )
    if (is_over or not page.open_boards) and (
        is_told or is_over or said_on(page) & ENDINGS or not page.is_dimmed
    ):
        enter = replace(
            _key(Key.ENTER, "for a new game"),
            watch=Watch(0.4, 0.05, 1.0, 0.01),
            permit=gate.game_permit(state) if is_told else Permit.READ,
        )
        yield Move(Rank.TOLD if is_told else Rank.ENTER, f"press {ENTER}", enter, 1)
    if (
        is_over
        and not state.has_reloaded
        and isinstance(state.phase, Entering)
        and state.phase.finished
    ):
        yield Move(
            Rank.RELOAD_FOR_A_GAME,
            "reload",
            Reload(reason="for a new game", watch=_RELOADED, permit=Permit.LOAD),
            1,
        )
    is_lost = state.aborted or any(
        move.had_effect and move.action.aim == Aim.EXPLORE for move in state.moves
    )
    if is_lost and site.powers.is_own:
        rank = Rank.BACK if state.news.error else Rank.START_OVER
        yield Move(
            rank,
            "start over",
            Reload(reason="this is a dead end", watch=_RELOADED, permit=Permit.LOAD),
            3,
        )
    if is_over:
        return
    probe = state.phase.probe if isinstance(state.phase, Entering) else None
    if probe and probe.erasures and probe.is_in_row and site.powers.is_own and not state.is_covered:
        reload = Reload(reason="as no letter can be erased", watch=_RELOADED, permit=Permit.LOAD)
        yield Move(Rank.GAMES_FIELD, WITHOUT_ERASING, reload)
    if page.all(Kind.CANVAS) and not site.by_pixels:
        rank = Rank.ON_SCREEN_KEY if not page.all(Kind.TILE) else Rank.PIXELS
        yield Move(rank, BY_PIXELS, Wait(reason="the game may be drawn on a canvas"), 1)
    if page.boards and not state.is_covered and site.zooms < 2:
        yield Move(Rank.ELSEWHERE, "zoom out", zoom_out("the keys may be further down"), 1)
    yield Move(
        Rank.ELSEWHERE,
        "scroll",
        Scroll(notches=5, reason="there may be more further down", watch=ANSWER),
        1,
    )


def _waits(state: State) -> Iterator[Move]:
    """Waiting for a page that is loading, slow, or counting down to its way out."""
    page, pending = state.page, state.game and state.game.pending

    def wait(seconds: float, reason: str) -> Wait:
        return Wait(reason=reason, watch=Watch(seconds, 0.2, seconds, 0.06))

    is_bare = not (state.game or page.boards)
    if is_bare and (
        state.news.is_busy
        or page.is_blank
        or (len(page.texts) <= 5 and Intent.LOADING in said_on(page))
    ):
        yield Move(
            Rank.LOADING,
            "wait for the page",
            replace(wait(1.0, "the page is still loading"), aim=Aim.LOAD),
            2 if is_stale(state) else 20,
        )
    elif not (pending and pending.said & {*ENDINGS, Intent.SHARE}) and not state.news.error:
        most = 1 if is_stale(state) else 4 + 6 * (is_bare and state.is_restless)
        yield Move(Rank.PATIENCE, "wait", wait(1.2, "the page may be slow"), most)
