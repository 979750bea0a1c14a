"""Typing a word. A lost letter may only be late, so the word is erased and typed anew."""

from dataclasses import replace as with_fields

from msgspec.structs import replace

from autosolver.bot.actions import Action, Aim, Wait, Watch
from autosolver.bot.game import Verdict
from autosolver.bot.inputs import Keys, slowed
from autosolver.bot.pace import ERASING_GAPS_S, GAPS_S
from autosolver.bot.policy.probing import probe_letters
from autosolver.bot.policy.waits import ANSWER, pause, until
from autosolver.bot.state import Miss, State
from autosolver.bot.tracker.drafts import entry_of, sent_part, way_to_type
from autosolver.bot.tracker.messages import MESSAGE_S
from autosolver.bot.tracker.rows import rows_spelling
from autosolver.game.marks import Word
from autosolver.vision.live.elements import Kind
from autosolver.vision.live.rows import Tiles

_MOST_MISSES, _MOST_SILENCES = 8, 4
"""After how many misses something is taken to be in the way: in all, and wholly silent ones."""
_LOSSES_TO_CLICK = 2
_STILL_ROW_S = 0.6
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
    if _is_stuck(state, word):
        return None
    rest_s = state.progress_s + state.pace.rest_s * (not state.playing.goes_on)
    rest = pause(state, rest_s, "for the site to take keys again")
    return rest or _letters(state, word, reason, Aim.TYPE)


def _misses(state: State) -> tuple[Miss, ...]:
    """The current word's misses, with the try under way if none of its letters has shown."""
    is_silent = state.draft.keys and not (state.draft.is_shown or state.draft.to_erase)
    return (*state.misses, Miss("", 0)) if is_silent else state.misses


def _is_stuck(state: State, word: Word) -> bool:
    """Whether a word has been tried often enough since the search's latest move."""
    misses, tries = _misses(state), state.count(Aim.TYPE)
    if not (tries and misses):
        return False
    has_cure = any(name.startswith("click the") for name in state.site.path)
    silences = 1 if state.moves else 2 if has_cure or state.page.all(Kind.PANEL) else _MOST_SILENCES
    silences = silences if state.playing.attempts else _MOST_SILENCES  # a probe has just shown
    is_silent = tries >= silences and not any(miss.shown for miss in misses[-silences:])
    return is_silent or len(misses) % _MOST_MISSES == 0


def test(state: State, reason: str) -> Action | None:
    """The next step in seeing whether a letter is taken. None once it is plain that it is not."""
    game, draft = state.playing, state.draft
    if state.count(Aim.TEST) and draft.keys and len(draft.word) < game.layout.length:
        if wait := until(state, state.acted_s + state.pace.echo_limit_s, "for the letter"):
            return wait
        if draft.to_erase:
            return erase(state)
    if state.count(Aim.TEST) >= (1 if state.moves else 2):  # one may be dropped
        return None
    played = "".join(attempt.word for attempt in game.attempts) + game.layout.lead
    letter = min(probe_letters(state), key=played.__contains__)
    return _focus(state) or _letters(state, game.layout.lead + letter, reason, Aim.TEST)


def _focus(state: State) -> Action | None:
    """The move that gives the game the keys, once for each word and after each other move."""
    action = None if state.count(Aim.FOCUS) else state.keys.focus(state.page)
    return action and replace(action, watch=_FOCUSED)


def _await(state: State) -> Wait | None:
    """A wait for letters to show, which is longer while some come, or a message may hide them."""
    assert state.draft.empty
    has_message = state.page.all(Kind.PANEL) and (state.draft.to_erase or state.count(Aim.TYPE) > 1)
    is_recent = state.playing.attempts and has_message and not state.is_covered
    limit_s = state.pace.echo_limit_s
    last_s = min(state.changed_s, state.acted_s + 2 * limit_s) * bool(state.draft.to_erase)
    return until(state, max(state.acted_s, last_s) + limit_s, "for the letters") or (
        until(state, state.progress_s + MESSAGE_S, "for a message to go") if is_recent else None
    )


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
    is_alone = (
        (gap_s is not None or may_be_locked) and not (is_retry and not done) and aim == Aim.TYPE
    )
    unseen = 0 if done or game.layout.skips_given else len(game.layout.lead)  # it shows already
    letters = rest[: 1 + unseen] if is_alone else rest
    action = slowed(_with_clicks(state, misses).type(state.page, letters, tile), gap_s)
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


def _with_clicks(state: State, misses: tuple[Miss, ...]) -> Keys:
    """The way of input that clicks the letters which keep being lost, or are beyond ASCII."""
    keys, lost = state.keys, "".join(miss.lost for miss in misses if miss.shown)
    odd = {c for c in lost if lost.count(c) >= (_LOSSES_TO_CLICK if c.isascii() else 1)}
    return with_fields(keys, clicked=keys.clicked | odd) if odd else keys


def erase(state: State, reason: str = "to empty the row") -> Action | None:
    """The next step towards an empty row. None if it is empty already."""
    game, draft, pace = state.playing, state.draft, state.pace
    entry = entry_of(game.layout, state.page) if game.layout.text else None
    count = draft.to_erase
    if entry and entry.kind == Kind.FIELD:
        count = len(entry.text) if entry.confidence == 1 else max(len(entry.text), count)
    if not count or (
        not (draft.keys or draft.to_erase) and state.count(Aim.ERASE) > len(_misses(state))
    ):
        return None
    is_ignored = game.scored and not game.goes_on and not game.layout.text
    still_s = game.scored[-1].marked_s + _STILL_ROW_S if is_ignored else 0
    wait = until(state, still_s, "for the reveal to end, as Backspace could spoil it")
    spare = game.layout.length * (len(_misses(state)) > 0)
    quiet_s = pace.echo_s + 0.02
    return wait or erasure(
        state, max(count, spare), reason, Watch(pace.echo_limit_s, quiet_s, ANSWER.most_s / 2)
    )


def erasure(state: State, count: int, reason: str, watch: Watch) -> Action:
    """Backspaces, which go more slowly on a site that has lost keys."""
    action = state.keys.erase(state.page, count)
    slowness = max(way_to_type(state), len(_misses(state)))
    action = slowed(action, ERASING_GAPS_S[min(slowness, len(ERASING_GAPS_S) - 1)])
    return replace(action, aim=Aim.ERASE, reason=reason, watch=watch)
