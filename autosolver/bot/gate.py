"""The one gate for every click, and for each Enter that could press a control or submit a form.

It allows by evidence of harmlessness. The words for harm are only its second line.
"""

import numpy as np

from autosolver.bot.actions import Action, Aim, Assume, Back, Click, Target, Wait
from autosolver.bot.state import State
from autosolver.screen.base import Key
from autosolver.vision.geometry import Box
from autosolver.vision.page import Page
from autosolver.vision.text import engine
from autosolver.vision.text.controls import focus_ring_px
from autosolver.vision.text.intents import HARMS, Intent, acts_of, is_label, said_in, said_in_any
from autosolver.vision.wording import Control, Wording, wording

_COSTS = frozenset({Intent.PRICE, Intent.DELETE, Intent.ADVERT})
"""What a sentence may attach to starting a game."""
_BINDING = frozenset({Intent.PRICE, Intent.BUY, Intent.SUBSCRIBE, Intent.CONSENT})
"""What an OK may agree to, even under a game's own instructions."""
_FORMS = _BINDING | {Intent.POST, Intent.SIGN_IN, Intent.DELETE}
_OF_THE_GAME = frozenset({Intent.GAME, Intent.WON, Intent.LOST, Intent.REFUSED, Intent.HARD})
_LINES_OF_HELP, _LINES_OF_A_MENU, _WORDS_OF_A_LABEL = 5, 12, 3
_CORNER_PX, _HEADER_PX, _FIELD_PX, _CAPTION_PX = 70, 130, 80, 60
_RING_PX = 60
_GHOST = 8
"""In levels: the most contrast of a board that only shows through a start screen."""
_USUAL_BOARD = (6, 5)


def allows(state: State, action: Action) -> bool:
    if isinstance(action, Assume | Back | Wait):
        return True
    if is_away(state):
        return False
    if isinstance(action, Click):
        return _may_click(state, action)
    return Key.ENTER not in action.keys or _may_press_enter(state, action)


def is_away(state: State) -> bool:
    """Whether the window has gone to a page or a tab that shows no sign of a game."""
    page = state.page
    return state.home not in (None, page.title) and not (
        page.grids or Intent.GAME in said_in(page.title)
    )


