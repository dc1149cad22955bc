// Elements and numbers. Text reaches the page only as text nodes and attribute values.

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

/**
 * Replaces an element's children. If one of them had the focus, it goes to the new one with the same `data-key`,
 * or else to the element itself, so that a keyboard keeps its place.
 * @param {HTMLElement | SVGElement} element @param {...(Child | Child[])} children
 */
function show(element, ...children) {
  const focused = document.activeElement;
  const hadFocus = focused !== element && element.contains(focused);
  const key = focused?.getAttribute("data-key");
  element.replaceChildren();
  fill(element, {}, children);
  if (!hadFocus) return;
  const successor = [...element.querySelectorAll("[data-key]")].find((other) => other.getAttribute("data-key") === key);
  if (successor instanceof HTMLElement) {
    successor.focus();
  } else {
    element.tabIndex = -1;
    element.focus({ preventScroll: true });
  }
}

/** Calls `resized` when the element's width changes. @param {Element} element @param {() => void} resized */
function onWidthChange(element, resized) {
  let width = 0;
  new ResizeObserver(() => {
    if (element.clientWidth === width) return;
    width = element.clientWidth;
    // Drawing inside the observer would change heights that it is still measuring.
    setTimeout(resized);
  }).observe(element);
}

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const THREE_DIGITS = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const EVERY_DIGIT = new Intl.NumberFormat("en", { maximumSignificantDigits: 15 });
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** A string is a whole number that a double cannot hold. @param {number | string | null} value */
function number(value) {
  if (value === null) return "–";
  if (typeof value === "string") return WHOLE.format(BigInt(value));
  return (Math.abs(value) >= 1000 ? WHOLE : THREE_DIGITS).format(value);
}

/** A chance that is not certain never reads as 100%. @param {number} share */
const percent = (share) => (share < 1 - 1e-12 && share >= 0.9995 ? ">99.9%" : `${number(share * 100)}%`);
/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
/** @param {number} index */
const colour = (index) => `--colour: var(--s${index % 8})`;
/** @param {number} index */
const swatch = (index) => el("i", { class: "swatch", style: colour(index) });
/** @param {string} text @param {string} [detail] */
const named = (text, detail) => [el("span", { class: "name" }, text), detail && el("small", {}, detail)];
/** What stands between backticks is shown as code. @param {string | null} text */
const note = (text) =>
  text && el("p", { class: "note" }, text.split("`").map((part, at) => (at % 2 ? el("code", {}, part) : part)));
/** @param {number[]} values */
const greatest = (values) => values.reduce((a, b) => Math.max(a, b), -Infinity);
/** @param {number[]} values */
const least = (values) => values.reduce((a, b) => Math.min(a, b), Infinity);
/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** The index of the value that is closest to `wanted`. @param {number[]} values @param {number} wanted */
function nearest(values, wanted) {
  return values.reduce((best, value, at) => (Math.abs(value - wanted) < Math.abs(values[best] - wanted) ? at : best), 0);
}

/** Whether each word of the query is in one of the texts. @param {string} query @param {...string} texts */
function matches(query, ...texts) {
  const all = texts.join("\n").toLowerCase();
  return query.toLowerCase().split(/\s+/).every((word) => all.includes(word));
}

const tip = el("div", { class: "tip", role: "status", hidden: true });

function hideTip() {
  tip.hidden = true;
}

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
  const pointerleave = (event) => {
    if (event.pointerType === "mouse") hideTip();
  };
  return { pointermove: tell, pointerdown: tell, pointerleave };
}
