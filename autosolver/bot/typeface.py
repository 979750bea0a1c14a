"""The site's letters, taught by what the bot types, and used to check what it types next."""

from autosolver.bot.scene import TileRow, is_full
from autosolver.game.marks import Word
from autosolver.vision.glyphs import Glyph
from autosolver.vision.letters import letter_costs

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
        """How many tiles of a full row plainly hold another letter than the word has there."""
        if not is_full(row) or not set(word) <= set(self._alphabet):
            return 0
        costs = letter_costs([look.glyph for look in row], self._alphabet, self.taught)
        own = costs[range(len(word)), list(map(self._alphabet.index, word))]
        return int(((own > _FAR_OFF) & (costs.min(axis=1) < _PLAIN)).sum())
