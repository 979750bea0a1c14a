"""Games as they are replayed, with the differences from their recordings."""

from pathlib import Path

from autosolver.api.replay import Audience, ReplayResult
from autosolver.bot.result import GameResult
from autosolver.cli.commentary import Commentary
from autosolver.cli.output import printable, warn
from autosolver.errors import InputError


class ReplayCommentary(Commentary, Audience):
    unusable_games = _matching = 0

    def next(self, game: Path) -> None:
        if not self._as_json:
            self._console.print(printable(game), style="bold")

    def unusable(self, error: InputError) -> None:
        warn(str(error), label="error")
        self.unusable_games += 1

    def game(self, result: GameResult) -> None:
        super().game(result)
        assert isinstance(result, ReplayResult)
        self._matching += result.matches
        if result.difference:
            warn(f"{result.folder}: {result.difference}", label="differs")

    def summarise(self) -> None:
        if self._standing.games and not self._as_json:
            total = self._standing.games + self.unusable_games
            self._console.print(
                f"{self._matching} of {total} replayed with no difference", style="bold"
            )
