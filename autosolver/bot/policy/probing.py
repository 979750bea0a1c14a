"""Probing: typing a letter to see where it shows, and erasing it."""

from collections.abc import Iterator
from itertools import islice
from string import digits

from msgspec.structs import replace

from autosolver.bot.actions import Action, Aim, Click, Target, Watch, ZoomOut
from autosolver.bot.inputs import BACKSPACE, Keys, TileFields, click_key, fill, slowed
from autosolver.bot.pace import ECHO_MARGIN, ERASING_GAPS_S
from autosolver.bot.policy.gate import meaning
from autosolver.bot.policy.signs import said_on
from autosolver.bot.policy.waits import until
from autosolver.bot.state import Probe, State
from autosolver.bot.tracker.probes import ERASURES_OF_A_GIVEN, keys_for
from autosolver.game.words.lexicon import MAX_LENGTH
from autosolver.vision.geometry import Box
from autosolver.vision.live.elements import Element, Kind
from autosolver.vision.live.keyboard import find_keys
from autosolver.vision.live.page import Page
from autosolver.vision.live.rows import LEAST_LETTERS
from autosolver.vision.text.intents import Intent

_PROBE_LETTERS = "kzmжкλξשצكع257"
"""The best letters to probe with: wide, unlike any outline, and on every keyboard."""
_INITIALS = "scспσπמשامㅇㄱ12"
"""The best letters to probe with where none can be erased, as many words begin with them."""
_MOST_ZOOMS, _MOST_ZOOMS_FOR_BOARDS = 5, 7
_MOST_TRIED_KEYS, _TRIES_TO_COUNT = 4, 2
_QUIET_S = 0.1
_ZOOMED = Watch(for_s=1.0, quiet_s=0.3, most_s=2.0, every_s=0.03)


def probe_letters(state: State) -> list[str]:
    """Letters that the site should take, best first: those on its keys, or else the alphabet's."""
    known = state.keys.on_screen or find_keys(state.page.all(Kind.TILE))
    keys = [key for key in known if len(key) == 1]
    letters = [key for key in keys if key.isalpha()] or [key for key in keys if key.isdigit()]
    is_numeric = not letters and state.site.clues.is_open and Intent.DIGITS in said_on(state.page)
    letters = letters or [*(digits if is_numeric else state.site.source.alphabet)]
    best = _INITIALS if state.site.keeps_letters else _PROBE_LETTERS
    return sorted(letters, key=lambda letter: (best + letter).index(letter))


def first_letter(state: State, keys: Keys, letter: str = "") -> Action:
    """The start of a probe. Two letters take turns, as one may be the letter that is given."""
    letter = letter or probe_letters(state)[state.count(Aim.FIND) % 2]
    watch = Watch(for_s=state.pace.echo_limit_s)
    action = keys.type(state.page, [letter])
    return replace(action, aim=Aim.FIND, reason="to see where a letter shows", watch=watch)


def go_on(state: State, probe: Probe) -> Action | None:
    """The next step of a probe. None once it is plain that its letter will not come, or not go."""
    if state.is_covered and not probe.empty.is_dimmed:
        return None
    first_wait_s = 0 if probe.shown else probe.first.watch.for_s
    limit_s = max(state.pace.echo_limit_s, ECHO_MARGIN * probe.echo_s, first_wait_s)
    is_due = probe.erasures or probe.shown < probe.sent
    if is_due and (wait := until(state, state.acted_s + limit_s, "for the letter to come or go")):
        return wait
    is_lone = probe.rows and (probe.sent > 1 or len(probe.rows[0]) < LEAST_LETTERS)
    may_grow = probe.sent < min(probe.shown + _TRIES_TO_COUNT, MAX_LENGTH + 2)
    if is_lone and may_grow and not probe.erasures:
        return replace(probe.first, aim=Aim.MEASURE, reason="to count the letters", recovery="")
    if not probe.shown and (probe.erasures or isinstance(probe.first, Click)):
        return None
    if not (eraser := next(islice(_erasers(state, probe), probe.erasures, None), None)):
        return None
    watch = Watch(for_s=limit_s if probe.shown else 0.0)
    if len(eraser.keys) > 1:
        watch = Watch(limit_s, _QUIET_S, limit_s)
    return replace(eraser, aim=Aim.ERASE, reason="to see the letter go", watch=watch)


def _erasers(state: State, probe: Probe) -> Iterator[Action]:
    """The ways to erase a probe, likeliest first. Letters before it go too, unless given."""
    keys, echo, count = keys_for(probe), next(iter(probe.echoes), None), probe.sent
    if echo and echo.kind == Kind.FIELD:
        count = len(echo.text)
    elif echo:
        count += probe.letters_before(probe.empty)
    erase = keys.erase(state.page, count)
    pressed = [slowed(erase, gap_s) for gap_s in ERASING_GAPS_S[::2]]
    if echo and isinstance(keys, TileFields):
        pressed.insert(1, fill(echo, Target.TILE))
    is_clicked = isinstance(probe.first, Click)
    if not is_clicked:
        yield from pressed
    for key in other_keys(state.page, Intent.ERASE):
        tries = ERASURES_OF_A_GIVEN if count > probe.sent else 1
        yield from [click_key(key, [BACKSPACE] * count)] * tries
    if is_clicked:
        yield from pressed


def other_keys(page: Page, job: Intent) -> list[Element]:
    """The controls that may erase or submit: those that say so, then a keyboard's odd keys."""
    letters = [key.box for key in find_keys(page.all(Kind.TILE)).values()]
    keyboard = Box.around(letters).grown(letters[0].height * 3 // 2) if letters else Box(0, 0, 0, 0)
    controls = [
        each
        for each in page.clear(Kind.BUTTON, Kind.LINE, Kind.TILE)
        if (each.text or each.kind != Kind.TILE)
        and not (len(each.text) == 1 and each.text.isalnum())
        if not (each.leaves or any(key.holds(each.box) for key in letters))
    ]
    among = [each for each in controls if keyboard.overlap(each.box) > each.box.area / 2]
    said = [each for each in (*among, *controls) if job in meaning(page, each)]
    odd = [
        each
        for each in among
        if meaning(page, each) <= {Intent.CLOSE, Intent.DELETE} and len(each.label.split()) < 2
    ]
    odd.sort(key=lambda key: (-key.box.right if job == Intent.ERASE else 0, -key.box.width))
    by_place = {each.box: each for each in (*said, *odd)}
    return [*by_place.values()][:_MOST_TRIED_KEYS]


def fit(state: State) -> Action | None:
    """A zoom out, before the first guess, while a board may go on out of sight."""
    layout = state.layout
    is_uneven = len({len(board.rows) for board in layout.boards}) > 1
    most = _MOST_ZOOMS_FOR_BOARDS if layout.lacks_boards or is_uneven else _MOST_ZOOMS
    if state.playing.attempts or state.site.zooms >= most:
        return None
    is_short = layout.is_cut or layout.lacks_boards or is_uneven
    return zoom_out("a board may go on out of sight") if is_short else None


def zoom_out(reason: str) -> ZoomOut:
    return ZoomOut(reason=reason, watch=_ZOOMED)
