"""Advice for a person who plays by hand. The marks are taken as given: nothing is repaired."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

import numpy as np

from autosolver.errors import AutosolverError, InputError
from autosolver.game.marks import MARKS, Board, Word, is_solved, is_win
from autosolver.game.rules import Mode, Rule, check_lies, usual_rows
from autosolver.game.words.lexicon import Lexicon, Weights
from autosolver.model.beliefs.acceptance import acceptance
from autosolver.model.beliefs.knowledge import SiteKnowledge
from autosolver.model.commuting import rows_as_won
from autosolver.model.constraints import wording
from autosolver.model.constraints.anagram import anagrams
from autosolver.model.constraints.solver import (
    KNOWN_RULES,
    Claim,
    Conflict,
    LetterModel,
    Scope,
    WordModel,
)
from autosolver.model.constraints.spelling import with_spellings
from autosolver.model.constraints.wishes import Wishes, clash
from autosolver.model.listing import WordMask, fitting_mask, mask_of
from autosolver.model.repair import with_mark
from autosolver.strategy.advice.alternatives import Alternative, alternatives
from autosolver.strategy.view import GameView, OpenBoard, Strategy, within_hints

ODD_RULE_SHARE = 0.1
"""Under `--rule auto`, the weight of a word that neither known rule lets fit."""
MOST_REMEDIES = 3
OTHER_LETTER = " "
"""The stand-in for any letter that is in no listed word and no guess."""
REFUSAL_COST = 0.25
"""What a refused word costs a person, in guesses: far more than it does the bot."""
RARITY_COST = 0.4
"""What a word that nobody knows costs a person, in guesses."""


class AdviceStatus(StrEnum):
    OK = "ok"
    SOLVED = "solved"
    CONTRADICTION = "contradiction"
    OVER = "over"


@dataclass(frozen=True)
class BoardAdvice:
    """What is known of one board: its candidates, or why it has none."""

    status: AdviceStatus
    candidates: tuple[Word, ...] = ()
    """The words that fit, likeliest first."""
    chances: tuple[float, ...] = ()
    widened: bool = False
    """Whether the candidates are allowed words, since no listed answer fits."""
    conflict: tuple[Claim, ...] = ()
    reason: str | None = None
    """The contradiction in words."""
    remedies: tuple[str, ...] = ()
    """Small changes to the input with which a word would fit."""


@dataclass(frozen=True)
class GameAdvice:
    """The next guess, and what is known of each board."""

    guess: Word | None
    boards: tuple[BoardAdvice, ...]
    alternatives: tuple[Alternative, ...] = ()
    """The guess, and then the best of the others."""
    is_over: bool = False
    """Whether the rows have run out."""

    @property
    def status(self) -> AdviceStatus:
        statuses = {board.status for board in self.boards}
        if AdviceStatus.CONTRADICTION in statuses:
            return AdviceStatus.CONTRADICTION
        if AdviceStatus.OK in statuses:
            return AdviceStatus.OVER if self.is_over else AdviceStatus.OK
        return AdviceStatus.SOLVED

    @property
    def candidates(self) -> tuple[Word, ...]:
        """The candidates of the boards that are still open, or the answers if none is."""
        status = AdviceStatus.OK if self.status == AdviceStatus.OVER else self.status
        boards = [board for board in self.boards if board.status == status]
        pairs = [pair for b in boards for pair in zip(b.candidates, b.chances, strict=True)]
        return tuple(dict.fromkeys(word for word, _ in sorted(pairs, key=lambda pair: -pair[1])))

    def as_written(self, written: Callable[[Word], str]) -> "GameAdvice":
        """The same advice, with each word as people write it."""
        boards = (replace(b, candidates=tuple(map(written, b.candidates))) for b in self.boards)
        others = tuple(each._replace(word=written(each.word)) for each in self.alternatives)
        return GameAdvice(self.guess and written(self.guess), tuple(boards), others, self.is_over)


@dataclass(frozen=True)
class Question:
    """A game played by hand, so far."""

    lexicon: Lexicon
    boards: tuple[Board, ...]
    rule: Rule = Rule.STANDARD
    mode: Mode = Mode.NORMAL
    rows: int | None = None
    """The rows of the whole game: by default the usual ones, and with 0 no end."""
    wishes: Wishes = field(default_factory=Wishes)
    seed: int | None = None
    trust_list: bool = False
    """Whether the site takes every word of the lexicon. If not, familiar guesses are preferred."""
    lies: int = 0
    """False marks in each row but a winning one."""

    def __post_init__(self) -> None:
        check_lies(self.lies, self.lexicon.length, self.rule, self.mode)
        self.wishes.check(self.lexicon, len(self.boards))
        if self.rows is not None and self.rows < 0:
            raise InputError(f"the rows must be 0 or more, not {self.rows}")

    @property
    def rows_left(self) -> int | None:
        rows = usual_rows(len(self.boards), self.lies) if self.rows is None else self.rows
        return max(0, rows - max(map(len, self.boards))) if rows else None

    def advise(self, strategy: Strategy, opener: Word | None = None) -> GameAdvice:
        """The strategy's guess, if there is one to make, and what is known of each board."""
        if opener:
            self.lexicon.require_length(opener, "opener")
        advice = self._judged
        if advice.status == AdviceStatus.OVER:
            return advice
        if advice.status != AdviceStatus.OK:
            return GameAdvice(next(iter(advice.candidates), None), advice.boards)
        view = self.view()
        is_opening = opener and not any(self.boards) and opener not in self.wishes.refused
        guess = opener if opener and is_opening else strategy(view)
        others = alternatives(view, guess) if guess in view.lexicon else []
        return GameAdvice(guess, advice.boards, tuple(others))

    def view(self) -> GameView:
        """What a strategy is shown. Raises AutosolverError unless there is a guess to make."""
        lexicon, advice = self._model.lexicon, self._judged
        if advice.status != AdviceStatus.OK:
            reasons = (board.reason for board in advice.boards if board.reason)
            raise AutosolverError(next(reasons, f"the game is {advice.status}"))
        boards = tuple(
            _open_board(lexicon, rows, judged)
            for rows, judged in zip(self.boards, advice.boards, strict=True)
            if judged.status == AdviceStatus.OK
        )
        rows = [board.rows for board in boards]
        legal = within_hints(lexicon, np.arange(len(lexicon.words)), rows, self.mode, self.rule)
        for board in boards:
            legal[board.indexes] = True  # under an unknown rule, a hint may say more than is so
        played = [row.guess for board in rows for row in board]
        legal &= ~mask_of(lexicon, [*played, *self.wishes.refused])
        return GameView(
            lexicon,
            boards,
            np.flatnonzero(legal),
            self.rows_left,
            self.rule,
            self.mode,
            np.random.default_rng(self.seed),
            acceptance=None if self.trust_list else acceptance(lexicon, SiteKnowledge()),
            refusal_cost=REFUSAL_COST,
            rarity_cost=0 if lexicon.grammar else RARITY_COST,
            lies=self.lies,
        )

    @cached_property
    def _model(self) -> WordModel:
        return WordModel(with_spellings(self.lexicon, self.boards, self.rule), self.lies)

    @cached_property
    def _judged(self) -> GameAdvice:
        boards = (_judge(self._model, board, self.rule, self.wishes) for board in self.boards)
        return GameAdvice(None, tuple(boards), is_over=self.rows_left == 0)


