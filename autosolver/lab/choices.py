"""The lab's named choices. This module is light, as the command line's help imports it."""

from enum import StrEnum

DRAWN_GAMES = 1000
"""A bench with no word list plays this many secrets, drawn by their weights."""
LIKELY_ANSWERS = 2000
"""A search with no word list takes this many of the likeliest words as the answers."""


class Objective(StrEnum):
    """What a tree should make least. Of trees with the same worst case, the mean decides."""

    MEAN = "mean"
    WORST = "worst"


class HostRule(StrEnum):
    """How a simulated site scores repeated letters."""

    STANDARD = "standard"
    NAIVE = "naive"
    ONE_PASS = "one-pass"
    ONE_YELLOW = "one-yellow"
