"""What became of each submitted word. No verdict is final while the evidence can still change."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from autosolver.bot.actions import Aim, Click, Transition
from autosolver.bot.game import Attempt, FollowedRow, FollowedTile, Game, Verdict
from autosolver.bot.inputs import ENTER, Keys, clicked_element
from autosolver.bot.state import Awaiting, Draft, Ended, State, Typing
from autosolver.bot.tracker.drafts import with_length
from autosolver.bot.tracker.evidence import (
    UNFAMILIAR_S,
    is_cleared,
    may_be_refusal,
    scored_by_s,
    verdict_by_tests,
)
from autosolver.bot.tracker.layouts import in_tiles, playable_lengths, with_boards
from autosolver.bot.tracker.messages import REFUSALS, said_by, with_messages, with_texts
from autosolver.bot.tracker.rows import (
    follow,
    is_mostly_there,
    rival_rows,
    rows_spelling,
    shows_rows,
    with_blank,
)
from autosolver.vision.colours.distance import OTHER_COLOUR_DELTA_E, distance, shade_distance
from autosolver.vision.colours.palette import telling_colour
from autosolver.vision.colours.styles import SAME_STYLE_DELTA_E, Style
from autosolver.vision.live.page import Page
from autosolver.vision.live.rows import Tiles, boxes_of
from autosolver.vision.text.intents import ENDINGS, Intent, stated_length

_FOLLOWED_S = {Verdict.SCORED: 4.0, Verdict.REFUSED: 9.0, Verdict.PENDING: math.inf}
"""For how long a row is read once it has begun to change. Later, a site may dim or grey it."""
_REFUSALS_OF_A_LENGTH = 3
"""After how many refusals a length that was only assumed is given up."""


def track_verdicts(state: State, transition: Transition) -> State:
    """The state with every recent word read again, and with any new verdict."""
    if transition.action.aim == Aim.SUBMIT and isinstance(state.phase, Typing):
        before = transition.before.read_by(state.site.by_pixels)
        state = _submitted(state, before, transition.start_s)
    elif state.draft.empty and _has_ended_unseen(state, state.draft.empty):
        state = _submitted(state, state.draft.empty, state.acted_s)
    for at in range(len(state.playing.attempts)):
        if at < len(state.playing.attempts) and state.playing.attempts[at].before:
            state = _read_again(state, at, transition)
    if isinstance(state.phase, Typing) and state.draft.is_shown:
        return _going_on(state)
    return state


def _has_ended_unseen(state: State, empty: Page) -> bool:
    """Whether a word's last letter has submitted it and ended the game before the word was seen."""
    draft = state.draft
    if not isinstance(state.phase, Typing) or state.keys.needs_enter or draft.is_shown:
        return False
    is_sent = draft.keys >= len(state.layout.keyed(draft.word))
    said = said_by(draft.word, state.page.texts_since(empty)) if is_sent else frozenset()
    return bool(said & {*ENDINGS, Intent.AGAIN})


def _submitted(state: State, page: Page, sent_s: float) -> State:
    """The state in which the typed word awaits its verdict. `page` is the one before that."""
    game, draft = state.playing, state.draft
    if len(draft.word) != game.layout.length:
        return state
    spelled = [] if game.layout.text else rows_spelling(draft.word, page, game.layout)
    if spelled and not game.layout.boards:
        found = in_tiles(replace(state, page=page), spelled, spelled[0][0].box).layout
        game = replace(game, layout=replace(found, given=game.layout.given))
    typed = draft.rows or {game.layout.board_of(row[0].box): row for row in spelled}
    rows = {
        board: FollowedRow(boxes_of(row), tuple(FollowedTile(s, s) for s in page.styles(row)))
        for board, row in typed.items()
        if len(row) == len(draft.word)
    }
    game = _with_typed_ink(game, rows.values())
    blank = game.layout.blank
    before = rows_spelling(draft.word, draft.empty, game.layout) if draft.empty else []
    decoys = frozenset(row[0].box for row in before) - {row.boxes[0] for row in rows.values()}
    attempt = Attempt(
        draft.word,
        draft.reason,
        sent_s,
        page,
        rows,
        decoys,
        lang=state.site.source.lang,
        was_coloured=any(
            _is_mixed(row, page, blank) and not _is_mixed(row, draft.empty or game.first, blank)
            for row in typed.values()
        ),
    )
    if state.site.keeps_letters:  # what seemed given was the probe's letter
        game = replace(game, layout=replace(game.layout, given="", skips_given=False))
    return replace(state, game=replace(game, attempts=(*game.attempts, attempt)), phase=Awaiting())


