"""Which letter a glyph is: a small convolutional network, and glyphs that a site has shown."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from autosolver.game.words.scripts import capital
from autosolver.vision.text.glyphs import SAME_GLYPH, Glyph, likeness

Floats = NDArray[np.float32]
Taught = Mapping[str, Sequence[Glyph]]
"""Glyphs that are known to be a letter, because the bot typed it and saw them appear."""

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
"""What a letter costs that the network has never seen, and the site has not shown."""
LOWER_CASE_COST = 2.0


class Network(NamedTuple):
    forms: str
    layers: tuple[Floats, ...]


def read_glyphs(glyphs: Sequence[Glyph], alphabet: str, taught: Taught | None = None) -> Floats:
    """The chance of each glyph being each letter. What a row lacks of 1 is "none of these"."""
    fits = np.exp(-letter_costs(glyphs, alphabet, taught))
    return np.asarray(fits / (fits.sum(axis=1, keepdims=True) + 0.002), np.float32)


def letter_costs(glyphs: Sequence[Glyph], alphabet: str, taught: Taught | None = None) -> Floats:
    """How much worse each letter fits each glyph than the best of all known characters does.

    The glyphs are taken to be all in one case, which tells `I` from `l`.
    """
    if not len(glyphs):
        return np.zeros((0, len(alphabet)), np.float32)
    costs = costs_in(form_costs(glyphs), alphabet)
    return _with_taught(costs, np.array(glyphs), alphabet, taught) if taught else costs


def form_costs(glyphs: Sequence[Glyph]) -> Floats:
    """For every form that the network knows. `costs_in` narrows these to an alphabet."""
    logits = _logits(np.array(glyphs, np.float32))
    return np.asarray(np.minimum(logits.max(axis=1, keepdims=True) - logits, MOST_COST))


def costs_in(forms: Floats, alphabet: str) -> Floats:
    upper = _of_forms(forms, [capital(letter, alphabet) for letter in alphabet])
    lower = _of_forms(forms, alphabet)
    if lower.min(axis=1).sum() + LOWER_CASE_COST < upper.min(axis=1).sum():
        upper, lower = lower, upper
    others = _of_forms(forms, [OTHER_FORMS.get(letter, letter) for letter in alphabet])
    others[:, [letter not in OTHER_FORMS for letter in alphabet]] = MOST_COST
    return np.asarray(np.minimum(np.minimum(upper, lower + UNKNOWN_COST), others))


def costs_in_any_case(forms: Floats, alphabet: str) -> Floats:
    """The cost of each letter for one glyph, which may be in either case."""
    cases = (map(capital, alphabet), alphabet, (OTHER_FORMS.get(c, c) for c in alphabet))
    return np.asarray(np.min([_of_forms(forms[None], [*case])[0] for case in cases], axis=0))


def _of_forms(costs: Floats, wanted: Sequence[str]) -> Floats:
    places = np.array([_network().forms.find(form) for form in wanted])
    return np.where(places >= 0, costs[:, places], np.float32(UNKNOWN_COST))


def _with_taught(costs: Floats, glyphs: Floats, alphabet: str, taught: Taught) -> Floats:
    """A glyph that matches a taught one is that letter, and no taught letter looks otherwise."""
    known = [index for index, letter in enumerate(alphabet) if len(taught.get(letter, ()))]
    if not known:
        return costs
    counts = [len(taught[alphabet[index]]) for index in known]
    samples = np.array([glyph for index in known for glyph in taught[alphabet[index]]])
    like = np.maximum.reduceat(likeness(glyphs, samples), np.cumsum([0, *counts[:-1]]), axis=1)
    best = like.max(axis=1, keepdims=True)
    matched = best > SAME_GLYPH + 0.04
    mixed = costs + np.where(matched, UNKNOWN_COST, 0).astype(np.float32)
    unlike = costs[:, known] + (40 * (SAME_GLYPH - like)).clip(0, UNKNOWN_COST)
    mixed[:, known] = np.where(matched, (200 * (best - like)).clip(0, MOST_COST), unlike)
    return mixed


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
