"""What labels, icons and messages are taken to mean. The examples are model-written."""

from itertools import product

import pytest

from autosolver.vision.text.intents import (
    HARMS,
    Intent,
    acts_of,
    hints_of,
    icon_intents,
    said_in,
    said_in_any,
    said_of,
    stated_length,
    target_in,
)
from autosolver.vision.text.spelling import is_label


@pytest.mark.parametrize(
    ("text", "is_harm"),
    [
        ("Gift", True),
        ("Here is a gift for you", True),
        ("Hun er gift med en av dem", False),
        ("Cena", True),
        ("This is the cesta of the town", False),
        ("This is the word for you\nComprar", True),
    ],
)
def test_a_word_of_two_languages_is_read_by_the_rest_of_its_sentence(text, is_harm):
    assert bool(said_in(text) & HARMS) == is_harm


@pytest.mark.parametrize(
    ("signs", "intent"),
    [
        ("× ✕ ✖ ✖️ ❌ X [x]", Intent.CLOSE),
        ("↻ ⟳ 🔄 🔁", Intent.AGAIN),
        ("⌫ ←", Intent.ERASE),
        ("↵ ⏎ ✓", Intent.SUBMIT),
        ("▶ ▶️", Intent.START),
        ("? 📊", Intent.HELP),
    ],
)
def test_a_symbol_alone_is_a_label(signs, intent):
    assert {acts_of(sign) for sign in signs.split()} == {frozenset({intent})}


def test_a_symbol_alone_may_be_a_harm():
    assert (said_in("🗑️"), acts_of("🗑️")) == ({Intent.DELETE}, set())


@pytest.mark.parametrize("text", ["", " \n", "…", "Game", "Click here", "9" * 5000, "la" * 5000])
def test_a_text_that_says_nothing_has_no_meaning(text):
    assert not (acts_of(text) or hints_of(text) or said_in(text) or icon_intents(text))
    assert stated_length(text) is target_in(text) is None


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("PLAYAGAIN?", Intent.AGAIN),
        ("P1ay aga1n", Intent.AGAIN),
        ("Jogar Novamcnte", Intent.AGAIN),
        ("Unsubscrlbe", Intent.SUBSCRIBE),
        ("Y0UWIN", Intent.WON),
        ("Notin word list", Intent.REFUSED),
        ("Wort cingeben", Intent.GUESS),
    ],
)
def test_a_text_survives_a_misread_letter_or_a_lost_space(text, intent):
    assert intent in acts_of(text) | said_in(text)


@pytest.mark.parametrize(
    ("label", "hints"),
    [
        ("Quick play arena", {Intent.START}),
        ("Play again with Zorbex", {Intent.AGAIN}),
        ("Play", set()),
        ("Start free trial", set()),
        ("Venture forth", set()),
        ("Children play in the park on every sunny day", set()),
    ],
)
def test_a_short_harmless_label_with_unknown_words_gives_a_hint(label, hints):
    assert hints_of(label) == hints


@pytest.mark.parametrize(
    ("name", "intent"),
    [
        ("fa-solid fa-xmark", Intent.CLOSE),
        ("closeBtn", Intent.CLOSE),
        ("bi-arrow-clockwise", Intent.AGAIN),
        ("refresh", Intent.AGAIN),
        ("lucide-rotate-ccw", Intent.AGAIN),
        ("playAgainButton", Intent.AGAIN),
        ("help_outline", Intent.HELP),
        ("img/backspace.svg", Intent.ERASE),
        ("fa-delete-left fa-2x", Intent.ERASE),
        ("trash", Intent.DELETE),
        ("trash-x", Intent.DELETE),
        ("flag", Intent.GIVE_UP),
        ("share-2", Intent.SHARE),
        ("cog", Intent.SETTING),
        ("lightbulb", Intent.HINT),
        ("flex space-x-2 items-start", None),
    ],
)
def test_an_icon_is_known_by_its_name_and_a_harm_wins(name, intent):
    assert icon_intents(name) == {intent} - {None}


@pytest.mark.parametrize("text", ["Wordle", "Quordle", "Termo", "Вордли", "How to play", "6 tries"])
def test_a_name_is_a_sign_of_a_game(text):
    assert Intent.NAME in said_in(text)
    assert Intent.GAME not in said_in(text)


def test_a_label_for_help_says_so_and_a_sentence_does_not():
    assert Intent.HELP in said_in("About")
    assert Intent.HELP not in said_in("Play about with words")


def test_asking_for_a_name_is_no_log_in():
    assert said_in("Enter your name") == said_in("Nickname") == {Intent.PLAYER}


def test_a_phrase_runs_over_a_line_but_a_condition_does_not():
    assert Intent.REFUSED in said_in_any(["Not in", "word list"])
    assert Intent.WON in said_in_any(["You won", "Not now"])
    assert Intent.WON not in said_in("It is up to you. Win today.")


@pytest.mark.parametrize(
    ("text", "is_won"),
    [
        ("Correct word is along", True),
        ("La palabra era: ALONG", True),
        ("The word was ALOFT", False),
        ("This word is not valid: ALONG", False),
        ("You lost, the word was ALONG", False),
    ],
)
def test_a_page_that_names_the_guess_as_its_answer_tells_of_a_win(text, is_won):
    assert (Intent.WON in said_of("along", text)) == is_won


def test_a_label_named_by_the_user_matches_that_label_alone():
    assert is_label("Daily puzzie", "daily puzzle")
    assert not is_label("Delete daily puzzle", "daily puzzle")
    labels = ["ปิด", "ปุด", "खेलें", "खोलें", "パス", "バス", "↻", "×"]
    assert all(is_label(one, other) == (one == other) for one, other in product(labels, labels))


@pytest.mark.parametrize(
    ("text", "length"),
    [
        ("Guess the 7-letter word in 6 tries", 7),
        ("a five letter word", 5),
        ("Length: 9", 9),
        ("palabra de 6 letras", 6),
        ("Угадайте пятибуквенное слово за 6 попыток", 5),
        ("Találd ki a hatbetűs szót", 6),
        ("6回以内に5文字の単語を当てよう", 5),
        ("كلمة من ٥ أحرف", 5),
        ("Guess it in 6 tries", None),
        ("Words have 4-11 letters", None),
        ("4 letters, 5 letters or 6 letters", None),
        ("The alphabet has 26 letters", None),
        ("Play with 4, 5 or 6 letters", None),
        ("4 letters are right", None),
        ("Das Wort hat Buchstaben", None),
    ],
)
def test_the_length_is_the_one_that_a_text_states(text, length):
    assert stated_length(text) == length


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("Find the calculation that equals 42.", 42),
        ("Target: 42", 42),
        ("The 5 digits add up to 21", 21),
        ("= 42", 42),
        ("It equals -7", -7),
        ("Target: 0", 0),
        ("Trouvez le calcul égal à 108", 108),
        ("For example 12 + 30 = 42", None),
        ("Guess the equation in 6 tries", None),
    ],
)
def test_the_target_is_the_one_that_a_text_states(text, target):
    assert target_in(text) == target
