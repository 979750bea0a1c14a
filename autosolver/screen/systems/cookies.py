"""X authority files, which hold the cookies that admit a program to a display."""

import contextlib
import os
import socket
import struct
import sys
from collections.abc import Iterator, Mapping

from Xlib import error, xauth

_ANY_HOST = 65535


def cookie_entry(number: str, cookie: bytes) -> bytes:
    """The entry for a display of this machine."""
    host = socket.gethostname().encode()
    return _entry(xauth.FamilyLocal, host, number.encode(), b"MIT-MAGIC-COOKIE-1", cookie)


def explicit_authority(display: str) -> bytes:
    """The user's authority file, with entries for any host or any display made out to this one.

    Log-in managers write such entries, and Python's Xlib matches neither kind. It also raises
    if there is no file, even where the server asks for no cookie.
    """
    entries = []
    with contextlib.suppress(error.XauthError), contextlib.redirect_stdout(sys.stderr):
        entries = xauth.Xauthority().entries
    this_number = display.rpartition(":")[2].partition(".")[0].encode()
    here = xauth.FamilyLocal, socket.gethostname().encode()
    return b"".join(
        _entry(*(here if family == _ANY_HOST else (family, host)), number or this_number, *secret)
        for family, host, number, *secret in reversed(entries)  # Xlib takes the last, xcb the first
    )


@contextlib.contextmanager
def environment_with(variables: Mapping[str, str]) -> Iterator[None]:
    """Set variables for a while. Xlib and xcb take a display's cookie from nowhere else."""
    before = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            del os.environ[name]
        os.environ.update(before)


def _entry(family: int, *fields: bytes) -> bytes:
    counted = (struct.pack(">H", len(field)) + field for field in fields)
    return struct.pack(">H", family) + b"".join(counted)
