"""The sites that were added or played, and what is known of each, in plain words."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from autosolver.api.sites import KeptSite, drop_site, kept_sites, sites_path
from autosolver.bot.memory import knowledge_in, lists_folder, profile_name, site_table
from autosolver.errors import InputError
from autosolver.game.rules import Mode, Rule
from autosolver.game.words.builtin.languages import language_of
from autosolver.vision.colours.distance import hex_of
from autosolver.vision.colours.profile import MEANING_NAMES, Profile, load_profile, profile_path

_RULES = {
    Rule.STANDARD: "as in the original game",
    Rule.NAIVE: "by marking every copy (naive)",
    Rule.AUTO: "by a rule of its own",
}


@dataclass(frozen=True)
class KnownSite:
    """A site with its kept options if it was added, and its profile if it was played."""

    address: str
    kept: KeptSite | None

    @property
    def url(self) -> str:
        return self.kept.url if self.kept else self.address

    @property
    def flags(self) -> str:
        return self.kept.flags if self.kept else ""

    @property
    def _profile_file(self) -> Path:
        return profile_path(profile_name(self.address))

    @property
    def _list_files(self) -> list[Path]:
        return sorted(lists_folder(self.address).glob("*.txt"))

    def to_json(self) -> dict[str, object]:
        return {
            "url": self.url,
            "added": bool(self.kept),
            "options": self.flags,
            "profile": str(self._profile_file) if self._profile_file.exists() else None,
            "lists": [*map(str, self._list_files)],
        }

    def description(self) -> Iterator[str]:
        """A line for each thing that is known, and for each file that holds it."""
        if self.kept:
            yield f"Added, with {self.flags or 'no options'}. That is kept in {sites_path()}"
        for path in self._list_files:
            count = len(path.read_bytes().splitlines())
            yield f"Its own list of {count:,} words is in {path}"
        if self._profile_file.exists():
            yield from _learned(load_profile(str(self._profile_file)))
            yield f"What was learned is in {self._profile_file}"
        else:
            yield "Nothing has been learned of it yet"

    def forget(self) -> None:
        """Delete its options, its profile and its lists."""
        drop_site(self.address)
        try:
            self._profile_file.unlink(missing_ok=True)
            if lists_folder(self.address).exists():
                shutil.rmtree(lists_folder(self.address))
        except OSError as error:
            raise InputError(f"cannot delete {error.filename}: {error.strerror}") from error


def _learned(profile: Profile) -> Iterator[str]:
    table = site_table(profile)
    if table.lang:
        yield f"It was last won in {language_of(table.lang).name} (--lang {table.lang})"
    if table.path:
        yield f"What has led into a game: {'; '.join(table.path)}"
    if table.clicks:
        yield f"You have allowed it to press: {', '.join(table.clicks)}"
    if colours := [f"{MEANING_NAMES[s.mark]} is {hex_of(s.style.shape)}" for s in profile.swatches]:
        yield f"Its tiles: {', '.join(colours)}"
    if reveal_s := table.pace.get("reveal_s"):
        yield f"A row takes {reveal_s} s to be scored"
    for key in table.words:
        if known := knowledge_in(profile, key):
            mode = "" if known.mode == Mode.NORMAL else f", in {known.mode} mode"
            yield (
                f"With {key.split('-')[-1]} letters it marks repeats {_RULES[known.rule]}{mode},"
                f" and has taken {len(known.accepted)} words and refused {len(known.refused)}"
            )


def known_sites() -> list[KnownSite]:
    """Those that were added, in that order, and then those that only have a profile."""
    kept = kept_sites()
    addresses = dict.fromkeys([*kept, *sorted(_played())])
    return [KnownSite(address, kept.get(address)) for address in addresses]


def _played() -> Iterator[str]:
    for path in profile_path("site").parent.glob("site-*.toml"):
        try:
            address = site_table(load_profile(str(path))).address
        except InputError:  # the next game there sets it aside
            continue
        if address and profile_name(address) == path.stem:
            yield address
