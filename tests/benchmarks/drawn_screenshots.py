"""Draw labelled screenshots of many kinds, for `autosolver read --check` to score.

    python -m tests.benchmarks.drawn_screenshots OUT --fonts /usr/share/fonts --seeds 0 20

Each seed gives one picture of each kind: a page of random looks, rendered by Chromium and then
photographed, scribbled on, cropped or covered. Cropped and covered ones may be refused.
"""

import argparse
import io
import json
import random
import re
import shutil
from pathlib import Path

import numpy as np
from PIL import Image, ImageFont
from playwright.sync_api import sync_playwright

from autosolver.game.rules import score
from autosolver.game.words.sources import built_in
from autosolver.vision.geometry import Box
from tests.vision.drawing import QWERTY, degraded, photographed, scribbled

KINDS = (
    "plain", "heavy", "photo", "lists", "pen", "icon", "card", "chat", "cropped", "dialog",
    "monochrome", "absent", "lengths", "boards",
)  # fmt: skip
PALETTES = (
    *[("#6aaa64", "#c9b458", "#787c7e"), ("#538d4e", "#b59f3b", "#3a3a3c")] * 3,
    ("#22c55e", "#eab308", "#94a3b8"),
    ("#f5793a", "#85c0f9", "#787c7e"),
    ("#008000", "#ffa500", "#808080"),
    ("#4caf50", "#ffc107", "#616161"),
    ("#3aa394", "#d3ad69", "#312a2c"),
)
THEMES = (  # page, ink, line, panel
    *[("#ffffff", "#1a1a1b", "#d3d6da", "#ffffff"), ("#121213", "#ffffff", "#3a3a3c", "#1b1b1d")]
    * 2,
    ("#0f172a", "#ffffff", "#475569", "#1f2937"),
    ("#f4efe6", "#333333", "#b8b0a0", "#ffffff"),
    ("#e8eef7", "#102040", "#8090a8", "#fafafa"),
)
CHATS = (  # page, bubble, ink
    ("#efeae2", "#d9fdd3", "#111"), ("#0b141a", "#005c4b", "#eee"), ("#0b141a", "#202c33", "#eee"),
    ("#313338", "#313338", "#ddd"), ("#fff", "#e9e9eb", "#000"), ("#fff", "#1b8cfe", "#fff"),
    ("#fff", "#fff", "#000"), ("#000", "#000", "#eee"),
)  # fmt: skip
ICONS = ("↻", "⟳", "?", "⚙", "▶", "★", "i", "✕", "🔄", "💡", "+")
HEAVY = re.compile("black|heavy|extrabold|ultra", re.I)
NOT_UPRIGHT_TEXT = re.compile("ital|obl|thin|hair|light|math|symb|initial|D050|Z003|chorus", re.I)


