"""What has been seen of a site's words, from game to game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from autosolver.game.marks import Board, Word

_MOST_VERDICTS, _MOST_BOARDS = 80, 8


class JudgedWord(NamedTuple):
    """A word that the site has taken or refused, and the language that it was played as."""

    word: Word
    lang: str
    is_taken: bool


@dataclass(frozen=True)
class Clues:
    """What earlier games and the user have told of a site's words, which its page does not."""

    is_open: bool = False
    """Whether the bot is to find the language."""
    asked: str = ""
    """The family that the user has named, such as `equations`, if only its variant is sought."""
    won_in: str = ""
    """The language of the latest win, in this run or an earlier one."""
    verdicts: tuple[JudgedWord, ...] = ()
    boards: tuple[Board, ...] = ()
    given_up: tuple[str, ...] = ()
    """The languages that were believed before, in this run."""
    is_partial: bool = False
    """Whether some board has been fitted by no word of the site's own lists."""

    def after(self, verdicts: Sequence[JudgedWord], boards: Sequence[Board]) -> Self:
        """These clues with one more game's words and marks. The oldest are forgotten."""
        return replace(
            self,
            verdicts=(*self.verdicts, *verdicts)[-_MOST_VERDICTS:],
            boards=(*self.boards, *filter(None, boards))[-_MOST_BOARDS:],
        )
