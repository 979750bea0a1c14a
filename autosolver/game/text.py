"""Text as editors, spreadsheets and chat apps leave it: encodings and invisible characters."""

import codecs
import re
import unicodedata
from pathlib import Path

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.storage import read_limited

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Soft hyphen, zero-width and direction marks, variation selectors, byte-order mark, DOS end of file.
_INVISIBLE = re.compile("[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff\x1a]")


def read_text(path: Path, what: str, limit_bytes: int) -> str:
    """A text file in any common encoding. `what` names the kind of file in messages."""
    data = read_limited(path, what, limit_bytes)
    encoding = next((name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), "utf-8")
    try:
        return visible(data.decode(encoding))
    except UnicodeDecodeError as error:
        raise InputError(f"the {what} {path} is not text: save it as UTF-8") from error


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def as_word(text: str) -> Word:
    """Lower case and composed, so that one character is one tile."""
    return unicodedata.normalize("NFC", visible(text).strip().lower())
