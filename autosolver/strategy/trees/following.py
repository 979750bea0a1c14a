"""The strategy that follows a decision tree for as long as the game stays in it."""

from collections.abc import Sequence
from functools import cache

from autosolver.game.marks import Board, Word
from autosolver.game.rules import Rule
from autosolver.strategy.trees.paths import GamePath, decisions
from autosolver.strategy.view import GameView, Strategy


def tree_strategy(games: Sequence[GamePath], fallback: Strategy) -> Strategy:
    """A strategy that plays a tree, and `fallback` where it has no branch or no usable word."""

    @cache
    def branches(rule: Rule) -> dict[Board, Word]:
        return {board: guess for game in games for board, guess in decisions(game, rule)}

    def choose(view: GameView) -> Word:
        guess = branches(view.rule).get(view.rows, "")
        on_tree = view.allows(guess) and (len(view.boards) == 1 or not view.rows)
        if on_tree and (view.rows_left != 1 or view.win_chance(guess) > 0):
            return guess
        return fallback(view)

    return choose
