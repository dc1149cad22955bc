// Expectations, and how much room each has left.

/** Where the figure lies between its bounds. @param {Expectation} expectation */
function roomBar({ value, min, max, holds }) {
  if (value === null) return null;
  const figures = [0, value, min ?? 0, max ?? 0];
  const start = least(figures) * 1.25;
  const span = (greatest(figures) - least(figures)) * 1.25 || 1;
  /** @param {number} figure */
  const share = (figure) => (figure - start) / span;
  const mark = el("i", { class: holds ? "mark" : "mark broken", style: `left: ${share(value) * 100}%` });
  return div("track", stretch(share(min ?? start), max === null ? 1 : share(max), "allowed"), mark);
}

function expectationList() {
  /** @param {Expectation} expectation */
  const measure = ({ id, what, readings, why, details }) => {
    const detail = [id, readings > 1 && `the tightest of ${number(readings)}`, ...details, why].filter(Boolean).join(" · ");
    return named(what[0].toUpperCase() + what.slice(1), detail);
  };
  /** @param {Expectation} expectation */
  const figure = ({ actual, wanted, holds }) => [el("b", { class: holds ? "name" : "name broken" }, actual), el("small", {}, `expected ${wanted}`)];
  /** @param {Expectation} expectation */
  const result = ({ holds, warn }) => {
    if (holds) return named("✓ Holds", warn ? "warns if broken" : "stops the build if broken");
    return [el("b", { class: "name broken" }, "✗ Broken"), el("small", {}, warn ? "only warns" : "stops the build")];
  };
  const query = search("expectations.find", "Find an expectation", () => list.draw());
  /** @type {Column<Expectation>[]} */
  const columns = [
    { title: "Measure", classes: "text full", cell: measure },
    { title: "Actual", classes: "half", cell: figure },
    { title: "Result", classes: "text half", cell: result },
    { title: "Room", classes: "text bar full", cell: (expectation) => [roomBar(expectation), el("small", {}, expectation.room)] },
  ];
  /** @param {Expectation} expectation */
  const urgency = ({ holds, warn }) => (holds ? 0 : warn ? 1 : 2);
  const brokenFirst = report.expectations.toSorted((a, b) => urgency(b) - urgency(a));
  const list = listing("expectations", 12, columns, () => brokenFirst.filter(({ id, what }) => matches(query.value, id, what)));
  list.draw();
  return [div("card stack", controlRow(searchIfLong(report.expectations, 12, query)), list.element)];
}
