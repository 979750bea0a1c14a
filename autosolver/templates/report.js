"use strict";
// Whatever comes from a site, a label or a file's name is put on the page as text, never as markup.

const POLL_MS = 500, MARGIN_PX = 40, FIRST_FAILURES = 30;
const MARKS = { G: "correct", Y: "present", B: "absent" };
const LEGEND = {
  ...MARKS, typed: "typed", tile: "tile", line: "text", button: "button", field: "text box", choice: "drop-down list",
  panel: "dialog or message", canvas: "canvas", frame: "embedded page", click: "clicked", mismatch: "not as labelled",
};
const $ = id => document.getElementById(id);
const live = document.body.dataset.live;
let summary = JSON.parse($("data").textContent);
let open = { entry: null, moments: [], at: 0 };
let hasEnded = !live, mostFailures = FIRST_FAILURES;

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

function adviceOf({ advice }) {
  const [text, command] = advice.split(/(?=autosolver )(.*)/s);
  return advice ? tag("p", { class: "advice" }, text, command ? tag("code", {}, command) : []) : [];
}

// Shows some items in an element. The nodes of those that were there stay, and with them any selection or click.
function update(parent, items, nodeOf) {
  const old = new Map([...parent.children].map(node => [node.key, node]));
  const nodes = items.map(item => {
    const key = JSON.stringify(item);
    return old.get(key) ?? Object.assign(nodeOf(item), { key });
  });
  const kept = new Set(nodes);
  for (const node of old.values()) if (!kept.has(node)) node.remove();
  nodes.forEach((node, at) => parent.children[at] == node || parent.insertBefore(node, parent.children[at] ?? null));
}

function setText(element, text) {
  if (element.textContent != text) element.textContent = text;
}

// The summary

const rank = entry => (entry.status == "playing" ? 0 : entry.is_failure ? 1 : 2);
const entries = () => summary.entries.toSorted((a, b) => rank(a) - rank(b));

function lineOf(entry) {
  return tag("li", {}, tag("a", { href: `#${entry.id}` }, statusOf(entry),
    tag("div", {}, tag("b", {}, entry.name), " ", entry.words.join(" "),
      tag("small", {}, [entry.site, entry.detail].filter(Boolean).join(" · ")), adviceOf(entry)),
    boardsOf(rowsOf(entry))));
}

function showSummary() {
  const wanted = $("filter").value.trim().toLowerCase(), hasSites = new Set(summary.entries.map(e => e.site)).size > 1;
  const matches = e => [e.site, e.name, e.status, e.detail, ...e.words].join(" ").toLowerCase().includes(wanted);
  const found = entries().filter(matches).map(({ moments, ...entry }) => ({ ...entry, site: hasSites ? entry.site : "" }));
  const [playing, failures, others] = [0, 1, 2].map(each => found.filter(entry => rank(entry) == each));
  update($("playing"), playing, lineOf);
  update($("failures"), failures.slice(0, mostFailures), lineOf);
  update($("others"), others, lineOf);
  update($("totals"), summary.totals, ([heading, line]) => tag("div", {}, tag("dt", {}, heading), tag("dd", {}, line)));
  const count = failures.length.toLocaleString("en"), nothing = hasEnded ? "No game has been played." : "No game has begun yet.";
  setText($("failed"), `Failures: ${count}`);
  setText($("more"), `Show all ${count}`);
  setText($("notice"), summary.notice);
  setText($("empty"), found.length ? "" : summary.entries.length ? `Nothing matches “${wanted}”.` : nothing);
  $("more").hidden = failures.length <= mostFailures;
  $("failures").parentElement.hidden = !failures.length;
  $("totals").parentElement.hidden = !summary.totals.length;
}

// One game

const fetched = new Map();
const ask = async name => (await fetch(live + name, { cache: "no-store" })).json();

async function momentsOf({ id, status, moments: count }) {
  if (!live) return JSON.parse($(`data-${id}`).textContent);
  if (status == "playing") return ask(id).catch(() => []);
  if (count && !fetched.has(id)) await ask(id).then(moments => fetched.set(id, moments), () => {});
  return fetched.get(id) ?? [];
}

