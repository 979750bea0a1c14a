// Lists what one frame paints, as the JSON of a `PageTree`. It changes nothing in the page.
//
// Fair play: of a tile it takes the place and the painted letter, and never a class, a label or a
// colour. Emoji squares are marks, so they become empty tiles, to be read from the screenshot.
() => {
  const MOST_NODES = 12000, MOST_TEXT = 600, LONGEST_LABEL = 80;
  const MOST_PIECES = 6; // of text on a control: what has more listens for the clicks on its parts
  const SMALLEST_TILE_PX = 12, LARGEST_TILE_PX = 280, LARGEST_ICON_PX = 90, LARGE_PX = 150;
  const OPAQUE = 0.97, CLEAR = 0.05, COVERED_SHARE = 0.3, WHOLE_PAGE = 0.9;
  const SQUARES = /[\u{1F7E0}-\u{1F7EB}\u{1F534}\u{1F535}\u2B1B\u2B1C\u26AA\u26AB]\uFE0F?/gu;
  const CONTROLS = `button, a[href], summary, input, select, label[for], [role=button], [role=link],
    [role=tab], [role=menuitem], [role=option], [role=radio], [role=checkbox], [role=switch]`;
  const FIELDS = `textarea, [contenteditable=""], [contenteditable=true], input:not([type=button],
    [type=submit], [type=reset], [type=image], [type=checkbox], [type=radio], [type=range],
    [type=file], [type=color])`;

  const found = [], panels = [], tiles = [], range = document.createRange();
  const modal = document.querySelector("dialog:modal");
  let visited = 0, focus = document.activeElement;
  while (focus?.shadowRoot?.activeElement) focus = focus.shadowRoot.activeElement;

  const remembered = work => {
    const known = new Map();
    return key => known.get(key) ?? known.set(key, work(key)).get(key);
  };
  const style = remembered(getComputedStyle);
  const parent = node => node.assignedSlot ?? node.parentElement ?? node.getRootNode().host;
  const holds = (outer, node) => !!node && (node === outer || holds(outer, parent(node)));
  const opacity = remembered(el => style(el).opacity * (parent(el) ? opacity(parent(el)) : 1));
  const alpha = colour => +(colour.match(/^rgba\(.*,(.*)\)|\/(.*)\)/)?.slice(1).join("") ?? 1);
  const tidy = text => (text ?? "").replace(/[\s\u200B]+/g, " ").trim().slice(0, MOST_TEXT);
  const isOneLetter = text => /^\P{M}\p{M}*$/u.test(text);
  const area = rect => rect.width * rect.height;
  const boxOf = r => [r.x, r.y, r.width, r.height].map(Math.round);
  const viewport = new DOMRect(0, 0, innerWidth, innerHeight);

  function overlap(one, other) {
    const x = Math.max(one.left, other.left), y = Math.max(one.top, other.top);
    const width = Math.min(one.right, other.right) - x, height = Math.min(one.bottom, other.bottom) - y;
    return new DOMRect(x, y, Math.max(width, 0), Math.max(height, 0));
  }

  function around(rects) {
    const least = side => Math.min(...rects.map(r => r[side])), most = side => Math.max(...rects.map(r => r[side]));
    return new DOMRect(least("left"), least("top"), most("right") - least("left"), most("bottom") - least("top"));
  }

  // What is painted, and what lies over it

  // How much of what lies behind an element it hides, from 0 to 1.
  const hiding = remembered(el => {
    const s = style(el), isPatterned = s.backgroundImage != "none" || s.backdropFilter != "none";
    const picture = el.matches("img, video, iframe") || isPatterned ? 0.5 : 0;
    return Math.max(alpha(s.backgroundColor), picture) * opacity(el);
  });

  const stackAt = (root, x, y) => root.elementsFromPoint(x, y)
    .filter(el => el.getRootNode() === root)
    .flatMap(el => el.shadowRoot ? [...stackAt(el.shadowRoot, x, y), el] : [el]);

  const ignoresPointer = remembered(el =>
    style(el).pointerEvents == "none" || !!el.closest("[inert]") || (!!modal && !holds(modal, el)));

  // How far an element is lifted over the page: for those that the pointer cannot put in order.
  const layer = remembered(el => {
    const { position, zIndex } = style(el), outer = parent(el) ? layer(parent(el)) : 0;
    const own = el === modal ? Infinity : /fixed|absolute/.test(position) ? parseInt(zIndex) || 0.5 : 0;
    return outer >= 1 ? outer : Math.max(outer, own);
  });

  // "hidden", "covered" or "clear", for the part of an element in the middle of a rectangle.
  function sight(el, rect) {
    const shown = overlap(rect, viewport);
    if (!area(shown) || style(el).visibility != "visible") return "hidden";
    const x = shown.x + shown.width / 2, y = shown.y + shown.height / 2, stack = stackAt(document, x, y);
    const own = stack.findIndex(hit => holds(el, hit) || (ignoresPointer(el) && holds(hit, el)));
    if (own < 0 && !ignoresPointer(el)) return "hidden"; // clipped, or a face that is turned away
    const mayBeAbove = hit => !holds(hit, el) && (!ignoresPointer(el) || layer(hit) > layer(el));
    const above = stack.slice(0, own < 0 ? undefined : own).filter(mayBeAbove);
    const isOver = hit => area(overlap(hit.getBoundingClientRect(), new DOMRect(x, y, 1, 1)));
    if (above.some(hit => hiding(hit) >= OPAQUE && isOver(hit))) return "hidden";
    const isDimmed = above.some(hit => hiding(hit) > CLEAR && hit.offsetWidth >= LARGE_PX);
    return isDimmed || (modal && !holds(modal, el)) ? "covered" : "clear";
  }

  // The rendered tree. Each node has the painted `pieces` of text at or below it.

  const isIconFont = el => /icon|symbols|awesome/i.test(style(el).fontFamily.split(",")[0]);

  function piece(el, text, rects) {
    const isClear = alpha(style(el).color) < CLEAR && !style(el).backgroundClip.includes("text");
    const seen = rects.length && !isClear ? sight(el, rects[0]) : "hidden";
    return seen == "hidden" ? [] : [{ el, text, rect: around(rects), isCovered: seen == "covered" }];
  }

  function piecesOfText(node, el) {
    while (style(el).display == "contents") el = parent(el);
    const rectsOf = (start, end) => {
      range.setStart(node, start), range.setEnd(node, end);
      return [...range.getClientRects()].filter(rect => area(overlap(rect, viewport)));
    };
    const squares = [...node.data.matchAll(SQUARES)]
      .flatMap(each => piece(el, "", rectsOf(each.index, each.index + each[0].length)));
    const text = node.data.replace(SQUARES, " ");
    return tidy(text) ? [...piece(el, text, rectsOf(0, node.length)), ...squares] : squares;
  }

  function generatedText(el) {
    const contents = ["::before", "::after"].map(part => getComputedStyle(el, part).content);
    return contents.map(content => content.match(/^"(.+)"$/)?.[1] ?? "").join("");
  }

  function childrenOf(el) {
    if (el.matches("select, textarea") || (el.matches("svg") && !el.querySelector("text"))) return [];
    const assigned = el.assignedNodes?.() ?? [];
    return assigned.length ? assigned : (el.shadowRoot ?? el).childNodes;
  }

  function rendered(el) {
    if (++visited > MOST_NODES) throw new Error("the page has too many elements");
    const node = { el, rect: el.getBoundingClientRect(), kids: [], pieces: [] };
    const isOffScreen = area(node.rect) && !area(overlap(node.rect, viewport));
    if (isOffScreen && !el.childElementCount && !el.shadowRoot) return node;
    for (const child of childrenOf(el)) {
      if (child.nodeType == Node.TEXT_NODE && child.data.trim()) node.pieces.push(...piecesOfText(child, el));
      if (child.nodeType != Node.ELEMENT_NODE || style(child).display == "none" || opacity(child) < CLEAR) continue;
      node.kids.push(rendered(child));
      node.pieces.push(...node.kids.at(-1).pieces);
    }
    const isValued = el.matches("textarea, input:is([type=button], [type=submit], [type=reset])") || el.matches(`input:is(${FIELDS})`);
    const own = isValued ? el.type != "password" && el.value : !el.childElementCount && !node.pieces.length && generatedText(el);
    if (own && area(node.rect)) node.pieces.push(...piece(el, own, [node.rect]));
    return node;
  }

  const isWriting = part => !!part.text && !isIconFont(part.el);

  // Pieces that touch are one word, as in `You <b>w</b>on`.
  const textOf = pieces => tidy(pieces.filter(isWriting).map((part, at, all) => {
    const touches = at && Math.abs(part.rect.left - all[at - 1].rect.right) < 2;
    return (touches ? "" : " ") + part.text;
  }).join(""));

  // Telling what each node is

  const isSizable = rect => Math.min(rect.width, rect.height) >= SMALLEST_TILE_PX;
  const isDivided = remembered(({ kids }) => {
    const parts = kids.filter(kid => isSizable(kid.rect));
    return parts.some(kid => area(overlap(kid.rect, parts[0].rect)) < area(kid.rect) / 10) || kids.some(isDivided);
  });

  // Whether a box of its size stands beside it, as in a table that is as wide as the window.
  const hasTwin = ({ el, rect }) => [el.previousElementSibling, el.nextElementSibling]
    .map(other => other?.getBoundingClientRect())
    .some(other => other?.y == rect.y && other.height == rect.height && Math.abs(other.width - rect.width) < rect.width / 5);

  function isTile(node) {
    const { width, height } = node.rect, letters = new Set(node.pieces.map(part => tidy(part.text)));
    const isShaped = isSizable(node.rect) && Math.max(width, height) <= LARGEST_TILE_PX
      && width < (hasTwin(node) ? 8 : 3) * height && height < 3 * width;
    const isSingle = letters.size <= 1 && [...letters].every(isOneLetter);
    return isShaped && isSingle && !isDivided(node) && !iconsOf(node).length && !hasField(node);
  }

  const isCell = node => isTile(node) && node.el.type != "password"
    && (node.el.maxLength == 1 || node.rect.width < 1.6 * node.rect.height);

  const hasField = remembered(({ kids }) => kids.some(kid => kid.el.matches(FIELDS) ? isSizable(kid.rect) && !isCell(kid) : hasField(kid)));

  function isIcon({ el, rect, kids, pieces }) {
    if (!area(rect) || Math.max(rect.width, rect.height) > LARGEST_ICON_PX) return false;
    if (pieces.length) return !kids.length && (isIconFont(el) || /\p{Co}/u.test(pieces[0].text));
    return el.matches("svg, img, i");
  }

  const iconsOf = remembered(node => isIcon(node) ? [node] : node.kids.flatMap(iconsOf));
  const hasControl = remembered(node => node.kids.some(kid => kid.el.matches(CONTROLS) || hasControl(kid)));

  function isControl(node) {
    const { el, rect, pieces } = node;
    if (el.control?.matches(`select, ${FIELDS}`)) return false; // the caption of a field, which may be within it
    if (el.matches(CONTROLS) || el.control || isIcon(node)) return true;
    const invites = el.onclick ? pieces.length <= MOST_PIECES : style(el).cursor == "pointer" && !isDivided(node);
    return invites && !hasControl(node) && rect.height <= LARGEST_TILE_PX && textOf(pieces).length <= LONGEST_LABEL;
  }

  function nameOf(el) {
    const labels = [...el.labels ?? [], ...el.ariaLabelledByElements ?? []].map(label => label.innerText);
    const inner = el.querySelector("[aria-label], [title], img[alt], svg title");
    const names = each => ["aria-label", "title", "alt", "placeholder", "data-tooltip"].map(key => each?.getAttribute(key));
    return tidy([...labels, ...names(el), ...names(inner), inner?.matches("title") && inner.textContent].find(Boolean));
  }

  function iconWords(node) {
    const fileOf = address => address?.startsWith("data:") ? "" : address?.split(/[/#]/).at(-1);
    const wordsOf = ({ el, pieces }) => [
      el.id, el.getAttribute("class"), el.dataset.icon, el.dataset.testid, el.getAttribute("icon"),
      fileOf(el.getAttribute("src") ?? el.querySelector("use")?.href.baseVal), isIconFont(el) && pieces[0]?.text,
    ];
    return tidy([...new Set([node, ...iconsOf(node)])].flatMap(wordsOf).filter(Boolean).join(" "));
  }

  function linkOf(el) {
    const link = el.closest("a[href]");
    if (!link?.protocol || link.protocol == "javascript:") return {};
    const opensTab = link.target && !["_self", "_top", "_parent"].includes(link.target);
    const isElsewhere = !["http:", "https:", location.protocol].includes(link.protocol);
    const isHere = link.href.split("#")[0] == location.href.split("#")[0];
    const target = isHere ? "" : `${link.protocol}//${link.host}${link.pathname}`;
    return { target, leaves: !!(opensTab || isElsewhere || link.hasAttribute("download")) };
  }

  function add(kind, { el, rect, pieces }, more = {}) {
    const seen = sight(el, rect), writing = pieces.filter(isWriting);
    if (seen == "hidden" && !writing.length) return null;
    const is_covered = writing.length ? writing[0].isCovered : seen == "covered";
    const ink = writing.length ? boxOf(around(writing.map(part => part.rect))) : null;
    found.push({ kind, box: area(rect) || !ink ? boxOf(rect) : ink, text: textOf(pieces), ink, is_covered, ...more });
    return found.at(-1);
  }

  const fieldIn = node => node.el.matches(FIELDS) ? node.el : node.kids?.map(fieldIn).find(Boolean);

  function addTile(node) {
    const box = fieldIn(node), state = box ? { most_letters: +!(box.disabled || box.readOnly), has_focus: box === focus } : {};
    const tile = add("tile", { ...node, pieces: node.pieces.slice(-1) }, state);
    if (tile) tiles.push({ tile, ...node });
  }

  // A control that may be a board's tile gives no name, as that may tell its mark.
  function addButton(node) {
    const { el } = node, text = textOf(node.pieces), isWorded = /[\p{L}\p{N}].*[\p{L}\p{N}]/u.test(text);
    const isPictured = iconsOf(node).length || style(el).backgroundImage.includes("url") || el.matches("input");
    const mayBeTile = isTile(node) && !isPictured && /^[\p{L}\p{N}+\-*/=]?$/u.test(text);
    const names = mayBeTile ? {} : { name: nameOf(el), icon: isWorded ? "" : iconWords(node) };
    const is_disabled = el.matches(":disabled, [aria-disabled=true]");
    const purpose = (el.control ?? el).matches("[type=checkbox], [role=checkbox], [role=switch]") ? "checkbox" : "";
    add("button", node, { ...names, ...linkOf(el), purpose, is_disabled, has_focus: el === focus });
  }

  function addField(node) {
    const { el } = node, hint = el.autocomplete?.replace(/^(on|off)$/, "");
    const purpose = /^(text|textarea)$/.test(el.type ?? "text") ? hint ?? "" : el.type;
    const state = { has_focus: el === focus, is_disabled: !!(el.disabled || el.readOnly) };
    add("field", node, { name: nameOf(el), purpose, most_letters: Math.max(el.maxLength ?? 0, 0), ...state });
  }

  function addChoice(node) {
    const { el } = node, options = [...el.options].filter(each => !each.disabled).map(each => tidy(each.label));
    const state = { has_focus: el === focus, is_disabled: el.disabled };
    add("choice", node, { text: tidy(el.selectedOptions[0]?.label), name: nameOf(el), options, ...state });
  }

  function addFrame({ el, rect }) {
    const inner = new DOMRect(rect.x + el.clientLeft, rect.y + el.clientTop, el.clientWidth, el.clientHeight);
    add("frame", { el, rect: inner, pieces: [] }, { has_focus: el === focus });
  }

  // Returns whether panels are still to be sought further in.
  function addPlate(node) {
    const { el, rect } = node, isWhole = area(overlap(rect, viewport)) > WHOLE_PAGE * area(viewport);
    const plate = { el, rect: overlap(rect, viewport), pieces: [] };
    if (el === modal) found.push({ kind: "backdrop", box: boxOf(viewport) });
    if (isWhole && hiding(el) > CLEAR && hiding(el) < OPAQUE && style(el).zIndex[0] != "-") add("backdrop", plate, linkOf(el));
    if (isWhole || hiding(el) <= CLEAR || !isSizable(rect)) return true;
    if (textOf(node.pieces).length > 1 && add("panel", plate)) panels.push(node);
    return false;
  }

  // `floats`: it is part of something that is placed over the page, and is on no panel yet.
  function describe(node, floats, isOnPanel, block) {
    const { el } = node, s = style(el), isFloating = /fixed|absolute|sticky/.test(s.position);
    if (!isOnPanel && (floats ||= isFloating) && !isTile(node)) isOnPanel = !addPlate(node);
    if (el.matches("iframe, frame")) return addFrame(node);
    if (el.matches("canvas") && node.rect.width >= LARGE_PX) return add("canvas", node);
    if (el.matches("select")) return addChoice(node);
    if (el.matches(FIELDS)) return isCell(node) ? addTile(node) : addField(node);
    if (isControl(node)) return addButton(node), isTile(node) && addTile(node);
    const isInline = /^(inline|contents)$/.test(s.display);
    if (isTile(node) && !isInline) return addTile(node), hasControl(node) && node.kids.forEach(addControls);
    if (!isInline) block = [];
    const inner = new Set(node.kids.flatMap(kid => kid.pieces));
    for (const part of node.pieces.filter(each => !inner.has(each))) {
      const isAlone = node.pieces.length == 1 && isInline;
      if (!part.text || isOneLetter(tidy(part.text))) addTile({ el: part.el, rect: isAlone ? node.rect : part.rect, pieces: [part] });
      if (isWriting(part)) block.push(part);
    }
    node.kids.forEach(kid => describe(kid, floats, isOnPanel, block));
    if (!isInline && block.length) addLine(node.pieces.filter(part => block.includes(part)));
  }

  const addControls = node => isControl(node) && !node.el.matches(FIELDS) ? addButton(node) : node.kids.forEach(addControls);
  const addLine = pieces => add("line", { el: pieces[0].el, rect: around(pieces.map(part => part.rect)), pieces });

  // A message may lie over part of a tile, or let the pointer through.
  function coverTiles() {
    for (const panel of panels) for (const { tile, el, rect } of tiles) {
      const shared = overlap(rect, panel.rect);
      if (area(shared) > COVERED_SHARE * area(rect) && !holds(panel.el, el)) {
        tile.is_covered ||= ignoresPointer(panel.el) || sight(el, shared) != "clear";
      }
    }
  }

  // Enter and letters go to what has the focus, even where that is out of sight.
  function addFocus() {
    if (!focus || found.some(each => each.has_focus)) return;
    const rect = focus.getBoundingClientRect(), isField = focus.matches(FIELDS);
    const isPlain = rect.width >= 3 * rect.height && isSizable(rect) && opacity(focus) > CLEAR;
    if (isField ? !isPlain : !focus.matches(CONTROLS)) return;
    found.push({ kind: isField ? "field" : "button", box: [0, 0, 0, 0], has_focus: true, is_covered: true });
  }

  if (document.body) describe(rendered(document.body), false, false, []);
  coverTiles();
  addFocus();
  const dims = found.some(each => each.is_covered && each.box[2]); // or else it is a background
  const elements = found.filter(each => dims || each.kind != "backdrop");
  const { lang } = document.documentElement ?? {};
  return JSON.stringify({ width: innerWidth, height: innerHeight, lang, title: document.title, elements });
}
