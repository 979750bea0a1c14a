"""Typing a word. A lost letter may only be late, so the word is erased and typed anew."""

from msgspec.structs import replace

from autosolver.bot.actions import Action, Aim, Click, Press, Target, Wait, Watch
from autosolver.bot.pace import GAPS_S
from autosolver.bot.skills.keys import backspaces, key_of, pause, probe_letter, send, until
from autosolver.bot.state import Miss, State
from autosolver.bot.tracker.drafts import is_covered, way_to_type
from autosolver.bot.tracker.fates import MESSAGE_S
from autosolver.game.marks import Word
from autosolver.screen.base import Key

_MOST_DOUBTS = 3
"""A letter that reads wrong each time that it is typed is in a font that the bot misreads."""
_MOST_TRIES, _MOST_SILENCES = 8, 3
"""Before something is taken to be in the way: in all, and with no letter seen."""
_MOST_ERASURES = 4
_MISSES_TO_CLICK = 2
_SECOND_LOOK_S, _STILL_ROW_S = 0.15, 0.6


def is_typed(state: State, word: Word) -> bool:
    return state.draft.word == word and state.draft.sent == len(word) and _has_arrived(state)


def _has_arrived(state: State) -> bool:
    draft = state.draft
    is_misread = state.misses.count(Miss(draft.wrong[:1], draft.shown, True)) >= _MOST_DOUBTS
    return 0 < draft.sent <= draft.shown and (not draft.wrong or is_misread)


def type_word(state: State, word: Word, reason: str) -> Action | None:
    """The next step towards a row that holds the word. None if the site takes no letters."""
    assert state.game
    draft = state.draft
    if state.is_blocked:
        return None
    if draft.word == word and draft.sent:
        action = _letters(state, word, reason, Aim.TYPE) if _has_arrived(state) else _await(state)
        if action:
            return action
    may_resend = draft.is_unheard and not state.game.layout.text and len(state.misses) % 3 < 2
    if not may_resend and (action := erase(state)):
        return action
    if _is_stuck(state, word):
        return None
    rest_s = state.progress_s + state.site.pace.rest_s * (not state.game.goes_on)
    rest = pause(state, rest_s, "for the site to take keys again")
    return rest or _letters(state, word, reason, Aim.TYPE)


def _is_stuck(state: State, word: Word) -> bool:
    """Whether the word has been tried often enough since the latest recovery."""
    draft, tries = state.draft, sum(each.action.word == word for each in state.lately)
    if not draft.is_clean and draft.erasures and len(state.recoveries) < _MOST_SILENCES:
        return True
    if not (tries and (state.misses or draft.is_unheard)):
        return False
    if state.most_letters and not (state.recoveries or state.site.way.is_proven):
        return True
    silences = 1 if state.recoveries else _MOST_SILENCES
    shown = [miss.shown for miss in state.misses] + [0] * draft.is_unheard
    return (tries >= silences and not any(shown[-silences:])) or len(shown) % _MOST_TRIES == 0


def test(state: State, reason: str) -> Action | None:
    """Type a letter to see if it is taken. None once that has been tried, and it was not."""
    assert state.game
    given, draft = state.game.layout.lead, state.draft
    if state.count(Aim.TEST) and draft.sent and len(draft.word) == len(given) + 1:
        if wait := until(state, state.acted_s + state.site.pace.echo_limit_s, "for the letter"):
            return wait
        if draft.has_landed or (draft.empty is not state.page and not state.is_restless):
            return erase(state)
    if state.count(Aim.TEST) >= (1 if state.recoveries else 2):  # one may be dropped
        return None
    letter = probe_letter(state, state.count(Aim.TEST, lately=False))
    return _letters(state, given + letter, reason, Aim.TEST)


def _await(state: State) -> Action | None:
    limit_s = _SECOND_LOOK_S if state.draft.wrong else state.site.pace.echo_limit_s
    wait = until(state, state.acted_s + limit_s, "for the letters")
    return wait or _await_message(state)


