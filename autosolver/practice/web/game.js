// The state of one game. It knows nothing of the page.

import { followsRule } from "./arithmetic.js";
import { hashed } from "./chance.js";
import { capitals } from "./letters.js";
import { brokenHint, isWin, score } from "./scoring.js";

/** Says whether the site takes a word. Common words are always taken, as any may be a secret. */
export function dictionaryOf({ settings, words, common, sample, alphabet, target }) {
  const [listed, answers] = [new Set(words), new Set(common)];
  const full = (word) => (sample ? followsRule(word, alphabet, target) : listed.has(word));
  const known = { full, common: () => false, none: () => true };
  return (word) =>
    answers.has(word) || (known[settings.dictionary](word) && hashed(word) >= settings.refuse);
}

export function rowLimit({ rows, boards, adversarial }) {
  return (rows ?? (adversarial ? 0 : 5 + boards)) || Infinity;
}

export class Game {
  guesses = [];
  rejected = [];

  constructor({ settings, common }, { number, secrets }) {
    this.settings = settings;
    this.number = number;
    this.secrets = [...secrets];
    this.marks = secrets.map(() => []);
    this.given = settings.given === "none" ? "" : [...secrets[0]][0];
    this.possible = common.filter((word) => word.startsWith(this.given));
  }

  isSolved(board) {
    return this.marks[board].some(isWin);
  }

  get outcome() {
    if (this.marks.every((_, board) => this.isSolved(board))) return "won";
    return this.guesses.length >= rowLimit(this.settings) ? "lost" : null;
  }

  /** Why a word cannot be played, or null if it can. */
  objection(word, isWord) {
    if ([...word].length !== this.settings.length)
      return `It takes ${this.settings.length} letters`;
    if (!word.startsWith(this.given)) return `It must begin with ${capitals(this.given)}`;
    if (!isWord(word)) return "Not in the word list";
    const broken = (marks, row) => brokenHint(word, this.guesses[row], marks, this.settings);
    return this.marks[0].map(broken).find(Boolean) ?? null;
  }

  play(word) {
    if (this.settings.adversarial) this.dodge(word);
    this.guesses.push(word);
    this.secrets.forEach((secret, board) => {
      if (!this.isSolved(board)) this.marks[board].push(score(word, secret, this.settings.rule));
    });
  }

  /** Keep as many secrets possible as any marks for this guess allow. */
  dodge(word) {
    const groups = new Map();
    for (const secret of this.possible) {
      const marks = score(word, secret, this.settings.rule);
      if (!groups.has(marks)) groups.set(marks, []);
      groups.get(marks).push(secret);
    }
    const worth = (group) => (group[0] === word ? 0 : group.length);
    this.possible = [...groups.values()].reduce((a, b) => (worth(b) > worth(a) ? b : a));
    this.secrets = [this.possible[0]];
  }

  toJSON() {
    const { number, secrets, guesses, rejected, marks, outcome } = this;
    return { number, secrets, guesses, rejected, marks, outcome };
  }
}
