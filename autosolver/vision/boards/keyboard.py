"""Finding an on-screen keyboard of any layout, and which key holds which letter."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import median

import numpy as np

from autosolver.vision.boards.cells import alike, edge_strength, find_cells
from autosolver.vision.boards.tiles import read_tile
from autosolver.vision.boards.unframed import letter_boxes
from autosolver.vision.geometry import Box, Frame, Grid, Mask
from autosolver.vision.text.letters import letter_costs

LEAST_SHARE = 0.6
"""Of the alphabet, that a keyboard shows. It may leave out accented letters."""
SURE_COST, MOST_COST = 2.5, 9.0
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


def find_keyboard(frame: Frame, alphabet: str, boards: Sequence[Grid]) -> Keyboard | None:
    """The block of keys that shows the most of the alphabet. Keys need have no edges."""
    edges = edge_strength(frame)
    for find in (find_cells, _around_letters):
        keys = [key for key in find(edges) if not any(key.overlap(board.box) for board in boards)]
        found = [_read(frame, block, keys, alphabet) for block in _blocks(keys)]
        best = max(found, key=lambda keyboard: len(keyboard.letters), default=None)
        if best and len(best.letters) >= LEAST_SHARE * min(len(alphabet), 30):
            return best
    return None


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


def _blocks(keys: Sequence[Box]) -> Iterator[list[Box]]:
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


def _read(frame: Frame, block: Sequence[Box], keys: Sequence[Box], alphabet: str) -> Keyboard:
    usual = median(key.width for key in block)
    tiles = {key: read_tile(frame, key) for key in block if key.width < WIDE_KEY * usual}
    single = [key for key, tile in tiles.items() if tile.lettered and tile.whole]
    letters = _assign(
        single, letter_costs([tiles[key].glyph for key in single], alphabet), alphabet
    )
    if not letters:
        return Keyboard({}, ())
    area = Box.around(block).grown(block[0].height // 2)
    rest = [key for key in keys if key.overlap(area) and key not in letters.values()]
    sized = [key for key in rest if 0.6 < key.height / block[0].height < 3.5]
    others = [
        key
        for key in sized
        if not any(
            2 * key.overlap(letter) > min(key.area, letter.area) for letter in letters.values()
        )
        and not any(key != outer and key.overlap(outer) == key.area for outer in sized)
    ]
    return Keyboard(letters, tuple(sorted(others, key=lambda key: (key.y // key.height, key.x))))


def _assign(
    keys: Sequence[Box], costs: np.typing.NDArray[np.float32], alphabet: str
) -> dict[str, Box]:
    """Each letter is on one key. The clearest pairs go first, which settles the doubtful ones."""
    ranked = np.sort(costs, axis=1)
    clearness = ranked[:, 1:2] - ranked[:, :1] if len(alphabet) > 1 else 0
    letters: dict[str, Box] = {}
    for flat in np.argsort(costs - 0.05 * clearness, axis=None):
        key, letter = divmod(int(flat), len(alphabet))
        last_few = len(letters) >= 0.85 * min(len(alphabet), len(keys))
        free = alphabet[letter] not in letters and keys[key] not in letters.values()
        if free and costs[key, letter] <= (MOST_COST if last_few else SURE_COST):
            letters[alphabet[letter]] = keys[key]
    return letters
