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
    """Used only where no board shows the length before the first guess."""
    rule: Rule = Rule.AUTO
    mode: Mode = Mode.NORMAL
    strategy: str = DEFAULT
    opener: Word | None = None
    seed: int | None = None
    games: int = 1
    """0: until stopped."""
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
    """Plays in place of the strategy that is named."""
    finds_lists: bool = False
    """Whether the word lists that the page loads take the place of the source's."""
    finds_language: bool = False
    """Whether the source's language is only where the bot starts from. From English it may go to
    any; from another, only to that one's variants."""
    flags: tuple[tuple[str, ...], ...] = ()
    """The options that were given, as the command line has them: each a flag and any value."""

    def advice(self, url: str, text: str, options: tuple[str, ...] | None) -> str:
        """What to try next, with the command that repeats this run with some further options.

        Those take the place of any of their names, but steps and clicks are added.
        """
        if options is None:
            return text
        replaced = set(options) - {"--step", "--click"}
        kept = [word for flag in self.flags if flag[0] not in replaced for word in flag]
        return f"{text}: autosolver play {shlex.join([*filter(None, [url]), *kept, *options])}"
