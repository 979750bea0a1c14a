"""Clustering the styles of tiles, so that tiles with one mark fall together."""

from collections.abc import Sequence
from itertools import combinations

from autosolver.model.evidence import Doubt
from autosolver.vision.colours.distance import distance
from autosolver.vision.colours.palette import GREY_CHROMA, MOST_STYLES
from autosolver.vision.colours.styles import (
    SAME_STYLE_DELTA_E,
    UNLIKE_STYLE_DELTA_E,
    Style,
    style_distance,
    typical_style,
)

_COPY_DELTA_E, _LINK_DELTA_E = SAME_STYLE_DELTA_E / 3, 0.8 * SAME_STYLE_DELTA_E
_SPREAD_DELTA_E = SAME_STYLE_DELTA_E / 2
"""The standard deviation of the tiles of one style."""
_VIVID_STROKE_CHROMA = 30
_MOST_DOUBT_COST = 9.0


def cluster(styles: Sequence[Style], most: int = MOST_STYLES) -> list[list[int]]:
    """Group styles by single linkage, and give each group as indexes.

    While there are more than `most` groups, longer links are allowed.
    """
    groups: list[list[int]] = []
    for index, style in enumerate(styles):
        copies = (g for g in groups if style_distance(style, styles[g[0]]) < _COPY_DELTA_E)
        if group := next(copies, None):
            group.append(index)
        else:
            groups.append([index])
    group_of = {group[0]: group for group in groups}
    links = ((style_distance(styles[a], styles[b]), a, b) for a, b in combinations(group_of, 2))
    for length, one, other in sorted(links):
        if length >= (UNLIKE_STYLE_DELTA_E if len(groups) > most else _LINK_DELTA_E):
            break
        if group_of[one] is not group_of[other]:
            groups.remove(group_of[other])
            group_of[one].extend(group_of[other])
            group_of.update(dict.fromkeys(group_of[other], group_of[one]))
    return groups


def without_grey_strokes(style: Style, blank: Style) -> Style:
    """A filled tile's style less its grey ink and outline, which vary only with their thickness."""
    if distance(style.shape, blank.shape) < UNLIKE_STYLE_DELTA_E:
        return style
    is_grey = style.shape.chroma < GREY_CHROMA
    ink, outline = (
        stroke if is_grey and stroke.chroma > _VIVID_STROKE_CHROMA else style.shape
        for stroke in (style.ink, style.outline)
    )
    return style._replace(ink=ink, outline=outline)


def colours_of(styles: Sequence[Style], blank: Style) -> tuple[list[Style], list[int], list[Doubt]]:
    """Cluster scored tiles. Gives each cluster's style, and each tile's cluster and doubt."""
    bare = [without_grey_strokes(style, blank) for style in styles]
    groups = cluster(bare)
    centres = [typical_style(bare[tile] for tile in group) for group in groups]
    number_of = {tile: number for number, group in enumerate(groups) for tile in group}
    numbers = [number_of[tile] for tile in range(len(styles))]
    doubts = [_doubt(style, own, centres) for style, own in zip(bare, numbers, strict=True)]
    return [typical_style(styles[tile] for tile in group) for group in groups], numbers, doubts


def _doubt(style: Style, own: int, centres: Sequence[Style]) -> Doubt:
    """What it costs to put a tile in each other cluster that is near."""
    costs = [(style_distance(style, centre) / _SPREAD_DELTA_E) ** 2 / 2 for centre in centres]
    margins = {other: cost - costs[own] for other, cost in enumerate(costs) if other != own}
    return {other: margin for other, margin in margins.items() if margin < _MOST_DOUBT_COST}
