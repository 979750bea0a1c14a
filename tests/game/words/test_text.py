import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autosolver.errors import InputError
from autosolver.game.words.text import as_word, decode, quoted


@pytest.mark.parametrize("text", ["KÄFIG", " ka\u0308fig\n", "\ufeffkä\u00adfig", "ｋäｆｉｇ"])
def test_a_word_has_one_character_for_each_tile(text):
    assert as_word(text) == "käfig"


def test_all_line_ends_become_one_kind():
    assert decode(b"a\r\nb\rc\n", "it") == "a\nb\nc\n"


@pytest.mark.parametrize(
    ("text", "encoding", "notes"),
    [
        ("käfig\nseñor\ngröße\n", "cp1252", 1),
        ("слово\nкнига\nозеро\n", "cp1251", 1),
        ("слово\nкнига\nозеро\n", "utf_16_le", 1),
        ("слово\nкнига\nозеро\n", "utf_16", 0),
        ("СЛОВО\nКНИГА\nОЗЕРО\n", "utf_16_be", 1),
        ("crane\n", "utf_8", 0),
        # For each of these, another reading is more like prose.
        ("KÄSIN\nÄÄNTÄ\nSÄHKÖ\nJÄRKI\n", "utf_8", 0),
        ("НАУКЕ\nФЕДОР\nУЧЕТА\nБЕЖАЛ\nРЕДКО\n", "cp1251", 1),
        ("AVOUE\nCARRÉ\nÉTAPE\n", "cp1252", 1),
        ("löydä", "cp1252", 1),
    ],
)
def test_a_list_is_decoded_and_an_encoding_that_was_guessed_is_named(text, encoding, notes, caplog):
    assert decode(text.encode(encoding), "the list") == text
    assert caplog.text.count(f"the list was read as {encoding}.") == len(caplog.records) == notes


def test_a_list_in_terminal_colours_is_utf_8():
    assert decode(b"\x1b[32mcrane\x1b[0m,\x1b[32m12\x1b[0m\n" * 4, "it") == "crane,12\n" * 4


def test_accents_are_composed():
    assert decode("ka\u0308fig".encode(), "it") == "käfig"


def test_quoted_text_is_short_and_cannot_steer_a_terminal():
    shown = quoted("\x1b[2J" + "a" * 500)
    assert shown.isprintable()
    assert len(shown) < 70


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.sampled_from([b"", b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf"]), st.binary(max_size=40))
def test_any_bytes_give_clean_text_or_a_message(mark, data):
    try:
        text = decode(mark + data, "the sample")
    except InputError as error:
        assert "the sample" in str(error)
    else:
        assert not set(text) & set("\0\r\x1b\ufeff")
