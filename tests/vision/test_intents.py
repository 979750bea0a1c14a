"""What labels and messages are taken to mean."""

import pytest

from autosolver.vision.text.intents import HARMS, Intent, acts_of, is_label, said_in, said_of


@pytest.mark.parametrize(
    ("label", "act"),
    [
        ("No, thanks!", Intent.DECLINE),
        ("Tout refuser", Intent.DECLINE),
        ("PLAYAGAIN?", Intent.AGAIN),
        ("P1ay aga1n", Intent.AGAIN),
        ("Jogar Novamcnte", Intent.AGAIN),
        ("SCHLIESSEN", Intent.CLOSE),
        ("BAŞLA", Intent.START),
    ],
)
def test_a_label_survives_case_accents_and_a_misread_letter(label, act):
    assert act in acts_of(label)


@pytest.mark.parametrize(
    "label",
    ["Pay", "Start free trial", "Close account", "Play again 0.99", "Skip word", "Stars", ""],
)
def test_a_label_that_says_more_or_else_is_not_placed(label):
    assert not acts_of(label)


@pytest.mark.parametrize(
    "text", ["Buy now", "Konto löschen", "Suscríbete", "Nur 2 €", "Show the answer", "Unsubscrlbe"]
)
def test_harm_is_named(text):
    assert said_in(text) & HARMS


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("Not in word list", Intent.REFUSED),
        ("Guess must contain R", Intent.HARD),
        ("You won in 4 tries!", Intent.WON),
        ("Hai perso", Intent.LOST),
        ("Cargando...", Intent.LOADING),
    ],
)
def test_messages_are_told_apart(text, intent):
    assert said_in(text) & {
        Intent.REFUSED,
        Intent.HARD,
        Intent.WON,
        Intent.LOST,
        Intent.LOADING,
    } == {intent}


def test_a_label_named_by_the_user_matches_that_label_alone():
    assert is_label("Daily puzzie", "daily puzzle")
    assert not is_label("Delete daily puzzle", "daily puzzle")


@pytest.mark.parametrize(
    ("text", "is_won"),
    [
        ("Correct word is along", True),
        ("La palabra era: ALONG", True),
        ("The word was ALOFT", False),
        ("This word is not valid: ALONG", False),
    ],
)
def test_a_page_that_names_the_guess_as_its_answer_tells_of_a_win(text, is_won):
    assert (Intent.WON in said_of("along", text)) == is_won
