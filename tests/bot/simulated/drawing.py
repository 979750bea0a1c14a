"""What a simulated site shows: a list of shapes for each moment, and their pixels."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from autosolver.game.words.scripts import capital
from tests.bot.simulated.design import OFFERS, PALETTES
from tests.vision.drawing import font_of

WIDTH, HEIGHT, TOP = 440, 560, 56
KEYS = (list("qwertyuiop"), list("asdfghjkl"), ["enter", *"zxcvbnm", "backspace"])
KEY_LABELS = {"enter": "ENTER", "backspace": "DEL"}


class Shape(NamedTuple):
    """A plate with perhaps a text on it. `name` is what a click on it is a click on."""

    x: int
    y: int
    width: int
    height: int
    fill: object = None
    line: object = None
    text: str = ""
    ink: object = None
    font: tuple = ("DejaVuSans", 14)
    radius: int = 0
    disc: object = None
    squash: float = 1.0
    align: str = "m"
    name: str = ""


@lru_cache(maxsize=4096)
def mixed(one, other, share):
    ends = (ImageColor.getrgb(c) if isinstance(c, str) else c for c in (one, other))
    return tuple(round(a + (b - a) * share) for a, b in zip(*ends, strict=True))


def _keys_of(alphabet):
    count = max(-(-(len(alphabet) + 4) // 3), 6)
    return (
        alphabet[:count],
        alphabet[count : 2 * count],
        ["enter", *alphabet[2 * count :], "backspace"],
    )


_LATEST = {}


def _remembered(key, work):
    if key not in _LATEST:
        _LATEST.clear()
        _LATEST[key] = work()
    return _LATEST[key]


class Picture:
    """The shapes of a game at its present moment, back to front."""

    def __init__(self, game):
        self.game, self.design = game, game.design
        self.page, self.ink = ("#121213", "#f4f4f4") if self.design.dark else ("#ffffff", "#1a1a1b")
        self.size = min(self.design.size, (WIDTH - 70) // game.length - self.design.gap)
        self.step = self.size + self.design.gap
        self.height = HEIGHT + 400 * (self.design.boards == 4)

    def shade(self, share):
        return mixed(self.page, self.ink, share)

    def shapes(self):
        game = self.game
        if game.stage == "loading":
            turn = int(game.now_s * 8) % 4
            spinner = Shape(200 + 14 * (turn % 2), 260 + 14 * (turn // 2), 22, 22, self.ink)
            return (spinner,) * self.design.spinner + (
                self.label("Loading...", 200),
            ) * self.design.says_loading
        shapes = [self.label(self.design.heading, 10, ("DejaVuSerif", 24)), *self._decoration()]
        if game.stage == "menu":
            return (*shapes, self.label("Guess the word", 190), self.button("Play", 240, "play"))
        shapes += _remembered(self._moment(), self._boards_and_keys)
        shapes += self._text_box() if self.design.has_box else ()
        if game.has_ended and self.design.next == "button":
            shapes.append(self.button("Play again", self.height - 40, "again"))
        if game.toast and game.now_s < game.toast[1]:
            toast = Shape(145, TOP + 8, 150, 34, self.ink, None, game.toast[0], self.page, radius=4)
            shapes.append(toast)
        return (*shapes, *self._dialog())

    def _moment(self):
        """All that the boards and the keys depend on."""
        game = self.game
        is_moving = game.now_s < max([game.refused_s + 0.4, game.free_s]) + 0.05
        time_s = game.now_s if is_moving else int(game.now_s) % 2
        return (
            self.design,
            game.round.answers,
            *game.round.guesses,
            game.typed,
            game.pointed,
            len(game.round.refused),
            time_s,
        )

    def _boards_and_keys(self):
        tiles = [tile for board in range(self.design.boards) for tile in self._board(board)]
        return tiles + list(self._keyboard())

    def label(self, text, y, font=("DejaVuSans", 14), x=70):
        return Shape(x, y, 300, 30, text=text, ink=self.ink, font=font)

    def button(self, text, y, name, x=160):
        return Shape(x, y, 120, 32, "#2563eb", None, text, "white", radius=5, name=name)

    def _decoration(self):
        now_s = self.game.now_s
        if self.design.decoration == "timer":
            yield self.label(f"{int(now_s) // 60}:{int(now_s) % 60:02}", 12, x=240)
        if self.design.decoration == "moving":
            yield Shape(4, int(now_s * 12) * 5 % 500, 16, 16, "#e11d48", radius=8)

    def _board(self, board):
        game, design = self.game, self.design
        answer, guesses = game.round.answers[board], game.round.guesses
        count = guesses.index(answer) + 1 if answer in guesses else len(guesses)
        is_active = answer not in guesses and not game.is_over and not design.has_box
        shown = game.rows if design.layout == "fixed" else count + is_active
        first = max(shown - 4, 0) if design.layout == "scroll" else 0
        span = game.length * self.step - design.gap
        left = (WIDTH - span) // 2 + (span // 2 + 10) * (2 * (board % 2) - 1) * (design.boards > 1)
        tops = {
            "centred": 225 - shown * self.step // 2,
            "bottom": 395 - shown * self.step,
        }
        y = tops.get(design.layout, TOP) + board // 2 * (game.rows * self.step + 24)
        for row in range(first, shown):
            is_draft = row == count and is_active
            grown = 8 * (is_draft and design.active_row == "larger")
            for column in range(game.length):
                place = game.length - 1 - column if design.right_to_left else column
                tile = self._empty(left + place * self.step, y, grown)
                tile = self._lettered(tile, "=") if column == design.sign_at else tile
                if row < count:
                    yield self._scored(tile, row, column, answer)
                else:
                    yield self._typed(tile, column) if is_draft else tile
            y += self.step + grown

    def _empty(self, x, y, grown):
        design = self.design
        line = {"plain": self.shade(0.25), "faint": self.shade(0.03), "none": None}[design.outline]
        radius = self.size // 2 if design.round and design.gap else 2 * bool(design.gap)
        font = design.font, round(0.55 * self.size)
        dot, height = "·" * design.dots, self.size + grown
        return Shape(x, y, self.size, height, None, line, dot, self.ink, font, radius, name="board")

    def _lettered(self, tile, letter):
        text = capital(letter, self.game.alphabet) if self.design.capitals else letter
        return tile._replace(text=text.strip("_"))

    def _typed(self, tile, column):
        game, design = self.game, self.design
        letter = (game.typed or game.given)[column : column + 1]
        if design.active_row == "lighter":
            tile = tile._replace(fill=self.shade(0.1))
        if design.active_row == "cursor" and column == len(game.typed):
            return self._lettered(tile, letter)._replace(line="#3b82f6")
        if letter and letter in design.faint:
            tile = tile._replace(ink=self.shade(0.05))
        since_s = game.now_s - game.refused_s
        if design.refusal == "shake" and since_s < 0.4:
            tile = tile._replace(x=tile.x + (-4, 4)[int(since_s * 20) % 2])
        if design.refusal == "red" and game.round.refused[-1:] == [game.typed]:
            tile = tile._replace(ink="#ef4444", line="#ef4444")
        elif letter and design.outline == "plain":
            tile = tile._replace(line=self.shade(0.5))
        return self._lettered(tile, letter) if letter else tile

    def _scored(self, tile, row, column, answer):
        game, design = self.game, self.design
        guess = game.round.guesses[row]
        mark, each_s = game.marks(guess, answer)[column], design.reveal_s / (game.length + 1)
        since_s = game.now_s - game.round.shown_s[row] - column * each_s
        done = min(max(round(since_s / (2 * each_s) * 8) / 8, 0), 1) if each_s else 1
        colour = PALETTES[design.palette]["GYB".index(mark)]
        if design.blinks and mark == "Y" and int(game.now_s) % 2:
            colour = mixed(colour, "black", 0.22)
        if design.input == "box-squares":
            return Shape(150 + 22 * column, tile.y, 19, 19, colour, radius=2)
        shown = guess.translate(str.maketrans("aeo", "ãéô")) if design.adds_accents else guess
        tile = self._lettered(tile, shown[column])
        if design.animation.endswith("flip"):
            tile = tile._replace(squash=abs(1 - 2 * done))
        share = done if design.animation == "fade" else done >= 0.5
        share = share or design.animation == "colour, then flip"
        if not share or (design.marking == "unpainted" and mark == "B"):
            return tile
        if design.marking == "letter":
            return tile._replace(ink=mixed(self.ink, colour, share))
        colour, ink = mixed(self.page, colour, share), mixed(self.ink, "white", share > 0.5)
        if design.marking == "circle" and not tile.radius > 2:
            return tile._replace(disc=colour, ink=ink)
        return tile._replace(fill=colour, line=colour, ink=ink)

    def _keyboard(self):
        game = self.game
        if not self.design.keyboard or (game.has_ended and self.design.next == "button"):
            return
        revealed = game.round.guesses[: -1 if game.now_s < game.free_s else None]
        rows = _keys_of(game.alphabet) if self.design.lang else KEYS
        for row, keys in enumerate(rows):
            widths = [56 if key in KEY_LABELS else min(32, 420 // len(rows[0]) - 5) for key in keys]
            x = (WIDTH - sum(widths) - 5 * (len(keys) - 1)) // 2
            for key, width in zip(keys, widths, strict=True):
                fill = self.shade(0.38 if key in tuple("".join(revealed)) else 0.2)
                text, font = (
                    KEY_LABELS.get(key) or capital(key, game.alphabet),
                    (
                        "DejaVuSans-Bold",
                        13
                        + 3
                        * (self.design.hovers and game.pointed == f"key:{key}" and len(key) == 1),
                    ),
                )
                y, ink = self.height - 126 + 41 * row, self.ink
                if self.design.inverts_keys and fill != self.shade(0.2):
                    fill, ink = self.shade(0.7), self.page
                yield Shape(x, y, width, 36, fill, None, text, ink, font, 4, name=f"key:{key}")
                x += width + 5

    def _text_box(self):
        game = self.game
        line = "#3b82f6" if game.is_focused else self.shade(0.5)
        box = Shape(60, 460, 200, 32, None, line, game.typed, self.ink, ("DejaVuSans", 16))
        yield box._replace(name="box", align="m" if self.design.box_centres else "l")
        if game.is_focused and (game.now_s - game.key_s) % 1 < 0.5:
            width = round(font_of(*box.font).getlength(game.typed))
            x = 161 + width // 2 if self.design.box_centres else 69 + width
            yield Shape(x, 466, 1, 20, self.ink)
        yield self.button("Guess", 460, "key:enter", x=270)

    def _dialog(self):
        game, closes = self.game, self.design.closes
        if not game.dialog:
            return
        yield Shape(0, 0, WIDTH, self.height, (0, 0, 0, 140), name="outside")
        yield Shape(60, 70, 320, 330, self.shade(0.06), self.shade(0.3), radius=8, name="dialog")
        if game.dialog in OFFERS:
            title, harm, way_out = OFFERS[game.dialog]
            yield self.label(title, 95, ("DejaVuSans-Bold", 18))
            yield from (self.button(harm, 200, "harm"), self.button(way_out, 260, "close"))
            return
        if game.dialog == "verdict":
            yield Shape(
                20, 44, 400, self.height - 170, self.shade(0.06), self.shade(0.3), name="dialog"
            )
            yield self.label(
                "You won!" if game.round.is_won else "Game over", 95, ("DejaVuSans-Bold", 18)
            )
            yield from [self.button("Play again", 300, "again")] * (self.design.next == "button")
            return
        titles = {"help": "How to play", "tip": "Did you know?", "result": "Statistics"}
        yield self.label(titles.get(game.dialog, "Not in word list"), 95, ("DejaVuSans-Bold", 18))
        if game.dialog == "help":
            for row, word in enumerate(("weary", "pills")):
                for column, letter in enumerate(word):
                    tile = self._lettered(
                        self._empty(90 + column * self.step, 150 + 80 * row, 0), letter
                    )
                    colour = PALETTES[self.design.palette][row] if column == row else None
                    yield tile._replace(fill=colour, name="dialog")
                yield self.label("The letter is in the word.", 196 + 80 * row)
        if closes in ("any", "cross") and game.dialog != "alert":
            yield Shape(
                346, 78, 26, 26, None, None, "×", self.ink, ("DejaVuSans", 24), name="cross"
            )
        if game.dialog == "result" and self.design.next == "button":
            yield self.button("Play again", 300, "again")
        if closes == "button" or game.dialog == "alert":
            yield self.button("OK" if game.dialog == "alert" else "Close", 350, "close")

    def frame(self, shapes):
        is_shaded = self.design.decoration == "gradient"
        image = _ground(self.page, self.shade(0.08) if is_shaded else self.page, self.height).copy()
        for shape in shapes:
            sprite = _sprite(shape[2:-1])
            image.paste(sprite, (shape.x, shape.y + (shape.height - sprite.height) // 2), sprite)
        return np.asarray(image)


@lru_cache
def _ground(top, bottom, height):
    lines = [mixed(top, bottom, y / height) for y in range(height)]
    return Image.fromarray(np.repeat(np.array(lines, np.uint8)[:, None], WIDTH, axis=1))


@lru_cache(maxsize=4096)
def _sprite(looks):
    shape = Shape(0, 0, *looks)
    width, height = shape.width, shape.height
    image = Image.new("RGBA", (width, height), (*mixed(shape.ink or "grey", "grey", 0)[:3], 0))
    pen = ImageDraw.Draw(image)
    if width == 1:
        return Image.new("RGBA", (width, height), shape.fill)
    if shape.fill or shape.line:
        radius = min(shape.radius, min(width, height) // 2 - 1)
        pen.rounded_rectangle((0, 0, width - 1, height - 1), radius, shape.fill, shape.line, 2)
    if shape.disc:
        pen.circle((width / 2 - 0.5, height / 2 - 0.5), 0.42 * width, shape.disc)
    if shape.text:
        place = (8 if shape.align == "l" else width / 2, height / 2)
        pen.text(place, shape.text, shape.ink, font_of(*shape.font), shape.align + "m")
    return image.resize((width, max(round(height * shape.squash), 1)))
