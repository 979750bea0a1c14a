"""Getting into a game: the page's load, the user's steps, a probe, and then the search."""

from msgspec.structs import replace

from autosolver.bot.actions import Action, Aim, Choose, Click, Press, Target, Wait, Watch
from autosolver.bot.inputs import Keys, OnScreenKeys, fill
from autosolver.bot.policy import gate
from autosolver.bot.policy.probing import first_letter, go_on
from autosolver.bot.policy.search import search
from autosolver.bot.policy.signs import has_sign
from autosolver.bot.policy.waits import ANSWER, until
from autosolver.bot.state import Entering, State
from autosolver.bot.steps import UserStep
from autosolver.bot.tracker.probes import keys_to_learn
from autosolver.screen.base import Permit
from autosolver.vision.live.elements import Element, Kind
from autosolver.vision.live.page import Page
from autosolver.vision.text.spelling import is_label, plain

UNMATCHED = "nothing on the page matches the step"
_DRAWN = Watch(for_s=0.1, quiet_s=0.1, most_s=0.6, every_s=0.03)
_STEP_S, _STEP_POLL_S = 4.0, 0.1
"""How long a step waits for its control to come, and how often it looks."""
_STEP_CONTROLS = {
    "click": (Kind.BUTTON, Kind.LINE, Kind.TILE),
    "type": (Kind.FIELD,),
    "choose": (Kind.CHOICE,),
}
_DOWNWARD_WEIGHT = 3
"""How much more a field's distance from a caption counts up or down than sideways."""


def enter(state: State, phase: Entering) -> Action | None:
    """The next step towards a game. None if there is nothing left to try."""
    if state.loaded_s is None:  # keys that are sent before the first paint are lost
        return Wait(aim=Aim.LOAD, reason="for the page to be drawn", watch=_DRAWN)
    if phase.steps_done < len(state.site.steps):
        return _step(state, state.site.steps[phase.steps_done])
    if phase.probe and (action := go_on(state, phase.probe)):
        return action
    if keys := keys_to_learn(state):
        return first_letter(state, Keys(), keys[0])
    return _probe(state) or search(state)


def _probe(state: State) -> Action | None:
    """A letter by the way that is known, once on each screen that may be a game's."""
    page, moves = state.page, state.moves[-1:]
    is_same = any(not move.had_effect and move.action.aim == Aim.EXPLORE for move in moves)
    if (
        state.count_since_move(Aim.FIND)
        or is_same
        or not (has_sign(state) and gate.may_probe(state))
    ):
        return None
    keys, field = state.keys, page.focused_field
    is_in_games_field = (
        field
        and field.kind == Kind.FIELD
        and gate.may_type_in(state, field)
        and gate.is_for_guesses(page, field)
    )
    has_focus = is_in_games_field or state.count_since_move(Aim.FOCUS)
    if not has_focus and (focus := keys.focus(page) or Keys().focus(page)):
        return focus
    return first_letter(state, keys if isinstance(keys, OnScreenKeys) or keys.mapped else Keys())


def _step(state: State, step: UserStep) -> Action:
    """One of the user's steps, once its control is there. The page may do anything for it."""
    action = _action_for(step, state.page)
    if not action:
        since_s = max(state.loaded_s or 0, state.acted_s)
        waiting = until(state, since_s + _STEP_S, f"for what the step `{step}` names", _STEP_POLL_S)
        return waiting or Wait(aim=Aim.STEP, reason=f"{UNMATCHED} `{step}`")
    return replace(
        action, aim=Aim.STEP, reason=f"the step `{step}`", watch=ANSWER, permit=Permit.LOAD
    )


def _action_for(step: UserStep, page: Page) -> Action | None:
    """The action that carries out a step on a page. None if its control is not there."""
    if step.verb == "press":
        return Press(keys=(step.label,))
    control = _named(step.label, page.clear(*_STEP_CONTROLS[step.verb]), page)
    if not control:
        return None
    if step.verb == "click":
        return Click(box=control.ink or control.box, label=step.label)
    if step.verb == "type":
        return replace(fill(control, Target.TEXT_BOX, text=step.value), label=step.label)
    option = next((each for each in control.options if is_label(each, step.value)), None)
    return Choose(option=option) if option else None


def _named(label: str, controls: list[Element], page: Page) -> Element | None:
    """The control with a label: as its text or name, else in those or its icon, else beside it."""
    wanted = f" {plain(label)} "
    for each in controls:
        if any(text == label or is_label(text, label) for text in (each.text, each.name)):
            return each
    names = (
        (each, f" {plain(f'{each.name} {each.icon} {each.text}')} ")
        for each in controls
        if each.kind != Kind.LINE
    )
    if found := next((each for each, name in names if wanted.strip() and wanted in name), None):
        return found
    caption = next((line.box for line in page.clear(Kind.LINE) if is_label(line.text, label)), None)
    if not caption:
        return None
    return min(
        (each for each in controls if each.kind in (Kind.FIELD, Kind.CHOICE)),
        key=lambda f: abs(f.box.x - caption.x) + _DOWNWARD_WEIGHT * abs(f.box.y - caption.y),
        default=None,
    )
