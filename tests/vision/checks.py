"""Reading a drawn picture, with the status that a test expects."""

import numpy as np

from autosolver.vision.reader import read_frame


def boards_of(image, **options):
    """The boards of a picture that must be read surely."""
    reading = read_frame(np.asarray(image), **options)
    assert reading.status == "ok", reading.problems
    return reading.boards


def problems_of(image):
    """The problems of a picture that must be unsure, one to a line."""
    reading = read_frame(np.asarray(image))
    assert reading.status == "unsure"
    return "\n".join(reading.problems)
