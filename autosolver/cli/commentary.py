"""Games as they are played or replayed: coloured rows for people, a JSON line for programs."""

from typing import TYPE_CHECKING

from rich.text import Text

from autosolver.api.listener import Listener
from autosolver.bot.actions import Click, Target
from autosolver.bot.result import GameResult, Outcome
from autosolver.cli.output import console, emit, printable, tiles, warn
from autosolver.trace.history import Standing

if TYPE_CHECKING:
    from autosolver.bot.session import Turn

_HEADLINE_STYLES = {Outcome.WON: "bold green", Outcome.UNCONFIRMED: "bold yellow"}


class Commentary(Listener):
    def __init__(self, as_json: bool, names_sites: bool = False) -> None:
        self._as_json, self._names_sites, self._console = as_json, names_sites, console()
        self._standing = Standing("")
        self._said: set[str] = set()
        self._has_clicked_keys = False

    @property
    def all_won(self) -> bool:
        return self._standing.wins == self._standing.games

    def tell(self, message: str) -> None:
        warn(message)

    warn = tell

    def click(self, click: Click) -> None:
        """The keys of an on-screen keyboard are told of once: the words show the rest."""
        if click.on != Target.KEY:
            self.tell(f"clicked {click.name}: {click.reason}")
        elif not self._has_clicked_keys:
            self._has_clicked_keys = True
            self.tell(f"clicking the site's own keys: first {click.keys[0]}, {click.reason}")

    def turn(self, turn: "Turn") -> None:
        if self._as_json:
            return
        attempt, advice = turn.attempt, turn.step.advice
        word = attempt.word
        if not (attempt.is_scored and advice):
            self._console.print(Text(f"{''.join(f' {c} ' for c in word)}  {attempt.fate}", "dim"))
            return
        rows = (row for board in advice.assessment.boards for row in board if row.guess == word)
        shown = [tiles(word, row.marks) for row in rows]
        self._console.print(Text("  ").join([*shown, Text(attempt.reason, "dim")]))

    def game(self, result: GameResult) -> None:
        self._standing.count(result.outcome, len(result.guesses), result.seconds)
        if self._as_json:
            emit(result.to_json())
        elif result.guesses:
            self._show(result)
        for note in result.notes:
            if note not in self._said:
                self.tell(note)
        self._said = set(result.notes)
        if result.outcome == Outcome.FAILED:
            warn(f"{result.url}: " * self._names_sites + result.reason, label="error")

    def _show(self, result: GameResult) -> None:
        if result.outcome == Outcome.WON:
            streak = self._standing.streak
            detail = f" in {len(result.guesses)}, {result.seconds:.1f} s. Streak: {streak}"
        else:
            detail = "" if result.outcome == Outcome.FAILED else f": {result.reason}"
        style = _HEADLINE_STYLES.get(result.outcome, "bold red")
        detail += f" ({result.url})" * self._names_sites
        headline = result.outcome.capitalize(), style
        self._console.print(Text.assemble("\n", headline, printable(detail)))
        self._console.print("\n".join(result.share_grid()), end="\n\n")

    def summarise(self) -> None:
        if not self._as_json and (self._standing.wins or self._standing.games > 1):
            self._console.print(Text(str(self._standing), "bold"))


class Notes(Commentary):
    """For a command whose own JSON line is all that standard output may hold."""

    def game(self, result: GameResult) -> None:
        if result.outcome == Outcome.FAILED:
            warn(result.reason, label="error")
