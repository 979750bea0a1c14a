"""Text as editors, spreadsheets and chat apps leave it: encodings and invisible characters."""

import html
import logging
import math
import re
import unicodedata
from pathlib import Path

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.words.scripts import on_tiles
from autosolver.storage import read_limited

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251"]
_OTHER_FORMATS = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a workbook, document or archive: save it as CSV or text",
    (b"{\\rtf", b"%PDF-"): "a formatted document: save it as plain text",
    (b"\x1f\x8b", b"\xfd7zXZ\x00", b"BZh91AY"): "compressed: unpack it first",
    (b"\x89PNG", b"\xff\xd8\xff"): "an image, not text",
}
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m"  # terminal colours
    r"|[\0\x1a\ufeff]"  # padding, DOS end of file, byte-order mark
    r"|[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f]"  # hints for layout
)
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x1b\x7f]")
_MIXED_SCRIPTS = re.compile(r"[a-z][\u0400-\u04ff]|[\u0400-\u04ff][a-z]", re.IGNORECASE)
_LINE_END = re.compile(r"\r\n|[\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_FENCE = re.compile(r"^(```|~~~)[\w-]*[ \t]*$|```", re.MULTILINE)
_LINE_TAG = re.compile(r"<(br|/li|/p|/tr|/div) ?/?>", re.IGNORECASE)
_INLINE_TAG = re.compile(r"</?(b|i|u|em|strong|span|code|li|ul|ol|p|div)>", re.IGNORECASE)
_ENTITY = re.compile(r"&(#\d{2,6}|#x[\da-fA-F]{2,5}|nbsp|amp|quot|\w(uml|acute|grave|tilde));")
_PLAIN_FORMS = {
    **{code + 0xFEE0: code for code in range(0x21, 0x7F)},  # full-width ASCII
    **dict.fromkeys(map(ord, "\xa0\u2007\u2009\u202f\u3000"), ord(" ")),
    **str.maketrans("‘’‚“”„−、", "'''\"\"\"-,"),
}


def read_text(path: Path, what: str, limit_bytes: int, encoding: str | None = None) -> str:
    """A text file in any common encoding. `what` names the kind of file in messages."""
    return decode(read_limited(path, what, limit_bytes), f"the {what} {path}", encoding)


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """Visible, composed text with plain line ends. `name` names the bytes in messages."""
    import charset_normalizer

    for signatures, kind in _OTHER_FORMATS.items():
        if data.startswith(signatures):
            raise InputError(f"{name} is {kind}")
    among = ["utf_8", encoding] if encoding else _ENCODINGS
    readings = charset_normalizer.from_bytes(data, cp_isolation=among, threshold=math.inf)
    best = max(readings, key=lambda each: _merit(str(each), each.encoding), default=None)
    if best is None:
        raise InputError(f"{name} is not text in a known encoding: save it as UTF-8")
    if not (best.encoding == "utf_8" or best.bom):
        note = "note: %s was read as %s. If its letters come out wrong, save it as UTF-8"
        logging.getLogger("autosolver").warning(note, name, best.encoding)
    text = unicodedata.normalize("NFC", _LINE_END.sub("\n", visible(str(best))))
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise InputError(f"{name} is not text: line {line} holds the control code {control[0]!r}")
    return text


def _merit(text: str, encoding: str) -> tuple[bool, int, bool]:
    """What counts before charset-normalizer's own order, which is by likeness to prose.

    That order alone takes some Finnish lists in UTF-8 for a code page, some short Russian ones in a
    code page for one line of UTF-16, and some short French ones for partly Cyrillic.
    """
    is_utf_8 = encoding == "utf_8" and not _CONTROL.search(visible(text))
    return is_utf_8, text.count("\n"), not _MIXED_SCRIPTS.search(text)


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def unformatted(text: str) -> str:
    """The text less what a web page, chat app or word processor adds. Lines keep their numbers."""
    text = _LINE_END.sub("\n", text)
    text = _INLINE_TAG.sub("", _LINE_TAG.sub(" ", _FENCE.sub("", text)))
    text = visible(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text))
    return unicodedata.normalize("NFC", text.translate(_PLAIN_FORMS))


def as_word(text: str, is_turkic: bool = False) -> Word:
    """A word in lower case and composed, so that one character is one tile."""
    if text.isascii() and text.isalnum() and not is_turkic:
        return text.lower()
    return on_tiles(visible(text).translate(_PLAIN_FORMS).strip(), is_turkic)


def quoted(text: str) -> str:
    """The start of a text, fit to be shown in a message."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def fault(line: int, cause: str) -> InputError:
    """The error for a line of a file. 0 stands for a line that is not known."""
    return InputError(f"line {line}: {cause}" if line else cause)
