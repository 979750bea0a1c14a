"""What a game comes to if it ends now. It claims no more than was seen."""

from autosolver.bot.actions import Aim
from autosolver.bot.adviser import Advice, ends_in_marks, is_sure_win
from autosolver.bot.game import Attempt, Game
from autosolver.bot.inputs import OnScreenKeys
from autosolver.bot.result import Outcome
from autosolver.bot.state import Awaiting, Ended, State
from autosolver.bot.tracker.messages import said_by
from autosolver.bot.tracker.rows import shows_rows
from autosolver.game.marks import CORRECT, MARKS, is_solved
from autosolver.game.rules import Rule, fits_board
from autosolver.model.assessment import Assessment
from autosolver.vision.colours.palette import telling_colour
from autosolver.vision.colours.styles import SAME_STYLE_DELTA_E, look_alike, style_distance
from autosolver.vision.text.intents import Intent

MOST_GUESSES = MOST_REFUSALS = 60
"""After how many words, or refusals in a row, a game is given up."""
_VIVID_CHROMA = 25.0
"""The least CIELAB chroma of a vivid colour."""
_FEWEST_ROWS_OF_A_LOSS = 4


def outcome(state: State, advice: Advice | None) -> tuple[Outcome, str]:
    """A game's outcome, and the reason unless it is a win or a failure, which has a diagnosis."""
    game, phase = state.game, state.phase
    if not (game and advice):
        return Outcome.FAILED, ""
    assessment = advice.assessment
    if not game.pending and (
        is_sure_win(game, assessment) or _is_confirmed(state, game, assessment)
    ):
        if all(attempt.is_inherited for attempt in game.scored):
            return Outcome.UNCONFIRMED, "the board was solved before the bot came to it"
        if game.layout.lacks_boards and not tells_of_win(state, game):
            return Outcome.UNCONFIRMED, "the boards in sight are solved, but there seem to be more"
        return Outcome.WON, ""
    if game.pending:
        return _by_words(state, game, game.pending, advice)
    if assessment.maybe_solved and _ends_in_one_colour(assessment):
        return Outcome.UNCONFIRMED, "the last row may be a win, but is not plainly one"
    if game.rows_left == 0:
        return Outcome.LOST, "no rows are left"
    if isinstance(phase, Ended) and phase.is_cleared:
        return Outcome.UNCONFIRMED, "the board was cleared in the middle of the game"
    is_shut = game.rows_left is None and not game.goes_on and shows_rows(game, state.page)
    if is_shut and _FEWEST_ROWS_OF_A_LOSS <= len(game.scored) < MOST_GUESSES:
        return Outcome.LOST, "the site takes no more guesses"
    return Outcome.FAILED, ""


def _is_confirmed(state: State, game: Game, assessment: Assessment) -> bool:
    """Whether rows that show a win with some doubt are borne out by the site.

    It must take no more letters, or tell of the win. A text box takes letters either way, so where
    the other rows speak against the last, only words will do there. A last row in a colour that
    seemed to mean something else needs both, and rows to spare.
    """
    if shows_win(game, assessment):
        is_disputed = any(tile.row == len(game.scored) - 1 for tile in assessment.suspects)
        return not (game.layout.text and is_disputed) or tells_of_win(state, game)
    has_ended = not (game.goes_on or game.layout.text or game.rows_left == 0)
    may_be_win = assessment.maybe_solved and _ends_in_marks_alike(game, assessment)
    return has_ended and may_be_win and tells_of_win(state, game)


def tells_of_win(state: State, game: Game) -> bool:
    """Whether a box after the last word, or text that has come in the game, says that it is won.

    A site that has said so of an earlier word says it of each board, and not of the game.
    """
    *earlier, last = game.scored
    said = last.said | said_by(last.word, state.page.texts_since(game.first))
    return Intent.WON in said and not any(Intent.WON in each.said for each in earlier)


def shows_win(game: Game, assessment: Assessment) -> bool:
    """Whether the rows are a win, given that the game ends here.

    A colour that no palette knows needs two of three signs: it is vivid, the game has ended early,
    and the other marks have shown their own colours. A text box shows no ending.
    """
    is_possible = assessment.maybe_solved and all(map(is_solved, assessment.boards))
    if not (_ends_in_marks_alike(game, assessment) or is_sure_win(game, assessment)):
        return False
    if assessment.looks_solved or not is_possible:
        return assessment.looks_solved
    styles = [style for row in game.scored[-1].rows.values() for style in row.styles]
    is_vivid = all(
        telling_colour(style, game.layout.blank).chroma > _VIVID_CHROMA for style in styles
    )
    is_early = game.rows_left != 0 and not game.layout.text
    are_others_known = len(set(assessment.meanings.values())) == len(MARKS)
    return is_vivid + is_early + are_others_known >= 2


def _ends_in_marks_alike(game: Game, assessment: Assessment) -> bool:
    return ends_in_marks(game, assessment) and _ends_in_one_colour(assessment)


def _ends_in_one_colour(assessment: Assessment) -> bool:
    """Whether all the colours of each board's last row mean the same mark."""
    meanings, boards = assessment.meanings, assessment.case.boards
    return all(board and len({meanings[c] for c in board[-1].colours}) == 1 for board in boards)


def _by_words(state: State, game: Game, attempt: Attempt, advice: Advice) -> tuple[Outcome, str]:
    """The outcome where the last row could not be read, so that only the page's words can tell."""
    said, phase, last = attempt.said, state.phase, state.live_phase
    is_taken = isinstance(last, Awaiting) and last.draft.is_shown
    has_ended = (
        Intent.AGAIN in said
        or (state.count(Aim.TEST) and not is_taken)
        or (isinstance(state.keys, OnScreenKeys) and state.is_covered)
        or (isinstance(phase, Ended) and phase.is_cleared and not game.layout.text)
    )
    may_be_tally = Intent.TALLY in said and game.rows_left in (1, None)
    if has_ended and Intent.WON in said and not may_be_tally and _may_have_won(attempt, advice):
        return Outcome.WON, ""
    if has_ended and said & {Intent.LOST, Intent.OVER} and Intent.WON not in said:
        return Outcome.LOST, "the page says so"
    return Outcome.UNCONFIRMED, f"the site never showed the marks of {attempt.word.upper()}"


def _may_have_won(attempt: Attempt, advice: Advice) -> bool:
    """Whether the word fits the one board that is left, and no tile of it shows another mark."""
    assessment = advice.assessment
    boards = [board for board in assessment.boards if not is_solved(board)]
    others = [advice.colours[c] for c, mark in assessment.meanings.items() if mark != CORRECT]
    seen = [tile.kept for tile in attempt.tiles if tile.kept and tile.is_marked]
    others += [style for style in seen if style_distance(style, seen[0]) > 2 * SAME_STYLE_DELTA_E]
    is_overruled = any(look_alike(a, b) for a in seen for b in others)
    return len(boards) == 1 and fits_board(boards[0], attempt.word, Rule.AUTO) and not is_overruled
