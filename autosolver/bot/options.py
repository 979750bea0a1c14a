"""What the user asks of a run."""

import shlex
from dataclasses import dataclass, field
from pathlib import Path

from autosolver.bot.steps import UserStep
from autosolver.game.marks import Word
from autosolver.game.rules import Mode, Rule
from autosolver.game.words.sources import WordSource
from autosolver.screen.base import ScreenKind
from autosolver.screen.browser.options import BrowserOptions
from autosolver.strategy.registry import DEFAULT
from autosolver.strategy.view import Strategy


@dataclass(frozen=True)
class PlayOptions:
    """The options of `play`, checked and in the form that the bot uses."""

    source: WordSource = field(default_factory=WordSource)
    length: int | None = None
    """The length of a word, where no board shows it before the first guess."""
    rule: Rule = Rule.AUTO
    mode: Mode = Mode.NORMAL
    strategy: str = DEFAULT
    opener: Word | None = None
    seed: int | None = None
    games: int = 1
    """How many games to play, or 0 to play until stopped."""
    screen: ScreenKind | None = None
    browser: BrowserOptions = field(default_factory=BrowserOptions)
    profile: str | None = None
    clicks: tuple[str, ...] = ()
    """Labels of controls that may be clicked, whatever they seem to do."""
    steps: tuple[UserStep, ...] = ()
    pixels_only: bool = False
    """Whether nothing is to be asked of the page, and no word list taken from it."""
    learn: bool = True
    record: Path | None = None
    opening: tuple[Word, ...] = ()
    chooser: Strategy | None = None
    """A strategy that plays in place of the one that `strategy` names."""
    finds_lists: bool = False
    """Whether the word lists that the page loads take the place of the source's."""
    finds_language: bool = False
    """Whether the bot may leave the language: English for any, another for its variants."""
    flags: tuple[tuple[str, ...], ...] = ()
    """The options that were given, as the command line has them: each a flag and any value."""

    def advice(self, url: str, text: str, options: tuple[str, ...] | None) -> str:
        """What to try next, with the command that repeats this run with further options.

        Each takes the place of a given option of its name, but steps and clicks are added.
        """
        if options is None:
            return text
        replaced = set(options) - {"--step", "--click"}
        kept = [word for flag in self.flags if flag[0] not in replaced for word in flag]
        return f"{text}: autosolver play {shlex.join([*filter(None, [url]), *kept, *options])}"
