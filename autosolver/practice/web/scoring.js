// Scoring rules and hard modes. Nothing is shared with the Python side, so each checks the other.

import { capitals } from "./letters.js";

const NUMBERS = ["two", "three", "four", "five"];

function count(items, wanted) {
  return items.filter((item) => item === wanted).length;
}

/** For a letter that is out of place: whether each rule shows it as present. */
const IS_PRESENT = {
  standard(guess, secret, at) {
    const spare = secret.filter((letter, i) => letter !== guess[i]);
    const before = guess.filter((letter, i) => i < at && letter !== secret[i]);
    return count(before, guess[at]) < count(spare, guess[at]);
  },
  naive: (guess, secret, at) => secret.includes(guess[at]),
  "one-yellow": (guess, secret, at) =>
    IS_PRESENT.standard(guess, secret, at) &&
    !guess.some((letter, i) => i < at && letter === guess[at] && letter !== secret[i]),
  "one-pass": (guess, secret, at) =>
    count(guess.slice(0, at), guess[at]) < count(secret, guess[at]),
};

export function score(guessWord, secretWord, rule) {
  const [guess, secret] = [[...guessWord], [...secretWord]];
  const markAt = (letter, at) =>
    letter === secret[at] ? "G" : IS_PRESENT[rule](guess, secret, at) ? "Y" : "B";
  return guess.map(markAt).join("");
}

export function isWin(marks) {
  return /^G+$/.test(marks);
}

/** Why a word does not keep the hints of an earlier row, or null if it does. */
export function brokenHint(word, earlierWord, marks, { mode, rule }) {
  if (mode === "normal") return null;
  const [letters, earlier] = [[...word], [...earlierWord]];
  const moved = earlier.findIndex((letter, at) => marks[at] === "G" && letters[at] !== letter);
  if (moved >= 0) return `Letter ${moved + 1} must be ${capitals(earlier[moved])}`;
  const hinted = earlier.filter((_, at) => marks[at] !== "B");
  const needed = (letter) => (rule === "standard" ? count(hinted, letter) : 1);
  const missing = hinted.find((letter) => count(letters, letter) < needed(letter));
  if (missing && needed(missing) === 1) return `The guess must hold ${capitals(missing)}`;
  const copies = NUMBERS[needed(missing) - 2] ?? needed(missing);
  if (missing) return `The guess must hold ${copies} ${capitals(missing)}s`;
  const fits = mode !== "ultra-hard" || score(earlierWord, word, rule) === marks;
  return fits ? null : "The guess must fit every hint";
}
