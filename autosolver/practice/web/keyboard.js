// The on-screen keyboard.

import { button, element } from "./dom.js";

const LAYOUTS = [
  ["qwertyuiop", "asdfghjkl", "zxcvbnm"],
  ["йцукенгшщзхъ", "фывапролджэ", "ячсмитьбю"],
];
const RANK = { B: 1, Y: 2, G: 3 };

/** The usual rows if the alphabet has most of their letters, and the rest in tens above. */
function arrange(alphabet) {
  const usable = (layout) => layout.map((row) => [...row].filter((key) => alphabet.includes(key)));
  const usual = LAYOUTS.map(usable).find((rows) => rows.flat().length >= 18) ?? [];
  const others = alphabet.filter((letter) => !usual.flat().includes(letter));
  const extra = [];
  while (others.length) extra.push(others.splice(0, 10));
  return [...extra, ...usual];
}

export class Keyboard {
  keys = new Map();

  constructor(alphabet, press) {
    for (const letter of alphabet)
      this.keys.set(
        letter,
        button(letter, "key", () => press(letter)),
      );
    const keysOf = (letters) => letters.map((letter) => this.keys.get(letter));
    const rows = arrange(alphabet).map((letters) => element("div", {}, ...keysOf(letters)));
    rows.at(-1).prepend(button("Enter", "key long", () => press("Enter")));
    rows.at(-1).append(button("Delete", "key long", () => press("Backspace")));
    this.root = element("div", { className: "keyboard" }, ...rows);
  }

  clear() {
    for (const key of this.keys.values()) delete key.dataset.mark;
  }

  colour(word, marks) {
    [...word].forEach((letter, at) => {
      const key = this.keys.get(letter);
      if (key && RANK[marks[at]] > (RANK[key.dataset.mark] ?? 0)) key.dataset.mark = marks[at];
    });
  }
}
