"""`autosolver.audit`: how a clone scores repeated letters, from playing it or from stored games."""

import contextlib
import os
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from autosolver.api.read import read
from autosolver.api.request import Request, options_of
from autosolver.api.visit import destinations, open_session, practice_url
from autosolver.bot.events import Event, GameOver, PlayedOut, Step, Subscriber, log, stream
from autosolver.bot.result import GameResult, Outcome
from autosolver.errors import AutosolverError, InputError, MachineError
from autosolver.game.marks import is_win
from autosolver.game.rules import score_standard
from autosolver.model.assessment import Assessment
from autosolver.model.constraints import repeats
from autosolver.model.constraints.repeats import Repeat, Sample, SeenRule
from autosolver.model.repair import at_face_value
from autosolver.storage import IMAGE_SUFFIXES, VIDEO_SUFFIXES
from autosolver.strategy.auditing import auditing
from autosolver.strategy.registry import DEFAULT, load_strategy
from autosolver.trace.events import LOG
from autosolver.trace.recording import load_recording
from autosolver.trace.replay import replay_recording
from autosolver.vision.files.labels import images_in
from autosolver.vision.reading import Status

TIME_LIMIT_S = 165.0


@dataclass(frozen=True)
class Audit:
    """The result of an audit. Its attributes are the fields of `audit --json`."""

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
        return vars(self) | {
            "mismatches": [each._asdict() for each in self.mismatches],
            "evidence": [each._asdict() for each in self.evidence],
        }


def audit(
    url: object = None, *, games: int = 0, time_limit: float = TIME_LIMIT_S, **options: Any
) -> Audit:
    """Play at a URL or on a Playwright page until its rule is known, or the time or games run out.

    It takes `play`'s options for screens, browsers and words. Given screenshots, recordings or
    folders of them in place of a site, it starts no browser.
    """
    return run_audit(url, {"games": games, "time_limit": time_limit, **options}, log)


def run_audit(url: object, given: Mapping[str, Any], subscriber: Subscriber) -> Audit:
    """Audit a site or stored games with the options that were given."""
    request, auditor = Request(**{"games": 0, "time_limit": TIME_LIMIT_S, **given}), _Auditor()
    if not (paths := _stored_games(url)):
        auditor.play(url, request, subscriber)
    for path in paths:
        if path.is_dir():
            auditor(GameOver(replay_recording(load_recording(path), auditor)))
        else:
            auditor.add_picture(path, request)
    return auditor.result()


def _stored_games(given: object) -> list[Path]:
    """The recordings and the pictures that some paths name. A site names none."""
    names: Sequence[Any] = given if isinstance(given, list | tuple) else [given]
    paths = [Path(name) for name in names if _is_stored(name)]
    if 0 < len(paths) < len(names):
        raise InputError("an audit takes either a site, or screenshots and recordings")
    return [game for path in paths for game in (_games_in(path) if path.is_dir() else [path])]


def _is_stored(name: object) -> bool:
    if not isinstance(name, str | os.PathLike) or "://" in (text := os.fspath(name)):
        return False
    return text.lower().endswith((*IMAGE_SUFFIXES, *VIDEO_SUFFIXES)) or os.path.isdir(text)  # noqa: PTH112


def _games_in(folder: Path) -> list[Path]:
    recordings = sorted(path.parent for path in folder.rglob(LOG))
    pictures = [each for each in images_in(folder) if not set(recordings) & set(each.parents)]
    if not (recordings or pictures):
        raise InputError(f"{folder} holds neither a recording nor a screenshot")
    return recordings + pictures


class _Auditor:
    """A subscriber that collects the rows of each game whose answer became known."""

    def __init__(self) -> None:
        self._samples: list[Sample] = []
        self._games, self._trouble = 0, ""
        self._assessment: Assessment | None = None

    def __call__(self, event: Event) -> None:
        match event:
            case Step(advice=advice):
                self._assessment = advice.assessment if advice else None
            case GameOver(game):
                self._games += 1
                self._trouble = game.reason if game.outcome == Outcome.FAILED else ""
                self._samples += _samples(self._assessment, game) if self._assessment else []
            case PlayedOut():
                self._trouble = "the site has no new game"

    def play(self, url: object, request: Request, subscriber: Subscriber) -> None:
        """Play a site, with guesses that show the cases of repeated letters not yet seen."""
        targets, limit_s = destinations(url), request.time_limit or 0
        if len(targets) > 1 or not limit_s > 0:
            raise InputError("an audit takes one site, and a time limit of more than 0 seconds")
        deadline_s = time.monotonic() + limit_s
        chooser = auditing(lambda: repeats.untried(self._samples), load_strategy(DEFAULT))
        options = replace(options_of(request, is_practice=not targets), chooser=chooser)
        with contextlib.ExitStack() as cleanup:
            target = targets[0] if targets else practice_url(cleanup, options)
            try:
                with open_session(target, options, stream(self, subscriber)) as session:
                    session.play(lambda: not repeats.untried(self._samples), deadline_s)
            except (InputError, MachineError):
                raise
            except AutosolverError as error:
                self._trouble = str(error)
        if time.monotonic() >= deadline_s:
            self._trouble = "the time limit was reached"

    def add_picture(self, path: Path, request: Request) -> None:
        """Add the rows of a picture's won boards, or note why there are none."""
        lang, profile = request.lang.replace("auto", "en"), request.profile
        reading = read(
            path, profile=profile, lang=lang, allowed=request.allowed, answers=request.answers
        )
        self._games += 1
        if reading.status != Status.OK:
            self._trouble = f"{path}: {'; '.join(reading.problems) or reading.status}"
            return
        samples = [
            Sample(guess, answer, score_standard(guess, answer), marks)
            for board in reading.boards
            for answer, last in board.scored[-1:]
            for guess, marks in board.scored
            if answer and guess and is_win(last)
        ]
        if odd := next((each for each in samples if not repeats.is_credible(each)), None):
            self._trouble = f"{path} is misread, or wrong on a letter that does not repeat: {odd}"
        elif not samples:
            unwon = f"{path} shows no win, so its answer is not known"
            self._trouble = "; ".join([unwon, *reading.problems])
        else:
            self._samples += samples

    def result(self) -> Audit:
        samples = list(dict.fromkeys(self._samples))
        left = tuple(sorted(repeats.untried(samples), key=list(Repeat).index))
        unseen = f"not seen: {'; '.join(left)}" + (self._trouble and f" ({self._trouble})")
        return Audit(
            repeats.verdict(samples),
            tuple(each for each in samples if each.seen != each.expected),
            tuple(each for each in samples if repeats.repeats_in(each.guess, each.answer)),
            left,
            self._games,
            unseen if left else "",
        )


def _samples(assessment: Assessment, game: GameResult) -> list[Sample]:
    """A game's rows as their colours show them, with no mark repaired by the model.

    There are none if the answer is not known, or if a tile seems misread.
    """
    was_only_fit = assessment.likeliest == (game.guesses[-1:],)
    if not (game.outcome == Outcome.WON or (game.outcome == Outcome.UNCONFIRMED and was_only_fit)):
        return []
    samples = []
    for number, rows in enumerate(game.boards):
        answer = next((row.guess for row in rows if is_win(row.marks)), game.guesses[-1])
        for guess, marks in at_face_value(assessment.case, assessment.explanation.site, number):
            samples.append(Sample(guess, answer, score_standard(guess, answer), marks))
    return samples if all(map(repeats.is_credible, samples)) else []
