"""Word lists packed for a microcontroller. Numbers are little-endian.

    0   4 bytes  `AWPK`
    4   4        CRC-32 of everything after it
    8   1        the version
    9   1        the format: 0 is `fixed`, 1 is `delta`
    10  1        letters in a word
    11  1        bytes of the alphabet
    12  4        the number of words
    16           the alphabet, sorted, in UTF-8; a letter's value is its place. Then the words.

`fixed` words are sorted, five bits a letter, highest bit first, with no gaps, so they can be
bisected in place. Zero bits fill the last byte.

A `delta` word is reversed and read as a number whose base is the alphabet's size. The numbers are
sorted, and each is stored by `digits.to_chunks` as its difference from the last, or from 0.
"""

import itertools
import struct
import zlib
from collections.abc import Collection, Iterator
from typing import NamedTuple

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.words.text import quoted
from autosolver.practice.digits import from_digits, take_chunks, to_chunks, to_digits

MAGIC = b"AWPK"
VERSION = 1
FORMATS = ("fixed", "delta")
"""The formats, whose order is part of the file format."""
MAX_PACKED_BYTES = 20_000_000
MAX_PACKED_WORDS = 1_000_000
MAX_PACKED_LENGTH = 64
FIXED_BITS = 5
"""The bits of a letter in the `fixed` format."""

_HEAD = struct.Struct("<4sIBBBBI")
_CHECKED_FROM = 8
"""The offset from which the checksum covers the bytes."""


class Packed(NamedTuple):
    """A packed list, taken apart but not unpacked."""

    format: str
    length: int
    alphabet: str
    word_count: int
    body: bytes

    @property
    def base(self) -> int:
        return 2**FIXED_BITS if self.format == "fixed" else len(self.alphabet)

    def to_bytes(self) -> bytes:
        letters = self.alphabet.encode()
        fields = VERSION, FORMATS.index(self.format), self.length, len(letters), self.word_count
        checked = _HEAD.pack(MAGIC, 0, *fields)[_CHECKED_FROM:] + letters + self.body
        return MAGIC + struct.pack("<I", zlib.crc32(checked)) + checked


def pack_words(words: Collection[Word], format: str) -> Packed:
    """Packs words of one length, given in any order."""
    words = set(words)
    lengths = sorted({len(word) for word in words})
    if len(lengths) != 1:
        found = ", ".join(map(str, lengths))
        raise InputError(f"the words have {found} letters: choose one length with --length")
    packed = Packed(format, lengths[0], "".join(sorted({*"".join(words)})), len(words), b"")
    if cause := _why_unpackable(packed):
        raise InputError(f"the {format} format cannot hold these words: {cause}")
    digit = {letter: place for place, letter in enumerate(packed.alphabet)}
    spellings = words if format == "fixed" else (word[::-1] for word in words)
    numbers = sorted(from_digits(map(digit.__getitem__, word), packed.base) for word in spellings)
    return packed._replace(body=_body(numbers, packed))


def unpack_words(data: bytes) -> list[Word]:
    """The words in sorted order. Raises ValueError, with the cause, if the data is damaged."""
    packed = _take_apart(data)
    numbers = list(_numbers(packed))
    if any(a >= b for a, b in itertools.pairwise(numbers)) or _body(numbers, packed) != packed.body:
        raise ValueError("its words are out of order, or do not fill it exactly")
    spellings = [to_digits(number, packed.base, packed.length) for number in numbers]
    if max(map(max, spellings)) >= len(packed.alphabet):
        raise ValueError("a letter is outside its alphabet")
    step = 1 if packed.format == "fixed" else -1
    return sorted("".join([packed.alphabet[d] for d in digits[::step]]) for digits in spellings)


def _why_unpackable(packed: Packed) -> str | None:
    """Why the format cannot hold the words, or None. The C code needs each as a 64-bit number."""
    alphabet = packed.alphabet
    if len(alphabet) > packed.base:
        return f"five bits tell 32 letters apart, and they use {len(alphabet)}: {quoted(alphabet)}"
    if len(alphabet.encode()) > 255:
        return f"their {len(alphabet)} different letters take over 255 bytes of UTF-8"
    if not 0 < packed.length <= MAX_PACKED_LENGTH or packed.base**packed.length > 2**64:
        return f"{packed.length} letters of this alphabet do not make a 64-bit number"
    if not 0 < packed.word_count <= MAX_PACKED_WORDS:
        return f"the limit is 1 to {MAX_PACKED_WORDS:,} words"
    return None


def _body(numbers: list[int], packed: Packed) -> bytes:
    if packed.format == "delta":
        return b"".join(to_chunks(b - a) for a, b in itertools.pairwise([0, *numbers]))
    bits = "".join(f"{number:0{FIXED_BITS * packed.length}b}" for number in numbers)
    bits += "0" * (-len(bits) % 8)
    return int(bits, 2).to_bytes(len(bits) // 8)


def _numbers(packed: Packed) -> Iterator[int]:
    if packed.format == "delta":
        data = iter(packed.body)
        return itertools.accumulate(take_chunks(data) for _ in range(packed.word_count))
    width = FIXED_BITS * packed.length
    if len(packed.body) != (width * packed.word_count + 7) // 8:
        raise ValueError("its size does not fit its number of words")
    bits = f"{int.from_bytes(packed.body):0{8 * len(packed.body)}b}"
    return (int(bits[at : at + width], 2) for at in range(0, width * packed.word_count, width))


def _take_apart(data: bytes) -> Packed:
    if not data.startswith(MAGIC):
        raise ValueError("it is not a packed word list")
    if len(data) < _HEAD.size:
        raise ValueError("it is cut short")
    _, checksum, version, format, length, letter_bytes, word_count = _HEAD.unpack_from(data)
    if checksum != zlib.crc32(data[_CHECKED_FROM:]):
        raise ValueError("it fails its checksum, so it is damaged or cut short")
    if version != VERSION or format >= len(FORMATS):
        raise ValueError(f"it is of version {version}, format {format}: a later release wrote it")
    alphabet = data[_HEAD.size :][:letter_bytes].decode(errors="replace")
    if not alphabet or not alphabet.isprintable() or len({*alphabet} - {"\ufffd"}) < len(alphabet):
        raise ValueError("its alphabet is damaged")
    body = data[_HEAD.size + letter_bytes :]
    packed = Packed(FORMATS[format], length, alphabet, word_count, body)
    if cause := _why_unpackable(packed):
        raise ValueError(cause)
    return packed
