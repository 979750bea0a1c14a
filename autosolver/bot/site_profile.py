"""A site's profile: all that is known of the site, in the form that is stored."""

from dataclasses import replace
from typing import Any

from msgspec import Struct, field

from autosolver import schemas
from autosolver.bot.options import PlayOptions
from autosolver.bot.pace import Pace
from autosolver.bot.state import Site
from autosolver.errors import InputError
from autosolver.game.words.builtin.languages import ENGLISH, language_of
from autosolver.game.words.sources import WordSource
from autosolver.model.beliefs.clues import Clues
from autosolver.model.beliefs.knowledge import SiteKnowledge
from autosolver.vision.colours.profile import Profile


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
