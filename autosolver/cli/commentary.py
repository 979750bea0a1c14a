"""Games as they are played or replayed: coloured rows for people, a JSON line for programs."""

from rich.text import Text

from autosolver.bot.actions import Click, Target
from autosolver.bot.events import Event, GameOver, Note, PlayedOut, Step, Visit
from autosolver.bot.result import GameResult, Outcome
from autosolver.cli.output import console, emit, printable, tiles, warn
from autosolver.trace.history import Standing

_HEADLINE_STYLES = {Outcome.WON: "bold green", Outcome.UNCONFIRMED: "bold yellow"}


class Commentary:
    """The terminal's reader of events. Without `emits_games`, no game gets a JSON line."""

    def __init__(self, as_json: bool, names_sites: bool = False, emits_games: bool = True) -> None:
        self._as_json, self._names_sites, self._emits_games = as_json, names_sites, emits_games
        self._console = console()
        self._standing = Standing("")
        self._said: set[str] = set()
        self._has_clicked_keys = False

    @property
    def all_won(self) -> bool:
        return self._standing.wins == self._standing.games

    def __call__(self, event: Event) -> None:
        match event:
            case Step():
                self._tell_of_click(event)
                self._show_verdicts(event)
            case GameOver(game):
                self._game(game)
            case Note(text):
                warn(text)
            case PlayedOut():
                warn(str(event))

    def _tell_of_click(self, step: Step) -> None:
        """Tell of a click. The site's own keys are told of once, as the words show the rest."""
        action = step.transition.action
        if step.click:
            warn(step.click)
        elif isinstance(action, Click) and action.on == Target.KEY and not self._has_clicked_keys:
            self._has_clicked_keys = True
            warn(f"clicking the site's own keys: first {action.keys[0]}, {action.reason}")

    def _show_verdicts(self, step: Step) -> None:
        for attempt in () if self._as_json else step.verdicts():
            word = attempt.word
            if attempt.is_scored and step.advice:
                rows = (row for board in step.advice.assessment.boards for row in board)
                shown = [tiles(word, row.marks) for row in rows if row.guess == word]
                self._console.print(Text("  ").join([*shown, Text(attempt.reason, "dim")]))
            else:
                self._console.print(
                    Text(f"{''.join(f' {c} ' for c in word)}  {attempt.verdict}", "dim")
                )

    def _game(self, result: GameResult) -> None:
        self._standing.count(result.outcome, len(result.guesses), result.seconds)
        if self._as_json and self._emits_games:
            emit(result.to_json())
        elif result.guesses and not self._as_json:
            self._show(result)
        for note in result.notes:
            if note not in self._said:
                warn(note)
        self._said = set(result.notes)
        if result.outcome == Outcome.FAILED:
            warn(f"{result.url}: " * self._names_sites + result.reason, label="error")
        if result.advice:
            warn(result.advice, label="advice")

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


class ReplayCommentary(Commentary):
    """The same for a replay, with each game's folder and any difference from its recording."""

    def __call__(self, event: Event) -> None:
        if isinstance(event, Step):
            self._show_verdicts(event)
            return
        super().__call__(event)
        if isinstance(event, Visit) and not self._as_json:
            self._console.print(printable(event.site), style="bold")
        if isinstance(event, GameOver) and (line := event.game.to_json())["difference"]:
            warn(f"{line['folder']}: {line['difference']}", label="differs")
