"""The moves that the search for a way into a game can make, each with its rank."""

from collections.abc import Iterator
from enum import IntEnum, auto
from itertools import product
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
from autosolver.bot.tracker.track import BY_PIXELS, RELOAD, WITHOUT_ERASING
from autosolver.screen.base import Key, Permit
from autosolver.vision.geometry import Box
from autosolver.vision.live.elements import Element, Kind
from autosolver.vision.live.keyboard import find_keys
from autosolver.vision.live.page import Page
from autosolver.vision.live.rows import is_word
from autosolver.vision.text.intents import ENDINGS, HARMS, Intent, acts_of, said_in, said_in_any

NAME = "Robin"
"""What a game that wants a player's name is given."""
_ESCAPE = "press escape"
_SCRIPT_LETTERS = "k5жλשعㅁ"
"""A letter of each script, and a digit, for boards that ignore the usual probe."""
_KEY_GAP_S, _SLOW_ECHO_S = 0.07, 1.5
_RELOADED, _ENTERED = Watch(for_s=0.3, every_s=0.03), Watch(0.4, 0.05, 1.0, 0.01)
_GONE_BACK = Watch(1.5, 0.5, 2.4, 0.05)
_LOADING, _PATIENT = Watch(1.0, 0.2, 1.0, 0.06), Watch(1.2, 0.2, 1.2, 0.06)
_LOADING_WAITS, _RESTLESS_WAITS, _PATIENT_WAITS = 20, 10, 4
"""How often a page is waited for: one that loads, one that keeps changing, and any other."""
_ICON_GRID_PX = 20
"""To what an unlabelled icon's place is rounded, so that its move keeps its name."""
_MOST_TEXTS_WHILE_LOADING, _CLEARANCE_PX = 5, 10
_BACKDROP_SPOTS = tuple(product((0.55, 0.3, 0.8), (0.03, 0.96)))
"""Where a backdrop is clicked, as shares of the page's height and width."""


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
    most: int = 1
    """How often it is tried on one screen to no effect."""


def possible_moves(state: State) -> Iterator[Move]:
    """The moves that this screen offers, before any that were tried are weighed down."""
    if state.news.is_away:
        yield Move(Rank.BACK, "go back", Back(reason="this is another site", watch=_GONE_BACK), 2)
    yield from _presses(state)
    yield from _waits(state)
    if has_sign(state):
        yield from _closers(state)
        yield from _ways_to_type(state)
        if not (state.game and state.game.attempts):
            yield from _forms(state)
            yield from _other_screens(state)


def _presses(state: State) -> Iterator[Move]:
    """Clicks on the controls that the gate allows."""
    page = state.page
    tiles = [tile for board in page.boards for row in board for tile in row]
    keys = [key.box for key in (*find_keys(page.all(Kind.TILE)).values(), *tiles)]
    lone = (row[0] for row in page.rows if len(row) == 1 and not row[0].is_covered)
    for control in (*page.clear(Kind.BUTTON, Kind.LINE), *(t for t in lone if acts_of(t.text))):
        is_key = any(key.holds(control.box) and key.area >= control.box.area for key in keys)
        if is_key or not (purpose := gate.purpose(state, control)):
            continue
        x, y = (at - at % _ICON_GRID_PX for at in control.box[:2])
        click = Click(
            box=control.ink if control.kind == Kind.LINE and control.ink else control.box,
            label=control.label or f"the icon at {x}, {y}",
            aim=Aim.EXPLORE if purpose >= Purpose.HINTED else Aim.RECOVER,
            reason=_PRESSES[purpose][1],
            watch=ANSWER,
            permit=_permit(state, control, purpose),
        )
        most = 1 if purpose >= Purpose.REOPEN else 2
        yield Move(_rank(state, control, purpose), f"click {click.label}", click, most)


