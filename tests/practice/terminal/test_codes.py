import hashlib
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autosolver.errors import InputError
from autosolver.game.rules import Mode, Rule
from autosolver.practice.terminal import codes
from autosolver.practice.terminal.codes import code_of, puzzle_of
from autosolver.practice.terminal.pocket import ANSWERS, POCKET, pocket_words
from autosolver.practice.terminal.puzzle import Options, Puzzle

STORED = Path(__file__).parents[3] / "fixtures/formats/game-codes-1.txt"
POCKET_SHA256 = "2bd06b0e42a089a4a2b65f896fca810a4be43b3e5fe020b2c2c4834b83e821c4"
SPANISH = Puzzle(Options("es", Rule.NAIVE, Mode.HARD), "señor", ("salir", "sudor"), streak=4)
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=80)


def played(puzzle, words):
    for word in words:
        if not puzzle.objection(word):
            puzzle = puzzle.after(word)
    return puzzle


@st.composite
def puzzles(draw):
    alphabet = draw(st.sampled_from(["a", "abz", "añz", "ажя", "01+=", "a😀"]))
    length = draw(st.integers(1, 11))
    words = st.text(alphabet, min_size=length, max_size=length)
    options = Options(
        draw(st.sampled_from(["en", "ru"])),
        draw(st.sampled_from([Rule.STANDARD, Rule.NAIVE])),
        draw(st.sampled_from(Mode)),
    )
    puzzle = Puzzle(options, draw(words), streak=draw(st.integers(0, 10**6)))
    return played(puzzle, draw(st.lists(words, max_size=9)))


@st.composite
def pocket_puzzles(draw):
    secret = draw(st.sampled_from(pocket_words()[:ANSWERS]))
    guesses = draw(st.lists(st.sampled_from(pocket_words()), max_size=7))
    return played(Puzzle(POCKET, secret), guesses + [secret] * draw(st.booleans()))


@seeded
@given(puzzles())
def test_a_code_holds_the_whole_game(puzzle):
    assert puzzle_of(code_of(puzzle)) == puzzle


@seeded
@given(pocket_puzzles())
def test_a_pocket_code_is_64_bits_and_lacks_only_a_losing_guess(puzzle):
    code = code_of(puzzle)
    assert int(code, 16) < 2**64
    if puzzle.is_over and not puzzle.is_won:
        puzzle = replace(puzzle, guesses=puzzle.guesses[:5], last_guess_missing=True)
    assert puzzle_of(code) == puzzle
    assert code_of(puzzle) == code


def test_the_layout_of_a_pocket_code():
    words = pocket_words()
    puzzle = Puzzle(POCKET, words[127], (words[2046], words[0], words[127]))
    assert int(code_of(puzzle), 16) == 2047 << 53 | 1 << 42 | 127 << 2 | 1


def test_the_pocket_lists_are_frozen():
    assert len(set(pocket_words())) == 2047
    assert hashlib.sha256(" ".join(pocket_words()).encode()).hexdigest() == POCKET_SHA256


def test_stored_codes_still_open():
    games = [puzzle_of(code) for code in STORED.read_text().split()]
    assert games == [Puzzle(POCKET, "chair", ("crane", "moist")), SPANISH]


def test_case_spaces_and_quotes_do_not_matter():
    code = code_of(SPANISH)
    assert puzzle_of(f" “{code[:9].upper()}\n{code[9:]}” ") == SPANISH


def test_every_mistyped_missing_or_swapped_character_is_noticed():
    code = code_of(SPANISH)
    for at in range(3, len(code)):
        head, tail = code[:at], code[at + 1 :]
        mistakes = {head + other + tail for other in [*"abcdefghijklmnopqrstuvwxyz01234567", ""]}
        mistakes.add(head + tail[:1] + code[at] + tail[1:])
        for mistake in mistakes - {code}:
            with pytest.raises(InputError, match="checksum"):
                puzzle_of(mistake)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("", "a code is 16 hexadecimal digits"),
        ("1" + "0" * 16, "16 hexadecimal digits"),
        ("0000000000000003", "ending does not fit"),
        ("0000000000000002", "ending does not fit"),
        (f"{5 << 42:016x}", "follows an empty slot"),
        (f"{5 << 53 | 5 << 42:016x}", "twice"),
        (f"{1 << 53:016x}", "twice"),
        ("w3-abcd", "version 3"),
        ("w1-" + "a" * 500, "limit"),
        (code_of(Puzzle(Options(), "chair", ("chair", "crane"))), "the game is over"),
        (code_of(Puzzle(Options(mode=Mode.HARD), "chair", ("crane", "moist"))), "must be C"),
        (code_of(Puzzle(Options(), "\x1b[2Ja")), "no letters"),
    ],
)
def test_a_code_of_no_valid_game_is_refused_with_the_cause(code, cause):
    with pytest.raises(InputError, match=cause):
        puzzle_of(code)


def with_checksum(version, body):
    return f"w{version}-" + codes._spell(body + codes._checksum(body))


@settings(seeded, max_examples=200)
@given(
    st.text(max_size=30)
    | st.integers(0, 2**64 - 1).map("{:016x}".format)
    | st.builds(with_checksum, st.integers(1, 2), st.binary(max_size=24))
)
def test_any_text_gives_a_game_or_a_message(code):
    try:
        puzzle = puzzle_of(code)
    except InputError as error:
        assert str(error).isprintable()
    else:
        assert len(puzzle.board) <= 6
        assert all(len(row.guess) == len(puzzle.secret) for row in puzzle.board)


def test_the_stored_code_of_version_2_resumes():
    stored = puzzle_of(STORED.with_name("game-codes-2.txt").read_text())
    assert stored == Puzzle(Options("equations"), "48-32=16", ("9*8-7=65",), streak=2)
