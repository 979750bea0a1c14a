"""Both games, played through a real pseudo-terminal."""

import os
import pty
import re
import select
import signal
import subprocess
import sys
import termios
import time

import psutil
import pytest

from autosolver.game.rules import Mode, Rule
from autosolver.practice.terminal.codes import code_of, puzzle_of
from autosolver.practice.terminal.pocket import POCKET
from autosolver.practice.terminal.puzzle import Options, Puzzle
from tests.lab.support import common_words, run

PRACTICE = [sys.executable, "-m", "autosolver", "practice"]
ESCAPES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
COLOURED_BACKGROUND = re.compile(r"\x1b\[[0-9;]*48;[25];")
DEADLINE_SECONDS = 90


class Terminal:
    def __init__(self, arguments, variables):
        self.ours, self.theirs = pty.openpty()
        self.modes_before = termios.tcgetattr(self.theirs)
        self.raw, self.read_to = b"", 0
        inherited = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
        self.process = subprocess.Popen(
            [*PRACTICE, *map(str, arguments)],
            stdin=self.theirs,
            stdout=self.theirs,
            stderr=self.theirs,
            env=inherited | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | variables,
        )

    @property
    def text(self):
        return ESCAPES.sub("", self.raw.decode(errors="replace")).replace("\r\n", "\n")

    def expect(self, pattern):
        deadline = time.monotonic() + DEADLINE_SECONDS
        while not (match := re.compile(pattern).search(self.text, self.read_to)):
            if select.select([self.ours], [], [], 0.2)[0]:
                self.raw += os.read(self.ours, 65536)
            else:
                assert self.process.poll() is None, f"ended without {pattern!r}:\n{self.text}"
            assert time.monotonic() < deadline, f"no {pattern!r} in:\n{self.text}"
        self.read_to = match.end()
        return match

    def type(self, keys):
        os.write(self.ours, keys.encode())

    def guess(self, row, word):
        self.expect(f"{row}/6 > ")
        self.type(word + "\n")

    def interrupt(self):
        """Ctrl-C, once it waits: `input` misses a signal between its prompt and its read."""
        while psutil.Process(self.process.pid).status() == psutil.STATUS_RUNNING:
            time.sleep(0.01)
        self.process.send_signal(signal.SIGINT)

    def ends_sanely_with(self, code):
        status = self.process.wait(DEADLINE_SECONDS)
        return status == code and termios.tcgetattr(self.theirs) == self.modes_before

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.ours)
        os.close(self.theirs)


@pytest.fixture
def start():
    terminals = []

    def start_game(*arguments, **variables):
        terminals.append(Terminal(arguments, variables))
        return terminals[-1]

    yield start_game
    for terminal in terminals:
        terminal.close()


@pytest.fixture
def listing(tmp_path):
    def write(words):
        (tmp_path / "list.txt").write_text(words, encoding="utf-8")
        return tmp_path / "list.txt"

    return write


def resuming(secret, *guesses, **options):
    return "terminal", "--resume", code_of(Puzzle(Options(**options), secret, guesses))


def test_refusals_cost_no_turn_and_a_win_shows_the_grid(start):
    game = start(*resuming("chair"))
    game.guess(1, " CRUSH ")
    for word, cause in [("tree", "4 letters"), ("[red]", "word list"), ("crush", "been played")]:
        game.guess(2, word)
        game.expect(f"Not '{re.escape(word)}': .*{cause}")
    game.guess(2, "chair")
    game.expect("Practice 2/6\n🟩🟨⬛⬛🟨\n🟩🟩🟩🟩🟩\n\nNew game")
    game.expect("1/6 > ")
    game.type("\x04")
    assert puzzle_of(game.expect(r"--resume (\S+)\n")[1]).streak == 1
    assert COLOURED_BACKGROUND.search(game.raw.decode())
    assert game.ends_sanely_with(0)


def test_the_streak_shows_from_three_and_a_loss_ends_it(start, listing):
    game = start("terminal", "--answers", listing("chair"))
    for _ in range(3):
        assert "Streak" not in game.text
        game.guess(1, "chair")
        game.expect("New game")
    assert "Streak: 3" in game.text
    for row, word in enumerate(["moist", "plant", "crane", "slate", "audio", "fuzzy"], 1):
        game.guess(row, word)
    game.expect("The word was chair.\n\nPractice X/6\n(.{5}\n){6}\nNew game")


