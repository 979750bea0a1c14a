"""A game, turn by turn: the words left, the best guess, and the player's skill and luck."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from autosolver.errors import AutosolverError, InputError
from autosolver.game.kernel import pattern_of, patterns_for, winning_pattern
from autosolver.game.marks import Board, Marks, Row, Word, is_win
from autosolver.game.rules import Mode, Rule, broken_hint, score, usual_rows
from autosolver.game.words.lexicon import Lexicon
from autosolver.game.words.notation import parse_game
from autosolver.game.words.text import as_word
from autosolver.model.commuting import rows_as_won
from autosolver.model.constraints import wording
from autosolver.model.constraints.spelling import with_spellings
from autosolver.model.listing import as_naive
from autosolver.strategy.builtin.weighted import OPENING, THOROUGH, shortlist
from autosolver.strategy.view import GameView, OpenBoard

LIKELIEST_SHOWN = 5
RARE_COMMONNESS = 0.2
"""The commonness below which a word is rare."""
LIKELY_SHARE = 0.2
"""The share of the best chance from which a candidate is likely."""


class Contradiction(AutosolverError):
    """The error that no word gives a game's marks."""


@dataclass(frozen=True)
class ReviewedTurn:
    """One guess, judged. On several boards, the words are added up and the luck is averaged."""

    number: int
    guess: Word
    marks: tuple[Marks, ...]
    """The guess's marks on each board that was open."""
    words_before: int
    words_left: int
    likeliest: tuple[Word, ...]
    """The likeliest of the words left."""
    best: Word
    skill: int
    """100 for the best guess, less a point for each hundredth of a guess expected to be lost."""
    luck: int
    """The percentage of secrets that would have left more to do. 50 is par."""
    why: str = ""
    """What makes the best guess better than the one played. Empty if that was as good."""


def typed_game(
    text: str,
    answer: str | None,
    rule: Rule,
    fold: Callable[[str], Word] = as_word,
    alphabet: str = "",
) -> tuple[Board, ...]:
    """The boards of a game that is typed as rows with their marks, or as bare words.

    Bare words are scored against the answers, one for each board, or else against the last word.
    """
    words, secrets = ([*map(fold, each.replace(",", " ").split())] for each in (text, answer or ""))
    if not words:
        raise InputError("give a game: its words, as in crane moist pivot, or WORD:MARKS rows")
    if _has_marks(words):
        typed = parse_game(text, alphabet)
        boards = tuple(tuple(Row(fold(word), marks) for word, marks in rows) for rows in typed)
        if secrets and len(secrets) != len(boards):
            raise InputError(f"the game has {len(boards)} boards, but {len(secrets)} answers")
        for board, secret in zip(boards, secrets, strict=False):
            _check_against(board, secret, rule)
        return boards
    secrets = secrets or words[-1:]
    for word in words + secrets:
        if len(word) != len(secret := secrets[0]):
            raise InputError(f"{word!r} has {len(word)} letters, but {secret!r} has {len(secret)}")
    ends = (words.index(s) + 1 if s in words and len(secrets) > 1 else None for s in secrets)
    return tuple(
        tuple(Row(word, score(word, secret, rule)) for word in words[:end])
        for secret, end in zip(secrets, ends, strict=True)
    )


def review_game(
    boards: Sequence[Board],
    lexicon: Lexicon,
    rule: Rule,
    mode: Mode,
    rows: int | None = None,
    listed: bool = True,
) -> list[ReviewedTurn]:
    """Judges each turn of a game.

    Under `AUTO`, a game that the standard rule cannot explain is judged by the naive one. The
    turns have the marks that were shown all the same.
    Unless the lexicon is `listed` by the site, a rare word is never held up as the best guess.
    """
    judged = [rows_as_won(board, lexicon) for board in boards]
    if rule == Rule.AUTO:
        try:
            return review_game(boards, lexicon, Rule.STANDARD, mode, rows, listed)
        except Contradiction:
            for board in judged:  # before any mark is changed, as the message quotes them
                _check_board(board, len(board), rule)
            judged, rule = [tuple(map(as_naive, board)) for board in judged], Rule.NAIVE
    guesses = [row.guess for row in max(judged, key=len)]
    for board in judged:
        _check_board(board, len(guesses), rule)
    rows = max(rows or usual_rows(len(boards)), len(guesses))
    lexicon = with_spellings(lexicon, judged, rule).allowing(guesses)
    view = GameView.start(lexicon, rule, mode, len(boards), rows)
    turns = []
    for number, guess in enumerate(guesses, 1):
        if not view.allows(guess):
            hint = broken_hint(guess, view.rows, mode, rule)
            raise InputError(f"row {number}, {guess!r}, breaks {mode} mode: {hint}")
        marks = _marks_at(judged, number)
        after = view.after(guess, marks)
        if after.is_contradictory:
            raise Contradiction(f"no allowed word fits the marks as far as row {number}, {guess!r}")
        left = np.argsort(-after.win_chances, kind="stable")[: np.count_nonzero(after.win_chances)]
        luck = np.mean([_luck(view, b, guess, m) for b, m in zip(view.boards, marks, strict=True)])
        best, skill = _skill(view if listed else _without_rarities(view), guess)
        turn = ReviewedTurn(
            number,
            lexicon.written(guess),
            _marks_at(boards, number),
            words_before=int(np.count_nonzero(view.win_chances)),
            words_left=len(left),
            likeliest=tuple(map(lexicon.written, view.words_at(left[:LIKELIEST_SHOWN]))),
            best=lexicon.written(best),
            skill=skill,
            luck=round(luck),
            why=_why(view, guess, best) if best != guess else "",
        )
        turns.append(turn)
        view = after
    return turns


