"""The text engine: rapidocr's recogniser, with the model in its wheel. It loads on first use."""

from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import numpy as np

from autosolver.vision.geometry import Frame

_LEAST_SCORE = 0.6
_INPUT_SHAPE = [3, 48, 96]
"""Channels, height and least width. The default width would triple the cost of a short label."""

_failures: list[str] = []


def failure() -> str:
    """Why the engine cannot read, once that has shown."""
    return next(iter(_failures), "")


def read_line(pixels: Frame) -> str:
    """The text of one line. It is empty if that is doubtful, or if the engine does not work."""
    return "" if _failures or not pixels.size else _read(pixels.tobytes(), *pixels.shape[:2])


@lru_cache(maxsize=512)
def _read(data: bytes, height: int, width: int) -> str:
    """Keyed by the pixels themselves, so that a label is read once however often it shows."""
    bgr = np.frombuffer(data, np.uint8).reshape(height, width, 3)[..., ::-1].copy()
    try:
        result = _engine()(bgr)
        texts = zip(result.txts or (), result.scores, strict=False)
        return " ".join(text.strip() for text, score in texts if score >= _LEAST_SCORE)
    except Exception as error:  # whatever a native library does, the game can go on without it
        _failures.append(f"{type(error).__name__}: {error}")
        return ""


@cache
def _engine() -> Any:
    """With its model's path given, rapidocr never downloads one."""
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
