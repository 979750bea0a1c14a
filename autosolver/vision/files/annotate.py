"""Drawing a reading on its frame: the grid, each tile's mark and confidence, and the verdict."""

import textwrap

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from autosolver.game.marks import ABSENT, CORRECT, PRESENT
from autosolver.vision.geometry import Box, Frame
from autosolver.vision.reading import BoardReading, Reading, Status

MARK_COLOURS = {CORRECT: "#5fe07a", PRESENT: "#ffe14d", ABSENT: "#d8dce0"}
GRID_COLOUR, DOUBT_COLOUR = "#00b7ff", "#ff3b4e"
SURE = 0.9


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
        _outline(pen, tile, GRID_COLOUR, 1)
    font = ImageFont.load_default(max(board.grid.tile_width // 5, 8))
    for row in zip(board.grid.rows, board.marks, board.confidence, strict=False):
        for tile, mark, confidence in zip(*row, strict=True):
            colour = MARK_COLOURS[mark] if confidence >= SURE else DOUBT_COLOUR
            _outline(pen, tile, colour, max(tile.width // 30, 1))
            label = f"{mark} {confidence:.0%}" if tile.width >= 36 else mark
            corner = (tile.x + 2, tile.y)
            left, top, right, bottom = pen.textbbox(corner, label, font)
            pen.rectangle((left - 2, top - 2, right + 1, bottom + 1), fill=colour)
            pen.text(corner, label, "black", font)


def _outline(pen: ImageDraw.ImageDraw, box: Box, colour: str, width: int) -> None:
    pen.rectangle((box.x, box.y, box.right - 1, box.bottom - 1), outline=colour, width=width)


def _caption(reading: Reading, width: int) -> Frame:
    size = max(width // 60, 12)
    words = max((board.words for board in reading.boards), key=len, default=())
    shown = [word if word and word.isascii() else "..." if word else "?" for word in words]
    lines = [f"{reading.status.value}: {' '.join(shown)}".strip(": "), *reading.problems]
    wrapped = [
        part for line in lines for part in textwrap.wrap(line, max(width * 2 // size - 4, 8))
    ]
    step = size * 3 // 2
    ground = "#14532d" if reading.status == Status.OK else "#7f1d1d"
    strip = Image.new("RGB", (width, step * len(wrapped) + size // 2), ground)
    for index, line in enumerate(wrapped):
        place = (size // 2, index * step + size // 3)
        ImageDraw.Draw(strip).text(place, line, "white", ImageFont.load_default(size))
    return np.asarray(strip)
