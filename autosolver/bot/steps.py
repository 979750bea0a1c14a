"""The user's own steps into a game, as `--step` writes them."""

from typing import NamedTuple, Self

from autosolver.errors import InputError
from autosolver.screen.base import Key

_FORMS = "click LABEL, type LABEL=TEXT, choose LABEL=OPTION or press KEY"
_KEY_NAMES = {key.value: key.value for key in Key} | {"esc": Key.ESCAPE, "return": Key.ENTER}


class UserStep(NamedTuple):
    """One step. `label` names a control, or for `press` the key."""

    verb: str
    label: str
    value: str = ""

    @classmethod
    def parse(cls, text: str) -> Self:
        verb, _, rest = text.strip().partition(" ")
        verb, rest = verb.lower(), rest.strip()
        label, equals, value = rest.partition("=")
        if verb == "click" and rest:
            return cls(verb, rest)
        if verb in ("type", "choose") and label.strip() and equals and value.isprintable():
            return cls(verb, label.strip(), value if verb == "type" else value.strip())
        if verb == "press" and (len(rest) == 1 or rest.lower() in _KEY_NAMES):
            return cls(verb, str(_KEY_NAMES.get(rest.lower(), rest)))
        if verb == "press":
            raise InputError(f"the step {text!r} needs one character, or one of {', '.join(Key)}")
        raise InputError(f"the step {text!r} is not one of: {_FORMS}")

    def __str__(self) -> str:
        """The step as it was written, less any text that it types, which may be a password."""
        return f"{self.verb} {self.label}" + (f"={self.value}" if self.verb == "choose" else "")
