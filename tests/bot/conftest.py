import contextlib
import time
from dataclasses import dataclass, field

import pytest

from autosolver.api import visit
from autosolver.bot.events import GameOver, Note, PlayedOut, Step
from autosolver.bot.options import PlayOptions
from autosolver.game.words.sources import WordSource
from autosolver.practice.server import PracticeServer
from autosolver.screen.browser.options import BrowserOptions
from autosolver.screen.launch import default_kind, open_screen


@dataclass
class Match:
    """What the bot said, beside the page that it played."""

    server: PracticeServer
    results: list = field(default_factory=list)
    clicks: list = field(default_factory=list)
    messages: list = field(default_factory=list)

    def __call__(self, event):
        match event:
            case Step() if event.click:
                self.clicks.append(event.click)
            case GameOver(result):
                self.results.append(result)
            case Note(text):
                self.messages.append(text)
            case PlayedOut():
                self.messages.append(str(event))

    @property
    def outcomes(self):
        return [result.outcome for result in self.results]

    def events(self, kind):
        return [event.detail for event in self.server.events if event.kind == kind]

    def assert_true_to_the_page(self):
        """Every guess, refusal, mark and outcome that was claimed is the page's own."""
        assert len(self.server.games) == len(self.results)
        for game, result in zip(self.server.games, self.results, strict=True):
            assert result.guesses == game.guesses
            assert set(result.rejected) == set(game.rejected)
            marks = tuple(tuple(row.marks for row in board) for board in result.boards)
            if result.outcome == "unconfirmed":
                assert marks == tuple(board[:-1] for board in game.marks)
            else:
                assert (result.outcome, marks) == (game.outcome, game.marks)


@pytest.fixture(scope="module")
def window():
    """One real window for all the tests of a file."""
    with open_screen(default_kind(), "about:blank", BrowserOptions(), "", print) as screen:
        yield screen


@pytest.fixture
def play(window, monkeypatch):
    """Plays the practice clone with these settings, on a port and so with storage of its own."""

    def in_the_window(kind, url, browser, alphabet, tell):
        monkeypatch.setattr(window.tab, "_url", url)
        window.tab.load()
        window.lay_out(alphabet)
        return contextlib.nullcontext(window)

    def play(settings, **options):
        source = options.setdefault("source", WordSource(settings.get("lang", "en")))
        if "screen" not in options:
            monkeypatch.setattr(visit, "open_screen", in_the_window)
        with PracticeServer(source) as server:
            match = Match(server)
            url = server.url(**{"seed": 1, "reveal": 0} | settings)
            with visit.open_session(url, PlayOptions(**options), match) as session:
                session.play()
            time.sleep(0.2)  # the page's last report may be on its way
        if session.site.zooms:
            window.reopen()
        return match

    return play
