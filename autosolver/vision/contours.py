"""The outlines of the shapes in a mask."""

import cv2
from cv2.typing import MatLike


def outer_contours(mask: MatLike) -> list[MatLike]:
    """The outline of every shape, those in another's hole included, but not of the holes."""
    contours, tree = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    return [contour for at, contour in enumerate(contours) if tree[0, at, 3] < 0]


def is_convex(contour: MatLike, share: float = 0.9) -> bool:
    """Whether a shape fills at least this share of its convex hull."""
    return cv2.contourArea(contour) >= share * cv2.contourArea(cv2.convexHull(contour))
