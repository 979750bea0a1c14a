"""Playing with the word lists that a page loads, on simulated sites."""

import json
import random

import pytest

from autosolver.bot.events import GameOver
from autosolver.bot.memory import Memory, lists_folder
from autosolver.bot.options import PlayOptions
from autosolver.game.words.site import search
from autosolver.game.words.sources import WordSource, built_in
from tests.bot.simulated.design import Design
from tests.bot.simulated.screen import SimulatedScreen, play

URL = "https://example.org/game/"
ENGLISH = built_in("en").lexicon(5).words[::40]
MONGOLIAN = "абвгдеёжзийклмноөпрстуүфхцчшэюя"


def made_up(letters, count=120, seed=1):
    chance = random.Random(seed)
    return sorted({"".join(chance.sample(letters, 5)) for _ in range(count)})


def site(words, loaded=None, **traits):
    """A site that takes these words alone, and whose page loads a list."""
    script = f"const words = {json.dumps([*(loaded or words)], ensure_ascii=False)};"
    design = Design(**{"lang": "en", "answers": (words[7], words[-9])} | traits)
    return SimulatedScreen(design, [script.encode()], WordSource(allowed=words))


@pytest.mark.parametrize("letters", ["bcdfghklmnpqrstvwxz", MONGOLIAN], ids=["a theme", "a script"])
def test_words_of_no_known_language_are_won_with_no_refusal(letters):
    match = play(None, 2, site(made_up(letters)))
    assert (match.outcomes, match.false_claims) == (["won", "won"], 0)
    assert [(each.rejected, each.to_json()["words"]) for each in match.results] == [
        ((), "site")
    ] * 2
    assert sum("the site's own list of 120 words" in text for text in match.messages) == 1


def test_the_order_of_a_list_changes_no_guess():
    shuffled = random.Random(2).sample(ENGLISH, len(ENGLISH))
    plain, mixed = (play(None, 1, site(ENGLISH, loaded)) for loaded in (ENGLISH, shuffled))
    assert plain.results[0].words == "site"
    assert plain.results[0].guesses == mixed.results[0].guesses


def test_a_list_that_fits_nothing_costs_a_few_refusals():
    screen = site(
        built_in("en").lexicon(5).words, made_up("bcdfghklmnpqrstvwxz"), answers=("their",)
    )
    (result,) = play(None, 1, screen).results
    assert (result.outcome, result.words) == ("won", "built-in")
    assert 0 < len(result.rejected) <= 4


def test_a_partial_list_is_widened():
    assert "their" not in ENGLISH
    match = play(None, 1, site(built_in("en").lexicon(5).words, ENGLISH, answers=("their",)))
    assert match.outcomes == ["won"]
    assert "and the English lexicon" in match.messages[-1]


def test_a_response_past_the_limit_is_skipped_with_a_note(monkeypatch):
    monkeypatch.setattr(search, "MAX_RESPONSE_BYTES", 100)
    match = play(None, 1, site(built_in("en").lexicon(5).words, ENGLISH, answers=("their",)))
    assert (match.outcomes, match.results[0].words) == (["won"], "built-in")
    assert "not searched for word lists" in match.messages[0]


def test_the_lists_are_kept_and_a_change_is_noticed():
    def remembered(words):
        notes = []
        memory = Memory(URL, PlayOptions(finds_lists=True, finds_language=True), notes.append)
        kept, match = memory.site().kept_lists, play(None, 1, site(words))
        memory(GameOver(match.results[0], match.site))
        return kept, [note.text for note in notes]

    assert remembered(ENGLISH) == ((), [])
    assert remembered(ENGLISH) == ((ENGLISH,), [])
    assert "have changed" in remembered(ENGLISH[5:])[1][0]
    (path,) = lists_folder(URL).iterdir()
    assert WordSource(allowed=path).lexicon().words == ENGLISH[5:]
