// Lists and heat maps. Neither scrolls sideways: on a narrow screen a list stacks its cells, and a heat map has fewer columns a page.

/**
 * @template T
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: T) => Child | Child[]} cell
 * @property {(row: T) => number | string} [key] What it sorts by.
 * @property {string} [classes] `text` aligns left. When cells are stacked, `full` takes a whole line with no label, and `half` half of one.
 */

/**
 * A table that sorts and pages. `things` names its rows, and its keys in the link.
 * @template T
 * @param {string} things @param {number} size @param {Column<T>[]} columns @param {() => T[]} rows
 */
function listing(things, size, columns, rows) {
  const saved = link.get(`${things}.sort`) ?? "";
  let sorted = columns.findIndex(({ title, key }) => key && title === saved.replace(/^-/, ""));
  let direction = saved.startsWith("-") ? -1 : 1;
  const body = el("tbody");
  const pager = new Pager(`${things}.from`, size, things, draw);

  /** @param {number} index */
  function sortBy(index) {
    const { title, classes } = columns[index];
    if (sorted === index) direction = -direction;
    else direction = classes?.includes("text") ? 1 : -1;
    sorted = index;
    link.set(`${things}.sort`, direction > 0 ? title : `-${title}`);
    pager.moveTo(0);
    draw();
  }
  const heads = columns.map(({ title, key, classes }, at) =>
    el("th", { class: classes, scope: "col" }, key ? el("button", { click: () => sortBy(at) }, named(title)) : title),
  );

  /** @param {T} row */
  function line(row) {
    return el("tr", {}, columns.map(({ title, cell, classes }) => el("td", { class: classes, "data-label": title }, cell(row))));
  }
  function draw() {
    const key = columns[sorted]?.key;
    const all = key ? rows().toSorted((a, b) => direction * (key(a) < key(b) ? -1 : Number(key(a) > key(b)))) : rows();
    const order = direction > 0 ? "ascending" : "descending";
    heads.forEach((head, at) => (head.ariaSort = at === sorted ? order : null));
    const nothing = el("tr", {}, el("td", { class: "empty full", colspan: columns.length }, "Nothing matches."));
    show(body, pager.page(all).map(line), all.length === 0 && nothing);
  }
  const table = el("table", { class: "list" }, el("thead", {}, el("tr", {}, heads)), body);
  return { draw, element: div("stack listing", table, pager.element) };
}

/** From light to dark at every step, so that it reads in grey and with any colour vision. */
const HEAT = [[253, 231, 169], [251, 176, 106], [234, 112, 92], [178, 62, 112], [104, 42, 118], [52, 36, 92]];
const HEAT_RAMP = `background: linear-gradient(90deg, ${HEAT.map((rgb) => `rgb(${rgb})`)})`;

/** The style of a cell that is `share` of the way along the ramp. @param {number} share */
function heat(share) {
  const place = clamp(share || 0, 0, 1) * (HEAT.length - 1);
  const from = Math.min(Math.floor(place), HEAT.length - 2);
  const rgb = HEAT[from].map((value, at) => Math.round(value + (HEAT[from + 1][at] - value) * (place - from)));
  return `background: rgb(${rgb}); color: ${share > 0.52 ? "#fff" : "#1c1008"}`;
}

/**
 * A grid of cells, with as many columns on a page as fit.
 * @param {string} key @param {string} rowThings @param {string} columnThings @param {() => void} redraw
 */
function heatMap(key, rowThings, columnThings, redraw) {
  const COLUMN_WIDTH = 80;
  const element = div("map");
  const rowPager = new Pager(`${key}.row`, 16, rowThings, redraw);
  const columnPager = new Pager(`${key}.column`, 10, columnThings, redraw);
  let headWidth = 190;
  onWidthChange(element, () => {
    headWidth = clamp(element.clientWidth * 0.28, 90, 190);
    columnPager.size = Math.max(1, Math.floor((element.clientWidth - headWidth) / COLUMN_WIDTH));
    redraw();
  });
  /**
   * @param {number[]} allRows @param {number[]} allColumns
   * @param {(row: number) => Child[]} rowHead @param {(column: number) => Element} columnHead
   * @param {(row: number, column: number) => Element} cell
   */
  function draw(allRows, allColumns, rowHead, columnHead, cell) {
    const rows = rowPager.page(allRows);
    const columns = columnPager.page(allColumns);
    if (rows.length === 0 || columns.length === 0) return show(element, div("empty", "Nothing matches."));
    /** @param {number} row */
    const line = (row) => el("tr", {}, el("th", { scope: "row" }, rowHead(row)), columns.map((column) => cell(row, column)));
    const head = el("thead", {}, el("tr", {}, el("th", { style: `width: ${headWidth}px` }), columns.map(columnHead)));
    show(element, el("table", { class: "heat" }, head, el("tbody", {}, rows.map(line))));
  }
  return { element, rowPager, columnPager, draw };
}

/** A stretch of a track, between two shares of its length. @param {number} from @param {number} to @param {string} [classes] */
function stretch(from, to, classes) {
  return el("i", { class: classes, style: `left: min(${from * 100}%, 100% - 4px); width: ${(to - from) * 100}%` });
}
