// Small helpers for building the page. Text is only ever added as text.

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

/** A button for the mouse only. It never takes the focus, so Enter stays with the game. */
export function button(label, className, onclick) {
  const onmousedown = (event) => event.preventDefault();
  return element(
    "button",
    { type: "button", tabIndex: -1, className, onclick, onmousedown },
    label,
  );
}

export function tileRow(letters, marks = "") {
  const tiles = [...letters].map((letter) => element("div", { className: "tile" }, letter));
  [...marks].forEach((mark, column) => (tiles[column].dataset.mark = mark));
  return element("div", { className: "row" }, ...tiles);
}

export async function sleep(milliseconds) {
  if (milliseconds > 0) await new Promise((wake) => setTimeout(wake, milliseconds));
}
