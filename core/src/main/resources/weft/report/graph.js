/** The communication graph: senders and receivers on a circle, and a line for each pair. */
import { tail } from "weft/chart.js";
import { bytes, count, counted } from "weft/format.js";
import { colour } from "weft/theme.js";
import { addPair, firstOf, lastOf, scaleOf } from "weft/traffic.js";

/** @import { Drawing } from "weft/chart.js" */
/** @import { Matrix, Measure, Pair } from "weft/traffic.js" */

const MAX_NODES = 64;
const MAX_LABELS = 16;
const MAX_EDGES = 512;

/** More arrowheads than this would hide the nodes. */
const MAX_ARROWS = 72;

/** The pointer is at a node within this distance, in radii of the circle. */
const REACH = 0.15;

/**
 * @param {Matrix} matrix
 * @param {string} noun
 * @param {{ measure: Measure, linear: boolean }} settings
 * @returns {Drawing}
 */
export function drawGraph(matrix, noun, settings) {
  const { labels, pairs, partiesPerNode } = merged(matrix);
  const edges = pairs
    .filter((pair) => pair.row !== pair.column)
    .sort((a, b) => a[settings.measure] - b[settings.measure]);
  const drawn = heaviest(edges, settings.measure);
  const { level } = scaleOf(drawn, settings);
  const arrows = drawn.length <= MAX_ARROWS;
  const widest = drawn.length <= MAX_LABELS ? 3.5 : 1.75;
  const ink = Math.min(1, Math.sqrt(MAX_ARROWS / drawn.length));
  const places = labels.map((_, node) => place(node, labels.length));
  const names = labels.map((label) => tail(firstOf(label), 12));
  const side = { type: /** @type {const} */ ("value"), show: false, min: -1, max: 1 };
  const margin = 22 + 7 * Math.max(...names.map((name) => name.length));
  const links = drawn.map((pair) => ({
    source: pair.row,
    target: pair.column,
    symbolSize: labels.length > MAX_LABELS ? 5 : 6 + 5 * level(pair),
    lineStyle: {
      width: 0.75 + (widest - 0.75) * level(pair),
      opacity: ink * (0.3 + 0.6 * level(pair)),
      curveness: curveness(pair, labels.length),
    },
  }));
  return {
    option: {
      grid: { left: margin, right: margin, top: margin, bottom: margin },
      xAxis: side,
      yAxis: side,
      series: [
        {
          type: "graph",
          coordinateSystem: "cartesian2d",
          silent: true,
          symbolSize: labels.length > MAX_LABELS ? 7 : 13,
          edgeSymbol: ["none", arrows ? "arrow" : "none"],
          itemStyle: { color: colour("text") },
          lineStyle: { color: colour("accent") },
          data: places.map((value, node) => ({ value, label: nodeLabel(names, node, value) })),
          links,
        },
      ],
    },
    legend: [
      new Text(caption(noun, settings.measure, partiesPerNode, edges.length - drawn.length)),
    ],
    describe: (x, y) => {
      const distances = places.map(([px, py]) => Math.hypot(px - x, py - y));
      const node = distances.indexOf(Math.min(...distances));
      return distances[node] > REACH ? null : tip(`${noun} ${labels[node]}`, node, edges);
    },
  };
}

/**
 * Joins neighbouring rows until there are few enough.
 *
 * @param {Matrix} matrix
 */
function merged({ grid, pairs }) {
  const rows = Math.ceil(grid.labels.length / MAX_NODES);
  const labels = Array.from({ length: Math.ceil(grid.labels.length / rows) }, (_, node) => {
    const group = grid.labels.slice(node * rows, (node + 1) * rows);
    return group.length === 1 ? group[0] : `${firstOf(group[0])}..${lastOf(group.at(-1) ?? "")}`;
  });
  /** @type {Map<number, Pair>} */
  const sums = new Map();
  for (const pair of pairs.values()) {
    const [row, column] = [pair.row, pair.column].map((index) => Math.floor(index / rows));
    addPair(sums, labels.length, { ...pair, row, column });
  }
  return { labels, pairs: [...sums.values()], partiesPerNode: rows * grid.partiesPerRow };
}

/**
 * Equal pairs are drawn all or none, since some of them would suggest a pattern.
 *
 * @param {Pair[]} edges the lightest first
 * @param {Measure} measure
 */
function heaviest(edges, measure) {
  const limit = edges.at(-MAX_EDGES - 1)?.[measure] ?? -1;
  const above = edges.filter((pair) => pair[measure] > limit);
  return above.length > 0 ? above : edges.filter((pair) => pair[measure] === limit);
}

/**
 * Clockwise from the top.
 *
 * @param {number} node
 * @param {number} nodes
 */
function place(node, nodes) {
  const angle = (2 * Math.PI * node) / nodes;
  return [Math.sin(angle), Math.cos(angle)].map((value) => Number(value.toFixed(6)));
}

/**
 * The two directions of a pair bend apart. On a crowded circle, lines between near neighbours arch
 * inwards instead, or the nodes would hide them.
 *
 * @param {Pair} pair
 * @param {number} nodes
 */
function curveness({ row, column }, nodes) {
  const clockwise = (column - row + nodes) % nodes;
  const steps = Math.min(clockwise, nodes - clockwise);
  const inwards = nodes > MAX_LABELS ? 1.2 * (1 - (2 * steps) / nodes) ** 4 : 0;
  return 0.07 + (clockwise === steps ? -inwards : inwards);
}

/**
 * @param {string[]} names
 * @param {number} node
 * @param {number[]} place
 */
function nodeLabel(names, node, [x, y]) {
  const step = 2 ** Math.max(0, Math.ceil(Math.log2(names.length / MAX_LABELS)));
  return {
    show: node % step === 0,
    offset: [x * (14 + 3.3 * names[node].length) + Math.sign(x) * names[node].length, -18 * y],
    color: colour("muted"),
    // A function, as ECharts would read a string as a template.
    formatter: () => names[node],
  };
}

/**
 * @param {string} noun
 * @param {Measure} measure
 * @param {number} partiesPerNode
 * @param {number} leftOut
 */
function caption(noun, measure, partiesPerNode, leftOut) {
  return [
    `Thicker is more ${measure}.`,
    partiesPerNode > 1 && `A dot is ${partiesPerNode} ${noun}s.`,
    leftOut > 0 && `The lightest ${count(leftOut)} are left out.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {string} title
 * @param {number} node
 * @param {Pair[]} edges
 */
function tip(title, node, edges) {
  const amount = (/** @type {Pair[]} */ some) =>
    `${bytes(some.reduce((sum, pair) => sum + pair.bytes, 0))}, ${counted(some.length, "peer")}`;
  return {
    title,
    rows: [
      { label: "Sent", value: amount(edges.filter((pair) => pair.row === node)) },
      { label: "Received", value: amount(edges.filter((pair) => pair.column === node)) },
    ],
  };
}
