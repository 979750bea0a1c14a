import codecs
import json
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autosolver.errors import InputError
from autosolver.game.words.lists import reader
from autosolver.game.words.lists.lines import WORD_NAMES
from autosolver.game.words.lists.reader import parse_word_list, read_word_list

WORDS = ["slate", "crane", "moist", "abbey"]
COUNTS = {"slate": 1200.0, "crane": 35.0, "moist": 1500000.0, "abbey": 7.0}
SHAPES = "name,colour,shape\napple,green,round\nlemon,yellow,oval\n"
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)


@pytest.fixture
def read(tmp_path):
    def read_bytes(data):
        path = tmp_path / "words.txt"
        path.write_bytes(data)
        return read_word_list(path)

    return read_bytes


@pytest.mark.parametrize(
    "text",
    [
        "slate\ncrane\nmoist\nabbey",
        "slate,crane,moist,abbey\n",
        "slate, crane,\nmoist, abbey.\n",
        "slate crane  moist\tabbey",
        "slate;crane;moist;abbey;",
        "slate crane\nmoist\nabbey\n",
        "SLATE\r\nCrane\r\n\r\nmoist \r\n abbey\r\nslate\r\n",
        "Slate\ncrane\nmoist\nabbey\n",
        "slate\rcrane\rmoist\rabbey\r",
        "word\nslate\ncrane\nmoist\nabbey\n",
        "words\nslate\ncrane\nmoist\nabbey\n",
        "Guess\nslate\ncrane\nmoist\nabbey\n",
        "answer\nslate\ncrane\nmoist\nabbey\n",
        "Favourites\nslate\ncrane\nmoist\nabbey\n",
        "4\nslate\ncrane\nmoist\nabbey\n",
        "My five letter words\n\nWord\nslate\ncrane\nmoist\nabbey\n",
        "Club Word Book (2021). 1,204 words. No meanings.\n\nSLATE\nCRANE\nMOIST\nABBEY\n",
        "answer,level\nslate,tough\ncrane,basic\nmoist,hairy\nabbey,plain\n",
        "grade,solution\ntough,slate\nbasic,crane\nhairy,moist\nplain,abbey\n",
        "Top 4 openers\nslate\ncrane\nmoist\nabbey\n",
        "Daily words\n===========\nslate crane\nmoist abbey\n",
        "Here is the list:\n```text\nslate\ncrane\nmoist\nabbey\n```\n",
        "Words: slate, crane, moist, abbey",
        "# mine\nslate # good\n// old\ncrane\nmoist\nabbey\n",
        "slate (a rock)\ncrane (bird)\nmoist\nabbey\n",
        "1. slate\n2. crane\n3) moist\n4.abbey\n",
        "- **slate**\n- _crane_\n* `moist`\n• abbey\n",
        '"slate","crane"\n"moist","abbey"\n',
        "“slate”, ‘crane’, «moist», 'abbey'",
        "sep=;\nslate;;\ncrane;;\n;;\nmoist;;\nabbey;;\n",
        ",word\n0,slate\n1,crane\n2,moist\n3,abbey\n",
        "1\tslate\n2\tcrane\n3\tmoist\n4\tabbey\n",
        "2024-01-01,7,slate\n2024-01-02,9,crane\n2024-01-03,3,moist\n2024-01-04,5,abbey\n",
        "word,meaning\nslate,a rock\ncrane,bird\nmoist,damp\nabbey,church\n",
        "<b>slate</b>&nbsp;<br>crane\n\x1b[32mmoist\x1b[0m\nａｂｂｅｙ\0\n\x1a",
        "sla\u00adte\u200b\ncrane\u00a0moist\u2028abbey",
        '["slate", "crane", "moist", "abbey"]',
        '// mine\n[\n  "slate", // good\n  "crane",\n  "MOIST",\n  "abbey",\n]\n',
        "[slate, crane, moist, abbey]",
        "export const WORDS: string[] = ['slate', 'crane', 'moist', 'abbey'];\n",
        '{"title": "Mine", "words": ["slate", "crane", "moist", "abbey"]}',
        '{"s": ["slate"], "c": ["crane"], "m": ["moist"], "a": ["abbey"]}',
        '# OLD = ["older"]\nWORDS = ["slate", "crane", "moist", "abbey"]',
        '# not = ["older"]\nslate\ncrane\nmoist\nabbey\n',
        "export default ['sl\\x61te', 'cr\\u0061ne', 'moist', 'abbey']",
        'const lists = {s: ["slate"], c: ["crane"], m: ["moist"], a: ["abbey"]}',
        "word\tkinds\nslate\t['noun']\ncrane\t['verb']\nmoist\t[]\nabbey\t[]",
        'WORDS = "slate crane moist abbey".split()',
        'word,note\nslate,"a rock\nthat splits"\ncrane,bird\nmoist,damp\nabbey,church\n',
        "# saved 2024-05-06\nslate;1.3.2022\ncrane;2.3.2022\nmoist;3.3.2022\nabbey;4.3.2022",
        "Exported,2024-05-06\n\n3/1/22,slate\n3/2/22,crane\n3/3/22,moist\n3/4/22,abbey\n",
        '{"word": "slate"}\n{"word": "crane"}\n{"word": "moist"}\n{"word": "abbey"}\n',
    ],
)
def test_every_form_of_a_plain_list_reads_as_the_clean_one(read, text):
    assert list(read(text.encode()).items()) == [(word, None) for word in WORDS]


