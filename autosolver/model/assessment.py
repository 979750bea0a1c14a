"""What is concluded from a game so far: the marks, whether it is won, and why."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from autosolver.game.marks import CORRECT, Board, Word, is_solved, is_win
from autosolver.game.rules import Rule
from autosolver.game.words.lexicon import Lexicon
from autosolver.model.beliefs.sites import Case, Meanings, clear_meaning, colours_in
from autosolver.model.chances import Weighing
from autosolver.model.constraints import wording
from autosolver.model.constraints.solver import Conflict
from autosolver.model.evidence import Colour, Place
from autosolver.model.repair import Explanation, repairs

SURE = 0.995
"""The chance from which a win is claimed."""
LIKELY = 0.5
POSSIBLE = 0.01
"""The chance from which a win is worth checking for."""
RULE_KNOWN = 0.9
"""The chance from which the scoring rule counts as known."""
LIKELIEST_WORDS = 5


@dataclass(frozen=True, eq=False, repr=False)
class Assessment:
    """A game so far, with its best explanation and the chances of its words."""

    lexicon: Lexicon
    case: Case
    explanation: Explanation
    conflicts: Mapping[int, Conflict]
    """For each board that cannot be taken as it looks, the reason."""
    weighing: Weighing

    @property
    def boards(self) -> tuple[Board, ...]:
        """The boards, with the marks that their rows are taken to have."""
        return tuple(reading.rows for reading in self.explanation.boards)

    @property
    def rule(self) -> Rule:
        """The likeliest scoring rule. `AUTO` if it is neither the standard nor the naive one."""
        return self.explanation.site.rule

    @property
    def rule_known(self) -> bool:
        return self.weighing.chance_of(self.rule) >= RULE_KNOWN

    @property
    def meanings(self) -> Meanings:
        meanings = self.explanation.site.meanings
        return {colour: meanings[colour] for colour in colours_in(self.case.boards)}

    @cached_property
    def win_chances(self) -> tuple[float, ...]:
        """The chance that each board is won. Z3 must agree, as only listed words are weighed."""
        return tuple(
            min(sum(chances.wins.values()), 1.0 if is_solved(rows) else LIKELY - POSSIBLE)
            for rows, chances in zip(self.boards, self.weighing.boards, strict=True)
        )

    @property
    def solved(self) -> bool:
        """Whether every board is surely won, in no colour that plainly looks like another mark."""
        if self.case.secrets:
            return True
        colours = colours_in(tuple(board[-1:] for board in self.case.boards))
        looks = {clear_meaning(self.case.colour_costs, colour) for colour in colours}
        return min(self.win_chances) >= SURE and self.looks_solved and looks <= {CORRECT, None}

    @property
    def looks_solved(self) -> bool:
        """Whether every board shows a win, though a tile of it might be misread.

        Logic alone shows none, as a row under a dialog is all of one new colour too. A winning
        row must be in colours that the palette or other rows show to mean correct.
        """
        winning: set[Colour] = set()
        proven: set[Colour] = set()
        for sightings, rows in zip(self.case.boards, self.boards, strict=True):
            for seen, row in zip(sightings, rows, strict=True):
                greens = (c for c, m in zip(seen.colours, row.marks, strict=True) if m == CORRECT)
                if is_win(row.marks):
                    winning.update(seen.colours)
                else:
                    proven.update(greens)
        known = all(
            self.meanings[colour] == CORRECT
            and (colour in proven or clear_meaning(self.case.colour_costs, colour) == CORRECT)
            for colour in winning
        )
        likely = self.explanation.found and min(self.win_chances) >= LIKELY
        return known and likely and not self.case.going_on

    @property
    def maybe_solved(self) -> bool:
        """Whether a win is likely enough to be checked for."""
        return self.solved or (min(self.win_chances) >= POSSIBLE and not self.case.going_on)

    @property
    def open_boards(self) -> tuple[int, ...]:
        """The boards to play for if the game goes on. There is always one."""
        least = min(self.win_chances)
        return tuple(at for at, won in enumerate(self.win_chances) if won < LIKELY or won == least)

    @property
    def candidates(self) -> tuple[int, ...]:
        """How many listed words are left on each board."""
        return tuple(len(self._left(board)) for board in range(len(self.boards)))

    @property
    def likeliest(self) -> tuple[tuple[Word, ...], ...]:
        """The few likeliest words of each board."""
        tops = (self._left(board)[:LIKELIEST_WORDS] for board in range(len(self.boards)))
        return tuple(tuple(self.lexicon.words[index] for index in top) for top in tops)

    @property
    def suspects(self) -> tuple[Place, ...]:
        """The tiles of the unsat cores, and any others repaired. They are worth a second look."""
        tiles = {tile for tile, _, _ in repairs(self.case, self.explanation)}
        for board, conflict in self.conflicts.items():
            tiles |= {Place(board, claim.row, claim.column) for claim in conflict.claims}
        return tuple(sorted(tiles))

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """Whatever was not as expected, and what was concluded from it."""
        if not self.explanation.found:
            return ("the rows contradict each other in too many places to repair",)
        reasons = (
            self._on_board(board, wording.describe_conflict(conflict))
            for board, conflict in self.conflicts.items()
        )
        return (*reasons, *self._notes_on_site(), *self._notes_on_boards())

    @cached_property
    def facts(self) -> tuple[str, ...]:
        """The constraints on the answer."""
        return tuple(
            self._on_board(board, fact)
            for board, rows in enumerate(self.boards)
            for fact in wording.describe_board(rows, self.rule)
        )

    def _left(self, board: int) -> list[int]:
        none = self.win_chances[board] >= SURE or self.explanation.boards[board].unlisted
        return [] if none else self.weighing.boards[board].indexes.tolist()

    def _notes_on_site(self) -> Iterator[str]:
        if self.rule != self.case.sites[0].rule:
            yield wording.RULE_NOTES[self.rule]
        for colour, mark in self.meanings.items():
            if clear_meaning(self.case.colour_costs, colour) != mark:
                yield f"colour {colour} is taken to mean {wording.MARK_NAMES[mark]}"

    def _notes_on_boards(self) -> Iterator[str]:
        for (board, row, column), shown, taken in repairs(self.case, self.explanation):
            tile = f"tile {column + 1} of {self.boards[board][row].guess.upper()} (row {row + 1})"
            was, now = wording.MARK_NAMES[shown], wording.MARK_NAMES[taken]
            yield self._on_board(board, f"{tile} looked {was} but is taken as {now}")
        for board, reading in enumerate(self.explanation.boards):
            if reading.scope != self.case.narrowest and not is_solved(reading.rows):
                yield self._on_board(board, wording.SCOPE_NOTES[reading.scope])

    def _on_board(self, board: int, text: str) -> str:
        return f"board {board + 1}: {text}" if len(self.boards) > 1 else text
