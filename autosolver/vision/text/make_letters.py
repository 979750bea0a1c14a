"""Train the letter classifier on open fonts, and write `data/letters.npz`.

Needs PyTorch and fontTools, which the product does not. `data/CREDITS.txt` lists the fonts.

    python -m autosolver.vision.text.make_letters /usr/share/fonts
"""

import io
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any
from unicodedata import normalize

import cv2
import numpy as np
import typer
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from autosolver.game.words.scripts import FINAL_FORMS, capital
from autosolver.storage import write_atomically
from autosolver.vision.geometry import Mask
from autosolver.vision.text.glyphs import GLYPH_SIDE, Glyph, glyph_of
from autosolver.vision.text.letters import (
    HEBREW,
    NO_LETTER,
    SCRIPTS,
    WEIGHTS_FILE,
    WEIGHTS_VERSION,
)

DRAWN_SIZE = 64
ICONS = [*"⌫⌦⏎↵↩←→⇦⇧✓✔⌨⚙?!#%&@●■▲▶☰", "DEL", "OK", "GO", "Del", "<<", "<-", "Ent"]
JOINED_ARABIC = (*range(0xFB50, 0xFC00), *range(0xFE80, 0xFEF5))
HIDDEN_UNITS = 192
NOT_TEXT = re.compile(
    "italic|oblique|symbol|math|initials|D050|Z003|hairline|thin|GaramondSC|allsc", re.I
)

Drawings = dict[str, list[list[Mask]]]
"""For each form, a list of drawings for each family of fonts."""


def forms() -> str:
    """Every character that is told apart, in both cases."""
    letters = "".join(SCRIPTS)
    return "".join(dict.fromkeys(letters + "".join(map(capital, letters)) + "İ×÷" + NO_LETTER))


@cache
def shapes(form: str) -> str:
    """How tiles show a form: mostly as it is, but also as at a word's end, or joined to others."""
    joined = (chr(code) for code in JOINED_ARABIC if normalize("NFKC", chr(code)) == form)
    others = FINAL_FORMS.get(form, "") + "".join(joined)
    return others + form * (1 + len(others))


def draw_all(folders: Sequence[Path]) -> Drawings:
    """Every form, drawn in each font of some folders that has it."""
    from fontTools.ttLib import TTFont

    drawn: dict[str, dict[str, list[Mask]]] = defaultdict(lambda: defaultdict(list))
    files = {path.name: path for folder in folders for path in folder.rglob("*.[ot]tf")}
    texts = [(form, text) for form in forms()[:-1] for text in shapes(form)]
    texts += [(NO_LETTER, icon) for icon in ICONS]
    for path in (files[name] for name in sorted(files) if not NOT_TEXT.search(name)):
        covered = TTFont(path, lazy=True).getBestCmap() or {}
        font = ImageFont.truetype(path, DRAWN_SIZE)
        for form, text in texts:
            if all(ord(c) in covered for c in text) and (picture := draw(font, text)) is not None:
                drawn[form][text if form == NO_LETTER else str(font.getname()[0])].append(picture)
    return {form: list(families.values()) for form, families in drawn.items()}


def draw(font: ImageFont.FreeTypeFont, text: str) -> Mask | None:
    page = Image.new("L", (4 * DRAWN_SIZE, 2 * DRAWN_SIZE))
    ImageDraw.Draw(page).text((20, 20), text, fill=255, font=font)
    box = page.getbbox()
    return np.pad(np.asarray(page.crop(box)), 14) if box else None


