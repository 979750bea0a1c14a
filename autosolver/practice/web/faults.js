// Faults on demand: keys that are lost or late, and tiles of the wrong colour.

import { pick, stream } from "./chance.js";
import { isWin } from "./scoring.js";
import { report } from "./server.js";

/** Wraps a key handler so that it misses keys and lags as the settings say. */
export function unreliable(handle, { key_gap, drop, lag }, random) {
  let lastTaken = -Infinity;
  return (key, time = performance.now()) => {
    if ((key_gap && time - lastTaken < key_gap) || random() < drop) return report("dropped", key);
    lastTaken = time;
    if (lag) setTimeout(handle, lag, key);
    else handle(key);
  };
}

/** The marks to show. At most one tile a game is wrong, in rows 1 to 3, and it fakes no win. */
export function shownMarks(game, board, row) {
  const marks = game.marks[board][row];
  const random = stream(`miscolour ${game.settings.seed} ${game.number}`);
  const isChosen = random() < game.settings.miscolour && pick([0, 1, 2], random) === row;
  if (!isChosen || board > 0 || isWin(marks)) return marks;
  const column = Math.floor(random() * marks.length);
  const changed = [..."GYB"].map((mark) => marks.slice(0, column) + mark + marks.slice(column + 1));
  return pick(
    changed.filter((other) => other !== marks && !isWin(other)),
    random,
  );
}
