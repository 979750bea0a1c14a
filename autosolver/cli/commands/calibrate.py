"""`autosolver calibrate`: learn what a site's colours mean, and save that as a profile."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

from typer import Argument, Option

from autosolver.cli import options as opt
from autosolver.cli.output import emit, say, warn
from autosolver.errors import InputError
from autosolver.game.marks import MARKS

if TYPE_CHECKING:
    from autosolver.vision.colours.profile import Profile
    from autosolver.vision.screenshots.learning import Screenshot


def calibrate(
    sources: Annotated[
        list[str], Argument(metavar="URL|IMAGE", help="A site, or screenshots of one.")
    ],
    marks: Annotated[
        list[str] | None,
        Option(
            metavar="ROWS",
            help="Once for each image: its rows, as in BYGBB,GGGGG, with / between boards, "
            "or a share text. Default: the .json label beside it.",
        ),
    ] = None,
    name: Annotated[
        str | None,
        Option("--name", metavar="NAME", help="Default: the host's or the image's name."),
    ] = None,
    replace: Annotated[bool, Option("--replace", help="Replace a profile of that name.")] = False,
    screen: opt.ScreenName = None,
    browser: opt.Browser = None,
    browser_arg: opt.BrowserArguments = None,
    allowed: opt.Allowed = None,
    lang: opt.Lang = "en",
    as_json: opt.Json = False,
) -> None:
    """Learn what a site's colours mean, and save that as a profile.

    It plays the site, or reads screenshots whose marks you give.

    Example: autosolver calibrate shot.png --marks BYGBB,GGGGG --name mine
    """
    from autosolver.vision.colours.profile import profile_path, save_profile
    from autosolver.vision.screenshots.learning import learn_profile

    is_site = any("://" in source for source in sources)
    if is_site and (len(sources) > 1 or marks):
        raise InputError("give one URL, or else screenshots and their marks")
    name = name or _default_name(sources[0])
    if profile_path(name).exists() and not replace:
        raise InputError(f"the profile {name!r} exists: add --replace, or give another --name")
    if is_site:
        from autosolver.api.calibrate import calibrate_site

        launch = {"screen": screen, "browser": browser, "browser_arg": browser_arg or ()}
        profile = calibrate_site(sources[0], name, lang=lang, allowed=allowed, **launch)
    else:
        profile = learn_profile(name, _examples([Path(source) for source in sources], marks))
    _show(profile, save_profile(profile), as_json)


def _default_name(source: str) -> str:
    try:
        stem = (urlsplit(source).hostname or "") if "://" in source else Path(source).stem
    except ValueError as error:
        raise InputError(f"{source!r} is not a URL: {error}") from error
    return re.sub(r"[^\w.]+", "-", stem).strip("-.")[:100] or "site"


def _examples(paths: Sequence[Path], marks: Sequence[str] | None) -> list["Screenshot"]:
    """Each image with its marks: those that were given, or else its label's."""
    from autosolver.game.words.notation import parse_boards
    from autosolver.vision.files.images import load_image
    from autosolver.vision.files.labels import label_path, load_label
    from autosolver.vision.screenshots.learning import Screenshot

    if marks and len(marks) != len(paths):
        raise InputError(f"give --marks once for each image: {len(marks)} for {len(paths)}")
    examples = []
    for index, path in enumerate(paths):
        frame = load_image(path)
        if marks:
            boards = parse_boards(marks[index])
        elif label_path(path).exists():
            boards = load_label(path).boards
        else:
            raise InputError(f"give the marks of {path}, as in --marks BYGBB,GGGGG")
        examples.append(Screenshot(str(path), frame, boards))
    return examples


def _show(profile: "Profile", path: Path, as_json: bool) -> None:
    from autosolver.vision.colours.distance import hex_of
    from autosolver.vision.colours.profile import MEANING_NAMES, swatch_table

    for mark in MARKS:
        if all(swatch.mark != mark for swatch in profile.swatches):
            warn(f"no {MEANING_NAMES[mark]} tile was seen, so its colour will be inferred")
    tables = [swatch_table(swatch) for swatch in profile.swatches]
    if as_json:
        emit({"name": profile.name, "file": str(path), "swatches": tables})
        return
    for swatch, table in zip(profile.swatches, tables, strict=True):
        sample = (" A ", f"bold {hex_of(swatch.style.ink)} on {hex_of(swatch.style.shape)}")
        parts = ", ".join(f"{part} {value}" for part, value in table.items() if part != "means")
        say(sample, f" {table['means']:<9}{parts}")
    say(f"Saved as {path}. Use it with --profile {profile.name}")
