"""What to do next, and what a game comes to: pure functions of the state and the advice."""

from autosolver.bot.actions import Action, Aim, Finish
from autosolver.bot.adviser import Advice
from autosolver.bot.game import Fate, Game
from autosolver.bot.recoveries import measure, recover
from autosolver.bot.result import Outcome
from autosolver.bot.skills.dismiss import asks_who
from autosolver.bot.skills.find_input import find_input, fit
from autosolver.bot.skills.keys import until
from autosolver.bot.skills.submit import await_rows, settle, submit
from autosolver.bot.skills.type_word import is_typed, test, type_word
from autosolver.bot.state import State
from autosolver.game.marks import MARKS, Word, is_solved
from autosolver.model.assessment import Assessment
from autosolver.vision.colours.palette import telling_colour

STALL_S = 30.0
"""A game that makes no progress for this long is ended."""
ENTER_S = 21.0
"""The same for the search for one, so that a page which is no game takes under 30 s in all."""
MOST_GUESSES = MOST_REFUSALS = 60
_DOUBTING_REFUSALS, _DOUBTING_AGAIN = 3, 21
_COMMON = 0.2
"""The commonness from which a word's refusal is a surprise."""
_SECOND_LOOK_S = 0.5
_FEW_CANDIDATES = 3
_VIVID = 25.0
"""CIELAB chroma."""


def decide(state: State, advice: Advice | None) -> Action:
    game = state.game
    if state.now_s - state.progress_s >= (STALL_S if game else ENTER_S):
        return Finish(reason="nothing has come of anything for too long")
    if _is_unreachable(state):
        return Finish(reason="the page is the browser's own")
    if state.probe or not (game and advice):
        action = find_input(state)
    else:
        action = _play(state, game, advice)
    return action or recover(state) or Finish(reason="there is nothing left to try")


def _is_unreachable(state: State) -> bool:
    site = state.site
    return bool(site.unreachable and state.is_loaded and not (site.way.page or state.page.boards))


def _play(state: State, game: Game, advice: Advice) -> Action | None:
    assessment = advice.assessment
    is_endless = len(game.scored) >= MOST_GUESSES or len(game.refused_in_a_row) >= MOST_REFUSALS
    if assessment.solved or game.is_cleared or is_endless:
        return Finish(reason="the game is over")
    if game.pending:
        return settle(state, game.pending, _is_likely(game.pending.word, assessment))
    if not game.goes_on and (action := _is_it_over(state, game, assessment)):
        return action
    if _is_in_doubt(state, game) and not state.count(Aim.MEASURE) and state.draft.is_clean:
        return next(measure(state))
    word, reason = advice.choice
    if not is_typed(state, word):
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
    is_plain = _shows_win(game, assessment) or game.rows_left == 0
    if not (is_plain or assessment.maybe_solved):
        return None
    if game.layout.text:
        return Finish(reason="the game is over") if is_plain else None
    if action := test(state, "to see if the game goes on"):
        return action
    return (None if assessment.looks_solved or game.rows_left == 0 else recover(state)) or Finish(
        reason="the site takes no more letters"
    )


def _shows_win(game: Game, assessment: Assessment) -> bool:
    """Whether the rows are a win, given that the game ends here.

    A vivid colour that no palette knows will do, if nothing but a win explains the ending. A text
    box shows no ending, so there the other marks must have shown their colours.
    """
    if assessment.looks_solved or not (
        assessment.maybe_solved and all(map(is_solved, assessment.boards))
    ):
        return assessment.looks_solved
    tiles = [tile for row in game.scored[-1].rows.values() for tile in row.kept]
    is_vivid = all(telling_colour(tile.style, game.layout.blank).chroma > _VIVID for tile in tiles)
    is_early = game.rows_left != 0 and not game.layout.text
    return is_vivid and (is_early or len(set(assessment.meanings.values())) == len(MARKS))


def _is_in_doubt(state: State, game: Game) -> bool:
    """Whether so many common words were refused that the length or the input may be wrong."""
    if game.scored:
        return False
    lexicon, since = state.site.source.lexicon(game.layout.length), game.attempts[game.doubted_at :]
    listed = (lexicon.index[attempt.word] for attempt in since if attempt.word in lexicon)
    common = sum(lexicon.commonness[index] >= _COMMON for index in listed)
    is_confirmed = game.doubts and not game.layout.text
    return bool(common >= (_DOUBTING_AGAIN if is_confirmed else _DOUBTING_REFUSALS))


def outcome(state: State, assessment: Assessment | None) -> tuple[Outcome, str]:
    """What the game comes to if it ends now, and why."""
    game = state.game
    if not (game and assessment):
        return Outcome.FAILED, _why_shut_out(state)
    if assessment.solved or (_shows_win(game, assessment) and not game.pending):
        if all(attempt.is_inherited for attempt in game.scored):
            return Outcome.UNCONFIRMED, "the board was solved before the bot came to it"
        return Outcome.WON, ""
    if game.pending:
        word = game.pending.word.upper()
        return (
            Outcome.UNCONFIRMED,
            f"the site never showed the last row's marks: expected {word} scored, {_saw(state)}",
        )
    is_one_colour = all(
        board and len(set(board[-1].colours)) == 1 for board in assessment.case.boards
    )
    if assessment.maybe_solved and is_one_colour:
        return Outcome.UNCONFIRMED, "the last row may be a win, but is not plainly one"
    if game.rows_left == 0:
        return Outcome.LOST, "no rows are left"
    if game.is_cleared:
        return Outcome.UNCONFIRMED, "the board was cleared in the middle of the game"
    if len(game.refused_in_a_row) >= MOST_REFUSALS:
        return Outcome.FAILED, f"the site refused {MOST_REFUSALS} words in a row"
    if len(game.scored) >= MOST_GUESSES:
        return Outcome.FAILED, f"the game had not ended after {MOST_GUESSES} guesses"
    if (
        game.words(Fate.SCORED)[3:]
        and game.rows_left is None
        and not (game.goes_on or game.hidden_s)
    ):
        return Outcome.LOST, "the site takes no more guesses"
    return (
        Outcome.FAILED,
        f"the letters of a guess did not arrive: {_expected(state, game)}, {_saw(state)}",
    )


def _expected(state: State, game: Game) -> str:
    word = state.draft.word.upper() or "a word"
    return f"expected {word} in {'the text' if game.layout.text else f'row {len(game.scored) + 1}'}"


def _saw(state: State) -> str:
    assert state.game
    if state.veil:
        return "saw a dimmed page"
    if state.game.hidden_s:
        return "saw none of the rows"
    if pending := state.game.pending:
        return "saw it as it was typed" if pending.is_upright else "saw no row that holds it"
    shown = max((miss.shown for miss in state.misses), default=0)
    return f"saw only {shown} of its letters" if shown else "saw no letter come"


def _why_shut_out(state: State) -> str:
    if _is_unreachable(state):
        return state.site.unreachable
    if state.odd_length:
        return f"the board has {state.odd_length} columns, and there are no words of that length"
    if state.page.is_blank:
        return "no board found: expected a page, and it stayed blank"
    if asks_who(state.page):
        return "no board found: the page seems to ask for a log-in or a CAPTCHA"
    if state.page.boards:
        return (
            "the board takes no letters: expected one to show after keys, a text box or clicks, "
            "and saw none. If the site has another alphabet, give --lang or --allowed"
        )
    return (
        "no board found: expected a letter to show on the page, and saw neither that nor any tiles"
    )
