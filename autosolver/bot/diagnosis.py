"""Why a game was not won, in plain words, and the one thing to try next."""

from typing import NamedTuple

from autosolver.bot.actions import Aim, Wait
from autosolver.bot.adviser import Advice
from autosolver.bot.game import Game
from autosolver.bot.outcome import MOST_GUESSES, MOST_REFUSALS
from autosolver.bot.policy import gate
from autosolver.bot.policy.signs import has_sign, said_on
from autosolver.bot.result import Outcome
from autosolver.bot.state import Entering, State
from autosolver.errors import remedy
from autosolver.game.marks import MARKS
from autosolver.game.words.builtin.lexicons import has_other_languages
from autosolver.model.assessment import Assessment
from autosolver.vision.live.elements import Element, Kind
from autosolver.vision.text.intents import HARMS, Intent, hints_of, said_in, said_in_any

_MOST_NAMED = 3
_MANY_REFUSALS = 8
_NO_FREE_WAY = frozenset({Intent.PRICE, Intent.BUY, Intent.SUBSCRIBE, Intent.SIGN_IN})


class Remedy(NamedTuple):
    """What to try next, and the options of `play` that do it, or None if none would help."""

    text: str
    options: tuple[str, ...] | None = ()


class Diagnosis(NamedTuple):
    """The cause of a failure, which may be plain from the outcome, and its remedy."""

    cause: str
    remedy: Remedy


AGAIN = Remedy("Try again, and watch what happens", ("--watch",))
_OWN_LIST = Remedy("Put the site's words in words.txt, and give that", ("--allowed", "words.txt"))
_CALIBRATE = Remedy(
    "Its colours are in doubt. Teach them from a screenshot, with `autosolver calibrate "
    "shot.png --marks BYGBB,GGGGG --name colours`, and give that profile",
    ("--profile", "colours"),
)
_LOG_IN = Remedy(
    # Cookies that the system's keyring has locked could not be read by the bot's browser.
    "Start your browser with `--user-data-dir=browser --password-store=basic --use-mock-keychain`, "
    "log in by hand, close it, and keep that",
    ("--browser-profile", "browser"),
)


def diagnose(state: State, advice: Advice | None, outcome: Outcome) -> Diagnosis:
    """What went wrong in a game that was not won, by the evidence."""
    game = state.game
    if not (game and advice):
        return _shut_out(state)
    refused, assessment = len(game.refused_in_a_row), advice.assessment
    if state.is_covered and outcome != Outcome.LOST:
        return _left_alone(state, "a dialog stayed in front of the game")
    if state.aborted and not game.scored:
        return Diagnosis(f"no word was scored, and {_stopped(state)}", _by_hand(state))
    if refused >= _MANY_REFUSALS:
        cause = f"the site refused {min(refused, MOST_REFUSALS)} words in a row"
        is_lacking = state.site.clues.is_open and not has_other_languages()
        other = Remedy(f"It may be in another language. {remedy('languages')}", None)
        return Diagnosis(cause, other if is_lacking else _OWN_LIST)
    if len(game.scored) >= MOST_GUESSES:
        return Diagnosis(f"the game had not ended after {MOST_GUESSES} guesses", _OWN_LIST)
    if outcome == Outcome.FAILED and _may_hide_a_win(assessment):
        return Diagnosis("the site took no more letters after a row of one colour", _CALIBRATE)
    if outcome == Outcome.FAILED:
        return _not_typed(state, game)
    if assessment.suspects or not assessment.explanation.found or assessment.maybe_solved:
        return Diagnosis("", _CALIBRATE)
    if outcome != Outcome.LOST:
        return Diagnosis("", AGAIN)
    if all(assessment.candidates[board] for board in assessment.open_boards):
        return Diagnosis("", Remedy("More words fitted than there were rows. Play again"))
    return Diagnosis("", _OWN_LIST._replace(text=f"No known word fits the marks. {_OWN_LIST.text}"))


def _may_hide_a_win(assessment: Assessment) -> bool:
    """Whether each board ends in a row of one colour, while some mark has yet to show its own."""
    ends_alike = (board and len(set(board[-1].colours)) == 1 for board in assessment.case.boards)
    return all(ends_alike) and len(set(assessment.meanings.values())) < len(MARKS)


def _not_typed(state: State, game: Game) -> Diagnosis:
    """Why a game stopped with a word that could not be typed."""
    word = state.draft.word
    shown = max((miss.shown for miss in state.misses), default=0)
    what = word.upper() if len(word) == game.layout.length else "the next guess"
    if state.news.is_away:
        return Diagnosis("the page went to another site", AGAIN)
    cause = (
        f"only {shown} letters of {what} showed" if shown else f"the site took no letter of {what}"
    )
    return Diagnosis(f"{cause} in row {len(game.scored) + 1}", AGAIN)


