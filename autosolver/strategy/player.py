"""A player: the model, a strategy and what has been learned of the site, behind a few calls.

The play loop and the simulator drive it alike. Each turn is `assess`, `choose`, and then
`accepted` or `refused`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from autosolver.game.marks import UNKNOWN, Board, Word
from autosolver.game.rules import Mode, Rule, strictest
from autosolver.game.words.lexicon import Lexicon
from autosolver.model import learning
from autosolver.model.assessment import Assessment
from autosolver.model.beliefs.acceptance import acceptance
from autosolver.model.beliefs.knowledge import SiteKnowledge
from autosolver.model.constraints.unlisted import Spellings
from autosolver.model.evidence import ColourCosts, Sightings
from autosolver.model.inference import Inference
from autosolver.model.listing import WordMask, mask_of
from autosolver.strategy.view import GameView, OpenBoard, Strategy, within_hints

PROMISING_CHANCE = 0.08
"""An unlisted spelling with this chance is tried: if it is no word, its refusal costs no row."""
SPELLINGS_A_TURN, SPELLINGS_IN_LAST_ROW = 8, 25
"""How many spellings may be refused before a listed word is played, so that the game goes on."""
MOST_PROBES = 2000
"""How many listed words are considered for telling spellings apart."""


class Choice(NamedTuple):
    """A guess, and the reason for it in words."""

    guess: Word
    reason: str
    view: GameView | None = None
    """What the strategy chose it from."""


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
        trust_list: bool = False,
    ) -> None:
        if opener:
            lexicon.require_length(opener, "opener")
        self._strategy, self._opener = strategy, opener
        self._least_mode, self._trust_list = mode, trust_list
        self._rng = np.random.default_rng(seed)
        self._inference = Inference(lexicon, rule, trust_list)
        self._openers: dict[tuple[object, ...], Word] = {}
        self.forget()
        self.new_game()

    @property
    def lexicon(self) -> Lexicon:
        return self._inference.lexicon

    @property
    def mode(self) -> Mode:
        return strictest(self._least_mode, self.knowledge.mode)

    def forget(self, knowledge: SiteKnowledge | None = None) -> None:
        """Drops all that has been learned of the site, or puts this knowledge in its place."""
        self.knowledge = knowledge or SiteKnowledge()

    def new_game(self, given: str = "") -> None:
        """Starts a game. `given` is the answer's start, on a site that shows letters in advance."""
        letters = self.lexicon.alphabet + UNKNOWN
        self._given = "".join(takewhile(letters.__contains__, given[: self.lexicon.length]))
        self._inference.new_game(self._given, self.knowledge.answers)
        self._refused: dict[Word, set[Mode]] = {}
        self._spellings_refused = 0
        self._latest: Assessment | None = None
        self._is_stale = False
        """Whether a word has been refused since the latest assessment."""

    def assess(
        self, boards: Sequence[Sightings], costs: ColourCosts, going_on: bool = False
    ) -> Assessment:
        """What the rows show. `going_on` says that the site was seen to take more letters."""
        seen = tuple(map(tuple, boards))
        self._latest = self._inference.assess(seen, costs, self.knowledge, going_on)
        self._is_stale = False
        return self._latest

    def choose(self, assessment: Assessment, rows_left: int | None, avoid: str = "") -> Choice:
        """The next guess. It has not been played or refused, and has no letter to `avoid`."""
        case = assessment.case
        if self._is_stale:  # the refused word may have been the last one that fitted
            assessment = self.assess(case.boards, case.colour_costs, case.going_on)
        barred = {row.guess for board in assessment.boards for row in board}
        if avoid:
            barred |= {word for word in self.lexicon.words if set(avoid) & set(word)}
        opener = self._opener
        if not barred and opener and self._starts_as_given(opener) and self._untried(opener):
            return Choice(opener, "the opener that was asked for")
        view = self._view(assessment, barred, rows_left)
        if not view.boards:
            return self._spell(view, assessment)
        guess = self._strategy(view) if barred else self._open(view)
        return Choice(guess, _reason(guess, view), view)

    def accepted(self, word: Word) -> None:
        """Learns from a word that the site took."""
        broken = learning.modes_broken(word, self._latest) if self._latest else set()
        self.knowledge = learning.after_acceptance(self.knowledge, word, broken)
        self._spellings_refused = 0

    def refused(self, word: Word, assessment: Assessment, for_hints: bool = False) -> None:
        """Learns from a refusal. `for_hints`: the site said that the word breaks the hints."""
        self._inference.rule_out(word)
        self._is_stale = True
        broken = self._refused[word] = learning.modes_broken(word, assessment)
        if word in self.lexicon:
            chance = acceptance(self.lexicon, self.knowledge)[self.lexicon.index[word]]
        else:
            chance = 0.0
            self._spellings_refused += 1
        knowledge = learning.after_refusal(self.knowledge, word, broken, 1 if for_hints else chance)
        excused = [other for other, modes in self._refused.items() if knowledge.mode in modes]
        self.knowledge = knowledge.without_refusals(excused)

    def finish(self, assessment: Assessment, won: bool) -> Assessment:
        """Learns from a game, and returns it as it must have been, given its outcome."""
        if won and all(assessment.boards):
            assessment = assessment if assessment.solved else self._as_won(assessment)
            self.knowledge = learning.after_win(self.knowledge, assessment)
        answers = learning.answers_of(assessment, won)
        self.knowledge = self.knowledge.with_answers(answers).with_mode_relaxed()
        return assessment

    def _as_won(self, assessment: Assessment) -> Assessment:
        """The game, given that each board was won: by its likeliest guess, or the later of two."""
        wins = (board.wins for board in assessment.weighing.boards)
        secrets = dict(enumerate(max(list(win)[::-1], key=win.__getitem__) for win in wins))
        boards, costs = assessment.case.boards, assessment.case.colour_costs
        return self._inference.assess(boards, costs, self.knowledge, secrets=secrets)

    def _starts_as_given(self, word: Word) -> bool:
        pairs = zip(self._given, word, strict=False)
        return all(given in (letter, UNKNOWN) for given, letter in pairs)

    def _untried(self, word: Word) -> bool:
        return word not in self._refused and word not in self.knowledge.refused

    def _view(self, assessment: Assessment, barred: set[Word], rows_left: int | None) -> GameView:
        """The view of the open boards whose answer is thought to be listed. There may be none."""
        lexicon, mode = self.lexicon, self.mode
        available = self._inference.possible & ~mask_of(lexicon, barred)
        refused = mask_of(lexicon, self.knowledge.refused)
        words = np.flatnonzero(available & ~refused)
        rows = (assessment.boards[number] for number in assessment.open_boards)
        legal = within_hints(lexicon, words, rows, mode, assessment.rule)
        boards = tuple(_listed_boards(assessment, available))
        for board in boards:
            legal[board.indexes] = True  # the hints may have been misread
        trusted = self._trust_list and not refused.any()
        taken = None if trusted else acceptance(lexicon, self.knowledge)
        rule = assessment.rule if assessment.rule_known else Rule.AUTO
        indexes = np.flatnonzero(legal)
        return GameView(lexicon, boards, indexes, rows_left, rule, mode, self._rng, taken)

    def _open(self, view: GameView) -> Word:
        """The first guess. It is the slowest to find, so it is kept unless it was random."""
        key = len(view.boards), view.rows_left, view.mode, self._given
        if key in self._openers and self._untried(self._openers[key]):
            return self._openers[key]
        state = self._rng.bit_generator.state
        guess = self._strategy(view)
        if self._rng.bit_generator.state == state:
            self._openers[key] = guess
        return guess

    def _spell(self, view: GameView, assessment: Assessment) -> Choice:
        """A guess at a board that no listed word fits."""
        rows = assessment.boards[assessment.open_boards[0]]
        spellings = self._inference.spellings(rows, assessment.rule)
        best, chance = next(iter(spellings.items()))
        promising = chance >= PROMISING_CHANCE and self._spellings_refused < SPELLINGS_A_TURN
        is_last_chance = view.rows_left == 1 and self._spellings_refused < SPELLINGS_IN_LAST_ROW
        if promising or is_last_chance or not len(view.legal):
            return Choice(best, "no listed word fits; the likeliest spelling that does")
        guess = self._strategy(_probing(view, rows, spellings))
        return Choice(guess, "no listed word fits; this one tells the spellings apart")


