"""Advice for a person who plays by hand. The marks are taken as given: nothing is repaired."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from autosolver.game.marks import MARKS, Board, Word, is_solved, is_win
from autosolver.game.rules import Mode, Rule
from autosolver.game.words.lexicon import Indexes, Lexicon, Weights
from autosolver.game.words.scripts import written
from autosolver.model import wording
from autosolver.model.acceptance import acceptance
from autosolver.model.anagram import anagrams
from autosolver.model.knowledge import SiteKnowledge
from autosolver.model.listing import Mask, fitting_mask, legal_mask, mask_of
from autosolver.model.repair import with_mark
from autosolver.model.solver import Claim, Conflict, LetterModel, Scope, WordModel
from autosolver.model.spelling import with_spellings
from autosolver.strategy.view import OpenBoard, Strategy, View, ask

ODD_RULE_SHARE = 0.1
"""Under `--rule auto`, the weight of a word that neither known rule lets fit."""
MOST_REMEDIES = 3
OTHER_LETTER = " "
"""Stands for any letter that is in no listed word and no guess."""
REFUSAL_COST = 0.25
"""In guesses. A refused word costs a person far more than it does the bot."""


class Status(StrEnum):
    OK = "ok"
    SOLVED = "solved"
    CONTRADICTION = "contradiction"


@dataclass(frozen=True)
class BoardAdvice:
    status: Status
    candidates: tuple[Word, ...] = ()
    """Likeliest first."""
    chances: tuple[float, ...] = ()
    widened: bool = False
    """No listed answer fits, so these are allowed words."""
    conflict: tuple[Claim, ...] = ()
    reason: str | None = None
    """The contradiction in words."""
    remedies: tuple[str, ...] = ()
    """Small changes to the input with which a word would fit."""


@dataclass(frozen=True)
class Advice:
    guess: Word | None
    boards: tuple[BoardAdvice, ...]

    @property
    def status(self) -> Status:
        found = {board.status for board in self.boards}
        return next(s for s in (Status.CONTRADICTION, Status.OK, Status.SOLVED) if s in found)

    @property
    def candidates(self) -> tuple[Word, ...]:
        """Of the boards that are still open, or the answers if none is."""
        boards = [board for board in self.boards if board.status == self.status]
        pairs = [pair for b in boards for pair in zip(b.candidates, b.chances, strict=True)]
        return tuple(dict.fromkeys(word for word, _ in sorted(pairs, key=lambda pair: -pair[1])))

    def as_written(self) -> "Advice":
        boards = (replace(b, candidates=tuple(map(written, b.candidates))) for b in self.boards)
        return Advice(self.guess and written(self.guess), tuple(boards))


def advise(
    lexicon: Lexicon,
    boards: Sequence[Board],
    strategy: Strategy,
    *,
    rule: Rule = Rule.STANDARD,
    mode: Mode = Mode.NORMAL,
    rows_left: int | None = None,
    opener: Word | None = None,
    seed: int | None = None,
    trust_list: bool = False,
) -> Advice:
    """Without `trust_list`, the site may lack rare words, so common guesses are preferred."""
    if opener:
        lexicon.require_length(opener, "opener")
    model = WordModel(lexicon := with_spellings(lexicon, boards, rule))
    advice = Advice(None, tuple(_judge(model, board, rule) for board in boards))
    if advice.status != Status.OK:
        return Advice(next(iter(advice.candidates), None), advice.boards)
    if opener and not any(boards):
        return Advice(opener, advice.boards)
    open_boards = tuple(
        _open_board(lexicon, rows, judged)
        for rows, judged in zip(boards, advice.boards, strict=True)
        if judged.status == Status.OK
    )
    legal = _legal(lexicon, open_boards, mode, rule)
    taken = None if trust_list else acceptance(lexicon, SiteKnowledge())
    rng = np.random.default_rng(seed)
    view = View(lexicon, open_boards, legal, rows_left, rule, mode, rng, taken, REFUSAL_COST)
    return Advice(ask(strategy, view), advice.boards)


def advise_anagram(lexicon: Lexicon, letters: str) -> Advice:
    model = WordModel(lexicon)
    for scope in model.scopes[:-1]:
        if words := anagrams(model, letters, scope):
            board = _ranked(lexicon, mask_of(lexicon, words), widened=scope != model.scopes[0])
            return Advice(board.candidates[0], (board,))
    reason = f"no allowed word is made of the letters {letters.upper()}"
    return Advice(None, (BoardAdvice(Status.CONTRADICTION, reason=reason),))


def _judge(model: WordModel, rows: Board, rule: Rule) -> BoardAdvice:
    widest = Scope.ANY if is_solved(rows) else Scope.ALLOWED
    if conflict := model.least_conflict(rows, rule, widest):
        return BoardAdvice(
            Status.CONTRADICTION,
            conflict=conflict.claims,
            reason=wording.describe_conflict(_blaming_the_list(model, rows, conflict)),
            remedies=tuple(_remedies(model, rows, rule, conflict)),
        )
    if is_solved(rows):
        return BoardAdvice(Status.SOLVED, (next(g for g, marks in rows if is_win(marks)),), (1.0,))
    lexicon = model.lexicon
    widened = model.conflict(rows, rule, Scope.ANSWERS) is not None
    usual = fitting_mask(lexicon, rows, Rule.STANDARD) | fitting_mask(lexicon, rows, Rule.NAIVE)
    return _ranked(
        lexicon, fitting_mask(lexicon, rows, rule), widened, np.where(usual, 1, ODD_RULE_SHARE)
    )


def _blaming_the_list(model: WordModel, rows: Board, conflict: Conflict) -> Conflict:
    """A short list lacks some letters, so what its model cannot spell may be a word even so."""
    if conflict.scope != Scope.ANY:
        return conflict
    letters = {*model.alphabet, *(letter for row in rows for letter in row.guess), OTHER_LETTER}
    wider = LetterModel("".join(sorted(letters)), model.length)
    is_possible = wider.holds(wider.assumptions(rows, conflict.rule))
    return conflict._replace(scope=Scope.ALLOWED) if is_possible else conflict


def _ranked(
    lexicon: Lexicon, mask: Mask, widened: bool, share: Weights | float = 1.0
) -> BoardAdvice:
    weights = (lexicon.commonness if widened else lexicon.weights) * mask * share
    order = np.argsort(-weights, kind="stable")[: np.count_nonzero(weights)]
    words = tuple(lexicon.words[index] for index in order)
    return BoardAdvice(Status.OK, words, tuple((weights[order] / weights.sum()).tolist()), widened)


def _remedies(model: WordModel, rows: Board, rule: Rule, conflict: Conflict) -> Iterator[str]:
    lexicon = model.lexicon
    for other in (other for other in Rule if other != rule):
        if fitting_mask(lexicon, rows, other).any():
            yield f"some sites score repeated letters otherwise: the rows fit with --rule {other}"
            break
    mended = []
    for row, column, _, mark in conflict.claims:
        for other_mark in MARKS.replace(mark, ""):
            changed = with_mark(rows, row, column, other_mark)
            if (mask := fitting_mask(lexicon, changed, rule)).any():
                best = int(np.argmax((lexicon.weights + 1e-9 * lexicon.commonness) * mask))
                mended.append((-lexicon.weights[mask].sum(), changed[row], lexicon.words[best]))
    for _, new_row, word in sorted(mended)[:MOST_REMEDIES]:
        yield f"with {new_row}, the answer could be {word}"


def _open_board(lexicon: Lexicon, rows: Board, advice: BoardAdvice) -> OpenBoard:
    indexes = np.array([lexicon.index[word] for word in advice.candidates], dtype=np.intp)
    return OpenBoard(rows, np.sort(indexes), np.array(advice.chances)[np.argsort(indexes)])


def _legal(lexicon: Lexicon, boards: Sequence[OpenBoard], mode: Mode, rule: Rule) -> Indexes:
    legal = np.zeros(len(lexicon.words), dtype=np.bool_)
    for board in boards:
        legal |= legal_mask(lexicon, board.rows, mode, rule)
        legal[board.indexes] = True  # under an unknown rule, a hint may say more than is so
    played = mask_of(lexicon, (row.guess for board in boards for row in board.rows))
    return np.flatnonzero(legal & ~played)
