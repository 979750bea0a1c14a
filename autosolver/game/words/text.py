"""Text as editors, spreadsheets and chat apps leave it: encodings and invisible characters."""

import html
import logging
import re
import unicodedata
from pathlib import Path

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.words.scripts import on_tiles
from autosolver.storage import read_limited

_ESCAPES = {r"\\": "\\", r"\x": r"\u00", r"\n": "\n", r"\r": "", r"\t": "\t"}
_ESCAPES |= {"\\" + quote: quote for quote in "'\"`"}
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m"  # terminal colours
    r"|[\0\x1a\ufeff]"  # padding, DOS end of file, byte-order mark
    r"|[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f]"  # hints for layout
)
_LINE_END = re.compile(r"\r\n|[\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_FENCE = re.compile(r"^(```|~~~)[\w-]*[ \t]*$|```", re.MULTILINE)
_TAG = re.compile(
    r"(?i)(<(?:br|/li|/p|/tr|/div) ?/?>)|</?(?:b|i|u|em|strong|span|code|[ou]l|li|p|div)>"
)
_PLAIN_FORMS = {
    **{code + 0xFEE0: code for code in range(0x21, 0x7F)},  # full-width ASCII
    **dict.fromkeys(map(ord, "\xa0\u2007\u2009\u202f\u3000"), ord(" ")),
    **str.maketrans("ʼ‘’‚“”„−、", "''''\"\"\"-,"),
}


def read_text(path: Path, what: str, limit_bytes: int, encoding: str | None = None) -> str:
    """A text file in any common encoding. `what` names the kind of file in messages."""
    return decode(read_limited(path, what, limit_bytes), f"the {what} {path}", encoding)


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """Bytes as visible, composed text with plain line ends. `name` names them in messages."""
    if not encoding:
        from chardet import EncodingEra, detect

        eras = EncodingEra.MODERN_WEB | EncodingEra.LEGACY_ISO | EncodingEra.LEGACY_MAC
        encoding = detect(data, encoding_era=eras, max_bytes=len(data) or 1)["encoding"]
    if not encoding:
        raise InputError(f"{name} is not text: unpack it, or save it as CSV or text in UTF-8")
    try:
        text = data.decode(encoding)
    except (UnicodeError, LookupError) as error:
        raise InputError(f"{name} cannot be read as {encoding}: save it as UTF-8") from error
    if not encoding.lower().startswith(("ascii", "utf")):
        note("%s was read as %s. If its letters come out wrong, save it as UTF-8", name, encoding)
    return unicodedata.normalize("NFC", _LINE_END.sub("\n", _INVISIBLE.sub("", text)))


def note(message: str, *values: object) -> None:
    """Tell the user how some input was taken."""
    logging.getLogger("autosolver").warning(f"note: {message}", *values)


def unformatted(text: str) -> str:
    """The text less what a web page, chat app or word processor adds. Lines keep their numbers."""
    text = _TAG.sub(lambda tag: " " if tag[1] else "", _FENCE.sub("", _LINE_END.sub("\n", text)))
    text = _INVISIBLE.sub("", html.unescape(text))
    return unicodedata.normalize("NFC", text.translate(_PLAIN_FORMS))


def unescaped(source: str) -> str:
    r"""A program's text with the character for each escape in its strings, such as `\u0430`."""
    if "\\" not in source:
        return source
    for escape, character in _ESCAPES.items():
        source = source.replace(escape, character)
    return source.encode("raw_unicode_escape").decode("raw_unicode_escape", "replace")


def as_word(text: str, is_turkic: bool = False) -> Word:
    """A word in lower case and composed, so that one character is one tile."""
    if text.isascii() and text.isalnum() and not is_turkic:
        return text.lower()
    return on_tiles(_INVISIBLE.sub("", text).translate(_PLAIN_FORMS).strip(), is_turkic)


def quoted(text: str) -> str:
    """The start of a text, fit to be shown in a message."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def fault(line: int, cause: str) -> InputError:
    """The error for a line of a file. 0 stands for a line that is not known."""
    return InputError(f"line {line}: {cause}" if line else cause)