@pytest.mark.parametrize("options", [["--hard", "--rule", "naive"], ["--pocket"]])
def test_hints_are_legal_and_ctrl_c_prints_a_code_that_resumes(start, listing, options):
    words = " ".join(["crane", *common_words(200)])
    lists = [] if "--pocket" in options else ["--allowed", listing(words)]
    game = start("terminal", "--seed", 1, *options, *lists)
    game.guess(1, "crane")
    code = game.expect(r"code (\S+)\n")[1]
    game.expect("2/6 > ")
    game.interrupt()
    game.expect(f"--resume {code}\n")
    assert game.ends_sanely_with(130)
    chosen = POCKET if "--pocket" in options else Options("en", Rule.NAIVE, Mode.HARD)
    assert puzzle_of(code).options == chosen

    game = start("terminal", "--resume", code, *lists)
    while (seen := game.expect(r"Solved!|The word was|\nNot '|(\d)/6 > "))[1]:
        game.type("?\n")
        game.guess(seen[1], game.expect(r"Try (\w+):")[1])
    assert seen[0] == "Solved!"


@pytest.mark.parametrize(("flags", "variables"), [(["--mono"], {}), ([], {"NO_COLOR": "1"})])
def test_monochrome_is_solid_outlined_and_plain(start, flags, variables):
    game = start(*resuming("chair", "crush"), *flags, **variables)
    game.expect(re.escape("█C█ [R]  U   S  [H]"))
    game.expect(re.escape("·  t  ·  v"))
    assert not COLOURED_BACKGROUND.search(game.raw.decode())


def test_hard_mode_and_a_secret_that_has_left_the_lexicon(start):
    game = start(*resuming("cxcxm", "cecum", mode=Mode.HARD))
    game.guess(2, "candy")
    game.expect("Not 'candy': letter 3 must be C")
    game.guess(2, "cxcxm")
    game.expect(r"Practice 2/6\*")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["terminal", "--resume", "w1-aaaaaaaa"], "checksum"),
        (["terminal", "--pocket", "--hard"], "no other rule options"),
        (["terminal", "--rule", "auto"], "standard or naive"),
        ([*resuming("chair"), "--hard"], "the code sets another mode"),
        (["conundrum", "--seconds", "nan"], "--seconds"),
        (["web", "theme=plaid"], "dark, light"),
    ],
)
def test_bad_input_exits_2_with_the_cause(arguments, cause):
    ran = run("practice", *arguments)
    assert (ran.code, cause in ran.err) == (2, True)


def test_any_anagram_counts_and_the_percentage_runs(start, listing):
    game = start("conundrum", "--answers", listing("education"), "--seconds", 600)
    letters = game.expect(r"\n((?:[A-Z] ){8}[A-Z])\n")[1].replace(" ", "").lower()
    assert sorted(letters) == sorted("education")
    game.expect(r"█{30} +\d+ s > ")
    for attempt, verdict in [
        (letters, "is not in the word list"),
        ("chocolate", "does not use exactly these letters"),
        ("auctionx\x7f\x1b[Ded", "Yes, auctioned!\nSolved 1 of 1: 100%"),
        ("\n", "The word was education.\nSolved 1 of 2: 50%"),
    ]:
        game.type(attempt + "\n")
        game.expect(verdict)
    game.type("\x04")
    assert game.ends_sanely_with(0)


def test_the_clock_runs_out_and_ctrl_c_leaves_the_terminal_sane(start):
    game = start("conundrum", "--seconds", 0.5, "--seed", 1)
    game.expect(r"█+░+ +1 s > |Time is up")
    game.expect(r"The word was \w{9}.\nSolved 0 of 1: 0%")
    assert termios.tcgetattr(game.theirs) != game.modes_before
    game.process.send_signal(signal.SIGINT)
    assert game.ends_sanely_with(130)
    assert game.raw.rfind(b"\x1b[?25h") > game.raw.rfind(b"\x1b[?25l"), "the cursor is hidden"
