"""`autosolver.audit`: how a clone scores repeated letters, found by playing it."""

import contextlib
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from autosolver.api.audit_files import pictured_samples, stored_games
from autosolver.api.request import Request, options_of
from autosolver.api.visit import open_session, practice_url, targets_of
from autosolver.bot.events import Event, GameOver, PlayedOut, Step, Subscriber, log, stream
from autosolver.bot.result import GameResult, Outcome
from autosolver.errors import AutosolverError, InputError, MachineError
from autosolver.game.marks import is_win
from autosolver.game.rules import score_standard
from autosolver.model.assessment import Assessment
from autosolver.model.constraints.repeats import (
    Repeat,
    Sample,
    SeenRule,
    is_credible,
    repeats_in,
    untried,
    verdict,
)
from autosolver.model.repair import at_face_value
from autosolver.strategy.auditing import auditing
from autosolver.strategy.registry import DEFAULT, load_strategy
from autosolver.trace.recording import load_recording
from autosolver.trace.replay import Replay

TIME_LIMIT_S = 165.0


@dataclass(frozen=True)
class Audit:
    """The attributes are the fields of `audit --json`."""

    rule: SeenRule
    mismatches: tuple[Sample, ...]
    """Rows that the standard rule scores otherwise."""
    evidence: tuple[Sample, ...]
    """Rows that put the rule to the test."""
    untried: tuple[Repeat, ...]
    games: int
    reason: str = ""
    """Why the rule is unknown."""

    def __str__(self) -> str:
        lines = [*map(str, self.mismatches or self.evidence), *filter(None, [self.reason])]
        return "\n".join([f"rule: {self.rule}", *lines])

    def to_json(self) -> dict[str, Any]:
        samples = {
            n: [each._asdict() for each in vars(self)[n]] for n in ("mismatches", "evidence")
        }
        return vars(self) | samples


def audit(
    url: object = None,
    *,
    games: int = 0,
    time_limit: float = TIME_LIMIT_S,
    **options: Any,
) -> Audit:
    """Play at a URL or on a Playwright page until its rule is known, or the time or games run out.

    It takes `play`'s options for screens, browsers and words. Given screenshots, recordings or
    folders of them in place of a site, it starts no browser.
    """
    return audit_site(url, Request(games=games, time_limit=time_limit, **options), log)


def audit_site(url: object, request: Request, read: Subscriber) -> Audit:
    """Audit a site, and tell a reader of each event."""
    if stored := stored_games(url):
        return _audit_stored(stored, asdict(request))
    targets, games, time_limit = targets_of(url), request.games, request.time_limit or 0
    if len(targets) > 1 or games < 0 or not time_limit > 0:
        raise InputError("an audit takes one site, 0 or more games, and more than 0 seconds")
    auditor = _Auditor()
    deadline_s = time.monotonic() + time_limit
    with contextlib.ExitStack() as stack:
        chooser = auditing(lambda: untried(auditor.samples), load_strategy(DEFAULT))
        chosen = replace(options_of(request, not targets), chooser=chooser)
        target = targets[0] if targets else practice_url(stack, chosen)
        try:
            with open_session(target, chosen, stream(auditor, read)) as session:
                session.play(lambda: not untried(auditor.samples), deadline_s)
        except (InputError, MachineError):
            raise
        except AutosolverError as error:
            auditor.trouble = str(error)
    is_late = time.monotonic() >= deadline_s
    return auditor.result("the time limit was reached" if is_late else auditor.trouble)


def _audit_stored(paths: list[Path], options: dict[str, Any]) -> Audit:
    auditor = _Auditor()
    for path in paths:
        if path.is_dir():
            auditor(GameOver(Replay(load_recording(path)).run(auditor)))
        else:
            samples, trouble = pictured_samples(path, options)
            auditor.samples += samples
            auditor.trouble = trouble or auditor.trouble
    return replace(auditor.result(auditor.trouble), games=len(paths))


class _Auditor:
    """Collects the rows of each game whose answer became known, as they were seen."""

    def __init__(self) -> None:
        self.samples: list[Sample] = []
        self.trouble = ""
        self._games = 0
        self._last: Step | None = None

    def __call__(self, event: Event) -> None:
        match event:
            case Step():
                self._last = event
            case GameOver(game):
                self._add(game)
            case PlayedOut():
                self.trouble = "the site has no new game"

    def _add(self, result: GameResult) -> None:
        self._games += 1
        self.trouble = result.reason if result.outcome == Outcome.FAILED else ""
        advice = self._last and self._last.advice
        if advice and (result.outcome == Outcome.WON or _has_hidden_win(advice.assessment, result)):
            samples = list(_samples(advice.assessment, result))
            self.samples += samples if all(map(is_credible, samples)) else []

    def result(self, trouble: str) -> Audit:
        samples = list(dict.fromkeys(self.samples))
        left = tuple(sorted(untried(samples), key=list(Repeat).index))
        unseen = f"not seen: {'; '.join(left)}" + f" ({trouble})" * bool(trouble)
        return Audit(
            verdict(samples),
            tuple(each for each in samples if each.seen != each.expected),
            tuple(each for each in samples if repeats_in(each.guess, each.answer)),
            left,
            self._games,
            unseen if left else "",
        )


def _has_hidden_win(assessment: Assessment, result: GameResult) -> bool:
    """Whether the site ended the game unseen, on the one word that was left."""
    is_unseen = result.outcome == Outcome.UNCONFIRMED
    return is_unseen and assessment.likeliest == (result.guesses[-1:],)


def _samples(assessment: Assessment, result: GameResult) -> Iterator[Sample]:
    """With the marks that the tiles' colours mean, and none that the model has repaired."""
    for number, rows in enumerate(result.boards):
        answer = next((row.guess for row in rows if is_win(row.marks)), result.guesses[-1])
        for guess, marks in at_face_value(assessment.case, assessment.explanation.site, number):
            yield Sample(guess, answer, score_standard(guess, answer), marks)
