"""Sending a letter, Backspace or Enter in the way that the site takes it, and waiting."""

from msgspec.structs import replace

from autosolver.bot.actions import Action, Aim, Click, Press, Target, Wait, Watch
from autosolver.bot.state import Spot, State
from autosolver.screen.base import Key

_PROBE_LETTERS = "kzmжкλξשצكع257"
"""Wide, unlike any outline, and on every keyboard of their alphabet."""
SCRIPT_LETTERS = "k5жλשع"
_ERASING_GAPS_S = (0.0, 0.03, 0.1, 0.15)
_QUICKEST_POLL_S, _SLOWEST_POLL_S = 0.003, 0.05


def probe_letter(state: State, turn: int) -> str:
    """Two take turns, since one may be the letter that is given in advance."""
    alphabet = state.site.source.alphabet
    letters = ([letter for letter in _PROBE_LETTERS if letter in alphabet] or list(alphabet))[:2]
    return letters[turn % len(letters)]


def key_of(state: State, letter: str) -> Spot | None:
    """A letter's key on the site's own keyboard."""
    page = state.site.way.page
    keyboard = page and page.keyboard(state.site.source.alphabet)
    box = keyboard.letters.get(letter) if keyboard else None
    return Spot(box, page) if box and page else None


def send(state: State, press: Press, spot: Spot | None) -> Action:
    """The keys; or, if there is a control for the first and it is in sight, a click on that."""
    if not (spot and (box := spot.on(state.page))):
        return press
    return Click(
        box=box,
        on=Target.KEY,
        keys=press.keys[:1],
        reason=press.reason,
        aim=press.aim,
        watch=press.watch,
        word=press.word,
    )


def backspaces(count: int, reason: str, watch: Watch, slowness: int) -> Press:
    """A site that has dropped some gets them more slowly."""
    keys, gaps = (Key.BACKSPACE.value,) * count, _ERASING_GAPS_S
    gap_s = gaps[min(slowness, len(gaps) - 1)]
    return Press(keys=keys, gap_s=gap_s, aim=Aim.ERASE, reason=reason, watch=watch)


def until(state: State, time_s: float, reason: str, every_s: float = 0.0) -> Wait | None:
    """A wait for the next change, unless the time has come. Long waits look less often."""
    if state.now_s >= time_s:
        return None
    usual_s = min(max((state.now_s - state.acted_s) / 6, _QUICKEST_POLL_S), _SLOWEST_POLL_S)
    left_s = round(time_s - state.now_s + 0.001, 3)
    watch = Watch(for_s=left_s, every_s=round(min(every_s or usual_s, left_s), 3))
    return Wait(aim=Aim.WATCH, reason=reason, watch=watch)


def pause(state: State, time_s: float, reason: str) -> Wait | None:
    """A wait that no change cuts short."""
    wait = until(state, time_s, reason)
    return wait and replace(wait, watch=Watch(for_s=wait.watch.for_s, every_s=wait.watch.for_s))
