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
    """A site's turn begins. `site` is its name in the history."""

    site: str


class Start(NamedTuple):
    """The search for a game starts from this state."""

    state: "State"


class Step(NamedTuple):
    """An action has led from one state to another."""

    before: "State"
    transition: Transition
    state: "State"
    advice: "Advice | None"

    @property
    def click(self) -> str:
        """What was clicked and why, unless it was nothing, or a key or a tile to type with."""
        action = self.transition.action
        if isinstance(action, Click) and action.on not in (Target.KEY, Target.TILE):
            return f"clicked {action.name}: {action.reason}"
        return ""

    def verdicts(self) -> "Iterator[Attempt]":
        """The words that have just got a verdict, or another one."""
        before, game = self.before.game, self.state.game
        known = {(each.word, each.fate) for each in before.attempts} if before else set()
        for attempt in game.attempts if game else ():
            is_judged = attempt.fate != "pending" and not attempt.is_inherited
            if is_judged and (attempt.word, attempt.fate) not in known:
                yield attempt


class Result(NamedTuple):
    """A game is over. `site` has what it has taught, unless the site was never reached."""

    game: GameResult
    site: "Site | None" = None
    is_cut_short: bool = False
    """Whether something outside the game ended it, such as a signal or a crash."""


class PlayedOut(NamedTuple):
    """The site has nothing new to play, as a daily game has once it is done."""

    reason: str

    def __str__(self) -> str:
        return f"there is nothing new to play here: {self.reason}"


class Note(NamedTuple):
    """Something for the user to read. A warning is something that they have to know."""

    text: str
    is_warning: bool = False


Event = Visit | Start | Step | Result | PlayedOut | Note
Reader = Callable[[Event], "Event | None"]
"""Reads each event. It may return another in its place, for the readers after it."""


def log(event: Event) -> None:
    """The reader of a Python call, which prints nothing and logs what a command would say."""
    logger = logging.getLogger("autosolver")
    match event:
        case Note(text, is_warning):
            logger.log(logging.WARNING if is_warning else logging.INFO, "%s", text)
        case Result(game):
            logger.info("%r", game)
        case PlayedOut():
            logger.info("%s", event)
        case Step() if event.click:
            logger.info("%s", event.click)


def stream(*readers: Reader) -> Callable[[Event], None]:
    """What hands each event to some readers in turn."""

    def emit(event: Event) -> None:
        for reader in readers:
            event = reader(event) or event

    return emit
