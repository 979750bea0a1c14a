"""A simulated site behind the `Screen` interface, on a virtual clock, and a bot set to play it."""

import tempfile
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from autosolver.bot.events import GameOver, Note, PlayedOut, Start, Step, stream
from autosolver.bot.options import PlayOptions
from autosolver.bot.session import Session
from autosolver.bot.site_profile import site_of
from autosolver.game.words.sources import WordSource, built_in
from autosolver.screen.base import Clock, Screen
from autosolver.vision.colours.profile import Profile
from tests.bot.simulated.drawing import Picture
from tests.bot.simulated.game import Game
from tests.bot.simulated.tab import SimulatedTab

CAPTURE_S, KEY_S = 0.008, 0.002
WORDS_OF_A_LENGTH = 150
HANG_S = 600


@cache
def _folder():
    return tempfile.TemporaryDirectory()


@cache
def few_words():
    """Some common words of each length, so that the model takes no time."""
    path, words = Path(_folder().name, "words.txt"), []
    for length in range(4, 8):
        lexicon = WordSource().lexicon(length)
        common = [w for w, c in zip(lexicon.words, lexicon.commonness, strict=True) if c > 0.9]
        words += common[:: len(common) // WORDS_OF_A_LENGTH]
    path.write_text("\n".join(words))
    return WordSource(allowed=path)


class FakeClock(Clock):
    """Time that passes only by being slept through, at once."""

    def __init__(self) -> None:
        super().__init__()
        self._slept_s = 0.0

    def now_s(self) -> float:
        return self._slept_s - self._skipped_s

    def sleep(self, seconds: float) -> None:
        self._slept_s += seconds


class SimulatedScreen(Screen):
    def __init__(self, design, bodies=(), words=None):
        """`bodies` are those of the responses that the page has loaded."""
        self.clock = FakeClock()
        self.game = Game(design, words or (built_in(design.lang) if design.lang else few_words()))
        self.tab = SimulatedTab(self.game, bodies)
        self.clicked, self._shapes, self._frame = [], None, None

    def _take(self, seconds):
        self.clock.sleep(seconds)
        assert self.clock.now_s() < HANG_S, f"the bot hangs on {self.game.design}"
        self.game.run_until(self.clock.now_s())

    def capture(self):
        self._take(CAPTURE_S)
        picture = Picture(self.game)
        if (shapes := picture.shapes()) != self._shapes:
            self._shapes, self._frame = shapes, picture.frame(shapes)
        return self._frame

    def title(self):
        return self.game.design.title

    def press(self, key):
        self._take(KEY_S)
        self.game.press(str(key))

    def click(self, point):
        self._take(KEY_S)
        x, y = point
        under = (
            shape.name
            for shape in Picture(self.game).shapes()[::-1]
            if shape.name and 0 <= x - shape.x < shape.width and 0 <= y - shape.y < shape.height
        )
        self.clicked.append(target := next(under, "page"))
        self.game.after(0.01 + self.game.design.lag_s, lambda: self.game.click(target))

    def reload(self):
        self._take(KEY_S)
        self.game.after(0.05, self.game.load)

    reopen = reload

    # The page is one window, which neither scrolls nor has links.

    def scroll(self, point, notches): ...

    def go_back(self): ...

    def zoom_out(self): ...

    def close(self): ...


@dataclass
class Match:
    """What the bot said, each result beside the round that was on the page."""

    screen: SimulatedScreen
    results: list = field(default_factory=list)
    rounds: list = field(default_factory=list)
    steps: list = field(default_factory=list)
    messages: list = field(default_factory=list)

    def __call__(self, event):
        match event:
            case Start():
                self._round = None
            case Step():
                self.steps.append(event.transition.action)
                if event.transition.action.aim == "submit":
                    self._round = self.screen.game.round
            case GameOver(result, site):
                self.results.append(result)
                self.rounds.append(self._round)
                self.site = site
            case Note(text):
                self.messages.append(text)
            case PlayedOut():
                self.messages.append(str(event))

    @property
    def outcomes(self):
        return [result.outcome for result in self.results]

    @property
    def false_claims(self):
        pairs = zip(self.outcomes, self.rounds, strict=True)
        return sum(outcome == "won" and not played.is_won for outcome, played in pairs)


def play(design, games=2, screen=None, readers=(), profile=None, lang="en", **options):
    """`readers` get each event before the match does."""
    screen = screen or SimulatedScreen(design)
    match, is_open = Match(screen), bool(screen.game.design.lang)
    source = built_in(lang) if is_open else few_words()
    usual = {"finds_language": is_open, "finds_lists": is_open and lang == "en", "seed": 1}
    options = PlayOptions(source, games=games, **usual | options)
    site = site_of(profile or Profile("simulated"), options, 5)
    Session(screen, site, options, stream(*readers, match)).play()
    return match