def in_front(state: State) -> tuple[Wording, list[Control]]:
    """The controls that may be meant now: a dialog's, or else mid-game only new ones."""
    page = state.page
    words = wording(page, state.clear if state.game or state.veil else None)
    dialog = page.dialog and page.dialog.grown(_CORNER_PX // 2)
    return words, [each for each in words.controls if not dialog or each.box.overlap(dialog)]


def left_alone(state: State) -> list[str]:
    """The labels of the buttons in front that the bot will not press unless it is told to."""
    words, controls = in_front(state)
    labels = ((words.label(each), each.box) for each in controls if each.has_plate)
    return [label for label, box in labels if label and not _is_harmless(state, label, box)]


def _may_click(state: State, click: Click) -> bool:
    page = state.page
    is_covered = bool(state.veil or (page.dialog and not click.keys))
    match click.on:
        case Target.KEY:
            return not is_covered and _is_key(state, click)
        case Target.TEXT_BOX:
            known = state.site.way.text_box
            return not is_covered and (
                (known and known.on(page)) == click.box or is_games_box(page, click.box)
            )
        case Target.BOARD:
            shapes = [(len(board.rows), board.columns) for board in page.boards]
            return not is_covered and (_USUAL_BOARD in shapes or _shows_game(state))
        case Target.BACKDROP:
            return is_covered and not any(panel.overlap(click.box) for panel in page.panels)
        case Target.CROSS:
            return _closes_something(page, click.box) and (is_covered or _shows_game(state))
        case Target.LABEL:
            is_named = any(is_label(click.label, wanted) for wanted in state.site.clicks)
            return is_named or _is_harmless(state, click.label, click.box)


def _is_key(state: State, click: Click) -> bool:
    """Backspace and Enter are found by trial, but not among keys that say they are neither."""
    way, page = state.site.way, state.page
    if len(click.keys[0]) == 1 or any(
        spot and spot.on(page) == click.box for spot in (way.eraser, way.submitter)
    ):
        return True
    label = page.text(click.box.grown(-click.box.height // 4))
    jobs = {
        Key.BACKSPACE.value: Intent.ERASE in acts_of(label),
        Key.ENTER.value: Intent.SUBMIT in acts_of(label) or said_in(label) == {Intent.GUESS},
    }
    if any(jobs.values()):
        return jobs.get(click.keys[0], False)
    keyboard = (way.page or page).keyboard(state.site.source.alphabet)
    is_among_keys = keyboard and any(
        click.box.grown(key.width // 2).overlap(key) for key in keyboard.letters.values()
    )
    return bool(is_among_keys) and not said_in(label) & HARMS and len(label.split()) < 2


def _closes_something(page: Page, cross: Box) -> bool:
    """Whether a cross is in a top corner of a panel, a banner or a page that hides the board."""
    for plate in (*page.panels, *page.controls.buttons):
        across = min(abs(cross.middle_x - side) for side in (plate.x, plate.right))
        is_wide = plate.width > 4 * cross.width
        is_at_corner = max(across, abs(cross.middle_y - plate.y)) < _CORNER_PX
        if is_wide and is_at_corner and plate.grown(2 * cross.width).overlap(cross):
            return True
    is_beside_text = any(
        abs(line.middle_y - cross.middle_y) < line.height for line in page.lines[2:]
    )
    return cross.y < _HEADER_PX and not is_beside_text


def _shows_game(state: State) -> bool:
    """Whether this site has been played, or shows a keyboard or speaks of a word game."""
    page = state.page
    if state.site.way.page or Intent.GAME in said_in(page.title):
        return True
    has_keys = any(
        grid.columns >= 7 and page.tiles(grid.rows[0])[0].lettered for grid in page.grids
    )
    return has_keys or Intent.GAME in wording(page).said


def _is_harmless(state: State, label: str, box: Box) -> bool:
    page, acts = state.page, acts_of(label)
    if not acts:
        return _is_menu_item(state, label, box)
    is_on_panel = state.veil or any(panel.overlap(box) == box.area for panel in page.panels)
    if acts & {Intent.CLOSE, Intent.DECLINE}:
        return bool(is_on_panel) or _shows_game(state)
    is_under_way = bool(state.game and state.game.attempts)
    if Intent.SKIP in acts:
        return not is_under_way and bool(is_on_panel or (_shows_game(state) and not page.boards))
    around = wording(page).around(box)
    said = said_in_any(around)
    if Intent.REFUSE in acts:
        return bool(is_on_panel) and Intent.KEEP not in said and bool(said & HARMS)
    if Intent.CONFIRM in acts:
        harms = _BINDING if Intent.GAME in said and len(around) >= _LINES_OF_HELP else HARMS
        if Intent.AFRESH in said and len(around) < _LINES_OF_HELP:
            is_own = state.finished and Intent.THIS_GAME in said and Intent.TALLY not in said
            harms = HARMS - {Intent.DELETE} if is_own else HARMS
            return not state.game and _shows_game(state) and not said & harms
        return bool(said & _OF_THE_GAME) and not said & harms
    if acts & {Intent.START, Intent.AGAIN} and not is_under_way:
        sentences = [
            text for text in around if len(text.split()) > _WORDS_OF_A_LABEL or "?" in text
        ]
        is_games = _shows_game(state) or page.grids or page.dialog or _is_bare(page, box)
        return bool(is_games) and not said_in_any(sentences) & _COSTS and Intent.PRICE not in said
    return False


def _is_bare(page: Page, start: Box) -> bool:
    """Whether a page is as sparse as a start screen, with no harm and no unknown button on it.

    What is in the header, far above the start button, may be a logo.
    """
    words = wording(page)
    if len(page.lines) > _LINES_OF_A_MENU or words.said & (_FORMS | _COSTS):
        return False
    top = _HEADER_PX * (start.y > 2 * _HEADER_PX)
    labels = (words.label(each) for each in words.controls if each.has_plate and each.box.y >= top)
    return all(acts_of(label) or said_in(label) for label in labels if label)


def _is_menu_item(state: State, label: str, box: Box) -> bool:
    """A label that cannot be placed is tried only on a game's own menu, before any game."""
    page, said = state.page, said_in(label)
    is_past_menu = state.clear and not state.has_reloaded
    shows_board = any(np.ptp(b.rows[0][0].grown(2).crop(page.frame)) > _GHOST for b in page.boards)
    if is_past_menu or shows_board or page.dialog or engine.failure() or said & HARMS:
        return False
    if page.controls.text_boxes and wording(page).said & {Intent.POST, Intent.SIGN_IN}:
        return False
    is_item = Intent.GAME in said or any(map(box.is_at, page.controls.buttons))
    is_short = len(label.split()) <= _WORDS_OF_A_LABEL and len(page.lines) <= _LINES_OF_A_MENU
    costs = said_in_any(wording(page).around(box)) & (_COSTS | {Intent.CONSENT, Intent.SIGN_IN})
    return is_item and is_short and _shows_game(state) and not costs


def is_games_box(page: Page, box: Box, is_measured: bool = False) -> bool:
    """Whether there is evidence that a text box is the game's. `is_measured`: it holds one word."""
    near = box.grown(_CAPTION_PX)._replace(
        x=box.x - 3 * _CAPTION_PX, width=box.width + 6 * _CAPTION_PX
    )
    texts = [page.text(line) for line in page.lines if line.overlap(near)]
    captions = [text for text in texts if text and Intent.SUBMIT not in acts_of(text)]
    if said_in_any(captions) & _FORMS or box.height > _FIELD_PX:
        return False
    if is_measured or Intent.GUESS in said_in_any(texts):
        return True
    if any(board.box.overlap(box.grown(2 * _CAPTION_PX)) for board in page.boards):
        labels = {wording(page).label(each) for each in wording(page).controls if each.has_plate}
        captions = [text for text in captions if text not in labels or said_in(text) & HARMS]
    is_games = page.boards or Intent.GAME in said_in(page.title) | wording(page).said
    return (
        bool(is_games)
        and not engine.failure()
        and all(Intent.GAME in said_in(text) for text in captions)
    )


def is_form(page: Page, row: Box) -> bool:
    """Whether a lone row of boxes is for a code or a number, and not for a word."""
    return bool(said_in_any(wording(page).around(row)) & {Intent.SIGN_IN, Intent.BUY, Intent.PRICE})


def _may_press_enter(state: State, press: Action) -> bool:
    """What has come in front may have the focus, so all its controls must be harmless."""
    page = state.page
    before = state.draft.empty if press.aim == Aim.SUBMIT and state.draft.empty else state.clear
    if before is None:
        return not state.site.way.page and press.aim != Aim.SUBMIT and not page.controls.buttons
    is_ringed = (
        not state.is_focused and focus_ring_px(page.frame) > focus_ring_px(before.frame) + _RING_PX
    )
    if not (state.veil or is_ringed or page.has_new_panel(before)):
        return True
    words = wording(page, None if is_ringed else before)
    labels = ((words.label(each), each) for each in words.controls)
    risky = (
        (label, each.box)
        for label, each in labels
        if said_in(label) & HARMS
        or (each.has_plate and len(label.split()) <= 2 * _WORDS_OF_A_LABEL)
        if not said_in(label) & _OF_THE_GAME
    )
    return not engine.failure() and all(_is_harmless(state, label, box) for label, box in risky)
