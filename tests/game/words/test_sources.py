import json
from string import ascii_lowercase

import numpy as np
import pytest
from typer.testing import CliRunner

from autosolver import suggest
from autosolver.cli.app import app
from autosolver.errors import InputError
from autosolver.game.words.builtin import lexicons, make_english
from autosolver.game.words.builtin.foreign import Grade
from autosolver.game.words.builtin.languages import ENGLISH
from autosolver.game.words.builtin.lexicons import pack_grades, unpack_grades
from autosolver.game.words.site.dictionary import Dictionary
from autosolver.game.words.sources import WordSource
from tests.lab.support import english


def weight(lexicon, word):
    return lexicon.weights[lexicon.index[word]]


def listed(tmp_path, text, name="words.txt"):
    (tmp_path / name).write_text(text, "utf-8")
    return tmp_path / name


@pytest.mark.parametrize("length", ENGLISH.lengths)
def test_english_has_weighted_words_of_every_length(length):
    lexicon = english(length)
    assert len(lexicon.words) > 1000
    assert list(lexicon.words) == sorted(set(lexicon.words))
    assert {len(word) for word in lexicon.words} == {length}
    assert lexicon.alphabet == ascii_lowercase
    assert np.all((lexicon.weights > 0) & (lexicon.weights <= lexicon.commonness))


def test_common_words_outweigh_inflections_and_those_outweigh_rarities():
    weights = [weight(english(), word) for word in ("house", "asked", "years", "aahed")]
    assert weights == sorted(set(weights), reverse=True)


def test_a_word_that_only_looks_inflected_keeps_its_appeal():
    common = {"chaos": 0.9, "chao": 0.01, "cats": 0.9, "cat": 1.0, "need": 1.0, "nee": 0.9}
    assert make_english.appeal("chaos", common) == make_english.appeal("need", common) == 1
    assert make_english.appeal("cats", common) == make_english.PLURAL_APPEAL


def test_answers_are_equally_likely_and_always_allowed(tmp_path):
    answers = listed(tmp_path, "crane zzzzz", "answers.txt")
    lexicon = WordSource(allowed=listed(tmp_path, "crane slate"), answers=answers).lexicon()
    assert lexicon.words == ("crane", "slate", "zzzzz")
    assert lexicon.weights.tolist() == [1, 0, 1]


def test_an_english_list_borrows_the_built_in_weights(tmp_path):
    lexicon = WordSource(allowed=listed(tmp_path, "house aahed qqqqq")).lexicon()
    assert weight(lexicon, "house") > 100 * weight(lexicon, "aahed")
    assert 0 < weight(lexicon, "qqqqq") < 0.1


def test_a_list_in_another_language_is_neither_weighted_nor_folded(tmp_path):
    source = WordSource(allowed=listed(tmp_path, "käfig größe house"))
    assert source.lexicon().weights.tolist() == [1, 1, 1]
    assert source.fold("KA\u0308FIG") == "käfig"
    assert set("äöß") < set(source.alphabet)


@pytest.mark.parametrize(
    ("lang", "words", "row", "left"),
    [
        ("ru", "актёр катер ветер", "ветер:BBGGG", {"актёр", "катер"}),
        ("pt-plain", "avião balão então", "entao:BBBGG", {"avião", "balão"}),
        ("pt", "aviao balao entao", "ENTÃO:BBBGG", {"aviao", "balao"}),
        ("fa", "کتابت کتابی", "كتابي:GGGGB", {"کتابت"}),
        ("tr", "balık kitap", "KADIN:YGBGB", {"balık"}),
    ],
)
@pytest.mark.parametrize("role", ["allowed", "answers"])
def test_a_language_folds_a_given_list_and_the_guesses(
    tmp_path, monkeypatch, lang, words, row, left, role
):
    monkeypatch.setattr(lexicons, "grade_language", lambda *_: {"aaaaa": Grade(1, 1)})  # for speed
    monkeypatch.setattr(lexicons, "cache_folder", lambda: tmp_path)
    line = ["suggest", f"--lang={lang}", f"--{role}={listed(tmp_path, words)}", row, "--json"]
    assert set(json.loads(CliRunner().invoke(app, line).stdout)["candidates"]) == left
    assert set(suggest(row, lang=lang, **{role: words.split()}).candidates) == left


