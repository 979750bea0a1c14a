"""`autosolver label`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from autosolver.cli import options as opt
from autosolver.cli.output import emit, say
from autosolver.errors import InputError


def label(
    folder: Annotated[Path, Argument(metavar="DIR", help="Screenshots, or recordings.")],
    out: Annotated[Path | None, Option(metavar="DIR", help="Where recorded images go.")] = None,
    profile: opt.ProfileName = None,
    lang: opt.Lang = "en",
    allowed: opt.Allowed = None,
    answers: opt.Answers = None,
    as_json: opt.Json = False,
) -> None:
    """Draft labels for screenshots, for `read --check`.

    From recordings, it makes a labelled image of each scored row.

    Example: autosolver label games/ --out shots/
    """
    from autosolver.api.label import label_recording, label_screenshots
    from autosolver.api.read import Reader
    from autosolver.game.words.sources import WordSource
    from autosolver.trace.recording import recorded_games

    games = recorded_games(folder)
    if games and not out:
        raise InputError(f"{folder} holds recordings: say where their images go, with --out DIR")
    if out and not games:
        raise InputError("--out is for recordings: a screenshot's label goes beside it")
    drafts = (
        (draft for game in games for draft in label_recording(game, out))
        if out
        else label_screenshots(folder, Reader(WordSource(lang, allowed, answers), profile))
    )
    counts: Counter[str] = Counter()
    for file, status, note in drafts:
        counts[status] += 1
        if as_json:
            emit({"file": str(file), "status": status, "note": note})
        else:
            say(f"{file}: {status}", note and f" ({note})")
    advice = '. Look at each draft, then set its "draft" to false' * bool(counts["drafted"])
    say(", ".join(f"{n} {name}" for name, n in counts.items()), advice, stderr=as_json)
    raise Exit(int(counts["skipped"] > 0))
