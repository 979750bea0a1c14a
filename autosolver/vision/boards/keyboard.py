"""Finding an on-screen keyboard of any layout, and which key holds which letter."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

import numpy as np

from autosolver.vision.boards.cells import alike, edge_strength, find_cells
from autosolver.vision.boards.tiles import read_tile
from autosolver.vision.boards.unframed import letter_boxes
from autosolver.vision.geometry import Box, Frame, Grid, Mask
from autosolver.vision.text.letters import NO_LETTER, Floats, costs_in, form_costs

LEAST_SHARE = 0.6
"""Of the alphabet, that a keyboard shows. It may leave out accented letters."""
SURE_COST, MOST_COST = 2.5, 9.0
_ROWS_OF_KEYS = 3
"""A full grid of no more rows may be a keypad, though it passes for a board."""
_STRAY_KEY = 2.4
"""A site may leave a letter off its keys, but hardly adds one that it does not use."""
MOST_MARKS = 1000
WIDE_KEY = 1.3
"""A key this much wider than most is no letter."""


@dataclass(frozen=True)
class Keyboard:
    """`others` are the keys that hold no letter, such as Enter and Backspace, in reading order."""

    letters: Mapping[str, Box]
    others: tuple[Box, ...]

    @property
    def box(self) -> Box:
        return Box.around([*self.letters.values(), *self.others])


class Block(NamedTuple):
    """Keys of one height that lie close together, and how each lettered one may be read."""

    keys: list[Box]
    lettered: list[Box]
    forms: Floats
    neighbours: Sequence[Box]
    """Every key on the page."""

    def letters(self, alphabet: str) -> dict[str, Box]:
        return _assign(self.lettered, costs_in(self.forms, alphabet), alphabet)

    def misfit(self, alphabet: str) -> float:
        """How far the keys are from being the alphabet, counted in lacking letters."""
        costs, letters = costs_in(self.forms, alphabet), self.letters(alphabet)
        pairs = (costs[self.lettered.index(key), alphabet.index(c)] for c, key in letters.items())
        is_letter = costs_in(self.forms, NO_LETTER)[:, 0] > SURE_COST
        strays = sum(
            is_letter[at] for at, key in enumerate(self.lettered) if key not in letters.values()
        )
        return float(
            _STRAY_KEY * strays + len(alphabet) - len(letters) + 2 * sum(pairs) / MOST_COST
        )


def find_blocks(frame: Frame, boards: Sequence[Grid], has_edges: bool) -> list[Block]:
    """What may be keyboards: of keys with edges, or else of letters that stand alone."""
    found = (find_cells if has_edges else _around_letters)(edge_strength(frame))
    played = [
        b.box
        for b in boards
        if len(b.rows) > _ROWS_OF_KEYS or not read_tile(frame, b.rows[-1][-2]).lettered
    ]
    keys = [key for key in found if not any(map(key.overlap, played))]
    return [block for group in _groups(keys) for block in _read(frame, group, keys)]


def keyboard_among(blocks: Sequence[Block], alphabet: str) -> Keyboard | None:
    """The block that shows the most of the alphabet, if that is enough."""
    readings = ((block, block.letters(alphabet)) for block in blocks)
    block, letters = max(readings, key=lambda pair: len(pair[1]), default=(None, {}))
    is_enough = len(letters) >= LEAST_SHARE * min(len(alphabet), 30)
    return Keyboard(letters, _other_keys(block, letters)) if block and is_enough else None


def _around_letters(edges: Mask) -> list[Box]:
    """A made-up key round each letter or word that stands alone."""
    marks: list[Box] = []
    for box in sorted(letter_boxes(edges))[:MOST_MARKS]:
        near = (m for m in reversed(marks) if m.grown(min(m.height, box.height) // 3).overlap(box))
        if word := next(near, None):
            marks.remove(word)
            box = Box.around([word, box])
        marks.append(box)
    keys = []
    for mark in marks:  # tails and accents make some letters taller than their neighbours
        peers = (m.height for m in marks if m.overlap(mark.grown(4 * mark.height)))
        side = 1.9 * median(height for height in peers if alike(height, mark.height, 0.6))
        keys.append(Box.centred(mark.middle_x, mark.middle_y, max(side, mark.width + 6), side))
    return keys


def _groups(keys: Sequence[Box]) -> Iterator[list[Box]]:
    """Groups of keys of one height that lie close together."""
    free = set(keys)
    for first in sorted(keys):
        if first in free:
            free.remove(first)
            block = [first]
            for key in block:
                reach = key.grown(round(1.2 * key.height))
                near = [k for k in free if alike(k.height, first.height) and reach.overlap(k)]
                free.difference_update(near)
                block += sorted(near)
            if 8 <= len(block) <= 120:
                yield block


def _read(frame: Frame, group: list[Box], keys: Sequence[Box]) -> Iterator[Block]:
    usual = median(key.width for key in group)
    tiles = {key: read_tile(frame, key) for key in group if key.width < WIDE_KEY * usual}
    if lettered := [key for key, tile in tiles.items() if tile.lettered and tile.whole]:
        yield Block(group, lettered, form_costs([tiles[key].glyph for key in lettered]), keys)


def _other_keys(block: Block, letters: Mapping[str, Box]) -> tuple[Box, ...]:
    keys, height = block.neighbours, block.keys[0].height
    area = Box.around(block.keys).grown(height // 2)
    rest = [key for key in keys if key.overlap(area) and key not in letters.values()]
    sized = [key for key in rest if 0.6 < key.height / height < 3.5]
    others = [
        key
        for key in sized
        if not any(
            2 * key.overlap(letter) > min(key.area, letter.area) for letter in letters.values()
        )
        and not any(key != outer and key.overlap(outer) == key.area for outer in sized)
    ]
    return tuple(sorted(others, key=lambda key: (key.y // key.height, key.x)))


def _assign(keys: Sequence[Box], costs: Floats, alphabet: str) -> dict[str, Box]:
    """Each letter is on one key. The clearest pairs go first, which settles the doubtful ones."""
    ranked = np.sort(costs, axis=1)
    clearness = ranked[:, 1:2] - ranked[:, :1] if len(alphabet) > 1 else 0
    letters: dict[str, Box] = {}
    order = np.argsort(costs - 0.05 * clearness, axis=None)
    for flat in order[costs.flat[order] <= MOST_COST]:
        key, letter = divmod(int(flat), len(alphabet))
        last_few = len(letters) >= 0.85 * min(len(alphabet), len(keys))
        free = alphabet[letter] not in letters and keys[key] not in letters.values()
        if free and costs[key, letter] <= (MOST_COST if last_few else SURE_COST):
            letters[alphabet[letter]] = keys[key]
    return letters
