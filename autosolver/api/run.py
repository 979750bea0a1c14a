"""A run: one site after another within a time limit, with every game put in the history."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from autosolver.api.listener import Listener, Relay
from autosolver.api.visit import Target, open_session, url_of
from autosolver.bot.options import PlayOptions
from autosolver.bot.result import GameResult, Outcome
from autosolver.errors import AutosolverError, InputError, MachineError
from autosolver.screen.address import site_address, without_login
from autosolver.screen.base import ScreenWithdrawnError
from autosolver.trace import history

if TYPE_CHECKING:
    from autosolver.bot.loop import Step
    from autosolver.trace.live import LiveView

_TIME_UP = "the time limit was reached"


class Run(Relay):
    """It hears of each game first, so that one which is reported is in the history already."""

    def __init__(self, options: PlayOptions, listener: Listener, view: LiveView | None) -> None:
        super().__init__(listener)
        self._options, self._view = options, view
        self.results: list[GameResult] = []
        self._unsaved: list[tuple[str, GameResult]] = []
        self._site, self._deadline_s = "", math.inf
        self._longest_s, self._game_began_s = 0.0, time.monotonic()

    def play(self, targets: Sequence[Target], limit_s: float = math.inf, site: str = "") -> None:
        """Sites that are played until stopped share the time. `site` names them in the history."""
        end_s = time.monotonic() + limit_s
        for done, target in enumerate(targets):
            shares = 1 if self._options.games else len(targets) - done
            self._deadline_s = (now_s := time.monotonic()) + (end_s - now_s) / shares
            url = url_of(target)
            self._site = site or (site_address(url) if url else history.WINDOW)
            self._visit(target)

    def _visit(self, target: Target) -> None:
        """What is wrong with one site ends only its own games."""
        first, started = len(self.results), history.now()
        self._longest_s, self._game_began_s = 0.0, time.monotonic()
        try:
            self._check_time()
            with open_session(target, self._options, self) as session:
                self._game_began_s = time.monotonic()
                session.play(until=self._is_short_of_time)
                if session.is_played_out:
                    self._note_played_out()
        except (InputError, MachineError, ScreenWithdrawnError):
            raise
        except AutosolverError as error:
            played, reason = self.results[first:], str(error)
            if played and (reason == _TIME_UP or played[-1].reason.startswith(reason)):
                return
            url, strategy = without_login(url_of(target)), self._options.strategy
            self.game(
                GameResult(
                    Outcome.FAILED, reason=reason, url=url, started=started, strategy=strategy
                )
            )

    def _is_short_of_time(self) -> bool:
        """A further game is begun only if the longest so far would end in time."""
        is_short = 0 < self._longest_s > self._deadline_s - time.monotonic()
        if is_short:
            self.tell("stopping: the time limit leaves too little for another game")
        return is_short

    def _check_time(self) -> None:
        if time.monotonic() >= self._deadline_s:
            raise AutosolverError(_TIME_UP)

    def _note_played_out(self) -> None:
        try:
            history.note_played_out(self._site)
        except InputError as error:
            self.warn(str(error))

    def step(self, step: Step) -> None:
        if self._view:
            self._view.step(self._site, step)
        advice = step.advice
        if not (advice and advice.assessment.solved):
            self._check_time()

    def game(self, result: GameResult) -> None:
        self._longest_s = max(self._longest_s, time.monotonic() - self._game_began_s)
        self._game_began_s = time.monotonic()
        self.results.append(result)
        self._save(result)
        if self._view:
            self._view.game(self._site, result)
        super().game(result)

    def _save(self, result: GameResult) -> None:
        """Games that could not be saved are tried again with the next, without waiting."""
        has_failed = bool(self._unsaved)
        self._unsaved.append((self._site, result))
        try:
            history.add_games(self._unsaved, 0 if has_failed else history.LOCK_S)
            self._unsaved.clear()
        except InputError as error:
            if not has_failed:
                self.warn(f"{error}. Play goes on, and the file is left as it is")
