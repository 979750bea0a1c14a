"""A fixed opening: several words that are played in turn, whatever their marks."""

from collections.abc import Callable, Iterable, Sequence

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.words.lexicon import Lexicon
from autosolver.strategy.view import GameView, Strategy

FixedWords = tuple[Word, ...]


def one_opener(given: str) -> str:
    """The word of `--opener`, where a command takes only one."""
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
    return allowed_words(lexicon, words, "opening's word")


def allowed_words(lexicon: Lexicon, words: Iterable[str], what: str = "opener") -> FixedWords:
    """The words as the lexicon spells them. Raises InputError for one that cannot be played."""
    spelt = tuple(map(lexicon.fold, words))
    for word in spelt:
        lexicon.require_length(word, what)
        if word not in lexicon:
            raise InputError(f"the {what} {word!r} is not an allowed word")
    return spelt


def with_opening(words: Sequence[Word], strategy: Strategy) -> Strategy:
    """Plays these words first, but none that is refused or illegal, and none in the last row."""

    def choose(view: GameView) -> Word:
        played = {row.guess for row in view.rows}
        if played <= set(words) and view.rows_left != 1:
            for word in words:
                if word not in played and view.allows(word):
                    return word
        return strategy(view)

    return choose
