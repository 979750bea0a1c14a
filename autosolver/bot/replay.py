"""Running the real vision, model and loop on a recording, and finding the first difference."""

from collections.abc import Callable, Iterator
from itertools import zip_longest

from autosolver.bot.entry import Entry, GridEntry, TextEntry
from autosolver.bot.eyes import Reach
from autosolver.bot.game import Game, Turn
from autosolver.bot.game_log import GameLog
from autosolver.bot.hands import Hands
from autosolver.bot.memory import knowledge_in, words_key
from autosolver.bot.opening import Opening, Setting
from autosolver.bot.pace import Pace
from autosolver.bot.recording import Recording
from autosolver.bot.result import GameResult, Outcome
from autosolver.bot.site import Site
from autosolver.errors import AutosolverError, InputError
from autosolver.model.assessment import Assessment
from autosolver.screen.replay import ReplayScreen
from autosolver.strategy.player import Choice, Player
from autosolver.strategy.view import View
from autosolver.vision.geometry import Box, Grid


class _OutOfGuessesError(AutosolverError):
    pass


class _RecordedPace(Pace):
    """A recording has no frame for each letter, so words are typed whole."""

    def gap_s(self, way: int) -> float | None:
        return None


def replay_game(recording: Recording, on_turn: Callable[[Turn], None]) -> GameResult:
    """The guesses are the recorded ones. Marks, refusals and the outcome are found afresh."""
    setting, source, profile = recording.setting, recording.source, recording.profile()
    if not setting:
        return GameResult(Outcome.FAILED, reason=recording.result.reason)
    screen = ReplayScreen(recording.frame, recording.first_frame)
    site = Site(screen, profile, source.alphabet, setting.columns, _RecordedPace())
    steps = iter(recording.steps)

    def choose(assessment: Assessment, rows_left: int | None) -> Choice:
        if not (step := next(steps, None)):
            raise _OutOfGuessesError("the recording has no more guesses")
        screen.show(step.frames)
        return Choice(step.word, step.reason)

    player = Player(
        source.lexicon(setting.columns),
        _no_strategy,
        rule=recording.rule,
        mode=recording.mode,
        knowledge=knowledge_in(profile, words_key(source, setting.columns)),
        trust_list=source.allowed is not None,
    )
    game = Game(site, _take_up(site, setting), player, GameLog(), on_turn, choose)
    played = setting.played[: max(map(len, game.start.full_rows()), default=0)]
    try:
        return game.play(Opening(setting.given, tuple(played)))
    except _OutOfGuessesError as error:
        return game.result(Outcome.FAILED, str(error))


def _no_strategy(view: View) -> str:
    raise InputError("a replay takes its guesses from the recording")


def _take_up(site: Site, setting: Setting) -> Entry:
    """Be as the bot was once it had got in. The logged tiles say which grids to look for."""
    eyes = site.eyes
    eyes.columns, eyes.reach = setting.columns, Reach(setting.reach)
    eyes.is_right_to_left = setting.right_to_left
    eyes.boards = tuple(
        Grid(tuple(tuple(Box(*tile) for tile in row) for row in board)) for board in setting.boards
    )
    eyes.start(eyes.search().frame)
    entry = (GridEntry if setting.types_in_tiles else TextEntry)(
        Hands(site.screen), eyes, site.pace
    )
    entry.given_count, entry.skips_given = len(setting.given), setting.skips_given
    return entry


def first_difference(recorded: GameResult, replayed: GameResult) -> str | None:
    return next(_differences(recorded, replayed), None)


def _differences(recorded: GameResult, replayed: GameResult) -> Iterator[str]:
    for word in recorded.rejected:
        if word in replayed.guesses and word not in recorded.guesses:
            yield f"{word} was recorded as refused, and is read as accepted"
    for index, word in enumerate(recorded.guesses):
        if word in replayed.rejected and word not in recorded.rejected:
            yield f"row {index + 1}: {word} was recorded as accepted, and is read as refused"
        boards = zip_longest(recorded.boards, replayed.boards, fillvalue=())
        for number, pair in enumerate(boards, 1):
            was, now = (rows[index].marks if index < len(rows) else "no marks" for rows in pair)
            if was != now:
                board = f"board {number}, " if len(recorded.boards) > 1 else ""
                yield f"{board}row {index + 1}: {word} was recorded as {was}, and is read as {now}"
    if recorded.outcome != replayed.outcome:
        yield f"the outcome was recorded as {recorded.outcome}, and is read as {replayed.outcome}"
