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
from autosolver.errors import InputError
from autosolver.game.words.text import read_text
from autosolver.screen.address import normal_url, site_address

VERSION = 1
_LIMIT_BYTES = 2_000_000
_FILES = ("record", "browser_profile", "allowed", "answers", "exclude")
_NOT_KEPT = ("attach", "watch")


class KeptSite(msgspec.Struct):
    """A site's whole URL, and its options under the names that `autosolver.play` has for them."""

    url: str
    options: dict[str, bool | int | float | str | list[str]] = {}

    def __post_init__(self) -> None:
        self.url, usual = normal_url(self.url), Request()
        for name, value in self.options.items():
            if name not in Request.__struct_fields__ or name == "prepare":
                raise ValueError(f"`play` has no option {name!r}")
            kinds = {bool: bool, tuple: list, int: int, str: str}.get(type(getattr(usual, name)))
            number = {"length": int, "seed": int, "time_limit": int | float}.get(name, str)
            if not isinstance(value, kinds or number):
                raise ValueError(f"the option {name!r} cannot be {value!r}")

    @property
    def has_own_browser(self) -> bool:
        """Whether a browser that fails to start for this site may still start for others."""
        return any(name.startswith(("browser", "screen")) for name in self.options)

    @property
    def flags(self) -> str:
        """The options, as on a command line."""
        request = Request(**self.options)  # type: ignore[arg-type]
        return shlex.join(word for flag in request.flags() for word in flag)

    def __str__(self) -> str:
        return self.url + (self.flags and f" with {self.flags}")


class _SitesFile(msgspec.Struct):
    version: int
    sites: list[KeptSite]


def sites_path() -> Path:
    return storage.config_folder() / "sites.json"


def kept_sites() -> dict[str, KeptSite]:
    """The sites that were added, by their addresses, in the order of their adding."""
    if not os.path.isfile(path := sites_path()):  # noqa: PTH113 - a closed folder has none
        return {}
    with schemas.reading(f"the list of sites {path}"):
        stored = schemas.convert(
            json.loads(read_text(path, "list of sites", _LIMIT_BYTES)), _SitesFile, VERSION
        )
        return {site_address(site.url): site for site in stored.sites}


@contextmanager
def _changing() -> Iterator[dict[str, KeptSite]]:
    """The kept sites, to be changed and then saved, while other commands wait their turn."""
    path = sites_path()
    try:
        with FileLock(path.with_suffix(".lock"), mode=0o600):
            yield (sites := kept_sites())
            stored = msgspec.json.encode(_SitesFile(VERSION, [*sites.values()]))
            storage.write_atomically(path, msgspec.json.format(stored) + b"\n")
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def add_site(url: str, given: Mapping[str, Any]) -> KeptSite | None:
    """Keep a site with some options, and give what that replaces. Files are kept by full path."""
    if unkept := [name for name in _NOT_KEPT if given.get(name)]:
        raise InputError(f"--{unkept[0]} is for one run, and cannot be kept for a site")
    options_of(Request(**given))
    options = {name: _from_any_folder(name, value) for name, value in given.items()}
    site = msgspec.convert(msgspec.to_builtins({"url": url, "options": options}), KeptSite)
    with _changing() as sites:
        former = sites.get(address := site_address(url))
        sites[address] = site
    return former


def _from_any_folder(name: str, value: Any) -> object:
    """An option's value, with any file in it named so that it is found from any folder."""
    if name in _FILES or (name in ("profile", "browser") and Path(value).is_file()):
        return str(Path(value).absolute())
    if name == "strategy":  # as `tree:FILE` or `FILE:function`
        return ":".join(
            str(Path(p).absolute()) if Path(p).is_file() else p for p in value.split(":")
        )
    return list(value) if isinstance(value, tuple) else value


def drop_site(address: str) -> None:
    """Stop keeping a site's options, if it has any."""
    with _changing() as sites:
        sites.pop(address, None)
