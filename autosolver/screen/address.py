"""The game's URL: its form, its site, and the parts of it that may be stored."""

import re
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from autosolver.errors import InputError


def normal_url(text: str) -> str:
    """A full http, https or file URL from what a person typed. It can never pass for a flag."""
    text = text.strip()
    if re.search(r"\.html?$", text, re.IGNORECASE) and "://" not in text and Path(text).is_file():
        return Path(text).resolve().as_uri()
    if "://" not in text and re.match(r"[\w\[][\w.\-\[\]]*(:\d+)?([/?#]|$)", text):
        is_local = re.match(r"(localhost|\d+(\.\d+){3})\b", text)
        text = ("http://" if is_local else "https://") + text
    try:
        parts = urlsplit(text)
        is_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError as error:
        raise InputError(f"{text!r} is not a URL: {error}") from error
    if not (is_web or parts.scheme == "file") or not text.isprintable():
        raise InputError(f"{text!r} is not a URL that starts with http://, https:// or file://")
    return text


def site_address(url: str) -> str:
    """A URL's origin and path, without any log-in name, query or fragment."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2].lower()}{parts.path or '/'}"


def login_of(url: str) -> dict[str, str] | None:
    """A URL's log-in, as Playwright's credentials. A page with one in its address cannot fetch."""
    parts = urlsplit(url)
    if parts.username is None:
        return None
    name, password = unquote(parts.username), unquote(parts.password or "")
    origin = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
    return {"username": name, "password": password, "origin": origin}


def without_login(url: str) -> str:
    parts = urlsplit(url)
    return url.replace(parts.netloc, parts.netloc.rpartition("@")[2], 1)


def is_same_site(url: str, other: str) -> bool:
    """Whether two URLs have one registrable domain, as `www.example.org` and `example.org` do."""
    hosts = {urlsplit(each).hostname or "" for each in (url, other)}
    if len(hosts) == 1 or not all(host[-1:].isalpha() for host in hosts):
        return len(hosts) == 1
    return len({_public_suffixes().privatesuffix(host) or host for host in hosts}) == 1


@cache
def _public_suffixes() -> Any:
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList()
