"""Learning a profile from a site, by playing there until a win shows what its colours mean."""

from dataclasses import replace
from typing import Any

from autosolver.api.request import Request, options_of
from autosolver.api.visit import open_session
from autosolver.bot.events import Event, GameOver, Note, PlayedOut
from autosolver.bot.site_profile import as_profile
from autosolver.errors import AutosolverError
from autosolver.game.marks import MARKS
from autosolver.screen.address import normal_url
from autosolver.vision.colours.profile import Profile

MOST_GAMES = 3


def calibrate_site(url: str, name: str, **given: Any) -> Profile:
    """Learn a site's colours from as many games as it takes to see every mark, up to three."""
    notes = ["no game was won"]

    def note_trouble(event: Event) -> None:
        if isinstance(event, GameOver) and event.game.reason:
            notes[:] = [event.game.reason]
        elif isinstance(event, Note | PlayedOut):
            notes.append(event.text if isinstance(event, Note) else str(event))

    options = options_of(Request(games=MOST_GAMES, learn=False, **given))
    with open_session(normal_url(url), options, note_trouble) as session:
        session.play(until=lambda: set(MARKS) <= {s.mark for s in session.site.profile.swatches})
        if not session.site.profile.swatches:
            raise AutosolverError(f"nothing was learned: {'; '.join(notes)}")
        return replace(as_profile(session.site), name=name)