def _rank(state: State, control: Element, purpose: Purpose) -> Rank:
    """How promising a press is: its purpose's rank, unless the control or the moment says more."""
    if control.kind == Kind.LINE and purpose > Purpose.DECLINE:
        return Rank.TEXT if purpose < Purpose.HINTED else Rank.ELSEWHERE
    clicked = [move.action.label for move in state.moves[-1:] if isinstance(move.action, Click)]
    match purpose:
        case Purpose.AGAIN if is_stale(state):
            return Rank.NEXT_GAME
        case Purpose.CONFIRM if any(Intent.AGAIN in acts_of(label) for label in clicked):
            return Rank.TOLD
        case Purpose.UNKNOWN if Intent.HELP in said_in(control.label) or not control.label:
            return Rank.ELSEWHERE
        case Purpose.UNKNOWN if Intent.NAME in said_in(control.label):
            return Rank.HINTED
    return _PRESSES[purpose][0]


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
        yield Move(Rank.ESCAPE, _ESCAPE, _key(Key.ESCAPE, "to close a dialog"))
    names = [*state.site.path, *(move.action.recovery for move in state.moves if move.had_effect)]
    may_be_hidden = state.game and _ESCAPE in names  # Escape may hide a dialog that keeps the keys
    backdrops = page.all(Kind.BACKDROP)
    if (
        (state.is_covered or may_be_hidden)
        and not any(each.leaves or each.target for each in backdrops)
        and (spot := _free_spot(page))
    ):
        click = Click(box=spot, on=Target.BACKDROP, reason="to close the dialog", watch=ANSWER)
        yield Move(Rank.BACKDROP, "click the backdrop", click)


def _free_spot(page: Page) -> Box | None:
    """A point that is beside any dialog, and on no control, be it one under the backdrop."""
    height, width = page.frame.shape[:2]
    things = (*page.clear(Kind.PANEL), *page.all(Kind.BUTTON, Kind.FIELD, Kind.FRAME))
    taken = [each.box.grown(_CLEARANCE_PX) for each in things]
    spots = (Box(round(width * x), round(height * y), 1, 1) for y, x in _BACKDROP_SPOTS)
    return next((spot for spot in spots if not any(map(spot.overlap, taken))), None)


def _ways_to_type(state: State) -> Iterator[Move]:
    """Giving the keys to a field or to the board, and other letters than the usual one."""
    page = state.page
    if not gate.may_probe(state):
        return
    may_click_board = state.game or state.site.powers.may_explore or has_sign_beyond_a_grid(state)
    rows = [row for board in page.open_boards for row in board] or page.empty_rows
    free = (tile for row in rows for tile in row if not tile.text.isalnum())
    if may_click_board and (tile := next(free, None)):
        click = Click(box=tile.box, on=Target.BOARD, reason="to give it the keys", watch=ANSWER)
        yield Move(Rank.BOARD, "click the board", click, 2 if state.game else 1)
    if state.game and state.game.attempts:
        return
    if length := max((len(b[0]) for b in page.open_boards if any(map(is_word, b))), default=0):
        erase = replace(state.keys.erase(page, length), reason="it may be full", watch=ANSWER)
        yield Move(Rank.GAMES_FIELD, "empty the row", erase)
    for at, field in enumerate(page.clear(Kind.FIELD), 1):
        if gate.may_type_in(state, field):
            rank = Rank.GAMES_FIELD if gate.is_for_guesses(page, field) else Rank.FIELD
            yield Move(rank, f"click the text box {at}", replace(click_field(field), watch=ANSWER))
    keys = {c: key for c, key in find_keys(page.all(Kind.TILE)).items() if not key.is_covered}
    if keys:
        yield Move(Rank.ON_SCREEN_KEY, "click a key", first_letter(state, OnScreenKeys(keys)), 2)
    if page.open_boards or page.empty_rows:
        slow = replace(first_letter(state, Keys()), watch=Watch(for_s=_SLOW_ECHO_S))
        yield Move(Rank.PATIENCE, "type and wait longer", slow)
        for letter in _SCRIPT_LETTERS if state.site.clues.is_open or keys else ():
            rank = Rank.BOARD if letter.isdigit() else Rank.SCRIPT
            yield Move(rank, f"type {letter}", first_letter(state, Keys(), letter))


