"use strict";
// Whatever comes from a site, a label or a file's name is put on the page as text, never as markup.

const POLL_MS = 500, MARGIN_PX = 40;
const $ = id => document.getElementById(id);
const live = document.body.dataset.live;
let summary = JSON.parse($("data").textContent);
let open = { entry: null, moments: [], at: 0 };

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat());
  return element;
}
const tag = (name, attributes, ...children) => fill(document.createElement(name), attributes, children);
const shape = (name, attributes, ...children) =>
  fill(document.createElementNS($("frame").namespaceURI, name), attributes, children);
const rectangle = ([x, y, width, height]) => ({ x, y, width, height });

function boardsOf(boards) {
  const row = ([word, marks]) => tag("div", { class: "row", title: marks },
    [...marks].map((mark, at) => tag("b", { class: mark }, [...word][at] ?? "")));
  return tag("div", { class: "boards" }, boards.map(rows => tag("div", {}, rows.map(row))));
}
const rowsOf = entry => entry.marks.map(rows => rows.map((marks, at) => [entry.words[at] ?? "", marks]));
const statusOf = entry =>
  tag("span", { class: `status ${entry.is_failure ? "failure" : entry.status}` }, entry.status);

// The summary

function entries() {
  const rank = entry => (entry.status == "playing" ? 0 : entry.is_failure ? 1 : 2);
  return summary.entries.map((entry, id) => ({ id, ...entry })).sort((a, b) => rank(a) - rank(b));
}

let listed = "";
function showSummary() {
  const wanted = $("filter").value.toLowerCase(), text = JSON.stringify([summary, wanted]);
  if (text == listed) return;
  listed = text;
  $("sites").replaceChildren(...summary.sites.flatMap(([site, line]) => [tag("dt", {}, site), tag("dd", {}, line)]));
  const matches = e => [e.site, e.name, e.status, e.detail, ...e.words].join(" ").toLowerCase().includes(wanted);
  $("entries").replaceChildren(...entries().filter(matches).map(entry => tag("li", {},
    tag("a", { href: `#${entry.id}` }, statusOf(entry),
      tag("div", {}, tag("b", {}, entry.name), " ", entry.words.join(" "),
        tag("small", {}, summary.sites.length > 1 ? `${entry.site} · ` : "", entry.detail)),
      boardsOf(rowsOf(entry))))));
}

// One game

async function momentsOf(entry) {
  if (!live) return JSON.parse($(`data-${entry.id}`).textContent);
  const reply = await fetch(live + entry.id).catch(() => null);
  return reply?.ok ? reply.json() : [];
}

async function route() {
  const [id, at] = location.hash.slice(1).split("/");
  const entry = entries().find(each => String(each.id) == id);
  $("summary").hidden = Boolean(entry);
  $("game").hidden = !entry;
  if (!entry) {
    open.entry = null;
    return showSummary();
  }
  if (open.entry?.id != entry.id || open.entry.moments != entry.moments) {
    open = { entry, moments: await momentsOf(entry) };
    showGame();
  }
  const last = open.moments.length - 1, usual = entry.is_failure || live ? last : 0;
  open.at = Math.min(Math.max(at ? Number(at) || 0 : usual, 0), last);
  showMoment();
}

function showGame() {
  const { entry, moments } = open;
  $("heading").replaceChildren(tag("h1", {}, statusOf(entry), ` ${entry.name} · ${entry.site}`), tag("small", {}, entry.detail));
  $("moments").replaceChildren(...moments.map((moment, at) => tag("li", {},
    tag("a", { href: `#${entry.id}/${at}`, class: moment.verdict ? "verdict" : "" },
      moment.title, tag("small", {}, moment.at == null ? "" : `${moment.at.toFixed(2)} s`)))));
  $("scrubber").max = moments.length - 1;
  $("frame").parentElement.hidden = !moments.length;
}

function showMoment() {
  const { entry, moments, at } = open, moment = moments[at];
  if (!moment) return $("details").replaceChildren(boardsOf(rowsOf(entry)), tag("p", {}, "No frames were kept of this one."));
  $("moments").querySelectorAll("a").forEach((link, index) => {
    link.toggleAttribute("aria-current", index == at);
    if (index == at) $("moments").scrollTop = link.offsetTop - $("moments").clientHeight / 2;
  });
  $("scrubber").value = at;
  $("back").disabled = at == 0;
  $("next").disabled = at == moments.length - 1;
  drawFrame();
  $("details").replaceChildren(...detailsOf(moment));
}

