"""The conditions of a bench, and the playing of its games."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from string import digits

import numpy as np

from autosolver.errors import InputError
from autosolver.game import rules
from autosolver.game.marks import Word
from autosolver.game.rules import USUAL_ROWS, Mode, Rule, check_lies, usual_rows
from autosolver.game.words.lexicon import Lexicon
from autosolver.lab.choices import HostRule
from autosolver.lab.sweeps.journal import JsonFields, digest
from autosolver.lab.walk import Played, Secrets, naming_the_game, walk
from autosolver.strategy.opening import FixedWords, with_opening
from autosolver.strategy.position import Position
from autosolver.strategy.view import Strategy, View

MAX_BOARDS = 32
MAX_ROWS = 100
MAX_GAMES = 1_000_000
MISREAD_ROWS = 3
"""A game's one misread falls within this many first rows."""
_SETTINGS = "rule host_rule mode boards rows adversarial misreads one_misread unknown_colours seed"
_RARER_SETTINGS = "opening commutative lies"
"""The settings that are reported only where they are used."""
SCORERS = {
    HostRule.STANDARD: rules.score_standard,
    HostRule.NAIVE: rules.score_naive,
    HostRule.ONE_PASS: rules.score_one_pass,
    HostRule.ONE_YELLOW: rules.score_one_yellow,
}


