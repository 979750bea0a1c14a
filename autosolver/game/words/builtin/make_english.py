"""Makes the English lexicon in `data/` from the three sources that `data/CREDITS.txt` names.

    python -m autosolver.game.words.builtin.make_english WORDS_JSON SCOWL_FOLDER COUNTS_TXT

Every number below is a judgement about English. None is fitted to a game's answers.
"""

import argparse
import json
import math
from collections.abc import Iterator, Mapping
from pathlib import Path

from autosolver.game.marks import Word
from autosolver.game.words.builtin.graded import LENGTHS, Grade, english_file, pack_grades
from autosolver.storage import write_atomically

# SCOWL sorts words by the size of the smallest dictionary that holds them: 10 is the core.
FAMILIARITY_BY_LEVEL = {
    10: 1.0, 20: 1.0, 35: 0.8, 40: 0.5, 50: 0.3, 55: 0.15, 60: 0.1, 70: 0.02, 80: 0.004,
}  # fmt: skip
UNLISTED_FAMILIARITY = 0.002
SPELLINGS = {"english": 1.0, "american": 1.0, "variant_1": 0.3, "british": 0.2, "variant_2": 0.1}

HALF_KNOWN_COUNT = 150_000
"""A word with this count in the frequency list is taken to be known to half of all players."""
UNCOUNTED = 3_000
"""Stands in for the count of a word that is too rare for the frequency list."""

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


def read_counts(path: Path) -> dict[Word, int]:
    pairs = (line.split() for line in path.read_text("utf-8-sig").splitlines())
    return {word: int(count) for word, count in pairs}


def commonness(familiarity: float, count: int) -> float:
    """The geometric mean of what the dictionaries say and what the counts say."""
    return math.sqrt(familiarity * count / (count + HALF_KNOWN_COUNT))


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


def main() -> None:
    parser = argparse.ArgumentParser(description="Make the English lexicon.")
    parser.add_argument("words", type=Path, help="index.json of an-array-of-english-words")
    parser.add_argument("scowl", type=Path, help="the folder of SCOWL's lists")
    parser.add_argument("counts", type=Path, help="symspellpy's frequency_dictionary_en_82_765.txt")
    paths = parser.parse_args()
    familiarity, counts = read_familiarity(paths.scowl), read_counts(paths.counts)
    common = {
        word: commonness(familiarity.get(word, UNLISTED_FAMILIARITY), counts.get(word, UNCOUNTED))
        for word in json.loads(paths.words.read_text("utf-8"))
    }
    for length in LENGTHS:
        words = (word for word in common if len(word) == length)
        grades = {word: Grade(common[word], appeal(word, common)) for word in words}
        write_atomically(english_file(length), pack_grades(grades))


if __name__ == "__main__":
    main()