@pytest.mark.parametrize(
    "text",
    [
        "slate,1200\ncrane,35\nmoist,1500000\nabbey,7\n",
        "slate 1,200\ncrane 35\nmoist 1,500,000\nabbey 7\n",
        "slate: 1200\ncrane: 35\nmoist: 1500000\nabbey: 7\n",
        "   1200 slate\n     35 crane\n1500000 moist\n      7 abbey\n",
        "word count\nslate 1200\ncrane 35\nmoist 1.5e6\nabbey 7.0\nslate 1200\n",
        'Word,Count\nslate,"1,200"\ncrane,35\nmoist,"1,500,000"\nabbey,7\nTotal,"1,501,242"\n',
        "Wort;Häufigkeit\nslate;1.200\ncrane;35\nmoist;1.500.000\nabbey;7\n",
        "slate;1 200,0\ncrane;35,0\nmoist;1\u00a0500\u00a0000\nabbey;7\n",
        "Report of 2024,\n,\nthing,times\nslate,1200\ncrane,35\n,\nmoist,1500000\nabbey,7\n",
        "rank\tfreq\tword\tnote\n9\t1200\tslate\tx\n4\t35\tcrane\n1\t1500000\tmoist\n3\t7\tabbey\n",
        "1,slate,1200,noun\n2,crane,35,noun\n3,moist,1500000,noun\n4,abbey,7,noun\n",
        "|word|count|\n|---|--:|\n| slate | 1200 |\n|crane|35|\n|moist|1500000|\n|abbey|7|\n",
        'word,note,count\nslate,,"1,200"\ncrane,"big" bird,35\nmoist,,1500000\nabbey,,7\n',
        "word,date,n\nslate,1.3.2022,1200\ncrane,2.3.2022,35\nmoist,,1500000\nabbey,4.3.2022,7",
        "MINE\nslate,1200,rock\ncrane,35,a bird\nmoist,1500000,not dry\nabbey,7,a church\n",
        json.dumps(COUNTS),
        json.dumps(list(COUNTS.items())),
        json.dumps([{"Word": word, "count": str(count)} for word, count in COUNTS.items()]),
    ],
)
def test_every_form_of_a_table_gives_the_same_counts(read, text):
    assert list(read(text.encode()).items()) == list(COUNTS.items())


@pytest.mark.parametrize(
    "words",
    [
        ["guess", "crane", "abbey"],
        ["count", "guess", "score", "index"],
        ["words", "world", "worry"],
        ["word"],
        ["tree", "crane", "planet", "cat"],
        ["10007", "10009", "10037", "10039"],
        ["12+35=47", "9*8-2=70", "10/5-2=0", "-1+10=09"],
        ["ab12", "1234", "ffff", "00ff"],
        ["al·le", "caçar", "don't", "x-ray"],
        ["слово", "книга", "ёжики"],
        ["false", "total", "null", "none"],
    ],
)
@pytest.mark.parametrize("separator", ["\n", ",", " ", ", "])
def test_words_that_look_like_something_else_are_kept(words, separator):
    assert list(parse_word_list(separator.join(words))) == words


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("name", ["apple", "lemon"]),
        ("Shape", ["round", "oval"]),
        ("2", ["colour", "green", "yellow"]),
    ],
)
def test_a_column_is_picked_by_its_heading_or_number(name, words):
    assert list(parse_word_list(SHAPES, name)) == words


