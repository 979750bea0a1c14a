"""What has been seen of a site's language."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from autosolver.bot.game import Fate, Game
from autosolver.game.marks import Board, Word
from autosolver.vision.page import Page

_MOST_VERDICTS, _MOST_BOARDS, _MOST_MESSAGES = 80, 8, 4


class Verdict(NamedTuple):
    word: Word
    lang: str
    """What the word was played as."""
    is_taken: bool


@dataclass(frozen=True)
class Clues:
    asked: str = ""
    """The family that the user has named, such as `equations`, if only its variant is sought."""
    remembered: str = ""
    """From the site's profile."""
    won_in: str = ""
    """The language of the latest win."""
    page: Page | None = None
    """The latest to which a first letter was sent."""
    front: Page | None = None
    """What had to be cleared away before that."""
    taken: str = ""
    """First letters that showed, of those that not every site would take."""
    untaken: str = ""
    """Letters that would not arrive, although others did."""
    signs: str = ""
    """Those that the site prints in advance."""
    messages: tuple[str, ...] = ()
    """What the site has answered words with, less those words."""
    verdicts: tuple[Verdict, ...] = ()
    boards: tuple[Board, ...] = ()
    given_up: tuple[str, ...] = ()
    """The languages that were believed before, in this run."""

    def with_game(self, game: Game, boards: Sequence[Board]) -> Self:
        judged = (a for a in game.attempts if a.fate != Fate.PENDING and not a.is_inherited)
        verdicts = (Verdict(each.word, each.lang, each.is_scored) for each in judged)
        said = (text.lower().replace(a.word, "") for a in game.attempts for text in a.messages)
        return replace(
            self,
            messages=tuple(dict.fromkeys([*self.messages, *said]))[:_MOST_MESSAGES],
            verdicts=(*self.verdicts, *verdicts)[-_MOST_VERDICTS:],
            boards=(*self.boards, *filter(None, boards))[-_MOST_BOARDS:],
        )
