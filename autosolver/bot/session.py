"""A session: game after game on one screen, through crashes, with each game reported."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import replace

from autosolver.bot.actions import Action, Aim, Finish, Wait
from autosolver.bot.adviser import Advice, Adviser, is_sure_win
from autosolver.bot.diagnosis import AGAIN, Diagnosis, Remedy, diagnose, unused_offer
from autosolver.bot.events import Event, GameOver, Note, PlayedOut, Start, Step
from autosolver.bot.game import Verdict
from autosolver.bot.loop import Actor
from autosolver.bot.options import PlayOptions
from autosolver.bot.outcome import outcome
from autosolver.bot.policy.decide import decide, linger
from autosolver.bot.policy.entering import UNMATCHED
from autosolver.bot.policy.signs import is_stale, said_on
from autosolver.bot.result import GameResult, Outcome, Rows, now
from autosolver.bot.state import Awaiting, Ended, Entering, Powers, Site, State, Typing
from autosolver.bot.tracker.track import track
from autosolver.bot.tracker.verdicts import at_the_end
from autosolver.bot.words.choice import reconsider
from autosolver.errors import AutosolverError
from autosolver.game.marks import Word
from autosolver.game.words.site.search import MAX_RESPONSE_BYTES, MAX_TOTAL_BYTES
from autosolver.screen.base import BrowserGoneError, Screen
from autosolver.screen.processes import release_memory, undisturbed
from autosolver.vision.text import engine
from autosolver.vision.text.intents import Intent, phrasebook

MOST_RESTARTS_IN_A_ROW = 3
MOST_FAILURES_IN_A_ROW = 3
GAMES_OF_ONE_ANSWER = 3
"""How many first games must have one answer to show that a site has no other."""
GAMES_A_BROWSER = 50
"""After how many games the browser is restarted, as Playwright keeps a record of each request."""
TIME_UP = "the time limit was reached"
_FRESH_S = 0.12
"""The oldest that a page may be for a key or click to be sent: a dialog may have come since."""
_SPENT_ON = {
    Entering: "looking for a way into the game",
    Typing: "choosing and typing words",
    Awaiting: "waiting for the site to score or refuse words",
}


class TimeUpError(AutosolverError):
    """The run's time limit has been reached."""


def conclude(
    state: State, adviser: Adviser, cut_short: Diagnosis | None = None
) -> tuple[GameResult, Site, Remedy]:
    """The game as it stands, the site with what it has taught, and what to try if it is not won."""
    advice, game = adviser.advise(state), state.game
    ending, reason = outcome(state, advice)
    if cut_short and not (game and advice and is_sure_win(game, advice.assessment)):
        ending, (reason, remedy) = Outcome.FAILED, cut_short
    else:
        cause, remedy = diagnose(state, advice, ending) if ending != Outcome.WON else ("", AGAIN)
        reason = ": ".join(filter(None, [reason, cause]))
    assessment, site = adviser.conclude(
        state, ending == Outcome.WON and not (game and game.pending)
    )
    result = GameResult(ending, reason=reason, lang=site.source.lang, words=site.source.origin)
    if game and assessment:
        result = replace(
            result,
            guesses=game.words(Verdict.SCORED) + game.words(Verdict.PENDING),
            rejected=game.words(Verdict.REFUSED),
            boards=tuple(map(Rows, assessment.boards)),
            seconds=0.0 if game.start_s is None else state.now_s - game.start_s,
            notes=assessment.notes,
        )
    return result, site, remedy


