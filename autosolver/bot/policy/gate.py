"""The gate: which controls may be pressed and which fields typed in, and when the page may write.

It allows by evidence of harmlessness. The barrier, and the words for harm, are its second line.
"""

import re
from enum import IntEnum, auto

from autosolver.bot.actions import Action, Aim, Back, Click, Reload, Target, Wait
from autosolver.bot.inputs import ENTER, TextBox
from autosolver.bot.policy.signs import (
    has_sign,
    is_evident,
    is_stale,
    is_under_way,
    said_on,
    tells_of_game,
)
from autosolver.bot.state import State
from autosolver.bot.tracker.layouts import ROW_LENGTHS
from autosolver.screen.base import Key, Permit
from autosolver.vision.live.elements import Element, Kind
from autosolver.vision.live.icons import is_circular_arrow, is_cross
from autosolver.vision.live.page import Page
from autosolver.vision.text import engine
from autosolver.vision.text.intents import (
    ENDINGS,
    HARMS,
    Intent,
    acts_of,
    hints_of,
    icon_intents,
    said_in,
    said_in_any,
)
from autosolver.vision.text.spelling import is_label

_STAKES = frozenset({Intent.PRICE, Intent.STAKE})
"""What no text near a start button may speak of, not even a game's instructions."""
_COSTS = _STAKES | {Intent.DELETE, Intent.ADVERT}
"""What no text near a start button may speak of, unless it is a game's instructions."""
_BINDING = _STAKES | {Intent.BUY, Intent.SUBSCRIBE, Intent.CONSENT}
"""What an OK could commit the user to, even under a game's own instructions."""
_FORMS = _BINDING | {Intent.POST, Intent.SIGN_IN, Intent.DELETE}
"""What shows that a field or a list is a form's, and not a game's."""
_DEALS = _STAKES | {Intent.BUY}
"""What holds a page's writes wherever it stands, until the page has shown a game."""
_OF_THE_GAME = frozenset(
    {Intent.GAME, Intent.NAME, *ENDINGS, Intent.REFUSED, Intent.HARD, Intent.SHORT}
)
"""What shows that a text is about the game."""
_WORDS_OF_HELP = 25
"""The fewest words of a text that may be a game's instructions."""
_WORDS_OF_A_BUTTON, _WORDS_OF_A_TEXT = 12, 4
"""The most words of a label that is tried though it is not understood."""
_CAPTION_PX, _TALLEST_FIELD_PX = 60, 110
_WORD_PURPOSES = ("", "number", "tel")
_NAME_PURPOSES = ("", "name", "nickname", "given-name", "username")
_ESCAPE = re.compile(r"\b(esc|escape|[eé]chap)\b", re.IGNORECASE)
GIVE_NAME = "give a name"
"""The start of the name of each move that types a player's name."""


class Purpose(IntEnum):
    """Why a control may be pressed, in the order in which the search prefers them."""

    NAMED = auto()
    DECLINE = auto()
    CLOSE = auto()
    AGAIN = auto()
    START = auto()
    CONFIRM = auto()
    REOPEN = auto()
    """The control opens statistics or help, where a site may offer another game."""
    HINTED = auto()
    """The label has a word for starting or closing, among others that are not understood."""
    UNKNOWN = auto()


def allows(state: State, action: Action) -> bool:
    """Whether an action may be taken now. Clicks pass, as `purpose` has vetted each."""
    if isinstance(action, Back | Reload | Wait) or action.aim == Aim.STEP:
        return True
    if state.news.is_away:
        return False
    return ENTER not in action.keys or _is_focus_harmless(state)


def is_warned_of(page: Page, move: Action) -> bool:
    """Whether the page says that Enter, Escape or a click on its backdrop does harm."""
    if isinstance(move, Click) and move.on == Target.BACKDROP:
        return Intent.CONSENT in said_in_any(texts := _statements(page)) and not _is_help(texts)
    if move.keys == (ENTER,):
        texts = [text for text in _statements(page) if Intent.ENTER_KEY in said_in(text)]
    elif move.keys == (Key.ESCAPE,):
        texts = [text for text in _statements(page) if _ESCAPE.search(text)]
    else:
        return False
    return bool(said_in_any(texts) & (_BINDING | {Intent.GIVE_UP}))


def _statements(page: Page) -> list[str]:
    """The texts in front that are no offers: lines, and buttons that cannot be pressed."""
    shown = page.clear(Kind.LINE, Kind.BUTTON)
    return [each.text for each in shown if each.kind == Kind.LINE or each.is_disabled]


def _is_long(texts: list[str]) -> bool:
    return len(" ".join(texts).split()) >= _WORDS_OF_HELP


def _is_help(texts: list[str]) -> bool:
    """Whether some texts are a game's instructions, in which words such as "delete" are at home."""
    said = said_in_any(texts)
    return Intent.GAME in said or (Intent.NAME in said and _is_long(texts))


