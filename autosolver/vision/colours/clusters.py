"""Sorting the tiles of a screenshot or a live game into styles."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Self

from autosolver.model.evidence import Doubt, Place
from autosolver.vision.boards.rows import ShownBoard
from autosolver.vision.boards.tiles import (
    SAME_STYLE,
    Style,
    page_style,
    style_distance,
    typical_style,
)
from autosolver.vision.colours.distance import SAME_COLOUR, distance
from autosolver.vision.colours.palette import GREY_CHROMA, MOST_STYLES, is_filled, is_painted
from autosolver.vision.geometry import Frame

_SPREAD, _CHAIN_STEP, _STRAY = 0.5 * SAME_STYLE, 0.8 * SAME_STYLE, 1.3 * SAME_STYLE
"""How far a tile is from its style as a rule, from the next in a chain, and if it has strayed."""
_CLEARLY_NOT_COST = 9.0

Groups = list[list[int]]
"""Places in a list of styles."""


@dataclass(frozen=True)
class Clusters:
    """The styles of some boards. `boards` gives each tile of a full row as a place in `styles`."""

    styles: tuple[Style, ...]
    boards: tuple[tuple[tuple[int, ...], ...], ...]
    blank: Style
    """What an empty tile looks like, or would."""
    strays: tuple[Place, ...]
    """Tiles that came into their style by a chain of small steps, and are far from its middle."""

    @classmethod
    def of(cls, frame: Frame, shown_boards: Sequence[ShownBoard]) -> Self:
        blanks = (blank for shown in shown_boards if (blank := shown.blank))
        blank = next(blanks, None) or _blank_of_full_board(frame, shown_boards[0])
        boards = [shown.styles(blank) for shown in shown_boards]
        tiles = [style for rows in boards for row in rows for style in row]
        places = [
            Place(board, row, column)
            for board, rows in enumerate(boards)
            for row, styles in enumerate(rows)
            for column in range(len(styles))
        ]
        levels = [place.row for place in places]
        essences = [_essence(style, blank) for style in tiles]
        groups = cluster(essences, MOST_STYLES)
        groups = [part for group in groups for part in _without_typed(group, tiles, levels, blank)]
        number = {tile: index for index, group in enumerate(groups) for tile in group}
        numbers = (number[tile] for tile in range(len(tiles)))
        return cls(
            tuple(typical_style([tiles[tile] for tile in group]) for group in groups),
            tuple(tuple(tuple(next(numbers) for _ in row) for row in rows) for rows in boards),
            blank,
            tuple(places[tile] for group in groups for tile in _strays(group, essences)),
        )


def _strays(group: list[int], styles: Sequence[Style]) -> list[int]:
    middle = typical_style([styles[tile] for tile in group])
    return [tile for tile in group if style_distance(styles[tile], middle) > _STRAY]


def cluster(styles: Sequence[Style], most: int) -> Groups:
    """Group the styles that chains of like ones join. Likeness stretches if there are too many."""
    groups: Groups = []
    for index, style in enumerate(styles):
        near = (g for g in groups if style_distance(style, styles[g[0]]) < SAME_STYLE / 3)
        if group := next(near, None):
            group.append(index)
        else:
            groups.append([index])
    pairs = combinations((group[0] for group in groups), 2)
    owner = {group[0]: group for group in groups}
    for apart, one, other in sorted((style_distance(styles[a], styles[b]), a, b) for a, b in pairs):
        if apart >= (2 * SAME_STYLE if len(groups) > most else _CHAIN_STEP):
            break
        if owner[one] is not owner[other]:
            groups.remove(owner[other])
            owner[one].extend(owner[other])
            owner.update(dict.fromkeys(owner[other], owner[one]))
    return groups


def _essence(style: Style, blank: Style) -> Style:
    """A style without the grey strokes on a fill, which say nothing and vary with thickness."""
    if distance(style.shape, blank.shape) < 2 * SAME_STYLE:
        return style
    ink, outline = (
        stroke if stroke.chroma > 1.5 * GREY_CHROMA > 1.5 * style.shape.chroma else style.shape
        for stroke in (style.ink, style.outline)
    )
    return style._replace(ink=ink, outline=outline)


def _without_typed(
    group: list[int], tiles: Sequence[Style], levels: Sequence[int], blank: Style
) -> Groups:
    """Part the last row from the rest if its ink is another, however slightly: it may be typed."""
    last = [tile for tile, level in enumerate(levels) if level == max(levels)]
    rest = [tile for tile in group if levels[tile] < max(levels)]
    if not rest or not set(last) <= set(group) or is_painted(tiles[last[0]], blank):
        return [group]
    ours, theirs = (typical_style([tiles[tile] for tile in part]).ink for part in (last, rest))
    apart = sum(distance(tiles[t].ink, ours) < distance(tiles[t].ink, theirs) for t in group)
    return (
        [rest, last]
        if distance(ours, theirs) > SAME_COLOUR and abs(apart - len(last)) <= 1
        else [group]
    )


def _blank_of_full_board(frame: Frame, shown: ShownBoard) -> Style:
    """What an empty tile would be: the page, or the one fill that lies under unlike letters."""
    styles = [tile.style for row in shown.tiles for tile in row]
    first, page = styles[0], page_style(frame, shown.grid)
    one_fill = all(distance(style.shape, first.shape) < SAME_STYLE for style in styles)
    varied = any(style_distance(style, first) > 1.5 * SAME_STYLE for style in styles)
    if one_fill and varied and is_filled(first, page):
        return Style(first.fill, first.shape, first.fill, first.shape)
    return page


def colours_of(styles: Sequence[Style], blank: Style) -> tuple[list[Style], list[int], list[Doubt]]:
    """The colours that scored tiles fall into; and each tile's colour, and doubt about it."""
    essences = [_essence(style, blank) for style in styles]
    groups = cluster(essences, MOST_STYLES)
    middles = [typical_style([essences[tile] for tile in group]) for group in groups]
    number = {tile: index for index, group in enumerate(groups) for tile in group}
    numbers = [number[tile] for tile in range(len(styles))]
    doubts = [_doubt(style, own, middles) for style, own in zip(essences, numbers, strict=True)]
    return [typical_style([styles[tile] for tile in group]) for group in groups], numbers, doubts


def _doubt(style: Style, own: int, colours: Sequence[Style]) -> Doubt:
    """What it costs to take a tile for each other colour that is near."""
    costs = [(style_distance(style, colour) / _SPREAD) ** 2 / 2 for colour in colours]
    margins = {other: cost - costs[own] for other, cost in enumerate(costs) if other != own}
    return {other: margin for other, margin in margins.items() if margin < _CLEARLY_NOT_COST}
