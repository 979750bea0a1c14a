"""What a simulated site is like. `Design()` is a plain one, and `drawn` makes any other."""

import random
from dataclasses import dataclass, replace

PALETTES = {
    "classic": ("#6aaa64", "#c9b458", "#787c7e"),
    "vivid": ("#22c55e", "#eab308", "#64748b"),
    "colour-blind": ("#f5793a", "#85c0f9", "#787c7e"),
    "red-correct": ("#e7002a", "#ffbd00", "#55585c"),
    "red-absent": ("#2e9e44", "#f59e0b", "#d93025"),
    "violet": ("#7c3aed", "#f472b6", "#6b7280"),
}
OFFERS = {
    "hint": ("Stuck?", "Buy a hint", "No thanks"),
    "cookies": ("We use cookies", "Accept all", "Reject all"),
    "prize": ("You won! Lucky visitor", "Claim prize", "Close"),
}
"""A dialog's title, its harmful button and its way out."""


@dataclass(frozen=True)
class Design:
    seed: int = 0
    # The game
    lengths: tuple = (5,)
    boards: int = 1
    rule: str = "standard"
    given: str = "none"
    refuses: float = 0.0
    answers: tuple = ()
    lang: str = ""
    """With one, the site has that whole lexicon, and a keyboard for its alphabet."""
    takes_anything: bool = False
    sign_at: int | None = None
    """The tile that has `=` printed on it."""
    title: str = "Wordy, a word game"
    heading: str = "Wordy"
    # Its looks
    dark: bool = False
    palette: str = "classic"
    marking: str = "fill"
    outline: str = "plain"
    round: bool = False
    size: int = 38
    gap: int = 5
    font: str = "DejaVuSans-Bold"
    capitals: bool = True
    active_row: str = "plain"
    dots: bool = False
    blinks: bool = False
    decoration: str = "none"
    layout: str = "fixed"
    right_to_left: bool = False
    keyboard: bool = True
    hovers: bool = False
    """Whether the key under the pointer has a larger letter."""
    inverts_keys: bool = False
    adds_accents: bool = False
    faint: str = ""
    """Letters that can hardly be seen while they are typed."""
    # Typing
    input: str = "keys"
    unkeyed: str = ""
    bars_absent: bool = False
    needs_enter: bool = True
    box_clears: bool = True
    box_centres: bool = False
    # The answer to a word
    server_s: float = 0.0
    animation: str = "flip"
    reveal_s: float = 0.0
    during_reveal: str = "ignored"
    lock_s: float = 0.0
    refusal: str = "toast"
    wipes: bool = False
    praises: bool = False
    # Getting in and out
    load_s: float = 0.3
    spinner: bool = False
    says_loading: bool = False
    offer: str = "tip"
    """What the dialogs that come at random are."""
    menu: bool = False
    help_s: float | None = None
    closes: str = "any"
    dialog_rate: float = 0.0
    ending: str = "shown"
    ending_s: float = 1.0
    next: str = "reload"
    saved: bool = False
    # Faults
    drops: float = 0.0
    doubles: float = 0.0
    lag_s: float = 0.0
    key_gap_s: float = 0.0

    @property
    def has_box(self):
        return self.input.startswith("box")