def advise_anagram(lexicon: Lexicon, letters: str) -> GameAdvice:
    """The words that are made of just these letters: listed answers, or else allowed words."""
    model = WordModel(lexicon)
    for scope in model.scopes[:-1]:
        if words := anagrams(model, letters, scope):
            board = _ranked(lexicon, mask_of(lexicon, words), widened=scope != model.scopes[0])
            return GameAdvice(board.candidates[0], (board,))
    reason = f"no allowed word is made of the letters {letters.upper()}"
    return GameAdvice(None, (BoardAdvice(AdviceStatus.CONTRADICTION, reason=reason),))


def _judge(model: WordModel, rows: Board, rule: Rule, wishes: Wishes) -> BoardAdvice:
    """A board's answer, its candidates, or the contradiction in its rows."""
    rows = rows_as_won(rows, model.lexicon)
    widest = Scope.ANY if is_solved(rows) else Scope.ALLOWED
    if conflict := model.least_conflict(rows, rule, widest):
        reason = wording.describe_conflict(_with_true_scope(model, rows, conflict))
        return BoardAdvice(
            AdviceStatus.CONTRADICTION,
            conflict=conflict.claims,
            reason=reason + f" with {model.lies} false in each row" * bool(model.lies),
            remedies=tuple(_remedies(model, rows, rule, conflict)),
        )
    if is_solved(rows):
        answer = next(row.guess for row in rows if is_win(row.marks))
        return BoardAdvice(AdviceStatus.SOLVED, (answer,), (1.0,))
    lexicon = model.lexicon
    fitting = fitting_mask(lexicon, rows, rule, model.lies) & wishes.mask(lexicon)
    if not fitting.any():
        conflict, reason = clash(model, rows, rule, wishes)
        return BoardAdvice(AdviceStatus.CONTRADICTION, conflict=conflict.claims, reason=reason)
    usual = np.any([fitting_mask(lexicon, rows, each, model.lies) for each in KNOWN_RULES], axis=0)
    widened = not lexicon.weights[fitting].any()
    return _ranked(lexicon, fitting, widened, np.where(usual, 1, ODD_RULE_SHARE))


