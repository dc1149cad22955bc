// The mission graph. Its nodes are the missions, followed by the conditions that join their prerequisites.

/** A game with more nodes is drawn around the chosen mission. */
const MAX_NODES = 80;

function missionGraph() {
  const { missions, conditions } = report;
  const nodes = [...missions, ...conditions];
  /** @param {number} node */
  const isMission = (node) => node < missions.length;
  // A mission that closes another need not come before it.
  /** @type {Edge[]} */
  const edges = nodes.flatMap(({ needs }, to) =>
    needs.map(([from, sense]) => ({ from, to, sense, orders: sense === "needs" || !isMission(to) })),
  );
  /** @type {{ parents: number[], children: number[] }[]} */
  const neighbours = nodes.map(() => ({ parents: [], children: [] }));
  for (const { from, to } of edges.filter(({ orders }) => orders)) {
    neighbours[to].parents.push(from);
    neighbours[from].children.push(to);
  }
  /** @param {number} node */
  const parents = (node) => neighbours[node].parents;
  /** @param {number} node */
  const children = (node) => neighbours[node].children;
  /** @param {number} node */
  const sizeOf = (node) =>
    isMission(node) ? { width: 164, height: NODE.height } : { width: clamp(nodes[node].name.length * 8 + 24, 72, 164), height: 26 };

  const graph = div("graph");
  const details = el("div", { class: "stack details", "aria-live": "polite" });
  const view = div("missions", graph, details);
  const extent = el("p", { class: "note" });
  /** -1 for none. */
  let chosen = missions.findIndex(({ id }) => id === link.get("mission"));
  const query = search("missions.find", "Find a mission", () => {
    const exact = missions.findIndex(({ id, name }) => query.value === id || query.value === name);
    const found = exact >= 0 ? exact : missions.findIndex(({ id, name }) => matches(query.value, id, name));
    choose(query.value ? found : -1);
    scrollToChosen();
  });
  const isWhole = nodes.length <= MAX_NODES;
  const centre = () => (chosen >= 0 ? chosen : Math.max(0, missions.findIndex((_, node) => parents(node).length === 0)));

  /** @param {number} node */
  function choose(node) {
    chosen = node;
    link.set("mission", missions[chosen]?.id ?? null);
    draw();
  }
  /** @param {number} node */
  function toggle(node) {
    choose(node === chosen ? -1 : node);
    view.scrollIntoView({ block: "nearest" });
    graph.querySelector(`[data-key="${node}"]`)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
  function scrollToChosen() {
    const box = graph.querySelector(`[data-key="${centre()}"]`);
    if (!(box instanceof HTMLElement)) return;
    graph.scrollTo(box.offsetLeft + (box.offsetWidth - graph.clientWidth) / 2, box.offsetTop + (box.offsetHeight - graph.clientHeight) / 2);
  }

  /** @param {number} node @param {Spot} spot @param {boolean} isFaded */
  function nodeBox(node, { x, row, width, height }, isFaded) {
    const style = `left: ${x - width / 2}px; top: ${rowMiddle(row) - height / 2}px; width: ${width}px; height: ${height}px`;
    const faded = isFaded ? " faded" : "";
    const { name } = nodes[node];
    if (!isMission(node)) return el("div", { class: `condition${faded}`, style, title: name }, name);
    const attributes = { class: `node${faded}`, style, title: name, "data-key": node, "aria-pressed": String(node === chosen) };
    return el("button", { ...attributes, click: () => toggle(node) }, named(name, missions[node].about));
  }
  function draw() {
    const shown = isWhole ? new Set(nodes.keys()) : reached(centre(), (node) => [...parents(node), ...children(node)], MAX_NODES / 2);
    const line = chosen >= 0 ? new Set([...reached(chosen, parents), ...reached(chosen, children)]) : shown;
    const layout = layOut([...shown], edges.filter(({ from, to }) => shown.has(from) && shown.has(to)), sizeOf);
    const { width, height } = layout;
    // Tab follows this order.
    const inReadingOrder = [...layout.spots].sort(([, a], [, b]) => a.row - b.row || a.x - b.x);
    const boxes = inReadingOrder.map(([node, spot]) => nodeBox(node, spot, !line.has(node)));
    const arrows = layout.routes.map(({ from, to, sense, route, isReversed }) => {
      const faded = line.has(from) && line.has(to) ? "" : " faded";
      return svg("path", { class: `edge ${sense}${faded}`, d: edgePath(route), [isReversed ? "marker-start" : "marker-end"]: `url(#${sense}-arrow)` });
    });
    const lines = svg("svg", { width, height, "aria-hidden": true }, arrowHead("needs"), arrowHead("not"), arrows);
    show(graph, el("div", { class: "canvas", style: `width: ${width}px; height: ${height}px` }, lines, boxes));

    const count = [...shown].filter(isMission).length;
    show(extent, isWhole ? "" : `The ${count} nearest to ${missions[centre()].name}, of ${number(missions.length)}.`);
    if (chosen < 0) return show(details, note("Choose a mission to see what it needs and gives."));
    const facts = missions[chosen].facts.flatMap(([name, value]) => [el("dt", {}, name), el("dd", {}, value)]);
    show(details, el("h3", {}, missions[chosen].name), el("dl", { class: "facts" }, facts));
  }
  draw();
  onWidthChange(graph, scrollToChosen);
  const keys = Object.entries({ needs: "needs it", not: "needs it not to have happened" }).map(([sense, words]) =>
    el("span", {}, svg("svg", { width: 26, height: 8 }, svg("path", { class: `edge ${sense}`, d: "M1 4H26" })), words),
  );
  return [div("card stack", div("controls", query, div("legend", keys), extent), view)];
}

/** @param {Need[1]} sense */
function arrowHead(sense) {
  const attributes = { id: `${sense}-arrow`, refX: 7, refY: 4, markerWidth: 8, markerHeight: 8, markerUnits: "userSpaceOnUse" };
  return svg("marker", { ...attributes, class: sense, orient: "auto-start-reverse" }, svg("path", { d: "M0 0L8 4L0 8Z" }));
}