def _with_typed_ink(game: Game, rows: Iterable[FollowedRow]) -> Game:
    """The game whose empty tile has the colour of typed letters, if they all have one."""
    blank, inks = game.layout.blank, [t.typed.ink for row in rows for t in row.tiles if t.typed]
    if not (blank and inks) or any(distance(ink, inks[0]) >= OTHER_COLOUR_DELTA_E for ink in inks):
        return game
    return replace(game, layout=replace(game.layout, blank=blank._replace(ink=inks[0])))


def _read_again(state: State, at: int, transition: Transition) -> State:
    """The state with one attempt's row as it looks now, and with the verdict that this gives."""
    old = state.playing.attempts[at]
    is_passed = at + 1 < len(state.playing.attempts) or (
        state.draft.is_shown and state.draft.keys >= len(old.word)
    )
    is_final = old.is_scored and is_passed and all(tile.is_marked for tile in old.tiles)
    if is_final or state.now_s > (old.first_s or old.sent_s) + _FOLLOWED_S[old.verdict]:
        return _with_attempt(state, at, replace(old, before=None))
    state = with_blank(state, old)
    attempt = follow(old, state)
    if attempt.is_scored:
        return _with_attempt(state, at, with_texts(attempt, transition.news.alerts))
    may_be_scored = attempt.has_marks or old.verdict != Verdict.REFUSED
    if may_be_scored and state.now_s >= scored_by_s(attempt, state):
        if rivals := rival_rows(attempt, state):
            return replace(state, game=with_boards(state, rivals))
        return _scored(state, at, attempt)
    if attempt.verdict == Verdict.REFUSED:
        return _with_attempt(state, at, attempt)
    attempt = with_messages(attempt, state, transition)
    match verdict_by_tests(attempt, state):
        case Verdict.SCORED:
            return _scored(state, at, attempt)
        case Verdict.REFUSED:
            return _refused(state, at, attempt)
    state = _with_attempt(state, at, attempt)
    return _cleared(state) if is_cleared(attempt, state) else state


def _with_attempt(state: State, at: int, attempt: Attempt) -> State:
    """The state with one attempt replaced. A late mark teaches the pace to wait longer."""
    attempts, old = list(state.playing.attempts), state.playing.attempts[at]
    attempts[at], pace = attempt, state.pace
    if old.is_scored and attempt.marked_s > old.marked_s:
        false_end_s = min(attempt.marked_s - old.marked_s, UNFAMILIAR_S)
        pace = pace.outlasted(false_end_s, attempt.marked_s - (old.first_s or old.sent_s))
    return replace(state.with_pace(pace), game=replace(state.playing, attempts=tuple(attempts)))


def _cleared(state: State) -> State:
    return replace(state, phase=Ended("the board was cleared", state.live_phase, is_cleared=True))


def _going_on(state: State) -> State:
    """The state while typed letters show. In the first scored row's place they are a new game's."""
    game = state.playing
    firsts = [(each.word, row) for each in game.scored[:1] for row in each.rows.values()]
    is_over_first = any(
        first.boxes[0].holds(row[0].box) and not is_mostly_there(word, first, state.page)
        for word, first in firsts
        for row in state.draft.rows.values()
    )
    if is_over_first and game.layout.rows and not shows_rows(game, state.page):
        return _cleared(state)
    return replace(state, game=replace(game, goes_on=True))


