// XP curves and gear.

function xpCurves() {
  const curves = report.curves.map((curve) => ({ ...curve, id: curve.name }));
  const ticked = new Ticked("curves.charted", curves, draw);
  const query = search("curves.find", "Find a curve", () => list.draw());
  /** @param {Curve} curve */
  const last = (curve) => curve.levels[curve.levels.length - 1];
  /** @type {Column<Curve & Named>[]} */
  const columns = [
    { title: "Curve", classes: "text full", key: (curve) => curve.name, cell: (curve) => ticked.box(curve) },
    { title: "Levels", key: (curve) => last(curve)[0], cell: (curve) => `${curve.levels[0][0]}–${number(last(curve)[0])}` },
    { title: "First level", key: (curve) => Number(curve.levels[0][2]), cell: (curve) => `${number(curve.levels[0][2])} XP` },
    { title: "In all", key: (curve) => Number(last(curve)[1]), cell: (curve) => `${number(last(curve)[1])} XP` },
  ];
  const list = listing("curves", 8, columns, () => curves.filter((curve) => matches(query.value, curve.name)));
  const chart = lineChart("xp.at", "Level");
  const measure = choice("xp.show", "Show", ["Total XP", "XP to next level"], draw);
  // On a linear scale, one long curve would flatten the others.
  const totals = curves.slice(0, 6).map((curve) => Number(last(curve)[1]));
  const scale = choice("xp.scale", "Scale", ["Linear", "Log"], draw, Number(greatest(totals) > 50 * least(totals)));

  function draw() {
    list.draw();
    const series = ticked.all.map(({ row, colour }) => {
      const levels = measure.index === 0 ? row.levels : row.levels.slice(0, -1);
      /** @param {number} at */
      const xp = (at) => levels[at][1 + measure.index];
      const points = levels.map(([level], at) => [level, Number(xp(at))]);
      return { name: row.name, colour, points, text: (/** @type {number} */ at) => number(xp(at)) };
    });
    chart.draw(series, { x: "level", y: "XP", log: scale.index === 1, discrete: true });
  }
  draw();
  const hasGaps = curves.some((curve) => curve.levels.length <= last(curve)[0] - curve.levels[0][0]);
  const gaps = hasGaps && note("To keep the page small, the longest curves skip some levels. `--level` adds one, and `fwc query xp` gives all.");
  return [div("card stack", controlRow(measure.element, scale.element), chart.element, controlRow(searchIfLong(curves, 8, query)), list.element, gaps)];
}

function gearRanges() {
  const { bases, omitted } = report.gear;
  const base = choice("gear.base", "Base", bases.map(({ name }) => name), pick);
  const levelControl = el("span");
  const plots = div("ranges");
  let level = { index: 0 };

  function pick() {
    const control = slider("gear.level", "Item level", bases[base.index].levels, "", draw);
    level = control;
    show(levelControl, control.element);
    draw();
  }
  function draw() {
    const { rarities, stats } = bases[base.index];
    show(plots, stats.map(({ name, ranges }) => {
      // The scale spans every level, so that bars grow when the level does.
      const ends = [0, ...ranges.flat().flatMap((range) => range ?? [])];
      const low = least(ends);
      const span = greatest(ends) - low || 1;
      const rows = ranges[level.index].map((range, rarity) => {
        const track = div("track", range && stretch((range[0] - low) / span, (range[1] - low) / span));
        track.style.cssText = colour([7, 2, 1, 3, 0, 5, 4, 6][rarity % 8]);
        const text = range ? [...new Set(range.map(number))].join(" – ") : "–";
        return div("range", el("span", { class: "name soft" }, rarities[rarity]), track, el("span", {}, text));
      });
      return el("figure", {}, el("h3", {}, name), rows);
    }));
  }
  pick();
  return [div("card stack", div("controls", base.element ?? el("h3", {}, bases[0].name), levelControl), plots, note(omitted))];
}
