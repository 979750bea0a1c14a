"""Make fixtures/screenshots from the practice clone. Labels come from the page's own state.

Run `python -m tests.vision.make_fixtures`. It needs Chromium.
"""

import io
import json
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from autosolver.practice.server import PracticeServer
from autosolver.screen.browser.options import find_browser

FOLDER = Path(__file__).parents[2] / "fixtures" / "screenshots"
PHONE, DESKTOP = (390, 720), (1280, 800)
GAME = {"answers": ["chair"], "played": ["moist", "crush", "rhino"]}
WON = {"answers": ["abide"], "played": ["speed", "diver", "abide"]}
LOST = {"answers": ["watch"], "played": ["crane", "mouth", "batch", "latch", "patch", "hatch"]}
MANY = ["chair", "pound", "glyph", "swift", "beach", "vodka", "lemon", "quick"]
SHOTS = {
    "empty": {},
    "dark": {**GAME, "typed": "cha"},
    "light-typed-row": {**GAME, "theme": "light", "typed": "chain"},
    "colour-blind-won": {**WON, "palette": "colour-blind"},
    "vivid-lost": {**LOST, "palette": "vivid", "theme": "light", "messages": "none"},
    "pastel-round": {**GAME, "palette": "pastel", "shape": "round", "theme": "light"},
    "red-correct-wide": {**GAME, "palette": "red-correct", "shape": "wide"},
    "red-absent-tall": {**GAME, "palette": "red-absent", "shape": "tall", "font": "serif"},
    "violet": {**WON, "palette": "violet"},
    "letter-colour": {**GAME, "marking": "letter", "typed": "chain"},
    "circles": {**GAME, "marking": "circle", "theme": "light"},
    "monochrome-dark": {**GAME, "marking": "mono"},
    "monochrome-light": {**WON, "marking": "mono", "theme": "light", "shape": "square"},
    "gapless": {**GAME, "gap": 0, "font": "mono", "case": "lower"},
    "uneven-gaps": {**GAME, "gap": 3, "row_gap": 22, "keyboard": "none"},
    "gradient": {**GAME, "background": "gradient"},
    "tiny-on-desktop": {**GAME, "size": 20, "viewport": DESKTOP},
    "huge": {**WON, "size": 200, "rows": 3, "keyboard": "none", "viewport": (1200, 860)},
    "growing": {**GAME, "layout": "grow", "rows": 0, "keyboard": "tile-sized", "size": 32},
    "four-letters": {"length": 4, "answers": ["jump"], "played": ["mild", "pump"]},
    "eleven-letters": {
        "length": 11,
        "answers": ["information"],
        "played": ["countryside", "immigration"],
        "viewport": (760, 700),
    },
    "two-boards": {"boards": 2, "answers": MANY[:2], "played": ["round", "pound", "share"]},
    "eight-boards": {
        "boards": 8,
        "answers": MANY,
        "played": ["stale", "pound", "chick"],
        "viewport": (1280, 1100),
    },
    "help-dialog": {**GAME, "dialog": ["help"], "kind": "covered"},
    "statistics-dialog": {**GAME, "dialog": ["stats"], "kind": "covered", "theme": "light"},
    "half-flipped": {**GAME, "kind": "animating"},
}
STATE = """[...document.querySelectorAll('.board')].map(board => [...board.children].map(row => ({
    word: row.textContent.toLowerCase(),
    marks: [...row.children].map(tile => tile.dataset.mark ?? '').join(''),
})))"""
HALF_FLIP = """const tiles = [...document.querySelectorAll('.tile[data-mark]')].slice(-3);
    tiles[0].style.transform = 'scaleY(0.4)';
    tiles.slice(1).forEach(tile => delete tile.dataset.mark);"""


def shoot(page, server, viewport=PHONE, kind="settled", **settings):
    """A screenshot of the clone with these settings, and its label."""
    page.set_viewport_size(dict(zip(("width", "height"), viewport, strict=True)))
    page.goto(server.url(seed=1, reveal=0, **settings))
    page.wait_for_selector(".tile")
    page.wait_for_timeout(400 if kind == "covered" else 50)
    boards = page.evaluate(STATE)
    scored = [[row for row in rows if row["marks"]] for rows in boards]
    label = {"version": 1, "kind": kind, "guesses": [row["word"] for row in max(scored, key=len)]}
    marks = [{"marks": [row["marks"] for row in rows]} for rows in scored]
    label |= marks[0] if len(marks) == 1 else {"boards": marks}
    if kind == "animating":
        page.evaluate(HALF_FLIP)
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB"), label | {"settings": settings}


def main():
    FOLDER.mkdir(parents=True, exist_ok=True)
    with PracticeServer() as server, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_browser(None)).new_page()
        for name, settings in SHOTS.items():
            image, label = shoot(page, server, **settings)
            if settings.get("background") == "gradient":
                image.save(FOLDER / f"{name}.jpg", quality=85)
            else:
                small = image.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
                small.save(FOLDER / f"{name}.png", optimize=True)
            (FOLDER / f"{name}.json").write_text(json.dumps(label) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
