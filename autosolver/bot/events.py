"""The one stream of events that a run gives, and that everything which reports on it reads."""

import logging
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from autosolver.bot.actions import Click, Target, Transition
from autosolver.bot.result import GameResult

if TYPE_CHECKING:
    from autosolver.bot.adviser import Advice
    from autosolver.bot.game import Attempt
    from autosolver.bot.state import Site, State


class Visit(NamedTuple):
    """The event that a site's turn begins. `site` is its name in the history."""

    site: str


class Start(NamedTuple):
    """The event that the search for a game starts, from this state."""

    state: "State"


class Step(NamedTuple):
    """The event that an action has led from one state to another."""

    before: "State"
    transition: Transition
    state: "State"
    advice: "Advice | None"

    @property
    def click(self) -> str:
        """A line on what was clicked and why. It is empty for clicks that only type."""
        action = self.transition.action
        if isinstance(action, Click) and action.on not in (Target.KEY, Target.TILE):
            return f"clicked {action.name}: {action.reason}"
        return ""

    def verdicts(self) -> Iterator["Attempt"]:
        """The words that have just got a verdict, or another one."""
        before, game = self.before.game, self.state.game
        known = {(each.word, each.verdict) for each in before.attempts} if before else set()
        for attempt in game.attempts if game else ():
            is_judged = not (attempt.is_pending or attempt.is_inherited)
            if is_judged and (attempt.word, attempt.verdict) not in known:
                yield attempt


class GameOver(NamedTuple):
    """The event that a game is over. `site` has what it has taught, unless it was never reached."""

    game: GameResult
    site: "Site | None" = None
    is_cut_short: bool = False
    """Whether something outside the game ended it, such as a signal or a crash."""


class PlayedOut(NamedTuple):
    """The event that a site has nothing new to play, like a daily game once it is done."""

    reason: str

    def __str__(self) -> str:
        return f"there is nothing new to play here: {self.reason}"


class Note(NamedTuple):
    """A message for the user. A warning is one that they have to know."""

    text: str
    is_warning: bool = False


Event = Visit | Start | Step | GameOver | PlayedOut | Note
Subscriber = Callable[[Event], "Event | None"]
"""A function that hears of each event. It may return another in its place, for those after it."""


def log(event: Event) -> None:
    """Log what a command would print. A Python call subscribes this, as it prints nothing."""
    logger = logging.getLogger("autosolver")
    match event:
        case Note(text, is_warning):
            logger.log(logging.WARNING if is_warning else logging.INFO, "%s", text)
        case GameOver(game):
            logger.info("%r", game)
        case PlayedOut():
            logger.info("%s", event)
        case Step() if event.click:
            logger.info("%s", event.click)


def stream(*subscribers: Subscriber) -> Callable[[Event], None]:
    """A function that hands each event to these subscribers in turn."""

    def emit(event: Event) -> None:
        for subscriber in subscribers:
            event = subscriber(event) or event

    return emit
