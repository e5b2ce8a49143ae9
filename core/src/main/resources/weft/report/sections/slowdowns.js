/** Slowdown against the I/O interval: a curve for each job, with the threshold marked. */
import { chart, legendOf } from "weft/chart.js";
import { choice, controls, element, figure } from "weft/dom.js";
import { bytes, bytesPerSecond, count, nanoseconds, share, times } from "weft/format.js";
import { scale } from "weft/scale.js";
import { table } from "weft/table.js";
import { colour, seriesColour } from "weft/theme.js";

/** @import { LineSeriesOption } from "echarts" */
/** @import { Drawing } from "weft/chart.js" */

/**
 * @typedef {{ variant: string, job: string, nodes: number, sizeBytes: number,
 *   ioIntervalNs: number | null, aloneNs: number, togetherNs: number, slowdown: number,
 *   slowdownP50: number, slowdownP99: number, seedSpread: number | null, bytesPerS: number,
 *   thresholdNs: number | null, estimateNs: number | null }} Row
 */
/** @typedef {"slowdown" | "slowdownP50" | "slowdownP99"} Statistic */

/** @type {[string, Statistic][]} */
const STATISTICS = [
  ["Mean", "slowdown"],
  ["Median", "slowdownP50"],
  ["99th percentile", "slowdownP99"],
];

/**
 * @param {HTMLElement} section
 * @param {{ rows: Row[] }} data
 */
export function render(section, { rows }) {
  const variants = [...new Set(rows.map((row) => row.variant))];
  let [variant, statistic] = [variants[0], STATISTICS[0][1]];
  const shown = () => rows.filter((row) => row.variant === variant);
  const listing = element("div");
  let redraw = () => {};
  const update = () => {
    redraw();
    listing.replaceChildren(points(shown()));
  };
  const plotted = rows.every((row) => row.ioIntervalNs !== null);
  section.append(
    controls(
      choice(
        "Variant",
        variants.map((name) => [name || "as in the scenario", name]),
        (name) => ((variant = name), update()),
      ),
      choice("Slowdown of the", plotted ? STATISTICS : [], (key) => ((statistic = key), update())),
    ),
  );
  if (plotted) {
    const place = figure(
      section,
      "Slowdown against I/O interval",
      "Simulated: the time of an operation in company, over that alone. I/O is heavier to the left. A bar on a mean is as long as the spread between seeds.",
    );
    redraw = chart(place, 340, () => draw(shown(), statistic)).redraw;
  }
  section.append(listing);
  update();
}

/**
 * @param {Row[]} rows
 * @param {Statistic} statistic
 * @returns {Drawing}
 */
function draw(rows, statistic) {
  const { thresholdNs, estimateNs } = rows[0];
  const intervals = rows.map((row) => Number(row.ioIntervalNs));
  const all = [...intervals, thresholdNs ?? intervals[0], estimateNs ?? intervals[0]];
  // A logarithmic axis has no 0, which takes the tick before the first.
  const zero = 10 ** (Math.floor(Math.log10(Math.min(1e12, ...all.filter((ns) => ns > 0)))) - 1);
  const x = scale(
    all.map((ns) => ns || zero),
    10,
    (ns) => nanoseconds(ns <= zero && all.includes(0) ? 0 : ns),
    "I/O interval",
  );
  const at = (/** @type {number | null} */ ns) => x.place(ns || zero);
  const half = (/** @type {Row} */ row) =>
    statistic === "slowdown" ? (row.slowdown * (row.seedSpread ?? 0)) / 2 : 0;
  const highest = Math.max(1, ...rows.map((row) => row[statistic] + half(row)).filter(isFinite));
  const y = scale([1.08 * highest], null, times, "Slowdown");
  const jobs = [...new Set(rows.map((row) => row.job))];
  const colourOf = (/** @type {Row} */ row) => seriesColour(jobs.indexOf(row.job));
  const curves = jobs.map((job, i) => ({
    ...line(
      rows.filter((row) => row.job === job).map((row) => [at(row.ioIntervalNs), row[statistic]]),
      seriesColour(i),
    ),
    symbol: "circle",
    symbolSize: 7,
  }));
  const bars = rows.map((row) =>
    line(
      [-1, 1].map((side) => [at(row.ioIntervalNs), row[statistic] + side * half(row)]),
      colourOf(row),
    ),
  );
  const marks = [
    { ns: thresholdNs, name: "Simulated threshold", colour: colour("text"), dash: [] },
    {
      ns: estimateNs,
      name: "Closed-form estimate (dashed)",
      colour: colour("other"),
      dash: [6, 4],
    },
  ].filter((mark) => mark.ns !== null);
  const rules = marks.map((mark) =>
    line(
      [0, y.axis.max].map((height) => [at(mark.ns), height]),
      mark.colour,
      mark.dash,
    ),
  );
  const alone = line(
    [x.axis.min, x.axis.max].map((place) => [place, 1]),
    colour("other"),
    [1, 4],
  );
  return {
    option: {
      xAxis: { ...x.axis, nameGap: 26 },
      yAxis: y.axis,
      series: [alone, ...rules, ...bars, ...curves],
    },
    legend: legendOf([
      ...jobs.map((label, i) => ({ label, colour: seriesColour(i) })),
      ...marks.map((mark) => ({ ...mark, label: `${mark.name}: ${nanoseconds(mark.ns ?? 0)}` })),
    ]),
    describe: (place) => {
      const nearest = intervals.reduce((a, b) =>
        Math.abs(at(a) - place) <= Math.abs(at(b) - place) ? a : b,
      );
      return {
        title: `I/O interval ${nanoseconds(nearest)}`,
        rows: rows
          .filter((row) => row.ioIntervalNs === nearest)
          .map((row) => ({ label: row.job, value: times(row[statistic]), colour: colourOf(row) })),
      };
    },
  };
}

/**
 * @param {number[][]} data
 * @param {string} color
 * @param {number[]} dash
 * @returns {LineSeriesOption}
 */
function line(data, color, dash = []) {
  const lineStyle = { width: dash.length ? 1.5 : 2, type: dash.length ? dash : undefined };
  return { type: "line", silent: true, symbol: "none", data, color, lineStyle };
}

/** @param {Row[]} rows */
function points(rows) {
  return table(
    [
      { title: "Job", value: (row) => row.job },
      { title: "Nodes", value: (row) => row.nodes, format: count },
      { title: "Size", value: (row) => row.sizeBytes, format: bytes },
      { title: "I/O interval", value: (row) => row.ioIntervalNs, format: nanoseconds },
      { title: "Alone", value: (row) => row.aloneNs, format: nanoseconds },
      { title: "Slowdown", value: (row) => row.slowdown, format: times, bar: true },
      { title: "Median", value: (row) => row.slowdownP50, format: times },
      { title: "99th percentile", value: (row) => row.slowdownP99, format: times },
      { title: "Seed spread", value: (row) => row.seedSpread, format: share },
      { title: "Throughput", value: (row) => row.bytesPerS, format: bytesPerSecond },
    ],
    rows,
    6,
  );
}
