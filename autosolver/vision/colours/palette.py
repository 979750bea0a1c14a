"""What a style means, going by its colours alone.

A cost is the negative logarithm of a chance: 0 is the likeliest meaning, and 3 is twenty times less
likely. Costs stay finite, so that the rows of a game can overrule any palette.
Throughout, `blank` is the style of an empty tile, or None if none was seen.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from autosolver.game.marks import MARKS
from autosolver.vision.colours.distance import (
    OTHER_COLOUR_DELTA_E,
    SAME_COLOUR_DELTA_E,
    Lab,
    distance,
    lab_of,
    rgb_of,
    shade_distance,
)
from autosolver.vision.colours.profile import UNSCORED, Profile, shipped_palettes
from autosolver.vision.colours.styles import SAME_STYLE_DELTA_E, Style, style_distance

MEANINGS = MARKS + UNSCORED
MOST_STYLES = 6
"""More styles than this are judged one by one."""
GREY_CHROMA = 20.0
"""Slate and other tinted greys stay below this."""
_NO_COLOUR = Lab(50, 0, 0)
"""Stands for the colour of a tile that has none of its own."""

_MOST_COST, _NO_PALETTE_COST, _MONOCHROME_COST, _NIGHT_FILTER_COST = 12.0, 4.0, 3.5, 0.5
_SHARED_MARK_COST, _MOST_SHARED_MARK_COST = 4 / 27, 6.0
"""For two styles that mean the same: the cost of each delta E between them, and its limit."""
_OUTLINE_MARK_COST, _PLAIN_MARK_COST, _ALL_PLAIN_COST = 5.0, 1.5, 4.5
_STROKE_WEIGHT = 0.75
"""A letter's or an outline's colour is blended with its ground, and so says less than a fill."""
_COPY_DELTA_E, _SHADE_DELTA_E, _SHADE_COST = 2.0, 6.5, 1.5
"""The standard deviations of a swatch's copies and of its shades, and the cost of being a shade."""
_BLUE_TINT_WEIGHT, _WARM_TINT_WEIGHT = 0.3, 0.8
"""How much a grey's tint counts. Designers lean greys to blue, but green may be a faded mark."""
_SWATCH_DELTA_E, _RIVAL_SWATCH_DELTA_E = 1.5 * SAME_STYLE_DELTA_E, 3
_NIGHT_TINT_DELTA_E, _SAME_HUE_DELTA_E, _SOLID_DELTA_E = 8, 12, 35
_STROKE_LEAD_CHROMA, _VIVID_STROKE_CHROMA = 12, 30
_DARK_PAGE_LIGHTNESS, _LIGHT_INK_LIGHTNESS, _WHITE_LIGHTNESS = 14, 80, 90
_LEAST_DIM_LIGHTNESS, _MOST_DIM_LIGHTNESS = 45, 68
_BOLD_OUTLINE_SHARE = 0.55
"""The contrast of an outline that shows a mark, as a share of the letter's contrast."""
_ORANGE_DEGREES, _YELLOW_DEGREES, _GREEN_DEGREES, _BLUE_DEGREES = 55, 70, 115, 185
"""The angle at which each hue begins."""


class _MarkCosts(NamedTuple):
    """What it costs for a colour to mean each mark, in the order of `MARKS`."""

    correct: float
    present: float
    absent: float


_Hypothesis = tuple[float, list[list[float]]]
"""A way in which a site may colour its tiles: its own cost, and each style's for each meaning."""


def palette_costs(
    styles: Sequence[Style], profile: Profile | None = None, blank: Style | None = None
) -> list[dict[str, float]]:
    """The cost of each of `MEANINGS` for each of a board's styles.

    The styles are judged together: orange is present beside green, and correct beside blue.
    """
    if len(styles) > MOST_STYLES:
        return [palette_costs([style], profile, blank)[0] for style in styles]
    costs = assignment_costs(styles, profile, blank)
    best = np.unravel_index(costs.argmin(), costs.shape)
    changed = sum(axis != at for axis, at in zip(np.indices(costs.shape), best, strict=True))
    costs = costs / np.maximum(changed, 1)  # two styles that swap meanings share the cost of that
    own = (np.moveaxis(costs, axis, 0).reshape(len(MEANINGS), -1) for axis in range(len(styles)))
    least = (table.min(axis=1).clip(max=_MOST_COST).tolist() for table in own)
    return [dict(zip(MEANINGS, row, strict=True)) for row in least]


def assignment_costs(
    styles: Sequence[Style], profile: Profile | None, blank: Style | None
) -> NDArray[np.float64]:
    """The cost of each way to give the styles meanings: an axis over `MEANINGS` for each style."""
    known = [_profile_costs(style, profile) for style in styles]
    totals = []
    for prior, tables in chain(_hypotheses(styles, blank), _night_hypotheses(styles, blank)):
        rows = [stated or table for stated, table in zip(known, tables, strict=True)]
        totals.append(reduce(np.add.outer, np.array(rows), np.array(prior)))
    costs = np.min(totals, axis=0) + _sharing_costs(styles)
    return np.asarray(costs - costs.min())


