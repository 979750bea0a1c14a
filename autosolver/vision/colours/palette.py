"""What a style means, going by colour alone.

A cost is the negative logarithm of a chance: 0 is the likeliest meaning, and 3 is twenty times less
likely. Costs stay finite, so that the rows of a game can overrule any palette.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from autosolver.game.marks import ABSENT, CORRECT, MARKS, PRESENT
from autosolver.vision.boards.tiles import SAME_STYLE, Style, style_distance
from autosolver.vision.colours.distance import (
    OTHER_COLOUR,
    SAME_COLOUR,
    Lab,
    distance,
    lab_of,
    rgb_of,
    shade_distance,
)
from autosolver.vision.colours.profile import UNSCORED, Profile, Swatch, shipped_palettes

Costs = dict[str, float]
"""For each of `G`, `Y`, `B` and `UNSCORED`."""

MEANINGS = MARKS + UNSCORED
MOST_COST = 12.0
MOST_STYLES = 6
"""More styles than this are judged one by one."""
GREY_CHROMA = 20.0
"""Slate and other tinted greys stay below this."""
SHADE_SPREAD = 6.5
"""How far the colours of one family lie from its swatches."""
COPY_SPREAD = 2.0
SHADE_COST = 1.5
SHARED_MARK_COST = 4.0
"""For two unlike styles that mean the same."""
UNKNOWN_PALETTE_COST = 4.0
MONOCHROME_COST = 3.5
TINT_COST = 0.5
PLAIN = Lab(50, 0, 0)
"""Stands for the colour of a tile that has none of its own."""
OUTLINE_MARK_COST = 5.0
"""A coloured outline more often shows the focus than a mark."""
STROKE_TRUST = 0.75
"""A letter's or an outline's colour is blended with its ground, and so says less than a fill."""
PLAIN_MARK_COST = 1.5
"""For a mark that leaves the tile without a colour of its own."""
_DARK_PAGE, _LIGHT_INK, _WHITE, _DIM_INKS = 14, 80, 90, (45, 68)
"""CIELAB lightnesses."""
_NEAR_SWATCH, _NIGHT_TINT, _MORE_CHROMA, _VIVID_STROKE, _SOLID = 3, 8, 12, 30, 35
"""CIELAB distances."""
_BOLD_OUTLINE_SHARE = 0.55
"""Of the letter's contrast."""
_ORANGE_HUE, _YELLOW_HUE, _GREEN_HUE, _BLUE_HUE = 55, 70, 115, 185
"""Where each begins, in degrees."""


def palette_costs(
    styles: Sequence[Style], profile: Profile | None = None, blank: Style | None = None
) -> list[Costs]:
    """The cost of each meaning of each of a board's styles. `blank` is an empty tile's style.

    They are judged together: orange beside green is present, and beside blue correct.
    """
    if len(styles) > MOST_STYLES:
        return [palette_costs([style], profile, blank)[0] for style in styles]
    costs = assignment_costs(styles, profile, blank)
    best = np.unravel_index(costs.argmin(), costs.shape)
    changed = sum(axis != at for axis, at in zip(np.indices(costs.shape), best, strict=True))
    costs = costs / np.maximum(changed, 1)  # two styles that swap meanings share the cost of that
    own = (np.moveaxis(costs, axis, 0).reshape(len(MEANINGS), -1) for axis in range(len(styles)))
    least = (table.min(axis=1).clip(max=MOST_COST).tolist() for table in own)
    return [dict(zip(MEANINGS, row, strict=True)) for row in least]


def assignment_costs(
    styles: Sequence[Style], profile: Profile | None = None, blank: Style | None = None
) -> NDArray[np.float64]:
    """The cost of each way to give the styles meanings: an axis over `MEANINGS` for each style."""
    known = [_known_mark(style, profile) for style in styles]
    totals = []
    for prior, tables in chain(_theories(styles, blank), _untinted_theories(styles, blank)):
        rows = [
            [(0 if m in marks else MOST_COST) if marks else table[m] for m in MEANINGS]
            for table, marks in zip(tables, known, strict=True)
        ]
        totals.append(reduce(np.add.outer, np.array(rows), np.array(prior)))
    costs = np.min(totals, axis=0) + _sharing_costs(styles)
    return np.asarray(costs - costs.min())


def _known_mark(style: Style, profile: Profile | None) -> str:
    """The meanings of the profile's swatches that have this style."""
    swatches = profile.swatches if profile else ()
    apart = [style_distance(style, _inked(swatch, style)) for swatch in swatches]
    limit = min(min(apart, default=0) + _NEAR_SWATCH, 1.5 * SAME_STYLE)
    return "".join(s.mark for s, gap in zip(swatches, apart, strict=True) if gap <= limit)


