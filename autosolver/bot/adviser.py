"""The model's side of the loop: from a game as it is believed to be, to an assessment and a guess.

The advice depends on that belief alone. When a verdict is taken back, the model starts again.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from autosolver.bot.game import Attempt, FollowedRow, Game, Verdict
from autosolver.bot.options import PlayOptions
from autosolver.bot.site_profile import knowledge_in, with_knowledge, words_key
from autosolver.bot.state import Site, State
from autosolver.game.marks import ABSENT, MARKS, Board, Word
from autosolver.game.rules import usual_rows
from autosolver.game.words.sources import WordSource
from autosolver.model.assessment import SURE, Assessment
from autosolver.model.evidence import ColourCosts, Sighting, Sightings
from autosolver.strategy.opening import with_opening
from autosolver.strategy.player import Choice, Player
from autosolver.strategy.registry import DEFAULT, load_strategy
from autosolver.vision.colours.clusters import colours_of
from autosolver.vision.colours.palette import palette_costs
from autosolver.vision.colours.profile import Swatch
from autosolver.vision.colours.styles import Style, look_alike
from autosolver.vision.text.intents import Intent

_MOST_PLAYERS = 2
"""How many players are kept. Each language and length needs its own, and they are large."""
_MOST_SWATCHES = 12
_MOST_JUDGED_TOGETHER = 5
"""The most colours whose meanings are weighed as one palette."""

ScoredRows = Sequence[tuple[Word, FollowedRow]]
"""The scored words of one board, each with its row."""


@dataclass(frozen=True)
class Advice:
    """What the model makes of a game, and the guess that it would play.

    `colours` has the style of each colour that the assessment numbers.
    """

    assessment: Assessment
    colours: Sequence[Style]
    choose: Callable[[], Choice]

    @cached_property
    def choice(self) -> Choice:
        return self.choose()


def is_sure_win(game: Game, assessment: Assessment) -> bool:
    """Whether the rows alone show a win, so that nothing more need be tried."""
    return assessment.solved and ends_in_marks(game, assessment) and not assessment.suspects


def ends_in_marks(game: Game, assessment: Assessment) -> bool:
    """Whether each board's last row has changed since it was typed. One that has not is no win."""
    boards = (_rows_on(at, game.scored)[: len(rows)] for at, rows in enumerate(assessment.boards))
    return all(any(t.is_marked for t in row.tiles) for rows in boards for _, row in rows[-1:])


def _rows_on(board: int, scored: Sequence[Attempt]) -> ScoredRows:
    return [(each.word, each.rows[board]) for each in scored if board in each.rows]


