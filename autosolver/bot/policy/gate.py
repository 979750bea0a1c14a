"""The gate: which controls may be pressed and which fields typed in, and when the page may write.

It allows by evidence of harmlessness. The barrier, and the words for harm, are its second line.
"""

from enum import IntEnum, auto

from autosolver.bot.actions import Action, Aim, Back, Reload, Wait
from autosolver.bot.inputs import ENTER, TextBox
from autosolver.bot.policy.signs import has_sign, is_evident, is_under_way, said_on
from autosolver.bot.state import Entering, State
from autosolver.bot.tracker.layouts import LENGTHS
from autosolver.screen.base import Permit
from autosolver.vision.live.elements import Element, Kind
from autosolver.vision.live.icons import is_circular_arrow, is_cross
from autosolver.vision.live.page import Page
from autosolver.vision.text.intents import (
    HARMS,
    Intent,
    acts_of,
    hints_of,
    icon_intents,
    is_label,
    said_in,
    said_in_any,
)

_STAKES = frozenset({Intent.PRICE, Intent.STAKE})
"""What no text near a start button may speak of."""
_COSTS = _STAKES | {Intent.DELETE, Intent.ADVERT}
"""The same, unless that text is a game's instructions."""
_BINDING = _STAKES | {Intent.BUY, Intent.SUBSCRIBE, Intent.CONSENT}
"""What an OK may agree to, even under a game's own instructions."""
_FORMS = _BINDING | {Intent.POST, Intent.SIGN_IN, Intent.DELETE}
_OF_THE_GAME = frozenset(
    {Intent.GAME, Intent.NAME, Intent.WON, Intent.LOST, Intent.REFUSED, Intent.HARD, Intent.SHORT}
)
_WORDS_OF_HELP, _WORDS_OF_A_LABEL = 25, 4
_CAPTION_PX, _TALLEST_FIELD_PX = 60, 110
_WORD_PURPOSES = ("", "number", "tel")


class Purpose(IntEnum):
    """Why a control may be pressed, in the order in which the search prefers them."""

    NAMED = auto()
    DECLINE = auto()
    CLOSE = auto()
    AGAIN = auto()
    START = auto()
    CONFIRM = auto()
    HINTED = auto()
    """Its label has a word for starting or closing among others that are not understood."""
    UNKNOWN = auto()


def allows(state: State, action: Action) -> bool:
    """Whether an action may be taken now. A click has been vetted as it was chosen."""
    if isinstance(action, Back | Reload | Wait) or action.aim == Aim.STEP:
        return True
    if state.news.is_away:
        return False
    return ENTER not in action.keys or _is_focus_harmless(state)


def _is_focus_harmless(state: State) -> bool:
    """Whether Enter would reach the game. Where it can, the browser first unfocuses any button."""
    page, keys = state.page, state.site.input
    field = page.focused_field
    if field and not (isinstance(keys, TextBox) and page.find(keys.box) == field):
        return False
    return state.site.powers.holds_writes or not page.has_ringed_button


def game_permit(state: State) -> Permit:
    """What the page may do when a word is submitted or a game is started."""
    text = state.game and state.game.layout.text
    is_doubtful = text and not (state.site.is_word_game or is_for_guesses(state.page, text))
    return Permit.WRITE if is_evident(state) and not is_doubtful else Permit.READ