def _shut_out(state: State) -> Diagnosis:
    """Why no game was found."""
    page, phase = state.page, state.live_phase
    if state.news.error:
        return Diagnosis(state.news.error, Remedy("Check the address in a browser", None))
    if length := isinstance(phase, Entering) and phase.odd_length:
        return Diagnosis(
            f"the board has {length} columns, and there are no words of that length", _OWN_LIST
        )
    if gate.asks_for_login(page):
        return Diagnosis("the page asks for a log-in or a CAPTCHA", _LOG_IN)
    steps = (each.action for each in state.tried if each.action.aim == Aim.STEP)
    if unmatched := next((action for action in steps if isinstance(action, Wait)), None):
        labels = ", ".join(f'"{each.label}"' for each in left_alone(state)[:_MOST_NAMED])
        text = f"Correct the label in that step{labels and '. The page has '}{labels}"
        return Diagnosis(unmatched.reason, Remedy(text))
    if page.is_blank or (Intent.LOADING in said_on(page) and not page.boards):
        return Diagnosis("the page never finished loading", AGAIN)
    if not has_sign(state):
        cause = "no board found: the page shows no sign of a word game"
        return Diagnosis(
            cause, _by_hand(state)._replace(text="If it leads to one, name the first control")
        )
    if state.aborted:
        return Diagnosis(f"no way in was found, and {_stopped(state)}", _by_hand(state))
    if state.is_covered:
        return _left_alone(state, "a dialog stayed in front of the game")
    if page.open_boards and not left_alone(state):
        cause = "the board took no letter, from the keyboard or from its own keys"
        return Diagnosis(
            cause, Remedy("If it has another alphabet, name its language", ("--lang", "CODE"))
        )
    return _left_alone(state, "the board took no letter" if page.open_boards else "no board found")


def _stopped(state: State) -> str:
    return f"the bot aborted a request that might have done harm ({state.aborted[-1]})"


def _by_hand(state: State) -> Remedy:
    """The remedy of a `--step` that presses what the bot would not, or would not let write."""
    banned = [name for name in sorted(state.site.banned) if name.startswith("click ")]
    steps = banned or [f"click {each.label}" for each in left_alone(state)] or ["click LABEL"]
    return Remedy("If that control is safe to press, say so", ("--step", steps[0]))


def _left_alone(state: State, cause: str) -> Diagnosis:
    controls = left_alone(state)[:_MOST_NAMED]
    if not controls:
        return Diagnosis(cause, AGAIN)
    named = ", ".join(f'"{each.label}"' for each in controls)
    label, is_in_play = controls[0].label, state.game or offers(state)
    how = ("--click", label) if is_in_play else ("--step", f"click {label}")
    return Diagnosis(
        f"{cause}. It left alone {named}", Remedy("If that is safe to press, say so", how)
    )


def left_alone(state: State) -> list[Element]:
    """The buttons in front that the bot will not press unless it is told to, likeliest first."""
    page = state.page
    labelled = (each for each in page.clear(Kind.BUTTON) if len(each.label) > 1 and not each.leaves)
    keys = {Intent.SUBMIT, Intent.ERASE}
    left = [
        each
        for each in labelled
        if not (gate.purpose(state, each) or gate.meaning(page, each) & keys)
    ]
    return sorted(
        left, key=lambda each: (not _is_offer(state, each), bool(said_in(each.label) & HARMS))
    )


def offers(state: State) -> list[Element]:
    """The controls that seem to give another game for nothing, and that the bot would not press."""
    return [each for each in left_alone(state) if _is_offer(state, each)]


def _is_offer(state: State, control: Element) -> bool:
    page = state.page
    acts = gate.meaning(page, control) | hints_of(control.label)
    is_free = not said_in_any([control.label, *page.texts_near(control)]) & _NO_FREE_WAY
    return bool(acts & {Intent.AGAIN, Intent.START}) and is_free and not control.is_disabled


def unused_offer(state: State) -> Diagnosis | None:
    """The failure where a game is over and the page seems to offer another, which was not had."""
    if offers(state):
        return _left_alone(
            state, "the game on the page is over, and the page seems to offer another"
        )
    if state.site.banned and state.aborted:
        return Diagnosis(f"no new game was had, and {_stopped(state)}", _by_hand(state))
    return None
