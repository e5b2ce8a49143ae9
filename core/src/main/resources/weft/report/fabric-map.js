/** Draws a fabric: a row of dots for each level, and a line for the links between two dots. */
import { count } from "weft/format.js";
import { colour } from "weft/theme.js";

/** @import { Drawing } from "weft/chart.js" */
/** @import { Tip } from "weft/tooltip.js" */

/** @typedef {{ label: string, level: number, x: number, nodes: number[] }} Dot */
/** @typedef {{ names: string[], dots: Dot[], nodes: number[], ports: number[] }} Wiring */
/** @typedef {{ ends: Dot[], channels: number[] }} Bundle */
/**
 * @typedef {object} Stroke
 * @property {Dot[]} ends
 * @property {string} colour
 * @property {number} width
 * @property {number} [opacity]
 * @property {boolean} [dashed]
 * @property {() => Tip} [tip]
 */

/** How near the pointer must be, in widths of the plot, and in levels. */
const REACH = { x: 0.007, y: 0.1 };

/** How far a link within a level arches, in levels. */
const ARCH = 0.25;

export class FabricMap {
  /** @param {Wiring} wiring */
  constructor(wiring) {
    this.wiring = wiring;
    this.levels = Math.max(1, ...wiring.dots.map((dot) => dot.level));
    /** @type {number[]} */
    this.dotOf = [];
    wiring.dots.forEach((dot, i) => dot.nodes.forEach((node) => (this.dotOf[node] = i)));
    /** @type {Map<number, Bundle>} */
    const bundles = new Map();
    wiring.nodes.forEach((node, channel) => {
      const peer = wiring.nodes[channel ^ 1];
      const [a, b] = [this.dotOf[node], this.dotOf[peer]];
      const key = Math.min(a, b) * wiring.dots.length + Math.max(a, b);
      const bundle = bundles.get(key) ?? { ends: this.ends(node, peer), channels: [] };
      bundle.channels.push(channel);
      bundles.set(key, bundle);
    });
    this.bundles = [...bundles.values()];
  }

  get height() {
    return 70 + 110 * Math.min(5, this.levels);
  }

  /** @param {number[]} nodes */
  ends(...nodes) {
    return nodes.map((node) => this.wiring.dots[this.dotOf[node]]);
  }

  /**
   * The levels that a channel goes from and to.
   *
   * @param {number} channel
   */
  levelsOf(channel) {
    const { nodes } = this.wiring;
    return this.ends(nodes[channel], nodes[channel ^ 1]).map((dot) => dot.level);
  }

  /** @param {number} channel */
  name(channel) {
    const { names, nodes, ports } = this.wiring;
    return [channel, channel ^ 1].map((c) => `${names[nodes[c]]}[${ports[c]}]`).join(" → ");
  }

  /**
   * @param {Stroke[]} strokes the last is on top
   * @param {Node[]} legend
   * @returns {Drawing}
   */
  draw(strokes, legend) {
    const { dots } = this.wiring;
    const rows = Array.from({ length: this.levels + 1 }, (_, level) =>
      dots.filter((dot) => dot.level === level),
    );
    const size = (/** @type {Dot} */ dot) =>
      Math.max(4, Math.min(16, 640 / rows[dot.level].length));
    const rowName = (/** @type {number} */ level) => {
      const nodes = rows[level].reduce((sum, dot) => sum + dot.nodes.length, 0);
      return `${["Adapters", "Leaves"][level] ?? `Level ${level}`}\n${count(nodes)}`;
    };
    const lines = strokes.map(({ ends, colour: color, width, opacity = 1, dashed }) => ({
      coords: path(ends),
      lineStyle: { color, width, opacity, type: dashed ? [5, 4] : undefined },
    }));
    const label = { show: true, position: /** @type {const} */ ("left"), color: colour("muted") };
    return {
      option: {
        grid: { left: 76, right: 22, top: 12, bottom: 8 },
        xAxis: { type: "value", show: false, min: 0, max: 1 },
        yAxis: { type: "value", show: false, min: -0.15, max: this.levels + ARCH },
        series: [
          {
            type: "lines",
            coordinateSystem: "cartesian2d",
            polyline: true,
            silent: true,
            progressive: 0,
            data: lines,
          },
          {
            type: "scatter",
            silent: true,
            z: 5,
            itemStyle: { color: colour("text"), opacity: 1 },
            data: dots.map((dot) => ({
              value: [dot.x, dot.level],
              symbol: dot.level ? "rect" : "circle",
              symbolSize: size(dot),
            })),
          },
          {
            type: "scatter",
            silent: true,
            symbolSize: 0,
            itemStyle: { opacity: 1 },
            label: { ...label, lineHeight: 15, formatter: ({ dataIndex }) => rowName(dataIndex) },
            data: rows.map((_, level) => [0, level]),
          },
        ],
      },
      legend,
      describe: (x, y) => {
        const dot = dots.find(
          (d) => Math.abs(d.x - x) < REACH.x && Math.abs(d.level - y) < REACH.y,
        );
        if (dot) {
          return { title: dot.label, rows: [] };
        }
        const under = strokes.filter((stroke) => stroke.tip && touches(stroke.ends, x, y));
        return under.at(-1)?.tip?.() ?? null;
      },
    };
  }
}

/** @param {Dot[]} ends */
function path([a, b]) {
  const arch = a.level === b.level ? [[(a.x + b.x) / 2, a.level + ARCH]] : [];
  return [[a.x, a.level], ...arch, [b.x, b.level]];
}

/**
 * @param {Dot[]} ends
 * @param {number} x
 * @param {number} y
 */
function touches(ends, x, y) {
  const points = path(ends);
  return points.slice(1).some(([toX, toY], i) => {
    const [fromX, fromY] = points[i];
    const along = (y - fromY) / (toY - fromY);
    const slack = REACH.x * (1 + 4 * Math.abs(toX - fromX));
    return along >= 0 && along <= 1 && Math.abs(fromX + along * (toX - fromX) - x) < slack;
  });
}