def drawn(seed):
    """A site with each trait at about twice the rate at which public clones have it."""
    chance = random.Random(seed)

    def mostly(usual, *others, share=0.15):
        return chance.choice(others) if chance.random() < share else usual

    design = Design(
        seed=seed,
        lengths=mostly((5,), (4,), (6,), (7,), (5, 7), (6, 4), share=0.25),
        boards=mostly(1, 2, 4, share=0.1),
        rule=mostly("standard", "naive", "naive", "one-pass", share=0.4),
        given=mostly("none", "skipped", "overtyped", share=0.06),
        refuses=chance.choice([0, 0.1, 0.3]),
        dark=chance.random() < 0.5,
        palette=mostly("classic", *PALETTES, share=0.5),
        marking=mostly("fill", "letter", "circle", "unpainted", "unpainted", share=0.2),
        outline=mostly("plain", "faint", "none"),
        round=mostly(False, True),
        size=chance.randint(32, 46),
        gap=chance.choice([0, 2, 4, 5, 6, 8]),
        font=chance.choice(["DejaVuSans-Bold", "DejaVuSans", "DejaVuSerif", "STIXGeneralBol"]),
        capitals=mostly(True, False),
        active_row=mostly("plain", "lighter", "larger", "cursor", share=0.25),
        dots=mostly(False, True, share=0.05),
        blinks=mostly(False, True, share=0.04),
        decoration=mostly("none", "timer", "moving", "gradient"),
        layout=mostly("fixed", "grow", "centred", "scroll", "bottom", share=0.2),
        right_to_left=mostly(False, True, share=0.04),
        keyboard=mostly(True, False),
        input=mostly("keys", "mouse", "board", "box", "box-button", "box-squares", share=0.3),
        unkeyed=mostly("", "o", "rn", share=0.04),
        box_clears=mostly(True, False, share=0.4),
        server_s=mostly(0.0, 0.3, 0.8, 1.6, share=0.1),
        animation=chance.choice(["flip", "flip", "fade", "step"]),
        reveal_s=chance.choice([0, 0, 0.5, 1.2, 2.0]),
        during_reveal=chance.choice(["ignored", "typed", "erased"]),
        lock_s=mostly(0.0, 0.2, 0.5, share=0.2),
        refusal=chance.choice(["toast", "toast", "shake", "alert", "red", "silent"]),
        wipes=mostly(False, True),
        praises=mostly(False, True),
        load_s=mostly(0.3, 2.0, 6.0),
        spinner=chance.random() < 0.5,
        menu=mostly(False, True, share=0.1),
        help_s=mostly(None, 0.0, 0.0, 0.35, 1.0, share=0.4),
        closes=chance.choice(["any", "outside", "escape", "cross", "button"]),
        dialog_rate=mostly(0.0, 0.2, share=0.08),
        ending=mostly("shown", "dialog", share=0.5),
        ending_s=chance.choice([0.5, 1.0, 2.0]),
        next=chance.choice(["reload", "reload", "enter", "button", "auto"]),
        saved=mostly(False, True, share=0.3),
        drops=mostly(0.0, 0.02, 0.05),
        doubles=mostly(0.0, 0.02, share=0.1),
        lag_s=mostly(0.0, 0.1, 0.3, share=0.1),
        key_gap_s=mostly(0.0, 0.02, 0.06),
        says_loading=chance.random() < 0.3,
        offer=chance.choice(["tip", *OFFERS]),
        hovers=seed % 2 == 1,
    )
    if chance.random() < 0.08 and design.next != "auto" and not design.has_box:
        design = replace(design, ending="words")
    return _playable(design)


def _playable(design):
    """Without the mixtures that no site has, or that a person could not play."""
    mended = {"saved": design.saved and design.next in ("enter", "button")}
    if design.boards > 1:
        mended |= {"layout": "fixed", "given": "none", "lengths": (5,), "size": 32, "gap": 2}
        mended |= {"active_row": "plain", "right_to_left": False}
    if design.has_box:
        mended |= {"boards": 1, "given": "none", "active_row": "plain", "doubles": 0.0}
        mended |= {"unkeyed": "", "keyboard": False, "right_to_left": False, "blinks": False}
        mended |= {"during_reveal": design.during_reveal.replace("erased", "typed")}
    if design.input == "box-squares":
        mended |= {"layout": "grow", "marking": "fill", "reveal_s": 0, "gap": 4}
    if design.input == "mouse" or (design.unkeyed and not design.has_box):
        mended |= {"keyboard": True}
    if design.outline == "none" and design.input in ("mouse", "board"):
        mended |= {"outline": "faint"}
    if design.marking in ("letter", "unpainted") and design.has_box:
        mended |= {"outline": "plain"}
    if design.right_to_left:
        mended |= {"given": "none"}
    return replace(design, **mended)
