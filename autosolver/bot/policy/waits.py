"""Waiting for a page, in the ways that the policy needs."""

from msgspec.structs import replace

from autosolver.bot.actions import Aim, Wait, Watch
from autosolver.bot.state import State

ANSWER = Watch(for_s=0.3, quiet_s=0.15, most_s=1.2, every_s=0.03)
"""How the page is watched after a control is pressed."""
_QUICKEST_POLL_S, _SLOWEST_POLL_S = 0.003, 0.05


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
