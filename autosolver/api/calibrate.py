"""Learning a profile from a site, by playing there until a win shows what its colours mean."""

from dataclasses import replace

from autosolver.api.play import open_session
from autosolver.bot.actions import Click
from autosolver.bot.memory import as_profile
from autosolver.bot.options import PlayOptions
from autosolver.bot.result import GameResult
from autosolver.bot.session import Turn
from autosolver.errors import AutosolverError
from autosolver.game.marks import MARKS
from autosolver.vision.colours.profile import Profile

MOST_GAMES = 3


class _Notes:
    """Keeps the last thing that went wrong."""

    last = "no game was won"

    def turn(self, turn: Turn) -> None:
        """Single rows prove nothing yet."""

    def click(self, click: Click) -> None:
        """Nor do clicks."""

    def game(self, result: GameResult) -> None:
        self.last = result.reason or self.last

    def tell(self, message: str) -> None:
        self.last += f"; {message}"


def calibrate_site(url: str, name: str, options: PlayOptions) -> Profile:
    """More games are played only while some mark has no colour."""
    notes = _Notes()
    with open_session(url, replace(options, games=MOST_GAMES, learn=False), notes) as session:
        session.play(until=lambda: set(MARKS) <= {s.mark for s in session.site.profile.swatches})
        if not session.site.profile.swatches:
            raise AutosolverError(f"nothing was learned: {notes.last}")
        return replace(as_profile(session.site), name=name)
