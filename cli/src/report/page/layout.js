// Lays out a directed graph in rows, with each node below those that it needs.

const NODE = { height: 64, gap: 16, rise: 104 };

/** @typedef {{ from: number, to: number, sense: Need[1], orders: boolean }} Edge One that `orders` puts `to` below `from`. */
/** @typedef {{ row: number, x: number, width: number, height: number, above: Spot[], below: Spot[] }} Spot */

/** The nodes that `next` leads to from `start`, nearest first. @param {number} start @param {(node: number) => number[]} next */
function reached(start, next, limit = Infinity) {
  const found = new Set([start]);
  for (const node of found) for (const other of next(node)) if (found.size < limit) found.add(other);
  return found;
}

/**
 * Puts nodes in rows. An edge that skips rows gets a lane in each, so that it passes between the nodes.
 * @param {number[]} nodes @param {Edge[]} edges @param {(node: number) => { width: number, height: number }} sizeOf
 */
function layOut(nodes, edges, sizeOf) {
  const ordering = edges.filter(({ orders }) => orders);
  /** @type {Map<number, Spot>} */
  const spots = new Map();
  /** @type {Spot[][]} */
  const rows = [];
  /** @param {number} row @param {number} [node] */
  const add = (row, node) => {
    /** @type {Spot} */
    const spot = { row, x: 0, above: [], below: [], ...(node === undefined ? { width: 0, height: NODE.height } : sizeOf(node)) };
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
    for (let at = 1; at < route.length && first.row !== last.row; at++) {
      route[at].above.push(route[at - 1]);
      route[at - 1].below.push(route[at]);
    }
    return { ...edge, route, isReversed: first !== spots.get(edge.from) };
  });

  // Each spot moves toward the middle of its neighbours, downward and upward in turn, which untangles most edges.
  for (let sweep = 0; sweep < 7; sweep++) {
    for (const row of sweep % 2 ? rows.toReversed() : rows) {
      for (const spot of row) {
        const others = sweep % 2 ? spot.below : spot.above;
        if (others.length > 0) spot.x = others.reduce((sum, other) => sum + other.x, 0) / others.length;
      }
      row.sort((a, b) => a.x - b.x);
      let edge = -Infinity;
      let pushed = 0;
      for (const spot of row) {
        const x = Math.max(spot.x, edge + NODE.gap + spot.width / 2);
        pushed += x - spot.x;
        spot.x = x;
        edge = x + spot.width / 2;
      }
      row.forEach((spot) => (spot.x -= pushed / row.length));
    }
  }
  const all = rows.flat();
  const left = least(all.map(({ x, width }) => x - width / 2)) - NODE.gap;
  for (const spot of all) spot.x -= left;
  const width = greatest(all.map(({ x, width }) => x + width / 2)) + NODE.gap;
  return { spots, routes, width, height: rowMiddle(rows.length - 1) + NODE.height / 2 + 2 * NODE.gap };
}

/** @param {number} row */
const rowMiddle = (row) => NODE.gap + NODE.height / 2 + row * NODE.rise;

/** @param {Spot[]} route From the top down. */
function edgePath(route) {
  const first = route[0];
  const last = route[route.length - 1];
  const start = rowMiddle(first.row) + first.height / 2;
  if (first.row === last.row) {
    const inward = Math.sign(last.x - first.x) * 40;
    const end = rowMiddle(last.row) + last.height / 2;
    return `M${first.x + inward} ${start}C${first.x + inward} ${start + 30} ${last.x - inward} ${end + 30} ${last.x - inward} ${end}`;
  }
  const steps = route.slice(1).map(({ x, row, height }, at) => {
    const from = route[at];
    const leave = rowMiddle(from.row) + from.height / 2;
    const arrive = rowMiddle(row) - height / 2;
    const middle = (leave + arrive) / 2;
    return `V${leave}C${from.x} ${middle} ${x} ${middle} ${x} ${arrive - 6}V${arrive}`;
  });
  return `M${first.x} ${start}${steps.join("")}`;
}
