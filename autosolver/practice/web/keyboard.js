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

  /** With several boards, a key is cut into a part for each, laid out as they are. */
  constructor(alphabet, boards, press) {
    for (const letter of alphabet) {
      const key = button(letter, "key", () => press(letter));
      const parts = Array.from({ length: boards }, () => element("span"));
      if (boards > 1) key.append(element("span", { className: "parts" }, ...parts));
      this.keys.set(letter, key);
    }
    const keysOf = (letters) => letters.map((letter) => this.keys.get(letter));
    const rows = arrange(alphabet).map((letters) => element("div", {}, ...keysOf(letters)));
    rows.at(-1).prepend(button("Enter", "key long", () => press("Enter")));
    rows.at(-1).append(button("Delete", "key long", () => press("Backspace")));
    this.root = element("div", { className: "keyboard" }, ...rows);
  }

  clear() {
    for (const part of this.root.querySelectorAll("[data-mark]")) delete part.dataset.mark;
  }

  colour(word, marks, board) {
    [...word].forEach((letter, at) => {
      const key = this.keys.get(letter);
      const part = key?.firstElementChild?.children[board] ?? key;
      if (part && RANK[marks[at]] > (RANK[part.dataset.mark] ?? 0)) part.dataset.mark = marks[at];
    });
  }
}
