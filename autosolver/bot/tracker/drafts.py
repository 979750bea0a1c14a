"""Seeing the letters of a word arrive, and which of them were lost."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from autosolver.bot.actions import Aim, Click, Transition
from autosolver.bot.game import Game, Layout, Verdict
from autosolver.bot.inputs import Keys
from autosolver.bot.state import Awaiting, Draft, Miss, State, Typing
from autosolver.bot.tracker.layouts import playable_lengths
from autosolver.bot.tracker.rows import rows_spelling
from autosolver.game.marks import BLANK, Word
from autosolver.vision.live.elements import Element, Kind, bare
from autosolver.vision.live.page import Page
from autosolver.vision.live.rows import Tiles

_MISSES_OF_A_LIMIT, _MISSES_OF_AN_ASSUMED_LENGTH, _MISSES_OF_A_BARRED_LETTER = 4, 2, 2
"""How often a word must be lost in the same way before that is the site's rule, and not chance."""
_LIKE_TEXT_RATIO = 0.75
"""The least likeness between a word and a text from pixels that is taken to be that word."""


def track_draft(state: State, transition: Transition) -> State:
    """The state with the letters that an action has sent or erased, and those that now show."""
    action, draft = transition.action, state.draft
    is_keyed = action.aim in (Aim.TYPE, Aim.TEST)
    if action.aim == Aim.TYPE and len(action.word) != state.layout.length:
        state = with_length(state, len(action.word))
    if action.aim == Aim.ERASE or (is_keyed and not (draft.is_shown and draft.word == action.word)):
        empty = transition.before.read_by(state.site.by_pixels)
        state = _given_up(state, empty)
        draft = Draft(action.word, action.reason, empty) if is_keyed else Draft()
    assert isinstance(state.phase, Typing | Awaiting)
    game = state.playing
    if is_keyed:
        draft = replace(draft, keys=draft.keys + len(action.keys), is_shown=False)
        if action.aim == Aim.TYPE and game.start_s is None:
            game = replace(game, start_s=transition.start_s)
    if not (draft.keys and draft.empty) or action.aim == Aim.SUBMIT:
        return replace(state, game=game, phase=replace(state.phase, draft=draft))
    was_shown, draft = draft.is_shown, _seen(state, draft, draft.empty)
    state = replace(state, game=game, phase=replace(state.phase, draft=draft))
    return _arrived(state) if draft.is_shown and not was_shown and state.tried else state


def sent_part(draft: Draft, layout: Layout) -> str:
    """What the row should show of a word by now, with what the site gives."""
    places = layout.keyed(draft.word)
    return draft.word if draft.keys >= len(places) else draft.word[: places[draft.keys - 1] + 1]


def _seen(state: State, draft: Draft, empty: Page) -> Draft:
    """The draft with what the page now shows of it. `empty` is the page before its first key."""
    game, page = state.playing, state.page
    part, gained = sent_part(draft, game.layout), _gained(game.layout, empty, page)
    if game.layout.text:
        rows, is_shown = {}, holds_word(game.layout, page, part)
    else:
        rows = _draft_rows(state, part, empty)
        is_test = len(draft.word) < game.layout.length
        is_shown = bool(rows) and (bool(gained) or not is_test)
    is_typed_over = game.layout.lead and not game.layout.skips_given  # a key may have left no sign
    to_erase = draft.keys if is_shown or gained or draft.to_erase or is_typed_over else 0
    return replace(draft, rows=rows, is_shown=is_shown, to_erase=to_erase)


def entry_of(layout: Layout, page: Page) -> Element | None:
    """The field or line in which letters show as text, where it is now."""
    assert layout.text
    if layout.text.kind == Kind.FIELD:
        return page.find(layout.text)
    box = layout.text.box
    level = box._replace(x=0, width=page.frame.shape[1])
    near = (e for e in page.clear(Kind.LINE, Kind.TILE) if e.text and e.box.overlap(level))
    return min(near, key=lambda each: abs(each.box.middle_x - box.middle_x), default=None)


def holds_word(layout: Layout, page: Page, letters: str) -> bool:
    """Whether the field or line in which letters show holds just these."""
    if not (entry := entry_of(layout, page)):
        return False
    text, wanted = bare(entry.text).replace(" ", "").strip("_|"), bare(letters).rstrip(BLANK)
    if entry.confidence < 1:
        return (
            len(text) == len(wanted)
            and SequenceMatcher(None, text, wanted).ratio() >= _LIKE_TEXT_RATIO
        )
    return text == wanted if entry.kind == Kind.FIELD else text.endswith(wanted)


def _gained(layout: Layout, empty: Page, page: Page) -> Counter[str]:
    """The letters that have come since a word was begun."""
    if layout.text:
        old, new = (entry.text if (entry := entry_of(layout, p)) else "" for p in (empty, page))
        return Counter(bare(new) if new != old else "")
    return Counter(map(bare, (page.letters - empty.letters).elements()))


