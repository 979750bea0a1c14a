"""What became of each submitted word. No verdict is final while the evidence can still change."""

from dataclasses import replace

from autosolver.bot.actions import Aim, Answer, Click, Transition
from autosolver.bot.game import Attempt, Fate, FollowedRow, Game, Trail
from autosolver.bot.state import Draft, State, spot_of
from autosolver.bot.tracker.messages import with_messages
from autosolver.bot.tracker.rows import (
    STEADY_S,
    follow,
    seek,
    shows_rows,
)
from autosolver.vision.boards.tiles import SAME_STYLE, Tile
from autosolver.vision.changes import changed_text
from autosolver.vision.colours.distance import shade_distance
from autosolver.vision.colours.palette import is_filled, is_green, telling_colour
from autosolver.vision.text.intents import Intent

MESSAGE_S = 3.5
"""How long a message may lie over the rows."""
_CONFIRM_S, _UNFAMILIAR_S, _MIXED_S = 0.015, 0.35, 0.25
"""How long a row must keep its colours: known ones, new ones, and some tiles as they were typed."""
_SEARCH_EVERY_S = 0.25
_REREAD_S = 4.0
"""For how long a scored row may still change. Later, a site may dim or grey it."""
_LATE_S = 9.0
"""For how long the row of a word that seemed refused is still looked for."""


def track_fates(state: State, transition: Transition) -> State:
    assert state.game
    game, aim = state.game, transition.action.aim
    if aim == Aim.SUBMIT and not game.pending:
        game = replace(game, attempts=(*game.attempts, _submitted(state, transition)))
    elif aim == Aim.ERASE and game.attempts:
        erasable = sum(trail.is_upright for trail in game.attempts[-1].trails)
        game = _with(game, -1, replace(game.attempts[-1], erasable=erasable))
    state = _with_presence(replace(state, game=game), transition)
    for at, attempt in enumerate(game.attempts):
        if (
            attempt.before
            and attempt.fate != Fate.PENDING
            and state.now_s > attempt.sent_s + _LATE_S
        ):
            state = _judged(state, at, replace(attempt, before=None))
        elif attempt.fate == Fate.REFUSED and attempt.before:
            state = _judged(state, at, _late(attempt, state, transition))
        elif attempt is game.pending or (
            attempt.before and state.now_s < attempt.sent_s + _REREAD_S
        ):
            state = _judged(state, at, _latest(attempt, state, transition))
    assert state.game
    if state.draft.has_landed and state.draft.sent and not state.game.pending:
        return replace(state, game=replace(state.game, goes_on=not state.game.may_be_gone))
    return state


def _submitted(state: State, transition: Transition) -> Attempt:
    draft, page, sent_s = state.draft, transition.before, transition.start_s

    def trail(tile: Tile) -> Trail:
        return Trail(tile, tile, sent_s, kept=tile if state.site.way.needs_enter else None)

    rows = {
        at: FollowedRow(row, tuple(map(trail, page.tiles(row)))) for at, row in draft.rows.items()
    }
    return Attempt(
        draft.word, draft.reason, sent_s, page, rows, empty=draft.empty, lang=state.site.source.lang
    )


def _with(game: Game, at: int, attempt: Attempt) -> Game:
    attempts = list(game.attempts)
    attempts[at] = attempt
    return replace(game, attempts=tuple(attempts))


def _is_tested(state: State) -> bool:
    """Whether letters other than the submitted word's have been taken."""
    assert state.game
    pending, draft = state.game.pending, state.draft
    return draft.has_landed and draft.sent > 0 and not (pending and pending.word == draft.word)


def _with_presence(state: State, transition: Transition) -> State:
    """A message may lie over the rows, but only a new game keeps them away and takes letters."""
    assert state.game
    game = state.game
    if not game.scored or not (
        _is_tested(state) or game.hidden_s or transition.answer == Answer.UNCHANGED
    ):
        return state
    if shows_rows(game, state):
        return replace(state, game=replace(game, hidden_s=None))
    hidden_s = game.hidden_s or state.now_s
    firsts = [row.boxes[0] for row in game.scored[0].rows.values()]
    starts, draft = [row[0] for row in state.draft.rows.values()], state.draft
    is_whole = draft.shown >= draft.sent and not draft.wrong
    is_over_first = is_whole and any(start.is_at(box) for start in starts for box in firsts)
    is_long_gone = game.may_be_gone and state.now_s - hidden_s >= MESSAGE_S
    is_cleared = _is_tested(state) and (is_over_first or is_long_gone)
    return replace(state, game=replace(game, hidden_s=hidden_s, is_cleared=is_cleared))


