"""How a simulated site behaves: what keys, clicks and the passing of time do to it."""

import heapq
import itertools
import math
import random
from dataclasses import dataclass, field

from autosolver.game.rules import score_naive, score_one_pass, score_standard, usual_rows

SCORERS = {"standard": score_standard, "naive": score_naive, "one-pass": score_one_pass}
TOAST_S = 1.5


@dataclass
class Round:
    """One game, as the page knows it. `shown_s` is when each row's reveal began."""

    answers: tuple
    guesses: list = field(default_factory=list)
    shown_s: list = field(default_factory=list)
    refused: list = field(default_factory=list)

    @property
    def is_won(self):
        return set(self.answers) <= set(self.guesses)


class Game:
    def __init__(self, design, source):
        self.design, self._source = design, source
        self.alphabet = source.alphabet.replace("_", "")
        self.chance = random.Random(design.seed)
        self.now_s, self._timers, self._order = 0.0, [], itertools.count()
        self.rounds, self.pointed = [], ""
        self.rows = usual_rows(design.boards) + (design.boards == 1)
        self.load()

    def after(self, seconds, work):
        heapq.heappush(self._timers, (self.now_s + seconds, next(self._order), work))

    def run_until(self, time_s):
        while self._timers and self._timers[0][0] <= time_s:
            self.now_s, _, work = heapq.heappop(self._timers)
            work()
        self.now_s = time_s

    def load(self):
        design, self._timers = self.design, []
        self.stage, self.dialog, self.toast, self.is_focused = "loading", None, None, False
        self.refused_s = self.free_s = self.key_s = -9.0
        self.is_thinking = False
        if not (design.saved and self.rounds):
            self.deal()
        self.after(design.load_s, self._show_menu if design.menu else self.start)

    def _show_menu(self):
        self.stage = "menu"

    def start(self):
        self.stage = "playing"
        if self.is_over:
            self._end()
        elif self.design.help_s is not None and len(self.rounds) == 1:
            self.after(self.design.help_s, lambda: self.open("help"))

    def open(self, dialog):
        self.dialog, self.is_focused = dialog, self.is_focused and dialog == "alert"

    def deal(self):
        design, number = self.design, len(self.rounds)
        words = self._source.lexicon(design.lengths[number % len(design.lengths)]).words
        fixed = design.answers[number % len(design.answers) :][:1] if design.answers else ()
        self.rounds.append(Round(fixed or tuple(self.chance.sample(words, design.boards))))
        self.typed, self.dialog = self._start_of_row(), None

    @property
    def round(self):
        return self.rounds[-1]

    @property
    def length(self):
        return len(self.round.answers[0])

    @property
    def given(self):
        return self.round.answers[0][0] if self.design.given != "none" else ""

    def _start_of_row(self):
        return self.given if self.design.given == "skipped" else ""

    @property
    def is_over(self):
        return self.round.is_won or len(self.round.guesses) == self.rows

    def marks(self, guess, answer):
        return SCORERS[self.design.rule](guess, answer)

    def press(self, key):
        """A key of the real keyboard, with the faults that those meet."""
        design, is_early = self.design, self.now_s - self.key_s < self.design.key_gap_s
        if is_early or self.chance.random() < design.drops:
            return
        self.key_s = self.now_s
        for _ in range(1 + (len(key) == 1 and self.chance.random() < design.doubles)):
            self.after(0.01 + design.lag_s, lambda: self._key_down(key))

    def _key_down(self, key):
        design = self.design
        if (self.dialog == "alert" and key in ("enter", "escape")) or (
            key == "escape" and self.dialog != "verdict" and design.closes in ("any", "escape")
        ):
            self.dialog = None
        elif key == "enter" and design.next == "enter" and self.has_ended:
            self.deal()
        elif design.input == "keys" or (design.input != "mouse" and self.is_focused):
            is_lost = key in tuple(design.unkeyed) or (key == "enter" and "-" in design.input)
            if not is_lost:
                self.take(key)

    @property
    def has_ended(self):
        return self.stage == "playing" and self.is_over and self.now_s >= self.free_s

    def take(self, key):
        """A letter, Backspace or Enter that has reached the game, by whatever way."""
        design = self.design
        if self.stage != "playing" or self.dialog or self.is_thinking:
            return
        if self.now_s < self.free_s:
            is_revealing = self.now_s < self.free_s - design.lock_s
            if key == "backspace" and design.during_reveal == "erased" and is_revealing:
                self.free_s = math.inf  # its count of letters is now off, and it takes no more
            if design.during_reveal != "typed" or key == "enter":
                return
        if self.is_over and not design.has_box:
            return
        if key == "backspace":
            self.typed = self.typed.removesuffix("=" * bool(design.sign_at))
            self.typed = self.typed[:-1] or self._start_of_row()
        elif key == "enter":
            self._submit()
        elif self._is_barred(key):
            return
        elif len(key) == 1 and len(self.typed) < (20 if design.input == "box" else self.length):
            self.typed += key + "=" * (len(self.typed) + 1 == design.sign_at)
            if len(self.typed) == self.length and not design.needs_enter:
                self._submit()

    def _is_barred(self, key):
        design, played = self.design, "".join(self.round.guesses)
        if design.bars_absent and key in played and key not in self.round.answers[0]:
            return True
        return design.lang and key not in self.alphabet.replace("=" * bool(design.sign_at), "")

    def _submit(self):
        if "_" in self._source.alphabet and len(self.typed) == self.length - 1:
            self.typed += "_"
        if len(self.typed) != self.length or self.is_over:
            self._say("Not enough letters")
            return
        self.is_thinking = True
        self.after(self.design.server_s, self._judge)

    def _judge(self):
        design, word, self.is_thinking = self.design, self.typed, False
        is_unknown = random.Random(f"{design.seed}{word}").random() < design.refuses
        if design.lang and not design.takes_anything:
            lexicon = self._source.lexicon(self.length)
            is_rare = word in lexicon and lexicon.commonness[lexicon.index[word]] < 0.15
            is_unknown |= word not in lexicon.dictionary or (is_rare and not lexicon.grammar)
        if word not in self.round.answers and (is_unknown or not word.startswith(self.given)):
            self.round.refused.append(word)
            self.refused_s = self.now_s
            self._say("Not in word list")
            self.typed = self._start_of_row() if design.wipes else word.rstrip("_")
            return
        self.round.guesses.append(word)
        self.round.shown_s.append(self.now_s)
        self.typed = word if design.has_box and not design.box_clears else self._start_of_row()
        self.free_s = self.now_s + design.reveal_s + design.lock_s * bool(design.reveal_s)
        if self.is_over and design.ending == "words":
            self.free_s = self.now_s
            self.open("verdict")
        elif self.is_over:
            self.after(design.reveal_s + design.ending_s, self._end)
        elif self.chance.random() < design.dialog_rate:
            self.after(
                self.chance.uniform(0, design.reveal_s + 0.5), lambda: self.open(design.offer)
            )
        elif design.praises:
            self.after(design.reveal_s, lambda: self._toast("Keep going!"))

    def _say(self, complaint):
        if self.design.refusal == "alert":
            self.open("alert")
        elif self.design.refusal == "toast":
            self._toast(complaint)

    def _toast(self, text):
        self.toast = text, self.now_s + TOAST_S

    def _end(self):
        if self.is_over and self.design.next == "auto":
            ended = self.round
            self.after(1.0, lambda: ended is self.round and self.deal())
        if self.is_over and self.design.ending != "shown":
            self.open("result" if self.design.ending == "dialog" else "verdict")

    def click(self, target):
        """`target` is the name of what is under the pointer."""
        self.pointed = target
        if self.dialog:
            is_shut = target == "outside" and self.design.closes in ("any", "outside")
            if target in ("cross", "close") or (
                is_shut and self.dialog not in ("alert", "verdict")
            ):
                self.dialog = None
        else:
            self.is_focused = target.startswith("box" if self.design.has_box else ("board", "key"))
        if target == "play":
            self.start()
        elif target == "again":
            self.deal()
        elif target.startswith("key:"):
            self.take(target.removeprefix("key:"))
