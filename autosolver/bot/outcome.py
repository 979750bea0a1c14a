"""What a game comes to if it ends now, and why. It claims no more than was seen."""

from autosolver.bot.actions import Aim
from autosolver.bot.adviser import Advice
from autosolver.bot.game import Attempt, Game
from autosolver.bot.gate import is_away, left_alone
from autosolver.bot.result import Outcome
from autosolver.bot.state import State
from autosolver.errors import remedy
from autosolver.game.marks import CORRECT, MARKS, is_solved
from autosolver.game.rules import Rule, fits
from autosolver.game.words.builtin.lexicons import has_other_languages
from autosolver.model.assessment import Assessment
from autosolver.vision.boards.tiles import SAME_STYLE, style_distance
from autosolver.vision.colours.palette import telling_colour
from autosolver.vision.text.intents import Intent, said_in
from autosolver.vision.wording import wording

MOST_GUESSES = MOST_REFUSALS = 60
_VIVID = 25.0
"""CIELAB chroma."""
_FEWEST_ROWS_OF_A_LOSS = 4
_MOST_NAMED = 3


def outcome(state: State, advice: Advice | None) -> tuple[Outcome, str]:
    game = state.game
    if not (game and advice):
        return Outcome.FAILED, _why_shut_out(state) + _doubtful_controls(state)
    assessment = advice.assessment
    if assessment.solved or (shows_win(game, assessment) and not game.pending):
        if all(attempt.is_inherited for attempt in game.scored):
            return Outcome.UNCONFIRMED, "the board was solved before the bot came to it"
        if game.layout.lacks_boards:
            return Outcome.UNCONFIRMED, "the boards in sight are solved, but there seem to be more"
        return Outcome.WON, ""
    if game.pending:
        return _by_words(state, game, game.pending, advice)
    if assessment.maybe_solved and _ends_in_one_colour(assessment):
        return Outcome.UNCONFIRMED, "the last row may be a win, but is not plainly one"
    if game.rows_left == 0:
        return Outcome.LOST, "no rows are left"
    if game.is_cleared:
        return Outcome.UNCONFIRMED, "the board was cleared in the middle of the game"
    if len(game.refused_in_a_row) >= MOST_REFUSALS:
        return Outcome.FAILED, f"the site refused {MOST_REFUSALS} words in a row{_lacking(state)}"
    if len(game.scored) >= MOST_GUESSES:
        return Outcome.FAILED, f"the game had not ended after {MOST_GUESSES} guesses"
    is_shut = game.rows_left is None and not (game.goes_on or game.hidden_s)
    if is_shut and len(game.scored) >= _FEWEST_ROWS_OF_A_LOSS:
        return Outcome.LOST, "the site takes no more guesses"
    word = state.draft.word.upper() if len(state.draft.word) == game.layout.length else "letters"
    place = "the text" if game.layout.text else f"row {len(game.scored) + 1}"
    return (
        Outcome.FAILED,
        f"the letters of a guess did not arrive: expected {word} in {place}, {_saw(state, game)}",
    )


def _lacking(state: State) -> str:
    is_lacking = state.site.clues and not has_other_languages()
    return f". It may be in another language. {remedy('languages')}" if is_lacking else ""


def shows_win(game: Game, assessment: Assessment) -> bool:
    """Whether the rows are a win, given that the game ends here.

    A colour that no palette knows needs two of three signs: it is vivid, the game has ended early,
    and the other marks have shown their own colours. A text box shows no ending.
    """
    is_possible = assessment.maybe_solved and all(map(is_solved, assessment.boards))
    if assessment.looks_solved or not is_possible:
        return assessment.looks_solved
    if not _ends_in_one_colour(assessment):
        return False
    tiles = [tile for row in game.scored[-1].rows.values() for tile in row.kept]
    is_vivid = all(telling_colour(tile.style, game.layout.blank).chroma > _VIVID for tile in tiles)
    is_early = game.rows_left != 0 and not game.layout.text
    are_others_known = len(set(assessment.meanings.values())) == len(MARKS)
    return is_vivid + is_early + are_others_known >= 2


