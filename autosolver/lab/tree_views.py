"""A decision tree drawn for people: as a page that folds open, or for Graphviz."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from autosolver.errors import InputError
from autosolver.game.marks import Marks, Word
from autosolver.game.rules import Rule, score
from autosolver.game.words.scripts import capital, runs_leftwards, written
from autosolver.pages import render
from autosolver.storage import write_atomically
from autosolver.strategy.trees.paths import GamePath

TREE_FORMATS = {".html": "html", ".htm": "html", ".dot": "dot", ".gv": "dot"}


class Node(NamedTuple):
    """A guess, with the games that come to it."""

    guess: Word
    lengths: list[int]
    """How many guesses each of those games takes from here."""
    branches: list[tuple[Marks, "Node"]]
    """What follows each of the guess's marks, with the most games first."""

    @property
    def can_win(self) -> bool:
        return 1 in self.lengths


def tree_format(path: Path) -> str:
    """The format that a file's name asks for."""
    if path.suffix.lower() not in TREE_FORMATS:
        raise InputError(f"a tree's name must end in .html or .dot: {path}")
    return TREE_FORMATS[path.suffix.lower()]


def write_tree(path: Path, games: Sequence[GamePath], rule: Rule) -> None:
    """Draws the tree that has these games."""
    if not games:
        raise InputError("there is no game to make a tree of")
    root = _node(games, rule)
    if tree_format(path) == "html":
        worst, alphabet = max(root.lengths), "".join(set("".join(map("".join, games))))
        text = render(
            "tree.html",
            root=root,
            hardest=sorted({tuple(map(written, game)) for game in games if len(game) == worst}),
            direction="rtl" if runs_leftwards(root.guess) else "ltr",
            capital=partial(capital, alphabet=alphabet),
        )
    else:
        lines = ["digraph tree {", "rankdir=LR; node [shape=box];", *_dot(root, 0, count(1)), "}"]
        text = "\n".join(lines) + "\n"
    write_atomically(path, text)


def _node(games: Sequence[GamePath], rule: Rule) -> Node:
    guess, rests = games[0][0], defaultdict(list)
    for game in games:
        if game[0] != guess:
            raise InputError("these games are no tree: the same marks led to different guesses")
        if len(game) > 1:
            rests[score(guess, game[-1], rule)].append(game[1:])
    order = sorted(rests, key=lambda marks: (-len(rests[marks]), marks))
    return Node(written(guess), [*map(len, games)], [(m, _node(rests[m], rule)) for m in order])


def _dot(node: Node, number: int, numbers: Iterator[int]) -> Iterator[str]:
    label = node.guess.replace("\\", "\\\\").replace('"', '\\"')
    yield f'n{number} [label="{label}"{", style=bold" * node.can_win}];'
    for (marks, child), own in zip(node.branches, numbers, strict=False):
        yield f'n{number} -> n{own} [label="{marks}"];'
        yield from _dot(child, own, numbers)