def _listed_boards(assessment: Assessment, available: WordMask) -> Iterator[OpenBoard]:
    """Each open board that one of the available words is thought to solve."""
    for number in assessment.open_boards:
        reading = assessment.explanation.boards[number]
        indexes, chances, _ = assessment.weighing.boards[number]
        order = np.argsort(indexes)
        order = order[available[indexes[order]]]
        if len(order) and not reading.unlisted:
            yield OpenBoard(reading.rows, indexes[order], chances[order] / chances[order].sum())


def _probing(view: GameView, rows: Board, spellings: Spellings) -> GameView:
    """A view in which the spellings are the candidates, and only listed words may be played."""
    taken = view.lexicon.commonness if view.acceptance is None else view.acceptance
    safest = view.legal[np.argsort(-taken[view.legal], kind="stable")[:MOST_PROBES]]
    probes = dict(zip(view.words_at(safest), taken[safest].tolist(), strict=True))
    lexicon = Lexicon.of(probes).with_answers(spellings)
    board = OpenBoard.of(lexicon, rows, lexicon.answers)
    legal = np.flatnonzero(mask_of(lexicon, probes))
    return replace(view, lexicon=lexicon, boards=(board,), legal=legal, acceptance=None)


def _reason(guess: Word, view: GameView) -> str:
    index = view.lexicon.index[guess]
    if any(np.array_equal(board.indexes, [index]) for board in view.boards):
        return "the only word that fits"
    chance, left = min(view.win_chances[index], 0.99), np.count_nonzero(view.win_chances)
    if chance >= 0.01:
        return f"one of {left:,} candidates; its chance is {chance:.0%}"
    return f"to tell {left:,} candidates apart"
