"""The Z3 model of a secret word.

Constraints are only ever added. What may turn out to be wrong (the mark of a tile, the scoring
rule, the list that the answer is in) is a named assumption, so a contradiction names its causes.
All boards of a game share one `QF_FD` solver, and differ only in their assumptions.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple, NoReturn

import z3

from autosolver.errors import MachineError
from autosolver.game.marks import CORRECT, MARKS, PRESENT, UNKNOWN, Board, Row, Word, is_win
from autosolver.game.rules import Rule
from autosolver.game.words.builtin.arithmetic import Arithmetic, arithmetic_in
from autosolver.game.words.builtin.expressions import shape_of
from autosolver.game.words.lexicon import Lexicon
from autosolver.model.constraints import encoding, equations
from autosolver.model.constraints.encoding import FALSE, TRUE, RowTerms, Term, implies, negated

Name = str
"""A Boolean that can be assumed."""

GAMES_PER_SOLVER = 100
"""Z3 keeps about 20 kB of each game that is popped, so the solver is built anew this often."""
SIMPLIFIERS = ("elim_vars", "probing", "subsumption", "scc", "asymm_branch")
"""Z3's simplifiers, all turned off: checks are easy, and a large lexicon takes them seconds."""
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


class LetterModel:
    """A word as one Boolean for each position and letter, and the marks of guesses against it."""

    def __init__(
        self, alphabet: str, length: int, game: Arithmetic | None = None, lies: int = 0
    ) -> None:
        """Makes a model in which each row but a winning one has `lies` false marks."""
        self.alphabet, self.length, self.game, self.lies = alphabet, length, game, lies
        self._build()

    def _build(self) -> None:
        self._context = z3.Context()
        self._solver = z3.SolverFor("QF_FD", ctx=self._context)
        self._solver.set(ctrl_c=False, **dict.fromkeys(SIMPLIFIERS, False))
        self._booleans: dict[Name, z3.BoolRef] = {}
        self._rows: dict[str, int] = {}
        self._cores: list[frozenset[Name]] = []
        self.__dict__.pop("_word_number", None)
        positions = [[self.at(p, letter) for letter in self.alphabet] for p in range(self.length)]
        self.require(map(encoding.exactly_one, positions), [n for p in positions for n in p])
        self.require([encoding.letters_fit(list(zip(*positions, strict=True)))], KNOWN_RULES)
        if self.game:
            facts = equations.grammar(self.game, self.length, unless=negated(WELL_FORMED))
            names = [WELL_FORMED, EQUATION, *equations.digit_names(self.length)]
            self.require([implies(EQUATION, WELL_FORMED), *facts], names)

    def at(self, position: int, letter: str) -> Term:
        return encoding.letter_at(position, letter) if letter in self.alphabet else FALSE

    def spells(self, pattern: str) -> Term:
        """The term that says that the word starts as a pattern does."""
        return encoding.all_of(self.at(at, c) for at, c in enumerate(pattern) if c != UNKNOWN)

    def require(self, facts: Iterable[Term], names: Iterable[Name] = ()) -> None:
        """Add facts, with the new Booleans that they use."""
        new = [name for name in names if name not in self._booleans]
        self._booleans |= {name: z3.Bool(name, self._context) for name in new}
        self._solver.from_string(encoding.script(new, facts))

    def rule_out(self, word: Word) -> None:
        self.require([negated(self.spells(word))])

    def assumptions(self, board: Board, rule: Rule) -> list[Name]:
        """The names that say that a board's marks are right and were given by this rule."""
        return [*self.claims(board), *([rule.value] if rule in KNOWN_RULES else [])]

    def core(self, names: Sequence[Name]) -> frozenset[Name] | None:
        """Some of these assumptions that cannot all hold, or None if they can."""
        assumed = frozenset(names)
        known = [core for core in self._cores if core <= assumed]
        if known:
            return min(known, key=len)
        if self.holds(names):
            return None
        self._cores.append(self._core())
        return self._cores[-1]

    def least_core(self, names: Iterable[Name]) -> frozenset[Name] | None:
        """A core that needs each of its assumptions."""
        core = self.core(sorted(names))
        for name in sorted(core or ()):
            smaller = self.core(sorted(core - {name})) if core and name in core else None
            core = core if smaller is None else smaller
        return core

    def word(self, names: Sequence[Name]) -> Word | None:
        """A word for which these assumptions hold."""
        while self._check(names):
            if not (self.game and EQUATION in names):
                return self._found()
            shape = shape_of(self._found())
            with self.supposing():
                self.require([equations.has_shape(shape), equations.arithmetic(self.game, shape)])
                if self._check(names):
                    return self._found()
                reasons = encoding.all_of([EQUATION, *sorted(self._core())])
            self.require([implies(reasons, negated(equations.has_shape(shape)))])
        return None

    def _core(self) -> frozenset[Name]:
        return frozenset(term.decl().name() for term in self._solver.unsat_core())

    def _found(self) -> Word:
        number = self._solver.model().eval(self._word_number, model_completion=True).as_long()
        size = len(self.alphabet)
        return "".join(self.alphabet[number // size**p % size] for p in range(self.length))

    def words(self, names: Sequence[Name], limit: int | None = None) -> list[Word]:
        """The words for which these assumptions hold, in no order. Each costs a check."""
        found: list[Word] = []
        with self.supposing():
            while len(found) != limit and (word := self.word(names)):
                found.append(word)
                self.rule_out(word)
        return found

    @contextmanager
    def supposing(self) -> Iterator[None]:
        """A block after which all that was added in it is forgotten."""
        rows, cores = dict(self._rows), list(self._cores)
        self._solver.push()
        try:
            yield
        finally:
            self._solver.pop()
            self._rows, self._cores = rows, cores

    def holds(self, names: Sequence[Name]) -> bool:
        """Whether these assumptions can all be true."""
        return self.word(names) is not None if EQUATION in names else self._check(names)

    def _check(self, names: Sequence[Name]) -> bool:
        # The Python wrapper of `check` spends longer on its arguments than Z3 does on the check.
        terms = (z3.Ast * len(names))(*(self._booleans[name].as_ast() for name in names))
        result = z3.Z3_solver_check_assumptions(
            self._context.ref(), self._solver.solver, len(names), terms
        )
        if result == z3.Z3_L_UNDEF:
            raise_unknown(self._solver)
        return bool(result == z3.Z3_L_TRUE)

    def claims(self, board: Board) -> dict[Name, Claim]:
        """The name under which each tile's mark can be assumed."""
        return {
            _mark_name(number, column, mark): Claim(at, column, row.guess, mark)
            for at, row in enumerate(board)
            for number in [self._shown_number(row) if self.lies else self._row_number(row.guess)]
            for column, mark in enumerate(row.marks)
        }

    def _shown_number(self, row: Row) -> int:
        """A row that lies has Booleans of its own. If all hold, just so many marks are false."""
        if str(row) not in self._rows:
            scored = self._row_number(row.guess)
            number = self._rows[str(row)] = len(self._rows)
            shown, true = (
                [_mark_name(n, *at) for at in enumerate(row.marks)] for n in (number, scored)
            )
            wins = encoding.all_of(_mark_name(scored, at, CORRECT) for at in range(self.length))
            lying = [encoding.exactly(self.lies, [*map(negated, true)]), negated(wins)]
            fact = wins if is_win(row.marks) else encoding.all_of(lying)
            self.require([implies(encoding.all_of(shown), fact)], shown)
        return self._rows[str(row)]

    def _row_number(self, guess: Word) -> int:
        """A guess's marks are defined once, under every rule, and then serve every board."""
        if guess not in self._rows:
            number = self._rows[guess] = len(self._rows)
            tiles = [[_mark_name(number, c, mark) for mark in MARKS] for c in range(self.length)]
            row = RowTerms(
                green=[names[MARKS.index(CORRECT)] for names in tiles],
                yellow=[names[MARKS.index(PRESENT)] for names in tiles],
                same=lambda a, b: TRUE if guess[a] == guess[b] else FALSE,
                holds=lambda position, tile: self.at(position, guess[tile]),
            )
            facts = [*map(encoding.exactly_one, tiles), encoding.row_rule(row, Rule.AUTO)]
            facts += [implies(rule, encoding.row_rule(row, rule)) for rule in KNOWN_RULES]
            self.require(facts, [name for names in tiles for name in names])
        return self._rows[guess]

    @cached_property
    def _word_number(self) -> z3.ArithRef:
        """The word as one number, so that reading it takes one call and not one for each letter."""
        size = len(self.alphabet)
        digits = [
            z3.If(self._booleans[self.at(position, letter)], digit * size**position, 0)
            for position in range(self.length)
            for digit, letter in enumerate(self.alphabet)
        ]
        return z3.Sum(digits)


class WordModel(LetterModel):
    """The letter model with a lexicon loaded. One model serves game after game."""

    def __init__(self, lexicon: Lexicon, lies: int = 0) -> None:
        self.lexicon = lexicon
        has_answers = len(lexicon.answers) < len(lexicon.words)
        self.scopes = tuple(Scope)[0 if has_answers else 1 :]
        """The scopes that differ for this lexicon."""
        super().__init__(lexicon.alphabet, lexicon.length, arithmetic_in(lexicon), lies)

    def _build(self) -> None:
        super()._build()
        words = self.lexicon.words
        for scope in self.scopes[:-1]:
            listed = words if scope == Scope.ALLOWED else [words[i] for i in self.lexicon.answers]
            clauses = encoding.word_clauses(listed, unless=negated(scope.name))
            self.require(() if self._needs_no_list(scope) else clauses, [scope.name])
        self._solver.push()
        self._games = 0

    def _needs_no_list(self, scope: Scope) -> bool:
        return scope == Scope.ALLOWED and bool(self.game) and not self.lexicon.is_sample

    def new_game(self, given: str = "") -> None:
        """Forget the rows and the words ruled out. The answer has the given letters."""
        self._games += 1
        if self._games > GAMES_PER_SOLVER:
            self._build()
        self._solver.pop()
        self._solver.push()
        self._rows, self._cores = {}, []
        self.require([self.spells(given)])

    def assumptions(self, board: Board, rule: Rule, scope: Scope = Scope.ANY) -> list[Name]:
        listed = [] if scope == Scope.ANY else [max(scope, self.scopes[0]).name]
        is_equation = listed and self._needs_no_list(Scope[listed[0]])
        return [*super().assumptions(board, rule), *listed, *[EQUATION] * bool(is_equation)]

    def conflict(self, board: Board, rule: Rule, scope: Scope) -> Conflict | None:
        """Why no word in this scope can give a board its marks, or None if one can."""
        core = self.core(self.assumptions(board, rule, scope))
        return None if core is None else self.conflict_of(core, board)

    def least_conflict(self, board: Board, rule: Rule, scope: Scope) -> Conflict | None:
        """A conflict that needs each of its claims, and blames rule or list only if it must."""
        if self.core(self.assumptions(board, rule, scope)) is None:
            return None
        widest_first = [(Rule.AUTO, Scope.ANY), (rule, Scope.ANY), (rule, Scope.ALLOWED)]
        choices = [choice for choice in widest_first if choice[1] > scope or choice[1] == Scope.ANY]
        cores = (
            self.core(self.assumptions(board, *choice)) for choice in [*choices, (rule, scope)]
        )
        core = next(core for core in cores if core is not None)
        return self.conflict_of(self.least_core(core) or (), board)

    def conflict_of(self, core: Collection[Name], board: Board) -> Conflict:
        return Conflict(
            tuple(sorted(claim for name, claim in self.claims(board).items() if name in core)),
            next((rule for rule in KNOWN_RULES if rule in core), Rule.AUTO),
            next(
                (scope for scope in Scope if scope.name in core),
                Scope.ALLOWED if EQUATION in core else Scope.ANY,
            ),
        )


def raise_unknown(solver: z3.Solver) -> NoReturn:
    """Raises for Z3's "unknown", which it says when out of memory and is never an answer."""
    raise MachineError(f"Z3 gave no answer: {solver.reason_unknown()}")


def _mark_name(row_number: int, column: int, mark: str) -> Name:
    return f"{mark}{row_number}_{column}"
