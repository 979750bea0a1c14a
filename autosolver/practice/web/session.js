// The course of play: keys become guesses, guesses are revealed, and one game follows another.

import { pick, stream } from "./chance.js";
import { Dialogs } from "./dialogs.js";
import { button, sleep } from "./dom.js";
import { shownMarks, unreliable } from "./faults.js";
import { Game, dictionaryOf } from "./game.js";
import { showError } from "./gates.js";
import { capitals } from "./letters.js";
import { countGame, saveGame, savedGame } from "./memory.js";
import { fetchDeal, report } from "./server.js";
import { View } from "./view.js";

const AUTO_NEXT_MILLISECONDS = 1500;
/** An alert stops all painting, so the last row needs this long before it. */
const PAINT_MILLISECONDS = 100;

export class Session {
  /** One of `dealing`, `typing`, `revealing` and `over`. */
  phase = "dealing";
  queued = [];

  constructor(setup) {
    this.setup = setup;
    this.settings = setup.settings;
    this.isWord = dictionaryOf(setup);
    this.dialogs = new Dialogs(this.settings);
    this.view = new View(setup, (key) => this.press(key));
    this.press = unreliable(
      (key) => this.take(key),
      this.settings,
      () => this.random(),
    );
  }

  async start() {
    const { saved, daily, played, typed } = this.settings;
    const earlier = saved || daily ? savedGame() : null;
    const resumes = earlier && (daily || !earlier.outcome);
    const deal = resumes ? earlier : await fetchDeal(false);
    this.view.mount();
    this.begin(deal, resumes ? earlier.guesses : played);
    for (const letter of typed) this.take(letter);
  }

  async next() {
    if (this.phase !== "over") return;
    this.phase = "dealing";
    await fetchDeal(true).then(
      (deal) => this.begin(deal, []),
      () => showError("The server has stopped."),
    );
  }

  begin(deal, guesses) {
    this.game = new Game(this.setup, deal);
    this.game.rejected = deal.rejected ?? [];
    this.random = stream(`${this.settings.seed} ${deal.number}`);
    this.dialogs.clear();
    this.view.clear();
    this.view.entry.reset(this.game.given);
    report("dealt", deal.number);
    for (const word of guesses) {
      if (this.game.outcome) break;
      this.game.play(word);
      this.reveal(0);
    }
    this.goOn();
  }

  /** A key that got past the faults. */
  take(key) {
    if (this.dialogs.open.length) return;
    if (this.phase === "revealing") this.takeDuringReveal(key);
    else if (this.phase === "over" && key === "Enter" && this.offersNext("enter")) this.next();
    else if (this.phase === "typing" && key === "Enter") this.submit();
    else if (this.phase === "typing") this.edit(key);
  }

  takeDuringReveal(key) {
    const { during_reveal } = this.settings;
    if (during_reveal === "queued") this.queued.push(key);
    if (during_reveal === "typed" && key !== "Enter" && !this.game.outcome) this.edit(key);
  }

  edit(key) {
    this.view.entry.edit(key);
    this.drawEntry();
  }

  get openBoards() {
    return [...this.game.marks.keys()].filter((board) => !this.game.isSolved(board));
  }

  drawEntry() {
    const { game, settings, view } = this;
    if (game.outcome || (!settings.echo && !game.given)) return;
    const { letters } = view.entry;
    const shown = settings.echo && letters.length ? letters : [game.given];
    for (const board of this.openBoards) view.boards.write(board, game.guesses.length, shown);
  }

  async submit() {
    const { game, settings, view } = this;
    const word = view.entry.letters.join("");
    const objection = game.objection(word, this.isWord);
    if (objection) return this.refuse(word, objection);
    game.play(word);
    report("guess", word, game);
    if (settings.saved || settings.daily) saveGame(game);
    if (game.outcome) countGame(game.outcome === "won");
    view.entry.reset(game.given);
    view.status.replaceChildren();
    this.phase = "revealing";
    if (!game.outcome || settings.ending !== "hidden") await this.reveal(settings.reveal);
    this.interruptByChance();
    this.goOn();
  }

  refuse(word, objection) {
    const { game, settings, view } = this;
    const isWhole = [...word].length === settings.length;
    if (isWhole) game.rejected.push(word);
    report(isWhole ? "refused" : "short", word, isWhole ? game : null);
    for (const board of this.openBoards) view.boards.shake(board, game.guesses.length);
    if (isWhole && settings.refused === "cleared") view.entry.reset(game.given);
    this.drawEntry();
    view.say(objection);
  }

  /** Show the marks of the last guess on each board that took it. */
  async reveal(milliseconds) {
    const { game, settings, view } = this;
    const [index, word] = [game.guesses.length - 1, game.guesses.at(-1)];
    const revealOn = async (rows, board) => {
      if (!rows[index]) return;
      const [row, shown] = [view.boards.row(board, index), shownMarks(game, board, index)];
      view.boards.write(board, index, [...word]);
      if (shown !== rows[index]) report("miscoloured", `${word}:${shown}`);
      await view.boards.reveal(row, shown, milliseconds);
      if (settings.miscolour_for) view.boards.repaint(row, rows[index], settings.miscolour_for);
      view.keyboard.colour(word, shown, board);
    };
    await Promise.all(game.marks.map(revealOn));
  }

  interruptByChance() {
    if (this.random() >= this.settings.dialog_rate) return;
    const kind = pick(["help", "cookie", "stats"], this.random);
    setTimeout(() => this.dialogs.open.length || this.dialogs.show(kind), this.random() * 500);
  }

  goOn() {
    this.phase = this.game.outcome ? "over" : "typing";
    this.view.boards.shift(this.game.guesses.length);
    this.drawEntry();
    if (this.game.outcome) this.end();
    for (const key of this.queued.splice(0)) this.take(key);
  }

  offersNext(way) {
    const { next, daily } = this.settings;
    return !daily && (next === way || (next === "any" && way !== "auto"));
  }

  async end() {
    const { game, settings, view } = this;
    const nextButton = () =>
      this.offersNext("button") && button("New game", "action", () => this.next());
    report(game.outcome, game.secrets.join(","));
    if (settings.messages === "alert" && settings.ending !== "hidden")
      await sleep(PAINT_MILLISECONDS);
    const secrets = capitals(game.secrets.join(", "));
    const verdict =
      game.outcome === "won" ? `Solved in ${game.guesses.length}` : `It was ${secrets}`;
    view.say(settings.daily ? `${verdict}. Come back tomorrow` : verdict, { lasts: true });
    if (this.game === game) view.status.append(nextButton() || "");
    await sleep(settings.ending_delay);
    if (this.game !== game) return;
    if (settings.ending === "dimmed") view.boards.dim();
    if (settings.ending === "covered") this.dialogs.show("stats", nextButton());
    if (this.offersNext("auto")) setTimeout(() => this.next(), AUTO_NEXT_MILLISECONDS);
  }
}