class Game:
    """A game of random looks, as HTML."""

    def __init__(self, dice, kind, fonts):
        self.dice, self.kind, pick = dice, kind, dice.choice
        length = pick([3, 3, 12, 13, 14] if kind == "lengths" else [5] * 6 + [4, 6, 7])
        self.words = words_of(length, dice)
        self.answer, self.rows = pick(self.words), pick([6] * 7 + [5, 7, 8])
        self.guesses = dice.sample(self.words, dice.randint(1, self.rows - 1))
        self.guesses = [word for word in self.guesses if word != self.answer]
        self.typed = pick(self.words)[: pick([0, 0, 0, 2, length])]
        if kind == "absent":
            self.guesses, self.typed = [w for w in self.words if not {*w} & {*self.answer}][:1], ""
        elif dice.random() < 0.4:
            self.guesses, self.typed = [*self.guesses, self.answer], ""
        self.page, self.ink, self.line, self.panel = pick(THEMES)
        self.colours = dict(zip("GYB", pick(PALETTES), strict=True))
        self.size = min(dice.randint(34, 62), 700 // length, 40 if kind == "boards" else 99)
        self.gap, self.radius = pick([3, 4, 5, 5, 6, 8, 10]), pick([0, 0, 0, 3, 6, 10, 40])
        self.font = pick([f for f in fonts if bool(HEAVY.search(f.name)) == (kind == "heavy")])
        self.em = dice.uniform(0.55, 0.85) if kind == "heavy" else dice.uniform(0.42, 0.62)
        self.marking = pick(["fill"] * 8 + ["letter", "bare absent"])
        if kind == "monochrome":
            self.marking, self.gap, self.radius = "monochrome", pick([0, 0, 1, 4]), 40
        if kind == "absent":
            self.marking = pick(["bare absent", "monochrome", "fill"])
        self.on_fill, self.is_growing = pick(["#fff"] * 4 + ["#111"]), dice.random() < 0.1

    def marks(self, answer=None):
        return [score(guess, answer or self.answer) for guess in self.guesses]

    def tile(self, letter, mark):
        colour, css = self.colours.get(mark), ""
        if self.marking == "monochrome":
            solid, ring = (
                f"background:{self.ink};color:{self.page};",
                f"border:3px solid {self.ink}",
            )
            css = {"G": solid + ring, "Y": ring}.get(mark, "")
        elif mark and self.marking == "letter":
            css = f"color:{'#888' if mark == 'B' else colour}"
        elif mark and (mark != "B" or self.marking == "fill"):
            ink = "#fff" if mark == "B" else self.on_fill
            css = f"background:{colour};border-color:{colour};color:{ink}"
        return f'<i style="{css}">{letter.upper()}</i>'

    def row(self, word, marks=""):
        tiles = (self.tile(word[i : i + 1], marks[i : i + 1]) for i in range(len(self.answer)))
        return f"<p>{''.join(tiles)}</p>"

    def board(self, answer=None):
        rows = [*map(self.row, self.guesses, self.marks(answer)), self.row(self.typed)]
        rows += [self.row("")] * (0 if self.is_growing else self.rows)
        return f"<section class=board>{''.join(rows[: self.rows])}</section>"

    def lists(self):
        """Suggested words, or other games, in tiles beside the board."""
        dice, other = self.dice, self.dice.choice(self.words)
        words = dice.sample(self.words, dice.randint(3, 9))
        is_scored, zoom = dice.random() < 0.4, dice.choice([0.4, 0.5, 0.6, 0.75, 1])
        rows = "".join(self.row(word, score(word, other) * is_scored) for word in words)
        return f"<section style='zoom:{zoom}'><b>Suggestions</b>{rows}</section>"

    def html(self, middle):
        dice, size = self.dice, self.size
        keys = "".join(f"<p>{''.join(f'<u>{k}</u>' for k in row.upper())}</p>" for row in QWERTY)
        button = f"zoom:{dice.uniform(0.7, 1)};border-radius:{dice.choice([4, 40])}px"
        icon = f"""<p style="margin-top:{dice.choice([0, 0, 4, 12])}px">
            <i style="{button};font-family:sans-serif">{dice.choice(ICONS)}</i></p>"""
        return f"""<style>@font-face {{font-family:F;src:url({self.font.as_uri()})}}
            body {{margin:0;background:{self.page};color:{self.ink};font:16px F;text-align:center}}
            h1 {{margin:0 0 {dice.randint(8, 50)}px;padding:8px;font-size:28px;
                 border-bottom:{dice.choice([0, 1])}px solid {self.line}}}
            main {{display:flex;justify-content:center;align-items:start;flex-wrap:wrap;
                   column-gap:{dice.randint(24, 70)}px}}
            p {{display:flex;justify-content:center;gap:{self.gap}px;margin:0 0 {self.gap}px}}
            i, u {{display:grid;place-items:center;box-sizing:border-box;font-style:normal;
                   line-height:1;text-decoration:none}}
            i {{width:{size}px;height:{size}px;font-size:{self.em * size}px;
                border:{dice.choice([1, 2, 2])}px solid {self.line};border-radius:{self.radius}px}}
            u {{width:34px;height:48px;border-radius:4px;background:{self.line}}}
            footer {{margin-top:{dice.randint(14, 70)}px}} footer p {{gap:5px;margin-bottom:6px}}
            </style><h1>Word game</h1><main>{middle}</main>{icon * (self.kind == "icon")}
            <footer>{keys * (dice.random() < 0.8)}</footer>"""

    def dialog(self, boxes):
        """A panel over whole rows at the top or the bottom of a board, or over whole boards."""
        dice, box, pitch = self.dice, boxes[-1], self.size + self.gap
        rows = dice.randint(1, len(self.guesses))
        top, bottom = box.y - dice.randint(4, 60), box.y + rows * pitch - dice.randint(0, self.gap)
        if dice.random() < 0.5:
            top, bottom = bottom - pitch, box.bottom + dice.randint(0, 80)
        if len(boxes) > 1:
            top, bottom = box.y - 10, box.bottom + 10
        side = dice.randint(2, 20 if len(boxes) > 1 else 90)
        edge = dice.choice([
            f"border:1px solid {self.line}", "box-shadow:0 4px 23px #0005",
            "box-shadow:0 0 0 2000px #0008", "box-shadow:0 0 0 2000px #fff8,0 2px 9px #0006",
            f"background:{self.ink};color:{self.page}",
        ])  # fmt: skip
        return f"""<div style="position:absolute;left:{box.x - side}px;top:{top}px;overflow:hidden;
            width:{box.width + 2 * side}px;height:{bottom - top}px;background:{self.panel};
            border-radius:{dice.choice([0, 8, 16])}px;{edge}">
            <br>Well played!<br>Come back tomorrow</div>"""


def words_of(length, dice):
    source = built_in("en")
    lexicon = source.lexicon(length if length in source.lengths() else 7)
    common = [lexicon.words[at] for at in np.flatnonzero(lexicon.commonness > 0.3)]
    return [(word + dice.choice(common))[:length] for word in dice.sample(common, 200)]


def finished_marks(dice):
    """The marks of a game of five letters, played with some care."""
    words = words_of(5, dice)
    answer, rows = dice.choice(words), dice.randint(2, 6)
    marks = sorted((score(w, answer) for w in dice.sample(words, 25) if w != answer), key=hints)
    marks = sorted(dice.sample(marks, rows), key=hints)
    return marks if rows == 6 and dice.random() < 0.5 else [*marks[:-1], "GGGGG"]


def hints(marks):
    return 2 * marks.count("G") + marks.count("Y")


def card(dice):
    """Players' results side by side, as a chat app's game posts them."""
    boards = [finished_marks(dice) for _ in range(dice.choice([1, 1, 1, 2, 3, 4]))]
    page, ink, line, _ = dice.choice(THEMES[1:2] * 5 + THEMES)
    colours = dict(zip("GYB", dice.choice(PALETTES[:7]), strict=True))
    size, gap, rows = dice.randint(14, 34), dice.choice([1, 2, 2, 3, 4]), dice.choice([6, 6, 6, 0])
    empty = dice.choice([f"box-shadow:inset 0 0 0 1px {line}"] * 2 + [f"background:{line}55"])

    def player(marks):
        looks = [f"background:{colours[m]}" for m in "".join(marks)] + [empty] * 5 * (
            rows - len(marks)
        )
        tiles = "".join(f'<i style="{look}"></i>' for look in looks)
        avatar = f"<p style='background:hsl({dice.randrange(360)} 60% 50%)'></p>"
        return f"<div>{avatar}<s>{tiles}</s></div>"

    return (
        boards,
        f"""<style>body {{margin:0;background:{page};color:{ink};font:18px sans-serif}}
        #shot {{display:inline-block;padding:20px;text-align:center}} main {{display:flex;gap:14px}}
        div {{padding:12px;border:1px solid {line};border-radius:14px;align-items:center;gap:16px;
              display:{"flex" if len(boards) == 1 else "block"}}}
        p {{width:{3 * size}px;height:{3 * size}px;border-radius:50%;margin:8px auto}}
        s {{display:grid;grid-template-columns:repeat(5,{size}px);grid-auto-rows:{size}px;
            gap:{gap}px}}
        i {{border-radius:{dice.choice([0, 0, 2, 4])}px}}</style>
        <span id=shot>Word game No. 1482<br><br>
        <main>{"".join(map(player, boards))}</main></span>""",
    )


def chat(dice):
    """Share texts in a conversation."""
    boards = [finished_marks(dice) for _ in range(dice.choice([1, 1, 2]))]
    page, bubble, ink = dice.choice(CHATS)
    squares = dice.choice(["🟩🟨⬛", "🟩🟨⬛", "🟩🟨⬜", "🟩🟨⬜", "🟧🟦⬛"])
    texts = (
        f"Wordle 1,482 {len(marks) if marks[-1] == 'GGGGG' else 'X'}/6<br><br>"
        + "<br>".join(marks).translate(str.maketrans("GYB", squares))
        for marks in boards
    )
    bubbles = "".join(f"<p>{text}</p><p>Nice one! See you at 8?</p>" for text in texts)
    return (
        boards,
        f"""<style>body {{margin:0;background:{page};color:{ink}}}
        #shot {{display:inline-block;width:340px;
                font:{dice.randint(14, 19)}px/{dice.uniform(1.2, 1.5)}
                sans-serif,"Noto Color Emoji"}}
        p {{background:{bubble};margin:12px;padding:8px 12px;border-radius:10px;width:fit-content}}
        </style><span id=shot>{bubbles}</span>""",
    )


def cropped(image, box, pitch, gap, rows, dice):
    """Cut exactly between two rows or two columns of a board, so that a mark is lost."""
    left, top, right, bottom = 0, 0, *image.size
    if dice.random() < 0.4:
        left, top, right, bottom = box.x - gap, box.y - gap, box.right + gap, box.bottom
    slack, side = dice.randint(0, gap), dice.choice("lrtb" if rows > 1 else "lr")
    return image.crop((
        box.x + pitch - slack if side == "l" else left,
        box.y + pitch - slack if side == "t" else top,
        box.right - pitch + slack if side == "r" else right,
        box.y + (rows - 1) * pitch - slack if side == "b" else bottom,
    ))  # fmt: skip


def draw(page, kind, seed, fonts, folder):
    dice = random.Random(f"{kind} {seed}")
    scale, label = dice.choice([1, 1, 1.5, 2]), {"kind": "settled", "guesses": [], "group": kind}

    def show(html):
        (folder / "page.html").write_text(f"<!doctype html><meta charset=utf-8>{html}", "utf-8")
        page.goto((folder / "page.html").as_uri())
        page.evaluate("document.fonts.ready")

    def shot(target, scale):
        page.evaluate(f"document.documentElement.style.zoom = {scale}")
        return Image.open(io.BytesIO(target.screenshot())).convert("RGB")

    if kind in ("card", "chat"):
        boards, html = (card if kind == "card" else chat)(dice)
        page.set_viewport_size({"width": 1900, "height": 1200})
        show(html)
        image = shot(page.locator("#shot"), scale + (kind == "chat") / 2)
    else:
        game, answers = Game(dice, kind, fonts), [None]
        if kind == "boards":
            game.rows, game.is_growing = 7, False
            answers = dice.sample([word for word in game.words if word not in game.guesses], 2)
        boards, middle = [*map(game.marks, answers)], "".join(map(game.board, answers))
        if kind == "lists":
            middle = game.lists() * (dice.random() < 0.4) + middle + game.lists()
        scale = 1 if kind in ("cropped", "dialog", "boards", "lists") else min(scale, 1.5)
        width = 1500 if kind == "lists" else 800 if kind in ("lengths", "boards") else 560
        page.set_viewport_size({"width": round(width * scale), "height": round(820 * scale)})
        show(html := game.html(middle))
        image = shot(page, scale)
        found = (each.bounding_box() for each in page.locator(".board").all())
        boxes = [Box(*(round(box[side]) for side in Box._fields)) for box in found]
        label |= {"guesses": game.guesses, "font": game.font.name}
        if kind == "photo":
            image = photographed(image, dice)
        elif kind == "pen":
            played = round(len(game.guesses) * (game.size + game.gap) * scale)
            image = scribbled(image, boxes[0]._replace(height=played), game.size * scale, dice)
        elif kind == "cropped":
            image = cropped(image, boxes[0], game.size + game.gap, game.gap, len(boards[0]), dice)
        elif kind == "dialog" or (kind == "boards" and seed % 2):
            show(html + game.dialog(boxes))
            image, label["kind"] = shot(page, 1), "covered"
        if kind == "cropped" or (kind == "absent" and game.marking != "fill"):
            label["kind"] = "covered"
    if kind != "photo" and dice.random() < 0.35:
        image = Image.fromarray(degraded(image, dice.uniform(0.7, 1), quality=dice.randint(60, 92)))
    marks = [{"marks": rows} for rows in boards]
    label |= marks[0] if len(marks) == 1 else {"boards": marks}
    image.save(folder / f"{kind}-{seed}.png", compress_level=1)
    (folder / f"{kind}-{seed}.json").write_text(json.dumps(label), "utf-8")


def has_latin_letters(path):
    font = ImageFont.truetype(path, 20)
    return len({bytes(font.getmask(letter)) for letter in "AQZ\uffff"}) == 4


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("out", type=Path)
    parser.add_argument("--fonts", type=Path, required=True, help="a folder with heavy fonts too")
    parser.add_argument("--seeds", type=int, nargs=2, default=(0, 20), metavar=("FROM", "TO"))
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    options = parser.parse_args()
    files = sorted(options.fonts.resolve().rglob("*.[ot]tf"))
    fonts = [f for f in files if f.exists() and not NOT_UPRIGHT_TEXT.search(f.name)]
    fonts = list(filter(has_latin_letters, fonts))
    options.out.mkdir(parents=True, exist_ok=True)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for seed in range(*options.seeds):
            for kind in options.kinds:
                draw(page, kind, seed, fonts, options.out.resolve())


if __name__ == "__main__":
    main()
