"""Finding word lists in what a page loads."""

import json
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autosolver.game.words.site import search
from autosolver.game.words.site.search import FoundLists
from tests.lab.support import english

LIKELIEST = english().with_likeliest(2400)
WORDS = [LIKELIEST.words[at] for at in LIKELIEST.answers]
ANSWERS, OTHERS = WORDS[::12], WORDS[5::6]
SCRIPT = "text/javascript"
CODE = 'function f(e){return e.a?"left":{b:[1,2],c:/"/.test(e)}};'


def found(*bodies, media_type=SCRIPT):
    bodies = [body.encode() if isinstance(body, str) else body for body in bodies]
    return set(FoundLists().with_responses((body, media_type) for body in bodies).lists)


def as_found(*lists):
    return {tuple(sorted(words)) for words in lists}


def array(words, form='"{}"', between=","):
    return "[" + between.join(map(form.format, words)) + "]"


def by_letter(words):
    return json.dumps({c: [word for word in words if word[0] == c] for c in {w[0] for w in words}})


def wrapped(words, width=8):
    return [" ".join(words[at : at + width]) for at in range(0, len(words), width)]


def binary(data):
    return b"\0asm\1\0\0\0\x41\x20\x6a\x10#" + data + b"\0\0\x95\x10\0"


TEXT_FORMS = {
    "minified": lambda w: f"{CODE}var a={array(w)},b=2;{CODE}",
    "single quotes": lambda w: f"const words = {array(w, chr(39) + '{}' + chr(39), ', ')};",
    "backticks": lambda w: f"e={array(w, '`{}`')}",
    "comments": lambda w: array(w, between=', // not "never"\n /* nor "maybe" */ '),
    "capitals": lambda w: json.dumps([word.title() for word in w], indent=2),
    "JSON in a string": lambda w: f"JSON.parse({json.dumps(array(w))})",
    "an attribute": lambda w: f'<div data-words="{array(w, "&quot;{}&quot;")}"></div>',
    "inline": lambda w: f"<p>Guess the word</p><script>let w={array(w)}</script>",
    "records": lambda w: json.dumps([{"word": x, "hint": "a b", "tags": {"n": [1]}} for x in w]),
    "bare records": lambda w: "x=" + array(w, '{{id:1,w:"{}",ok:!0}}'),
    "lines of records": lambda w: "\n".join(json.dumps({"word": word}) for word in w),
    "pairs": lambda w: json.dumps([[word, 12] for word in w]),
    "keys": lambda w: json.dumps(dict.fromkeys(w, 1)),
    "bare keys": lambda w: "x={" + ",".join(f"{word}:!0" for word in w) + "}",
    "keys of records": lambda w: json.dumps({word: {"rank": 1} for word in w}),
    "values": lambda w: json.dumps({f"day {at}": word for at, word in enumerate(w)}),
    "lines": lambda w: "\ufeff# My own words\r\n" + "\r\n".join(w),
    "a table": lambda w: "".join(f"{word},12,a kind of thing\n" for word in w),
    "counts": lambda w: "".join(f"{word} 12\n" for word in w),
    "spaces": lambda w: f'{CODE}a="{" ".join(w)}".split(" ");',
    "escaped spaces": lambda w: "a='" + r"\x20".join(w) + "';",
    "escaped lines": lambda w: "a=" + json.dumps("\n".join(w)),
    "dots": lambda w: f"a=`{'.'.join(w)}`.split(`.`)",
    "added strings": lambda w: 'a="' + ' " +\n "'.join(wrapped(w)) + '"',
    "an array of lines": lambda w: json.dumps(wrapped(w)),
    "no separator": lambda w: f'a="{"".join(w)}";',
}
BINARY_FORMS = {
    "clinging text": lambda w: binary(f"an exception{chr(10).join(w)}src/main.rs".encode()),
    "C strings": lambda w: binary("\0".join(w).encode()),
    "UTF-16": lambda w: binary(b"".join(b"\x0b" + x.encode("utf-16-le") + b"\0" for x in w)),
    "no separator": lambda w: binary("".join(w).encode()),
}
FORMS = [*TEXT_FORMS.values(), *BINARY_FORMS.values()]


@pytest.mark.parametrize("form", FORMS, ids=[*TEXT_FORMS, *BINARY_FORMS])
def test_a_list_is_found_whole_in_any_form_and_order(form):
    for seed in range(3):
        assert found(form(random.Random(seed).sample(ANSWERS, len(ANSWERS)))) == as_found(ANSWERS)


def test_words_with_no_separator_are_cut_rightly_where_other_text_clings():
    (words,) = found(binary(f"err{''.join(WORDS)}s".encode()))
    assert words == tuple(WORDS)


@pytest.mark.parametrize(
    "form",
    [
        "a={},b={}".format,
        "[{},{}]".format,
        '{{"today":"zebra","answers":{},"allowed":{}}}'.format,
    ],
)
def test_answers_are_kept_apart_from_the_list_beside_them(form):
    assert found(form(array(ANSWERS), array(OTHERS))) == as_found(ANSWERS, OTHERS)


