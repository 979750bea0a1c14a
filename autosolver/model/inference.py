"""From what was seen of a game to what can be concluded, for live play and the simulator alike."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from autosolver.game.marks import Board, Word
from autosolver.game.rules import Rule
from autosolver.game.words.lexicon import Lexicon
from autosolver.model.assessment import Assessment
from autosolver.model.beliefs.answers import next_draw
from autosolver.model.beliefs.knowledge import SiteKnowledge
from autosolver.model.beliefs.sites import WIDENING_COST, Case, possible_sites
from autosolver.model.chances import Weigher, Weighing
from autosolver.model.commuting import sightings_as_won
from autosolver.model.constraints.solver import Scope, WordModel
from autosolver.model.constraints.unlisted import Spellings, Unlisted
from autosolver.model.evidence import ColourCosts, Sightings
from autosolver.model.listing import WordMask, mask_of, with_letters
from autosolver.model.repair import Explanation, contradictions, explain

SITE_MARGIN = 10.0
"""The cost, beyond the cheapest explanation, up to which a site is weighed."""
MOST_READINGS = 400
"""The most pairs of row and site that are weighed. Many rows leave few sites in doubt."""
SPELLING_COST, SPELLING_COST_IF_TRUSTED = 5.0, 9.0
"""The cost of an answer that Z3 has yet to spell, beside a listed word that fits."""
UNLISTED_COST_IF_SAMPLE = 0.1
AFTER_A_WRONG_SPELLING = 0.1
"""What is left of the odds on spellings, for each that has been played and was not the answer."""


class Inference:
    """Assesses the games of one lexicon, one after another."""

    def __init__(self, lexicon: Lexicon, rule: Rule = Rule.AUTO, trust_list: bool = False) -> None:
        self._listed, self._rule = lexicon, rule
        self._spelling_cost = SPELLING_COST_IF_TRUSTED if trust_list else SPELLING_COST
        self._load(lexicon)
        self.new_game()

    def _load(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        """The lexicon, with the site's earlier answers, listed or not."""
        self._model, self._weigher = WordModel(lexicon), Weigher(lexicon)
        self._unlisted = Unlisted(lexicon)

    def new_game(self, given: str = "", earlier: Sequence[Word] = ()) -> None:
        """Starts a game whose answer begins as `given`, after games with the `earlier` answers."""
        draw = next_draw(self._listed, earlier)
        if draw.lexicon.words != self.lexicon.words:
            self._load(draw.lexicon)
        self._weigher.expect(draw.chances)
        self._unlisted_cost = self._spelling_cost - math.log(draw.unlisted / (1 - draw.unlisted))
        self._model.new_game(given)
        self._unlisted.new_game(given)
        self.possible: WordMask = with_letters(self.lexicon, given)
        """The listed words that start as given and have not been refused in this game."""

    def rule_out(self, word: Word) -> None:
        """Takes a word that the site refused for no answer of this game."""
        self._model.rule_out(word)
        self.possible &= ~mask_of(self.lexicon, [word])
        self._unlisted.refused.add(word)

    def spellings(self, rows: Board, rule: Rule) -> Spellings:
        """Unlisted words that fit a board, with their chances."""
        return self._unlisted.spellings(rows, rule)

    def assess(
        self,
        boards: tuple[Sightings, ...],
        costs: ColourCosts,
        knowledge: SiteKnowledge,
        going_on: bool = False,
        secrets: Mapping[int, Word] | None = None,
    ) -> Assessment:
        """What the rows show. `going_on`: the game is not won. `secrets`: these boards are."""
        if not going_on:
            boards = tuple(sightings_as_won(rows, self.lexicon, costs) for rows in boards)
        rule_costs = knowledge.rule_costs if self._rule == Rule.AUTO else {Rule(self._rule): 0.0}
        sites = possible_sites(boards, costs, rule_costs)
        scopes = self._scope_costs()
        case = Case(boards, costs, sites, knowledge.misread_cost, scopes, going_on, secrets or {})
        cheapest, weighing = self._weighed(case, knowledge)
        if self._is_misread(cheapest, weighing):
            listed = replace(case, scope_costs={**scopes, Scope.ANY: math.inf})
            if (repaired := self._weighed(listed, knowledge))[0].found:
                case, (cheapest, weighing) = listed, repaired
        explanation = self._under_likeliest_site(case, cheapest, weighing)
        conflicts = contradictions(self._model, case, explanation)
        return Assessment(self.lexicon, case, explanation, conflicts, weighing)

    def _weighed(self, case: Case, knowledge: SiteKnowledge) -> tuple[Explanation, Weighing]:
        """The cheapest explanation, and the words' chances under its site and those near it."""
        cheapest = explain(self._model, case)
        most = max(len(Rule), MOST_READINGS // max(1, sum(map(len, case.boards))))
        near = (site for site in case.sites[:most] if site.cost <= cheapest.cost + SITE_MARGIN)
        sites = [cheapest.site, *(site for site in near if site != cheapest.site)]
        once_refused = mask_of(self.lexicon, knowledge.refused)
        return cheapest, self._weigher.weigh(case, sites, self.possible, once_refused)

    def _is_misread(self, cheapest: Explanation, weighing: Weighing) -> bool:
        """Whether listed words with a wrong tile explain a board better than any spelling does."""
        if self.lexicon.grammar:
            return False
        odds, rule = math.exp(SPELLING_COST - self._unlisted_cost), cheapest.site.rule
        guesses = {row.guess for reading in cheapest.boards for row in reading.rows}
        odds *= AFTER_A_WRONG_SPELLING ** sum(guess not in self.lexicon for guess in guesses)
        return any(
            odds * self._unlisted.evidence(reading.rows, rule) < listed
            for reading, listed in zip(cheapest.boards, weighing.evidence, strict=True)
            if reading.unlisted
        )

    def _scope_costs(self) -> dict[Scope, float]:
        """The cost of the answer's being in each scope and no narrower one."""
        narrowest, *_ = self._model.scopes
        costs = dict.fromkeys(self._model.scopes, WIDENING_COST) | {narrowest: 0.0}
        unlisted = UNLISTED_COST_IF_SAMPLE if self.lexicon.is_sample else self._unlisted_cost
        return costs | {Scope.ANY: unlisted}

    def _under_likeliest_site(
        self, case: Case, cheapest: Explanation, weighing: Weighing
    ) -> Explanation:
        """The explanation under the site that most common words fit: Z3 asks only that one does."""
        site = weighing.sites[int(weighing.belief.argmax())]
        if site == cheapest.site or any(reading.unlisted for reading in cheapest.boards):
            return cheapest
        other = explain(self._model, replace(case, sites=(site,)))
        return other if other.found else cheapest
