"""The moves that may clear whatever stands between the bot and the game."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations

from autosolver.bot.actions import Action, Aim, Back, Click, Press, Wait, Watch
from autosolver.bot.skills.keys import probe_letter
from autosolver.bot.state import State
from autosolver.screen.base import Key
from autosolver.vision.geometry import Box
from autosolver.vision.page import Page
from autosolver.vision.text.controls import blank_spot

Moves = Iterator[Action]

ANSWER = Watch(for_s=0.25, quiet_s=0.12, most_s=1.2, every_s=0.03)
_KEY_GAP_S = 0.07
_ASKS_WHO = re.compile(
    r"\b(log|sign)[ -]?(in|on|up)\b|captcha|password|robot|human|verif|just a moment|attention req",
    re.IGNORECASE,
)


def press(key: Key, reason: str, watch: Watch = ANSWER) -> Callable[[State], Moves]:
    return lambda _: iter([Press(keys=(key.value,), gap_s=_KEY_GAP_S, reason=reason, watch=watch)])


def wait(seconds: float, reason: str) -> Callable[[State], Moves]:
    watch = Watch(for_s=seconds, quiet_s=0.2, most_s=seconds, every_s=0.06)
    return lambda _: iter([Wait(reason=reason, watch=watch)])


def back(state: State) -> Moves:
    """If the latest click or key has led to a page with no game on it."""
    is_away = state.home not in (None, state.page.title) and not state.page.boards
    moves = [each.action for each in state.tried if not isinstance(each.action, Press | Wait)]
    if is_away and state.tried and not (moves and isinstance(moves[-1], Back)):
        yield Back(reason="this is another page", watch=Watch(1.5, 0.5, 2.4, 0.05))


def outside(state: State) -> Moves:
    yield Click(
        box=Box(*blank_spot(state.page.frame), 1, 1), reason="beside any dialog", watch=ANSWER
    )


def crosses(state: State) -> Moves:
    return _clicks(state, lambda page: page.controls.crosses, "a cross", only_new=bool(state.game))


def new_buttons(state: State) -> Moves:
    return _clicks(state, lambda page: page.controls.buttons, "a new button", only_new=True)


def buttons(state: State) -> Moves:
    return _clicks(state, lambda page: page.controls.buttons, "a button", only_new=False)


def links(state: State) -> Moves:
    """The lowest first, since a dialog ends with its way out."""
    return _clicks(
        state, lambda page: sorted(page.labels, key=lambda b: -b.y), "a link", only_new=True
    )


def text_boxes(state: State) -> Moves:
    for box in _off_the_tiles(state.page, state.page.controls.text_boxes):
        yield Click(box=box, aim=Aim.FOCUS, reason="a text box", watch=ANSWER)


def board(state: State) -> Moves:
    """For a game in a frame, or with a hidden text box: the first free tile."""
    page = state.page
    for grid in (state.game.layout.boards if state.game else page.boards)[:1]:
        tiles = (
            (box, tile) for row in grid.rows for box, tile in zip(row, page.tiles(row), strict=True)
        )
        free = next((box for box, tile in tiles if not tile.lettered), None)
        if free and not state.veil and all(tile.whole for tile in page.tiles(grid.rows[0])):
            yield Click(box=free, reason="the board", watch=ANSWER)


def on_screen_key(state: State) -> Moves:
    page, letter = state.page, probe_letter(state, 0)
    keyboard = page.keyboard(state.site.source.alphabet) if page.grids else None
    if keyboard and letter in keyboard.letters:
        watch = Watch(for_s=state.site.pace.echo_limit_s)
        reason = "to see where a clicked letter shows"
        yield Click(
            box=keyboard.letters[letter], keys=(letter,), aim=Aim.FIND, reason=reason, watch=watch
        )


def asks_who(page: Page) -> bool:
    """Whether the page asks for a log-in or a proof of being human, and has no game."""
    asks = _has_twins(page.controls.text_boxes) or bool(_ASKS_WHO.search(page.title))
    return asks and not page.boards


def _clicks(
    state: State, find: Callable[[Page], Sequence[Box]], reason: str, only_new: bool
) -> Moves:
    """Controls that were there while the game was clear might give it up or change its settings."""
    old = find(state.clear) if only_new and state.clear else ()
    for box in _off_the_tiles(state.page, find(state.page)):
        if not any(map(box.is_at, old)):
            yield Click(box=box, reason=reason, watch=ANSWER)


def _off_the_tiles(page: Page, boxes: Iterable[Box]) -> Iterator[Box]:
    """Keys and tiles are about square; a line of buttons is not."""
    tiles = [tile for grid in page.grids for tile in grid.boxes() if tile.width < 1.5 * tile.height]
    return (
        box
        for box in boxes
        if not any(2 * box.overlap(tile) > min(box.area, tile.area) for tile in tiles)
    )


def _has_twins(boxes: Sequence[Box]) -> bool:
    """Whether two are as a name's and a password's: of one size, and one just below the other."""
    return any(
        abs(one.x - two.x) + abs(one.width - two.width) + abs(one.height - two.height) < 8
        and abs(one.y - two.y) < 4 * one.height
        for one, two in combinations(boxes, 2)
    )
