"""A session: game after game on one screen, through crashes, with each game reported."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple, Protocol

from autosolver.bot.adviser import Adviser
from autosolver.bot.game import Attempt, Fate
from autosolver.bot.loop import Step, act, now_s, observe, play_game
from autosolver.bot.options import PlayOptions
from autosolver.bot.outcome import outcome
from autosolver.bot.result import GameResult, Outcome, Rows
from autosolver.bot.skills.next_game import after_game, linger
from autosolver.bot.state import Site, State
from autosolver.bot.tracker.track import track
from autosolver.errors import AutosolverError
from autosolver.game.marks import Word
from autosolver.screen.base import BrowserGoneError, Screen
from autosolver.screen.processes import undisturbed
from autosolver.strategy.player import Choice

MOST_RESTARTS_IN_A_ROW = 3
MOST_FAILURES_IN_A_ROW = 3


class Onlooker(Protocol):
    def begin(self, state: State) -> None:
        """The search for a game starts from this state."""

    def step(self, step: Step) -> None: ...

    def end(self, result: GameResult, site: Site, is_cut_short: bool) -> None: ...

    def tell(self, message: str) -> None: ...


class Turn(NamedTuple):
    """A word that has got a verdict, or another one."""

    attempt: Attempt
    step: Step


def turns(before: State, step: Step) -> Iterator[Turn]:
    known = {(each.word, each.fate) for each in before.game.attempts} if before.game else set()
    for attempt in step.state.game.attempts if step.state.game else ():
        is_judged = attempt.fate != Fate.PENDING and not attempt.is_inherited
        if is_judged and (attempt.word, attempt.fate) not in known:
            yield Turn(attempt, step)


def conclude(state: State, adviser: Adviser, cut_short: str = "") -> tuple[GameResult, Site]:
    """The game as it stands, and the site with what it has taught."""
    advice, game = adviser.advise(state), state.game
    ending, reason = outcome(state, advice)
    if cut_short and not (advice and advice.assessment.solved):
        ending, reason = Outcome.FAILED, cut_short
    assessment, site = adviser.conclude(
        state, ending == Outcome.WON and not (game and game.pending)
    )
    if not (game and assessment):
        return GameResult(ending, reason=reason, lang=site.source.lang), site
    guesses = game.words(Fate.SCORED) + game.words(Fate.PENDING)
    seconds = 0.0 if game.start_s is None else state.now_s - game.start_s
    rejected, boards = game.words(Fate.REFUSED), tuple(map(Rows, assessment.boards))
    return GameResult(
        ending, guesses, rejected, boards, seconds, reason, assessment.notes, lang=site.source.lang
    ), site


class Session:
    def __init__(
        self, screen: Screen, site: Site, options: PlayOptions, onlooker: Onlooker
    ) -> None:
        self._screen, self._onlooker, self._wanted = screen, onlooker, options.games or math.inf
        self._adviser = Adviser(options)
        self.site = replace(site, is_shared=screen.is_shared)
        self._state: State | None = None
        self._count = self._failures = 0
        self._first_wins: list[Word | None] = []
        self.is_played_out = False
        """Whether the site has nothing new, as a daily game has once it is done."""

    def play(self, until: Callable[[], bool] = lambda: False) -> None:
        """Play the games that were asked for, or fewer if `until` comes true between two."""
        self._adviser.prepare(self.site)
        restarts = 0
        while self._count < self._wanted and not until():
            try:
                if not self._play_next():
                    return
                restarts = 0
            except BrowserGoneError as error:
                restarts += 1
                if restarts > MOST_RESTARTS_IN_A_ROW:
                    raise
                self._onlooker.tell(f"{error}: starting it again")
                self._reopen()

    def _reopen(self) -> None:
        self._screen.reopen()
        self._state = None

    def _play_next(self) -> bool:
        """Whether the session can go on. A game that was begun is reported whatever ends it."""
        state = self._state or self._first_state()
        suspect = self._suspect()
        self._adviser.first = (
            Choice(suspect, "the answer of both games so far") if suspect else None
        )
        try:
            for step in play_game(self._screen, state, self._adviser):
                state = step.state
                self._onlooker.step(step)
        except (AutosolverError, KeyboardInterrupt) as error:
            if state.game:
                self._report(state, str(error) or "interrupted")
            raise
        if not state.game and state.was_stale:
            self.is_played_out = not self._failures
            self._onlooker.tell(
                "stopping: the site goes back to the game that failed"
                if self._failures
                else "there is nothing new to play here: the game on the page is over"
            )
            return False
        if not state.game and state.finished and state.has_reloaded:
            self._onlooker.tell("no game came after a reload: opening the address again")
            self.site = replace(
                self.site, helped=tuple(dict.fromkeys(["again", *self.site.helped]))
            )
            self._reopen()
            return True
        result = self._report(state)
        self._go_on_from(after_game(state, self.site), is_won=result.outcome == Outcome.WON)
        if not (state.game or self.site.way.page):
            return False
        if not self._is_worth_going_on(result, suspect):
            return False
        if not state.game:  # the site has been played before, so its trouble may pass
            self._reopen()
        return True

    def _first_state(self) -> State:
        start_s = now_s(self._screen)
        state = State(self.site, observe(self._screen), start_s, start_s)
        self._onlooker.begin(state)
        return state

    def _go_on_from(self, state: State, is_won: bool) -> None:
        self._onlooker.begin(state)
        if is_won:
            transition = act(self._screen, linger(state), state)
            state = track(state, transition)
            self._onlooker.step(Step(transition, state, None))
        self._state = state

    def _report(self, state: State, cut_short: str = "") -> GameResult:
        with undisturbed():
            result, self.site = conclude(state, self._adviser, cut_short)
            self._count += 1
            self._onlooker.end(result, self.site, bool(cut_short))
        return result

    def _suspect(self) -> Word | None:
        """The answer of the first two games, as a site that stores nothing may know only one."""
        wins = self._first_wins
        return wins[0] if len(wins) == 2 and wins[0] == wins[1] else None

    def _is_worth_going_on(self, result: GameResult, suspect: Word | None) -> bool:
        self._failures = self._failures + 1 if result.outcome == Outcome.FAILED else 0
        if self._failures == MOST_FAILURES_IN_A_ROW:
            self._onlooker.tell(f"stopping: {self._failures} games in a row have failed")
            return False
        is_shown = result.outcome == Outcome.WON and [len(result.guesses)] == list(
            map(len, result.boards)
        )
        self._first_wins = [*self._first_wins, result.guesses[-1] if is_shown else None][:3]
        if is_shown and result.guesses == (suspect,):
            self.is_played_out = True
            self._onlooker.tell("there is nothing new to play here: the answer is always the same")
            return False
        return True
