"""A site's saved profile: what one run learns of it, kept for the next."""

import hashlib
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from msgspec import Struct, field

from autosolver import schemas
from autosolver.bot.language.clues import Clues
from autosolver.bot.pace import Pace
from autosolver.bot.state import Site
from autosolver.errors import InputError
from autosolver.game.words.builtin.languages import ENGLISH, language_of
from autosolver.game.words.sources import WordSource
from autosolver.model.beliefs.knowledge import SiteKnowledge
from autosolver.screen.address import site_address
from autosolver.vision.colours.profile import Profile, load_profile, profile_path


class _SiteTable(Struct):
    """A profile's `[site]` table. A value that makes no sense is learned again."""

    lang: str = ""
    """Of the last game that was won."""
    recoveries: tuple[str, ...] = ()
    """Those that have helped."""
    clicks: tuple[str, ...] = ()
    """The labels that the user has allowed."""
    pace: dict[str, Any] = field(default_factory=dict)
    words: dict[str, Any] = field(default_factory=dict)
    """A table of `SiteKnowledge` for each `words_key`."""


def _stored(profile: Profile) -> _SiteTable:
    return schemas.salvage(profile.site, _SiteTable)


def profile_name(url: str) -> str:
    address = site_address(url)
    readable = re.sub(r"[^a-z0-9.]+", "-", address.partition("://")[2].lower()).strip("-.")
    return f"site-{readable[:60]}-{hashlib.sha256(address.encode()).hexdigest()[:8]}"


def recall(url: str, tell: Callable[[str], None]) -> Profile:
    """The saved profile, or an empty one. A damaged file is set aside and learned again."""
    name = profile_name(url)
    path = profile_path(name)
    try:
        if path.exists():
            profile = replace(load_profile(str(path)), name=name)
            for key in _stored(profile).words:
                knowledge_in(profile, key)
            return profile
    except InputError as error:
        spare = path.with_suffix(".damaged")
        path.replace(spare)
        tell(f"{error}. It is kept as {spare}, and the site is learned again")
    return Profile(name, site={"address": site_address(url)})


def words_key(source: WordSource, length: int) -> str:
    """One address may serve several lengths and languages, each with words of its own."""
    return f"{'list' if source.allowed else source.lang}-{length}"


def knowledge_in(profile: Profile, key: str) -> SiteKnowledge | None:
    table = _stored(profile).words.get(key)
    return SiteKnowledge.from_table(table) if table else None


def with_knowledge(profile: Profile, key: str, knowledge: SiteKnowledge) -> Profile:
    words = {**_stored(profile).words, key: knowledge.to_table()}
    return replace(profile, site={**profile.site, "words": words})


def site_of(
    profile: Profile,
    source: WordSource,
    length: int,
    clicks: Sequence[str] = (),
    finds_language: bool = False,
) -> Site:
    stored = _stored(profile)
    allowed = tuple(dict.fromkeys([*clicks, *stored.clicks]))
    site = Site(source, length, profile, Pace.from_table(stored.pace), stored.recoveries, allowed)
    if not finds_language:
        return site
    asked = "" if source.language == ENGLISH else source.language.base
    lang = _known_language(stored.lang) if stored.lang.startswith(asked) else ""
    return replace(site, source=source.in_language(lang or source.lang), clues=Clues(asked, lang))


def _known_language(code: str) -> str:
    """One that this release does not know is found again."""
    try:
        return language_of(code).code
    except InputError:
        return ""


def as_profile(site: Site) -> Profile:
    """All that is known of the site now."""
    learned = {"pace": site.pace.to_table(), "recoveries": [*site.helped], "clicks": [*site.clicks]}
    lang = {"lang": site.clues.won_in} if site.clues and site.clues.won_in else {}
    return replace(site.profile, site={**site.profile.site, **learned, **lang})
