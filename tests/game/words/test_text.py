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
    ("words", "encoding", "notes"),
    [
        ("käfig señor größe", "cp1252", 1),
        ("AVOUE CARRÉ ÉTAPE", "cp1252", 1),
        ("слово книга озеро ветер земля яблок", "cp1251", 1),
        ("слово книга озеро ветер земля яблок", "koi8_r", 1),
        ("balık kitap kadın çocuk şeker doğru sınıf güneş", "cp1254", 1),
        ("żółty śnieg ksiądz miłość łąka ręka źródło koń", "cp1250", 1),
        ("λόγος κόσμος νερό ήλιος ψωμί σπίτι δρόμος βιβλίο", "cp1253", 1),
        ("שלום ספר ילד מים בית שולחן חלון כיסא", "cp1255", 1),
        ("слово книга озеро", "utf_16_le", 0),
        ("слово книга озеро", "utf_16", 0),
        ("СЛОВО КНИГА ОЗЕРО", "utf_16_be", 0),
        ("crane", "utf_8", 0),
        ("KÄSIN ÄÄNTÄ SÄHKÖ JÄRKI", "utf_8", 0),
    ],
)
def test_a_list_is_decoded_and_a_code_page_is_named(words, encoding, notes, caplog):
    text = words.replace(" ", "\n")
    assert decode(text.encode(encoding), "the list") == text
    assert caplog.text.count("the list was read as") == len(caplog.records) == notes


def test_a_letter_far_into_a_long_file_decides_its_encoding():
    assert decode(b"crane\n" * 50_000 + "käfig".encode(), "it").endswith("käfig")


def test_a_declared_encoding_that_does_not_fit_is_named():
    with pytest.raises(InputError, match="it cannot be read as UTF-8"):
        decode(b"k\xe4fig", "it", "UTF-8")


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
        assert not set(text) & set("\0\r\ufeff")
