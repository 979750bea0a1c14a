"""Typing a word. A lost letter may only be late, so the word is erased and typed anew."""

from msgspec.structs import replace

from autosolver.bot.actions import Action, Aim, Wait, Watch
from autosolver.bot.game import Verdict
from autosolver.bot.inputs import Keys, slowed
from autosolver.bot.pace import ERASING_GAPS_S, GAPS_S
from autosolver.bot.policy.probing import probe_letters
from autosolver.bot.policy.waits import ANSWER, pause, until
from autosolver.bot.state import Miss, State
from autosolver.bot.tracker.drafts import entry_of, sent_part, telling, way_to_type
from autosolver.bot.tracker.messages import MESSAGE_S
from autosolver.bot.tracker.rows import rows_spelling
from autosolver.game.marks import Word
from autosolver.vision.live.elements import Kind
from autosolver.vision.live.rows import Tiles

_MOST_MISSES, _MOST_SILENCES = 8, 4
"""After how many misses something is taken to be in the way: in all, and wholly silent ones."""
_SILENCES_UNDER_A_PANEL = 2
_LOSSES_TO_CLICK = 2
"""How often a letter is lost before it is clicked instead."""
_STILL_ROW_S, _ERASED_MARGIN_S = 0.6, 0.02
"""How long a scored row must be still before a Backspace, and an erased one beyond its echo."""
_FOCUSED = Watch(0.05, 0.05, 0.3)


def is_typed(state: State, word: Word) -> bool:
    """Whether a word stands whole in the row."""
    draft = state.draft
    return draft.word == word and draft.is_shown and sent_part(draft, state.layout) == word


def type_word(state: State, word: Word, reason: str) -> Action | None:
    """The next step towards a row that holds a word. None if the site takes no letters."""
    draft = state.draft
    if draft.word == word and draft.keys:
        action = _letters(state, word, reason, Aim.TYPE) if draft.is_shown else _await(state)
        if action:
            return action
    if action := _focus(state) or erase(state):
        return action
    if _is_stuck(state):
        return None
    rest_s = state.progress_s + (0 if state.playing.goes_on else state.pace.rest_s)
    rest = pause(state, rest_s, "for the site to take keys again")
    return rest or _letters(state, word, reason, Aim.TYPE)


def _misses(state: State) -> tuple[Miss, ...]:
    """The current word's misses, with the try under way if none of its letters has shown."""
    is_silent = state.draft.keys and not (state.draft.is_shown or state.draft.to_erase)
    return (*state.misses, Miss("", 0)) if is_silent else state.misses


def _is_stuck(state: State) -> bool:
    """Whether a word has been tried often enough since the search's latest move."""
    misses, tries = _misses(state), state.count_since_move(Aim.TYPE)
    if not (tries and misses):
        return False
    silences = _silences_allowed(state)
    is_silent = tries >= silences and not any(miss.shown for miss in misses[-silences:])
    return is_silent or len(misses) % _MOST_MISSES == 0


def _silences_allowed(state: State) -> int:
    """How many tries may show no letter before the search is asked for a move."""
    if not state.playing.attempts:  # a probe has just shown
        return _MOST_SILENCES
    if state.moves:
        return 1
    has_cure = any(name.startswith("click the") for name in state.site.path)
    return _SILENCES_UNDER_A_PANEL if has_cure or state.page.all(Kind.PANEL) else _MOST_SILENCES


def try_letter(state: State, reason: str) -> Action | None:
    """The next step in seeing whether a letter is taken. None once it is plain that it is not."""
    game, draft = state.playing, state.draft
    if state.count_since_move(Aim.TEST) and draft.keys and len(draft.word) < game.layout.length:
        if wait := until(state, state.acted_s + state.pace.echo_limit_s, "for the letter"):
            return wait
        if draft.to_erase:
            return erase(state)
    if state.count_since_move(Aim.TEST) >= (1 if state.moves else 2):  # one may be dropped
        return None
    played = "".join(attempt.word for attempt in game.attempts) + game.layout.lead
    letter = min(probe_letters(state), key=played.__contains__)
    return _focus(state) or _letters(state, game.layout.lead + letter, reason, Aim.TEST)


def _focus(state: State) -> Action | None:
    """The move that gives the game the keys, once for each word and after each other move."""
    action = None if state.count_since_move(Aim.FOCUS) else state.keys.focus(state.page)
    return action and replace(action, watch=_FOCUSED)


