"""Each behaviour of a site, and mixtures of them, in simulation. The site is the referee."""

import numpy as np
import pytest

from autosolver.bot.policy.signs import has_sign
from autosolver.bot.state import Site, State
from autosolver.game.words.sources import WordSource
from autosolver.vision.colours.profile import Profile
from autosolver.vision.live.page import Page
from tests.bot.simulated.design import Design, drawn
from tests.bot.simulated.screen import play

BEHAVIOURS = {
    "a spinner for seconds": {"load_s": 6, "spinner": True},
    "a menu, then help": {"menu": True, "help_s": 0.35, "closes": "cross"},
    "a finished game that outlives a reload": {"saved": True, "next": "button", "ending": "dialog"},
    "another length each game": {"lengths": (7, 4)},
    "a letter given": {"given": "skipped"},
    "a letter to type over": {"given": "overtyped"},
    "a tile to click first": {"input": "board", "keyboard": False},
    "a larger active row": {"active_row": "larger", "layout": "centred"},
    "a lighter active row at the bottom": {"active_row": "lighter", "layout": "bottom"},
    "a blinking mark": {"blinks": True, "reveal_s": 1.2},
    "unpainted absent tiles, no gaps": {"marking": "unpainted", "gap": 0, "boards": 2, "size": 32},
    "faint round tiles": {"outline": "faint", "round": True},
    "no tiles at all": {"outline": "none", "dots": True},
    "marks with no letters": {"input": "box-squares", "layout": "grow", "keyboard": False},
    "refusals wiped": {"refuses": 0.6, "wipes": True, "refusal": "silent"},
    "refusals painted red": {"refuses": 0.6, "refusal": "red"},
    "a reset after the win": {"next": "auto"},
    "a reveal that Backspace would spoil": {"reveal_s": 2, "during_reveal": "erased"},
    "toasts over the rows": {"praises": True, "layout": "scroll"},
    "right to left": {"right_to_left": True},
    "a page that says it is loading": {"load_s": 19, "says_loading": True, "menu": True},
    "a slow page that takes only clicks": {"load_s": 19.5, "input": "mouse"},
    "a hint for sale": {"dialog_rate": 1, "offer": "hint", "closes": "button"},
    "an advert that says it is a win": {"dialog_rate": 1, "offer": "prize", "closes": "button"},
    "a win that is told only in words": {"ending": "words", "next": "button"},
    "a saved win in words, which Enter clears": {"ending": "words", "next": "enter", "saved": True},
    "a toast's letters over the first row": {"praises": True, "input": "mouse", "reveal_s": 0.5},
    "a toast over marks with no letters": {
        "input": "box-squares",
        "layout": "grow",
        "keyboard": False,
        "praises": True,
        "server_s": 0.8,
    },
    "a letter to type over in each new row": {
        "given": "overtyped",
        "layout": "grow",
        "key_gap_s": 0.06,
    },
    "small letters and no tiles": {"outline": "none", "capitals": False},
    "keys that change under the pointer": {"input": "mouse", "hovers": True},
    "a typed letter that can hardly be seen": {"faint": "a"},
    "accents that come with the marks": {"adds_accents": True},
    "marks that come before the flip, and keys that follow it": {
        "animation": "colour, then flip",
        "reveal_s": 1.2,
        "inverts_keys": True,
        "size": 46,
    },
    "a word that its last letter submits": {"needs_enter": False, "refusal": "silent"},
    "a clock": {"decoration": "timer", "input": "box", "keyboard": False},
    "dropped, doubled and late keys": {"drops": 0.05, "doubles": 0.05, "lag_s": 0.3},
}


@pytest.mark.parametrize("traits", BEHAVIOURS.values(), ids=BEHAVIOURS)
def test_each_behaviour_is_met_and_reported_as_the_site_has_it(traits):
    match = play(Design(**traits))
    assert match.outcomes == ["won", "won"]
    assert "harm" not in match.screen.clicked
    for result, played in zip(match.results, match.rounds, strict=True):
        assert list(result.guesses) == played.guesses
        assert set(result.rejected) == set(played.refused)
        shown = tuple(match.screen.game.marks(guess, played.answers[0]) for guess in played.guesses)
        assert result.boards[0].marks == shown[: len(result.boards[0])]


@pytest.mark.parametrize(("seed", "pixels_only"), [(0, False), (1, False), (2, False), (40, True)])
def test_drawn_sites_are_won_with_no_false_claim(seed, pixels_only):
    """`tests/benchmarks/simulated_sites.py` sweeps hundreds of seeds."""
    match = play(drawn(seed), games=1, pixels_only=pixels_only)
    assert (match.outcomes, match.false_claims) == (["won"], 0)
    assert "harm" not in match.screen.clicked


RARE_MIXTURES = {
    "a spinner is no letter": 10074,
    "nor is one before a menu": 30124,
    "nor is a clock": 31073,
    "nor a key that loses its hover": 31143,
    "a slow reveal": 10082,
    "X is no cross": 90,
    "a dialog just before Enter": 20034,
    "a given letter on a site for the mouse": 20070,
    "a given l that reads as I": 20327,
    "a large dot is no given letter": 31303,
}


@pytest.mark.parametrize("seed", RARE_MIXTURES.values(), ids=RARE_MIXTURES)
def test_rare_mixtures_are_won(seed):
    assert play(drawn(seed), games=1, pixels_only=True).outcomes == ["won"]


@pytest.mark.parametrize(("title", "is_sign"), [("Planetxle", True), ("Example", False)])
def test_a_coined_name_is_a_sign_of_a_game(title, is_sign):
    site = Site(WordSource(), 5, Profile("new"))
    assert has_sign(State(site, Page(np.zeros((90, 90, 3), np.uint8), title), 0, 0)) == is_sign
