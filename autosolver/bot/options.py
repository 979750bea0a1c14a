"""What the user asks of a run."""

from dataclasses import dataclass, field
from pathlib import Path

from autosolver.game.marks import Word
from autosolver.game.rules import Mode, Rule
from autosolver.game.words.sources import WordSource
from autosolver.screen.base import ScreenKind
from autosolver.screen.browser import BrowserOptions
from autosolver.strategy.registry import DEFAULT
from autosolver.strategy.view import Strategy


@dataclass(frozen=True)
class PlayOptions:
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
    learn: bool = True
    record: Path | None = None
    opening: tuple[Word, ...] = ()
    chooser: Strategy | None = None
    """Plays in place of the strategy that is named."""
    finds_language: bool = False
    """Whether the source's language is only where the bot starts from. From English it may go to
    any; from another, only to that one's variants."""
