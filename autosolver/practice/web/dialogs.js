// Dialogs that cover the game and hold its keys back until they are closed.

import { button, element, tileRow } from "./dom.js";
import { statistics } from "./memory.js";
import { report } from "./server.js";

const text = (words) => element("p", {}, words);
const figure = (value, label) => element("div", {}, element("b", {}, `${value}`), label);

const CONTENTS = {
  help: () => [
    element("h2", {}, "How to play"),
    text("Find the hidden word. After each guess, the tiles show how close you came."),
    element(
      "div",
      { className: "example" },
      tileRow("plant", "BYBBG"),
      tileRow("moist", "BBGBG"),
      tileRow("quilt", "GGGGG"),
    ),
    text("In the first row, T is in its place, L belongs elsewhere, and the rest are absent."),
  ],
  cookie: () => [
    element("h2", {}, "Cookies"),
    text("This page sets none. It asks all the same, because so many others do."),
  ],
  stats: () => {
    const { played, won, streak } = statistics();
    const figures = [figure(played, "Played"), figure(won, "Won"), figure(streak, "Streak")];
    return [
      element("h2", {}, "Statistics"),
      element("div", { className: "figures" }, ...figures),
      text("Games are counted in this browser only. A streak is the wins since your last loss."),
    ];
  },
};
const BUTTON_LABELS = { help: "Got it", cookie: "Reject all", stats: "Close" };

export function leavingLink(label, className = "") {
  return element("a", { href: "elsewhere.html", className, onclick: () => report("left") }, label);
}

export class Dialogs {
  /** The topmost is last. */
  open = [];

  constructor(settings) {
    this.settings = settings;
  }

  closesBy(way) {
    const { close } = this.settings;
    return close === "any" || close === way || (close === "trap" && way === "outside");
  }

  show(kind, ...extras) {
    report("dialog", kind);
    if (kind === "alert") return alert("Welcome to the practice game!");
    const backdrop = element("div", { className: "backdrop" });
    const close = (way) => this.close(backdrop, way);
    const link = this.settings.link && leavingLink("Read more");
    const parts = [
      this.closesBy("cross") && button("×", "cross", () => close("cross")),
      ...CONTENTS[kind](),
      ...extras,
      link,
      this.closesBy("button") && button(BUTTON_LABELS[kind], "action", () => close("button")),
    ];
    backdrop.append(element("section", { className: "dialog", role: "dialog" }, ...parts));
    backdrop.onclick = (event) => event.target === backdrop && close("outside");
    document.body.append(backdrop);
    this.open.push(backdrop);
    if (link) link.focus();
    else document.activeElement.blur();
  }

  escape() {
    const top = this.open.at(-1);
    if (this.settings.close === "trap") top.classList.add("trapped");
    else this.close(top, "escape");
  }

  close(backdrop, way) {
    if (!this.closesBy(way)) return;
    backdrop.remove();
    this.open = this.open.filter((other) => other !== backdrop);
    report("closed", way);
  }

  clear() {
    for (const backdrop of this.open.splice(0)) backdrop.remove();
  }
}