def test_long_strings_in_an_array_are_lists_of_their_own():
    names = [f"get_{at}" for at in range(30)]
    assert found(array([*names, " ".join(ANSWERS), " ".join(OTHERS)])) == as_found(ANSWERS, OTHERS)


def test_a_list_in_parts_by_first_letter_is_one():
    assert tuple(WORDS) in found(by_letter(WORDS))
    files = ["\n".join(word for word in WORDS if word[0] == letter) for letter in "abc"]
    assert found(*files) == as_found(word for word in WORDS if word < "d")


def test_odd_entries_do_not_split_a_list():
    odd = ["Mr. Mime", "ho-oh", "", "Nidoran♀", "a", "Type: Null"]
    names = [*ANSWERS[:50], *odd, "Farfetch'd", "Bulbasaur", *ANSWERS[50:]]
    for form in (
        json.dumps,
        "\n".join,
        lambda w: repr(w).replace('"Farfetch\'d"', r"'Farfetch\'d'"),
    ):
        (words,) = found(form(names))
        assert set(words) - {"type", "null"} == {*ANSWERS, "farfetch'd", "bulbasaur"}


@pytest.mark.parametrize(
    "letters", ["абвгдөү", "אבגדהוז", "ابتثجحخ", "ㄱㄴㄷㅏㅓㅗㅣ", "あかがさぱんー", "0123456"]
)
@pytest.mark.parametrize("escaped", [True, False])
def test_any_script_is_found_escaped_or_not(letters, escaped):
    dice = random.Random(1)
    words = {"".join(dice.choices(letters, k=5)) for _ in range(40)}
    assert found(json.dumps(sorted(words), ensure_ascii=escaped)) == as_found(words)


def test_equations_and_bare_numbers_are_lists_but_a_table_of_numbers_is_none():
    equations = [f"{a}*{b}={a * b}" for a in range(2, 8) for b in range(2, 8)]
    assert found(array(equations)) == found("\n".join(equations)) == as_found(equations)
    assert found(str([*range(10007, 10200, 7)])) == as_found(map(str, range(10007, 10200, 7)))
    assert not found(str([n**3 for n in range(5, 90)]))


def test_letters_are_spelt_as_on_tiles():
    (words,) = found(array([*map(str.upper, ANSWERS[:20]), "ΛΌΓΟΣ", "שָׁלוֹם", "KA\u0308FIG"]))
    assert {"λογοσ", "שלומ", "käfig"} < set(words)


def test_plain_text_is_read_as_the_page_reads_it_and_not_as_chromium_reports_it():
    words = [*ANSWERS, "слово", "käfig"]
    sent = "\n".join(words).encode()
    reported = "".join(bytes([b]).decode("cp1252", "ignore") or chr(b) for b in sent)
    for body in (sent, reported):
        assert found(body, media_type="text/plain") == as_found(words)


@pytest.mark.parametrize(
    "body",
    [
        '{"word": "crane"}',
        "crane",
        array(ANSWERS[:19]),
        array(ANSWERS[:10] * 5),
        array(f"on{word.title()}" for word in ANSWERS),
        array(f"{word}-width" for word in ANSWERS),
        " ".join(f"the {word} and the other one" for word in ANSWERS),
        "".join(random.Random(1).choices("abcdefghijklmnopqrstuvwxyz", k=3000)),
    ],
    ids=range(8),
)
def test_a_lone_word_a_few_words_names_and_prose_are_no_list(body):
    assert not found(body)


@pytest.mark.parametrize(
    "page",
    [
        'let today="{}";let words={}'.format,
        '{{"solution":"{}","words":{}}}'.format,
        'start("{}",{})'.format,
        '["{}",{}]'.format,
    ],
)
def test_the_word_of_the_day_beside_a_list_leaves_no_trace(page):
    for secret in (ANSWERS[7], "zebra"):
        assert found(page(secret, array(ANSWERS))) == as_found(ANSWERS)


def test_responses_past_a_limit_are_counted_and_pictures_are_not_searched(monkeypatch):
    small, large = array(ANSWERS).encode(), array(OTHERS).encode()
    monkeypatch.setattr(search, "MAX_RESPONSE_BYTES", len(small))
    monkeypatch.setattr(search, "MAX_TOTAL_BYTES", 2 * len(small))
    first = FoundLists().with_responses([(large, SCRIPT), (small, "image/png"), (small, SCRIPT)])
    assert (set(first.lists), first.skipped) == (as_found(ANSWERS), 1)
    assert first.with_responses([(small, SCRIPT)] * 2) == FoundLists(first.lists, 2 * len(small), 2)


PIECES = [*"\n ,:\"'`[]{}\\\0é", "//", "/*", "\\u04", "\\x", "crane", "12", array(ANSWERS[:20])]


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), st.binary(max_size=9))
def test_any_bytes_give_sorted_lists_of_words(text, data):
    for words in found((text.encode() + data) * 25):
        assert len(words) >= 20 and list(words) == sorted(set(words))
        assert all(re.fullmatch(r"\S{3,14}", word) for word in words)
