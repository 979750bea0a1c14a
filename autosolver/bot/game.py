"""One game, from the first guess to its outcome. One loop plays any number of boards."""

from collections.abc import Callable
from dataclasses import dataclass

from autosolver.bot.entry import Entry, GridEntry
from autosolver.bot.eyes import Reach
from autosolver.bot.game_log import GameLog
from autosolver.bot.opening import Opening, Setting
from autosolver.bot.result import GameResult, Outcome
from autosolver.bot.scene import Scene, letter_count
from autosolver.bot.sheet import Sheet
from autosolver.bot.site import Site
from autosolver.bot.submission import Fate, Submission, Verdict
from autosolver.bot.typist import Typist
from autosolver.bot.waiting import wait_until_still
from autosolver.game.marks import Word
from autosolver.model.assessment import Assessment
from autosolver.strategy.player import Choice, Player
from autosolver.vision.changes import is_veiled

MOST_GUESSES = 60
MOST_REFUSALS_A_TURN = 60
_FEWEST_FIXED_ROWS = 3
"""A board that starts with fewer rows is one that grows."""

Chooser = Callable[[Assessment, int | None], Choice]


@dataclass(frozen=True)
class Turn:
    """One submitted word, with what was concluded after it."""

    choice: Choice
    fate: Fate
    scene: Scene
    assessment: Assessment


class _Over(Exception):
    """Not an error: a game can end at any depth of a turn."""

    def __init__(self, outcome: Outcome, reason: str = "") -> None:
        self.outcome, self.reason = outcome, reason