class Session:
    """Plays one site. All that happens is told to `emit`, as events."""

    def __init__(
        self, screen: Screen, site: Site, options: PlayOptions, emit: Callable[[Event], None]
    ) -> None:
        self._screen, self._options, self._emit, self.site = screen, options, emit, site
        self._actor, self._adviser = Actor(screen, options.pixels_only), Adviser(options)
        self._state: State | None = None
        self._count = self._failures = 0
        self._first_answers: list[Word | None] = []
        self._told: set[str] = set()
        self._spent_s = dict.fromkeys(_SPENT_ON.values(), 0.0)
        self._deadline_s = math.inf

    def play(self, until: Callable[[], bool] = lambda: False, deadline_s: float = math.inf) -> None:
        """Play the games that were asked for, or fewer if `until` comes true between two.

        At the deadline, which is by `time.monotonic`, a game under way fails.
        """
        self._deadline_s, restarts = deadline_s, 0
        self._adviser.prepare(self.site)
        phrasebook()  # loaded now, while the browser starts
        while self._count < (self._options.games or math.inf) and not until():
            try:
                if not self._play_next():
                    return
                restarts = 0
            except TimeUpError:
                return
            except BrowserGoneError as error:
                restarts += 1
                if restarts > MOST_RESTARTS_IN_A_ROW:
                    raise
                self._emit(Note(f"{error}: starting it again"))
                self._reopen()

    def _reopen(self) -> None:
        self._screen.reopen()
        self._state = None

    def _play_next(self) -> bool:
        """Play a game, and say whether to go on. One that was begun is always reported."""
        self._state = self._state or self._first_state()
        try:
            state = self._play_game()
        except (AutosolverError, KeyboardInterrupt) as error:
            is_first_search = isinstance(error, TimeUpError) and not self._count
            game = self._state.game  # after a crash, one with no word in it is simply begun again
            is_begun = game and (game.attempts or not isinstance(error, BrowserGoneError))
            if is_begun or is_first_search:
                self._report(self._state, self._cut_short(error), is_cut_short=True)
            raise
        if not state.game and _is_played_out(state):
            if failure := unused_offer(state):
                self._report(state, failure)
            elif self._failures:
                self._emit(Note("stopping: the site goes back to the game that failed"))
            else:
                self._emit(PlayedOut("the game on the page is over"))
            return False
        result = self._report(state)
        self._go_on_from(state, is_won=result.outcome == Outcome.WON)
        if not ((state.game or self.site.is_word_game) and self._is_worth_going_on(result)):
            return False
        release_memory()
        is_worn = self.site.powers.is_own and self._count % GAMES_A_BROWSER == 0
        if is_worn or not state.game:  # the site has been played before, so its trouble may pass
            self._reopen()
        return True

    def _first_state(self) -> State:
        page, tab, start_s = self._actor.observe(), self._screen.tab, self._actor.now_s()
        powers = Powers(tab.holds_writes, tab.is_disposable, tab.is_own, self._screen.is_shared)
        state = State(replace(self.site, powers=powers, zooms=0), page, start_s, start_s)
        if self.site.source.alphabet != self._options.source.alphabet:
            self._screen.lay_out(self.site.source.alphabet)
        return self._start(state)

    def _start(self, state: State) -> State:
        self._started = now()
        self._emit(Start(state))
        return state

    def _play_game(self) -> State:
        """Take steps from a state with no game to the end of one, or of the search for one."""
        advice, has_looked = None, False
        while self._state and not isinstance(self._state.phase, Ended):
            state = self._state
            action = decide(state, advice)
            if isinstance(action, Finish):
                return at_the_end(state, action.reason)
            if time.monotonic() >= self._deadline_s:
                raise TimeUpError(TIME_UP)
            if self._actor.now_s() - state.now_s > _FRESH_S and not has_looked:
                action = Wait(aim=Aim.WATCH, reason="to see the page as it is now")
            has_looked = isinstance(action, Wait)
            advice = self._step(state, action)
        assert self._state
        return self._state

    def _step(self, before: State, action: Action) -> Advice | None:
        transition = self._actor.act(action, before)
        state = self._with_words(before, track(self._with_lists(before), transition))
        advice, self._state = self._adviser.advise(state), state
        self._spent_s[_SPENT_ON[type(before.phase)]] += state.now_s - before.now_s
        self._emit(Step(before, transition, state, advice))
        for text in set(self._warnings(state, action)) - self._told:
            self._told.add(text)
            self._emit(Note(text, is_warning=True))
        return advice

    def _with_lists(self, state: State) -> State:
        """The state with the word lists in the responses that have just come."""
        if not (self._options.finds_lists and (bodies := self._screen.tab.bodies())):
            return state
        found = state.site.found.with_responses(bodies)
        return replace(state, site=replace(state.site, found=found))

    def _with_words(self, before: State, state: State) -> State:
        """The state with the likeliest words, each time that a guess is about to be chosen."""
        game = state.game
        if not (game and isinstance(state.phase, Typing)) or state.progress_s == before.progress_s:
            return state
        advice = self._adviser.advise(state) if game.scored else None
        if advice and advice.assessment.looks_solved:
            return state
        state, note = reconsider(state, advice.assessment.boards if advice else ())
        if note:
            self._emit(Note(note))
        if state.site.source.alphabet != before.site.source.alphabet:
            self._screen.lay_out(state.site.source.alphabet)
        return state

    def _warnings(self, state: State, action: Action) -> Iterator[str]:
        if failure := self._actor.failure:
            yield f"the browser cannot describe the page ({failure}), so pixels are read"
        if state.game and state.site.by_pixels:
            yield "the page's letters show only in its pixels, so those are read"
        if failure := engine.failure():
            yield f"the text engine does not work ({failure}): no text is read from pixels"
        if state.site.found.skipped:
            limits = f"{MAX_RESPONSE_BYTES / 1e6:g} MB, or {MAX_TOTAL_BYTES / 1e6:g} MB in all"
            yield f"responses past {limits}, were not searched for word lists"
        if action.reason.startswith(UNMATCHED):
            yield action.reason

    def _cut_short(self, error: BaseException) -> Diagnosis:
        if not isinstance(error, TimeUpError):
            return Diagnosis(str(error) or "interrupted", Remedy("Play again"))
        spent = ", ".join(
            f"{seconds:.0f} s {on}" for on, seconds in self._spent_s.items() if seconds >= 0.5
        )
        cause = f"{TIME_UP} after {spent or 'starting the browser'}"
        longer = f"{max(60, 3 * sum(self._spent_s.values())):.0f}"
        return Diagnosis(cause, Remedy("Allow more time", ("--time-limit", longer)))

    def _go_on_from(self, state: State, is_won: bool) -> None:
        """Begin the search for the next game. If no word went in, the board is sought afresh."""
        game, site = state.game, self.site
        site = replace(site, length=game.layout.length) if game and game.scored else site
        phase = Entering(
            finished=game if game and game.attempts else None, steps_done=len(site.steps)
        )
        self._state = self._start(
            State(site, state.page, state.now_s, state.now_s, phase, loaded_s=state.loaded_s)
        )
        if is_won:
            self._step(self._state, linger(self._state))

    def _report(
        self, state: State, failure: Diagnosis | None = None, is_cut_short: bool = False
    ) -> GameResult:
        with undisturbed():
            result, self.site, remedy = conclude(state, self._adviser, failure)
            url, options = self.site.url, self._options
            result = replace(result, url=url, started=self._started, strategy=options.strategy)
            if result.outcome != Outcome.WON:
                result = replace(result, advice=options.advice(url, *remedy))
            self._count += 1
            self._emit(GameOver(result, self.site, is_cut_short))
        return result

    def _is_worth_going_on(self, result: GameResult) -> bool:
        """Whether to play on after a game: not if all fail, or if all have had one answer."""
        self._failures = self._failures + 1 if result.outcome == Outcome.FAILED else 0
        if self._failures == MOST_FAILURES_IN_A_ROW:
            self._emit(Note(f"stopping: {self._failures} games in a row have failed"))
            return False
        has_one_whole_board = [*map(len, result.boards)] == [len(result.guesses)]
        is_shown = result.outcome == Outcome.WON and has_one_whole_board
        answer = result.guesses[-1] if is_shown else None
        if self._count <= GAMES_OF_ONE_ANSWER:
            self._first_answers.append(answer)
        if answer and self._first_answers.count(answer) == GAMES_OF_ONE_ANSWER:
            self._emit(PlayedOut("the answer is always the same"))
            return False
        return True


def _is_played_out(state: State) -> bool:
    """Whether a search has ended on a game that is over, or on a page that says to come back."""
    is_game = state.site.is_word_game or bool(state.page.boards)
    says_later = is_game and Intent.LATER in said_on(state.page)
    return is_stale(replace(state, phase=state.live_phase)) or says_later
