"""Drawing a reading on its frame: the grid, each tile's mark and confidence, and the verdict."""

import textwrap

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from autosolver.game.marks import ABSENT, CORRECT, PRESENT
from autosolver.vision.geometry import Box, Frame
from autosolver.vision.reading import BoardReading, Reading, Status

_MARK_COLOURS = {CORRECT: "#5fe07a", PRESENT: "#ffe14d", ABSENT: "#d8dce0"}
_GRID_COLOUR, _DOUBT_COLOUR = "#00b7ff", "#ff3b4e"
_SURE_CONFIDENCE = 0.9
_ROOM_FOR_CONFIDENCE_PX = 36


def annotate(frame: Frame, reading: Reading) -> Frame:
    """A copy of the frame, with a caption added below it. Tiles keep their coordinates."""
    caption = _caption(reading, frame.shape[1])
    image = Image.fromarray(np.vstack([frame, caption]))
    pen = ImageDraw.Draw(image)
    for board in reading.boards:
        _draw_board(pen, board)
    return np.asarray(image)


def _draw_board(pen: ImageDraw.ImageDraw, board: BoardReading) -> None:
    for tile in board.grid.boxes():
        _outline(pen, tile, _GRID_COLOUR, 1)
    font = ImageFont.load_default(max(board.grid.tile_width // 5, 8))
    for row in zip(board.grid.rows, board.marks, board.confidence, strict=False):
        for tile, mark, confidence in zip(*row, strict=True):
            colour = _MARK_COLOURS[mark] if confidence >= _SURE_CONFIDENCE else _DOUBT_COLOUR
            _outline(pen, tile, colour, max(tile.width // 30, 1))
            label = f"{mark} {confidence:.0%}" if tile.width >= _ROOM_FOR_CONFIDENCE_PX else mark
            corner = (tile.x + 2, tile.y)
            left, top, right, bottom = pen.textbbox(corner, label, font)
            pen.rectangle((left - 2, top - 2, right + 1, bottom + 1), fill=colour)
            pen.text(corner, label, "black", font)


def _outline(pen: ImageDraw.ImageDraw, box: Box, colour: str, width: int) -> None:
    pen.rectangle((box.x, box.y, box.right - 1, box.bottom - 1), outline=colour, width=width)


def _caption(reading: Reading, width: int) -> Frame:
    """A strip with the status, the words and the problems. Its font has only ASCII letters."""
    size = max(width // 60, 12)
    words = max((board.words for board in reading.boards), key=len, default=())
    shown = [word if word and word.isascii() else "..." if word else "?" for word in words]
    texts = [f"{reading.status.value}: {' '.join(shown)}".strip(": "), *reading.problems]
    columns, step = max(width * 2 // size - 4, 8), size * 3 // 2
    lines = [line for text in texts for line in textwrap.wrap(text, columns)]
    ground = "#14532d" if reading.status == Status.OK else "#7f1d1d"
    strip = Image.new("RGB", (width, step * len(lines) + size // 2), ground)
    for index, line in enumerate(lines):
        place = (size // 2, index * step + size // 3)
        ImageDraw.Draw(strip).text(place, line, "white", ImageFont.load_default(size))
    return np.asarray(strip)