function drawFrame() {
  const { moments, at } = open, moment = moments[at];
  const isWhole = each => each.place && String(each.place.slice(2)) == String(each.size);
  const shown = moments.slice(0, at + 1);
  const images = shown.slice(shown.findLastIndex(isWhole)).filter(each => each.image).map(each =>
    (each.element ??= shape("image", { ...rectangle(each.place), href: `data:image/jpeg;base64,${each.image}` })));
  const outlines = $("seen").checked ? moment.outlines.flatMap(outlineOf) : [];
  $("frame").setAttribute("viewBox", viewOf(moment).join(" "));
  $("frame").replaceChildren(...images, ...outlines);
}

function outlineOf([box, kind]) {
  const [x, y, width, height] = box, spread = Math.max(12 - Math.min(width, height), 0);
  const frame = shape("rect", { class: kind, ...rectangle([x - spread, y - spread, width + 2 * spread, height + 2 * spread]) });
  const size = Math.min(width, height) / 4;
  return kind.length > 1 ? [frame] : [frame, shape("text", { x: x + 3, y: y + size + 1, "font-size": size }, kind)];
}

// The part of the screen where anything was seen or changed, so that it can be made out on a phone.
function viewOf({ size }) {
  const alike = open.moments.filter(each => String(each.size) == String(size));
  const changes = alike.map(each => each.place).filter(place => place && place[2] < size[0] - MARGIN_PX);
  const outlines = alike.flatMap(each => each.outlines.map(([box]) => box)), boxes = [...changes, ...outlines];
  if ($("whole").checked || !outlines.length) return [0, 0, ...size];
  const [left, top] = [0, 1].map(i => Math.max(boxes.reduce((least, box) => Math.min(least, box[i]), size[i]) - MARGIN_PX, 0));
  const [right, bottom] = [0, 1].map(i => Math.min(boxes.reduce((most, box) => Math.max(most, box[i] + box[i + 2]), 0) + MARGIN_PX, size[i]));
  return [left, top, right - left, bottom - top];
}

function detailsOf({ title, reason, boards = [], facts = [], notes = [], candidates = [], rivals }) {
  const part = (heading, items, content) => (items.length ? [tag("h3", {}, heading), content] : []);
  const list = items => tag("ul", {}, items.map(item => tag("li", {}, item)));
  const left = candidates.map(([count, words]) => `${count.toLocaleString("en")}: ${words.join(", ")}${count > words.length ? ", …" : ""}`);
  const cells = (name, texts) => tag("tr", {}, texts.map(text => tag(name, {}, text)));
  const table = tag("table", {}, cells("th", ["Guess", "Guesses to go", "Wins now"]),
    rivals.map(([word, guesses, chance]) => cells("td", [word, guesses.toFixed(2), `${(100 * chance).toFixed(1)}%`])));
  return [
    tag("h2", {}, title), tag("p", {}, reason),
    ...part("Rival guesses", rivals, table), ...part("Rows", boards.flat(), boardsOf(boards)),
    ...part("Constraints", facts, list(facts)), ...part("Concluded", notes, list(notes)),
    ...part("Candidates left", left, list(left)),
  ];
}

// Keys and clicks

function stepTo(at) {
  open.at = Math.min(Math.max(at, 0), open.moments.length - 1);
  history.replaceState(null, "", `#${open.entry.id}/${open.at}`);
  showMoment();
}

function openNeighbour(way) {
  const all = entries(), other = all[all.findIndex(entry => entry.id == open.entry.id) + way];
  if (other) location.hash = other.id;
}

const KEYS = {
  ArrowLeft: () => stepTo(open.at - 1), ArrowRight: () => stepTo(open.at + 1),
  ArrowUp: () => stepTo(open.at - 1), ArrowDown: () => stepTo(open.at + 1),
  Home: () => stepTo(0), End: () => stepTo(Infinity),
  "[": () => openNeighbour(-1), "]": () => openNeighbour(1), Escape: () => (location.hash = ""),
};
addEventListener("keydown", event => {
  if (!open.entry || !KEYS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  KEYS[event.key]();
});
addEventListener("hashchange", route);
$("back").onclick = KEYS.ArrowLeft;
$("next").onclick = KEYS.ArrowRight;
$("scrubber").oninput = event => stepTo(Number(event.target.value));
$("seen").onchange = $("whole").onchange = drawFrame;
$("filter").oninput = showSummary;

async function poll() {
  try {
    if (!document.hidden) {
      summary = await (await fetch(`${live}summary`)).json();
      $("state").textContent = "● playing";
      $("screen").lastChild.textContent = summary.doing;
      if (!open.entry) $("screen").firstChild.src = `${live}screen.jpg?${Date.now()}`;
      await route();
    }
    setTimeout(poll, POLL_MS);
  } catch {
    $("state").textContent = "The run has ended";
  }
}

live ? poll() : route();
