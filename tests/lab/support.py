"""Small word lists and a way to run commands, for the tests of strategies and of the lab."""

import io
import json
import random
import sys
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from typing import NamedTuple
from unittest import mock

import numpy as np

from autosolver.cli.app import main
from autosolver.game.marks import Row
from autosolver.game.rules import Mode, Rule, broken_hint, score
from autosolver.game.words.lexicon import Lexicon
from autosolver.game.words.sources import WordSource
from autosolver.strategy.view import GameView

FAMILY = ["batch", "catch", "hatch", "latch", "match", "patch", "watch"]
PROBES = ["blimp", "chomp", "clamp", "crane", "whelp"]


@cache
def english(length=5):
    return WordSource().lexicon(length)


def common_words(count, length=5, seed=0):
    lexicon = english(length)
    likely = [lexicon.words[index] for index in np.flatnonzero(lexicon.weights > 0.5)]
    return random.Random(seed).sample(likely, count)


def lexicon_of(answers, others=()):
    return Lexicon.of(dict.fromkeys([*answers, *others], 1.0), answers)


def small_lexicon(answers=60, others=140, length=5, seed=0):
    words = common_words(answers + others, length, seed)
    return lexicon_of(words[:answers], words[answers:])


def answers_of(lexicon):
    return [lexicon.words[index] for index in lexicon.answers]


def view_of(lexicon, guesses=(), secret=None, *, rows=6, rule=Rule.STANDARD, mode=Mode.NORMAL):
    view = GameView.start(lexicon, rule, mode, rows=rows)
    for guess in guesses:
        view = view.after(guess, (score(guess, secret, rule),))
    return view


def assert_fair(games, lexicon, rule=Rule.STANDARD, mode=Mode.NORMAL):
    """Every guess is legal, and games that have seen the same marks make the same guess."""
    chosen = {}
    for game in games:
        board = ()
        for guess in game:
            assert guess in lexicon
            assert chosen.setdefault(board, guess) == guess
            assert broken_hint(guess, board, mode, rule) is None
            board += (Row(guess, score(guess, game[-1], rule)),)


def list_options(folder, lexicon):
    (folder / "allowed.txt").write_text("\n".join(lexicon.words), "utf-8")
    (folder / "answers.txt").write_text("\n".join(answers_of(lexicon)), "utf-8")
    return ["--allowed", folder / "allowed.txt", "--answers", folder / "answers.txt"]


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


def run(*arguments):
    """The command line, in this process."""
    out, err, code = io.StringIO(), io.StringIO(), 0
    argv = mock.patch.object(sys, "argv", ["autosolver", *map(str, arguments)])
    with argv, mock.patch("signal.signal"), redirect_stdout(out), redirect_stderr(err):
        try:
            main()
        except SystemExit as end:
            code = end.code or 0
    return Ran(code, out.getvalue(), err.getvalue())