def test_words_may_be_given_in_place_of_a_file():
    source = WordSource(allowed=iter(["CRANE", "slate", "words"]), excluded=["Slate"])
    assert source.lexicon().words == ("crane", "slate", "words")
    assert (source.lexicon().weights > 0).tolist() == [True, False, True]
    assert source == WordSource(allowed=("CRANE", "slate", "words"), excluded=("Slate",))


def test_a_site_whose_every_word_is_a_past_answer_still_has_answers():
    words = ("crane", "moist", "slate")
    some, every = (WordSource(excluded=w, found=Dictionary((words,))) for w in (words[:2], words))
    assert some.lexicon(5).answers.tolist() == [2]
    assert every.lexicon(5).answers.tolist() == [0, 1, 2]


def test_a_stray_word_of_another_length_is_named(caplog):
    WordSource(allowed=["crane", "slate", "mois"]).lexicon()
    assert "1 without 5 letters, such as 'mois'" in caplog.text


def test_a_lists_own_counts_weigh_it(tmp_path):
    lexicon = WordSource(allowed=listed(tmp_path, "aahed,9000\nhouse,1\ncrane,50")).lexicon()
    assert weight(lexicon, "aahed") > weight(lexicon, "crane") > weight(lexicon, "house")


def test_the_commonest_length_of_a_list_is_the_default(tmp_path):
    source = WordSource(allowed=listed(tmp_path, "12+35=47\n10+20=30\n1+1=2"))
    assert source.lengths() == (5, 8)
    assert source.lexicon().words == ("10+20=30", "12+35=47")


def test_answers_of_a_length_that_english_lacks_are_the_whole_lexicon(tmp_path):
    assert WordSource(answers=listed(tmp_path, "at do")).lexicon().words == ("at", "do")


def test_a_length_that_is_not_there_names_those_that_are(tmp_path):
    with pytest.raises(InputError, match="no words of 15 letters, only of 3, 4"):
        WordSource().lexicon(15)
    with pytest.raises(InputError, match="is as long as one in"):
        WordSource(
            allowed=listed(tmp_path, "cat"), answers=listed(tmp_path, "crane", "b")
        ).lexicon()


def test_allowing_adds_words_in_order_and_not_as_answers():
    lexicon = english().allowing(["zzzzz", "aaaaa", "crane"])
    assert (lexicon.words[0], lexicon.words[-1]) == ("aaaaa", "zzzzz")
    assert weight(lexicon, "zzzzz") == 0
    assert weight(lexicon, "crane") == weight(english(), "crane")
    assert lexicon.digest != english().digest


def test_a_graded_list_keeps_its_numbers_and_notices_damage():
    packed = pack_grades({"käfig": Grade(0.1, 0.01), "apfel": Grade(1, 1)})
    lexicon = unpack_grades(packed)
    assert lexicon.words == ("apfel", "käfig")
    assert lexicon.weights == pytest.approx([1, 0.001])
    for damaged in (b"", packed[:-9], packed[:30] + b"?" + packed[31:]):
        with pytest.raises(ValueError, match="graded list"):
            unpack_grades(damaged)


@pytest.mark.parametrize("role", ["allowed", "answers"])
def test_too_many_words_of_one_length_are_refused(tmp_path, monkeypatch, role):
    monkeypatch.setattr("autosolver.game.words.sources.MAX_LETTERS", 12)
    (tmp_path / "words.txt").write_text("crane slate moist cart mist tarn")
    source = WordSource(**{role: tmp_path / "words.txt"})
    assert len(source.lexicon(4).answers) == 3
    with pytest.raises(InputError, match="over the limit of 2 words of 5 letters"):
        source.lexicon(5)
