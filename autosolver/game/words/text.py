"""Text as editors, spreadsheets and chat apps leave it: encodings and invisible characters."""

import codecs
import html
import re
import unicodedata
from pathlib import Path

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.words.scripts import on_tiles
from autosolver.storage import read_limited

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_FORMATS = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a workbook, document or archive: save it as CSV or text",
    (b"{\\rtf", b"%PDF-"): "a formatted document: save it as plain text",
    (b"\x1f\x8b", b"\xfd7zXZ\x00", b"BZh91AY"): "compressed: unpack it first",
    (b"\x89PNG", b"\xff\xd8\xff"): "an image, not text",
}
_WESTERN = set("àáâãäåçèéêëìíîïñòóôõöùúûüÿßœ")
_RUSSIAN = set("абвгдеёжзийклмнопрстуфхцчшщъыьэюя")
_TYPOGRAPHY = set("\xa0\xad·«»‘’“”„–—…•€£©°№")

_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m"  # terminal colours
    r"|[\0\x1a\ufeff]"  # padding, DOS end of file, byte-order mark
    r"|[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f]"  # hints for layout
)
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x1b\x7f]")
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
    """Visible text with plain line ends. `name` says in messages where the bytes came from."""
    for signatures, kind in _OTHER_FORMATS.items():
        if data.startswith(signatures):
            raise InputError(f"{name} is {kind}")
    try:
        text = data.decode(encoding or _unicode_encoding(data))
    except UnicodeDecodeError as error:
        text = _windows_text(data)
        if not text:
            line = data.count(b"\n", 0, error.start) + 1
            raise InputError(
                f"{name} is not text in a known encoding (line {line}): save it as UTF-8"
            ) from error
    text = _LINE_END.sub("\n", visible(text))
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise InputError(f"{name} is not text: line {line} holds the control code {control[0]!r}")
    return text


def _unicode_encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by every second byte being small: the number of an alphabet.
    for encoding, high_bytes in (("utf-16-le", data[1:400:2]), ("utf-16-be", data[:400:2])):
        if high_bytes and sum(byte < 9 for byte in high_bytes) > 0.9 * len(high_bytes):
            return encoding
    return "utf-8"


def _windows_text(data: bytes) -> str:
    """Windows saves in a code page that the file does not name. Empty unless one clearly fits."""
    beyond_ascii = data.translate(None, bytes(range(128)))
    sample = data[:100_000]
    if len(re.findall(rb"[\xc0-\xff]{3}", sample)) * 10 > len(re.findall(rb"[A-Za-z]", sample)):
        letters = beyond_ascii.decode("cp1251", "replace").lower()
        has_vowels = sum(map(letters.count, "аеиоу")) > len(letters) / 4
        encoding, fits = "cp1251", has_vowels and set(letters) <= _RUSSIAN | _TYPOGRAPHY
    else:
        letters = beyond_ascii.decode("cp1252", "replace").lower()
        encoding, fits = "cp1252", set(letters) <= _WESTERN | _TYPOGRAPHY
    return data.decode(encoding) if fits and not _holds_utf8(data) else ""


def _holds_utf8(data: bytes) -> bool:
    """Whether a Latin letter in UTF-8 is there too, as when two files were joined."""
    return bool(re.search(rb"\xc3[\x80-\xbf]", data)) and not re.search(rb"[\xe0-\xff]{3}", data)


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def unformatted(text: str) -> str:
    """Without what a web page, a chat app or a word processor adds. Lines keep their numbers."""
    text = _LINE_END.sub("\n", text)
    text = _INLINE_TAG.sub("", _LINE_TAG.sub(" ", _FENCE.sub("", text)))
    text = visible(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text))
    return unicodedata.normalize("NFC", text.translate(_PLAIN_FORMS))


def as_word(text: str, is_turkic: bool = False) -> Word:
    """Lower case and composed, so that one character is one tile."""
    if text.isascii() and text.isalnum() and not is_turkic:
        return text.lower()
    return on_tiles(visible(text).translate(_PLAIN_FORMS).strip(), is_turkic)


def quoted(text: str) -> str:
    """The start of a text, fit to be shown in a message."""
    return repr(text if len(text) <= 60 else text[:57] + "...")
