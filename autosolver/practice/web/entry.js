// Where a guess is put together: in the row itself, or in a text box.

import { button, element } from "./dom.js";
import { onTile } from "./letters.js";

class RowEntry {
  root = null;

  constructor(settings) {
    this.settings = settings;
  }

  /** Start a new guess. `given` is the first letter if the game gives it away. */
  reset(given) {
    this.given = given;
    this.locked = given && this.settings.given !== "overtyped" ? [given] : [];
    this.typed = [];
    this.skipped = false;
  }

  get letters() {
    return [...this.locked, ...this.typed];
  }

  edit(key) {
    const repeatsGiven = key === this.given && !this.typed.length && !this.skipped;
    if (key === "Backspace") {
      this.typed.pop();
      this.skipped &&= this.typed.length > 0;
    } else if (this.settings.given === "skipped" && repeatsGiven) {
      this.skipped = true;
    } else if (this.letters.length < this.settings.length) {
      this.typed.push(key);
    }
  }
}

class BoxEntry {
  constructor({ settings, alphabet }, submit) {
    this.settings = settings;
    this.alphabet = alphabet;
    this.box = element("input", {
      maxLength: settings.length,
      autocomplete: "off",
      spellcheck: false,
    });
    this.box.setAttribute("aria-label", "Your guess");
    this.root = element("div", { className: "box" }, this.box, button("Guess", "action", submit));
  }

  reset() {
    if (this.settings.box_clears) this.box.value = "";
  }

  get letters() {
    return [...this.box.value.normalize()].map((letter) => onTile(letter, this.alphabet));
  }

  edit(key) {
    const { box } = this;
    const isErasing = key === "Backspace";
    const isCaret = box.selectionStart === box.selectionEnd;
    if (!isErasing && isCaret && box.value.length >= box.maxLength) return;
    const start = Math.max(0, box.selectionStart - (isErasing && isCaret));
    box.setRangeText(isErasing ? "" : key, start, box.selectionEnd, "end");
  }
}

export function entryFor(setup, submit) {
  const { settings } = setup;
  return settings.input.startsWith("box") ? new BoxEntry(setup, submit) : new RowEntry(settings);
}