def is_filled(style: Style, blank: Style | None) -> bool:
    """Whether what is behind the letter differs from an empty tile."""
    if blank is None:
        is_page = not _DARK_PAGE_LIGHTNESS < style.shape.lightness < _WHITE_LIGHTNESS
        return style.shape.chroma > GREY_CHROMA or not is_page
    return distance(style.shape, blank.shape) > SAME_COLOUR_DELTA_E


def is_painted(style: Style, blank: Style | None) -> bool:
    """Whether a tile has a fill or a colour that typing alone would not give it."""
    if blank and style_distance(style, blank) < SAME_COLOUR_DELTA_E:
        return False
    return is_filled(style, blank) or telling_colour(style, blank).chroma > GREY_CHROMA


def is_green(colour: Lab) -> bool:
    return colour.chroma >= GREY_CHROMA and _GREEN_DEGREES < colour.hue < _BLUE_DEGREES


def telling_colour(style: Style, blank: Style | None) -> Lab:
    """The colour that carries a tile's mark: its ground, or else its ink or outline."""

    def is_new(part: str) -> bool:
        return (
            not blank or distance(getattr(style, part), getattr(blank, part)) > OTHER_COLOUR_DELTA_E
        )

    filled = is_filled(style, blank)
    if filled and style.shape.chroma > GREY_CHROMA:
        return style.shape
    if style.fill.chroma > GREY_CHROMA and is_new("fill"):
        return style.fill
    strokes = [getattr(style, part) for part in ("ink", "outline") if is_new(part)]
    stroke = max(strokes, key=lambda colour: colour.chroma, default=_NO_COLOUR)
    least = max(GREY_CHROMA, style.shape.chroma + _STROKE_LEAD_CHROMA)
    if stroke.chroma > (least if filled else min(least, _VIVID_STROKE_CHROMA)):
        return stroke
    return style.shape if filled else _NO_COLOUR


def _profile_costs(style: Style, profile: Profile | None) -> list[float] | None:
    """The cost of each meaning of a style, if the profile has a swatch that is near it."""
    swatches = profile.swatches if profile else ()
    gaps = []
    for mark, known in swatches:
        has_any_ink = mark != UNSCORED and known.ink == known.shape
        gaps.append(style_distance(style, known._replace(ink=style.ink) if has_any_ink else known))
    limit = min(min(gaps, default=0) + _RIVAL_SWATCH_DELTA_E, _SWATCH_DELTA_E)
    marks = {swatch.mark for swatch, gap in zip(swatches, gaps, strict=True) if gap <= limit}
    return [0 if meaning in marks else _MOST_COST for meaning in MEANINGS] if marks else None


def _sharing_costs(styles: Sequence[Style]) -> NDArray[np.float64]:
    """The cost of styles sharing a meaning: little if they are nearly alike, as on a gradient."""
    meanings = np.indices((len(MEANINGS),) * len(styles))
    costs = np.zeros(meanings.shape[1:])
    for index, style in enumerate(styles):
        least = np.full(costs.shape, np.inf)
        for other in range(index):
            cost = _SHARED_MARK_COST * style_distance(style, styles[other])
            least = np.where(meanings[other] == meanings[index], least.clip(max=cost), least)
        costs += np.where(np.isfinite(least), least.clip(max=_MOST_SHARED_MARK_COST), 0)
    return costs


def _hypotheses(styles: Sequence[Style], blank: Style | None) -> Iterator[_Hypothesis]:
    """The hypotheses that a site uses a shipped palette, other colours, or only one colour."""
    colours = [telling_colour(style, blank) for style in styles]
    unscored = [_unscored_cost(style, blank) for style in styles]
    scored = _scored_costs(styles, blank)
    pairs = zip(colours, styles, strict=True)
    are_grounds = all(colour in (style.shape, style.fill, _NO_COLOUR) for colour, style in pairs)
    weight = 1 if are_grounds else _STROKE_WEIGHT

    def by_meaning(tables: Sequence[_MarkCosts]) -> list[list[float]]:
        rows = zip(tables, scored, unscored, strict=True)
        return [[*(weight * cost + extra for cost in table), typed] for table, extra, typed in rows]

    for index, palette in enumerate(shipped_palettes()):
        yield -math.log(palette.share), by_meaning([_swatch_costs(c, index) for c in colours])
    yield _NO_PALETTE_COST, by_meaning([_hue_costs(colour) for colour in colours])
    vivid = [colour for colour in colours if colour.chroma > GREY_CHROMA]
    if all(shade_distance(colour, vivid[0]) < _SAME_HUE_DELTA_E for colour in vivid):
        is_usual = len(styles) > 1 and all(c.lightness > _WHITE_LIGHTNESS for c in vivid)
        tables = [[*_monochrome_costs(s, blank), c] for s, c in zip(styles, unscored, strict=True)]
        yield _MONOCHROME_COST * (1 if is_usual else 2), tables


