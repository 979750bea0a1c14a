"""From what was seen of a game to what can be concluded. Live play and the simulator both use it."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from autosolver.game.lexicon import Lexicon
from autosolver.game.marks import CORRECT, Board, Word, is_solved
from autosolver.game.rules import Rule
from autosolver.model import wording
from autosolver.model.chances import Chances, Weigher, indexes_of
from autosolver.model.evidence import Colour, ColourCosts, Sightings, Tile
from autosolver.model.knowledge import SiteKnowledge
from autosolver.model.listing import Mask, starting_with
from autosolver.model.repair import Explanation, Reading, at_face_value, explain
from autosolver.model.sites import (
    WIDENING_COST,
    Case,
    colours_in,
    possible_sites,
    relative_costs,
)
from autosolver.model.solver import Scope, WordModel

SURE = 0.995
"""The chance from which a win is claimed."""
POSSIBLE = 0.01
"""The chance from which a win is worth checking for."""
SITE_MARGIN = 10.0
"""Sites that cost this much more than the cheapest explanation are not weighed."""
CLEAR_MARGIN = 2.0
UNLISTED_COST, UNLISTED_COST_IF_TRUSTED = 8.0, 12.0
REFUSED_SPELLING_COST = 0.15
"""Each spelling that the site refuses makes it less likely that the answer is unlisted."""
RULE_KNOWN = 0.9
LIKELIEST = 5


@dataclass(frozen=True, eq=False)
class Assessment:
    """What is concluded from a game so far."""

    boards: tuple[Board, ...]
    solved: bool
    """Every board is surely won."""
    maybe_solved: bool
    suspects: tuple[Tile, ...]
    """Tiles in the unsat core of the rows as they look, which are worth a second look."""
    notes: tuple[str, ...]
    facts: tuple[str, ...]
    candidates: tuple[int, ...]
    """How many listed words are left on each board."""
    likeliest: tuple[tuple[Word, ...], ...]
    meanings: Mapping[Colour, str]
    rule: Rule
    """The likeliest. `AUTO` if it is neither the standard nor the naive one."""
    rule_known: bool
    open_boards: tuple[int, ...]
    """Those to play for if the game goes on. Never empty."""
    case: Case = field(repr=False)
    explanation: Explanation = field(repr=False)
    chances: tuple[Chances, ...] = field(repr=False)


class Inference:
    """Assesses the games of one lexicon, one after another."""

    def __init__(self, lexicon: Lexicon, rule: Rule = Rule.AUTO, trust_list: bool = False) -> None:
        self._lexicon, self._rule = lexicon, rule
        self._unlisted_cost = UNLISTED_COST_IF_TRUSTED if trust_list else UNLISTED_COST
        self._model, self._weigher = WordModel(lexicon), Weigher(lexicon)
        self.new_game()

    def new_game(self, given: str = "") -> None:
        self._model.new_game(given)
        self._weigher.new_game()
        self.possible: Mask = starting_with(self._lexicon, given)
        """The listed words that start as given and have not been refused in this game."""
        self._refused_spellings = 0

    def rule_out(self, word: Word) -> None:
        self._model.rule_out(word)
        self.possible[indexes_of(self._lexicon, [word])] = False
        self._refused_spellings += word not in self._lexicon

    def assess(
        self,
        boards: tuple[Sightings, ...],
        costs: ColourCosts,
        knowledge: SiteKnowledge,
        going_on: bool = False,
        secrets: Mapping[int, Word] | None = None,
    ) -> Assessment:
        """`going_on` says that the game is not won, and `secrets` that these boards are."""
        case = self._case(boards, costs, knowledge, going_on, secrets or {})
        found = explain(self._model, case)
        explanation = found or self._unexplained(case)
        sites = [site for site in case.sites if site.cost <= explanation.cost + SITE_MARGIN]
        once_refused = np.zeros_like(self.possible)
        once_refused[indexes_of(self._lexicon, knowledge.refused)] = True
        chances, belief = self._weigher.weigh(case, sites, self.possible, once_refused)
        wins = [sum(board.wins.values()) for board in chances]
        explanation = self._with_sure_wins(case, explanation, chances)
        rule = explanation.site.rule
        marks = tuple(reading.rows for reading in explanation.readings)
        suspects, conflicts = self._contradictions(case, explanation)
        open_boards = tuple(b for b, won in enumerate(wins) if won < 0.5 or won == min(wins))
        sure = bool(found) and min(wins) >= SURE and all(map(is_solved, marks))
        solved = bool(secrets) or (sure and not going_on and _looks_won(boards, marks, costs))
        left = [() if won >= SURE else c.indexes for won, c in zip(wins, chances, strict=True)]
        return Assessment(
            boards=marks,
            solved=solved,
            maybe_solved=solved
            or (
                not going_on and all(_may_be_won(*pair) for pair in zip(boards, wins, strict=True))
            ),
            suspects=suspects,
            notes=(*conflicts, *_conclusions(case, explanation, costs, self._model.scopes[0]))
            if found
            else ("the rows contradict each other in too many places to repair",),
            facts=tuple(
                _on_board(case, board, fact)
                for board, rows in enumerate(marks)
                for fact in wording.describe_board(rows, rule)
            ),
            candidates=tuple(map(len, left)),
            likeliest=tuple(tuple(self._lexicon.words[i] for i in top[:LIKELIEST]) for top in left),
            meanings={colour: explanation.site.meanings[colour] for colour in colours_in(boards)},
            rule=rule,
            rule_known=bool(belief @ [site.rule == rule for site in sites] >= RULE_KNOWN),
            open_boards=open_boards,
            case=case,
            explanation=explanation,
            chances=tuple(chances),
        )

    def _case(
        self,
        boards: tuple[Sightings, ...],
        costs: ColourCosts,
        knowledge: SiteKnowledge,
        going_on: bool,
        secrets: Mapping[int, Word],
    ) -> Case:
        rule_costs = knowledge.rule_costs if self._rule == Rule.AUTO else {self._rule: 0.0}
        # With several boards, a game goes on after a guess that solves one of them.
        passed = boards[0][: None if going_on else -1] if len(boards) == 1 else ()
        return Case(
            boards,
            possible_sites(boards, costs, rule_costs),
            knowledge.misread_cost,
            scope_costs={
                Scope.ANSWERS: 0.0,
                Scope.ALLOWED: WIDENING_COST * (Scope.ANSWERS in self._model.scopes),
                Scope.ANY: self._unlisted_cost + REFUSED_SPELLING_COST * self._refused_spellings,
            },
            missed=frozenset(row.guess for row in passed).difference(secrets.values()),
            secrets=secrets,
        )

    def _unexplained(self, case: Case) -> Explanation:
        site, scope = case.sites[0], self._model.scopes[0]
        readings = (Reading(at_face_value(case, site, b), scope) for b in range(len(case.boards)))
        return Explanation(math.inf, site, tuple(readings))

    def _with_sure_wins(
        self, case: Case, explanation: Explanation, chances: list[Chances]
    ) -> Explanation:
        """Z3 prices explanations but not words, so it can miss a win that the chances show."""
        wins = {b: word for b, c in enumerate(chances) for word in c.wins if c.wins[word] >= SURE}
        if all(is_solved(explanation.readings[board].rows) for board in wins):
            return explanation
        return explain(self._model, replace(case, secrets=wins)) or explanation

    def _contradictions(
        self, case: Case, explanation: Explanation
    ) -> tuple[tuple[Tile, ...], list[str]]:
        """The tiles of the least core on each board as it looks, and those cores in words."""
        site = explanation.site
        if site.cost >= case.sites[0].cost + CLEAR_MARGIN:
            site = case.sites[0]
        suspects, notes = {tile for tile, _, _ in repairs(case, explanation)}, []
        for board, reading in enumerate(explanation.readings):
            rows = at_face_value(case, site, board)
            scope = Scope.ANY if is_solved(rows) else self._model.scopes[0]
            if (rows, scope, site) == (
                reading.rows,
                Scope.ANY if is_solved(reading.rows) else reading.scope,
                explanation.site,
            ):
                continue
            if explanation.cost < math.inf and (
                conflict := self._model.least_conflict(rows, site.rule, scope)
            ):
                suspects |= {Tile(board, claim.row, claim.column) for claim in conflict.claims}
                notes.append(_on_board(case, board, wording.describe_conflict(conflict)))
        return tuple(sorted(suspects)), notes


def repairs(case: Case, explanation: Explanation) -> Iterator[tuple[Tile, str, str]]:
    """Each tile that is not taken as it looks, with the mark that it shows and the one it gets."""
    for board, reading in enumerate(explanation.readings):
        seen = at_face_value(case, explanation.site, board)
        for row, (shown, taken) in enumerate(zip(seen, reading.rows, strict=True)):
            for column, (before, after) in enumerate(zip(shown.marks, taken.marks, strict=True)):
                if before != after:
                    yield Tile(board, row, column), before, after


def _may_be_won(rows: Sightings, chance: float) -> bool:
    return chance >= POSSIBLE


def _looks_won(boards: tuple[Sightings, ...], marks: tuple[Board, ...], costs: ColourCosts) -> bool:
    """Logic alone claims no win: a row under a dialog is of one new colour too.

    Each winning row must be in colours that are known as correct, by palette or by other rows.
    """
    rows = [pair for board in zip(boards, marks, strict=True) for pair in zip(*board, strict=True)]
    winning = {colour for seen, row in rows if is_solved((row,)) for colour in seen.colours}
    proven = {
        colour
        for seen, row in rows
        for colour, mark in zip(seen.colours, row.marks, strict=True)
        if mark == CORRECT and not is_solved((row,))
    }
    return all(_clear_meaning(costs, colour) == CORRECT for colour in winning - proven)


def _clear_meaning(costs: ColourCosts, colour: Colour) -> str | None:
    near = [mark for mark, cost in relative_costs(costs, colour).items() if cost < CLEAR_MARGIN]
    return near[0] if len(near) == 1 else None


def _conclusions(
    case: Case, explanation: Explanation, costs: ColourCosts, narrowest: Scope
) -> Iterator[str]:
    site = explanation.site
    if site.rule != case.sites[0].rule:
        yield wording.RULE_NOTES[site.rule]
    for colour in colours_in(case.boards):
        if _clear_meaning(costs, colour) != site.meanings[colour]:
            yield f"colour {colour} is taken to mean {wording.MARK_NAMES[site.meanings[colour]]}"
    for (board, row, column), before, after in repairs(case, explanation):
        guess = case.boards[board][row].guess.upper()
        yield _on_board(
            case,
            board,
            f"tile {column + 1} of {guess} (row {row + 1}) looked {wording.MARK_NAMES[before]} "
            f"but is taken as {wording.MARK_NAMES[after]}",
        )
    for board, reading in enumerate(explanation.readings):
        if reading.scope > narrowest and not is_solved(reading.rows):
            yield _on_board(case, board, wording.SCOPE_NOTES[reading.scope])


def _on_board(case: Case, board: int, text: str) -> str:
    return f"board {board + 1}: {text}" if len(case.boards) > 1 else text
