"""A site's saved profile: what one run learns of it, kept for the next."""

import contextlib
import hashlib
import os
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from autosolver import schemas
from autosolver.bot.events import Event, GameOver, Note
from autosolver.bot.options import PlayOptions
from autosolver.bot.pace import Pace
from autosolver.bot.state import Site
from autosolver.errors import InputError, NewerVersionError
from autosolver.game.words.builtin.languages import ENGLISH, language_of
from autosolver.game.words.site.dictionary import Dictionary
from autosolver.game.words.site.entries import WordList
from autosolver.game.words.site.files import load_lists, save_lists
from autosolver.game.words.sources import WordSource
from autosolver.model.beliefs.clues import Clues
from autosolver.model.beliefs.knowledge import SiteKnowledge
from autosolver.screen.address import site_address
from autosolver.vision.colours.profile import Profile, load_profile, profile_path, save_profile


class SiteTable(Struct):
    """A profile's `[site]` table. A value that makes no sense is learned again."""

    address: str = ""
    lang: str = ""
    """The language of the last game that was won."""
    path: tuple[str, ...] = ()
    """The moves that have led into a game."""
    clicks: tuple[str, ...] = ()
    """The labels that the user has allowed."""
    pace: dict[str, Any] = field(default_factory=dict)
    words: dict[str, Any] = field(default_factory=dict)
    """A table of `SiteKnowledge` for each `words_key`."""


def site_table(profile: Profile) -> SiteTable:
    return schemas.salvage(profile.site, SiteTable)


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


def words_key(source: WordSource, length: int) -> str:
    """The name of what is known of some words. One address may serve several kinds."""
    kind = "site" if source.found else "list" if source.allowed else source.lang.partition("=")[0]
    return f"{kind}-{length}"


def knowledge_in(profile: Profile, key: str) -> SiteKnowledge | None:
    table = site_table(profile).words.get(key)
    return SiteKnowledge.from_table(table) if table else None


def with_knowledge(profile: Profile, key: str, knowledge: SiteKnowledge) -> Profile:
    words = {**site_table(profile).words, key: knowledge.to_table()}
    return replace(profile, site={**profile.site, "words": words})


def site_of(profile: Profile, options: PlayOptions, length: int) -> Site:
    """A site as its profile has it, with what the user asks of this run."""
    stored, source, clues = site_table(profile), options.source, Clues()
    if options.finds_language:
        asked = "" if source.language == ENGLISH else source.language.base
        lang = _known_language(stored.lang) if stored.lang.startswith(asked) else ""
        source, clues = source.in_language(lang or source.lang), Clues(True, asked, lang)
    clicks = tuple(dict.fromkeys([*options.clicks, *stored.clicks]))
    pace = Pace.from_table(stored.pace)
    return Site(source, length, profile, pace, stored.path, clicks, options.steps, clues=clues)


def _known_language(code: str) -> str:
    """A language's code, or nothing if this release does not know it."""
    try:
        return language_of(code).code
    except InputError:
        return ""


def as_profile(site: Site) -> Profile:
    """All that is known of the site now."""
    learned = {"pace": site.pace.to_table(), "path": [*site.path], "clicks": [*site.clicks]}
    lang = {"lang": site.clues.won_in} if site.clues.won_in else {}
    return replace(site.profile, site={**site.profile.site, **learned, **lang})
