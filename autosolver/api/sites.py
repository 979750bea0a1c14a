"""The sites that a user has added, each with the options of `play` that it keeps."""

import json
import os
import shlex
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from filelock import FileLock

from autosolver import schemas, storage
from autosolver.api.request import Request, options_of
from autosolver.errors import trying_to
from autosolver.game.words.text import read_text
from autosolver.screen.address import normal_url, site_address

VERSION = 1
_LIMIT_BYTES = 2_000_000
_FILES = ("record", "browser_profile", "allowed", "answers", "exclude")


class AddedSite(msgspec.Struct):
    """A site's whole URL, and its kept options."""

    url: str
    options: Request = msgspec.field(default_factory=Request)

    def __post_init__(self) -> None:
        self.url = normal_url(self.url)

    @property
    def flags(self) -> str:
        """The options, as on a command line."""
        return shlex.join(word for flag in self.options.flags() for word in flag)

    def __str__(self) -> str:
        return self.url + (self.flags and f" with {self.flags}")


class _SitesFile(msgspec.Struct):
    version: int
    sites: list[AddedSite]


def sites_path() -> Path:
    return storage.config_folder() / "sites.json"


def added_sites() -> dict[str, AddedSite]:
    """The sites that were added, by their addresses, in the order of their adding."""
    if not os.path.isfile(path := sites_path()):  # noqa: PTH113 - a closed folder has none
        return {}
    text = read_text(path, "list of sites", _LIMIT_BYTES)
    with schemas.reading(f"the list of sites {path}"):
        stored = schemas.convert(json.loads(text), _SitesFile, VERSION)
    return {site_address(site.url): site for site in stored.sites}


@contextmanager
def editing_sites() -> Iterator[dict[str, AddedSite]]:
    """The added sites, to be changed and then saved, while other commands wait their turn."""
    path = sites_path()
    with trying_to(f"write {path}"), FileLock(path.with_suffix(".lock"), mode=0o600):
        yield (sites := added_sites())
        stored = msgspec.json.encode(_SitesFile(VERSION, [*sites.values()]))
        storage.write_atomically(path, msgspec.json.format(stored) + b"\n")


def add_site(url: str, given: Mapping[str, Any]) -> AddedSite | None:
    """Keep a site with some options, and give the entry that this replaces, if any."""
    site = AddedSite(url, Request(**{name: _absolute(name, given[name]) for name in given}))
    options_of(site.options)
    with editing_sites() as sites:
        former = sites.get(address := site_address(site.url))
        sites[address] = site
    return former


def _absolute(name: str, value: Any) -> Any:
    """An option's value, with any file in it named so that it is found from any folder."""
    if name in _FILES:
        return str(Path(value).absolute())
    if name in ("profile", "browser", "strategy"):  # a name or a file, or as in `tree:FILE`
        parts = value.split(":") if name == "strategy" else [value]
        return ":".join(str(Path(p).absolute()) if Path(p).is_file() else p for p in parts)
    return value
