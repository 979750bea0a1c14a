"""Packed word lists on disk: the bare bytes, or a C header that holds them with a look-up."""

import re
from pathlib import Path

import jinja2

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.practice.packed.packing import MAGIC, MAX_PACKED_BYTES, Packed, unpack_words
from autosolver.storage import read_limited, write_atomically

_BYTES_A_LINE = 16
_TEXT_PER_BYTE = 6
_ARRAY = re.compile(rb"_data\[\] \w+ = \{([^}]*)\}")


def write_packed(path: Path, packed: Packed, as_header: bool) -> None:
    write_atomically(path, c_header(packed, path.stem) if as_header else packed.to_bytes())


def read_packed(path: Path) -> tuple[list[Word], int]:
    """The words of either kind of file, and the bytes that they take when packed."""
    data = read_limited(path, "packed list", MAX_PACKED_BYTES * _TEXT_PER_BYTE)
    if not data.startswith(MAGIC) and (array := _ARRAY.search(data)):
        data = bytes.fromhex(b"".join(re.findall(rb"0x([0-9a-fA-F]{2})", array[1])).decode())
    try:
        return unpack_words(data), len(data)
    except ValueError as error:
        raise InputError(f"cannot unpack {path}: {error}") from error


def c_header(packed: Packed, name: str) -> str:
    """The list as C source. It holds no word as text, and of `name` only an identifier."""
    data = packed.to_bytes()
    lines = (data[at : at + _BYTES_A_LINE] for at in range(0, len(data), _BYTES_A_LINE))
    source = (Path(__file__).with_name("templates") / "packed.h.jinja").read_text("ascii")
    environment = jinja2.Environment(trim_blocks=True, keep_trailing_newline=True)
    return environment.from_string(source).render(
        name=identifier(name),
        NAME=identifier(name).upper(),
        packed=packed,
        body_at=len(data) - len(packed.body),
        letters_at=len(data) - len(packed.body) - len(packed.alphabet.encode()),
        lines=["".join(f"0x{byte:02x}," for byte in line) for line in lines],
    )


def identifier(name: str) -> str:
    plain = "_".join(re.findall(r"[a-z0-9]+", name.lower()))
    return plain if plain[:1].isalpha() else f"words_{plain}".rstrip("_")
