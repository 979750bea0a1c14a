"""The conundrum: unscramble a word against the clock."""

import math
import random
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from rich.console import Console
from rich.live import Live
from rich.text import Text

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.words.lexicon import Lexicon
from autosolver.practice.dealer import common_words, shuffled_forever
from autosolver.practice.terminal.keystrokes import keystrokes

USUAL_LENGTH = 9
BAR_CELLS = 30
_SHUFFLES = 50
_ERASERS = ("\b", "\x7f")


def scramble(word: Word, lexicon: Lexicon, chance: random.Random) -> str | None:
    """The letters in an order that is no word, or None if none was found."""
    orders = ("".join(chance.sample(word, len(word))) for _ in range(_SHUFFLES))
    return next((order for order in orders if order not in lexicon), None)


@dataclass(frozen=True)
class Conundrum:
    """The game. Any listed word with the letters that are shown counts."""

    console: Console
    lexicon: Lexicon
    fold: Callable[[str], Word]
    """Spells a typed word as the lexicon does."""
    seconds: float

    def run(self, seed: int | None) -> None:
        """Plays round after round, until the input ends."""
        chance, solved = random.Random(seed), 0
        words = [w for w in common_words(self.lexicon) if scramble(w, self.lexicon, chance)]
        if not words:
            raise InputError("no word of the list can be scrambled into something that is no word")
        self.console.print("Unscramble the word. Enter alone gives up, Ctrl-D stops.")
        with keystrokes() as keys, suppress(EOFError):
            for played, word in enumerate(shuffled_forever(words, seed), 1):
                letters = scramble(word, self.lexicon, chance) or "".join(sorted(word))
                solved += self._round(word, letters, keys)
                self.console.print(f"Solved {solved} of {played}: {solved / played:.0%}")
                if sys.stdin.isatty():  # a person may have left, so the clock waits for them
                    self.console.print("Enter starts the next.", style="dim")
                    while next(keys) != "\n":
                        pass

    def _round(self, word: Word, letters: str, keys: Iterator[str]) -> bool:
        """Plays one word, and says whether it was solved."""
        self.console.print(f"\n{' '.join(letters).upper()}\n", style="bold")
        deadline = time.monotonic() + self.seconds
        while attempt := self._ask(keys, deadline):
            if sorted(attempt) != sorted(letters):
                self.console.print(f"No: {attempt} does not use exactly these letters.")
            elif attempt not in self.lexicon:
                self.console.print(f"No: {attempt} is not in the word list.")
            else:
                self.console.print(f"Yes, {attempt}!", style="green")
                return True
        self.console.print(f"{'Time is up. ' if attempt is None else ''}The word was {word}.")
        return False

    def _ask(self, keys: Iterator[str], deadline: float) -> Word | None:
        """A line typed beside the shrinking bar, or None if the time runs out."""
        typed = ""
        with Live(console=self.console, auto_refresh=False, transient=True) as live:
            while (left := deadline - time.monotonic()) > 0:
                live.update(self._bar(left, typed), refresh=True)
                key = next(keys)
                if key == "\n":
                    return self.fold(typed.replace(" ", ""))
                if key in _ERASERS:
                    typed = typed[:-1]
                elif key.isprintable():
                    typed = (typed + key)[: 3 * self.lexicon.length]
        return None

    def _bar(self, left: float, typed: str) -> Text:
        cells = math.ceil(BAR_CELLS * left / self.seconds)
        full = Text("█" * cells, "cyan" if cells > BAR_CELLS / 4 else "red")
        empty = Text("░" * (BAR_CELLS - cells), "dim")
        return Text.assemble(full, empty, f" {math.ceil(left):2} s > {typed}_")
