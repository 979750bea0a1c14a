"""What to do next: a pure function of the state and the advice."""

from autosolver.bot.actions import Action, Aim, Finish
from autosolver.bot.adviser import Advice
from autosolver.bot.game import Game
from autosolver.bot.gate import allows
from autosolver.bot.language.belief import reconsider
from autosolver.bot.outcome import MOST_GUESSES, MOST_REFUSALS, is_unreachable, shows_win
from autosolver.bot.recoveries import measure, recover
from autosolver.bot.skills.find_input import find_input, fit
from autosolver.bot.skills.keys import until
from autosolver.bot.skills.submit import await_rows, settle, submit
from autosolver.bot.skills.type_word import is_typed, test, type_word
from autosolver.bot.state import State
from autosolver.game.marks import Word
from autosolver.model.assessment import Assessment

STALL_S = 30.0
"""A game that makes no progress for this long is ended."""
ENTER_S = 21.0
"""The same for the search for one, so that a page which is no game takes under 30 s in all."""
_DOUBTING_REFUSALS, _DOUBTING_AGAIN = 3, 21
_MOST_MEASURES = 16
"""Enough to try each length twice. A board that keeps measuring differently has no end."""
_COMMON = 0.2
"""The commonness from which a word's refusal is a surprise."""
_SECOND_LOOK_S = 0.5
_FEW_CANDIDATES = 3


def decide(state: State, advice: Advice | None) -> Action:
    game = state.game
    if state.now_s - state.progress_s >= (STALL_S if game else ENTER_S):
        return Finish(reason="nothing has come of anything for too long")
    if is_unreachable(state):
        return Finish(reason="the page is the browser's own")
    if state.probe or not (game and advice):
        action = (None if state.probe else reconsider(state)) or find_input(state)
    else:
        action = _play(state, game, advice)
    if action and (isinstance(action, Finish) or allows(state, action)):
        return action
    return recover(state) or Finish(reason="there is nothing left to try")


def _play(state: State, game: Game, advice: Advice) -> Action | None:
    assessment = advice.assessment
    is_endless = len(game.scored) >= MOST_GUESSES or len(game.refused_in_a_row) >= MOST_REFUSALS
    if assessment.solved or game.is_cleared or is_endless or game.doubts > _MOST_MEASURES:
        return Finish(reason="the game is over")
    if game.pending:
        return settle(state, game.pending, _is_likely(game.pending.word, assessment))
    if not game.goes_on and (action := _is_it_over(state, game, assessment)):
        return action
    if change := reconsider(state, assessment.boards):
        return change
    if _is_in_doubt(state, game) and not state.count(Aim.MEASURE) and state.draft.is_clean:
        return next(measure(state))
    word, reason, _ = advice.choice
    if state.is_blocked or not is_typed(state, word):
        return fit(state) or type_word(state, word, reason)
    return await_rows(state) or submit(state)


def _is_likely(word: Word, assessment: Assessment) -> bool:
    boards = zip(assessment.likeliest, assessment.candidates, strict=True)
    return any(word in likeliest and count <= _FEW_CANDIDATES for likeliest, count in boards)


def _is_it_over(state: State, game: Game, assessment: Assessment) -> Action | None:
    """Where the rows leave that open, a letter tells. A text box takes letters either way."""
    if assessment.suspects and (
        wait := until(state, state.progress_s + _SECOND_LOOK_S, "the rows disagree")
    ):
        return wait
    is_plain = shows_win(game, assessment) or game.rows_left == 0
    if not (is_plain or assessment.maybe_solved):
        return None
    if game.layout.text:
        return Finish(reason="the game is over") if is_plain else None
    if action := test(state, "to see if the game goes on"):
        return action
    return (None if assessment.looks_solved or game.rows_left == 0 else recover(state)) or Finish(
        reason="the site takes no more letters"
    )


def _is_in_doubt(state: State, game: Game) -> bool:
    """Whether so many likely words were refused that the layout or the input may be wrong."""
    if game.scored:
        return False
    lexicon, since = state.site.source.lexicon(game.layout.length), game.attempts[game.doubted_at :]
    places = (lexicon.index.get(attempt.word) for attempt in since)
    common = sum(at is None or lexicon.commonness[at] >= _COMMON for at in places)
    is_confirmed = game.doubted_at and not game.layout.text
    return bool(common >= (_DOUBTING_AGAIN if is_confirmed else _DOUBTING_REFUSALS))
