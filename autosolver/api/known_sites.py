"""The sites that were added or played, and what is known of each, in plain words."""

import contextlib
import shutil
from collections.abc import Iterator

from autosolver.api.sites import AddedSite, added_sites, editing_sites, sites_path
from autosolver.bot.memory import lists_folder, profile_name
from autosolver.bot.site_profile import knowledge_in, site_table
from autosolver.errors import InputError, trying_to
from autosolver.game.rules import Mode, Rule
from autosolver.game.words.builtin.languages import language_of
from autosolver.screen.address import normal_url, site_address
from autosolver.vision.colours.distance import hex_of
from autosolver.vision.colours.profile import MEANING_NAMES, Profile, load_profile, profile_path

_RULES = {
    Rule.STANDARD: "as in the original game",
    Rule.NAIVE: "by marking every copy (naive)",
    Rule.AUTO: "by a rule of its own",
}


class KnownSite:
    """A site with its kept options if it was added, and its profile if it was played."""

    def __init__(self, address: str, added: AddedSite | None) -> None:
        self.address, self.added = address, added
        self.url, self.flags = (added.url, added.flags) if added else (address, "")
        self._profile = profile_path(profile_name(address))
        self._lists = sorted(lists_folder(address).glob("*.txt"))

    def to_json(self) -> dict[str, object]:
        return {
            "url": self.url,
            "added": bool(self.added),
            "options": self.flags,
            "profile": str(self._profile) if self._profile.exists() else None,
            "lists": [*map(str, self._lists)],
        }

    def description(self) -> Iterator[str]:
        """A line for each thing that is known, and for each file that holds it."""
        if self.added:
            yield f"Added, with {self.flags or 'no options'}. That is kept in {sites_path()}"
        for path in self._lists:
            yield f"Its own list of {len(path.read_bytes().splitlines()):,} words is in {path}"
        if self._profile.exists():
            yield from _learned(load_profile(str(self._profile)))
            yield f"What was learned is in {self._profile}"
        else:
            yield "Nothing has been learned of it yet"

    def forget(self) -> None:
        """Delete its options, its profile and its lists."""
        with editing_sites() as sites:
            sites.pop(self.address, None)
        with trying_to(f"delete the site's files in {self._profile.parent}"):
            self._profile.unlink(missing_ok=True)
            if lists_folder(self.address).exists():
                shutil.rmtree(lists_folder(self.address))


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
    """The sites that were added, in that order, and then those that only have a profile."""
    added, played = added_sites(), []
    for path in profile_path("site").parent.glob("site-*.toml"):
        with contextlib.suppress(InputError):  # the next game there sets a damaged one aside
            address = site_table(load_profile(str(path))).address
            if address and profile_name(address) == path.stem:
                played.append(address)
    return [KnownSite(each, added.get(each)) for each in dict.fromkeys([*added, *sorted(played)])]


def known_site(url: str) -> KnownSite:
    """The known site that a URL belongs to. Raises InputError if there is none."""
    address = site_address(normal_url(url))
    if site := next((each for each in known_sites() if each.address == address), None):
        return site
    raise InputError(
        f"{address} has been neither added nor played: `autosolver sites` lists those that have"
    )
