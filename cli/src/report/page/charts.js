// Line charts, heat maps and bars.

/** Round values from 0 to at least `most`. @param {number} most @param {number} wanted */
function ticks(most, wanted) {
  const rough = (most || 1) / Math.max(2, wanted);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  return Array.from({ length: Math.ceil((most || 1) / step - 1e-9) + 1 }, (_, at) => at * step);
}

/** Powers of ten around two values above zero. @param {number} low @param {number} high */
function logTicks(low, high) {
  const [from, to] = [Math.floor(Math.log10(low)), Math.floor(Math.log10(high)) + 1];
  const stride = Math.ceil((to - from) / 6);
  return Array.from({ length: Math.ceil((to - from) / stride) + 1 }, (_, at) => 10 ** (from + at * stride));
}

/** @typedef {{ name: string, colour: number, points: number[][] }} Series Points are [x, y], by rising x. */
/** @typedef {{ x: string, y: string, at: (x: number) => string, log?: boolean, whole?: boolean }} Axes */

/** The height of a line at `x`, or null where it has none. @param {number[][]} points @param {number} x */
function heightAt(points, x) {
  const after = points.findIndex((point) => point[0] >= x);
  if (after <= 0) return after === 0 && points[0][0] === x ? points[0][1] : null;
  const [[x0, y0], [x1, y1]] = [points[after - 1], points[after]];
  return y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
}

/** It is drawn at its real width, so that its text is the same size on a phone. */
function lineChart() {
  const [plot, legend] = [div("chart"), div("legend")];
  let redraw = () => {};
  new ResizeObserver(() => redraw()).observe(plot);
  return {
    element: div("stack", plot, legend),
    /** @param {Series[]} series @param {Axes} axes */
    draw(series, axes) {
      show(legend, series.map((line) => el("span", {}, swatch(line.colour), named(line.name))));
      const lines = series.map((line) => ({ ...line, points: line.points.filter(([, y]) => !axes.log || y > 0) }));
      redraw = () => plot.clientWidth > 0 && show(plot, plotLines(lines, axes, plot.clientWidth, plot.clientHeight));
      redraw();
    },
  };
}

/** @param {Series[]} series @param {Axes} axes @param {number} width @param {number} height */
function plotLines(series, axes, width, height) {
  const points = series.flatMap((line) => line.points);
  if (points.length === 0) return div("empty", "Tick a row to chart it.");
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, right, top, bottom] = [44, width - 14, 26, height - 38];
  const xTicks = ticks(greatest(xs), width / 70).filter((tick) => !axes.whole || Number.isInteger(tick));
  const yTicks = axes.log ? logTicks(least(ys), greatest(ys)) : ticks(greatest(ys), 5);
  const scaled = axes.log ? Math.log10 : Number;
  const [xMost, yLeast, yMost] = [greatest(xTicks), scaled(yTicks[0]), scaled(greatest(yTicks))];
  /** @param {number} x */
  const across = (x) => left + ((right - left) * x) / xMost;
  /** @param {number} y */
  const up = (y) => bottom - ((bottom - top) * (scaled(y) - yLeast)) / (yMost - yLeast);

  const cursor = svg("g");
  /** @param {PointerEvent} event */
  const tell = (event) => {
    const share = (event.clientX - chart.getBoundingClientRect().left - left) / (right - left);
    const exact = Math.max(0, Math.min(1, share)) * xMost;
    const x = axes.whole || xMost > 20 ? Math.round(exact) : exact;
    const found = series.flatMap((line) => [heightAt(line.points, x)].flatMap((y) => (y === null ? [] : { line, y })));
    found.sort((a, b) => b.y - a.y);
    show(
      cursor,
      svg("line", { class: "cursor", x1: across(x), x2: across(x), y1: top, y2: bottom }),
      found.map(({ line, y }) => svg("circle", { class: "dot", style: colour(line.colour), cx: across(x), cy: up(y), r: 4.5 })),
    );
    showTip(event, axes.at(x), found.map(({ line, y }) => [[swatch(line.colour), line.name], number(y)]));
  };
  const chart = svg(
    "svg",
    { width, height, role: "img", "aria-label": `${axes.y} against ${axes.x}`, ...pointing(tell), mouseleave: () => show(cursor) },
    yTicks.flatMap((y) => [
      svg("line", { class: "grid", x1: left, x2: right, y1: up(y), y2: up(y) }),
      svg("text", { x: left - 8, y: up(y) + 4, "text-anchor": "end" }, COMPACT.format(y)),
    ]),
    xTicks.map((x) => svg("text", { x: across(x), y: bottom + 17, "text-anchor": "middle" }, COMPACT.format(x))),
    svg("text", { x: 0, y: 11 }, axes.y),
    svg("text", { x: right, y: height - 3, "text-anchor": "end" }, axes.x),
    series.map((line) => {
      const path = line.points.map(([x, y]) => `${across(x).toFixed(1)},${up(y).toFixed(1)}`);
      // A line of one point shows as a dot only when it has two ends.
      return svg("polyline", { class: "series", style: colour(line.colour), points: [path[0], ...path].join(" ") });
    }),
    cursor,
  );
  return chart;
}

/** From light to dark at every step, so that it reads in grey and with any colour vision. */
const HEAT = [[253, 231, 169], [251, 176, 106], [234, 112, 92], [178, 62, 112], [104, 42, 118], [52, 36, 92]];
const HEAT_RAMP = `background: linear-gradient(90deg, ${HEAT.map((rgb) => `rgb(${rgb})`)})`;

/** The style of a cell that is `share` of the way along the ramp. @param {number} share */
function heat(share) {
  const place = Math.max(0, Math.min(1, share || 0)) * (HEAT.length - 1);
  const from = Math.min(Math.floor(place), HEAT.length - 2);
  const rgb = HEAT[from].map((value, at) => Math.round(value + (HEAT[from + 1][at] - value) * (place - from)));
  return `background: rgb(${rgb}); color: ${share > 0.52 ? "#fff" : "#1c1008"}`;
}

/**
 * @template R, C
 * @param {R[]} rows @param {C[]} columns
 * @param {(row: R) => Child[]} rowHead @param {(column: C) => Element} columnHead
 * @param {(row: R, column: C) => Element} cell
 */
function heatMap(rows, columns, rowHead, columnHead, cell) {
  if (rows.length === 0 || columns.length === 0) return div("empty", "Nothing matches.");
  /** @param {R} row */
  const line = (row) => el("tr", {}, el("th", { scope: "row" }, rowHead(row)), columns.map((column) => cell(row, column)));
  const head = el("thead", {}, el("tr", {}, el("th"), columns.map(columnHead)));
  return el("table", { class: "heat" }, head, el("tbody", {}, rows.map(line)));
}

/** A stretch of a track, between two shares of its length. @param {number} from @param {number} to @param {string} [classes] */
function stretch(from, to, classes) {
  return el("i", { class: classes, style: `left: min(${from * 100}%, 100% - 4px); width: ${(to - from) * 100}%` });
}
