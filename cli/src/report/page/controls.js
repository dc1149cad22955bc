// Controls. Each keeps its value in the link under `key`.

/** @param {string} key @param {string} label @param {() => void} changed */
function search(key, label, changed) {
  const input = () => {
    link.set(key, box.value || null);
    changed();
  };
  const box = el("input", { type: "search", placeholder: label, "aria-label": label, value: link.get(key) ?? "", input });
  return box;
}

/**
 * A short list needs no search box, unless the link has already filtered it.
 * @param {unknown[]} list @param {number} pageSize @param {HTMLInputElement} box
 */
const searchIfLong = (list, pageSize, box) => (list.length > pageSize || box.value !== "") && box;

/** Nothing, if there are no controls to put in it. @param {...Child} controls */
const controlRow = (...controls) => controls.some(Boolean) && div("controls", controls);

/**
 * One of several: buttons for a few, a menu for many, and nothing where there is no choice.
 * @param {string} key @param {string} label @param {string[]} options @param {() => void} changed @param {number} initial
 */
function choice(key, label, options, changed, initial = 0) {
  const saved = options.findIndex((option) => option === link.get(key));
  const state = { index: saved >= 0 ? saved : initial, element: /** @type {Child} */ (null) };
  /** @param {number} index */
  const pick = (index) => {
    state.index = index;
    link.set(key, index === initial ? null : options[index]);
    changed();
  };
  if (options.length < 2) return state;
  if (options.length > 5 || options.join("").length > 26) {
    const items = options.map((option, at) => el("option", { selected: at === state.index }, option));
    const menu = el("select", { change: () => pick(menu.selectedIndex) }, items);
    state.element = el("label", {}, el("span", {}, label), menu);
    return state;
  }
  const buttons = options.map((option, at) => {
    const click = () => {
      buttons.forEach((button, other) => (button.ariaPressed = String(other === at)));
      pick(at);
    };
    return el("button", { "aria-pressed": String(at === state.index), click }, option);
  });
  const group = el("div", { class: "segments", role: "group", "aria-label": label }, buttons);
  state.element = div("labelled", el("span", {}, label), group);
  return state;
}

/**
 * One of the values that the report has figures for. They may be in any order.
 * @param {string} key @param {string} label @param {number[]} values @param {string} unit
 * @param {() => void} changed @param {number} initial
 */
function slider(key, label, values, unit, changed, initial = values[0]) {
  const sorted = [...new Set(values)].sort((a, b) => a - b);
  const output = el("output");
  const input = () => {
    state.set(sorted[range.valueAsNumber]);
    changed();
  };
  const range = el("input", { type: "range", min: 0, max: sorted.length - 1, "aria-label": label, input });
  const state = {
    /** A position in `values`. */
    index: 0,
    element: values.length > 1 && div("labelled", el("span", {}, label), range, output),
    /** @param {number} value */
    set(value) {
      display(value);
      link.set(key, value === initial ? null : value);
    },
  };
  /** @param {number} wanted */
  function display(wanted) {
    state.index = nearest(values, wanted);
    const value = values[state.index];
    range.valueAsNumber = sorted.indexOf(value);
    range.ariaValueText = output.value = `${EVERY_DIGIT.format(value)}${unit}`;
  }
  display(link.getNumber(key) ?? initial);
  return state;
}

/**
 * Any whole number from 1 up.
 * @param {string} key @param {string} label @param {() => void} changed
 */
function levelBox(key, label, changed) {
  /** @param {number} value */
  const whole = (value) => Math.max(1, Math.floor(value) || 1);
  const input = () => {
    state.value = whole(box.valueAsNumber);
    link.set(key, state.value === 1 ? null : state.value);
    changed();
  };
  const first = whole(link.getNumber(key) ?? 1);
  const box = el("input", { type: "number", min: 1, step: 1, value: first, input, change: () => state.set(state.value) });
  const state = {
    value: first,
    element: el("label", {}, el("span", {}, label), box),
    /** @param {number} value */
    set(value) {
      box.valueAsNumber = state.value = value;
      link.set(key, value === 1 ? null : value);
    },
  };
  return state;
}

/** Shows a long list a page at a time, which keeps the page quick whatever the size of the game. */
class Pager {
  /** @param {string} key @param {number} size @param {string} things @param {() => void} turned */
  constructor(key, size, things, turned) {
    this.key = key;
    this.size = size;
    this.things = things;
    /** The position of an item on the page that is shown. */
    this.start = Math.max(0, Math.floor(link.getNumber(key) ?? 0));
    /** Null until the first page is shown. @type {number | null} */
    this.total = null;
    this.place = el("span", { "aria-live": "polite" });
    /** @param {string} sign @param {string} word @param {number} direction */
    const button = (sign, word, direction) => {
      const click = () => {
        const start = this.first + direction * this.size;
        if (start < 0 || start >= (this.total ?? 0)) return;
        this.moveTo(start);
        turned();
      };
      return el("button", { "aria-label": `${word} ${things}`, click }, sign);
    };
    this.previous = button("‹", "Previous", -1);
    this.next = button("›", "Next", 1);
    this.element = div("pager", this.place, this.previous, this.next);
  }

  get first() {
    return this.start - (this.start % this.size);
  }

  /** @param {number} start */
  moveTo(start) {
    if (start === this.start) return;
    this.start = start;
    link.set(this.key, start || null);
  }

  /** @template T @param {T[]} items */
  page(items) {
    const total = items.length;
    if ((this.total !== null && total !== this.total) || this.start >= total) this.moveTo(0);
    this.total = total;
    const end = Math.min(this.first + this.size, total);
    this.place.textContent = `${number(this.first + 1)}–${number(end)} of ${number(total)} ${this.things}`;
    // A disabled button would drop the focus.
    this.previous.ariaDisabled = String(this.first === 0);
    this.next.ariaDisabled = String(end === total);
    this.element.hidden = total <= this.size;
    return items.slice(this.first, end);
  }
}

/**
 * The rows that are ticked to be charted. Each keeps its colour while others come and go.
 * @template {Named} T
 */
class Ticked {
  /** @param {string} key @param {T[]} rows The first six are ticked at the start. @param {() => void} changed */
  constructor(key, rows, changed) {
    const saved = link.getAll(key).map((id) => rows.find((row) => row.id === id));
    const first = saved.length > 0 ? saved : rows.slice(0, 6);
    /** @type {(T | undefined)[]} */
    this.slots = Array.from({ length: 8 }, (_, at) => first[at]);
    this.key = key;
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
      const used = Math.max(1, this.slots.findLastIndex(Boolean) + 1);
      link.set(this.key, this.slots.slice(0, used).map((row) => row?.id ?? ""));
      this.changed();
    };
    const box = el("input", { type: "checkbox", "data-key": row.id, checked: at >= 0, style: at >= 0 && colour(at), change });
    return el("label", {}, box, el("span", {}, named(row.name, detail)));
  }
}
