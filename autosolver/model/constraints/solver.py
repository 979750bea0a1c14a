"""The Z3 model of a secret word.

Constraints are only ever added. What may turn out to be wrong (the mark of a tile, the scoring
rule, the list that the answer is in) is a named assumption, so a contradiction names its causes.
All boards of a game share one `QF_FD` solver, and differ only in their assumptions.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import z3

from autosolver.errors import MachineError
from autosolver.game.marks import CORRECT, MARKS, Board, Row, Word, is_win
from autosolver.game.rules import Rule
from autosolver.game.words.builtin.arithmetic import Arithmetic, arithmetic_in
from autosolver.game.words.builtin.expressions import shape_of
from autosolver.game.words.lexicon import Lexicon
from autosolver.model.constraints import encoding, equations
from autosolver.model.constraints.encoding import Term, all_of, at_least, implies, negated

Name = str
"""A Boolean that can be assumed."""

GAMES_PER_SOLVER = 100
"""The games after which the solver is built anew: Z3 keeps about 20 kB of each that is popped."""
SIMPLIFIERS = ("elim_vars", "probing", "subsumption", "scc", "asymm_branch")
"""Z3's simplifiers, all turned off: checks are easy, and a large lexicon takes them seconds."""
LONG_WORD_LETTERS, MOST_COPIES_COUNTED = 8, 3
WELL_FORMED, EQUATION = "well_formed", "equation"
"""Assumptions in a game of numbers: the word has one of its shapes; it keeps its rule too."""
KNOWN_RULES = (Rule.STANDARD, Rule.NAIVE)


class Scope(IntEnum):
    """Where the answer is looked for, narrowest first."""

    ANSWERS = 0
    ALLOWED = 1
    ANY = 2


class Claim(NamedTuple):
    """The claim that a tile has a mark. Rows and columns count from 0."""

    row: int
    column: int
    guess: Word
    mark: str

    @property
    def letter(self) -> str:
        return self.guess[self.column]


class Conflict(NamedTuple):
    """Claims that cannot all hold. `AUTO` and `ANY` say that rule and word list play no part."""

    claims: tuple[Claim, ...]
    rule: Rule
    scope: Scope


def is_sat(solver: z3.Solver, *assumptions: z3.BoolRef) -> bool:
    """Whether a solver's facts can hold. Z3 says "unknown" when it is out of memory."""
    if (result := solver.check(*assumptions)) == z3.unknown:
        raise MachineError(f"Z3 gave no answer: {solver.reason_unknown()}")
    return bool(result == z3.sat)


