// Time to kill, weapons and the damage chart.

/** @type {Record<string, string>} */
const NEVER = { a: "no ammo", r: "out of range", u: "no harm" };

/** @param {Spread | undefined} spread @param {number} unit 0 for seconds, and 1 for shots. */
function spreadText(spread, unit) {
  if (!spread) return null;
  if (spread[4] < 1) return `${clamp(Math.round(spread[4] * 100), 1, 99)}% kill`;
  const [low, high] = spread.slice(2 * unit, 2 * unit + 2).map((end) => (unit === 0 && end < 10 ? end.toFixed(2) : number(end)));
  return low === high ? null : `${low}–${high}`;
}

function timeToKill() {
  const { tables, distances, gear, gearDistances, targets, seconds, shots, ends, spreads, omitted } = report.duels;
  const weapons = [...report.duels.weapons.map((index) => report.weapons[index]), ...gear];
  const table = choice("ttk.table", "Damage table", tables, draw);
  const distance = slider("ttk.distance", "Distance", distances, " m", draw, least(distances));
  const unit = choice("ttk.show", "Show", ["Seconds", "Shots"], draw);
  const weaponQuery = search("ttk.weapon", "Find a weapon", draw);
  const targetQuery = search("ttk.target", "Find a target", draw);
  const map = heatMap("ttk", "weapons", "targets", draw);
  const legend = div("legend");
  let sortedBy = targets.findIndex(({ id }) => id === link.get("ttk.sort"));
  // One scale serves every distance and table, so that a change of colour is a change of figure.
  // It leaves out the extremes, which would make all the rest look alike.
  const scales = [seconds, shots].map((figures) => {
    const known = Float64Array.from(figures.filter(Boolean), Number).sort();
    return [0.05, 0.95].map((share) => known[Math.round(share * (known.length - 1))] ?? 1);
  });

  function draw() {
    const figures = [seconds, shots][unit.index];
    const [low, high] = scales[unit.index];
    const authored = weapons.length - gear.length;
    const firstRow = distance.index * authored + Math.min(distance.index, gearDistances) * gear.length;
    const rows = [...Array(distance.index < gearDistances ? weapons.length : authored).keys()];
    /** @param {number} row @param {number} column */
    const at = (row, column) => ((firstRow + row) * tables.length + table.index) * targets.length + column;
    /** @param {number} row */
    const weapon = (row) => weapons[row];
    const shownRows = rows.filter((row) => matches(weaponQuery.value, weapon(row).id, weapon(row).name));
    const shownColumns = [...targets.keys()].filter((at) => matches(targetQuery.value, targets[at].id, targets[at].name));
    /** @param {number} row */
    const rank = (row) => figures[at(row, sortedBy)] ?? Number.MAX_VALUE;
    if (sortedBy >= 0) shownRows.sort((a, b) => rank(a) - rank(b));

    /** @param {number} column */
    const head = (column) => {
      const click = () => {
        sortedBy = sortedBy === column ? -1 : column;
        link.set("ttk.sort", targets[sortedBy]?.id ?? null);
        map.rowPager.moveTo(0);
        draw();
      };
      const button = el("button", { "data-key": column, click }, named(targets[column].name, targets[column].about));
      return el("th", { scope: "col", "aria-sort": sortedBy === column && "ascending" }, button);
    };
    /** @param {number} row @param {number} column */
    const cell = (row, column) => {
      const figure = figures[at(row, column)];
      if (figure === null) return el("td", { class: "never" }, NEVER[ends[at(row, column)]] ?? "never");
      /** @type {[string, string][]} */
      const lines = [["Seconds", number(seconds[at(row, column)])], ["Shots", number(shots[at(row, column)])]];
      const tell = pointing((event) => showTip(event, `${weapon(row).name} against ${targets[column].name}`, lines));
      const text = unit.index === 0 && figure < 10 ? figure.toFixed(2) : number(figure);
      const spread = spreadText(spreads[at(row, column)], unit.index);
      return el("td", { style: heat(Math.log(figure / low) / Math.log(high / low)), ...tell }, text, spread && el("small", {}, spread));
    };
    map.draw(shownRows, shownColumns, (row) => named(weapon(row).name, weapon(row).about), head, cell);
    const word = [" s", " shots"][unit.index];
    show(legend, el("span", {}, `≤ ${number(low)}`, el("i", { class: "ramp", style: HEAT_RAMP }), `≥ ${number(high)}${word}`));
  }
  draw();
  const queries = [searchIfLong(weapons, 16, weaponQuery), searchIfLong(targets, 10, targetQuery)];
  const controls = div("controls", distance.element, table.element, unit.element, queries);
  const footer = div("controls", legend, map.rowPager.element);
  const withGear = distances.slice(0, gearDistances).sort((a, b) => a - b).join(", ");
  const gearNote = gearDistances < distances.length ? `Generated gear is shown at ${withGear} m. ` : "";
  const more = note(`${gearNote}For other distances, write the report with \`--distance\`.`);
  return [div("card stack", controls, map.columnPager.element, map.element, footer, more, note(omitted))];
}

/** The highest that recoil takes the aim, in degrees. @param {Weapon} weapon */
const climb = (weapon) => greatest([0, ...weapon.recoil.map(([, up]) => up)]);

