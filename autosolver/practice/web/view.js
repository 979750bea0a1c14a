// The game's page: its parts, and the messages above the boards.

import { Boards } from "./boards.js";
import { leavingLink } from "./dialogs.js";
import { element } from "./dom.js";
import { entryFor } from "./entry.js";
import { Keyboard } from "./keyboard.js";

const TOAST_MILLISECONDS = 1200;

export class View {
  status = element("div", { className: "status", role: "status" });

  constructor(setup, press) {
    const { settings, alphabet, target } = setup;
    const verb = alphabet.length > 10 ? "equal" : "add up to";
    this.goal = target !== null && `each guess must ${verb} ${target}`;
    this.settings = settings;
    this.boards = new Boards(settings);
    this.keyboard = new Keyboard(alphabet, settings.boards, press);
    this.keyboard.root.hidden = settings.keyboard === "none";
    this.entry = entryFor(setup, () => press("Enter"));
    this.link = settings.link && leavingLink("More games", "action");
  }

  mount() {
    const { length, mode, daily } = this.settings;
    const facts = [`${length} letters`, mode !== "normal" && mode, daily ? "daily" : "unlimited"];
    const title = [
      element("h1", {}, "Practice"),
      element("span", {}, [...facts, this.goal].filter(Boolean).join(" · ")),
    ];
    const parts = [this.status, this.boards.root, this.entry.root, this.keyboard.root, this.link];
    document.body.replaceChildren(element("header", {}, ...title), ...parts.filter(Boolean));
    if (this.link) this.link.focus({ preventScroll: true });
  }

  clear() {
    for (const part of [this.boards, this.keyboard]) part.clear();
    this.status.replaceChildren();
  }

  /** Show a message in the site's own way. A toast that does not last goes by itself. */
  say(message, { lasts = false } = {}) {
    if (this.settings.messages === "alert") alert(message);
    if (this.settings.messages !== "toast") return;
    const toast = element("div", { className: "toast" }, message);
    this.status.replaceChildren(toast);
    if (!lasts) setTimeout(() => toast.remove(), TOAST_MILLISECONDS);
  }
}
