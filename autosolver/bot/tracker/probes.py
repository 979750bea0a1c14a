"""Following a probe: the board is where a letter comes and goes at the bot's bidding."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import fields, replace

from autosolver.bot.actions import Aim, Click, Transition, Wait
from autosolver.bot.inputs import (
    BACKSPACE,
    Keys,
    OnScreenKeys,
    TextBox,
    TileFields,
    clicked_element,
)
from autosolver.bot.state import Entering, Probe, State, Typing
from autosolver.bot.tracker.layouts import game_of, playable_lengths
from autosolver.game.words.scripts import on_tiles, script_of
from autosolver.vision.geometry import Box
from autosolver.vision.live.elements import Element, Kind, bare
from autosolver.vision.live.keyboard import find_keys
from autosolver.vision.live.page import Page
from autosolver.vision.live.rows import LEAST_LETTERS

LATIN_KEYS = "qwertyuiopasdfghjklzxcvbnm[];',.`"
"""The keys that a site may map to the letters of another script."""
ERASURES_OF_A_GIVEN = 3
"""How many erasures a letter before the echo must survive to count as the site's own."""
_DRAWN_S = 0.15
"""How long the tree has to show a letter before it is sought in the pixels."""
_LONGEST_ENTRY = 40
"""The most characters in a line that shows the typed word. A longer one is a message."""


def track_probe(state: State, phase: Entering, transition: Transition) -> State:
    """The state after an action in the search for a game, which a probe may now have found."""
    action, probe = transition.action, phase.probe
    if action.aim == Aim.FIND or (action.aim == Aim.MEASURE and not probe):
        probe = Probe(transition.before.read_by(state.site.by_pixels), action)
    elif probe and action.aim == Aim.MEASURE:
        probe = replace(probe, sent=probe.sent + 1)
    elif probe and action.aim == Aim.ERASE:
        probe = replace(probe, erasures=probe.erasures + 1)
    elif action.recovery or not isinstance(action, Wait):
        probe = None

    if probe and not probe.erasures and probe.shown < probe.sent:
        state, probe = _with_echoes(state, probe)
        if state.site.keeps_letters and probe.is_in_row and not probe.letters_before(probe.empty):
            return _found(state, replace(phase, probe=None), probe)
    elif probe and probe.erasures and not probe.echoes:
        probe = None
    elif probe and probe.erasures and _is_erased(probe, state.page):
        return _found(state, replace(phase, probe=None), probe)
    return replace(state, phase=replace(phase, probe=probe))


def _with_echoes(state: State, probe: Probe) -> tuple[State, Probe]:
    """The probe with what its letters have become: by the tree if that tells, else by pixels."""
    letter = probe.first.keys[0]
    is_drawn = state.site.by_pixels or state.now_s - state.acted_s >= _DRAWN_S
    for by_pixels in (False, True) if state.page.tree and is_drawn else (False,):
        empty, page = probe.empty.read_by(by_pixels), state.page.read_by(by_pixels)
        if page is empty:
            break
        tiles = list(_new_tiles(empty, page, letter))
        rows = tuple(row for row in page.rows if any(tile in row for tile in tiles))
        is_in_row = any(len(row) >= LEAST_LETTERS for row in rows)
        texts = [] if is_in_row else list(_new_texts(empty, page, letter * probe.sent))[:1]
        if any(text.kind == Kind.FIELD for text in texts):  # pixels show its letter as a tile too
            tiles, rows = [], ()
        echoes = tiles or texts
        if echoes:
            is_first = not (probe.echoes and tiles)
            shown = probe.sent if is_first else len(tiles) // len(probe.echoes)
            echo_s = probe.echo_s or state.now_s - state.acted_s
            echoes = echoes if is_first else list(probe.echoes)
            probe = replace(
                probe, empty=empty, echoes=(*echoes,), rows=rows, shown=shown, echo_s=echo_s
            )
            site = replace(state.site, by_pixels=by_pixels)
            last = state.moves[-1:]  # it has let the letter in
            tried = tuple(t._replace(had_effect=True) if t in last else t for t in state.tried)
            return replace(state, page=page, site=site, tried=tried), probe
        if page.letters != empty.letters:
            break  # the tree does show letters, though they are covered
    return state, probe


def _new_tiles(empty: Page, page: Page, letter: str) -> Iterator[Element]:
    """The tiles that have come to hold a letter, or the one that the site maps its key to."""
    if page.letters == empty.letters:
        return
    old, new = map(_off_the_keys, (empty, page))  # some keys come and go as they may be used
    gained = Counter(tile.text for tile in new) - Counter(tile.text for tile in old)
    for tile in new:
        if tile.text in gained and not (tile.is_covered or _holds(empty, tile.box, tile.text)):
            is_foreign = tile.text.isalpha() and script_of(tile.text[0]) != script_of(letter)
            is_mapped = is_foreign and tile.confidence == 1 and letter in LATIN_KEYS
            if (tile.may_hold(letter) and not tile.is_damaged) or (is_mapped and len(gained) == 1):
                yield tile


