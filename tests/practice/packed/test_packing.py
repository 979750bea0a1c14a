import random
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autosolver.errors import InputError
from autosolver.practice.packed.files import identifier, read_packed, write_packed
from autosolver.practice.packed.packing import FORMATS, Packed, pack_words, unpack_words
from tests.lab import support

STORED = Path(__file__).parents[3] / "fixtures/formats"
WORDS = ["crane", "käfig", "moist", "slate"]
RUSSIAN = "абвгдежзийклмнопрстуфхцчшщъыьэюя"
LOOK_UP = """
#include <stdio.h>
#include <string.h>
#include "my list.h"
int main(void) {
    char line[99];
    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\\n")] = 0;
        printf("%d", my_list_contains(line));
    }
    return 0;
}
"""
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=50)
each_format = pytest.mark.parametrize("format", FORMATS)


def english(length, count):
    return random.Random(1).sample(support.english(length).words, count)


def pack(*arguments):
    return support.run("pack", *arguments)


@st.composite
def word_sets(draw):
    alphabet = draw(st.sampled_from(["a", "ab", "abcxyz", RUSSIAN, '"\\*/?€😀']))
    length = draw(st.integers(1, 12))
    return draw(st.sets(st.text(alphabet, min_size=length, max_size=length), min_size=1))


@each_format
@seeded
@given(word_sets())
def test_any_words_come_back(format, words):
    assert unpack_words(pack_words(words, format).to_bytes()) == sorted(words)


def test_sizes():
    fixed = pack_words(english(5, 3579), "fixed")
    assert len(fixed.body) == 11_185
    assert len(fixed.to_bytes()) <= 11_185 + 64
    assert len(pack_words(english(9, 8680), "delta").to_bytes()) < 30_000


def test_the_bodies_are_as_documented():
    assert pack_words(["ca", "ab"], "fixed").body == bytes([0b00000_000, 0b01_00010_0, 0])
    assert pack_words(["aaaaaaab", "baaaaaaa"], "delta").body == bytes([1, 127])
    assert pack_words(["aaaaaaab"], "delta").body == bytes([0x80, 1])


@pytest.mark.parametrize("name", ["packed-fixed-1.bin", "packed-delta-1.bin", "packed-1.h"])
def test_stored_files_still_open(name):
    assert read_packed(STORED / name)[0] == WORDS


@each_format
def test_every_cut_and_every_flipped_bit_is_noticed(format):
    data = pack_words(WORDS, format).to_bytes()
    cuts = [data[:size] for size in range(len(data))]
    flips = [(int.from_bytes(data) ^ 1 << bit).to_bytes(len(data)) for bit in range(8 * len(data))]
    for damaged in [*cuts, *flips, data + b"\0"]:
        with pytest.raises(ValueError, match=r"checksum|cut short|not a packed"):
            unpack_words(damaged)


@settings(seeded, max_examples=200)
@given(
    st.builds(
        Packed,
        st.sampled_from(FORMATS),
        st.integers(0, 3),
        st.text("ab\x1b", max_size=3),
        st.integers(0, 3) | st.just(2**32 - 1),
        st.binary(max_size=4),
    )
)
def test_any_content_under_a_good_checksum_gives_words_or_a_cause(packed):
    try:
        words = unpack_words(packed.to_bytes())
    except ValueError as error:
        assert str(error)
    else:
        assert len(set(words)) == packed.word_count
        assert all(len(word) == packed.length and word.isprintable() for word in words)


@pytest.mark.parametrize(
    ("words", "format", "cause"),
    [
        (["tree", "crane"], "fixed", "4, 5 letters: choose one length"),
        ([*RUSSIAN, "ё"], "fixed", "they use 33"),
        (["a" * 13], "fixed", "64-bit"),
        (["abcdefghijklmnopq"], "delta", "64-bit"),
        ([chr(0x4E00 + n) for n in range(90)], "delta", "255 bytes"),
    ],
)
def test_what_a_format_cannot_hold_is_refused(words, format, cause):
    with pytest.raises(InputError, match=cause):
        pack_words(words, format)


@each_format
@pytest.mark.parametrize(
    "words",
    [english(5, 1200), english(11, 600), ['*/"', "a€😀", "\\\\ж", "??/", "жaa", "aaa"]],
    ids=["five", "eleven", "awkward"],
)
def test_the_c_header_compiles_and_finds_exactly_its_words(tmp_path, words, format):
    listed = set(words[::2])
    write_packed(tmp_path / "my list.h", pack_words(listed, format), as_header=True)
    (tmp_path / "main.c").write_text(LOOK_UP)
    flags = ["-std=c99", "-Wall", "-Wextra", "-Wconversion", "-pedantic", "-Werror"]
    subprocess.run(["cc", *flags, "main.c", "-o", "main"], cwd=tmp_path, check=True, timeout=60)
    asked = [*words, "", words[0][:-1], words[0] + "a", "Z" + words[0][1:]]
    found = subprocess.check_output(
        [tmp_path / "main"], input="\n".join(asked).encode(), timeout=60
    )
    assert found.decode() == "".join(str(int(word in listed)) for word in asked)
    assert read_packed(tmp_path / "my list.h")[0] == sorted(listed)


@pytest.mark.parametrize(
    ("name", "made"), [("5-letter", "words_5_letter"), ("a*/b\n", "a_b"), ("слова", "words")]
)
def test_any_file_name_gives_an_identifier(name, made):
    assert identifier(name) == made


def test_the_command_packs_and_unpacks(tmp_path):
    source, out = tmp_path / "words.txt", tmp_path / "words.bin"
    source.write_text("SLATE, tree, crane, moist, käfig", encoding="utf-8")
    done = pack(source, out, "--format", "delta", "--length", 5, "--json")
    assert done.lines == [{"words": 4, "bytes": out.stat().st_size}]
    assert pack("--unpack", out).out.split() == WORDS


def test_the_command_refuses_bad_input_and_loses_nothing(tmp_path):
    source = tmp_path / "words.txt"
    source.write_text("crane")
    for arguments, cause in [
        ([source], "either LIST and OUT"),
        ([source, source], "the word list itself"),
        (["--unpack", source], "not a packed word list"),
    ]:
        done = pack(*arguments)
        assert (done.code, cause in done.err) == (2, True)
    assert source.read_text() == "crane"
