// The mission graph: each mission lies below those that it needs.

const NODE = { width: 176, height: 48, gap: 20, rise: 92 };
/** A game with more missions is drawn around the chosen one. */
const MOST_NODES = 60;

/** The nodes that `next` leads to from `start`, nearest first. @param {number} start @param {(node: number) => number[]} next */
function reached(start, next, most = Infinity) {
  const found = new Set([start]);
  for (const node of found) for (const other of next(node)) if (found.size < most) found.add(other);
  return found;
}

/**
 * Puts nodes in rows. An edge that skips rows gets a lane in each, so that it passes between the nodes.
 * @param {number[]} nodes @param {{ from: number, to: number, need: Need }[]} edges
 */
function layOut(nodes, edges) {
  /** @typedef {{ node?: number, row: number, x: number, width: number, above: Spot[], below: Spot[] }} Spot */
  const ordering = edges.filter(({ need }) => need !== "not");
  /** @type {Map<number, Spot>} */
  const spots = new Map();
  /** @type {Spot[][]} */
  const rows = [];
  /** @param {number} row @param {number} [node] */
  const add = (row, node) => {
    /** @type {Spot} */
    const spot = { node, row, x: 0, width: node === undefined ? 0 : NODE.width, above: [], below: [] };
    (rows[row] ??= []).push(spot);
    return spot;
  };
  /** @param {number} node */
  const parents = (node) => ordering.filter(({ to }) => to === node).map(({ from }) => spots.get(from));
  for (let waiting = nodes; waiting.length > 0; waiting = waiting.filter((node) => !spots.has(node))) {
    const ready = waiting.filter((node) => parents(node).every(Boolean));
    // Missions that open each other are a ring, which is entered where it is first reached.
    for (const node of ready.length > 0 ? ready : [waiting.find((node) => parents(node).some(Boolean)) ?? waiting[0]]) {
      spots.set(node, add(greatest([-1, ...parents(node).map((parent) => parent?.row ?? -1)]) + 1, node));
    }
  }
  const routes = edges.map((edge) => {
    const [first, last] = /** @type {Spot[]} */ ([spots.get(edge.from), spots.get(edge.to)]).sort((a, b) => a.row - b.row);
    const lanes = Array.from({ length: Math.max(0, last.row - first.row - 1) }, (_, at) => add(first.row + 1 + at));
    const route = [first, ...lanes, last];
    if (first !== last && first.row !== last.row) {
      route.slice(1).forEach((spot, at) => (spot.above.push(route[at]), route[at].below.push(spot)));
    }
    return { ...edge, route };
  });

  // Each spot moves toward the middle of its neighbours, downward and upward in turn, which untangles most edges.
  for (let sweep = 0; sweep < 7; sweep++) {
    for (const row of sweep % 2 ? rows.toReversed() : rows) {
      for (const spot of row) {
        const others = sweep % 2 ? spot.below : spot.above;
        if (others.length > 0) spot.x = others.reduce((sum, other) => sum + other.x, 0) / others.length;
      }
      row.sort((a, b) => a.x - b.x);
      let [edge, pushed] = [-Infinity, 0];
      for (const spot of row) {
        const x = Math.max(spot.x, edge + NODE.gap + spot.width / 2);
        [pushed, spot.x, edge] = [pushed + x - spot.x, x, x + spot.width / 2];
      }
      row.forEach((spot) => (spot.x -= pushed / row.length));
    }
  }
  const xs = rows.flat().map(({ x }) => x);
  const margin = NODE.width / 2 + NODE.gap;
  return { spots, routes, left: least(xs) - margin, width: greatest(xs) - least(xs) + 2 * margin, rows: rows.length };
}

/** @param {{ x: number, row: number }[]} route From the top down. */
function edgePath(route) {
  const [first, last, half] = [route[0], route[route.length - 1], NODE.height / 2];
  if (first.row === last.row) {
    const [y, inward] = [first.row * NODE.rise + half, Math.sign(last.x - first.x) * 50];
    return `M${first.x + inward} ${y}C${first.x + inward} ${y + 26} ${last.x - inward} ${y + 26} ${last.x - inward} ${y}`;
  }
  const steps = route.slice(1).map(({ x, row }, at) => {
    const [from, middle] = [route[at], (row - 0.5) * NODE.rise];
    return `V${from.row * NODE.rise + half}C${from.x} ${middle} ${x} ${middle} ${x} ${row * NODE.rise - half}`;
  });
  return `M${first.x} ${first.row * NODE.rise + half}${steps.join("")}`;
}

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** As much of the text as fits in a node, since SVG cuts nothing itself. @param {string} text @param {string} font */
function fitted(text, font) {
  ruler.font = `${font} ${getComputedStyle(document.body).fontFamily}`;
  /** @param {string} shown */
  const fits = (shown) => ruler.measureText(shown).width <= NODE.width - 22;
  if (fits(text)) return text;
  const letters = [...text].slice(0, 60);
  while (letters.length > 0 && !fits(`${letters.join("")}…`)) letters.pop();
  return `${letters.join("")}…`;
}

