"""Games as they are played or replayed: coloured rows for people, a JSON line for programs."""

from autosolver.bot.actions import Click, Target
from autosolver.bot.events import Event, GameOver, Note, PlayedOut, Step, Visit
from autosolver.bot.result import GameResult, Outcome
from autosolver.cli.output import Styled, emit, say, tiles, warn
from autosolver.trace.history import Standing

_HEADLINE_STYLES = {Outcome.WON: "bold green", Outcome.UNCONFIRMED: "bold yellow"}


class Commentary:
    """A subscriber that prints events. Without `emits_games`, no game gets a JSON line."""

    def __init__(self, as_json: bool, names_sites: bool = False, emits_games: bool = True) -> None:
        self._as_json, self._names_sites, self._emits_games = as_json, names_sites, emits_games
        self.standing = Standing()
        self._last_notes: tuple[str, ...] = ()
        self._has_clicked_keys = False

    def __call__(self, event: Event) -> None:
        match event:
            case Step():
                self._tell_of_click(event)
                self._show_verdicts(event)
            case GameOver(game):
                self._game_over(game)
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
            if attempt.is_scored and step.advice:
                line: list[Styled] = []
                for board in step.advice.assessment.boards:
                    if marks := dict(board).get(attempt.word):
                        line += [*tiles(attempt.word, marks), ("  ", "")]
                say(*line, (attempt.reason, "dim"))
            else:
                say((f" {'  '.join(attempt.word)}   {attempt.verdict}", "dim"))

    def _game_over(self, game: GameResult) -> None:
        self.standing.count(game.outcome, len(game.guesses), game.seconds)
        if self._as_json and self._emits_games:
            emit(game.to_json())
        elif game.guesses and not self._as_json:
            self._show(game)
        for note in game.notes:
            if note not in self._last_notes:
                warn(note)
        self._last_notes = game.notes
        if game.outcome == Outcome.FAILED:
            warn(f"{game.url}: " * self._names_sites + game.reason, label="error")
        if game.advice:
            warn(game.advice, label="advice")

    def _show(self, game: GameResult) -> None:
        if game.outcome == Outcome.WON:
            detail = (
                f" in {len(game.guesses)}, {game.seconds:.1f} s. Streak: {self.standing.streak}"
            )
        else:
            detail = "" if game.outcome == Outcome.FAILED else f": {game.reason}"
        headline = game.outcome.capitalize(), _HEADLINE_STYLES.get(game.outcome, "bold red")
        say("\n", headline, detail, f" ({game.url})" * self._names_sites)
        say("\n".join(game.share_grid()), "\n")


class ReplayCommentary(Commentary):
    """The commentary of a replay: with each game's folder and any difference, and no clicks."""

    def __call__(self, event: Event) -> None:
        if isinstance(event, Step):
            self._show_verdicts(event)
            return
        super().__call__(event)
        if isinstance(event, Visit) and not self._as_json:
            say((event.site, "bold"))
        if isinstance(event, GameOver) and (line := event.game.to_json())["difference"]:
            warn(f"{line['folder']}: {line['difference']}", label="differs")
