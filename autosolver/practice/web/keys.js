// Decides which key presses reach the game.

import { onTile } from "./letters.js";

function keyOf(event, alphabet) {
  if (event.ctrlKey || event.metaKey || event.altKey) return null;
  if (event.key === "Enter" || event.key === "Backspace") return event.key;
  const letter = onTile(event.key, alphabet);
  return alphabet.includes(letter) ? letter : null;
}

function isHeard(key, target, session) {
  const { input } = session.settings;
  const { box, letters } = session.view.entry;
  if (input === "mouse") return false;
  if (key === "Enter" && target.tagName === "A" && letters.length < session.settings.length)
    return false;
  if (input === "keys" || (key === "Enter" && session.phase === "over")) return true;
  return target === box && (key !== "Enter" || input === "box");
}

export function listenForKeys(session, alphabet) {
  addEventListener("keydown", (event) => {
    if (session.dialogs.open.length) {
      if (event.key === "Escape") session.dialogs.escape();
      return;
    }
    const key = keyOf(event, alphabet);
    if (!key || !isHeard(key, event.target, session)) return;
    event.preventDefault();
    session.press(key, event.timeStamp);
  });
  addEventListener("input", () => session.drawEntry()); // pasted or cut text
}
