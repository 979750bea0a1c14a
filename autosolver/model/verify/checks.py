"""What `verify` runs: the model against the reference scorers, by proof and by example."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from operator import ne
from typing import NamedTuple

from autosolver.errors import InputError
from autosolver.game.marks import MARKS, Marks, Row, Word, is_win
from autosolver.game.rules import Rule, fits, reliable_rule, score
from autosolver.game.words.builtin.arithmetic import Arithmetic
from autosolver.game.words.lexicon import Lexicon
from autosolver.model.constraints.encoding import negated
from autosolver.model.constraints.solver import KNOWN_RULES, Scope, WordModel
from autosolver.model.listing import fitting_mask
from autosolver.model.verify import number_checks
from autosolver.model.verify.proof import Proof

LENGTH = 5
PATTERNS = tuple(map("".join, itertools.product(MARKS, repeat=LENGTH)))
GUESSES = 12
SAMPLE = 1000
"""The first guess meets the whole lexicon, and the others a sample of about this many words."""
LIED = 100
"""Words against which rows that lie are tried."""
SCORED_ANSWERS = 12
WORDS_TRIED = 8
"""How many of the words that fit a row Z3 is asked about. That it has no others is proved."""

Mismatch = str | None
"""What is wrong in one case, if anything."""


class Verification(NamedTuple):
    check: str
    cases: int
    mismatches: int
    example: str | None


def run_checks(lexicon: Lexicon, guesses: Sequence[Word] = ()) -> Iterator[Verification]:
    """Runs the checks, one by one. The guesses are by default those richest in repeats."""
    guesses = guesses or rich_in_repeats(lexicon, 2 * GUESSES)[::2]
    for rule in KNOWN_RULES:
        proof = Proof(rule, LENGTH)
        yield _check(f"proof-{rule}", _prove(proof))
        answers = rich_in_repeats(lexicon, SCORED_ANSWERS)
        yield _check(f"proof-scorer-{rule}", _compare_scorers(proof, rule, guesses, answers))
    for rule in Rule:
        # Only the standard rule counts copies, so the others need fewer guesses.
        some = guesses if rule == Rule.STANDARD else guesses[1::4] or guesses
        yield _check(f"candidates-{rule}", _compare_candidates(lexicon, rule, some))
    yield _check("candidates-lies", _compare_lies(lexicon, guesses[0]))
    model = WordModel(lexicon)
    for rule in KNOWN_RULES:
        yield _check(f"impossible-{rule}", _compare_impossible(model, rule, guesses))


def run_number_checks(game: Arithmetic, lexicon: Lexicon) -> Iterator[Verification]:
    """Compares a lexicon of digits or equations, and its model, with brute force."""
    if lexicon.is_sample:
        raise InputError(f"there are too many words of {lexicon.length} tiles to try them all")
    expected = number_checks.brute_force(game, lexicon.length)
    yield _check("brute-force-lexicon", number_checks.compare_lexicon(lexicon, expected))
    yield _check("brute-force-model", number_checks.compare_model(game, lexicon.length, expected))
    if game.signs:
        yield _check("commuted", number_checks.compare_orders(expected))


def rich_in_repeats(lexicon: Lexicon, count: int) -> list[Word]:
    """The commonest word of each shape (`geese` and `reese` have one), fewest letters first."""
    by_shape: dict[tuple[int, ...], Word] = {}
    for _, word in sorted(zip(-lexicon.commonness, lexicon.words, strict=True)):
        by_shape.setdefault(tuple(map(word.index, word)), word)
    return sorted(by_shape.values(), key=lambda word: len(set(word)))[:count]


def _check(check: str, findings: Iterable[Mismatch]) -> Verification:
    cases = list(findings)
    wrong = [finding for finding in cases if finding]
    return Verification(check, len(cases), len(wrong), wrong[0] if wrong else None)


def _prove(proof: Proof) -> Iterator[Mismatch]:
    for verb, found in (("refuses", proof.wrongly_refused()), ("allows", proof.wrongly_allowed())):
        yield found and f"the model {verb} {found[0]}:{found[2]} for the answer {found[1]}"


def _compare_scorers(
    proof: Proof, rule: Rule, guesses: Iterable[Word], answers: Iterable[Word]
) -> Iterator[Mismatch]:
    """Compares the proof's own scorer, which is in symbols, with the reference."""
    for guess, answer in itertools.product(guesses, answers):
        marks = proof.score(guess, answer)
        right = marks == score(guess, answer, rule)
        yield None if right else f"the proof scores {guess} against {answer} as {marks}"