@dataclass(frozen=True)
class Trial:
    """Everything about a bench but the strategy and its opener."""

    lexicon: Lexicon
    targets: tuple[Word, ...] = ()
    """The secrets, which the strategy is not told. By default, the lexicon's answers."""
    games: int | None = None
    """Draw so many secrets: from the targets evenly, or else from the answers by their weights."""
    rule: Rule = Rule.STANDARD
    """What the player is told."""
    host_rule: HostRule | None = None
    """What the host does, if that is something else."""
    mode: Mode = Mode.NORMAL
    boards: int = 1
    rows: int | None = None
    """The rows of a game: by default the usual ones, and no limit for an adversarial host."""
    adversarial: bool = False
    misreads: float = 0.0
    """The chance that a tile is seen in a wrong colour."""
    one_misread: bool = False
    """Whether one tile of the first three rows is misread in every game."""
    unknown_colours: bool = False
    seed: int = 0
    opening: FixedWords = ()
    commutative: bool = False
    """Whether the host takes an equation's terms and factors in any order as a win."""
    lies: int = 0
    """The host makes so many marks false in each row but a winning one."""

    def __post_init__(self) -> None:
        _require("boards", self.boards, 1, min(MAX_BOARDS, len(self._secrets_pool)))
        _require("games", 1 if self.games is None else self.games, 1, MAX_GAMES)
        _require("rows", self.boards if self.rows is None else self.rows, self.boards, MAX_ROWS)
        _require("rate of misreads", self.misreads, 0, 1)
        _require("seed", self.seed, 0, 2**128)
        if self.adversarial and self.boards > 1:
            raise InputError("an adversarial host plays on one board")
        if self.commutative and not (self.lexicon.grammar and self.lexicon.alphabet.strip(digits)):
            raise InputError("only equations can be commuted: give --lang equations")
        check_lies(self.lies, self.lexicon.length, self.rule, self.mode)
        if self.lies and not self._is_known:
            raise InputError("a host that lies is simulated with listed words and no other fault")
        for word in self.targets:
            self.lexicon.require_length(word, "target")

    @property
    def row_limit(self) -> int | None:
        return self.rows or (None if self.adversarial else usual_rows(self.boards, self.lies))

    @property
    def scoring(self) -> HostRule:
        return self.host_rule or (HostRule.NAIVE if self.rule == Rule.NAIVE else HostRule.STANDARD)

    @property
    def is_a_tree(self) -> bool:
        """Whether games that have seen the same true marks are sure to make the same guess."""
        return self.adversarial or (self._is_known and self.boards == 1 and not self.lies)

    @property
    def _is_known(self) -> bool:
        """Whether the player knows all that the host does, and sees it without fault."""
        is_faulty = self.misreads or self.one_misread or self.unknown_colours
        is_odd = self.adversarial or self.commutative or self.lexicon.is_sample
        return not (is_faulty or is_odd) and self.scoring.value == self.rule.value

    def settings(self) -> JsonFields:
        """What a result reports of its trial. With the same, a strategy plays the same games."""
        values = vars(self) | {"opening": ",".join(self.opening)}
        given = {name: values[name] for name in _SETTINGS.split()}
        given |= {name: values[name] for name in _RARER_SETTINGS.split() if values[name]}
        hashes = {"lexicon_hash": self.lexicon.digest, "targets_hash": digest(self.secrets())}
        return given | {"host_rule": self.scoring, "rows": self.row_limit} | hashes

    def secrets(self) -> list[Secrets]:
        """The secrets of each game. Each target is on the first board once; others are drawn."""
        if self.adversarial:
            return [self._secrets_pool] * (self.games or 1)
        rng, words = np.random.default_rng(self.seed), self._secrets_pool
        weights = (
            np.ones(len(words)) if self.targets else self._setter.weights[self._setter.answers]
        )
        chances, firsts = weights / weights.sum(), np.arange(len(words))
        if self.games:
            uneven = bool(np.ptp(weights))
            firsts = rng.choice(firsts, self.games, uneven or self.games > len(words), chances)
        games = [[first] for first in firsts.tolist()]
        while short := [game for game in games if len(game) < self.boards]:
            for game, drawn in zip(
                short, rng.choice(len(words), len(short), p=chances), strict=True
            ):
                game += [] if drawn in game else [drawn]
        return [tuple(words[number] for number in game) for game in games]

    def play(
        self, strategy: Strategy, opener: Word | None, on_game: Callable[[], object]
    ) -> list[Played]:
        """Plays the games: by filtering where the host is known, or else by the live player."""
        strategy = with_opening(self.opening, strategy)
        if not self._is_known:
            return list(self._simulate(strategy, opener, on_game))
        start = Position.start(self.lexicon, self.rule, self.mode, self.boards, self.lies)
        rows, games = self.row_limit or USUAL_ROWS, self.secrets()
        return walk(strategy, start, games, rows, opener, self.seed, on_game)

    @property
    def _secrets_pool(self) -> Secrets:
        return self.targets or tuple(self._setter.words[index] for index in self._setter.answers)

    @cached_property
    def _setter(self) -> Lexicon:
        """What secrets are drawn from. Were it the player's own sample, that would be a hint."""
        lexicon, grammar = self.lexicon, self.lexicon.grammar
        is_open = lexicon.is_sample and len(lexicon.answers) == len(lexicon.words)
        return grammar.lexicon(lexicon.length, self.seed + 1) if grammar and is_open else lexicon

    def _simulate(
        self, strategy: Strategy, opener: Word | None, on_game: Callable[[], object]
    ) -> Iterator[Played]:
        from autosolver.lab.simulator import (  # Z3 takes a moment to import
            Host,
            Perception,
            simulate,
        )
        from autosolver.strategy.player import Player

        def told(view: View) -> Word:
            return strategy(replace(view, adversarial=self.adversarial))

        lexicon, scorer = self.lexicon, SCORERS[self.scoring]
        player = Player(
            lexicon, told, rule=self.rule, mode=self.mode, opener=opener, seed=self.seed,
            trust_list=True,
        )  # fmt: skip
        perception = Perception(
            self.misreads, MISREAD_ROWS * self.one_misread, self.unknown_colours
        )
        for number, secrets in enumerate(self.secrets()):
            host = Host(
                secrets,
                scorer,
                self.mode,
                self.row_limit,
                lexicon.dictionary,
                adversarial=self.adversarial,
                commutative=self.commutative,
            )
            with naming_the_game(("the adversarial host",) if self.adversarial else secrets):
                game = simulate(
                    player, host, perception, np.random.default_rng([self.seed, number])
                )
            yield Played(game.guesses[-1:] if self.adversarial else secrets, game.guesses, game.won)
            on_game()


def _require(name: str, value: float, least: int, most: int) -> None:
    if not least <= value <= most:
        raise InputError(f"the {name} must be from {least} to {most:,}, not {value}")
