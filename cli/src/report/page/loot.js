// XP curves, drop odds and gear.

function xpCurves() {
  const ticked = new Ticked(report.curves.slice(0, 6), draw);
  const query = search("Find a curve", () => list.draw());
  /** @param {Curve} curve */
  const last = (curve) => curve.levels[curve.levels.length - 1];
  /** @type {Column<Curve>[]} */
  const columns = [
    { title: "Curve", classes: "text", key: (curve) => curve.name, cell: (curve) => ticked.box(curve) },
    { title: "Levels", key: (curve) => last(curve)[0], cell: (curve) => `${curve.levels[0][0]}–${number(last(curve)[0])}` },
    { title: "First level", key: (curve) => curve.levels[0][2], cell: (curve) => `${number(curve.levels[0][2])} XP` },
    { title: "In all", key: (curve) => last(curve)[1], cell: (curve) => `${number(last(curve)[1])} XP` },
  ];
  const list = listing("curves", 8, columns, () => report.curves.filter((curve) => matches(query.value, curve.name)));
  const chart = lineChart();
  const measure = choice("Show", ["Total XP", "XP to next level"], draw);
  // On a linear scale, one long curve would flatten the others.
  const totals = ticked.all.map(({ row }) => last(row)[1]);
  const scale = choice("Scale", ["Linear", "Log"], draw, Number(greatest(totals) > 50 * least(totals)));

  function draw() {
    list.draw();
    const series = ticked.all.map(({ row, colour }) => {
      const levels = measure.index === 0 ? row.levels : row.levels.slice(0, -1);
      return { name: row.name, colour, points: levels.map((level) => [level[0], level[1 + measure.index]]) };
    });
    chart.draw(series, { x: "level", y: "XP", at: (x) => `Level ${number(x)}`, log: scale.index === 1, whole: true });
  }
  draw();
  const controls = div("controls", measure.element, scale.element, report.curves.length > 8 && query);
  return [div("card stack", controls, chart.element, list.element)];
}

function dropOdds() {
  const { tables, outcomes, levels, omitted } = report.loot;
  const query = search("Find an item or a table", () => list.draw());
  const level = choice("Player level", levels.map(({ level }) => number(level)), () => list.draw());
  /** @param {string} text @param {string} [detail] */
  const link = (text, detail) => el("button", { class: "link text", click: () => ((query.value = text), list.draw()) }, named(text, detail));
  /** @param {DropOdds} odds */
  const chance = ([, , share]) => div("chance", div("track", stretch(0, share)), percent(share));
  /** @param {DropOdds} odds */
  const rolls = ([, , , , rolls, pity]) => [number(rolls), pity !== null && el("small", {}, ` (sure in ${number(pity)})`)];
  /** @type {Column<DropOdds>[]} */
  const columns = [
    { title: "Table", classes: "text", key: (odds) => odds[0], cell: (odds) => link(tables[odds[0]]) },
    { title: "Drop", classes: "text", key: (odds) => outcomes[odds[1]].name, cell: (odds) => link(outcomes[odds[1]].name, outcomes[odds[1]].kind) },
    { title: "Chance a roll", classes: "bar", key: (odds) => odds[2], cell: chance },
    { title: "One in", classes: "roomy", key: (odds) => -odds[2], cell: (odds) => number(1 / odds[2]) },
    { title: "Mean count", classes: "roomy", key: (odds) => odds[3], cell: (odds) => number(odds[3]) },
    { title: "Rolls for 95%", key: (odds) => odds[4] ?? Infinity, cell: rolls },
  ];
  /** @param {DropOdds} odds */
  const isFound = ([table, at]) => matches(query.value, tables[table], outcomes[at].id, outcomes[at].name, outcomes[at].kind);
  const list = listing("drops", 14, columns, () => levels[level.index].odds.filter((odds) => !query.value || isFound(odds)));
  list.draw();
  return [div("card stack", div("controls", query, level.element), list.element, note(omitted))];
}

function gearRanges() {
  const { bases, omitted } = report.gear;
  const base = choice("Base", bases.map(({ name }) => name), pick);
  const [levelControl, plots] = [el("span"), div("ranges")];
  let level = choice("", [], draw);

  function pick() {
    const { levels } = bases[base.index];
    level = choice("Item level", levels.map(number), draw, Math.min(level.index, levels.length - 1));
    show(levelControl, level.element);
    draw();
  }
  function draw() {
    const { rarities, stats } = bases[base.index];
    show(plots, stats.map(({ name, ranges }) => {
      // The scale spans every level, so that bars grow when the level does.
      const ends = [0, ...ranges.flat().flatMap((range) => range ?? [])];
      const [low, span] = [least(ends), greatest(ends) - least(ends) || 1];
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
