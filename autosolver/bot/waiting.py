"""Waiting on what the screen shows. Every wait has a deadline."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from autosolver.screen.base import Clock, Screen
from autosolver.vision.changes import changed_area
from autosolver.vision.geometry import Frame

T = TypeVar("T")

_SHORTEST_POLL_S = 0.002
_LONGEST_POLL_S = 0.025
_SPECK_PX = 150
"""A change this small, such as a caret or a ticking clock, leaves a page still."""
_FADE_LEVELS = 4


def polls(clock: Clock, limit_s: float) -> Iterator[float]:
    """The seconds waited so far, again and again. The last comes after the limit has passed.

    So even a starved machine gets one look after its deadline. Long waits poll more slowly, to
    leave the processor to the browser.
    """
    start_s = clock.now_s()
    while True:
        waited_s = clock.now_s() - start_s
        yield waited_s
        if waited_s >= limit_s:
            return
        clock.sleep(min(max(waited_s / 10, _SHORTEST_POLL_S), _LONGEST_POLL_S))


def wait_for(clock: Clock, limit_s: float, condition: Callable[[], T | None]) -> T | None:
    """The first true result of `condition`, or None if none came in time."""
    return next(filter(None, (condition() for _ in polls(clock, limit_s))), None)


def wait_until_still(screen: Screen, quiet_s: float, limit_s: float) -> tuple[Frame, float]:
    """The page once it has not changed for `quiet_s`, and how long it took to stop changing."""
    frame, changed_s = screen.capture(), 0.0
    anchor = frame
    for waited_s in polls(screen.clock, limit_s):
        frame = screen.capture()
        if changed_area(anchor, frame, _FADE_LEVELS) > _SPECK_PX:
            anchor, changed_s = frame, waited_s
        elif waited_s - changed_s >= quiet_s:
            break
    return frame, changed_s
