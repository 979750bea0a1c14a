"""Packed word lists on disk: the bare bytes, or a C header that holds them with a look-up."""

import re
from pathlib import Path

import jinja2

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.practice.packed.packing import MAGIC, MAX_PACKED_BYTES, Packed, unpack_words
from autosolver.storage import read_limited, write_atomically

_CHARACTERS_A_BYTE = 6
"""How much larger a C header is than the bytes that it holds."""
_ARRAY = re.compile(rb"_data\[\] \w+ = \{([^}]*)\}")


def write_packed(path: Path, packed: Packed, as_header: bool) -> None:
    write_atomically(path, c_header(packed, path.stem) if as_header else packed.to_bytes())


def read_packed(path: Path) -> tuple[list[Word], int]:
    """The words of either kind of file, and the bytes that they take when packed."""
    data = read_limited(path, "packed list", MAX_PACKED_BYTES * _CHARACTERS_A_BYTE)
    if not data.startswith(MAGIC) and (array := _ARRAY.search(data)):
        data = bytes.fromhex(b"".join(re.findall(rb"0x([0-9a-fA-F]{2})", array[1])).decode())
    try:
        return unpack_words(data), len(data)
    except ValueError as error:
        raise InputError(f"cannot unpack {path}: {error}") from error


def c_header(packed: Packed, name: str) -> str:
    """The list as C source. It holds no word as text, and of `name` only an identifier."""
    source = (Path(__file__).with_name("templates") / "packed.h.jinja").read_text("ascii")
    template = jinja2.Environment(trim_blocks=True, keep_trailing_newline=True).from_string(source)
    return template.render(name=identifier(name), packed=packed, data=packed.to_bytes())


def identifier(name: str) -> str:
    """A file's name as a C identifier."""
    plain = "_".join(re.findall(r"[a-z0-9]+", name.lower()))
    return plain if plain[:1].isalpha() else f"words_{plain}".rstrip("_")