def _inked(swatch: Swatch, like: Style) -> Style:
    """A swatch's style. If it is a mark's and states no ink, it takes that of another style."""
    any_ink = swatch.mark != UNSCORED and swatch.style.ink == swatch.style.shape
    return swatch.style._replace(ink=like.ink) if any_ink else swatch.style


def _sharing_costs(styles: Sequence[Style]) -> NDArray[np.float64]:
    """The cost of styles sharing a meaning: little if they are nearly alike, as on a gradient."""
    meanings = np.indices((len(MEANINGS),) * len(styles))
    costs = np.zeros(meanings.shape[1:])
    for index, style in enumerate(styles):
        nearest = np.full(costs.shape, np.inf)
        for other in range(index):
            apart = min(style_distance(style, styles[other]) / (3 * SAME_STYLE), 1.5)
            nearest = np.minimum(
                nearest, np.where(meanings[other] == meanings[index], apart, np.inf)
            )
        costs += SHARED_MARK_COST * np.where(np.isfinite(nearest), nearest, 0)
    return costs


def _theories(styles: Sequence[Style], blank: Style | None) -> Iterator[tuple[float, list[Costs]]]:
    """Each family of colours, then no family, then monochrome: its own cost and each style's."""
    colours = [telling_colour(style, blank) for style in styles]
    unscored = [_unscored_cost(style, blank) for style in styles]
    grounds = [
        colour in (s.shape, s.fill, PLAIN) for colour, s in zip(colours, styles, strict=True)
    ]
    trust = 1 if all(grounds) else STROKE_TRUST
    extras = _marking_costs(styles, blank)

    def completed(tables: Sequence[Costs]) -> list[Costs]:
        return [
            {**{mark: trust * table[mark] + extra for mark in MARKS}, UNSCORED: cost}
            for table, cost, extra in zip(tables, unscored, extras, strict=True)
        ]

    for index, palette in enumerate(shipped_palettes()):
        yield -math.log(palette.share), completed([_family_costs(c, index) for c in colours])
    yield UNKNOWN_PALETTE_COST, completed([_hue_costs(colour) for colour in colours])
    if _one_hue(colours):
        tables = [_monochrome_costs(style, blank) for style in styles]
        grey = all(c.chroma < GREY_CHROMA or c.lightness > _WHITE for c in colours)
        prior = MONOCHROME_COST * (1 if grey and len(styles) > 1 else 2)
        yield prior, [{**t, UNSCORED: c} for t, c in zip(tables, unscored, strict=True)]


def _untinted_theories(
    styles: Sequence[Style], blank: Style | None
) -> Iterator[tuple[float, list[Costs]]]:
    """The theories for the colours without a night filter, if every light letter is yellowish."""
    lights = [
        style.ink
        for style in styles
        if style.ink.lightness > _LIGHT_INK and is_filled(style, blank)
    ]
    white = min(lights, key=lambda ink: ink.chroma, default=PLAIN)
    if len(lights) > 1 and white.b > max(_NIGHT_TINT, abs(white.a)):
        gains = 255 / np.maximum(rgb_of(white), 128)

        def untinted(style: Style) -> Style:
            return Style(*(lab_of((gains * rgb_of(colour)).clip(max=255)) for colour in style))

        for prior, tables in _theories(list(map(untinted, styles)), blank and untinted(blank)):
            yield prior + TINT_COST, tables


def _marking_costs(styles: Sequence[Style], blank: Style | None) -> list[float]:
    """How odd it is for each style to show any mark the way that it would have to."""
    painted = [is_painted(style, blank) for style in styles]
    outlined = [telling_colour(style, blank) == style.outline != style.fill for style in styles]
    plain = PLAIN_MARK_COST if any(painted) else 3 * PLAIN_MARK_COST
    pairs = zip(painted, outlined, strict=True)
    return [OUTLINE_MARK_COST * outline if paint else plain for paint, outline in pairs]


def is_filled(style: Style, blank: Style | None) -> bool:
    """Whether what is behind the letter differs from an empty tile."""
    if blank is None:
        lightness = style.shape.lightness
        return style.shape.chroma > GREY_CHROMA or _DARK_PAGE < lightness < _WHITE
    return distance(style.shape, blank.shape) > SAME_COLOUR


def is_painted(style: Style, blank: Style | None) -> bool:
    """Whether the tile has a fill or a colour that typing alone would not give it."""
    is_blank = blank and style_distance(style, blank) < SAME_COLOUR
    return not is_blank and (
        is_filled(style, blank) or telling_colour(style, blank).chroma > GREY_CHROMA
    )


