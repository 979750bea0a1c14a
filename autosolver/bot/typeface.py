"""The site's letters, taught by what the bot types, and used to check what it types next."""

from autosolver.bot.scene import TileRow, is_full
from autosolver.game.marks import Word
from autosolver.vision.text.glyphs import Glyph
from autosolver.vision.text.letters import UNKNOWN_COST, Floats, letter_costs

_PLAIN, _FAR_OFF = 1.0, 10.0
"""A tile is wrong if some letter costs less than the first, and its own more than the second."""


class Typeface:
    def __init__(self, alphabet: str) -> None:
        self._alphabet = alphabet
        self.taught: dict[str, list[Glyph]] = {}

    def learn(self, word: Word, row: TileRow) -> None:
        if is_full(row):
            self.taught.update((c, [look.glyph]) for c, look in zip(word, row, strict=True))

    def misfits(self, word: Word, row: TileRow) -> int:
        """How many tiles plainly hold another letter than the word has there."""
        own, best = self._costs(word, row)
        return int(((own > _FAR_OFF) & (best < _PLAIN)).sum())

    def spells(self, word: Word, row: TileRow) -> bool:
        """Whether every tile could be the word's letter. A damaged glyph could not."""
        own, _ = self._costs(word, row)
        return bool((own <= UNKNOWN_COST + _PLAIN).all())

    def _costs(self, word: Word, row: TileRow) -> tuple[Floats, Floats]:
        """For each tile of a full row: the cost of the word's letter, and of the best one."""
        alphabet = "".join(dict.fromkeys(self._alphabet + word))
        glyphs = [look.glyph for look in row] if is_full(row) else []
        costs = letter_costs(glyphs, alphabet, self.taught)
        own = costs[range(len(costs)), [alphabet.index(c) for c in word[: len(costs)]]]
        return own, costs.min(axis=1)