class Game:
    """`choose` is the player's own, except in a replay."""

    def __init__(
        self,
        site: Site,
        entry: Entry,
        player: Player,
        log: GameLog,
        on_turn: Callable[[Turn], None],
        choose: Chooser | None = None,
    ) -> None:
        self._site, self._entry, self._player = site, entry, player
        self._log, self._on_turn, self._choose = log, on_turn, choose or player.choose
        self._sheet = Sheet(site.eyes, site.colours)
        self.start = site.eyes.first
        self.typist = Typist(site, entry, self.start.frame)
        self._guesses: list[Word] = []
        self._rejected: list[Word] = []
        self._assessment: Assessment | None = None
        self._start_s: float | None = None
        self._scored_s: float | None = None
        self._unread_count = 0

    def play(self, opening: Opening) -> GameResult:
        self._begin(opening)
        try:
            assessment = self._assess()
            while len(self._guesses) < MOST_GUESSES:
                assessment = self._play_row(self._go_on(assessment))
        except _Over as over:
            return self.result(over.outcome, over.reason)
        return self.result(Outcome.FAILED, f"the game had not ended after {MOST_GUESSES} guesses")

    def result(self, outcome: Outcome, reason: str) -> GameResult:
        """The game so far, with this ending. The player and the colours learn from it."""
        seconds = 0.0 if self._start_s is None else self._site.screen.clock.now_s() - self._start_s
        assessment, is_won = self._assessment, outcome == Outcome.WON
        assessment = assessment and self._player.finish(assessment, is_won)
        if assessment and is_won:
            self._site.colours.learn(assessment.meanings, self._sheet.sightings)
        boards, notes = (assessment.boards, assessment.notes) if assessment else ((), ())
        guesses, rejected = tuple(self._guesses), tuple(self._rejected)
        return GameResult(outcome, guesses, rejected, boards, seconds, reason, notes)

    def _begin(self, opening: Opening) -> None:
        empty = [look for rows in self.start.looks for look in rows[-1] if not look.lettered]
        self._site.colours.new_game(empty[-1].style if empty else None)
        self._player.new_game(opening.given)
        setting = Setting.of(self._site.eyes, self._entry, opening)
        self._log.add("start", self.start.frame, **setting._asdict())
        boards = self.start.full_rows()
        for index, word in enumerate(opening.played):
            if word:
                shown = [number for number, rows in enumerate(boards) if index < len(rows)]
                self._sheet.take_over(word, shown, [boards[number][index] for number in shown])
                self._guesses.append(word)
        self._unread_count = opening.played.count(None)

    def _assess(self, going_on: bool = False) -> Assessment:
        boards = self._sheet.sightings
        self._assessment = self._player.assess(boards, self._site.colours.costs(boards), going_on)
        return self._assessment

    def _go_on(self, assessment: Assessment) -> Assessment:
        """Raise the outcome if the game is over. Where the rows do not tell, a letter does."""
        if assessment.solved and self._scored_s is None:
            raise _Over(Outcome.UNCONFIRMED, "the board was solved before the bot came to it")
        if assessment.solved:
            raise _Over(Outcome.WON)
        is_full = self._rows_left() == 0
        if not (is_full or assessment.maybe_solved):
            return assessment
        if isinstance(self._entry, GridEntry) and self._takes_letters():
            return self._assess(going_on=True)
        if assessment.looks_solved and self._scored_s is not None:
            raise _Over(Outcome.WON)
        if is_full and not (assessment.maybe_solved and self._sheet.ends_in_one_colour):
            raise _Over(Outcome.LOST, "no rows are left")
        if is_full or isinstance(self._entry, GridEntry):
            raise _Over(Outcome.UNCONFIRMED, "the last row may be a win, but is not plainly one")
        return assessment

    def _takes_letters(self) -> bool:
        """Whether this game does. A site may have dealt the next one by itself."""
        probe, letter = self._entry.probe, self._site.discovery.probe_letter
        shown = probe(letter()) or probe(letter())
        if not shown and self._rows_left():
            shown = (
                probe(letter()) if self._site.door.reopen(self._entry, self.typist.clear) else None
            )
        if shown:
            self._log.add("probed", shown.frame)
        return shown is not None and self._is_same_game(shown)

    def _rows_left(self) -> int | None:
        """None on a board that grows or scrolls."""
        eyes = self._site.eyes
        sizes = [max((len(g.rows) for g in at.boards), default=0) for at in (self.start, eyes)]
        left = sizes[0] - len(self._guesses) - self._unread_count
        is_fixed = _FEWEST_FIXED_ROWS <= sizes[0] == sizes[1] and eyes.reach == Reach.BOARDS
        return left if is_fixed and left >= 0 else None

    def _play_row(self, assessment: Assessment) -> Assessment:
        """Submit words until one is scored."""
        for _ in range(MOST_REFUSALS_A_TURN):
            choice = self._choose(assessment, self._rows_left())
            typed = self._write(choice)
            boards = [n for n in assessment.open_boards if letter_count(typed.draft(n))]
            boards = boards or list(assessment.open_boards)
            verdict = Submission(self._site, self._entry, choice.guess, typed, boards).verdict()
            assessment = self._take_in(choice.guess, verdict, boards, assessment)
            self._on_turn(
                Turn(choice, verdict.fate, self._site.eyes.see(verdict.frame), assessment)
            )
            if verdict.fate == Fate.UNSEEN:
                raise _Over(Outcome.UNCONFIRMED, "the site never showed the last row's marks")
            if verdict.fate == Fate.SCORED:
                return assessment
        raise _Over(Outcome.FAILED, f"the site refused {MOST_REFUSALS_A_TURN} words in a row")

    def _write(self, choice: Choice) -> Scene:
        clock = self._site.screen.clock
        if self._scored_s is not None:
            clock.sleep(max(0.0, self._scored_s + self._site.pace.rest_s - clock.now_s()))
        self._start_s = clock.now_s() if self._start_s is None else self._start_s
        typed = self.typist.write(choice.guess)
        before = self.typist.before or self._site.eyes.look()
        self._log.add("guess", before.frame, word=choice.guess, reason=choice.reason)
        if not typed:
            raise self._shut_out()
        self._log.add("typed", typed.frame)
        if self._guesses and not self._is_same_game(typed):
            self._entry.clear()
            raise _Over(Outcome.UNCONFIRMED, "the board was cleared in the middle of the game")
        return typed

    def _is_same_game(self, scene: Scene) -> bool:
        """A message may lie over the earlier rows, but only a new game takes them away."""
        if scene.shows_known:
            return True
        scene = self._site.eyes.search(scene.frame)
        return scene.shows_known or scene.is_cluttered

    def _shut_out(self) -> _Over:
        scene = self._site.eyes.search()
        if self._guesses and scene.shows_known and not (scene.free_rows or self._rows_left()):
            return _Over(Outcome.LOST, "the site takes no more guesses")
        return _Over(Outcome.FAILED, "the letters of a guess did not arrive")

    def _take_in(
        self, word: Word, verdict: Verdict, boards: list[int], assessment: Assessment
    ) -> Assessment:
        self._log.add(verdict.fate.value, verdict.frame)
        if verdict.proof is not None:
            self._log.add("probed" if verdict.is_probed else "erased", verdict.proof)
        if verdict.fate == Fate.REFUSED:
            self._rejected.append(word)
            self._player.refused(word, assessment)
            return self._assess(going_on=True)
        self._guesses.append(word)
        if verdict.fate == Fate.UNSEEN:
            return assessment
        self._scored_s = self._site.screen.clock.now_s()
        self._player.accepted(word)
        self._site.typeface.learn(word, verdict.rows[0])
        self._sheet.reread(self._site.eyes.see(verdict.frame))
        self._sheet.add(word, boards, verdict.rows)
        assessment = self._assess()
        return self._look_again() if assessment.suspects and not assessment.solved else assessment

    def _look_again(self) -> Assessment:
        """The rows contradict each other, so let the page settle and read them anew."""
        frame, _ = wait_until_still(self._site.screen, 0.3, 1.5)
        if not is_veiled(self.typist.clear, frame):
            self._log.add("reread", frame)
            self._sheet.reread(self._site.eyes.see(frame), any_style=True)
        return self._assess()
