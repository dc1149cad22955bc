// Drop odds. The page picks the case that matches the reader's level, flags and inputs, and works out no odds itself.

/**
 * @typedef {{ table: LootTable, outcome: number | null, odds: DropOdds | null, otherCase: string | null }} DropRow
 * With no `outcome`, the table has no figures for the chosen case. With no `odds`, the outcome drops only in other cases,
 * of which `otherCase` is the nearest.
 */

function dropOdds() {
  const { tables, outcomes, flags, inputs, omitted } = report.loot;
  const query = search("drops.find", "Find an item or a table", () => list.draw());
  const level = levelBox("drops.level", "Player level", update);
  const sliders = inputs.map(({ id, values }) => slider(`drops.input.${id}`, id, values, "", update));
  const setFlags = new Set(link.getAll("drops.flag"));
  const flagBoxes = flags.map((flag) => el("input", { type: "checkbox", checked: setFlags.has(flag), change: flagsChanged }));
  const filters = div("controls");
  /** @type {DropRow[]} */
  let rows = [];

  function flagsChanged() {
    link.set("drops.flag", flags.filter((_, at) => flagBoxes[at].checked));
    update();
  }
  /** @param {LootTable} table */
  function chosenCase(table) {
    const band = table.levels.findLastIndex((first) => first <= level.value);
    return [band, ...table.flags.map((flag) => Number(flagBoxes[flag].checked)), ...table.inputs.map((input) => sliders[input].index)];
  }
  /** What would have to change for the chosen case to become another. @param {LootTable} table @param {string} key */
  function changesFor(table, key) {
    const [band, ...rest] = key.split(",").map(Number);
    // A band below the reader's level is nearest at its top.
    const nearest = table.levels[band + 1] <= level.value ? table.levels[band + 1] - 1 : table.levels[band];
    const changes = [
      { text: `level ${number(nearest)}`, apply: () => level.set(nearest) },
      ...table.flags.map((flag, at) => ({
        text: `${flags[flag]} ${rest[at] ? "set" : "clear"}`,
        apply: () => void (flagBoxes[flag].checked = rest[at] === 1),
      })),
      ...table.inputs.map((input, at) => {
        const value = inputs[input].values[rest[table.flags.length + at]];
        return { text: `${inputs[input].id} ${EVERY_DIGIT.format(value)}`, apply: () => sliders[input].set(value) };
      }),
    ];
    const chosen = chosenCase(table);
    return changes.filter((_, axis) => [band, ...rest][axis] !== chosen[axis]);
  }
  /** @param {LootTable} table @returns {DropRow[]} */
  function rowsOf(table) {
    const chosen = chosenCase(table);
    const index = table.cases[chosen.join()];
    if (index === undefined) return [{ table, outcome: null, odds: null, otherCase: null }];
    /** @type {Map<number, DropRow>} */
    const found = new Map(table.odds[index].map((odds) => [odds[0], { table, outcome: odds[0], odds, otherCase: null }]));
    const others = Object.entries(table.cases).map(([key, odds]) => {
      const positions = key.split(",").map(Number);
      const distance = positions.filter((position, axis) => position !== chosen[axis]).length;
      return { key, odds, distance, bands: Math.abs(positions[0] - chosen[0]) };
    });
    const seen = new Set([index]);
    for (const { key, odds } of others.sort((a, b) => a.distance - b.distance || a.bands - b.bands)) {
      if (odds === undefined || seen.has(odds)) continue;
      seen.add(odds);
      for (const [outcome] of table.odds[odds]) {
        if (!found.has(outcome)) found.set(outcome, { table, outcome, odds: null, otherCase: key });
      }
    }
    return [...found.values()];
  }
  function update() {
    rows = tables.flatMap(rowsOf);
    list.draw();
  }

  /** Narrows the list to exactly one table or one drop. @param {string} key @param {string | null} value */
  function filterBy(key, value) {
    link.set(key, value);
    drawFilters();
    list.draw();
  }
  function drawFilters() {
    const shown = [["drops.table", "Table"], ["drops.drop", "Drop"]].filter(([key]) => link.get(key) !== null);
    show(filters, shown.map(([key, noun]) => {
      const click = () => {
        query.focus();
        filterBy(key, null);
      };
      const text = key === "drops.drop" ? outcomes.find((outcome) => dropKey(outcome) === link.get(key))?.name : null;
      return el("button", { class: "chip", "aria-label": `Show every ${noun.toLowerCase()}`, click }, `${noun}: ${text ?? link.get(key)} ×`);
    }));
    filters.hidden = shown.length === 0;
  }
  /** @param {Loot["outcomes"][0]} outcome */
  const dropKey = ({ id, name, kind }) => (kind === "gear" ? name : `${kind || "item"} ${id}`);
  /** @param {DropRow} row */
  function isShown({ table, outcome }) {
    const drop = outcome === null ? null : outcomes[outcome];
    if ((link.get("drops.table") ?? table.id) !== table.id) return false;
    if (!drop) return link.get("drops.drop") !== null || matches(query.value, table.id);
    if ((link.get("drops.drop") ?? dropKey(drop)) !== dropKey(drop)) return false;
    return !query.value || matches(query.value, table.id, drop.id, drop.name, drop.kind);
  }

  /** @param {DropRow} row @param {string} column */
  const cellKey = (row, column) => `${column} ${row.outcome} ${row.table.id}`;
  /** @param {DropRow} row */
  const tableCell = (row) =>
    el("button", { class: "link", "data-key": cellKey(row, "table"), click: () => filterBy("drops.table", row.table.id) }, named(row.table.id));
  /** @param {DropRow} row */
  function dropCell(row) {
    if (row.outcome === null) return note("Not worked out for these choices. `fwc query odds` gives any.");
    const drop = outcomes[row.outcome];
    return el("button", { class: "link", "data-key": cellKey(row, "drop"), click: () => filterBy("drops.drop", dropKey(drop)) }, named(drop.name, drop.kind));
  }
  /** @param {DropRow} row */
  function chanceCell(row) {
    if (row.odds) return div("chance", div("track", row.odds[1] > 0 && stretch(0, row.odds[1])), el("span", {}, percent(row.odds[1])));
    if (row.otherCase === null) return null;
    const changes = changesFor(row.table, row.otherCase);
    const click = () => {
      for (const { apply } of changes) apply();
      flagsChanged();
    };
    // The button goes when it is used, so it hands the focus to the row's drop.
    const text = `0% now. Drops with ${changes.map(({ text }) => text).join(", ")}`;
    return el("button", { class: "chip", "data-key": cellKey(row, "drop"), click }, text);
  }
  /** @param {string} title @param {(odds: DropOdds) => number} key @param {(odds: DropOdds) => Child | Child[]} cell @returns {Column<DropRow>} */
  const figure = (title, key, cell) => ({ title, key: ({ odds }) => (odds ? key(odds) : -Infinity), cell: ({ odds }) => odds && cell(odds) });
  /** @type {Column<DropRow>[]} */
  const columns = [
    { title: "Table", classes: "text half", key: ({ table }) => table.id, cell: tableCell },
    { title: "Drop", classes: "text half", key: ({ outcome }) => (outcome === null ? "" : outcomes[outcome].name), cell: dropCell },
    { title: "Chance a roll", classes: "bar full", key: ({ odds }) => odds?.[1] ?? -1, cell: chanceCell },
    figure("One in", (odds) => -odds[1], (odds) => number(odds[1] > 0 ? 1 / odds[1] : null)),
    figure("Mean count", (odds) => odds[2], (odds) => number(odds[2])),
    figure("With pity", (odds) => odds[5], (odds) => (odds[5] === odds[1] ? "–" : percent(odds[5]))),
    figure("Rolls for 95%", (odds) => odds[3] ?? Infinity, (odds) => named(number(odds[3]), odds[4] === null ? "" : `sure in ${number(odds[4])}`)),
  ];
  const list = listing("drops", 14, columns, () => rows.filter(isShown));
  drawFilters();
  update();

  const readsLevel = tables.some(({ levels }) => levels.length > 1);
  const labels = flags.map((flag, at) => el("label", {}, flagBoxes[at], flag));
  const flagGroup = el("div", { class: "controls flags", role: "group", "aria-label": "Flags that are set" }, el("span", { class: "soft" }, "Flags"), labels);
  const flagControl = flags.length > 12 ? el("details", { open: setFlags.size > 0 }, el("summary", {}, counted(flags.length, "flag")), flagGroup) : flagGroup;
  const controls = div("controls", query, readsLevel && level.element, sliders.map(({ element }) => element));
  const more = inputs.length > 0 && note("For any other value of an input, write the report with `--input`.");
  return [div("card stack", controls, flags.length > 0 && flagControl, filters, list.element, more, note(omitted))];
}
