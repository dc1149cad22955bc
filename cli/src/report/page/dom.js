// Elements, numbers and controls. Text reaches the page only as text nodes and attribute values.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {(Child | Child[])[]} children
 * @returns {E}
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, String(value));
  }
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Attributes} attributes @param {...(Child | Child[])} children
 */
function el(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {...(Child | Child[])} children */
function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} classes @param {...(Child | Child[])} children */
const div = (classes, ...children) => el("div", { class: classes }, ...children);

/** @param {Element} element @param {...(Child | Child[])} children */
function show(element, ...children) {
  element.replaceChildren();
  fill(element, {}, children);
}

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const THREE_DIGITS = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number | null} value */
const number = (value) => (value === null ? "–" : (Math.abs(value) >= 1000 ? WHOLE : THREE_DIGITS).format(value));
/** A chance that is not certain never reads as 100%. @param {number} share */
const percent = (share) => (share < 1 - 1e-12 && share >= 0.9995 ? ">99.9%" : `${number(share * 100)}%`);
/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
/** @param {number} index */
const colour = (index) => `--colour: var(--s${index % 8})`;
/** @param {number} index */
const swatch = (index) => el("i", { class: "swatch", style: colour(index) });
/** @param {string} text @param {string} [detail] */
const named = (text, detail) => [el("span", { class: "name", title: text }, text), detail && el("small", {}, detail)];
/** What stands between backticks is shown as code. @param {string | null} text */
const note = (text) =>
  text && el("p", { class: "note" }, text.split("`").map((part, at) => (at % 2 ? el("code", {}, part) : part)));
/** @param {number[]} values */
const greatest = (values) => values.reduce((a, b) => Math.max(a, b), -Infinity);
/** @param {number[]} values */
const least = (values) => values.reduce((a, b) => Math.min(a, b), Infinity);

/** Whether each word of the query is in one of the texts. @param {string} query @param {...string} texts */
function matches(query, ...texts) {
  const all = texts.join("\n").toLowerCase();
  return query.toLowerCase().split(/\s+/).every((word) => all.includes(word));
}

/** @param {string} label @param {() => void} changed */
function search(label, changed) {
  return el("input", { type: "search", placeholder: label, "aria-label": label, input: changed });
}

/**
 * One of several: buttons for a few, a menu for many, and nothing where there is no choice.
 * @param {string} label @param {string[]} options @param {() => void} changed @param {number} index
 */
function choice(label, options, changed, index = 0) {
  const state = { index, element: /** @type {Child} */ (null) };
  if (options.length > 5 || options.join("").length > 40) {
    const pick = () => ((state.index = menu.selectedIndex), changed());
    const items = options.map((option, at) => el("option", { selected: at === index }, option));
    const menu = el("select", { change: pick }, items);
    state.element = options.length > 1 && el("label", {}, el("span", {}, label), menu);
  } else if (options.length > 1) {
    /** @param {number} at */
    const pick = (at) => {
      state.index = at;
      buttons.forEach((button, other) => (button.ariaPressed = String(other === at)));
      changed();
    };
    const buttons = options.map((option, at) =>
      el("button", { "aria-pressed": String(at === index), click: () => pick(at) }, option),
    );
    const group = el("div", { class: "segments", role: "group", "aria-label": label }, buttons);
    state.element = div("labelled", el("span", {}, label), group);
  }
  return state;
}

/** Shows a long list a page at a time, which keeps the page quick whatever the size of the game. */
class Pager {
  /** @param {number} size @param {string} things @param {() => void} turned */
  constructor(size, things, turned) {
    this.size = size;
    this.start = 0;
    this.total = 0;
    this.things = things;
    this.place = el("span");
    /** @param {string} sign @param {string} word @param {number} step */
    const button = (sign, word, step) =>
      el("button", { "aria-label": `${word} ${things}`, click: () => ((this.start += step), turned()) }, sign);
    this.back = button("‹", "Previous", -size);
    this.on = button("›", "Next", size);
    this.element = div("pager", this.place, this.back, this.on);
  }