class Adviser:
    """Keeps a `Player` for each lexicon, and tells it of each game as that is believed to be."""

    def __init__(self, options: PlayOptions) -> None:
        self._options = options
        self._players: dict[tuple[WordSource, int], Player] = {}
        self._game: object = None
        self._told: list[tuple[Word, Verdict]] = []
        self._advice: dict[object, Advice] = {}
        self._solved: dict[int, int] = {}
        """How many rows each solved board of several took. Some sites go on filling those."""

    def prepare(self, site: Site) -> None:
        """Load the model and find the usual board's first guess, while the page is loading."""
        options, source, length = self._options, site.source, site.length
        is_chosen = options.chooser or options.opener or options.opening
        if options.strategy == DEFAULT and not is_chosen and length in source.lengths():
            player = self._player(source, length)
            player.forget(knowledge_in(site.profile, words_key(source, length)))
            player.new_game()
            player.choose(player.assess([()], {}), usual_rows(1))

    def advise(self, state: State) -> Advice | None:
        if not (game := state.game):
            return None
        player = self._informed(game, state.site)
        advice = self._advised(player, game, game.scored, state.site, going_on=False)
        boards, chances = advice.assessment.boards, advice.assessment.win_chances
        self._solved = {
            at: len(rows)
            for at, rows in enumerate(boards)
            if len(boards) > 1 and chances[at] >= SURE
        }
        is_in_doubt = advice.assessment.maybe_solved and not is_sure_win(game, advice.assessment)
        last = game.scored[-1] if game.goes_on and is_in_doubt else None
        if last and not (last.is_inherited or Intent.WON in last.said):
            return self._advised(player, game, game.scored, state.site, going_on=True)
        return advice

    def conclude(self, state: State, is_won: bool) -> tuple[Assessment | None, Site]:
        """The game as it must have been, and the site with what the game has taught."""
        advice, site = self.advise(state), state.site
        self._game = None
        if not (advice and state.game and state.game.scored):  # Enter may never have worked
            return advice.assessment if advice else None, site
        player = self._player(site.source, state.game.layout.length)
        assessment = player.finish(advice.assessment, is_won)
        key = words_key(site.source, state.game.layout.length)
        profile = with_knowledge(site.profile, key, player.knowledge)
        if is_won:
            profile = replace(profile, swatches=_learned(assessment, advice.colours, site))
        clues = site.clues.after(state.game.judged_words, assessment.boards)
        if is_won and clues.is_open and not site.source.found:
            clues = replace(clues, won_in=site.source.lang.partition("=")[0])  # less any target
        return assessment, replace(site, profile=profile, clues=clues)

    def _informed(self, game: Game, site: Site) -> Player:
        """The player for this game, told of every verdict in it."""
        length, given, lang = game.layout.length, game.layout.given, site.source.lang
        player = self._player(site.source, length)
        judged = [
            a
            for a in game.attempts
            if a.is_scored or (a.verdict == Verdict.REFUSED and a.lang == lang)
        ]
        verdicts = [(attempt.word, attempt.verdict) for attempt in judged]
        if self._game != (player, given) or verdicts[: len(self._told)] != self._told:
            player.forget(knowledge_in(site.profile, words_key(site.source, length)))
            player.new_game(given)
            self._game, self._told, self._advice, self._solved = (player, given), [], {}, {}
        for at in range(len(self._told), len(judged)):
            if judged[at].is_scored:
                player.accepted(judged[at].word)
            else:
                scored = [attempt for attempt in judged[:at] if attempt.is_scored]
                before = self._advised(player, game, scored, site, going_on=False)
                player.refused(judged[at].word, before.assessment, Intent.HARD in judged[at].said)
            self._told, self._advice = verdicts[: at + 1], {}
        return player

    def _player(self, source: WordSource, length: int) -> Player:
        options, key = self._options, (source, length)
        if key not in self._players:
            if len(self._players) == _MOST_PLAYERS:
                del self._players[next(iter(self._players))]
            is_spelled = set(options.opener or "") <= set(source.alphabet)
            can_open = is_spelled and (source.found or source == options.source)
            self._players[key] = Player(
                source.lexicon(length),
                with_opening(options.opening, options.chooser or load_strategy(options.strategy)),
                rule=options.rule,
                mode=options.mode,
                opener=options.opener if can_open else None,
                seed=options.seed,
                trust_list=bool(source.allowed or (source.found and not source.found.widened_by)),
            )
        return self._players[key]

    def _advised(
        self, player: Player, game: Game, scored: Sequence[Attempt], site: Site, going_on: bool
    ) -> Advice:
        """The advice on some scored words. `going_on` says that letters were taken after them."""
        numbers = range(len(game.layout.boards) or 1)
        played = [_rows_on(at, scored)[: self._solved.get(at)] for at in numbers]
        styles = tuple(style for rows in played for _, row in rows for style in row.styles)
        key = styles, going_on, len(played), game.rows_left, game.untypable, game.bars_absent
        if key not in self._advice:
            colours, boards = _sightings(played, styles, game.layout.blank)
            assessment = player.assess(boards, _costs(colours, game, site), going_on)
            same = (a for a in self._advice.values() if a.assessment.boards == assessment.boards)
            avoid = game.untypable + (_absent(assessment.boards) if game.bars_absent else "")
            earlier = None if going_on or avoid else next(same, None)

            def choose() -> Choice:
                if earlier:
                    return earlier.choice
                return player.choose(assessment, game.rows_left, avoid)

            self._advice[key] = Advice(assessment, colours, choose)
        return self._advice[key]


def _absent(boards: Sequence[Board]) -> str:
    """The letters that have been played, and have had no mark but absent."""
    tiles = {tile for rows in boards for row in rows for tile in zip(*row, strict=True)}
    return "".join({letter for letter, _ in tiles} - {c for c, mark in tiles if mark != ABSENT})


def _sightings(
    played: Sequence[ScoredRows], styles: Sequence[Style], blank: Style | None
) -> tuple[list[Style], tuple[Sightings, ...]]:
    """The distinct colours of some tiles, and the boards with each tile as a number among those."""
    colours, numbers, doubts = colours_of(styles, blank) if blank else ([], [], [])
    tiles = zip(numbers, doubts, strict=True)

    def sighting(word: Word) -> Sighting:
        row = [*islice(tiles, len(word))]
        return Sighting(word, tuple(number for number, _ in row), tuple(doubt for _, doubt in row))

    return colours, tuple(tuple(sighting(word) for word, _ in rows) for rows in played)


def _costs(colours: Sequence[Style], game: Game, site: Site) -> ColourCosts:
    """What it costs each colour to mean each mark.

    Colours are judged together, since orange means one thing beside green and another beside blue.
    """
    together = [*colours, *(swatch.style for swatch in _other_swatches(colours, site))]
    styles = together if len(together) <= _MOST_JUDGED_TOGETHER else colours
    tables = palette_costs(styles, site.profile, game.layout.blank) if colours else []
    return {at: {mark: tables[at][mark] for mark in MARKS} for at in range(len(colours))}


def _other_swatches(styles: Sequence[Style], site: Site) -> Iterator[Swatch]:
    for swatch in site.profile.swatches:
        if not any(look_alike(swatch.style, style) for style in styles):
            yield swatch


def _learned(assessment: Assessment, colours: Sequence[Style], site: Site) -> tuple[Swatch, ...]:
    """The swatches after a win. A style that one tile alone had may be a fault, and is not kept."""
    tiles = [colour for board in assessment.case.boards for row in board for colour in row.colours]
    new = [Swatch(m, colours[c]) for c, m in assessment.meanings.items() if tiles.count(c) > 1]
    new.sort(key=lambda swatch: MARKS.index(swatch.mark))
    return (*new, *_other_swatches([swatch.style for swatch in new], site))[:_MOST_SWATCHES]
