"""Whole numbers as digits in any base and as 7-bit chunks, for game codes and packed lists."""

from collections.abc import Iterable, Iterator

_MORE = 0x80
_MAX_CHUNKS = 10
"""The most chunks in a number: enough for 64 bits."""


def from_digits(digits: Iterable[int], base: int) -> int:
    """The number that digits spell, the most significant first."""
    number = 0
    for digit in digits:
        number = number * base + digit
    return number


def to_digits(number: int, base: int, count: int) -> list[int]:
    """The reverse of `from_digits`. Raises ValueError if the number needs more digits."""
    digits = [0] * count
    for place in reversed(range(count)):
        number, digits[place] = divmod(number, base)
    if number:
        raise ValueError("a number is too large")
    return digits


def to_chunks(number: int) -> bytes:
    """A number in bytes of seven bits, the lowest first. The top bit says that another follows."""
    chunks = bytearray()
    while number >= _MORE:
        chunks.append(number & 0x7F | _MORE)
        number >>= 7
    return bytes([*chunks, number])


def take_chunks(data: Iterator[int]) -> int:
    """Takes one such number off a stream of bytes. Raises ValueError if it does not end."""
    number = 0
    for place, byte in zip(range(_MAX_CHUNKS), data, strict=False):
        number |= (byte & 0x7F) << 7 * place
        if byte < _MORE:
            return number
    raise ValueError("a number does not end")
