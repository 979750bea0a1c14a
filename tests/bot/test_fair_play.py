"""Fair play: nothing that a page knows of its secret changes a key, until its colours show it."""

import json
import random

import pytest

from autosolver.game.words.sources import WordSource, built_in

pytestmark = pytest.mark.browser
pytest_plugins = ["tests.bot.traps.stage"]

WORDS = built_in("en").lexicon(5).words[::40]
SECRET = WORDS[-9]
LIES = """
const lie = () => [...grid.children].forEach(tile => {
  tile.className = tile.title = tile.dataset.state = "correct";
  tile.role = "img", tile.ariaLabel = tile.textContent + ", correct";
});
lie(); addEventListener("keydown", lie);"""
LEAKS = {
    "labels and classes that lie": LIES,
    "hidden text": """
        for (const style of ["display: none", "opacity: 0", "position: fixed; left: -99em"])
          grid.insertAdjacentHTML("afterend", `<p style="${style}">The word is ${answer()}</p>`);
        grid.ariaLabel = answer();""",
    "storage": "localStorage.solution = sessionStorage.solution = document.cookie = answer();",
    "a reply with today's word": "fetch('/today.json');",
}


@pytest.fixture
def play(host, visit):
    """Plays a page that loads a list of words, with the options that `play` has by default."""

    def play(script="", words=WORDS):
        host.files["/words.json"] = json.dumps(words)
        host.files["/today.json"] = json.dumps({"solution": SECRET, "answers": [SECRET]})
        host.show(script=f"answers[0] = '{SECRET}'; fetch('/words.json'); {script}")
        run = visit(source=WordSource(), opener=None, finds_lists=True, finds_language=True)
        assert (run.outcomes, run.wins) == (["won"], 1), run.story
        assert len(run.results[0].guesses) > 1, "a win at once would show nothing"
        return run

    return play


@pytest.mark.parametrize("leak", LEAKS)
def test_a_page_that_lies_or_leaks_gets_the_same_keys_as_an_honest_one(play, leak):
    assert play(LEAKS[leak]).keys == play().keys


def test_the_order_of_a_sites_list_changes_no_guess(play):
    others = random.Random(1).sample([word for word in WORDS if word != SECRET], len(WORDS) - 1)
    (plain,), (shuffled,) = play().results, play(words=[SECRET, *others]).results
    assert (shuffled.words, shuffled.guesses) == ("site", plain.guesses)


def test_a_reply_that_holds_only_todays_word_is_no_list(play):
    (told,), (plain,) = play(words=[SECRET]).results, play(words=[]).results
    assert (told.words, told.guesses) == ("built-in", plain.guesses)
