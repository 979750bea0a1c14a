"""A player: the model, a strategy and what has been learned of the site, behind a few calls.

The play loop and the simulator drive it alike. Each turn is `assess`, `choose`, and then
`accepted` or `refused`.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from autosolver.errors import AutosolverError, InputError
from autosolver.game.lexicon import Indexes, Lexicon, Weights
from autosolver.game.marks import Word
from autosolver.game.rules import Mode, Rule
from autosolver.model import learning
from autosolver.model.acceptance import acceptance
from autosolver.model.chances import indexes_of
from autosolver.model.evidence import ColourCosts, Sightings
from autosolver.model.inference import Assessment, Inference
from autosolver.model.knowledge import SiteKnowledge
from autosolver.model.listing import legal_mask
from autosolver.model.sites import Meanings
from autosolver.model.solver import Scope
from autosolver.model.spelling import Speller
from autosolver.strategy.view import OpenBoard, Strategy, View

WORTH_SPELLING = 0.08
"""A spelling with this chance is simply tried: if it is no word, its refusal costs no row."""
SPELLINGS_A_TURN = 8
PROBES = 2000


class Choice(NamedTuple):
    guess: Word
    reason: str


class Player:
    """Plays game after game on one site.

    `mode` is the least that is obeyed: a stricter one may be inferred from refusals.
    `trust_list` says that the lexicon is the site's own, until the site refuses a word of it.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        strategy: Strategy,
        *,
        rule: Rule = Rule.AUTO,
        mode: Mode = Mode.NORMAL,
        opener: Word | None = None,
        seed: int | None = None,
        knowledge: SiteKnowledge | None = None,
        trust_list: bool = False,
    ) -> None:
        if opener and len(opener) != lexicon.length:
            raise InputError(f"the opener {opener!r} does not have {lexicon.length} letters")
        self.lexicon, self._strategy, self._opener = lexicon, strategy, opener
        self._least_mode, self._trust_list = mode, trust_list
        self._rng = np.random.default_rng(seed)
        self._inference = Inference(lexicon, rule, trust_list)
        self._openers: dict[tuple[object, ...], Word] = {}
        self.forget(knowledge)
        self.new_game()

    @property
    def mode(self) -> Mode:
        return max(self._least_mode, self.knowledge.mode, key=list(Mode).index)

    def forget(self, knowledge: SiteKnowledge | None = None) -> None:
        """Start again as on a site that is new, or of which only this is known."""
        self.knowledge = knowledge or SiteKnowledge()
        self._meanings: Meanings = {}

    def new_game(self, given: str = "") -> None:
        """`given` holds the first letters of the answer, on a site that shows them in advance."""
        self._given = given[: self.lexicon.length]
        self._inference.new_game(self._given)
        self._refused: dict[Word, set[Mode]] = {}
        self._spellings_refused = 0
        self._latest: Assessment | None = None
        self._costs: ColourCosts = {}

    def assess(
        self, boards: Sequence[Sightings], costs: ColourCosts, going_on: bool = False
    ) -> Assessment:
        """From all rows so far. `going_on` says that the site was seen to take more letters."""
        self._costs = learning.with_learned_meanings(costs, self._meanings)
        seen = tuple(map(tuple, boards))
        self._latest = self._inference.assess(seen, self._costs, self.knowledge, going_on)
        return self._latest

    def choose(self, assessment: Assessment, rows_left: int | None) -> Choice:
        """The next guess: never one that was played, or refused in this game."""
        played = {row.guess for board in assessment.boards for row in board}
        legal = self._legal(assessment, played)
        opener = self._opener
        if not played and opener and opener.startswith(self._given) and self._untried(opener):
            return Choice(opener, "the opener that was asked for")
        boards = self._listed_boards(assessment, played)
        if not boards:
            return self._spell(assessment, legal, played, rows_left)
        legal = np.union1d(legal, np.concatenate([board.indexes for board in boards]))
        view = self._view(self.lexicon, boards, legal, assessment, rows_left, self._acceptance())
        guess = self._ask(view) if played else self._open(view)
        return Choice(guess, _reason(guess, view))

    def accepted(self, word: Word) -> None:
        broken = learning.modes_broken(word, self._latest) if self._latest else set()
        self.knowledge = learning.after_acceptance(self.knowledge, word, broken)
        self._spellings_refused = 0

    def refused(self, word: Word, assessment: Assessment) -> None:
        self._inference.rule_out(word)
        broken = self._refused[word] = learning.modes_broken(word, assessment)
        if word not in self.lexicon:
            self._spellings_refused += 1
            chance = 0.0
        else:
            chance = acceptance(self.lexicon, self.knowledge)[self.lexicon.index[word]]
        knowledge = learning.after_refusal(self.knowledge, word, broken, chance)
        excused = [other for other, modes in self._refused.items() if knowledge.mode in modes]
        self.knowledge = knowledge.without_refusals(excused)

    def finish(self, assessment: Assessment, won: bool) -> Assessment:
        """Learn from a game. Returns it as it must have been, given that it was won or not."""
        boards = assessment.case.boards
        if won and all(boards):
            secrets = {
                number: max(reversed(chances.wins), key=chances.wins.__getitem__)
                for number, chances in enumerate(assessment.chances)
            }
            assessment = self._inference.assess(
                boards, self._costs, self.knowledge, secrets=secrets
            )
            self.knowledge = learning.after_win(self.knowledge, assessment)
            self._meanings = _latest_meanings(self._meanings, assessment.meanings)
        self.knowledge = self.knowledge.with_mode_relaxed()
        return assessment

    def _untried(self, word: Word) -> bool:
        return word not in self._refused and word not in self.knowledge.refused

    def _legal(self, assessment: Assessment, played: set[Word]) -> Indexes:
        boards = (assessment.boards[number] for number in assessment.open_boards)
        masks = [legal_mask(self.lexicon, board, self.mode, assessment.rule) for board in boards]
        legal = np.any(masks, axis=0) & self._inference.possible
        legal[indexes_of(self.lexicon, [*played, *self.knowledge.refused])] = False
        return np.flatnonzero(legal)

    def _listed_boards(self, assessment: Assessment, played: set[Word]) -> tuple[OpenBoard, ...]:
        """The open boards whose answer is thought to be in the lexicon."""
        boards = []
        for number in assessment.open_boards:
            rows, scope = assessment.explanation.readings[number]
            indexes, chances, _ = assessment.chances[number]
            kept = self._inference.possible[indexes]
            kept &= ~np.isin(indexes, indexes_of(self.lexicon, played))
            if scope != Scope.ANY and kept.any():
                order = np.flatnonzero(kept)[np.argsort(indexes[kept])]
                boards.append(OpenBoard(rows, indexes[order], chances[order] / chances[kept].sum()))
        return tuple(boards)

    def _acceptance(self) -> Weights | None:
        if self._trust_list and not indexes_of(self.lexicon, self.knowledge.refused):
            return None
        return acceptance(self.lexicon, self.knowledge)

    def _view(
        self,
        lexicon: Lexicon,
        boards: tuple[OpenBoard, ...],
        legal: Indexes,
        assessment: Assessment,
        rows_left: int | None,
        taken: Weights | None,
    ) -> View:
        rule = assessment.rule if assessment.rule_known else Rule.AUTO
        return View(lexicon, boards, legal, rows_left, rule, self.mode, self._rng, taken)

    def _ask(self, view: View) -> Word:
        guess = self._strategy(view)
        if not isinstance(guess, str) or view.lexicon.index.get(guess) not in view.legal:
            raise InputError(f"the strategy chose {guess!r}, which is not a legal guess here")
        return guess

    def _open(self, view: View) -> Word:
        """The first guess is the slowest to find, so it is kept unless chance had a part in it."""
        key = len(view.boards), view.rows_left, view.mode, self._given
        if key in self._openers and self._untried(self._openers[key]):
            return self._openers[key]
        state = self._rng.bit_generator.state
        guess = self._ask(view)
        if self._rng.bit_generator.state == state:
            self._openers[key] = guess
        return guess

    @cached_property
    def _speller(self) -> Speller:
        return Speller(self.lexicon)

    def _spell(
        self, assessment: Assessment, legal: Indexes, played: set[Word], rows_left: int | None
    ) -> Choice:
        """A guess for a board that no listed word fits."""
        rows, excluded = assessment.boards[assessment.open_boards[0]], {*played, *self._refused}
        for board, rule in ((rows, assessment.rule), (rows, Rule.AUTO), ((), Rule.AUTO)):
            if spellings := self._speller.spellings(board, rule, self._given, excluded):
                break
        else:
            raise AutosolverError("every word that the alphabet can spell was played or refused")
        best, chance = next(iter(spellings.items()))
        promising = chance >= WORTH_SPELLING and self._spellings_refused < SPELLINGS_A_TURN
        if promising or rows_left == 1 or not len(legal):
            return Choice(best, "no listed word fits; the likeliest spelling that does")
        common = legal[np.argsort(-self.lexicon.commonness[legal], kind="stable")[:PROBES]]
        probes = {self.lexicon.words[i]: float(self.lexicon.commonness[i]) for i in common}
        lexicon = Lexicon.of(probes).with_answers(spellings)
        chances = lexicon.weights[lexicon.answers] / lexicon.weights.sum()
        boards = (OpenBoard(rows, lexicon.answers, chances),)
        allowed = np.array(sorted(indexes_of(lexicon, probes)))
        view = self._view(lexicon, boards, allowed, assessment, rows_left, None)
        return Choice(self._ask(view), "no listed word fits; this one tells the spellings apart")


def _latest_meanings(old: Meanings, new: Meanings, most: int = 32) -> Meanings:
    kept = [(colour, mark) for colour, mark in old.items() if colour not in new]
    return dict([*kept, *new.items()][-most:])


def _reason(guess: Word, view: View) -> str:
    index = view.lexicon.index[guess]
    chance = max(float(board.chances[board.indexes == index].sum()) for board in view.boards)
    left = sum(len(board.indexes) for board in view.boards)
    if any(board.indexes.tolist() == [index] for board in view.boards if len(board.indexes) == 1):
        return "the only word that fits"
    if chance >= 0.01:
        return f"one of {left:,} candidates, with a {chance:.0%} chance"
    return f"to tell {left:,} candidates apart"
