"""Finding a site's language, on simulated sites that have a whole lexicon."""

import re

import pytest

from autosolver.bot.site_profile import as_profile
from autosolver.errors import MachineError
from autosolver.game.words import sources
from autosolver.game.words.builtin import identify
from autosolver.game.words.builtin import lexicons as builtin
from autosolver.model.beliefs import language
from autosolver.vision.live import from_pixels
from tests.bot.simulated.design import Design
from tests.bot.simulated.screen import SimulatedScreen, play

ITALIAN = {"lang": "it", "answers": ("cuore", "fiume")}
GREEK = {"lang": "el", "answers": ("λογοσ", "σοφια")}
EQUATIONS = {"lang": "equations", "lengths": (8,), "answers": ("48-32=16", "9*8-7=65")}
SITES = {
    "its title": ITALIAN | {"title": "Indovina la parola del giorno", "takes_anything": True},
    "its name": ITALIAN | {"title": "Wordle italiano", "takes_anything": True},
    "its text": ITALIAN | {"title": "App", "heading": "Indovina la parola", "takes_anything": True},
    "its refusals alone": ITALIAN,
    "a page in one language and words in another": {
        "lang": "en",
        "answers": ("their", "mount"),
        "title": "Indovina la parola del giorno",
    },
    "one more key": {"lang": "es", "answers": ("sueño", "campo"), "takes_anything": True},
    "keys that can only be clicked": GREEK | {"input": "mouse"},
    "the letters that it takes": GREEK | {"keyboard": False},
    "from the right": {"lang": "he", "answers": ("מוגדר", "לבנימ"), "right_to_left": True},
    "digits": {"lang": "digits", "answers": ("00417", "92291"), "title": "Sayı oyunu"},
    "equations": EQUATIONS,
    "equations with no keyboard": EQUATIONS | {"keyboard": False},
    "fewer operators": {"lang": "equations:+-", "lengths": (7,), "answers": ("9+9-9=9", "17+8=25")},
    "a printed sign and a blank tile": {
        "lang": "equations:+-*/^_",
        "lengths": (6,),
        "sign_at": 3,
        "answers": ("2^3=8_", "7*8=56"),
    },
}


def assumed(match):
    return re.findall(r"\(--lang (\S+)\)", " ".join(match.messages))


@pytest.mark.parametrize("traits", SITES.values(), ids=SITES)
def test_the_language_is_found_and_both_games_are_won(traits):
    match = play(Design(**traits))
    assert (match.outcomes, match.false_claims) == (["won", "won"], 0)
    assert [list(result.guesses) for result in match.results] == [r.guesses for r in match.rounds]
    assert match.results[-1].to_json()["lang"] == traits["lang"]


def test_the_language_is_kept_in_the_profile_and_overturned_by_refusals():
    profile = as_profile(play(Design(**ITALIAN), games=1).site)
    again = play(Design(**ITALIAN), games=1, profile=profile)
    assert (profile.site["lang"], assumed(again), again.results[0].rejected) == ("it", [], ())
    changed = play(Design(lang="en", answers=("their",)), games=1, profile=profile)
    assert (changed.outcomes, as_profile(changed.site).site["lang"]) == (["won"], "en")


def test_an_english_site_has_no_text_read_and_no_other_lexicon_made(monkeypatch):
    monkeypatch.setattr(from_pixels, "read_line", pytest.fail)
    monkeypatch.setattr(identify, "import_extra", pytest.fail)
    match = play(Design(lang="en", answers=("their", "mount"), next="enter"))
    assert (match.outcomes, assumed(match)) == (["won", "won"], [])


def test_without_the_extra_the_message_names_the_command(monkeypatch):
    def missing():
        builtin.import_extra("no_such_module", "languages")

    for module in (language, identify):
        monkeypatch.setattr(module, "has_other_languages", lambda: False)
    screen = SimulatedScreen(Design(**GREEK))
    sources.built_in.cache_clear()
    monkeypatch.setattr(sources, "require", lambda language: language.code == "en" or missing())
    with pytest.raises(MachineError, match="pip install"):
        play(None, 1, screen)


def test_equations_that_are_asked_for_still_take_the_sites_own_signs():
    match = play(Design(**SITES["a printed sign and a blank tile"]), games=1, lang="equations")
    assert (match.outcomes, match.results[0].lang) == (["won"], "equations:+-*/^_")
    assert all(lang.startswith("equations") for lang in assumed(match))


def test_an_answer_that_is_in_no_list_sends_the_bot_to_one_other_language_at_most():
    screen = SimulatedScreen(Design(lang="en", takes_anything=True, keyboard=False))
    screen.game.round.answers = ("juj0x",)
    match = play(None, 1, screen)
    assert (match.outcomes, len(set(assumed(match)) - {"en"}) <= 1) == (["lost"], True)