function weaponCharts() {
  /** @param {Weapon} weapon */
  const interest = (weapon) => Number(weapon.falloff.length > 2) + Number(climb(weapon) > 0);
  const ticked = new Ticked("weapons.charted", report.weapons.toSorted((a, b) => interest(b) - interest(a)), draw);
  const query = search("weapons.find", "Find a weapon", () => list.draw());
  /** @param {string} title @param {(weapon: Weapon) => number | null} figure @param {string} unit */
  const column = (title, figure, unit = "") => ({
    title,
    key: (/** @type {Weapon} */ weapon) => figure(weapon) ?? -1,
    cell: (/** @type {Weapon} */ weapon) => number(figure(weapon)) + (figure(weapon) === null ? "" : unit),
  });
  const list = listing("weapons", 12, [
    { title: "Weapon", classes: "text full", key: (weapon) => weapon.name, cell: (weapon) => ticked.box(weapon, weapon.about) },
    column("Damage", (weapon) => weapon.damage),
    column("Rounds/min", (weapon) => weapon.rate),
    column("Burst DPS", (weapon) => weapon.burstDps),
    column("Sustained DPS", (weapon) => weapon.sustainedDps),
    column("Magazine", (weapon) => weapon.magazine),
    column("Reload", (weapon) => weapon.reload, " s"),
    column("Range", (weapon) => weapon.range, " m"),
  ], () => report.weapons.filter((weapon) => matches(query.value, weapon.id, weapon.name, weapon.about)));
  const falloff = lineChart("falloff.at", "Metres");
  const recoil = div("multiples");
  const measure = choice("falloff.show", "Show", ["Per shot", "Per second"], draw);

  function draw() {
    list.draw();
    const series = ticked.all.map(({ row, colour }) => {
      const scale = measure.index === 0 ? 1 : row.burstDps / row.damage || 0;
      return { name: row.name, colour, points: row.falloff.map(([metres, damage]) => [metres, damage * scale]) };
    });
    falloff.draw(series, { x: "metres", y: ["damage a shot", "damage a second"][measure.index] });
    const shots = ticked.all.flatMap(({ row }) => row.recoil);
    const reach = greatest([1, ...shots.map(([right, up, cone]) => Math.max(Math.abs(right) * 2, up, -up * 4) + cone)]);
    show(recoil, ticked.all.map(({ row, colour }) => recoilPlot(row, colour, reach)));
  }
  draw();
  return [
    div("card stack", controlRow(searchIfLong(report.weapons, 12, query)), list.element),
    div(
      "pair",
      div("card stack", div("controls", el("h3", {}, "Falloff"), measure.element), falloff.element),
      div("card stack", el("h3", {}, "Recoil and spread"), recoil, note("Each dot is a shot of sustained fire with no correction, and the shade is its cone. All are to one scale.")),
    ),
  ];
}

/** @param {Weapon} weapon @param {number} index @param {number} reach Degrees from the start to the top. */
function recoilPlot(weapon, index, reach) {
  const scale = 98 / reach;
  const shots = weapon.recoil.map(([right, up, cone]) => ({ cx: right * scale, cy: -up * scale, r: cone * scale }));
  const rings = ticks(reach, 3).slice(1).filter((ring) => ring <= reach);
  const plot = svg(
    "svg",
    { viewBox: "-65 -104 130 130", style: colour(index), role: "img", "aria-label": `Recoil of ${weapon.name}` },
    svg("path", { class: "grid", d: "M-65 0H65M0 -104V26" }),
    rings.flatMap((ring) => [
      svg("path", { class: "grid", d: `M-65 ${-ring * scale}H65` }),
      svg("text", { x: -61, y: -ring * scale + 12 }, `${number(ring)}°`),
    ]),
    svg("g", { class: "cones" }, shots.map((shot) => svg("circle", shot))),
    svg("polyline", { class: "series", points: shots.map(({ cx, cy }) => `${cx},${cy}`).join(" ") }),
    shots.map((shot) => svg("circle", { class: "dot", ...shot, r: 1.8 })),
  );
  return el("figure", {}, plot, el("figcaption", {}, named(weapon.name, `${number(climb(weapon))}° in ${counted(shots.length, "shot")}`)));
}

function damageChart() {
  const { types, classes, tables } = report.damage;
  const table = choice("damage.table", "Damage table", tables.map(({ id }) => id), draw);
  const typeQuery = search("damage.type", "Find a type", draw);
  const classQuery = search("damage.class", "Find a class", draw);
  const map = heatMap("damage", "types", "classes", draw);
  const armour = el("p", { class: "note" });

  function draw() {
    const { listed, otherwise, armor } = tables[table.index];
    const multipliers = new Map(listed.map(([row, column, value]) => [row * classes.length + column, value]));
    /** @param {number} row @param {number} column */
    const cell = (row, column) => {
      const value = multipliers.get(row * classes.length + column) ?? otherwise;
      const strength = Math.round(10 + 55 * Math.min(1, Math.abs(Math.log2(value))));
      const style = `background: color-mix(in oklab, var(${value > 1 ? "--more" : "--less"}) ${strength}%, var(--sunk))`;
      if (value === 0) return el("td", { class: "never" }, "immune");
      return el("td", value === 1 ? { class: "plain" } : { style }, `×${number(value)}`);
    };
    /** @param {Named[]} all @param {HTMLInputElement} query */
    const found = (all, query) => [...all.keys()].filter((at) => matches(query.value, all[at].id, all[at].name));
    map.draw(
      found(types, typeQuery),
      found(classes, classQuery),
      (row) => named(types[row].name, types[row].about),
      (column) => el("th", { scope: "col" }, named(classes[column].name)),
      cell,
    );
    show(armour, armor);
  }
  draw();
  const controls = controlRow(table.element, searchIfLong(types, 16, typeQuery), searchIfLong(classes, 10, classQuery));
  return [div("card stack", controls, map.columnPager.element, map.element, div("controls", armour, map.rowPager.element))];
}
