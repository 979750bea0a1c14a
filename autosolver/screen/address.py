"""The game's URL: its form, and whether anything answers there."""

import re
import socket
import urllib.request
from pathlib import Path
from urllib.parse import urlsplit

from autosolver.errors import InputError

_CONNECT_S = 8.0
_ROUTING_FLAGS = ("--proxy-", "--host-rules", "--host-resolver-rules")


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


def unreachable_because(url: str, browser_arguments: tuple[str, ...] = ()) -> str | None:
    """Why the URL cannot be opened, if that is certain. It connects, and requests nothing."""
    parts = urlsplit(url)
    if parts.scheme == "file":
        path = Path(urllib.request.url2pathname(parts.path))
        return None if path.exists() else f"there is no file {path}"
    host = parts.hostname or ""
    is_rerouted = any(argument.startswith(_ROUTING_FLAGS) for argument in browser_arguments)
    is_proxied = parts.scheme in urllib.request.getproxies()
    if host not in ("127.0.0.1", "localhost", "::1") and (is_rerouted or is_proxied):
        return None  # the browser takes another way there, which a connection from here would not
    port = parts.port or (443 if parts.scheme == "https" else 80)
    try:
        socket.create_connection((host, port), _CONNECT_S).close()
    except (socket.gaierror, UnicodeError):
        return f"the name {host} is not known"
    except OSError as error:
        return f"nothing answers at {host}:{port} ({error.strerror or 'timed out'})"
    return None


def site_address(url: str) -> str:
    """Origin and path. A log-in name, a query and a fragment are no part of it."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2].lower()}{parts.path or '/'}"


def without_login(url: str) -> str:
    parts = urlsplit(url)
    return url.replace(parts.netloc, parts.netloc.rpartition("@")[2], 1)
