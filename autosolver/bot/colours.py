"""The styles that scored tiles have been seen in, and what earlier games showed them to mean."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from autosolver.bot.scene import TileRow
from autosolver.game.marks import MARKS, Word
from autosolver.model.evidence import Colour, ColourCosts, Doubt, Sighting, Sightings
from autosolver.vision.boards.tiles import SAME_STYLE, Style, style_distance
from autosolver.vision.colours.palette import palette_costs
from autosolver.vision.colours.profile import Profile, Swatch

_FAMILIAR = 0.6 * SAME_STYLE
_SPREAD = 0.5 * SAME_STYLE
"""How far a tile may be from its colour's style, as a standard deviation."""
_CLEARLY_NOT = 9.0
_MOST_SWATCHES = 12
_MOST_JUDGED_TOGETHER = 5


class Colours:
    """Numbers the styles. `profile` holds the swatches that the user gave or that wins taught."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.blank: Style | None = None
        """The style of an empty tile."""
        self._styles: list[Style] = []
        self._familiar: set[Colour] = set()
        self._costs: dict[tuple[Colour, ...], ColourCosts] = {}
        self.new_game(None)

    def new_game(self, blank: Style | None) -> None:
        """Styles that no win has confirmed may have been caught in mid-flip, and are let go."""
        self.blank = blank
        swatches = [swatch for swatch in self.profile.swatches if swatch.mark in MARKS]
        self._familiar = {self._number(swatch.style) for swatch in swatches}
        self._costs = {}

    def is_familiar(self, style: Style) -> bool:
        return any(style_distance(style, self._styles[c]) < _FAMILIAR for c in self._familiar)

    def sighting(self, word: Word, row: TileRow) -> Sighting:
        colours = tuple(self._number(look.style) for look in row)
        self._familiar.update(colours)
        doubts = (self._doubt(look.style, c) for look, c in zip(row, colours, strict=True))
        return Sighting(word, colours, tuple(doubts))

    def costs(self, boards: Iterable[Sightings]) -> ColourCosts:
        """Colours are judged together, since orange means one thing by green, another by blue."""
        seen = {colour for board in boards for row in board for colour in row.colours}
        few = len(self._familiar) <= _MOST_JUDGED_TOGETHER
        colours = tuple(sorted(self._familiar | seen if few else seen))
        if colours and colours not in self._costs:
            tables = palette_costs([self._styles[c] for c in colours], self.profile, self.blank)
            self._costs[colours] = {
                colour: {mark: table[mark] for mark in MARKS}
                for colour, table in zip(colours, tables, strict=True)
            }
        return self._costs.get(colours, {})

    def learn(self, meanings: Mapping[Colour, str], boards: Sequence[Sightings]) -> None:
        """After a win. A style that one tile alone had may be a fault, and is not kept."""
        tiles = [colour for board in boards for row in board for colour in row.colours]
        new = [Swatch(m, self._styles[c]) for c, m in meanings.items() if tiles.count(c) > 1]
        old = [
            swatch
            for swatch in self.profile.swatches
            if all(style_distance(swatch.style, other.style) >= SAME_STYLE for other in new)
        ]
        new.sort(key=lambda swatch: MARKS.index(swatch.mark))
        self.profile = replace(self.profile, swatches=(*new, *old)[:_MOST_SWATCHES])

    def _number(self, style: Style) -> Colour:
        apart = [style_distance(style, known) for known in self._styles]
        if min(apart, default=SAME_STYLE) < SAME_STYLE:
            return apart.index(min(apart))
        self._styles.append(style)
        return len(self._styles) - 1

    def _doubt(self, style: Style, colour: Colour) -> Doubt:
        """From the margin between the tile's distance to its colour and to each other one."""

        def cost(other: Colour) -> float:
            return (style_distance(style, self._styles[other]) / _SPREAD) ** 2 / 2

        costs = {other: cost(other) - cost(colour) for other in self._familiar - {colour}}
        return {other: cost for other, cost in costs.items() if cost < _CLEARLY_NOT}
