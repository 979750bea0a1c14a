"""CPU time of reading screenshots, and of looking at live frames. Prints medians and the worst.

Run: python tests/benchmarks/vision_speed.py [FOLDER OF LABELLED SCREENSHOTS]
"""

import os
import statistics
import sys
import time
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # idle threads spin, which would count as work

import cv2
import numpy as np

from autosolver.vision.boards.grids import find_boards, find_grids
from autosolver.vision.boards.tiles import read_tiles
from autosolver.vision.colours.palette import palette_costs
from autosolver.vision.files.images import load_image
from autosolver.vision.files.labels import labelled_images
from autosolver.vision.reader import read_frame

FIXTURES = Path(__file__).parents[2] / "fixtures" / "screenshots"


def report(name, work, inputs):
    times_ms = []
    for value in inputs:
        start = time.process_time()
        work(value)
        times_ms.append(1000 * (time.process_time() - start))
    print(f"{name}: median {statistics.median(times_ms):.1f} ms, worst {max(times_ms):.1f} ms")


def live_frames(count):
    """A phone-sized game on a browser-sized page, and its board."""
    game = load_image(FIXTURES / "dark.png")
    frame = np.full((1100, 1280, 3), game[0, 0], np.uint8)
    frame[: len(game), 440 : 440 + game.shape[1]] = game
    return [frame.copy() for _ in range(count)], find_boards(frame)[0]


def with_new_pixels(frames, tiles, first):
    """One pixel of each of these tiles differs from frame to frame, so that none is remembered."""
    for number, frame in enumerate(frames, first):
        for tile in tiles:
            frame[tile.y, tile.x] = number
        yield frame


def main():
    cv2.setNumThreads(1)
    paths = labelled_images(Path(sys.argv[1]) if len(sys.argv) > 1 else FIXTURES)
    report(f"read {len(paths)} screenshots", lambda path: read_frame(load_image(path)), paths)
    frames, board = live_frames(50)
    tiles = read_tiles(frames[0], board)
    styles = [tiles[1][column].style for column in (0, 1, 2)]

    def tile(frame):
        read_tiles(frame, board)
        palette_costs(styles, None, tiles[-1][0].style)

    report("find the grids in a 1280x1100 frame", find_grids, frames)
    report("known board, one row changed", tile, with_new_pixels(frames, board.rows[2], 0))
    report("known board, all changed", tile, with_new_pixels(frames, list(board.boxes()), 100))


if __name__ == "__main__":
    main()