def _forms(state: State) -> Iterator[Move]:
    """A made-up name, and a pick from each drop-down list that has none yet."""
    page = state.page
    for at, field in enumerate(page.clear(Kind.FIELD), 1):
        if field.text != NAME and gate.may_give_name(state, field):
            is_asked = Intent.PLAYER in said_in(field.name) | said_in_any(page.texts_near(field))
            action = fill(field, Target.TEXT_BOX, text=NAME)
            action = replace(action, reason="to give a made-up name", watch=ANSWER)
            yield Move(Rank.PLAYER if is_asked else Rank.OPTION, f"{gate.GIVE_NAME} {at}", action)
    for choice in page.clear(Kind.CHOICE) if not page.open_boards else ():
        is_unset = choice.text not in choice.options[1:] and not acts_of(choice.text)
        options = [o for o in choice.options if o and o != choice.text and not said_in(o) & HARMS]
        if is_unset and options and gate.may_choose_in(page, choice):
            option = min(options, key=lambda each: (not acts_of(each), "5" not in each))
            pick = Choose(option=option, reason="to fill in the list", watch=ANSWER)
            yield Move(Rank.OPTION, f"choose {option}", pick)


def _other_screens(state: State) -> Iterator[Move]:
    """Moves that bring another game, or more of the page, or the first screen again."""
    page, site = state.page, state.site
    is_told = Intent.ENTER_KEY in said_on(page)
    may_reload = state.finished and not state.has_reloaded
    is_over = is_stale(state) or may_reload
    is_inviting = is_told or said_on(page) & ENDINGS or not page.is_dimmed
    if is_over or (is_inviting and not page.open_boards):
        permit = gate.game_permit(state) if is_told else Permit.READ
        enter = replace(_key(Key.ENTER, "for a new game"), watch=_ENTERED, permit=permit)
        yield Move(Rank.TOLD if is_told else Rank.ENTER, f"press {ENTER}", enter)
    if may_reload:
        yield Move(Rank.RELOAD_FOR_A_GAME, RELOAD, _reload("for a new game"))
    has_strayed = any(move.had_effect and move.action.aim == Aim.EXPLORE for move in state.moves)
    if (state.aborted or has_strayed) and site.powers.is_own:
        rank = Rank.BACK if state.news.error else Rank.START_OVER
        yield Move(rank, "start over", _reload("this is a dead end"), 3)
    if is_over:
        return
    probe = state.phase.probe if isinstance(state.phase, Entering) else None
    if probe and probe.erasures and probe.is_in_row and site.powers.is_own and not state.is_covered:
        yield Move(Rank.GAMES_FIELD, WITHOUT_ERASING, _reload("as no letter can be erased"), 2)
    if page.all(Kind.CANVAS) and not site.by_pixels:
        rank = Rank.ON_SCREEN_KEY if not page.all(Kind.TILE) else Rank.PIXELS
        yield Move(rank, BY_PIXELS, Wait(reason="the game may be drawn on a canvas"))
    if page.boards and not state.is_covered and site.zooms < 2:
        yield Move(Rank.ELSEWHERE, "zoom out", zoom_out("the keys may be further down"))
    scroll = Scroll(notches=5, reason="there may be more further down", watch=ANSWER)
    yield Move(Rank.ELSEWHERE, "scroll", scroll)


def _reload(reason: str) -> Reload:
    return Reload(reason=reason, watch=_RELOADED, permit=Permit.LOAD)


def _waits(state: State) -> Iterator[Move]:
    """Waiting for a page that is loading, slow, or counting down to its way out."""
    page, pending = state.page, state.game and state.game.pending
    is_bare = not (state.game or page.boards)
    says_so = len(page.texts) <= _MOST_TEXTS_WHILE_LOADING and Intent.LOADING in said_on(page)
    if is_bare and (state.news.is_busy or page.is_blank or says_so):
        wait = Wait(aim=Aim.LOAD, reason="the page is still loading", watch=_LOADING)
        yield Move(
            Rank.LOADING, "wait for the page", wait, 2 if is_stale(state) else _LOADING_WAITS
        )
    elif not (pending and pending.said & {*ENDINGS, Intent.SHARE}) and not state.news.error:
        wait = Wait(reason="the page may be slow", watch=_PATIENT)
        most = _RESTLESS_WAITS if is_bare and state.is_restless else _PATIENT_WAITS
        yield Move(Rank.PATIENCE, "wait", wait, 1 if is_stale(state) else most)
