"""What a browser would tell of a simulated site: the shapes that it paints, as a tree."""

from msgspec.structs import replace

from autosolver.screen.base import Body, News, Tab
from autosolver.vision.geometry import Box
from autosolver.vision.live.elements import Element, Kind, PageTree
from tests.bot.simulated.drawing import WIDTH, Picture

BUTTONS = ("key:", "play", "again", "harm", "close", "cross")


class SimulatedTab(Tab):
    holds_writes = is_own = is_disposable = True

    def __init__(self, game, bodies=()):
        self._game, self._bodies = game, [Body(each, "text/javascript") for each in bodies]

    def tree(self):
        picture, elements = Picture(self._game), []
        for shape in picture.shapes():
            elements = _under(shape, elements) + list(_elements(shape, self._game))
        return PageTree(WIDTH, picture.height, tuple(elements), title=self._game.design.title)

    def news(self):
        return News()

    def bodies(self):
        bodies, self._bodies = self._bodies, []
        return bodies


def _elements(shape, game):
    height = round(shape.height * shape.squash)
    box = Box(shape.x, shape.y + (shape.height - height) // 2, shape.width, height)
    if shape.name == "outside":
        yield Element(Kind.BACKDROP, box)
    elif shape.name == "box":
        yield Element(Kind.FIELD, box, shape.text, has_focus=game.is_focused)
    elif shape.name.startswith(BUTTONS):
        kinds = (Kind.BUTTON, Kind.TILE) if len(shape.text) == 1 else (Kind.BUTTON,)
        yield from (Element(kind, box, shape.text) for kind in kinds)
    elif shape.width < 60 and len(shape.text) <= 1:
        yield from [Element(Kind.TILE, box, shape.text)] * (min(box[2:]) >= 12)
    else:
        yield from [Element(Kind.PANEL, box)] * bool(shape.fill)
        yield from [Element(Kind.LINE, box, shape.text)] * bool(shape.text)


def _under(shape, elements):
    """The earlier elements, as a shape that is drawn over them leaves them."""
    box = Box(*shape[:4])
    if shape.name == "outside":
        return [replace(each, is_covered=True) for each in elements]
    if not shape.fill or shape.width < 100:
        return elements
    return [
        replace(each, is_covered=True) if box.overlap(each.box) > 0.3 * each.box.area else each
        for each in elements
        if each.kind in (Kind.BACKDROP, Kind.PANEL) or not box.overlap(Box(*each.box.centre, 1, 1))
    ]