function missionGraph() {
  const { missions } = report;
  const edges = missions.flatMap(({ needs }, to) => needs.map(([from, need]) => ({ from, to, need })));
  /** @type {number[][]} */
  const opens = missions.map(() => []);
  for (const { from, to, need } of edges) if (need !== "not") opens[from].push(to);
  /** @param {number} node */
  const needs = (node) => missions[node].needs.filter(([, need]) => need !== "not").map(([from]) => from);
  const [graph, details, extent] = [div("graph"), div("stack"), el("p", { class: "note" })];
  const query = search("Find a mission", () => {
    draw(query.value ? missions.findIndex(({ id, name }) => matches(query.value, id, name)) : -1);
  });

  /** @param {number} chosen -1 for none. */
  function draw(chosen) {
    const centre = chosen >= 0 ? chosen : Math.max(0, missions.findIndex((_, node) => needs(node).length === 0));
    const isWhole = missions.length <= MOST_NODES;
    const nodes = new Set(isWhole ? missions.keys() : reached(centre, (node) => [...needs(node), ...opens[node]], MOST_NODES / 2));
    const kin = chosen >= 0 ? new Set([...reached(chosen, needs), ...reached(chosen, (node) => opens[node])]) : nodes;
    const { spots, routes, left, width, rows } = layOut([...nodes], edges.filter(({ from, to }) => nodes.has(from) && nodes.has(to)));
    const height = (rows - 1) * NODE.rise + NODE.height + 48;
    const boxes = [...spots].map(([node, { x, row }]) => {
      const pick = () => draw(node === chosen ? -1 : node);
      const attributes = {
        class: `node ${node === chosen ? "chosen" : kin.has(node) ? "" : "faded"}`,
        transform: `translate(${x - NODE.width / 2} ${row * NODE.rise - NODE.height / 2})`,
        role: "button",
        tabindex: 0,
        click: pick,
        keydown: (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && pick(),
      };
      return svg(
        "g",
        attributes,
        svg("title", {}, missions[node].name),
        svg("rect", { width: NODE.width, height: NODE.height, rx: 9 }),
        svg("text", { class: "title", x: 11, y: 21 }, fitted(missions[node].name, "600 13px")),
        svg("text", { x: 11, y: 37 }, fitted(missions[node].about, "11.5px")),
      );
    });
    const lines = routes.map(({ from, to, need, route }) =>
      svg("path", { class: `edge ${need} ${kin.has(from) && kin.has(to) ? "" : "faded"}`, d: edgePath(route) }),
    );
    const viewBox = `${left} ${-NODE.height / 2 - 20} ${width} ${height}`;
    const [scrolled, hadFocus] = [graph.scrollTop, graph.contains(document.activeElement)];
    show(graph, svg("svg", { viewBox, style: `width: clamp(${width * 0.65}px, 100%, ${width}px)` }, lines, boxes));
    const middle = /** @type {{ x: number, row: number }} */ (spots.get(centre));
    requestAnimationFrame(() => {
      const scale = (graph.firstElementChild?.clientWidth ?? width) / width;
      const top = isWhole && hadFocus ? scrolled : middle.row * NODE.rise * scale - graph.clientHeight / 2;
      const across = isWhole && chosen < 0 ? width / 2 : middle.x - left;
      graph.scrollTo(across * scale - graph.clientWidth / 2, top);
      if (hadFocus) boxes[[...spots.keys()].indexOf(centre)].focus({ preventScroll: true });
    });
    show(extent, isWhole ? "" : `The ${nodes.size} nearest to ${missions[centre].name}, of ${number(missions.length)}.`);
    const facts = missions[chosen]?.facts.flatMap(([name, value]) => [el("dt", {}, name), el("dd", {}, value)]);
    show(details, facts && [el("h3", {}, missions[chosen].name), el("dl", { class: "facts" }, facts)]);
    details.hidden = !facts;
  }
  draw(-1);
  const keys = Object.entries({ all: "needs", either: "needs one of", not: "closed by" }).map(([need, words]) =>
    el("span", {}, svg("svg", { width: 26, height: 8 }, svg("path", { class: `edge ${need}`, d: "M1 4H26" })), words),
  );
  return [div("card stack", div("controls", query, div("legend", keys), extent), graph, details)];
}
