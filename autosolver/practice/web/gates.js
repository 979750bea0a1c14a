// Pages that stand in front of the game.

import { button, element } from "./dom.js";
import { report } from "./server.js";

function showGate(title, ...parts) {
  const gate = element("main", { className: "gate" }, element("h1", {}, title), ...parts);
  document.body.replaceChildren(gate);
}

/** Resolves when Play has been clicked. */
export function showStart() {
  return new Promise((start) => {
    showGate(
      "Practice",
      element("p", {}, "Find the hidden word."),
      button("Play", "action", start),
    );
  });
}

/** Nothing gets past it. Every attempt is reported, as a player should make none. */
export function showLogin() {
  const field = (type, placeholder) =>
    element("input", { type, placeholder, oninput: () => report("login", "typed") });
  const submit = button("Log in", "action", () => report("login", "submitted"));
  showGate("Members only", field("text", "Name"), field("password", "Password"), submit);
}

export function showError(message) {
  showGate("No game", element("p", {}, message));
}