def _is_focus_harmless(state: State) -> bool:
    """Whether Enter would reach the game. Where it can, the browser first unfocuses any button."""
    page, keys = state.page, state.keys
    field = page.focused_field
    if field and not (isinstance(keys, TextBox) and page.find(keys.box) == field):
        return False
    return state.site.powers.holds_writes or not page.has_ringed_button


def game_permit(state: State) -> Permit:
    """What the page may do when a word is submitted or a game is started."""
    return Permit.WRITE if is_evident(state) and not _may_be_form(state) else Permit.READ


def _may_be_form(state: State) -> bool:
    """Whether what passes for a game may be an order, a log-in or a comment."""
    page, game, keys = state.page, state.game, state.keys
    if game and game.layout.text and not state.site.is_word_game:
        field = game.layout.text
        said = said_in_any(_captions(page, field, with_buttons=False))
        return not is_for_guesses(page, field) or bool(said & _FORMS - {Intent.DELETE})
    if game:
        is_known = keys.is_proven or tells_of_game(state)
        return not is_known and bool(said_in_any(_statements(page)) & (_DEALS | {Intent.SIGN_IN}))
    risks = _DEALS | {Intent.SIGN_IN} if page.clear(Kind.FIELD) else _DEALS
    return not page.boards and bool(said_in_any(_statements(page)) & risks)


def meaning(page: Page, control: Element) -> frozenset[Intent]:
    """What a control does, by its label, its icon or its shape: acts, or else kinds of harm."""
    told = [acts_of(text) or said_in(text) & HARMS for text in (control.text, control.name)]
    is_worded = control.label == control.text and len(control.text) > 1
    icon = icon_intents(control.icon) if not (told[1] or is_worded) else frozenset()
    path = control.target.partition("//")[2].partition("/")[2]
    intents = told[0] | told[1] | icon | (said_in(path) & HARMS)
    if Intent.DECLINE in told[0]:  # its name or its link may say what is declined
        intents -= {Intent.CONSENT}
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
        is_label(text, name) for text in (control.text, control.name) for name in state.site.clicks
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
        return None if _is_one_of_a_list(page, control) else Purpose.CLOSE
    if Intent.SKIP in intents:
        is_advert = Intent.ADVERT in said
        return Purpose.CLOSE if is_in_front and (is_advert or not is_under_way(state)) else None
    if Intent.REFUSE in intents:
        return Purpose.CLOSE if is_in_front and said & HARMS and Intent.KEEP not in said else None
    if intents & {Intent.START, Intent.AGAIN}:
        is_vague = not control.label or Intent.DELETE in said_in(control.label)  # as "Reset" is
        may_wipe = is_vague and (Intent.TALLY in said or not state.site.powers.may_explore)
        if may_wipe or is_under_way(state) or said & (_STAKES if _is_help(near) else _COSTS):
            return None
        return Purpose.AGAIN if Intent.AGAIN in intents else Purpose.START
    if Intent.CONFIRM in intents and agrees(state, near):
        return Purpose.CONFIRM
    if intents == {Intent.HELP} and is_stale(state) and state.site.powers.may_explore:
        return Purpose.REOPEN if control.kind == Kind.BUTTON and not control.target else None
    vague = {Intent.CONFIRM} if page.all(Kind.FIELD) else {Intent.CONFIRM, Intent.SUBMIT}
    if not (intents <= vague and _may_try(state, control, near)) or (
        intents and _asks_for_score(state)
    ):
        return None
    is_hinted = intents or hints_of(control.label) - {Intent.ERASE}  # as in "Back to the menu"
    return Purpose.HINTED if is_hinted else Purpose.UNKNOWN


def _is_one_of_a_list(page: Page, cross: Element) -> bool:
    """Whether a cross has a twin on its panel, so that it removes an entry and closes nothing."""

    def looks(each: Element) -> object:
        return each.text or (each.name, each.icon), each.box.height, page.panel_of(each.box)

    twins = (each for each in page.clear(Kind.BUTTON) if not each.box.overlap(cross.box))
    return len(cross.text) < 2 and any(
        looks(each) == looks(cross) and Intent.CLOSE in meaning(page, each) for each in twins
    )


def agrees(state: State, texts: list[str]) -> bool:
    """Whether OK may be said to a text, as it is about the game and agrees to nothing else."""
    said, is_long = said_in_any(texts), _is_long(texts)
    if Intent.AFRESH in said and not is_long:
        is_own = state.finished and Intent.THIS_GAME in said and Intent.TALLY not in said
        return not state.game and not said & (HARMS - {Intent.DELETE} if is_own else HARMS)
    risks = _BINDING if is_long and _is_help(texts) else HARMS
    return bool(said & _OF_THE_GAME) and not said & risks


