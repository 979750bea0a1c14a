"""Small lexicons and scripted games for the tests of the model and the player."""

from functools import cache

from autosolver.game.marks import Row
from autosolver.game.rules import score_standard
from autosolver.game.words.lexicon import Lexicon
from autosolver.game.words.notation import parse_rows
from autosolver.game.words.sources import WordSource
from autosolver.model.evidence import sighting_of

GREEN, YELLOW, GREY = range(3)
"""The colours of `PLAIN_COSTS`."""

SCORING = [
    ("crush", "chair", "GYBBY", "GYBBY"),
    ("rasta", "chair", "YYBBB", "YYBBY"),
    ("flodd", "flood", "GGGBG", "GGGYG"),
    ("speed", "abide", "BBYBY", "BBYYY"),
    ("sassy", "solid", "GBBBB", "GBYYB"),
    ("geese", "those", "BBBGG", "BYYGG"),
    ("lolly", "dolly", "BGGGG", "YGGGG"),
    ("allee", "label", "YYYGB", "YYYGY"),
]
"""Guess, answer, standard marks and naive marks."""


@cache
def english():
    return WordSource().lexicon()


@cache
def common():
    """About 2,000 common words, all equally likely, with those that the tests name."""
    lexicon = english()
    words = sorted(lexicon.words, key=lambda word: -lexicon.weights[lexicon.index[word]])[:2000]
    named = [answer for _, answer, _, _ in SCORING] + ["taint", "close", "sneer", "crane", "slate"]
    return lexicon_of(*words, *named)


def lexicon_of(*words, answers=None):
    return Lexicon.of(dict.fromkeys(words, 1.0), answers)


def seen(text):
    """One board's sightings, from `WORD:MARKS...`."""
    return tuple(map(sighting_of, parse_rows(text)))


def played(answer, *guesses, scorer=score_standard):
    return tuple(sighting_of(Row(guess, scorer(guess, answer))) for guess in guesses)


def recoloured(board, row, column, colour):
    colours = list(board[row].colours)
    colours[column] = colour
    return (*board[:row], board[row]._replace(colours=tuple(colours)), *board[row + 1 :])


def likeliest_first(view):
    """The quickest strategy that wins."""
    return view.lexicon.words[view.hopeful[view.win_chances[view.hopeful].argmax()]]