def _latest(attempt: Attempt, state: State, transition: Transition) -> Attempt:
    """A recent word is read again in every frame, whatever has been concluded of it."""
    assert state.game and attempt.before
    before, page = attempt.before, state.page
    attempt = follow(attempt, state)
    if _is_erased(attempt, state):
        return replace(attempt, fate=Fate.REFUSED)
    if attempt.is_scored:
        return attempt
    if not attempt.is_stirred and transition.has_changed:
        attempt = replace(attempt, is_stirred=bool(changed_text(before.frame, page.frame)))
    if attempt.is_stirred and not attempt.is_upright and _is_time_to_seek(attempt, state):
        attempt = follow(seek(attempt, state), state)
    if state.now_s >= scored_by_s(attempt, state):
        return replace(attempt, fate=Fate.SCORED)
    attempt = with_messages(attempt, state, is_read(attempt, state))
    if not _is_tested(state):
        return attempt
    return replace(attempt, fate=_by_test(attempt, state), was_followed=True)


def _is_time_to_seek(attempt: Attempt, state: State) -> bool:
    """Not while the row is flipping in its place, and not twice on one frame."""
    is_still = state.now_s - attempt.changed_s >= STEADY_S or not attempt.rows
    is_new = state.changed_s > attempt.searched_s
    is_due = state.now_s - attempt.searched_s >= _SEARCH_EVERY_S or state.now_s > state.changed_s
    return is_still and is_new and is_due and not state.veil


def scored_by_s(attempt: Attempt, state: State) -> float:
    """When the row counts as scored if it stays so: the sooner, the more finished it looks."""
    trails, pace = attempt.trails, state.site.pace
    is_familiar = all(trail.is_familiar for trail in trails if trail.is_marked)
    if not is_familiar and may_be_refusal(attempt, state) and not _is_unerasable(attempt, state):
        return float("inf")
    if trails and all(trail.is_marked for trail in trails):
        hold_s = _CONFIRM_S + 1.2 * pace.false_end_s if is_familiar else _UNFAMILIAR_S
        return attempt.marked_s + min(hold_s, _UNFAMILIAR_S)
    if not is_read(attempt, state):
        return float("inf")
    if any(trail.is_marked for trail in trails):
        plain_s = (trail.since_s for trail in trails if not trail.is_marked)
        return max(attempt.marked_s, *plain_s) + _MIXED_S + 2 * pace.pause_s
    if attempt.is_typed_in_tiles:
        return float("inf")
    return attempt.changed_s + max(pace.reaction_limit_s, 2 * pace.reveal_s)


def is_read(attempt: Attempt, state: State) -> bool:
    """Whether every tile is in sight, and has a mark or stands still without one."""
    return (
        attempt.is_upright
        and not state.veil
        and all(t.is_marked or t.kept is t.now for t in attempt.trails)
    )


def may_be_refusal(attempt: Attempt, state: State) -> bool:
    """Whether the word is all in one colour where it was typed, as some sites show a refusal.

    None does that in green, and some let Backspace erase a winning row. Where only the letters
    are coloured, a thin one may not show it.
    """
    assert state.game
    typed, blank = [t for t in attempt.trails if t.kept and t.typed], state.game.layout.blank
    colours = [telling_colour(trail.kept.style, blank) for trail in typed if trail.kept]
    painted = [c for c, trail in zip(colours, typed, strict=True) if trail.is_marked]
    if len(colours) - len(painted) <= len(attempt.rows):
        colours = painted
    is_alike = all(shade_distance(each, colours[0]) < SAME_STYLE for each in colours)
    return bool(colours) and is_alike and not is_green(colours[0])


def _is_unerasable(attempt: Attempt, state: State) -> bool:
    """Backspace has left it, or solid tiles were covered before that could be tried."""
    assert state.game
    erased_s = [each.at_s for each in state.tried if each.action.aim == Aim.ERASE]
    if erased_s and attempt.erasable:
        return state.now_s >= erased_s[0] + state.site.pace.echo_limit_s
    blank = state.game.layout.blank
    is_solid = all(trail.kept and is_filled(trail.kept.style, blank) for trail in attempt.trails)
    return is_solid and bool(state.veil or state.game.hidden_s) and not attempt.is_upright