def _await_message(state: State) -> Wait | None:
    wait = until(state, state.progress_s + MESSAGE_S, "for what lies over the row to go")
    return wait if wait and is_covered(state) else None


def _letters(state: State, word: Word, reason: str, aim: Aim) -> Action:
    """As many as may go unchecked. After a reveal the first goes alone, as keys may be locked."""
    assert state.game
    layout, draft, pace = state.game.layout, state.draft, state.site.pace
    is_begun = draft.word == word and 0 < draft.sent <= draft.shown
    rest = [word[at] for at in layout.keyed(word, draft.sent if is_begun else layout.skipped)[:-1]]

    gap_s = GAPS_S[way_to_type(state)]
    may_be_locked = pace.is_animated and not (is_begun or state.game.goes_on)
    is_alone = gap_s is not None or may_be_locked or any(_is_clicked(state, each) for each in rest)
    press = Press(
        keys=tuple(rest[:1] if is_alone and aim == Aim.TYPE else rest),
        gap_s=gap_s or 0.0,
        aim=aim,
        word=word,
        reason=reason,
        watch=Watch(for_s=pace.echo_limit_s),
    )
    return send(state, press, key_of(state, rest[0]) if _is_clicked(state, rest[0]) else None)


def _is_clicked(state: State, letter: str) -> bool:
    """A letter that the keys cannot type is. A lost first letter has likelier causes."""
    way, misses = state.site.way, [miss for miss in state.misses if miss.letter == letter]
    is_alone_lost = (
        sum(miss.shown > 0 or not letter.isascii() for miss in misses) >= _MISSES_TO_CLICK
    )
    return way.by_clicks or letter in way.clicked or is_alone_lost or len(misses) >= _MOST_SILENCES


def erase(state: State, reason: str = "to empty the row") -> Action | None:
    """The next step towards an empty row. None if it is empty, or will not become so."""
    assert state.game
    layout, draft, pace, way = state.game.layout, state.draft, state.site.pace, state.site.way
    if draft.is_clean:
        return None
    if (
        way.text_box
        and layout.text
        and not state.is_focused
        and (box := way.text_box.on(state.page))
    ):
        return Click(
            box=box,
            on=Target.TEXT_BOX,
            aim=Aim.FOCUS,
            reason="to type in it again",
            watch=Watch(0.05, 0.05, 0.3),
        )
    is_ignored = state.game.scored and not (draft.has_landed or state.game.goes_on)
    still_s = state.game.scored[-1].marked_s + _STILL_ROW_S if is_ignored else 0
    if wait := until(state, still_s, "for the reveal to end, as Backspace could spoil it"):
        return wait
    if draft.erasures and not way.by_clicks:
        wait = until(state, state.acted_s + pace.echo_limit_s, "for the letters to go")
        if wait := wait or _await_message(state):
            return wait
    if draft.erasures >= _MOST_ERASURES + 2 * layout.length * way.by_clicks:
        return None
    return erasure(state, reason)


def erasure(state: State, reason: str) -> Action:
    """Backspace for every tile and one to spare, at the pace of the last word or slower."""
    assert state.game
    layout, draft, pace = state.game.layout, state.draft, state.site.pace
    slowness = max(
        way_to_type(state) - 1, draft.erasures, state.count(Aim.ERASE) * bool(state.game.pending)
    )
    quiet_s = 1.5 * pace.echo_s + 0.03
    watch = (
        Watch(quiet_s, quiet_s, 1.0)
        if layout.text or state.site.way.by_clicks
        else Watch(pace.echo_limit_s * draft.has_landed)
    )
    press = backspaces(layout.length + 1, reason, watch, slowness)
    if layout.text and state.site.way.text_box:  # a click may have put the caret inside the word
        press = replace(press, keys=(Key.END.value, *press.keys))
    return send(state, press, state.site.way.eraser)
