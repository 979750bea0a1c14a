"""The edges in a frame, and the contours of the shapes in a mask."""

from collections.abc import Sequence

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from autosolver.vision.geometry import Box, Frame, Mask


def edge_strength(frame: Frame) -> Mask:
    """Each pixel's largest step in colour from the left or from above, in levels.

    The result has one more row and column than the frame, and its rim counts as an edge.
    """
    steps = cv2.morphologyEx(frame, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    strength = np.full((frame.shape[0] + 1, frame.shape[1] + 1), 255, np.uint8)
    strength[1:-1, 1:-1] = largest_channel(steps)[1:, 1:]
    return strength


def largest_channel(pixels: MatLike) -> Mask:
    red, green, blue = cv2.split(pixels)
    return np.asarray(cv2.max(cv2.max(red, green), blue))


def contours_of(
    mask: NDArray[np.uint8 | np.bool_], mode: int = cv2.RETR_EXTERNAL
) -> Sequence[MatLike]:
    """The contours in a mask of booleans or bytes. By default, only the outermost ones."""
    return cv2.findContours(mask.view(np.uint8), mode, cv2.CHAIN_APPROX_SIMPLE)[0]


def outer_contours(mask: MatLike) -> list[MatLike]:
    """The outline of every shape, those in another's hole included, but not of the holes."""
    contours, tree = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    return [contour for at, contour in enumerate(contours) if tree[0, at, 3] < 0]


def bounding_box(shape: MatLike) -> Box:
    """The box round a contour, or round the pixels that are set in a mask."""
    return Box(*cv2.boundingRect(shape))


def is_convex(contour: MatLike, share: float = 0.9) -> bool:
    """Whether a shape fills at least this share of its convex hull."""
    return cv2.contourArea(contour) >= share * cv2.contourArea(cv2.convexHull(contour))
