"""Profiles: which style means which mark, and what the bot knows of a site. Stored as TOML."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import tomli_w

from autosolver import storage
from autosolver.errors import InputError
from autosolver.game.marks import ABSENT, CORRECT, PRESENT
from autosolver.game.words.text import read_text
from autosolver.vision.boards.tiles import Style
from autosolver.vision.colours.distance import from_hex, hex_of

VERSION = 1
LIMIT_BYTES = 2_000_000
UNSCORED = "-"
"""Stands where a mark would, for a tile that is empty or only typed."""
MEANING_NAMES = {CORRECT: "correct", PRESENT: "present", ABSENT: "absent", UNSCORED: "unscored"}


class Swatch(NamedTuple):
    """A style, and its meaning: `G`, `Y`, `B` or `UNSCORED`."""

    mark: str
    style: Style


@dataclass(frozen=True)
class Profile:
    """`site` is a free table for the bot. `share` is how common a shipped palette is."""

    name: str
    swatches: tuple[Swatch, ...] = ()
    site: Mapping[str, Any] = field(default_factory=dict)
    share: float = 1.0

    def to_toml(self) -> str:
        head: dict[str, Any] = {"version": VERSION, "name": self.name}
        if self.share != 1:
            head["share"] = self.share
        parts = [tomli_w.dumps(head)]
        parts += ["[[swatch]]\n" + tomli_w.dumps(swatch_table(swatch)) for swatch in self.swatches]
        if self.site:
            parts.append(tomli_w.dumps({"site": self.site}))
        return "\n".join(parts)

    @classmethod
    def from_toml(cls, text: str, source: str = "the profile") -> Self:
        """`source` names the text in messages."""
        try:
            table = tomllib.loads(text)
            version = _field(table, "version", int)
            if not 1 <= version <= VERSION:
                raise ValueError(f"it has version {version}, and this release reads {VERSION}")
            share = table.get("share", 1.0)
            if not isinstance(share, int | float) or not 0 < share <= 1:
                raise ValueError("'share' must be above 0 and at most 1")
            swatches = tuple(map(_swatch, _field(table, "swatch", list, [])))
            return cls(_field(table, "name", str), swatches, _field(table, "site", dict, {}), share)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{source} cannot be used: {error}") from error


def _field(table: object, key: str, kind: type, default: object = None) -> Any:
    value = table.get(key, default) if isinstance(table, dict) else None
    if not isinstance(value, kind):
        raise ValueError(f"'{key}' is missing, or is not of type {kind.__name__}")
    return value


def _swatch(table: object) -> Swatch:
    meaning = _field(table, "means", str)
    marks = {name: mark for mark, name in MEANING_NAMES.items()}
    if meaning not in marks:
        raise ValueError(f"'means' is {meaning!r}, not one of {', '.join(marks)}")
    fill = _field(table, "fill", str)
    shape = _field(table, "shape", str, fill)
    ink, outline = _field(table, "ink", str, shape), _field(table, "outline", str, fill)
    return Swatch(marks[meaning], Style(*map(from_hex, (fill, ink, outline, shape))))


def swatch_table(swatch: Swatch) -> dict[str, str]:
    """The meaning, the fill, and those other colours that the tile has."""
    colours = {part: hex_of(colour) for part, colour in swatch.style._asdict().items()}
    implied = {"shape": colours["fill"], "outline": colours["fill"], "ink": colours["shape"]}
    stated = {part: colour for part, colour in colours.items() if colour != implied.get(part)}
    return {"means": MEANING_NAMES[swatch.mark], **stated}


def profile_path(name: str) -> Path:
    """Where the user's profile of this name is kept."""
    if not re.fullmatch(r"\w[\w.-]{0,99}", name):
        raise InputError(f"{name!r} cannot name a profile: use letters, digits, '.', '-' and '_'")
    return storage.config_folder() / "profiles" / f"{name}.toml"


def save_profile(profile: Profile) -> Path:
    path = profile_path(profile.name)
    storage.write_atomically(path, profile.to_toml())
    return path


def load_profile(name: str) -> Profile:
    """By its file, or by the name of one of the user's profiles or of a shipped palette."""
    if name.endswith(".toml") or Path(name).name != name:
        return _read(Path(name))
    if profile_path(name).exists():
        return _read(profile_path(name))
    shipped = {palette.name: palette for palette in shipped_palettes()}
    if name in shipped:
        return shipped[name]
    names = [*sorted(path.stem for path in profile_path(name).parent.glob("*.toml")), *shipped]
    raise InputError(f"there is no profile named {name!r}. There are: {', '.join(names)}")


def _read(path: Path) -> Profile:
    return Profile.from_toml(read_text(path, "profile", LIMIT_BYTES), f"the profile {path}")


@cache
def shipped_palettes() -> tuple[Profile, ...]:
    return tuple(map(_read, sorted(calibration_folder().glob("*.toml"))))


def calibration_folder() -> Path:
    """Inside the package when it is installed from a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[2]
    inside = package / "calibration"
    return inside if inside.is_dir() else package.parent / "calibration"
