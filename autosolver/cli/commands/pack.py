"""`autosolver pack`: word lists for microcontrollers."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from autosolver.cli import options as opt
from autosolver.cli.output import emit, say
from autosolver.errors import InputError


class Format(StrEnum):
    FIXED = "fixed"
    DELTA = "delta"


def pack(
    word_list: Annotated[Path | None, Argument(metavar="LIST", help="The words.")] = None,
    out: Annotated[Path | None, Argument(metavar="OUT", help="The file to write.")] = None,
    format: Annotated[
        Format, Option(help="fixed can be bisected; delta is smaller.")
    ] = Format.FIXED,
    length: opt.Length = None,
    header: Annotated[
        bool, Option("--header", help="Write a C header. An OUT that ends in .h does so too.")
    ] = False,
    unpack: Annotated[
        Path | None, Option("--unpack", metavar="FILE", help="Print the words of a packed file.")
    ] = None,
    as_json: opt.Json = False,
) -> None:
    """Pack a word list for a microcontroller.

    Words of one length go into a binary file, or a C header with a look-up function.

    Example: autosolver pack words.txt words.h --format delta
    """
    from autosolver.game.words.lists.reader import read_word_list
    from autosolver.practice.packed.files import read_packed, write_packed
    from autosolver.practice.packed.packing import pack_words

    if unpack and not word_list:
        listed, size = read_packed(unpack)
        if as_json:
            emit({"words": len(listed), "bytes": size, "list": listed})
        else:
            print("\n".join(listed))
        return
    if unpack or not (word_list and out):
        raise InputError("give either LIST and OUT, or --unpack FILE")
    words = [word for word in read_word_list(word_list) if length in (None, len(word))]
    if not words:
        raise InputError(f"the word list {word_list} has no words of {length} letters")
    if out.exists() and out.samefile(word_list):
        raise InputError(f"{out} is the word list itself: choose another file to write")
    packed = pack_words(words, format.value)
    write_packed(out, packed, header or out.suffix.lower() in (".h", ".hpp"))
    size = len(packed.to_bytes())
    if as_json:
        emit({"words": len(words), "bytes": size})
    else:
        say(f"Packed {len(words):,} words into {size:,} bytes in {out}")