// Shows what the address names. A game that is open is drawn again only if it has changed.
async function route() {
  const hash = location.hash, [id, at] = hash.slice(1).split("/");
  const entry = summary.entries.find(each => String(each.id) == id);
  if (entry && (open.entry?.id != entry.id || open.entry.status != entry.status || open.moments.length < entry.moments)) {
    const moments = await momentsOf(entry);
    if (hash != location.hash) return;
    open = { entry, moments };
    showGame();
  }
  $("summary").hidden = Boolean(entry);
  $("game").hidden = !entry;
  if (!entry) {
    open.entry = null;
    return showSummary();
  }
  const last = open.moments.length - 1, usual = entry.is_failure || live ? last : 0;
  const wanted = Math.min(Math.max(at ? Number(at) || 0 : usual, 0), last);
  if (wanted === open.at) return;
  open.at = wanted;
  showMoment();
}

function showGame() {
  const { entry, moments } = open;
  $("heading").replaceChildren(tag("div", {},
    tag("h1", {}, statusOf(entry), ` ${entry.name} · ${entry.site}`), tag("small", {}, entry.detail), adviceOf(entry)));
  const links = moments.map(({ title, is_verdict, at_s }, index) => [`#${entry.id}/${index}`, title, is_verdict, at_s]);
  update($("moments"), links, ([href, title, verdict, at]) => tag("li", {},
    tag("a", { href, class: verdict ? "verdict" : "" }, title, tag("small", {}, at == null ? "" : `${at.toFixed(2)} s`))));
  $("scrubber").max = moments.length - 1;
  $("frame").parentElement.hidden = $("moments").hidden = !moments.length;
}

function showMoment() {
  const { entry, moments, at } = open, moment = moments[at];
  if (!moment) return $("details").replaceChildren(boardsOf(rowsOf(entry)), tag("p", {}, `This page has no frames of it. ${entry.elsewhere}`));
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
    (each.element ??= shape("image", { ...rectangle(each.place), href: each.image })));
  const outlines = $("seen").checked ? moment.outlines : [], kinds = new Set(outlines.map(([, kind]) => kind));
  $("frame").setAttribute("viewBox", viewOf(moment).join(" "));
  $("frame").replaceChildren(...images, ...outlines.flatMap(outlineOf));
  update($("legend"), Object.keys(LEGEND).filter(kind => kinds.has(kind)), kind => tag("li", { class: kind }, LEGEND[kind]));
}

function outlineOf([box, kind, label]) {
  const [x, y, width, height] = box, spread = Math.max(12 - Math.min(width, height), 0) / 2;
  const place = rectangle([x - spread, y - spread, width + 2 * spread, height + 2 * spread]);
  const frame = shape("rect", { class: kind, ...place }, shape("title", {}, LEGEND[kind], label && `: ${label}`));
  const size = Math.min(width, height) / 4;
  return kind in MARKS ? [frame, shape("text", { x: x + 3, y: y + size + 1, "font-size": size }, kind)] : [frame];
}

// The part of the screen that the game is in, so that it can be made out on a phone. With no board, all of it.
function viewOf({ size, outlines }) {
  const hasBoard = each => each.some(([, kind]) => kind in MARKS || kind == "typed");
  if ($("whole").checked || !hasBoard(outlines)) return [0, 0, ...size];
  const alike = open.moments.filter(each => String(each.size) == String(size) && hasBoard(each.outlines));
  const isOfGame = ([, kind]) => !["line", "button", "canvas", "frame"].includes(kind);
  const boxes = alike.flatMap(each => each.outlines.filter(isOfGame).map(([box]) => box));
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
$("more").onclick = () => {
  mostFailures = Infinity;
  showSummary();
};

// A live page

async function showLive(latest, state) {
  summary = latest;
  setText($("state"), state);
  setText($("screen").lastChild, summary.doing);
  $("screen").hidden = !summary.screen;
  if (summary.screen && $("screen").firstChild.src != summary.screen) $("screen").firstChild.src = summary.screen;
  await route();
}

async function poll() {
  const latest = !document.hidden && await ask("summary").catch(() => null);
  if (hasEnded) return;
  if (latest) await showLive(latest, "● playing");
  setTimeout(poll, POLL_MS);
}

// This needs no timer, so it works in a tab in the background. The server waits for `bye`.
async function awaitEnd() {
  let last = null;
  while (last === null) last = await ask("end").catch(() => false);
  hasEnded = true;
  if (!last) {
    const notice = "This list may lack the last games. `autosolver history` has them.";
    const known = summary.entries.map(entry => (rank(entry) ? entry : { ...entry, status: "unknown", is_failure: true }));
    return showLive({ ...summary, entries: known, doing: notice, notice }, "The run has stopped answering");
  }
  await showLive(last, "The run has ended");
  for (const entry of entries()) await momentsOf(entry);
  await ask("bye").catch(() => {});
}

route();
if (live) [awaitEnd, poll].forEach(begin => begin());
