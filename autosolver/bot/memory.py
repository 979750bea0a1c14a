"""A site's saved profile: what one run learns of it, kept for the next."""

import hashlib
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from urllib.parse import urlsplit

from autosolver.bot.site import Site, table_of
from autosolver.errors import InputError
from autosolver.game.sources import WordSource
from autosolver.model.knowledge import SiteKnowledge
from autosolver.vision.colours.profile import Profile, load_profile, profile_path


def site_address(url: str) -> str:
    """Origin and path. A log-in name, a query and a fragment are no part of it."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2].lower()}{parts.path or '/'}"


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
            for key in table_of(profile.site, "words"):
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
    table = table_of(table_of(profile.site, "words"), key)
    return SiteKnowledge.from_table(table) if table else None


def as_profile(site: Site, knowledge: Mapping[str, SiteKnowledge]) -> Profile:
    """All that is known of the site now."""
    profile = site.colours.profile
    words = {**table_of(profile.site, "words"), **{k: v.to_table() for k, v in knowledge.items()}}
    return replace(profile, site={**profile.site, "pace": site.pace.to_table(), "words": words})
