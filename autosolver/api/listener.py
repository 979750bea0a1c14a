"""Whoever is told of games as they are played or replayed."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from autosolver.bot.actions import Click
    from autosolver.bot.loop import Step
    from autosolver.bot.result import GameResult
    from autosolver.bot.session import Turn

_LOG = logging.getLogger("autosolver")


class Listener:
    """This one prints nothing, and logs what the command line would have said."""

    def step(self, step: Step) -> None:
        """Any action, and what came of it."""

    def turn(self, turn: Turn) -> None:
        """A word has got its verdict."""

    def click(self, click: Click) -> None:
        _LOG.info("clicked %s: %s", click.name, click.reason)

    def game(self, result: GameResult) -> None:
        _LOG.info("%r", result)

    def tell(self, message: str) -> None:
        _LOG.info("%s", message)

    def warn(self, message: str) -> None:
        """Of something that the user has to know."""
        _LOG.warning("%s", message)


class Relay(Listener):
    """Passes everything on to another."""

    def __init__(self, listener: Listener) -> None:
        self._listener = listener

    def turn(self, turn: Turn) -> None:
        self._listener.turn(turn)

    def click(self, click: Click) -> None:
        self._listener.click(click)

    def game(self, result: GameResult) -> None:
        self._listener.game(result)

    def tell(self, message: str) -> None:
        self._listener.tell(message)

    def warn(self, message: str) -> None:
        self._listener.warn(message)
