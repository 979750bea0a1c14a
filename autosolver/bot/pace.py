"""How fast a site can be played, learned as it is played. All times are in seconds."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Annotated, Any, Self

from msgspec import Meta

from autosolver import schemas

GAPS_S = (None, 0.0, 0.04, 0.1, 0.25, 0.5)
"""Ways to type, fastest first: a word at once, or each letter seen to arrive and then a pause."""
ERASING_GAPS_S = (0.0, 0.03, 0.08, 0.15, 0.15)
"""The pause before each Backspace, for each way to type."""

_LONGEST_S, _LONGEST_PAUSE_S = 6.0, 0.6
_ANIMATED_S = 0.2
_FADING = 0.9
"""The factor by which a worst case shrinks with each better one, so that a hitch is forgotten."""
ECHO_MARGIN, _REACTION_MARGIN, _SLACK_S = 3, 2.5, 0.15
"""A wait lasts so many times what is usual, and so much longer."""
_LONGEST_ECHO_WAIT_S, _LONGEST_GUESSED_ECHO_S, _LONGEST_REST_S = 2.5, 0.4, 2.0
_ECHO_FADING, _REST_FADING, _TROUBLE_FADING = 0.8, 0.99, 0.998
"""The factors by which these shrink with each letter or word that arrives."""
_BACKOFF, _ECHO_STEP_S, _REST_STEP_S = 1.3, 0.01, 0.05
"""How a time grows when a letter is lost: by a factor, and then by a step."""
_LATEST_WEIGHT, _MOST_TROUBLE = 0.3, 0.5
"""The latest word's weight in a way's trouble, and the trouble at which that way is left."""

Seconds = Annotated[float, Meta(ge=0, le=_LONGEST_S)]
Share = Annotated[float, Meta(ge=0, le=1)]
Shares = Annotated[tuple[Share, ...], Meta(min_length=len(GAPS_S), max_length=len(GAPS_S))]


@dataclass(frozen=True)
class Pace:
    """A site's timing, as far as it has been learned."""

    echo_s: Seconds = 0.1
    """The time from a key to its letter."""
    reaction_s: Seconds = 0.55
    """The time from Enter to the first change in the row."""
    reveal_s: Seconds = 1.0
    """The time from Enter to the last scored tile, in the quicker of recent rows."""
    pause_s: Seconds = 0.3
    """The longest that a reveal stands still before it goes on."""
    false_end_s: Seconds = 0.0
    """The longest that a row has looked finished before it changed again."""
    late_mark_s: Seconds = 0.0
    """How long after its row began to change a mark has come that was no longer expected."""
    rest_s: Seconds = 0.0
    """For how long keys are still ignored once a row looks finished."""
    aftermath_s: Seconds = 4.0
    """For how long the page goes on changing after a win."""
    rows_seen: Annotated[int, Meta(ge=0)] = 0
    is_silent: bool = False
    """Whether the site refuses words with no sign at all."""
    trouble: Shares = (0.0,) * len(GAPS_S)
    """The share of recent words that lost a letter, for each way to type."""

    @property
    def echo_limit_s(self) -> float:
        """How long to wait for a letter before it counts as lost."""
        return min(ECHO_MARGIN * self.echo_s + _SLACK_S, _LONGEST_ECHO_WAIT_S)

    @property
    def reaction_limit_s(self) -> float:
        """How long to wait after Enter for a row to begin to change."""
        return min(_REACTION_MARGIN * self.reaction_s + _SLACK_S, _LONGEST_S)

    @property
    def is_animated(self) -> bool:
        return self.reveal_s > _ANIMATED_S

    def way_to_type(self, must_check: bool, losses: int = 0) -> int:
        """An index into `GAPS_S`, one slower for each letter that a word has lost."""
        ways = range(1 if must_check else 0, len(GAPS_S))
        fastest = next((way for way in ways if self.trouble[way] < _MOST_TROUBLE), ways[-1])
        return min(fastest + losses, ways[-1])

    def typed(self, way: int, arrived: bool) -> Self:
        """The pace after a word was typed some way. Success lets faster ways be tried again."""
        trouble = [*self.trouble]
        trouble[way] += _LATEST_WEIGHT * ((0 if arrived else 1) - trouble[way])
        if not arrived:
            return replace(self, trouble=tuple(trouble))
        trouble[:way] = [_TROUBLE_FADING * share for share in trouble[:way]]
        return replace(self, trouble=tuple(trouble), rest_s=self.rest_s * _REST_FADING)

    def echoed(self, seconds: float) -> Self:
        """The pace after a letter took so long to show."""
        return replace(self, echo_s=max(min(seconds, _LONGEST_S), _ECHO_FADING * self.echo_s))

    def unheard(self) -> Self:
        """The pace after a first letter never showed: the site lags, or was not ready for it."""
        echo_s = min(_BACKOFF * self.echo_s + _ECHO_STEP_S, _LONGEST_GUESSED_ECHO_S)
        rest_s = min(_BACKOFF * self.rest_s + _REST_STEP_S, _LONGEST_REST_S)
        rest_s = rest_s if self.is_animated else self.rest_s
        return replace(self, echo_s=max(echo_s, self.echo_s), rest_s=rest_s)

    def revealed(self, first_s: float, last_s: float, pause_s: float) -> Self:
        """The pace after a reveal. The first replaces the defaults; later the worst case fades."""
        fading = _FADING if self.rows_seen else 0.0
        return replace(
            self,
            reaction_s=max(min(first_s, _LONGEST_S), fading * self.reaction_s),
            reveal_s=min(last_s, fading * self.reveal_s + (1 - fading) * last_s, _LONGEST_S),
            pause_s=max(min(pause_s, _LONGEST_PAUSE_S), _FADING**3 * self.pause_s),
            false_end_s=_FADING * self.false_end_s,
            late_mark_s=_FADING * self.late_mark_s,
            rows_seen=self.rows_seen + 1,
        )

    def outlasted(self, false_end_s: float, late_mark_s: float) -> Self:
        """The pace after a mark came when its row had been taken for finished."""
        late_mark_s = min(max(self.late_mark_s, late_mark_s), _LONGEST_S)
        return replace(self, false_end_s=false_end_s, late_mark_s=late_mark_s)

    def to_table(self) -> dict[str, Any]:
        table = {name: round(v, 3) for name, v in asdict(self).items() if name.endswith("_s")}
        trouble = [round(share, 3) for share in self.trouble]
        return {**table, "rows_seen": self.rows_seen, "trouble": trouble}

    @classmethod
    def from_table(cls, table: Mapping[str, Any]) -> Self:
        """The pace in a profile. Values that are missing or make no sense are learned again."""
        return schemas.salvage(table, cls)
