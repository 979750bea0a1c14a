"""The next action in each phase of a game."""

from autosolver.bot.actions import Action, Aim, Finish, Wait, Watch
from autosolver.bot.adviser import Advice, is_sure_win
from autosolver.bot.game import Game
from autosolver.bot.outcome import MOST_GUESSES, MOST_REFUSALS, shows_win, tells_of_win
from autosolver.bot.policy.entering import enter
from autosolver.bot.policy.gate import allows, game_permit
from autosolver.bot.policy.probing import fit
from autosolver.bot.policy.search import search
from autosolver.bot.policy.signs import has_sign
from autosolver.bot.policy.submitting import seek_verdict, submit
from autosolver.bot.policy.typing import is_typed, try_letter, type_word
from autosolver.bot.policy.waits import until
from autosolver.bot.state import Awaiting, Entering, State
from autosolver.bot.tracker.messages import MESSAGE_S
from autosolver.game.marks import Word
from autosolver.model.assessment import Assessment
from autosolver.screen.base import Permit
from autosolver.vision.text.intents import ENDINGS, Intent

STALL_S = 30.0
"""For how long a game may make no progress before it is ended."""
ENTER_S = 21.0
"""For how long a way in is sought, so that a page which is no game takes under 30 s in all."""
_SECOND_LOOK_S = 0.5
"""How long rows that contradict each other are given to change."""
_FEW_CANDIDATES, _MOST_HELD_WORDS = 3, 2
_MOST_UNTYPABLE, _TRIES_TO_UNCOVER = 8, 2
_MARGIN_S, _MARGIN_FACTOR, _SHARE_OF_REVEAL = 0.08, 1.2, 0.35
"""What the wait after a win adds to the last one, and its least share of a reveal."""
_LONGEST_QUIET_S, _LONGEST_LINGER_S = 2.5, 4.0
_LOOKS_A_LINGER, _QUICKEST_LOOK_S, _SLOWEST_LOOK_S = 10, 0.02, 0.15
_GAME_OVER = Finish(reason="the game is over")


def decide(state: State, advice: Advice | None) -> Action:
    """What to do next. `Finish` ends the game, or the search for one."""
    game, phase = state.game, state.phase
    if state.now_s - state.progress_s >= (STALL_S if game else ENTER_S):
        return Finish(reason="no progress was made for too long")
    if isinstance(phase, Entering):
        has_failed = state.news.error and not state.moves and state.loaded_s is not None
        is_dead = has_failed and not has_sign(state)
        action = None if is_dead else enter(state, phase)
    else:
        assert game and advice
        action = (_await if isinstance(phase, Awaiting) else _type)(state, game, advice)
        action = action if action and allows(state, action) else search(state)
    return action or Finish(reason="there is nothing left to try")


def _await(state: State, game: Game, advice: Advice) -> Action | None:
    """The next action while a word awaits its verdict."""
    attempt = game.pending
    assert attempt
    if action := seek_verdict(state, attempt, _is_likely(attempt.word, advice.assessment)):
        return action
    may_uncover = state.is_covered and len(state.moves) < _TRIES_TO_UNCOVER
    if attempt.said & ENDINGS and Intent.AGAIN in attempt.said and not may_uncover:
        return Finish(reason="the page offers another game")
    return search(state) or try_letter(state, "to see if the game is over")


def _type(state: State, game: Game, advice: Advice) -> Action | None:
    """The next action between verdicts: the end of the game, or a step towards the next word."""
    is_won = is_sure_win(game, advice.assessment)
    if is_won and game.layout.lacks_boards and not tells_of_win(state, game):
        return until(state, state.progress_s + MESSAGE_S, "for word of a win") or _GAME_OVER
    is_told_win = not is_won and shows_win(game, advice.assessment) and tells_of_win(state, game)
    is_endless = len(game.scored) >= MOST_GUESSES or len(game.refused_in_a_row) >= MOST_REFUSALS
    is_unplayable = len(game.untypable) > _MOST_UNTYPABLE and not game.scored
    if is_won or is_told_win or is_endless or is_unplayable:
        return _GAME_OVER
    is_held = state.aborted and not game.scored and game_permit(state) != Permit.WRITE
    if is_held and len(game.refused_in_a_row) >= _MOST_HELD_WORDS:
        return Finish(reason="the page wants to send each word, and may be no game")
    if not game.goes_on and (action := _is_it_over(state, game, advice.assessment)):
        return action
    word, reason, _ = advice.choice
    if state.is_covered and (move := search(state)):
        return move
    if not is_typed(state, word):
        return fit(state) or type_word(state, word, reason)
    assert state.draft.empty
    return None if state.page.is_dimmed_since(state.draft.empty) else submit(state)


def _is_likely(word: Word, assessment: Assessment) -> bool:
    """Whether a word is one of the last few that fit some board."""
    boards = zip(assessment.likeliest, assessment.candidates, strict=True)
    return any(word in likeliest and count <= _FEW_CANDIDATES for likeliest, count in boards)


def _is_it_over(state: State, game: Game, assessment: Assessment) -> Action | None:
    """The next step in finding out whether the game is over, where the rows leave that open."""
    if assessment.suspects and (
        wait := until(state, state.progress_s + _SECOND_LOOK_S, "the rows disagree")
    ):
        return wait
    is_plain = shows_win(game, assessment) or game.rows_left == 0
    if not (is_plain or assessment.maybe_solved):
        return None
    if game.layout.text:  # a text box takes letters either way
        return _GAME_OVER if is_plain else None
    if action := try_letter(state, "to see if the game goes on"):
        return action
    may_be_covered = not (
        assessment.looks_solved or game.rows_left == 0 or tells_of_win(state, game)
    )
    return (may_be_covered and search(state)) or Finish(reason="the site takes no more letters")


def linger(state: State) -> Wait:
    """The wait after a win, in which the page finishes, since many count the game only then."""
    pace = state.pace
    least_s = _SHARE_OF_REVEAL * pace.reveal_s if pace.is_animated else 0
    aftermath_s = max(pace.aftermath_s, pace.rest_s, least_s)
    quiet_s = min(aftermath_s + _MARGIN_S, _LONGEST_QUIET_S)
    most_s = min(_MARGIN_FACTOR * aftermath_s + _MARGIN_S, _LONGEST_LINGER_S)
    every_s = min(max(aftermath_s / _LOOKS_A_LINGER, _QUICKEST_LOOK_S), _SLOWEST_LOOK_S)
    watch = Watch(quiet_s, quiet_s, most_s, every_s)
    return Wait(aim=Aim.LINGER, reason="for the page to finish with the win", watch=watch)
