"""One site in one browser: all that the bot uses to see it and to act on it."""

from collections.abc import Mapping
from typing import Any

from autosolver.bot.colours import Colours
from autosolver.bot.discovery import Discovery
from autosolver.bot.door import Door
from autosolver.bot.eyes import Eyes
from autosolver.bot.ladder import Ladder
from autosolver.bot.pace import Pace
from autosolver.bot.typeface import Typeface
from autosolver.screen.base import Screen
from autosolver.vision.colours.profile import Profile


class Site:
    """`profile` is what is known at the start. `length` serves where no board shows it."""

    def __init__(
        self, screen: Screen, profile: Profile, alphabet: str, length: int, pace: Pace | None = None
    ) -> None:
        self.screen = screen
        self.eyes = Eyes(screen)
        self.pace = pace or Pace.from_table(table_of(profile.site, "pace"))
        self.colours = Colours(profile)
        self.typeface = Typeface(alphabet)
        self.ladder = Ladder(self.eyes)
        self.discovery = Discovery(self.eyes, self.pace, alphabet, length)
        self.door = Door(self.eyes, self.ladder, self.discovery)


def table_of(table: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    """A table within a table. A missing one is empty."""
    inner = table.get(name)
    return inner if isinstance(inner, Mapping) else {}
