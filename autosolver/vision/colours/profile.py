"""Profiles: which style means which mark, and what the bot knows of a site. Stored as TOML."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self

import tomli_w
from msgspec import Meta, Struct

from autosolver import schemas, storage
from autosolver.errors import InputError
from autosolver.game.marks import ABSENT, CORRECT, PRESENT
from autosolver.game.words.text import read_text
from autosolver.vision.colours.distance import from_hex, hex_of
from autosolver.vision.colours.styles import Style

VERSION = 1
LIMIT_BYTES = 2_000_000
UNSCORED = "-"
"""Stands where a mark would, for a tile that is empty or only typed."""
MEANING_NAMES = {CORRECT: "correct", PRESENT: "present", ABSENT: "absent", UNSCORED: "unscored"}


class Swatch(NamedTuple):
    """A style, and its meaning: `G`, `Y`, `B` or `UNSCORED`."""

    mark: str
    style: Style


class _SwatchTable(Struct):
    """A stored swatch. Shape and outline default to the fill, and ink to the shape."""

    means: Literal["correct", "present", "absent", "unscored"]
    fill: str
    ink: str | None = None
    outline: str | None = None
    shape: str | None = None

    def swatch(self) -> Swatch:
        mark = next(mark for mark, name in MEANING_NAMES.items() if name == self.means)
        shape = self.shape or self.fill
        colours = self.fill, self.ink or shape, self.outline or self.fill, shape
        return Swatch(mark, Style(*map(from_hex, colours)))


class _ProfileFile(Struct):
    version: int
    name: str
    share: Annotated[float, Meta(gt=0, le=1)] = 1.0
    swatch: tuple[_SwatchTable, ...] = ()
    site: dict[str, Any] | None = None


@dataclass(frozen=True)
class Profile:
    """A named set of swatches.

    `site` holds what the bot has learned of a site. A shipped palette has a `share` of all sites.
    """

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
        """Parse a profile. `source` names the text in messages."""
        with schemas.reading(source):
            file = schemas.convert(tomllib.loads(text), _ProfileFile, VERSION)
            swatches = tuple(table.swatch() for table in file.swatch)
        return cls(file.name, swatches, file.site or {}, file.share)


def swatch_table(swatch: Swatch) -> dict[str, str]:
    """A swatch as it is stored, without the colours that have their default."""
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
    """Load a profile by its file, or by its name among the user's or the shipped ones."""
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
    """The common ways to colour tiles, from `calibration/`."""
    return tuple(map(_read, sorted(calibration_folder().glob("*.toml"))))


def calibration_folder() -> Path:
    """The folder of palettes and phrases: in the package from a wheel, beside it in a checkout."""
    package = Path(__file__).parents[2]
    inside = package / "calibration"
    return inside if inside.is_dir() else package.parent / "calibration"