def _marks_at(boards: Sequence[Board], number: int) -> tuple[Marks, ...]:
    return tuple(board[number - 1].marks for board in boards if number <= len(board))


def _why(view: GameView, guess: Word, best: Word) -> str:
    """Why the best guess is better: each plain measure on which it is ahead."""
    (wins, left, most), (own_wins, own_left, own_most) = (_split(view, w) for w in (best, guess))
    reasons = []
    if round(wins, 2) > round(own_wins, 2):
        reasons.append(f"had a {wins:.0%} chance to win against {own_wins:.0%}")
    if round(left, 1) < round(own_left, 1):
        reasons.append(f"leaves {left:.1f} words on average against {own_left:.1f}")
    if most < own_most:
        reasons.append(f"leaves at most {most:,} against {own_most:,}")
    reasons = reasons or ["leaves words that are easier to tell apart"]
    return f"{view.lexicon.written(best).upper()} {wording.listed(reasons)}"


def _split(view: GameView, guess: Word) -> tuple[float, float, int]:
    """A guess's chance to win, and the words that it leaves: on average, and at most."""
    left, most = 0.0, 0
    for board in view.boards:
        patterns = patterns_for(view.lexicon, guess, board.indexes, view.rule)
        sizes = np.bincount(patterns)[patterns] * (patterns != winning_pattern(len(guess)))
        left, most = left + float(board.chances @ sizes), most + int(sizes.max())
    return view.win_chance(guess), left, most


def _without_rarities(view: GameView) -> GameView:
    """The view without rare words among its guesses, but for those that are likely candidates."""
    chances, commonness = view.win_chances[view.legal], view.lexicon.commonness[view.legal]
    kept = (commonness >= RARE_COMMONNESS) | (chances >= LIKELY_SHARE * chances.max())
    return replace(view, legal=view.legal[kept])


def _skill(view: GameView, guess: Word) -> tuple[Word, int]:
    """The best guess, and the skill of the one played. In the last row only winning counts."""
    played = view.lexicon.index[guess]
    if view.rows_left == 1:
        guesses = np.append(view.hopeful, played)
        lost = 1 - view.win_chances[guesses] / view.win_chances.max()
    else:
        guesses, costs = shortlist(view, THOROUGH if view.rows else OPENING, also=played)
        lost = costs - costs.min()
    own = float(lost[guesses == played][0])
    best = guess if own <= 0 else view.lexicon.words[guesses[lost.argmin()]]
    return best, max(0, int(100 * (1 - own)))


def _luck(view: GameView, board: OpenBoard, guess: Word, marks: Marks) -> float:
    """The percentage of secrets that would have left more to do. Those that tie count half."""
    patterns = patterns_for(view.lexicon, guess, board.indexes, view.rule)
    left = np.bincount(patterns, board.chances, 3 ** len(guess)).round(12)
    left[winning_pattern(len(guess))] = -1
    others, own = left[patterns], left[pattern_of(marks)]
    return float(100 * board.chances @ ((others > own) + (others == own) / 2))


def _has_marks(words: list[Word]) -> bool:
    """Whether a typed game has marks: after colons, as squares, or as every second word."""
    if any(sign == ":" or unicodedata.category(sign) == "So" for sign in "".join(words)):
        return True
    return len(words) > 1 and all(set(word) <= set("gybx012-._") for word in words[1::2])


def _check_board(board: Board, turns: int, rule: Rule) -> None:
    if not board:
        raise InputError("the game has no scored rows")
    if any(is_win(row.marks) for row in board[:-1]):
        raise InputError("the game goes on after its winning row")
    if is_win(board[-1].marks):
        _check_against(board, board[-1].guess, rule)
    elif len(board) < turns:
        raise InputError("a board that is not solved has fewer rows than another")


def _check_against(board: Board, answer: Word, rule: Rule) -> None:
    if len(answer) != len(board[0].guess):
        raise InputError(f"the answer {answer!r} does not have {len(board[0].guess)} letters")
    for number, row in enumerate(board, 1):
        right = Row(row.guess, score(row.guess, answer, rule))
        if right != row and not (rule == Rule.AUTO and as_naive(right) == as_naive(row)):
            message = f"row {number} is {row}, but against {answer!r} it would be {right.marks}"
            if rule != Rule.AUTO:
                message += ". If the site scores repeated letters in its own way, use --rule auto"
            raise Contradiction(message)
