"""Where the user's files are kept, and how files are read and written safely."""

import os
import secrets
import tempfile
from pathlib import Path

import platformdirs

from autosolver.errors import InputError, trying_to

IMAGE_SUFFIXES = (
    ".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".avif", ".heic",
)  # fmt: skip
VIDEO_SUFFIXES = (".mp4", ".webm", ".mov", ".mkv")


def config_folder() -> Path:
    """The folder for profiles and added sites."""
    return _home() or platformdirs.user_config_path("autosolver", appauthor=False)


def data_folder() -> Path:
    """The folder for the history, and for recordings of games that were not won."""
    return _home() or platformdirs.user_data_path("autosolver", appauthor=False)


def cache_folder() -> Path:
    """The folder for anything that can be made again."""
    home = _home()
    return home / "cache" if home else platformdirs.user_cache_path("autosolver", appauthor=False)


def _home() -> Path | None:
    home = os.environ.get("AUTOSOLVER_HOME")
    return Path(home) if home else None


def private_folder(folder: Path) -> Path:
    """Make a folder, if there is none, that only this user can open."""
    folder.mkdir(0o700, parents=True, exist_ok=True)
    return folder


def require_writable(folder: Path) -> None:
    """Make a folder if there is none, and raise InputError unless a file can be written in it."""
    with trying_to(f"write in {folder}"):
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()


def read_limited(path: Path, what: str, limit_bytes: int) -> bytes:
    """Read a file of at most so many bytes. `what` names the kind of file in any message."""
    with trying_to(f"read the {what} {path}"), path.open("rb") as file:
        data = file.read(limit_bytes + 1)
    if len(data) > limit_bytes:
        raise InputError(f"the {what} {path} is over the limit of {limit_bytes / 1e6:g} MB")
    return data


def write_atomically(path: Path, content: str | bytes) -> None:
    """Write a file so that a reader, or a crash, finds the old content or the new, never a part.

    In the program's own folders, only this user can read it.
    """
    data = content.encode() if isinstance(content, str) else content
    with trying_to(f"write {path}"):
        if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
            path.write_bytes(data)
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        is_own = any(target.is_relative_to(f.resolve()) for f in (config_folder(), data_folder()))
        draft = target.with_name(f".{secrets.token_hex(6)}.part")
        try:
            draft.touch(0o600 if is_own else 0o666)
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