def test_a_title_with_a_comma_is_no_row_of_a_short_list():
    text = "Club Word Book (2021). 1,204 words. No meanings.\n\nAPART\nCRANE"
    assert list(parse_word_list(text)) == ["apart", "crane"]


@pytest.mark.parametrize(
    "form", ["\n".join, ", ".join, json.dumps, lambda words: " ".join(words).replace("'", "’")]
)
def test_a_list_shows_that_the_apostrophe_is_a_letter(form):
    words = ["chaw'", "'argh", "do'ol", "banan"]
    assert list(parse_word_list(form(words))) == words


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("words\nslate\ncrane\n", "line 1, 'words', is taken for a heading"),
        ("crane,lots\nslate,2\nmoist,4\n", "line 1, 'crane,lots', is taken for a heading"),
        ("count\n1200\n35\n70\n9\n", "line 1, 'count', is taken for a heading"),
        ("3\ncrane/S\nit's/X\nslate\n", "left out: 1"),
        ("\n".join([*"abcdefghijk", "한국"]), "left out: 1"),
    ],
)
def test_no_word_is_dropped_without_a_note(text, said, caplog):
    parse_word_list(text)
    assert said in caplog.text


def test_a_list_in_groups_is_one_list_in_any_alphabet():
    groups = {"к": ["книга"], "с": ["слово"]}
    assert list(parse_word_list(json.dumps(groups))) == ["книга", "слово"]


def test_long_lines_of_words_are_no_table():
    line = ",".join(["guess", "index", *WORDS * 20])
    assert list(parse_word_list(f"{line}\n{line}")) == ["guess", "index", *WORDS]


def test_words_of_digits_can_have_counts():
    assert parse_word_list("10007,5\n10009,12\n") == {"10007": 5, "10009": 12}


def test_a_missing_count_loses_no_word():
    words = parse_word_list("slate,\ncrane,3\nmoist,n/a\nabbey,7\ntotal,2\n")
    assert words == {"slate": None, "crane": 3, "moist": None, "abbey": 7, "total": 2}


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "windows"]
)
@pytest.mark.parametrize(
    ("words", "code_page"),
    [(["käfig", "señor", "größe"], "cp1252"), (["слово", "книга", "озеро"], "cp1251")],
)
def test_encodings(read, words, code_page, encoding):
    data = "\r\n".join(words).encode(code_page if encoding == "windows" else encoding)
    assert list(read(data)) == words


