"""Makes the English lexicon in `data/` from the three sources that `data/CREDITS.txt` names.

    python -m autosolver.game.words.builtin.make_english WORDS_JSON SCOWL_FOLDER COUNTS_TXT

Every number below is a judgement about English. None is fitted to a game's answers.
"""

import json
import math
from collections.abc import Iterator, Mapping
from pathlib import Path

import typer

from autosolver.game.marks import Word
from autosolver.game.words.builtin.foreign import Grade
from autosolver.game.words.builtin.languages import ENGLISH
from autosolver.game.words.builtin.lexicons import english_file, pack_grades
from autosolver.storage import write_atomically

# SCOWL sorts words by the size of the smallest dictionary that holds them: 10 is the core.
FAMILIARITY_BY_LEVEL = {
    10: 1.0, 20: 1.0, 35: 0.8, 40: 0.5, 50: 0.3, 55: 0.15, 60: 0.1, 70: 0.02, 80: 0.004,
}  # fmt: skip
UNLISTED_FAMILIARITY = 0.002
SPELLINGS = {"english": 1.0, "american": 1.0, "variant_1": 0.3, "british": 0.2, "variant_2": 0.1}

HALF_KNOWN_COUNT = 150_000
"""The count of a word that half of all players are taken to know."""
UNCOUNTED = 3_000
"""The count of a word that is too rare for the frequency list."""

# Puzzle setters avoid inflected forms, but some clones draw from a whole dictionary.
PLURAL_APPEAL, PAST_APPEAL, GERUND_APPEAL = 0.04, 0.12, 0.5


def read_familiarity(scowl: Path) -> dict[Word, float]:
    familiarity: dict[Word, float] = {}
    for spelling, share in SPELLINGS.items():
        for level, value in FAMILIARITY_BY_LEVEL.items():
            path = scowl / f"{spelling}-words.{level}"
            for word in path.read_text("utf-8").split() if path.exists() else ():
                familiarity[word] = max(familiarity.get(word, 0.0), share * value)
    return familiarity


def stems(word: Word) -> Iterator[tuple[Word, float]]:
    """What the word could be a regular inflection of, each with the appeal of that inflection."""
    if word.endswith("s") and not word.endswith("ss"):
        yield word[:-1], PLURAL_APPEAL
    if word.endswith(("ses", "xes", "zes", "ches", "shes", "oes")):
        yield word[:-2], PLURAL_APPEAL
    if word.endswith("ies"):
        yield word[:-3] + "y", PLURAL_APPEAL
    for ending, value in (("ed", PAST_APPEAL), ("ing", GERUND_APPEAL)):
        stem = word.removesuffix(ending)
        if stem != word and len(stem) > 1 and not word.endswith("eed"):
            yield from ((stem, value), (stem + "e", value))
            if stem[-1] == stem[-2]:
                yield stem[:-1], value


def appeal(word: Word, common: Mapping[Word, float]) -> float:
    """A word's appeal: below 1 for an inflection. A far rarer stem (chao, chaos) is no stem."""
    values = (value for stem, value in stems(word) if common.get(stem, 0) > common[word] / 4)
    return min(values, default=1.0)


def make_english(words_json: Path, scowl_folder: Path, counts_txt: Path) -> None:
    """Make the lexicon from an-array-of-english-words, SCOWL and symspellpy's frequency list."""
    familiarity = read_familiarity(scowl_folder)
    counts = dict(line.split() for line in counts_txt.read_text("utf-8-sig").splitlines())
    common = {}
    for word in json.loads(words_json.read_text("utf-8")):
        # The geometric mean of what the dictionaries say and what the counts say.
        familiar = familiarity.get(word, UNLISTED_FAMILIARITY)
        count = int(counts.get(word, UNCOUNTED))
        common[word] = math.sqrt(familiar * count / (count + HALF_KNOWN_COUNT))
    for length in ENGLISH.lengths:
        words = (word for word in common if len(word) == length)
        grades = {word: Grade(common[word], appeal(word, common)) for word in words}
        write_atomically(english_file(length), pack_grades(grades))


if __name__ == "__main__":
    typer.run(make_english)
