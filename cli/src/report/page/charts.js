// Line charts.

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

/**
 * @typedef {{ name: string, colour: number, points: number[][], text?: (point: number) => string }} Series
 * Points are [x, y], by rising x. `text` words the y of the point at an index, where a double would lose digits.
 */
/**
 * @typedef {{ x: string, y: string, log?: boolean, discrete?: boolean }} Axes
 * A `discrete` chart has figures at its points only, and none between them.
 */

/** A line's figure at `x`, or null where it has none. @param {Series} line @param {number} x @param {Axes} axes */
function readingAt({ points, text }, x, axes) {
  const after = points.findIndex((point) => point[0] >= x);
  if (after < 0) return null;
  const [x1, y1] = points[after];
  if (x1 === x) return { y: y1, text: text ? text(after) : number(y1) };
  if (after === 0 || axes.discrete) return null;
  const [x0, y0] = points[after - 1];
  const y = y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
  return { y, text: number(y) };
}

/**
 * A chart with a cursor, and under it each line's figure at the cursor. A pointer, the arrow keys or a number box moves it.
 * @param {string} key @param {string} label What x is, such as "Level".
 */
function lineChart(key, label) {
  /** @type {Series[]} */
  let series = [];
  /** @type {Axes} */
  let axes = { x: "", y: "" };
  /** The places where the keys and the pointer put the cursor, in order. @type {number[]} */
  let stops = [];
  /** @type {ReturnType<typeof plotLines> | null} */
  let plot = null;
  let x = link.getNumber(key);

  /** @param {KeyboardEvent} event */
  function keydown(event) {
    const tenth = Math.max(1, Math.round(stops.length / 10));
    /** @type {Record<string, number | undefined>} */
    const steps = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -tenth, PageUp: tenth, Home: -Infinity, End: Infinity };
    const step = steps[event.key];
    if (step === undefined || stops.length === 0 || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    moveTo(stops[clamp(nearest(stops, x ?? stops[0]) + step, 0, stops.length - 1)]);
  }
  /** @param {PointerEvent} event */
  function point(event) {
    if (plot) moveTo(stops[nearest(stops, plot.xAt(event.clientX - frame.getBoundingClientRect().left))]);
  }
  function input() {
    if (Number.isFinite(box.valueAsNumber)) moveTo(box.valueAsNumber);
  }
  const frame = el("div", { class: "chart", role: "slider", tabindex: 0, keydown, pointermove: point, pointerdown: point });
  const box = el("input", { type: "number", min: 0, step: "any", input });
  const readout = el("dl", { class: "readout" });

  /** @param {number} to */
  function moveTo(to) {
    x = to;
    link.set(key, x);
    drawCursor();
  }
  function drawCursor() {
    const at = x ?? stops[0] ?? 0;
    const readings = series.map((line) => ({ line, reading: readingAt(line, at, axes) }));
    if (box.valueAsNumber !== at) box.valueAsNumber = at;
    plot?.drawCursor(at, readings.flatMap(({ line, reading }) => (reading ? [{ colour: line.colour, y: reading.y }] : [])));
    const figures = readings.map(({ line, reading }) => ({ line, text: reading?.text ?? "–" }));
    show(readout, figures.map(({ line, text }) => el("div", {}, el("dt", {}, swatch(line.colour), line.name), el("dd", {}, text))));
    frame.ariaValueNow = String(at);
    frame.ariaValueText = `${label} ${at}: ${figures.map(({ line, text }) => `${line.name} ${text}`).join(", ")}`;
  }
  function drawPlot() {
    plot = stops.length > 0 && frame.clientWidth > 0 ? plotLines(series, axes, frame.clientWidth, frame.clientHeight) : null;
    show(frame, plot ? plot.element : div("empty", "Tick a row to chart it."));
    drawCursor();
  }
  onWidthChange(frame, drawPlot);
  const hint = el("span", { class: "soft" }, "Or point at the chart, or use the arrow keys on it.");
  return {
    element: div("stack", frame, div("controls", el("label", {}, el("span", {}, label), box), hint), readout),
    /** @param {Series[]} newSeries @param {Axes} newAxes */
    draw(newSeries, newAxes) {
      series = newSeries;
      axes = newAxes;
      stops = cursorStops(series, axes);
      frame.ariaLabel = `Chart of ${axes.y} against ${axes.x}`;
      frame.ariaValueMin = String(stops[0] ?? 0);
      frame.ariaValueMax = String(stops.at(-1) ?? 0);
      drawPlot();
    },
  };
}