def test_composed_and_decomposed_letters_are_the_same_and_are_never_folded():
    text = "käfig\n" + unicodedata.normalize("NFD", "KÄFIG\nperché\nİzmir")
    assert list(parse_word_list(text)) == ["käfig", "perché", "izmir"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "holds no words"),
        (codecs.BOM_UTF8 + b"# nothing\n\n", "holds no words"),
        (b"word,count\n", "holds no words"),
        (b"Entry,Count\n", "holds no words"),
        (b"id,count\n1,20\n2,30\n", "holds no words"),
        (b"id,count\n10007,20\n10009,30\n", "holds no words"),
        (b"1,20\n2,30\n", "holds no words"),
        (SHAPES.encode(), "columns begin 'name', 'colour', 'shape'. Pick .* FILE#HEADING"),
        (b"crane\tbird\nslate\tgrey rock\n", "columns begin 'crane', 'bird'"),
        (b"crane - a bird\nslate - a rock\nmoist - damp\n", "columns begin 'crane', 'a bird'"),
        (b"name,colour\napple,green\nlemon,\npeach,pink\nmango,\n", "columns begin"),
        (b"crane,tough\nslate,basic\nmoist,basic\nabbey,tough\n", "columns begin"),
        (b"2022-03-04 brine\nmoist\n2022-03-05 cloth\n", "line 2: 'moist' has other columns"),
        (b"PK\x03\x04rest", "save it as CSV"),
        (b"{\\rtf1 crane}", "plain text"),
        (b"<!DOCTYPE html>\n<p>crane", "web page"),
        (b"crane\nsl\x01te\nmoist\nabbey\n", "is not text"),
        ("crane\nk\ufffdfig\n".encode(), "line 2: .* has lost a letter"),
        (b"some nice things\ncrane\nslate\nmoist\n", "line 1: .* could be a title or words"),
        (b"crane\nslate\n17\nmoist\nabbey\n", "line 3: '17' is a number among words"),
        (b"crane,1\nslate,-2\n", "line 2: '-2' is not a count"),
        (b"crane,about 9\nslate,2\nmoist,4\n", "line 1: 'about 9' is not a count"),
        (b"ice cream,9\nslate,2\nmoist,4\n", "line 1: 'ice cream' is not one word"),
        (b"crane,1\nslate,lots\nmoist,4\n", "line 2: 'lots' is not a count"),
        (b"crane;987\nslate;1.234\n", "line 2: '1.234' could be a fraction or thousands"),
        (b"crane,5,0.1\nslate,9,0.3\n", "which number is the count"),
        (b"crane,moist,5\nslate,abbey,9\n", "columns begin 'crane', 'moist', '5'"),
        (b"answers,allowed\ncrane,moist\n", "columns begin 'answers', 'allowed'"),
        (b"crane 5\nice cream 9\nslate 2\n", "line 2: .* other columns"),
        (b'["crane",\n"sla', "line 2: it is not valid JSON"),
        (b'{"answers": ["crane"], "others": ["slate"]}', "several lists"),
        (b'["crane", 5]', "'5' is not a word"),
        (b'["\\ud800"]', "not one word"),
        (b"[" * 100_000, "nesting"),
        (b"crane\n" + b"a" * 101, "line 2: .* over the limit of 100 letters"),
        (b"a\n" * 1_000_001, "over the limit of 1,000,000 lines"),
        (b"a," * 3_000_001, "over the limit of 3,000,000 spaces"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_has_no_sure_reading_is_refused_with_the_cause(read, data, cause):
    with pytest.raises(InputError, match=cause) as raised:
        read(data)
    assert "words.txt" in str(raised.value)


def test_a_file_that_is_missing_or_too_big_is_refused(read, tmp_path, monkeypatch):
    with pytest.raises(InputError, match="cannot read the word list"):
        read_word_list(tmp_path / "missing.txt")
    monkeypatch.setattr(reader, "MAX_LIST_BYTES", 10)
    with pytest.raises(InputError, match="over the limit"):
        read(b"crane\nslate\n")


word_lists = st.lists(
    st.text("abcdefñäж", min_size=2, max_size=8).filter(lambda word: word not in WORD_NAMES),
    min_size=1,
    max_size=30,
    unique=True,
)


@seeded
@given(
    word_lists,
    st.sampled_from(["\n", "\r\n", "\r", ",", ", ", " ", ";", "\t", "\n\n", ",\n"]),
    st.sampled_from(["{}", '"{}"', "'{}'", " {} "]),
    st.sampled_from([str.lower, str.upper, str.title]),
    st.sampled_from(["NFC", "NFD"]),
)
def test_any_list_survives_any_way_of_writing_it(words, separator, form, case, normal_form):
    text = separator.join(form.format(case(word)) for word in words)
    assert list(parse_word_list(unicodedata.normalize(normal_form, text))) == words


@seeded
@given(word_lists, st.sampled_from(",;\t |"), st.booleans(), st.randoms(use_true_random=False))
def test_any_table_survives_any_separator(words, separator, has_header, chance):
    counts = {word: chance.randrange(10**6) for word in words}
    rows = [("word", "count")] * has_header + list(counts.items())
    assert parse_word_list("".join(f"{word}{separator}{count}\n" for word, count in rows)) == counts


PIECES = [
    *"\n\n\n,,;\t |:\"'[]{}#-.1²٣",
    "crane",
    "word",
    "count",
    "12",
    "1,234",
    "Title",
    "e9",
    "ж",
]


@settings(seeded, max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.text(max_size=40))
def test_any_text_gives_words_or_a_message(text):
    try:
        words = parse_word_list(text)
    except InputError as error:
        assert str(error)
    else:
        assert all(word and word.isprintable() and " " not in word for word in words)
        assert all(count is None or count >= 0 for count in words.values())