def _compare_candidates(whole: Lexicon, rule: Rule, guesses: Iterable[Word]) -> Iterator[Mismatch]:
    for number, guess in enumerate(guesses):
        step = 1 + len(whole.words) // SAMPLE if number else 1
        lexicon = Lexicon.of(dict.fromkeys([guess, *whole.words[number % step :: step]], 1.0))
        model = WordModel(lexicon)
        buckets: dict[Marks, list[Word]] = defaultdict(list)
        for word in lexicon.words:
            buckets[score(guess, word, reliable_rule(rule))].append(word)
        for row in (Row(guess, marks) for marks in PATTERNS):
            # Words with the same marks are alike to the rule, so the first speaks for them all.
            fit = (words for words in buckets.values() if fits(row, words[0], rule))
            yield _compare(model, row, rule, sorted(itertools.chain(*fit)))


def _compare_lies(whole: Lexicon, guess: Word) -> Iterator[Mismatch]:
    """Compares rows that have one or two false marks, which are counted here tile by tile."""
    lexicon = Lexicon.of(dict.fromkeys([guess, *whole.words[:: 1 + len(whole.words) // LIED]], 1.0))
    truths = {word: score(guess, word) for word in lexicon.words if word != guess}
    for model in (WordModel(lexicon, lies) for lies in (1, 2)):
        for row in (Row(guess, marks) for marks in PATTERNS):
            false = {word: sum(map(ne, row.marks, true)) for word, true in truths.items()}
            fit = [guess] if is_win(row.marks) else [w for w in false if false[w] == model.lies]
            yield _compare(model, row, Rule.STANDARD, fit)


def _compare(model: WordModel, row: Row, rule: Rule, expected: list[Word]) -> Mismatch:
    """NumPy and then Z3 must have just the expected words after a row."""
    mask = fitting_mask(model.lexicon, (row,), rule, model.lies)
    listed = {model.lexicon.words[index] for index in mask.nonzero()[0]}
    if wrong := listed.symmetric_difference(expected):
        return f"the filter is wrong about {min(wrong)} after {row}"
    names = model.assumptions((row,), rule, Scope.ALLOWED)
    for word in expected[:: 1 + len(expected) // WORDS_TRIED]:
        if not model.holds([*names, *(model.at(*place) for place in enumerate(word))]):
            return f"the model refuses {word} after {row}"
    with model.supposing():
        model.require(negated(model.spells(word)) for word in expected)
        extra = model.word(names)
    return extra and f"the model allows {extra} after {row}"


def _compare_impossible(
    model: WordModel, rule: Rule, guesses: Iterable[Word]
) -> Iterator[Mismatch]:
    """Checks that, with no word list, the model allows just the marks that some letters give."""
    for guess in guesses:
        model.new_game()
        letters = {*guess, *[letter for letter in model.alphabet if letter not in guess][:1]}
        strings = map("".join, itertools.product(letters, repeat=LENGTH))
        possible = {score(guess, string, rule) for string in strings}
        for row in (Row(guess, marks) for marks in PATTERNS):
            allowed = model.conflict((row,), rule, Scope.ANY) is None
            verb = "allows" if allowed else "refuses"
            yield None if allowed == (row.marks in possible) else f"the model {verb} {row}"