def _with_true_scope(model: WordModel, rows: Board, conflict: Conflict) -> Conflict:
    """The conflict, blamed on the list if a letter outside the list's alphabet would mend it."""
    if conflict.scope != Scope.ANY:
        return conflict
    letters = {*model.alphabet, *(letter for row in rows for letter in row.guess), OTHER_LETTER}
    wider = LetterModel("".join(sorted(letters)), model.length, lies=model.lies)
    is_possible = wider.holds(wider.assumptions(rows, conflict.rule))
    return conflict._replace(scope=Scope.ALLOWED) if is_possible else conflict


def _ranked(
    lexicon: Lexicon, mask: WordMask, widened: bool, share: Weights | float = 1.0
) -> BoardAdvice:
    """The advice that lists the words of a mask, with their weights scaled by `share`."""
    weights = (lexicon.commonness if widened else lexicon.weights) * mask * share
    order = np.argsort(-weights, kind="stable")[: np.count_nonzero(weights)]
    words = tuple(lexicon.words[index] for index in order)
    chances = tuple((weights[order] / weights.sum()).tolist())
    return BoardAdvice(AdviceStatus.OK, words, chances, widened)


def _remedies(model: WordModel, rows: Board, rule: Rule, conflict: Conflict) -> Iterator[str]:
    """Changes with which a word would fit: another rule, or another mark on one tile."""
    lexicon = model.lexicon
    for other in KNOWN_RULES if model.lies else Rule:
        if other != rule and fitting_mask(lexicon, rows, other, model.lies).any():
            yield f"some sites score repeated letters otherwise: the rows fit with --rule {other}"
            break
    mended = []
    for row, column, _, mark in conflict.claims:
        for other_mark in MARKS.replace(mark, ""):
            changed = with_mark(rows, row, column, other_mark)
            if (mask := fitting_mask(lexicon, changed, rule, model.lies)).any():
                best = int(np.argmax((lexicon.weights + 1e-9 * lexicon.commonness) * mask))
                mended.append((-lexicon.weights[mask].sum(), changed[row], lexicon.words[best]))
    for _, new_row, word in sorted(mended)[:MOST_REMEDIES]:
        yield f"with {new_row}, the answer could be {word}"


def _open_board(lexicon: Lexicon, rows: Board, advice: BoardAdvice) -> OpenBoard:
    indexes = np.array([lexicon.index[word] for word in advice.candidates], dtype=np.intp)
    return OpenBoard(rows, np.sort(indexes), np.array(advice.chances)[np.argsort(indexes)])