class LetterModel(encoding.WordTerms):
    """A solver for any string of an alphabet, and for the marks of guesses against it.

    Each row but a winning one has `lies` false marks.
    """

    def __init__(
        self, alphabet: str, length: int, game: Arithmetic | None = None, lies: int = 0
    ) -> None:
        super().__init__(alphabet, length)
        self.game, self.lies, self._context = game, lies, z3.Context()
        self._build()

    def _build(self) -> None:
        self._solver = z3.SolverFor("QF_FD", ctx=self._context)
        self._solver.set(ctrl_c=False, **dict.fromkeys(SIMPLIFIERS, False))
        self._booleans: dict[Name, z3.BoolRef] = {}
        self._row_numbers: dict[Word | Row, int] = {}
        self._cores: list[frozenset[Name]] = []
        letters = [name for place in self.places for name in place]
        self.require(map(encoding.exactly_one, self.places), [*letters, *KNOWN_RULES])
        if self.length >= LONG_WORD_LETTERS:
            # The letters' counts add up to the length at most. Unless it is told so, a SAT solver
            # needs exponential time to see that twelve letters do not fit in eleven places.
            times = range(1, MOST_COPIES_COUNTED + 1)
            counts = [at_least(n, self.copies(letter)) for letter in self.alphabet for n in times]
            self.require([negated(at_least(self.length + 1, counts))])
        if self.game:
            facts = equations.grammar(self.game, self.length, unless=negated(WELL_FORMED))
            names = [WELL_FORMED, EQUATION, *equations.digit_names(self.length)]
            self.require([implies(EQUATION, WELL_FORMED), *facts], names)

    def require(self, facts: Iterable[Term], names: Iterable[Name] = ()) -> None:
        """Add facts, with the new Booleans that they use."""
        new = [name for name in names if name not in self._booleans]
        self._booleans |= {name: z3.Bool(name, self._context) for name in new}
        self._solver.from_string(encoding.commands(new, facts))

    def rule_out(self, *words: Word) -> None:
        self.require(negated(self.spells(word)) for word in words)

    @contextmanager
    def supposing(self) -> Iterator[None]:
        """A block after which all that was added in it is forgotten."""
        numbers, cores = dict(self._row_numbers), list(self._cores)
        self._solver.push()
        try:
            yield
        finally:
            self._solver.pop()
            self._row_numbers, self._cores = numbers, cores

    def claims(self, board: Board) -> dict[Name, Claim]:
        """The claim of each tile of a board, under the name by which it is assumed."""
        claims = {}
        for at, row in enumerate(board):
            number = self._lying_row(row) if self.lies else self._scored_row(row.guess)
            for column, name in enumerate(_mark_names(number, row.marks)):
                claims[name] = Claim(at, column, row.guess, row.marks[column])
        return claims

    def assumptions(self, board: Board, rule: Rule) -> list[Name]:
        """The names that say that a board's marks are right and were given by this rule."""
        return [*self.claims(board), *([rule.value] if rule in KNOWN_RULES else [])]

    def holds(self, names: Sequence[Name]) -> bool:
        """Whether these assumptions can all be true."""
        return self.word(names) is not None if EQUATION in names else self._check(names)

    def core(self, names: Sequence[Name]) -> frozenset[Name] | None:
        """An unsat core: some of these assumptions that cannot all hold. None if they can."""
        assumed = frozenset(names)
        if known := [core for core in self._cores if core <= assumed]:
            return min(known, key=len)
        if self.holds(names):
            return None
        self._cores.append(self._last_core())
        return self._cores[-1]

    def least_core(self, names: Iterable[Name]) -> frozenset[Name] | None:
        """A minimal unsat core, found by dropping each assumption in turn."""
        core = self.core(sorted(names))
        for name in sorted(core or ()):
            smaller = self.core(sorted(core - {name})) if core and name in core else None
            core = core if smaller is None else smaller
        return core

    def word(self, names: Sequence[Name]) -> Word | None:
        """A word for which these assumptions hold.

        An equation's arithmetic is added only for the shape that Z3 proposes, until one works.
        """
        while self._check(names):
            if not (self.game and EQUATION in names):
                return self._last_word()
            shape = shape_of(self._last_word())
            with self.supposing():
                self.require([equations.has_shape(shape), equations.arithmetic(self.game, shape)])
                if self._check(names):
                    return self._last_word()
                reasons = all_of([EQUATION, *sorted(self._last_core())])
            self.require([implies(reasons, negated(equations.has_shape(shape)))])
        return None

    def words(self, names: Sequence[Name], limit: int | None = None) -> list[Word]:
        """The words for which these assumptions hold, in no order. Each costs a check."""
        found: list[Word] = []
        with self.supposing():
            while len(found) != limit and (word := self.word(names)):
                found.append(word)
                self.rule_out(word)
        return found

    def _check(self, names: Sequence[Name]) -> bool:
        return is_sat(self._solver, *(self._booleans[name] for name in names))

    def _last_core(self) -> frozenset[Name]:
        return frozenset(term.decl().name() for term in self._solver.unsat_core())

    def _last_word(self) -> Word:
        number = self._solver.model().eval(self._word_number, model_completion=True).as_long()
        size = len(self.alphabet)
        return "".join(self.alphabet[number // size**p % size] for p in range(self.length))

    @cached_property
    def _word_number(self) -> z3.ArithRef:
        """The word as one number, so that reading it takes one call and not one for each letter."""
        digits = [
            z3.If(self._booleans[name], digit * len(place) ** position, 0)
            for position, place in enumerate(self.places)
            for digit, name in enumerate(place)
        ]
        return z3.Sum(digits)

    def _scored_row(self, guess: Word) -> int:
        """The number in the names of a guess's marks, which are defined once for every board."""
        if guess not in self._row_numbers:
            number = self._row_numbers[guess] = len(self._row_numbers)
            green, yellow, grey = (_mark_names(number, mark * self.length) for mark in MARKS)
            row, tiles = self.row(guess, green, yellow), [*zip(green, yellow, grey, strict=True)]
            facts = [*map(encoding.exactly_one, tiles), encoding.row_rule(row, Rule.AUTO)]
            facts += [implies(rule, encoding.row_rule(row, rule)) for rule in KNOWN_RULES]
            self.require(facts, [name for names in tiles for name in names])
        return self._row_numbers[guess]

    def _lying_row(self, row: Row) -> int:
        """The number in the names of a row's marks as shown, of which just `lies` are false."""
        if row not in self._row_numbers:
            scored = self._scored_row(row.guess)
            number = self._row_numbers[row] = len(self._row_numbers)
            shown, true = _mark_names(number, row.marks), _mark_names(scored, row.marks)
            wins = all_of(_mark_names(scored, CORRECT * self.length))
            lying = all_of([encoding.exactly(self.lies, [*map(negated, true)]), negated(wins)])
            self.require([implies(all_of(shown), wins if is_win(row.marks) else lying)], shown)
        return self._row_numbers[row]


def _mark_names(row_number: int, marks: str) -> list[Name]:
    return [f"{mark}{row_number}_{column}" for column, mark in enumerate(marks)]


class WordModel(LetterModel):
    """The letter model with a lexicon loaded. One model serves game after game."""

    def __init__(self, lexicon: Lexicon, lies: int = 0) -> None:
        self.lexicon = lexicon
        has_answers = len(lexicon.answers) < len(lexicon.words)
        self.scopes = tuple(Scope)[0 if has_answers else 1 :]
        """The scopes that differ for this lexicon."""
        self._scope_names = {scope: scope.name for scope in self.scopes[:-1]}
        if lexicon.grammar and not lexicon.is_sample:  # the grammar stands for the whole list
            self._scope_names[Scope.ALLOWED] = EQUATION
        super().__init__(lexicon.alphabet, lexicon.length, arithmetic_in(lexicon), lies)

    def _build(self) -> None:
        super()._build()
        words = self.lexicon.words
        for scope, name in self._scope_names.items():
            listed = words if scope == Scope.ALLOWED else [words[i] for i in self.lexicon.answers]
            if name != EQUATION:
                self.require(encoding.word_clauses(listed, unless=negated(name)), [name])
        self._solver.push()
        self._games = 0

    def new_game(self, given: str = "") -> None:
        """Forget the rows and the words ruled out. The answer has the given letters."""
        self._games += 1
        if self._games > GAMES_PER_SOLVER:
            self._build()
        self._solver.pop()
        self._solver.push()
        self._row_numbers, self._cores = {}, []
        self.require([self.spells(given)])

    def assumptions(self, board: Board, rule: Rule, scope: Scope = Scope.ANY) -> list[Name]:
        """The names that say that a word in this scope gives a board its marks by this rule."""
        listed = [] if scope == Scope.ANY else [self._scope_names[max(scope, self.scopes[0])]]
        return [*super().assumptions(board, rule), *listed]

    def conflict(self, board: Board, rule: Rule, scope: Scope) -> Conflict | None:
        """Why no word in this scope can give a board its marks, or None if one can."""
        core = self.core(self.assumptions(board, rule, scope))
        return None if core is None else self.conflict_of(core, board)

    def least_conflict(self, board: Board, rule: Rule, scope: Scope) -> Conflict | None:
        """A conflict that needs each of its claims, and blames rule or list only if it must."""
        if not self.conflict(board, rule, scope):
            return None
        widest_first = [(Rule.AUTO, Scope.ANY), *((rule, each) for each in reversed(Scope))]
        cores = (self.core(self.assumptions(board, *choice)) for choice in widest_first)
        core = next(core for core in cores if core is not None)
        return self.conflict_of(self.least_core(core) or (), board)

    def conflict_of(self, core: Collection[Name], board: Board) -> Conflict:
        """The claims, the rule and the scope that a core names."""
        return Conflict(
            tuple(sorted(claim for name, claim in self.claims(board).items() if name in core)),
            next((rule for rule in KNOWN_RULES if rule in core), Rule.AUTO),
            next((scope for scope, name in self._scope_names.items() if name in core), Scope.ANY),
        )