def _may_try(state: State, control: Element, near: list[str]) -> bool:
    """Whether a label that is not understood may be tried, to get into a game."""
    page, site = state.page, state.site
    is_on_path = site.powers.is_own and f"click {control.label}" in site.path
    if state.game or page.open_boards or not (site.powers.may_explore or is_on_path):
        return False
    most_words = _WORDS_OF_A_BUTTON if control.kind == Kind.BUTTON else _WORDS_OF_A_TEXT
    is_short = len(control.label.split()) <= most_words
    risks = _BINDING | {Intent.SIGN_IN} if _is_help(near) else _FORMS | _COSTS
    is_risky = said_in_any(near) & risks or control.purpose == "checkbox"
    is_blind = engine.failure()  # a label that cannot be read may say anything
    return is_short and not (is_risky or is_blind or asks_for_login(page) or is_under_way(state))


def may_probe(state: State) -> bool:
    """Whether letters may be tried on this screen: it is no dialog, old game or form for a code."""
    return not (state.is_covered or is_stale(state) or asks_for_code(state.page))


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
    if asks_for_code(page) or any(f.purpose in ("password", "one-time-code") for f in fields):
        return True
    return any(Intent.SIGN_IN in said_in_any([f.name, *page.texts_near(f)]) for f in fields)


def _captions(page: Page, field: Element, with_buttons: bool = True) -> list[str]:
    """What is written on and round a field, with the labels of the buttons beside it."""
    near = field.box.grown(_CAPTION_PX)
    level = near._replace(y=field.box.y, height=field.box.height)
    lines = (each.text for each in page.clear(Kind.LINE) if is_beside(field, each))
    buttons = (each.text for each in page.clear(Kind.BUTTON) if each.box.overlap(level))
    return [field.name, field.text, *lines, *(buttons if with_buttons else ())]


def is_beside(field: Element, other: Element) -> bool:
    """Whether something stands near enough to a field to be its caption or its button."""
    return bool(other.box.overlap(field.box.grown(_CAPTION_PX)))


def is_for_guesses(page: Page, field: Element) -> bool:
    """Whether a field's caption or its length says that it is a game's."""
    captions = said_in_any(_captions(page, field))
    return field.most_letters in ROW_LENGTHS or bool(captions & {Intent.GUESS, Intent.GAME})


def may_type_in(state: State, field: Element) -> bool:
    """Whether a field may be a game's, so that a letter may be tried in it."""
    page = state.page
    if field.purpose not in _WORD_PURPOSES or field.is_disabled or not has_sign(state):
        return False
    if field.box.height > _TALLEST_FIELD_PX or asks_for_login(page):
        return False
    keys = {Intent.SUBMIT, Intent.ERASE} if is_for_guesses(page, field) else {Intent.SUBMIT}
    captions = [text for text in _captions(page, field) if not keys & acts_of(text)]
    if said_in(field.name) & (_FORMS | {Intent.PLAYER}):
        return False
    if said_in(field.name) & {Intent.GUESS, Intent.GAME}:
        return True
    if said_in_any(captions) & (_FORMS | {Intent.PLAYER}):
        return False
    is_alone = len(page.clear(Kind.FIELD)) == 1 and not page.is_dimmed
    return is_for_guesses(page, field) or is_alone


def may_choose_in(page: Page, choice: Element) -> bool:
    """Whether an option may be picked from a drop-down list."""
    is_named_for_harm = said_in(choice.name) & HARMS - {Intent.SETTING}
    is_a_forms = said_in_any(_captions(page, choice, with_buttons=False)) & _BINDING
    return not (choice.is_disabled or is_named_for_harm or is_a_forms)


def may_give_name(state: State, field: Element) -> bool:
    """Whether a made-up name may go into a field: to begin a game, and never for a score."""
    page = state.page
    if field.is_disabled or _is_too_late_for_a_name(state):
        return False
    said = said_in_any(_captions(page, field))
    is_plain = field.purpose in _NAME_PURPOSES
    may_be_games = page.open_boards or said & {Intent.GUESS, Intent.GAME}
    is_wanted = Intent.PLAYER in said or not may_be_games
    is_a_forms = said & _FORMS or asks_for_login(page)
    return is_plain and is_wanted and has_sign(state) and not is_a_forms


def _is_too_late_for_a_name(state: State) -> bool:
    """Whether a game has been played, unless the site is back where it took a name to begin."""
    is_back = state.has_reloaded and any(name.startswith(GIVE_NAME) for name in state.site.path)
    is_after_game = state.finished and not is_back
    return bool(state.game or is_after_game or said_on(state.page) & ENDINGS)


def _asks_for_score(state: State) -> bool:
    """Whether the page wants a name after a game, so that its OK would post a score."""
    fields = state.page.clear(Kind.FIELD)
    is_asked = any(Intent.PLAYER in said_in_any(_captions(state.page, f)) for f in fields)
    return is_asked and _is_too_late_for_a_name(state)
