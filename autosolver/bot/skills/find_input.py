"""Getting in: type a letter, see where it shows, and erase it."""

from autosolver.bot.actions import Action, Aim, Click, Press, Wait, Watch, ZoomOut
from autosolver.bot.gate import allows
from autosolver.bot.skills.keys import backspaces, key_of, probe_letter, send, until
from autosolver.bot.state import Probe, Spot, State
from autosolver.bot.tracker.probes import hits
from autosolver.game.words.lexicon import MAX_LENGTH
from autosolver.screen.base import Key
from autosolver.vision.geometry import Box

MOST_ZOOMS, _MOST_ZOOMS_FOR_BOARDS = 5, 7
SETTLE = Watch(for_s=0.2, quiet_s=0.2, most_s=1.5, every_s=0.03)
_MOST_ERASERS, _SPARE_KEYS = 4, 3
_COUNTING_GAP_S, _TICK_S = 0.06, 1.4
_TRIES_TO_COUNT = 3
"""Letters that have to go unseen before the row is taken to be full."""


def find_input(state: State) -> Action | None:
    """None if the page as it is takes no letter."""
    if not state.is_loaded:  # keys that are sent before the first paint are lost
        return Wait(aim=Aim.LOAD, reason="for the page to be drawn", watch=SETTLE)
    if state.probe:
        return _go_on(state, state.probe)
    if state.echoes:
        is_in_box = any(box.overlap(state.echoes[0]) for box in state.page.controls.text_boxes)
        tick_s = state.acted_s + _TICK_S * (not is_in_box)
        return until(state, tick_s, "to see if that was a clock") or first_letter(
            state, Aim.MEASURE
        )
    if state.is_stale or state.is_blocked or state.count(Aim.FIND, Aim.MEASURE):
        return None
    return first_letter(state, Aim.FIND)


def first_letter(state: State, aim: Aim, wait_s: float = 0.0) -> Action:
    return _letter(state, aim, "to see where a letter shows", wait_s)


def _letter(state: State, aim: Aim, reason: str, wait_s: float = 0.0) -> Action:
    letter = probe_letter(state, state.count(Aim.FIND, Aim.MEASURE, lately=False))
    watch = Watch(for_s=wait_s or state.site.pace.echo_limit_s)
    gap_s = _COUNTING_GAP_S * (aim == Aim.MEASURE)
    press = Press(keys=(letter,), gap_s=gap_s, aim=aim, reason=reason, watch=watch)
    return send(state, press, key_of(state, letter) if state.site.way.by_clicks else None)


def _go_on(state: State, probe: Probe) -> Action | None:
    slow_s = 3 * probe.echo_s if probe.shown else probe.first.watch.for_s
    limit_s = max(state.site.pace.echo_limit_s, slow_s)
    is_due = probe.erasures or probe.shown < probe.sent
    if is_due and (wait := until(state, state.acted_s + limit_s, "for the letter to come or go")):
        return wait
    may_take_more = 0 < probe.shown <= MAX_LENGTH and probe.sent < probe.shown + _TRIES_TO_COUNT
    if probe.first.aim == Aim.MEASURE and may_take_more and not probe.erasures:
        return _letter(state, Aim.MEASURE, "to count the letters")
    return _erase(state, probe, limit_s * bool(probe.shown))


def _erase(state: State, probe: Probe, limit_s: float) -> Action | None:
    """Letters before the one that was sent are erased too. Those that stay are the site's own."""
    columns = [places[0][1] for _, places in hits(probe)] if probe.shown else []
    strays = 2 * min(columns, default=_SPARE_KEYS * bool(probe.shown))
    count = probe.sent + strays
    watch = Watch(limit_s, 0.1 * (count > 1), limit_s * (count > 1))
    press = backspaces(count, "to see the letter go", watch, probe.erasures + (count > 1))
    if not (isinstance(probe.first, Click) and probe.shown):
        return press if probe.erasures < 2 + bool(columns) else None
    if state.page.veil(probe.empty) and state.tried[-1].action.aim == Aim.ERASE:
        return Press(keys=(Key.ESCAPE.value,), reason="that key was Enter", watch=SETTLE)
    clicks = (send(state, press, Spot(key, probe.empty)) for key in _erasers(state, probe))
    tries = [click for click in clicks if allows(state, click) for _ in range(count + 1)]
    return next(iter(tries[probe.erasures :]), None)


def _erasers(state: State, probe: Probe) -> list[Box]:
    """The keys that hold no letter, likeliest first. Which one erases is found by trial."""
    keyboard, known = probe.empty.keyboard(state.site.source.alphabet), state.site.way.eraser
    if known and (box := known.on(probe.empty)):
        return [box]
    others = keyboard.others if keyboard else ()
    return sorted(others, key=lambda key: (-key.right, -key.width))[:_MOST_ERASERS]


def fit(state: State) -> Action | None:
    """Zoom out, before the first guess, while a board may go on out of sight."""
    assert state.game
    boards, height = state.game.layout.boards, len(state.page.frame)
    is_cut = any(board.box.bottom + board.tile_height > height for board in boards)
    is_uneven = len({len(board.rows) for board in boards}) > 1
    most = (
        _MOST_ZOOMS_FOR_BOARDS
        if state.game.layout.lacks_boards or is_uneven
        else MOST_ZOOMS * is_cut
    )
    if state.game.attempts or state.site.zooms >= most:
        return None
    watch = Watch(for_s=1.0, quiet_s=0.3, most_s=2.0, every_s=0.03)
    return ZoomOut(reason="a board may go on below", watch=watch)