def _off_the_keys(page: Page) -> list[Element]:
    """The lettered tiles that are not on a keyboard."""
    keys = {key.box for key in find_keys(page.all(Kind.TILE)).values()}
    return [tile for tile in page.all(Kind.TILE) if tile.text and tile.box not in keys]


def _holds(page: Page, box: Box, text: str) -> bool:
    return any(tile.text == text and tile.box.holds(box) for tile in page.all(Kind.TILE))


def _new_texts(empty: Page, page: Page, letters: str) -> Iterator[Element]:
    """The fields, and then the short lines, that have come to hold some letters."""
    for kind in (Kind.FIELD, Kind.LINE):
        for each in page.clear(kind):
            old = "".join(e.text for e in empty.all(kind) if e.box.overlap(each.box))
            rest = bare(each.text).replace(letters, "")
            is_only_change = kind == Kind.FIELD or set(filter(str.isalpha, rest)) <= set(bare(old))
            has_more = bare(each.text).count(letters) > bare(old).count(letters)
            if has_more and is_only_change and len(each.text) <= _LONGEST_ENTRY:
                yield each


def _is_erased(probe: Probe, page: Page) -> bool:
    """Whether every echo has gone from a page that is still the same one."""
    if page.is_dimmed_since(probe.empty):
        return False
    echo = probe.echoes[0]
    if echo.kind != Kind.TILE:
        return not any(_new_texts(probe.empty, page, probe.first.keys[0]))
    may_be_left_over = probe.erasures < ERASURES_OF_A_GIVEN and probe.letters_before(page)
    return not (may_be_left_over or any(_holds(page, each.box, each.text) for each in probe.echoes))


def _found(state: State, phase: Entering, probe: Probe) -> State:
    """The state once a letter has come and gone: in a game, unless there are keys left to learn."""
    if not (game := game_of(state, probe)):
        return replace(state, phase=phase)
    if game.layout.length not in playable_lengths(state):
        return replace(state, phase=replace(phase, odd_length=game.layout.length))
    played = [board.box for board in game.layout.boards]
    tiles = [t for t in state.page.all(Kind.TILE) if not any(map(t.box.overlap, played))]
    keys = _input(state, probe, find_keys(tiles))
    site = replace(state.site, input=keys, pace=state.pace.echoed(probe.echo_s))
    if keys_to_learn(replace(state, site=site)):
        return replace(state, site=site, phase=phase)
    if game.layout.rows and not game.layout.text:
        site = replace(site, is_word_game=True)
    return replace(state, site=site, game=game, phase=Typing(), clear=state.page)


def keys_for(probe: Probe) -> Keys:
    """The way in which pressed keys reach the place where a probe's letter has shown."""
    echo = next(iter(probe.echoes), None)
    boxes = (echo, probe.empty.focused_field) if echo else ()  # tiles may repeat a text box
    if box := next((e for e in boxes if e and e.kind == Kind.FIELD and not e.is_covered), None):
        return TextBox(box=box)
    focused = (tile for tile in probe.empty.all(Kind.TILE) if tile.has_focus)
    return TileFields() if echo and any(tile.box.holds(echo.box) for tile in focused) else Keys()


def _input(state: State, probe: Probe, on_screen: dict[str, Element]) -> Keys:
    """The way of input that a probe has shown, with what was known of the same way before."""
    echo, letter, known = probe.echoes[0], probe.first.keys[0], state.keys
    keys = OnScreenKeys() if isinstance(probe.first, Click) else keys_for(probe)
    if type(known) is type(keys):
        keys = replace(keys, **{each.name: getattr(known, each.name) for each in fields(Keys)})
    last = state.last(Aim.ERASE)
    if last and (eraser := clicked_element(last.action, probe.empty)):
        on_screen[BACKSPACE] = eraser
    is_mapped = echo.kind == Kind.TILE and not echo.may_hold(letter)
    mapped = {on_tiles(echo.text): letter} if is_mapped else {}
    taken = letter if echo.kind == Kind.TILE and not is_mapped else ""
    on_screen, mapped = {**keys.on_screen, **on_screen}, {**keys.mapped, **mapped}
    return replace(keys, on_screen=on_screen, mapped=mapped, taken=taken)


def keys_to_learn(state: State) -> list[str]:
    """The Latin keys that have not been tried yet, on a site that maps them to another script."""
    keys = state.keys
    if not keys.mapped or keys.is_proven:
        return []
    tried = {key for each in state.tried if each.action.aim == Aim.FIND for key in each.action.keys}
    rest = [key for key in LATIN_KEYS if key not in tried]
    last = state.last(Aim.FIND)
    has_shown = last and last.action.keys[0] in keys.mapped.values()
    return rest if rest or has_shown else [*keys.mapped.values()][:1]  # end on one that shows
