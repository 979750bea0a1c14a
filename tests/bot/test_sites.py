"""The bot against each kind of site that the practice clone can be. The page is the referee."""

import pytest

import autosolver
from autosolver.game.words.sources import WordSource
from autosolver.practice.server import PracticeServer
from autosolver.screen.base import ScreenKind

pytestmark = pytest.mark.browser

SITES = {
    "flips, and ignores keys meanwhile": {"reveal": 900, "theme": "light", "next": "enter"},
    "naive, in unknown colours": {"rule": "naive", "palette": "violet", "answers": "geese,lolly"},
    "monochrome, growing": {"marking": "mono", "layout": "grow", "next": "reload"},
    "scrolls, adversarial": {"layout": "scroll", "adversarial": True, "palette": "red-correct"},
    "moves, with keys like tiles": {"layout": "move", "keyboard": "tile-sized", "length": 9},
    "four boards": {"boards": 4, "palette": "colour-blind"},
    "start screen and dialogs": {"start": True, "dialog": "help,cookie", "close": "cross"},
    "a late dialog that Esc makes worse": {"dialog": "help", "dialog_delay": 900, "close": "trap"},
    "dialogs with links at any time": {"dialog_rate": 0.6, "close": "button", "link": True},
    "a box that only a button submits": {"input": "box-button", "echo": False, "box_clears": False},
    "a box and no rows": {"input": "box", "echo": False, "rows": 0, "length": 6},
    "mouse only, with alerts": {"input": "mouse", "messages": "alert", "refuse": 0.5},
    "clears refused words": {"refuse": 0.6, "refused": "cleared", "messages": "none"},
    "hard mode, unannounced": {"mode": "hard", "answers": "batch"},
    "a first letter given": {"given": "skipped", "length": 6},
    "a first letter to type over": {"given": "overtyped", "marking": "circle"},
    "half played": {"played": "crane,moist", "typed": "ab", "answers": "plumb,chair"},
    "Russian": {"lang": "ru"},
    "loses quick keys": {"key_gap": 70},
    "drops keys and lags": {"drop": 0.08, "lag": 250},
    "covers the win, and keeps it": {"ending": "covered", "next": "button", "saved": True},
}


@pytest.mark.parametrize("settings", SITES.values(), ids=SITES)
def test_each_kind_of_site_is_won(play, settings):
    games = 2 if "next" in settings else 1
    match = play(settings, games=games)
    assert match.outcomes == ["won"] * games
    match.assert_true_to_the_page()


def test_headless_screen_types_letters_beyond_ascii(play):
    match = play({"lang": "es", "answers": "señor"}, screen=ScreenKind.HEADLESS)
    assert match.outcomes == ["won"]
    match.assert_true_to_the_page()


def test_digits_and_operators(play, tmp_path):
    sums = [
        f"{a}{sign}{b}={eval(f'{a}{sign}{b}')}" for a in range(9) for b in range(9) for sign in "+*"
    ]
    (tmp_path / "sums.txt").write_text("\n".join(line for line in sums if len(line) == 5))
    match = play({"answers": "2*4=8"}, source=WordSource(allowed=tmp_path / "sums.txt"))
    assert match.outcomes == ["won"]
    match.assert_true_to_the_page()


def test_a_miscoloured_tile_is_repaired(play):
    match = play({"miscolour": 1, "rows": 9}, games=2)
    assert len(match.events("miscoloured")) >= 1
    assert match.outcomes == ["won", "won"]
    assert [game.outcome for game in match.server.games] == ["won", "won"]


def test_a_win_that_is_never_drawn_is_not_claimed(play):
    match = play({"ending": "hidden", "messages": "none"})
    assert match.outcomes == ["unconfirmed"]
    match.assert_true_to_the_page()


def test_a_losing_game_is_played_out(play):
    match = play({"rows": 3, "answers": "fuzzy,jazzy", "next": "enter"}, games=2, opener="mimic")
    assert "lost" in match.outcomes
    match.assert_true_to_the_page()


def test_an_old_row_under_an_alert_is_not_taken_for_the_new_one(play):
    settings = {"input": "box", "echo": False, "messages": "alert", "ending": "hidden"}
    match = play(settings)
    (game,), (result,) = match.server.games, match.results
    assert (result.outcome, game.outcome, result.guesses) == ("won", "won", game.guesses)
    assert tuple(row.marks for row in result.boards[0]) == game.marks[0][:-1]


def test_a_daily_site_is_played_once(play):
    match = play({"daily": True}, games=3)
    assert match.outcomes == ["won"]
    assert "nothing new to play" in match.messages[-1]


def test_a_log_in_name_in_the_url_does_not_stop_the_page_from_fetching():
    with PracticeServer(WordSource()) as server:
        url = server.url(seed=1, reveal=0).replace("//", "//me:secret@", 1)
        (result,) = autosolver.play(url, screen="headless")
    assert (result.outcome, "secret" in result.url) == ("won", False)


def test_a_log_in_is_left_alone(play, home):
    match = play({"login": True})
    assert match.outcomes == ["failed"]
    assert "log-in" in match.results[0].reason
    assert not match.events("login")
    assert len(list(home.glob("failures/*/frame-001.png"))) == 1


def test_a_thin_letter_that_is_clicked_into_a_box_is_no_caret(play):
    match = play({"input": "box-button", "echo": False, "answers": "delta"}, opener="delta")
    assert match.outcomes == ["won"]
    match.assert_true_to_the_page()


@pytest.mark.parametrize("settings", [{"lang": "he"}, {"lang": "equations", "keyboard": "none"}])
def test_the_language_is_found_and_its_letters_are_typed(play, settings):
    match = play(settings, source=WordSource(), finds_language=True)
    assert (match.outcomes, match.results[0].lang, match.clicks[1:]) == (
        ["won"],
        settings["lang"],
        [],
    )
    assert f"--lang {settings['lang']}" in " ".join(match.messages)
    match.assert_true_to_the_page()
