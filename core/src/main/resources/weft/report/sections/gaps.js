/** The time between episodes: as measured, as fitted, and as it would be at random. */
import { chart, legendOf, valueAxis } from "weft/chart.js";
import { choice, controls, figure } from "weft/dom.js";
import { count, duration, number, percent, share } from "weft/format.js";
import { table } from "weft/table.js";
import { colour, seriesColour } from "weft/theme.js";

/** @import { LineSeriesOption } from "echarts" */
/** @import { Drawing } from "weft/chart.js" */
/** @import { Column } from "weft/table.js" */

/** @typedef {Record<"shape" | "scaleSeconds" | "shapeLow" | "shapeHigh" | "distance", number>} Fit */
/**
 * @typedef {{ type: string, gaps: number, meanSeconds: number, medianSeconds: number, fit: Fit,
 *   curve: { seconds: number, share: number }[] }} Gaps
 */

export const opensWithFindings = true;

const SAMPLES = 120;
const TICK_SECONDS = [1e-6, 1e-3, 0.1, 1, 10, 60, 600, 3600, 21600].concat(
  [1, 7, 30, 100, 365].map((days) => 86400 * days),
);

/** @type {Column<Gaps>[]} */
const COLUMNS = [
  { title: "Type", value: (row) => row.type, code: true },
  { title: "Gaps", value: (row) => row.gaps, format: count },
  { title: "Mean", value: (row) => row.meanSeconds, format: duration },
  { title: "Median", value: (row) => row.medianSeconds, format: duration },
  { title: "Shape", value: (row) => row.fit.shape, format: number },
  {
    title: "95% interval",
    value: (row) => row.fit.shapeLow,
    format: (low, row) => `${number(low)} to ${number(row.fit.shapeHigh)}`,
  },
  { title: "Scale", value: (row) => row.fit.scaleSeconds, format: duration },
  { title: "Fit is off by", value: (row) => row.fit.distance, format: share },
];

/**
 * @param {HTMLElement} section
 * @param {{ types: Gaps[] }} data
 */
export function render(section, { types }) {
  const place = figure(
    section,
    "Share of gaps up to a length",
    "Between the starts of episodes anywhere, over the whole input. A curve that is flatter than" +
      " the random one, with a shape below 1, shows bunches.",
  );
  let shown = types[0];
  /** @type {[string, Gaps][]} */
  const options = types.map((gaps) => [gaps.type, gaps]);
  place.append(controls(choice("Type", options, (chosen) => ((shown = chosen), redraw()))));
  const { redraw } = chart(place, 280, () => draw(shown));
  redraw();
  section.append(table(COLUMNS, types, types.length));
}

/**
 * @param {Gaps} gaps
 * @returns {Drawing}
 */
function draw({ curve, fit, meanSeconds }) {
  const ends = [curve[0].seconds / 1.5, 1.5 * curve[curve.length - 1].seconds];
  const [min, max] = ends.map(Math.log10);
  /** @type {{ label: string, colour: string, at: (seconds: number) => number }[]} */
  const lines = [
    {
      label: "measured",
      colour: seriesColour(0),
      at: (seconds) => curve.filter((point) => point.seconds <= seconds).at(-1)?.share ?? 0,
    },
    {
      label: `Weibull, shape ${number(fit.shape)}`,
      colour: seriesColour(1),
      at: (seconds) => 1 - Math.exp(-((seconds / fit.scaleSeconds) ** fit.shape)),
    },
    {
      label: "at random, with the same mean",
      colour: colour("other"),
      at: (seconds) => 1 - Math.exp(-seconds / meanSeconds),
    },
  ];
  const places = Array.from({ length: SAMPLES + 1 }, (_, i) => min + ((max - min) * i) / SAMPLES);
  const measured = curve.map((point) => [Math.log10(point.seconds), point.share]);
  /** @type {LineSeriesOption[]} */
  const series = lines.map((line, i) => ({
    type: "line",
    silent: true,
    symbol: "none",
    color: line.colour,
    step: i === 0 ? "end" : undefined,
    lineStyle: { width: 2, type: i === 2 ? "dashed" : "solid" },
    data:
      i === 0
        ? [[min, 0], ...measured, [max, 1]]
        : places.map((place) => [place, line.at(10 ** place)]),
  }));
  return {
    option: {
      xAxis: { ...valueAxis(() => "", "Gap"), min, max, nameGap: 26, splitLine: { show: false } },
      yAxis: { ...valueAxis(percent), max: 1 },
      series: [ticks(ends), ...series],
    },
    legend: legendOf(lines),
    describe: (place) => {
      const seconds = 10 ** place;
      const rows = lines.map((line) => ({ ...line, value: share(line.at(seconds)) }));
      return { title: `Gaps up to ${duration(seconds)}`, rows };
    },
  };
}

/**
 * Lines at round durations, which powers of ten are not.
 *
 * @param {number[]} ends of the axis, in seconds
 * @returns {LineSeriesOption}
 */
function ticks([least, greatest]) {
  const round = TICK_SECONDS.filter((seconds) => seconds >= least && seconds <= greatest);
  const shown = round.length > 1 ? round : [1.5 * least, greatest / 1.5];
  return {
    type: "line",
    data: [],
    markLine: {
      silent: true,
      symbol: "none",
      precision: 6,
      z: 1,
      lineStyle: { type: "solid", color: colour("line") },
      label: { position: "start", color: colour("muted"), formatter: "{b}" },
      data: shown.map((seconds) => ({ name: duration(seconds), xAxis: Math.log10(seconds) })),
    },
  };
}
