"""Choosing a site's dictionary among the lists that it loaded."""

import random

import pytest

from autosolver.game.marks import Row
from autosolver.game.words.builtin.identify import frequent_words
from autosolver.game.words.builtin.languages import A_TO_Z, ENGLISH, language_of
from autosolver.game.words.site.choice import choose_dictionary
from tests.lab.support import english


def listed(words):
    return tuple(sorted(set(words)))


def made_up(letters, count, length=5):
    dice = random.Random(count)
    return listed("".join(dice.choices(letters, k=length)) for _ in range(count))


ALLOWED = english().words
ANSWERS = listed(ALLOWED[at] for at in english().with_likeliest(2000).answers)
REST = listed({*ALLOWED} - {*ANSWERS})
SPANISH = frequent_words(language_of("es"), 5).words
TAGS = listed([*ANSWERS[:30], "tbody", "thead"])


def share(dictionary, words):
    lexicon = dictionary.lexicon
    return lexicon.weights[[lexicon.index[word] for word in words]].sum() / lexicon.weights.sum()


@pytest.mark.parametrize("allowed", [ALLOWED, REST], ids=["with the answers", "without them"])
def test_answers_are_told_from_allowed_words_and_keywords(allowed):
    dictionary = choose_dictionary([TAGS, ANSWERS, allowed], 5)
    assert (dictionary.words, dictionary.answer_lists) == (ALLOWED, (ANSWERS,))
    assert 0.95 < share(dictionary, ANSWERS) < 1
    assert dictionary.language == ENGLISH
    assert str(dictionary).endswith(f"{len(ALLOWED):,} words, 2,000 of them likely answers")


def test_a_few_rare_words_beside_the_answers_are_no_answers():
    assert choose_dictionary([ANSWERS, REST[::15]], 5).answer_lists == (ANSWERS,)


def test_in_an_unknown_language_the_shorter_list_is_that_of_the_answers():
    words = made_up("ㄱㄴㄷㄹㅁㅏㅓㅗㅜㅣ", 4000)
    dictionary = choose_dictionary([words[::4], listed({*words} - {*words[::4]})], 5)
    assert (dictionary.words, dictionary.answer_lists) == (words, (words[::4],))
    assert dictionary.language is None


def test_a_theme_is_played_alone_or_beside_a_dictionary():
    names = made_up("kzuxo", 44)
    assert choose_dictionary([names], 5).lexicon.words == names
    assert share(choose_dictionary([names, ALLOWED], 5), names) > 0.1


def test_a_short_mixed_list_is_used_only_where_there_is_no_better():
    mixed = listed([*made_up("kzuxo", 8), *made_up("kzuxo", 50, 7), *made_up("kzuxo", 50, 8)])
    assert choose_dictionary([mixed], 5).words == made_up("kzuxo", 8)
    assert not choose_dictionary([mixed], 5, refused=made_up("kzuxo", 8)[:1])
    assert choose_dictionary([mixed, ANSWERS], 5).words == ANSWERS


@pytest.mark.parametrize(
    ("lists", "length", "keys"),
    [
        ([], 5, ""),
        ([TAGS], 5, ""),
        ([ANSWERS], 6, ""),
        ([ANSWERS], 5, "0123456789"),
        ([made_up("абвгд", 99)], 5, A_TO_Z),
        ([made_up("0123456789", 99)], 5, A_TO_Z),
    ],
)
def test_lists_that_suit_neither_board_nor_keys_give_no_dictionary(lists, length, keys):
    assert choose_dictionary(lists, length, keys=keys) is None


def test_the_page_and_then_refusals_decide_between_languages():
    lists, only_english = [ALLOWED, ANSWERS, SPANISH], listed({*ANSWERS} - {*SPANISH})
    assert choose_dictionary(lists, 5).words == ALLOWED
    assert choose_dictionary(lists, 5, language=language_of("es")).words == SPANISH
    dictionary = choose_dictionary(lists, 5, refused=only_english[:1])
    assert (dictionary.words, dictionary.language.code) == (SPANISH, "es")


def test_marks_that_only_one_language_has_a_word_for_decide_between_them():
    secret = next(word for word in SPANISH if "ñ" in word)
    board = (Row(secret, "GGGGG"),)
    assert choose_dictionary([ALLOWED, SPANISH], 5, boards=[board]).words == SPANISH


def test_a_list_is_dropped_after_a_few_refusals_unless_its_words_are_taken():
    assert choose_dictionary([ANSWERS], 5, refused=ANSWERS[:2])
    assert not choose_dictionary([ANSWERS], 5, refused=ANSWERS[:3])
    assert choose_dictionary([ANSWERS], 5, refused=ANSWERS[:3], taken=ANSWERS[5:6])
    assert choose_dictionary([ANSWERS, REST], 5, refused=REST[:3]).words == ANSWERS


@pytest.mark.parametrize(
    ("shown", "played"),
    [
        ({}, {"avião", "sueño"}),
        ({"keys": A_TO_Z.upper()}, {"aviao", "sueno", "gross"}),
        ({"keys": A_TO_Z + "Ñ"}, {"aviao", "sueño", "gross"}),
        ({"untypable": "ã"}, {"aviao", "sueño"}),
    ],
)
def test_accents_are_folded_as_the_keys_have_them(shown, played):
    words = listed([*ANSWERS[:99], "avião", "sueño", "groß", "don't"])
    assert {*choose_dictionary([words], 5, **shown).words} - {*ANSWERS[:99]} == played


def test_a_key_with_a_final_form_types_its_letter():
    words = made_up("אבמנ", 60)
    assert choose_dictionary([words], 5, keys="אבםן").words == words


def test_equations_are_played_with_the_signs_on_the_keys():
    sums = listed(f"{a}*{b}={a * b}" for a in range(4, 10) for b in range(4, 10))
    assert choose_dictionary([sums, ANSWERS], 6, keys="0123456789+−×÷").words == sums


@pytest.mark.parametrize(
    ("words", "common", "rare"),
    [(ALLOWED, "house", "aahed"), (listed([*SPANISH, "zzxqa"]), "mundo", "zzxqa")],
    ids=["en", "es"],
)
def test_a_lone_dictionary_is_weighed_by_commonness(words, common, rare):
    dictionary = choose_dictionary([words], 5)
    assert share(dictionary, [common]) > 2 * share(dictionary, [rare]) > 0


def test_a_partial_list_is_widened_by_its_language_and_stays_the_likelier():
    dictionary = choose_dictionary([listed([*ANSWERS[::4], "zzxqa"])], 5)
    wider = dictionary.widened()
    assert wider.lexicon.words == listed([*ALLOWED, "zzxqa"])
    assert 0.7 < share(wider, dictionary.words) < 0.9
    assert str(wider).endswith("and the English lexicon")