def _scored(state: State, at: int, attempt: Attempt) -> State:
    """The state once a word is scored, with what that teaches of the site's pace and its Enter."""
    is_late, enter = attempt.verdict == Verdict.REFUSED, state.last(Aim.SUBMIT)
    state = _with_attempt(state, at, replace(attempt, verdict=Verdict.SCORED))
    pace, keys = state.pace, state.keys
    sent_s = attempt.sent_s
    if enter and isinstance(enter.action, Click) and not is_late:
        sent_s = enter.at_s
    if attempt.marked_s > sent_s and not state.moves:
        first_s = max((attempt.first_s or attempt.marked_s) - sent_s, 0)
        pace = pace.revealed(first_s, attempt.marked_s - sent_s, attempt.pause_s)
    keys = keys if is_late else _proven(keys, state, attempt)
    if attempt.was_coloured and not attempt.has_marks:
        keys = replace(keys, needs_enter=False)
    site = replace(state.site, pace=pace, input=keys, is_word_game=True)
    game = replace(state.playing, goes_on=False)
    if is_late:
        return replace(state, site=site, game=game)
    left_over = Draft(to_erase=len(attempt.word) if game.layout.text else 0)
    draft = state.draft if state.draft.keys else left_over
    return replace(state, site=site, game=game, phase=Typing(draft))


def _proven(keys: Keys, state: State, attempt: Attempt) -> Keys:
    """The way of input with the Enter that has just been seen to work."""
    enter = state.last(Aim.SUBMIT)
    if keys.is_proven or not (enter and attempt.before):
        return keys
    key = clicked_element(enter.action, attempt.before)
    if not key:
        return replace(keys, is_proven=True)
    return replace(keys.clicking([ENTER]), is_proven=True, on_screen={**keys.on_screen, ENTER: key})


def _is_mixed(row: Tiles, page: Page, blank: Style | None) -> bool:
    """Whether some tiles have several colours on a page. The first may be given, so is left out."""
    pairs = zip(row[1:], page.styles(row)[1:], strict=True)
    fills = [telling_colour(style, blank) for tile, style in pairs if not tile.has_focus]
    return any(shade_distance(fill, fills[0]) > 2 * SAME_STYLE_DELTA_E for fill in fills)


def _refused(state: State, at: int, attempt: Attempt) -> State:
    """The state once a word is refused, which may also show that its length is wrong."""
    rows = {
        board: row._replace(tiles=tuple(FollowedTile(tile.typed) for tile in row.tiles))
        for board, row in attempt.rows.items()
    }
    state = _with_attempt(state, at, replace(attempt, verdict=Verdict.REFUSED, rows=rows))
    pace, keys = state.pace, state.keys
    pace = replace(pace, is_silent=pace.is_silent or not attempt.is_answered)
    if attempt.said & REFUSALS:
        keys = _proven(keys, state, attempt)
    site, game = replace(state.site, pace=pace, input=keys), replace(state.playing, goes_on=True)
    draft = Draft(to_erase=state.draft.to_erase or len(attempt.word))
    state = replace(state, site=site, game=game, phase=Typing(draft))
    length = _other_length(game, attempt, playable_lengths(state))
    return with_length(state, length) if length else state


def _other_length(game: Game, attempt: Attempt, lengths: Sequence[int]) -> int | None:
    """The length to go on with, if refusals put this one in doubt: as told, or the nearest."""
    layout = game.layout
    if game.scored:
        return None
    told = (stated_length(message) for message in attempt.messages)
    if length := next((each for each in told if each in lengths and each != layout.length), None):
        return length
    is_in_doubt = layout.is_assumed and len(game.attempts) >= _REFUSALS_OF_A_LENGTH
    if not (is_in_doubt or Intent.SHORT in attempt.said):
        return None
    tried = (*game.lengths_tried, layout.length)
    is_unknown_word = Intent.REFUSED in attempt.said and Intent.SHORT not in attempt.said
    if is_unknown_word and len(tried) >= len(lengths) // 2:
        return None
    untried = set(lengths) - set(tried)
    return min(untried, key=lambda each: (abs(each - tried[0]), each < tried[0]), default=None)


def passed_over(state: State) -> State:
    """The state when a further word is typed before the verdict, as it may be in a recording."""
    assert state.playing.pending
    attempt, at = state.playing.pending, len(state.playing.attempts) - 1
    is_scored = attempt.is_in_sight or (attempt.has_marks and not may_be_refusal(attempt, state))
    return (_scored if is_scored else _refused)(state, at, attempt)


def at_the_end(state: State, reason: str) -> State:
    """The state once nothing more will be done. A row that was all but scored counts as that."""
    if isinstance(state.phase, Ended):
        return state
    game = state.game
    if game and (last := game.pending) and last.has_marks and scored_by_s(last, state) < math.inf:
        state = _scored(state, len(game.attempts) - 1, last)
    return replace(state, phase=Ended(reason, state.live_phase))