def telling_colour(style: Style, blank: Style | None) -> Lab:
    """The colour that carries the mark: the ground, or else a stroke unlike `blank`'s."""
    filled = is_filled(style, blank)
    if filled and style.shape.chroma > GREY_CHROMA:
        return style.shape
    if style.fill.chroma > GREY_CHROMA and (
        blank is None or distance(style.fill, blank.fill) > OTHER_COLOUR
    ):
        return style.fill
    strokes = [
        getattr(style, part)
        for part in ("ink", "outline")
        if blank is None or distance(getattr(style, part), getattr(blank, part)) > OTHER_COLOUR
    ]
    stroke = max(strokes, key=lambda colour: colour.chroma, default=PLAIN)
    least = max(GREY_CHROMA, style.shape.chroma + _MORE_CHROMA)
    if stroke.chroma > (least if filled else min(least, _VIVID_STROKE)):
        return stroke
    return style.shape if filled else PLAIN


def _unscored_cost(style: Style, blank: Style | None) -> float:
    """The cost of a style being only typed. Such a tile keeps its fill, and its ink is not dim."""
    colour = telling_colour(style, blank)
    if not is_filled(style, blank):
        if colour.chroma > GREY_CHROMA:
            return 6.0 if colour == style.ink else 1.0
        is_dim = style.ink != style.shape and _DIM_INKS[0] < style.ink.lightness < _DIM_INKS[1]
        return 2.5 if is_dim else 0.0
    if colour.chroma > GREY_CHROMA:
        return 10.0
    return min(max(distance(style.shape, blank.shape) / 2.5, 2), 7) if blank else 5.0


@lru_cache(maxsize=1024)
def _family_costs(colour: Lab, palette: int) -> Costs:
    """A colour's costs in one family. Sites copy colours exactly, so a near shade says less."""
    costs = dict.fromkeys(MARKS, MOST_COST)
    for mark, style in shipped_palettes()[palette].swatches:
        apart = shade_distance(colour, style.shape)
        if max(colour.chroma, style.shape.chroma) < GREY_CHROMA:
            cost = (_tint(colour) / SHADE_SPREAD) ** 2 / 2
        else:
            cost = min((apart / COPY_SPREAD) ** 2, 2 * SHADE_COST + (apart / SHADE_SPREAD) ** 2) / 2
        costs[mark] = min(costs[mark], cost)
    return costs


def _tint(grey: Lab) -> float:
    """How far a colour is from grey. Designers lean greys to blue; green may be a faded mark."""
    return grey.chroma * (0.3 if grey.b < 0 else 0.8)


def _hue_costs(colour: Lab) -> Costs:
    """A colour's costs in no family: grey is absent, green correct, yellow or orange present."""
    if colour.chroma < GREY_CHROMA / 2:
        return {CORRECT: 6.0, PRESENT: 5.0, ABSENT: 0.0}
    if colour.chroma < GREY_CHROMA:
        return {CORRECT: 3.5, PRESENT: 3.5, ABSENT: 0.5}
    hue = _hue(colour)
    if is_green(colour):
        return {CORRECT: 0.5, PRESENT: 4.0, ABSENT: 5.0}
    if _YELLOW_HUE < hue <= _GREEN_HUE:
        return {CORRECT: 3.5, PRESENT: 0.5, ABSENT: 5.0}
    if _ORANGE_HUE < hue <= _YELLOW_HUE:
        return {CORRECT: 1.5, PRESENT: 1.0, ABSENT: 4.5}
    return {CORRECT: 1.5, PRESENT: 1.5, ABSENT: 2.5}


def _hue(colour: Lab) -> float:
    return math.degrees(math.atan2(colour.b, colour.a)) % 360


def is_green(colour: Lab) -> bool:
    return colour.chroma >= GREY_CHROMA and _GREEN_HUE < _hue(colour) < _BLUE_HUE


def _one_hue(colours: Sequence[Lab]) -> bool:
    vivid = [colour for colour in colours if colour.chroma > GREY_CHROMA]
    return all(shade_distance(colour, vivid[0]) < _MORE_CHROMA for colour in vivid)


def _monochrome_costs(style: Style, blank: Style | None) -> Costs:
    """A style's costs in monochrome: solid is correct, outlined present and plain absent."""
    if blank is None:
        solid = style.ink.lightness > style.shape.lightness
    else:
        solid = distance(style.shape, blank.shape) > _SOLID
    if solid:
        return {CORRECT: 0.0, PRESENT: 7.0, ABSENT: 7.0}
    strength = distance(style.outline, style.fill) / max(distance(style.ink, style.shape), 1)
    is_as_blank = blank and distance(style.outline, blank.outline) < OTHER_COLOUR
    if strength > _BOLD_OUTLINE_SHARE and not is_as_blank:
        return {CORRECT: 7.0, PRESENT: 0.0, ABSENT: 4.0}
    return {CORRECT: 7.0, PRESENT: 4.0, ABSENT: 0.0}
