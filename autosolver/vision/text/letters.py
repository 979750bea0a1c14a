"""Which letter a glyph is, by a small convolutional network.

A form is a character as it is drawn: `a` and `A` are two forms of one letter. A cost is a negative
log-likelihood in nats, which is 0 for the form that fits best.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from string import ascii_lowercase

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from autosolver.game.words.scripts import capital
from autosolver.vision.text.glyphs import Glyph

Floats = NDArray[np.float32]

WEIGHTS_FILE = Path(__file__).parent / "data" / "letters.npz"
WEIGHTS_VERSION = 1
ALL_LATIN = (
    ascii_lowercase + "áàâäãåæçéèêëíìîïñóòôöõøúùûüýßąćęłńśźżğşčšžřěıďňťůľĺŕőűðþāēģīķļņūėįųășțđơư"
)
CYRILLIC = "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґѓѕјљњќџ"
GREEK = "αβγδεζηθικλμνξοπρστυφχψω"
HEBREW = "אבגדהוזחטיכלמנסעפצקרשת"
ARABIC = "ابتثجحخدذرزسشصضطظعغفقكلمنهويءةىأإآؤئپچژگکیٹڈڑںھہے"
ARITHMETIC = "0123456789+-*/=()^"
SCRIPTS = (ALL_LATIN, CYRILLIC, GREEK, HEBREW, ARABIC, ARITHMETIC)
NO_LETTER = "\ufffd"
"""The class of icons and words, such as those on Enter and Backspace."""
_SIGN_FORMS = str.maketrans("*/", "×÷")
_MOST_COST = 16.0
_UNKNOWN_COST = 6.0
"""The cost of a letter that the network has never seen, or that is in the less likely case."""
_LOWER_CASE_COST = 2.0
"""How much better lower case must fit, as most games use capitals."""


def form_costs(glyphs: Sequence[Glyph]) -> Floats:
    """The cost of each glyph being each form that the network knows."""
    logits = _logits(np.array(glyphs, np.float32))
    return np.asarray(np.minimum(logits.max(axis=1, keepdims=True) - logits, _MOST_COST))


def costs_in(forms: Floats, alphabet: str) -> Floats:
    """The cost of each glyph being each letter of an alphabet, with all in the likelier case."""
    likely, other = _of_forms(forms, _capitals(alphabet)), _of_forms(forms, alphabet)
    if other.min(axis=1).sum() + _LOWER_CASE_COST < likely.min(axis=1).sum():
        likely, other = other, likely
    signs = _of_forms(forms, alphabet.translate(_SIGN_FORMS))
    signs[:, [ord(letter) not in _SIGN_FORMS for letter in alphabet]] = _MOST_COST
    return np.asarray(np.min([likely, other + _UNKNOWN_COST, signs], axis=0))


def costs_in_any_case(forms: Floats, alphabet: str) -> Floats:
    """The cost of each glyph being each letter of an alphabet, in either case."""
    cases = (_capitals(alphabet).replace("İ", "I"), alphabet, alphabet.translate(_SIGN_FORMS))
    return np.asarray(np.min([_of_forms(forms, case) for case in cases], axis=0))


@cache
def _capitals(alphabet: str) -> str:
    return "".join(capital(letter, alphabet) for letter in alphabet)


def _of_forms(costs: Floats, wanted: str) -> Floats:
    known, _ = _network()
    places = np.array([known.find(form) for form in wanted])
    return np.where(places >= 0, costs[:, places], np.float32(_UNKNOWN_COST))


@cache
def _network() -> tuple[str, list[Floats]]:
    """The forms that the network tells apart, and the weights and biases of its four layers."""
    with np.load(WEIGHTS_FILE, allow_pickle=False) as stored:
        return str(stored["forms"]), [stored[f"layer{at}"].astype(np.float32) for at in range(8)]


def _logits(glyphs: Floats) -> Floats:
    _, layers = _network()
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
