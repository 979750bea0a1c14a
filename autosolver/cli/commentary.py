"""Games as they are played or replayed: coloured rows for people, a JSON line for programs."""

from collections import Counter

from rich.text import Text

from autosolver.bot.actions import Click, Target
from autosolver.bot.game import Fate
from autosolver.bot.result import GameResult, Outcome
from autosolver.bot.session import Turn
from autosolver.cli.output import console, emit, tiles, warn
from autosolver.game.marks import squares

_HEADLINE_STYLES = {Outcome.WON: "bold green", Outcome.UNCONFIRMED: "bold yellow"}


class Commentary:
    def __init__(self, as_json: bool) -> None:
        self._as_json, self._console = as_json, console()
        self._outcomes: Counter[Outcome] = Counter()
        self._streak = self._best_streak = self._guesses_in_wins = 0
        self._seconds_in_wins = 0.0
        self._said: set[str] = set()
        self._has_clicked_keys = False

    @property
    def all_won(self) -> bool:
        return set(self._outcomes) <= {Outcome.WON}

    def tell(self, message: str) -> None:
        warn(message)

    def click(self, click: Click) -> None:
        """The keys of an on-screen keyboard are told of once: the words show the rest."""
        if click.on != Target.KEY:
            self.tell(f"clicked {click.name}: {click.reason}")
        elif not self._has_clicked_keys:
            self._has_clicked_keys = True
            self.tell(f"clicking the site's own keys: first {click.keys[0]}, {click.reason}")

    def turn(self, turn: Turn) -> None:
        if self._as_json:
            return
        attempt, advice = turn.attempt, turn.step.advice
        word = attempt.word
        if attempt.fate != Fate.SCORED or not advice:
            self._console.print(Text(f"{''.join(f' {c} ' for c in word)}  {attempt.fate}", "dim"))
            return
        rows = (row for board in advice.assessment.boards for row in board if row.guess == word)
        shown = [tiles(word, row.marks) for row in rows]
        self._console.print(Text("  ").join([*shown, Text(attempt.reason, "dim")]))

    def game(self, result: GameResult, **fields: object) -> None:
        is_won = result.outcome == Outcome.WON
        self._outcomes[result.outcome] += 1
        self._streak = self._streak + 1 if is_won else 0
        self._best_streak = max(self._best_streak, self._streak)
        self._guesses_in_wins += is_won * len(result.guesses)
        self._seconds_in_wins += is_won * result.seconds
        if self._as_json:
            emit({**result.to_json(), **fields})
        elif result.guesses:
            self._show(result)
        for note in result.notes:
            if note not in self._said:
                self.tell(note)
        self._said = set(result.notes)
        if result.outcome == Outcome.FAILED:
            warn(result.reason, label="error")

    def _show(self, result: GameResult) -> None:
        if result.outcome == Outcome.WON:
            detail = f" in {len(result.guesses)}, {result.seconds:.1f} s. Streak: {self._streak}"
        else:
            detail = "" if result.outcome == Outcome.FAILED else f": {result.reason}"
        style = _HEADLINE_STYLES.get(result.outcome, "bold red")
        self._console.print(Text.assemble("\n", (result.outcome.capitalize(), style), detail))
        width = len(result.guesses[0])
        for index in range(max(map(len, result.boards), default=0)):
            rows = (
                squares(b[index].marks) if index < len(b) else "  " * width for b in result.boards
            )
            self._console.print(" ".join(rows).rstrip())
        self._console.print()

    def summarise(self) -> None:
        total, won = self._outcomes.total(), self._outcomes[Outcome.WON]
        if self._as_json or not (won or total > 1):
            return
        others = [f"{n} {name}" for name, n in self._outcomes.items() if name != Outcome.WON]
        line = ", ".join([f"{won} of {total} won", *others])
        if won:
            line += (
                f". A win took {self._guesses_in_wins / won:.2f} guesses"
                f" and {self._seconds_in_wins / won:.1f} s. Best streak: {self._best_streak}"
            )
        self._console.print(Text(line, "bold"))