  /** @template T @param {T[]} items */
  page(items) {
    if (items.length !== this.total) this.start = 0;
    this.total = items.length;
    const end = Math.min(this.start + this.size, this.total);
    this.place.textContent = `${number(this.start + 1)}–${number(end)} of ${number(this.total)} ${this.things}`;
    this.back.disabled = this.start === 0;
    this.on.disabled = end === this.total;
    this.element.hidden = this.total <= this.size;
    return items.slice(this.start, end);
  }
}

/**
 * @template T
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: T) => Child | Child[]} cell
 * @property {(row: T) => number | string} [key] What it sorts by.
 * @property {string} [classes]
 */

/**
 * A table that sorts and pages.
 * @template T
 * @param {string} things @param {number} size @param {Column<T>[]} columns @param {() => T[]} rows
 */
function listing(things, size, columns, rows) {
  let [sorted, direction] = [-1, 1];
  const [body, pager] = [el("tbody"), new Pager(size, things, draw)];
  const heads = columns.map(({ title, key, classes }, at) => {
    const click = () => {
      [sorted, direction, pager.start] = [at, sorted === at ? -direction : classes?.includes("text") ? 1 : -1, 0];
      draw();
    };
    return el("th", { class: classes, scope: "col" }, key ? el("button", { click }, named(title)) : title);
  });
  function draw() {
    const key = columns[sorted]?.key;
    const all = key ? rows().toSorted((a, b) => direction * (key(a) < key(b) ? -1 : Number(key(a) > key(b)))) : rows();
    heads.forEach((head, at) => (head.ariaSort = at !== sorted ? null : direction > 0 ? "ascending" : "descending"));
    /** @param {T} row */
    const line = (row) => el("tr", {}, columns.map(({ cell, classes }) => el("td", { class: classes }, cell(row))));
    const nothing = el("tr", {}, el("td", { class: "empty", colspan: columns.length }, "Nothing matches."));
    show(body, pager.page(all).map(line), all.length === 0 && nothing);
  }
  const table = el("table", { class: "list" }, el("thead", {}, el("tr", {}, heads)), body);
  return { draw, element: div("stack", div("scroll", table), pager.element) };
}

/**
 * The rows that are ticked to be charted. Each keeps its colour while others come and go.
 * @template {{ name: string }} T
 */
class Ticked {
  /** @param {T[]} first @param {() => void} changed */
  constructor(first, changed) {
    /** @type {(T | undefined)[]} */
    this.slots = Array.from({ length: 8 }, (_, at) => first[at]);
    this.oldest = 0;
    this.changed = changed;
  }

  get all() {
    return this.slots.flatMap((row, colour) => (row ? [{ row, colour }] : []));
  }

  /** @param {T} row @param {string} [detail] */
  box(row, detail) {
    const at = this.slots.indexOf(row);
    const change = () => {
      const free = this.slots.indexOf(undefined);
      if (at >= 0) this.slots[at] = undefined;
      else this.slots[free >= 0 ? free : this.oldest++ % this.slots.length] = row;
      const cell = /** @type {HTMLTableRowElement} */ (box.closest("tr"));
      const [table, index] = [/** @type {HTMLTableElement} */ (cell.closest("table")), cell.rowIndex];
      this.changed();
      table.rows[index].querySelector("input")?.focus();
    };
    const box = el("input", { type: "checkbox", checked: at >= 0, style: at >= 0 && colour(at), change });
    return el("label", {}, box, el("span", {}, named(row.name, detail)));
  }
}

const tip = el("div", { class: "tip", role: "status", hidden: true });
const hideTip = () => void (tip.hidden = true);

/** @param {PointerEvent} event @param {string} title @param {[Child | Child[], string][]} lines */
function showTip(event, title, lines) {
  show(tip, el("b", {}, title), lines.map(([label, value]) => el("div", {}, label, el("b", {}, value))));
  tip.hidden = false;
  const above = event.clientY - tip.offsetHeight - 14;
  tip.style.left = `${Math.max(4, Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 20))}px`;
  tip.style.top = `${above > 0 ? above : event.clientY + 18}px`;
}

/** Attributes that call `tell` under a mouse or a finger. @param {(event: PointerEvent) => void} tell */
function pointing(tell) {
  /** @param {PointerEvent} event */
  const pointerleave = (event) => event.pointerType === "mouse" && hideTip();
  return { pointermove: tell, pointerdown: tell, pointerleave };
}