/** Every point of a discrete chart, and round values on any other. @param {Series[]} series @param {Axes} axes */
function cursorStops(series, axes) {
  const xs = series.flatMap((line) => line.points.map(([x]) => x));
  if (axes.discrete || xs.length === 0) return [...new Set(xs)].sort((a, b) => a - b);
  const last = greatest(xs);
  const round = ticks(last, 200).map((tick) => Number(tick.toPrecision(12)));
  return [...round.filter((tick) => tick < last), last];
}

/**
 * It is drawn at its real width, so that its text is the same size on a phone.
 * @param {Series[]} series @param {Axes} axes @param {number} width @param {number} height
 */
function plotLines(series, axes, width, height) {
  /** @param {number} y */
  const isDrawn = (y) => !axes.log || y > 0;
  const points = series.flatMap((line) => line.points);
  const ys = points.map(([, y]) => y).filter(isDrawn);
  const [left, right, top, bottom] = [46, width - 16, 26, height - 38];
  const xTicks = ticks(greatest(points.map(([x]) => x)), width / 70).filter((tick) => !axes.discrete || Number.isInteger(tick));
  const yTicks = axes.log ? logTicks(least(ys), greatest(ys)) : ticks(greatest(ys), 5);
  const scaled = axes.log ? Math.log10 : Number;
  const [xMax, yMin, yMax] = [greatest(xTicks), scaled(yTicks[0]), scaled(greatest(yTicks))];
  /** @param {number} x */
  const across = (x) => left + ((right - left) * x) / xMax;
  /** @param {number} y */
  const up = (y) => bottom - ((bottom - top) * (scaled(y) - yMin)) / (yMax - yMin);

  const cursor = svg("g");
  const element = svg(
    "svg",
    { width, height, "aria-hidden": true },
    yTicks.flatMap((y) => [
      svg("line", { class: "grid", x1: left, x2: right, y1: up(y), y2: up(y) }),
      svg("text", { x: left - 8, y: up(y) + 4, "text-anchor": "end" }, COMPACT.format(y)),
    ]),
    xTicks.map((x) => svg("text", { x: across(x), y: bottom + 17, "text-anchor": "middle" }, COMPACT.format(x))),
    svg("text", { x: 0, y: 12 }, axes.y),
    svg("text", { x: right, y: height - 4, "text-anchor": "end" }, axes.x),
    series.map((line) => {
      const path = line.points.filter(([, y]) => isDrawn(y)).map(([x, y]) => `${across(x).toFixed(1)},${up(y).toFixed(1)}`);
      // A line of one point shows as a dot only when it has two ends.
      return svg("polyline", { class: "series", style: colour(line.colour), points: [path[0], ...path].join(" ") });
    }),
    cursor,
  );
  return {
    element,
    /** @param {number} pixels From the chart's left edge. */
    xAt: (pixels) => ((pixels - left) / (right - left)) * xMax,
    /** @param {number} x @param {{ colour: number, y: number }[]} dots */
    drawCursor(x, dots) {
      const drawn = dots.filter(({ y }) => isDrawn(y));
      show(
        cursor,
        x >= 0 && x <= xMax && svg("line", { class: "cursor", x1: across(x), x2: across(x), y1: top, y2: bottom }),
        drawn.map((dot) => svg("circle", { class: "dot", style: colour(dot.colour), cx: across(x), cy: up(dot.y), r: 4.5 })),
      );
    },
  };
}
