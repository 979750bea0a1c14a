"""Finding an on-screen keyboard of any layout among a page's tiles."""

from collections.abc import Iterator, Sequence

from autosolver.game.words.scripts import on_tiles
from autosolver.vision.boards.cells import NEAR_SIZE, alike
from autosolver.vision.live.elements import Element, bare
from autosolver.vision.live.rows import DISTINCT_KEYS_SHARE, SIGNS, find_rows

_LEAST_KEYS = 9
_REACH_HEIGHTS = 1.3
"""How far a key may be from its neighbour."""


def groups_of_keys(tiles: Sequence[Element]) -> Iterator[list[Element]]:
    """Each group of lettered tiles of one height that lie together and are mostly different."""
    free = [tile for tile in tiles if tile.text]
    while free:
        group = [free.pop()]
        for key in group:  # which grows meanwhile
            reach, height = key.box.grown(round(_REACH_HEIGHTS * key.box.height)), key.box.height
            near = [
                k for k in free if reach.overlap(k.box) and alike(k.box.height, height, NEAR_SIZE)
            ]
            for each in near:
                free.remove(each)
            group += near
        letters = {key.text for key in group}
        if len(letters) >= max(_LEAST_KEYS, DISTINCT_KEYS_SHARE * len(group)) and not _are_words(
            group
        ):
            yield group


def _are_words(tiles: Sequence[Element]) -> bool:
    """Whether some tiles are letters in short rows of one length, as on a board."""
    length, *others = {len(row) for row in find_rows(tiles)}
    return not others and length < _LEAST_KEYS and all(tile.text.isalpha() for tile in tiles)


def find_keys(tiles: Sequence[Element]) -> dict[str, Element]:
    """The key for each letter on the largest keyboard among some tiles, if there is one."""
    keys = max(groups_of_keys(tiles), key=len, default=[])
    keys.sort(key=lambda key: (not key.is_covered, key.box.y))  # a board's row may lie just above
    is_turkic = sum(key.text in "Iiİı" for key in keys) > 1
    letters = {_letter_on(key, is_turkic): key for key in keys}
    return {c: key for c, key in letters.items() if c.isalnum() or c in [*SIGNS, "'"]}


def _letter_on(key: Element, is_turkic: bool) -> str:
    is_exact = key.text.isalpha() and (is_turkic or key.text not in "İı")
    return on_tiles(key.text, is_turkic) if is_exact else bare(key.text)
