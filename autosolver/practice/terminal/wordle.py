"""Unlimited Wordle in the terminal."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from rich.console import Console

from autosolver.game.marks import Word
from autosolver.game.words.lexicon import Lexicon
from autosolver.game.words.scripts import written
from autosolver.game.words.text import quoted
from autosolver.model.evidence import PLAIN_COSTS, sighting_of
from autosolver.practice.dealer import common_words, shuffled_forever
from autosolver.practice.terminal.codes import code_of
from autosolver.practice.terminal.drawing import Colours, draw_board, draw_ending
from autosolver.practice.terminal.puzzle import TRIES, Options, Puzzle
from autosolver.strategy.view import Strategy

if TYPE_CHECKING:
    from autosolver.strategy.player import Player


class Setup(NamedTuple):
    """How the games of a run are shown, typed and hinted."""

    console: Console
    colours: Colours
    fold: Callable[[str], Word]
    """Spells a typed word as the lexicon does."""
    strategy: Strategy
    """The strategy that gives the hints."""


class TerminalGame:
    """Deals game after game until the input ends. `start` is a game to go on from."""

    def __init__(
        self,
        setup: Setup,
        lexicon: Lexicon,
        options: Options,
        seed: int | None,
        start: Puzzle | None = None,
    ) -> None:
        self._console, self._colours, self._fold, self._strategy = setup
        self._secrets = shuffled_forever(common_words(lexicon), seed)
        self._puzzle = start or Puzzle(options, next(self._secrets))
        self._lexicon = lexicon.allowing([self._puzzle.secret])  # a code may be older than the list
        self._seed = seed

    def run(self) -> None:
        """Plays until the input ends, and then prints the code to go on with."""
        console = self._console
        console.print(f"Find the {self._lexicon.length}-letter word. ? gives a hint, Ctrl-D stops.")
        if not self._colours:
            console.print("█A█ is in its place, [A] belongs elsewhere, a plain A is absent.")
        try:
            self._show()
            while True:
                line = console.input(f"\n{len(self._puzzle.guesses) + 1}/{TRIES} > ")
                self._take(self._fold(line))
        except EOFError:
            pass
        finally:
            code = code_of(self._puzzle)
            console.print(f"\nTo go on: autosolver practice terminal --resume {code}")

    def _take(self, word: Word) -> None:
        if word == "?":
            self._console.print(self._hint())
        elif objection := self._puzzle.objection(word, self._lexicon.dictionary):
            self._console.print(f"Not {quoted(word)}: {objection}." if word else "Type a guess.")
        else:
            self._puzzle = self._puzzle.after(word)
            self._show()

    def _show(self) -> None:
        """Shows the game, and deals the next if it is over."""
        puzzle, console = self._puzzle, self._console
        if puzzle.guesses:
            console.print()
            console.print(draw_board(puzzle.board, self._lexicon.alphabet, self._colours))
            console.print(f"code {code_of(puzzle)}", style="dim")
        if puzzle.is_over:
            console.print(f"\n{draw_ending(puzzle)}\n\nNew game.")
            self._puzzle = Puzzle(puzzle.options, self._next_secret(), streak=puzzle.next_streak)

    def _next_secret(self) -> Word:
        """A secret other than the last, which a resumed game may have had from the same seed."""
        secret = next(self._secrets)
        return next(self._secrets) if secret == self._puzzle.secret else secret

    def _hint(self) -> str:
        board = self._puzzle.board
        self._player.new_game()
        assessment = self._player.assess([tuple(map(sighting_of, board))], PLAIN_COSTS)
        guess, reason, _ = self._player.choose(assessment, TRIES - len(board))
        return f"Try {written(guess)}: {reason}."

    @cached_property
    def _player(self) -> "Player":
        """The solver that gives hints. It takes a second to load, so it is made on first use."""
        from autosolver.strategy.player import Player

        _, rule, mode, _ = self._puzzle.options
        strategy, seed = self._strategy, self._seed
        return Player(self._lexicon, strategy, rule=rule, mode=mode, seed=seed, trust_list=True)