def _await(state: State) -> Wait | None:
    """A wait for letters to show, which is longer while some come, or a message may hide them."""
    draft, limit_s, since_s = state.draft, state.pace.echo_limit_s, state.acted_s
    if draft.to_erase:
        since_s = max(since_s, min(state.changed_s, since_s + 2 * limit_s))
    if wait := until(state, since_s + limit_s, "for the letters"):
        return wait
    is_repeated = draft.to_erase or state.count_since_move(Aim.TYPE) > 1
    has_message = state.playing.attempts and state.page.all(Kind.PANEL) and not state.is_covered
    if is_repeated and has_message:
        return until(state, state.progress_s + MESSAGE_S, "for a message to go")
    return None


def _letters(state: State, word: Word, reason: str, aim: Aim) -> Action:
    """The action that types as many letters of a word as may go unchecked.

    After a reveal the first goes alone, as keys may be locked. If it is lost, the whole word is
    sent next, in case it is only that letter which the site does not take.
    """
    game, draft, pace = state.playing, state.draft, state.pace
    done = draft.keys if draft.word == word and draft.is_shown else 0
    places = game.layout.keyed(word)[done:]
    rest = [word[at] for at in places]
    tile = next((row[places[0]] for row in _open_rows(state)), None)
    gap_s, misses = GAPS_S[way_to_type(state)], _misses(state)
    is_retry = sum(not miss.shown for miss in misses) % 2 and not state.site.powers.is_shared
    may_be_locked = pace.is_animated and not (done or game.goes_on)
    is_checked = aim == Aim.TYPE and (gap_s is not None or may_be_locked)
    is_alone = is_checked and (done or not is_retry)
    unseen = 0 if done or game.layout.skips_given else len(game.layout.lead)  # it shows already
    letters = rest[: 1 + unseen] if is_alone else rest
    action = slowed(_with_clicks(state.keys, word, misses).type(state.page, letters, tile), gap_s)
    return replace(action, aim=aim, word=word, reason=reason, watch=Watch(for_s=pace.echo_limit_s))


def _open_rows(state: State) -> list[Tiles]:
    """The rows of fields that a word may go into. One that was played is used again if it must."""
    game, page = state.playing, state.page
    words = game.words(Verdict.SCORED) + game.words(Verdict.PENDING)
    played = [row for word in words for row in rows_spelling(word, page, game.layout)]
    length, step = game.layout.length, -1 if game.layout.is_leftward else 1
    fields = (row for row in page.rows if any(tile.most_letters for tile in row))
    rows = [row[:length][::step] for row in fields if len(row) >= length]
    return sorted(rows, key=played.__contains__)


def _with_clicks(keys: Keys, word: Word, misses: tuple[Miss, ...]) -> Keys:
    """The way of input that clicks the letters which keep being lost, or are beyond ASCII."""
    lost = "".join(miss.lost for miss in telling(misses, keys, word))
    odd = {c for c in lost if lost.count(c) >= (_LOSSES_TO_CLICK if c.isascii() else 1)}
    return keys.clicking(odd)


def erase(state: State, reason: str = "to empty the row") -> Action | None:
    """The next step towards an empty row. None if it is empty already."""
    game, draft, pace = state.playing, state.draft, state.pace
    entry = entry_of(game.layout, state.page) if game.layout.text else None
    count = draft.to_erase
    if entry and entry.kind == Kind.FIELD:
        count = len(entry.text) if entry.confidence == 1 else max(len(entry.text), count)
    misses = len(_misses(state))
    is_futile = not (draft.keys or draft.to_erase) and state.count_since_move(Aim.ERASE) > misses
    if not count or is_futile:
        return None
    if game.scored and not (game.goes_on or game.layout.text):
        still_s = game.scored[-1].marked_s + _STILL_ROW_S
        if wait := until(state, still_s, "for the reveal to end, as Backspace could spoil it"):
            return wait
    watch = Watch(pace.echo_limit_s, pace.echo_s + _ERASED_MARGIN_S, ANSWER.most_s / 2)
    return erasure(state, max(count, game.layout.length) if misses else count, reason, watch)


def erasure(state: State, count: int, reason: str, watch: Watch) -> Action:
    """Backspaces, which go more slowly on a site that has lost keys."""
    action = state.keys.erase(state.page, count)
    slowness = max(way_to_type(state), len(_misses(state)))
    action = slowed(action, ERASING_GAPS_S[min(slowness, len(ERASING_GAPS_S) - 1)])
    return replace(action, aim=Aim.ERASE, reason=reason, watch=watch)
