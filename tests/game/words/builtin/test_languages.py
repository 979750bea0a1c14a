import sys

import pytest

from autosolver.errors import InputError, MachineError
from autosolver.game.words.builtin import lexicons as builtin
from autosolver.game.words.builtin.foreign import Grade, WordKind, grade_word
from autosolver.game.words.builtin.languages import language_of
from autosolver.game.words.sources import WordSource


@pytest.mark.parametrize(
    ("code", "written", "played"),
    [
        ("it", "Città", "citta"),
        ("es", "Añadió", "añadio"),
        ("es", "an\u0303os", "años"),
        ("fr", "cœur", "coeur"),
        ("fr", "leçon", "lecon"),
        ("de", "Größe", "grösse"),
        ("pt-BR", "maçãs", "macas"),
        ("ru", "Ёжики", "ежики"),
        ("ru", "чайка", "чайка"),
    ],
)
def test_accents_fold_by_language(code, written, played):
    assert WordSource(code).fold(written) == played


@pytest.mark.parametrize(
    ("code", "words", "discounted"),
    [
        ("it", ["citta", "nervi", "tempo"], ["texas", "paolo", "would"]),
        ("es", ["sueño", "arbol"], ["texas", "ortiz", "would"]),
        ("fr", ["coeur", "ecole"], ["bruce", "would"]),
        ("de", ["käfig", "stuhl"], ["texas", "would"]),
        ("pt", ["nuvem", "irmao"], ["perry", "would"]),
        ("ru", ["лодка", "чайка"], ["лодки", "знать"]),
    ],
)
def test_real_words_outweigh_names_and_junk(code, words, discounted):
    lexicon = WordSource(code).lexicon(5)
    weights = dict(zip(lexicon.words, lexicon.weights, strict=True))
    assert set(lexicon.alphabet) == set(language_of(code).alphabet)
    assert min(weights[word] for word in words) > max(weights.get(w, 0) for w in discounted)


def test_a_spelling_that_is_as_frequent_in_english_is_trusted_less():
    own, shared = (grade_word(language_of("it"), "x", WordKind.MISSING, 1e-5, f) for f in (0, 1e-5))
    assert own.commonness > 10 * shared.commonness


def test_a_lexicon_is_made_once_and_again_if_its_cache_is_damaged(monkeypatch, tmp_path):
    made = []

    def grade(language, length):
        made.append(language.code)
        return {"tempo": Grade(1, 1)}

    monkeypatch.setattr(builtin, "grade_language", grade)
    monkeypatch.setattr(builtin, "cache_folder", lambda: tmp_path)
    assert WordSource("it").lexicon().words == WordSource("it").lexicon().words
    assert made == ["it"]
    builtin.cache_file(language_of("it"), 5).write_bytes(b"damaged")
    assert WordSource("it").lexicon().words == ("tempo",)
    assert made == ["it", "it"]


def test_a_missing_extra_is_named_before_any_work(monkeypatch):
    monkeypatch.setitem(sys.modules, "wordfreq", None)
    with pytest.raises(MachineError, match=r"\[languages\]"):
        WordSource("it").lengths()


def test_an_unknown_language_lists_the_known_ones():
    with pytest.raises(InputError, match="en, it, es, fr, de, pt, ru"):
        WordSource("xx").lexicon()