def _is_erased(attempt: Attempt, state: State) -> bool:
    """Only a refused word gives way to Backspace."""
    trails = attempt.trails
    is_emptied = any(
        t.typed and t.typed.lettered and t.now.whole and not t.now.lettered for t in trails
    )
    has_lost = sum(trail.is_upright for trail in trails) < attempt.erasable
    return attempt.fate == Fate.PENDING and has_lost and is_emptied and not state.veil


def _by_test(attempt: Attempt, state: State) -> Fate:
    """The next letter goes into a new row if the word was taken, and into the same one if not."""
    assert state.game
    places = [row.boxes[0] for row in attempt.rows.values()]
    is_over_it = any(box.holds(row[0]) for box in places for row in state.draft.rows.values())
    if places and not is_over_it:
        return Fate.SCORED if is_read(attempt, state) else Fate.PENDING
    has_ended = attempt.said & {Intent.WON, Intent.LOST}
    return Fate.PENDING if state.game.may_be_gone or has_ended else Fate.REFUSED


def _late(attempt: Attempt, state: State, transition: Transition) -> Attempt:
    """A row that shows up after all takes a refusal back."""
    is_still = transition.answer == Answer.UNCHANGED or state.draft.shown == len(attempt.word)
    if not (is_still and state.changed_s > attempt.searched_s):
        return follow(attempt, state) if attempt.is_upright else attempt
    gone = {
        at: row._replace(
            trails=tuple(t._replace(is_upright=False, is_marked=False) for t in row.trails)
        )
        for at, row in attempt.rows.items()
    }
    return seek(replace(attempt, rows=gone), state, is_late=True)


def _judged(state: State, at: int, attempt: Attempt) -> State:
    """The state with an attempt brought up to date, and with what a new verdict teaches."""
    assert state.game
    old, site, draft = state.game.attempts[at], state.site, state.draft
    is_late = old.fate == Fate.REFUSED and attempt.is_upright
    if is_late and state.now_s >= scored_by_s(attempt, state):
        attempt = replace(attempt, fate=Fate.SCORED)
    attempt = attempt if attempt.fate == Fate.PENDING else replace(attempt, empty=None)
    game, pace, way = _with(state.game, at, attempt), site.pace, site.way
    if attempt.fate == old.fate:
        if attempt.is_scored and attempt.marked_s > old.marked_s:
            pace = replace(pace, false_end_s=min(attempt.marked_s - old.marked_s, _UNFAMILIAR_S))
    elif attempt.fate == Fate.REFUSED:
        pace = replace(pace, is_silent=pace.is_silent or not attempt.is_stirred)
        game = replace(game, goes_on=True)
        places = {board: row.boxes for board, row in attempt.rows.items()}
        draft = Draft(old.empty, rows=places, is_clean=False)
    else:
        sent_s = attempt.sent_s if is_late else _entered_s(state, attempt)
        if attempt.marked_s > sent_s:
            first_s = max((attempt.first_s or attempt.marked_s) - sent_s, 0)
            pace = pace.revealed(first_s, attempt.marked_s - sent_s, attempt.pause_s)
        if not (way.is_proven or is_late):
            submitter = spot_of(state.last(Aim.SUBMIT), attempt.before or state.page)
            way = replace(way, submitter=submitter, is_proven=True)
        if _was_marked_before_enter(attempt):
            way = replace(way, needs_enter=False, submitter=None)
        game = replace(game, goes_on=False, hidden_s=None)
        draft = Draft() if draft.word == attempt.word else draft
    return replace(state, game=game, draft=draft, site=replace(site, pace=pace, way=way))


def _entered_s(state: State, attempt: Attempt) -> float:
    """When the word was first submitted in the way that has worked."""
    last = state.last(Aim.SUBMIT)
    is_first_way = state.site.way.is_proven or not isinstance(last, Click)
    return attempt.sent_s if is_first_way else max(t.at_s for t in state.tried if t.action is last)


def _was_marked_before_enter(attempt: Attempt) -> bool:
    """Whether a scored row had several colours as it was typed, and has taken no others since."""
    fills = [t.typed.style.shape for t in attempt.trails[1:] if t.typed]  # the first may be given
    is_mixed = any(shade_distance(fill, fills[0]) > 2 * SAME_STYLE for fill in fills)
    return is_mixed and not any(trail.is_marked for trail in attempt.trails)
