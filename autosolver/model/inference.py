"""From what was seen of a game to what can be concluded, for live play and the simulator alike."""

from collections.abc import Mapping
from dataclasses import replace

from autosolver.game.marks import Word
from autosolver.game.rules import Rule
from autosolver.game.words.lexicon import Lexicon
from autosolver.model.assessment import Assessment
from autosolver.model.chances import Weigher, Weighing
from autosolver.model.evidence import ColourCosts, Sightings
from autosolver.model.knowledge import SiteKnowledge
from autosolver.model.listing import Mask, mask_of, with_letters
from autosolver.model.repair import Explanation, contradictions, explain
from autosolver.model.sites import WIDENING_COST, Case, Site, possible_sites
from autosolver.model.solver import Scope, WordModel

SITE_MARGIN = 10.0
"""Sites that cost this much more than the cheapest explanation are not weighed."""
MOST_READINGS = 400
"""Of a row under a site. Few sites need weighing once there are many rows."""
UNLISTED_COST, UNLISTED_COST_IF_TRUSTED, UNLISTED_COST_IF_SAMPLE = 8.0, 12.0, 0.1
REFUSED_SPELLING_COST = 0.15
"""Each spelling that the site refuses makes it less likely that the answer is unlisted."""


class Inference:
    """Assesses the games of one lexicon, one after another."""

    def __init__(self, lexicon: Lexicon, rule: Rule = Rule.AUTO, trust_list: bool = False) -> None:
        self._lexicon, self._rule = lexicon, rule
        self._unlisted_cost = UNLISTED_COST_IF_TRUSTED if trust_list else UNLISTED_COST
        if lexicon.is_sample:
            self._unlisted_cost = UNLISTED_COST_IF_SAMPLE
        self._model, self._weigher = WordModel(lexicon), Weigher(lexicon)
        self.new_game()

    def new_game(self, given: str = "") -> None:
        self._model.new_game(given)
        self.possible: Mask = with_letters(self._lexicon, given)
        """The listed words that start as given and have not been refused in this game."""
        self._refused_spellings = 0

    def rule_out(self, word: Word) -> None:
        self._model.rule_out(word)
        self.possible &= ~mask_of(self._lexicon, [word])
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
        rule_costs = knowledge.rule_costs if self._rule == Rule.AUTO else {Rule(self._rule): 0.0}
        sites = possible_sites(boards, costs, rule_costs)
        scopes = self._scope_costs()
        case = Case(boards, costs, sites, knowledge.misread_cost, scopes, going_on, secrets or {})
        cheapest = explain(self._model, case)
        once_refused = mask_of(self._lexicon, knowledge.refused)
        weighing = self._weigher.weigh(case, _rivals(case, cheapest), self.possible, once_refused)
        explanation = self._under_likeliest_site(case, cheapest, weighing)
        conflicts = contradictions(self._model, case, explanation)
        return Assessment(self._lexicon, case, explanation, conflicts, weighing)

    def _scope_costs(self) -> dict[Scope, float]:
        """Narrowest first."""
        narrowest, *_ = self._model.scopes
        costs = dict.fromkeys(self._model.scopes, WIDENING_COST) | {narrowest: 0.0}
        doubt = REFUSED_SPELLING_COST * self._refused_spellings
        return costs | {Scope.ANY: self._unlisted_cost + doubt}

    def _under_likeliest_site(
        self, case: Case, cheapest: Explanation, weighing: Weighing
    ) -> Explanation:
        """Z3 asks only that a word fits, but a site is likelier if many common words do."""
        site = weighing.likeliest_site
        if site == cheapest.site or any(reading.unlisted for reading in cheapest.readings):
            return cheapest
        other = explain(self._model, replace(case, sites=(site,)))
        return other if other.found else cheapest


def _rivals(case: Case, cheapest: Explanation) -> list[Site]:
    """The explanation's site, and the cheapest of those that could come near it."""
    most = max(len(Rule), MOST_READINGS // max(1, sum(map(len, case.boards))))
    near = (site for site in case.sites[:most] if site.cost <= cheapest.cost + SITE_MARGIN)
    return [cheapest.site, *(site for site in near if site != cheapest.site)]
