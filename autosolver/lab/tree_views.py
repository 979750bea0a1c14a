"""A decision tree drawn for people: as a page that folds open, or for Graphviz."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from autosolver.errors import InputError
from autosolver.game.marks import Marks, Word, is_win
from autosolver.game.rules import Rule, score
from autosolver.game.words.scripts import capital, runs_leftwards, written
from autosolver.pages import render
from autosolver.storage import write_atomically
from autosolver.strategy.trees.paths import GamePath

FORMATS = {".html": "html", ".htm": "html", ".dot": "dot", ".gv": "dot"}


@dataclass
class Node:
    """A guess, with the games that come to it and the guesses that they take from there."""

    guess: Word
    tiles: tuple[str, ...]
    games: int = 0
    total: int = 0
    worst: int = 0
    can_win: bool = False
    branches: dict[Marks, "Node"] = field(default_factory=dict)

    @property
    def largest_first(self) -> list[tuple[Marks, "Node"]]:
        return sorted(self.branches.items(), key=lambda pair: (-pair[1].games, pair[0]))


def tree_of(games: Sequence[GamePath], rule: Rule) -> Node:
    if not games:
        raise InputError("there is no game to make a tree of")
    alphabet = "".join({letter for game in games for letter in "".join(game)})

    def node_of(guess: Word) -> Node:
        return Node(written(guess), tuple(capital(letter, alphabet) for letter in written(guess)))

    root = node_of(games[0][0])
    for game in games:
        node = root
        for at, guess in enumerate(game):
            if node.guess != written(guess):
                raise InputError("these games are no tree: the same marks led to different guesses")
            node.games, node.total = node.games + 1, node.total + len(game) - at
            node.worst = max(node.worst, len(game) - at)
            if is_win(marks := score(guess, game[-1], rule)):
                node.can_win = True
                break
            node = node.branches.setdefault(marks, node_of(game[at + 1]))
    return root


def tree_format(path: Path) -> str:
    if path.suffix.lower() not in FORMATS:
        raise InputError(f"a tree's name must end in .html or .dot: {path}")
    return FORMATS[path.suffix.lower()]


def write_tree(path: Path, games: Sequence[GamePath], rule: Rule) -> None:
    root = tree_of(games, rule)
    if tree_format(path) == "html":
        hardest = sorted({tuple(map(written, game)) for game in games if len(game) == root.worst})
        direction = "rtl" if runs_leftwards(root.guess) else "ltr"
        write_atomically(path, render("tree.html", root=root, hardest=hardest, direction=direction))
    else:
        lines = ["digraph tree {", "rankdir=LR; node [shape=box];", *_dot(root, 0, count(1)), "}"]
        write_atomically(path, "\n".join(lines) + "\n")


def _dot(node: Node, number: int, numbers: Iterator[int]) -> Iterator[str]:
    label = node.guess.replace("\\", "\\\\").replace('"', '\\"')
    yield f'n{number} [label="{label}"{", style=bold" * node.can_win}];'
    for (marks, child), own in zip(node.largest_first, numbers, strict=False):
        yield f'n{number} -> n{own} [label="{marks}"];'
        yield from _dot(child, own, numbers)
