"""Game codes: a whole game as a short text, from which it can go on with no file.

A code is `w`, its version, `-`, and these bytes in base 32. It holds letters, and so outlives
changes to the lexicon. `pocket.py` has the other kind, of 16 hexadecimal digits.

    chunks   ((guesses * 32 + length) * 3 + mode) * 2 + rule
    chunks   the streak
    chunks   the lowest code point among the letters
    chunks   their span: the highest, less the lowest, and one
    chunks   how many characters the language's code has. Version 1 lacks this: it has two
    ASCII    the language's code
    bytes    the secret and the guesses as one big-endian number, whose base is the span
    2 bytes  CRC-16 of all that

Chunks are those of `digits.to_chunks`.
"""

import base64
import binascii
import itertools
import re

from autosolver.errors import InputError
from autosolver.game.rules import Mode, Rule
from autosolver.game.words.text import as_word, quoted
from autosolver.practice.digits import from_digits, take_chunks, to_chunks, to_digits
from autosolver.practice.terminal.pocket import pocket_number, pocket_puzzle
from autosolver.practice.terminal.puzzle import TRIES, Options, Puzzle

VERSION = 2
MAX_CODE_LENGTH = 400
# The order of each is part of the format.
_RULES = (Rule.STANDARD, Rule.NAIVE)
_MODES = (Mode.NORMAL, Mode.HARD, Mode.ULTRA_HARD)
_LENGTHS, _ROW_COUNTS = 32, TRIES + 1
_POCKET_CODE = re.compile(r"(?:0x)?([0-9a-f]+)")
_LETTER_CODE = re.compile(r"w(\d{1,4})-(.*)")


def code_of(puzzle: Puzzle) -> str:
    """The code from which a game can go on."""
    if puzzle.options.pocket:
        return f"{pocket_number(puzzle):016x}"
    body = _body(puzzle)
    return f"w{VERSION}-{_spell(body + _checksum(body))}"


def puzzle_of(code: str) -> Puzzle:
    """The game in a code. Letter case, spaces and quotes around it do not matter."""
    text = "".join(as_word(code).split()).strip("\"'`.").replace("–", "-")
    try:
        if len(text) > MAX_CODE_LENGTH:
            raise ValueError(f"it is over the limit of {MAX_CODE_LENGTH} characters")
        if match := _POCKET_CODE.fullmatch(text):
            if len(match[1]) > 16:
                raise ValueError("a pocket code has 16 hexadecimal digits")
            return pocket_puzzle(int(match[1], 16))
        if not (match := _LETTER_CODE.fullmatch(text)):
            raise ValueError("a code is 16 hexadecimal digits, or starts with w1- or w2-")
        if not 1 <= int(match[1]) <= VERSION:
            raise ValueError(f"it is of version {match[1]}, and this release reads up to {VERSION}")
        return _parse_body(_checked_body(match[2]), int(match[1]))
    except ValueError as error:
        raise InputError(f"{quoted(code)} is not a valid game code: {error}") from error


def _spell(data: bytes) -> str:
    return base64.b32encode(data).decode().rstrip("=").lower()


def _checksum(body: bytes) -> bytes:
    return binascii.crc_hqx(body, 0xFFFF).to_bytes(2)


def _checked_body(text: str) -> bytes:
    try:
        data = base64.b32decode(text.upper() + "=" * (-len(text) % 8))
    except ValueError:
        data = b""
    if _spell(data) != text or data[-2:] != _checksum(data[:-2]):
        raise ValueError("it fails its checksum, so a character is wrong or missing")
    return data[:-2]


def _body(puzzle: Puzzle) -> bytes:
    options, points = puzzle.options, [*map(ord, "".join([puzzle.secret, *puzzle.guesses]))]
    shape = len(puzzle.guesses) * _LENGTHS + len(puzzle.secret)
    shape = (shape * len(_MODES) + _MODES.index(options.mode)) * len(_RULES)
    lowest, span = min(points), max(points) - min(points) + 1
    numbers = (shape + _RULES.index(options.rule), puzzle.streak, lowest, span, len(options.lang))
    letters = from_digits((point - lowest for point in points), span)
    head = b"".join(map(to_chunks, numbers)) + options.lang.encode("ascii")
    return head + letters.to_bytes((letters.bit_length() + 7) // 8)


def _parse_body(body: bytes, version: int) -> Puzzle:
    data = iter(body)
    shape, streak, lowest, span = [take_chunks(data) for _ in range(4)]
    count = 2 if version == 1 else min(take_chunks(data), len(body))
    lang = bytes(itertools.islice(data, count)).decode("ascii", "replace")
    shape, rule = divmod(shape, len(_RULES))
    shape, mode = divmod(shape, len(_MODES))
    rows, length = divmod(shape, _LENGTHS)
    if not (length and span and rows < _ROW_COUNTS and lowest + span <= 0x110000):
        raise ValueError("it describes no possible board")
    digits = to_digits(int.from_bytes(bytes(data)), span, (rows + 1) * length)
    letters = "".join(chr(lowest + digit) for digit in digits)
    if not (letters + lang).isprintable() or " " in letters:
        raise ValueError("it holds characters that are no letters")
    secret, *guesses = (letters[at : at + length] for at in range(0, len(letters), length))
    puzzle = Puzzle(Options(lang, _RULES[rule], _MODES[mode]), secret, streak=streak)
    for guess in guesses:
        if objection := puzzle.objection(guess):
            raise ValueError(f"{guess!r} could not have been played: {objection}")
        puzzle = puzzle.after(guess)
    return puzzle