def _draft_rows(state: State, part: str, empty: Page) -> dict[int, Tiles]:
    """The tiles that spell the start of a word, on each board where some do."""
    game, page, layout = state.playing, state.page, state.layout
    played = (
        each.word
        for each in game.attempts
        if each.verdict != Verdict.REFUSED and bare(each.word) != bare(part)
    )
    taken = {tile for word in played for row in rows_spelling(word, page, layout) for tile in row}
    old = {row[0].box for row in rows_spelling(part, empty, layout)}
    starts = [board.rows[0][0] for board in layout.boards]
    keys = state.keys.on_screen.values()
    taken |= {tile for key in keys for tile in page.all(Kind.TILE) if tile.box == key.box}
    rows: dict[int, Tiles] = {}
    for row in rows_spelling(part, page, layout):
        is_new = row[0].box not in old or any(row[0].box._replace(y=s.y).is_at(s) for s in starts)
        if is_new and row[0] not in taken and not any(tile.is_covered for tile in row):
            rows.setdefault(layout.board_of(row[0].box), row)
    return rows


def _arrived(state: State) -> State:
    """The state when all the letters that were sent have just shown."""
    site, draft, action = state.site, state.draft, state.tried[-1].action
    pace, keys = site.pace.echoed(max(state.changed_s - state.acted_s, 0)), site.input
    if sent_part(draft, state.layout) == draft.word and action.aim == Aim.TYPE:
        pace = pace.typed(way_to_type(state), arrived=True)
    if isinstance(action, Click) and action.keys:
        keys = keys.clicking(action.keys)
    return replace(state, site=replace(site, pace=pace, input=keys), clear=draft.empty)


def way_to_type(state: State) -> int:
    """How slowly to type now, as an index into `GAPS_S`."""
    silences = sum(not miss.shown for miss in state.misses)
    losses = len(state.misses) - silences
    if silences > 1:  # one may be the end of a reveal
        losses += 1
    return state.pace.way_to_type(state.site.powers.is_shared, losses)


def _given_up(state: State, page: Page) -> State:
    """The state when a word is erased or begun again. If it did not show, it is a miss."""
    game, phase, draft = state.playing, state.phase, state.draft
    is_lost = len(draft.word) == game.layout.length and draft.keys and not draft.is_shown
    if not (is_lost and draft.empty and isinstance(phase, Typing)):
        return state
    miss = _miss(game.layout, draft, _gained(game.layout, draft.empty, page))
    pace = state.pace
    if miss.shown:
        pace = pace.typed(way_to_type(state), arrived=False)
    elif not (state.is_covered or state.moves):
        pace = pace.unheard()
    phase = replace(phase, misses=(*phase.misses, miss))
    return _with_limits(replace(state.with_pace(pace), phase=phase), draft.word)


def _miss(layout: Layout, draft: Draft, gained: Counter[str]) -> Miss:
    """Which of a draft's letters were lost, given those that the page has gained."""
    sent = [draft.word[at] for at in layout.keyed(draft.word)[: draft.keys]]
    copies = max(gained[letter] // count for letter, count in Counter(map(bare, sent)).items())
    boards = max(min(copies, len(layout.boards)), 1)  # those that are solved show no letters
    unclaimed, lost = gained.copy(), ""
    for letter in sent:
        unclaimed[bare(letter)] -= boards
        if unclaimed[bare(letter)] < 0 and letter not in layout.lead:
            lost += letter
    return Miss(lost, len(sent) - len(lost) if gained else 0)


def _with_limits(state: State, word: str) -> State:
    """The state with what repeated misses show: a shorter row, or letters that are not taken."""
    game, misses = state.playing, [miss for miss in state.misses if miss.shown]
    needed = _MISSES_OF_AN_ASSUMED_LENGTH if game.layout.is_assumed else _MISSES_OF_A_LIMIT
    if len(misses) >= needed and not game.scored:
        stop = misses[-1].shown
        is_limit = all(m.shown == stop and word[stop:].startswith(m.lost) for m in misses[-needed:])
        if is_limit and stop in playable_lengths(state):
            return replace(with_length(state, stop, is_assumed=False), phase=Typing())
    lost = _always_lost(telling(state.misses, state.keys, word), _MISSES_OF_A_BARRED_LETTER)
    if lost and not game.bars_absent and lost <= {*"".join(each.word for each in game.scored)}:
        return replace(state, game=replace(game, bars_absent=True), phase=Typing())
    if lost := _always_lost(misses, _MISSES_OF_A_LIMIT):
        untypable = game.untypable + "".join(sorted(lost))
        return replace(state, game=replace(game, untypable=untypable), phase=Typing())
    return state


def telling(misses: Sequence[Miss], keys: Keys, word: Word) -> list[Miss]:
    """The misses that tell which of a word's letters are lost.

    One that showed nothing counts only if the word has clicks, as it is then never sent whole.
    """
    return [miss for miss in misses if miss.shown or any(map(keys.is_clicked, word))]


def _always_lost(misses: list[Miss], count: int) -> set[str]:
    """The letters that each of the latest `count` misses lost, if there have been so many."""
    losses = [set(miss.lost) for miss in misses[-count:]]
    return set.intersection(*losses) if len(losses) == count else set()


def with_length(state: State, length: int, is_assumed: bool = True) -> State:
    """The state in a game whose words have another length than was thought."""
    old = state.layout
    game = Game(
        replace(old, length=length, is_assumed=is_assumed, boards=() if old.text else old.boards),
        state.playing.first,
        start_s=state.playing.start_s,
        lengths_tried=(*state.playing.lengths_tried, old.length),
    )
    return replace(state, game=game)
