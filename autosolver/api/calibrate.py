"""Learning a profile from a site, by playing there until a win shows what its colours mean."""

from dataclasses import replace

from autosolver.api.listener import Listener
from autosolver.api.visit import open_session
from autosolver.bot.memory import as_profile
from autosolver.bot.options import PlayOptions
from autosolver.bot.result import GameResult
from autosolver.errors import AutosolverError
from autosolver.game.marks import MARKS
from autosolver.screen.address import normal_url
from autosolver.vision.colours.profile import Profile

MOST_GAMES = 3


class _Notes(Listener):
    """Keeps the last thing that went wrong."""

    last = "no game was won"

    def game(self, result: GameResult) -> None:
        self.last = result.reason or self.last

    def tell(self, message: str) -> None:
        self.last += f"; {message}"


def calibrate_site(url: str, name: str, options: PlayOptions) -> Profile:
    """More games are played only while some mark has no colour."""
    notes = _Notes()
    options = replace(options, games=MOST_GAMES, learn=False)
    with open_session(normal_url(url), options, notes) as session:
        session.play(until=lambda: set(MARKS) <= {s.mark for s in session.site.profile.swatches})
        if not session.site.profile.swatches:
            raise AutosolverError(f"nothing was learned: {notes.last}")
        return replace(as_profile(session.site), name=name)
