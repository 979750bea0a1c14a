"""What a page says after a word was submitted. It is read only where the row does not tell."""

from dataclasses import replace

from autosolver.bot.game import Attempt
from autosolver.bot.state import State
from autosolver.vision.text.intents import Intent, acts_of, said_of
from autosolver.vision.wording import wording

STILL_S = 0.3


def with_messages(attempt: Attempt, state: State, is_row_read: bool) -> Attempt:
    """A refusal needs no words, unless a panel came with it or it is the second in a row."""
    assert state.game and attempt.before
    still_s = state.now_s - max(attempt.changed_s, state.changed_s * (not state.is_restless))
    if not attempt.is_stirred or still_s < STILL_S:
        return attempt
    if is_row_read and not (
        state.game.refused_in_a_row or state.page.has_new_panel(attempt.before)
    ):
        return attempt
    words = wording(state.page, attempt.before)
    said = set(words.said - {Intent.WON})
    for text in words.texts(words.lines):
        said |= acts_of(text) & {Intent.AGAIN}
        told = said_of(attempt.word, text)
        if Intent.WON in told and Intent.TALLY not in told and "%" not in text:
            said.add(Intent.WON)
    if said & {Intent.ADVERT, Intent.LOST}:
        said.discard(Intent.WON)
    messages = tuple(text for text in words.texts(words.lines) if " " in text) or attempt.messages
    return replace(attempt, said=attempt.said | said, messages=messages)
