"""Which game of numbers a site plays, by its keys, the target on its page and what it refuses."""

from collections.abc import Iterator

from autosolver.bot.game import Game, Verdict
from autosolver.errors import InputError
from autosolver.game.marks import BLANK
from autosolver.game.words.builtin.arithmetic import Arithmetic
from autosolver.game.words.builtin.expressions import OPERATORS, POWER
from autosolver.game.words.sources import built_in
from autosolver.model.beliefs.clues import Clues
from autosolver.vision.live.elements import Kind
from autosolver.vision.live.page import Page
from autosolver.vision.text.intents import target_in

_REFUSALS_OF_A_RULE = 3
_SHORTEST_EQUATION = 7
"""The fewest tiles of a row that is first taken for an equation, where no keys show."""
_MOST_WORDS, _MOST_DIGITS, _MOST_TARGETS = 11, 6, 3
"""The longest line and number that may state a target, and how many such numbers are tried."""


def arithmetic_of_site(game: Game, page: Page, keys: str, clues: Clues) -> Arithmetic | None:
    """The likeliest rule that has not been refused too often. `page` is the game's first."""
    rules = [rule for rule in dict.fromkeys(_rules(game, page, keys)) if _fits(rule, game, clues)]

    def doubt(rule: Arithmetic) -> int:
        own = [verdict for verdict in clues.verdicts if verdict.lang == rule.code]
        is_known = rule.code.partition("=")[0] == clues.won_in or any(v.is_taken for v in own)
        return -1 if is_known else len(own) // _REFUSALS_OF_A_RULE

    return min(rules, key=doubt, default=None)


def _rules(game: Game, page: Page, keys: str) -> Iterator[Arithmetic]:
    """The rules that a game may have, likeliest first. Some keyboards hide their operators."""
    layout = game.layout
    shown = keys if set(keys) & set(OPERATORS) else keys + OPERATORS + (POWER if keys else "")
    signs = set(shown) - set(game.untypable)
    has_equals = "=" in keys + layout.given
    told = next(filter(None, map(target_in, [*page.texts, " ".join(page.texts)])), None)
    digits = [Arithmetic("", told), Arithmetic("")]
    equations = [Arithmetic.of_keys(signs | {BLANK} if "=" in layout.given else signs)]
    expressions = [Arithmetic.of_keys(signs, n) for n in ([told] if told else _lone_numbers(page))]
    if has_equals:
        yield from (*equations, Arithmetic.of_keys(signs), *expressions)
    elif shown == keys:
        yield from (*expressions, *equations)
    elif keys or layout.length < _SHORTEST_EQUATION:
        yield from (*digits, *equations, *expressions)
    else:
        yield from (*(expressions if told else ()), *equations, *digits)


def _lone_numbers(page: Page) -> list[int]:
    """The numbers that stand by themselves or end a short line, largest print first."""
    lines = sorted(page.clear(Kind.LINE), key=lambda line: -(line.ink or line.box).height)
    ends = (
        line.text.split()[-1].strip(".!?")
        for line in lines
        if len(line.text.split()) <= _MOST_WORDS
    )
    return [int(end) for end in ends if end.isdecimal() and len(end) <= _MOST_DIGITS][
        :_MOST_TARGETS
    ]


def _fits(rule: Arithmetic, game: Game, clues: Clues) -> bool:
    """Whether a rule has words of the board's length, among them all that were scored."""
    if clues.asked not in ("", rule.base) or game.layout.length not in rule.lengths:
        return False
    try:
        built_in(rule.code).lexicon(game.layout.length)
    except InputError:  # nothing of this length makes the target
        return False
    return not "".join(game.words(Verdict.SCORED)).strip(rule.alphabet)