def _night_hypotheses(styles: Sequence[Style], blank: Style | None) -> Iterator[_Hypothesis]:
    """The same hypotheses with a night filter undone, if every light letter is yellowish."""
    inks = [style.ink for style in styles if is_filled(style, blank)]
    light = [ink for ink in inks if ink.lightness > _LIGHT_INK_LIGHTNESS]
    white = min(light, key=lambda ink: ink.chroma, default=_NO_COLOUR)
    if len(light) > 1 and white.b > max(_NIGHT_TINT_DELTA_E, abs(white.a)):
        gains = 255 / np.maximum(rgb_of(white), 128)

        def untinted(style: Style) -> Style:
            return Style(*(lab_of((gains * rgb_of(colour)).clip(max=255)) for colour in style))

        for prior, tables in _hypotheses(list(map(untinted, styles)), blank and untinted(blank)):
            yield prior + _NIGHT_FILTER_COST, tables


def _scored_costs(styles: Sequence[Style], blank: Style | None) -> list[float]:
    """The cost of each style showing any mark. A coloured outline more often shows the focus."""
    painted = [is_painted(style, blank) for style in styles]
    outlined = [telling_colour(style, blank) == style.outline != style.fill for style in styles]
    plain = _PLAIN_MARK_COST if any(painted) else _ALL_PLAIN_COST
    pairs = zip(painted, outlined, strict=True)
    return [_OUTLINE_MARK_COST * outline if paint else plain for paint, outline in pairs]


def _unscored_cost(style: Style, blank: Style | None) -> float:
    """The cost of a style being only typed. Such a tile keeps its fill, and its ink is not dim."""
    colour = telling_colour(style, blank)
    if not is_filled(style, blank):
        if colour.chroma > GREY_CHROMA:
            return 6.0 if colour == style.ink else 1.0
        is_dim = _LEAST_DIM_LIGHTNESS < style.ink.lightness < _MOST_DIM_LIGHTNESS
        return 2.5 if is_dim and style.ink != style.shape else 0.0
    if colour.chroma > GREY_CHROMA:
        return 10.0
    return min(max(distance(style.shape, blank.shape) / 2.5, 2), 7) if blank else 5.0


@lru_cache(maxsize=1024)
def _swatch_costs(colour: Lab, palette: int) -> _MarkCosts:
    """A colour's costs in a shipped palette. Sites copy colours exactly, so a shade says less."""
    costs = dict.fromkeys(MARKS, _MOST_COST)
    for mark, style in shipped_palettes()[palette].swatches:
        if max(colour.chroma, style.shape.chroma) < GREY_CHROMA:
            tint = colour.chroma * (_BLUE_TINT_WEIGHT if colour.b < 0 else _WARM_TINT_WEIGHT)
            cost = (tint / _SHADE_DELTA_E) ** 2 / 2
        else:
            gap = shade_distance(colour, style.shape)
            as_copy, as_shade = (gap / _COPY_DELTA_E) ** 2 / 2, (gap / _SHADE_DELTA_E) ** 2 / 2
            cost = min(as_copy, _SHADE_COST + as_shade)
        costs[mark] = min(costs[mark], cost)
    return _MarkCosts(*costs.values())


def _hue_costs(colour: Lab) -> _MarkCosts:
    """A colour's costs in no palette: grey is absent, green correct, yellow or orange present."""
    if colour.chroma < GREY_CHROMA / 2:
        return _MarkCosts(correct=6.0, present=5.0, absent=0.0)
    if colour.chroma < GREY_CHROMA:
        return _MarkCosts(correct=3.5, present=3.5, absent=0.5)
    if is_green(colour):
        return _MarkCosts(correct=0.5, present=4.0, absent=5.0)
    if _YELLOW_DEGREES < colour.hue <= _GREEN_DEGREES:
        return _MarkCosts(correct=3.5, present=0.5, absent=5.0)
    if _ORANGE_DEGREES < colour.hue <= _YELLOW_DEGREES:
        return _MarkCosts(correct=1.5, present=1.0, absent=4.5)
    return _MarkCosts(correct=1.5, present=1.5, absent=2.5)


def _monochrome_costs(style: Style, blank: Style | None) -> _MarkCosts:
    """A style's costs in monochrome: solid is correct, outlined present and plain absent."""
    if blank is None:
        is_solid = style.ink.lightness > style.shape.lightness
    else:
        is_solid = distance(style.shape, blank.shape) > _SOLID_DELTA_E
    if is_solid:
        return _MarkCosts(correct=0.0, present=7.0, absent=7.0)
    strength = distance(style.outline, style.fill) / max(distance(style.ink, style.shape), 1)
    is_as_blank = blank and distance(style.outline, blank.outline) < OTHER_COLOUR_DELTA_E
    if strength > _BOLD_OUTLINE_SHARE and not is_as_blank:
        return _MarkCosts(correct=7.0, present=0.0, absent=4.0)
    return _MarkCosts(correct=7.0, present=4.0, absent=0.0)
