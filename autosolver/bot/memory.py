"""The files that keep what one run learns of a site for the next."""

import contextlib
import hashlib
import os
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from autosolver.bot.events import Event, GameOver, Note
from autosolver.bot.options import PlayOptions
from autosolver.bot.site_profile import as_profile, knowledge_in, site_of, site_table
from autosolver.bot.state import Site
from autosolver.errors import InputError, NewerVersionError
from autosolver.game.words.site.dictionary import Dictionary
from autosolver.game.words.site.entries import WordList
from autosolver.game.words.site.files import load_lists, save_lists
from autosolver.screen.address import site_address
from autosolver.vision.colours.profile import Profile, load_profile, profile_path, save_profile


def profile_name(url: str) -> str:
    address = site_address(url)
    readable = re.sub(r"[^a-z0-9.]+", "-", address.partition("://")[2].lower()).strip("-.")
    return f"site-{readable[:60]}-{hashlib.sha256(address.encode()).hexdigest()[:8]}"


def lists_folder(url: str) -> Path:
    """Where the word lists that a site was played with are kept."""
    return profile_path(profile_name(url)).with_suffix(".lists")


def recall(url: str, warn: Callable[[str], None]) -> Profile:
    """The saved profile, or an empty one. A damaged file is set aside, and a newer one refused."""
    name = profile_name(url)
    path = profile_path(name)
    try:
        if os.path.isfile(path):  # noqa: PTH113 - in a folder that cannot be read, there is none
            profile = replace(load_profile(str(path)), name=name)
            for key in site_table(profile).words:
                knowledge_in(profile, key)
            return profile
    except NewerVersionError:
        raise
    except InputError as error:
        try:
            kept = f"It is kept as {path.replace(path.with_suffix('.damaged'))}"
        except OSError:
            kept = "It is left as it is"
        warn(f"{error}. {kept}, and the site is learned again")
    return Profile(name, site={"address": site_address(url)})


class Memory:
    """Recalls what earlier runs have learned of a site, and saves what this one learns."""

    def __init__(self, url: str, options: PlayOptions, emit: Callable[[Event], None]) -> None:
        self._url, self._options, self._emit = url, options, emit
        self._remembers = options.learn and "://" in url
        self._lists: tuple[WordList, ...] = ()

    def site(self) -> Site:
        """The site as it is known, with the colours of any profile that the user names."""
        options = self._options
        profile = recall(self._url, self._warn) if self._remembers else Profile("unsaved")
        if options.profile:
            given = load_profile(options.profile)
            profile = replace(profile, swatches=given.swatches, site={**given.site, **profile.site})
        site = site_of(profile, options, options.source.lexicon(options.length).length)
        if self._remembers and options.finds_lists:
            with contextlib.suppress(InputError):  # they are written anew
                self._lists = load_lists(lists_folder(self._url))
        return replace(site, kept_lists=self._lists)

    def __call__(self, event: Event) -> None:
        if self._remembers and isinstance(event, GameOver) and event.site and event.game.guesses:
            try:
                save_profile(as_profile(event.site))
                self._keep(event.site.source.found)
            except InputError as error:
                self._warn(f"{error}: what is learned will not be kept")
                self._remembers = False

    def _keep(self, dictionary: Dictionary | None) -> None:
        """Save the lists that were played with, in place of any others of their length."""
        if not dictionary or set(dictionary.lists) <= set(self._lists):
            return
        others = [words for words in self._lists if len(words[0]) != len(dictionary.words[0])]
        if len(others) < len(self._lists):
            self._emit(Note("the site's word lists have changed since they were last played with"))
        self._lists = (*others, *dictionary.lists)
        save_lists(lists_folder(self._url), dictionary.lists)

    def _warn(self, text: str) -> None:
        self._emit(Note(text, is_warning=True))
