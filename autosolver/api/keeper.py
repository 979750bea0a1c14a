"""What a visit keeps: the site's profile, recalled and saved, and each game's recording."""

from dataclasses import replace

from autosolver.api.listener import Listener
from autosolver.bot.actions import Assume, Click
from autosolver.bot.loop import Step
from autosolver.bot.memory import as_profile, recall, site_of
from autosolver.bot.options import PlayOptions
from autosolver.bot.result import GameResult
from autosolver.bot.session import turns
from autosolver.bot.state import Site, State
from autosolver.errors import InputError
from autosolver.game.words.builtin.languages import language_of
from autosolver.screen.address import site_address, without_login
from autosolver.trace.history import now
from autosolver.trace.recorder import Recorder
from autosolver.vision.colours.profile import Profile, load_profile, save_profile
from autosolver.vision.text import engine


class Keeper:
    """Looks on at a session: records it, saves the profile and tells the listener."""

    def __init__(self, url: str, options: PlayOptions, listener: Listener) -> None:
        self._recorder = Recorder(options, url and site_address(url))
        self._listener, self._remember = listener, options.learn and "://" in url
        self._url, self._options = without_login(url), options
        self.tell = listener.tell
        self._has_told_of_engine = False

    def recalled_site(self, length: int) -> Site:
        """What earlier runs have learned, with the colours of any profile that the user names."""
        options = self._options
        profile = recall(self._url, self._listener.warn) if self._remember else Profile("unsaved")
        if options.profile:
            given = load_profile(options.profile)
            profile = replace(profile, swatches=given.swatches, site={**given.site, **profile.site})
        return site_of(profile, options.source, length, options.clicks, options.finds_language)

    def begin(self, state: State) -> None:
        self._state, self._started = state, now()
        self._recorder.begin(state)

    def step(self, step: Step) -> None:
        judged = list(turns(self._state, step))
        self._state = step.state
        self._recorder.trace.add(step.transition, is_telling=bool(judged))
        action = step.transition.action
        if isinstance(action, Click):
            self._listener.click(action)
        if isinstance(action, Assume):
            name = language_of(action.lang).name
            self.tell(f"{action.reason}, the site seems to be in {name} (--lang {action.lang})")
        if engine.failure() and not self._has_told_of_engine:
            self._has_told_of_engine = True
            self._listener.warn(
                f"the text engine does not work ({engine.failure()}): no button will be clicked"
            )
        for turn in judged:
            self._listener.turn(turn)
        self._listener.step(step)

    def end(self, result: GameResult, site: Site, is_cut_short: bool) -> None:
        """The game is reported even if its recording cannot be written."""
        strategy = self._options.strategy
        result = replace(result, url=self._url, started=self._started, strategy=strategy)
        if self._remember and result.guesses:
            try:
                save_profile(as_profile(site))
            except InputError as error:
                self._listener.warn(f"{error}: what is learned will not be kept")
                self._remember = False
        try:
            result = self._recorder.keep(result, is_cut_short)
        finally:
            self._listener.game(result)
