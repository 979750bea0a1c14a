// Draws the boards: typed letters, reveals, and rows that grow, move or scroll.

import { element, sleep, tileRow } from "./dom.js";
import { rowLimit } from "./game.js";

const HALF_TURN = { flip: { transform: "scaleY(0)" }, fade: { opacity: 0.1 } };
const SHIFTS = [
  [0, 0],
  [70, 36],
  [-50, 12],
  [20, 60],
  [-90, 28],
];

export class Boards {
  root = element("main", { className: "boards" });

  constructor(settings) {
    this.settings = settings;
    this.grows = ["grow", "scroll"].includes(settings.layout) || rowLimit(settings) === Infinity;
  }

  clear() {
    const boards = Array.from({ length: this.settings.boards }, () =>
      element("div", { className: "board" }),
    );
    this.root.replaceChildren(...boards);
    this.root.classList.remove("dimmed");
    if (!this.grows) boards.forEach((_, board) => this.row(board, rowLimit(this.settings) - 1));
  }

  dim() {
    this.root.classList.add("dimmed");
  }

  /** A row's element, added if the board does not reach that far yet. */
  row(board, index) {
    const { children } = this.root.children[board];
    while (children.length <= index) {
      this.root.children[board].append(tileRow(Array(this.settings.length).fill("")));
    }
    return children[index];
  }

  write(board, index, letters) {
    const row = this.row(board, index);
    [...row.children].forEach((tile, column) => (tile.textContent = letters[column] ?? ""));
    if (this.grows) row.scrollIntoView({ block: "nearest" });
  }

  shift(turn) {
    const [x, y] = SHIFTS[this.settings.layout === "move" ? turn % SHIFTS.length : 0];
    this.root.style.margin = `${y}px 0 0 ${2 * x}px`;
  }

  shake(board, index) {
    const row = this.root.children[board].children[index];
    if (!row || !this.settings.reveal) return;
    row.classList.add("refused");
    row.onanimationend = () => row.classList.remove("refused");
  }

  /** Turn the tiles one after another. Each takes two steps, and starts a step after the last. */
  async reveal(row, marks, milliseconds) {
    const step = milliseconds / (marks.length + 1);
    const halfway = HALF_TURN[this.settings.animation];
    const turn = async (tile, column) => {
      if (step) await tile.animate(halfway, { delay: column * step, duration: step }).finished;
      tile.dataset.mark = marks[column];
      if (step) await tile.animate(halfway, { duration: step, direction: "reverse" }).finished;
    };
    await Promise.all([...row.children].map(turn));
  }

  async repaint(row, marks, delay) {
    await sleep(delay);
    await this.reveal(row, marks, 0);
  }
}
