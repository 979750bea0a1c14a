"""Spellings for an answer that is in no list, pronounceable ones first.

Z3 produces them, at first only from runs of letters that the lexicon has in the same place, then
under ever looser limits. A letter-trigram model of the lexicon ranks them.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator

from autosolver.game.lexicon import Lexicon
from autosolver.game.marks import Board, Word
from autosolver.game.rules import Rule
from autosolver.model.encoding import Term, all_of, any_of, implies
from autosolver.model.solver import LetterModel

EDGE = " "
"""Stands before and after a word, so that beginnings and endings are runs too."""
MOST_SPELLINGS = 150
ENOUGH_SPELLINGS = 30
LIMITS = ((4, True), (3, True), (3, False), (2, False), (0, False))
"""The size of the runs that a spelling is made of, and whether they must keep their place."""
MIXTURE = (0.02, 0.13, 0.35, 0.5)
"""The trust put in runs of one to four letters."""


class Speller:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._placed: Counter[tuple[int, str]] = Counter()
        padded = [EDGE + word + EDGE for word in lexicon.words]
        for start in range(lexicon.length + 2):
            for size in range(1, min(len(MIXTURE), lexicon.length + 2 - start) + 1):
                runs = Counter(word[start : start + size] for word in padded)
                self._placed.update({(start, run): count for run, count in runs.items()})
        self._runs: Counter[str] = Counter({"": len(padded) * (lexicon.length + 2)})
        for (_, run), count in self._placed.items():
            self._runs[run] += count

    def spellings(
        self, board: Board, rule: Rule, given: str, excluded: Collection[Word]
    ) -> dict[Word, float]:
        """Words that fit a board, with their chances, likeliest first."""
        alphabet = "".join(sorted(set(self._lexicon.alphabet + given)))
        model = LetterModel(alphabet, self._lexicon.length)
        model.require([model.spells(given)])
        names = model.assumptions(board, rule)
        found: list[Word] = []
        for word in excluded:
            model.rule_out(word)
        for size, placed in LIMITS:
            with model.supposing():
                model.require(self._made_of_runs(model, size, placed))
                new = model.words(names, MOST_SPELLINGS)
            for word in new:
                model.rule_out(word)
            found += new
            if len(found) >= ENOUGH_SPELLINGS:
                break
        scores = {word: self.likelihood(word) for word in sorted(found)}
        total = sum(scores.values())
        return {word: scores[word] / total for word in sorted(scores, key=lambda w: -scores[w])}

    def likelihood(self, word: Word) -> float:
        """How much a word is like the lexicon's, letter by letter."""
        padded = EDGE + word + EDGE
        return math.prod(self._next_letter(padded, end) for end in range(1, len(padded)))

    def _next_letter(self, padded: str, end: int) -> float:
        chance = 1e-6
        for before, trust in enumerate(MIXTURE):
            start = max(end - before, 0)
            run, context = padded[start : end + 1], padded[start:end]
            anywhere = self._runs[run] / (self._runs[context] + 1)
            here = self._placed[start, run] / (
                (self._placed[start, context] if context else len(self._lexicon.words)) + 1
            )
            chance += trust * (anywhere + here) / 2
        return chance

    def _made_of_runs(self, model: LetterModel, size: int, placed: bool) -> Iterator[Term]:
        """Each run of the word, up to this size, is one that the lexicon has."""
        length = model.length
        for start in range(length + 2 if size else 0):
            following = defaultdict(list)
            for run in self._runs:
                fits = 0 < len(run) <= size and _can_stand(run, start, length)
                if fits and (not placed or (start, run) in self._placed):
                    following[run[:-1]].append(_term(model, run[-1], start + len(run) - 1))
            contexts = {
                run for run in self._runs if len(run) < size and _can_stand(run, start, length)
            }
            for context in contexts if start else contexts - {""}:
                if start + len(context) <= length + 1:
                    yield implies(_term(model, context, start), any_of(following[context]))


def _can_stand(run: str, start: int, length: int) -> bool:
    """Whether a run has edges just where a padded word would, if it began here."""
    return start + len(run) <= length + 2 and all(
        (letter == EDGE) == (at in (0, length + 1)) for at, letter in enumerate(run, start)
    )


def _term(model: LetterModel, run: str, start: int) -> Term:
    return all_of(model.at(at - 1, c) for at, c in enumerate(run, start) if c != EDGE)
