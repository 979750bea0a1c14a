"""Letters as tiles have them, in lists and in typed rows."""

import json

import pytest
from typer.testing import CliRunner

import autosolver
from autosolver.cli.app import app
from autosolver.errors import InputError
from autosolver.game.words.builtin.languages import LANGUAGES, language_of
from autosolver.game.words.lists.reader import parse_word_list
from autosolver.game.words.sources import WordSource
from autosolver.vision.text.letters import SCRIPTS


def suggest(tmp_path, words, *arguments):
    (tmp_path / "words").write_text(words, encoding="utf-8")
    line = ["suggest", f"--allowed={tmp_path / 'words'}", *arguments, "--json"]
    return json.loads(CliRunner().invoke(app, line, catch_exceptions=False).stdout)


@pytest.mark.parametrize(
    ("words", "row", "answer"),
    [
        ("balım baliğ", "BALIK:GGGGB", "balım"),
        ("λογος σοφια", "ΛΟΓΟΣ:BGBBY", "σοφια"),
        ("λόγος σοφία", "σοφία:YGBBB", "λογος"),
        ("לבנים מוגדר", "לבנים:BBBBY", "מוגדר"),
        ("לבנים מוגדר", "מוגדר:YBBBB", "לבנים"),
    ],
)
def test_a_letter_has_one_form_on_tiles_and_is_printed_as_written(tmp_path, words, row, answer):
    assert suggest(tmp_path, words, row)["candidates"] == [answer]
    lexicon = autosolver.load_lexicon(allowed=words.split())
    assert autosolver.suggest(row, lexicon).candidates == (answer,)
    assert autosolver.review(f"{row} {answer}:GGGGG", lexicon)[-1].guess == answer


def test_turkish_capitals_keep_both_letters():
    assert list(parse_word_list("BALIK\nKİTAP\nKADIN")) == ["balık", "kitap", "kadın"]
    assert autosolver.load_lexicon(allowed=["BALIK", "KİTAP"]).words == ("balık", "kitap")


@pytest.mark.parametrize(
    ("code", "typed", "played"),
    [
        ("tr", "IŞIĞI", "ışığı"),
        ("tr", "İKİLİ", "ikili"),
        ("el", "Λόγος", "λογοσ"),
        ("he", "שָׁלוֹם", "שלומ"),
        ("ar", "أسماء", "اسماء"),
        ("pl", "ŻÓŁTY", "żółty"),
        ("pl-plain", "żółty", "zolty"),
        ("es-accents", "árbol", "árbol"),
        ("ca", "caçà", "caça"),
        ("no", "blåbær", "blåbær"),
    ],
)
def test_each_language_folds_as_its_sites_do(code, typed, played):
    assert WordSource(code).fold(typed) == played


def test_every_alphabetic_language_of_wordfreq_is_known_and_its_letters_can_be_read():
    import wordfreq

    unplayable = {"bn", "hi", "ja", "ko", "ta", "zh"}
    assert {each.code for each in LANGUAGES} == set(wordfreq.available_languages()) - unplayable
    assert {letter for each in LANGUAGES for letter in each.alphabet} <= set("".join(SCRIPTS))


@pytest.mark.parametrize(("code", "name"), [("ko", "Hangul"), ("ta", "Tamil")])
def test_a_language_of_clusters_is_refused_by_name(code, name):
    with pytest.raises(InputError, match=name):
        language_of(code)


@pytest.mark.parametrize(
    ("words", "name"), [("사과나무\n바다거북", "Hangul"), ("வணக்கம்\nதமிழ்", "Tamil")]
)
def test_a_list_of_clusters_is_refused_by_name(words, name):
    with pytest.raises(InputError, match=name):
        parse_word_list(words)
