"""The conditions of a bench, and the playing of its games."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from string import digits

import numpy as np

from autosolver.errors import InputError
from autosolver.game import rules
from autosolver.game.marks import Word
from autosolver.game.rules import Mode, Rule, check_lies, usual_rows
from autosolver.game.words.lexicon import Lexicon
from autosolver.lab.choices import HostRule
from autosolver.lab.sweeps.journal import JsonFields, digest
from autosolver.lab.walk import Played, Secrets, naming_the_game, walk
from autosolver.strategy.opening import FixedWords, with_opening
from autosolver.strategy.view import GameView, Strategy

MAX_BOARDS = 32
MAX_BENCH_ROWS = 100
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
    """How many secrets to draw: from the targets evenly, or else from the answers by weight."""
    rule: Rule = Rule.STANDARD
    """The scoring rule that the player is told."""
    host_rule: HostRule | None = None
    """The rule by which the host scores, if that is another."""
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
    """How many marks the host makes false in each row but a winning one."""

    def __post_init__(self) -> None:
        _require("boards", self.boards, 1, min(MAX_BOARDS, len(self._secrets_pool)))
        _require("games", self.games, 1, MAX_GAMES)
        _require("rows", self.rows, self.boards, MAX_BENCH_ROWS)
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
        """The rule by which the host scores."""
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
        source = self._secrets_lexicon
        weights = np.ones(len(words)) if self.targets else source.weights[source.answers]
        chances, firsts = weights / weights.sum(), np.arange(len(words))
        if self.games:
            uneven = bool(np.ptp(weights))
            firsts = rng.choice(firsts, self.games, uneven or self.games > len(words), chances)
        games = [[first] for first in firsts.tolist()]
        while short := [game for game in games if len(game) < self.boards]:
            drawn = rng.choice(len(words), len(short), p=chances).tolist()
            for game, number in zip(short, drawn, strict=True):
                if number not in game:
                    game.append(number)
        return [tuple(words[number] for number in game) for game in games]

    def play(
        self, games: Sequence[Secrets], strategy: Strategy, opener: Word | None
    ) -> Iterator[tuple[int, Played]]:
        """Each game with its number: by filtering if the host is known, else by the live player."""
        strategy = with_opening(self.opening, strategy)
        if not self._is_known:
            return enumerate(self._simulate(games, strategy, opener))
        start = GameView.start(self.lexicon, self.rule, self.mode, self.boards, self.row_limit)
        return walk(strategy, replace(start, lies=self.lies), games, opener, self.seed)

    @property
    def _secrets_pool(self) -> Secrets:
        source = self._secrets_lexicon
        return self.targets or tuple(source.words[index] for index in source.answers)

    @cached_property
    def _secrets_lexicon(self) -> Lexicon:
        """What secrets are drawn from: never the player's own sample, which would be a hint."""
        lexicon, grammar = self.lexicon, self.lexicon.grammar
        is_open = lexicon.is_sample and len(lexicon.answers) == len(lexicon.words)
        return grammar.lexicon(lexicon.length, self.seed + 1) if grammar and is_open else lexicon

    def _simulate(
        self, games: Sequence[Secrets], strategy: Strategy, opener: Word | None
    ) -> Iterator[Played]:
        # Z3 takes a moment to import, and most benches need none of it.
        from autosolver.lab.simulator import Host, Perception, simulate
        from autosolver.strategy.player import Player

        player = Player(
            self.lexicon,
            lambda view: strategy(replace(view, adversarial=self.adversarial)),
            rule=self.rule,
            mode=self.mode,
            opener=opener,
            seed=self.seed,
            trust_list=True,
        )
        sight = Perception(self.misreads, MISREAD_ROWS * self.one_misread, self.unknown_colours)
        host = Host((), SCORERS[self.scoring], self.mode, self.row_limit, self.lexicon.dictionary)
        host = replace(host, adversarial=self.adversarial, commutative=self.commutative)
        for number, secrets in enumerate(games):
            rng = np.random.default_rng([self.seed, number])
            with naming_the_game(("the adversarial host",) if self.adversarial else secrets):
                game = simulate(player, replace(host, secrets=secrets), sight, rng)
            yield Played(game.guesses[-1:] if self.adversarial else secrets, game.guesses, game.won)
            if game.won:  # as in live play, a win shows what the colours mean
                sight = replace(sight, unknown_colours=False)


def _require(name: str, value: float | None, least: int, most: int) -> None:
    if value is not None and not least <= value <= most:
        raise InputError(f"the {name} must be from {least} to {most:,}, not {value}")