def distort(drawing: Mask, random: np.random.Generator) -> Glyph:
    """A drawing as a screenshot might have it: bolder, stretched, slanted, blurred and noisy."""
    picture: Any = drawing
    if random.random() < 0.35:
        picture = cv2.dilate(picture, np.ones(random.integers(2, 6, size=2), np.uint8))
    slant = random.normal(0, 0.03) - (0.18 if random.random() < 0.05 else 0)
    lean = [[1, slant, random.uniform(-3, 3)], [random.normal(0, 0.015), 1, random.uniform(-3, 3)]]
    picture = cv2.warpAffine(picture, np.array(lean), picture.shape[::-1])
    scale = np.exp(random.uniform(np.log(0.16), np.log(0.7)))
    stretch = scale * np.exp(random.normal(-0.03, 0.14))
    picture = cv2.resize(picture, None, fx=stretch, fy=scale, interpolation=cv2.INTER_AREA)
    if random.random() < 0.35:
        picture = cv2.GaussianBlur(picture, (0, 0), random.uniform(0.3, 0.6 + 1.5 * scale))
    ink = (picture / max(picture.max(), 1)) ** random.uniform(0.7, 1.4)
    ink += random.normal(0, random.uniform(0, 0.06), ink.shape)
    contrast = (np.abs(ink) * 200).clip(0, 255).astype(np.uint8)
    return glyph_of(contrast, 200 * random.uniform(0.8, 1))


def draw_examples(
    drawings: Drawings, count: int, random: np.random.Generator
) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
    """Glyphs and their places in `forms()`. Plain capitals, which most games use, come oftenest."""
    names = forms()
    often = dict.fromkeys(ascii_uppercase, 5) | dict.fromkeys(ascii_lowercase + digits + HEBREW, 2)
    shares = np.array([(often | {NO_LETTER: 10}).get(name, 1) for name in names])
    labels = random.choice(len(names), count, p=shares / shares.sum())
    glyphs = np.empty((count, GLYPH_SIDE, GLYPH_SIDE), np.float32)
    for index, label in enumerate(labels):
        families = drawings[names[label]]
        family = families[random.integers(len(families))]
        glyphs[index] = distort(family[random.integers(len(family))], random)
    return glyphs, labels


def train(drawings: Drawings, count: int, epochs: int) -> dict[str, NDArray[np.float16]]:
    """Train the network that `letters._logits` runs, and give its weights."""
    import torch
    from torch import nn

    torch.manual_seed(0)
    torch.set_num_threads(1)
    network = nn.Sequential(
        *(nn.Conv2d(1, 16, 5, padding=2), nn.MaxPool2d(2), nn.ReLU()),
        *(nn.Conv2d(16, 32, 3, padding=1), nn.MaxPool2d(2), nn.ReLU(), nn.Flatten()),
        *(nn.Linear(32 * (GLYPH_SIDE // 4) ** 2, HIDDEN_UNITS), nn.ReLU()),
        nn.Linear(HIDDEN_UNITS, len(forms())),
    ).to(memory_format=torch.channels_last)
    glyphs, labels = map(torch.from_numpy, draw_examples(drawings, count, np.random.default_rng(0)))
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    steps = epochs * -(-count // 128)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 4e-3, total_steps=steps)
    for epoch in range(epochs):
        losses = []
        for batch in torch.randperm(count).split(128):
            loss = nn.functional.cross_entropy(network(glyphs[batch, None]), labels[batch])
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            schedule.step()
            losses.append(loss.item())
        print(f"epoch {epoch + 1}: loss {np.mean(losses):.3f}", flush=True)
    arrays = [part.detach().contiguous().numpy() for part in network.parameters()]
    return {f"layer{index}": array.astype(np.float16) for index, array in enumerate(arrays)}


def make_weights(
    folders: list[Path], examples: int = 600_000, epochs: int = 6, out: Path = WEIGHTS_FILE
) -> None:
    """Train the letter classifier on the .ttf and .otf files in some folders."""
    cv2.setNumThreads(1)
    arrays: dict[str, Any] = train(draw_all(folders), examples, epochs)
    packed = io.BytesIO()
    np.savez_compressed(packed, version=WEIGHTS_VERSION, forms=forms(), **arrays)
    write_atomically(out, packed.getvalue())


if __name__ == "__main__":
    typer.run(make_weights)
