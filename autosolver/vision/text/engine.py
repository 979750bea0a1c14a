"""The text engine: rapidocr's recogniser, with the model in its wheel. It loads on first use."""

import os
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np

from autosolver.vision.geometry import Frame

_LEAST_CONFIDENCE = 0.6
_INPUT_SHAPE = [3, 48, 96]
"""Channels, height and least width. The default width would triple the cost of a short label."""


class _Loaded(NamedTuple):
    """The recogniser, or else why it could not be loaded."""

    engine: Any = None
    failure: str = ""


def failure() -> str:
    """Why the engine could not be loaded, if it could not. Asking does not load it."""
    return _loaded().failure if _loaded.cache_info().currsize else ""


def read_line(pixels: Frame) -> str:
    """The text of one line. It is empty if that is doubtful, or if the engine does not work."""
    return _read(pixels.tobytes(), *pixels.shape[:2]) if pixels.size and _loaded().engine else ""


@lru_cache(maxsize=512)
def _read(data: bytes, height: int, width: int) -> str:
    """Read a line. It is cached by its pixels, so that a label is read only once."""
    bgr = np.frombuffer(data, np.uint8).reshape(height, width, 3)[..., ::-1].copy()
    try:
        result = _loaded().engine(bgr)
    except Exception:  # it refuses some crops, such as very thin ones, and still reads others
        return ""
    texts = zip(result.txts or (), result.scores, strict=False)
    return " ".join(text.strip() for text, score in texts if score >= _LEAST_CONFIDENCE)


@cache
def _loaded() -> _Loaded:
    try:
        return _Loaded(_engine())
    except Exception as error:  # whatever a native library does, the game can go on without it
        return _Loaded(failure=f"{type(error).__name__}: {error}")


def _engine() -> Any:
    """The recogniser. With its model's path given, rapidocr never downloads one."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # onnxruntime reads this as it is imported
    from rapidocr import RapidOCR

    models = files("rapidocr").joinpath("models").iterdir()
    model = next((str(path) for path in models if "_rec" in path.name), None)
    if not model:
        raise FileNotFoundError("rapidocr was installed without its recognition model")
    return RapidOCR(
        params={
            "Global.use_det": False,
            "Global.use_cls": False,
            "Global.log_level": "critical",
            "Rec.model_path": model,
            "Rec.rec_img_shape": _INPUT_SHAPE,
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            "EngineConfig.onnxruntime.inter_op_num_threads": 1,
        }
    )
