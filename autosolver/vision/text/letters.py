"""Which letter a glyph is: a small convolutional network."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from autosolver.game.words.scripts import capital
from autosolver.vision.text.glyphs import Glyph

Floats = NDArray[np.float32]

WEIGHTS_FILE = Path(__file__).parent / "data" / "letters.npz"
WEIGHTS_VERSION = 1
LATIN = (
    ascii_lowercase + "áàâäãåæçéèêëíìîïñóòôöõøúùûüýßąćęłńśźżğşčšžřěıďňťůľĺŕőűðþāēģīķļņūėįųășțđơư"
)
CYRILLIC = "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґѓѕјљњќџ"
GREEK = "αβγδεζηθικλμνξοπρστυφχψω"
HEBREW = "אבגדהוזחטיכלמנסעפצקרשת"
ARABIC = "ابتثجحخدذرزسشصضطظعغفقكلمنهويءةىأإآؤئپچژگکیٹڈڑںھہے"
ARITHMETIC = "0123456789+-*/=()^"
SCRIPTS = (LATIN, CYRILLIC, GREEK, HEBREW, ARABIC, ARITHMETIC)
NO_LETTER = "\ufffd"
"""The class of icons and words, such as those on Enter and Backspace."""
OTHER_FORMS = {"*": "×", "/": "÷"}
MOST_COST = 16.0
UNKNOWN_COST = 6.0
"""What a letter costs that the network has never seen."""
LOWER_CASE_COST = 2.0


class Network(NamedTuple):
    forms: str
    layers: tuple[Floats, ...]


def form_costs(glyphs: Sequence[Glyph]) -> Floats:
    """The cost of each glyph being each form that the network knows."""
    logits = _logits(np.array(glyphs, np.float32))
    return np.asarray(np.minimum(logits.max(axis=1, keepdims=True) - logits, MOST_COST))


def costs_in(forms: Floats, alphabet: str) -> Floats:
    """The costs of forms narrowed to the letters of an alphabet, all in the likelier case."""
    upper = _of_forms(forms, capitals(alphabet))
    lower = _of_forms(forms, alphabet)
    if lower.min(axis=1).sum() + LOWER_CASE_COST < upper.min(axis=1).sum():
        upper, lower = lower, upper
    others = _of_forms(forms, alphabet.translate(str.maketrans(OTHER_FORMS)))
    others[:, [letter not in OTHER_FORMS for letter in alphabet]] = MOST_COST
    return np.asarray(np.minimum(np.minimum(upper, lower + UNKNOWN_COST), others))


def costs_in_any_case(forms: Floats, alphabet: str) -> Floats:
    """The cost of each letter for one glyph, which may be in either case."""
    upper = capitals(alphabet).replace("İ", "I")
    cases = (upper, alphabet, alphabet.translate(str.maketrans(OTHER_FORMS)))
    return np.asarray(np.min([_of_forms(forms[None], case)[0] for case in cases], axis=0))


@cache
def capitals(alphabet: str) -> str:
    """An alphabet's letters in upper case, each as one character."""
    return "".join(capital(letter, alphabet) for letter in alphabet)


def _of_forms(costs: Floats, wanted: str) -> Floats:
    places = _places(wanted)
    return np.where(places >= 0, costs[:, places], np.float32(UNKNOWN_COST))


@cache
def _places(forms: str) -> NDArray[np.intp]:
    return np.array([_network().forms.find(form) for form in forms])


@cache
def _network() -> Network:
    with np.load(WEIGHTS_FILE, allow_pickle=False) as stored:
        layers = tuple(stored[f"layer{index}"].astype(np.float32) for index in range(8))
        return Network(str(stored["forms"]), layers)


def _logits(glyphs: Floats) -> Floats:
    layers = _network().layers
    maps = _convolve(_convolve(glyphs[..., None], *layers[0:2]), *layers[2:4])
    hidden = maps.transpose(0, 3, 1, 2).reshape(len(glyphs), -1) @ layers[4].T + layers[5]
    return np.asarray(np.maximum(hidden, 0) @ layers[6].T + layers[7])


def _convolve(maps: Floats, kernels: Floats, bias: Floats) -> Floats:
    """Convolution, 2 x 2 pooling and rectifying, on maps with their channels last."""
    count, side = maps.shape[:2]
    reach = kernels.shape[-1] // 2
    padded = np.pad(maps, ((0, 0), (reach, reach), (reach, reach), (0, 0)))
    windows = sliding_window_view(padded, kernels.shape[2:], axis=(1, 2))
    flat = windows.reshape(count * side * side, -1) @ kernels.reshape(len(kernels), -1).T
    out = flat.reshape(count, side, side, -1)
    rows = np.maximum(out[:, ::2], out[:, 1::2])
    return np.asarray(np.maximum(np.maximum(rows[:, :, ::2], rows[:, :, 1::2]) + bias, 0))
