"""`autosolver pack`: word lists for microcontrollers."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from autosolver.cli import options
from autosolver.cli.output import console, emit
from autosolver.errors import InputError


class Format(StrEnum):
    FIXED = "fixed"
    DELTA = "delta"


def pack(
    word_list: Annotated[Path | None, Argument(metavar="[LIST]", help="The words.")] = None,
    out: Annotated[Path | None, Argument(metavar="[OUT]", help="The file to write.")] = None,
    format: Annotated[
        Format, Option("--format", help="fixed can be bisected; delta is smaller.")
    ] = Format.FIXED,
    length: options.Length = None,
    header: Annotated[
        bool, Option("--header", help="Write a C header. An OUT that ends in .h does so too.")
    ] = False,
    unpack: Annotated[
        Path | None, Option("--unpack", metavar="FILE", help="Print the words of a packed file.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Pack words of one length into a binary file, or a C header with a look-up function.

    Example: autosolver pack words.txt words.h --format delta
    """
    if unpack and not word_list:
        _unpack(unpack, as_json)
    elif word_list and out and not unpack:
        header = header or out.suffix.lower() in (".h", ".hpp")
        _pack(word_list, out, format, length, header, as_json)
    else:
        raise InputError("give either LIST and OUT, or --unpack FILE")


def _pack(
    word_list: Path, out: Path, format: Format, length: int | None, header: bool, as_json: bool
) -> None:
    from autosolver.game.words.lists.reader import read_word_list
    from autosolver.practice.packed.files import write_packed
    from autosolver.practice.packed.packing import pack_words

    words = [word for word in read_word_list(word_list) if length in (None, len(word))]
    if not words:
        raise InputError(f"the word list {word_list} has no words of {length} letters")
    if out.exists() and out.samefile(word_list):
        raise InputError(f"{out} is the word list itself: choose another file to write")
    packed = pack_words(words, format.value)
    write_packed(out, packed, header)
    size = len(packed.to_bytes())
    if as_json:
        emit({"words": len(words), "bytes": size})
    else:
        console().print(f"Packed {len(words):,} words into {size:,} bytes in {out}")


def _unpack(path: Path, as_json: bool) -> None:
    from autosolver.practice.packed.files import read_packed

    words, size = read_packed(path)
    if as_json:
        emit({"words": len(words), "bytes": size, "list": words})
    else:
        print("\n".join(words))
