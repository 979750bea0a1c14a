"""Getting out: from a finished game to the search for a fresh one."""

from dataclasses import replace

from autosolver.bot.actions import Aim, Reload, Wait, Watch
from autosolver.bot.skills.dismiss import Moves
from autosolver.bot.state import Site, State

_MARGIN_S = 0.08
_SHARE_OF_REVEAL = 0.35
"""A page may tell of a win a little after its reveal, which one late look would have missed."""
_LONGEST_QUIET_S, _LONGEST_S = 2.5, 4.0


def linger(state: State) -> Wait:
    """After a win: let the page finish, since many count the game only then."""
    pace = state.site.pace
    aftermath_s = max(
        pace.aftermath_s, pace.rest_s, _SHARE_OF_REVEAL * pace.reveal_s * pace.is_animated
    )
    quiet_s = min(aftermath_s + _MARGIN_S, _LONGEST_QUIET_S)
    most_s = min(1.2 * aftermath_s + _MARGIN_S, _LONGEST_S)
    watch = Watch(quiet_s, quiet_s, most_s, min(max(aftermath_s / 10, 0.02), 0.15))
    return Wait(aim=Aim.LINGER, reason="for the page to finish with the win", watch=watch)


def after_game(state: State, site: Site) -> State:
    """If no word went in, what was taken for the board may be none, so it is sought afresh."""
    game = state.game
    finished = game if game and game.attempts else None
    if game and game.scored:
        site = replace(site, length=game.layout.length)
    return State(
        site,
        state.page,
        state.now_s,
        state.now_s,
        is_loaded=True,
        home=state.home,
        clear=state.clear,
        finished=finished,
        is_stale=finished is not None,
    )


def reload(state: State) -> Moves:
    """The old page stays on the screen until the new one comes."""
    yield Reload(reason="for a new game", watch=Watch(for_s=2.0, every_s=0.03))
