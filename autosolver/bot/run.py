"""A run: game after game on one site, through crashes, with each game reported and kept."""

import contextlib
import math
from collections.abc import Callable
from typing import Protocol

from autosolver.bot.door import ShutOutError
from autosolver.bot.entry import Entry
from autosolver.bot.game import Game, Turn
from autosolver.bot.game_log import GameLog
from autosolver.bot.memory import as_profile, knowledge_in, words_key
from autosolver.bot.next_game import NextGame
from autosolver.bot.opening import follow_finished_game, read_opening
from autosolver.bot.options import PlayOptions
from autosolver.bot.recorder import Recorder
from autosolver.bot.result import GameResult, Outcome
from autosolver.bot.sameness import Sameness
from autosolver.bot.site import Site
from autosolver.errors import AutosolverError, InputError
from autosolver.screen.base import BrowserGoneError, Screen
from autosolver.strategy.player import Player
from autosolver.strategy.registry import load_strategy
from autosolver.vision.colours.profile import Profile, save_profile
from autosolver.vision.geometry import Frame

MOST_RESTARTS_IN_A_ROW = 3
MOST_FAILURES_IN_A_ROW = 3
_ERROR_PAGE_S = 5.0
MOST_PLAYERS = 2
"""One for each word length. They are large, and some sites draw a new length for each game."""


class Listener(Protocol):
    def turn(self, turn: Turn) -> None: ...

    def game(self, result: GameResult) -> None: ...

    def tell(self, message: str) -> None: ...


class Run:
    """`remember` says whether the profile is saved after each game."""

    def __init__(
        self,
        screen: Screen,
        options: PlayOptions,
        profile: Profile,
        recorder: Recorder,
        listener: Listener,
        remember: bool,
    ) -> None:
        source = options.source
        self._options, self._recorder, self._listener = options, recorder, listener
        self._remember = remember
        self.unreachable: str | None = None
        """Why the site seems not to answer, if that is so."""
        self._site = Site(screen, profile, source.alphabet, source.lexicon(options.length).length)
        self._next = NextGame(self._site)
        self._players: dict[int, Player] = {}
        self._finished: Frame | None = None
        """A frame from the last game, while that game is still on the page."""
        self._sameness = Sameness()
        self._count = self._failures = 0

    @property
    def profile(self) -> Profile:
        source = self._options.source
        known = {words_key(source, n): player.knowledge for n, player in self._players.items()}
        return as_profile(self._site, known)

    def _is_reached(self) -> bool:
        """The browser may have a way to the site, such as a proxy, that this process lacks."""
        if not self.unreachable:
            return True
        frame = self._site.door.await_page(_ERROR_PAGE_S)
        if not self._site.eyes.likely_boards(frame).boards:
            self._report_shut_out(self.unreachable)
            return False
        return True

    def play(self, until: Callable[[], bool] = lambda: False) -> None:
        """Play the games that were asked for, or fewer if `until` comes true between two."""
        if not self._is_reached():
            return
        restarts, wanted = 0, self._options.games or math.inf
        while self._count < wanted and not until():
            try:
                if not self._play_next():
                    return
                restarts = 0
            except BrowserGoneError as error:
                restarts += 1
                if restarts > MOST_RESTARTS_IN_A_ROW:
                    raise
                self._listener.tell(f"{error}: starting it again")
                self._reopen()

    def _reopen(self) -> None:
        self._site.screen.reopen()
        self._finished = None

    def _play_next(self) -> bool:
        """Whether the run can go on."""
        try:
            entry = self._get_in()
        except ShutOutError as error:
            result = self._report_shut_out(str(error))
            if not (self._players and self._is_worth_going_on(result)):
                return False
            self._reopen()  # the site has been played before, so its trouble may pass
            return True
        if not entry:
            self._listener.tell(
                "stopping: the site goes back to the game that failed"
                if self._failures
                else "there is nothing new to play here: the game on the page is over"
            )
            return False
        result = self._play_game(entry)
        if result.outcome == Outcome.WON:
            self._next.linger()
        return self._is_worth_going_on(result)

    def _get_in(self) -> Entry | None:
        site = self._site
        if self._finished is None:
            source = self._options.source
            if entry := site.door.enter(lambda: follow_finished_game(site.eyes, source)):
                return entry
            self._finished = site.screen.capture()
        return self._next.start(self._finished)

    def _play_game(self, entry: Entry) -> GameResult:
        """A game that was begun is reported whatever ends it."""
        site, log, profile = self._site, GameLog(), self.profile
        player = self._player(site.eyes.columns)
        game = Game(site, entry, player, log, self._listener.turn, self._sameness.chooser(player))
        try:
            result = game.play(read_opening(game.start, entry, self._options.source, site))
        except (AutosolverError, KeyboardInterrupt) as error:
            self._report(game.result(Outcome.FAILED, str(error) or "interrupted"), log, profile)
            raise
        # If no word went in, what was taken for the board may be none, so it is sought afresh.
        self._finished = game.typist.clear if result.guesses or result.rejected else None
        if not result.guesses:  # Enter may never have worked, which would look like refusals
            player.forget(knowledge_in(profile, words_key(self._options.source, site.eyes.columns)))
        if result.outcome == Outcome.FAILED:
            with contextlib.suppress(AutosolverError):  # the game is reported all the same
                log.add("last", site.screen.capture())
        self._report(result, log, profile)
        return result

    def _player(self, length: int) -> Player:
        options = self._options
        if length not in self._players:
            if len(self._players) == MOST_PLAYERS:
                self._site.colours.profile = self.profile
                del self._players[next(iter(self._players))]
            self._players[length] = Player(
                options.source.lexicon(length),
                load_strategy(options.strategy),
                rule=options.rule,
                mode=options.mode,
                opener=options.opener,
                seed=options.seed,
                knowledge=knowledge_in(
                    self._site.colours.profile, words_key(options.source, length)
                ),
                trust_list=options.source.allowed is not None,
            )
        return self._players[length]

    def _report_shut_out(self, reason: str) -> GameResult:
        log, result = GameLog(), GameResult(Outcome.FAILED, reason=reason)
        log.add("shut-out", self._site.screen.capture())
        self._report(result, log, self.profile)
        return result

    def _report(self, result: GameResult, log: GameLog, profile: Profile) -> None:
        """The line comes first, so that a kill during the writing of files cannot lose the game."""
        self._count += 1
        self._listener.game(result)
        if folder := self._recorder.keep(log, result, profile):
            self._listener.tell(f"the game's recording is in {folder}")
        if self._remember and result.guesses:
            try:
                save_profile(self.profile)
            except InputError as error:
                self._listener.tell(f"{error}: what is learned will not be kept")
                self._remember = False

    def _is_worth_going_on(self, result: GameResult) -> bool:
        self._failures = self._failures + 1 if result.outcome == Outcome.FAILED else 0
        if self._failures == MOST_FAILURES_IN_A_ROW:
            self._listener.tell(f"stopping: {self._failures} games in a row have failed")
            return False
        if self._sameness.is_proven_by(result):
            self._listener.tell("there is nothing new to play here: the answer is always the same")
            return False
        return True
