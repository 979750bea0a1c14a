"""A fixed opening: several words that are played in turn, whatever their marks."""

from collections.abc import Callable, Sequence

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.words.lexicon import Lexicon
from autosolver.strategy.view import Strategy, View

FixedWords = tuple[Word, ...]


def one_opener(given: str) -> str:
    if "," in given:
        raise InputError(f"--opener takes one word here. --opening {given} plays several in turn")
    return given


def opening_of(
    given: str | Sequence[str] | None, fold: Callable[[str], Word], lexicon: Lexicon, opener: object
) -> FixedWords:
    """The words of `--opening`, checked."""
    if given is None:
        return ()
    if opener:
        raise InputError("give either an opener or an opening, not both")
    words = tuple(map(fold, given.replace(",", " ").split() if isinstance(given, str) else given))
    if not words:
        raise InputError("the opening is empty")
    for word in words:
        lexicon.require_length(word, "opening's word")
        if word not in lexicon:
            raise InputError(f"the opening's word {word!r} is not an allowed word")
    return words


def with_opening(words: Sequence[Word], strategy: Strategy) -> Strategy:
    """Plays these words first, but none that is refused or illegal, and none in the last row."""

    def choose(view: View) -> Word:
        played = {row.guess for row in view.rows}
        is_in_opening = played <= set(words) and view.rows_left != 1
        left = (word for word in words if word not in played and view.allows(word))
        return (next(left, "") if is_in_opening else "") or strategy(view)

    return choose if words else strategy
