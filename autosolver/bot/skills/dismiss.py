"""The moves that may clear whatever stands between the bot and the game. The gate vets each."""

from collections.abc import Callable, Iterator

from autosolver.bot.actions import Action, Aim, Back, Click, Press, Target, Wait, Watch
from autosolver.bot.gate import in_front, is_away
from autosolver.bot.skills.keys import probe_letter
from autosolver.bot.state import State
from autosolver.screen.base import Key
from autosolver.vision.geometry import Box
from autosolver.vision.text.controls import blank_spot
from autosolver.vision.text.intents import Intent, acts_of, is_label

Moves = Iterator[Action]

ANSWER = Watch(for_s=0.25, quiet_s=0.12, most_s=1.2, every_s=0.03)
_KEY_GAP_S = 0.07


def press(key: Key, reason: str, watch: Watch = ANSWER) -> Callable[[State], Moves]:
    return lambda _: iter([Press(keys=(key.value,), gap_s=_KEY_GAP_S, reason=reason, watch=watch)])


def wait(seconds: float, reason: str) -> Callable[[State], Moves]:
    watch = Watch(for_s=seconds, quiet_s=0.2, most_s=seconds, every_s=0.06)
    return lambda _: iter([Wait(reason=reason, watch=watch)])


def back(state: State) -> Moves:
    if is_away(state):
        yield Back(reason="this is another page", watch=Watch(1.5, 0.5, 2.4, 0.05))


def backdrop(state: State) -> Moves:
    spot = Box(*blank_spot(state.page.frame), 1, 1)
    yield Click(box=spot, on=Target.BACKDROP, reason="to close the dialog", watch=ANSWER)


def crosses(state: State) -> Moves:
    """One that was there while the game was clear is the game's own."""
    old = state.clear.controls.crosses if state.clear and state.page.controls.crosses else ()
    for box in state.page.controls.crosses:
        if not (any(map(box.is_at, old)) or any(key.holds(box) for key in state.page.letter_keys)):
            yield Click(box=box, on=Target.CROSS, reason="to close what is in front", watch=ANSWER)


def labelled(reason: str, *intents: Intent, buttons_only: bool = False) -> Callable[[State], Moves]:
    """Clicks on the controls with these intents; with none, on those that have no intent."""

    def moves(state: State) -> Moves:
        for label, box in _labels(state, buttons_only):
            if acts_of(label) & set(intents) if intents else not acts_of(label):
                yield Click(box=box, label=label, reason=reason, watch=ANSWER)

    return moves


def named(state: State) -> Moves:
    """In the order in which the user named them."""
    for wanted in state.site.clicks:
        for label, box in _labels(state):
            if is_label(label, wanted):
                yield Click(box=box, label=label, reason="it was named by --click", watch=ANSWER)


def _labels(state: State, buttons_only: bool = False) -> Iterator[tuple[str, Box]]:
    words, controls = in_front(state)
    return (
        (words.label(each), each.box) for each in controls if each.has_plate or not buttons_only
    )


def text_boxes(state: State) -> Moves:
    page = state.page
    tiles = [tile for grid in page.grids for tile in grid.boxes() if tile.width < 1.5 * tile.height]
    for box in page.controls.text_boxes:
        if not any(2 * box.overlap(tile) > tile.area for tile in tiles):
            yield Click(
                box=box, on=Target.TEXT_BOX, aim=Aim.FOCUS, reason="to type in it", watch=ANSWER
            )


def board(state: State) -> Moves:
    """For a game in a frame, or with a hidden text box: the first free tile."""
    page = state.page
    for grid in (state.game.layout.boards if state.game else page.boards)[:1]:
        tiles = (pair for row in grid.rows for pair in zip(row, page.tiles(row), strict=True))
        free = next((box for box, tile in tiles if not tile.lettered), None)
        if free and all(tile.whole for tile in page.tiles(grid.rows[0])):
            yield Click(box=free, on=Target.BOARD, reason="to give it the keys", watch=ANSWER)


def on_screen_key(state: State) -> Moves:
    page, letter = state.page, probe_letter(state, 0)
    keyboard = page.keyboard(state.site.source.alphabet) if page.grids and not page.dialog else None
    if keyboard and letter in keyboard.letters:
        yield Click(
            box=keyboard.letters[letter],
            on=Target.KEY,
            keys=(letter,),
            aim=Aim.FIND,
            reason="to see where a clicked letter shows",
            watch=Watch(for_s=state.site.pace.echo_limit_s),
        )
