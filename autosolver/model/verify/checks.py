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
from autosolver.game.words.builtin.expressions import commuted, shape_of
from autosolver.game.words.lexicon import Lexicon
from autosolver.model.constraints import equations
from autosolver.model.constraints.encoding import negated
from autosolver.model.constraints.solver import (
    KNOWN_RULES,
    WELL_FORMED,
    LetterModel,
    Scope,
    WordModel,
)
from autosolver.model.listing import fitting_mask
from autosolver.model.verify.brute_force import brute_force
from autosolver.model.verify.proof import Proof

LENGTH = 5
"""The length of the words that `verify` checks."""
GUESSES = SCORED_ANSWERS = 12
SAMPLE_WORDS, WORDS_FOR_LIES = 1000, 100
"""The first guess meets the whole lexicon. Other guesses, and rows that lie, meet samples."""
WORDS_TRIED = 8
"""How many of the words that fit a row Z3 is asked about. That it has no others is proved."""

Mismatch = str | None
"""What is wrong in one case, if anything."""


class Verification(NamedTuple):
    """The result of one check, with its first mismatch as the example."""

    check: str
    cases: int
    mismatches: int
    example: str | None


def run_checks(lexicon: Lexicon, guesses: Sequence[Word] = ()) -> Iterator[Verification]:
    """Runs the checks, one by one. The guesses are by default those richest in repeats."""
    guesses = guesses or rich_in_repeats(lexicon, 2 * GUESSES)[::2]
    for rule in KNOWN_RULES:
        proof = Proof(rule, lexicon.length)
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
        yield _check(f"impossible-{rule}", _compare_unlisted(model, rule, guesses))


def run_number_checks(game: Arithmetic, lexicon: Lexicon) -> Iterator[Verification]:
    """Compares a lexicon of digits or equations, and its model, with brute force."""
    if lexicon.is_sample:
        raise InputError(f"there are too many words of {lexicon.length} tiles to try them all")
    expected = brute_force(game, lexicon.length)
    yield _check("brute-force-lexicon", compare_lexicon(lexicon, expected))
    yield _check("brute-force-model", compare_model(game, lexicon.length, expected))
    if game.signs:
        yield _check("commuted", compare_orders(expected))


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


def _all_rows(guess: Word) -> list[Row]:
    return [Row(guess, "".join(marks)) for marks in itertools.product(MARKS, repeat=len(guess))]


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
    """Compares the words that are left after each guess with each of its patterns."""
    for number, guess in enumerate(guesses):
        step = 1 + len(whole.words) // SAMPLE_WORDS if number else 1
        lexicon = Lexicon.of(dict.fromkeys([guess, *whole.words[number % step :: step]], 1.0))
        model = WordModel(lexicon)
        buckets: dict[Marks, list[Word]] = defaultdict(list)
        for word in lexicon.words:
            buckets[score(guess, word, reliable_rule(rule))].append(word)
        for row in _all_rows(guess):
            # Words with the same marks are alike to the rule, so the first speaks for them all.
            fit = (words for words in buckets.values() if fits(row, words[0], rule))
            yield _compare(model, row, rule, sorted(itertools.chain(*fit)))


def _compare_lies(whole: Lexicon, guess: Word) -> Iterator[Mismatch]:
    """Compares rows that have one or two false marks, which are counted here tile by tile."""
    sample = whole.words[:: 1 + len(whole.words) // WORDS_FOR_LIES]
    lexicon = Lexicon.of(dict.fromkeys([guess, *sample], 1.0))
    truths = {word: score(guess, word) for word in lexicon.words if word != guess}
    for model in (WordModel(lexicon, lies) for lies in (1, 2)):
        for row in _all_rows(guess):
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
    findings = _compare_words(model, names, expected, step=1 + len(expected) // WORDS_TRIED)
    return next((f"{finding} after {row}" for finding in findings if finding), None)


def _compare_words(
    model: LetterModel, names: list[str], expected: list[Word], step: int = 1
) -> Iterator[Mismatch]:
    """Under some assumptions, Z3 must allow the expected words, and show that there is no other."""
    for word in expected[::step]:
        is_allowed = model.holds([*names, *(model.at(*place) for place in enumerate(word))])
        yield None if is_allowed else f"the model refuses {word}"
    with model.supposing():
        model.rule_out(*expected)
        extra = model.word(names)
    if extra:
        yield f"the model allows {extra}"


def _compare_unlisted(model: WordModel, rule: Rule, guesses: Iterable[Word]) -> Iterator[Mismatch]:
    """Checks that, with no word list, the model allows just the marks that some letters give."""
    for guess in guesses:
        model.new_game()
        letters = {*guess, *[letter for letter in model.alphabet if letter not in guess][:1]}
        strings = map("".join, itertools.product(letters, repeat=len(guess)))
        possible = {score(guess, string, rule) for string in strings}
        for row in _all_rows(guess):
            allowed = model.conflict((row,), rule, Scope.ANY) is None
            verb = "allows" if allowed else "refuses"
            yield None if allowed == (row.marks in possible) else f"the model {verb} {row}"


def compare_lexicon(lexicon: Lexicon, expected: set[Word]) -> Iterator[Mismatch]:
    """Checks that a lexicon has just the expected words."""
    for word in sorted(expected.union(lexicon.words)):
        is_right = word in lexicon and word in expected
        yield None if is_right else f"the lexicon {'has' if word in lexicon else 'lacks'} {word}"


def compare_orders(expected: set[Word]) -> Iterator[Mismatch]:
    """Checks that each commuted form of a word is a word, and has the same commuted forms."""
    for word in sorted(expected):
        forms = set(commuted(word))
        wrong = [form for form in forms if form not in expected or set(commuted(form)) != forms]
        yield f"{min(wrong)} is taken for {word}" if wrong else None


def compare_model(game: Arithmetic, length: int, expected: set[Word]) -> Iterator[Mismatch]:
    """Checks, shape by shape, that the model of a game of numbers has just the expected words."""
    model = LetterModel(game.alphabet, length, game)
    by_shape = defaultdict(list)
    for word in sorted(expected):
        by_shape[shape_of(word)].append(word)
    while example := model.word([WELL_FORMED]):
        shape = shape_of(example)
        with model.supposing():
            model.require([equations.has_shape(shape), equations.arithmetic(game, shape)])
            yield from _compare_words(model, [WELL_FORMED], by_shape.pop(shape, []))
        model.require([negated(equations.has_shape(shape))])
    yield from (f"the model refuses {word}" for words in by_shape.values() for word in words)
