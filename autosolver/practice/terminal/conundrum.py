"""The conundrum: unscramble a word against the clock."""

import math
import random
import time
from collections.abc import Callable

from rich.console import Console
from rich.live import Live
from rich.text import Text

from autosolver.errors import InputError
from autosolver.game.marks import Word
from autosolver.game.words.lexicon import Lexicon
from autosolver.practice.dealer import common_words, shuffled_forever
from autosolver.practice.terminal.keystrokes import END_OF_INPUT, Keystrokes, keystrokes

USUAL_LENGTH = 9
BAR_CELLS = 30
_TICK_SECONDS = 0.1
_SHUFFLES = 50
_ERASERS = ("\b", "\x7f")


def scramble(word: Word, lexicon: Lexicon, chance: random.Random) -> str | None:
    """The letters in an order that is no word, or None if none was found."""
    orders = ("".join(chance.sample(word, len(word))) for _ in range(_SHUFFLES))
    return next((order for order in orders if order not in lexicon), None)


def objection(attempt: Word, letters: str, lexicon: Lexicon) -> str | None:
    """Why an attempt does not count. Any listed word with these letters does."""
    if sorted(attempt) != sorted(letters):
        return "does not use exactly these letters"
    return None if attempt in lexicon else "is not in the word list"


class Conundrum:
    def __init__(
        self, console: Console, lexicon: Lexicon, fold: Callable[[str], Word], seconds: float
    ) -> None:
        self._console, self._lexicon, self._fold, self._seconds = console, lexicon, fold, seconds

    def run(self, seed: int | None) -> None:
        """Round after round, until the input ends."""
        chance = random.Random(seed)
        words = [w for w in common_words(self._lexicon) if scramble(w, self._lexicon, chance)]
        if not words:
            raise InputError("no word of the list can be scrambled into something that is no word")
        self._console.print("Unscramble the word. Enter alone gives up, Ctrl-D stops.")
        solved = 0
        with keystrokes() as keys:
            try:
                for played, word in enumerate(shuffled_forever(words, seed), 1):
                    letters = scramble(word, self._lexicon, chance) or "".join(sorted(word))
                    solved += self._round(word, letters, keys)
                    self._console.print(f"Solved {solved} of {played}: {solved / played:.0%}")
                    self._pause(keys)
            except EOFError:
                return

    def _round(self, word: Word, letters: str, keys: Keystrokes) -> bool:
        console = self._console
        console.print(f"\n{' '.join(letters).upper()}\n", style="bold")
        deadline = time.monotonic() + self._seconds
        while attempt := self._ask(keys, deadline):
            if not (cause := objection(attempt, letters, self._lexicon)):
                console.print(f"Yes, {attempt}!", style="green")
                return True
            console.print(f"No: {attempt} {cause}.")
        console.print(f"{'Time is up. ' if attempt is None else ''}The word was {word}.")
        return False

    def _ask(self, keys: Keystrokes, deadline: float) -> Word | None:
        """A line typed beside the shrinking bar, or None if the time runs out."""
        typed = ""
        with Live(console=self._console, auto_refresh=False, transient=True) as live:
            while (left := deadline - time.monotonic()) > 0:
                live.update(self._bar(left, typed), refresh=True)
                key = _next_key(keys, min(left, _TICK_SECONDS))
                if key == "\n":
                    return self._fold(typed.replace(" ", ""))
                if key in _ERASERS:
                    typed = typed[:-1]
                elif key.isprintable():
                    typed = (typed + key)[: 3 * self._lexicon.length]
        return None

    def _bar(self, left: float, typed: str) -> Text:
        cells = math.ceil(BAR_CELLS * left / self._seconds)
        full = Text("█" * cells, "cyan" if cells > BAR_CELLS / 4 else "red")
        empty = Text("░" * (BAR_CELLS - cells), "dim")
        return Text.assemble(full, empty, f" {math.ceil(left):2} s > {typed}_")

    def _pause(self, keys: Keystrokes) -> None:
        """Waits for a person, though not a script, so that no clock runs on an empty chair."""
        if keys.from_person:
            self._console.print("Enter starts the next.", style="dim")
            while _next_key(keys, _TICK_SECONDS) != "\n":
                pass


def _next_key(keys: Keystrokes, seconds: float) -> str:
    key = keys.next(seconds)
    if key == END_OF_INPUT:
        raise EOFError
    return key