def _ends_in_one_colour(assessment: Assessment) -> bool:
    """The model may take a tile for misread, but a win that needs that was not seen."""
    return all(len(set(board[-1].colours)) == 1 for board in assessment.case.boards)


def _by_words(state: State, game: Game, attempt: Attempt, advice: Advice) -> tuple[Outcome, str]:
    """The last row could not be read, so only what the page said after it can tell."""
    said, was_tested = attempt.said, state.count(Aim.TEST, lately=False) > 0
    has_ended = (
        Intent.AGAIN in said
        or (was_tested and not attempt.was_followed)
        or (state.site.way.by_clicks and state.veil)
        or (game.is_cleared and not game.layout.text)
    )
    may_be_tally = Intent.TALLY in said and game.rows_left in (1, None)
    if has_ended and Intent.WON in said and not may_be_tally and _may_have_won(attempt, advice):
        return Outcome.WON, ""
    if has_ended and Intent.LOST in said and Intent.WON not in said:
        return Outcome.LOST, "the page says so"
    expected = f"expected {attempt.word.upper()} scored, {_saw(state, game)}"
    return Outcome.UNCONFIRMED, f"the site never showed the last row's marks: {expected}"


def _may_have_won(attempt: Attempt, advice: Advice) -> bool:
    """Whether the word fits the one board that is left, and no tile of it shows another mark."""
    assessment = advice.assessment
    boards = [board for board in assessment.boards if not is_solved(board)]
    others = [advice.colours[c] for c, mark in assessment.meanings.items() if mark != CORRECT]
    seen = [trail.kept.style for trail in attempt.trails if trail.kept and trail.is_marked]
    others += [style for style in seen if style_distance(style, seen[0]) > 2 * SAME_STYLE]
    is_overruled = any(style_distance(a, b) < SAME_STYLE for a in seen for b in others)
    return (
        len(boards) == 1
        and all(fits(row, attempt.word, Rule.AUTO) for row in boards[0])
        and not is_overruled
    )


def _saw(state: State, game: Game) -> str:
    if is_away(state):
        return "saw another page"
    if state.veil or game.hidden_s:
        return ("saw a dimmed page" if state.veil else "saw none of the rows") + _doubtful_controls(
            state
        )
    if game.pending:
        return "saw it with no marks" if game.pending.is_upright else "saw no row that holds it"
    shown = max((miss.shown for miss in state.misses), default=0)
    return f"saw only {shown} of its letters" if shown else "saw no letter come"


def is_unreachable(state: State) -> bool:
    site = state.site
    return bool(site.unreachable and state.is_loaded and not (site.way.page or state.page.boards))


def _why_shut_out(state: State) -> str:
    page = state.page
    if is_unreachable(state):
        return state.site.unreachable
    if state.odd_length:
        return f"the board has {state.odd_length} columns, and there are no words of that length"
    if page.is_blank:
        return "no board found: expected a page, and it stayed blank"
    if page.dialog or state.veil:
        return "no way in: expected a board, and saw a dialog that stayed open"
    if page.boards:
        return (
            "the board takes no letters: expected one to show after keys, a text box or clicks, "
            "and saw none. If the site has another alphabet, give --lang or --allowed"
        )
    said = wording(page).said | said_in(page.title)
    if Intent.SIGN_IN in said and page.controls.text_boxes:
        return "no board found: the page seems to ask for a log-in or a CAPTCHA"
    if Intent.LOADING in said:
        return "no board found: the page never finished loading"
    return "no board found: expected tiles or a game's text box, and saw neither"


def _doubtful_controls(state: State) -> str:
    labels = [] if is_unreachable(state) else left_alone(state)[:_MOST_NAMED]
    named = ", ".join(f'"{label}"' for label in labels)
    return named and f". It left alone {named}: --click LABEL allows a control"