def meaning(page: Page, control: Element) -> frozenset[Intent]:
    """What a control does, by its label, its icon or its shape: acts, or else kinds of harm."""
    told = [acts_of(text) or said_in(text) & HARMS for text in (control.text, control.name)]
    is_worded = control.label == control.text and len(control.text) > 1
    icon = icon_intents(control.icon) if not (told[1] or is_worded) else frozenset()
    intents = (
        told[0]
        | told[1]
        | icon
        | (said_in(control.target.partition("//")[2].partition("/")[2]) & HARMS)
    )
    if intents & HARMS:
        return intents & HARMS
    if intents or control.label:
        return frozenset(told[1] or intents)
    patch = control.box.grown(-control.box.height // 8).crop(page.frame)
    shapes = {Intent.CLOSE: is_cross, Intent.AGAIN: is_circular_arrow}
    return frozenset(intent for intent, has_shape in shapes.items() if has_shape(patch))


def purpose(state: State, control: Element) -> Purpose | None:
    """Why a control may be pressed. None if it may not."""
    page = state.page
    if any(
        is_label(text, named)
        for named in state.site.clicks
        for text in (control.text, control.name)
    ):
        return Purpose.NAMED
    intents = meaning(page, control)
    if control.is_disabled or control.leaves or intents & HARMS or not has_sign(state):
        return None
    is_in_front = page.is_dimmed or page.panel_of(control.box) or not page.open_boards
    near = page.texts_near(control) if intents or is_in_front else []
    said = said_in_any(near)
    if Intent.DECLINE in intents:
        return Purpose.DECLINE
    if Intent.CLOSE in intents and is_in_front:
        return Purpose.CLOSE
    if Intent.SKIP in intents:
        is_advert = Intent.ADVERT in said
        return Purpose.CLOSE if is_in_front and (is_advert or not is_under_way(state)) else None
    if Intent.REFUSE in intents:
        return Purpose.CLOSE if is_in_front and said & HARMS and Intent.KEEP not in said else None
    if intents & {Intent.START, Intent.AGAIN}:
        if is_under_way(state) or said & (_STAKES if Intent.GAME in said else _COSTS):
            return None
        return Purpose.AGAIN if Intent.AGAIN in intents else Purpose.START
    if Intent.CONFIRM in intents and agrees(state, near):
        return Purpose.CONFIRM
    is_vague = intents <= (
        {Intent.CONFIRM} if page.all(Kind.FIELD) else {Intent.CONFIRM, Intent.SUBMIT}
    )
    if not (is_vague and _may_try(state, control, said)):
        return None
    return Purpose.HINTED if intents or hints_of(control.label) else Purpose.UNKNOWN


def agrees(state: State, texts: list[str]) -> bool:
    """Whether OK may be said to a text, as it is about the game and agrees to nothing else."""
    said, is_long = said_in_any(texts), len(" ".join(texts).split()) >= _WORDS_OF_HELP
    if Intent.AFRESH in said and not is_long:
        has_finished = isinstance(state.phase, Entering) and state.phase.finished
        is_own = has_finished and Intent.THIS_GAME in said and Intent.TALLY not in said
        return not state.game and not said & (HARMS - {Intent.DELETE} if is_own else HARMS)
    return bool(said & _OF_THE_GAME) and not said & (
        _BINDING if is_long and Intent.GAME in said else HARMS
    )


def _may_try(state: State, control: Element, said: frozenset[Intent]) -> bool:
    """Whether a label that is not understood may be tried, to get into a game."""
    page, site = state.page, state.site
    is_on_path = site.powers.is_own and f"click {control.label}" in site.path
    if state.game or page.open_boards or not (site.powers.may_explore or is_on_path):
        return False
    is_short = (
        len(control.label.split()) <= (3 if control.kind == Kind.BUTTON else 1) * _WORDS_OF_A_LABEL
    )
    risks = _BINDING | {Intent.SIGN_IN} if Intent.GAME in said else _FORMS | _COSTS
    return is_short and not (said & risks or asks_for_login(page) or is_under_way(state))


def asks_for_code(page: Page) -> bool:
    """Whether a page's only row of boxes is for a code or a number, and not for a word."""
    rows = [] if page.boards else page.empty_rows
    near = (said_in_any(page.texts_near(tile)) for row in rows for tile in (row[0], row[-1]))
    return any(
        said & {Intent.SIGN_IN, Intent.BUY, Intent.PRICE} and Intent.GAME not in said
        for said in near
    )


def asks_for_login(page: Page) -> bool:
    """Whether a page has a field for a password or a code, or a CAPTCHA."""
    fields = page.clear(Kind.FIELD)
    if any(field.purpose in ("password", "one-time-code") for field in fields) or asks_for_code(
        page
    ):
        return True
    return any(Intent.SIGN_IN in said_in_any([f.name, *page.texts_near(f)]) for f in fields)


def _captions(page: Page, field: Element) -> list[str]:
    """What is written on and round a field, with the labels of the buttons beside it."""
    near = field.box.grown(_CAPTION_PX)
    level = near._replace(y=field.box.y, height=field.box.height)
    lines = (each.text for each in page.clear(Kind.LINE) if each.box.overlap(near))
    buttons = (each.text for each in page.clear(Kind.BUTTON) if each.box.overlap(level))
    return [field.name, field.text, *lines, *buttons]


def is_for_guesses(page: Page, field: Element) -> bool:
    """Whether a field's caption or its length says that it is a game's."""
    captions = said_in_any(_captions(page, field))
    return field.most_letters in LENGTHS or bool(captions & {Intent.GUESS, Intent.GAME})


def may_type_in(state: State, field: Element) -> bool:
    """Whether a field may be a game's, so that a letter may be tried in it."""
    page = state.page
    if field.purpose not in _WORD_PURPOSES or field.is_disabled or not has_sign(state):
        return False
    if field.box.height > _TALLEST_FIELD_PX or asks_for_login(page):
        return False
    captions = [text for text in _captions(page, field) if Intent.SUBMIT not in acts_of(text)]
    if said_in(field.name) & (_FORMS | {Intent.PLAYER}):
        return False
    if said_in(field.name) & {Intent.GUESS, Intent.GAME}:
        return True
    if said_in_any(captions) & (_FORMS | {Intent.PLAYER}):
        return False
    is_alone = len(page.clear(Kind.FIELD)) == 1 and not page.is_dimmed
    return is_for_guesses(page, field) or is_alone


def may_give_name(state: State, field: Element) -> bool:
    """Whether a made-up name may go into a field: before any game, so that no score is posted."""
    page = state.page
    is_after_game = (
        isinstance(state.phase, Entering) and state.phase.finished and not state.has_reloaded
    )
    if (
        state.game
        or is_after_game
        or field.is_disabled
        or said_on(page) & {Intent.WON, Intent.LOST}
    ):
        return False
    said = said_in_any(_captions(page, field))
    is_plain = field.purpose in ("", "name", "nickname", "given-name", "username")
    is_wanted = Intent.PLAYER in said or not (
        page.open_boards or said & {Intent.GUESS, Intent.GAME}
    )
    return (
        is_plain and is_wanted and has_sign(state) and not (said & _FORMS or asks_for_login(page))
    )
