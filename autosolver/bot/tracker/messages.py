"""What a page says after a word was submitted."""

from collections.abc import Sequence
from dataclasses import replace

from autosolver.bot.actions import Transition
from autosolver.bot.game import Attempt
from autosolver.bot.state import State
from autosolver.game.marks import Word
from autosolver.vision.text.intents import Intent, acts_of, said_in_any, said_of

REFUSALS = frozenset({Intent.REFUSED, Intent.HARD, Intent.SHORT})
MESSAGE_S = 3.5
"""How long a message may lie over the rows."""
STILL_S, _UNMARKED_S = 0.15, 0.5
"""How long the page must be still, or the row without new marks, before its text is read."""


def with_messages(attempt: Attempt, state: State, transition: Transition) -> Attempt:
    """An attempt with the native boxes and the text that have come since it was submitted."""
    assert attempt.before
    page, texts = state.page, [*transition.news.alerts]
    is_answered = attempt.is_answered or bool(texts) or attempt.first_s is not None
    is_still = state.now_s - max(state.changed_s, attempt.sent_s) >= STILL_S
    is_late = state.now_s - max(attempt.sent_s, attempt.marked_s) >= _UNMARKED_S
    if page is not attempt.before and (is_still or is_late) and not _is_revealing(attempt):
        texts += page.texts_since(attempt.before)
        is_answered |= any(sum(map(str.isalpha, text)) > 1 for text in texts) or state.is_covered
    return replace(with_texts(attempt, texts), is_answered=is_answered)


def with_texts(attempt: Attempt, texts: Sequence[str]) -> Attempt:
    """An attempt with some further messages, and what they say."""
    messages = tuple(dict.fromkeys([*attempt.messages, *texts]))
    return replace(attempt, said=attempt.said | said_by(attempt.word, texts), messages=messages)


def _is_revealing(attempt: Attempt) -> bool:
    """Whether a row is in sight with marks that tell more than words could."""
    return attempt.is_in_sight and len({tile.kept for tile in attempt.tiles if tile.is_marked}) > 1


def said_by(guess: Word, texts: Sequence[str]) -> frozenset[Intent]:
    """What some texts say of a guess. A count of wins, an advert and a loss are no win."""
    said = set(said_in_any(texts) - {Intent.WON})
    for text in texts:
        said |= acts_of(text) & {Intent.AGAIN}
        told = said_of(guess, text)
        if Intent.WON in told and Intent.TALLY not in told and "%" not in text:
            said.add(Intent.WON)
    return frozenset(said - {Intent.WON} if said & {Intent.ADVERT, Intent.LOST} else said)
